//! Coordinates in definitions, which serve both 2D and 3D.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Vec3, Vector};

/// Two or three numbers in a definition, which does not know whether a 2D or a 3D world will use
/// it. Make one from an array: `[2.0, 1.0].into()`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<f32>", into = "Vec<f32>")]
pub struct Coords {
    numbers: Vec3,
    count: u8,
}

impl Coords {
    /// Returns the two or three numbers.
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
