//! How a projectile is shown. The library only passes these on.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::{Colour, Coords, Tag};

/// How a projectile is drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Look {
    /// The name of its sprite.
    pub sprite: Option<String>,
    /// The name of its mesh.
    pub mesh: Option<String>,
    /// Its tint; white by default.
    pub colour: Colour,
    /// Its full size before `scale`; by default that of its hitbox, or 1 for a point.
    pub size: Option<Coords>,
    /// Higher layers are drawn later.
    pub layer: i32,
    /// It faces along its flight, as it does by default.
    pub faces: bool,
    /// Its instances come in launch order, so that overlapping ones do not flicker. This costs a sort.
    pub ordered: bool,
    /// It adds its light to what is behind it.
    pub additive: bool,
}

impl Default for Look {
    fn default() -> Self {
        let colour = Colour::WHITE;
        Self {
            sprite: None,
            mesh: None,
            colour,
            size: None,
            layer: 0,
            faces: true,
            ordered: false,
            additive: false,
        }
    }
}

impl Look {
    pub(super) fn checks(&self, dimensions: Option<usize>) -> [Checked; 1] {
        [check::some(self.size, |size| {
            check::coords("size", size, dimensions)?;
            size.as_slice()
                .iter()
                .try_for_each(|&side| check::not_negative("size", side))
        })]
    }

    /// Looks that agree on this can be drawn together.
    pub(crate) fn batch_order(&self, other: &Self) -> std::cmp::Ordering {
        let [ours, theirs] = [self, other].map(|look| {
            (
                look.layer,
                &look.sprite,
                &look.mesh,
                look.additive,
                look.ordered,
            )
        });
        ours.cmp(&theirs)
    }
}

/// The names of a projectile's effects. Each that is named gets a start event and a stop event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Effects {
    /// Shown where it is launched, once for a volley.
    pub muzzle: Option<Tag>,
    /// Its visible body: from the end of its first tick, if it lives that long, until it ends.
    pub flight: Option<Tag>,
    /// Shown at each hit or detonation.
    pub hit: Option<Tag>,
    /// How long the muzzle effect lasts; 0.1 seconds by default.
    pub muzzle_time: f64,
    /// How long the hit effect lasts; 0.5 seconds by default.
    pub hit_time: f64,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            muzzle: None,
            flight: None,
            hit: None,
            muzzle_time: 0.1,
            hit_time: 0.5,
        }
    }
}

impl Effects {
    pub(super) fn checks(&self) -> [Checked; 2] {
        [
            check::interval("muzzle_time", self.muzzle_time),
            check::interval("hit_time", self.hit_time),
        ]
    }
}
