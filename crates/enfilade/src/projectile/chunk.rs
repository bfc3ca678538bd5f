//! A chunk: the columns of up to [`ROWS`] projectiles that fly by the same rules.

use fearless_simd::Simd;

use super::Motion;
use crate::Vector;
use crate::math::simd::{Columns, Lanes, ROWS, RowMask, WIDTH, prefetch};
use crate::time::Time;

/// Until when a projectile has no timer and can reach no wall. It is a cache: an earlier value is always right.
///
/// It holds its clock's time in wrapping steps of 0.6 ms, and in its low two bits how far to look ahead next.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Wake(pub i32);

impl Wake {
    const SHIFT: u32 = 20;
    /// Nearly a day: well inside the range in which wrapped times compare rightly.
    const FURTHEST: Time = Time(1 << (29 + Self::SHIFT));

    #[inline]
    pub fn at(time: Time, now: Time, foresight: u8) -> Self {
        Self(
            (time.clamp(now, now + Self::FURTHEST).0 >> Self::SHIFT) as i32 & !3
                | i32::from(foresight & 3),
        )
    }

    #[inline]
    pub fn now(now: Time) -> Self {
        Self::at(now, now, 0)
    }

    /// The latest wake that is due by `time`.
    #[inline]
    pub fn last_due(time: Time) -> Self {
        Self::at(time, time, 3)
    }

    /// `last_due` is from [`Self::last_due`].
    #[inline]
    pub fn is_due(self, last_due: Self) -> bool {
        self.0.wrapping_sub(last_due.0) <= 0
    }

    #[inline]
    pub fn foresight(self) -> u8 {
        self.0 as u8 & 3
    }
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Chunk<const N: usize> {
    pub position: Columns<N>,
    pub heading: Columns<N>,
    pub speed: [f32; ROWS],
    /// Where the rows in `kept` were at the start of the last tick, for drawing between the two. The rest have flown
    /// a line or an arc, which is retraced instead, so that the kernel need not touch this column.
    pub previous: Columns<N>,
    wake: [Wake; ROWS],
    pub slot: [u32; ROWS],
    pub kept: RowMask,
    /// The seconds of its last flight.
    pub flown: f32,
    /// No row's wake is earlier.
    pub first_wake: Wake,
}

#[inline]
pub(crate) fn read<const N: usize>(columns: &Columns<N>, row: usize) -> Vector<N> {
    Vector(std::array::from_fn(|axis| columns[axis][row]))
}

#[inline]
pub(crate) fn write<const N: usize>(columns: &mut Columns<N>, row: usize, vector: Vector<N>) {
    for (column, value) in columns.iter_mut().zip(vector.0) {
        column[row] = value;
    }
}

impl<const N: usize> Chunk<N> {
    pub const EMPTY: Self = Self {
        position: [[0.0; ROWS]; N],
        heading: [[0.0; ROWS]; N],
        speed: [0.0; ROWS],
        previous: [[0.0; ROWS]; N],
        wake: [Wake(0); ROWS],
        slot: [0; ROWS],
        kept: RowMask::NONE,
        flown: 0.0,
        first_wake: Wake(0),
    };

    // Columns by number, for fetching.
    pub const MOTION: std::ops::Range<usize> = 0..2 * N + 1;
    pub const PREVIOUS: std::ops::Range<usize> = 2 * N + 1..3 * N + 1;
    pub const WAKE: std::ops::Range<usize> = 3 * N + 1..3 * N + 2;
    pub const ALL: std::ops::Range<usize> = 0..3 * N + 3;

    /// Asks for a row of some columns to be brought into the cache.
    #[inline(always)]
    pub fn fetch(chunk: *const Self, columns: std::ops::Range<usize>, row: usize) {
        for column in columns {
            prefetch(chunk.cast::<f32>().wrapping_add(column * ROWS + row));
        }
    }

    /// As [`Self::fetch`], for a loop over all the blocks. It goes through the columns in the order of memory, which the
    /// processor can follow and run ahead of.
    #[inline(always)]
    pub fn stream(chunk: *const Self, columns: std::ops::Range<usize>, row: usize) {
        let start = chunk
            .cast::<f32>()
            .wrapping_add(columns.start * ROWS + row * columns.len());
        for block in 0..columns.len() {
            prefetch(start.wrapping_add(block * WIDTH));
        }
    }

    /// As [`Self::fetch`], for the fields after the columns.
    #[inline(always)]
    pub fn fetch_tail(chunk: *const Self) {
        prefetch(chunk.cast::<[f32; ROWS]>().wrapping_add(Self::ALL.end));
    }

    #[inline]
    pub fn motion(&self, row: usize) -> Motion<N> {
        Motion {
            position: read(&self.position, row),
            heading: read(&self.heading, row),
            speed: self.speed[row],
        }
    }

    /// The motion of a block of rows.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, row: usize) -> Motion<N, Lanes<S>> {
        Motion {
            position: Lanes::load_vector(simd, &self.position, row),
            heading: Lanes::load_vector(simd, &self.heading, row),
            speed: Lanes::load(simd, &self.speed, row),
        }
    }

    /// For a row whose previous position is kept, or is about to be.
    #[inline]
    pub fn set_motion(&mut self, row: usize, motion: &Motion<N>) {
        write(&mut self.position, row, motion.position);
        write(&mut self.heading, row, motion.heading);
        // Never -0, so that it makes no difference whether the kernel adds an acceleration of 0.
        self.speed[row] = motion.speed + 0.0;
    }

    #[inline]
    pub fn set_previous(&mut self, row: usize, position: Vector<N>) {
        write(&mut self.previous, row, position);
        self.kept.insert_if(row, true);
    }

    #[inline]
    pub fn wakes(&self) -> &[Wake; ROWS] {
        &self.wake
    }

    #[inline]
    pub fn set_wake(&mut self, row: usize, wake: Wake) {
        self.wake[row] = wake;
        self.first_wake =
            std::hint::select_unpredictable(wake.is_due(self.first_wake), wake, self.first_wake);
    }

    pub fn wake_all(&mut self, wake: Wake) {
        (self.wake, self.first_wake) = ([wake; ROWS], wake);
    }
}
