//! Bodies.

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use super::{
    Area, BodyHandle, List, Maybe, Optional, Quat, Result, Shape, ShapeKind, Tag, Vec3, World,
    given, points, take,
};

/// Anything that moves, can be aimed at, or can be hurt.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Body {
    /// With neither this nor zones, nothing hits it.
    pub shape: Shape,
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// Moves it in each tick for which it has not been told where to go.
    pub velocity: Vec3,
    /// Turns it likewise, in degrees a second: anticlockwise in 2D, about +y in 3D.
    pub spin: f32,
    /// Indestructible by default.
    pub health: f32,
    /// With a mass, impulses change its velocity.
    pub mass: f32,
    /// A projectile that comes this near to its shapes is reported as a graze, once.
    pub graze: f32,
    /// Its weight for weapons that choose by priority.
    pub priority: f32,
    /// Matched against a projectile's mask; 1 by default.
    pub layers: Maybe<u32>,
    /// It stops and bounces shots, blocks sight and shields splash, as a wall does.
    pub solid: bool,
    /// It reports each projectile that enters it, once, and stops none.
    pub sensor: bool,
    /// Shots from its own team pass it by.
    pub team: Tag,
    /// Reported by hits on it.
    pub surface: Tag,
    /// Yours, reported in its events.
    pub user: u64,
}

/// A named part of a body, such as a head.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Zone {
    /// Reported by hits on it.
    pub name: Tag,
    /// Its shape.
    pub shape: Shape,
    /// In the body's frame.
    pub position: Vec3,
    /// In the body's frame.
    pub rotation: Quat,
    /// Of the damage of hits on it; 1 by default.
    pub multiplier: Maybe<f32>,
    /// In place of the body's.
    pub surface: Tag,
}

/// How a body stands up to one type of damage.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Armour {
    /// A projectile's damage type.
    pub damage_type: Tag,
    /// The share that it stops. A negative share is a weakness.
    pub share: f32,
}

/// A zone's place in its body's frame.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct ZonePose {
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

/// A body's state.
#[repr(C)]
pub struct BodyInfo {
    /// Where it is, or where it was destroyed.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// What moves it when it has not been told where to go.
    pub velocity: Vec3,
    /// Not set if it is indestructible. At 0 nothing hits it, but its handle is good until it is removed.
    pub health: Maybe<f32>,
    /// Whether it can be hit and aimed at.
    pub enabled: bool,
    /// Its team.
    pub team: Tag,
    /// Its user value.
    pub user: u64,
}

impl<const N: usize> World<N> {
    /// Adds a body, in these target sets.
    pub fn add_body(
        &mut self,
        body: &Body,
        sets: Optional<&[Tag]>,
        zones: Optional<&[Zone]>,
        armour: Optional<&[Armour]>,
    ) -> Result<BodyHandle> {
        let zone = |zone: &Zone| enfilade::Zone {
            name: zone.name.get(),
            shape: zone.shape.get::<N>(),
            position: zone.position.get(),
            rotation: zone.rotation.get(),
            multiplier: zone.multiplier.get().unwrap_or(1.0),
            surface: zone.surface.optional(),
        };
        let body = enfilade::Body {
            position: body.position.get(),
            rotation: body.rotation.get(),
            velocity: body.velocity.get(),
            spin: body.spin,
            shape: (body.shape.kind != ShapeKind::None).then(|| body.shape.get::<N>()),
            zones: zones.iter().map(zone).collect(),
            surface: body.surface.optional(),
            health: given(body.health),
            armour: armour
                .iter()
                .map(|armour| (armour.damage_type.get(), armour.share))
                .collect(),
            mass: given(body.mass),
            team: body.team.optional(),
            layers: body.layers.get().unwrap_or(1),
            sets: sets.iter().copied().map(Tag::get).collect(),
            solid: body.solid,
            sensor: body.sensor,
            graze: body.graze,
            priority: body.priority,
            user: body.user,
        };
        self.inner.add_body(body).map(Into::into)
    }

    /// Removes a body. Its shots fly on.
    pub fn remove_body(&mut self, body: BodyHandle) -> Result {
        self.inner.remove_body(body.get())
    }

    /// A body's state.
    pub fn body(&self, body: BodyHandle) -> Result<BodyInfo> {
        self.inner.body(body.get()).map(|it| BodyInfo {
            position: it.position.into(),
            rotation: it.rotation.into(),
            velocity: it.velocity.into(),
            health: it.health.into(),
            enabled: it.enabled,
            team: it.team.into(),
            user: it.user,
        })
    }

    /// Every body, destroyed ones too; or those in a target set that are neither destroyed nor disabled.
    pub fn bodies(&mut self, set: Optional<Tag>) -> Result<List<BodyHandle>> {
        Ok(match set.optional() {
            Some(set) => List::keep(&mut self.lent.bodies, self.inner.bodies_in(set)),
            None => List::keep(&mut self.lent.bodies, self.inner.bodies()),
        })
    }

    /// A body's shape and those of its zones, each with its place in the world, for debug drawing.
    pub fn body_shapes(&mut self, body: BodyHandle) -> Result<List<Area>> {
        let shapes = self.inner.body_shapes(body.get())?;
        let areas = shapes.map(|it| Area {
            shape: it.0.into(),
            position: it.1.into(),
            rotation: it.2.into(),
        });
        Ok(List::keep(&mut self.lent.areas, areas))
    }

    /// Says where a body will be after the next step, which sweeps its way there.
    pub fn move_body(&mut self, body: BodyHandle, position: Vec3) -> Result {
        self.inner.move_body(body.get(), position.get())
    }

    /// `move_body()` for many, from 2 numbers for each in 2D and 3 in 3D. If any is refused, none is moved.
    pub fn move_bodies(&mut self, bodies: &[BodyHandle], positions: &[f32]) -> Result {
        self.inner.move_bodies(
            take(&mut self.taken.bodies, bodies, BodyHandle::get),
            points("positions", positions)?,
        )
    }

    /// Says how a body will be turned after the next step, which sweeps the short way round.
    pub fn turn_body(&mut self, body: BodyHandle, rotation: Quat) -> Result {
        self.inner.turn_body(body.get(), rotation.get())
    }

    /// Puts a body somewhere at once, with no sweep. What is attached to it goes along.
    pub fn teleport_body(
        &mut self,
        body: BodyHandle,
        position: Vec3,
        rotation: Optional<Quat>,
    ) -> Result {
        self.inner
            .teleport_body(body.get(), position.get(), rotation.get())
    }

    /// Says how bodies' zones will be posed after the next step: each body's zones in order.
    pub fn pose_zones(&mut self, bodies: &[BodyHandle], poses: &[ZonePose]) -> Result {
        let poses = take(&mut self.taken.poses, poses, |pose| {
            (pose.position.get(), pose.rotation.get())
        });
        self.inner
            .pose_zones(take(&mut self.taken.bodies, bodies, BodyHandle::get), poses)
    }

    /// Sets the velocity that moves a body when it has not been told where to go.
    pub fn set_velocity(&mut self, body: BodyHandle, velocity: Vec3) -> Result {
        self.inner.set_velocity(body.get(), velocity.get())
    }

    /// Sets a body's health. At 0 it is gone, with no event; above 0 it is back.
    pub fn set_health(&mut self, body: BodyHandle, health: f32) -> Result {
        self.inner.set_health(body.get(), health)
    }

    /// `set_health()` for many. If any is refused, none is set.
    pub fn set_healths(&mut self, bodies: &[BodyHandle], healths: &[f32]) -> Result {
        self.inner.set_healths(
            take(&mut self.taken.bodies, bodies, BodyHandle::get),
            healths,
        )
    }

    /// Sets the priorities of bodies, for weapons that choose by them. If any is refused, none is set.
    pub fn set_priorities(&mut self, bodies: &[BodyHandle], priorities: &[f32]) -> Result {
        self.inner.set_priorities(
            take(&mut self.taken.bodies, bodies, BodyHandle::get),
            priorities,
        )
    }

    /// Disables a body, so that it still moves but nothing hits it or aims at it; or enables it again.
    pub fn set_enabled(&mut self, body: BodyHandle, enabled: bool) -> Result {
        self.inner.set_enabled(body.get(), enabled)
    }

    /// Changes a body's team. Its shots in flight keep theirs.
    pub fn set_team(&mut self, body: BodyHandle, team: Optional<Tag>) -> Result {
        self.inner.set_team(body.get(), team.optional())
    }

    /// Puts a body in these target sets, and no others.
    pub fn set_sets(&mut self, body: BodyHandle, sets: &[Tag]) -> Result {
        self.inner
            .set_sets(body.get(), take(&mut Vec::new(), sets, Tag::get))
    }
}
