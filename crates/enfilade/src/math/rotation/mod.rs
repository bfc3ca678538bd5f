//! Orientations.

mod convert;
#[cfg(test)]
mod tests;

use std::ops::{Mul, MulAssign};

use super::{DVector, Real, Vec2, Vec3, Vector, atan2, cos_sin, wrap_degrees};

/// An orientation in `N` dimensions. Every operation gives the same bits on every CPU.
///
/// `rotation * vector` rotates a vector, and `second * first` composes two rotations. With the
/// `mint` feature it converts to and from `mint`'s quaternion.
///
/// In text it is an angle in 2D and `[yaw, pitch, roll]` in 3D, in degrees, which may change it by
/// 0.0001 degrees. Binary formats keep every bit.
///
/// ```
/// use enfilade::{Rotation, Vec2};
///
/// let turret = Rotation::degrees(30.0);
/// let wanted = Rotation::facing([0.0, 5.0]);
/// let turret = turret.rotate_towards(wanted, 15.0);
/// assert_eq!(format!("{:.3}", turret * Vec2::X), "[0.707, 0.707]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<const N: usize>(
    /// A unit quaternion, x y z w. In 2D its axis is z.
    Vector<4>,
);

impl Rotation<2> {
    /// Makes an anticlockwise rotation from an angle in degrees.
    #[doc(alias = "from_angle")]
    pub fn degrees(angle: f32) -> Self {
        Self::about_unit_axis(Vec3::Z, angle)
    }

    /// Returns the anticlockwise angle, from -180 to 180 degrees.
    pub fn angle(self) -> f32 {
        self.apply(Vec2::X).angle()
    }
}

impl Rotation<3> {
    /// Makes a rotation from angles in degrees: a roll about +x, then a pitch that lifts +x toward
    /// +y, then a yaw about +y.
    #[doc(alias = "from_euler")]
    pub fn yaw_pitch_roll(yaw: f32, pitch: f32, roll: f32) -> Self {
        Self::euler(yaw, pitch, roll)
    }

    /// Returns the angles that [`yaw_pitch_roll`](Self::yaw_pitch_roll) takes, in degrees. Pitch is
    /// from -90 to 90, and the others are from -180 to 180.
    #[doc(alias = "to_euler")]
    pub fn to_yaw_pitch_roll(self) -> [f32; 3] {
        // The angles of these two are half of yaw + roll and half of yaw - roll. At a pitch of ±90
        // one of them vanishes and its angle stops mattering, so the poles need no special case.
        let [x, y, z, w] = self.quaternion();
        let sum = Vec2::new(w + z, y + x);
        let difference = Vec2::new(w - z, y - x);
        [
            wrap_degrees(sum.angle() + difference.angle()),
            2.0 * atan2(sum.length(), difference.length()) - 90.0,
            wrap_degrees(sum.angle() - difference.angle()),
        ]
    }

    /// Makes a rotation about an axis of any length. It is anticlockwise as seen with the axis
    /// pointing at the viewer. A zero axis gives no rotation.
    pub fn from_axis_angle(axis: impl Into<Vec3>, degrees: f32) -> Self {
        match axis.into().try_normalize() {
            Some(axis) => Self::about_unit_axis(axis, degrees),
            None => Self::IDENTITY,
        }
    }

    /// Returns the unit axis and the angle about it, from 0 to 180 degrees. With no rotation the
    /// axis is +y.
    pub fn to_axis_angle(self) -> (Vec3, f32) {
        Self::IDENTITY.axis_angle_to(self)
    }

    /// Makes a rotation from a quaternion `[x, y, z, w]` of any length but zero.
    pub fn from_quaternion(quaternion: [f32; 4]) -> Self {
        let quaternion = Vector(quaternion);
        Self(quaternion / quaternion.length())
    }

    /// Converts to `M` dimensions. For 3 that changes nothing. For 2 it gives the rotation about z
    /// that points +x the same way, as seen along z.
    pub fn resize<const M: usize>(self) -> Rotation<M> {
        let is_about_z = self.0.resize() == Vec2::ZERO;
        // An invalid rotation stays invalid, and is refused where it is used.
        if M == 3 || is_about_z || !self.is_valid() {
            Rotation(self.0)
        } else {
            Rotation::facing(self.apply(Vector::X).resize())
        }
    }
}

impl<const N: usize> Rotation<N> {
    /// The rotation that changes nothing.
    pub const IDENTITY: Self = Self(Vector([0.0, 0.0, 0.0, 1.0]));

    /// The axis of a turn that is given as one number: z in 2D, and y, which is up, in 3D.
    pub(crate) const YAW_AXIS: Vec3 = if N == 2 { Vec3::Z } else { Vec3::Y };

    /// Makes the rotation that turns +x toward `direction`, with no roll. A zero direction gives
    /// no rotation.
    #[doc(alias = "look_at")]
    pub fn facing(direction: impl Into<Vector<N>>) -> Self {
        let [x, y, z] = direction.into().unit_or(Vector::X).resize().0;
        if N == 2 {
            let [cos, sin] = half_angle(x, y);
            return Self(Vector([0.0, 0.0, sin, cos]));
        }
        let horizontal = Vector([x, z]);
        let [heading_x, heading_z] = horizontal.unit_or(Vector::X).0;
        let [yaw_cos, yaw_sin] = half_angle(heading_x, -heading_z);
        let [pitch_cos, pitch_sin] = half_angle(horizontal.length(), y);
        Self(Vector([
            yaw_sin * pitch_sin,
            yaw_sin * pitch_cos,
            yaw_cos * pitch_sin,
            yaw_cos * pitch_cos,
        ]))
    }

    /// Makes the smallest rotation that turns the direction `from` to the direction `to`. They may
    /// have any length; if either is zero there is no rotation. In 3D, opposite directions give a
    /// half turn about the axis nearest to +y.
    #[doc(alias = "rotation_between")]
    pub fn from_rotation_arc(from: impl Into<Vector<N>>, to: impl Into<Vector<N>>) -> Self {
        // In `f32`, the cross product of nearly opposite directions would be mostly rounding.
        let from: DVector<3> = from.into().to_f64().resize();
        let to: DVector<3> = to.into().to_f64().resize();
        let lengths = from.length() * to.length();
        if lengths == 0.0 {
            return Self::IDENTITY;
        }
        let normal = from.cross(to) / lengths;
        let degrees = atan2(normal.length() as f32, (from.dot(to) / lengths) as f32);
        let half_turn_axis = Self::YAW_AXIS
            .to_f64()
            .reject_from_unit(from / from.length())
            .unit_or(Vec3::Z.to_f64());
        Self::about_unit_axis(normal.unit_or(half_turn_axis).to_f32(), degrees)
    }

    /// Returns the unit quaternion `[x, y, z, w]`. A 2D rotation is about z.
    pub fn quaternion(self) -> [f32; 4] {
        self.0.0
    }

    /// Rotates a vector, or anything that converts to one. For a [`Vector`], `*` does the same.
    #[inline]
    pub fn apply(self, vector: impl Into<Vector<N>>) -> Vector<N> {
        if self == Self::IDENTITY {
            vector.into()
        } else {
            rotate(self.0, vector.into())
        }
    }

    /// Returns the rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.quaternion();
        Self(Vector([-x, -y, -z, w]))
    }

    /// Returns the angle of the shortest turn between two rotations, from 0 to 180 degrees.
    #[inline]
    pub fn angle_between(self, other: Self) -> f32 {
        let (_, degrees) = self.axis_angle_to(other);
        degrees
    }

    /// Returns the rotation `fraction` of the way along the shortest turn to `other`, at a steady
    /// rate. `fraction` is clamped to 0 to 1.
    #[inline]
    pub fn slerp(self, other: Self, fraction: f32) -> Self {
        if self == other || fraction <= 0.0 {
            return self;
        }
        if fraction >= 1.0 {
            return other;
        }
        let (axis, degrees) = self.axis_angle_to(other);
        Self::about_unit_axis(axis, degrees * fraction) * self
    }

    /// Turns the shortest way toward `target` by at most `max_degrees`, and stops there. A negative
    /// limit counts as 0.
    pub fn rotate_towards(self, target: Self, max_degrees: f32) -> Self {
        let degrees = self.angle_between(target);
        if degrees <= max_degrees {
            target
        } else {
            self.slerp(target, max_degrees / degrees)
        }
    }

    /// The reverse of [`quaternion`](Self::quaternion), bit for bit.
    pub(crate) fn from_unit_quaternion(quaternion: [f32; 4]) -> Self {
        Self(Vector(quaternion))
    }

    pub(crate) fn about_unit_axis(axis: Vec3, degrees: f32) -> Self {
        let (cos, sin) = cos_sin(degrees / 2.0);
        let [x, y, z] = (axis * sin).0;
        Self(Vector([x, y, z, cos]))
    }

    /// A turn about [`Self::YAW_AXIS`].
    pub(crate) fn yaw(degrees: f32) -> Self {
        Self::about_unit_axis(Self::YAW_AXIS, degrees)
    }

    /// As [`Rotation::yaw_pitch_roll`]. In 2D only the yaw counts.
    pub(crate) fn euler(yaw: f32, pitch: f32, roll: f32) -> Self {
        if N == 2 {
            return Self::yaw(yaw);
        }
        let pitch = Self::about_unit_axis(Vec3::Z, pitch);
        let roll = Self::about_unit_axis(Vec3::X, roll);
        Self::yaw(yaw) * pitch * roll
    }

    /// Rotates a vector without the error in length that the quaternion's rounding would bring.
    #[inline]
    pub(crate) fn apply_f64(self, vector: DVector<N>) -> DVector<N> {
        if self == Self::IDENTITY {
            return vector;
        }
        let quaternion = self.0.to_f64();
        vector + (rotate(quaternion, vector) - vector) / quaternion.length_squared()
    }

    /// The unit axis and the degrees of the shortest turn from here to `other`.
    pub(crate) fn axis_angle_to(self, other: Self) -> (Vec3, f32) {
        if self == other {
            return (Self::YAW_AXIS, 0.0);
        }
        let [x, y, z, w] = (other * self.inverse()).quaternion();
        let axis = Vec3::new(x, y, z) * w.signum();
        let degrees = 2.0 * atan2(axis.length(), w.abs());
        (axis.unit_or(Self::YAW_AXIS), degrees)
    }

    /// Whether the quaternion has length 1, give or take rounding.
    pub(crate) fn is_valid(self) -> bool {
        (self.0.length_squared() - 1.0).abs() < 1e-3
    }
}

/// The cosine and sine of half an angle, or both negated, from those of the whole. Each branch
/// avoids the subtraction that would cancel.
#[inline]
fn half_angle(cos: f32, sin: f32) -> [f32; 2] {
    let direction = if cos >= 0.0 {
        Vec2::new(1.0 + cos, sin)
    } else {
        Vec2::new(sin, 1.0 - cos)
    };
    direction.unit_or(Vec2::X).0
}

/// v + w·t + u × t, for the quaternion (u, w) and t = 2u × v.
#[inline]
fn rotate<const N: usize, T: Real>(quaternion: Vector<4, T>, vector: Vector<N, T>) -> Vector<N, T> {
    let [.., z, w] = quaternion.0;
    if N == 2 {
        let t = vector.perp() * (z + z);
        return vector + t * w + t.perp() * z;
    }
    let u: Vector<3, T> = quaternion.resize();
    let t = (u + u).cross(vector.resize());
    vector + (t * w + u.cross(t)).resize()
}

impl<const N: usize> Mul for Rotation<N> {
    type Output = Self;

    /// Returns the rotation that applies `first` and then this one.
    fn mul(self, first: Self) -> Self {
        let a: Vec3 = self.0.resize();
        let b: Vec3 = first.0.resize();
        let [x, y, z] = (b * self.0[3] + a * first.0[3] + a.cross(b)).0;
        let w = self.0[3] * first.0[3] - a.dot(b);
        // Normalising keeps rounding from adding up over many products.
        Self(Vector([x, y, z, w]).unit_or(Self::IDENTITY.0))
    }
}

impl<const N: usize> MulAssign for Rotation<N> {
    fn mul_assign(&mut self, first: Self) {
        *self = *self * first;
    }
}

impl<const N: usize> Mul<Vector<N>> for Rotation<N> {
    type Output = Vector<N>;

    #[inline]
    fn mul(self, vector: Vector<N>) -> Vector<N> {
        self.apply(vector)
    }
}

impl<const N: usize> Default for Rotation<N> {
    fn default() -> Self {
        Self::IDENTITY
    }
}
