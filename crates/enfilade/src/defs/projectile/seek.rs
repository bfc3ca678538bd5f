//! Projectiles that pick their own targets.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::defs::Strategy;
use crate::tag::Tag;

/// When and how a projectile picks a new target. It passes over what it has hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Seek {
    /// As it is launched, if it has been given none; on by default.
    pub on_launch: bool,
    /// After each body that it pierces.
    pub on_hit: bool,
    /// In each tick that it begins without one; on by default.
    pub on_loss: bool,
    /// How far it looks; by default without limit.
    pub range: Option<f32>,
    /// The half angle that it looks in, about its heading; 180 by default.
    pub cone: f32,
    /// Only bodies in this set are candidates.
    pub set: Option<Tag>,
    /// How it chooses among them.
    pub strategy: Strategy,
    /// It turns to its new target at once, rather than by homing. A hitscan always does.
    pub snap: bool,
}

impl Default for Seek {
    fn default() -> Self {
        let strategy = Strategy::Nearest;
        Self {
            on_launch: true,
            on_hit: false,
            on_loss: true,
            range: None,
            cone: 180.0,
            set: None,
            strategy,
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
