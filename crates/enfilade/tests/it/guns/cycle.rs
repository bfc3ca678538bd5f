//! The firing cycle: triggers, waits and spread.

use enfilade::{Body, EventKind, Gun, GunState, Rotation};
use fastrand::Rng;

use super::{armed, held};
use crate::support::{between, each, launch_times, run, stage};

#[test]
fn shots_come_at_the_same_moments_at_any_tick_rate() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let mut text = format!(
            "[projectile.p]\n[[gun]]\nweapon = 'w'\ntrigger = [[0, 1], [2, 4]]\n[weapon.w]\nprojectile = 'p'\nspeed = 1\ncooldown = {}\n",
            between(random, 0.02, 0.5).powi(2)
        );
        let options = [
            format!("charge = {}", between(random, 0.0, 0.1)),
            format!(
                "burst = {{ count = 3, interval = {} }}",
                between(random, 0.001, 0.05)
            ),
            format!(
                "magazine = {{ size = 7, reload = {}, reserve = 90 }}",
                random.f32()
            ),
            format!(
                "heat = {{ per_shot = 0.11, cooling = {} }}",
                between(random, 0.5, 2.0)
            ),
            format!(
                "spin_up = {{ time = {}, start = 0.2 }}",
                between(random, 0.3, 2.0)
            ),
        ];
        options
            .iter()
            .filter(|_| random.bool())
            .for_each(|option| text += &format!("{option}\n"));
        let times = |rate: u32| {
            launch_times(&run(
                &mut stage::<2>(&format!("[world]\ntick_rate = {rate}\n{text}")).1,
                5.0,
            ))
        };
        assert!(times(60).len() > 2);
        [20, 144, 500, random.u32(20..500)]
            .into_iter()
            .for_each(|rate| assert_eq!(times(rate), times(60), "{rate} Hz: {text}"));
    }
}

#[test]
fn taps_count_and_semi_automatics_need_them() {
    let mut world = armed::<2>("cooldown = 0.001\nsemi_automatic = true");
    let gun = held(&mut world, Gun::new("w".into()));
    assert_eq!(launch_times(&run(&mut world, 1.0)), [0.0]);
    for weapon in ["w", "base"] {
        world.set_weapon(gun, weapon.into()).unwrap();
        [false, true, false]
            .into_iter()
            .for_each(|down| world.set_trigger(gun, down).unwrap());
        assert_eq!(launch_times(&run(&mut world, 2.0)).len(), 1);
    }
}

#[test]
fn cancelling_a_burst_or_switching_never_skips_a_wait() {
    let mut world = armed::<2>("burst = { count = 5, interval = 0.07 }");
    let gun = held(&mut world, Gun::new("w".into()));
    let mut events = run(&mut world, 0.1);
    world
        .cancel_fire(gun)
        .and(world.set_trigger(gun, true))
        .unwrap();
    events.extend(run(&mut world, 1.0));
    world.set_weapon(gun, "base".into()).unwrap();
    events.extend(run(&mut world, 0.5));
    let halfway = world.gun(gun).unwrap();
    events.extend(run(&mut world, 1.0));
    assert_eq!(launch_times(&events), [0.0, 0.07, 1.07, 2.07]);
    assert!(halfway.state == GunState::Fired && (halfway.progress - 0.53).abs() < 1e-6);
}

#[test]
fn bloom_recoil_and_barrels_shape_the_stream() {
    let growth = "bloom = { per_shot = 3, max = 5, recovery = 10 }\nrecoil = { per_shot = 4, max = 90, recovery = 10 }";
    let mut world = armed::<2>(&format!(
        "cooldown = 0.1\npellets = 2\neven = true\nbarrels = [[0, 1], [0, -1]]\n{growth}"
    ));
    held(&mut world, Gun::new("w".into()).barrel(2.0));
    let shots = each!(run(&mut world, 0.35), _, EventKind::Launched { position, velocity, .. } => (position.0, (Rotation::facing(velocity).angle() * 100.0).round() / 100.0));
    let (left, right) = ([2.0, 1.0], [2.0, -1.0]);
    assert_eq!(
        shots,
        [
            (left, 0.0),
            (left, 0.0),
            (right, 2.0),
            (right, 4.0),
            (left, 4.0),
            (left, 8.0),
            (right, 7.0),
            (right, 11.0)
        ]
    );
}

#[test]
fn tracking_error_grows_with_distance() {
    let hits = [5.0, 40.0].map(|distance| {
        let mut world = armed::<3>("cooldown = 0.01\ntracking_error = 0.1");
        world
            .add_body(Body::sphere(1.0).at([distance, 0.0, 0.0]))
            .and(world.add_gun(Gun::new("w".into()).automatic()))
            .unwrap();
        each!(run(&mut world, 3.0), _, EventKind::Hit { .. } => ()).len()
    });
    assert!(hits[0] > 290 && (10..80).contains(&hits[1]), "{hits:?}");
}
