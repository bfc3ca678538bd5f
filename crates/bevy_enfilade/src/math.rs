//! Conversions between the library's vectors and rotations, and Bevy's.

use bevy::prelude::*;
use enfilade::{Rotation, Vector};

/// Converts a [`Vector`] to and from a [`Vec3`]. A 2D vector lies in the plane z = 0.
pub trait VectorExt {
    /// Returns this vector as a [`Vec3`].
    fn to_vec3(self) -> Vec3;
    /// Converts a [`Vec3`]. In 2D, z is dropped.
    fn from_vec3(vector: Vec3) -> Self;
}

impl<const N: usize> VectorExt for Vector<N> {
    fn to_vec3(self) -> Vec3 {
        self.resize::<3>().0.into()
    }

    fn from_vec3(vector: Vec3) -> Self {
        Vector(vector.to_array()).resize()
    }
}

/// Converts a [`Rotation`] to and from a [`Quat`]. A 2D rotation is about the z axis.
pub trait RotationExt {
    /// Returns this rotation as a [`Quat`].
    fn to_quat(self) -> Quat;
    /// Converts a [`Quat`]. In 2D, only the direction that it gives the x axis counts.
    fn from_quat(rotation: Quat) -> Self;
}

impl<const N: usize> RotationExt for Rotation<N> {
    fn to_quat(self) -> Quat {
        Quat::from_array(self.quaternion())
    }

    fn from_quat(rotation: Quat) -> Self {
        Rotation::from_quaternion(rotation.to_array()).resize()
    }
}

/// Treats a 2D or 3D value as its `N`-dimensional type. Returns `None` if the dimensions differ.
pub(crate) fn cast_dimensions<T: 'static>(value: &dyn std::any::Any) -> Option<&T> {
    value.downcast_ref()
}

/// Returns the transform at `position` whose +x is along `direction`.
#[cfg(feature = "view")]
pub(crate) fn facing<const N: usize>(position: Vec3, direction: Vector<N>) -> Transform {
    Transform::from_translation(position).with_rotation(Rotation::facing(direction).to_quat())
}
