//! Bodies.

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use super::{
    Area, BodyHandle, List, Maybe, Optional, Quat, Result, Shape, ShapeKind, Tag, Vec3, World,
    convert_all, non_zero, points,
};

/// Something that moves, can be aimed at, or can be damaged.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Body {
    /// The body's shape. With no shape and no zones, nothing hits it.
    pub shape: Shape,
    /// The body's position.
    pub position: Vec3,
    /// The body's rotation.
    pub rotation: Quat,
    /// The velocity that moves the body in each tick for which you do not call `move_body()`.
    pub velocity: Vec3,
    /// How fast the body turns in each tick for which you do not call `turn_body()`, in degrees a
    /// second: anticlockwise in 2D, and about +y in 3D.
    pub spin: f32,
    /// The body's health. With 0, the default, it is indestructible.
    pub health: f32,
    /// The body's mass. If it has one, impulses change its velocity.
    pub mass: f32,
    /// The graze distance. A projectile that comes this near to the body's shapes is reported as a
    /// graze, once.
    pub graze: f32,
    /// The body's priority, for weapons that choose their targets by it.
    pub priority: f32,
    /// The collision layers, which are matched against a projectile's mask; 1 by default.
    pub layers: Maybe<u32>,
    /// Whether the body stops and bounces shots, blocks sight and shields splash, as a wall does.
    pub solid: bool,
    /// Whether the body only reports each projectile that enters it, once, and stops none.
    pub sensor: bool,
    /// The body's team. Shots from the same team pass through it.
    pub team: Tag,
    /// The surface tag that hits on the body report.
    pub surface: Tag,
    /// A value of your own, which the body's events report.
    pub user: u64,
}

/// A named part of a body, such as a head.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Zone {
    /// The name that hits on the zone report.
    pub name: Tag,
    /// The zone's shape.
    pub shape: Shape,
    /// The zone's position, relative to the body.
    pub position: Vec3,
    /// The zone's rotation, relative to the body.
    pub rotation: Quat,
    /// Multiplies the damage of hits on the zone; 1 by default.
    pub multiplier: Maybe<f32>,
    /// A surface tag to report instead of the body's.
    pub surface: Tag,
}

impl Zone {
    fn get<const N: usize>(&self) -> enfilade::Zone<N> {
        enfilade::Zone {
            name: self.name.get(),
            shape: self.shape.get::<N>(),
            position: self.position.get(),
            rotation: self.rotation.get(),
            multiplier: self.multiplier.get().unwrap_or(1.0),
            surface: self.surface.optional(),
        }
    }
}

/// A body's resistance to one type of damage.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Armour {
    /// The damage type, as projectiles' definitions name it.
    pub damage_type: Tag,
    /// The fraction of the damage that it stops. A negative fraction is a weakness.
    pub share: f32,
}

/// A zone's position and rotation, relative to its body.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct ZonePose {
    /// The zone's position.
    pub position: Vec3,
    /// The zone's rotation.
    pub rotation: Quat,
}

/// A body's current state.
#[repr(C)]
pub struct BodyInfo {
    /// Where the body is, or where it was destroyed.
    pub position: Vec3,
    /// The body's rotation.
    pub rotation: Quat,
    /// The velocity that moves the body when you do not.
    pub velocity: Vec3,
    /// The body's health, which is unset if it is indestructible. At 0 nothing hits it, but its
    /// handle is valid until you remove it.
    pub health: Maybe<f32>,
    /// Whether the body can be hit and aimed at.
    pub enabled: bool,
    /// The body's team.
    pub team: Tag,
    /// The body's user value.
    pub user: u64,
}

impl<const N: usize> World<N> {
    /// Adds a body, with the target sets that it is in, its zones and its armour.
    pub fn add_body(
        &mut self,
        body: &Body,
        sets: Optional<&[Tag]>,
        zones: Optional<&[Zone]>,
        armour: Optional<&[Armour]>,
    ) -> Result<BodyHandle> {
        let shape = match body.shape.kind {
            ShapeKind::None => None,
            _ => Some(body.shape.get::<N>()),
        };
        let body = enfilade::Body {
            position: body.position.get(),
            rotation: body.rotation.get(),
            velocity: body.velocity.get(),
            spin: body.spin,
            shape,
            zones: zones.iter().map(Zone::get).collect(),
            surface: body.surface.optional(),
            health: non_zero(body.health),
            armour: armour
                .iter()
                .map(|armour| (armour.damage_type.get(), armour.share))
                .collect(),
            mass: non_zero(body.mass),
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

    /// Removes a body. The shots that it has fired keep flying.
    pub fn remove_body(&mut self, body: BodyHandle) -> Result {
        self.inner.remove_body(body.get())
    }

    /// Returns a body's current state.
    pub fn body(&self, body: BodyHandle) -> Result<BodyInfo> {
        let info = self.inner.body(body.get())?;
        Ok(BodyInfo {
            position: info.position.into(),
            rotation: info.rotation.into(),
            velocity: info.velocity.into(),
            health: info.health.into(),
            enabled: info.enabled,
            team: info.team.into(),
            user: info.user,
        })
    }

    /// Returns every body, including destroyed ones. Given a target set, it returns only the bodies
    /// in that set that are neither destroyed nor disabled.
    pub fn bodies(&mut self, set: Optional<Tag>) -> Result<List<BodyHandle>> {
        Ok(match set.optional() {
            Some(set) => List::store(&mut self.outputs.bodies, self.inner.bodies_in(set)),
            None => List::store(&mut self.outputs.bodies, self.inner.bodies()),
        })
    }

    /// Returns a body's shape and those of its zones in world space, for debug drawing.
    pub fn body_shapes(&mut self, body: BodyHandle) -> Result<List<Area>> {
        let shapes = self.inner.body_shapes(body.get())?;
        let areas = shapes.map(|(shape, position, rotation)| Area {
            shape: shape.into(),
            position: position.into(),
            rotation: rotation.into(),
        });
        Ok(List::store(&mut self.outputs.areas, areas))
    }

    /// Sets where a body will be after the next step. That step sweeps it there, so it can be hit
    /// on the way.
    pub fn move_body(&mut self, body: BodyHandle, position: Vec3) -> Result {
        self.inner.move_body(body.get(), position.get())
    }

    /// Does `move_body()` for many bodies. `positions` has 2 numbers for each in 2D, and 3 in 3D.
    /// If any is invalid, none is moved.
    pub fn move_bodies(&mut self, bodies: &[BodyHandle], positions: &[f32]) -> Result {
        let bodies = convert_all(&mut self.inputs.bodies, bodies, BodyHandle::get);
        self.inner
            .move_bodies(bodies, points("positions", positions)?)
    }

    /// Sets the rotation that a body will have after the next step. That step sweeps it the short
    /// way round.
    pub fn turn_body(&mut self, body: BodyHandle, rotation: Quat) -> Result {
        self.inner.turn_body(body.get(), rotation.get())
    }

    /// Puts a body somewhere at once, with no sweep. Whatever is attached to it moves with it.
    pub fn teleport_body(
        &mut self,
        body: BodyHandle,
        position: Vec3,
        rotation: Optional<Quat>,
    ) -> Result {
        self.inner
            .teleport_body(body.get(), position.get(), rotation.get())
    }

    /// Sets the poses that bodies' zones will have after the next step. `poses` lists the zones of
    /// each body in turn.
    pub fn pose_zones(&mut self, bodies: &[BodyHandle], poses: &[ZonePose]) -> Result {
        let poses = convert_all(&mut self.inputs.poses, poses, |pose| {
            (pose.position.get(), pose.rotation.get())
        });
        let bodies = convert_all(&mut self.inputs.bodies, bodies, BodyHandle::get);
        self.inner.pose_zones(bodies, poses)
    }

    /// Sets the velocity that moves a body when you do not.
    pub fn set_velocity(&mut self, body: BodyHandle, velocity: Vec3) -> Result {
        self.inner.set_velocity(body.get(), velocity.get())
    }

    /// Sets a body's health. Setting 0 destroys it, with no event. Setting more than 0 revives it.
    pub fn set_health(&mut self, body: BodyHandle, health: f32) -> Result {
        self.inner.set_health(body.get(), health)
    }

    /// Does `set_health()` for many bodies. If any is invalid, none is set.
    pub fn set_healths(&mut self, bodies: &[BodyHandle], healths: &[f32]) -> Result {
        let bodies = convert_all(&mut self.inputs.bodies, bodies, BodyHandle::get);
        self.inner.set_healths(bodies, healths)
    }

    /// Sets the priorities of bodies, for weapons that choose their targets by priority. If any is
    /// invalid, none is set.
    pub fn set_priorities(&mut self, bodies: &[BodyHandle], priorities: &[f32]) -> Result {
        let bodies = convert_all(&mut self.inputs.bodies, bodies, BodyHandle::get);
        self.inner.set_priorities(bodies, priorities)
    }

    /// Enables or disables a body. A disabled body still moves, but nothing hits it or aims at it.
    pub fn set_enabled(&mut self, body: BodyHandle, enabled: bool) -> Result {
        self.inner.set_enabled(body.get(), enabled)
    }

    /// Changes a body's team. Its shots in flight keep the old team.
    pub fn set_team(&mut self, body: BodyHandle, team: Optional<Tag>) -> Result {
        self.inner.set_team(body.get(), team.optional())
    }

    /// Puts a body in these target sets, and takes it out of all others.
    pub fn set_sets(&mut self, body: BodyHandle, sets: &[Tag]) -> Result {
        let sets: Vec<_> = sets.iter().copied().map(Tag::get).collect();
        self.inner.set_sets(body.get(), &sets)
    }
}
