//! What a splash reaches.

use enfilade::{Body, EventKind, Shape, Shot, Vector};
use fastrand::Rng;

use super::sight::{ALL_STUFF, Block, run_among, soldier};
use super::{at_rate, point};
use crate::support::{between, direction, each, run};

fn over_cover<const N: usize>() {
    let cover = |bottom: f32, top: f32| -> Block { [[2.4, bottom, -5.0], [2.6, top, 5.0]] };
    for stuff in ALL_STUFF {
        // The blast is 2.7 from his side, and 2.76 from the part of him that is above 1.35.
        for (radius, block, is_hurt) in [
            (8.0, cover(0.0, 1.0), true),
            (8.0, cover(0.0, 1.5), true),
            (8.0, cover(0.4, 3.0), true),
            (8.0, cover(0.0, 1.8), false),
            (2.73, cover(0.0, 1.35), false),
            (2.85, cover(0.0, 1.35), true),
        ] {
            let scene = format!("projectile.p = {{ fuse.time = 0.1, splash.radius = {radius} }}");
            let mut world = at_rate::<N>(20, &scene);
            world.add_body(soldier(3.0)).unwrap();
            let shot = Shot::new("p".into(), point(0.0, 0.8, 0.0), Vector::ZERO);
            world.launch(shot).unwrap();
            let events = run_among(&mut world, &[block], stuff, 0.2);
            let splashed = each!(events, _, EventKind::Splashed { target, .. } => target);
            let soldier = world.bodies().next().unwrap();
            assert_eq!(
                splashed.contains(&enfilade::Target::Body(soldier)),
                is_hurt,
                "{radius}, {block:?}, {stuff:?}, {N}D"
            );
        }
    }
}

#[test]
fn a_splash_reaches_any_exposed_part_within_its_radius() {
    over_cover::<2>();
    over_cover::<3>();
}

fn fuse_as_wide_as_splash<const N: usize>() {
    let random = &mut Rng::with_seed(N as u64);
    for case in 0..150 {
        let radius = between(random, 0.5, 8.0);
        let gravity = point::<N>(0.0, -10.0, 0.0).0;
        let scene = format!(
            "world.gravity = {gravity:?}
             projectile.p = {{ fuse.proximity = {radius}, splash.radius = {radius} }}"
        );
        let mut world = at_rate::<N>(20, &scene);
        let place = direction::<N>(random) * [0.0, 100.0, 20_000.0][case % 3];
        let shape = match random.u8(..3) {
            0 => Shape::Sphere(1.0),
            1 => Shape::Box(point::<N>(3.0, 1.0, 2.0).0.into()),
            _ => Shape::Capsule {
                radius: 0.5,
                height: 3.0,
            },
        };
        let body = Body::new(shape)
            .at(place)
            .spin(between(random, -200.0, 200.0));
        world
            .add_body(body.velocity(direction::<N>(random) * 2.0))
            .unwrap();
        let way = direction::<N>(random);
        let shot = Shot::new("p".into(), place - way * 20.0, way * 100.0);
        world.launch(shot).unwrap();
        let events = run(&mut world, 0.3);
        let bursts = each!(events, _, EventKind::Detonated { .. } => ());
        let splashes = each!(events, _, EventKind::Splashed { .. } => ());
        assert_eq!((bursts.len(), splashes.len()), (1, 1), "case {case}");
    }
}

#[test]
fn a_burst_hurts_the_body_that_set_it_off() {
    fuse_as_wide_as_splash::<2>();
    fuse_as_wide_as_splash::<3>();
}

#[test]
fn a_splash_does_not_strike_the_body_that_its_direct_hit_destroyed() {
    for (health, splashes) in [(10, 0), (11, 1)] {
        let scene = format!(
            "projectile.p = {{ damage = 10, splash = {{ radius = 3, damage = 5 }} }}
             body = [{{ position = [10, 0], shape.circle = 1, health = {health} }}]
             shot = [{{ projectile = 'p', velocity = [100, 0] }}]"
        );
        let events = run(&mut at_rate::<2>(60, &scene), 0.2);
        let splashed = each!(events, _, EventKind::Splashed { .. } => ());
        let destroyed = each!(events, _, EventKind::Destroyed { .. } => ());
        assert_eq!((splashed.len(), destroyed.len()), (splashes, 1));
    }
}
