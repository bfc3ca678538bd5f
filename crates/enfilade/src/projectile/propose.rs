//! Sends one projectile through the rest of the tick, and keeps its proposal until that is due.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::pool::Wake;
use super::segment::{CrowdSearch, Outcome, Proposal, Segment, SegmentStart};
use super::sweep::{Known, Sweeper};
use super::{ProjectileSystem, Projectiles};
use crate::collision::{Bodies, ColliderHit, TieBreak};
use crate::defs::Kind;
use crate::flight::{FlightMode, Integrator, Motion};
use crate::handle::Handle;
use crate::math::simd::prefetch_all;
use crate::tick::{Item, Queue, Rank};
use crate::time::{Span, Time};

/// A segment searches again after each of this many bodies, as that costs less than a list.
const SEARCHES_BEFORE_LISTING: u8 = 4;

/// The proposals that are in the queue. All of it keeps its memory for the next tick.
#[derive(Default)]
pub(super) struct Proposals<const N: usize> {
    proposals: Vec<Proposal<N>>,
    /// Indexes in `proposals` that can be used again.
    free: Vec<u32>,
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

    pub fn clear(&mut self) {
        debug_assert_eq!(
            self.free.len(),
            self.proposals.len(),
            "a proposal was never committed"
        );
        self.proposals.clear();
        self.free.clear();
        self.crowds_in_use = 0;
    }

    /// Lists every body that a segment hits, and gives the number of the list.
    fn list_crowd(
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
    fn first_in_crowd(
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
        let proposal = &self.proposals.proposals[index as usize];
        (self.serial(proposal.segment.slot) == proposal.serial).then_some(*proposal)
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

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Sends a projectile through the rest of the tick, from the state in its row.
    #[inline]
    pub fn fly_on(&mut self, slot: u32, start: SegmentStart<N>) {
        if self.projectiles.pool.awaits_kernel {
            self.leave_to_kernel(slot);
        } else {
            self.fly_alone(slot, start);
        }
    }

    /// As [`fly_on`](Self::fly_on), for a new projectile that is taken to have been launched
    /// `rewind` ago. Its first segments are in the past, against the bodies of those ticks. They
    /// come first in the queue, so all that they hit is hit at once, now.
    pub fn fly_on_rewound(&mut self, slot: u32, mut start: SegmentStart<N>, rewind: Time) {
        if rewind > Time::ZERO {
            let tick = self.cx.timing.tick;
            let local_tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
            let earliest = self.collision.history.start().unwrap_or(tick.start);
            let time = (start.time - rewind).max(earliest);
            let local_time = if time < tick.start {
                local_tick.start - (tick.start - time)
            } else {
                tick.map(time, local_tick)
            };
            self.make_older(slot, start.local_time - local_time);
            start.time = time;
            start.local_time = local_time;
        }
        self.fly_on(slot, start);
    }

    pub fn make_older(&mut self, slot: u32, by: Time) {
        let born = self.projectiles.born(slot) - by;
        self.projectiles.pool.slots.set_born(slot, born);
    }

    /// Makes the kernel give a projectile a sweep in this tick.
    pub fn wake(&mut self, slot: u32) {
        let tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
        self.projectiles.pool.set_wake(slot, Wake::now(tick.start));
    }

    /// Sets a projectile's wake, so that the kernel marks it only if it must.
    #[inline]
    fn leave_to_kernel(&mut self, slot: u32) {
        let group = self.projectiles.group(slot);
        let tick = self.cx.timing.tick_on(group.clock);
        let sweeper = self.sweeper();
        let timer = sweeper.next_timer(slot, group, tick);
        // The kernel tests only where a row ends.
        let is_inside = self
            .cx
            .settings
            .space()
            .contains_lanes(self.projectiles.motion(slot).position);
        let needs_sweep = timer.due.is_some() || !sweeper.ignores_walls(group) || !is_inside;
        let wake = if needs_sweep { tick.start } else { timer.wake };
        self.projectiles
            .pool
            .set_wake(slot, Wake::at(wake, tick.start, 0));
    }

    fn fly_alone(&mut self, slot: u32, start: SegmentStart<N>) {
        let timing = self.cx.timing;
        let group = self.projectiles.group(slot);
        let from = self.projectiles.motion(slot);
        let is_tick_over =
            start.time >= timing.tick.end && start.local_time >= timing.tick_on(group.clock).end;
        if is_tick_over && start.to_muzzle.is_none() && start.range.is_none() {
            return self.set_motion(slot, &from, start.local_time);
        }
        let mut segment = Segment::whole_tick(timing, slot, group, from, from);
        let steering = self.projectiles.steering(slot);
        let wake = self
            .sweeper()
            .plan(&mut segment, &steering, &start, Known::default());
        self.projectiles.pool.set_motion(slot, &segment.to, wake);
        self.propose(&segment);
    }

    fn propose(&mut self, segment: &Segment<N>) {
        self.output.counters.sweeps += u64::from(segment.needs_sweep());
        if let Some(proposal) = &self.sweeper().propose(segment) {
            self.projectiles
                .proposals
                .push(proposal, &mut self.output.queue);
        }
    }

    /// Proposes what a segment meets next, after a contact that has not changed its flight.
    pub fn sweep_on(&mut self, segment: &Segment<N>) {
        if let CrowdSearch::Repeated(times @ ..SEARCHES_BEFORE_LISTING) = segment.crowd {
            return self.propose(&Segment {
                crowd: CrowdSearch::Repeated(times + 1),
                ..*segment
            });
        }
        let kind = self.cx.catalog.kind(segment.group.kind);
        let Projectiles {
            pool,
            forces,
            proposals,
            ..
        } = &mut *self.projectiles;
        let sweeper = Sweeper {
            queries: self.collision.queries(self.cx, self.host),
            slots: &pool.slots,
            steering: &pool.steering,
            has_force_fields: !forces.is_empty(),
        };
        let number = match segment.crowd {
            CrowdSearch::Listed(number) => number as usize,
            CrowdSearch::Repeated(_) => {
                let number = proposals.list_crowd(&sweeper, segment, kind);
                let work = proposals.crowds[number].len() as u32;
                self.output.may_work(self.cx.timing, kind.id.0, work);
                number
            }
        };
        self.output.counters.sweeps += 1;
        let body = proposals.first_in_crowd(number, &sweeper, segment, kind);
        let segment = &Segment {
            crowd: CrowdSearch::Listed(number as u32),
            ..*segment
        };
        let first_hit = || sweeper.body_or_wall(segment, kind, body);
        if let Some(proposal) = &sweeper.propose_with(segment, first_hit) {
            proposals.push(proposal, &mut self.output.queue);
        }
    }

    /// A projectile's state at a fraction of a segment: on the chord, with the velocity of that
    /// moment.
    pub fn motion_at(&self, segment: &Segment<N>, fraction: f64) -> Motion<N> {
        let Segment { from, to, .. } = segment;
        if fraction == 0.0 {
            return *from;
        }
        let position = segment.position_at(fraction);
        if from.heading == to.heading && from.speed == to.speed {
            return Motion { position, ..*from };
        }
        if segment.group.mode == FlightMode::Attached {
            let heading = from
                .heading
                .lerp(to.heading, fraction as f32)
                .unit_or(from.heading);
            let speed = from.speed + (to.speed - from.speed) * fraction as f32;
            return Motion {
                position,
                heading,
                speed,
            };
        }
        let so_far = Span {
            end: segment.local_span.at(fraction),
            ..segment.local_span
        };
        let integrator = Integrator::new(segment.group.dynamics(self.cx), so_far);
        Motion {
            position,
            ..integrator.fly(*from, &self.projectiles.steering(segment.slot))
        }
    }

    /// Sends on a projectile that has got from a gun's pivot to its muzzle.
    pub fn leave_muzzle(&mut self, segment: &Segment<N>) {
        // It is drawn as coming from the muzzle.
        self.projectiles
            .pool
            .set_previous(segment.slot, segment.to.position);
        self.fly_on(segment.slot, segment.continuation(1.0));
    }

    /// The work at the end of a tick, once the queue is empty.
    pub fn end_tick(&mut self) {
        self.projectiles.proposals.clear();
        self.finish_effects();
    }
}
