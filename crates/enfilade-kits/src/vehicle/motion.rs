//! A vehicle, and how it moves.

use enfilade::{Error, Rotation, Vec2, Vec3, check};

use super::definition::MOST_WIDTHS;
use super::{Crash, Drive, Parts, VehicleDef};

/// A vehicle. It belongs to no world and no loop: the host calls [`tick`](Self::tick).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vehicle {
    pub(super) def: VehicleDef,
    pub(super) state: VehicleState,
    is_mourned: bool,
}

/// All that there is to show of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleState {
    /// The ground under its middle.
    pub position: Vec3,
    /// From -180 to 180 degrees.
    pub heading: f32,
    /// Along its heading; negative in reverse.
    pub speed: f32,
    /// Its speed to the left, after a knock.
    pub slip: f32,
    /// Its front wheels' angle in degrees, to the left.
    pub steer_angle: f32,
    /// What it has left.
    pub health: f32,
    /// Its health has reached 0, for good. It rolls to a stop.
    pub destroyed: bool,
}

/// What happened in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Its hardest crash into a wall.
    pub crash: Option<Crash>,
    /// It has been destroyed, in this tick or since the last. This is given once.
    pub destroyed: bool,
}

impl VehicleState {
    /// The unit vector along its heading.
    pub fn forward(&self) -> Vec3 {
        direction_of(self.heading)
    }

    /// The turn that takes +x to its heading.
    pub fn rotation(&self) -> Rotation<3> {
        Rotation::yaw_pitch_roll(self.heading, 0.0, 0.0)
    }

    /// Its speed and slip together.
    pub fn velocity(&self) -> Vec3 {
        self.forward() * self.speed + left_of(self.forward()) * self.slip
    }

    pub(super) fn set_velocity(&mut self, velocity: Vec3) {
        (self.speed, self.slip) = (
            velocity.dot(self.forward()),
            velocity.dot(left_of(self.forward())),
        );
    }
}

fn direction_of(heading: f32) -> Vec3 {
    let [cos, sin] = Vec2::from_angle(heading).0;
    [cos, 0.0, -sin].into()
}

pub(super) fn heading_of(direction: Vec3) -> f32 {
    Rotation::facing([direction[0], -direction[2]]).angle()
}

fn left_of(forward: Vec3) -> Vec3 {
    [forward[2], 0.0, -forward[0]].into()
}

/// The same direction, from -180 to 180.
pub(super) fn wrapped(degrees: f32) -> f32 {
    libm::remainderf(degrees, 360.0)
}

fn toward(value: f32, goal: f32, most: f32) -> f32 {
    goal.clamp(value - most, value + most)
}

impl Vehicle {
    /// A vehicle at rest, with its wheel straight.
    pub fn new(def: VehicleDef, position: impl Into<Vec3>, heading: f32) -> Result<Self, Error> {
        let position = position.into();
        def.faults().first()?;
        check::vector("position", position)?;
        check::number("heading", heading)?;
        let (heading, health) = (wrapped(heading), def.health);
        let state = VehicleState {
            position,
            heading,
            speed: 0.0,
            slip: 0.0,
            steer_angle: 0.0,
            health,
            destroyed: false,
        };
        Ok(Self {
            def,
            state,
            is_mourned: false,
        })
    }

    /// How it handles.
    pub fn def(&self) -> &VehicleDef {
        &self.def
    }

    /// Where it is, and how it fares.
    pub fn state(&self) -> &VehicleState {
        &self.state
    }

    /// Sets its health, up to that of a new one. At 0 it is destroyed, and nothing then repairs it.
    pub fn set_health(&mut self, health: f32) -> Result<(), Error> {
        check::not_negative("health", health)?;
        self.change_health(health);
        Ok(())
    }

    pub(super) fn change_health(&mut self, health: f32) {
        self.state.destroyed |= health <= 0.0;
        self.state.health = if self.state.destroyed {
            0.0
        } else {
            health.min(self.def.health)
        };
    }

    /// Runs it for up to a second. A long tick is cut into short moves, so it passes through no wall.
    pub fn tick(
        &mut self,
        seconds: f32,
        Parts {
            controller,
            renderer,
            mut collider,
        }: Parts<'_>,
    ) -> Result<Report, Error> {
        check::range("seconds", seconds, 0.0, 1.0)?;
        let controller = controller.filter(|_| !self.state.destroyed);
        let Drive { throttle, steering } = controller
            .map(|driver| driver.drive(&self.state))
            .unwrap_or_default();
        let [throttle, steering] = [throttle, steering].map(|push| {
            if push.is_nan() {
                0.0
            } else {
                push.clamp(-1.0, 1.0)
            }
        });

        let fastest = self
            .def
            .top_speed
            .max(self.def.reverse_top_speed)
            .max(self.state.velocity().length());
        let moves =
            ((fastest / self.def.radius()).min(4.0 * MOST_WIDTHS) * 2.0).max(60.0) * seconds;
        // Not rounded up from a hair over, so that a sixtieth of a second is one move.
        let moves = (moves - 1e-3).ceil().max(1.0);
        let mut report = Report::default();
        for _ in 0..moves as u32 {
            self.roll(throttle, steering, seconds / moves);
            let crash = collider
                .as_mut()
                .and_then(|collider| self.leave_walls(&mut **collider, seconds / moves));
            report.crash = Crash::harder(report.crash, crash);
        }
        report.destroyed = self.state.destroyed && !self.is_mourned;
        self.is_mourned = self.state.destroyed;
        if let Some(renderer) = renderer {
            renderer.show(&self.state);
        }
        Ok(report)
    }

    fn roll(&mut self, throttle: f32, steering: f32, seconds: f32) {
        let (def, before) = (&self.def, self.state);
        let steer_angle = toward(
            before.steer_angle,
            steering * def.max_steer,
            def.steer_rate * seconds,
        );
        let wheel = (before.steer_angle + steer_angle) / 2.0;

        let thrust = throttle
            * if throttle > 0.0 {
                def.acceleration
            } else {
                def.reverse_acceleration
            };
        let friction = def.friction + def.steering_friction * wheel.abs() / def.max_steer;
        // A knock can take it past a top speed, and only friction then slows it.
        let coasting = toward(before.speed, 0.0, friction * seconds);
        let speed = toward(before.speed + thrust * seconds, 0.0, friction * seconds).clamp(
            (-def.reverse_top_speed).min(coasting),
            def.top_speed.max(coasting),
        );
        let slip = toward(before.slip, 0.0, def.grip * seconds);

        let distance = (before.speed + speed) / 2.0 * seconds;
        let turn = distance * wheel / def.radius_factor;
        let forward = direction_of(before.heading + turn / 2.0);
        let position = before.position
            + forward * distance
            + left_of(forward) * ((before.slip + slip) / 2.0 * seconds);
        self.state = VehicleState {
            position,
            heading: wrapped(before.heading + turn),
            speed,
            slip,
            steer_angle,
            ..before
        };
    }
}
