//! Rotations to and from `mint`, text and serde.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Rotation;
use crate::math::{Vec3, Vector};

/// In 2D this keeps only the rotation about z, as [`Rotation::resize`] does.
#[cfg(feature = "mint")]
impl<const N: usize> From<mint::Quaternion<f32>> for Rotation<N> {
    fn from(quaternion: mint::Quaternion<f32>) -> Self {
        Rotation::from_quaternion(quaternion.into()).resize()
    }
}

#[cfg(feature = "mint")]
impl<const N: usize> From<Rotation<N>> for mint::Quaternion<f32> {
    fn from(rotation: Rotation<N>) -> Self {
        rotation.quaternion().into()
    }
}

#[cfg(feature = "mint")]
impl<const N: usize> mint::IntoMint for Rotation<N> {
    type MintType = mint::Quaternion<f32>;
}

/// A rotation as text spells it, in degrees.
#[derive(Serialize)]
#[serde(untagged)]
enum Angles {
    Angle(f32),
    YawPitchRoll(Vec3),
}

impl<const N: usize> Rotation<N> {
    fn angles(self) -> Angles {
        if N == 2 {
            Angles::Angle(Rotation::<2>(self.0).angle())
        } else {
            Angles::YawPitchRoll(Rotation::<3>(self.0).to_yaw_pitch_roll().into())
        }
    }
}

/// Prints as a scene file spells it: an angle in 2D, and `[yaw, pitch, roll]` in 3D.
impl<const N: usize> fmt::Display for Rotation<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.angles() {
            Angles::Angle(angle) => angle.fmt(out),
            Angles::YawPitchRoll(angles) => angles.fmt(out),
        }
    }
}

impl<const N: usize> Serialize for Rotation<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.angles().serialize(serializer)
        } else {
            self.quaternion().serialize(serializer)
        }
    }
}

impl<'de, const N: usize> Deserialize<'de> for Rotation<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer).map(Self::from_unit_quaternion);
        }
        if N == 2 {
            return f32::deserialize(deserializer).map(Self::yaw);
        }
        let Vector([yaw, pitch, roll]) = Vec3::deserialize(deserializer)?;
        Ok(Self::euler(yaw, pitch, roll))
    }
}
