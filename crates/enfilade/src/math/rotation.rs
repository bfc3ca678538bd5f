//! Orientations.

use std::ops::Mul;

use serde::{Deserialize, Serialize};

use super::{DVector, Real, Vec3, Vector, atan2, cos_sin};

/// An orientation in `N` dimensions. In a file it is an angle in 2D, and `[yaw, pitch, roll]` in 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<const N: usize>(
    /// A unit quaternion, x y z w. In 2D its axis is z.
    Vector<4>,
);

impl Rotation<2> {
    /// Anticlockwise, in degrees.
    pub fn degrees(angle: f32) -> Self {
        Self::about_unit_axis(Vector::axis(2), angle)
    }

    /// Its angle, from -180 to 180 degrees.
    pub fn angle(self) -> f32 {
        let [x, y] = self.apply(Vector::X).0;
        atan2(y, x)
    }
}

impl Rotation<3> {
    /// In degrees: a roll about +x, then a pitch that lifts +x toward +y, then a yaw about +y.
    pub fn yaw_pitch_roll(yaw: f32, pitch: f32, roll: f32) -> Self {
        Self::euler(yaw, pitch, roll)
    }

    /// From a quaternion `[x, y, z, w]` of any length but zero.
    pub fn from_quaternion(quaternion: [f32; 4]) -> Self {
        Self(Vector(quaternion) / Vector(quaternion).length())
    }

    /// The same in 3D. In 2D, the turn about z that points +x the same way, as seen along z.
    pub fn resize<const M: usize>(self) -> Rotation<M> {
        let is_flat = self.0.resize() == Vector::<2>::ZERO;
        // One that is not valid stays so, and is refused where it is used.
        if M == 3 || is_flat || !self.is_valid() {
            Rotation(self.0)
        } else {
            Rotation::facing(self.apply(Vector::X).resize())
        }
    }
}

impl<const N: usize> Rotation<N> {
    /// No rotation.
    pub const IDENTITY: Self = Self(Vector([0.0, 0.0, 0.0, 1.0]));

    /// As a unit quaternion `[x, y, z, w]`. A 2D rotation is about z.
    pub fn quaternion(self) -> [f32; 4] {
        self.0.0
    }

    /// The rotation that turns +x toward `direction`, with no roll.
    pub fn facing(direction: impl Into<Vector<N>>) -> Self {
        // The quaternion's halves for an angle with this cosine and sine.
        let halve = |cos: f32, sin: f32| {
            let half = if cos >= 0.0 {
                [1.0 + cos, sin]
            } else {
                [sin, 1.0 - cos]
            };
            Vector(half).unit_or(Vector::X).0
        };
        let [x, y, z] = direction.into().unit_or(Vector::X).resize().0;
        if N == 2 {
            let [cos, sin] = halve(x, y);
            return Self(Vector([0.0, 0.0, sin, cos]));
        }
        let [flat_x, flat_z] = Vector([x, z]).unit_or(Vector::X).0;
        let ([yaw_cos, yaw_sin], [pitch_cos, pitch_sin]) =
            (halve(flat_x, -flat_z), halve(Vector([x, z]).length(), y));
        Self(Vector([
            yaw_sin * pitch_sin,
            yaw_sin * pitch_cos,
            yaw_cos * pitch_sin,
            yaw_cos * pitch_cos,
        ]))
    }

    /// Turns a vector.
    #[inline]
    pub fn apply(self, vector: impl Into<Vector<N>>) -> Vector<N> {
        if self == Self::IDENTITY {
            vector.into()
        } else {
            turn(self.0, vector.into())
        }
    }

    /// The rotation that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        let [x, y, z, w] = self.0.0;
        Self(Vector([-x, -y, -z, w]))
    }

    /// The axis that a plain turn rate or angle is about: z in 2D, and y, which is up, in 3D.
    pub(crate) const YAW_AXIS: Vec3 = Vector::axis(if N == 2 { 2 } else { 1 });

    /// The reverse of [`quaternion`](Self::quaternion).
    pub(crate) fn from_unit_quaternion(quaternion: [f32; 4]) -> Self {
        Self(Vector(quaternion))
    }

    pub(crate) fn about_unit_axis(axis: Vec3, degrees: f32) -> Self {
        let (cos, sin) = cos_sin(degrees / 2.0);
        Self(Vector([axis[0] * sin, axis[1] * sin, axis[2] * sin, cos]))
    }

    /// A turn about [`Self::YAW_AXIS`].
    pub(crate) fn yaw(degrees: f32) -> Self {
        Self::about_unit_axis(Self::YAW_AXIS, degrees)
    }

    /// As [`Rotation::yaw_pitch_roll`]; in 2D only the yaw counts.
    pub(crate) fn euler(yaw: f32, pitch: f32, roll: f32) -> Self {
        if N == 2 {
            return Self::yaw(yaw);
        }
        Self::yaw(yaw)
            * Self::about_unit_axis(Vector::axis(2), pitch)
            * Self::about_unit_axis(Vector::X, roll)
    }

    /// Turns a vector without the error in length that the rounding of the quaternion would bring.
    #[inline]
    pub(crate) fn apply_f64(self, vector: DVector<N>) -> DVector<N> {
        if self == Self::IDENTITY {
            return vector;
        }
        let quaternion = self.0.to_f64();
        vector + (turn(quaternion, vector) - vector) / quaternion.length_squared()
    }

    /// The axis and angle of the shortest turn from here to `other`.
    pub(crate) fn axis_angle_to(self, other: Self) -> (Vec3, f32) {
        if self == other {
            return (Self::YAW_AXIS, 0.0);
        }
        let change = (other * self.inverse()).0;
        let axis: Vec3 = change.resize() * change[3].signum();
        (
            axis.unit_or(Self::YAW_AXIS),
            2.0 * atan2(axis.length(), change[3].abs()),
        )
    }

    /// `share` of the way to `other`, at a steady rate.
    #[inline]
    pub(crate) fn slerp(self, other: Self, share: f32) -> Self {
        if self == other || share <= 0.0 {
            return self;
        }
        if share >= 1.0 {
            return other;
        }
        let (axis, degrees) = self.axis_angle_to(other);
        Self::about_unit_axis(axis, degrees * share) * self
    }

    pub(crate) fn is_valid(self) -> bool {
        (self.0.length_squared() - 1.0).abs() < 1e-3
    }
}

#[inline]
fn turn<const N: usize, T: Real>(quaternion: Vector<4, T>, vector: Vector<N, T>) -> Vector<N, T> {
    let [.., z, w] = quaternion.0;
    if N == 2 {
        let twice = vector.perp() * (z + z);
        return vector + twice * w + twice.perp() * z;
    }
    let axis: Vector<3, T> = quaternion.resize();
    let twice = (axis + axis).cross(vector.resize());
    vector + (twice * w + axis.cross(twice)).resize()
}

impl<const N: usize> Mul for Rotation<N> {
    type Output = Self;

    /// `first`, and then this.
    fn mul(self, first: Self) -> Self {
        let (a, b): (Vec3, Vec3) = (self.0.resize(), first.0.resize());
        let [x, y, z] = (b * self.0[3] + a * first.0[3] + a.cross(b)).0;
        Self(Vector([x, y, z, self.0[3] * first.0[3] - a.dot(b)]).unit_or(Self::IDENTITY.0))
    }
}

impl<const N: usize> Default for Rotation<N> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<const N: usize> Serialize for Rotation<N> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.0.serialize(serializer)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Rotation<N> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Deserialize::deserialize(deserializer)
                .map(|quaternion| Self(Vector(quaternion)));
        }
        if N == 2 {
            return f32::deserialize(deserializer).map(Self::yaw);
        }
        Vec3::deserialize(deserializer)
            .map(|Vector([yaw, pitch, roll])| Self::euler(yaw, pitch, roll))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::Random;

    #[test]
    fn facing_points_x_along_the_direction_and_stays_level() {
        let mut random = Random::new(0, 0, 0);
        for _ in 0..1000 {
            let direction = Vector([
                random.next_signed(),
                random.next_signed(),
                random.next_signed(),
            ])
            .unit_or(Vector::X);
            let facing = Rotation::<3>::facing(direction);
            assert!((facing.apply(Vector::X) - direction).length() < 1e-6);
            assert!(facing.apply([0.0, 0.0, 1.0])[1].abs() < 1e-6);
            let flat = direction.resize::<2>().unit_or(Vector::X);
            assert!((Rotation::facing(flat).apply(Vector::X) - flat).length() < 1e-6);
        }
    }

    #[test]
    fn a_tilted_rotation_flattens_to_where_it_points() {
        let angle = |yaw, pitch, roll| {
            Rotation::yaw_pitch_roll(yaw, pitch, roll)
                .resize::<2>()
                .angle()
        };
        assert!(
            (angle(0.0, 30.0, 70.0) - 30.0).abs() < 1e-3
                && (angle(180.0, 30.0, 0.0) - 150.0).abs() < 1e-3
        );
    }

    #[test]
    fn turns_take_the_short_way() {
        let halfway = Rotation::degrees(170.0).slerp(Rotation::degrees(-150.0), 0.5);
        assert!((halfway.angle() + 170.0).abs() < 1e-4);
    }
}
