//! What each workload asks of a side, whoever that is.

use enfilade::{Bounds, Mesh, Shape, Vec3, Vector};
use fastrand::Rng;

pub const TICK: f32 = 1.0 / 60.0;

#[derive(Clone, Copy)]
pub struct Launch<const N: usize> {
    pub position: Vector<N>,
    pub velocity: Vector<N>,
    pub turn_rate: f32,
}

/// Bodies that the game moves.
#[derive(Clone)]
pub struct Crowd<const N: usize> {
    pub from: Vec<Vector<N>>,
    pub to: Vec<Vector<N>>,
    steps: Vec<Vector<N>>,
    ticks: u32,
}

impl<const N: usize> Crowd<N> {
    /// From places and velocities.
    pub fn new(bodies: impl Iterator<Item = (Vector<N>, Vector<N>)>) -> Self {
        let (to, steps): (Vec<_>, _) = bodies
            .map(|(place, velocity)| (place, velocity * TICK))
            .unzip();
        Self {
            from: to.clone(),
            to,
            steps,
            ticks: 0,
        }
    }

    /// Each walks to and fro, and turns every four seconds.
    pub fn advance(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        let way = if self.ticks % 480 < 240 { 1.0 } else { -1.0 };
        self.to
            .iter_mut()
            .zip(self.from.iter().zip(&self.steps))
            .for_each(|(to, (&from, &step))| *to = from + step * way);
        self.ticks += 1;
    }
}

pub struct Job<const N: usize> {
    pub n: usize,
    /// Used in turn, round and round.
    pub launches: Vec<Launch<N>>,
    /// About a projectile's life, in ticks.
    pub settling: usize,
    pub radius: f32,
    pub lifetime: f32,
    pub gravity: f32,
    pub quadratic_drag: f32,
    pub bounces: u32,
    pub bounds: Option<Bounds<N>>,
    pub crowd: Crowd<N>,
    /// One for each body.
    pub shapes: Vec<Shape>,
    pub level: Option<Mesh<N>>,
}

pub fn between(random: &mut Rng, least: f32, most: f32) -> f32 {
    least + (most - least) * random.f32()
}

pub fn somewhere(random: &mut Rng, size: [f32; 2]) -> Vector<2> {
    Vector(size.map(|side| side * random.f32()))
}

pub fn any_way(random: &mut Rng, least: f32, most: f32) -> Vector<2> {
    Vector::from_angle(360.0 * random.f32()) * between(random, least, most)
}

fn flat(
    n: usize,
    size: [f32; 2],
    speeds: [f32; 2],
    most_turn: f32,
    (bodies, body_radius): (usize, f32),
) -> Job<2> {
    let random = &mut Rng::with_seed(1);
    let launch = |index: usize| Launch {
        position: somewhere(random, size),
        velocity: any_way(random, speeds[0], speeds[1]),
        turn_rate: if index % 2 == 1 && most_turn > 0.0 {
            between(random, -most_turn, most_turn)
        } else {
            0.0
        },
    };
    Job {
        n,
        launches: (0..n.max(50_000) + 7919).map(launch).collect(),
        settling: 600,
        radius: 3.0,
        lifetime: 10.0,
        gravity: 0.0,
        quadratic_drag: 0.0,
        bounces: 0,
        bounds: Some(Bounds::new([0.0; 2], size)),
        crowd: Crowd::new(
            (0..bodies).map(|_| (somewhere(random, size), any_way(random, 60.0, 60.0))),
        ),
        shapes: vec![Shape::Circle(body_radius); bodies],
        level: None,
    }
}

pub fn curtain(n: usize) -> Job<2> {
    flat(n, [1920.0, 1080.0], [60.0, 240.0], 30.0, (2, 4.0))
}

pub const HORDE_FIELD: f32 = 16384.0;

pub fn horde(n: usize) -> Job<2> {
    Job {
        radius: 2.0,
        settling: 80,
        ..flat(n, [HORDE_FIELD; 2], [600.0, 1200.0], 0.0, (10_000, 8.0))
    }
}

fn ground(x: f32, z: f32) -> Vec3 {
    Vector([
        x,
        9.0 * (x / 110.0).sin() * (z / 130.0).cos() + 3.0 * (x / 37.0 + z / 53.0).sin(),
        z,
    ])
}

fn quad(mesh: &mut Mesh<3>, corners: [[f32; 3]; 4]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners.map(Vector));
    mesh.triangles
        .extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| first + corner)));
}

/// A 2 km square of rolling ground, of `cells` squared quads, with 1,666 buildings.
pub fn town(cells: usize) -> Mesh<3> {
    let (mut mesh, random) = (Mesh::default(), &mut Rng::with_seed(2));
    let at = |x: usize, z: usize| {
        ground(
            x as f32 * 2000.0 / cells as f32,
            z as f32 * 2000.0 / cells as f32,
        )
        .0
    };
    for (x, z) in (0..cells).flat_map(|x| (0..cells).map(move |z| (x, z))) {
        quad(
            &mut mesh,
            [at(x, z), at(x + 1, z), at(x + 1, z + 1), at(x, z + 1)],
        );
    }
    for _ in 0..1666 {
        let [x, z] = somewhere(random, [2000.0; 2]).0;
        let (base, half) = (
            ground(x, z),
            [
                between(random, 1.5, 4.5),
                between(random, 5.0, 14.0),
                between(random, 1.5, 4.5),
            ],
        );
        let corner = |bits: usize| {
            std::array::from_fn(|axis| {
                base[axis] + half[axis] * if bits >> axis & 1 == 1 { 1.0 } else { -1.0 }
            })
        };
        for face in [
            [0, 1, 3, 2],
            [4, 5, 7, 6],
            [0, 1, 5, 4],
            [2, 3, 7, 6],
            [0, 2, 6, 4],
            [1, 3, 7, 5],
        ] {
            quad(&mut mesh, face.map(corner));
        }
    }
    mesh
}

fn solid(
    n: usize,
    level: Mesh<3>,
    speeds: [f32; 2],
    pitches: [f32; 2],
    mut place: impl FnMut(&mut Rng) -> Vec3,
) -> Job<3> {
    let random = &mut Rng::with_seed(3);
    let launch = |_| {
        let ([x, z], [level, up]) = (
            any_way(random, 1.0, 1.0).0,
            Vector::from_angle(between(random, pitches[0], pitches[1])).0,
        );
        Launch {
            position: place(random),
            velocity: Vector([x * level, up, z * level]) * between(random, speeds[0], speeds[1]),
            turn_rate: 0.0,
        }
    };
    Job {
        n,
        launches: (0..n.max(50_000) + 7919).map(launch).collect(),
        settling: 60,
        radius: 0.0,
        lifetime: 3.0,
        gravity: 0.0,
        quadratic_drag: 0.0,
        bounces: 0,
        bounds: None,
        crowd: Crowd::new(std::iter::empty()),
        shapes: Vec::new(),
        level: Some(level),
    }
}

fn above_ground(random: &mut Rng, height: f32) -> Vec3 {
    let [x, z] = somewhere(random, [2000.0; 2]).0;
    ground(x, z) + Vector::Y * height
}

pub fn firefight(n: usize) -> Job<3> {
    let job = solid(n, town(300), [300.0, 900.0], [-1.0, 5.0], |random| {
        above_ground(random, 1.7)
    });
    Job {
        gravity: 9.81,
        quadratic_drag: 0.001,
        settling: 180,
        ..job
    }
}

pub fn battle(n: usize) -> Job<3> {
    let random = &mut Rng::with_seed(4);
    let soldier = |_| {
        let [x, z] = any_way(random, 1.0, 4.0).0;
        (above_ground(random, 0.9), Vector([x, 0.0, z]))
    };
    Job {
        crowd: Crowd::new((0..1000).map(soldier)),
        shapes: vec![
            Shape::Capsule {
                radius: 0.4,
                height: 1.8
            };
            1000
        ],
        ..firefight(n)
    }
}

/// A grid of rooms and passages, each with a floor, a ceiling, and a doorway in each wall.
pub fn corridors(n: usize) -> Job<3> {
    const ROOMS: usize = 112;
    const HEIGHT: f32 = 4.0;
    let (mut mesh, random) = (Mesh::default(), &mut Rng::with_seed(5));
    let mut lines = || -> Vec<f32> {
        std::iter::successors(Some(0.0), |last| Some(last + between(random, 3.0, 20.0)))
            .take(ROOMS + 1)
            .collect()
    };
    let (xs, zs) = (lines(), lines());
    for (across, along) in xs
        .windows(2)
        .flat_map(|across| zs.windows(2).map(move |along| (across, along)))
    {
        let ([x0, x1], [z0, z1]) = ([across[0], across[1]], [along[0], along[1]]);
        [0.0, HEIGHT].into_iter().for_each(|y| {
            quad(
                &mut mesh,
                [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]],
            )
        });
        for (from, to, runs_along_x) in [(x0, x1, true), (z0, z1, false)] {
            let (door, at) = ((from + to) / 2.0, |u: f32, y: f32| {
                if runs_along_x { [u, y, z0] } else { [x0, y, u] }
            });
            for (left, right, foot) in [
                (from, door - 1.0, 0.0),
                (door - 1.0, door + 1.0, 2.5),
                (door + 1.0, to, 0.0),
            ] {
                quad(
                    &mut mesh,
                    [
                        at(left, foot),
                        at(right, foot),
                        at(right, HEIGHT),
                        at(left, HEIGHT),
                    ],
                );
            }
        }
    }
    let place =
        |random: &mut Rng| Vector([xs[ROOMS] * random.f32(), 1.5, zs[ROOMS] * random.f32()]);
    Job {
        bounces: 3,
        ..solid(n, mesh, [20.0, 60.0], [-10.0, 10.0], place)
    }
}

/// Walls for `towers`, each as its centre and full size.
pub fn cover() -> Vec<[Vector<2>; 2]> {
    let random = &mut Rng::with_seed(6);
    let wall = |index: usize| {
        let (centre, length) = (
            somewhere(random, [HORDE_FIELD; 2]),
            between(random, 100.0, 600.0),
        );
        [
            centre,
            Vector(if index % 2 == 1 {
                [length, 20.0]
            } else {
                [20.0, length]
            }),
        ]
    };
    (0..500).map(wall).collect()
}

pub const TOWER_RANGE: f32 = 400.0;
pub const TOWER_TURN_RATE: f32 = 180.0;
pub const TOWER_SHOT_SPEED: f32 = 900.0;

pub fn tower_sites(n: usize) -> Vec<Vector<2>> {
    let random = &mut Rng::with_seed(7);
    (0..n)
        .map(|_| somewhere(random, [HORDE_FIELD; 2]))
        .collect()
}

/// Bullets that each bend and change speed without pause.
pub fn weavers(n: usize) -> String {
    let bend = |turn: &str, speed: &str| {
        format!(
            "<changeDirection><direction type='relative'>{turn}</direction><term>10</term></changeDirection>
             <changeSpeed><speed>{speed}</speed><term>10</term></changeSpeed><wait>10</wait>"
        )
    };
    let (out, back, gap) = (
        bend("20+$rand*20", "1.5+$rank"),
        bend("-20-$rand*20", "0.5"),
        360.0 / n as f64,
    );
    format!(
        "<?xml version='1.0'?><bulletml type='vertical'>
           <action label='top'><repeat><times>{n}</times><action>
             <fire><direction type='sequence'>{gap:.6}</direction><speed>1</speed><bulletRef label='weaver'/></fire>
           </action></repeat></action>
           <bullet label='weaver'><action><repeat><times>9999</times><action>{out}{back}</action></repeat></action></bullet>
         </bulletml>"
    )
}
