//! The parts of a definition that say how a projectile moves, and that make it a laser.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};

/// Steering toward the point at which a projectile would meet its target. One that cannot turn
/// tightly enough flies away first, to make room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Homing {
    /// The fastest that it turns, in degrees per second.
    pub turn_rate: f32,
}

impl Homing {
    pub(super) fn check(self) -> Checked {
        check::positive("homing.turn_rate", self.turn_rate)?;
        check::turn_rate("homing.turn_rate", self.turn_rate)
    }
}

/// The mass and thrust of a projectile that forces act on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Physical {
    /// Its mass; 1 by default.
    pub mass: f32,
    /// A force that pushes it along its heading.
    pub thrust: f32,
    /// The seconds for which the thrust lasts; by default its whole life.
    pub burn: Option<f64>,
}

impl Default for Physical {
    fn default() -> Self {
        Self {
            mass: 1.0,
            thrust: 0.0,
            burn: None,
        }
    }
}

impl Physical {
    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::range("mass", self.mass, 1e-6, 1e9),
            check::number("thrust", self.thrust),
            check::some(self.burn, |burn| check::interval("burn", burn)),
        ]
    }
}

/// Flight relative to the projectile's owner, free of gravity and drag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Attach {
    /// Whether it rotates as the owner does, as well as moving with it.
    pub turns: bool,
    /// Swings it round the owner, in degrees per second.
    pub spin: f32,
    /// The age in seconds at which it lets go, and keeps the velocity that it had from the owner.
    /// By default it lets go when the owner is gone.
    pub release: Option<f64>,
}

impl Attach {
    pub(super) fn checks(&self) -> [Checked; 2] {
        [
            check::turn_rate("spin", self.spin),
            check::some(self.release, |age| check::interval("release", age)),
        ]
    }
}

/// A straight laser, which reaches forward from its position. It is immune, and passes through
/// walls and bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Laser {
    /// How far it reaches.
    pub length: f32,
    /// Its full width.
    pub width: f32,
    /// The seconds for which it shows, harmless, before its lifetime begins.
    #[serde(default)]
    pub warning: f64,
}

impl Laser {
    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::positive("length", self.length),
            check::positive("width", self.width),
            check::seconds("warning", self.warning),
        ]
    }
}

/// The tail of a curvy laser. It passes through bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Trail {
    /// How many seconds of the path behind the projectile also hurt.
    pub seconds: f64,
}
