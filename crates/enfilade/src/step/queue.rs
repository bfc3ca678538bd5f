//! The one queue through which everything in a tick takes effect.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leg::{Happening, Proposal};
use crate::time::Time;

/// What goes first at one moment.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Contact,
    Timer,
    Launch,
    Gun,
    Emitter,
    StopEffect,
}

/// Ordered by time, then rank, then the order in which their subjects came to be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    time: Time,
    rank: Rank,
    serial: u64,
    subject: u32,
}

#[derive(Default)]
pub(crate) struct Queue<const N: usize> {
    /// What was known before committing began, sorted once, as that is quicker than a heap.
    early: Vec<Ticket>,
    /// Their order: each one's time, coarsely, over its place.
    order: Vec<u64>,
    taken: usize,
    late: BinaryHeap<Reverse<Ticket>>,
    is_committing: bool,
    proposals: Vec<Proposal<N>>,
    /// Places in `proposals` that can be used again.
    spent: Vec<u32>,
}

impl<const N: usize> Queue<N> {
    #[inline]
    pub fn schedule(&mut self, time: Time, rank: Rank, serial: u64, subject: u32) {
        let ticket = Ticket {
            time,
            rank,
            serial,
            subject,
        };
        if self.is_committing {
            self.late.push(Reverse(ticket))
        } else {
            self.early.push(ticket)
        }
    }

    #[inline]
    pub(super) fn propose(&mut self, proposal: &Proposal<N>) {
        let rank = if matches!(proposal.happening, Happening::Contact(_)) {
            Rank::Contact
        } else {
            Rank::Timer
        };
        let place = self.spent.pop().unwrap_or(self.proposals.len() as u32);
        self.schedule(proposal.time, rank, proposal.serial, place);
        match self.proposals.get_mut(place as usize) {
            Some(spent) => *spent = *proposal,
            None => self.proposals.push(*proposal),
        }
    }

    /// The next subject is a place in the list that its rank names.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Time, Rank, u32)> {
        if !std::mem::replace(&mut self.is_committing, true) {
            self.sort();
        }
        let ticket = match self.nth(self.taken) {
            Some(&early) if self.late.peek().is_none_or(|late| early < late.0) => {
                self.taken += 1;
                Some(early)
            }
            _ => self.late.pop().map(|late| late.0),
        };
        let Some(Ticket {
            time,
            rank,
            subject,
            ..
        }) = ticket
        else {
            self.reset();
            return None;
        };
        Some((time, rank, subject))
    }

    #[inline]
    pub(super) fn take_proposal(&mut self, place: u32) -> Proposal<N> {
        self.spent.push(place);
        self.proposals[place as usize]
    }

    /// A proposal that is about this many turns away.
    #[inline]
    pub(super) fn coming(&self, turns: usize) -> Option<&Proposal<N>> {
        let ticket = self
            .nth(self.taken + turns)
            .filter(|ticket| ticket.rank <= Rank::Timer)?;
        self.proposals.get(ticket.subject as usize)
    }

    #[inline]
    fn nth(&self, turn: usize) -> Option<&Ticket> {
        self.early.get(*self.order.get(turn)? as u32 as usize)
    }

    /// Plain numbers sort much faster than tickets, and only their ties need a second look.
    fn sort(&mut self) {
        let Self { early, order, .. } = self;
        let times = || early.iter().map(|ticket| ticket.time.0);
        let (first, last) = (times().min().unwrap_or(0), times().max().unwrap_or(0));
        let shift = 32u32.saturating_sub(last.abs_diff(first).leading_zeros());
        order.extend(
            times()
                .zip(0..)
                .map(|(time, place)| time.abs_diff(first) >> shift << 32 | place),
        );
        order.sort_unstable();
        for ties in order
            .chunk_by_mut(|a, b| a >> 32 == b >> 32)
            .filter(|ties| ties.len() > 1)
        {
            ties.sort_unstable_by_key(|&key| early[key as u32 as usize]);
        }
    }

    fn reset(&mut self) {
        self.order.clear();
        self.early.clear();
        self.proposals.clear();
        self.spent.clear();
        (self.taken, self.is_committing) = (0, false);
    }
}
