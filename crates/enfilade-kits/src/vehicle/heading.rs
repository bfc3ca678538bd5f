//! Directions on level ground. A heading is in degrees about +y from +x.

use enfilade::{Rotation, Vec2, Vec3, Vector};

pub(super) fn direction_of(heading: f32) -> Vec3 {
    let [cos, sin] = Vec2::from_angle(heading).0;
    Vector([cos, 0.0, -sin])
}

pub(super) fn heading_of(direction: Vec3) -> f32 {
    Rotation::facing([direction[0], -direction[2]]).angle()
}

pub(super) fn left_of(forward: Vec3) -> Vec3 {
    Vector([forward[2], 0.0, -forward[0]])
}

/// The vector without its height.
pub(super) fn horizontal(vector: Vec3) -> Vec3 {
    Vector([vector[0], 0.0, vector[2]])
}

/// The same direction, as an angle from -180 to 180.
pub(super) fn wrap_degrees(degrees: f32) -> f32 {
    libm::remainderf(degrees, 360.0)
}
