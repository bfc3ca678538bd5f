//! Finds and keeps targets, for guns and for projectiles that seek.

mod search;
mod sight;
mod strategy;

pub(crate) use search::{Candidates, Search, TargetQuery};
pub(crate) use sight::SightCache;
pub(crate) use strategy::Strategies;
pub use strategy::{Candidate, TargetStrategy};
