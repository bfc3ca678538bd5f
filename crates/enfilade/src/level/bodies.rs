//! The bodies of a world, and their moves through the tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Body, Zone};
use crate::geometry::{Ball, Grid, MovingShape, RoundedBox, SweptBall};
use crate::handle::{Handle, Slots, reusing_clone};
use crate::math::{DVector, Real};
use crate::{BodyHandle, ProjectileHandle, Rotation, Tag, Target, Vector, limits};

/// What each tick needs of every body, kept small and together. Between steps, `to` is where it is.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Track<const N: usize> {
    pub from: Vector<N>,
    pub to: Vector<N>,
    /// Where the host has said it will be after the next step, if `is_sent`.
    pub destination: Vector<N>,
    pub velocity: Vector<N>,
    /// How far its shapes reach from its position.
    pub reach: f32,
    pub is_sent: bool,
    /// Its rotation or its zones' poses need advancing.
    pub is_turning: bool,
    /// It exists and is not destroyed.
    pub is_alive: bool,
    /// It is alive and enabled.
    pub is_present: bool,
}

impl<const N: usize> Track<N> {
    /// Around its whole move.
    #[inline]
    fn ball(&self) -> Ball<N> {
        let half = (self.to - self.from) * 0.5;
        if self.is_present {
            Ball::padded(self.from + half, self.reach + half.length())
        } else {
            Ball::ABSENT
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Role {
    Plain,
    Solid,
    Sensor,
}

/// What seldom changes, and so is shared with snapshots.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Traits<const N: usize> {
    pub zones: Vec<Zone<N>>,
    pub armour: BTreeMap<Tag, f32>,
    pub sets: Vec<Tag>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct BodyState<const N: usize> {
    pub form: Option<RoundedBox<N>>,
    pub role: Role,
    pub enabled: bool,
    pub layers: u32,
    pub team: Option<Tag>,
    /// Infinite if it is indestructible.
    pub health: f32,
    pub user: u64,
    pub surface: Option<Tag>,
    /// The projectile that it stands in for.
    pub proxy_of: Option<ProjectileHandle>,
    pub traits: Option<Arc<Traits<N>>>,
    pub mass: Option<f32>,
    pub graze: f32,
    pub priority: f32,
    pub spin: f32,
    /// At the start of the tick, at its end, and at the end of the next.
    pub rotation: [Rotation<N>; 3],
    /// The host has set the next rotation.
    pub is_turned: bool,
    /// Each zone's pose in the body's frame, at the same three moments.
    pub poses: Vec<[(Vector<N>, Rotation<N>); 3]>,
}
reusing_clone!([const N: usize] BodyState<N> {
    form, role, enabled, layers, team, health, user, surface, proxy_of, traits, mass, graze, priority, spin, rotation,
    is_turned, poses,
});

impl<const N: usize> BodyState<N> {
    pub fn zones(&self) -> &[Zone<N>] {
        self.traits.as_ref().map_or(&[], |traits| &traits.zones)
    }

    #[inline]
    pub fn surface_of(&self, zone: Option<u32>) -> Option<Tag> {
        zone.and_then(|zone| self.zones().get(zone as usize)?.surface)
            .or(self.surface)
    }

    #[inline]
    pub fn multiplier_of(&self, zone: Option<u32>) -> f32 {
        zone.and_then(|zone| self.zones().get(zone as usize))
            .map_or(1.0, |zone| zone.multiplier)
    }

    pub fn sets(&self) -> &[Tag] {
        self.traits.as_ref().map_or(&[], |traits| &traits.sets)
    }

    /// The share of damage of a type that gets through its armour.
    #[inline]
    pub fn vulnerability(&self, damage_type: Option<Tag>) -> f32 {
        let stopped = damage_type
            .zip(self.traits.as_ref())
            .and_then(|(tag, traits)| traits.armour.get(&tag));
        1.0 - stopped.copied().unwrap_or(0.0)
    }

    /// How events name it.
    #[inline]
    pub fn target(&self, handle: BodyHandle) -> Target {
        self.proxy_of
            .map_or(Target::Body(handle), Target::Projectile)
    }

    fn reach(&self) -> f32 {
        let zones = self.zones().iter().zip(&self.poses);
        let zones = zones.map(|(zone, [from, to, _])| {
            from.0.length().max(to.0.length()) + zone.shape.rounded_box::<N>().bounding_radius()
        });
        zones
            .chain(self.form.map(|form| form.bounding_radius()))
            .fold(0.0, f32::max)
            + self.graze
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Bodies<const N: usize> {
    pub slots: Slots<BodyHandle, BodyState<N>>,
    /// By slot.
    pub tracks: Vec<Track<N>>,
    pub solids: u32,
    #[serde(skip)]
    pub grid: Grid<N>,
    /// The grid holds every body that is present, where it is.
    #[serde(skip)]
    pub is_indexed: bool,
}
reusing_clone!([const N: usize] Bodies<N> { slots, tracks, solids, grid, is_indexed });

impl<const N: usize> Bodies<N> {
    /// Adds a body that has been checked.
    pub fn add(&mut self, body: Body<N>) -> BodyHandle {
        let poses = body
            .zones
            .iter()
            .map(|zone| [(zone.position, zone.rotation); 3])
            .collect();
        let plain = body.zones.is_empty() && body.armour.is_empty() && body.sets.is_empty();
        let state = BodyState {
            form: body.shape.map(|shape| shape.rounded_box()),
            role: if body.solid {
                Role::Solid
            } else if body.sensor {
                Role::Sensor
            } else {
                Role::Plain
            },
            enabled: true,
            layers: body.layers,
            team: body.team,
            health: body.health.unwrap_or(f32::INFINITY),
            user: body.user,
            surface: body.surface,
            proxy_of: None,
            traits: (!plain).then(|| {
                Arc::new(Traits {
                    zones: body.zones,
                    armour: body.armour,
                    sets: body.sets,
                })
            }),
            mass: body.mass,
            graze: body.graze,
            priority: body.priority,
            spin: body.spin,
            rotation: [body.rotation; 3],
            is_turned: false,
            poses,
        };
        let track = Track {
            from: body.position,
            to: body.position,
            destination: body.position,
            velocity: body.velocity,
            reach: state.reach(),
            is_sent: false,
            is_turning: body.spin != 0.0,
            is_alive: true,
            is_present: true,
        };
        self.solids += u32::from(body.solid);
        let handle = self.slots.insert(state);
        self.tracks.resize(self.slots.slot_count(), track);
        self.tracks[handle.slot()] = track;
        handle
    }

    /// Makes a new body the stand-in for a projectile. It is absent until the next tick gives it a move.
    pub fn stand_in(
        &mut self,
        handle: BodyHandle,
        projectile: ProjectileHandle,
        traits: Option<Arc<Traits<N>>>,
    ) {
        if let Some(body) = self.slots.find_mut(handle) {
            (body.proxy_of, body.traits) = (Some(projectile), traits);
            self.tracks[handle.slot()].is_present = false;
        }
    }

    pub fn remove(&mut self, handle: BodyHandle) -> Result<(), crate::Error> {
        self.solids -= u32::from(self.slots.remove(handle)?.role == Role::Solid);
        self.tracks[handle.slot()] = Track::default();
        Ok(())
    }

    /// Whether a set that was stored holds together.
    pub fn is_sound(&self) -> bool {
        let is_sound = |((_, body), track): ((_, Option<&BodyState<N>>), &Track<N>)| {
            [track.from, track.to, track.destination]
                .iter()
                .all(|&point| crate::Bounds::ALL.contains_lanes(point))
                && track.velocity.is_finite()
                && (0.0..=limits::EDGE_OF_SPACE).contains(&track.reach)
                && body.map_or(!track.is_alive && !track.is_present, |body| {
                    body.poses.len() == body.zones().len() && body.health >= 0.0
                })
        };
        self.slots.validate()
            && self.tracks.len() == self.slots.slot_count()
            && self.slots.entries().zip(&self.tracks).all(is_sound)
            && self.solids as usize
                == self
                    .slots
                    .iter()
                    .filter(|(_, body)| body.role == Role::Solid)
                    .count()
    }

    /// Brings the track's flags into line with the body's health and whether it is enabled.
    pub fn refresh(&mut self, handle: BodyHandle) {
        if let Some(body) = self.slots.find(handle) {
            let track = &mut self.tracks[handle.slot()];
            let was_present = track.is_present;
            track.is_alive = body.health > 0.0;
            track.is_present = track.is_alive && body.enabled;
            self.is_indexed &= was_present || !track.is_present;
        }
    }

    /// Stops a body that has just been destroyed, where it is.
    pub fn halt(&mut self, handle: BodyHandle, position: Vector<N>, rotation: Rotation<N>) {
        if let Some(body) = self.slots.find_mut(handle) {
            body.rotation = [rotation; 3];
            let track = &mut self.tracks[handle.slot()];
            (track.from, track.to) = (position, position);
        }
        self.refresh(handle);
    }

    /// Works out where each body goes in the tick that is starting.
    pub fn advance(&mut self, seconds: f32) {
        for (slot, track) in self.tracks.iter_mut().enumerate() {
            track.from = track.to;
            if !track.is_alive {
                continue;
            }
            if std::mem::take(&mut track.is_sent) {
                track.to = track.destination;
            } else {
                let edge = limits::EDGE_OF_SPACE;
                track.to = (track.to + track.velocity * seconds)
                    .map(|value| value.exact_max(-edge).exact_min(edge));
            }
            if track.is_turning
                && let Some(body) = self.slots.at_mut(slot)
            {
                let [_, now, next] = body.rotation;
                let next = if body.is_turned || body.spin == 0.0 {
                    next
                } else {
                    Rotation::yaw(body.spin * seconds) * now
                };
                (body.rotation, body.is_turned) = ([now, next, next], false);
                body.poses
                    .iter_mut()
                    .for_each(|pose| *pose = [pose[1], pose[2], pose[2]]);
                track.reach = body.reach();
                track.is_turning = now != next
                    || body.spin != 0.0
                    || body.poses.iter().any(|pose| pose[0] != pose[1]);
            }
        }
        self.is_indexed = false;
    }

    /// `reach` gives that of a typical projectile in one tick.
    pub fn index(&mut self, reach: impl FnOnce() -> f32) {
        self.grid.update(self.tracks.iter().map(Track::ball), reach);
        self.is_indexed = true;
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        self.slots.prefetch(slot as usize);
        crate::math::simd::prefetch_all(self.tracks.as_ptr().wrapping_add(slot as usize));
    }

    /// The body in a slot, if it is there to be hit.
    #[inline]
    pub fn present_at(&self, slot: u32) -> Option<(BodyHandle, &BodyState<N>)> {
        self.slots
            .at(slot as usize)
            .filter(|_| self.tracks[slot as usize].is_present)
    }

    #[inline]
    pub fn present(&self, handle: BodyHandle) -> Option<&BodyState<N>> {
        self.slots
            .find(handle)
            .filter(|_| self.tracks[handle.slot()].is_present)
    }

    #[inline]
    pub fn is_present(&self, handle: BodyHandle) -> bool {
        self.slots.is_current(handle) && self.tracks[handle.slot()].is_present
    }

    #[inline]
    pub fn is_alive(&self, handle: BodyHandle) -> bool {
        self.slots.is_current(handle) && self.tracks[handle.slot()].is_alive
    }

    /// Visits, once each, the slots of the bodies that may come within `radius` of `centre`.
    pub fn around(&self, centre: Vector<N>, radius: f32, mut visit: impl FnMut(u32)) {
        if self.is_indexed {
            self.grid.query_radius(centre, radius, visit);
        } else {
            self.along(centre, centre, radius, |slot| {
                visit(slot);
                1.0
            });
        }
    }

    /// As [`Grid::along`].
    #[inline]
    pub fn along(
        &self,
        from: Vector<N>,
        to: Vector<N>,
        radius: f32,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        if self.tracks.is_empty() {
        } else if self.is_indexed {
            self.grid.query_sweep(from, to, radius, &mut visit);
        } else {
            let way = SweptBall::new(from, to, radius);
            let near = (0..)
                .zip(&self.tracks)
                .filter(|(_, track)| way.may_touch(&track.ball()));
            near.for_each(|(slot, _)| _ = visit(slot));
        }
    }

    /// Where a body is, `share` of the way through the tick.
    #[inline(always)]
    pub fn position(&self, handle: BodyHandle, share: f64) -> Vector<N> {
        let track = &self.tracks[handle.slot()];
        if share == 0.0 {
            track.from.map(Real::flush_to_zero)
        } else if share >= 1.0 {
            track.to
        } else {
            track.from.to_f64().lerp(track.to.to_f64(), share).to_f32()
        }
    }

    pub fn pose(&self, handle: BodyHandle, share: f64) -> (Vector<N>, Rotation<N>) {
        let rotation = self
            .slots
            .find(handle)
            .map(|body| body.rotation[0].slerp(body.rotation[1], share as f32));
        (self.position(handle, share), rotation.unwrap_or_default())
    }

    /// How far a body goes in the tick.
    #[inline]
    pub fn travel(&self, handle: BodyHandle) -> Vector<N> {
        self.tracks[handle.slot()].to - self.tracks[handle.slot()].from
    }

    /// Each of a body's shapes on its way through the tick, with the number of its zone.
    #[inline]
    pub fn parts<'a>(
        &self,
        handle: BodyHandle,
        body: &'a BodyState<N>,
    ) -> impl Iterator<Item = (Option<u32>, MovingShape<N>)> + use<'a, N> {
        let track = &self.tracks[handle.slot()];
        let (pivot, rotation) = (
            [track.from.to_f64(), track.to.to_f64()],
            [body.rotation[0], body.rotation[1]],
        );
        let zones = body.zones().iter().zip(&body.poses).zip(0..).map(
            move |((zone, [from, to, _]), number)| {
                let (form, poses) = (zone.shape.rounded_box(), [from, to]);
                let turned = [0, 1].map(|end| rotation[end] * poses[end].1);
                // A zone that keeps its pose swings round with the body; one that changes it goes straight.
                let mover = if from == to {
                    MovingShape {
                        shape: form,
                        offset: from.1.inverse().apply(from.0),
                        pivot,
                        rotation: turned,
                    }
                } else {
                    let pivot = [0, 1]
                        .map(|end| pivot[end] + rotation[end].apply_f64(poses[end].0.to_f64()));
                    MovingShape {
                        shape: form,
                        offset: Vector::ZERO,
                        pivot,
                        rotation: turned,
                    }
                };
                (Some(number), mover)
            },
        );
        zones.chain(body.form.map(|form| {
            (
                None,
                MovingShape {
                    shape: form,
                    offset: Vector::ZERO,
                    pivot,
                    rotation,
                },
            )
        }))
    }

    /// A radius within which [`around`](Self::around) costs little.
    pub fn neighbourhood(&self) -> f32 {
        if self.is_indexed {
            self.grid.cheap_query_radius()
        } else {
            f32::INFINITY
        }
    }

    /// The point of a body that is aimed at: its position, or if it has only zones, the centre of the first.
    #[inline(always)]
    pub fn centre(&self, handle: BodyHandle, body: &BodyState<N>, share: f64) -> Vector<N> {
        if body.form.is_some() {
            self.position(handle, share)
        } else {
            self.centre_of_zones(handle, body, share)
        }
    }

    #[inline(never)]
    fn centre_of_zones(&self, handle: BodyHandle, body: &BodyState<N>, share: f64) -> Vector<N> {
        let zone = self.parts(handle, body).next();
        zone.map_or_else(
            || self.position(handle, share),
            |(_, part)| part.centre_at(share).to_f32(),
        )
    }

    /// The distance of [`nearest`](Self::nearest).
    #[inline(always)]
    pub fn distance(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        point: DVector<N>,
        share: f64,
    ) -> Option<f64> {
        match body.form {
            Some(form) if form.is_ball() && body.poses.is_empty() => Some(
                ((self.position(handle, share).to_f64() - point).length() - f64::from(form.radius))
                    .max(0.0),
            ),
            _ => self
                .nearest(handle, body, point, share)
                .map(|nearest| nearest.0),
        }
    }

    /// The distance from `point` to a body's surface, 0 inside it, and the body's nearest point.
    #[inline(never)]
    pub fn nearest(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        point: DVector<N>,
        share: f64,
    ) -> Option<(f64, DVector<N>)> {
        let each = self
            .parts(handle, body)
            .map(|(_, part)| part.convex_at(share).nearest(point, DVector::default()));
        let nearest = each.min_by(|a, b| a.distance.total_cmp(&b.distance))?;
        Some(if nearest.distance > 0.0 {
            (nearest.distance, nearest.point)
        } else {
            (0.0, point)
        })
    }
}
