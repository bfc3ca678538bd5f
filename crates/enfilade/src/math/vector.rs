//! Points and directions.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::{Real, atan2, cos_sin};

/// A point or direction in `N` dimensions. Arrays convert to and from it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
#[derive(bytemuck::Pod, bytemuck::Zeroable)]
pub struct Vector<const N: usize, T = f32>(pub [T; N]);

/// A 2D point or direction.
pub type Vec2 = Vector<2>;
/// A 3D point or direction.
pub type Vec3 = Vector<3>;

/// Exact sweeps work in doubles, in which the differences and products of stored floats lose next to nothing.
pub(crate) type DVector<const N: usize> = Vector<N, f64>;

// Indexed loops rather than iterators or closures: only these are sure to inline into a SIMD kernel.
#[allow(clippy::needless_range_loop)]
impl<const N: usize, T: Real> Vector<N, T> {
    /// The dot product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        let mut sum = self.0[0] * other.0[0];
        for axis in 1..N {
            sum = sum + self.0[axis] * other.0[axis];
        }
        sum
    }

    /// Its length.
    #[inline(always)]
    pub fn length(self) -> T {
        self.length_squared().sqrt()
    }

    #[inline(always)]
    pub(crate) fn length_squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    /// `share` of the way to `other`.
    pub fn lerp(self, other: Self, share: T) -> Self {
        self + (other - self) * share
    }

    /// The largest magnitude of any coordinate.
    #[inline(always)]
    pub(crate) fn max_abs(self) -> T {
        let mut most = self.0[0].abs();
        for axis in 1..N {
            most = most.exact_max(self.0[axis].abs());
        }
        most
    }

    /// The part at right angles to the unit vector `normal`.
    #[inline(always)]
    pub(crate) fn reject_from_unit(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    /// Drops coordinates, or adds zeros.
    #[inline(always)]
    #[expect(clippy::manual_memcpy, reason = "the loop stays in registers")]
    pub fn resize<const M: usize>(self) -> Vector<M, T> {
        let mut out = [self.0[0].constant(0.0); M];
        for axis in 0..N.min(M) {
            out[axis] = self.0[axis];
        }
        Vector(out)
    }

    /// `vector` in every lane of the type of `like`.
    #[inline(always)]
    pub(crate) fn broadcast(like: T, vector: Vector<N>) -> Self {
        let mut out = [like; N];
        for axis in 0..N {
            out[axis] = like.constant(vector.0[axis]);
        }
        Self(out)
    }

    /// The cross product, with 2D vectors in the plane z = 0.
    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Vector<3, T> {
        let ([ax, ay, az], [bx, by, bz]) = (self.resize::<3>().0, other.resize::<3>().0);
        Vector([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    /// A quarter turn anticlockwise about z.
    #[inline(always)]
    pub(crate) fn perp(mut self) -> Self {
        (self.0[0], self.0[1]) = (-self.0[1], self.0[0]);
        self
    }

    /// The same direction at length 1, or `fallback` if it has none.
    #[inline(always)]
    pub fn unit_or(mut self, fallback: Self) -> Self {
        let length = self.length();
        let usable = length.constant(1e-15).less_than(length);
        let scale = length.constant(1.0) / length;
        for axis in 0..N {
            self.0[axis] = T::select(
                usable,
                (self.0[axis] * scale).flush_to_zero(),
                fallback.0[axis],
            );
        }
        self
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

impl<const N: usize> Vector<N> {
    /// The origin.
    pub const ZERO: Self = Self([0.0; N]);
    /// The direction in which an unturned gun, body or projectile points.
    pub const X: Self = Self::axis(0);
    /// Up.
    pub const Y: Self = Self::axis(1);

    pub(crate) const fn axis(axis: usize) -> Self {
        let mut unit = [0.0; N];
        unit[axis] = 1.0;
        Self(unit)
    }

    /// The unit vector at an angle anticlockwise from +x, in the xy plane; the same bits on every CPU.
    #[inline]
    pub fn from_angle(degrees: f32) -> Self {
        let (cos, sin) = cos_sin(degrees);
        Vector([cos, sin]).resize()
    }

    /// The angle between two directions, from 0 to 180 degrees.
    #[inline]
    pub(crate) fn angle_between(self, other: Self) -> f32 {
        atan2(self.cross(other).length(), self.dot(other))
    }

    #[inline]
    pub(crate) fn to_f64(self) -> DVector<N> {
        self.map(f64::from)
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.0.iter().all(|value| value.is_finite())
    }
}

impl<const N: usize> DVector<N> {
    #[inline]
    pub(crate) fn to_f32(self) -> Vector<N> {
        self.map(|value| (value as f32).flush_to_zero())
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operand:ty, |$other:ident, $axis:ident| $value:expr;)*) => {$(
        impl<const N: usize, T: Real> $name<$operand> for Vector<N, T> {
            type Output = Self;
            #[inline(always)]
            fn $method(mut self, $other: $operand) -> Self {
                for $axis in 0..N {
                    self.0[$axis] = $name::$method(self.0[$axis], $value);
                }
                self
            }
        }
    )*};
}
operators! {
    Add add Self, |other, axis| other.0[axis];
    Sub sub Self, |other, axis| other.0[axis];
    Mul mul T, |scale, axis| scale;
    Div div T, |scale, axis| scale;
}

impl<const N: usize, T: Real> Neg for Vector<N, T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self * self.0[0].constant(-1.0)
    }
}

impl<const N: usize, T: Real> AddAssign for Vector<N, T> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<const N: usize, T: Real> SubAssign for Vector<N, T> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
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

impl<const N: usize, T: Copy + Default> Default for Vector<N, T> {
    fn default() -> Self {
        Self([T::default(); N])
    }
}

impl<const N: usize> From<[f32; N]> for Vector<N> {
    fn from(coordinates: [f32; N]) -> Self {
        Self(coordinates)
    }
}

impl<const N: usize> From<Vector<N>> for [f32; N] {
    fn from(vector: Vector<N>) -> Self {
        vector.0
    }
}

#[cfg(feature = "mint")]
macro_rules! mint {
    ($($n:literal $theirs:ident),*) => {$(
        impl From<mint::$theirs<f32>> for Vector<$n> {
            fn from(vector: mint::$theirs<f32>) -> Self {
                Self(vector.into())
            }
        }
        impl From<Vector<$n>> for mint::$theirs<f32> {
            fn from(vector: Vector<$n>) -> Self {
                vector.0.into()
            }
        }
    )*};
}
#[cfg(feature = "mint")]
mint!(2 Vector2, 3 Vector3, 2 Point2, 3 Point3);

impl<const N: usize> Serialize for Vector<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Vector<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers = Vec::<f32>::deserialize(deserializer)?;
        let wrong =
            |_| serde::de::Error::custom(format_args!("needs {N} numbers, not {}", numbers.len()));
        numbers.as_slice().try_into().map(Self).map_err(wrong)
    }
}

/// Two or three numbers in a definition, which does not know the dimensions of the worlds that will use it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub struct Coords {
    numbers: Vec3,
    count: u8,
}

impl Coords {
    /// The two or three numbers.
    pub fn as_slice(&self) -> &[f32] {
        &self.numbers.0[..self.count.into()]
    }

    pub(crate) fn vector<const N: usize>(self) -> Vector<N> {
        self.numbers.resize()
    }
}

impl<const N: usize> From<[f32; N]> for Coords {
    fn from(numbers: [f32; N]) -> Self {
        const { assert!(N == 2 || N == 3, "coordinates come in twos or threes") };
        Self {
            numbers: Vector(numbers).resize(),
            count: N as u8,
        }
    }
}

impl TryFrom<Vec<f32>> for Coords {
    type Error = String;
    fn try_from(numbers: Vec<f32>) -> Result<Self, String> {
        match numbers[..] {
            [x, y] => Ok([x, y].into()),
            [x, y, z] => Ok([x, y, z].into()),
            _ => Err(format!("needs 2 or 3 numbers, not {}", numbers.len())),
        }
    }
}

impl From<Coords> for Vec<f32> {
    fn from(coords: Coords) -> Self {
        coords.as_slice().to_vec()
    }
}

impl fmt::Debug for Coords {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_slice().fmt(out)
    }
}
