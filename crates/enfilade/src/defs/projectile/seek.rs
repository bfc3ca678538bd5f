//! Projectiles that choose their own targets.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::defs::Strategy;
use crate::tag::Tag;

/// When and how a projectile chooses a new target. It skips bodies that it has hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Seek {
    /// Whether it chooses a target at launch, if it was given none; true by default.
    pub on_launch: bool,
    /// Whether it chooses a new target after each body that it pierces.
    pub on_hit: bool,
    /// Whether it chooses a target in each tick that it begins without one; true by default.
    pub on_loss: bool,
    /// How far it looks; by default without limit.
    pub range: Option<f32>,
    /// The half angle in degrees of the cone about its heading in which it looks; 180 by default.
    pub cone: f32,
    /// The target set to which candidates are limited.
    pub set: Option<Tag>,
    /// How it chooses among candidates.
    pub strategy: Strategy,
    /// Whether it turns to a new target instantly, instead of by homing. A hitscan always does.
    pub snap: bool,
}

impl Default for Seek {
    fn default() -> Self {
        Self {
            on_launch: true,
            on_hit: false,
            on_loss: true,
            range: None,
            cone: 180.0,
            set: None,
            strategy: Strategy::Nearest,
            snap: false,
        }
    }
}

impl Seek {
    pub(crate) fn checks(&self) -> [Checked; 2] {
        [
            check::some(self.range, |range| check::positive("range", range)),
            check::range("cone", self.cone, 0.0, 180.0),
        ]
    }
}
