//! Where bodies were, for lag compensation.

use std::collections::VecDeque;

use super::Bodies;
use crate::handle::BodyHandle;
use crate::store::reusing_clone;
use crate::time::{Span, Time};

/// The bodies, and their moves, in one earlier tick.
#[derive(Debug, Default)]
pub(crate) struct PastTick<const N: usize> {
    pub tick: Span,
    pub bodies: Bodies<N>,
}
reusing_clone!([const N: usize] PastTick<N> { tick, bodies });

#[derive(Debug, Default)]
pub(crate) struct History<const N: usize> {
    /// Oldest first.
    pub ticks: VecDeque<PastTick<N>>,
}
reusing_clone!([const N: usize] History<N> { ticks });

impl<const N: usize> History<N> {
    /// Adds a tick that has just ended, and drops the oldest if it is more than `seconds` ago.
    pub fn record(&mut self, tick: Span, bodies: &Bodies<N>, seconds: f64) {
        let horizon = tick.end - Time::from_seconds(seconds);
        // The oldest tick's memory is used again.
        let expired = self.ticks.pop_front_if(|oldest| oldest.tick.end <= horizon);
        let mut newest = expired.unwrap_or_default();
        newest.tick = tick;
        newest.bodies.clone_from(bodies);
        self.ticks.push_back(newest);
    }

    /// Spares a body that has come back into play from shots at what it was before.
    pub fn forget(&mut self, body: BodyHandle) {
        for past in &mut self.ticks {
            past.bodies.make_unhittable(body);
        }
    }

    /// The first moment that is remembered.
    pub fn start(&self) -> Option<Time> {
        self.ticks.front().map(|oldest| oldest.tick.start)
    }

    /// The first remembered tick that ends after a moment.
    #[inline]
    pub fn at(&self, time: Time) -> Option<&PastTick<N>> {
        self.ticks
            .get(self.ticks.partition_point(|past| past.tick.end <= time))
    }

    pub fn validate(&self) -> bool {
        self.ticks.iter().all(|past| past.bodies.validate())
    }
}
