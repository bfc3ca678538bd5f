//! The SIMD part of the tick: fly every row, and pick out the few that need a closer look.

use fearless_simd::prelude::*;

use super::leg::{Cursor, Proposal};
use crate::math::simd::{Lanes, set_bits};
use crate::projectile::{Chunk, Dynamics, Group, Mode, Motion, Place, Pool, ROWS, Steering, Stride, Wake};
use crate::world::{Catalog, Timing};
use crate::{Vector, World};

/// Headings and speeds at the start of the tick.
struct Start<const N: usize> {
    heading: [[f32; ROWS]; N],
    speed: [f32; ROWS],
}

/// What one thread takes at a time.
const CHUNKS_A_SHARE: usize = 8;

/// A bit for each row of a chunk.
type Marks = [u64; ROWS / 64];

impl<const N: usize> World<N> {
    pub(super) fn fly(&mut self) {
        if self.pool.len() == 0 {
            return;
        }
        let (mut chunks, mut queue) =
            (std::mem::take(&mut self.pool.chunks), std::mem::take(&mut self.scratch.queue));
        let (mut left, mut propose) = (&mut chunks[..], |proposal| queue.propose(proposal));
        // The host is asked its questions in one order, so a hosted step keeps to one thread.
        if self.scratch.is_parallel && !self.scratch.host.is_open && left.len() >= 2 * CHUNKS_A_SHARE {
            left = self.fly_in_parallel(left, &mut propose);
        }
        self.fly_chunks(0, left, &mut propose);
        (self.pool.chunks, self.scratch.queue) = (chunks, queue);
    }

    /// Gives back the chunks that it has not flown. The queue sorts proposals, so their order here does not matter.
    #[cfg(feature = "parallel")]
    fn fly_in_parallel<'a>(
        &mut self,
        chunks: &'a mut [Chunk<N>],
        propose: &mut dyn FnMut(Proposal<N>),
    ) -> &'a mut [Chunk<N>] {
        use rayon::prelude::*;
        let mut shares = std::mem::take(&mut self.scratch.shares);
        shares.resize_with(shares.len().max(chunks.len().div_ceil(CHUNKS_A_SHARE)), Vec::new);
        chunks.par_chunks_mut(CHUNKS_A_SHARE).zip(&mut shares).enumerate().for_each(
            |(share, (chunks, proposals))| {
                self.fly_chunks(share * CHUNKS_A_SHARE, chunks, &mut |proposal| proposals.push(proposal));
            },
        );
        shares.iter_mut().flat_map(|proposals| proposals.drain(..)).for_each(propose);
        self.scratch.shares = shares;
        &mut []
    }

    #[cfg(not(feature = "parallel"))]
    fn fly_in_parallel<'a>(
        &mut self,
        chunks: &'a mut [Chunk<N>],
        _: &mut dyn FnMut(Proposal<N>),
    ) -> &'a mut [Chunk<N>] {
        chunks
    }

    /// Reads the world, but writes only to these chunks, which start at number `first`.
    fn fly_chunks(&self, first: usize, chunks: &mut [Chunk<N>], propose: &mut dyn FnMut(Proposal<N>)) {
        let mut start = Start { heading: [[0.0; ROWS]; N], speed: [0.0; ROWS] };
        for (index, chunk) in (first..).zip(chunks) {
            let (group, rows) = (self.pool.heads[index].group, self.pool.heads[index].len as usize);
            if rows == 0 {
                continue;
            }
            let stride = Stride::new(self.dynamics(group), self.timing.on(group.clock));
            let (mut near, due) = fearless_simd::dispatch!(self.instruction_set().0, simd => {
                self.advance_rows(simd, index, chunk, &stride, &mut start);
                self.screen_rows(simd, group, chunk, rows)
            });
            // The kernel knows nothing of frames, of the host's world, or of a test's distrust.
            let all_due = self.is_scalar(group) || self.scratch.host.is_open || !self.scratch.uses_caches;
            let due = if all_due { [u64::MAX; ROWS / 64] } else { due };
            near.iter_mut().zip(due).for_each(|(near, due)| *near |= due);

            let marked =
                near.into_iter().zip(0..).flat_map(|(bits, word)| set_bits(bits).map(move |bit| 64 * word + bit));
            for row in marked.take_while(|&row| row < rows) {
                let flown = chunk.motion(row);
                let mut from = Motion { position: chunk.previous(row), ..flown };
                if !stride.dynamics.is_steady() {
                    (from.heading, from.speed) =
                        (Vector(start.heading.each_ref().map(|axis| axis[row])), start.speed[row]);
                }
                let mut leg = self.whole_leg(chunk.slot[row], group, from, flown);
                if due[row / 64] >> (row % 64) & 1 == 1 {
                    let steering = self.pool.steering_at(Place { chunk: index, row });
                    let cursor = Cursor::at(leg.span.start, leg.local.start);
                    chunk.wake[row] = self.plot(&mut leg, &steering, &cursor, true, chunk.wake[row].foresight());
                    chunk.set_motion(row, &leg.to);
                }
                if let Some(proposal) = self.first_happening(&leg) {
                    propose(proposal);
                }
            }
        }
    }

    /// Whether a group's rows each need their own look in every tick.
    fn is_scalar(&self, group: Group) -> bool {
        let def = &self.catalog.kind(group.kind).def;
        group.mode == Mode::Attached || def.trail.is_some() || (group.mode == Mode::Waiting && def.attach.is_some())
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

    #[inline(always)]
    fn advance_rows<S: Simd>(
        &self,
        simd: S,
        index: usize,
        chunk: &mut Chunk<N>,
        stride: &Stride<N>,
        start: &mut Start<N>,
    ) {
        let (pool, dynamics, zero) = (&self.pool, &stride.dynamics, Lanes::splat(simd, 0.0));
        let (turn_rate, acceleration) = (pool.turn_rate.chunk(index), pool.acceleration.chunk(index));
        let axis = pool.axis.each_ref().map(|column| column.chunk(index));
        let push = pool.push.each_ref().map(|column| column.chunk(index));
        let unsteered =
            Steering { turn_rate: zero, axis: Vector([zero; 3]), acceleration: zero, push: Vector([zero; N]) };
        let rows = (0..(pool.heads[index].len as usize).min(ROWS).div_ceil(Lanes::<S>::WIDTH))
            .map(|block| block * Lanes::<S>::WIDTH);

        if dynamics.is_steady() {
            // The same sum as below, but with dynamics that the compiler can see through.
            let stride = stride.steady();
            for row in rows {
                let from = load_motion(simd, chunk, row);
                Lanes::store_vector(from.position, &mut chunk.previous, row);
                Lanes::store_vector(stride.fly(from, &unsteered).position, &mut chunk.position, row);
            }
            return;
        }
        for row in rows {
            let (from, mut steering) = (load_motion(simd, chunk, row), unsteered);
            if dynamics.steered {
                steering.turn_rate = Lanes::load(simd, turn_rate, row);
                steering.acceleration = Lanes::load(simd, acceleration, row);
                for part in 0..N {
                    steering.push[part] = Lanes::load(simd, push[part], row);
                    steering.axis[part] = if N == 3 { Lanes::load(simd, axis[part], row) } else { zero };
                }
            }
            let to = stride.fly(from, &steering);
            Lanes::store_vector(from.position, &mut chunk.previous, row);
            Lanes::store_vector(from.heading, &mut start.heading, row);
            from.speed.store(&mut start.speed, row);
            Lanes::store_vector(to.position, &mut chunk.position, row);
            Lanes::store_vector(to.heading, &mut chunk.heading, row);
            to.speed.store(&mut chunk.speed, row);
        }
    }

    /// The rows that are near a body or out of bounds, and those whose wake is due.
    #[inline(always)]
    fn screen_rows<S: Simd>(&self, simd: S, group: Group, chunk: &Chunk<N>, rows: usize) -> (Marks, Marks) {
        let (grid, space) = (&self.bodies.grid, self.settings.space());
        let sense = self.catalog.kind(group.kind).sense;
        let meets_bodies = !grid.is_empty() && group.mode != Mode::Waiting;
        let last_due = Wake::last_due(self.timing.on(group.clock).end).0;
        let wakes: &[i32; ROWS] = bytemuck::cast_ref(&chunk.wake);
        let (mut near, mut due) = (Marks::default(), Marks::default());
        for block in 0..rows.min(ROWS).div_ceil(Lanes::<S>::WIDTH) {
            let row = block * Lanes::<S>::WIDTH;
            let to = Lanes::load_vector(simd, &chunk.position, row);
            let mut bits = (!space.holds(to)).to_bitmask();
            if meets_bodies {
                bits |= grid.screen(simd, Lanes::load_vector(simd, &chunk.previous, row), to, sense);
            }
            near[row / 64] |= bits << (row % 64);
            let wake = S::i32s::from_slice(simd, &wakes[row..row + Lanes::<S>::WIDTH]);
            due[row / 64] |= (wake - last_due).simd_le(0).to_bitmask() << (row % 64);
        }
        (near, due)
    }
}

#[inline(always)]
fn load_motion<S: Simd, const N: usize>(simd: S, chunk: &Chunk<N>, row: usize) -> Motion<N, Lanes<S>> {
    Motion {
        position: Lanes::load_vector(simd, &chunk.position, row),
        heading: Lanes::load_vector(simd, &chunk.heading, row),
        speed: Lanes::load(simd, &chunk.speed, row),
    }
}

/// Half a tick's flight plus the hitbox, for nearly all projectiles, judged from a sample.
pub(super) fn typical_reach<const N: usize>(pool: &Pool<N>, catalog: &Catalog<N>, timing: &Timing) -> f32 {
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
    *sample.select_nth_unstable_by(wanted - 3, f32::total_cmp).1 * 1.1
}
