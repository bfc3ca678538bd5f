//! Fits a capsule around all that each row of a chunk can touch in a tick.

use fearless_simd::{Simd, prelude::*};

use super::screen::Sweeps;
use crate::defs::{BoundingCapsule, Kind};
use crate::math::Real;
use crate::math::simd::{Columns, Lanes, ROWS, blocks, read_row, write_row};
use crate::projectile::pool::SlotTable;

/// For hitboxes that are far from round, which a ball would fit badly.
pub(super) struct Capsules<const N: usize> {
    ends: [Columns<N>; 2],
}

impl<const N: usize> Default for Capsules<N> {
    fn default() -> Self {
        Self {
            ends: [[[0.0; ROWS]; N]; 2],
        }
    }
}

impl<const N: usize> Capsules<N> {
    /// Gives their ends, and the greatest of their radii.
    #[cfg_attr(optimised, inline(always))]
    pub fn fit<'a, S: Simd>(
        &'a mut self,
        simd: S,
        kind: &Kind<N>,
        sweeps: &Sweeps<'a, N>,
        slots: &SlotTable<N>,
    ) -> ([&'a Columns<N>; 2], f32) {
        let radius = if kind.def.trail.is_some() {
            self.fit_trails(sweeps, slots) + kind.sensing_radius
        } else if let Some(capsule) = &kind.bounding_capsule {
            self.fit_hitboxes(simd, capsule, sweeps)
        } else {
            return (sweeps.positions, kind.sensing_radius);
        };
        (self.ends.each_ref(), radius)
    }

    #[cfg_attr(optimised, inline(always))]
    fn fit_hitboxes<S: Simd>(
        &mut self,
        simd: S,
        capsule: &BoundingCapsule,
        sweeps: &Sweeps<'_, N>,
    ) -> f32 {
        let rows = sweeps.header.len as usize;
        let zero = Lanes::splat(simd, 0.0);
        let mut greatest = zero;
        for row in blocks(rows) {
            let [from, to] = sweeps.positions;
            let [heading, last_heading] = sweeps.headings;
            let ([tail, tip], radius) = capsule.swept(
                [
                    Lanes::load_vector(simd, from, row),
                    Lanes::load_vector(simd, to, row),
                ],
                [
                    Lanes::load_vector(simd, heading, row),
                    Lanes::load_vector(simd, last_heading, row),
                ],
            );
            Lanes::store_vector(tail, &mut self.ends[0], row);
            Lanes::store_vector(tip, &mut self.ends[1], row);
            let is_row = Lanes::first(simd, rows - row);
            greatest = greatest.exact_max(Lanes::select(is_row, radius, zero));
        }
        greatest.0.reduce_max()
    }

    /// A line of length l between two points that are c apart stays inside the ellipse that has
    /// them as its foci. That is within √(l² − c²) / 2 of the straight line.
    #[inline(never)]
    fn fit_trails(&mut self, sweeps: &Sweeps<'_, N>, slots: &SlotTable<N>) -> f32 {
        let mut greatest = 0.0f32;
        let rows = &sweeps.slots[..sweeps.header.len as usize];
        slots.prefetch_trails(rows);
        for (row, &slot) in rows.iter().enumerate() {
            let [from, to] = sweeps.positions.map(|positions| read_row(positions, row));
            let (tail, length) = slots.cold(slot).trail.tail_and_length(from);
            let length = length + from.distance(to) * (1.0 + 1e-5);
            greatest = greatest.max(length * length - (to - tail).length_squared());
            write_row(&mut self.ends[0], row, tail);
            write_row(&mut self.ends[1], row, to);
        }
        greatest.sqrt() / 2.0
    }
}
