//! Picks out, from a whole chunk of sweeps, the few that come near a ball.

use fearless_simd::{i32x16, prelude::*};

use super::{Ball, END, FARTHEST, Grid, MAX_UNGRIDDED, ROUNDING, SweptBall};
use crate::Bounds;
use crate::math::Real;
use crate::math::simd::{
    Columns, Lanes, ROWS, RowMask, WIDTH, bitmask, blocks, prefetch, set_bits,
};

/// Room for the rows that pass each stage.
pub(crate) struct BroadPhaseScratch {
    squares: [i32; ROWS],
    /// Each row with the next entry to try for it.
    waiting: [(u32, u32); ROWS],
    count: usize,
}

impl Default for BroadPhaseScratch {
    fn default() -> Self {
        Self {
            squares: [0; ROWS],
            waiting: [(0, 0); ROWS],
            count: 0,
        }
    }
}

impl<const N: usize> Grid<N> {
    /// The box that a ball of `radius` must enter to touch each of the balls that are not filed.
    #[inline(always)]
    pub fn ungridded_bounds<'a>(
        &self,
        radius: f32,
        boxes: &'a mut [Bounds<N>; MAX_UNGRIDDED],
    ) -> &'a [Bounds<N>] {
        let mut count = 0;
        for ball in self
            .loose
            .iter()
            .map(|&id| self.balls[id as usize])
            .filter(Ball::is_present)
        {
            boxes[count] = Bounds {
                min: ball.centre,
                max: ball.centre,
            }
            .expanded((ball.radius + radius) * (1.0 + ROUNDING));
            count += 1;
        }
        &boxes[..count]
    }

    /// Marks each row whose sweep may touch a filed ball, and says which balls those are. Nearly all that cannot are
    /// left out.
    #[inline(always)]
    pub fn broad_phase<S: Simd>(
        &self,
        simd: S,
        [from, to]: [&Columns<N>; 2],
        rows: usize,
        radius: f32,
        sieve: &mut BroadPhaseScratch,
        marks: &mut RowMask,
        note: impl FnMut(u32),
    ) {
        if !self.squares.is_empty() {
            self.find_squares(simd, [from, to], rows, radius, sieve, marks);
            self.find_entries(rows, sieve);
            self.try_entries(simd, [from, to], radius, sieve, marks, note);
        }
    }

    /// Works out the square of each sweep's middle, and marks the sweeps that are too long for that to do.
    #[inline(always)]
    fn find_squares<S: Simd>(
        &self,
        simd: S,
        [from, to]: [&Columns<N>; 2],
        rows: usize,
        radius: f32,
        sieve: &mut BroadPhaseScratch,
        marks: &mut RowMask,
    ) {
        let layout = self.layout;
        let longest = 1.999 * (layout.reach - radius);
        let (longest, wrap) = (
            Lanes::splat(simd, longest * longest.abs()),
            (1 << layout.bits) - 1,
        );
        for row in blocks(rows) {
            let delta = Lanes::load_vector(simd, to, row) - Lanes::load_vector(simd, from, row);
            marks.insert_block(
                row,
                bitmask(simd, longest.less_than(delta.length_squared())),
            );
            let mut square = [i32x16::splat(simd, 0); 2];
            for (square, axis) in square.iter_mut().zip(layout.axes) {
                let twice =
                    Lanes::load(simd, &from[axis % N], row) + Lanes::load(simd, &to[axis % N], row);
                *square = (twice.0 * (layout.squares_per_length / 2.0))
                    .max(-FARTHEST)
                    .min(FARTHEST)
                    .to_int();
            }
            let [x, y] = square;
            let cell = (((y >> 2) & wrap) << layout.bits) | ((x >> 2) & wrap);
            ((cell << 4) | ((y & 3) << 2) | (x & 3))
                .store_slice(&mut sieve.squares[row..row + WIDTH]);
        }
    }

    /// Lists the rows whose squares hold anything. Here and below, no branch depends on one row, so
    /// the processor neither guesses wrong nor waits on one load at a time.
    #[inline(always)]
    fn find_entries(&self, rows: usize, sieve: &mut BroadPhaseScratch) {
        let (mut count, last) = (0, self.squares.len() - 1);
        for (squares, start) in sieve.squares[..rows.min(ROWS)]
            .chunks(64)
            .zip((0..).step_by(64))
        {
            let is_filled = |square: i32| {
                u64::from(self.squares[(square >> 4) as usize & last]) >> (square & 15) & 1
            };
            for row in set_bits(
                squares
                    .iter()
                    .rev()
                    .fold(0, |bits, &square| 2 * bits + is_filled(square)),
            ) {
                let entry = self.first[(squares[row] >> 4) as usize];
                prefetch(self.entries.as_ptr().wrapping_add(entry as usize));
                sieve.waiting[count % ROWS] = ((start + row) as u32, entry);
                count += 1;
            }
        }
        sieve.count = count;
    }

    /// Each round tries one entry for each row that still waits.
    #[inline(always)]
    fn try_entries<S: Simd>(
        &self,
        simd: S,
        ends: [&Columns<N>; 2],
        radius: f32,
        sieve: &mut BroadPhaseScratch,
        marks: &mut RowMask,
        mut note: impl FnMut(u32),
    ) {
        // For each lane: the way's two ends and the ball's centre; the ball's radius; and the entry.
        let (mut points, mut radii, mut entries) =
            ([[[0.0; WIDTH]; N]; 3], [0.0; WIDTH], [[0; 2]; WIDTH]);
        let (touched, waiting, mut count, mut touches) =
            (&mut sieve.squares, &mut sieve.waiting, sieve.count, 0);
        while count > 0 {
            let tried = std::mem::take(&mut count);
            for first in blocks(tried) {
                let lanes = (tried - first).min(WIDTH);
                for lane in 0..lanes {
                    let (row, entry) = waiting[(first + lane) % ROWS];
                    entries[lane] = self.entries[entry as usize];
                    let ball = &self.balls[entries[lane][0] as usize];
                    for axis in 0..N {
                        points[0][axis][lane] = ends[0][axis][row as usize % ROWS];
                        points[1][axis][lane] = ends[1][axis][row as usize % ROWS];
                        points[2][axis][lane] = ball.centre[axis];
                    }
                    radii[lane] = ball.radius;
                }
                let (from, to) = (
                    Lanes::load_vector(simd, &points[0], 0),
                    Lanes::load_vector(simd, &points[1], 0),
                );
                let ball = Ball {
                    centre: Lanes::load_vector(simd, &points[2], 0),
                    radius: Lanes::load(simd, &radii, 0),
                };
                let near = bitmask(
                    simd,
                    SweptBall::new(from, to, Lanes::splat(simd, radius)).may_touch(&ball),
                );
                for (lane, &[id, next]) in entries[..lanes].iter().enumerate() {
                    let (row, is_near) = (waiting[(first + lane) % ROWS].0, near >> lane & 1 == 1);
                    (touched[touches % ROWS], waiting[count % ROWS]) = (id as i32, (row, next));
                    marks.insert_if(row as usize, is_near);
                    touches += usize::from(is_near);
                    count += usize::from((next != END) & !is_near);
                }
            }
        }
        touched[..touches].iter().for_each(|&id| note(id as u32));
    }
}
