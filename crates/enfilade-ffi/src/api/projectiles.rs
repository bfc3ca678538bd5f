//! Launching, reading and changing projectiles.

use bytemuck::AnyBitPattern;
use enfilade::{Clock, ProjectileId};

use super::{
    BodyHandle, Colour, Count, EmitterHandle, GunHandle, List, Maybe, ProjectileHandle, Result,
    Tag, Vec3, World, given, take,
};

/// One projectile to launch.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Shot {
    /// The name of its definition.
    pub projectile: Tag,
    /// Where it starts.
    pub position: Vec3,
    /// How fast, and which way.
    pub velocity: Vec3,
    /// Which way it points if its velocity is zero; +x by default.
    pub heading: Vec3,
    /// In place of its definition's.
    pub turn_rate: Maybe<f32>,
    /// In place of its definition's.
    pub acceleration: Maybe<f32>,
    /// In place of its definition's.
    pub colour: Maybe<Colour>,
    /// The clock that it runs on.
    pub clock: u8,
    /// Fires it as of this many seconds ago, as far back as the world's history goes.
    pub rewind: f32,
    /// The body that fired it.
    pub owner: BodyHandle,
    /// By default its owner's.
    pub team: Tag,
    /// What it homes on.
    pub target: BodyHandle,
    /// Yours, reported in its events and passed on to its children.
    pub user: u64,
}

impl Shot {
    #[inline]
    fn get<const N: usize>(self) -> enfilade::Shot<N> {
        enfilade::Shot {
            projectile: ProjectileId(self.projectile.get()),
            position: self.position.get(),
            velocity: self.velocity.get(),
            heading: given(self.heading).map(Vec3::get),
            turn_rate: self.turn_rate.get(),
            acceleration: self.acceleration.get(),
            colour: self.colour.get().map(Colour::get),
            owner: self.owner.optional(),
            team: self.team.optional(),
            target: self.target.optional(),
            clock: Clock(self.clock),
            rewind: self.rewind,
            user: self.user,
        }
    }
}

/// A projectile's state.
#[repr(C)]
pub struct ProjectileInfo {
    /// Which it is.
    pub handle: ProjectileHandle,
    /// Its place in the world's launch order, from 1.
    pub serial: Count,
    /// The name of its definition.
    pub definition: Tag,
    /// The body that fired it.
    pub owner: BodyHandle,
    /// The gun that fired it, or its parent.
    pub gun: GunHandle,
    /// The emitter that fired it, or its parent.
    pub emitter: EmitterHandle,
    /// Its user value.
    pub user: u64,
    /// The body that it homes on.
    pub target: BodyHandle,
    /// Its team.
    pub team: Tag,
    /// In seconds on its clock; negative while it waits out a delay.
    pub age: f64,
    /// Where it is.
    pub position: Vec3,
    /// How fast it goes; within its frame, if it is attached.
    pub velocity: Vec3,
    /// The unit vector that it points along.
    pub heading: Vec3,
    /// Along its heading; negative if it flies backward.
    pub speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
    /// Along its heading.
    pub acceleration: f32,
    /// Its tint.
    pub colour: Colour,
    /// The clock that it runs on.
    pub clock: u8,
    /// It has come to rest, or has stuck to something.
    pub at_rest: bool,
}

impl<const N: usize> From<enfilade::ProjectileInfo<N>> for ProjectileInfo {
    fn from(it: enfilade::ProjectileInfo<N>) -> Self {
        Self {
            handle: it.identity.handle.into(),
            serial: it.identity.serial,
            definition: it.identity.definition.0.into(),
            owner: it.identity.owner.into(),
            gun: it.identity.gun.into(),
            emitter: it.identity.emitter.into(),
            user: it.identity.user,
            target: it.target.into(),
            team: it.team.into(),
            age: it.age,
            position: it.position.into(),
            velocity: it.velocity.into(),
            heading: it.heading.into(),
            speed: it.speed,
            turn_rate: it.turn_rate,
            acceleration: it.acceleration,
            colour: it.colour.into(),
            clock: it.clock.0,
            at_rest: it.at_rest,
        }
    }
}

/// Changes to a projectile. What is not set stays as it is.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Change {
    /// Puts it here, with no sweep.
    pub position: Maybe<Vec3>,
    /// A direction of any length but zero.
    pub heading: Maybe<Vec3>,
    /// Along its heading.
    pub speed: Maybe<f32>,
    /// Added to its momentum. Only a physical projectile takes one.
    pub impulse: Maybe<Vec3>,
    /// Degrees a second.
    pub turn_rate: Maybe<f32>,
    /// Along its heading.
    pub acceleration: Maybe<f32>,
    /// Its tint.
    pub colour: Maybe<Colour>,
    /// The body to home on, or zero for none.
    pub target: Maybe<BodyHandle>,
    /// Its team, or zero for none.
    pub team: Maybe<Tag>,
    /// The body in whose frame it flies from now on, or zero to let go.
    pub anchor: Maybe<BodyHandle>,
}

impl<const N: usize> World<N> {
    /// Launches a projectile, which first flies in the next step. With no room it fails.
    pub fn launch(&mut self, shot: &Shot) -> Result<ProjectileHandle> {
        self.inner.launch(shot.get()).map(Into::into)
    }

    /// Launches many projectiles, and gives each one's handle, or zero where there was no room. If any shot is
    /// invalid, none is launched.
    pub fn launch_batch(&mut self, shots: &[Shot]) -> Result<List<ProjectileHandle>> {
        let launched = self
            .inner
            .launch_batch(take(&mut self.taken.shots, shots, Shot::get))?;
        Ok(List::keep(
            &mut self.lent.projectiles,
            launched.iter().copied(),
        ))
    }

    /// The number of projectiles alive.
    pub fn projectile_count(&self) -> Result<u32> {
        Ok(self.inner.projectile_count() as u32)
    }

    /// A projectile's state.
    pub fn projectile(&self, projectile: ProjectileHandle) -> Result<ProjectileInfo> {
        self.inner.projectile(projectile.get()).map(Into::into)
    }

    /// Whether a projectile is still alive.
    pub fn has_projectile(&self, projectile: ProjectileHandle) -> Result<bool> {
        Ok(self.projectile(projectile).is_ok())
    }

    /// Every projectile's state. To draw them, use `draw()`.
    pub fn projectiles(&mut self) -> Result<List<ProjectileInfo>> {
        Ok(List::keep(&mut self.lent.infos, self.inner.projectiles()))
    }

    /// Changes a projectile.
    pub fn change_projectile(&mut self, projectile: ProjectileHandle, change: &Change) -> Result {
        let change = enfilade::Change {
            position: change.position.get().map(Vec3::get),
            heading: change.heading.get().map(Vec3::get),
            speed: change.speed.get(),
            impulse: change.impulse.get().map(Vec3::get),
            turn_rate: change.turn_rate.get(),
            acceleration: change.acceleration.get(),
            target: change.target.get().map(BodyHandle::optional),
            team: change.team.get().map(Tag::optional),
            colour: change.colour.get().map(Colour::get),
            anchor: change.anchor.get().map(BodyHandle::optional),
        };
        self.inner.change_projectile(projectile.get(), change)
    }

    /// Removes a projectile, with no splash and no children.
    pub fn remove_projectile(&mut self, projectile: ProjectileHandle) -> Result {
        self.inner.remove_projectile(projectile.get())
    }
}
