//! Arithmetic and indexing.

use std::iter::Sum;
use std::ops::{
    Add, AddAssign, Div, DivAssign, Index, IndexMut, Mul, MulAssign, Neg, Sub, SubAssign,
};

use super::Vector;
use crate::math::Real;
use crate::math::for_each_axis;

/// An operator and its assigning form. The closure gives the right operand for one axis.
macro_rules! operators {
    ($(
        <$($real:ident)?> $element:ty:
        $name:ident::$method:ident, $assign:ident::$assign_method:ident,
        |$other:ident: $operand:ty, $axis:ident| $value:expr;
    )*) => {$(
        impl<const N: usize $(, $real: Real)?> $name<$operand> for Vector<N, $element> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, $other: $operand) -> Self {
                for_each_axis!($axis, N, {
                    self.0[$axis] = $name::$method(self.0[$axis], $value);
                });
                self
            }
        }

        impl<const N: usize $(, $real: Real)?> $assign<$operand> for Vector<N, $element> {
            #[inline(always)]
            fn $assign_method(&mut self, $other: $operand) {
                *self = $name::$method(*self, $other);
            }
        }
    )*};
}
operators! {
    <T> T: Add::add, AddAssign::add_assign, |other: Self, axis| other.0[axis];
    <T> T: Sub::sub, SubAssign::sub_assign, |other: Self, axis| other.0[axis];
    <T> T: Mul::mul, MulAssign::mul_assign, |scale: T, axis| scale;
    <T> T: Div::div, DivAssign::div_assign, |scale: T, axis| scale;
    // Only for `f32`, so that for other elements `vector * number.into()` has one meaning.
    <> f32: Mul::mul, MulAssign::mul_assign, |other: Self, axis| other.0[axis];
    <> f32: Div::div, DivAssign::div_assign, |other: Self, axis| other.0[axis];
}

impl<const N: usize> Mul<Vector<N>> for f32 {
    type Output = Vector<N>;
    #[inline]
    fn mul(self, vector: Vector<N>) -> Vector<N> {
        vector * self
    }
}

impl<const N: usize> Div<Vector<N>> for f32 {
    type Output = Vector<N>;
    #[inline]
    fn div(self, vector: Vector<N>) -> Vector<N> {
        Vector::splat(self) / vector
    }
}

impl<const N: usize, T: Real> Neg for Vector<N, T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self * self.0[0].constant(-1.0)
    }
}

impl<const N: usize> Sum for Vector<N> {
    fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
        vectors.fold(Self::ZERO, Add::add)
    }
}

impl<'a, const N: usize> Sum<&'a Self> for Vector<N> {
    fn sum<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
        vectors.copied().sum()
    }
}

impl<const N: usize, T> Index<usize> for Vector<N, T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, axis: usize) -> &T {
        &self.0[axis]
    }
}

impl<const N: usize, T> IndexMut<usize> for Vector<N, T> {
    #[inline(always)]
    fn index_mut(&mut self, axis: usize) -> &mut T {
        &mut self.0[axis]
    }
}
