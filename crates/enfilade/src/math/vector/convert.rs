//! Vectors to and from arrays, `mint`, text and serde.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Vector;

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

#[cfg(feature = "mint")]
impl mint::IntoMint for Vector<2> {
    type MintType = mint::Vector2<f32>;
}

#[cfg(feature = "mint")]
impl mint::IntoMint for Vector<3> {
    type MintType = mint::Vector3<f32>;
}

/// Prints as a scene file spells it: `[1, 2.5]`. A precision or width applies to each coordinate.
impl<const N: usize> fmt::Display for Vector<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("[")?;
        for (axis, coordinate) in self.0.iter().enumerate() {
            if axis > 0 {
                out.write_str(", ")?;
            }
            coordinate.fmt(out)?;
        }
        out.write_str("]")
    }
}

impl<const N: usize> Serialize for Vector<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Vector<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers = Vec::<f32>::deserialize(deserializer)?;
        let count = numbers.len();
        match numbers.try_into() {
            Ok(coordinates) => Ok(Self(coordinates)),
            Err(_) => Err(D::Error::custom(format_args!(
                "needs {N} numbers, not {count}"
            ))),
        }
    }
}
