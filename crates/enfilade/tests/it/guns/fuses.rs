//! A proximity fuse ignores what a wall hides.

use enfilade::{Body, EventKind, Shape, Shot, Vector};

use super::sight::{ALL_STUFF, Block, Stuff, run_among};
use super::{TICK_RATES, assert_all_near, at_rate, point};
use crate::support::each;

const FLAK: &str = "projectile.p = { fuse.proximity = 5, splash.radius = 5 }";

/// When a shot that starts at the origin goes off, if it does. It must splash the body as it does.
fn burst<const N: usize>(
    rate: u32,
    speed: f32,
    body: Body<N>,
    block: Block,
    stuff: Stuff,
) -> Vec<f64> {
    let mut world = at_rate::<N>(rate, FLAK);
    world.add_body(body.user(7)).unwrap();
    let shot = Shot::new("p".into(), Vector::ZERO, Vector::X * speed);
    world.launch(shot).unwrap();
    let events = run_among(&mut world, &[block], stuff, 0.5);
    let bursts = each!(events, time, EventKind::Detonated { .. } => time);
    let splashes = each!(events, time, EventKind::Splashed { target_user: 7, .. } => time);
    assert_eq!(bursts, splashes, "{rate} Hz, {stuff:?}, {N}D");
    bursts
}

fn ball<const N: usize>(x: f32, y: f32) -> Body<N> {
    Body::new(Shape::Sphere(0.5)).at(point(x, y, 0.0))
}

/// A thin wall along y = 1, between two values of x.
fn fence(from: f32, to: f32) -> Block {
    [[from, 1.0, -9.0], [to, 1.001, 9.0]]
}

fn fences<const N: usize>() {
    for rate in TICK_RATES {
        for stuff in ALL_STUFF {
            let passing = |block| burst::<N>(rate, 100.0, ball(20.0, 3.0), block, stuff);
            assert_eq!(passing(fence(0.0, 60.0)), [0.0; 0]);
            // In the open, it comes in range √(5.5² - 3²) before the body.
            assert_all_near(&passing(fence(30.0, 60.0)), &[0.153_902], 1e-5);
            // The tangent from the fence's end at (20, 1) meets y = 0 at 20 - 1 / √15.
            assert_all_near(&passing(fence(0.0, 20.0)), &[0.197_418], 3e-4);

            // The same, with a mine that the body walks past.
            let walker = ball::<N>(-20.0, 3.0).velocity(point(100.0, 0.0, 0.0));
            let mine = burst(rate, 0.0, walker, fence(-60.0, 0.0), stuff);
            assert_all_near(&mine, &[0.195], 5e-4);
        }
    }
}

#[test]
fn a_fuse_goes_off_when_a_part_is_first_in_range_and_in_the_open() {
    fences::<2>();
    fences::<3>();
}
