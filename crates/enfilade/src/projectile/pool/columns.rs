//! The groups of columns that chunks are made of.

use fearless_simd::Simd;

use crate::flight::Motion;
use crate::math::Vector;
use crate::math::simd::{Columns, Lanes, ROWS, WIDTH, read_row, write_row};

/// A [`Motion`] for each row.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(in crate::projectile) struct Motions<const N: usize> {
    pub position: Columns<N>,
    pub heading: Columns<N>,
    pub speed: [f32; ROWS],
}

impl<const N: usize> Motions<N> {
    pub const ZERO: Self = Self {
        position: [[0.0; ROWS]; N],
        heading: [[0.0; ROWS]; N],
        speed: [0.0; ROWS],
    };

    // Here and elsewhere, the remainder only spares bounds checks.
    #[inline(always)]
    pub fn get(&self, row: usize) -> Motion<N> {
        Motion {
            position: read_row(&self.position, row % ROWS),
            heading: read_row(&self.heading, row % ROWS),
            speed: self.speed[row % ROWS],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, motion: &Motion<N>) {
        write_row(&mut self.position, row % ROWS, motion.position);
        write_row(&mut self.heading, row % ROWS, motion.heading);
        // Never -0, so that it makes no difference whether the kernel adds an acceleration of 0.
        self.speed[row % ROWS] = motion.speed + 0.0;
    }

    #[inline(always)]
    pub fn copy_row(&mut self, row: usize, source: &Self, source_row: usize) {
        let motion = source.get(source_row);
        write_row(&mut self.position, row % ROWS, motion.position);
        write_row(&mut self.heading, row % ROWS, motion.heading);
        self.speed[row % ROWS] = motion.speed;
    }

    /// The block that starts at a row.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, row: usize) -> Motion<N, Lanes<S>> {
        Motion {
            position: Lanes::load_vector(simd, &self.position, row),
            heading: Lanes::load_vector(simd, &self.heading, row),
            speed: Lanes::load(simd, &self.speed, row),
        }
    }

    #[inline(always)]
    pub fn set_lanes<S: Simd>(&mut self, row: usize, motion: &Motion<N, Lanes<S>>) {
        Lanes::store_vector(motion.position, &mut self.position, row);
        Lanes::store_vector(motion.heading, &mut self.heading, row);
        motion.speed.store(&mut self.speed, row);
    }

    #[inline(always)]
    pub(super) fn copy_block(&mut self, source: &Self, row: usize) {
        for axis in 0..N {
            copy_block(&mut self.position[axis], &source.position[axis], row);
            copy_block(&mut self.heading[axis], &source.heading[axis], row);
        }
        copy_block(&mut self.speed, &source.speed, row);
    }
}

impl<const N: usize> Default for Motions<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

/// Copies the block that starts at a row.
#[inline(always)]
pub(super) fn copy_block<T: Copy>(column: &mut [T; ROWS], source: &[T; ROWS], row: usize) {
    let first = row % ROWS / WIDTH * WIDTH;
    column[first..first + WIDTH].copy_from_slice(&source[first..first + WIDTH]);
}

#[repr(C, align(64))]
struct Aligned<const W: usize>(Columns<W>);

/// Columns that take no memory until they are first given a value other than zero.
pub(in crate::projectile) struct LazyColumns<const W: usize>(Option<Box<Aligned<W>>>);

impl<const W: usize> LazyColumns<W> {
    pub const UNUSED: Self = Self(None);
    const ZERO: Aligned<W> = Aligned([[0.0; ROWS]; W]);

    #[inline(always)]
    pub fn columns(&self) -> &Columns<W> {
        &self.0.as_deref().unwrap_or(&Self::ZERO).0
    }

    #[inline(always)]
    pub fn columns_mut(&mut self) -> &mut Columns<W> {
        &mut self.0.get_or_insert_with(Self::allocate).0
    }

    #[cold]
    fn allocate() -> Box<Aligned<W>> {
        Box::new(Self::ZERO)
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Vector<W> {
        read_row(self.columns(), row % ROWS)
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, value: Vector<W>) {
        if self.0.is_some() || value.0.iter().any(|number| number.to_bits() != 0) {
            write_row(self.columns_mut(), row % ROWS, value);
        }
    }

    #[inline(always)]
    pub(super) fn copy_block(&mut self, source: &Self, row: usize) {
        if self.0.is_some() || source.0.is_some() {
            for (column, source) in self.columns_mut().iter_mut().zip(source.columns()) {
                copy_block(column, source, row);
            }
        }
    }
}
