//! How targets are chosen.

use serde::{Deserialize, Serialize};

use crate::tag::Tag;

/// How a tracker weights its candidates. It takes the heaviest; of equals, the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// By distance to the surface.
    #[default]
    Nearest,
    /// Any, with equal chance.
    Random,
    /// The least health.
    Weakest,
    /// The most health.
    Strongest,
    /// The highest priority, which the game sets on bodies.
    Priority,
    /// The [`TargetStrategy`](crate::TargetStrategy) that was registered under this name.
    Custom(Tag),
}
