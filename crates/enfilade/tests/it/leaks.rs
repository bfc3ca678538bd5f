//! Nothing gets out of a closed wall, however exactly it is aimed at the seams.

use enfilade::{EventKind, Shot, Vec3, Vector, Wall, World};
use fastrand::Rng;

use crate::support::{between, each, run, stage, within};

const ARSENAL: &str = "
    [projectile.point]
    [projectile.ball]
    shape = { sphere = 0.01 }
    [projectile.bouncing_point]
    bounce = { count = 6 }
    [projectile.bouncing_ball]
    shape = { sphere = 0.01 }
    bounce = { count = 6 }
";

/// Fires from near `centre` at corners, at edges and anywhere. A leak flies off and never hits.
fn fire<const N: usize>(
    mut world: World<N>,
    centre: Vector<N>,
    edges: &[[Vector<N>; 2]],
    shots: usize,
) {
    let random = &mut Rng::with_seed(1);
    for _ in 0..shots / 50_000 {
        for index in 0..50_000 {
            let [a, b] = edges[random.usize(..edges.len())];
            let aim = [
                a,
                (a + b) * 0.5,
                a + (b - a) * random.f32(),
                centre + within(random, 9.0),
            ][random.usize(..4)];
            let from = if random.bool() {
                centre
            } else {
                centre + within(random, 0.2)
            };
            // At 60 and 30, a tick ends right on the seam.
            let velocity =
                (aim - from) * [60.0, 30.0, between(random, 20.0, 500.0)][random.usize(..3)];
            let kind = [
                "point",
                "point",
                "point",
                "point",
                "ball",
                "bouncing_point",
                "bouncing_point",
                "bouncing_ball",
            ][index % 8];
            world
                .launch(Shot::new(kind.into(), from, velocity))
                .unwrap();
        }
        let events = run(&mut world, 9.0);
        assert_eq!(
            (
                each!(events, _, EventKind::Hit { .. } => ()).len(),
                world.projectile_count()
            ),
            (50_000, 0)
        );
    }
}

fn fire_in_mesh(centre: Vec3, vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>, shots: usize) {
    let vertices: Vec<Vec3> = vertices.into_iter().map(|vertex| centre + vertex).collect();
    let edges = triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges: Vec<_> = edges
        .map(|ends| ends.map(|end| vertices[end as usize]))
        .collect();
    let mut world = stage(ARSENAL).1;
    world.add_wall(Wall::mesh(vertices, triangles)).unwrap();
    fire(world, centre, &edges, shots);
}

#[test]
fn a_million_shots_stay_in_a_lumpy_ball() {
    const RINGS: u32 = 12;
    let random = &mut Rng::with_seed(2);
    let mut vertices = vec![Vector([0.0, 8.0, 0.0]), Vector([0.0, -8.0, 0.0])];
    for (ring, step) in (0..RINGS).flat_map(|ring| (0..RINGS).map(move |step| (ring, step))) {
        let ([up, out], [x, z]) = (
            Vector::from_angle(180.0 * (ring + 1) as f32 / 13.0).0,
            Vector::from_angle(30.0 * step as f32).0,
        );
        vertices.push(Vector([x * out, up, z * out]) * between(random, 5.0, 10.0));
    }
    let at = |ring: u32, step: u32| 2 + ring * RINGS + step % RINGS;
    let caps = (0..RINGS).flat_map(|step| {
        [
            [0, at(0, step), at(0, step + 1)],
            [1, at(RINGS - 1, step), at(RINGS - 1, step + 1)],
        ]
    });
    let bands = (1..RINGS).flat_map(|ring| {
        (0..RINGS).flat_map(move |step| {
            [
                [at(ring - 1, step), at(ring, step), at(ring, step + 1)],
                [
                    at(ring - 1, step),
                    at(ring, step + 1),
                    at(ring - 1, step + 1),
                ],
            ]
        })
    });
    fire_in_mesh(
        Vector([3.3, -700.7, 11.1]),
        vertices,
        caps.chain(bands).collect(),
        1_000_000,
    );
}

#[test]
fn shots_stay_in_a_sharp_wedge() {
    let vertices = [
        [-30.0, 0.0, -9.0],
        [-30.0, 0.0, 9.0],
        [20.0, 2.0, 0.0],
        [20.0, -2.0, 0.0],
    ]
    .map(Vector)
    .to_vec();
    for centre in [Vector::ZERO, Vector([2000.0, 0.1, -900.0])] {
        fire_in_mesh(
            centre,
            vertices.clone(),
            vec![[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]],
            100_000,
        );
    }
}

#[test]
fn shots_stay_in_a_star() {
    let centre = Vector([512.0, 0.3]);
    let points: Vec<Vector<2>> = (0..=18)
        .map(|index| {
            centre + Vector::from_angle(20.0 * (index % 18) as f32) * [3.0, 30.0][index % 2]
        })
        .collect();
    let mut world = stage(ARSENAL).1;
    world.add_wall(Wall::polyline(points.clone())).unwrap();
    fire(
        world,
        centre,
        &points
            .windows(2)
            .map(|ends| [ends[0], ends[1]])
            .collect::<Vec<_>>(),
        200_000,
    );
}
