//! How targets are chosen.

use serde::{Deserialize, Serialize};

use crate::tag::Tag;

/// How a target is chosen from among the candidates. In a tie, the nearest is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// Chooses the one whose surface is nearest.
    #[default]
    Nearest,
    /// Chooses any one, with equal chance.
    Random,
    /// Chooses the one with the least health.
    Weakest,
    /// Chooses the one with the most health.
    Strongest,
    /// Chooses the one with the highest `priority`, which the game sets on bodies.
    Priority,
    /// Asks the [`TargetStrategy`](crate::TargetStrategy) that was registered under this name.
    Custom(Tag),
}
