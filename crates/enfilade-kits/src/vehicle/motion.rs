//! A vehicle, and how it moves.

use enfilade::{Error, Rotation, Vec3, check};

use super::definition::MAX_WIDTHS_PER_SECOND;
use super::heading::{direction_of, left_of, wrap_degrees};
use super::{Crash, Drive, Parts, VehicleDef};

const MIN_SUBSTEPS_PER_SECOND: f32 = 60.0;
/// A substep covers at most half a radius, so that no wall is too thin.
const SUBSTEPS_PER_RADIUS: f32 = 2.0;
/// Twice the highest top speed, as a collision can make a vehicle go faster than that.
const MAX_RADII_PER_SECOND: f32 = 4.0 * MAX_WIDTHS_PER_SECOND;
/// Keeps a rounding error from adding a substep, so that a sixtieth of a second takes one.
const SUBSTEP_SLOP: f32 = 1e-3;

/// A vehicle. It belongs to no world and no loop: the host calls [`tick`](Self::tick).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vehicle {
    pub(super) def: VehicleDef,
    pub(super) state: VehicleState,
    /// As its last tick began.
    pub(super) previous: VehicleState,
    has_reported_destruction: bool,
}

/// A vehicle's position, motion and health.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleState {
    /// The point on the ground under its centre.
    pub position: Vec3,
    /// Its heading, from -180 to 180 degrees.
    pub heading: f32,
    /// Its speed along its heading, which is negative in reverse.
    pub speed: f32,
    /// The speed at which it slides to its left, after a collision.
    pub slip: f32,
    /// The angle of its front wheels, in degrees to the left.
    pub steer_angle: f32,
    /// The health that it has left.
    pub health: f32,
    /// Whether its health has reached 0. It then rolls to a stop, and cannot be repaired.
    pub destroyed: bool,
}

/// What happened to a vehicle in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Its hardest crash into a wall, if it had one.
    pub crash: Option<Crash>,
    /// Whether it was destroyed in this tick or since the last. Only one report says so.
    pub destroyed: bool,
}

impl VehicleState {
    /// Returns the unit vector along its heading.
    pub fn forward(&self) -> Vec3 {
        direction_of(self.heading)
    }

    /// Returns the rotation that takes +x to its heading.
    pub fn rotation(&self) -> Rotation<3> {
        Rotation::yaw_pitch_roll(self.heading, 0.0, 0.0)
    }

    /// Returns its velocity, which combines its speed and its slip.
    pub fn velocity(&self) -> Vec3 {
        let forward = self.forward();
        forward * self.speed + left_of(forward) * self.slip
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec3) {
        let forward = self.forward();
        self.speed = velocity.dot(forward);
        self.slip = velocity.dot(left_of(forward));
    }
}

fn move_toward(value: f32, target: f32, max_change: f32) -> f32 {
    target.clamp(value - max_change, value + max_change)
}

fn clamp_input(value: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(-1.0, 1.0)
    }
}

impl Vehicle {
    /// Creates a vehicle at rest, with its wheels straight. `position` is the point on the ground
    /// under its centre, and `heading` is in degrees.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the position, the heading or a field of `def` is out of range.
    pub fn new(def: VehicleDef, position: impl Into<Vec3>, heading: f32) -> Result<Self, Error> {
        let position = position.into();
        def.faults().first()?;
        check::vector("position", position)?;
        check::number("heading", heading)?;
        let state = VehicleState {
            position,
            heading: wrap_degrees(heading),
            speed: 0.0,
            slip: 0.0,
            steer_angle: 0.0,
            health: def.health,
            destroyed: false,
        };
        Ok(Self {
            def,
            state,
            previous: state,
            has_reported_destruction: false,
        })
    }

    /// Returns the definition that it was created from.
    pub fn def(&self) -> &VehicleDef {
        &self.def
    }

    /// Returns its position, motion and health.
    pub fn state(&self) -> &VehicleState {
        &self.state
    }

    /// Sets its health, up to [`VehicleDef::health`]. At 0 it is destroyed, and later calls cannot
    /// repair it.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `health` is negative or out of range.
    pub fn set_health(&mut self, health: f32) -> Result<(), Error> {
        check::not_negative("health", health)?;
        self.set_health_clamped(health);
        Ok(())
    }

    pub(super) fn set_health_clamped(&mut self, health: f32) {
        if self.state.destroyed || health <= 0.0 {
            self.state.destroyed = true;
            self.state.health = 0.0;
        } else {
            self.state.health = health.min(self.def.health);
        }
    }

    /// Advances the vehicle by `seconds`. A long tick is cut into substeps, so that the vehicle
    /// passes through no wall.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if `seconds` is not from 0 to 1. The vehicle is then unchanged.
    pub fn tick(&mut self, seconds: f32, mut parts: Parts<'_>) -> Result<Report, Error> {
        check::range("seconds", seconds, 0.0, 1.0)?;
        let input = match parts.controller {
            Some(controller) if !self.state.destroyed => controller.drive(&self.state),
            _ => Drive::default(),
        };
        let input = Drive {
            throttle: clamp_input(input.throttle),
            steering: clamp_input(input.steering),
        };

        self.previous = self.state;
        let substeps = self.substep_count(seconds);
        let substep_seconds = seconds / substeps as f32;
        let mut report = Report::default();
        for _ in 0..substeps {
            self.integrate(input, substep_seconds);
            if let Some(collider) = parts.collider.as_deref_mut() {
                let crash = self.resolve_walls(collider, substep_seconds);
                report.crash = Crash::harder(report.crash, crash);
            }
        }
        report.destroyed = self.state.destroyed && !self.has_reported_destruction;
        self.has_reported_destruction = self.state.destroyed;
        if let Some(renderer) = parts.renderer {
            renderer.show(&self.state);
        }
        Ok(report)
    }

    fn substep_count(&self, seconds: f32) -> u32 {
        let top_speed = self.def.top_speed.max(self.def.reverse_top_speed);
        let max_speed = top_speed.max(self.state.velocity().length());
        let radii_per_second = (max_speed / self.def.radius()).min(MAX_RADII_PER_SECOND);
        let rate = (radii_per_second * SUBSTEPS_PER_RADIUS).max(MIN_SUBSTEPS_PER_SECOND);
        (rate * seconds - SUBSTEP_SLOP).ceil().max(1.0) as u32
    }

    /// Runs one substep with no walls. Each quantity is averaged over the substep.
    fn integrate(&mut self, input: Drive, seconds: f32) {
        let def = &self.def;
        let before = self.state;
        let target_angle = input.steering * def.max_steer;
        let steer_angle = move_toward(before.steer_angle, target_angle, def.steer_rate * seconds);
        let mean_steer_angle = (before.steer_angle + steer_angle) / 2.0;
        let speed = self.next_speed(input.throttle, mean_steer_angle, seconds);
        let slip = move_toward(before.slip, 0.0, def.grip * seconds);

        let distance = (before.speed + speed) / 2.0 * seconds;
        let slide = (before.slip + slip) / 2.0 * seconds;
        let turn = distance * mean_steer_angle / def.radius_factor;
        let forward = direction_of(before.heading + turn / 2.0);
        self.state = VehicleState {
            position: before.position + forward * distance + left_of(forward) * slide,
            heading: wrap_degrees(before.heading + turn),
            speed,
            slip,
            steer_angle,
            ..before
        };
    }

    fn next_speed(&self, throttle: f32, steer_angle: f32, seconds: f32) -> f32 {
        let def = &self.def;
        let acceleration = if throttle > 0.0 {
            def.acceleration
        } else {
            def.reverse_acceleration
        };
        let friction = def.friction + def.steering_friction * steer_angle.abs() / def.max_steer;
        let apply_friction = |speed: f32| move_toward(speed, 0.0, friction * seconds);
        let driven = apply_friction(self.state.speed + throttle * acceleration * seconds);
        // A collision can take it past a top speed, and only friction then slows it.
        let coasting = apply_friction(self.state.speed);
        let min_speed = (-def.reverse_top_speed).min(coasting);
        let max_speed = def.top_speed.max(coasting);
        driven.clamp(min_speed, max_speed)
    }
}
