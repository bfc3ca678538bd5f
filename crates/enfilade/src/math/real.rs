//! One interface over `f32`, `f64` and SIMD lanes, so that each formula is written once.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Anything smaller in magnitude counts as zero. Its square is still a normal `f32`.
pub(super) const TINY: f32 = 1e-15;

/// A number, or a number in each SIMD lane. Lanes never affect each other.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    /// The result of a comparison: a `bool`, or one for each lane.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` in the type of `self`. Lanes can only be made from other lanes, which carry the
    /// proof that the CPU has their instructions.
    fn constant(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn less_than(self, other: Self) -> Self::Mask;
    fn less_or_equal(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn any(mask: Self::Mask) -> bool;

    /// The minimum, by compare and select. CPUs' own `min` and `max` instructions differ on signed
    /// zeros and NaN.
    #[inline(always)]
    fn exact_min(self, other: Self) -> Self {
        Self::select(self.less_than(other), self, other)
    }

    /// The maximum, as [`exact_min`](Self::exact_min).
    #[inline(always)]
    fn exact_max(self, other: Self) -> Self {
        Self::select(other.less_than(self), self, other)
    }

    /// The minimum and maximum, by the CPU's own instructions. Use it only in conservative tests,
    /// whose result cannot change the simulation.
    #[inline(always)]
    fn fast_min_max(self, other: Self) -> (Self, Self) {
        (self.exact_min(other), self.exact_max(other))
    }

    /// See [`fast_min_max`](Self::fast_min_max).
    #[inline(always)]
    fn fast_min(self, other: Self) -> Self {
        self.fast_min_max(other).0
    }

    /// Zero in place of a value that is nearly subnormal, as hosts differ in whether the CPU
    /// flushes those.
    #[inline(always)]
    fn flush_to_zero(self) -> Self {
        let is_tiny = self.abs().less_than(self.constant(TINY));
        Self::select(is_tiny, self.constant(0.0), self)
    }
}

macro_rules! scalar {
    ($float:ty) => {
        impl Real for $float {
            type Mask = bool;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                value.into()
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                <$float>::sqrt(self)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                <$float>::abs(self)
            }
            #[inline(always)]
            fn copysign(self, sign: Self) -> Self {
                <$float>::copysign(self, sign)
            }
            #[inline(always)]
            fn less_than(self, other: Self) -> bool {
                self < other
            }
            #[inline(always)]
            fn less_or_equal(self, other: Self) -> bool {
                self <= other
            }
            #[inline(always)]
            fn select(mask: bool, yes: Self, no: Self) -> Self {
                std::hint::select_unpredictable(mask, yes, no)
            }
            #[inline(always)]
            fn any(mask: bool) -> bool {
                mask
            }
        }
    };
}
scalar!(f32);
scalar!(f64);
