//! How a step asks its host. `peers/` tests hosting on a real physics engine.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use enfilade::{Answer, Body, Gun, Playback, Player, Query, Target, World2, limits};

use crate::support::stage;

/// The host's world is a corridor from x = -1 to x = 1.
fn corridor(query: &Query<2>) -> Option<Answer<2>> {
    let side = query.to[0].signum();
    let fraction = (side - query.from[0]) / (query.to[0] - query.from[0]);
    let point = query.from.lerp(query.to, fraction);
    (query.to[0].abs() > 1.0).then(|| Answer::new(fraction, point, [-side, 0.0], 1))
}

/// Gives the number of rounds.
fn step_in_rounds(world: &mut World2) -> u32 {
    let mut queries = world.begin_step().to_vec();
    let mut rounds = 0;
    while !queries.is_empty() {
        let answers: Vec<_> = queries.iter().map(corridor).collect();
        queries = world.resume_step(&answers).unwrap().to_vec();
        rounds += 1;
    }
    rounds
}

/// Hundreds of shots that bounce a few times in each tick, and burst on a body.
fn rattle() -> World2 {
    stage::<2>(
        "projectile.ball = { bounce = {}, splash = { radius = 0.5, damage = 1 } }
         projectile.dart = { extends = 'ball', shape = { box = [0.02, 0.01] } }
         pattern.spray.steps = [{ repeat = 'forever', every = 0.03, steps = [
             { fire = 'ball', ring = 97, angle = 'rand(0, 360)', speed = 'rand(5, 200)' },
             { fire = 'dart', angle = 'rand(80, 100)', speed = 9 },
         ] }]
         emitter = [{ pattern = 'spray' }]
         body = [{ position = [0.3, 4], shape = { circle = 0.2 } }]",
    )
    .1
}

#[test]
fn rounds_are_bounded_and_nothing_gets_through() {
    let mut world = stage::<2>(
        "[projectile.ball]\nbounce = {}\n[[shot]]\nprojectile = 'ball'\nvelocity = [60000, 0]",
    )
    .1;
    world.start_recording(100);
    assert_eq!(step_in_rounds(&mut world), limits::HOST_ROUNDS);
    assert!(world.projectiles().next().unwrap().position[0].abs() < 1.0);
    world.step_with(&mut corridor).unwrap();
    assert!(world.projectiles().next().unwrap().position[0].abs() < 1.0);

    let mut player = Player::new(world.stop_recording().unwrap()).unwrap();
    let playbacks = [0; 3].map(|_| player.step().unwrap());
    assert_eq!(
        playbacks,
        [Playback::Matched, Playback::Matched, Playback::Ended]
    );
}

#[test]
fn a_callback_gives_what_rounds_give_and_is_asked_nothing_twice() {
    let [mut direct, mut in_rounds] = [rattle(), rattle()];
    for tick in 0..20 {
        let mut asked = HashSet::new();
        let mut host = |query: &Query<2>| {
            assert!(asked.insert(format!("{query:?}")), "{query:?}");
            corridor(query)
        };
        direct.step_with(&mut host).unwrap();
        step_in_rounds(&mut in_rounds);
        assert_eq!(direct.events(), in_rounds.events(), "tick {tick}");
        assert_eq!(direct.first_difference(&in_rounds), None, "tick {tick}");
    }
    assert!(direct.projectile_count() > 600);
}

#[test]
fn a_bad_answer_or_a_panic_leaves_the_tick_unrun() {
    let [mut troubled, mut calm] = [rattle(), rattle()];
    for good_answers in [0, 3, 40, 90, 150] {
        for world in [&mut troubled, &mut calm] {
            world.step_with(&mut corridor).unwrap();
            world.step_with(&mut corridor).unwrap();
        }
        let mut count = 0;
        let mut wrong = |query: &Query<2>| {
            count += 1;
            let nonsense = Answer::new(f32::NAN, [0.0; 2], [1.0, 0.0], 1);
            (count > good_answers)
                .then_some(nonsense)
                .or(corridor(query))
        };
        assert!(troubled.step_with(&mut wrong).is_err());
        assert_eq!(troubled.first_difference(&calm), None);

        let mut count = 0;
        let mut failing = |query: &Query<2>| {
            count += 1;
            assert!(count <= good_answers, "the host fails, on purpose");
            corridor(query)
        };
        assert!(catch_unwind(AssertUnwindSafe(|| troubled.step_with(&mut failing))).is_err());
        assert_eq!(troubled.first_difference(&calm), None);
        assert_eq!(troubled.events(), calm.events());
    }
}

#[test]
fn a_crowd_behind_the_hosts_wall_does_not_hide_the_target_in_the_open() {
    for hidden in [0u16, 30, 3000] {
        let mut world = stage::<2>(
            "projectile.p = {}
             weapon.w = { projectile = 'p', speed = 300, cooldown = 0.1 }",
        )
        .1;
        for index in 0..hidden {
            let position = [10.0 + f32::from(index % 30), -f32::from(index / 30) / 10.0];
            world.add_body(Body::circle(0.3).at(position)).unwrap();
        }
        let open = world.add_body(Body::circle(0.3).at([0.0, 50.0])).unwrap();
        let gun = Gun::new("w".into());
        let guns = [gun.clone().automatic(), gun.assisted()].map(|gun| world.add_gun(gun).unwrap());
        let mut wall = |query: &Query<2>| {
            let fraction = (5.0 - query.from[0]) / (query.to[0] - query.from[0]);
            let point = query.from.lerp(query.to, fraction);
            let crosses = (0.0..=1.0).contains(&fraction);
            crosses.then(|| Answer::new(fraction, point, [-1.0, 0.0], 1))
        };
        world.step_with(&mut wall).unwrap();
        for gun in guns {
            assert_eq!(
                world.gun(gun).unwrap().target,
                Some(Target::Body(open)),
                "{hidden}"
            );
        }
    }
}
