//! The state of one projectile's flight.

use serde::Serialize;

use crate::math::{Real, Vector};

/// Heading and speed are kept apart, so that a projectile keeps its heading through zero speed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(bound(serialize = "Vector<N, T>: Serialize, T: Serialize"))]
pub(crate) struct Motion<const N: usize, T = f32> {
    pub position: Vector<N, T>,
    pub heading: Vector<N, T>,
    /// Negative when it flies backward.
    pub speed: T,
}

impl<const N: usize, T: Real> Motion<N, T> {
    #[cfg_attr(optimised, inline(always))]
    pub fn velocity(&self) -> Vector<N, T> {
        self.heading * self.speed
    }

    /// Takes on a velocity. One that was flying backward goes on doing so, and one that stops keeps its heading.
    #[cfg_attr(optimised, inline(always))]
    pub fn set_velocity(&mut self, velocity: Vector<N, T>) {
        let length = velocity.length();
        let speed =
            T::select(self.speed.less_than(length.constant(0.0)), -length, length).flush_to_zero();
        let (moving, scale) = (
            length.constant(0.0).less_than(speed.abs()),
            length.constant(1.0) / speed,
        );
        for axis in 0..N {
            self.heading[axis] = T::select(
                moving,
                (velocity[axis] * scale).flush_to_zero(),
                self.heading[axis],
            );
        }
        self.speed = speed;
    }
}

impl<const N: usize> Motion<N> {
    /// For what can multiply a speed again and again.
    pub fn capped(self) -> Self {
        Self {
            speed: self
                .speed
                .clamp(-crate::limits::EDGE_OF_SPACE, crate::limits::EDGE_OF_SPACE),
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

/// What can differ between projectiles of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(bound(serialize = "Vector<N, T>: Serialize, Vector<3, T>: Serialize, T: Serialize"))]
pub(crate) struct Steering<const N: usize, T = f32> {
    /// Degrees a second.
    pub turn_rate: T,
    /// Unused in 2D.
    pub axis: Vector<3, T>,
    pub acceleration: T,
    /// An acceleration from force fields; in whole-frame flight, an extra velocity.
    pub push: Vector<N, T>,
}

/// How a projectile is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum FlightMode {
    /// With no turn or acceleration of its own.
    Coasting,
    /// By its [`Steering`] as well.
    Steered,
    /// As BulletML has it: its speed and heading change only at the end of each 1/60 s.
    WholeFrames,
    /// In the frame of a body, or around a point.
    Attached,
    /// Straight through a wall.
    Penetrating,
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
