//! Aiming a shot that falls, slows or accelerates.
//!
//! Gravity, wind and inherited velocity carry a shot by a *drift* D(t), whatever its aim. After t
//! seconds it is a *reach* R(t) from there, along its aim. So the times of meeting are the roots of
//! |target(t) − D(t)| = R(t), and each gives a direction.
//!
//! That is exact except for quadratic drag, and for acceleration mixed with other forces. There
//! Newton's method on simulated flights finishes the job.

use super::Ballistics;
use crate::flight::DragIntegral;
use crate::math::{DVector, Vec3, Vector};

/// No search looks at flights longer than this.
const MAX_SECONDS: f64 = 3600.0;
/// In the search for a root, each time that is sampled is this many times the one before.
const GROWTH: f64 = 1.3;
const BISECTION_STEPS: u32 = 28;
const MINIMUM_STEPS: u32 = 20;
const NEWTON_STEPS: u32 = 32;
/// The integration steps in each flight that Newton's method simulates.
const FLIGHT_STEPS: u32 = 96;
/// Newton's method stops at a miss of this fraction of the distance to the target.
const TOLERANCE: f64 = 1e-4;

/// A shot at a target.
pub(super) struct CurvedShot<'a, const N: usize> {
    pub ballistics: &'a Ballistics<N>,
    /// The target's position, relative to the pivot.
    pub offset: DVector<N>,
    /// The target's velocity.
    pub velocity: DVector<N>,
}

/// Two times with a root of the [shortfall](CurvedShot::shortfall) between them.
#[derive(Clone, Copy)]
struct Bracket {
    /// The shortfall is above zero here.
    out_of_reach: f64,
    in_reach: f64,
}

impl<const N: usize> CurvedShot<'_, N> {
    /// The direction to fire in, and the time of flight.
    pub fn intercept(&self) -> Option<(DVector<N>, f64)> {
        let shot = self.ballistics;
        let mut bracket = self.first_bracket()?;
        if shot.lob && shot.gravity != Vector::ZERO {
            // A rocket that outruns gravity has only the one solution.
            bracket = self.next_bracket(bracket.in_reach).unwrap_or(bracket);
        }
        let time = self.bisect(bracket);
        let direction = self.aim_point(time).unit_or(Vector::X.to_f64());

        let has_drift = shot.has_forces() || shot.inherited != Vector::ZERO;
        let is_approximate = shot.quadratic_drag > 0.0 || (shot.acceleration != 0.0 && has_drift);
        if time > 0.0 && is_approximate {
            self.refine(direction * time)
        } else {
            Some((direction, time))
        }
    }

    fn drift(&self, time: f64) -> DVector<N> {
        let shot = self.ballistics;
        let DragIntegral { first, second, .. } = DragIntegral::new(shot.drag, time);
        shot.inherited.to_f64() * first
            + shot.gravity.to_f64() * second
            + shot.wind.to_f64() * (time - first)
    }

    fn reach(&self, time: f64) -> f64 {
        let shot = self.ballistics;
        let speed = f64::from(shot.speed);
        let acceleration = f64::from(shot.acceleration);
        let time_accelerating = match shot.speed_limit {
            Some(limit) if acceleration != 0.0 => {
                let time_to_limit = (f64::from(limit) - speed) / acceleration;
                time_to_limit.max(0.0).min(time)
            }
            _ => time,
        };
        let whole = DragIntegral::new(shot.drag, time);
        let at_limit = DragIntegral::new(shot.drag, time - time_accelerating);
        f64::from(shot.barrel)
            + speed * whole.first
            + acceleration * (whole.second - at_limit.second)
    }

    /// Where to point, relative to the pivot, for a meeting at `time`.
    fn aim_point(&self, time: f64) -> DVector<N> {
        self.offset + self.velocity * time - self.drift(time)
    }

    /// By how much the best shot falls short of the target at `time`.
    fn shortfall(&self, time: f64) -> f64 {
        self.aim_point(time).length() - self.reach(time)
    }

    /// A time that is too early for any shot to have arrived.
    fn earliest_time(&self) -> f64 {
        let shot = self.ballistics;
        let shot_speed = shot.speed + shot.inherited.length() + shot.wind.length();
        let closing_speed = f64::from(shot_speed) + self.velocity.length();
        let acceleration = f64::from(shot.gravity.length() + shot.acceleration.abs());
        let distance = self.offset.length() - f64::from(shot.barrel);
        let by_speed = distance / (2.0 * closing_speed);
        let by_acceleration = (distance / acceleration).sqrt();
        by_speed.min(by_acceleration).max(1e-9)
    }

    /// Brackets the time at which the target first comes within reach.
    fn first_bracket(&self) -> Option<Bracket> {
        // Two samples past the lifetime are needed to see a dip that lies just within it.
        let time_limit = self.ballistics.lifetime * GROWTH * GROWTH;
        let mut time = self.earliest_time();
        let mut last_time = 0.0;
        let mut time_before_last = 0.0;
        let mut last_shortfall = self.shortfall(0.0);
        let mut was_falling = false;
        while time < MAX_SECONDS && time < time_limit {
            let shortfall = self.shortfall(time);
            if shortfall <= 0.0 {
                return Some(Bracket {
                    out_of_reach: last_time,
                    in_reach: time,
                });
            }
            // Near the limit of the shot's range, both roots can lie between two samples.
            if was_falling && shortfall > last_shortfall {
                let closest = self.time_of_least_shortfall(time_before_last, time);
                if self.shortfall(closest) <= 0.0 {
                    return Some(Bracket {
                        out_of_reach: time_before_last,
                        in_reach: closest,
                    });
                }
            }
            was_falling = shortfall < last_shortfall;
            last_shortfall = shortfall;
            time_before_last = last_time;
            last_time = time;
            time *= GROWTH;
        }
        None
    }

    /// Brackets the time after `time` at which the target goes out of reach again. That is the high
    /// arc.
    fn next_bracket(&self, mut time: f64) -> Option<Bracket> {
        while time < MAX_SECONDS {
            if self.shortfall(time) > 0.0 {
                return Some(Bracket {
                    out_of_reach: time,
                    in_reach: time / GROWTH,
                });
            }
            time *= GROWTH;
        }
        None
    }

    fn bisect(&self, mut bracket: Bracket) -> f64 {
        for _ in 0..BISECTION_STEPS {
            let middle = (bracket.out_of_reach + bracket.in_reach) / 2.0;
            if self.shortfall(middle) > 0.0 {
                bracket.out_of_reach = middle;
            } else {
                bracket.in_reach = middle;
            }
        }
        (bracket.out_of_reach + bracket.in_reach) / 2.0
    }

    /// A ternary search, with its two probes near the middle.
    fn time_of_least_shortfall(&self, mut from: f64, mut to: f64) -> f64 {
        for _ in 0..MINIMUM_STEPS {
            let left = from + (to - from) * 0.45;
            let right = from + (to - from) * 0.55;
            if self.shortfall(left) < self.shortfall(right) {
                to = right;
            } else {
                from = left;
            }
        }
        (from + to) / 2.0
    }

    /// Improves a guess by Newton's method. A guess is the direction times the time of flight.
    fn refine(&self, mut guess: DVector<N>) -> Option<(DVector<N>, f64)> {
        let mut miss = self.miss(guess);
        'improve: for _ in 0..NEWTON_STEPS {
            let time = guess.length();
            if !(0.0..=MAX_SECONDS).contains(&time) {
                return None;
            }
            if miss.length() <= TOLERANCE * self.offset.length() {
                return Some((guess / time, time));
            }
            // A step that overshoots is shortened until it helps.
            let step = self.newton_step(guess, miss);
            for fraction in [1.0, 0.5, 0.2, 0.05] {
                let next = guess - step * fraction;
                let next_miss = self.miss(next);
                if next_miss.length() < miss.length() {
                    guess = next;
                    miss = next_miss;
                    continue 'improve;
                }
            }
            return None;
        }
        None
    }

    /// Where a simulated shot ends, relative to the target.
    fn miss(&self, guess: DVector<N>) -> DVector<3> {
        let time = guess.length();
        let direction = (guess / time).to_f32();
        let flight = self.ballistics.flight(direction, time, FLIGHT_STEPS);
        let end = flight.last().map_or(Vector::ZERO, |end| end.position);
        (end.to_f64() - self.offset - self.velocity * time).resize()
    }

    /// What to subtract from `guess` to cancel `miss`. It is at most 0.4 of the guess's length.
    fn newton_step(&self, guess: DVector<N>, miss: DVector<3>) -> DVector<N> {
        // The columns of the Jacobian, by finite differences. In 2D the third is the identity's.
        let time = guess.length();
        let nudge = time * 2e-3;
        let [x, y, z] = [0, 1, 2].map(|axis| {
            if axis < N {
                (self.miss(guess + Vector::axis(axis).to_f64() * nudge) - miss) / nudge
            } else {
                Vec3::Z.to_f64()
            }
        });
        // Cramer's rule.
        let adjugate = [y.cross(z), z.cross(x), x.cross(y)];
        let step = Vector(adjugate.map(|row| row.dot(miss))) / x.dot(y.cross(z));
        step.resize() * (0.4 * time / step.length()).min(1.0)
    }
}
