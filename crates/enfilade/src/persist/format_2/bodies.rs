//! Stored bodies.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::{Quaternion, Span};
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

/// The bodies as they were at the end of an earlier tick, given as changes to the tick before it.
///
/// Nothing reads a past body's velocity or where it was to go next, so those are not kept.
#[derive(Serialize, Deserialize)]
pub(crate) struct PastTick {
    pub tick: Span,
    /// For each slot, [`FREE`](Self::FREE), [`NEW`](Self::NEW) or [`MOVED`](Self::MOVED).
    #[serde(with = "serde_bytes")]
    pub slots: Vec<u8>,
    /// One for each slot that is `NEW`.
    pub bodies: Vec<PastBody>,
    /// These groups of numbers for each slot that is `MOVED`:
    ///
    /// 1. Its bounding radius, its health (which may be infinite), and 1 or 0 for whether it is
    ///    alive and for whether it can be hit. Each is expected to be as in the tick before.
    /// 2. Its pose as the tick starts, which is expected to be as the tick before ended.
    /// 3. Its pose as the tick ends, which is expected to be as it started.
    /// 4. The same two poses for each of its zones.
    ///
    /// A pose is the x, y and z of a position, and a quaternion. A group is a byte with a bit for
    /// each number that is not as expected, lowest first, and then those as little-endian `f32`s.
    #[serde(with = "serde_bytes")]
    pub moves: Vec<u8>,
}

impl PastTick {
    /// The slot has no body.
    pub const FREE: u8 = 0;
    /// The slot's body is given whole.
    pub const NEW: u8 = 1;
    /// The slot has the body of the tick before, which differs only by what is in `moves`.
    pub const MOVED: u8 = 2;
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PastBody {
    pub generation: NonZeroU32,
    pub body: Body,
}
