//! What a game would do without Enfilade, each written as tightly as we know how.

#[cfg(feature = "bulletml")]
pub mod bulletml;
#[cfg(feature = "embree")]
pub mod embree;
pub mod flat;
pub mod rapier;
pub mod solid;
pub mod towers;
