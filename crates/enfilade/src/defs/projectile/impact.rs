//! The parts of a definition that say what happens when a projectile arrives.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::{Definitions, UNLIMITED, limits, spelling};

/// Bouncing off walls and solid bodies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Bounce {
    /// How many times, after which the next wall is a hit; unlimited by default.
    #[serde(deserialize_with = "spelling::count_or_unlimited")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub count: u32,
    /// The share of its velocity along the normal that it keeps; 1 by default.
    pub restitution: f32,
    /// The coefficient of friction, in bounces and in sliding.
    pub friction: f32,
    /// The steepest angle to the surface at which it bounces rather than hits; 90 by default.
    pub max_angle: f32,
    /// It bounces off all bodies, not only solid ones.
    pub bodies: bool,
}

impl Default for Bounce {
    fn default() -> Self {
        Self {
            count: UNLIMITED,
            restitution: 1.0,
            friction: 0.0,
            max_angle: 90.0,
            bodies: false,
        }
    }
}

impl Bounce {
    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::range("restitution", self.restitution, 0.0, 2.0),
            check::range("friction", self.friction, 0.0, 100.0),
            check::range("max_angle", self.max_angle, 0.0, 90.0),
        ]
    }
}

/// What a projectile does at a tagged surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// It hits and ends, whatever pierce or bounces it has left.
    Stop,
    /// It bounces, by its `bounce` if it has one.
    Bounce,
    /// It hits and goes through, losing this much speed for each unit of thickness, and damage in proportion.
    /// Without the speed to get through, it stops.
    Pass(f32),
}

impl Response {
    pub(super) fn check(&self) -> Checked {
        if let Self::Pass(cost) = *self {
            check::not_negative("pass", cost)
        } else {
            Ok(())
        }
    }
}

/// How something weakens from its centre to its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Falloff {
    /// Not at all.
    #[default]
    None,
    /// Steadily, to nothing.
    Linear,
}

impl Falloff {
    pub(crate) fn at(self, distance: f32, radius: f32) -> f32 {
        match self {
            Self::None => 1.0,
            Self::Linear => (1.0 - distance / radius).clamp(0.0, 1.0),
        }
    }
}

/// Damage to every body near a hit that walls do not shield.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Splash {
    /// Measured to a body's surface.
    pub radius: f32,
    /// At the centre.
    #[serde(default)]
    pub damage: f32,
    /// Of both damage and impulse.
    #[serde(default)]
    pub falloff: Falloff,
    /// The push away from the centre.
    #[serde(default)]
    pub impulse: f32,
}

impl Splash {
    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::positive("radius", self.radius),
            check::not_negative("damage", self.damage),
            check::number("impulse", self.impulse),
        ]
    }
}

/// Less damage further from where the projectile was launched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DamageFalloff {
    /// The distance up to which damage is whole.
    #[serde(default)]
    pub start: f32,
    /// The distance from which it is least.
    pub end: f32,
    /// The share that is left there.
    #[serde(default)]
    pub least: f32,
}

impl DamageFalloff {
    pub(crate) fn at(&self, distance: f32) -> f32 {
        1.0 + (self.least - 1.0)
            * ((distance - self.start) / (self.end - self.start)).clamp(0.0, 1.0)
    }

    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::not_negative("start", self.start),
            check::positive("end", self.end).and(check::that(
                "end",
                self.end > self.start,
                "must be above `start`",
            )),
            check::share("least", self.least),
        ]
    }
}

/// Critical hits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Critical {
    /// From 0 to 1.
    pub chance: f32,
    /// Of a critical hit's damage.
    pub multiplier: f32,
}

impl Critical {
    pub(super) fn checks(&self) -> [Checked; 2] {
        [
            check::share("chance", self.chance),
            check::range("multiplier", self.multiplier, 0.0, 1e6),
        ]
    }
}

/// What detonates a projectile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Fuse {
    /// Reaching this age.
    pub time: Option<f64>,
    /// Coming this near to the surface of a body that it could hit.
    pub proximity: Option<f32>,
}

impl Fuse {
    pub(super) fn checks(&self) -> [Checked; 3] {
        [
            check::that(
                "",
                self.time.is_some() || self.proximity.is_some(),
                "needs `time` or `proximity`",
            ),
            check::some(self.time, |time| check::interval("time", time)),
            check::some(self.proximity, |distance| {
                check::positive("proximity", distance)
            }),
        ]
    }
}

/// When children are launched.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// At each hit.
    #[default]
    Hit,
    /// When its lifetime ends.
    Expiry,
    /// When its fuse goes off.
    Detonation,
    /// Each time this many seconds have passed.
    Every(f64),
}

/// Sub-munitions. They take their parent's owner, team, target and user value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Child {
    /// The name of their definition.
    pub projectile: String,
    /// When they are launched; on a hit by default.
    pub on: Cue,
    /// How many; 1 by default.
    pub count: u32,
    /// The full angle over which they are spaced: about the parent's heading, or the normal of a wall that stopped
    /// it. 360 by default.
    pub spread: f32,
    /// Their own speed.
    pub speed: f32,
    /// The share of the parent's velocity that is added.
    pub inherit_velocity: f32,
}

impl Default for Child {
    fn default() -> Self {
        Self {
            projectile: String::new(),
            on: Cue::Hit,
            count: 1,
            spread: 360.0,
            speed: 0.0,
            inherit_velocity: 0.0,
        }
    }
}

impl Child {
    pub(super) fn checks(&self, all: &Definitions, has_fuse: bool) -> [Checked; 6] {
        [
            all.has_projectile("projectile", &self.projectile),
            match self.on {
                Cue::Every(interval) => check::interval("on.every", interval),
                cue => check::that(
                    "on",
                    cue != Cue::Detonation || has_fuse,
                    "is \"detonation\", but there is no `fuse`",
                ),
            },
            check::range("count", self.count, 1.0, limits::VOLLEY.into()),
            check::range("spread", self.spread, 0.0, 360.0),
            check::number("speed", self.speed),
            check::range("inherit_velocity", self.inherit_velocity, -10.0, 10.0),
        ]
    }
}
