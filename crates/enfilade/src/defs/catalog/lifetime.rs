//! How long a projectile lives.
//!
//! A definition that gives no lifetime gets one only so that strays do not fill the pool. It must
//! never end a projectile that still has a job to do.

use crate::defs::{ProjectileDef, Settings};
use crate::math::Vector;
use crate::time::Time;

/// How long a stray lives, in seconds.
const DEFAULT_SECONDS: f64 = 10.0;
/// A shot that is fired upward lives this many times as long as it takes to fall back to the height
/// that it left from. The rest is for ground that lies lower.
const FLIGHTS: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lifetime<const N: usize> {
    /// The age at which it expires, unless it has been given another.
    pub usual: Time,
    /// Neither its definition nor a fuse says when it ends.
    is_default: bool,
    /// The range of its proximity fuse.
    proximity: Option<f32>,
    /// Takes a velocity at launch to the seconds that the shot must live for.
    seconds_per_speed: Vector<N>,
}

impl<const N: usize> Lifetime<N> {
    pub(super) fn new(def: &ProjectileDef, settings: &Settings<N>) -> Self {
        let fuse = def.fuse.unwrap_or_default();
        let is_default = def.lifetime.is_none() && fuse.time.is_none();
        // Strays leave a world that has bounds.
        let is_limited = is_default && !settings.is_bounded();
        let default = if is_limited {
            DEFAULT_SECONDS
        } else {
            f64::INFINITY
        };

        let gravity = settings.gravity * def.gravity_scale;
        let up = -gravity.unit_or(Vector::ZERO);
        let falls = is_limited && up != Vector::ZERO && def.attach.is_none();
        let seconds_per_speed = if falls {
            up * (FLIGHTS * 2.0 / gravity.length())
        } else {
            Vector::ZERO
        };
        Self {
            usual: Time::from_seconds(def.lifetime.unwrap_or(default)),
            is_default,
            proximity: fuse.proximity,
            seconds_per_speed,
        }
    }

    /// The lifetime of a shot with this velocity at launch.
    #[inline]
    pub fn of_shot(&self, velocity: Vector<N>) -> Time {
        let seconds = velocity.dot(self.seconds_per_speed);
        Time::from_seconds(seconds.into()).max(self.usual)
    }

    /// Whether the way that a shot is launched can give it a longer lifetime.
    pub fn can_be_lobbed(&self) -> bool {
        self.seconds_per_speed != Vector::ZERO
    }

    /// The longest that a shot with this speed at launch can live.
    pub fn longest(&self, speed: f32) -> Time {
        self.of_shot(self.seconds_per_speed.unit_or(Vector::ZERO) * speed)
    }

    /// The lifetime of one that comes to rest or sticks at an age, if that changes it. It will now
    /// never leave the world's bounds.
    pub fn after_landing(&self, age: Time) -> Option<Time> {
        (self.is_default && self.usual == Time::NEVER).then(|| renewed(age))
    }

    /// A longer lifetime for one that has reached the end of its own, if it is a mine. That is one
    /// with a proximity fuse, which is too slow to go the fuse's range in as long again.
    pub fn renewal(&self, age: Time, speed: f32) -> Option<Time> {
        let range = self.proximity.filter(|_| self.is_default)?;
        (speed.abs() * DEFAULT_SECONDS as f32 <= range).then(|| renewed(age))
    }
}

fn renewed(age: Time) -> Time {
    age + Time::from_seconds(DEFAULT_SECONDS)
}
