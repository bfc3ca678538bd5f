//! The one queue through which everything in a tick takes effect, in time order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::time::Time;

/// The kinds of item, in the order in which they go at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    /// A projectile touches something.
    Contact,
    /// A projectile reaches a timer, the edge of the world or its muzzle.
    Timer,
    /// A BulletML bullet appears.
    Launch,
    Gun,
    Emitter,
    StopEffect,
}

/// Something to commit. Items are ordered by their fields, from the first to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Item {
    /// In the world's time.
    pub time: Time,
    pub rank: Rank,
    /// The order in which its subject was launched or added.
    pub serial: u64,
    /// Where the system that scheduled it keeps its subject.
    pub index: u32,
}

#[derive(Default)]
pub(crate) struct Queue {
    /// The items that were known before committing began. Sorting them once is quicker than a heap.
    early: Vec<Item>,
    /// Their order. Each key has a coarse time in its high half, and an index in its low half.
    sort_keys: Vec<u64>,
    early_taken: usize,
    /// The items that committing has added.
    late: BinaryHeap<Reverse<Item>>,
    is_committing: bool,
}

impl Queue {
    #[inline]
    pub fn push(&mut self, item: Item) {
        if self.is_committing {
            self.late.push(Reverse(item));
        } else {
            self.early.push(item);
        }
    }

    /// Takes the first item. Once it has given `None`, the queue is ready for the next tick.
    #[inline]
    pub fn pop(&mut self) -> Option<Item> {
        if !self.is_committing {
            self.is_committing = true;
            self.sort_early();
        }
        if let Some(&early) = self.upcoming(0)
            && self.late.peek().is_none_or(|late| early < late.0)
        {
            self.early_taken += 1;
            return Some(early);
        }
        let late = self.late.pop();
        if late.is_none() {
            self.reset();
        }
        late.map(|late| late.0)
    }

    /// While it is committing, whether all that is left comes after a moment.
    pub fn is_done_with(&self, time: Time) -> bool {
        let firsts = [self.upcoming(0), self.late.peek().map(|late| &late.0)];
        firsts.into_iter().flatten().all(|item| item.time > time)
    }

    /// An item that is about this many turns away, for prefetching.
    #[inline]
    pub fn upcoming(&self, turns: usize) -> Option<&Item> {
        let key = *self.sort_keys.get(self.early_taken + turns)?;
        self.early.get(key as u32 as usize)
    }

    /// Plain numbers sort much faster than items, and only their ties need a second look.
    fn sort_early(&mut self) {
        let times = || self.early.iter().map(|item| item.time.0);
        let first = times().min().unwrap_or(0);
        let last = times().max().unwrap_or(0);
        let shift = 32u32.saturating_sub(last.abs_diff(first).leading_zeros());
        let keys = times()
            .zip(0..)
            .map(|(time, index)| time.abs_diff(first) >> shift << 32 | index);
        self.sort_keys.extend(keys);
        self.sort_keys.sort_unstable();
        for ties in self.sort_keys.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            if ties.len() > 1 {
                ties.sort_unstable_by_key(|&key| self.early[key as u32 as usize]);
            }
        }
    }

    fn reset(&mut self) {
        self.early.clear();
        self.sort_keys.clear();
        self.early_taken = 0;
        self.is_committing = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gives_items_in_order_whenever_they_were_pushed() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut queue = Queue::default();
        for _ in 0..50 {
            // Times that differ by 1 share a coarse time when the span is this wide.
            let mut item_after = |earliest: i64| Item {
                time: Time(earliest + random.i64(1..3) + (random.i64(0..3) << 40)),
                rank: [Rank::Contact, Rank::Gun][random.usize(0..2)],
                serial: random.u64(0..4),
                index: 0,
            };
            let mut pushed: Vec<Item> = (0..40).map(|_| item_after(0)).collect();
            for &item in &pushed {
                queue.push(item);
            }
            let mut popped = Vec::new();
            while let Some(item) = queue.pop() {
                popped.push(item);
                if pushed.len() < 60 {
                    pushed.push(item_after(item.time.0));
                    queue.push(pushed[pushed.len() - 1]);
                }
            }
            pushed.sort();
            assert_eq!(popped, pushed);
        }
    }
}
