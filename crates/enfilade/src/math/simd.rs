//! The SIMD wrapper: lanes that behave as a [`Real`], and the choice of instruction set.

use std::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::{Level, f32x16, mask32x16, prelude::*};

use super::{Real, Vector};

/// The SIMD instructions that a world runs on. Each gives the same bits.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet(pub(crate) Level);

impl InstructionSet {
    /// Every set that this CPU has, best first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let older = [
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_sse2().map(Level::Sse2),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let older: [Option<Level>; 0] = [];
        let mut sets: Vec<Self> = [best]
            .into_iter()
            .chain(older.into_iter().flatten())
            .map(Self)
            .collect();
        sets.dedup_by_key(|set| set.name());
        sets
    }

    /// Its usual name, such as `AVX2`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "SIMD128",
            _ => "scalar",
        }
    }
}

impl Default for InstructionSet {
    /// The best that this CPU has.
    fn default() -> Self {
        Self(Level::new())
    }
}

/// The lanes in a block. That is several registers on most CPUs, whose sums overlap and so hide each other's latency.
pub(crate) const WIDTH: usize = 16;

/// A block of `f32`s.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<S: Simd>(pub f32x16<S>);

impl<S: Simd> Lanes<S> {
    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: f32) -> Self {
        Self(f32x16::splat(simd, value))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, column: &[f32], row: usize) -> Self {
        Self(f32x16::from_slice(simd, &column[row..row + WIDTH]))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store(self, column: &mut [f32], row: usize) {
        self.0.store_slice(&mut column[row..row + WIDTH]);
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load_vector<const N: usize, const LENGTH: usize>(
        simd: S,
        columns: &[[f32; LENGTH]; N],
        row: usize,
    ) -> Vector<N, Self> {
        let mut vector = Vector([Self::splat(simd, 0.0); N]);
        for axis in 0..N {
            vector[axis] = Self::load(simd, &columns[axis], row);
        }
        vector
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn store_vector<const N: usize>(
        vector: Vector<N, Self>,
        columns: &mut Columns<N>,
        row: usize,
    ) {
        for axis in 0..N {
            vector[axis].store(&mut columns[axis], row);
        }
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

/// A bit for each lane. By halves, as AVX2 would otherwise pack them first, which is slower.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn bitmask<S: Simd>(simd: S, mask: mask32x16<S>) -> u64 {
    let (low, high) = simd.split_mask32x16(mask);
    low.to_bitmask() | high.to_bitmask() << 8
}

/// The rows of a chunk: few enough that all its columns fit in the nearest cache.
pub(crate) const ROWS: usize = 256;

/// A vector for each row of a chunk, by axis.
pub(crate) type Columns<const N: usize> = [[f32; ROWS]; N];

/// The first row of each block, up to `rows`.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn blocks(rows: usize) -> impl Iterator<Item = usize> {
    (0..rows.min(ROWS).div_ceil(WIDTH)).map(|block| block * WIDTH)
}

/// A bit for each row of a chunk.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct RowMask([u16; ROWS / WIDTH]);

impl RowMask {
    pub const NONE: Self = Self([0; ROWS / WIDTH]);
    pub const ALL: Self = Self([u16::MAX; ROWS / WIDTH]);

    /// Adds the bits of the block that starts at `row`.
    #[cfg_attr(optimised, inline(always))]
    pub fn insert_block(&mut self, row: usize, bits: u64) {
        self.0[row % ROWS / WIDTH] |= bits as u16;
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn insert_if(&mut self, row: usize, is_marked: bool) {
        self.insert_block(row, u64::from(is_marked) << (row % WIDTH));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn remove(&mut self, row: usize) {
        self.0[row % ROWS / WIDTH] &= !(1 << (row % WIDTH));
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn contains(&self, row: usize) -> bool {
        self.0[row % ROWS / WIDTH] >> (row % WIDTH) & 1 == 1
    }

    /// Lists the marked rows below `rows`, in order. One loop over that list is quicker
    /// than one for each word, as the processor guesses wrong at the end of each loop.
    #[cfg_attr(optimised, inline(always))]
    pub fn collect_into(&self, rows: usize, list: &mut RowList) {
        list.len = 0;
        for (blocks, first) in self
            .0
            .as_chunks::<{ 64 / WIDTH }>()
            .0
            .iter()
            .zip((0..rows).step_by(64))
        {
            let mut word = blocks
                .iter()
                .rev()
                .fold(0, |word, &block| word << WIDTH | u64::from(block));
            word &= u64::MAX >> (first + 64).saturating_sub(rows);
            let mut place = list.len;
            list.len += word.count_ones() as usize;
            // Writing past the last that is marked does no harm.
            loop {
                for row in &mut list.rows[place..place + 2] {
                    *row = (first as u8).wrapping_add(word.trailing_zeros() as u8);
                    word &= word.wrapping_sub(1);
                }
                place += 2;
                if word == 0 {
                    break;
                }
            }
        }
    }
}

/// Some of the rows of a chunk.
pub(crate) struct RowList {
    rows: [u8; ROWS + 2],
    len: usize,
}

impl RowList {
    pub const EMPTY: Self = Self {
        rows: [0; ROWS + 2],
        len: 0,
    };

    #[cfg_attr(optimised, inline(always))]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row.into())
    }
}

/// Asks for the memory at an address to be brought into the cache. Any address will do.
#[cfg_attr(optimised, inline(always))]
#[allow(unsafe_code)]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 has the instruction.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    _ = address;
}

/// As [`prefetch`], for the whole of a value.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn prefetch_all<T>(address: *const T) {
    (0..size_of::<T>().div_ceil(64))
        .for_each(|line| prefetch(address.cast::<u8>().wrapping_add(64 * line)));
    // It seldom starts where a line does.
    prefetch(address.wrapping_add(1).cast::<u8>().wrapping_sub(1));
}

/// The positions of the set bits, lowest first.
#[cfg_attr(optimised, inline(always))]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{Random, UnitArc, atan2};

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
        let mut draw = |i: usize| random.next_signed() * [1e-20, 1.0, 40.0, 4000.0][i / 64 % 4];
        let mut a: Vec<f32> = (0..4096).map(&mut draw).collect();
        let b: Vec<f32> = (0..4096).map(&mut draw).collect();
        a[..4].copy_from_slice(&[0.0, -0.0, 45.0, -90.0]);
        for set in InstructionSet::available() {
            fearless_simd::dispatch!(set.0, simd => compare(simd, &a, &b));
        }
    }
}
