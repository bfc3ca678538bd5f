//! The parts of `host.rs` that are particular to `avian2d`.

#[path = "host.rs"]
mod host;

use avian2d::prelude as avian;
use bevy::math::{Dir2 as Dir, Vec2 as AvianVector};
use bevy::prelude::*;
pub(crate) use host::add;

const N: usize = 2;

fn to_avian(vector: Vec3) -> Vec2 {
    vector.truncate()
}

fn from_avian(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

fn to_avian_rotation(rotation: Quat) -> f32 {
    to_avian(rotation * Vec3::X).to_angle()
}

fn ball(radius: f32) -> avian::Collider {
    avian::Collider::circle(radius)
}

fn cuboid(size: &[f32]) -> avian::Collider {
    avian::Collider::rectangle(size[0], size[1])
}
