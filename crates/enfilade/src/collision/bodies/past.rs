//! The bodies of a past tick. They answer the same queries as those of the present.

use super::{Bodies, PastBody, SpareStates, States};
use crate::collision::BodyMotion;
use crate::handle::{BodyHandle, Handle};

/// Up to this many bodies are scanned by the few shots that are rewound, which saves a copy of the
/// grid in every tick.
const FEW_BODIES: usize = 64;

impl<const N: usize> Bodies<N> {
    /// From stored parts. [`validate`](Self::validate) says whether they fit together.
    pub fn from_past_parts(bodies: Vec<Option<PastBody<N>>>, motions: Vec<BodyMotion<N>>) -> Self {
        Self::from_states(States::of_past(bodies), motions)
    }

    /// By slot. The present has none.
    pub fn past_bodies(&self) -> &[Option<PastBody<N>>] {
        self.states.past()
    }

    /// Becomes a record of `now`. It shares what has not changed with `last`, the record before.
    pub fn record(&mut self, now: &mut Self, last: Option<&Self>, spares: &mut SpareStates<N>) {
        let last_states = last.map(|last| &last.states);
        self.states.record(&mut now.states, last_states, spares);
        self.copy_moves(now);
    }

    /// Becomes a copy of another record.
    pub fn copy_record(&mut self, other: &Self, spares: &mut SpareStates<N>) {
        self.states.copy_record(&other.states, spares);
        self.copy_moves(other);
    }

    fn copy_moves(&mut self, other: &Self) {
        self.motions.clone_from(&other.motions);
        self.solid_count = other.solid_count;
        self.is_grid_stale = other.is_grid_stale || other.motions.len() <= FEW_BODIES;
        if self.is_indexed() {
            self.grid.clone_from(&other.grid);
            self.unindexed.clone_from(&other.unindexed);
        }
    }

    /// For a body that can be hit in this record.
    pub fn make_unhittable(&mut self, handle: BodyHandle) {
        self.motions[handle.slot()].is_hittable = false;
    }
}
