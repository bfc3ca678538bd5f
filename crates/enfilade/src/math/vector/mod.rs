//! Points and directions.

mod convert;
mod operators;
#[cfg(test)]
mod tests;

use super::real::TINY;
use super::{Real, atan2, cos_sin};
use crate::math::for_each_axis;

/// A point or direction in `N` dimensions. Every operation gives the same bits on every CPU.
///
/// `+`, `-`, `*` and `/` between two vectors work on each axis, and a number scales a vector from
/// either side. Arrays convert to and from it. With the `mint` feature so do `mint`'s vectors and
/// points, which glam, nalgebra and cgmath convert to.
///
/// ```
/// use enfilade::Vec2;
///
/// let muzzle = Vec2::new(1.0, 2.0);
/// let target = Vec2::new(4.0, 6.0);
/// assert_eq!(muzzle.distance(target), 5.0);
///
/// let velocity = 10.0 * (target - muzzle).normalize();
/// assert_eq!(format!("{:.1}", velocity.reflect(Vec2::Y)), "[6.0, -8.0]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Vector<const N: usize, T = f32>(pub [T; N]);

/// A 2D point or direction.
pub type Vec2 = Vector<2>;
/// A 3D point or direction.
pub type Vec3 = Vector<3>;

/// A vector of `f64`s. Exact sweeps use these, in which the differences and products of stored
/// `f32`s lose next to nothing.
pub(crate) type DVector<const N: usize> = Vector<N, f64>;

impl Vec2 {
    /// Makes a 2D vector.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self([x, y])
    }

    /// Returns the angle anticlockwise from +x, from -180 to 180 degrees. This is the reverse of
    /// [`from_angle`](Self::from_angle).
    #[inline]
    pub fn angle(self) -> f32 {
        atan2(self.y(), self.x())
    }
}

impl Vec3 {
    /// The unit vector along +z.
    pub const Z: Self = Self::axis(2);

    /// Makes a 3D vector.
    #[inline]
    pub const fn new(x: f32, y: f32, z: f32) -> Self {
        Self([x, y, z])
    }

    /// Returns the third coordinate.
    #[inline]
    pub const fn z(self) -> f32 {
        self.0[2]
    }
}

impl<const N: usize> Vector<N> {
    /// The origin.
    pub const ZERO: Self = Self::splat(0.0);
    /// The unit vector along +x, where an unrotated gun, body or projectile points.
    pub const X: Self = Self::axis(0);
    /// The unit vector along +y, which is up.
    pub const Y: Self = Self::axis(1);

    /// Makes a vector with the same value on every axis.
    #[inline]
    pub const fn splat(value: f32) -> Self {
        Self([value; N])
    }

    /// Makes the unit vector in the xy plane at an angle anticlockwise from +x, in degrees.
    #[inline]
    pub fn from_angle(degrees: f32) -> Self {
        let (cos, sin) = cos_sin(degrees);
        Vector([cos, sin]).resize()
    }

    /// Returns the first coordinate.
    #[inline]
    pub const fn x(self) -> f32 {
        self.0[0]
    }

    /// Returns the second coordinate.
    #[inline]
    pub const fn y(self) -> f32 {
        self.0[1]
    }

    /// Returns the distance between two points.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// Returns the square of the distance between two points, which needs no square root.
    #[inline]
    pub fn distance_squared(self, other: Self) -> f32 {
        (other - self).length_squared()
    }

    /// Returns the same direction at length 1, or zero where
    /// [`try_normalize`](Self::try_normalize) gives `None`.
    #[doc(alias = "normalize_or_zero")]
    #[inline]
    pub fn normalize(self) -> Self {
        self.try_normalize().unwrap_or(Self::ZERO)
    }

    /// Returns the same direction at length 1, or `None` if the length is 1e-15 or less, or is not
    /// finite.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        if length > TINY && length.is_finite() {
            Some(self.unit_or(Self::ZERO))
        } else {
            None
        }
    }

    /// Returns this vector, shortened to `max` if it is longer. A negative `max` counts as 0.
    #[inline]
    pub fn clamp_length_max(self, max: f32) -> Self {
        if self.length() > max {
            self.normalize() * max.exact_max(0.0)
        } else {
            self
        }
    }

    /// Returns the smaller coordinate on each axis.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        self.zip_map(other, Real::exact_min)
    }

    /// Returns the larger coordinate on each axis.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        self.zip_map(other, Real::exact_max)
    }

    /// Keeps each coordinate between those of `min` and `max`. Where they cross, `max` wins.
    #[inline]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        self.max(min).min(max)
    }

    /// Returns the absolute value of each coordinate.
    #[inline]
    pub fn abs(self) -> Self {
        self.map(f32::abs)
    }

    /// Returns the part of this vector that lies along `direction`, which may have any length. The
    /// result is zero if `direction` is.
    #[inline]
    pub fn project_onto(self, direction: Self) -> Self {
        let unit = direction.normalize();
        unit * self.dot(unit)
    }

    /// Returns this vector after a bounce off a surface with the given normal, which may have any
    /// length. A zero normal leaves it as it is.
    #[inline]
    pub fn reflect(self, normal: Self) -> Self {
        self - self.project_onto(normal) * 2.0
    }

    /// Returns the angle between two directions of any length, from 0 to 180 degrees.
    #[inline]
    pub fn angle_between(self, other: Self) -> f32 {
        atan2(self.cross(other).length(), self.dot(other))
    }

    /// Returns whether no coordinate is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.0.iter().all(|value| value.is_finite())
    }

    /// The unit vector along an axis.
    pub(crate) const fn axis(axis: usize) -> Self {
        let mut unit = [0.0; N];
        unit[axis] = 1.0;
        Self(unit)
    }

    #[inline]
    pub(crate) fn to_f64(self) -> DVector<N> {
        self.map(f64::from)
    }
}

// These also run on SIMD lanes. They use indexed loops, as iterators and closures are not sure to
// inline into a kernel.
#[allow(clippy::needless_range_loop)]
impl<const N: usize, T: Real> Vector<N, T> {
    /// Returns the dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..N {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    /// Returns the cross product. 2D vectors count as lying in the plane z = 0, so their product
    /// lies along z, and is positive if `other` is anticlockwise from this vector.
    #[doc(alias = "perp_dot")]
    #[inline(always)]
    pub fn cross(self, other: Self) -> Vector<3, T> {
        let [ax, ay, az] = self.resize::<3>().0;
        let [bx, by, bz] = other.resize::<3>().0;
        Vector([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// Returns this vector turned 90 degrees anticlockwise about z.
    #[inline(always)]
    pub fn perp(self) -> Self {
        let mut turned = self;
        turned.0[0] = -self.0[1];
        turned.0[1] = self.0[0];
        turned
    }

    /// Returns the length.
    #[doc(alias = "norm", alias = "magnitude")]
    #[inline(always)]
    pub fn length(self) -> T {
        self.length_squared().sqrt()
    }

    /// Returns the square of the length, which needs no square root.
    #[inline(always)]
    pub fn length_squared(self) -> T {
        self.dot(self)
    }

    /// Returns the same direction at length 1, or `fallback` if the length is 1e-15 or less.
    #[doc(alias = "normalize_or")]
    #[inline(always)]
    pub fn unit_or(mut self, fallback: Self) -> Self {
        let length = self.length();
        let has_direction = length.constant(TINY).less_than(length);
        let scale = length.constant(1.0) / length;
        for_each_axis!(axis, N, {
            let scaled = (self.0[axis] * scale).flush_to_zero();
            self.0[axis] = T::select(has_direction, scaled, fallback.0[axis]);
        });
        self
    }

    /// Returns the point `fraction` of the way to `other`. Outside 0 to 1 it extrapolates.
    #[inline(always)]
    pub fn lerp(self, other: Self, fraction: T) -> Self {
        self + (other - self) * fraction
    }

    /// Converts to `M` dimensions, by dropping the last coordinates or adding zeros.
    #[doc(alias = "extend", alias = "truncate")]
    #[inline(always)]
    pub fn resize<const M: usize>(self) -> Vector<M, T> {
        let mut out = [self.0[0].constant(0.0); M];
        for_each_axis!(axis, if N < M { N } else { M }, {
            out[axis] = self.0[axis];
        });
        Vector(out)
    }

    /// The largest magnitude of any coordinate.
    #[inline(always)]
    pub(crate) fn max_abs(self) -> T {
        let mut largest = self.0[0].abs();
        for axis in 1..N {
            largest = largest.exact_max(self.0[axis].abs());
        }
        largest
    }

    /// The part at right angles to the unit vector `normal`.
    #[inline(always)]
    pub(crate) fn reject_from_unit(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    /// `vector` in every lane of the type of `like`.
    #[inline(always)]
    pub(crate) fn broadcast(like: T, vector: Vector<N>) -> Self {
        let mut out = [like; N];
        for_each_axis!(axis, N, {
            out[axis] = like.constant(vector.0[axis]);
        });
        Self(out)
    }
}

impl<const N: usize, T: Copy> Vector<N, T> {
    #[inline]
    pub(crate) fn zip_map(self, other: Self, combine: impl Fn(T, T) -> T) -> Self {
        Self(std::array::from_fn(|axis| {
            combine(self.0[axis], other.0[axis])
        }))
    }

    #[inline]
    pub(crate) fn map<U>(self, change: impl Fn(T) -> U) -> Vector<N, U> {
        Vector(std::array::from_fn(|axis| change(self.0[axis])))
    }
}

impl<const N: usize> DVector<N> {
    /// Rounds each coordinate, and flushes tiny ones to zero.
    #[inline]
    pub(crate) fn to_f32(self) -> Vector<N> {
        self.map(|value| (value as f32).flush_to_zero())
    }
}

impl<const N: usize, T: Copy + Default> Default for Vector<N, T> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}
