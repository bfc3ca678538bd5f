//! Where to point so that a shot meets a moving target.

mod curved;
mod straight;

use self::curved::CurvedShot;
pub(crate) use self::straight::StraightShot;
use super::{Dynamics, Integrator, Motion, Steering};
use crate::math::Vector;
use crate::time::{Span, Time};

/// Everything about a shot's flight that matters for aiming it. [`solve`](Self::solve) finds the
/// aim.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ballistics<const N: usize> {
    /// The muzzle speed, in units per second.
    pub speed: f32,
    /// The distance from the pivot to the muzzle.
    pub barrel: f32,
    /// The velocity that the shot inherits from its carrier.
    pub inherited: Vector<N>,
    /// The acceleration due to gravity, in units per second squared.
    pub gravity: Vector<N>,
    /// The velocity of the air, toward which drag pulls the shot.
    pub wind: Vector<N>,
    /// The coefficient of linear drag, per second.
    pub drag: f32,
    /// The coefficient of quadratic drag, per unit of length.
    pub quadratic_drag: f32,
    /// The acceleration along the shot's heading, in units per second squared.
    pub acceleration: f32,
    /// The speed at which that acceleration stops.
    pub speed_limit: Option<f32>,
    /// The seconds within which the shot must arrive.
    pub lifetime: f64,
    /// Whether to take the high arc where there are two.
    pub lob: bool,
}

/// An aim at which a shot meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution<const N: usize> {
    /// The unit vector to fire along.
    pub direction: Vector<N>,
    /// The seconds from firing until they meet.
    pub time: f64,
    /// The point where they meet.
    pub point: Vector<N>,
}

impl<const N: usize> Ballistics<N> {
    /// Describes a shot that flies straight at a steady speed, in units per second.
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

    /// Returns the aim from `pivot` that meets a target which keeps its velocity, or `None` if no
    /// shot can.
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
            let shot = CurvedShot {
                ballistics: self,
                offset,
                velocity,
            };
            shot.intercept()?
        };
        let solution = Solution {
            direction: direction.to_f32(),
            time,
            point: (pivot + offset + velocity * time).to_f32(),
        };
        let is_finite = solution.direction.is_finite() && solution.point.is_finite();
        (time <= self.lifetime && is_finite).then_some(solution)
    }

    pub(crate) fn is_straight(&self) -> bool {
        !self.has_forces() && self.acceleration == 0.0
    }

    #[inline]
    fn has_forces(&self) -> bool {
        self.gravity != Vector::ZERO || self.drag + self.quadratic_drag > 0.0
    }

    /// Simulates a shot from the pivot. It gives the motion at the muzzle, and after each of
    /// `steps` equal steps up to `seconds`.
    pub(crate) fn flight(
        &self,
        direction: Vector<N>,
        seconds: f64,
        steps: u32,
    ) -> impl Iterator<Item = Motion<N>> {
        let step = Span {
            start: Time::ZERO,
            end: Time::from_seconds(seconds / f64::from(steps)),
        };
        let integrator = Integrator::new(self.dynamics(), step);
        let steering = Steering {
            turn_rate: 0.0,
            axis: Vector::ZERO,
            acceleration: self.acceleration,
            push: Vector::ZERO,
        };
        let muzzle = direction * self.barrel;
        let velocity = direction * self.speed + self.inherited;
        let start = Motion::new(muzzle, velocity, direction);
        let advance = move |&motion: &Motion<N>| Some(integrator.fly(motion, &steering));
        std::iter::successors(Some(start), advance).take(steps as usize + 1)
    }

    fn dynamics(&self) -> Dynamics<N> {
        let speed_limits = match self.speed_limit {
            Some(min) if self.acceleration < 0.0 => Some([min, f32::INFINITY]),
            Some(max) => Some([f32::NEG_INFINITY, max]),
            None => None,
        };
        Dynamics {
            gravity: self.gravity,
            wind: self.wind,
            drag: self.drag,
            quadratic_drag: self.quadratic_drag,
            speed_limits,
            steered: self.acceleration != 0.0,
            ..Dynamics::default()
        }
    }
}
