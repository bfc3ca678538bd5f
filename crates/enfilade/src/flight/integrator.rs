//! Flight, written once for one projectile and for a register full of them.
//!
//! Each of gravity, acceleration, a steady turn and linear drag is integrated exactly when it acts alone, and so is
//! gravity with linear drag. Other mixtures are second-order accurate.

use super::{DragIntegral, Motion, Steering};
use crate::math::Vector;
use crate::math::{Real, UnitArc};
use crate::time::{Span, Time};

/// BulletML's, in seconds.
const FRAME: f32 = 1.0 / 60.0;

/// What acts on a whole chunk of projectiles.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dynamics<const N: usize> {
    pub gravity: Vector<N>,
    pub wind: Vector<N>,
    pub drag: f32,
    pub quadratic_drag: f32,
    /// Where acceleration stops, if anywhere.
    pub speed_limits: Option<[f32; 2]>,
    /// They turn and accelerate by their [`Steering`].
    pub steered: bool,
    /// None of them has a [`Steering::acceleration`].
    pub keeps_speed: bool,
    /// None of them turns by more than [`SMALL_TURN`](crate::math::SMALL_TURN) in the stride.
    pub turns_slightly: bool,
    /// They have a [`Steering::push`].
    pub pushed: bool,
    /// They change speed and heading only at the ends of BulletML's frames.
    pub whole_frames: bool,
    pub still: bool,
}

impl<const N: usize> Dynamics<N> {
    #[cfg_attr(optimised, inline(always))]
    pub fn is_forced(&self) -> bool {
        !self.whole_frames
            && (self.pushed
                || self.gravity.max_abs() > 0.0
                || self.drag + self.quadratic_drag > 0.0)
    }

    /// Whether heading and speed stay as they are.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_steady(&self) -> bool {
        self.still || !(self.steered || self.is_forced())
    }
}

/// A [`DragIntegral`] as the kernel uses it, with the time that it is over.
#[derive(Clone, Copy, Debug)]
struct Decay {
    seconds: f32,
    kept: f32,
    first: f32,
    second: f32,
}

impl Decay {
    #[inline]
    fn new(drag: f32, seconds: f64) -> Self {
        let integral = DragIntegral::new(drag, seconds);
        Self {
            seconds: seconds as f32,
            kept: (integral.kept as f32).flush_to_zero(),
            first: integral.first as f32,
            second: integral.second as f32,
        }
    }
}

/// The constants for flying through one stretch of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Integrator<const N: usize> {
    pub dynamics: Dynamics<N>,
    whole: Decay,
    half: Decay,
    ends_frame: bool,
}

impl<const N: usize> Integrator<N> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(dynamics: Dynamics<N>, span: Span) -> Self {
        let seconds = span.length().seconds();
        let whole = Decay::new(dynamics.drag, seconds);
        let half = if dynamics.steered {
            Decay::new(dynamics.drag, seconds / 2.0)
        } else {
            whole
        };
        let dynamics = Dynamics {
            still: dynamics.still || seconds == 0.0,
            ..dynamics
        };
        Self {
            dynamics,
            whole,
            half,
            ends_frame: dynamics.whole_frames && span.end.0 % Time::FRAME.0 == 0,
        }
    }

    /// The seconds that it moves for.
    #[cfg_attr(optimised, inline(always))]
    pub fn seconds(&self) -> f32 {
        if self.dynamics.still {
            0.0
        } else {
            self.whole.seconds
        }
    }

    /// The same stride under dynamics that come to the same thing.
    #[cfg_attr(optimised, inline(always))]
    pub fn under(&self, dynamics: Dynamics<N>) -> Self {
        Self { dynamics, ..*self }
    }

    /// The seconds that it turns for.
    #[cfg_attr(optimised, inline(always))]
    pub fn turning(&self) -> f32 {
        if self.dynamics.whole_frames {
            FRAME
        } else {
            self.whole.seconds
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn arc<T: Real>(&self, turn_rate: T) -> UnitArc<T> {
        let degrees = turn_rate * turn_rate.constant(self.turning());
        if self.dynamics.turns_slightly || !self.dynamics.steered {
            UnitArc::small(degrees)
        } else {
            UnitArc::new(degrees)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fly(&self, from: Motion<N>, steering: &Steering<N>) -> Motion<N> {
        self.fly_with(from, steering, self.arc(steering.turn_rate))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fly_with<T: Real>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> Motion<N, T> {
        let (dynamics, seconds) = (&self.dynamics, from.speed.constant(self.whole.seconds));
        let mut to = from;
        if dynamics.still {
        } else if dynamics.whole_frames {
            to.position += (from.velocity() + steering.push) * seconds;
            if self.ends_frame {
                to.heading = turn(from.heading, steering, arc).1;
                to.speed = from.speed + steering.acceleration * seconds.constant(FRAME);
            }
        } else if dynamics.is_forced() {
            let (mut travel, velocity) = self.force(&self.whole, from.velocity(), steering);
            if dynamics.steered {
                // Each cause adds its own departure from the straight line, and they take turns on the velocity.
                travel += self.steer(from, steering, arc).0 - from.velocity() * seconds;
                to.set_velocity(self.force(&self.half, from.velocity(), steering).1);
                to = self.steer(to, steering, arc).1;
                to.set_velocity(self.force(&self.half, to.velocity(), steering).1);
            } else {
                to.set_velocity(velocity);
            }
            to.position += travel;
        } else if dynamics.steered {
            let travel;
            (travel, to) = self.steer(from, steering, arc);
            to.position += travel;
        } else {
            to.position += from.heading * (from.speed * seconds);
        }
        to
    }

    /// The travel, and the new heading and speed, under turn and acceleration alone.
    #[cfg_attr(optimised, inline(always))]
    fn steer<T: Real>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> (Vector<N, T>, Motion<N, T>) {
        let ((chord, heading), seconds) = (
            turn(from.heading, steering, arc),
            from.speed.constant(self.whole.seconds),
        );
        if self.dynamics.keeps_speed {
            return (chord * (from.speed * seconds), Motion { heading, ..from });
        }
        let (half, gain) = (seconds.constant(0.5), steering.acceleration * seconds);
        let mut speed = from.speed + gain;
        let mut mean_speed = from.speed + gain * half;
        if let Some([least, most]) = self.dynamics.speed_limits {
            let (least, most) = (
                from.speed.exact_min(half.constant(least)),
                from.speed.exact_max(half.constant(most)),
            );
            speed = speed.exact_max(least).exact_min(most);
            let gained = speed - from.speed;
            let time_gaining = T::select(
                gained.abs().less_than(gain.abs()),
                gained / gain,
                half.constant(1.0),
            );
            mean_speed = speed - gained * time_gaining * half;
        }
        (
            chord * (mean_speed * seconds),
            Motion {
                position: from.position,
                heading,
                speed,
            },
        )
    }

    /// The travel and the new velocity under gravity, fields and drag alone.
    #[cfg_attr(optimised, inline(always))]
    fn force<T: Real>(
        &self,
        decay: &Decay,
        velocity: Vector<N, T>,
        steering: &Steering<N, T>,
    ) -> (Vector<N, T>, Vector<N, T>) {
        let (dynamics, one) = (&self.dynamics, velocity[0].constant(1.0));
        let (wind, mut pull) = (
            Vector::broadcast(one, dynamics.wind),
            Vector::broadcast(one, dynamics.gravity),
        );
        if dynamics.pushed {
            pull += steering.push;
        }
        let (seconds, half, airspeed) = (
            one.constant(decay.seconds),
            one.constant(0.5),
            velocity - wind,
        );
        let (mut kept, mut first) = (one.constant(decay.kept), one.constant(decay.first));
        let mut second = one.constant(decay.second);
        if dynamics.quadratic_drag > 0.0 {
            // 1 / (1 + z) is exact for quadratic drag alone, and stable however strong the drag.
            let mean_speed = ((airspeed * first + pull * second) / seconds).length();
            let z = mean_speed * one.constant(dynamics.quadratic_drag * decay.seconds);
            let midway = one / (one + z * half);
            (kept, first, second) = (kept / (one + z), first * midway, second * midway);
        }
        (
            airspeed * first + pull * second + wind * seconds,
            airspeed * kept + pull * first + wind,
        )
    }
}

/// Where a flight of some seconds at a steady speed began: along an arc if it was steered, or else a line.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn retrace<const N: usize, T: Real>(
    to: &Motion<N, T>,
    steering: Option<&Steering<N, T>>,
    seconds: f32,
) -> Vector<N, T> {
    let mut chord = to.heading;
    if let Some(steering) = steering {
        chord = turn(
            to.heading,
            steering,
            UnitArc::new(steering.turn_rate * to.speed.constant(-seconds)),
        )
        .0;
    }
    to.position - chord * (to.speed * to.speed.constant(seconds))
}

/// The chord of a unit arc from `heading`, and the heading at its end.
#[cfg_attr(optimised, inline(always))]
fn turn<const N: usize, T: Real>(
    heading: Vector<N, T>,
    steering: &Steering<N, T>,
    UnitArc {
        forward: ahead,
        sideways: aside,
        radians,
    }: UnitArc<T>,
) -> (Vector<N, T>, Vector<N, T>) {
    let axis = steering.axis.resize::<N>();
    let (across, sideways) = if N == 2 {
        (heading, heading.perp())
    } else {
        (heading.reject_from_unit(axis), axis.cross(heading).resize())
    };
    let flat = across * ahead + sideways * aside;
    let (chord, change) = if N == 2 {
        (flat, flat.perp())
    } else {
        (heading + (flat - across), sideways * ahead - across * aside)
    };
    // As a small change to the heading, so that a slow turn is not lost to rounding.
    let end = heading + change * radians;
    // One Newton step keeps its length at 1 for ever.
    (
        chord,
        end * (ahead.constant(1.5) - heading.length_squared() * ahead.constant(0.5)),
    )
}
