//! One body, as a world keeps it.

use std::sync::Arc;

use serde::Serialize;

use crate::defs::{Body, SharedBodyData, Zone};
use crate::event::Target;
use crate::geometry::{Ball, RoundedBox};
use crate::handle::{BodyHandle, ProjectileHandle};
use crate::limits;
use crate::math::{Real, Rotation, Vector, flush_fields};
use crate::store::reusing_clone;
use crate::tag::Tag;

/// The state of a body, as [`World::body`](crate::World::body) gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyInfo<const N: usize> {
    /// Where the body is, or where it was destroyed.
    pub position: Vector<N>,
    /// How the body is turned.
    pub rotation: Rotation<N>,
    /// The velocity that moves it in a tick for which it has not been told where to go.
    pub velocity: Vector<N>,
    /// The health that it has left, or `None` if it is indestructible. At 0 it is destroyed:
    /// nothing hits it, but its handle is valid until it is removed.
    pub health: Option<f32>,
    /// The team that it is on.
    pub team: Option<Tag>,
    /// Whether it can be hit and aimed at.
    pub enabled: bool,
    /// The value that the game gave it.
    pub user: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Pose<const N: usize> {
    pub position: Vector<N>,
    pub rotation: Rotation<N>,
}

flush_fields!([const N: usize] Pose<N> { position, rotation });

impl<const N: usize> Pose<N> {
    fn toward(self, other: Self, fraction: f64) -> Self {
        Self {
            position: part_way(self.position, other.position, fraction),
            rotation: self.rotation.slerp(other.rotation, fraction as f32),
        }
    }
}

/// The point that is `fraction` of the way along a line.
#[inline(always)]
pub(super) fn part_way<const N: usize>(from: Vector<N>, to: Vector<N>, fraction: f64) -> Vector<N> {
    from.to_f64().lerp(to.to_f64(), fraction).to_f32()
}

/// A value that the host sets ahead.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Keyframes<T> {
    /// At the start of the tick that is running, or else of the last.
    pub start: T,
    /// At the end of that tick.
    pub end: T,
    /// What it is going to. That is usually at the end of the next tick.
    pub next: T,
}

impl<T: Copy> Keyframes<T> {
    pub fn constant(value: T) -> Self {
        Self {
            start: value,
            end: value,
            next: value,
        }
    }

    /// Moves on by one tick, which ends at `end`.
    pub fn advance(&mut self, end: T) {
        self.start = self.end;
        self.end = end;
    }
}

/// What each tick needs of every body, kept small and together.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct BodyMotion<const N: usize> {
    /// Its position at the start of the tick.
    pub from: Vector<N>,
    /// Its position at the end of the tick. Between steps, this is where it is.
    pub to: Vector<N>,
    /// Where the host has said that it will be after the next step, if `has_destination`.
    pub destination: Vector<N>,
    pub velocity: Vector<N>,
    /// How far its shapes, and its graze distance, reach from its position.
    pub bounding_radius: f32,
    pub has_destination: bool,
    /// It has come back into play since the last tick, so it is at its destination at once.
    pub has_reappeared: bool,
    /// Its rotation, or the poses of its zones, need advancing.
    pub is_turning: bool,
    /// It exists and is not destroyed.
    pub is_alive: bool,
    /// It is alive and enabled, so it can be hit and aimed at.
    pub is_hittable: bool,
}

impl<const N: usize> BodyMotion<N> {
    /// Moves on by a tick. If it has a destination, it goes `fraction` of the way there.
    #[inline(always)]
    pub(super) fn advance(&mut self, seconds: f32, fraction: f64) {
        const EDGE: f32 = limits::EDGE_OF_SPACE;
        self.from = self.to;
        if !self.is_alive {
            return;
        }
        if std::mem::take(&mut self.has_reappeared) && self.has_destination {
            self.has_destination = false;
            self.from = self.destination;
            self.to = self.destination;
        } else if self.has_destination && fraction < 1.0 {
            self.to = part_way(self.to, self.destination, fraction);
        } else if self.has_destination {
            self.has_destination = false;
            self.to = self.destination;
        } else {
            let moved = self.to + self.velocity * seconds;
            self.to = moved.map(|coordinate| coordinate.exact_max(-EDGE).exact_min(EDGE));
        }
    }

    /// A ball around its whole move through the tick.
    #[inline]
    pub fn swept_ball(&self) -> Ball<N> {
        if !self.is_hittable {
            return Ball::ABSENT;
        }
        let half = (self.to - self.from) * 0.5;
        Ball::padded(self.from + half, self.bounding_radius + half.length())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum BodyType {
    Ordinary,
    Solid,
    Sensor,
}

/// The rest of a body.
#[derive(Debug, Serialize)]
pub(crate) struct BodyState<const N: usize> {
    pub shape: Option<RoundedBox<N>>,
    pub body_type: BodyType,
    pub enabled: bool,
    pub layers: u32,
    pub team: Option<Tag>,
    /// Infinite if it is indestructible.
    pub health: f32,
    pub user: u64,
    pub surface: Option<Tag>,
    /// A projectile that can be shot down has a hidden body, its proxy. This is that projectile.
    pub proxy_of: Option<ProjectileHandle>,
    pub shared: Option<Arc<SharedBodyData<N>>>,
    pub mass: Option<f32>,
    pub graze: f32,
    pub priority: f32,
    pub spin: f32,
    pub rotation: Keyframes<Rotation<N>>,
    /// The host has set the next rotation, which then takes the place of `spin`.
    pub has_next_rotation: bool,
    /// In the body's frame.
    pub zone_poses: Vec<Keyframes<Pose<N>>>,
}
reusing_clone!([const N: usize] BodyState<N> {
    shape, body_type, enabled, layers, team, health, user, surface, proxy_of, shared, mass, graze,
    priority, spin, rotation, has_next_rotation, zone_poses,
});

impl<const N: usize> BodyState<N> {
    pub(super) fn new(body: Body<N>) -> Self {
        let body_type = if body.solid {
            BodyType::Solid
        } else if body.sensor {
            BodyType::Sensor
        } else {
            BodyType::Ordinary
        };
        let pose_of = |zone: &Zone<N>| Pose {
            position: zone.position,
            rotation: zone.rotation,
        };
        let zone_poses = body
            .zones
            .iter()
            .map(pose_of)
            .map(Keyframes::constant)
            .collect();
        let shared = SharedBodyData {
            zones: body.zones,
            armour: body.armour,
            sets: body.sets,
        };
        Self {
            shape: body.shape.map(|shape| shape.rounded_box()),
            body_type,
            enabled: true,
            layers: body.layers,
            team: body.team,
            health: body.health.unwrap_or(f32::INFINITY),
            user: body.user,
            surface: body.surface,
            proxy_of: None,
            shared: (!shared.is_empty()).then(|| Arc::new(shared)),
            mass: body.mass,
            graze: body.graze,
            priority: body.priority,
            spin: body.spin,
            rotation: Keyframes::constant(body.rotation),
            has_next_rotation: false,
            zone_poses,
        }
    }

    pub fn zones(&self) -> &[Zone<N>] {
        self.shared.as_ref().map_or(&[], |shared| &shared.zones)
    }

    pub fn sets(&self) -> &[Tag] {
        self.shared.as_ref().map_or(&[], |shared| &shared.sets)
    }

    /// The zone of this number. `None` stands for the body's main shape.
    #[inline]
    pub fn zone(&self, number: Option<u32>) -> Option<&Zone<N>> {
        let number = number?;
        self.zones().get(number as usize)
    }

    #[inline]
    pub fn surface_of(&self, zone: Option<u32>) -> Option<Tag> {
        self.zone(zone)
            .and_then(|zone| zone.surface)
            .or(self.surface)
    }

    #[inline]
    pub fn multiplier_of(&self, zone: Option<u32>) -> f32 {
        self.zone(zone).map_or(1.0, |zone| zone.multiplier)
    }

    /// The fraction of damage of a type that gets through its armour.
    #[inline]
    pub fn vulnerability(&self, damage_type: Option<Tag>) -> f32 {
        let (Some(damage_type), Some(shared)) = (damage_type, &self.shared) else {
            return 1.0;
        };
        1.0 - shared.armour.get(&damage_type).copied().unwrap_or(0.0)
    }

    /// Whether it is only a part of the level: solid, with no health and no team.
    #[inline]
    pub fn is_scenery(&self) -> bool {
        self.body_type == BodyType::Solid && self.health == f32::INFINITY && self.team.is_none()
    }

    /// Whether a search that names no set considers it.
    #[inline]
    pub fn is_default_target(&self) -> bool {
        self.proxy_of.is_none() && !self.is_scenery()
    }

    /// How events name it.
    #[inline]
    pub fn as_target(&self, handle: BodyHandle) -> Target {
        self.proxy_of
            .map_or(Target::Body(handle), Target::Projectile)
    }

    /// See [`BodyMotion::bounding_radius`].
    pub(super) fn bounding_radius(&self) -> f32 {
        let mut radius = self.shape.map_or(0.0, |shape| shape.bounding_radius());
        for (zone, pose) in self.zones().iter().zip(&self.zone_poses) {
            let distance = pose.start.position.length().max(pose.end.position.length());
            radius = radius.max(distance + zone.shape.rounded_box::<N>().bounding_radius());
        }
        radius + self.graze
    }

    /// Moves its rotation and its zones on by a tick, and says whether they must be moved again.
    /// They go `fraction` of the way to what the host has set.
    pub(super) fn advance_rotation(&mut self, seconds: f32, fraction: f64) -> bool {
        let rotation = &mut self.rotation;
        if !self.has_next_rotation && self.spin != 0.0 {
            rotation.next = Rotation::yaw(self.spin * seconds) * rotation.end;
        }
        self.has_next_rotation &= fraction < 1.0;
        if self.has_next_rotation {
            rotation.advance(rotation.end.slerp(rotation.next, fraction as f32));
        } else {
            rotation.advance(rotation.next);
        }
        for pose in &mut self.zone_poses {
            let is_there = fraction >= 1.0 || pose.end == pose.next;
            pose.advance(if is_there {
                pose.next
            } else {
                pose.end.toward(pose.next, fraction)
            });
        }
        self.spin != 0.0
            || self.has_next_rotation
            || rotation.start != rotation.end
            || self.zone_poses.iter().any(|pose| pose.start != pose.next)
    }
}
