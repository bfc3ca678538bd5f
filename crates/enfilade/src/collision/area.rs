//! Regions of the world.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::geometry::{Bounds, RoundedBox, Shape};
use crate::math::{Rotation, Vector};

/// A region of the world: a shape at a position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Area<const N: usize> {
    /// The shape of the region.
    pub shape: Shape,
    /// The centre of the shape.
    pub position: Vector<N>,
    /// How the shape is turned about its centre.
    pub rotation: Rotation<N>,
}

impl<const N: usize> Area<N> {
    /// A shape at a position, not turned.
    pub fn new(shape: Shape, position: impl Into<Vector<N>>) -> Self {
        Self {
            shape,
            position: position.into(),
            rotation: Rotation::IDENTITY,
        }
    }

    /// A circle in 2D, or a sphere in 3D.
    pub fn ball(centre: impl Into<Vector<N>>, radius: f32) -> Self {
        Self::new(RoundedBox::<N>::ball(radius).to_shape(), centre)
    }

    pub(crate) fn check(&self) -> Checked {
        self.shape.check(Some(N))?;
        check::vector("position", self.position)?;
        check::rotation("rotation", self.rotation)
    }
}

impl<const N: usize> From<Bounds<N>> for Area<N> {
    fn from(bounds: Bounds<N>) -> Self {
        Self::new(
            Shape::Box(bounds.size().0.into()),
            bounds.min.lerp(bounds.max, 0.5),
        )
    }
}
