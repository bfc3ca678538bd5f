//! Time as whole numbers, so that no timer drifts and none depends on the tick rate.

use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::limits::CLOCKS;

/// A moment or a duration, in units of 1/7,056,000,000 s. A microsecond is a whole number of those,
/// and so is a tick at all the usual rates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Time(pub i64);

const PER_SECOND: i64 = 7_056_000_000;

impl Time {
    pub const ZERO: Self = Self(0);
    /// The shortest duration.
    pub const INSTANT: Self = Self(1);
    /// Twenty years on, which leaves room to add a duration.
    pub const NEVER: Self = Self(i64::MAX / 2);
    pub const SECOND: Self = Self(PER_SECOND);
    /// The length of a BulletML frame.
    pub const FRAME: Self = Self(PER_SECOND / 60);

    /// Rounds to the nearest unit, and goes no further either way than [`NEVER`](Self::NEVER).
    #[inline]
    pub fn from_seconds(seconds: f64) -> Self {
        let units = (seconds * PER_SECOND as f64 + 0.5f64.copysign(seconds)) as i64;
        Self(units.clamp(-Self::NEVER.0, Self::NEVER.0))
    }

    #[inline]
    pub fn seconds(self) -> f64 {
        self.0 as f64 / PER_SECOND as f64
    }

    /// The start of a tick, at a rate in thousandths of a hertz.
    pub fn of_tick(tick: u64, millihertz: u64) -> Self {
        let per_kilosecond = PER_SECOND as u128 * 1000;
        Self((u128::from(tick) * per_kilosecond / u128::from(millihertz)) as i64)
    }

    /// The first multiple of `period` that is later than this.
    pub fn next_multiple(self, period: Self) -> Self {
        let periods = self.0.div_euclid(period.0).saturating_add(1);
        Self(periods.saturating_mul(period.0))
    }

    /// The first multiple of `period` that is not earlier than this.
    pub fn round_up(self, period: Self) -> Self {
        (self - Self::INSTANT).next_multiple(period)
    }
}

impl Add for Time {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Time {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// An interval of time on one clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Span {
    pub start: Time,
    pub end: Time,
}

impl Span {
    #[inline]
    pub fn length(self) -> Time {
        self.end - self.start
    }

    /// From its end back to its start.
    pub fn reversed(self) -> Self {
        Self {
            start: self.end,
            end: self.start,
        }
    }

    /// Whether it is exactly one of BulletML's frames.
    #[inline]
    pub fn is_frame(self) -> bool {
        self.length() == Time::FRAME && self.start.0 % Time::FRAME.0 == 0
    }

    /// How far through it `time` is, from 0 to 1.
    #[inline]
    pub fn fraction(self, time: Time) -> f64 {
        if time <= self.start {
            0.0
        } else if time >= self.end {
            1.0
        } else {
            (time - self.start).0 as f64 / self.length().0 as f64
        }
    }

    /// The moment that is `fraction` of the way through it, to the nearest unit.
    #[inline]
    pub fn at(self, fraction: f64) -> Time {
        self.start + Time((self.length().0 as f64 * fraction + 0.5) as i64)
    }

    /// The moment of `other` that is as far through it as `time` is through this.
    #[inline]
    pub fn map(self, time: Time, other: Self) -> Time {
        if self.length() == other.length() {
            other.start + (time.clamp(self.start, self.end) - self.start)
        } else {
            other.at(self.fraction(time))
        }
    }
}

/// The number of one of a world's clocks, which is below [`limits::CLOCKS`](CLOCKS).
/// Each projectile, gun and emitter runs on one, while bodies keep the world's own time.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Clock(pub u8);

impl Clock {
    #[inline]
    pub(crate) fn check(self) -> Checked {
        check::range("clock", self.0, 0.0, (CLOCKS - 1).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn multiples_stop_at_the_end_of_time() {
        assert_eq!(Time(i64::MAX).next_multiple(Time::FRAME), Time(i64::MAX));
        assert_eq!(Time(7).next_multiple(Time(7)), Time(14));
    }
}
