//! Shapes as users give them, and as the sweeps take them.

use serde::{Deserialize, Serialize};

use super::{Convex, ConvexCore};
use crate::check::{self, Checked};
use crate::math::DVector;
use crate::{Coords, Rotation, Vector};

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
    pub(crate) fn check(&self, dimensions: Option<usize>) -> Checked {
        match *self {
            Self::Point => Ok(()),
            Self::Circle(radius) => check::not_negative("shape.circle", radius),
            Self::Sphere(radius) => check::not_negative("shape.sphere", radius),
            Self::Box(size) => {
                check::coords("shape.box", size, dimensions)?;
                size.as_slice()
                    .iter()
                    .try_for_each(|&side| check::positive("shape.box", side))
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

/// A box grown by a radius. With no half sizes it is a ball, and with only one along y a capsule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoundedBox<const N: usize> {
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
        self.half[1] == 0.0
    }

    /// The radius of the ball that holds it however it is turned.
    #[inline]
    pub fn bounding_radius(&self) -> f32 {
        if self.is_ball() {
            self.radius
        } else {
            self.half.length() * 1.000_001 + self.radius
        }
    }

    /// A radius cannot stretch, so it takes the largest scale.
    pub fn scaled(self, scale: Vector<N>) -> Self {
        Self {
            half: self.half.zip_map(scale, |half, scale| half * scale),
            radius: self.radius * scale.max_abs(),
        }
    }

    pub fn to_shape(&self) -> Shape {
        match (self.is_ball(), self.half[0] == 0.0) {
            (true, _) if self.radius == 0.0 => Shape::Point,
            (true, _) if N == 2 => Shape::Circle(self.radius),
            (true, _) => Shape::Sphere(self.radius),
            (false, true) => Shape::Capsule {
                radius: self.radius,
                height: 2.0 * (self.half[1] + self.radius),
            },
            (false, false) => Shape::Box((self.half * 2.0).0.into()),
        }
    }

    #[inline]
    pub fn to_convex(&self, centre: DVector<N>, rotation: Rotation<N>) -> Convex<N> {
        let core = if self.is_ball() {
            ConvexCore::Point(centre)
        } else if self.half[0] == 0.0 {
            let arm = rotation.apply_f64(self.half.to_f64());
            ConvexCore::Segment(centre - arm, centre + arm)
        } else {
            let axes = std::array::from_fn(|axis| rotation.apply_f64(Vector::axis(axis).to_f64()));
            ConvexCore::Box {
                centre,
                axes,
                half: self.half.to_f64(),
            }
        };
        Convex {
            core,
            radius: self.radius.into(),
        }
    }
}
