//! A game's frame rate changes nothing that happens to a body which moves steadily.

use enfilade::{
    Body, EventKind, Gun, Playback, Player, Rotation, Shape, Vector, World2, World3, Zone,
};
use fastrand::Rng;

use crate::support::{assert_near, each, stage};

/// Frame times in seconds: steady ones, and ones that jump about.
fn frame_times() -> Vec<Vec<f64>> {
    let steady =
        [24, 30, 50, 60, 75, 144, 500].map(|rate| vec![1.0 / f64::from(rate); 4 * rate as usize]);
    let mut random = Rng::with_seed(1);
    let uneven = (0..100).map(|_| 0.002 + 0.08 * random.f64()).collect();
    steady.into_iter().chain([uneven]).collect()
}

#[test]
fn a_gun_leads_a_walking_target_at_any_frame_rate() {
    let text = "projectile.p = {}\nweapon.w = { projectile = 'p', speed = 100, cooldown = 0.25 }";
    let hit_times = |frames: &[f64]| {
        let mut world: World2 = stage(text).1;
        let walker = world.add_body(Body::circle(0.5).at([50.0, -20.0])).unwrap();
        world.add_gun(Gun::new("w".into()).automatic()).unwrap();
        let mut clock = 0.0;
        let mut times = Vec::new();
        for &seconds in frames {
            clock += seconds;
            let position = [50.0, -20.0 + 10.0 * clock as f32];
            world.move_body(walker, position).unwrap();
            world.advance(seconds).unwrap();
            times.extend(each!(world.events(), time, EventKind::Hit { .. } => time));
        }
        times
    };
    let in_step = hit_times(&[1.0 / 60.0; 240]);
    assert_eq!(in_step.len(), 14);
    for frames in frame_times() {
        let times = hit_times(&frames);
        assert!(times.len() >= 14, "{} s: {times:?}", frames[0]);
        for (time, wanted) in times.iter().zip(&in_step) {
            assert!((time - wanted).abs() < 1e-4, "{} s: {times:?}", frames[0]);
        }
    }
}

#[test]
fn a_body_turns_and_poses_its_zones_steadily_at_any_frame_rate() {
    let yaw = |seconds: f64| Rotation::yaw_pitch_roll(40.0 * seconds as f32, 0.0, 0.0);
    let hand = |seconds: f64| Vector([0.0, 1.0 + seconds as f32, 0.0]);
    for frames in frame_times() {
        let mut world: World3 = stage("").1;
        let zone = Zone::new("hand", Shape::Sphere(0.1), hand(0.0));
        let body = world.add_body(Body::default().zone(zone)).unwrap();
        let mut clock = 0.0;
        for &seconds in &frames {
            clock += seconds;
            world.turn_body(body, yaw(clock)).unwrap();
            world
                .pose_zones(&[body], &[(hand(clock), yaw(clock))])
                .unwrap();
            world.advance(seconds).unwrap();

            let now = world.time();
            let (_, centre, rotation) = world.body_shapes(body).unwrap().next().unwrap();
            assert_near(centre, hand(now).0, 1e-3);
            assert!(rotation.angle_between(yaw(2.0 * now)) < 0.1);
            assert!(world.body(body).unwrap().rotation.angle_between(yaw(now)) < 0.1);
        }

        // With no more calls, it goes the rest of the way.
        world.step();
        assert_eq!(world.body(body).unwrap().rotation, yaw(clock));
        let (_, centre, _) = world.body_shapes(body).unwrap().next().unwrap();
        assert_near(centre, hand(clock).0, 1e-5);
    }
}

#[test]
fn a_spread_move_is_saved_and_replayed() {
    let mut world: World2 = stage("").1;
    let body = world.add_body(Body::circle(0.5)).unwrap();
    world.start_recording(2);
    world.move_body(body, [6.0, 0.0]).unwrap();
    assert_eq!(world.advance(0.06).unwrap(), 3);
    assert_near(world.body(body).unwrap().position, [5.0, 0.0], 1e-5);

    world.move_body(body, [11.0, 0.0]).unwrap();
    world.spread_moves(0.05).unwrap();
    world.step();
    let mut opened = World2::from_bytes(&world.to_bytes()).unwrap();
    opened.step();
    assert_near(opened.body(body).unwrap().position, [9.0, 0.0], 1e-5);

    let mut player = Player::new(world.stop_recording().unwrap()).unwrap();
    for _ in 0..4 {
        assert_eq!(player.step().unwrap(), Playback::Matched);
    }
    assert_eq!(player.world().first_difference(&world), None);
}
