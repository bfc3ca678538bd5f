//! Rounds the tiny numbers in a game's input to zero.
//!
//! Hosts differ in whether the CPU flushes subnormal results to zero. A tiny input would lead to
//! such results, and so to different bits. The range is that of `Real::flush_to_zero`.

use super::real::TINY;
use super::{Rotation, Vector};

pub(crate) trait Flush: Sized {
    fn flush(&mut self);

    #[inline(always)]
    fn flushed(mut self) -> Self {
        self.flush();
        self
    }
}

impl Flush for f32 {
    /// It keeps its sign, so that a -0 stays as it was given.
    #[inline(always)]
    fn flush(&mut self) {
        *self = if self.abs() < TINY {
            0f32.copysign(*self)
        } else {
            *self
        };
    }
}

impl<const N: usize> Flush for Vector<N> {
    #[inline(always)]
    fn flush(&mut self) {
        *self = self.map(f32::flushed);
    }
}

impl<const N: usize> Flush for Rotation<N> {
    #[inline]
    fn flush(&mut self) {
        *self = Self::from_unit_quaternion(self.quaternion().map(f32::flushed));
    }
}

impl<T: Flush> Flush for Option<T> {
    #[inline(always)]
    fn flush(&mut self) {
        if let Some(value) = self {
            value.flush();
        }
    }
}

impl<T: Flush> Flush for Vec<T> {
    fn flush(&mut self) {
        self.iter_mut().for_each(T::flush);
    }
}

/// Implements [`Flush`] for a struct, by the fields that arithmetic is done on.
macro_rules! flush_fields {
    ([$($generics:tt)*] $type:ty { $($field:ident),* $(,)? }) => {
        impl<$($generics)*> $crate::math::Flush for $type {
            #[inline]
            fn flush(&mut self) {
                $($crate::math::Flush::flush(&mut self.$field);)*
            }
        }
    };
}
pub(crate) use flush_fields;
