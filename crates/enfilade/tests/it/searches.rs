//! Searches that use an index or a screen find what a plain look at everything finds.

use enfilade::{Area, Body, Change, Emitter, Shape, Shot, Snapshot, Vector, World};
use fastrand::Rng;

use crate::support::{between, direction, stage, within};

const KINDS: &str = "
    projectile.dot = { lifetime = 3 }
    projectile.ball = { extends = 'dot', shape = { circle = 2 }, turn_rate = 40 }
    projectile.ray = { extends = 'dot', laser = { length = 30, width = 1 }, turn_rate = 70 }
    projectile.slow_ray = { extends = 'ray', turn_rate = 0, quadratic_drag = 0.05 }
    projectile.snake = { extends = 'ball', trail = { seconds = 0.4 }, turn_rate = 250 }
    projectile.eel = { extends = 'ball', trail = { seconds = 0.7 }, homing = { turn_rate = 90 } }
    pattern.puff.steps = [{ repeat = 'forever', every = 0.2, steps = [
        { fire = 'ball', ring = 3, speed = 20 },
    ] }]";
const NAMES: [&str; 6] = ["dot", "ball", "ray", "slow_ray", "snake", "eel"];

/// The space is narrower in 3D, so that things meet about as often as in 2D.
fn anywhere<const N: usize>(random: &mut Rng) -> Vector<N> {
    within(random, if N == 2 { 100.0 } else { 25.0 })
}

fn field<const N: usize>(bodies: usize, random: &mut Rng) -> World<N> {
    let mut world = stage::<N>(&format!("world.dimensions = {N}\n{KINDS}")).1;
    for _ in 0..bodies {
        let body = Body::new(Shape::Circle(between(random, 1.0, 8.0)))
            .at(anywhere(random))
            .velocity(within(random, 10.0));
        world.add_body(body).unwrap();
    }
    world
}

fn launch_any<const N: usize>(world: &mut World<N>, random: &mut Rng) {
    let name = NAMES[random.usize(..NAMES.len())];
    let velocity = direction(random) * (300.0 * random.f32().powi(4));
    let target = world.bodies().nth(random.usize(..4)).unwrap();
    let shot = Shot::new(name.into(), anywhere(random), velocity).target(target);
    world.launch(shot).unwrap();
}

/// Plays a game with caches and without, and gives what it returned.
fn same_without_caches<const N: usize, T: PartialEq + std::fmt::Debug>(
    bodies: usize,
    play: impl Fn(&mut World<N>, &mut Rng) -> Vec<T>,
) -> Vec<T> {
    let [with, without] = [true, false].map(|uses_caches| {
        let random = &mut Rng::with_seed(bodies as u64);
        let mut world = field(bodies, random);
        if !uses_caches {
            world.disable_caches();
        }
        (play(&mut world, random), world)
    });
    for (index, (ours, theirs)) in with.0.iter().zip(&without.0).enumerate() {
        assert_eq!(ours, theirs, "{N}D, {bodies} bodies, result {index}");
    }
    assert_eq!(with.0.len(), without.0.len());
    assert_eq!(with.1.first_difference(&without.1), None);
    with.0
}

#[test]
fn lasers_and_trails_that_are_screened_as_capsules_miss_nothing() {
    fn play<const N: usize>(world: &mut World<N>, random: &mut Rng) -> Vec<enfilade::Event<N>> {
        let mut events = Vec::new();
        for _ in 0..200 {
            (0..4).for_each(|_| launch_any(world, random));
            world.step();
            let is_hit =
                |event: &&enfilade::Event<N>| matches!(event.kind, enfilade::EventKind::Hit { .. });
            events.extend(world.events().iter().filter(is_hit));
        }
        events
    }
    for bodies in [5, 60] {
        assert!(same_without_caches::<2, _>(bodies, play).len() > 50);
        assert!(same_without_caches::<3, _>(bodies, play).len() > 50);
    }
}

/// Makes hundreds of searches between steps, among changes, and gives what each found.
fn search_and_meddle<const N: usize>(world: &mut World<N>, random: &mut Rng) -> Vec<Vec<String>> {
    let bodies: Vec<_> = world.bodies().collect();
    let mut results = Vec::new();
    let (mut found, mut threats) = (Vec::new(), Vec::new());
    for _ in 0..3 {
        let emitters: Vec<_> = (0..70)
            .map(|_| Emitter::new("puff".into()).at(anywhere(random)))
            .map(|emitter| world.add_emitter(emitter).unwrap())
            .collect();
        let earlier = Snapshot::new(world);
        for _ in 0..20 {
            (0..20).for_each(|_| launch_any(world, random));
            world.step();
        }
        for call in 0..400 {
            let area = Area::ball(anywhere(random), between(random, 5.0, 15.0));
            world.projectiles_in(area, &mut found).unwrap();
            results.push(found.iter().map(|it| format!("{it:?}")).collect());

            let body = bodies[random.usize(..bodies.len())];
            world.threats(body, 10.0, &mut threats).unwrap();
            let mut listed: Vec<_> = threats.iter().map(|it| format!("{it:?}")).collect();
            listed.sort();
            results.push(listed);

            match (random.u32(..6), found.first()) {
                (0, Some(&first)) => {
                    let change = Change::new().position(anywhere::<N>(random));
                    world.change_projectile(first, change).unwrap();
                }
                (1, _) => results.push(vec![world.cancel(area, None).unwrap().to_string()]),
                (2, _) => results.push(vec![world.reflect(area, body).unwrap().to_string()]),
                _ => launch_any(world, random),
            }
            if let Some(&emitter) = emitters.get(call) {
                world.clear_emitter(emitter).unwrap();
                assert!(
                    world
                        .projectiles()
                        .all(|it| it.identity.emitter != Some(emitter))
                );
            } else if call == 300 {
                world.restore(&earlier);
            }
        }
    }
    results
}

#[test]
fn many_searches_between_two_steps_find_what_single_ones_do() {
    let results = [
        same_without_caches::<2, _>(40, search_and_meddle),
        same_without_caches::<3, _>(40, search_and_meddle),
    ];
    for results in results {
        assert!(results.iter().filter(|found| !found.is_empty()).count() > 500);
    }
}

#[test]
fn threads_can_search_one_world_at_once() {
    let random = &mut Rng::with_seed(3);
    let mut world = field::<2>(20, random);
    (0..2000).for_each(|_| launch_any(&mut world, random));
    let areas: Vec<_> = (0..300)
        .map(|_| Area::ball(anywhere(random), 9.0))
        .collect();
    let search = || {
        let mut found = Vec::new();
        let each = areas.iter().map(|&area| {
            world.projectiles_in(area, &mut found).unwrap();
            found.clone()
        });
        each.collect::<Vec<_>>()
    };
    let results = std::thread::scope(|scope| {
        [0; 3]
            .map(|_| scope.spawn(search))
            .map(|thread| thread.join().unwrap())
    });
    assert!(results.iter().all(|result| *result == search()));
    assert!(results[0].iter().all(|found| !found.is_empty()));
}
