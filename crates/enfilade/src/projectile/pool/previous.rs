//! Where projectiles were at the start of the last tick, for drawing. That of an attached one is always kept, and
//! gives its velocity as a threat.

use fearless_simd::Simd;

use super::{Mode, Place, Pool};
use crate::math::simd::{Columns, Lanes, RowList, RowMask, blocks};
use crate::projectile::chunk::write;
use crate::projectile::flight::retrace;
use crate::projectile::read;
use crate::{InstructionSet, Vector};

impl<const N: usize> Pool<N> {
    #[inline]
    pub fn previous(&self, place: Place) -> Vector<N> {
        let chunk = &self.chunks[place.chunk];
        if chunk.kept.contains(place.row) {
            read(&chunk.previous, place.row)
        } else {
            self.retraced(place)
        }
    }

    fn retraced(&self, place: Place) -> Vector<N> {
        let chunk = &self.chunks[place.chunk];
        let steering = self
            .is_turning(place.chunk)
            .then(|| self.steering_at(place));
        retrace(&chunk.motion(place.row), steering.as_ref(), chunk.flown)
    }

    /// For a chunk whose rows are not all kept.
    #[inline]
    fn is_turning(&self, chunk: usize) -> bool {
        matches!(self.heads[chunk].group.mode, Mode::Steered | Mode::Attached)
    }

    /// To be called before a row's flight is changed.
    #[inline]
    pub(super) fn keep_previous(&mut self, place: Place) {
        if !self.awaits_flight && !self.chunks[place.chunk].kept.contains(place.row) {
            let previous = self.retraced(place);
            self.chunks[place.chunk].set_previous(place.row, previous);
        }
    }

    /// [`Self::previous`] for a whole chunk, in `room` if it must be worked out.
    pub fn all_previous<'a>(
        &'a self,
        set: InstructionSet,
        index: usize,
        room: &'a mut Columns<N>,
    ) -> &'a Columns<N> {
        let chunk = &self.chunks[index];
        if chunk.kept == RowMask::ALL {
            return &chunk.previous;
        }
        fearless_simd::dispatch!(set.0, simd => self.retrace_rows(simd, index, room));
        let mut kept = RowList::EMPTY;
        chunk
            .kept
            .collect_into(self.heads[index].len as usize, &mut kept);
        kept.iter()
            .for_each(|row| write(room, row, read(&chunk.previous, row)));
        room
    }

    #[inline(always)]
    fn retrace_rows<S: Simd>(&self, simd: S, index: usize, room: &mut Columns<N>) {
        let (chunk, steering, is_turning) = (
            &self.chunks[index],
            self.steering_columns(index),
            self.is_turning(index),
        );
        for row in blocks(self.heads[index].len as usize) {
            let steering = steering.load(simd, row);
            let previous = retrace(
                &chunk.lanes(simd, row),
                is_turning.then_some(&steering),
                chunk.flown,
            );
            Lanes::store_vector(previous, room, row);
        }
    }
}
