//! Worlds that defeat a grid. None may be slower than parry's tree.

use enfilade::{Arsenal, Settings, Shape, Vector, World2};
use fastrand::Rng;

use crate::duel::nanoseconds;
use crate::jobs::{self, Crowd, HORDE_FIELD, Job, TICK, any_way, somewhere};
use crate::peers::flat::{List, Parry};
use crate::table::Table;
use crate::workloads::against;

const N: usize = 30_000;

/// `horde`, with each body's place and velocity changed.
fn rearranged(mut change: impl FnMut(usize, &mut Vector<2>, &mut Vector<2>)) -> Job<2> {
    let random = &mut Rng::with_seed(8);
    let body = |index: usize| {
        let (mut place, mut velocity) = (
            somewhere(random, [HORDE_FIELD; 2]),
            any_way(random, 60.0, 60.0),
        );
        change(index, &mut place, &mut velocity);
        (place, velocity)
    };
    Job {
        crowd: Crowd::new((0..10_000).map(body)),
        ..jobs::horde(N)
    }
}

pub fn run(table: &Table) {
    let mut giant = rearranged(|index, place, _| {
        *place = if index == 0 {
            Vector([-0.45, 0.5]) * HORDE_FIELD
        } else {
            *place
        }
    });
    giant.shapes[0] = Shape::Circle(HORDE_FIELD / 2.0);
    let mut mixed = jobs::horde(N);
    mixed
        .launches
        .iter_mut()
        .enumerate()
        .for_each(|(index, launch)| {
            launch.velocity = launch.velocity * if index % 4 == 0 { 50.0 } else { 0.01 }
        });
    let mut sizes = jobs::horde(N);
    sizes
        .shapes
        .iter_mut()
        .enumerate()
        .for_each(|(index, shape)| {
            *shape = Shape::Circle(if index % 50 == 0 { 150.0 } else { 1.0 })
        });
    let jobs = [
        (
            "bodies in one spot",
            rearranged(|_, place, velocity| {
                (*place, *velocity) = (Vector([HORDE_FIELD / 2.0; 2]), Vector::ZERO)
            }),
        ),
        ("a map-sized body", giant),
        (
            "bodies 1,000 km apart",
            rearranged(|index, place, _| place[0] += (index % 4) as f32 * 1e6),
        ),
        (
            "a teleporting body",
            rearranged(|index, _, velocity| {
                *velocity = if index == 0 {
                    Vector::X * (HORDE_FIELD / TICK)
                } else {
                    *velocity
                }
            }),
        ),
        ("slow and fast bullets", mixed),
        ("small and large bodies", sizes),
    ];
    for (name, job) in &jobs {
        against(table, name, job, ("parry", 1.0), || List::<Parry>::new(job));
    }
    table.figure("an idle world", 1, "ns", || {
        let mut world = World2::new(
            &Arsenal::default(),
            Settings {
                capacity: 1_000_000,
                ..Settings::default()
            },
        )
        .expect("valid settings");
        nanoseconds(|| (0..100_000).for_each(|_| world.step())) / 1e5
    });
}
