//! Where projectiles were at the start of the last tick, for drawing between ticks.
//!
//! That of an attached projectile is always stored, and also gives its velocity as a threat.

use fearless_simd::Simd;

use super::{Location, Pool};
use crate::flight::{FlightMode, retrace};
use crate::math::simd::{Columns, Lanes, RowList, RowMask, blocks, read_row, write_row};
use crate::math::{InstructionSet, Vector};

impl<const N: usize> Pool<N> {
    #[inline]
    pub fn previous(&self, location: Location) -> Vector<N> {
        let chunk = &self.chunks[location.chunk];
        if chunk.has_previous.contains(location.row) {
            read_row(&chunk.previous, location.row)
        } else {
            self.retraced(location)
        }
    }

    pub fn set_previous(&mut self, slot: u32, position: Vector<N>) {
        let Location { chunk, row } = self.slots.location(slot);
        self.chunks[chunk].set_previous(row, position);
    }

    fn retraced(&self, location: Location) -> Vector<N> {
        let chunk = &self.chunks[location.chunk];
        let mode = self.headers[location.chunk].group.mode;
        let steering = flies_arcs(mode).then(|| self.steering.get(location, mode));
        retrace(
            &chunk.motion(location.row),
            steering.as_ref(),
            chunk.seconds_flown,
        )
    }

    /// To be called before a row's flight is changed, after which it could not be retraced.
    #[inline]
    pub fn keep_previous(&mut self, location: Location) {
        if !self.awaits_kernel
            && !self.chunks[location.chunk]
                .has_previous
                .contains(location.row)
        {
            let previous = self.retraced(location);
            self.chunks[location.chunk].set_previous(location.row, previous);
        }
    }

    /// [`Self::previous`] for a whole chunk. If that must be worked out, it goes in `scratch`.
    pub fn previous_columns<'a>(
        &'a self,
        set: InstructionSet,
        index: usize,
        scratch: &'a mut Columns<N>,
    ) -> &'a Columns<N> {
        let chunk = &self.chunks[index];
        if chunk.has_previous == RowMask::ALL {
            return &chunk.previous;
        }
        fearless_simd::dispatch!(set.0, simd => self.retrace_rows(simd, index, scratch));
        let mut stored = RowList::EMPTY;
        chunk
            .has_previous
            .collect_into(self.headers[index].len as usize, &mut stored);
        for row in stored.iter() {
            write_row(scratch, row, read_row(&chunk.previous, row));
        }
        scratch
    }

    #[inline(always)]
    fn retrace_rows<S: Simd>(&self, simd: S, index: usize, previous: &mut Columns<N>) {
        let chunk = &self.chunks[index];
        let header = &self.headers[index];
        let steering = self.steering.chunk(index);
        let flies_arcs = flies_arcs(header.group.mode);
        for row in blocks(header.len as usize) {
            let steering = steering.lanes(simd, row);
            let motion = chunk.motion_lanes(simd, row);
            let start = retrace(
                &motion,
                flies_arcs.then_some(&steering),
                chunk.seconds_flown,
            );
            Lanes::store_vector(start, previous, row);
        }
    }
}

/// Whether the rows that have no stored position flew arcs, rather than lines.
#[inline]
fn flies_arcs(mode: FlightMode) -> bool {
    matches!(mode, FlightMode::Steered | FlightMode::Attached)
}
