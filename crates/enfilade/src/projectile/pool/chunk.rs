//! A chunk: the paths of up to [`ROWS`] projectiles that fly by the same rules.

use fearless_simd::Simd;

use super::columns::{LazyColumns, Motions, copy_block};
use super::{Group, NONE, Wakes};
use crate::colour::Colour;
use crate::flight::{Dynamics, FlightMode, Motion, Path, PathTime, Steering};
use crate::math::Vector;
use crate::math::simd::{Lanes, ROWS, RowMask, WIDTH, blocks, prefetch};
use crate::store::Version;
use crate::time::Time;

/// The number of blocks in a chunk.
pub(super) const BLOCKS: usize = ROWS / WIDTH;

#[derive(Clone, Copy)]
pub(in crate::projectile) struct ChunkHeader {
    pub group: Group,
    /// 0 for a free chunk.
    pub len: u32,
    /// The group's chunk before this, which is full. For a free chunk, the next free chunk.
    pub(super) link: u32,
    /// False if no row has an acceleration, so that a quicker loop gives the same result.
    pub may_accelerate: bool,
    /// The rows whose paths began in the last tick or since, and that were elsewhere before that.
    pub has_previous: RowMask,
}

impl ChunkHeader {
    /// For a chunk with no rows, that is in no list.
    pub fn new(group: Group) -> Self {
        Self {
            group,
            len: 0,
            link: NONE,
            may_accelerate: false,
            has_previous: RowMask::NONE,
        }
    }
}

#[repr(C, align(64))]
pub(in crate::projectile) struct Chunk<const N: usize> {
    pub origin: Motions<N>,
    pub start: [PathTime; ROWS],
    pub slot: [u32; ROWS],
    pub colour: [Colour; ROWS],
    /// These four are not kept up in a coasting chunk.
    pub turn_rate: LazyColumns<1>,
    pub axis: LazyColumns<3>,
    pub acceleration: LazyColumns<1>,
    pub push: LazyColumns<N>,
    /// Where the rows in [`ChunkHeader::has_previous`] were at the start of the last tick, for
    /// drawing between ticks.
    pub previous: LazyColumns<N>,
}

/// All that a chunk's row holds.
#[derive(Clone, Copy)]
pub(super) struct Row<const N: usize> {
    pub slot: u32,
    pub path: Path<N>,
    pub colour: Colour,
    pub previous: Option<Vector<N>>,
}

/// A chunk with the parts of it that are kept apart, to be changed.
pub(in crate::projectile) struct ChunkMut<'a, const N: usize> {
    pub header: &'a mut ChunkHeader,
    pub chunk: &'a mut Chunk<N>,
    pub wakes: &'a mut Wakes,
    pub(super) versions: &'a mut [Version; BLOCKS],
    pub(super) version: Version,
}

impl<const N: usize> Chunk<N> {
    pub const EMPTY: Self = Self {
        origin: Motions::ZERO,
        start: [PathTime(0); ROWS],
        slot: [0; ROWS],
        colour: [Colour([0; 4]); ROWS],
        turn_rate: LazyColumns::UNUSED,
        axis: LazyColumns::UNUSED,
        acceleration: LazyColumns::UNUSED,
        push: LazyColumns::UNUSED,
        previous: LazyColumns::UNUSED,
    };

    /// The number of columns, from the first, that hold `origin` and `start`.
    const PATH_COLUMNS: usize = 2 * N + 2;

    /// Those of its rows.
    #[inline(always)]
    pub fn slots(&self, header: &ChunkHeader) -> &[u32] {
        &self.slot[..header.len as usize]
    }

    /// Asks for one row's origin, start and turn rate to be brought into the cache.
    #[inline(always)]
    pub fn prefetch_path(&self, row: usize) {
        let first = (&raw const *self).cast::<f32>();
        for column in 0..Self::PATH_COLUMNS {
            prefetch(first.wrapping_add(column * ROWS + row));
        }
        prefetch(self.turn_rate.columns()[0].as_ptr().wrapping_add(row));
    }

    /// Prefetches all origins and starts bit by bit, when it is called for each block of a loop. It
    /// goes in the order of memory, which the processor can follow and run ahead of.
    #[inline(always)]
    pub fn prefetch_stream(chunk: *const Self, row: usize) {
        let start = chunk.cast::<f32>().wrapping_add(row * Self::PATH_COLUMNS);
        for block in 0..Self::PATH_COLUMNS {
            prefetch(start.wrapping_add(block * WIDTH));
        }
    }

    #[inline(always)]
    pub fn path(&self, row: usize, mode: FlightMode) -> Path<N> {
        Path {
            origin: self.origin.get(row),
            start: self.start[row % ROWS],
            steering: self.steering(row, mode),
        }
    }

    #[inline(always)]
    pub fn set_path(&mut self, row: usize, path: &Path<N>, mode: FlightMode) {
        self.origin.set(row, &path.origin);
        self.start[row % ROWS] = path.start;
        if mode != FlightMode::Coasting {
            self.set_steering(row, &path.steering);
        }
    }

    /// All zeros for a coasting projectile.
    #[inline(always)]
    pub fn steering(&self, row: usize, mode: FlightMode) -> Steering<N> {
        if mode == FlightMode::Coasting {
            return Steering::NONE;
        }
        Steering {
            turn_rate: self.turn_rate.get(row)[0],
            axis: if N == 2 {
                Vector::ZERO
            } else {
                self.axis.get(row)
            },
            acceleration: self.acceleration.get(row)[0],
            push: self.push.get(row),
        }
    }

    #[inline(always)]
    fn set_steering(&mut self, row: usize, steering: &Steering<N>) {
        self.turn_rate.set(row, Vector([steering.turn_rate]));
        if N == 3 {
            self.axis.set(row, steering.axis);
        }
        self.acceleration.set(row, Vector([steering.acceleration]));
        self.push.set(row, steering.push);
    }

    /// The steering of the block that starts at a row. It means nothing in a coasting chunk.
    #[inline(always)]
    pub fn steering_lanes<S: Simd>(&self, simd: S, row: usize) -> Steering<N, Lanes<S>> {
        Steering {
            turn_rate: Lanes::load_vector(simd, self.turn_rate.columns(), row)[0],
            axis: Lanes::load_vector(simd, self.axis.columns(), row),
            acceleration: Lanes::load_vector(simd, self.acceleration.columns(), row)[0],
            push: Lanes::load_vector(simd, self.push.columns(), row),
        }
    }

    #[inline(always)]
    pub(super) fn row(&self, header: &ChunkHeader, row: usize) -> Row<N> {
        Row {
            slot: self.slot[row % ROWS],
            path: self.path(row, header.group.mode),
            colour: self.colour[row % ROWS],
            previous: (header.has_previous.contains(row)).then(|| self.previous.get(row)),
        }
    }

    /// Copies the block that starts at a row.
    #[inline(always)]
    pub(super) fn copy_block(&mut self, source: &Self, row: usize) {
        self.origin.copy_block(&source.origin, row);
        copy_block(&mut self.start, &source.start, row);
        copy_block(&mut self.slot, &source.slot, row);
        copy_block(&mut self.colour, &source.colour, row);
        self.turn_rate.copy_block(&source.turn_rate, row);
        self.axis.copy_block(&source.axis, row);
        self.acceleration.copy_block(&source.acceleration, row);
        self.push.copy_block(&source.push, row);
        self.previous.copy_block(&source.previous, row);
    }
}

impl<const N: usize> ChunkMut<'_, N> {
    /// To be called for each row of `chunk` that is written to, but for by the methods here.
    #[inline(always)]
    pub fn note_change(&mut self, row: usize) {
        self.versions[row % ROWS / WIDTH] = self.version;
    }

    pub fn note_change_to_all(&mut self) {
        for row in blocks(self.header.len as usize) {
            self.note_change(row);
        }
    }

    #[inline(always)]
    pub(super) fn set_row(&mut self, row: usize, values: &Row<N>) {
        self.note_change(row);
        self.header.may_accelerate |= values.path.steering.acceleration != 0.0;
        self.chunk
            .set_path(row, &values.path, self.header.group.mode);
        self.chunk.slot[row % ROWS] = values.slot;
        self.chunk.colour[row % ROWS] = values.colour;
        match values.previous {
            Some(previous) => self.set_previous(row, previous),
            None => self.header.has_previous.remove(row),
        }
    }

    #[inline(always)]
    pub fn set_steering(&mut self, row: usize, steering: &Steering<N>) {
        self.note_change(row);
        self.header.may_accelerate |= steering.acceleration != 0.0;
        self.chunk.set_steering(row, steering);
    }

    /// Ends a row's path at a moment on its clock, and starts another. `tick_start` is that of the
    /// tick which is running, or else of the last.
    #[inline(always)]
    pub fn start_path(
        &mut self,
        row: usize,
        origin: &Motion<N>,
        time: Time,
        tick_start: Time,
        dynamics: impl FnOnce() -> Dynamics<N>,
    ) {
        let start = PathTime::of(time);
        let has_flown = self.chunk.start[row % ROWS] != start && time > tick_start;
        if has_flown && !self.header.has_previous.contains(row) {
            let old = self.chunk.path(row, self.header.group.mode);
            self.set_previous(row, old.at(&dynamics(), tick_start).position);
        }
        self.note_change(row);
        self.chunk.origin.set(row, origin);
        self.chunk.start[row % ROWS] = start;
    }

    #[inline(always)]
    pub fn set_previous(&mut self, row: usize, position: Vector<N>) {
        self.note_change(row);
        self.chunk.previous.set(row, position);
        self.header.has_previous.insert_if(row, true);
    }
}
