//! Flight, written once for one projectile and for a block of SIMD lanes.
//!
//! Each of gravity, acceleration, a steady turn and linear drag is integrated exactly when it acts
//! alone, and so is gravity with linear drag. Other mixtures are second-order accurate.

use super::{DragIntegral, Motion, Steering};
use crate::math::{Real, UnitArc, Vector};
use crate::time::{Span, Time};

/// The length of a BulletML frame.
const FRAME_SECONDS: f32 = 1.0 / 60.0;

/// What acts on all the projectiles of a chunk. Where the flags are constants, the compiler leaves
/// out the work that they rule out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dynamics<const N: usize> {
    pub gravity: Vector<N>,
    pub wind: Vector<N>,
    pub drag: f32,
    pub quadratic_drag: f32,
    /// The lowest and highest speeds, at which acceleration stops.
    pub speed_limits: Option<[f32; 2]>,
    /// They turn and accelerate by their [`Steering`].
    pub steered: bool,
    /// None of them has a [`Steering::acceleration`].
    pub keeps_speed: bool,
    /// None of them turns by more than [`SMALL_TURN`](crate::math::SMALL_TURN) in one step.
    pub small_turns: bool,
    /// They have a [`Steering::push`].
    pub pushed: bool,
    /// They change speed and heading only at the ends of BulletML's frames.
    pub whole_frames: bool,
    /// They do not move at all.
    pub still: bool,
}

impl<const N: usize> Dynamics<N> {
    /// Whether gravity, drag or a force field acts.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_forced(&self) -> bool {
        let has_gravity = self.gravity.max_abs() > 0.0;
        let has_drag = self.drag + self.quadratic_drag > 0.0;
        !self.whole_frames && (self.pushed || has_gravity || has_drag)
    }

    /// Whether heading and speed stay as they are.
    #[cfg_attr(optimised, inline(always))]
    pub fn is_steady(&self) -> bool {
        self.still || !(self.steered || self.is_forced())
    }
}

/// A [`DragIntegral`] in `f32`, with the time that it covers.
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

/// The constants for moving projectiles through one span of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Integrator<const N: usize> {
    pub dynamics: Dynamics<N>,
    /// Drag over the whole span.
    whole: Decay,
    /// Drag over half of it, which only steered projectiles use.
    half: Decay,
    /// Whether the span ends where a BulletML frame does.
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

    /// The same span with other flags, which must give the same result. A kernel passes constants
    /// here.
    #[cfg_attr(optimised, inline(always))]
    pub fn with_dynamics(&self, dynamics: Dynamics<N>) -> Self {
        Self { dynamics, ..*self }
    }

    /// The seconds that it turns for.
    #[cfg_attr(optimised, inline(always))]
    pub fn turn_seconds(&self) -> f32 {
        if self.dynamics.whole_frames {
            FRAME_SECONDS
        } else {
            self.whole.seconds
        }
    }

    /// The arc that a turn rate gives in this span.
    #[cfg_attr(optimised, inline(always))]
    pub fn arc<T: Real>(&self, turn_rate: T) -> UnitArc<T> {
        let degrees = turn_rate * turn_rate.constant(self.turn_seconds());
        if self.dynamics.small_turns || !self.dynamics.steered {
            UnitArc::small(degrees)
        } else {
            UnitArc::new(degrees)
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fly(&self, from: Motion<N>, steering: &Steering<N>) -> Motion<N> {
        self.fly_with(from, steering, self.arc(steering.turn_rate))
    }

    /// As [`fly`](Self::fly), with the [`arc`](Self::arc) already worked out.
    #[cfg_attr(optimised, inline(always))]
    pub fn fly_with<T: Real>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> Motion<N, T> {
        let dynamics = &self.dynamics;
        if dynamics.still {
            return from;
        }
        let seconds = from.speed.constant(self.whole.seconds);
        let mut to = from;
        if dynamics.whole_frames {
            to.position += (from.velocity() + steering.push) * seconds;
            if self.ends_frame {
                to.heading = turn(from.heading, steering, arc).heading;
                to.speed = from.speed + steering.acceleration * seconds.constant(FRAME_SECONDS);
            }
        } else if dynamics.is_forced() {
            let forced = self.apply_forces(&self.whole, from.velocity(), steering);
            let mut travel = forced.travel;
            if dynamics.steered {
                // Forces and steering each add their own departure from the straight line.
                travel += self.steer(from, steering, arc).travel - from.velocity() * seconds;
                // The velocity is split: half of the forces, the steering, and the other half.
                let first_half = self.apply_forces(&self.half, from.velocity(), steering);
                to.set_velocity(first_half.velocity);
                to = self.steer(to, steering, arc).motion;
                let second_half = self.apply_forces(&self.half, to.velocity(), steering);
                to.set_velocity(second_half.velocity);
            } else {
                to.set_velocity(forced.velocity);
            }
            to.position += travel;
        } else if dynamics.steered {
            let steered = self.steer(from, steering, arc);
            to = steered.motion;
            to.position += steered.travel;
        } else {
            to.position += from.heading * (from.speed * seconds);
        }
        to
    }

    /// Integrates turn and acceleration alone.
    #[cfg_attr(optimised, inline(always))]
    fn steer<T: Real>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> Steered<N, T> {
        let Turned { chord, heading } = turn(from.heading, steering, arc);
        let seconds = from.speed.constant(self.whole.seconds);
        if self.dynamics.keeps_speed {
            return Steered {
                travel: chord * (from.speed * seconds),
                motion: Motion { heading, ..from },
            };
        }
        let half = seconds.constant(0.5);
        let full_gain = steering.acceleration * seconds;
        let mut speed = from.speed + full_gain;
        let mut mean_speed = from.speed + full_gain * half;
        if let Some([min, max]) = self.dynamics.speed_limits {
            // A speed that is already past a limit is not pulled back to it.
            let min = from.speed.exact_min(half.constant(min));
            let max = from.speed.exact_max(half.constant(max));
            speed = speed.exact_max(min).exact_min(max);
            let gain = speed - from.speed;
            let is_limited = gain.abs().less_than(full_gain.abs());
            let fraction_accelerating = T::select(is_limited, gain / full_gain, half.constant(1.0));
            mean_speed = speed - gain * fraction_accelerating * half;
        }
        Steered {
            travel: chord * (mean_speed * seconds),
            motion: Motion {
                heading,
                speed,
                ..from
            },
        }
    }

    /// Integrates gravity, force fields and drag alone.
    #[cfg_attr(optimised, inline(always))]
    fn apply_forces<T: Real>(
        &self,
        decay: &Decay,
        velocity: Vector<N, T>,
        steering: &Steering<N, T>,
    ) -> Forced<N, T> {
        let dynamics = &self.dynamics;
        let one = velocity[0].constant(1.0);
        let wind = Vector::broadcast(one, dynamics.wind);
        let airspeed = velocity - wind;
        let mut acceleration = Vector::broadcast(one, dynamics.gravity);
        if dynamics.pushed {
            acceleration += steering.push;
        }
        let seconds = one.constant(decay.seconds);
        let mut kept = one.constant(decay.kept);
        let mut first = one.constant(decay.first);
        let mut second = one.constant(decay.second);
        if dynamics.quadratic_drag > 0.0 {
            // 1 / (1 + z) is exact for quadratic drag alone, and stable however strong the drag.
            let mean_speed = ((airspeed * first + acceleration * second) / seconds).length();
            let z = mean_speed * one.constant(dynamics.quadratic_drag * decay.seconds);
            let kept_midway = one / (one + z * one.constant(0.5));
            kept = kept / (one + z);
            first = first * kept_midway;
            second = second * kept_midway;
        }
        Forced {
            travel: airspeed * first + acceleration * second + wind * seconds,
            velocity: airspeed * kept + acceleration * first + wind,
        }
    }
}

/// The result of steering.
struct Steered<const N: usize, T> {
    travel: Vector<N, T>,
    /// With the new heading and speed, but the old position.
    motion: Motion<N, T>,
}

/// The result of forces.
struct Forced<const N: usize, T> {
    travel: Vector<N, T>,
    velocity: Vector<N, T>,
}

/// The result of following a unit arc.
struct Turned<const N: usize, T> {
    /// From the arc's start to its end.
    chord: Vector<N, T>,
    /// The heading at its end.
    heading: Vector<N, T>,
}

/// Where a projectile at a steady speed was `seconds` ago. It goes back along an arc if it is
/// steered, and otherwise along a line.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn retrace<const N: usize, T: Real>(
    to: &Motion<N, T>,
    steering: Option<&Steering<N, T>>,
    seconds: f32,
) -> Vector<N, T> {
    let mut chord = to.heading;
    if let Some(steering) = steering {
        let arc = UnitArc::new(steering.turn_rate * to.speed.constant(-seconds));
        chord = turn(to.heading, steering, arc).chord;
    }
    to.position - chord * (to.speed * to.speed.constant(seconds))
}

/// Follows a unit arc that starts along `heading`. In 3D the path is a helix about the turn's axis.
#[cfg_attr(optimised, inline(always))]
fn turn<const N: usize, T: Real>(
    heading: Vector<N, T>,
    steering: &Steering<N, T>,
    arc: UnitArc<T>,
) -> Turned<N, T> {
    let chord;
    // The change of heading, for each radian of the turn.
    let change;
    if N == 2 {
        chord = heading * arc.forward + heading.perp() * arc.sideways;
        change = chord.perp();
    } else {
        // Only the part of the heading at right angles to the axis turns.
        let axis = steering.axis.resize::<N>();
        let forward = heading.reject_from_unit(axis);
        let left = axis.cross(heading).resize();
        let chord_in_plane = forward * arc.forward + left * arc.sideways;
        chord = heading + (chord_in_plane - forward);
        change = left * arc.forward - forward * arc.sideways;
    }
    // Adding a small change keeps a slow turn from being lost to rounding.
    let end = heading + change * arc.radians;
    // One Newton step toward length 1 keeps rounding from adding up.
    let half = arc.radians.constant(0.5);
    let correction = half.constant(1.5) - heading.length_squared() * half;
    Turned {
        chord,
        heading: end * correction,
    }
}
