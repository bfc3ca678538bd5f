//! Hitboxes of each shape, on flat floors that are made of many pieces.

use std::f32::consts::FRAC_1_SQRT_2 as DIAGONAL;

use enfilade::{EventKind, Shot, Vector, World};

use super::{assert_list, at_each_rate, hits, only_projectile};
use crate::support::{assert_near, each, run};

struct Hitbox {
    keys: String,
    /// From its position to its lowest point, when it heads down at 45°.
    lowest: [f32; 2],
    /// The height at which it lies on a floor.
    height: f32,
}

/// All but the last are centred on their position.
fn hitboxes<const N: usize>() -> [Hitbox; 4] {
    let hitbox = |keys: String, lowest, height| Hitbox {
        keys,
        lowest,
        height,
    };
    let (size, offset) = (&[0.6, 0.2, 0.2][..N], &[0.3, 0.0, 0.0][..N]);
    [
        hitbox("shape.sphere = 0.2".into(), [0.0, -0.2], 0.2),
        hitbox(
            format!("shape.box = {size:?}"),
            [0.2 * DIAGONAL, -0.4 * DIAGONAL],
            0.1,
        ),
        hitbox(
            "shape.capsule = { radius = 0.1, height = 0.6 }".into(),
            [-0.2 * DIAGONAL, -0.2 * DIAGONAL - 0.1],
            0.3,
        ),
        hitbox(
            format!("shape.sphere = 0.1, offset = {offset:?}"),
            [0.3 * DIAGONAL, -0.3 * DIAGONAL - 0.1],
            0.1,
        ),
    ]
}

/// Floors at y = 0, with a joint at each whole x. In 3D there is one along z = 0 too.
fn floors<const N: usize>() -> [String; 2] {
    let xs = || (-4..20i16).map(f32::from);
    let tile = |x: f32, z: f32| {
        let (size, position) = (&[1; 3][..N], &[x + 0.5, -0.5, z][..N]);
        format!("{{ shape.box = {size:?}, position = {position:?} }}")
    };
    let rows = &[-0.5, 0.5][..N - 1];
    let tiles: Vec<_> = rows
        .iter()
        .flat_map(|&z| xs().map(move |x| tile(x, z)))
        .collect();
    let sheet = if N == 2 {
        format!(
            "polyline = {:?}",
            xs().map(|x| [x, 0.0]).collect::<Vec<_>>()
        )
    } else {
        let vertices: Vec<_> = xs()
            .flat_map(|x| [-1.0, 0.0, 1.0].map(|z| [x, 0.0, z]))
            .collect();
        let corners = (0..vertices.len() - 3).filter(|at| at % 3 < 2);
        let triangles: Vec<_> = corners
            .flat_map(|at| [[at, at + 1, at + 4], [at, at + 4, at + 3]])
            .collect();
        format!("mesh = {{ vertices = {vertices:?}, triangles = {triangles:?} }}")
    };
    [
        format!("wall = [{}]", tiles.join(", ")),
        format!("wall = [{{ shape.{sheet} }}]"),
    ]
}

fn flat<const N: usize>(x: f32, y: f32) -> Vector<N> {
    Vector([x, y]).resize()
}

/// Checks each hitbox on each floor, at each tick rate.
fn for_each_pair<const N: usize>(
    hitboxes: &[Hitbox],
    gravity: f32,
    bounce: &str,
    check: impl Fn(World<N>, &Hitbox),
) {
    for hitbox in hitboxes {
        for floor in floors::<N>() {
            let scene = format!(
                "world.gravity = {:?}\nprojectile.p = {{ {}, bounce = {{ {bounce} }} }}\n{floor}",
                flat::<N>(0.0, -gravity).0,
                hitbox.keys
            );
            at_each_rate(&scene).for_each(|world| check(world, hitbox));
        }
    }
}

fn throw<const N: usize>(world: &mut World<N>, position: Vector<N>, velocity: Vector<N>) {
    world
        .launch(Shot::new("p".into(), position, velocity))
        .unwrap();
}

fn mirror<const N: usize>() {
    for_each_pair::<N>(&hitboxes::<N>(), 0.0, "", |world, hitbox| {
        for landing in [0.0, 1e-4, -1e-4, 0.05, -0.05, 0.37] {
            println!("landing at {landing}");
            let mut world = world.clone();
            let [x, y] = hitbox.lowest;
            throw(
                &mut world,
                flat(landing - x - 1.13, 1.13 - y),
                flat(10.0, -10.0),
            );
            let events = run(&mut world, 0.3);
            let bounces = each!(events, time, EventKind::Bounced { .. } => ((), time));
            assert_list(&bounces, &[((), 0.113)], 1e-4);
            assert_near(
                only_projectile(&world).velocity,
                flat::<N>(10.0, 10.0).0,
                0.05,
            );
        }
    });
}

#[test]
fn a_hitbox_is_mirrored_once_wherever_it_lands_in_2d() {
    mirror::<2>();
}

#[test]
fn a_hitbox_is_mirrored_once_wherever_it_lands_in_3d() {
    mirror::<3>();
}

fn slide<const N: usize>(hitboxes: &[Hitbox]) {
    // The first touch of a fast shot is counted, and it has no more bounces to spend on joints.
    let bounce = "count = 1, restitution = 0.4";
    for_each_pair::<N>(hitboxes, 10.0, bounce, |mut world, hitbox| {
        throw(&mut world, flat(0.0, hitbox.height + 1e-3), flat(5.0, 0.0));
        assert_eq!(hits(&run(&mut world, 3.0)), []);
        let end = only_projectile(&world);
        assert_near(end.position, flat::<N>(15.0, hitbox.height).0, 0.03);
    });
}

#[test]
fn a_centred_hitbox_slides_over_joints() {
    slide::<2>(&hitboxes::<2>()[..3]);
    slide::<3>(&hitboxes::<3>()[..3]);
}

#[test]
fn an_offset_hitbox_slides_over_joints() {
    slide::<2>(&hitboxes::<2>()[3..]);
    slide::<3>(&hitboxes::<3>()[3..]);
}

fn stop<const N: usize>(hitboxes: &[Hitbox]) {
    // Friction slows it by 2.5 a second, so it goes 5² / (2 × 2.5).
    let bounce = "restitution = 0.4, friction = 0.25";
    for_each_pair::<N>(hitboxes, 10.0, bounce, |mut world, hitbox| {
        throw(&mut world, flat(0.0, hitbox.height + 1e-3), flat(5.0, 0.0));
        let events = run(&mut world, 3.0);
        assert_eq!(each!(events, _, EventKind::Bounced { .. } => ()).len(), 1);
        let end = only_projectile(&world);
        assert!(end.at_rest);
        assert_near(end.position, flat::<N>(5.0, hitbox.height).0, 0.15);
    });
}

#[test]
fn a_centred_hitbox_is_stopped_by_friction() {
    stop::<2>(&hitboxes::<2>()[..3]);
    stop::<3>(&hitboxes::<3>()[..3]);
}

#[test]
fn an_offset_hitbox_is_stopped_by_friction() {
    stop::<2>(&hitboxes::<2>()[3..]);
    stop::<3>(&hitboxes::<3>()[3..]);
}

#[test]
fn an_offset_hitbox_never_leaves_a_tilted_room() {
    let scene = "
        world.gravity = [0, -9.81]
        projectile.p = { shape.circle = 0.1, offset = [0.5, 0], bounce = { restitution = 0.5, friction = 0.2 } }
        wall = [{ rotation = 17, shape.polyline = [[-5, -5], [0, -5], [5, -5], [5, 0], [5, 5], [-5, 5], [-5, -5]] }]
        shot = [{ projectile = 'p', position = [1.3903543, 1.1040937], velocity = [-2.8811068, 0.8361958] }]";
    let (sin, cos) = 17f32.to_radians().sin_cos();
    for mut world in at_each_rate::<2>(scene) {
        while world.time() < 9.0 {
            world.step();
            let [x, y] = only_projectile(&world).position.0;
            let furthest = (x * cos + y * sin).abs().max((y * cos - x * sin).abs());
            assert!(furthest <= 5.0, "{x}, {y} at {} s", world.time());
        }
    }
}
