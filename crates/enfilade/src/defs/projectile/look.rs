//! How a projectile is shown. The library only passes these on.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::colour::Colour;
use crate::math::Coords;
use crate::tag::Tag;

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
    /// Its drawing layer. Higher layers are drawn later, and so on top.
    pub layer: i32,
    /// Whether it is rotated to face along its heading; true by default.
    pub faces: bool,
    /// Whether its instances come in launch order, so that overlapping ones do not flicker. This
    /// costs a sort.
    pub ordered: bool,
    /// Whether it is drawn with additive blending.
    pub additive: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            sprite: None,
            mesh: None,
            colour: Colour::WHITE,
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
            for &side in size.as_slice() {
                check::not_negative("size", side)?;
            }
            Ok(())
        })]
    }

    /// The order of draw calls. Looks that are equal in it share a draw call.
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

/// The names of a projectile's effects. Each one that is named gets a start event and a stop event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Effects {
    /// The effect at the launch point, which plays once per volley.
    pub muzzle: Option<Tag>,
    /// The effect that follows it, from the end of its first tick until it ends. There is none if
    /// it ends sooner.
    pub flight: Option<Tag>,
    /// The effect at each hit or detonation.
    pub hit: Option<Tag>,
    /// The seconds for which the muzzle effect lasts; 0.1 by default.
    pub muzzle_time: f64,
    /// The seconds for which the hit effect lasts; 0.5 by default.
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
