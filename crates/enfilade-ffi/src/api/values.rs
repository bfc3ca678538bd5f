//! Vectors, handles, names and shapes.

use bytemuck::{AnyBitPattern, CheckedBitPattern};
use enfilade::{Rotation, Vector};

use super::{Result, non_zero};

/// A point or a direction. A 2D world ignores z, and returns it as 0.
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

    /// As a direction, for which zero means +x.
    pub(super) fn direction<const N: usize>(self) -> Vector<N> {
        non_zero(self).map_or(Vector::X, Self::get)
    }
}

impl<const N: usize> From<Vector<N>> for Vec3 {
    #[inline]
    fn from(vector: Vector<N>) -> Self {
        let [x, y, z] = vector.resize().0;
        Self { x, y, z }
    }
}

/// Views a flat array of coordinates as points. `field` names it in the error.
pub(super) fn points<'a, const N: usize>(
    field: &str,
    numbers: &'a [f32],
) -> Result<&'a [Vector<N>]> {
    bytemuck::try_cast_slice(numbers)
        .map_err(|_| super::invalid(field, &format!("needs {N} numbers for each")))
}

/// A rotation, as a quaternion of any length. All zeros means no rotation. A 2D world rotates about
/// z.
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
        match non_zero(self) {
            Some(Self { x, y, z, w }) => Rotation::from_quaternion([x, y, z, w]).resize(),
            None => Rotation::IDENTITY,
        }
    }
}

impl<const N: usize> From<Rotation<N>> for Quat {
    fn from(rotation: Rotation<N>) -> Self {
        let [x, y, z, w] = rotation.quaternion();
        Self { x, y, z, w }
    }
}

/// Returns an anticlockwise 2D rotation. It has the same bits on every CPU, which your own
/// trigonometry may not.
pub fn rotation_from_degrees(degrees: f32) -> Result<Quat> {
    Ok(Rotation::degrees(degrees).into())
}

/// Returns a 3D rotation from degrees: a roll about +x, then a pitch that lifts +x toward +y, then
/// a yaw about +y.
pub fn rotation_from_angles(yaw: f32, pitch: f32, roll: f32) -> Result<Quat> {
    Ok(Rotation::yaw_pitch_roll(yaw, pitch, roll).into())
}

/// An sRGB colour: red, green, blue and alpha, each from 0 to 255.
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

/// The 64-bit hash of a name, such as that of a definition, team, target set, surface, zone, sprite
/// or effect. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, AnyBitPattern)]
#[repr(transparent)]
pub struct Tag(u64);

/// Refers to a body. Zero is none. Once the body is removed the handle is stale, and using it is an
/// error.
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

/// Refers to a projectile. Zero is none. Once the projectile has ended the handle is stale.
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
            /// Invalid bits become an id that refers to nothing, which the library then refuses.
            #[inline]
            pub(super) fn get(self) -> enfilade::$name {
                let unused = enfilade::$name::from_bits(u64::MAX).expect("these bits are valid");
                enfilade::$name::from_bits(self.0).unwrap_or(unused)
            }

            #[inline]
            #[allow(dead_code, reason = "not every id is ever optional")]
            pub(super) fn optional(self) -> Option<enfilade::$name> {
                non_zero(self).map(Self::get)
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

impl Tag {
    /// The tag as the library prints it, or nothing for zero.
    pub(crate) fn text(self) -> String {
        self.optional()
            .map(|tag| tag.to_string())
            .unwrap_or_default()
    }
}

impl From<enfilade::ProjectileId> for Tag {
    #[inline]
    fn from(id: enfilade::ProjectileId) -> Self {
        id.0.into()
    }
}

impl From<enfilade::WeaponId> for Tag {
    fn from(id: enfilade::WeaponId) -> Self {
        id.0.into()
    }
}

impl From<enfilade::PatternId> for Tag {
    fn from(id: enfilade::PatternId) -> Self {
        id.0.into()
    }
}

/// The kinds of shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, CheckedBitPattern)]
#[repr(u8)]
pub enum ShapeKind {
    /// No shape. A body is then hit only on its zones, and anything else treats it as a point.
    #[default]
    None,
    /// A point, with no size.
    Point,
    /// A circle in 2D or a sphere in 3D. It uses `radius`.
    Ball,
    /// A box. It uses `size`.
    Box,
    /// An upright capsule. It uses `radius` and `height`.
    Capsule,
}

/// A solid shape, centred on its owner's position.
#[derive(Clone, Copy, Debug, Default, CheckedBitPattern)]
#[repr(C)]
pub struct Shape {
    /// The kind of shape, which decides which other fields are used.
    pub kind: ShapeKind,
    /// The radius of a ball, or of a capsule's ends.
    pub radius: f32,
    /// A capsule's full height, including its ends.
    pub height: f32,
    /// A box's full size along each axis.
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
        let empty = Self::default();
        match shape {
            enfilade::Shape::Point => Self {
                kind: ShapeKind::Point,
                ..empty
            },
            enfilade::Shape::Circle(radius) | enfilade::Shape::Sphere(radius) => Self {
                kind: ShapeKind::Ball,
                radius,
                ..empty
            },
            enfilade::Shape::Box(size) => {
                let along = |axis: usize| size.as_slice().get(axis).copied().unwrap_or(0.0);
                let size = Vec3 {
                    x: along(0),
                    y: along(1),
                    z: along(2),
                };
                Self {
                    kind: ShapeKind::Box,
                    size,
                    ..empty
                }
            }
            enfilade::Shape::Capsule { radius, height } => Self {
                kind: ShapeKind::Capsule,
                radius,
                height,
                ..empty
            },
        }
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, AnyBitPattern)]
#[repr(C)]
pub struct Region {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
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

impl<const N: usize> From<enfilade::Bounds<N>> for Region {
    fn from(bounds: enfilade::Bounds<N>) -> Self {
        Self {
            min: bounds.min.into(),
            max: bounds.max.into(),
        }
    }
}
