//! Where to point so that a shot meets a moving target.
//!
//! After t seconds a shot is a distance R(t) along its aim from a point D(t), to which gravity, wind and inherited
//! velocity have carried it whatever its aim. So the times of meeting are the roots of |target(t) − D(t)| = R(t), and
//! each gives a direction. That is exact but for quadratic drag, and for acceleration mixed with other causes; there
//! Newton's method on simulated flights finishes the job.

use super::{DragIntegral, Dynamics, Integrator, Motion, Steering};
use crate::math::{DVector, Real};
use crate::time::{Span, Time};
use crate::{Vector, check};

/// How a shot flies, as far as aiming it goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ballistics<const N: usize> {
    /// Its speed from the muzzle.
    pub speed: f32,
    /// The muzzle's distance from the pivot.
    pub barrel: f32,
    /// The velocity that it takes from its carrier.
    pub inherited: Vector<N>,
    /// Its acceleration by gravity.
    pub gravity: Vector<N>,
    /// The velocity toward which drag pulls it.
    pub wind: Vector<N>,
    /// Its linear drag.
    pub drag: f32,
    /// Its quadratic drag.
    pub quadratic_drag: f32,
    /// Along its heading.
    pub acceleration: f32,
    /// The speed at which that acceleration stops.
    pub speed_limit: Option<f32>,
    /// The seconds within which it must arrive.
    pub lifetime: f64,
    /// Take the high arc.
    pub lob: bool,
}

/// A shot that meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<const N: usize> {
    /// The unit vector to fire along.
    pub direction: Vector<N>,
    /// The seconds until they meet.
    pub time: f64,
    /// Where they meet.
    pub point: Vector<N>,
}

/// No search looks at flights longer than this many seconds.
const LONGEST: f64 = 3600.0;

impl<const N: usize> Ballistics<N> {
    /// A shot that flies straight at a steady speed.
    pub fn new(speed: f32) -> Self {
        Self {
            speed,
            barrel: 0.0,
            inherited: Vector::ZERO,
            gravity: Vector::ZERO,
            wind: Vector::ZERO,
            drag: 0.0,
            quadratic_drag: 0.0,
            acceleration: 0.0,
            speed_limit: None,
            lifetime: f64::INFINITY,
            lob: false,
        }
    }

    /// The aim from `pivot` that meets a target which keeps its velocity, or `None` if no shot can.
    pub fn solve(
        &self,
        pivot: impl Into<Vector<N>>,
        target: impl Into<Vector<N>>,
        target_velocity: impl Into<Vector<N>>,
    ) -> Option<Solution<N>> {
        let pivot = pivot.into().to_f64();
        let offset = target.into().to_f64() - pivot;
        let velocity = target_velocity.into().to_f64();
        let barrel = f64::from(self.barrel);
        let is_point_blank = offset.length_squared() <= barrel * barrel;
        let (direction, time) = if self.is_straight() || is_point_blank {
            let shot = StraightShot {
                speed: self.speed,
                barrel: self.barrel,
                inherited: self.inherited,
                lifetime: self.lifetime,
            };
            shot.intercept(offset, velocity)
        } else {
            self.aim_curved(offset, velocity)?
        };
        let solution = Solution {
            direction: direction.to_f32(),
            time,
            point: (pivot + offset + velocity * time).to_f32(),
        };
        (time <= self.lifetime && solution.direction.is_finite() && solution.point.is_finite())
            .then_some(solution)
    }

    pub(crate) fn is_straight(&self) -> bool {
        !self.is_forced() && self.acceleration == 0.0
    }

    #[inline]
    fn is_forced(&self) -> bool {
        self.gravity != Vector::ZERO || self.drag + self.quadratic_drag > 0.0
    }

    /// The direction and the time.
    fn aim_curved(&self, offset: DVector<N>, velocity: DVector<N>) -> Option<(DVector<N>, f64)> {
        let way = |time: f64| offset + velocity * time - self.drift(time);
        let time = self.search(
            |time| way(time).length() - self.reach(time),
            offset,
            velocity,
        )?;
        let direction = way(time).unit_or(Vector::X.to_f64());
        let is_mixed =
            self.acceleration != 0.0 && (self.is_forced() || self.inherited != Vector::ZERO);
        if time > 0.0 && (self.quadratic_drag > 0.0 || is_mixed) {
            self.refine(direction * time, offset, velocity)
        } else {
            Some((direction, time))
        }
    }

    fn drift(&self, time: f64) -> DVector<N> {
        let DragIntegral { first, second, .. } = DragIntegral::new(self.drag, time);
        self.inherited.to_f64() * first
            + self.gravity.to_f64() * second
            + self.wind.to_f64() * (time - first)
    }

    fn reach(&self, time: f64) -> f64 {
        let (speed, acceleration) = (f64::from(self.speed), f64::from(self.acceleration));
        let limit = self.speed_limit.filter(|_| acceleration != 0.0);
        let gaining = limit.map_or(time, |limit| {
            ((f64::from(limit) - speed) / acceleration)
                .max(0.0)
                .min(time)
        });
        let DragIntegral { first, second, .. } = DragIntegral::new(self.drag, time);
        f64::from(self.barrel)
            + speed * first
            + acceleration * (second - DragIntegral::new(self.drag, time - gaining).second)
    }

    /// The time at which `shortfall` first falls to zero; or for a lob, at which it next rises from there.
    fn search(
        &self,
        shortfall: impl Fn(f64) -> f64,
        offset: DVector<N>,
        velocity: DVector<N>,
    ) -> Option<f64> {
        const GROWTH: f64 = 1.3;
        let closing = f64::from(self.speed + self.inherited.length() + self.wind.length())
            + velocity.length();
        let pull = f64::from(self.gravity.length() + self.acceleration.abs());
        let distance = offset.length() - f64::from(self.barrel);
        let soonest = (distance / (2.0 * closing))
            .min((distance / pull).sqrt())
            .max(1e-9);
        let times = std::iter::successors(Some(soonest), |time| Some(time * GROWTH))
            .take_while(|&time| time < LONGEST);

        let (mut before, mut last) = (0.0, (0.0, shortfall(0.0)));
        let mut was_falling = false;
        let (outside, inside) = 'bracket: {
            for time in times.take_while(|&time| time < self.lifetime * GROWTH * GROWTH) {
                let value = shortfall(time);
                if value <= 0.0 {
                    break 'bracket (last.0, time);
                }
                // Near the limit of its range, both roots can lie between two samples.
                if was_falling && value > last.1 {
                    let least = minimum(&shortfall, before, time);
                    if shortfall(least) <= 0.0 {
                        break 'bracket (before, least);
                    }
                }
                (was_falling, before, last) = (value < last.1, last.0, (time, value));
            }
            return None;
        };
        if !self.lob || self.gravity == Vector::ZERO {
            return Some(root(&shortfall, outside, inside));
        }
        let mut later = std::iter::successors(Some(inside), |time| Some(time * GROWTH))
            .take_while(|&time| time < LONGEST);
        // A rocket that outruns gravity has only the one solution.
        Some(later.find(|&time| shortfall(time) > 0.0).map_or_else(
            || root(&shortfall, outside, inside),
            |beyond| root(&shortfall, beyond, beyond / GROWTH),
        ))
    }

    /// A shot's states from the muzzle on, at `steps` even moments up to `seconds`.
    pub(crate) fn flight(
        &self,
        direction: Vector<N>,
        seconds: f64,
        steps: u32,
    ) -> impl Iterator<Item = Motion<N>> {
        let limits = |limit: f32| {
            if self.acceleration < 0.0 {
                [limit, f32::INFINITY]
            } else {
                [f32::NEG_INFINITY, limit]
            }
        };
        let dynamics = Dynamics {
            gravity: self.gravity,
            wind: self.wind,
            drag: self.drag,
            quadratic_drag: self.quadratic_drag,
            speed_limits: self.speed_limit.map(limits),
            steered: self.acceleration != 0.0,
            ..Dynamics::default()
        };
        let integrator = Integrator::new(
            dynamics,
            Span {
                start: Time::ZERO,
                end: Time::from_seconds(seconds / f64::from(steps)),
            },
        );
        let steering = Steering {
            turn_rate: 0.0,
            axis: Vector::ZERO,
            acceleration: self.acceleration,
            push: Vector::ZERO,
        };
        let start = Motion::new(
            direction * self.barrel,
            direction * self.speed + self.inherited,
            direction,
        );
        std::iter::successors(Some(start), move |&motion| {
            Some(integrator.fly(motion, &steering))
        })
        .take(steps as usize + 1)
    }

    /// Improves a guess, given as the direction times the time.
    fn refine(
        &self,
        mut guess: DVector<N>,
        offset: DVector<N>,
        velocity: DVector<N>,
    ) -> Option<(DVector<N>, f64)> {
        let miss = |guess: DVector<N>| {
            let time = guess.length();
            let end = self
                .flight((guess / time).to_f32(), time, 96)
                .last()
                .map_or(Vector::ZERO, |end| end.position);
            (end.to_f64() - offset - velocity * time).resize::<3>()
        };
        let mut error = miss(guess);
        for _ in 0..32 {
            let time = guess.length();
            check::range("", time, 0.0, LONGEST).ok()?;
            if error.length() <= 1e-4 * offset.length() {
                return Some((guess / time, time));
            }
            let nudge = time * 2e-3;
            let slope = |axis: usize| {
                if axis < N {
                    (miss(guess + Vector::axis(axis).to_f64() * nudge) - error) / nudge
                } else {
                    Vector::axis(2).to_f64()
                }
            };
            let [x, y, z] = [0, 1, 2].map(slope);
            let solved = Vector([y.cross(z), z.cross(x), x.cross(y)].map(|row| row.dot(error)))
                / x.dot(y.cross(z));
            let step: DVector<N> = solved.resize() * (0.4 * time / solved.length()).min(1.0);
            let tries = [1.0, 0.5, 0.2, 0.05]
                .into_iter()
                .map(|share| guess - step * share);
            (guess, error) = tries
                .map(|next| (next, miss(next)))
                .find(|(_, next)| next.length() < error.length())?;
        }
        None
    }
}

/// The part of [`Ballistics`] that matters to a shot which flies straight at a steady speed.
pub(crate) struct StraightShot<const N: usize> {
    pub speed: f32,
    pub barrel: f32,
    pub inherited: Vector<N>,
    pub lifetime: f64,
}

impl<const N: usize> StraightShot<N> {
    /// The direction to fire in, and the time of flight, to meet a target that is at `offset` from
    /// the pivot. The time is NaN if no shot meets it within its lifetime.
    ///
    /// This is the first root of |offset + velocity · t| = barrel + speed · t. It has no branches,
    /// so that a loop over many guns compiles to SIMD.
    #[inline(always)]
    pub fn intercept(&self, offset: DVector<N>, target_velocity: DVector<N>) -> (DVector<N>, f64) {
        let velocity = target_velocity - self.inherited.to_f64();
        let speed = f64::from(self.speed);
        let barrel = f64::from(self.barrel);
        let a = velocity.length_squared() - speed * speed;
        let b = offset.dot(velocity) - speed * barrel;
        let c = offset.length_squared() - barrel * barrel;
        let denominator = (b * b - a * c).sqrt() - b;
        let root = f64::select(denominator > 0.0, c / denominator, f64::NAN);
        let time = f64::select(c <= 0.0, 0.0, root);
        let direction = (offset + velocity * time).unit_or(Vector::X.to_f64());
        (
            direction,
            f64::select(time <= self.lifetime, time, f64::NAN),
        )
    }
}

/// By bisection, between a place where `function` is above zero and one where it is not.
fn root(function: impl Fn(f64) -> f64, mut above: f64, mut below: f64) -> f64 {
    for _ in 0..28 {
        let middle = (above + below) / 2.0;
        *if function(middle) > 0.0 {
            &mut above
        } else {
            &mut below
        } = middle;
    }
    (above + below) / 2.0
}

fn minimum(function: impl Fn(f64) -> f64, mut from: f64, mut to: f64) -> f64 {
    for _ in 0..20 {
        let (left, right) = (from + (to - from) * 0.45, from + (to - from) * 0.55);
        if function(left) < function(right) {
            to = right
        } else {
            from = left
        }
    }
    (from + to) / 2.0
}
