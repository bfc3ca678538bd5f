//! How a vehicle handles.

use enfilade::Vec3;
use enfilade::check::{self, Faults};
use serde::Deserialize;

/// The most widths of its own that a vehicle covers in a second. This bounds the work of a tick.
pub(super) const MOST_WIDTHS: f32 = 1000.0;

/// How a vehicle handles. The defaults are those of a car, in metres.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct VehicleDef {
    /// Its length, height and width.
    pub size: Vec3,
    /// Shares out the push when two vehicles meet.
    pub mass: f32,
    /// At full throttle, before friction.
    pub acceleration: f32,
    /// In full reverse, which is also its brake.
    pub reverse_acceleration: f32,
    /// Forward.
    pub top_speed: f32,
    /// Backward.
    pub reverse_top_speed: f32,
    /// The speed that it loses each second, throttle or no.
    pub friction: f32,
    /// What it loses besides at full lock, and in proportion below that.
    pub steering_friction: f32,
    /// The sideways speed that it loses each second, after a knock.
    pub grip: f32,
    /// How fast its wheel turns, in degrees a second.
    pub steer_rate: f32,
    /// Its wheel's largest angle.
    pub max_steer: f32,
    /// It turns on a radius of this over its wheel's angle in radians.
    pub radius_factor: f32,
    /// When new.
    pub health: f32,
    /// A crash at up to this speed does it no harm.
    pub impact_resistance: f32,
    /// The damage for each unit of a crash's speed past that.
    pub impact_damage: f32,
}

impl Default for VehicleDef {
    fn default() -> Self {
        Self {
            size: [4.4, 1.5, 2.0].into(),
            mass: 1000.0,
            acceleration: 14.0,
            reverse_acceleration: 12.0,
            top_speed: 25.0,
            reverse_top_speed: 10.0,
            friction: 2.0,
            steering_friction: 4.0,
            grip: 30.0,
            steer_rate: 120.0,
            max_steer: 35.0,
            radius_factor: 5.0,
            health: 100.0,
            impact_resistance: 8.0,
            impact_damage: 2.0,
        }
    }
}

impl VehicleDef {
    /// What [`Vehicle::new`](super::Vehicle::new) would refuse it for.
    pub fn faults(&self) -> Faults {
        let [length, _, width] = self.size.0;
        let mut faults = Faults::of(self.size.0.map(|side| check::positive("size", side)));
        let fastest = f64::from(if faults.0.is_empty() {
            width * MOST_WIDTHS
        } else {
            f32::MAX
        });
        faults.note([
            check::that(
                "size",
                length >= width,
                "must be at least as long as it is wide",
            ),
            check::positive("mass", self.mass),
            check::not_negative("acceleration", self.acceleration),
            check::not_negative("reverse_acceleration", self.reverse_acceleration),
            check::range("top_speed", self.top_speed, 0.0, fastest),
            check::range("reverse_top_speed", self.reverse_top_speed, 0.0, fastest),
            check::not_negative("friction", self.friction),
            check::not_negative("steering_friction", self.steering_friction),
            check::positive("grip", self.grip),
            check::positive("steer_rate", self.steer_rate),
            check::range("max_steer", self.max_steer, 1e-3, 90.0),
            check::positive("radius_factor", self.radius_factor),
            check::positive("health", self.health),
            check::not_negative("impact_resistance", self.impact_resistance),
            check::not_negative("impact_damage", self.impact_damage),
        ]);
        faults
    }

    pub(super) fn radius(&self) -> f32 {
        self.size[2] / 2.0
    }
}
