//! How a vehicle handles.

use enfilade::Vec3;
use enfilade::check::{self, Faults};
use serde::Deserialize;

/// The highest top speed, in the vehicle's own widths per second. It bounds the work of a tick.
pub(super) const MAX_WIDTHS_PER_SECOND: f32 = 1000.0;

/// How a vehicle handles. The defaults are those of a car, in metres and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default)]
pub struct VehicleDef {
    /// Its length, height and width. It must be at least as long as it is wide.
    pub size: Vec3,
    /// Its mass. When two vehicles collide, the lighter is pushed more.
    pub mass: f32,
    /// Its acceleration at full throttle, before friction.
    pub acceleration: f32,
    /// Its acceleration in full reverse, which is also how hard it brakes.
    pub reverse_acceleration: f32,
    /// Its top speed forward, at most 1,000 times its width per second.
    pub top_speed: f32,
    /// Its top speed in reverse, with the same limit.
    pub reverse_top_speed: f32,
    /// The speed that it loses each second, whatever the throttle.
    pub friction: f32,
    /// The extra speed that it loses each second at full steering lock. At a smaller angle it loses
    /// less, in proportion.
    pub steering_friction: f32,
    /// The sideways speed that it loses each second, after a collision has made it slide.
    pub grip: f32,
    /// How fast its front wheels turn, in degrees per second.
    pub steer_rate: f32,
    /// The largest angle of its front wheels, in degrees.
    pub max_steer: f32,
    /// Its turning radius is this length divided by its front wheels' angle in radians.
    pub radius_factor: f32,
    /// The health that it starts with, and the most that it can have.
    pub health: f32,
    /// The highest closing speed at which a crash does it no damage.
    pub impact_resistance: f32,
    /// The damage for each unit of closing speed above
    /// [`impact_resistance`](Self::impact_resistance).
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
    /// Returns every reason for which [`Vehicle::new`](super::Vehicle::new) would refuse it.
    pub fn faults(&self) -> Faults {
        let [length, _, width] = self.size.0;
        let mut faults = Faults::of(self.size.0.map(|side| check::positive("size", side)));
        // A bad size is reported once, and not again as a bad top speed.
        let has_valid_size = faults.0.is_empty();
        let max_speed = if has_valid_size {
            width * MAX_WIDTHS_PER_SECOND
        } else {
            f32::MAX
        };
        faults.note([
            check::that(
                "size",
                length >= width,
                "must be at least as long as it is wide",
            ),
            check::positive("mass", self.mass),
            check::not_negative("acceleration", self.acceleration),
            check::not_negative("reverse_acceleration", self.reverse_acceleration),
            check::range("top_speed", self.top_speed, 0.0, max_speed.into()),
            check::range(
                "reverse_top_speed",
                self.reverse_top_speed,
                0.0,
                max_speed.into(),
            ),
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

    /// The radius of each disc of its footprint.
    pub(super) fn radius(&self) -> f32 {
        self.size[2] / 2.0
    }
}
