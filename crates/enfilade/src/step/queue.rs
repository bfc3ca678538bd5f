//! The one queue through which everything in a tick takes effect.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::leg::{Happening, Proposal};
use crate::time::Time;

pub(super) enum Job<const N: usize> {
    Flight(Proposal<N>),
    /// With the place of its subject in the list that its rank names.
    Other(Rank, u32),
}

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
        let ticket = Ticket { time, rank, serial, subject };
        if self.is_committing { self.late.push(Reverse(ticket)) } else { self.early.push(ticket) }
    }

    #[inline]
    pub(super) fn propose(&mut self, proposal: Proposal<N>) {
        let rank = if matches!(proposal.happening, Happening::Contact(_)) { Rank::Contact } else { Rank::Timer };
        let place = self.spent.pop().unwrap_or(self.proposals.len() as u32);
        self.schedule(proposal.time, rank, proposal.serial, place);
        match self.proposals.get_mut(place as usize) {
            Some(spent) => *spent = proposal,
            None => self.proposals.push(proposal),
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(Time, Job<N>)> {
        if !std::mem::replace(&mut self.is_committing, true) {
            self.early.sort_unstable();
        }
        let ticket = match self.early.get(self.taken) {
            Some(&early) if self.late.peek().is_none_or(|late| early < late.0) => {
                self.taken += 1;
                Some(early)
            }
            _ => self.late.pop().map(|late| late.0),
        };
        let Some(Ticket { time, rank, subject, .. }) = ticket else {
            self.reset();
            return None;
        };
        let job = match rank {
            Rank::Contact | Rank::Timer => {
                self.spent.push(subject);
                Job::Flight(self.proposals[subject as usize])
            }
            _ => Job::Other(rank, subject),
        };
        Some((time, job))
    }

    fn reset(&mut self) {
        self.early.clear();
        self.proposals.clear();
        self.spent.clear();
        (self.taken, self.is_committing) = (0, false);
    }
}
