//! Launching, reading and changing projectiles.

use bytemuck::AnyBitPattern;
use enfilade::{Clock, ProjectileId};

use super::{
    BodyHandle, Colour, Count, EmitterHandle, GunHandle, List, Maybe, ProjectileHandle, Result,
    Tag, Vec3, World, convert_all, non_zero,
};

/// One projectile to launch.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Shot {
    /// The name of the projectile's definition.
    pub projectile: Tag,
    /// Where it starts.
    pub position: Vec3,
    /// Its velocity, in units a second.
    pub velocity: Vec3,
    /// The direction that it points in if its velocity is zero; +x by default.
    pub heading: Vec3,
    /// Overrides the definition's turn rate, in degrees a second.
    pub turn_rate: Maybe<f32>,
    /// Overrides the definition's acceleration along its heading.
    pub acceleration: Maybe<f32>,
    /// Overrides the definition's colour.
    pub colour: Maybe<Colour>,
    /// The clock that it runs on.
    pub clock: u8,
    /// For lag compensation: fires it as if this many seconds ago, as far back as the world's
    /// history goes.
    pub rewind: f32,
    /// The body that fired it.
    pub owner: BodyHandle,
    /// Its team; by default its owner's.
    pub team: Tag,
    /// The body that it homes on.
    pub target: BodyHandle,
    /// A value of your own, which its events report and its children inherit.
    pub user: u64,
}

impl Shot {
    #[inline]
    fn get<const N: usize>(self) -> enfilade::Shot<N> {
        enfilade::Shot {
            projectile: ProjectileId(self.projectile.get()),
            position: self.position.get(),
            velocity: self.velocity.get(),
            heading: non_zero(self.heading).map(Vec3::get),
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

/// A projectile's current state.
#[repr(C)]
pub struct ProjectileInfo {
    /// Its handle.
    pub handle: ProjectileHandle,
    /// Its number in the world's launch order, from 1.
    pub serial: Count,
    /// The name of its definition.
    pub definition: Tag,
    /// The body that fired it.
    pub owner: BodyHandle,
    /// The gun that fired it or its parent.
    pub gun: GunHandle,
    /// The emitter that fired it or its parent.
    pub emitter: EmitterHandle,
    /// Its user value.
    pub user: u64,
    /// The body that it homes on.
    pub target: BodyHandle,
    /// Its team.
    pub team: Tag,
    /// Its age in seconds, on its own clock. It is negative during a launch delay.
    pub age: f64,
    /// Its position.
    pub position: Vec3,
    /// Its velocity. If it is attached to a body, this is relative to the body.
    pub velocity: Vec3,
    /// The unit vector that it points along.
    pub heading: Vec3,
    /// Its speed along its heading, which is negative if it flies backward.
    pub speed: f32,
    /// How fast it turns, in degrees a second.
    pub turn_rate: f32,
    /// Its acceleration along its heading.
    pub acceleration: f32,
    /// Its tint.
    pub colour: Colour,
    /// The clock that it runs on.
    pub clock: u8,
    /// Whether it has come to rest, or has stuck to something.
    pub at_rest: bool,
}

impl<const N: usize> From<enfilade::ProjectileInfo<N>> for ProjectileInfo {
    fn from(info: enfilade::ProjectileInfo<N>) -> Self {
        Self {
            handle: info.identity.handle.into(),
            serial: info.identity.serial,
            definition: info.identity.definition.into(),
            owner: info.identity.owner.into(),
            gun: info.identity.gun.into(),
            emitter: info.identity.emitter.into(),
            user: info.identity.user,
            target: info.target.into(),
            team: info.team.into(),
            age: info.age,
            position: info.position.into(),
            velocity: info.velocity.into(),
            heading: info.heading.into(),
            speed: info.speed,
            turn_rate: info.turn_rate,
            acceleration: info.acceleration,
            colour: info.colour.into(),
            clock: info.clock.0,
            at_rest: info.at_rest,
        }
    }
}

/// Changes to make to a projectile. Whatever is unset stays as it is.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Change {
    /// Its new position. It moves there at once, with no sweep.
    pub position: Maybe<Vec3>,
    /// Its new heading, which can have any length except zero.
    pub heading: Maybe<Vec3>,
    /// Its new speed along its heading.
    pub speed: Maybe<f32>,
    /// An impulse to add to its momentum. Only a physical projectile accepts one.
    pub impulse: Maybe<Vec3>,
    /// Its new turn rate, in degrees a second.
    pub turn_rate: Maybe<f32>,
    /// Its new acceleration along its heading.
    pub acceleration: Maybe<f32>,
    /// Its new tint.
    pub colour: Maybe<Colour>,
    /// The body to home on, or zero for none.
    pub target: Maybe<BodyHandle>,
    /// Its new team, or zero for none.
    pub team: Maybe<Tag>,
    /// The body to attach it to, so that it flies relative to that body, or zero to detach it.
    pub anchor: Maybe<BodyHandle>,
}

impl<const N: usize> World<N> {
    /// Launches a projectile, which starts to fly in the next step. It fails if the pool has no
    /// room.
    pub fn launch(&mut self, shot: &Shot) -> Result<ProjectileHandle> {
        self.inner.launch(shot.get()).map(Into::into)
    }

    /// Launches many projectiles. It returns each one's handle, or zero where the pool had no room.
    /// If any shot is invalid, none is launched.
    pub fn launch_batch(&mut self, shots: &[Shot]) -> Result<List<ProjectileHandle>> {
        let shots = convert_all(&mut self.inputs.shots, shots, Shot::get);
        let handles = self.inner.launch_batch(shots)?.iter().copied();
        Ok(List::store(&mut self.outputs.projectiles, handles))
    }

    /// Returns the number of live projectiles.
    pub fn projectile_count(&self) -> Result<u32> {
        Ok(self.inner.projectile_count() as u32)
    }

    /// Returns a projectile's current state.
    pub fn projectile(&self, projectile: ProjectileHandle) -> Result<ProjectileInfo> {
        self.inner.projectile(projectile.get()).map(Into::into)
    }

    /// Returns whether a projectile is still alive.
    pub fn has_projectile(&self, projectile: ProjectileHandle) -> Result<bool> {
        Ok(self.projectile(projectile).is_ok())
    }

    /// Returns the state of every projectile. To draw them, use `draw()`, which is faster.
    pub fn projectiles(&mut self) -> Result<List<ProjectileInfo>> {
        Ok(List::store(
            &mut self.outputs.infos,
            self.inner.projectiles(),
        ))
    }

    /// Changes a projectile in flight.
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
