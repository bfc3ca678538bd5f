//! Lag compensation and client prediction.

use enfilade::{EventKind, Gun, Rotation, Shot, Vector, World3};

use crate::support::{assert_near, each, run, stage};

const RANGE: &str = "
    [world]
    history = 0.5
    [projectile.round]
    damage = 10
    [weapon.rail]
    projectile = 'round'
    hitscan = true
    cooldown = 1
    [weapon.shotgun]
    projectile = 'round'
    speed = 100
    cooldown = 0.13
    pellets = 3
    spread = 20
    bloom = { per_shot = 2, max = 9, recovery = 1 }
    [[body]]
    name = 'runner'
    position = [20, 0, -10]
    velocity = [0, 0, 10]
    zones = [{ name = 'head', shape = { sphere = 0.3 }, position = [0, 2, 0], multiplier = 3 }]
";

/// The runner crosses the line of fire at 1 s, ducks at 1.1 s, and is well past at 1.25 s.
fn late() -> World3 {
    let (scene, mut world) = stage::<3>(RANGE);
    run(&mut world, 1.1);
    world
        .pose_zones(
            &[scene.body("runner").unwrap()],
            &[(Vector([0.0, 1.0, 0.0]), Rotation::IDENTITY)],
        )
        .unwrap();
    run(&mut world, 0.15);
    world
}

#[test]
fn a_hitscan_as_of_earlier_hits_the_head_where_it_was_and_takes_effect_now() {
    for (rewind, hits) in [(0.0, 0), (0.25, 1), (0.4, 0)] {
        let mut world = late();
        let gun = world
            .add_gun(Gun::new("rail".into()).at([0.0, 2.0, 0.0]))
            .unwrap();
        world
            .set_rewind(gun, rewind)
            .and(world.set_trigger(gun, true))
            .unwrap();
        let got = each!(run(&mut world, 0.1), time, EventKind::Hit { damage, contact, .. } => (time, damage, contact.point));
        assert_eq!(got.len(), hits);
        for (time, damage, point) in got {
            assert_eq!((time, damage), (1.25, 30.0));
            assert_near(point, [19.7, 2.0, 0.0], 1e-3);
        }
    }
}

#[test]
fn a_shot_catches_up_within_the_history() {
    let mut world = late();
    let shot = |height: f32, rewind: f32| {
        Shot::new("round".into(), [0.0, height, 0.0], [100.0, 0.0, 0.0]).rewind(rewind)
    };
    world.launch(shot(2.0, 0.45)).unwrap();
    let [missing, too_old] =
        [shot(5.0, 0.45), shot(5.0, 3.0)].map(|shot| world.launch(shot).unwrap());
    let events = run(&mut world, 0.05);
    assert_eq!(each!(events, time, EventKind::Hit { .. } => time), [1.25]);
    assert_near(
        world.projectile(missing).unwrap().position,
        [50.0, 5.0, 0.0],
        1e-3,
    );
    assert_near(
        world.projectile(too_old).unwrap().position,
        [55.0, 5.0, 0.0],
        1e-3,
    );
    assert!((world.projectile(too_old).unwrap().age - 0.55).abs() < 1e-6);
    assert!(
        stage::<3>("[projectile.round]")
            .1
            .launch(shot(0.0, 0.1))
            .unwrap_err()
            .to_string()
            .contains("history")
    );
}

#[test]
fn a_copied_gun_fires_the_same_spread_at_the_same_moments() {
    let [mut server, mut client] = [0; 2].map(|_| stage::<3>(RANGE).1);
    client.add_gun(Gun::new("rail".into())).unwrap();
    let [real, predicted] = [&mut server, &mut client]
        .map(|world| world.add_gun(Gun::new("shotgun".into()).id(77)).unwrap());
    server
        .set_trigger(real, true)
        .and(client.set_trigger(predicted, true))
        .unwrap();
    run(&mut server, 1.0);
    client
        .restore_gun(predicted, &server.save_gun(real).unwrap())
        .unwrap();
    let [real, predicted] = [&mut server, &mut client].map(|world| {
        let start = world.time();
        each!(run(world, 0.5), time, EventKind::Launched { velocity, .. } => (((time - start) * 1e6).round(), velocity))
    });
    assert_eq!((real.len(), &real), (12, &predicted));
}
