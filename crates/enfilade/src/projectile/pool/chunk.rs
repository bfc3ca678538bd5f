//! A chunk: the columns of up to [`ROWS`] projectiles that fly by the same rules.

use std::ops::Range;

use fearless_simd::Simd;

use super::Wake;
use crate::flight::Motion;
use crate::math::Vector;
use crate::math::simd::{Columns, Lanes, ROWS, RowMask, WIDTH, prefetch, read_row, write_row};

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(in crate::projectile) struct Chunk<const N: usize> {
    pub position: Columns<N>,
    pub heading: Columns<N>,
    pub speed: [f32; ROWS],
    /// Where the rows in `has_previous` were at the start of the last tick, for drawing between
    /// ticks. The rest have flown a line or an arc, which is retraced instead, so that the kernel
    /// need not touch this column.
    pub previous: Columns<N>,
    wake: [Wake; ROWS],
    pub slot: [u32; ROWS],
    pub has_previous: RowMask,
    /// The length of the kernel's last flight.
    pub seconds_flown: f32,
    /// No row's wake is earlier than this.
    pub first_wake: Wake,
}

impl<const N: usize> Chunk<N> {
    pub const EMPTY: Self = Self {
        position: [[0.0; ROWS]; N],
        heading: [[0.0; ROWS]; N],
        speed: [0.0; ROWS],
        previous: [[0.0; ROWS]; N],
        wake: [Wake(0); ROWS],
        slot: [0; ROWS],
        has_previous: RowMask::NONE,
        seconds_flown: 0.0,
        first_wake: Wake(0),
    };

    // The columns by number, for prefetching.
    pub const MOTION: Range<usize> = 0..2 * N + 1;
    pub const PREVIOUS: Range<usize> = 2 * N + 1..3 * N + 1;
    pub const WAKE: Range<usize> = 3 * N + 1..3 * N + 2;
    pub const ALL: Range<usize> = 0..3 * N + 3;

    /// Asks for one row of some columns to be brought into the cache.
    #[inline(always)]
    pub fn prefetch_row(chunk: *const Self, columns: Range<usize>, row: usize) {
        for column in columns {
            prefetch(chunk.cast::<f32>().wrapping_add(column * ROWS + row));
        }
    }

    /// Prefetches some columns bit by bit, when it is called for each block of a loop. It goes in
    /// the order of memory, which the processor can follow and run ahead of.
    #[inline(always)]
    pub fn prefetch_stream(chunk: *const Self, columns: Range<usize>, row: usize) {
        let start = chunk
            .cast::<f32>()
            .wrapping_add(columns.start * ROWS + row * columns.len());
        for block in 0..columns.len() {
            prefetch(start.wrapping_add(block * WIDTH));
        }
    }

    /// Prefetches the fields that come after the columns.
    #[inline(always)]
    pub fn prefetch_tail(chunk: *const Self) {
        prefetch(chunk.cast::<[f32; ROWS]>().wrapping_add(Self::ALL.end));
    }

    #[inline]
    pub fn motion(&self, row: usize) -> Motion<N> {
        Motion {
            position: read_row(&self.position, row),
            heading: read_row(&self.heading, row),
            speed: self.speed[row],
        }
    }

    /// The motion of the block that starts at a row.
    #[inline(always)]
    pub fn motion_lanes<S: Simd>(&self, simd: S, row: usize) -> Motion<N, Lanes<S>> {
        Motion {
            position: Lanes::load_vector(simd, &self.position, row),
            heading: Lanes::load_vector(simd, &self.heading, row),
            speed: Lanes::load(simd, &self.speed, row),
        }
    }

    /// For a row that has its previous position, or is about to be given it.
    #[inline]
    pub fn set_motion(&mut self, row: usize, motion: &Motion<N>) {
        write_row(&mut self.position, row, motion.position);
        write_row(&mut self.heading, row, motion.heading);
        // Never -0, so that it makes no difference whether the kernel adds an acceleration of 0.
        self.speed[row] = motion.speed + 0.0;
    }

    #[inline]
    pub fn set_previous(&mut self, row: usize, position: Vector<N>) {
        write_row(&mut self.previous, row, position);
        self.has_previous.insert_if(row, true);
    }

    #[inline]
    pub fn wakes(&self) -> &[Wake; ROWS] {
        &self.wake
    }

    #[inline]
    pub fn set_wake(&mut self, row: usize, wake: Wake) {
        self.wake[row] = wake;
        let is_first = wake.is_due(self.first_wake);
        self.first_wake = std::hint::select_unpredictable(is_first, wake, self.first_wake);
    }

    pub fn wake_all(&mut self, wake: Wake) {
        self.wake = [wake; ROWS];
        self.first_wake = wake;
    }
}
