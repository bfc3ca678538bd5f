//! Stored bodies.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Quaternion, Slots, Span};
use crate::geometry::Shape;
use crate::handle::ProjectileHandle;
use crate::math::Coords;
use crate::tag::Tag;

/// A field with no comment is that of the public [`Body`](crate::Body).
#[derive(Serialize, Deserialize)]
pub(crate) struct Body {
    pub position: Keyframes<Coords>,
    /// The host has set the next position, which then takes the place of `velocity`.
    pub has_next_position: bool,
    /// It has come back into play since the last tick, so it is at its next position at once.
    pub has_reappeared: bool,
    pub velocity: Coords,
    pub rotation: Keyframes<Quaternion>,
    /// The host has set the next rotation, which then takes the place of `spin`.
    pub has_next_rotation: bool,
    pub spin: f32,
    /// Its rotation or its zones moved in the last tick, or will in the next.
    pub is_turning: bool,
    pub shape: Option<RoundedBox>,
    pub zones: Vec<Zone>,
    /// How far its shapes, and its graze distance, reached from its position in the last tick.
    pub bounding_radius: f32,
    pub body_type: BodyType,
    pub enabled: bool,
    /// It is not destroyed.
    pub is_alive: bool,
    /// It can be hit and aimed at.
    pub is_hittable: bool,
    pub health: Option<f32>,
    pub armour: BTreeMap<Tag, f32>,
    pub surface: Option<Tag>,
    pub mass: Option<f32>,
    pub team: Option<Tag>,
    pub layers: u32,
    pub sets: Vec<Tag>,
    pub graze: f32,
    pub priority: f32,
    pub user: u64,
    /// The projectile that it takes hits for. Such a body is hidden from the game.
    pub proxy_of: Option<ProjectileHandle>,
}

/// A value that the host sets a tick ahead.
#[derive(Serialize, Deserialize)]
pub(crate) struct Keyframes<T> {
    /// At the start of the last tick.
    pub previous: T,
    pub current: T,
    /// At the end of the next tick.
    pub next: T,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Pose {
    pub position: Coords,
    pub rotation: Quaternion,
}

/// A box grown by a radius, which covers balls and capsules too.
#[derive(Serialize, Deserialize)]
pub(crate) struct RoundedBox {
    pub half_size: Coords,
    pub radius: f32,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum BodyType {
    Ordinary,
    Solid,
    Sensor,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Zone {
    pub name: Tag,
    pub shape: Shape,
    pub multiplier: f32,
    pub surface: Option<Tag>,
    /// As it was added. Poses are in the body's frame.
    pub rest_pose: Pose,
    pub pose: Keyframes<Pose>,
}

/// The bodies as they were at the end of an earlier tick.
#[derive(Serialize, Deserialize)]
pub(crate) struct PastTick {
    pub tick: Span,
    pub bodies: Slots<Body>,
}
