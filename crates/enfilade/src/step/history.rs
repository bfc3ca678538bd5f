//! Where bodies were, so that a shot can be fired as of an earlier moment and catch up.
//!
//! Such a shot flies legs whose times are in the past, against the bodies of those ticks. They come first in the
//! queue, so all that they hit is hit at once, now.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::leg::Cursor;
use crate::World;
use crate::handle::reusing_clone;
use crate::level::Bodies;
use crate::time::{Span, Time};

#[derive(Debug, Default, Serialize, Deserialize)]
struct Moment<const N: usize> {
    tick: Span,
    bodies: Bodies<N>,
}
reusing_clone!([const N: usize] Moment<N> { tick, bodies });

/// The last ticks, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct History<const N: usize> {
    moments: VecDeque<Moment<N>>,
}
reusing_clone!([const N: usize] History<N> { moments });

impl<const N: usize> History<N> {
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Bodies<N>> {
        self.moments.iter().map(|moment| &moment.bodies)
    }
}

impl<const N: usize> World<N> {
    pub(super) fn remember_tick(&mut self) {
        let (moments, oldest) = (
            &mut self.history.moments,
            self.timing.tick.end - Time::from_seconds(self.settings.history),
        );
        let mut moment = moments
            .pop_front_if(|moment| moment.tick.end <= oldest)
            .unwrap_or_default();
        moment.tick = self.timing.tick;
        moment.bodies.clone_from(&self.bodies);
        moments.push_back(moment);
    }

    /// The tick that holds a moment, and its bodies.
    #[inline]
    pub(super) fn stage(&self, time: Time) -> (Span, &Bodies<N>) {
        let moments = &self.history.moments;
        let past = (time < self.timing.tick.start)
            .then(|| moments.get(moments.partition_point(|moment| moment.tick.end <= time)));
        past.flatten()
            .map_or((self.timing.tick, &self.bodies), |moment| {
                (moment.tick, &moment.bodies)
            })
    }

    /// As [`fly_on`](Self::fly_on), for a new projectile that is taken to have been launched `rewind` ago.
    pub(crate) fn fly_from_past(&mut self, slot: u32, mut cursor: Cursor<N>, rewind: Time) {
        if rewind > Time::ZERO {
            let (tick, clock) = (
                self.timing.tick,
                self.timing.on(self.pool.group(slot).clock),
            );
            let time = (cursor.time - rewind).max(
                self.history
                    .moments
                    .front()
                    .map_or(tick.start, |moment| moment.tick.start),
            );
            let local = if time < tick.start {
                clock.start - (tick.start - time)
            } else {
                tick.map(time, clock)
            };
            self.pool.age(slot, cursor.local - local);
            (cursor.time, cursor.local) = (time, local);
        }
        self.fly_on(slot, cursor);
    }
}
