//! The state of one projectile's flight.

use serde::Serialize;

use crate::limits::EDGE_OF_SPACE;
use crate::math::for_each_axis;
use crate::math::{Real, Vector};

/// The position and velocity of a projectile, or of one in each lane. Heading and speed are kept
/// apart, so that a projectile keeps its heading through zero speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(bound(serialize = "Vector<N, T>: Serialize, T: Serialize"))]
pub(crate) struct Motion<const N: usize, T = f32> {
    pub position: Vector<N, T>,
    /// A unit vector.
    pub heading: Vector<N, T>,
    /// Negative when it flies backward.
    pub speed: T,
}

impl<const N: usize, T: Real> Motion<N, T> {
    #[cfg_attr(optimised, inline(always))]
    pub fn velocity(&self) -> Vector<N, T> {
        self.heading * self.speed
    }

    /// This, but `other` where a condition holds.
    #[cfg_attr(optimised, inline(always))]
    pub fn unless(mut self, condition: T::Mask, other: &Self) -> Self {
        for_each_axis!(axis, N, {
            self.position[axis] = T::select(condition, other.position[axis], self.position[axis]);
            self.heading[axis] = T::select(condition, other.heading[axis], self.heading[axis]);
        });
        self.speed = T::select(condition, other.speed, self.speed);
        self
    }

    /// A projectile that was flying backward goes on doing so, and one that stops keeps its
    /// heading.
    #[cfg_attr(optimised, inline(always))]
    pub fn set_velocity(&mut self, velocity: Vector<N, T>) {
        let length = velocity.length();
        let zero = length.constant(0.0);
        let is_backward = self.speed.less_than(zero);
        let speed = T::select(is_backward, -length, length).flush_to_zero();
        let is_moving = zero.less_than(speed.abs());
        let scale = length.constant(1.0) / speed;
        for_each_axis!(axis, N, {
            let heading = (velocity[axis] * scale).flush_to_zero();
            self.heading[axis] = T::select(is_moving, heading, self.heading[axis]);
        });
        self.speed = speed;
    }
}

impl<const N: usize> Motion<N> {
    /// Keeps the speed finite where it can be multiplied again and again, as by bounces.
    pub fn capped(self) -> Self {
        Self {
            speed: self.speed.clamp(-EDGE_OF_SPACE, EDGE_OF_SPACE),
            ..self
        }
    }

    #[inline]
    pub fn new(position: Vector<N>, velocity: Vector<N>, heading_at_rest: Vector<N>) -> Self {
        let mut motion = Self {
            position,
            heading: heading_at_rest,
            speed: 0.0,
        };
        motion.set_velocity(velocity);
        motion
    }
}

/// A projectile's own turn and acceleration, which can differ between projectiles of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(bound(serialize = "Vector<N, T>: Serialize, Vector<3, T>: Serialize, T: Serialize"))]
pub(crate) struct Steering<const N: usize, T = f32> {
    /// In degrees per second.
    pub turn_rate: T,
    /// The unit axis of the turn. It is unused in 2D.
    pub axis: Vector<3, T>,
    /// Along the heading.
    pub acceleration: T,
    /// The acceleration from force fields, or in [`FlightMode::WholeFrames`] an extra velocity.
    pub push: Vector<N, T>,
}

impl<const N: usize> Steering<N> {
    pub const NONE: Self = Self {
        turn_rate: 0.0,
        axis: Vector::ZERO,
        acceleration: 0.0,
        push: Vector::ZERO,
    };
}

/// How a projectile is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum FlightMode {
    /// With no turn or acceleration of its own.
    Coasting,
    /// By its [`Steering`] as well.
    Steered,
    /// As in BulletML: its speed and heading change only at the end of each 1/60 s.
    WholeFrames,
    /// In the frame of a body, or around a point.
    Attached,
    /// Stuck to something, or come to rest on it.
    Resting,
    /// Still and harmless, before its life begins.
    Delayed,
}

impl FlightMode {
    pub const COUNT: usize = Self::Delayed as usize + 1;

    #[inline]
    pub fn is_in_flight(self) -> bool {
        !matches!(self, Self::Resting | Self::Delayed)
    }
}
