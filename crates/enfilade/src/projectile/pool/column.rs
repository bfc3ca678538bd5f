//! The columns that only steered projectiles need.

use fearless_simd::Simd;

use super::Place;
use crate::Vector;
use crate::handle::reusing_clone;
use crate::math::simd::{Lanes, ROWS, prefetch};
use crate::projectile::Steering;

/// A column for every chunk, which takes no memory until it is first given a value other than zero.
#[derive(Debug, Default)]
pub(crate) struct OptionalColumn {
    chunks: Vec<[f32; ROWS]>,
}
reusing_clone!([] OptionalColumn { chunks });

impl OptionalColumn {
    #[inline]
    pub fn chunk(&self, chunk: usize) -> &[f32; ROWS] {
        self.chunks.get(chunk).unwrap_or(&[0.0; ROWS])
    }

    #[inline]
    pub(super) fn fetch(&self, Place { chunk, row }: Place) {
        prefetch(
            self.chunks
                .as_ptr()
                .wrapping_add(chunk)
                .cast::<f32>()
                .wrapping_add(row),
        );
    }

    /// Whether a chunk is known to hold only zeros.
    #[inline]
    pub fn is_unused(&self, chunk: usize) -> bool {
        chunk >= self.chunks.len()
    }

    #[inline]
    pub(super) fn set(&mut self, Place { chunk, row }: Place, value: f32, most_chunks: usize) {
        if chunk >= self.chunks.len() {
            if value.to_bits() == 0 {
                return;
            }
            self.chunks
                .reserve_exact(most_chunks.saturating_sub(self.chunks.len()));
            self.chunks.resize(chunk + 1, [0.0; ROWS]);
        }
        self.chunks[chunk][row] = value;
    }
}

/// One chunk's.
pub(crate) struct SteeringColumns<'a, const N: usize> {
    pub turn_rate: &'a [f32; ROWS],
    pub axis: [&'a [f32; ROWS]; 3],
    pub acceleration: &'a [f32; ROWS],
    pub push: [&'a [f32; ROWS]; N],
}

impl<const N: usize> SteeringColumns<'_, N> {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, row: usize) -> Steering<N, Lanes<S>> {
        let zero = Lanes::splat(simd, 0.0);
        let (mut axis, mut push) = (Vector([zero; 3]), Vector([zero; N]));
        for part in 0..N {
            push[part] = Lanes::load(simd, self.push[part], row);
            axis[part] = if N == 3 {
                Lanes::load(simd, self.axis[part], row)
            } else {
                zero
            };
        }
        let (turn_rate, acceleration) = (
            Lanes::load(simd, self.turn_rate, row),
            Lanes::load(simd, self.acceleration, row),
        );
        Steering {
            turn_rate,
            axis,
            acceleration,
            push,
        }
    }
}
