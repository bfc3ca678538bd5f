//! Picks out, from a whole chunk of sweeps, the few that come near a ball.
//!
//! No branch here depends on one row, so the CPU neither mispredicts nor waits on one load at a
//! time.

use fearless_simd::{i32x16, prelude::*};

use super::layout::MAX_SUBCELL;
use super::{Ball, Entry, Grid, NO_ENTRY, SweptBall};
use crate::math::Real;
use crate::math::simd::{
    Columns, Lanes, ROWS, RowMask, WIDTH, bitmask, blocks, prefetch, set_bits,
};

/// What the stages of [`Grid::broad_phase`] hand on to each other.
pub(crate) struct BroadPhaseScratch {
    /// By row, the subcell under the middle of its sweep: 16 times the cell's index, plus its bit
    /// in the cell's mask. Once those are spent, the ids of the balls that were found.
    subcells: [i32; ROWS],
    pending: [Pending; ROWS],
    pending_count: usize,
}

/// A row that is part of the way through its cell's list.
#[derive(Clone, Copy, Default)]
struct Pending {
    row: u32,
    /// The entry to test next.
    entry: u32,
}

impl Default for BroadPhaseScratch {
    fn default() -> Self {
        Self {
            subcells: [0; ROWS],
            pending: [Pending::default(); ROWS],
            pending_count: 0,
        }
    }
}

/// A sweep and a ball for each lane, gathered so that they can be tested together.
struct PairBlock<const N: usize> {
    from: [[f32; WIDTH]; N],
    to: [[f32; WIDTH]; N],
    centres: [[f32; WIDTH]; N],
    radii: [f32; WIDTH],
}

impl<const N: usize> PairBlock<N> {
    const ZERO: Self = Self {
        from: [[0.0; WIDTH]; N],
        to: [[0.0; WIDTH]; N],
        centres: [[0.0; WIDTH]; N],
        radii: [0.0; WIDTH],
    };

    #[inline(always)]
    fn set(&mut self, lane: usize, [from, to]: [&Columns<N>; 2], row: usize, ball: &Ball<N>) {
        for axis in 0..N {
            self.from[axis][lane] = from[axis][row % ROWS];
            self.to[axis][lane] = to[axis][row % ROWS];
            self.centres[axis][lane] = ball.centre[axis];
        }
        self.radii[lane] = ball.radius;
    }

    /// A bit for each lane whose sweep, of this radius, may touch its ball.
    #[inline(always)]
    fn may_touch<S: Simd>(&self, simd: S, radius: f32) -> u64 {
        let from = Lanes::load_vector(simd, &self.from, 0);
        let to = Lanes::load_vector(simd, &self.to, 0);
        let ball = Ball {
            centre: Lanes::load_vector(simd, &self.centres, 0),
            radius: Lanes::load(simd, &self.radii, 0),
        };
        let sweep = SweptBall::new(from, to, Lanes::splat(simd, radius));
        bitmask(simd, sweep.may_touch(&ball))
    }
}

// Each `% ROWS`, `% N` and `& last_cell` here changes nothing, but spares a bounds check.
impl<const N: usize> Grid<N> {
    /// Each ball that is present, with its id.
    pub fn balls(&self) -> impl Iterator<Item = (u32, Ball<N>)> {
        // With no cells the few are listed, though there may be many ids.
        let (ids, listed) = if self.has_cells() {
            (0..self.balls.len() as u32, &[][..])
        } else {
            (0..0, &self.ungridded[..])
        };
        let ids = ids.chain(listed.iter().copied());
        ids.map(|id| (id, self.balls[id as usize]))
            .filter(|(_, ball)| ball.is_present())
    }

    /// Those that are not in the cells, of which there are at most
    /// [`MAX_UNGRIDDED`](super::MAX_UNGRIDDED). [`broad_phase`](Self::broad_phase) leaves them to the
    /// caller.
    #[inline(always)]
    pub fn ungridded_balls(&self) -> impl Iterator<Item = Ball<N>> {
        let balls = self.ungridded.iter().map(|&id| self.balls[id as usize]);
        balls.filter(Ball::is_present)
    }

    /// Adds to `near` each row whose sweep may touch a ball in the cells, and few others. `ends`
    /// has the start and the end of each sweep. `on_found` gets the first ball that was found for
    /// each row, so that the caller can prefetch what it needs.
    #[inline(always)]
    pub fn broad_phase<S: Simd>(
        &self,
        simd: S,
        ends: [&Columns<N>; 2],
        rows: usize,
        radius: f32,
        scratch: &mut BroadPhaseScratch,
        near: &mut RowMask,
        on_found: impl FnMut(u32),
    ) {
        debug_assert!(rows <= ROWS);
        if self.has_cells() {
            self.find_subcells(simd, ends, rows, radius, scratch, near);
            self.find_entries(rows, scratch);
            self.test_entries(simd, ends, radius, scratch, near, on_found);
        }
    }

    /// Works out the subcell under the middle of each sweep. A sweep that is too long for one
    /// subcell to decide goes straight into `near`.
    #[inline(always)]
    fn find_subcells<S: Simd>(
        &self,
        simd: S,
        [from, to]: [&Columns<N>; 2],
        rows: usize,
        radius: f32,
        scratch: &mut BroadPhaseScratch,
        near: &mut RowMask,
    ) {
        let layout = self.layout;
        let max_length = 1.999 * (layout.reach - radius);
        // This keeps the sign, so that if the radius alone passes the reach, every sweep is too
        // long.
        let max_length_squared = Lanes::splat(simd, max_length * max_length.abs());
        let wrap = (1 << layout.bits) - 1;
        for row in blocks(rows) {
            let delta = Lanes::load_vector(simd, to, row) - Lanes::load_vector(simd, from, row);
            let is_too_long = max_length_squared.less_than(delta.length_squared());
            near.insert_block(row, bitmask(simd, is_too_long));

            // This is `Layout::subcells_under` and `Layout::cell_index`, for every lane.
            let mut coordinates = [i32x16::splat(simd, 0); 2];
            for (coordinate, axis) in coordinates.iter_mut().zip(layout.axes) {
                let start = Lanes::load(simd, &from[axis % N], row);
                let end = Lanes::load(simd, &to[axis % N], row);
                let middle = (start + end).0 * (layout.subcells_per_unit / 2.0);
                *coordinate = middle.max(-MAX_SUBCELL).min(MAX_SUBCELL).to_int();
            }
            let [x, y] = coordinates;
            let cell = (((y >> 2) & wrap) << layout.bits) | ((x >> 2) & wrap);
            let subcell = (cell << 4) | ((y & 3) << 2) | (x & 3);
            subcell.store_slice(&mut scratch.subcells[row..row + WIDTH]);
        }
    }

    /// Lists the rows whose subcells are covered by a ball, each with its cell's first entry.
    #[inline(always)]
    fn find_entries(&self, rows: usize, scratch: &mut BroadPhaseScratch) {
        let Some(last_cell) = self.masks.len().checked_sub(1) else {
            return;
        };
        let mut count = 0;
        for (word, subcells) in scratch.subcells[..rows.min(ROWS)].chunks(64).enumerate() {
            let mut covered = 0;
            for &subcell in subcells.iter().rev() {
                let mask = self.masks[(subcell >> 4) as usize & last_cell];
                covered = 2 * covered + (u64::from(mask) >> (subcell & 15) & 1);
            }
            for bit in set_bits(covered) {
                let row = (64 * word + bit) as u32;
                let entry = self.heads[(subcells[bit] >> 4) as usize];
                prefetch(self.entries.as_ptr().wrapping_add(entry as usize));
                scratch.pending[count % ROWS] = Pending { row, entry };
                count += 1;
            }
        }
        scratch.pending_count = count;
    }

    /// Tests one entry for each pending row in each round, until the row is near a ball or its
    /// cell's list ends.
    #[inline(always)]
    fn test_entries<S: Simd>(
        &self,
        simd: S,
        ends: [&Columns<N>; 2],
        radius: f32,
        scratch: &mut BroadPhaseScratch,
        near: &mut RowMask,
        mut on_found: impl FnMut(u32),
    ) {
        let mut pairs = PairBlock::ZERO;
        let mut entries = [Entry::default(); WIDTH];
        let pending = &mut scratch.pending;
        let mut pending_count = scratch.pending_count;
        let found = &mut scratch.subcells;
        let mut found_count = 0;
        while pending_count > 0 {
            let this_round = std::mem::take(&mut pending_count);
            for first in blocks(this_round) {
                let lanes = (this_round - first).min(WIDTH);
                for lane in 0..lanes {
                    let Pending { row, entry } = pending[(first + lane) % ROWS];
                    entries[lane] = self.entries[entry as usize];
                    let ball = &self.balls[entries[lane].id as usize];
                    pairs.set(lane, ends, row as usize, ball);
                }
                let near_lanes = pairs.may_touch(simd, radius);
                // Both lists are written for every lane, and grow only where the write should stay.
                for (lane, &Entry { id, next }) in entries[..lanes].iter().enumerate() {
                    let row = pending[(first + lane) % ROWS].row;
                    let is_near = near_lanes >> lane & 1 == 1;
                    near.insert_if(row as usize, is_near);
                    found[found_count % ROWS] = id as i32;
                    found_count += usize::from(is_near);
                    pending[pending_count % ROWS] = Pending { row, entry: next };
                    pending_count += usize::from((next != NO_ENTRY) & !is_near);
                }
            }
        }
        for &id in &found[..found_count] {
            on_found(id as u32);
        }
    }
}
