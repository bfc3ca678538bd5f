//! The parts of a definition that say what happens when a projectile hits or ends.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::defs::Definitions;
use crate::limits;
use crate::spelling::{self, UNLIMITED};

/// How a projectile bounces off walls and solid bodies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Bounce {
    /// How many times it bounces, after which the next wall is a hit; unlimited by default.
    #[serde(deserialize_with = "spelling::count_or_unlimited")]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub count: u32,
    /// The fraction of its velocity along the surface's normal that it keeps; 1 by default.
    pub restitution: f32,
    /// The coefficient of friction, in bounces and in sliding.
    pub friction: f32,
    /// The steepest angle to the surface, in degrees, at which it bounces rather than hits; 90 by
    /// default.
    pub max_angle: f32,
    /// Whether it bounces off all bodies, not only solid ones.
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
    /// It bounces, with the settings of its `bounce` if it has one.
    Bounce,
    /// It hits and penetrates, losing this much speed per unit of thickness, and damage in
    /// proportion. If it is too slow to get through, it stops.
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

/// How a splash or a force weakens from its centre to its radius.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Falloff {
    /// It is equally strong throughout.
    #[default]
    None,
    /// It weakens steadily, to nothing at the radius.
    Linear,
}

impl Falloff {
    /// The fraction of full strength at a distance from the centre.
    pub(crate) fn at(self, distance: f32, radius: f32) -> f32 {
        match self {
            Self::None => 1.0,
            Self::Linear => (1.0 - distance / radius).clamp(0.0, 1.0),
        }
    }
}

/// Area damage to every body near a hit or a detonation, unless a wall shields it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Splash {
    /// How far it reaches, measured to a body's surface.
    pub radius: f32,
    /// The damage at the centre.
    #[serde(default)]
    pub damage: f32,
    /// How the damage and the impulse weaken with distance.
    #[serde(default)]
    pub falloff: Falloff,
    /// The impulse that pushes bodies away from the centre.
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

/// How damage falls with the distance that a projectile has flown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DamageFalloff {
    /// The distance up to which damage is full.
    #[serde(default)]
    pub start: f32,
    /// The distance at which damage stops falling.
    pub end: f32,
    /// The fraction of the damage that is left at `end`, from 0 to 1.
    #[serde(default)]
    pub least: f32,
}

impl DamageFalloff {
    /// The fraction of full damage after a distance flown.
    pub(crate) fn at(&self, distance: f32) -> f32 {
        let fraction = (distance - self.start) / (self.end - self.start);
        1.0 + (self.least - 1.0) * fraction.clamp(0.0, 1.0)
    }

    pub(super) fn checks(&self) -> [Checked; 3] {
        let is_ordered = check::that("end", self.end > self.start, "must be above `start`");
        [
            check::not_negative("start", self.start),
            check::positive("end", self.end).and(is_ordered),
            check::share("least", self.least),
        ]
    }
}

/// A chance that a hit does more damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Critical {
    /// The probability that a hit is critical, from 0 to 1.
    pub chance: f32,
    /// Multiplies the damage of a critical hit.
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
    /// The age in seconds at which it detonates.
    pub time: Option<f64>,
    /// It detonates within this distance of the surface of a body that it could hit. It ignores
    /// what a wall or a solid body hides.
    pub proximity: Option<f32>,
}

impl Fuse {
    pub(super) fn checks(&self) -> [Checked; 3] {
        let is_set = self.time.is_some() || self.proximity.is_some();
        [
            check::that("", is_set, "needs `time` or `proximity`"),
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
    /// They are launched at each hit.
    #[default]
    Hit,
    /// They are launched when the parent's lifetime ends.
    Expiry,
    /// They are launched when the parent's fuse goes off.
    Detonation,
    /// They are launched each time this many seconds have passed.
    Every(f64),
}

/// Sub-munitions that a projectile launches. They take its owner, team, target and user value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Child {
    /// The name of their projectile definition.
    pub projectile: String,
    /// When they are launched; on a hit by default.
    pub on: Cue,
    /// How many are launched each time; 1 by default.
    pub count: u32,
    /// The full angle in degrees over which they are spaced; 360 by default. It is centred on the
    /// parent's heading, or on the normal of a wall that stopped it.
    pub spread: f32,
    /// Their launch speed, in units per second.
    pub speed: f32,
    /// The fraction of the parent's velocity that is added to theirs.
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
        let cue = match self.on {
            Cue::Every(interval) => check::interval("on.every", interval),
            Cue::Detonation => {
                check::that("on", has_fuse, "is \"detonation\", but there is no `fuse`")
            }
            Cue::Hit | Cue::Expiry => Ok(()),
        };
        [
            all.check_projectile_name("projectile", &self.projectile),
            cue,
            check::range("count", self.count, 1.0, limits::VOLLEY.into()),
            check::range("spread", self.spread, 0.0, 360.0),
            check::number("speed", self.speed),
            check::range("inherit_velocity", self.inherit_velocity, -10.0, 10.0),
        ]
    }
}
