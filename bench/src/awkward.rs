//! Worlds that defeat a grid. In none may Enfilade be slower than parry's tree.

use enfilade::{Arsenal, Settings, Shape, Vector, World2};
use fastrand::Rng;

use crate::growth;
use crate::jobs::{self, Crowd, HORDE_BODIES, HORDE_FIELD, Job, TICK, Walker, random_walker};
use crate::peers::bullets_2d::{BulletVec, Parry};
use crate::table::Table;
use crate::timing::mean_nanoseconds;
use crate::workloads::against;

const PROJECTILES: usize = 30_000;

pub fn run(table: &Table) {
    let jobs = [
        ("bodies in one spot", bodies_in_one_spot()),
        ("a map-sized body", map_sized_body()),
        ("bodies 1,000 km apart", bodies_far_apart()),
        ("a teleporting body", teleporting_body()),
        ("slow and fast bullets", slow_and_fast_bullets()),
        ("small and large bodies", small_and_large_bodies()),
    ];
    for (name, job) in &jobs {
        against(table, name, job, "parry", 1.0, BulletVec::<Parry>::new);
    }
    table.figure("an idle world", 1, "ns", || {
        let settings = Settings {
            capacity: 1_000_000,
            ..Settings::default()
        };
        let mut world = World2::new(&Arsenal::default(), settings).expect("valid settings");
        mean_nanoseconds(100_000, || world.step())
    });
    growth::run(table);
}

/// The horde job, with new bodies that each pass through `edit` with their index.
fn horde_with_bodies(edit: impl Fn(usize, &mut Walker<2>)) -> Job<2> {
    let random = &mut Rng::with_seed(8);
    let walker = |index: usize| {
        let mut walker = random_walker(random, [HORDE_FIELD; 2]);
        edit(index, &mut walker);
        walker
    };
    Job {
        crowd: Crowd::new((0..HORDE_BODIES).map(walker)),
        ..jobs::horde(PROJECTILES)
    }
}

fn bodies_in_one_spot() -> Job<2> {
    horde_with_bodies(|_, body| {
        body.position = Vector([HORDE_FIELD / 2.0; 2]);
        body.velocity = Vector::ZERO;
    })
}

fn map_sized_body() -> Job<2> {
    let mut job = horde_with_bodies(|index, body| {
        if index == 0 {
            body.position = Vector([-0.45, 0.5]) * HORDE_FIELD;
        }
    });
    job.shapes[0] = Shape::Circle(HORDE_FIELD / 2.0);
    job
}

fn bodies_far_apart() -> Job<2> {
    horde_with_bodies(|index, body| body.position[0] += (index % 4) as f32 * 1e6)
}

fn teleporting_body() -> Job<2> {
    horde_with_bodies(|index, body| {
        if index == 0 {
            body.velocity = Vector::X * (HORDE_FIELD / TICK);
        }
    })
}

fn slow_and_fast_bullets() -> Job<2> {
    let mut job = jobs::horde(PROJECTILES);
    for (index, launch) in job.launches.iter_mut().enumerate() {
        let scale = if index % 4 == 0 { 50.0 } else { 0.01 };
        launch.velocity *= scale;
    }
    job
}

fn small_and_large_bodies() -> Job<2> {
    let mut job = jobs::horde(PROJECTILES);
    for (index, shape) in job.shapes.iter_mut().enumerate() {
        *shape = Shape::Circle(if index % 50 == 0 { 150.0 } else { 1.0 });
    }
    job
}
