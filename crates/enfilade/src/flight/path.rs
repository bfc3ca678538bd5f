//! A projectile is kept as the start of its path, and not as where it is.
//!
//! Where its flight has a closed form, any later state follows from that in one step. So rounding
//! does not add up, and the tick rate makes no difference. Otherwise it starts a new path at the end
//! of each segment.

use serde::Serialize;

use super::{Dynamics, Integrator, Motion, Steering};
use crate::math::Real;
use crate::time::{Span, Time};

/// A moment on a projectile's clock, in steps of 9 ns. It wraps, so it can be compared only with
/// moments that are within 19 s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct PathTime(pub i32);

impl PathTime {
    const SHIFT: u32 = 6;
    const PER_SECOND: i32 = (Time::SECOND.0 >> Self::SHIFT) as i32;

    #[inline(always)]
    pub fn of(time: Time) -> Self {
        Self((time.0 >> Self::SHIFT) as i32)
    }

    /// The steps from this to a moment.
    #[inline(always)]
    pub fn steps_until(self, time: Time) -> i32 {
        Self::of(time).0.wrapping_sub(self.0)
    }

    /// The moment that is some steps before another.
    pub fn before(time: Time, steps: i32) -> Self {
        Self(Self::of(time).0.wrapping_sub(steps))
    }

    /// A number of steps, in seconds.
    #[inline(always)]
    pub fn seconds<T: Real>(steps: T) -> T {
        steps / steps.constant(Self::PER_SECOND as f32)
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Path<const N: usize> {
    /// The projectile's state as the path starts.
    pub origin: Motion<N>,
    pub start: PathTime,
    /// All zeros for a coasting projectile.
    pub steering: Steering<N>,
}

impl<const N: usize> Path<N> {
    /// A path that has lasted this long gives way to a new one, as its age in an `f32` would
    /// otherwise grow coarse.
    pub const LONGEST: Time = Time(16 * Time::SECOND.0);

    /// The state at a moment. It is the origin before the path starts, or if that has no closed
    /// form.
    #[inline(always)]
    pub fn at(&self, dynamics: &Dynamics<N>, time: Time) -> Motion<N> {
        let steps = self.start.steps_until(time);
        if steps <= 0 || dynamics.stays_at_origin() {
            return self.origin;
        }
        let seconds = PathTime::seconds(steps as f32);
        if dynamics.is_steady() {
            let steady = Integrator::over(Dynamics::default(), seconds);
            return steady.fly_only::<false, false>(self.origin, &self.steering);
        }
        self.curve(dynamics, seconds)
    }

    #[inline(never)]
    fn curve(&self, dynamics: &Dynamics<N>, seconds: f32) -> Motion<N> {
        let dynamics = Dynamics {
            keeps_speed: self.steering.acceleration == 0.0,
            ..*dynamics
        };
        Integrator::over(dynamics, seconds).fly(self.origin, &self.steering)
    }

    /// The state at the end of a span. With no closed form, the path must start where that does.
    #[inline]
    pub fn after(&self, dynamics: &Dynamics<N>, span: Span) -> Motion<N> {
        if dynamics.has_closed_form() {
            self.at(dynamics, span.end)
        } else {
            Integrator::new(*dynamics, span).fly(self.origin, &self.steering)
        }
    }

    /// The seconds for which it has lasted at a moment.
    #[inline]
    pub fn age(&self, time: Time) -> f32 {
        PathTime::seconds(self.start.steps_until(time).max(0) as f32)
    }

    /// When it must give way to a new path. `now` is any moment of it.
    #[inline]
    pub fn end(&self, dynamics: &Dynamics<N>, now: Time) -> Time {
        if dynamics.stays_at_origin() {
            return Time::NEVER;
        }
        self.latest_end(now)
    }

    /// As [`end`](Self::end), for one that does not stay at its origin.
    #[inline]
    pub fn latest_end(&self, now: Time) -> Time {
        let start = (now.0 >> PathTime::SHIFT) - i64::from(self.start.steps_until(now));
        Time(start << PathTime::SHIFT) + Self::LONGEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{DVector, Vector};

    /// Turning about a tilted axis, and speeding up to a limit part of the way.
    #[test]
    fn a_spiral_agrees_with_small_steps() {
        let axis = Vector([0.6, 0.0, 0.8]);
        for (turn_rate, max_speed) in [(0.0, 7.0), (2.0, 99.0), (-25.0, 7.0), (400.0, 7.0)] {
            let path = Path::<3> {
                origin: Motion::new(Vector::ZERO, Vector::X * 2.0, Vector::X),
                start: PathTime::of(Time::ZERO),
                steering: Steering {
                    turn_rate,
                    axis,
                    acceleration: 3.0,
                    push: Vector::ZERO,
                },
            };
            let dynamics = Dynamics {
                steered: true,
                speed_limits: Some([0.0, max_speed]),
                ..Dynamics::default()
            };
            let axis = axis.to_f64();
            let along = axis * axis[0];
            let across = Vector([1.0, 0.0, 0.0]) - along;
            let mut position = DVector::default();
            for step in 0..30_000 {
                let time = (f64::from(step) + 0.5) * 1e-4;
                let (sin, cos) = (f64::from(turn_rate) * time).to_radians().sin_cos();
                let heading = along + across * cos + axis.cross(across) * sin;
                position += heading * ((2.0 + 3.0 * time).min(max_speed.into()) * 1e-4);
            }
            let end = path.at(&dynamics, Time::from_seconds(3.0));
            let error = (end.position.to_f64() - position).length();
            assert!(error < 1e-5, "{turn_rate}: {error}");
            assert!((end.speed - max_speed.min(11.0)).abs() < 2e-6);
        }
    }
}
