//! Vectors, handles, names and shapes.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Rotation, Vector};

use super::{Result, given};

/// A point or direction. A 2D world ignores z, and gives it as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(C)]
pub struct Vec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

impl Vec3 {
    #[inline]
    pub(super) fn get<const N: usize>(self) -> Vector<N> {
        Vector([self.x, self.y, self.z]).resize()
    }

    /// +x in place of zero.
    pub(super) fn direction<const N: usize>(self) -> Vector<N> {
        given(self).map_or(Vector::X, Self::get)
    }
}

impl<const N: usize> From<Vector<N>> for Vec3 {
    #[inline]
    fn from(vector: Vector<N>) -> Self {
        let [x, y, z] = vector.resize().0;
        Self { x, y, z }
    }
}

/// Points, from `N` numbers for each.
pub(super) fn points<'a, const N: usize>(
    field: &str,
    numbers: &'a [f32],
) -> Result<&'a [Vector<N>]> {
    bytemuck::try_cast_slice(numbers)
        .map_err(|_| super::invalid(field, &format!("needs {N} numbers for each")))
}

/// A rotation, as a quaternion of any length. Zero is no rotation. A 2D world turns about z.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(C)]
pub struct Quat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

impl Quat {
    pub(super) fn get<const N: usize>(self) -> Rotation<N> {
        given(self).map_or(Rotation::IDENTITY, |Self { x, y, z, w }| {
            Rotation::from_quaternion([x, y, z, w]).resize()
        })
    }
}

impl<const N: usize> From<Rotation<N>> for Quat {
    fn from(rotation: Rotation<N>) -> Self {
        let [x, y, z, w] = rotation.quaternion();
        Self { x, y, z, w }
    }
}

/// A 2D rotation, anticlockwise. It has the same bits on every CPU, which your own trigonometry may not.
pub fn rotation_from_degrees(degrees: f32) -> Result<Quat> {
    Ok(Rotation::degrees(degrees).into())
}

/// A 3D rotation, in degrees: a roll about +x, then a pitch that lifts +x toward +y, then a yaw about +y.
pub fn rotation_from_angles(yaw: f32, pitch: f32, roll: f32) -> Result<Quat> {
    Ok(Rotation::yaw_pitch_roll(yaw, pitch, roll).into())
}

/// sRGB red, green, blue and alpha, each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Colour {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Colour {
    pub(super) fn get(self) -> enfilade::Colour {
        enfilade::Colour([self.r, self.g, self.b, self.a])
    }
}

impl From<enfilade::Colour> for Colour {
    fn from(enfilade::Colour([r, g, b, a]): enfilade::Colour) -> Self {
        Self { r, g, b, a }
    }
}

/// A name, as its hash: a definition, team, set, surface, zone, sprite or effect. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct Tag(u64);

/// Refers to a body. Zero is none. Once the body is removed it is stale, and using it is an error.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct BodyHandle(u64);

/// Refers to a wall. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct WallHandle(u64);

/// Refers to a force field. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct ForceHandle(u64);

/// Refers to a projectile. Zero is none. Once the projectile has ended it is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct ProjectileHandle(u64);

/// Refers to a gun. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct GunHandle(u64);

/// Refers to an emitter. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct EmitterHandle(u64);

macro_rules! ids {
    ($($name:ident),*) => {$(
        impl $name {
            /// Bits that cannot be one become one that nothing has, for the library to refuse.
            #[inline]
            pub(super) fn get(self) -> enfilade::$name {
                enfilade::$name::from_bits(self.0).or(enfilade::$name::from_bits(u64::MAX)).expect("a valid stand-in")
            }

            #[inline]
            #[allow(dead_code, reason = "not every id is ever optional")]
            pub(super) fn optional(self) -> Option<enfilade::$name> {
                given(self).map(Self::get)
            }
        }

        impl From<enfilade::$name> for $name {
            #[inline]
            fn from(id: enfilade::$name) -> Self {
                Self(id.to_bits())
            }
        }

        impl From<Option<enfilade::$name>> for $name {
            #[inline]
            fn from(id: Option<enfilade::$name>) -> Self {
                id.map(Self::from).unwrap_or_default()
            }
        }
    )*};
}
ids!(
    Tag,
    BodyHandle,
    WallHandle,
    ForceHandle,
    ProjectileHandle,
    GunHandle,
    EmitterHandle
);

/// The kinds of shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, CheckedBitPattern)]
#[repr(u8)]
pub enum ShapeKind {
    /// For a body, no shape but its zones. Elsewhere, a point.
    #[default]
    None,
    /// No size at all.
    Point,
    /// A circle or sphere, of `radius`.
    Ball,
    /// A box, of `size`.
    Box,
    /// An upright capsule, of `radius` and `height`.
    Capsule,
}

/// A solid shape, centred on its owner's position.
#[derive(Clone, Copy, Debug, Default, CheckedBitPattern)]
#[repr(C)]
pub struct Shape {
    /// Says which of the rest count.
    pub kind: ShapeKind,
    /// Of a ball, or of a capsule's ends.
    pub radius: f32,
    /// A capsule's full height, ends included.
    pub height: f32,
    /// A box's full sizes.
    pub size: Vec3,
}

impl Shape {
    pub(super) fn get<const N: usize>(self) -> enfilade::Shape {
        let Self {
            kind,
            radius,
            height,
            size,
        } = self;
        match kind {
            ShapeKind::None | ShapeKind::Point => enfilade::Shape::Point,
            ShapeKind::Ball if N == 2 => enfilade::Shape::Circle(radius),
            ShapeKind::Ball => enfilade::Shape::Sphere(radius),
            ShapeKind::Box => enfilade::Shape::Box(size.get::<N>().0.into()),
            ShapeKind::Capsule => enfilade::Shape::Capsule { radius, height },
        }
    }
}

impl From<enfilade::Shape> for Shape {
    fn from(shape: enfilade::Shape) -> Self {
        let of = |kind: ShapeKind| Self {
            kind,
            ..Self::default()
        };
        match shape {
            enfilade::Shape::Point => of(ShapeKind::Point),
            enfilade::Shape::Circle(radius) | enfilade::Shape::Sphere(radius) => Self {
                radius,
                ..of(ShapeKind::Ball)
            },
            enfilade::Shape::Box(size) => {
                let [x, y, z] =
                    std::array::from_fn(|axis| size.as_slice().get(axis).copied().unwrap_or(0.0));
                Self {
                    size: Vec3 { x, y, z },
                    ..of(ShapeKind::Box)
                }
            }
            enfilade::Shape::Capsule { radius, height } => Self {
                radius,
                height,
                ..of(ShapeKind::Capsule)
            },
        }
    }
}

/// A box along the axes.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Region {
    /// Its least corner.
    pub min: Vec3,
    /// Its greatest corner.
    pub max: Vec3,
}

impl Region {
    pub(super) fn get<const N: usize>(self) -> enfilade::Bounds<N> {
        enfilade::Bounds {
            min: self.min.get(),
            max: self.max.get(),
        }
    }
}
