//! Waves that cancel projectiles.

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::math::Vector;
use crate::tag::Tag;

/// A growing circle or sphere. At the start of each tick it cancels the projectiles that it has
/// reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wave<const N: usize> {
    /// Its centre.
    pub position: Vector<N>,
    /// How fast its radius grows, in units per second.
    pub speed: f32,
    /// The radius at which it ends.
    pub radius: f32,
    /// The team whose projectiles it leaves alone.
    pub sparing: Option<Tag>,
    /// The seconds before it starts.
    #[serde(default)]
    pub delay: f64,
}

impl<const N: usize> Wave<N> {
    /// Makes a wave that starts now and spares no team.
    pub fn new(position: impl Into<Vector<N>>, speed: f32, radius: f32) -> Self {
        Self {
            position: position.into(),
            speed,
            radius,
            sparing: None,
            delay: 0.0,
        }
    }

    pub(crate) fn faults(&self) -> Faults {
        Faults::of([
            check::positive("speed", self.speed),
            check::positive("radius", self.radius),
            check::vector("position", self.position),
            check::seconds("delay", self.delay),
        ])
    }
}
