//! Flight, written once for one projectile and for a block of SIMD lanes.
//!
//! A steady turn with acceleration is integrated exactly, and so is gravity with linear drag. Other
//! mixtures are second-order accurate.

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
    /// Homing or a moving frame changes their flight in each tick.
    pub guided: bool,
}

impl<const N: usize> Dynamics<N> {
    /// Those of a projectile that turns at a steady speed, with no forces.
    #[inline(always)]
    pub fn turning() -> Self {
        Self {
            steered: true,
            keeps_speed: true,
            ..Self::default()
        }
    }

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

    /// Whether one step of any length is exact, so that a [`Path`](super::Path) can last.
    #[cfg_attr(optimised, inline(always))]
    pub fn has_closed_form(&self) -> bool {
        let is_mixed = self.quadratic_drag > 0.0 || (self.steered && self.is_forced());
        self.still || !(self.guided || self.whole_frames || is_mixed)
    }

    /// Whether a projectile is always at the origin of its path, as it does not move or is stepped.
    #[cfg_attr(optimised, inline(always))]
    pub fn stays_at_origin(&self) -> bool {
        self.still || !self.has_closed_form()
    }
}

/// A time, and what drag does in it.
#[derive(Clone, Copy, Debug)]
struct Decay<T> {
    seconds: T,
    drag: DragIntegral<T>,
}

impl<T: Real> Decay<T> {
    #[cfg_attr(optimised, inline(always))]
    fn new(drag: f32, seconds: T) -> Self {
        Self {
            seconds,
            drag: DragIntegral::new(drag, seconds),
        }
    }
}

impl Decay<f32> {
    #[cfg_attr(optimised, inline(always))]
    fn broadcast<T: Real>(&self, like: T) -> Decay<T> {
        Decay {
            seconds: like.constant(self.seconds),
            drag: DragIntegral {
                kept: like.constant(self.drag.kept),
                first: like.constant(self.drag.first),
                second: like.constant(self.drag.second),
            },
        }
    }
}

/// The constants for moving a projectile, or one in each lane, through a length of time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Integrator<const N: usize, T = f32> {
    pub dynamics: Dynamics<N>,
    /// Drag over the whole time.
    whole: Decay<T>,
    /// Drag over half of it, which only steered projectiles use.
    half: Decay<T>,
    /// Whether the time ends where a BulletML frame does.
    ends_frame: bool,
}

impl<const N: usize> Integrator<N> {
    #[cfg_attr(optimised, inline(always))]
    pub fn new(dynamics: Dynamics<N>, span: Span) -> Self {
        let dynamics = Dynamics {
            still: dynamics.still || span.start == span.end,
            ..dynamics
        };
        Self {
            ends_frame: dynamics.whole_frames && span.end.0 % Time::FRAME.0 == 0,
            ..Self::over(dynamics, span.length().seconds() as f32)
        }
    }

    /// The same span in every lane, with other flags, which must give the same result. A kernel
    /// passes constants here.
    #[cfg_attr(optimised, inline(always))]
    pub fn broadcast<T: Real>(&self, like: T, dynamics: Dynamics<N>) -> Integrator<N, T> {
        Integrator {
            dynamics,
            whole: self.whole.broadcast(like),
            half: self.half.broadcast(like),
            ends_frame: self.ends_frame,
        }
    }
}

impl<const N: usize, T: Real> Integrator<N, T> {
    /// For a time that does not end a BulletML frame.
    #[cfg_attr(optimised, inline(always))]
    pub fn over(dynamics: Dynamics<N>, seconds: T) -> Self {
        let whole = Decay::new(dynamics.drag, seconds);
        let half = if dynamics.steered {
            Decay::new(dynamics.drag, seconds * seconds.constant(0.5))
        } else {
            whole
        };
        Self {
            dynamics,
            whole,
            half,
            ends_frame: false,
        }
    }

    /// The seconds that it turns for.
    #[cfg_attr(optimised, inline(always))]
    pub fn turn_seconds(&self) -> T {
        if self.dynamics.whole_frames {
            self.whole.seconds.constant(FRAME_SECONDS)
        } else {
            self.whole.seconds
        }
    }

    /// The arc that a turn rate gives in this time.
    #[cfg_attr(optimised, inline(always))]
    pub fn arc(&self, turn_rate: T) -> UnitArc<T> {
        let degrees = turn_rate * self.turn_seconds();
        if self.dynamics.small_turns || !self.dynamics.steered {
            UnitArc::small(degrees)
        } else {
            UnitArc::new(degrees)
        }
    }

    /// With no steering there is no turn.
    #[cfg_attr(optimised, inline(always))]
    pub fn arc_if<const STEERS: bool>(&self, turn_rate: T) -> UnitArc<T> {
        if STEERS {
            return self.arc(turn_rate);
        }
        UnitArc {
            forward: turn_rate.constant(1.0),
            sideways: turn_rate.constant(0.0),
            radians: turn_rate.constant(0.0),
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn fly(&self, from: Motion<N, T>, steering: &Steering<N, T>) -> Motion<N, T> {
        self.fly_only::<true, true>(from, steering)
    }

    /// As [`fly`](Self::fly), for dynamics that are known to have no steering, or no forces. The
    /// compiler then never sees that code, which spares it gigabytes where this is inlined.
    #[cfg_attr(optimised, inline(always))]
    pub fn fly_only<const STEERS: bool, const FORCED: bool>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
    ) -> Motion<N, T> {
        let arc = self.arc_if::<STEERS>(steering.turn_rate);
        self.fly_with::<STEERS, FORCED>(from, steering, arc)
    }

    /// As [`fly_only`](Self::fly_only), with the [`arc`](Self::arc) already worked out.
    #[cfg_attr(optimised, inline(always))]
    pub fn fly_with<const STEERS: bool, const FORCED: bool>(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> Motion<N, T> {
        let dynamics = &self.dynamics;
        if dynamics.still {
            return from;
        }
        let seconds = self.whole.seconds;
        let mut to = from;
        if STEERS && dynamics.whole_frames {
            to.position += (from.velocity() + steering.push) * seconds;
            if self.ends_frame {
                to.heading = TurnPlane::new(from.heading, steering).end_heading(arc);
                to.speed = from.speed + steering.acceleration * seconds.constant(FRAME_SECONDS);
            }
        } else if FORCED && dynamics.is_forced() {
            let forced = self.apply_forces(&self.whole, from.velocity(), steering);
            let mut travel = forced.travel;
            if STEERS && dynamics.steered {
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
        } else if STEERS && dynamics.steered {
            let steered = self.steer(from, steering, arc);
            to = steered.motion;
            to.position += steered.travel;
        } else {
            to.position += from.heading * (from.speed * seconds);
        }
        // Adding 0 turns -0 into 0, which is all that the flags could change.
        to.position += Vector([seconds.constant(0.0); N]);
        to
    }

    /// Integrates turn and acceleration alone.
    #[cfg_attr(optimised, inline(always))]
    fn steer(
        &self,
        from: Motion<N, T>,
        steering: &Steering<N, T>,
        arc: UnitArc<T>,
    ) -> Steered<N, T> {
        let plane = TurnPlane::new(from.heading, steering);
        let seconds = self.whole.seconds;
        let one = seconds.constant(1.0);
        let chord = plane.vector(arc.forward, arc.sideways, one);
        let mut motion = Motion {
            heading: plane.end_heading(arc),
            ..from
        };
        if self.dynamics.keeps_speed {
            let travel = chord * (from.speed * seconds);
            return Steered { travel, motion };
        }

        let mut gain = steering.acceleration * seconds;
        motion.speed = from.speed + gain;
        let mut seconds_gaining = seconds;
        let mut arc_gaining = arc;
        if let Some([min, max]) = self.dynamics.speed_limits {
            // A speed that is already past a limit is not pulled back to it.
            let min = from.speed.exact_min(one.constant(min));
            let max = from.speed.exact_max(one.constant(max));
            let is_limited = motion.speed.less_than(min) | max.less_than(motion.speed);
            if T::any(is_limited) {
                motion.speed = motion.speed.exact_max(min).exact_min(max);
                let limited_gain = motion.speed - from.speed;
                seconds_gaining = T::select(is_limited, seconds * (limited_gain / gain), seconds);
                gain = T::select(is_limited, limited_gain, gain);
                arc_gaining = UnitArc::new(steering.turn_rate * seconds_gaining);
            }
        }
        // It falls short of one that had its final speed all along.
        let [forward, sideways] = arc_gaining.fading_chord();
        let shortfall =
            plane.vector(forward, sideways, one.constant(0.5)) * (gain * seconds_gaining);
        Steered {
            travel: chord * (motion.speed * seconds) - shortfall,
            motion,
        }
    }

    /// Integrates gravity, force fields and drag alone.
    #[cfg_attr(optimised, inline(always))]
    fn apply_forces(
        &self,
        decay: &Decay<T>,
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
        let seconds = decay.seconds;
        let DragIntegral {
            mut kept,
            mut first,
            mut second,
        } = decay.drag;
        if dynamics.quadratic_drag > 0.0 {
            // 1 / (1 + z) is exact for quadratic drag alone, and stable however strong the drag.
            let mean_speed = ((airspeed * first + acceleration * second) / seconds).length();
            let z = mean_speed * (one.constant(dynamics.quadratic_drag) * seconds);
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

/// The plane that a heading turns in. In 3D the path is a helix about the turn's axis.
struct TurnPlane<const N: usize, T> {
    heading: Vector<N, T>,
    /// The part of the heading at right angles to the axis, which is all that turns.
    forward: Vector<N, T>,
    left: Vector<N, T>,
}

impl<const N: usize, T: Real> TurnPlane<N, T> {
    #[cfg_attr(optimised, inline(always))]
    fn new(heading: Vector<N, T>, steering: &Steering<N, T>) -> Self {
        if N == 2 {
            return Self {
                heading,
                forward: heading,
                left: heading.perp(),
            };
        }
        let axis = steering.axis.resize::<N>();
        Self {
            heading,
            forward: heading.reject_from_unit(axis),
            left: axis.cross(heading).resize(),
        }
    }

    /// `axial` scales the part of the heading that does not turn.
    #[cfg_attr(optimised, inline(always))]
    fn vector(&self, forward: T, sideways: T, axial: T) -> Vector<N, T> {
        let in_plane = self.forward * forward + self.left * sideways;
        if N == 2 {
            in_plane
        } else {
            self.heading * axial + (in_plane - self.forward * axial)
        }
    }

    /// The heading at the end of an arc.
    #[cfg_attr(optimised, inline(always))]
    fn end_heading(&self, arc: UnitArc<T>) -> Vector<N, T> {
        // Adding a small change keeps a slow turn from being lost to rounding.
        let change = self.left * arc.forward - self.forward * arc.sideways;
        let end = self.heading + change * arc.radians;
        // One Newton step toward length 1 keeps rounding from adding up.
        let half = arc.radians.constant(0.5);
        end * (half.constant(1.5) - self.heading.length_squared() * half)
    }
}
