//! Guns shoot at any part that they can get to, and hold fire if there is none.

use enfilade::{
    Body, Event, EventKind, Gun, Mesh, Shape, Target, Vector, Wall, WallShape, World, Zone,
};

use super::{Boxes, at_rate, healths, point};
use crate::support::{each, launch_times, run};

/// What a level's boxes are made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Walls,
    Mesh,
    SolidBodies,
    Host,
}

pub const ALL_STUFF: [Stuff; 4] = [Stuff::Walls, Stuff::Mesh, Stuff::SolidBodies, Stuff::Host];

/// A box, by its lowest and its highest corner.
pub type Block = [[f32; 3]; 2];

fn mesh_of<const N: usize>([low, high]: [Vector<N>; 2]) -> Wall<N> {
    let corner = |bits: usize| {
        Vector(std::array::from_fn(|axis| {
            [low, high][bits >> axis & 1][axis]
        }))
    };
    if N == 2 {
        return Wall::new(WallShape::Polyline([0, 1, 3, 2, 0].map(corner).into()));
    }
    let faces = [
        [0, 2, 3, 1],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 4, 6, 2],
        [1, 3, 7, 5],
    ];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Wall::new(WallShape::Mesh(Mesh {
        vertices: (0..8).map(corner).collect(),
        triangles: triangles.concat(),
        ..Mesh::default()
    }))
}

/// Builds a level in a world, and runs it.
pub fn run_among<const N: usize>(
    world: &mut World<N>,
    blocks: &[Block],
    stuff: Stuff,
    seconds: f64,
) -> Vec<Event<N>> {
    let corners = |block: &Block| block.map(|[x, y, z]| point::<N>(x, y, z));
    for [low, high] in blocks.iter().map(corners) {
        let middle = low.lerp(high, 0.5);
        let size = (high - low).0;
        match stuff {
            Stuff::Walls => _ = world.add_wall(Wall::cuboid(size).at(middle)).unwrap(),
            Stuff::Mesh => _ = world.add_wall(mesh_of([low, high])).unwrap(),
            Stuff::SolidBodies => {
                let body = Body::cuboid(size).at(middle).solid(true);
                world.add_body(body).unwrap();
            }
            Stuff::Host => {}
        }
    }
    if stuff != Stuff::Host {
        return run(world, seconds);
    }
    let boxes = blocks.iter().map(|block| corners(block).map(|it| it.0));
    Boxes(boxes.collect()).run(world, seconds)
}

/// He stands from y = 0 to 1.8.
pub fn soldier<const N: usize>(x: f32) -> Body<N> {
    let body = Body::capsule(0.3, 1.8).at(point(x, 0.9, 0.0));
    body.health(10.0)
}

/// A wall just in front of x = 20, between two heights.
fn cover(bottom: f32, top: f32) -> Block {
    [[18.8, bottom, -5.0], [19.2, top, 5.0]]
}

/// The shots that a gun at a height of 1.5 fires at a body, and whether they destroy it.
fn shoot<const N: usize>(
    arms: &str,
    body: Body<N>,
    blocks: &[Block],
    stuff: Stuff,
) -> (usize, bool) {
    let mut world = at_rate::<N>(20, arms);
    world.add_body(body).unwrap();
    let gun = Gun::new("w".into()).at(point(0.0, 1.5, 0.0));
    world.add_gun(gun.automatic()).unwrap();
    let events = run_among(&mut world, blocks, stuff, 0.5);
    (launch_times(&events).len(), healths(&world) == [0.0])
}

const RIFLE: &str = "projectile.p.damage = 10
    weapon.w = { projectile = 'p', speed = 300, cooldown = 0.2 }";

fn exposed_parts<const N: usize>() {
    for stuff in ALL_STUFF {
        for (name, blocks, is_exposed) in [
            ("head", vec![cover(0.0, 1.1)], true),
            ("scalp", vec![cover(0.0, 1.7)], true),
            ("feet", vec![cover(0.4, 3.0)], true),
            ("slit", vec![cover(0.0, 1.2), cover(1.4, 3.0)], true),
            ("hidden", vec![cover(0.0, 1.85)], false),
            ("two courses", vec![cover(0.0, 1.2), cover(1.2, 3.0)], false),
        ] {
            assert_eq!(
                shoot::<N>(RIFLE, soldier(20.0), &blocks, stuff),
                (usize::from(is_exposed), is_exposed),
                "{name}, {stuff:?}, {N}D"
            );
        }
        let head = Zone::new("head", Shape::Sphere(0.15), point(0.0, 1.1, 0.0));
        let body = soldier(20.0).zone(head);
        let result = shoot::<N>(RIFLE, body, &[cover(0.0, 1.85)], stuff);
        assert_eq!(result, (1, true), "zone, {stuff:?}");
    }
}

#[test]
fn a_gun_shoots_whatever_part_is_exposed() {
    exposed_parts::<2>();
    exposed_parts::<3>();
    for stuff in ALL_STUFF {
        let corner = [[18.8, -1.0, -5.0], [19.2, 3.0, 0.2]];
        let result = shoot::<3>(RIFLE, soldier(20.0), &[corner], stuff);
        assert_eq!(result, (1, true), "shoulder, {stuff:?}");
    }
}

#[test]
fn a_very_narrow_slit_in_our_own_walls_is_found() {
    for stuff in [Stuff::Walls, Stuff::Mesh, Stuff::SolidBodies] {
        let blocks = [cover(0.0, 1.51), cover(1.53, 3.0)];
        assert_eq!(shoot::<2>(RIFLE, soldier(20.0), &blocks, stuff), (1, true));
        assert_eq!(shoot::<3>(RIFLE, soldier(20.0), &blocks, stuff), (1, true));
    }
}

#[test]
fn a_wide_shell_is_given_room() {
    let cannon = format!("{RIFLE}\nprojectile.p.shape.sphere = 0.15");
    for stuff in ALL_STUFF {
        // The line to his centre clears this by 2 cm.
        let result = shoot::<3>(&cannon, soldier(20.0), &[cover(0.0, 0.9)], stuff);
        assert_eq!(result, (1, true), "{stuff:?}");
        let slit = [cover(0.0, 1.2), cover(1.4, 3.0)];
        let result = shoot::<2>(&cannon, soldier(20.0), &slit, stuff);
        assert_eq!(result, (0, false), "{stuff:?}");
    }
}

fn arcs<const N: usize>() {
    // At 30 a second over 60, the low arc peaks at 5.7 and the high one at 39.3.
    let floor = [[-9.0, -2.0, -9.0], [99.0, -0.5, 9.0]];
    let hill = [[28.0, -1.0, -9.0], [32.0, 4.0, 9.0]];
    let ceiling = [[10.0, 5.0, -9.0], [50.0, 6.0, 9.0]];
    let roof = [[50.0, 3.0, -9.0], [64.0, 4.0, 9.0]];
    let mountain = [[28.0, -1.0, -9.0], [32.0, 45.0, 9.0]];
    for stuff in ALL_STUFF {
        for (lob, block, gets_there) in [
            (false, hill, true),
            (false, ceiling, false),
            (true, hill, true),
            (true, ceiling, true),
            (true, roof, false),
            (true, mountain, false),
        ] {
            let gravity = point::<N>(0.0, -10.0, 0.0).0;
            let scene = format!(
                "world.gravity = {gravity:?}
                 projectile.p = {{ damage = 10, shape.sphere = 0.1 }}
                 weapon.w = {{ projectile = 'p', speed = 30, cooldown = 20, lob = {lob} }}"
            );
            let mut world = at_rate::<N>(20, &scene);
            let body = Body::new(Shape::Sphere(0.5)).at(point(60.0, 0.0, 0.0));
            world.add_body(body.health(10.0)).unwrap();
            world.add_gun(Gun::new("w".into()).automatic()).unwrap();
            let seconds = if gets_there { 6.0 } else { 0.2 };
            let events = run_among(&mut world, &[floor, block], stuff, seconds);
            assert_eq!(
                (launch_times(&events).len(), healths(&world) == [0.0]),
                (usize::from(gets_there), gets_there),
                "{lob}, {block:?}, {stuff:?}, {N}D"
            );
        }
    }
}

#[test]
fn a_falling_shot_needs_its_arc_to_be_clear_and_not_its_line() {
    arcs::<2>();
    arcs::<3>();
}

#[test]
fn a_gun_holds_fire_while_its_shot_would_meet_the_target_behind_a_wall() {
    // The shot takes a second, and the wall hides y = 4 to 40 at x = 20.
    let scene = "projectile.p.damage = 1
        weapon.w = { projectile = 'p', speed = 20, cooldown = 0.05 }
        wall = [{ position = [19, 22], shape.box = [0.1, 36] }]
        body = [{ position = [20, -8], velocity = [0, 5], shape.circle = 0.3 }]
        gun = [{ weapon = 'w', aim = 'automatic' }]";
    let events = run(&mut at_rate::<2>(60, scene), 4.0);
    let hits = each!(events, _, EventKind::Hit { contact, .. } => contact.target);
    assert!(hits.len() > 25, "{hits:?}");
    assert!(hits.iter().all(|hit| matches!(hit, Target::Body(_))));
}

fn hulls<const N: usize>() {
    for (height, is_solid, enemy_height, fires) in [
        (6.0, true, -40.0, false),
        (5.0, true, -40.0, false),
        (6.0, true, 40.0, true),
        (5.0, true, 40.0, true),
        (4.0, true, -40.0, true),
        (6.0, false, -40.0, true),
    ] {
        let mut world = at_rate::<N>(60, RIFLE);
        let place = point::<N>(1000.3, 77.7, 0.1);
        let ship = Body::cuboid(point::<N>(40.0, 10.0, 10.0).0).solid(is_solid);
        let ship = world.add_body(ship.at(place).team("a")).unwrap();
        let enemy = Body::new(Shape::Sphere(0.5)).at(place + Vector::Y * enemy_height);
        world.add_body(enemy).unwrap();
        let gun = Gun::new("w".into()).carrier(ship).at(Vector::Y * height);
        world.add_gun(gun.automatic()).unwrap();
        let shots = launch_times(&run(&mut world, 0.1)).len();
        assert_eq!(shots == 1, fires, "{height}, {is_solid}, {enemy_height}");
    }
}

#[test]
fn a_gun_does_not_fire_through_its_own_hull_unless_it_is_inside() {
    hulls::<2>();
    hulls::<3>();
}
