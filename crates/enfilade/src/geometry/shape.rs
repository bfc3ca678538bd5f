//! Shapes as users give them, and as the sweeps take them.

use serde::{Deserialize, Serialize};

use super::{Convex, ConvexCore, ROUND_UP};
use crate::check::{self, Checked};
use crate::math::{Coords, DVector, Rotation, Vector};

/// A solid shape, centred on its owner's position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// No size at all.
    #[default]
    Point,
    /// A circle of this radius, or in 3D a sphere.
    Circle(f32),
    /// A sphere of this radius, or in 2D a circle.
    Sphere(f32),
    /// A box of these full sizes.
    Box(Coords),
    /// An upright capsule.
    Capsule {
        /// The radius of its ends.
        radius: f32,
        /// Its full height, ends included.
        height: f32,
    },
}

impl Shape {
    /// `dimensions` is that of the world, once there is one.
    pub(crate) fn check(&self, dimensions: Option<usize>) -> Checked {
        match *self {
            Self::Point => Ok(()),
            Self::Circle(radius) => check::not_negative("shape.circle", radius),
            Self::Sphere(radius) => check::not_negative("shape.sphere", radius),
            Self::Box(size) => {
                check::coords("shape.box", size, dimensions)?;
                for &side in size.as_slice() {
                    check::positive("shape.box", side)?;
                }
                Ok(())
            }
            Self::Capsule { radius, height } => {
                check::positive("shape.capsule.radius", radius)?;
                check::not_negative("shape.capsule.height", height)?;
                check::that(
                    "shape.capsule.height",
                    height >= 2.0 * radius,
                    "must be at least twice the radius",
                )
            }
        }
    }

    pub(crate) fn rounded_box<const N: usize>(&self) -> RoundedBox<N> {
        match *self {
            Self::Point => RoundedBox::ball(0.0),
            Self::Circle(radius) | Self::Sphere(radius) => RoundedBox::ball(radius),
            Self::Box(size) => RoundedBox {
                half: size.vector() * 0.5,
                radius: 0.0,
            },
            Self::Capsule { radius, height } => RoundedBox {
                half: Vector::Y * (height / 2.0 - radius),
                radius,
            },
        }
    }
}

/// Any [`Shape`], as a box expanded by a radius. With no size it is a ball, and with a size only
/// along y it is a capsule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct RoundedBox<const N: usize> {
    /// Half the size of the box on each axis.
    pub half: Vector<N>,
    pub radius: f32,
}

impl<const N: usize> RoundedBox<N> {
    pub fn ball(radius: f32) -> Self {
        Self {
            half: Vector::ZERO,
            radius,
        }
    }

    #[inline]
    pub fn is_ball(&self) -> bool {
        self.half.y() == 0.0
    }

    #[inline]
    fn is_capsule(&self) -> bool {
        !self.is_ball() && self.half.x() == 0.0
    }

    /// The radius of a ball that holds it at every rotation.
    #[inline]
    pub fn bounding_radius(&self) -> f32 {
        if self.is_ball() {
            self.radius
        } else {
            self.half.length() * ROUND_UP + self.radius
        }
    }

    /// A radius cannot stretch, so it takes the largest scale.
    pub fn scaled(self, scale: Vector<N>) -> Self {
        Self {
            half: self.half * scale,
            radius: self.radius * scale.max_abs(),
        }
    }

    pub fn to_shape(self) -> Shape {
        if self.is_capsule() {
            Shape::Capsule {
                radius: self.radius,
                height: 2.0 * (self.half.y() + self.radius),
            }
        } else if !self.is_ball() {
            Shape::Box((self.half * 2.0).0.into())
        } else if self.radius == 0.0 {
            Shape::Point
        } else if N == 2 {
            Shape::Circle(self.radius)
        } else {
            Shape::Sphere(self.radius)
        }
    }

    #[inline]
    pub fn to_convex(self, centre: DVector<N>, rotation: Rotation<N>) -> Convex<N> {
        let half = self.half.to_f64();
        let core = if self.is_ball() {
            ConvexCore::Point(centre)
        } else if self.is_capsule() {
            let to_end = rotation.apply_f64(half);
            ConvexCore::Segment(centre - to_end, centre + to_end)
        } else {
            let axes = std::array::from_fn(|axis| rotation.apply_f64(Vector::axis(axis).to_f64()));
            ConvexCore::Box { centre, axes, half }
        };
        Convex {
            core,
            radius: self.radius.into(),
        }
    }
}
