//! The SIMD part of the tick: fly every row, and pick out the few that need a closer look.

use fearless_simd::{i32x16, prelude::*};

use super::leg::{Cursor, Proposal};
use crate::geometry::Sieve;
use crate::math::simd::{Lanes, Marks, ROWS, WIDTH, blocks, prefetch};
use crate::projectile::{Chunk, Dynamics, Group, Mode, Motion, Place, Pool, Steering, Stride, Wake};
use crate::world::{Catalog, Timing};
use crate::{Vector, World};

/// What one thread takes at a time.
const CHUNKS_A_SHARE: usize = 16;

/// What is known of a chunk between flying it and looking closer.
#[repr(C, align(64))]
pub(super) struct Pass<const N: usize> {
    /// As they were at the start of the tick, unless they are steady.
    heading: [[f32; ROWS]; N],
    speed: [f32; ROWS],
    /// The rows that are near a body, out of bounds, or due.
    marks: Marks,
}

/// The working memory of one thread.
pub(super) struct Bench<const N: usize> {
    passes: [Pass<N>; 2],
    sieve: Sieve,
    #[cfg(feature = "parallel")]
    proposals: Vec<Proposal<N>>,
}

impl<const N: usize> Default for Bench<N> {
    fn default() -> Self {
        let pass = |_| Pass { heading: [[0.0; ROWS]; N], speed: [0.0; ROWS], marks: Marks::default() };
        Self {
            passes: std::array::from_fn(pass),
            sieve: Sieve::default(),
            #[cfg(feature = "parallel")]
            proposals: Vec::new(),
        }
    }
}

impl<const N: usize> World<N> {
    pub(super) fn fly(&mut self) {
        if self.pool.len() == 0 {
            return;
        }
        let (mut chunks, mut queue) =
            (std::mem::take(&mut self.pool.chunks), std::mem::take(&mut self.scratch.queue));
        let mut benches = std::mem::take(&mut self.scratch.benches);
        // The host is asked its questions in one order, so a hosted step keeps to one thread.
        let is_shared = self.scratch.is_parallel && !self.scratch.host.is_open && chunks.len() > CHUNKS_A_SHARE;
        if is_shared {
            #[cfg(feature = "parallel")]
            self.fly_in_parallel(&mut chunks, &mut benches, &mut queue);
        } else {
            benches.resize_with(benches.len().max(1), Bench::default);
            let Bench { passes, sieve, .. } = &mut benches[0];
            self.fly_chunks(0, &mut chunks, passes, sieve, &mut |proposal| queue.propose(proposal));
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
        benches.par_iter_mut().for_each(|Bench { passes, sieve, proposals }| {
            while let Some((share, chunks)) = next_share() {
                self.fly_chunks(share * CHUNKS_A_SHARE, chunks, passes, sieve, &mut |proposal| {
                    proposals.push(*proposal)
                });
            }
        });
        for bench in benches {
            bench.proposals.iter().for_each(|proposal| queue.propose(proposal));
            bench.proposals.clear();
        }
    }

    /// Reads the world, but writes only to these chunks, which start at number `first`. Each chunk's closer look
    /// comes after the next has been flown, by when what it needs has been fetched.
    fn fly_chunks(
        &self,
        first: usize,
        chunks: &mut [Chunk<N>],
        passes: &mut [Pass<N>; 2],
        sieve: &mut Sieve,
        propose: &mut dyn FnMut(&Proposal<N>),
    ) {
        // Each tick starts where the last ended, on the chunks that are still in the cache.
        let (count, is_backward) = (chunks.len(), self.timing.ticks % 2 == 1);
        let nth = |turn: usize| (turn < count).then(|| if is_backward { count - 1 - turn } else { turn });
        for turn in 0..=count {
            if let Some(index) = nth(turn).filter(|index| self.pool.heads[first + index].len > 0) {
                let next = nth(turn + 1)
                    .filter(|next| self.pool.heads[first + next].len as usize > ROWS / 2)
                    .unwrap_or(index);
                let (next, chunk, pass) = (&raw const chunks[next], &mut chunks[index], &mut passes[turn % 2]);
                fearless_simd::dispatch!(self.instruction_set().0, simd => self.fly_chunk(simd, first + index, chunk, next, pass, sieve));
            }
            if let Some(last) = nth(turn.wrapping_sub(1)).filter(|_| !passes[1 - turn % 2].marks.is_empty()) {
                self.look_closer(first + last, &mut chunks[last], &mut passes[1 - turn % 2], propose);
            }
        }
    }

    #[inline(always)]
    fn fly_chunk<S: Simd>(
        &self,
        simd: S,
        index: usize,
        chunk: &mut Chunk<N>,
        next: *const Chunk<N>,
        pass: &mut Pass<N>,
        sieve: &mut Sieve,
    ) {
        let (group, rows) = (self.pool.heads[index].group, self.pool.heads[index].len as usize);
        let stride = Stride::new(self.dynamics(group), self.timing.on(group.clock));
        let dynamics = stride.dynamics;
        // Each arm is the same loop, with facts that the compiler can use to drop most of it.
        if dynamics.is_steady() {
            let steady = Dynamics { still: dynamics.still, ..Dynamics::default() };
            self.fly_rows(simd, index, chunk, next, stride.under(steady), pass);
        } else if !dynamics.steered {
            self.fly_rows(
                simd,
                index,
                chunk,
                next,
                stride.under(Dynamics { steered: false, pushed: false, framed: false, still: false, ..dynamics }),
                pass,
            );
        } else if !dynamics.is_forced() && !dynamics.framed && dynamics.speed_limits.is_none() {
            self.fly_rows(
                simd,
                index,
                chunk,
                next,
                stride.under(Dynamics { steered: true, ..Dynamics::default() }),
                pass,
            );
        } else {
            self.fly_rows(simd, index, chunk, next, stride, pass);
        }

        if self.is_scalar(group) {
            pass.marks.add_first(rows);
        } else if group.mode != Mode::Waiting {
            let (ends, sense) = ([&chunk.previous, &chunk.position], self.catalog.kind(group.kind).sense);
            self.bodies
                .grid
                .screen(simd, ends, rows, sense, sieve, &mut pass.marks, |slot| self.bodies.prefetch(slot));
        }
        pass.marks.for_each(rows, |row| self.pool.prefetch_slot(chunk.slot[row]));
    }

    #[inline(always)]
    fn fly_rows<S: Simd>(
        &self,
        simd: S,
        index: usize,
        chunk: &mut Chunk<N>,
        next: *const Chunk<N>,
        stride: Stride<N>,
        pass: &mut Pass<N>,
    ) {
        let (pool, dynamics, zero) = (&self.pool, stride.dynamics, Lanes::splat(simd, 0.0));
        let (head, space) = (pool.heads[index], self.settings.space());
        let (turn_rate, acceleration) = (pool.turn_rate.chunk(index), pool.acceleration.chunk(index));
        let (axis, push) = (
            pool.axis.each_ref().map(|column| column.chunk(index)),
            pool.push.each_ref().map(|column| column.chunk(index)),
        );
        let last_due = Wake::last_due(self.timing.on(head.group.clock).end).0;
        let next = next.cast::<u8>();

        for row in blocks(head.len as usize) {
            // The next chunk's columns are too short for the processor to fetch ahead by itself.
            let share = size_of::<Chunk<N>>() / ROWS;
            for line in 0..(share * WIDTH).div_ceil(64) {
                prefetch(next.wrapping_add(share * row + 64 * line));
            }
            let from = Motion {
                position: Lanes::load_vector(simd, &chunk.position, row),
                heading: Lanes::load_vector(simd, &chunk.heading, row),
                speed: Lanes::load(simd, &chunk.speed, row),
            };
            let mut steering =
                Steering { turn_rate: zero, axis: Vector([zero; 3]), acceleration: zero, push: Vector([zero; N]) };
            if dynamics.steered {
                prefetch(turn_rate.as_ptr().wrapping_add(row + 4 * WIDTH));
                (steering.turn_rate, steering.acceleration) =
                    (Lanes::load(simd, turn_rate, row), Lanes::load(simd, acceleration, row));
                for part in 0..N {
                    steering.push[part] = Lanes::load(simd, push[part], row);
                    steering.axis[part] = if N == 3 { Lanes::load(simd, axis[part], row) } else { zero };
                }
            }
            let to = stride.fly(from, &steering);
            Lanes::store_vector(from.position, &mut chunk.previous, row);
            Lanes::store_vector(to.position, &mut chunk.position, row);
            if !dynamics.is_steady() {
                Lanes::store_vector(from.heading, &mut pass.heading, row);
                Lanes::store_vector(to.heading, &mut chunk.heading, row);
                from.speed.store(&mut pass.speed, row);
                to.speed.store(&mut chunk.speed, row);
            }
            let wake =
                i32x16::from_slice(simd, &bytemuck::cast_ref::<_, [i32; ROWS]>(&chunk.wake)[row..row + WIDTH]);
            pass.marks.add(row, (!(space.holds(to.position) & (wake - last_due).simd_gt(0))).to_bitmask());
        }
    }

    #[inline(never)]
    fn look_closer(
        &self,
        index: usize,
        chunk: &mut Chunk<N>,
        pass: &mut Pass<N>,
        propose: &mut dyn FnMut(&Proposal<N>),
    ) {
        let (group, rows) = (self.pool.heads[index].group, self.pool.heads[index].len as usize);
        let (is_steady, is_scalar) = (self.dynamics(group).is_steady(), self.is_scalar(group));
        let last_due = Wake::last_due(self.timing.on(group.clock).end).0;
        std::mem::take(&mut pass.marks).for_each(rows, |row| {
            let flown = chunk.motion(row);
            let mut from = Motion { position: chunk.previous(row), ..flown };
            if !is_steady {
                (from.heading, from.speed) =
                    (Vector(pass.heading.each_ref().map(|axis| axis[row])), pass.speed[row]);
            }
            let mut leg = self.whole_leg(chunk.slot[row], group, from, flown);
            if is_scalar || chunk.wake[row].0.wrapping_sub(last_due) <= 0 {
                let steering = self.pool.steering_at(Place { chunk: index, row });
                let cursor = Cursor::at(leg.span.start, leg.local.start);
                chunk.wake[row] = self.plot(&mut leg, &steering, &cursor, true, chunk.wake[row].foresight());
                chunk.set_motion(row, &leg.to);
            }
            if let Some(proposal) = &self.first_happening(&leg) {
                propose(proposal);
            }
        });
    }

    /// Whether a group's rows each need their own look in every tick, as the kernel knows nothing of frames, of
    /// trails, of the host's world, or of a test's distrust.
    #[inline]
    fn is_scalar(&self, group: Group) -> bool {
        let def = &self.catalog.kind(group.kind).def;
        let is_carried = group.mode == Mode::Attached || (group.mode == Mode::Waiting && def.attach.is_some());
        is_carried || def.trail.is_some() || self.scratch.host.is_open || !self.scratch.uses_caches
    }

    #[inline]
    pub(crate) fn dynamics(&self, group: Group) -> Dynamics<N> {
        let def = &self.catalog.kind(group.kind).def;
        let speed_limits = (def.min_speed.is_some() || def.max_speed.is_some())
            .then(|| [def.min_speed.unwrap_or(f32::NEG_INFINITY), def.max_speed.unwrap_or(f32::INFINITY)]);
        let none = Dynamics::default();
        match group.mode {
            Mode::Resting | Mode::Waiting => Dynamics { still: true, ..none },
            Mode::Passing => none,
            Mode::Framed => Dynamics { framed: true, steered: true, pushed: true, ..none },
            Mode::Attached => Dynamics { steered: true, speed_limits, ..none },
            Mode::Coasting | Mode::Steered => Dynamics {
                gravity: self.settings.gravity * def.gravity_scale,
                wind: if def.physical.is_some() { self.settings.wind } else { Vector::ZERO },
                drag: def.drag,
                quadratic_drag: def.quadratic_drag,
                speed_limits,
                steered: group.mode == Mode::Steered,
                pushed: def.physical.is_some(),
                ..none
            },
        }
    }
}

/// Half a tick's flight plus the hitbox, for nearly all projectiles, judged from a sample.
pub(super) fn typical_reach<const N: usize>(pool: &Pool<N>, catalog: &Catalog<N>, timing: &Timing) -> f32 {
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
