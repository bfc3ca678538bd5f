//! Different events have different ids, and an event that happens again keeps its id.

use std::collections::HashMap;

use enfilade::{Event, EventKind, Shot, Snapshot, World, World2};

use crate::support::{run, stage};
use crate::{chaos, gallery};

/// Scenes in which events of one tick have the same kind and subjects.
const ALIKE: [(&str, &str); 7] = [
    (
        "hit effects of a piercing shot",
        "projectile.p = { pierce = 5, effects.hit = 'spark' }
         body = [{ shape.circle = 0.3, position = [1, 0] }, { shape.circle = 0.3, position = [2, 0] }]
         shot = [{ projectile = 'p', velocity = [600, 0] }]",
    ),
    (
        "two passes through one wall",
        "projectile.p.surfaces.wood.pass = 1
         wall = [{ shape.polyline = [[1, -1], [1, 1], [2, 1], [2, -1], [3, -1], [3, 1], [4, 1], [4, -1]], surface = 'wood' }]
         shot = [{ projectile = 'p', velocity = [600, 0] }]",
    ),
    (
        "hits and splashes on one body",
        "projectile.p = { pierce = 'unlimited', rehit = 0.004, splash = { radius = 2, damage = 1 } }
         body = [{ shape.circle = 1 }]
         shot = [{ projectile = 'p', velocity = [1, 0] }]",
    ),
    (
        "a salvo",
        "projectile.p = {}
         weapon.w = { projectile = 'p', speed = 9, cooldown = 1, barrels = [[0, 1], [0, -1]], salvo = true }
         gun = [{ weapon = 'w' }]",
    ),
    (
        "launches into a full pool",
        "world.capacity = 2
         projectile.p = {}
         pattern.ring.steps = [{ fire = 'p', ring = 9, speed = 1 }]
         emitter = [{ pattern = 'ring' }]",
    ),
    (
        "signals from a ring of bullets",
        "projectile.p.timeline = [{ wait = 0.05 }, { emit = 'pop' }]
         pattern.ring.steps = [{ fire = 'p', ring = 9, speed = 1 }]
         emitter = [{ pattern = 'ring' }]",
    ),
    (
        "a hitscan between two mirrors",
        "projectile.p.bounce.count = 6
         weapon.w = { projectile = 'p', hitscan = true, range = 99, cooldown = 1 }
         gun = [{ weapon = 'w' }]
         wall = [{ shape.box = [1, 9], position = [2, 0] }, { shape.box = [1, 9], position = [-2, 0] }]",
    ),
];

#[track_caller]
fn assert_all_differ<const N: usize>(events: &[Event<N>]) {
    let mut seen = HashMap::new();
    for event in events {
        if let Some(earlier) = seen.insert(event.id(), event) {
            panic!("these have one id:\n{earlier:?}\n{event:?}");
        }
    }
}

fn ids(events: &[Event<2>]) -> Vec<u64> {
    events.iter().map(Event::id).collect()
}

#[test]
fn events_that_are_alike_have_their_own_ids_and_keep_them_in_a_rollback() {
    for (name, text) in ALIKE {
        let mut world: World2 = stage(text).1;
        let start = Snapshot::new(&world);
        let first = run(&mut world, 0.1);
        assert!(first.iter().any(|event| event.repeat > 0), "{name}");
        assert_all_differ(&first);

        world.restore(&start);
        assert_eq!(ids(&run(&mut world, 0.1)), ids(&first), "{name}");
    }
}

#[test]
fn other_events_in_a_tick_change_no_ids() {
    let (_, salvo) = ALIKE[3];
    let mut world: World2 = stage(salvo).1;
    let first = run(&mut world.clone(), 0.1);

    let stray = Shot::new("p".into(), [0.0, 9.0], [1.0, 0.0]);
    world.launch(stray).unwrap();
    let again = run(&mut world, 0.1);
    assert!(matches!(again[0].kind, EventKind::Launched { .. }));
    assert_eq!(ids(&again[1..]), ids(&first));
}

#[test]
fn ids_differ_in_scenes_that_use_every_feature() {
    fn play<const N: usize>(mut world: World<N>, tick: impl Fn(&mut World<N>)) {
        let mut events = Vec::new();
        for _ in 0..chaos::TICKS {
            tick(&mut world);
            events.extend(world.events());
        }
        assert_all_differ(&events);
    }
    fn play_all<const N: usize>() {
        play(chaos::world::<N>(), |world| {
            chaos::meddle(world, 0);
            world.step();
        });
        for seed in 0..3 {
            play(gallery::world::<N>(seed), |world| {
                gallery::tick(world, seed)
            });
        }
    }
    play_all::<2>();
    play_all::<3>();
}
