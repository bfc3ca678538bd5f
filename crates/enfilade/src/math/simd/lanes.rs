//! SIMD lanes that behave as a [`Real`].

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{f32x16, mask32x16, prelude::*};

use super::Columns;
use crate::math::for_each_axis;
use crate::math::{Real, Vector};

/// The number of lanes in a block. That is several registers on most CPUs, whose operations
/// overlap and so hide each other's latency.
pub(crate) const WIDTH: usize = 16;

/// A block of [`WIDTH`] `f32`s.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub f32x16<S>);

impl<S: Simd> Lanes<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(f32x16::splat(simd, value))
    }

    /// Picks this many lanes from the first, or all of them.
    #[cfg_attr(optimised, inline(always))]
    pub fn first(simd: S, count: usize) -> mask32x16<S> {
        mask32x16::from_bitmask(simd, (1 << count.min(WIDTH)) - 1)
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, column: &[f32], row: usize) -> Self {
        Self(f32x16::from_slice(simd, &column[row..row + WIDTH]))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, column: &mut [f32], row: usize) {
        self.0.store_slice(&mut column[row..row + WIDTH]);
    }

    /// Leaves the rows of the other lanes as they are.
    #[cfg_attr(optimised, inline(always))]
    pub fn store_where(self, mask: mask32x16<S>, column: &mut [f32], row: usize) {
        let old = Self::load(self.0.token(), column, row);
        Self::select(mask, self, old).store(column, row);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load_vector<const N: usize, const LENGTH: usize>(
        simd: S,
        columns: &[[f32; LENGTH]; N],
        row: usize,
    ) -> Vector<N, Self> {
        let mut vector = Vector([Self::splat(simd, 0.0); N]);
        for_each_axis!(axis, N, {
            vector[axis] = Self::load(simd, &columns[axis], row);
        });
        vector
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store_vector<const N: usize>(
        vector: Vector<N, Self>,
        columns: &mut Columns<N>,
        row: usize,
    ) {
        for_each_axis!(axis, N, {
            vector[axis].store(&mut columns[axis], row);
        });
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl<S: Simd> $name for Lanes<S> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self($name::$method(self.0, other.0))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

impl<S: Simd> Neg for Lanes<S> {
    type Output = Self;
    #[cfg_attr(optimised, inline(always))]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<S: Simd> Real for Lanes<S> {
    type Mask = mask32x16<S>;

    #[cfg_attr(optimised, inline(always))]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.0.token(), value)
    }
    #[cfg_attr(optimised, inline(always))]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }
    #[cfg_attr(optimised, inline(always))]
    fn abs(self) -> Self {
        Self(self.0.abs())
    }
    #[cfg_attr(optimised, inline(always))]
    fn copysign(self, sign: Self) -> Self {
        Self(self.0.copysign(sign.0))
    }
    #[cfg_attr(optimised, inline(always))]
    fn less_than(self, other: Self) -> Self::Mask {
        self.0.simd_lt(other.0)
    }
    #[cfg_attr(optimised, inline(always))]
    fn less_or_equal(self, other: Self) -> Self::Mask {
        self.0.simd_le(other.0)
    }
    #[cfg_attr(optimised, inline(always))]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0))
    }
    #[cfg_attr(optimised, inline(always))]
    fn any(mask: Self::Mask) -> bool {
        mask.any_true()
    }
    #[cfg_attr(optimised, inline(always))]
    fn fast_min_max(self, other: Self) -> (Self, Self) {
        (Self(self.0.min(other.0)), Self(self.0.max(other.0)))
    }
}

/// Packs a mask into a bit for each lane. It goes by halves, as AVX2 would otherwise narrow the
/// lanes first, which is slower.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn bitmask<S: Simd>(simd: S, mask: mask32x16<S>) -> u64 {
    let (low, high) = simd.split_mask32x16(mask);
    low.to_bitmask() | high.to_bitmask() << 8
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{InstructionSet, Random, UnitArc, atan2};

    #[cfg_attr(optimised, inline(always))]
    fn every_operation<T: Real>(a: T, b: T) -> [T; 13] {
        let UnitArc {
            forward,
            sideways,
            radians,
        } = UnitArc::new(a);
        let chosen = T::select(a.less_or_equal(b), a, -b);
        [
            a + b,
            a - b,
            a * b,
            a / b,
            a.abs().sqrt(),
            a.exact_min(b),
            a.exact_max(b),
            a.flush_to_zero(),
            chosen,
            forward,
            sideways,
            radians,
            atan2(a, b),
        ]
    }

    #[cfg_attr(optimised, inline(always))]
    fn compare<S: Simd>(simd: S, a: &[f32], b: &[f32]) {
        for row in (0..a.len()).step_by(WIDTH) {
            let wide = every_operation(Lanes::load(simd, a, row), Lanes::load(simd, b, row));
            for lane in 0..WIDTH {
                let scalar = every_operation(a[row + lane], b[row + lane]);
                assert_eq!(
                    wide.map(|lanes| lanes.0[lane].to_bits()),
                    scalar.map(f32::to_bits)
                );
            }
        }
    }

    #[test]
    fn lanes_give_the_bits_of_scalars() {
        let mut random = Random::new(1, 2, 3);
        let scales = [1e-20, 1.0, 40.0, 4000.0];
        let mut draw = |row: usize| random.next_signed() * scales[row / 64 % 4];
        let mut a: Vec<f32> = (0..4096).map(&mut draw).collect();
        let b: Vec<f32> = (0..4096).map(&mut draw).collect();
        a[..4].copy_from_slice(&[0.0, -0.0, 45.0, -90.0]);
        for set in InstructionSet::available() {
            fearless_simd::dispatch!(set.0, simd => compare(simd, &a, &b));
        }
    }
}
