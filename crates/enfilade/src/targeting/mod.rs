//! Finds and keeps targets, for guns and for projectiles that seek.

mod cluster;
mod curve;
mod index;
mod search;
mod shadow;
mod sight;
mod strategy;
mod track;

pub(crate) use cluster::Cluster;
pub(crate) use curve::Curve;
pub(crate) use search::{Candidates, Judge, Ranked, Search, TargetQuery};
pub(crate) use sight::{ClearZone, SightCache};
pub(crate) use strategy::Strategies;
pub use strategy::{Candidate, TargetStrategy};
pub(crate) use track::Tracks;
