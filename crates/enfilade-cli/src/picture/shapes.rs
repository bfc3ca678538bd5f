//! Collision shapes, in the one form in which they are drawn.

use enfilade::{Shape, Vector};

/// A box that is grown by a radius. Every [`Shape`] is one.
#[derive(Clone, Copy)]
pub struct RoundedBox<const N: usize> {
    pub half_size: Vector<N>,
    pub radius: f32,
}

impl<const N: usize> RoundedBox<N> {
    pub fn sphere(radius: f32) -> Self {
        Self {
            half_size: Vector::ZERO,
            radius,
        }
    }

    pub fn cuboid(half_size: Vector<N>) -> Self {
        Self {
            half_size,
            radius: 0.0,
        }
    }

    /// The radius of the smallest sphere that holds it.
    pub fn bounding_radius(self) -> f32 {
        self.half_size.length() + self.radius
    }
}

impl<const N: usize> From<Shape> for RoundedBox<N> {
    fn from(shape: Shape) -> Self {
        match shape {
            Shape::Point => Self::sphere(0.0),
            Shape::Circle(radius) | Shape::Sphere(radius) => Self::sphere(radius),
            Shape::Box(size) => {
                let half_size = std::array::from_fn(|axis| size.as_slice()[axis] / 2.0);
                Self::cuboid(Vector(half_size))
            }
            Shape::Capsule { radius, height } => Self {
                half_size: Vector::Y * (height / 2.0 - radius),
                radius,
            },
        }
    }
}

/// The corners of a box about the origin. Bit `axis` of a corner's index is set if the corner is on
/// the positive side of that axis.
pub fn box_corners<const N: usize>(half_size: Vector<N>) -> impl Iterator<Item = Vector<N>> {
    (0..1 << N).map(move |index| {
        Vector(std::array::from_fn(|axis| {
            if index >> axis & 1 == 1 {
                half_size[axis]
            } else {
                -half_size[axis]
            }
        }))
    })
}
