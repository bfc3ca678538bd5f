//! The state of each body: owned in the present, and shared among the ticks of the past.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::Journal;
use crate::collision::BodyState;
use crate::handle::{BodyHandle, Handle};
use crate::store::{Slots, reusing_clone};

/// A body in a past tick. Every tick in which it stays the same has the same state.
#[derive(Clone, Debug)]
pub(crate) struct PastBody<const N: usize> {
    pub handle: BodyHandle,
    pub state: Arc<BodyState<N>>,
}

/// Either `present` or `past` is empty. A reader tries the past only if the present has nothing, so
/// the present pays nothing for it.
#[derive(Debug, Default, Serialize)]
pub(super) struct States<const N: usize> {
    present: Slots<BodyHandle, BodyState<N>>,
    /// By slot, whether it may have changed since the last tick was recorded.
    #[serde(skip)]
    is_edited: Vec<bool>,
    #[serde(skip)]
    pub journal: Journal,
    /// By slot.
    #[serde(skip)]
    past: Vec<Option<PastBody<N>>>,
}
reusing_clone!([const N: usize] States<N> { present, is_edited, journal, past });

impl<const N: usize> States<N> {
    pub fn of_present(present: Slots<BodyHandle, BodyState<N>>) -> Self {
        Self {
            is_edited: vec![true; present.slot_count()],
            present,
            ..Self::default()
        }
    }

    pub fn of_past(past: Vec<Option<PastBody<N>>>) -> Self {
        Self {
            past,
            ..Self::default()
        }
    }

    #[inline]
    pub fn present(&self) -> &Slots<BodyHandle, BodyState<N>> {
        &self.present
    }

    pub fn past(&self) -> &[Option<PastBody<N>>] {
        &self.past
    }

    /// The number of slots, free ones included.
    pub fn slot_count(&self) -> usize {
        self.present.slot_count() + self.past.len()
    }

    #[inline]
    pub fn exists(&self, handle: BodyHandle) -> bool {
        self.present.is_current(handle) || self.find_in_past(handle).is_some()
    }

    #[inline]
    pub fn find(&self, handle: BodyHandle) -> Option<&BodyState<N>> {
        let found = self.present.find(handle);
        found.or_else(|| self.find_in_past(handle))
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<(BodyHandle, &BodyState<N>)> {
        self.present.at(slot).or_else(|| self.at_in_past(slot))
    }

    #[cold]
    fn find_in_past(&self, handle: BodyHandle) -> Option<&BodyState<N>> {
        let (found, body) = self.at_in_past(handle.slot())?;
        (found == handle).then_some(body)
    }

    #[cold]
    fn at_in_past(&self, slot: usize) -> Option<(BodyHandle, &BodyState<N>)> {
        let body = self.past.get(slot)?.as_ref()?;
        Some((body.handle, &body.state))
    }

    pub fn insert(&mut self, body: BodyState<N>) -> BodyHandle {
        let handle = self.present.insert(body);
        self.is_edited.resize(self.present.slot_count(), true);
        self.is_edited[handle.slot()] = true;
        self.journal.note(handle.slot(), self.is_edited.len());
        handle
    }

    pub fn remove(&mut self, handle: BodyHandle) -> Option<BodyState<N>> {
        let body = self.present.remove(handle).ok()?;
        self.is_edited[handle.slot()] = true;
        self.journal.note(handle.slot(), self.is_edited.len());
        Some(body)
    }

    #[inline]
    pub fn find_mut(&mut self, handle: BodyHandle) -> Option<&mut BodyState<N>> {
        let body = self.present.find_mut(handle)?;
        self.is_edited[handle.slot()] = true;
        self.journal.note(handle.slot(), self.is_edited.len());
        Some(body)
    }

    /// For a change that comes with a new epoch of the journal.
    #[inline]
    pub fn at_mut(&mut self, slot: usize) -> Option<&mut BodyState<N>> {
        let (_, body) = self.present.at_mut(slot)?;
        self.is_edited[slot] = true;
        Some(body)
    }

    /// Becomes a record of `now`. It shares what has not changed with `last`, the record before.
    pub fn record(&mut self, now: &mut Self, last: Option<&Self>, spares: &mut SpareStates<N>) {
        let last = last.map_or(&[][..], Self::past);
        let slot_count = now.present.slot_count();
        if self.past.len() > slot_count {
            for body in self.past.drain(slot_count..) {
                spares.give(body);
            }
        }
        self.past.resize(slot_count, None);
        for (slot, record) in self.past.iter_mut().enumerate() {
            let is_edited = std::mem::take(&mut now.is_edited[slot]);
            match last.get(slot) {
                Some(unchanged) if !is_edited => share(record, unchanged, spares),
                _ => copy(record, now.present.at(slot), spares),
            }
        }
    }

    /// Becomes a copy of another record.
    pub fn copy_record(&mut self, other: &Self, spares: &mut SpareStates<N>) {
        for body in self.past.drain(..) {
            spares.give(body);
        }
        self.past.extend_from_slice(&other.past);
    }
}

#[inline]
fn share<const N: usize>(
    record: &mut Option<PastBody<N>>,
    body: &Option<PastBody<N>>,
    spares: &mut SpareStates<N>,
) {
    let address = |body: &Option<PastBody<N>>| body.as_ref().map(|it| Arc::as_ptr(&it.state));
    if address(record) != address(body) {
        spares.give(std::mem::replace(record, body.clone()));
    }
}

fn copy<const N: usize>(
    record: &mut Option<PastBody<N>>,
    body: Option<(BodyHandle, &BodyState<N>)>,
    spares: &mut SpareStates<N>,
) {
    // A body that changes in every tick shares nothing, so its record can be overwritten.
    if let (Some(old), Some((handle, body))) = (record.as_mut(), body)
        && old.handle == handle
        && let Some(state) = Arc::get_mut(&mut old.state)
    {
        return state.clone_from(body);
    }
    spares.give(record.take());
    *record = body.map(|(handle, body)| PastBody {
        handle,
        state: spares.copy_of(body),
    });
}

/// States that no tick uses any more, by their number of zones, so that a copy fits its memory.
#[derive(Debug, Default)]
pub(crate) struct SpareStates<const N: usize>(BTreeMap<usize, Vec<Arc<BodyState<N>>>>);

impl<const N: usize> SpareStates<N> {
    fn give(&mut self, body: Option<PastBody<N>>) {
        if let Some(PastBody { state, .. }) = body
            && Arc::strong_count(&state) == 1
        {
            let zone_count = state.zone_poses.len();
            self.0.entry(zone_count).or_default().push(state);
        }
    }

    fn copy_of(&mut self, body: &BodyState<N>) -> Arc<BodyState<N>> {
        let Some(mut spare) = self.0.get_mut(&body.zone_poses.len()).and_then(Vec::pop) else {
            return Arc::new(body.clone());
        };
        Arc::make_mut(&mut spare).clone_from(body);
        spare
    }
}
