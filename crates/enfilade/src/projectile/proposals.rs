//! Keeps each proposal until the queue comes to it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::Projectiles;
use super::segment::{Outcome, Proposal, Segment};
use super::sweep::Sweeper;
use crate::collision::{Bodies, ColliderHit, TieBreak};
use crate::defs::Kind;
use crate::handle::Handle;
use crate::math::simd::prefetch_all;
use crate::tick::{Item, Queue, Rank};

/// In place of a serial, for a proposal that has been taken or withdrawn.
const SPENT: u64 = u64::MAX;

/// The proposals that are in the queue. All of it keeps its memory for the next tick.
#[derive(Default)]
pub(super) struct Proposals<const N: usize> {
    proposals: Vec<Proposal<N>>,
    /// Indexes in `proposals` that can be used again.
    free: Vec<u32>,
    /// By slot, the index of its latest proposal. Few ticks need this, so it is empty until asked.
    by_slot: Vec<u32>,
    /// For each segment that is going through a crowd, the bodies still ahead of it.
    crowds: Vec<BinaryHeap<Reverse<CrowdEntry>>>,
    crowds_in_use: usize,
    nearby_bodies: Vec<u32>,
}

/// A hit on a body. These are ordered as hits are.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CrowdEntry {
    /// The bits of a float that is not negative sort as it does.
    fraction_bits: u64,
    tie_break: TieBreak,
    body_slot: u32,
}

impl CrowdEntry {
    fn new<const N: usize>(hit: &ColliderHit<N>, body_slot: u32) -> Reverse<Self> {
        // Adding 0 turns -0 into 0.
        let fraction_bits = (hit.cast.fraction + 0.0).to_bits();
        Reverse(Self {
            fraction_bits,
            tie_break: hit.collider.tie_break(),
            body_slot,
        })
    }
}

impl<const N: usize> Proposals<N> {
    #[inline]
    pub fn push(&mut self, proposal: &Proposal<N>, queue: &mut Queue) {
        let index = if let Some(index) = self.free.pop() {
            self.proposals[index as usize] = *proposal;
            index
        } else {
            self.proposals.push(*proposal);
            self.proposals.len() as u32 - 1
        };
        if !self.by_slot.is_empty() {
            self.index(index);
        }
        let is_contact = matches!(proposal.outcome, Outcome::Contact(_));
        let rank = if is_contact {
            Rank::Contact
        } else {
            Rank::Timer
        };
        queue.push(Item {
            time: proposal.time,
            rank,
            serial: proposal.serial,
            index,
        });
    }

    fn index(&mut self, index: u32) {
        let slot = self.proposals[index as usize].segment.slot as usize;
        if self.by_slot.len() <= slot {
            self.by_slot.resize(slot + 1, 0);
        }
        self.by_slot[slot] = index;
    }

    /// Those that are still in the queue. The projectiles of some may have ended.
    pub fn pending(&self) -> impl Iterator<Item = &Proposal<N>> {
        self.proposals
            .iter()
            .filter(|proposal| proposal.serial != SPENT)
    }

    pub fn clear(&mut self) {
        debug_assert_eq!(
            self.free.len(),
            self.proposals.len(),
            "a proposal was never committed"
        );
        self.proposals.clear();
        self.free.clear();
        self.by_slot.clear();
        self.crowds_in_use = 0;
    }

    pub fn crowd_size(&self, number: usize) -> u32 {
        self.crowds[number].len() as u32
    }

    /// Lists every body that a segment hits, and gives the number of the list.
    pub fn list_crowd(
        &mut self,
        sweeper: &Sweeper<'_, N>,
        segment: &Segment<N>,
        kind: &Kind<N>,
    ) -> usize {
        self.nearby_bodies.clear();
        sweeper.visit_nearby_bodies(segment, kind, |_, body_slot| {
            self.nearby_bodies.push(body_slot);
            1.0
        });
        self.nearby_bodies.sort_unstable();
        self.nearby_bodies.dedup();

        let number = self.crowds_in_use;
        self.crowds_in_use += 1;
        if self.crowds.len() == number {
            self.crowds.push(BinaryHeap::new());
        }
        let entries = self.nearby_bodies.iter().filter_map(|&body_slot| {
            let hit = sweeper.first_hit_on_body(segment, kind, body_slot)?;
            Some(CrowdEntry::new(&hit, body_slot))
        });
        self.crowds[number].clear();
        self.crowds[number].extend(entries);
        number
    }

    /// Within a segment, a hit on one body changes nothing about another, except that it may be
    /// gone. So only the first in the list needs sweeping again.
    pub fn first_in_crowd(
        &mut self,
        number: usize,
        sweeper: &Sweeper<'_, N>,
        segment: &Segment<N>,
        kind: &Kind<N>,
    ) -> Option<ColliderHit<N>> {
        while let Some(mut first) = self.crowds[number].peek_mut() {
            let body_slot = first.0.body_slot;
            let Some(hit) = sweeper.first_hit_on_body(segment, kind, body_slot) else {
                PeekMut::pop(first);
                continue;
            };
            let entry = CrowdEntry::new(&hit, body_slot);
            if entry == *first {
                return Some(hit);
            }
            *first = entry;
        }
        None
    }
}

impl<const N: usize> Projectiles<N> {
    /// Takes the proposal that a queue item stands for. `None` if its projectile has since ended.
    #[inline]
    pub fn take_proposal(&mut self, index: u32) -> Option<Proposal<N>> {
        self.proposals.free.push(index);
        let proposal = &mut self.proposals.proposals[index as usize];
        let serial = std::mem::replace(&mut proposal.serial, SPENT);
        let is_current = self.pool.slots.serial(proposal.segment.slot) == serial;
        is_current.then_some(Proposal {
            serial,
            ..*proposal
        })
    }

    /// The proposal of a projectile that is waiting in the queue.
    pub(super) fn pending_proposal(&mut self, slot: u32) -> Option<Proposal<N>> {
        self.find_pending(slot).copied()
    }

    /// False if it has none.
    pub(super) fn withdraw_proposal(&mut self, slot: u32) -> bool {
        let Some(proposal) = self.find_pending(slot) else {
            return false;
        };
        proposal.serial = SPENT;
        true
    }

    fn find_pending(&mut self, slot: u32) -> Option<&mut Proposal<N>> {
        let Self {
            proposals, pool, ..
        } = self;
        let is_current =
            |proposal: &Proposal<N>| pool.slots.serial(proposal.segment.slot) == proposal.serial;
        if proposals.by_slot.is_empty() {
            proposals.by_slot.push(0);
            for index in 0..proposals.proposals.len() {
                if is_current(&proposals.proposals[index]) {
                    proposals.index(index as u32);
                }
            }
        }
        let index = *proposals.by_slot.get(slot as usize)?;
        let proposal = proposals.proposals.get_mut(index as usize)?;
        (proposal.segment.slot == slot && is_current(proposal)).then_some(proposal)
    }

    /// Time order is no order in memory. So each level of what the next proposals need is
    /// prefetched some turns ahead.
    #[inline]
    pub fn prefetch_proposals(&self, queue: &Queue, bodies: &Bodies<N>) {
        let upcoming = |turns: usize| {
            let item = queue
                .upcoming(turns)
                .filter(|item| item.rank <= Rank::Timer)?;
            self.proposals.proposals.get(item.index as usize)
        };
        if let Some(proposal) = upcoming(9) {
            prefetch_all(proposal);
        }
        if let Some(proposal) = upcoming(6) {
            self.prefetch_slot(proposal.segment.slot);
        }
        if let Some(proposal) = upcoming(3) {
            self.pool.prefetch_row(proposal.segment.slot);
            if let Outcome::Contact(hit) = &proposal.outcome
                && let Some(body) = hit.collider.body()
            {
                bodies.prefetch(body.slot() as u32);
            }
        }
    }
}
