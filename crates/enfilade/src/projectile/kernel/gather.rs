//! Collects the due rows of one group, from many chunks, into one.

use crate::flight::FlightMode;
use crate::math::simd::{ROWS, RowList, write_row};
use crate::projectile::Group;
use crate::projectile::pool::{Chunk, ChunkHeader, Location, RowsMut, Wakes};

/// Where some rows of one group are.
pub(super) struct DueList {
    /// `None` if it is empty.
    group: Option<Group>,
    len: usize,
    /// Each is its chunk times [`ROWS`], plus its row.
    places: [u32; ROWS],
}

impl DueList {
    pub const EMPTY: Self = Self {
        group: None,
        len: 0,
        places: [0; ROWS],
    };

    /// A number that seldom is that of another group in a scene.
    #[inline]
    pub fn index_of(group: Group) -> usize {
        2 * group.kind as usize + group.mode as usize + 7 * usize::from(group.clock.0)
    }

    #[inline]
    pub fn can_take(&self, group: Group, count: usize) -> bool {
        self.group.is_none_or(|own| own == group) && self.len + count <= ROWS
    }

    #[inline]
    pub fn add(&mut self, group: Group, chunk: usize, rows: &RowList) {
        self.group = Some(group);
        for row in rows.iter() {
            self.places[self.len % ROWS] = (chunk * ROWS + row) as u32;
            self.len += 1;
        }
    }

    pub fn clear(&mut self) {
        self.group = None;
        self.len = 0;
    }

    #[inline(always)]
    pub fn location(&self, index: usize) -> Location {
        let place = self.places[index % ROWS] as usize;
        Location {
            chunk: place / ROWS,
            row: place % ROWS,
        }
    }
}

/// Copies of the paths and wakes of the rows in a list.
pub(super) struct Gathered<const N: usize> {
    pub chunk: Chunk<N>,
    pub wakes: Wakes,
}

impl<const N: usize> Default for Gathered<N> {
    fn default() -> Self {
        let mut chunk = Chunk::EMPTY;
        // So that no later tick allocates.
        chunk.turn_rate.columns_mut();
        chunk.axis.columns_mut();
        chunk.acceleration.columns_mut();
        Self {
            chunk,
            wakes: Wakes::EMPTY,
        }
    }
}

impl<const N: usize> Gathered<N> {
    /// Gives the header for the copies. `None` if the list is empty.
    pub fn fill(&mut self, list: &DueList, rows: &RowsMut<'_, N>) -> Option<ChunkHeader> {
        let group = list.group?;
        let mut header = ChunkHeader::new(group);
        header.len = list.len as u32;
        for index in 0..list.len.min(ROWS) {
            let Location { chunk, row } = list.location(index);
            let source = &rows.chunks[chunk];
            self.chunk.origin.copy_row(index, &source.origin, row);
            self.chunk.start[index] = source.start[row];
            self.wakes.times[index] = rows.wakes[chunk].times[row];
        }
        if group.mode == FlightMode::Steered {
            header.may_accelerate = self.fill_steering(list, rows);
        }
        Some(header)
    }

    /// Gives whether any row may accelerate.
    fn fill_steering(&mut self, list: &DueList, rows: &RowsMut<'_, N>) -> bool {
        let [turn_rates] = self.chunk.turn_rate.columns_mut();
        let [accelerations] = self.chunk.acceleration.columns_mut();
        let axes = self.chunk.axis.columns_mut();
        let mut may_accelerate = false;
        for index in 0..list.len.min(ROWS) {
            let Location { chunk, row } = list.location(index);
            let steering = rows.chunks[chunk].steering(row, FlightMode::Steered);
            turn_rates[index] = steering.turn_rate;
            accelerations[index] = steering.acceleration;
            may_accelerate |= steering.acceleration != 0.0;
            if N == 3 {
                write_row(axes, index, steering.axis);
            }
        }
        may_accelerate
    }

    /// Copies back when each row is next due.
    pub fn store_wakes(&self, list: &DueList, wakes: &mut [Wakes]) {
        for index in 0..list.len.min(ROWS) {
            let Location { chunk, row } = list.location(index);
            wakes[chunk].ticks[row] = self.wakes.ticks[index];
        }
    }
}
