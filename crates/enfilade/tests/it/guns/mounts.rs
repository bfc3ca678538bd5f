//! Turrets, towers and carriers.

use enfilade::{
    Body, Emitter, Error, EventKind, Gun, Pointing, Rotation, Tower, TowerState, Turret, Vector,
    World,
};

use super::{armed, at_rate};
use crate::support::{assert_near, each, launch_times, run};

#[test]
fn a_platforms_turrets_move_apart_and_keep_to_their_arcs() {
    let mut world = armed::<3>("");
    let ship = world
        .add_body(Body::cuboid([20.0, 2.0, 4.0]).rotation(Rotation::yaw_pitch_roll(90.0, 0.0, 0.0)))
        .unwrap();
    let turret = Turret {
        arc: Some([-100.0, 100.0]),
        pitch: Some([0.0, 60.0]),
        pitch_rate: Some(30.0),
        ..Turret::new(90.0)
    };
    let [bow, stern] = [1.0, -1.0].map(|end| {
        Gun::new("w".into())
            .automatic()
            .carrier(ship)
            .at([8.0 * end, 0.0, 0.0])
            .direction([end, 0.0, 0.0])
            .turret(turret)
    });
    let [bow, stern] = [bow, stern].map(|gun| world.add_gun(gun).unwrap());
    for place in [[0.0, 30.0, -38.0], [-30.0, 0.0, 38.0], [0.0, 20.0, 8.0]] {
        world.add_body(Body::sphere(1.0).at(place)).unwrap();
    }
    let first_shots = each!(run(&mut world, 1.7), time, EventKind::Volley { gun, .. } => (gun, (time * 10.0).round()));
    assert_eq!(
        (
            first_shots[0],
            first_shots.iter().find(|shot| shot.0 == bow)
        ),
        ((stern, 5.0), Some(&(bow, 15.0)))
    );
    assert_near(
        Vector(world.gun(bow).unwrap().turret.unwrap()),
        [0.0, 45.0],
        1e-3,
    );
    assert_near(
        Vector(world.gun(stern).unwrap().turret.unwrap()),
        [-45.0, 0.0],
        1e-3,
    );

    let mut world = armed::<2>("");
    let gun = world
        .add_gun(Gun::new("w".into()).turret(Turret {
            arc: Some([-135.0, 135.0]),
            angle: 120.0,
            ..Turret::new(100.0)
        }))
        .unwrap();
    world
        .point_gun(gun, Pointing::Along(Vector::from_angle(-120.0)))
        .unwrap();
    run(&mut world, 1.0);
    assert_near(
        Vector(world.gun(gun).unwrap().turret.unwrap()),
        [20.0, 0.0],
        1e-3,
    );
}

#[test]
fn a_tower_dies_with_its_carrier_and_falls_silent_at_that_moment() {
    let mut world = armed::<2>("cooldown = 0.001");
    let base = world.add_body(Body::circle(1.0).health(10.0)).unwrap();
    let mut tower = Tower::default();
    tower.animations.dead.sound = Some("crash".into());
    world
        .add_gun(Gun::new("w".into()).automatic().carrier(base).tower(tower))
        .and(world.add_body(Body::circle(1.0).at([900.0, 0.0])))
        .unwrap();
    world
        .launch(enfilade::Shot::new("p".into(), [0.0, 1.55], [0.0, -100.0]))
        .unwrap();
    let events = run(&mut world, 0.1);
    assert_eq!(launch_times(&events).last(), Some(&0.005));
    let states =
        each!(events, _, EventKind::Tower { state, animation, .. } => (state, animation.sound));
    assert_eq!(
        states,
        [
            (TowerState::Deploy, None),
            (TowerState::Firing, None),
            (TowerState::Dead, Some("crash".into()))
        ]
    );
}

#[test]
fn a_removed_bodys_guns_go_with_it() {
    let mut world = armed::<2>("");
    let mut guns = Vec::new();
    for _ in 0..20 {
        let base = world.add_body(Body::circle(1.0)).unwrap();
        let tower = Gun::new("w".into()).carrier(base).tower(Tower::default());
        let gun = world.add_gun(tower).unwrap();
        world.remove_body(base).unwrap();
        world.step();
        assert_eq!(world.gun(gun).unwrap().tower, Some(TowerState::Dead));
        assert_eq!(world.guns().collect::<Vec<_>>(), [gun]);
        guns.push(gun);
    }
    world.step();
    assert_eq!(world.guns().count(), 0);
    for gun in guns {
        assert!(matches!(world.gun(gun), Err(Error::Stale(_))));
        world.remove_gun(gun).unwrap();
    }

    // A destroyed body may come back, so its guns stay.
    let base = world.add_body(Body::circle(1.0)).unwrap();
    let gun = world.add_gun(Gun::new("w".into()).carrier(base)).unwrap();
    world.set_health(base, 0.0).unwrap();
    run(&mut world, 1.0);
    world.remove_gun(gun).unwrap();
    assert!(matches!(world.remove_gun(gun), Err(Error::Stale(_))));
}

#[test]
fn a_removed_bodys_emitters_finish_and_go_with_it() {
    let scene = "projectile.p = {}
        pattern.slow.steps = [{ fire = 'p', speed = 1 }, { wait = 100 }, { fire = 'p', speed = 1 }]";
    let mut world = at_rate::<2>(60, scene);
    let boss = world.add_body(Body::circle(1.0)).unwrap();
    let emitter = Emitter::new("slow".into()).carrier(boss);
    let emitter = world.add_emitter(emitter).unwrap();
    world.step();
    world.remove_body(boss).unwrap();
    world.step();
    let finished = each!(world.events(), _, EventKind::Finished { emitter, .. } => emitter);
    assert_eq!(finished, [emitter]);
    world.set_emitter_target(emitter, None).unwrap();

    let mut loaded = World::<2>::from_bytes(&world.to_bytes()).unwrap();
    loaded.step();
    world.step();
    assert_eq!(world.first_difference(&loaded), None);

    let mut world = World::<2>::from_bytes(&world.to_bytes()).unwrap();
    let gone = world.set_emitter_target(emitter, None);
    assert!(matches!(gone, Err(Error::Stale(_))));
    assert_eq!(world.is_emitting(emitter), Ok(false));
    let next = world.add_emitter(Emitter::new("slow".into())).unwrap();
    world.stop_emitter(emitter).unwrap();
    assert_eq!(world.projectile_count(), 1);
    world.clear_emitter(emitter).unwrap();
    assert_eq!(world.projectile_count(), 0);
    assert_eq!(world.is_emitting(next), Ok(true));
}
