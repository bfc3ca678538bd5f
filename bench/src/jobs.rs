//! The input of each workload, which is the same for Enfilade and for its peers.
//!
//! Everything comes from seeded generators, so a change to the order of the random draws changes
//! the jobs. `bindings/src/main.rs` includes this file too.

use std::ops::Range;

use enfilade::{Bounds, Mesh, Shape, Vec2, Vec3, Vector};
use fastrand::Rng;

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;

pub const HORDE_FIELD: f32 = 16384.0;
pub const HORDE_BODIES: usize = 10_000;
pub const HORDE_BODY_RADIUS: f32 = 8.0;
/// The speed of the bodies in 2D jobs.
pub const BODY_SPEED: f32 = 60.0;

pub const TOWER_RANGE: f32 = 400.0;
pub const TOWER_TURN_RATE: f32 = 180.0;
pub const TOWER_SHOT_SPEED: f32 = 900.0;

const TOWN_SIDE: f32 = 2000.0;
const TOWN_BUILDINGS: usize = 1666;
const ROOM_HEIGHT: f32 = 4.0;
/// Bodies turn round every four seconds.
const WALK_TICKS: u32 = 240;

#[derive(Clone, Copy)]
pub struct Launch<const N: usize> {
    pub position: Vector<N>,
    pub velocity: Vector<N>,
    pub turn_rate: f32,
}

/// The starting position and velocity of a body.
pub struct Walker<const N: usize> {
    pub position: Vector<N>,
    pub velocity: Vector<N>,
}

/// Bodies that the game moves, with their positions at the start and end of the present tick.
#[derive(Clone, Default)]
pub struct Crowd<const N: usize> {
    pub from: Vec<Vector<N>>,
    pub to: Vec<Vector<N>>,
    /// How far each moves in a tick.
    steps: Vec<Vector<N>>,
    ticks: u32,
}

impl<const N: usize> Crowd<N> {
    pub fn new(walkers: impl Iterator<Item = Walker<N>>) -> Self {
        let mut crowd = Self::default();
        for walker in walkers {
            crowd.from.push(walker.position);
            crowd.to.push(walker.position);
            crowd.steps.push(walker.velocity * TICK);
        }
        crowd
    }

    /// Moves on by a tick. Each body walks to and fro.
    pub fn advance(&mut self) {
        std::mem::swap(&mut self.from, &mut self.to);
        let is_outward = self.ticks % (2 * WALK_TICKS) < WALK_TICKS;
        let sign = if is_outward { 1.0 } else { -1.0 };
        for (to, (&from, &step)) in self.to.iter_mut().zip(self.from.iter().zip(&self.steps)) {
            *to = from + step * sign;
        }
        self.ticks += 1;
    }
}

pub struct Job<const N: usize> {
    /// The number of projectiles that is kept in flight.
    pub n: usize,
    /// Used in order, starting again after the last.
    pub launches: Vec<Launch<N>>,
    /// The ticks over which a run fills up, which is about a projectile's life.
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

fn random_in(random: &mut Rng, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * random.f32()
}

/// A point in a rectangle that has one corner at the origin.
pub fn random_point(random: &mut Rng, size: [f32; 2]) -> Vec2 {
    Vector(size.map(|side| side * random.f32()))
}

pub fn random_velocity(random: &mut Rng, speeds: Range<f32>) -> Vec2 {
    Vector::from_angle(360.0 * random.f32()) * random_in(random, speeds)
}

pub fn random_walker(random: &mut Rng, size: [f32; 2]) -> Walker<2> {
    Walker {
        position: random_point(random, size),
        velocity: random_velocity(random, BODY_SPEED..BODY_SPEED),
    }
}

/// More than `n`, by a prime, so that the launches in flight are not always the same ones.
fn launch_count(n: usize) -> usize {
    n.max(50_000) + 7919
}

struct Layout2d {
    size: [f32; 2],
    speeds: Range<f32>,
    /// Every second projectile turns, at up to this rate either way.
    max_turn_rate: f32,
    bodies: usize,
    body_radius: f32,
}

fn job_2d(n: usize, layout: Layout2d) -> Job<2> {
    let Layout2d {
        size,
        speeds,
        max_turn_rate,
        bodies,
        body_radius,
    } = layout;
    let random = &mut Rng::with_seed(1);
    let launch = |index: usize| {
        let position = random_point(random, size);
        let velocity = random_velocity(random, speeds.clone());
        let turns = index % 2 == 1 && max_turn_rate > 0.0;
        let turn_rate = if turns {
            random_in(random, -max_turn_rate..max_turn_rate)
        } else {
            0.0
        };
        Launch {
            position,
            velocity,
            turn_rate,
        }
    };
    Job {
        n,
        launches: (0..launch_count(n)).map(launch).collect(),
        settling: 600,
        radius: 3.0,
        lifetime: 10.0,
        gravity: 0.0,
        quadratic_drag: 0.0,
        bounces: 0,
        bounds: Some(Bounds::new([0.0; 2], size)),
        crowd: Crowd::new((0..bodies).map(|_| random_walker(random, size))),
        shapes: vec![Shape::Circle(body_radius); bodies],
        level: None,
    }
}

/// A bullet hell: one screen of slow bullets, and two players.
pub fn curtain(n: usize) -> Job<2> {
    let layout = Layout2d {
        size: [1920.0, 1080.0],
        speeds: 60.0..240.0,
        max_turn_rate: 30.0,
        bodies: 2,
        body_radius: 4.0,
    };
    job_2d(n, layout)
}

/// Fast bullets among many bodies.
pub fn horde(n: usize) -> Job<2> {
    let layout = Layout2d {
        size: [HORDE_FIELD; 2],
        speeds: 600.0..1200.0,
        max_turn_rate: 0.0,
        bodies: HORDE_BODIES,
        body_radius: HORDE_BODY_RADIUS,
    };
    Job {
        radius: 2.0,
        settling: 80,
        ..job_2d(n, layout)
    }
}

/// Shots leave at any bearing, with a pitch in `pitches` degrees.
fn job_3d(
    n: usize,
    level: Mesh<3>,
    speeds: Range<f32>,
    pitches: Range<f32>,
    mut random_muzzle: impl FnMut(&mut Rng) -> Vec3,
) -> Job<3> {
    let random = &mut Rng::with_seed(3);
    let launch = |_| {
        let [x, z] = random_velocity(random, 1.0..1.0).0;
        let [cos_pitch, sin_pitch] = Vector::from_angle(random_in(random, pitches.clone())).0;
        let direction = Vector([x * cos_pitch, sin_pitch, z * cos_pitch]);
        Launch {
            position: random_muzzle(random),
            velocity: direction * random_in(random, speeds.clone()),
            turn_rate: 0.0,
        }
    };
    Job {
        n,
        launches: (0..launch_count(n)).map(launch).collect(),
        settling: 60,
        radius: 0.0,
        lifetime: 3.0,
        gravity: 0.0,
        quadratic_drag: 0.0,
        bounces: 0,
        bounds: None,
        crowd: Crowd::default(),
        shapes: Vec::new(),
        level: Some(level),
    }
}

/// Rifle rounds, with gravity and drag, over the town.
pub fn firefight(n: usize) -> Job<3> {
    let random_muzzle = |random: &mut Rng| above_ground(random, 1.7);
    Job {
        gravity: 9.81,
        quadratic_drag: 0.001,
        settling: 180,
        ..job_3d(n, town(300), 300.0..900.0, -1.0..5.0, random_muzzle)
    }
}

/// The firefight, with soldiers walking in it.
pub fn battle(n: usize) -> Job<3> {
    const SOLDIERS: usize = 1000;
    let random = &mut Rng::with_seed(4);
    let soldier = |_| {
        let [x, z] = random_velocity(random, 1.0..4.0).0;
        Walker {
            position: above_ground(random, 0.9),
            velocity: Vector([x, 0.0, z]),
        }
    };
    let shape = Shape::Capsule {
        radius: 0.4,
        height: 1.8,
    };
    Job {
        crowd: Crowd::new((0..SOLDIERS).map(soldier)),
        shapes: vec![shape; SOLDIERS],
        ..firefight(n)
    }
}

/// Bouncing shots in a grid of rooms, each with a floor, a ceiling, and a doorway in each wall.
pub fn corridors(n: usize) -> Job<3> {
    const ROOMS: usize = 112;
    let random = &mut Rng::with_seed(5);
    let mut wall_positions = || -> Vec<f32> {
        let next = |last: &f32| Some(last + random_in(random, 3.0..20.0));
        std::iter::successors(Some(0.0), next)
            .take(ROOMS + 1)
            .collect()
    };
    let xs = wall_positions();
    let zs = wall_positions();
    let mut mesh = Mesh::default();
    for x in xs.windows(2) {
        for z in zs.windows(2) {
            add_room(&mut mesh, [x[0], x[1]], [z[0], z[1]]);
        }
    }
    let random_muzzle =
        |random: &mut Rng| Vector([xs[ROOMS] * random.f32(), 1.5, zs[ROOMS] * random.f32()]);
    Job {
        bounces: 3,
        ..job_3d(n, mesh, 20.0..60.0, -10.0..10.0, random_muzzle)
    }
}

/// A room has two walls of its own. The other two are its neighbours'.
fn add_room(mesh: &mut Mesh<3>, [x0, x1]: [f32; 2], [z0, z1]: [f32; 2]) {
    for y in [0.0, ROOM_HEIGHT] {
        add_quad(mesh, [[x0, y, z0], [x1, y, z0], [x1, y, z1], [x0, y, z1]]);
    }
    add_wall_with_doorway(mesh, x0..x1, |x, y| [x, y, z0]);
    add_wall_with_doorway(mesh, z0..z1, |z, y| [x0, y, z]);
}

/// `point` takes a position along the wall and a height.
fn add_wall_with_doorway(
    mesh: &mut Mesh<3>,
    span: Range<f32>,
    point: impl Fn(f32, f32) -> [f32; 3],
) {
    const DOOR_HALF_WIDTH: f32 = 1.0;
    const DOOR_HEIGHT: f32 = 2.5;
    let middle = (span.start + span.end) / 2.0;
    let door = middle - DOOR_HALF_WIDTH..middle + DOOR_HALF_WIDTH;
    let mut add_panel = |left: f32, right: f32, bottom: f32| {
        let corners = [
            (left, bottom),
            (right, bottom),
            (right, ROOM_HEIGHT),
            (left, ROOM_HEIGHT),
        ];
        add_quad(mesh, corners.map(|(along, height)| point(along, height)));
    };
    add_panel(span.start, door.start, 0.0);
    add_panel(door.start, door.end, DOOR_HEIGHT);
    add_panel(door.end, span.end, 0.0);
}

/// A 2 km square of rolling ground, `cells` quads along each side, with buildings on it.
pub fn town(cells: usize) -> Mesh<3> {
    let mut mesh = Mesh::default();
    let coordinate = |index: usize| index as f32 * TOWN_SIDE / cells as f32;
    let vertex = |x: usize, z: usize| ground_point(coordinate(x), coordinate(z)).0;
    for x in 0..cells {
        for z in 0..cells {
            let corners = [
                vertex(x, z),
                vertex(x + 1, z),
                vertex(x + 1, z + 1),
                vertex(x, z + 1),
            ];
            add_quad(&mut mesh, corners);
        }
    }
    let random = &mut Rng::with_seed(2);
    for _ in 0..TOWN_BUILDINGS {
        let [x, z] = random_point(random, [TOWN_SIDE; 2]).0;
        let half_extents = [1.5..4.5, 5.0..14.0, 1.5..4.5].map(|range| random_in(random, range));
        add_box(&mut mesh, ground_point(x, z), half_extents);
    }
    mesh
}

fn ground_point(x: f32, z: f32) -> Vec3 {
    let hills = 9.0 * (x / 110.0).sin() * (z / 130.0).cos();
    let bumps = 3.0 * (x / 37.0 + z / 53.0).sin();
    Vector([x, hills + bumps, z])
}

fn above_ground(random: &mut Rng, height: f32) -> Vec3 {
    let [x, z] = random_point(random, [TOWN_SIDE; 2]).0;
    ground_point(x, z) + Vector::Y * height
}

fn add_box(mesh: &mut Mesh<3>, centre: Vec3, half_extents: [f32; 3]) {
    // A corner's number has a bit for each axis, which is set on the positive side.
    const FACES: [[usize; 4]; 6] = [
        [0, 1, 3, 2],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 3, 7, 6],
        [0, 2, 6, 4],
        [1, 3, 7, 5],
    ];
    let corner = |number: usize| {
        std::array::from_fn(|axis| {
            let sign = if number >> axis & 1 == 1 { 1.0 } else { -1.0 };
            centre[axis] + half_extents[axis] * sign
        })
    };
    for face in FACES {
        add_quad(mesh, face.map(corner));
    }
}

fn add_quad(mesh: &mut Mesh<3>, corners: [[f32; 3]; 4]) {
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(corners.map(Vector));
    mesh.triangles.push([first, first + 1, first + 2]);
    mesh.triangles.push([first, first + 2, first + 3]);
}

/// An axis-aligned wall that blocks the towers' sight.
pub struct Cover {
    pub centre: Vec2,
    pub size: Vec2,
}

pub fn tower_cover() -> Vec<Cover> {
    const WALLS: usize = 500;
    const THICKNESS: f32 = 20.0;
    let random = &mut Rng::with_seed(6);
    let wall = |index: usize| {
        let centre = random_point(random, [HORDE_FIELD; 2]);
        let length = random_in(random, 100.0..600.0);
        let size = if index % 2 == 1 {
            [length, THICKNESS]
        } else {
            [THICKNESS, length]
        };
        Cover {
            centre,
            size: Vector(size),
        }
    };
    (0..WALLS).map(wall).collect()
}

pub fn tower_sites(n: usize) -> Vec<Vec2> {
    let random = &mut Rng::with_seed(7);
    (0..n)
        .map(|_| random_point(random, [HORDE_FIELD; 2]))
        .collect()
}

/// The BulletML of `n` bullets that each keep changing direction and speed.
pub fn weavers(n: usize) -> String {
    let bend = |turn: &str, speed: &str| {
        format!(
            "<changeDirection><direction type='relative'>{turn}</direction><term>10</term></changeDirection>
             <changeSpeed><speed>{speed}</speed><term>10</term></changeSpeed><wait>10</wait>"
        )
    };
    let out = bend("20+$rand*20", "1.5+$rank");
    let back = bend("-20-$rand*20", "0.5");
    let gap = 360.0 / n as f64;
    format!(
        "<?xml version='1.0'?><bulletml type='vertical'>
           <action label='top'><repeat><times>{n}</times><action>
             <fire><direction type='sequence'>{gap:.6}</direction><speed>1</speed><bulletRef label='weaver'/></fire>
           </action></repeat></action>
           <bullet label='weaver'><action><repeat><times>9999</times><action>{out}{back}</action></repeat></action></bullet>
         </bulletml>"
    )
}
