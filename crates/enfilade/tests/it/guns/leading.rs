//! Guns lead targets that fall or turn, and are not fooled by those that do neither for long.

use enfilade::{Body, Event, EventKind, Gun, Shape, Shot, Vector, World};

use super::{TICK_RATES, at_rate, point};
use crate::support::{each, run};

/// A gun of 100 a second that fires ten times a second, at a body that the host moves.
struct Chase<const N: usize> {
    /// The time and the direction of each shot.
    shots: Vec<(f64, Vector<N>)>,
    /// The number of each shot that hit, counting from 1.
    hits: Vec<u64>,
}

impl<const N: usize> Chase<N> {
    fn run(tick_rate: u32, frame_rate: u32, path: impl Fn(f32) -> Vector<N>) -> Self {
        let scene = "projectile.p.lifetime = 2
            weapon.w = { projectile = 'p', speed = 100, cooldown = 0.1 }";
        let mut world = at_rate::<N>(tick_rate, scene);
        let body = Body::new(Shape::Sphere(0.5)).at(path(0.0));
        let body = world.add_body(body).unwrap();
        world.add_gun(Gun::new("w".into()).automatic()).unwrap();
        let mut events: Vec<Event<N>> = Vec::new();
        for frame in 1..=4 * frame_rate {
            let time = frame as f32 / frame_rate as f32;
            world.move_body(body, path(time)).unwrap();
            world.advance(1.0 / f64::from(frame_rate)).unwrap();
            events.extend(world.events());
        }
        Self {
            shots: each!(events, time, EventKind::Volley { direction, .. } => (time, direction)),
            hits: each!(events, _, EventKind::Hit { projectile, .. } => projectile.serial),
        }
    }

    /// The shots from 0.5 to 2.9 s that missed.
    fn misses(&self) -> Vec<u64> {
        (6..=30).filter(|shot| !self.hits.contains(shot)).collect()
    }
}

fn curves<const N: usize>() {
    let parabola = |t: f32| point::<N>(60.0 + 5.0 * t, 20.0 * t - 5.0 * t * t, 3.0 * t);
    let circle = |t: f32| point::<N>(60.0 + 10.0 * (1.5 * t).cos(), 10.0 * (1.5 * t).sin(), 0.0);
    let helix = |t: f32| point::<N>(60.0 + 12.0 * t.cos(), 3.0 * t, 12.0 * t.sin());
    for (ticks, frames) in [
        (20, 20),
        (60, 60),
        (240, 240),
        (60, 30),
        (60, 50),
        (60, 144),
    ] {
        let check = |name: &str, path: &dyn Fn(f32) -> Vector<N>| {
            let misses = Chase::run(ticks, frames, path).misses();
            assert_eq!(misses, [0; 0], "{name}, {ticks} Hz, {frames} frames, {N}D");
        };
        check("parabola", &parabola);
        check("circle", &circle);
        if N == 3 {
            check("helix", &helix);
        }
    }
}

#[test]
fn every_shot_hits_a_body_on_a_parabola_or_a_circle() {
    curves::<2>();
    curves::<3>();
}

#[test]
fn corners_and_stops_draw_no_wild_shots() {
    // Each body is about 60 away and goes at 10 a second, which calls for a lead of under 5.8°.
    for (ticks, frames) in [(20, 20), (60, 60), (240, 240), (60, 30), (60, 144)] {
        for when in [1.0, 1.02, 1.05, 1.08, 1.1] {
            let before = move |t: f32| t.min(when) * 10.0;
            let after = move |t: f32| (t - when).max(0.0) * 10.0;
            let check = |name: &str, path: &dyn Fn(f32) -> [f32; 2]| {
                let chase = Chase::run(ticks, frames, |t| Vector(path(t)));
                let place = format!("{name} at {when}, {ticks} Hz, {frames} frames");
                assert!(chase.shots.len() >= 40, "{place}");
                for &(time, direction) in &chase.shots {
                    let seen = [-0.05, 0.0, 0.05].map(|dt| Vector(path(time as f32 + dt)));
                    let lead = seen.map(|it| direction.angle_between(it));
                    let is_sane = lead.iter().any(|&lead| lead < 6.0);
                    assert!(is_sane, "{place}: {lead:?} at {time}");
                }
                let late_misses = chase.misses().into_iter().filter(|&shot| shot > 13);
                assert_eq!(late_misses.count(), 0, "{place}");
            };
            check("corner", &|t| [60.0 + after(t), before(t)]);
            check("about turn", &|t| [60.0, before(t) - after(t)]);
            check("stop", &|t| [60.0, before(t)]);
        }
    }
}

#[test]
fn a_weaving_body_draws_no_wilder_shots_than_its_speed_calls_for() {
    // Its top speed is 12.6 a second, which calls for a lead of 7.2°.
    let weave = |t: f32| Vector([60.0, 2.0 * (t * std::f32::consts::TAU).sin()]);
    for (time, direction) in Chase::run(60, 60, weave).shots {
        let lead = direction.angle_between(weave(time as f32));
        assert!(lead < 7.5, "{lead} at {time}");
    }
}

fn point_defence<const N: usize>(rate: u32, shell: &str) -> World<N> {
    let gravity = point::<N>(0.0, -10.0, 0.0).0;
    let scene = format!(
        "world.gravity = {gravity:?}
         projectile.p.damage = 10
         projectile.shell = {{ shape.sphere = 0.3, health = 5, sets = ['in'], {shell} }}
         weapon.w = {{ projectile = 'p', speed = 200, cooldown = 20, target_set = 'in' }}"
    );
    let mut world = at_rate::<N>(rate, &scene);
    let shell = Shot::new(
        "shell".into(),
        point(-90.0, 110.0, 9.0),
        point(50.0, 10.0, -4.0),
    );
    world.launch(shell.team("b")).unwrap();
    world
        .add_gun(Gun::new("w".into()).automatic().team("a"))
        .unwrap();
    world
}

#[test]
fn the_first_shot_hits_a_falling_shell() {
    for rate in TICK_RATES {
        for shell in ["", "gravity_scale = 2.5", "drag = 0.1", "acceleration = 8"] {
            let flat = run(&mut point_defence::<2>(rate, shell), 1.0);
            let deep = run(&mut point_defence::<3>(rate, shell), 1.0);
            let kills = [
                each!(flat, _, EventKind::Destroyed { .. } => ()).len(),
                each!(deep, _, EventKind::Destroyed { .. } => ()).len(),
            ];
            assert_eq!(kills, [1, 1], "{shell}, {rate} Hz");
        }
    }
}

#[test]
fn what_guns_have_seen_of_a_curve_is_saved() {
    let scene = "projectile.p = {}\nweapon.w = { projectile = 'p', speed = 100, cooldown = 0.02 }";
    let path = |tick: u32| Vector::from_angle(tick as f32) * 10.0 + Vector([60.0, 0.0]);
    let mut world = at_rate::<2>(60, scene);
    let body = world.add_body(Body::circle(0.5).at(path(0))).unwrap();
    world.add_gun(Gun::new("w".into()).automatic()).unwrap();
    for tick in 1..50 {
        let mut loaded = World::<2>::from_bytes(&world.to_bytes()).unwrap();
        for world in [&mut world, &mut loaded] {
            world.move_body(body, path(tick)).unwrap();
            world.step();
        }
        assert_eq!(world.first_difference(&loaded), None);
    }
}
