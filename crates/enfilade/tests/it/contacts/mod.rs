//! What happens where shots meet walls and bodies.

mod barrels;
mod doors;
mod floors;
mod forces;
mod homing;
mod instants;
mod kinds;
mod orbits;
mod overlaps;
mod penetration;
mod rewind;
mod sticking;

use enfilade::{Event, EventKind, ProjectileInfo, World};

use crate::support::{each, stage};

const TICK_RATES: [u32; 3] = [20, 60, 240];

/// A scene's world at each tick rate. It prints each, so that a failure shows which it was.
fn at_each_rate<const N: usize>(scene: &str) -> impl Iterator<Item = World<N>> {
    TICK_RATES.into_iter().map(move |rate| {
        let text = format!("world.dimensions = {N}\nworld.tick_rate = {rate}\n{scene}");
        println!("---\n{text}");
        stage(&text).1
    })
}

#[track_caller]
fn only_projectile<const N: usize>(world: &World<N>) -> ProjectileInfo<N> {
    assert_eq!(world.projectile_count(), 1);
    world.projectiles().next().unwrap()
}

/// The user value of what each hit was on, and its time.
fn hits<const N: usize>(events: &[Event<N>]) -> Vec<(u64, f64)> {
    each!(events, time, EventKind::Hit { contact, .. } => (contact.target_user, time))
}

/// The labels must be equal, and the numbers near.
#[track_caller]
fn assert_list<T: PartialEq + std::fmt::Debug>(got: &[(T, f64)], want: &[(T, f64)], within: f64) {
    let is_near = |(a, b): (&(T, f64), &(T, f64))| a.0 == b.0 && (a.1 - b.1).abs() <= within;
    assert!(
        got.len() == want.len() && got.iter().zip(want).all(is_near),
        "{got:?} is not within {within} of {want:?}"
    );
}
