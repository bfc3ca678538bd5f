//! Where bodies were, for lag compensation.
//!
//! The history is a ring of ticks. A tick has each body's move, and shares with the tick before it
//! each body that has not turned or otherwise changed. Snapshots share whole ticks.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Bodies;
use super::bodies::SpareStates;
use crate::handle::BodyHandle;
use crate::time::{Span, Time};

/// The bodies, and their moves, in one earlier tick.
#[derive(Clone, Debug, Default)]
pub(crate) struct PastTick<const N: usize> {
    pub tick: Span,
    pub bodies: Bodies<N>,
}

#[derive(Debug, Default)]
pub(crate) struct History<const N: usize> {
    /// Oldest first.
    ticks: VecDeque<Arc<PastTick<N>>>,
    /// A world and its snapshots have the same spares, as any of them may be the last to let go of
    /// a tick, and only the world needs new ones.
    spares: Arc<Mutex<Spares<N>>>,
}

impl<const N: usize> Clone for History<N> {
    fn clone(&self) -> Self {
        Self {
            ticks: self.ticks.clone(),
            spares: self.spares.clone(),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if !self.ticks.is_empty() {
            let mut spares = lock(&self.spares);
            for tick in self.ticks.drain(..) {
                spares.give(tick);
            }
        }
        self.ticks.extend(source.ticks.iter().cloned());
        self.spares.clone_from(&source.spares);
    }
}

impl<const N: usize> FromIterator<PastTick<N>> for History<N> {
    fn from_iter<I: IntoIterator<Item = PastTick<N>>>(oldest_first: I) -> Self {
        Self {
            ticks: oldest_first.into_iter().map(Arc::new).collect(),
            spares: Arc::default(),
        }
    }
}

impl<const N: usize> History<N> {
    /// Adds a tick that has just ended, and drops the oldest if it is more than `seconds` ago.
    pub fn record(&mut self, tick: Span, bodies: &mut Bodies<N>, seconds: f64) {
        let mut spares = lock(&self.spares);
        let horizon = tick.end - Time::from_seconds(seconds);
        if let Some(expired) = self.ticks.pop_front_if(|oldest| oldest.tick.end <= horizon) {
            spares.give(expired);
        }
        let mut newest = spares.ticks.pop().unwrap_or_default();
        let past = Arc::make_mut(&mut newest);
        let last = self.ticks.back().map(|last| &last.bodies);
        past.tick = tick;
        past.bodies.record(bodies, last, &mut spares.states);
        self.ticks.push_back(newest);
    }

    /// Spares a body that has come back into play from shots at what it was before.
    pub fn forget(&mut self, body: BodyHandle) {
        for past in &mut self.ticks {
            if past.bodies.is_hittable(body) {
                lock(&self.spares).unshare(past);
                Arc::make_mut(past).bodies.make_unhittable(body);
            }
        }
    }

    /// Oldest first.
    pub fn ticks(&self) -> impl Iterator<Item = &PastTick<N>> {
        self.ticks.iter().map(Arc::as_ref)
    }

    /// The first moment that is remembered.
    pub fn start(&self) -> Option<Time> {
        self.ticks.front().map(|oldest| oldest.tick.start)
    }

    /// The first remembered tick that ends after a moment.
    #[inline]
    pub fn at(&self, time: Time) -> Option<&PastTick<N>> {
        let index = self.ticks.partition_point(|past| past.tick.end <= time);
        self.ticks.get(index).map(Arc::as_ref)
    }

    pub fn validate(&self) -> bool {
        self.ticks().all(|past| past.bodies.validate())
    }
}

/// Memory that no history uses any more, and that the next ticks are written into.
#[derive(Debug, Default)]
struct Spares<const N: usize> {
    ticks: Vec<Arc<PastTick<N>>>,
    states: SpareStates<N>,
}

impl<const N: usize> Spares<N> {
    fn give(&mut self, tick: Arc<PastTick<N>>) {
        if Arc::strong_count(&tick) == 1 {
            self.ticks.push(tick);
        }
    }

    /// Replaces a tick that a snapshot also has with a copy.
    fn unshare(&mut self, shared: &mut Arc<PastTick<N>>) {
        if Arc::strong_count(shared) == 1 {
            return;
        }
        let mut spare = self.ticks.pop().unwrap_or_default();
        let copy = Arc::make_mut(&mut spare);
        copy.tick = shared.tick;
        copy.bodies.copy_record(&shared.bodies, &mut self.states);
        *shared = spare;
    }
}

/// A panic cannot leave spares unfit for use, as each is overwritten.
fn lock<const N: usize>(spares: &Mutex<Spares<N>>) -> MutexGuard<'_, Spares<N>> {
    spares.lock().unwrap_or_else(PoisonError::into_inner)
}
