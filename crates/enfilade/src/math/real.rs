//! One interface over `f32`, `f64` and SIMD lanes, so that a formula is written once for all three.

use std::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// A number, or a number in each lane. Lanes never affect each other.
pub trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
{
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` in the type of `self`, which for lanes carries the proof that the CPU has them.
    fn constant(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;
    fn less_than(self, other: Self) -> Self::Mask;
    fn less_or_equal(self, other: Self) -> Self::Mask;
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self;
    fn any(mask: Self::Mask) -> bool;

    /// The hardware's own `min` and `max` differ on signed zeros and NaN; these do not.
    #[inline(always)]
    fn exact_min(self, other: Self) -> Self {
        Self::select(self.less_than(other), self, other)
    }

    #[inline(always)]
    fn exact_max(self, other: Self) -> Self {
        Self::select(other.less_than(self), self, other)
    }

    /// The lesser and the greater, by the hardware's own instructions. Only for tests that may err on the safe side.
    #[inline(always)]
    fn fast_min_max(self, other: Self) -> (Self, Self) {
        (self.exact_min(other), self.exact_max(other))
    }

    /// Zero in place of a value on its way to the subnormal range, where hosts' flush-to-zero modes differ.
    #[inline(always)]
    fn flush_to_zero(self) -> Self {
        Self::select(
            self.abs().less_than(self.constant(1e-15)),
            self.constant(0.0),
            self,
        )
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
