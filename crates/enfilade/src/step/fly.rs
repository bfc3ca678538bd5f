//! The part of the tick that threads share: the kernel flies each chunk, and the rows that it marks get a closer look.

use super::kernel::{Job, Marked, Room};
use super::leg::{Cursor, Proposal};
use crate::World;
use crate::math::simd::ROWS;
use crate::projectile::{Chunk, Dynamics, Group, Mode, Place, Pool, Wake};
use crate::world::{Catalog, Timing};

/// What one thread takes at a time.
const CHUNKS_A_SHARE: usize = 16;
/// Marked rows wait until there are this many, and then for one more chunk while what they need is fetched.
const ROWS_A_LOOK: usize = 24;

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Bench<const N: usize> {
    room: Room<N>,
    #[cfg(feature = "parallel")]
    proposals: Vec<Proposal<N>>,
}

impl<const N: usize> World<N> {
    pub(super) fn fly(&mut self) {
        self.pool.awaits_flight = false;
        if self.pool.len() == 0 {
            return;
        }
        let (mut chunks, mut queue) = (
            std::mem::take(&mut self.pool.chunks),
            std::mem::take(&mut self.scratch.queue),
        );
        let mut benches = std::mem::take(&mut self.scratch.benches);
        // The host is asked its questions in one order, so a hosted step keeps to one thread.
        let is_shared =
            self.scratch.is_parallel && !self.scratch.host.is_open && chunks.len() > CHUNKS_A_SHARE;
        if is_shared {
            #[cfg(feature = "parallel")]
            self.fly_in_parallel(&mut chunks, &mut benches, &mut queue);
        } else {
            benches.resize_with(benches.len().max(1), Bench::default);
            self.fly_chunks(0, &mut chunks, &mut benches[0].room, &mut |proposal| {
                queue.propose(proposal)
            });
        }
        (self.pool.chunks, self.scratch.queue, self.scratch.benches) = (chunks, queue, benches);
    }

    /// The queue sorts proposals, so it does not matter which thread makes which.
    #[cfg(feature = "parallel")]
    fn fly_in_parallel(
        &self,
        chunks: &mut [Chunk<N>],
        benches: &mut Vec<Bench<N>>,
        queue: &mut super::queue::Queue<N>,
    ) {
        use rayon::prelude::*;
        benches.resize_with(rayon::current_num_threads(), Bench::default);
        let shares = std::sync::Mutex::new(chunks.chunks_mut(CHUNKS_A_SHARE).enumerate());
        let next_share = || shares.lock().ok()?.next();
        benches
            .par_iter_mut()
            .for_each(|Bench { room, proposals }| {
                while let Some((share, chunks)) = next_share() {
                    self.fly_chunks(share * CHUNKS_A_SHARE, chunks, room, &mut |proposal| {
                        proposals.push(*proposal)
                    });
                }
            });
        for bench in benches {
            bench
                .proposals
                .iter()
                .for_each(|proposal| queue.propose(proposal));
            bench.proposals.clear();
        }
    }

    /// Reads the world, but writes only to these chunks, which start at number `first`.
    fn fly_chunks(
        &self,
        first: usize,
        chunks: &mut [Chunk<N>],
        room: &mut Room<N>,
        propose: &mut dyn FnMut(&Proposal<N>),
    ) {
        // Each tick starts where the last ended, on the chunks that are still in the cache.
        let (count, is_backward) = (chunks.len(), self.timing.ticks % 2 == 1);
        let nth =
            |turn: usize| (turn < count).then(|| if is_backward { count - 1 - turn } else { turn });
        let mut fetched = 0;
        for turn in 0..count {
            let Some(index) = nth(turn).filter(|index| self.pool.heads[first + index].len > 0)
            else {
                continue;
            };
            let next = nth(turn + 1)
                .filter(|next| self.pool.heads[first + next].len as usize > ROWS / 2)
                .unwrap_or(index);
            let next = (first + next, &raw const chunks[next]);
            let job = Job {
                index: first + index,
                chunk: &mut chunks[index],
                room,
                next,
            };
            fearless_simd::dispatch!(self.instruction_set().0, simd => self.fly_chunk(simd, job));
            if fetched > 0 {
                self.look_closer(
                    first,
                    chunks,
                    room.marked.drain(..std::mem::take(&mut fetched)),
                    propose,
                );
            } else if room.marked.len() >= ROWS_A_LOOK {
                fetched = self.fetch_slots(first, chunks, &room.marked);
            }
        }
        self.fetch_slots(first, chunks, &room.marked[fetched..]);
        self.look_closer(first, chunks, room.marked.drain(..), propose);
    }

    /// Says how many.
    #[inline]
    fn fetch_slots(&self, first: usize, chunks: &[Chunk<N>], marked: &[Marked<N>]) -> usize {
        for &Marked {
            place: Place { chunk, row },
            ..
        } in marked
        {
            self.pool
                .prefetch_slot(chunks[chunk - first].slot[row % ROWS]);
        }
        marked.len()
    }

    #[inline(never)]
    fn look_closer(
        &self,
        first: usize,
        chunks: &mut [Chunk<N>],
        marked: impl Iterator<Item = Marked<N>>,
        propose: &mut dyn FnMut(&Proposal<N>),
    ) {
        for Marked {
            place,
            from,
            near_bodies,
        } in marked
        {
            let (chunk, row, group) = (
                &mut chunks[place.chunk - first],
                place.row % ROWS,
                self.pool.heads[place.chunk].group,
            );
            let (mut leg, wake) = (
                self.whole_leg(chunk.slot[row], group, from, chunk.motion(row)),
                chunk.wakes()[row],
            );
            leg.near_bodies = near_bodies;
            if wake.is_due(Wake::last_due(leg.local.end)) || self.is_scalar(group) {
                let (steering, cursor) = (
                    self.pool.steering_at(place),
                    Cursor::at(leg.span.start, leg.local.start),
                );
                chunk.set_wake(
                    row,
                    self.plot(&mut leg, &steering, &cursor, true, wake.foresight()),
                );
                chunk.set_motion(row, &leg.to);
            }
            chunk.set_previous(row, from.position);
            if let Some(proposal) = &self.first_happening(&leg) {
                propose(proposal);
            }
        }
    }

    /// Whether a group's rows each need their own look in every tick, as the kernel knows nothing of frames, of
    /// trails, of the host's world, or of a test's distrust.
    #[inline]
    pub(super) fn is_scalar(&self, group: Group) -> bool {
        let def = &self.catalog.kind(group.kind).def;
        let is_carried =
            group.mode == Mode::Attached || (group.mode == Mode::Waiting && def.attach.is_some());
        is_carried || def.trail.is_some() || self.scratch.host.is_open || !self.scratch.uses_caches
    }

    #[inline]
    pub(crate) fn dynamics(&self, group: Group) -> Dynamics<N> {
        self.catalog
            .kind(group.kind)
            .dynamics(group.mode, &self.settings)
    }
}

/// Half a tick's flight plus the hitbox, for nearly all projectiles, judged from a sample.
pub(super) fn typical_reach<const N: usize>(
    pool: &Pool<N>,
    catalog: &Catalog<N>,
    timing: &Timing,
) -> f32 {
    if pool.len() == 0 {
        return 0.0;
    }
    let mut sample = [0.0; 48];
    let (wanted, mut taken, mut passed) = (sample.len(), 0, 0);
    for (head, chunk) in pool.heads.iter().zip(&pool.chunks) {
        while taken < wanted && taken * pool.len() / wanted < passed + head.len as usize {
            let speed = chunk.speed[taken * pool.len() / wanted - passed].abs();
            let seconds = timing.on(head.group.clock).length().seconds() as f32;
            sample[taken] = speed * seconds / 2.0 + catalog.kind(head.group.kind).sense;
            taken += 1;
        }
        passed += head.len as usize;
    }
    *sample.select_nth_unstable_by(wanted - 3, f32::total_cmp).1 * 1.06
}
