//! Picks out, from a whole chunk of sweeps, the few that come near a ball.

use fearless_simd::prelude::*;

use super::{END, FARTHEST, Grid, ROUNDING, Way};
use crate::Vector;
use crate::math::Real;
use crate::math::simd::{Lanes, Marks, ROWS, blocks};

/// Room for the rows that pass each stage.
pub(crate) struct Sieve {
    squares: [i32; ROWS],
    /// Each row with the next entry to try for it.
    waiting: [(u32, u32); ROWS],
}

impl Default for Sieve {
    fn default() -> Self {
        Self { squares: [0; ROWS], waiting: [(0, 0); ROWS] }
    }
}

type Columns<const N: usize> = [[f32; ROWS]; N];

impl<const N: usize> Grid<N> {
    /// Marks each row whose sweep may touch a ball, and says which filed balls those are. Nearly all that cannot are
    /// left out.
    #[inline(always)]
    pub fn screen<S: Simd>(
        &self,
        simd: S,
        [from, to]: [&Columns<N>; 2],
        rows: usize,
        radius: f32,
        sieve: &mut Sieve,
        marks: &mut Marks,
        note: impl FnMut(u32),
    ) {
        for &id in &self.loose {
            let ball = self.balls[id as usize];
            let reach = Vector([(ball.radius + radius) * (1.0 + ROUNDING); N]);
            let zero = Lanes::splat(simd, 0.0);
            let (low, high) = (Vector::constant(zero, ball.centre - reach), Vector::constant(zero, ball.centre + reach));
            for row in blocks::<S>(rows) {
                let mut near = S::mask32s::splat(simd, true);
                for axis in 0..N {
                    let (a, b) = (Lanes::load(simd, &from[axis], row).0, Lanes::load(simd, &to[axis], row).0);
                    near &= a.min(b).max(low[axis].0).simd_le(a.max(b).min(high[axis].0));
                }
                marks.add(row, near.to_bitmask());
            }
        }
        if !self.squares.is_empty() {
            self.find_squares(simd, [from, to], rows, radius, sieve, marks);
            self.try_entries([from, to], rows, radius, sieve, marks, note);
        }
    }

    /// Works out the square of each sweep's middle, and marks the sweeps that are too long for that to do.
    #[inline(always)]
    fn find_squares<S: Simd>(&self, simd: S, [from, to]: [&Columns<N>; 2], rows: usize, radius: f32, sieve: &mut Sieve, marks: &mut Marks) {
        let layout = self.layout;
        let longest = 1.999 * (layout.reach - radius);
        let (longest, wrap) = (Lanes::splat(simd, longest * longest.abs()), (1 << layout.bits) - 1);
        for row in blocks::<S>(rows) {
            let delta = Lanes::load_vector(simd, to, row) - Lanes::load_vector(simd, from, row);
            marks.add(row, longest.below(delta.squared()).to_bitmask());
            let mut square = [S::i32s::splat(simd, 0); 2];
            for (square, axis) in square.iter_mut().zip(layout.axes) {
                let twice = Lanes::load(simd, &from[axis % N], row) + Lanes::load(simd, &to[axis % N], row);
                *square = (twice.0 * (layout.squares_per_length / 2.0)).max(-FARTHEST).min(FARTHEST).to_int();
            }
            let [x, y] = square;
            let cell = (((y >> 2) & wrap) << layout.bits) | ((x >> 2) & wrap);
            ((cell << 4) | ((y & 3) << 2) | (x & 3)).store_slice(&mut sieve.squares[row..row + Lanes::<S>::WIDTH]);
        }
    }

    /// No branch here depends on one row, so the processor neither guesses wrong nor waits on one load at a time.
    #[inline(always)]
    fn try_entries(&self, [from, to]: [&Columns<N>; 2], rows: usize, radius: f32, sieve: &mut Sieve, marks: &mut Marks, mut note: impl FnMut(u32)) {
        let (mut count, last) = (0, self.squares.len() - 1);
        for (row, &square) in (0..).zip(&sieve.squares[..rows.min(ROWS)]) {
            let cell = (square >> 4) as usize & last;
            sieve.waiting[count % ROWS] = (row, cell as u32);
            count += usize::from(self.squares[cell] >> (square & 15) & 1);
        }
        sieve.waiting[..count].iter_mut().for_each(|(_, cell)| *cell = self.first[*cell as usize]);
        let mut touched = 0;
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let (row, entry) = sieve.waiting[index % ROWS];
                let [id, next] = self.entries[entry as usize];
                let at = |columns: &Columns<N>| Vector(std::array::from_fn(|axis| columns[axis][row as usize % ROWS]));
                let is_near = Way::new(at(from), at(to), radius).may_touch(&self.balls[id as usize]);
                (sieve.squares[touched % ROWS], sieve.waiting[count % ROWS]) = (entry as i32, (row, next));
                marks.set(row as usize, is_near);
                touched += usize::from(is_near);
                count += usize::from((next != END) & !is_near);
            }
        }
        sieve.squares[..touched].iter().for_each(|&entry| note(self.entries[entry as usize][0]));
    }
}
