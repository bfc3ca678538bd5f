//! The parts of `host.rs` that are particular to `avian3d`.

#[path = "host.rs"]
mod host;

use std::convert::{identity as to_avian, identity as from_avian, identity as to_avian_rotation};

use avian3d::prelude as avian;
use bevy::math::{Dir3 as Dir, Vec3 as AvianVector};
pub(crate) use host::add;

const N: usize = 3;

fn ball(radius: f32) -> avian::Collider {
    avian::Collider::sphere(radius)
}

fn cuboid(size: &[f32]) -> avian::Collider {
    avian::Collider::cuboid(size[0], size[1], size[2])
}
