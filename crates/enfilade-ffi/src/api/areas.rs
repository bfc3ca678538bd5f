//! Asking what is where, and acting on every projectile there.

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use super::{
    BodyHandle, List, Optional, ProjectileHandle, Quat, Result, Shape, Tag, Target, Vec3, World,
};

/// A shape, somewhere in the world.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Area {
    /// Its shape.
    pub shape: Shape,
    /// Its centre.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
}

impl Area {
    fn get<const N: usize>(&self) -> enfilade::Area<N> {
        enfilade::Area {
            shape: self.shape.get::<N>(),
            position: self.position.get(),
            rotation: self.rotation.get(),
        }
    }
}

/// A place on a target's surface.
#[derive(Default)]
#[repr(C)]
pub struct Contact {
    /// Whose surface; of no kind for a miss.
    pub target: Target,
    /// The target's user value.
    pub target_user: u64,
    /// The place.
    pub position: Vec3,
    /// The target's normal there.
    pub normal: Vec3,
    /// The name of the body's zone.
    pub zone: Tag,
    /// The surface's tag.
    pub surface: Tag,
}

impl<const N: usize> From<enfilade::Contact<N>> for Contact {
    #[inline]
    fn from(it: enfilade::Contact<N>) -> Self {
        Self {
            target: it.target.into(),
            target_user: it.target_user,
            position: it.point.into(),
            normal: it.normal.into(),
            zone: it.zone.into(),
            surface: it.surface.into(),
        }
    }
}

/// A circle that grows, and cancels what it has reached at the start of each tick.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Wave {
    /// Its centre.
    pub position: Vec3,
    /// How fast its radius grows.
    pub speed: f32,
    /// The radius at which it ends.
    pub radius: f32,
    /// The team whose projectiles it leaves alone.
    pub sparing: Tag,
    /// The seconds before it starts.
    pub delay: f64,
}

impl<const N: usize> World<N> {
    /// The first body or wall on a straight way. It passes over sensors, and over the shooter and its team.
    pub fn raycast(&self, from: Vec3, to: Vec3, shooter: Optional<BodyHandle>) -> Result<Contact> {
        Ok(self
            .inner
            .raycast(from.get(), to.get(), shooter.optional())?
            .map(Into::into)
            .unwrap_or_default())
    }

    /// The projectiles whose hitboxes overlap an area, in launch order.
    pub fn projectiles_in(&mut self, area: &Area) -> Result<List<ProjectileHandle>> {
        self.inner
            .projectiles_in(area.get(), &mut self.taken.projectiles)?;
        Ok(List::keep(
            &mut self.lent.projectiles,
            self.taken.projectiles.iter().copied(),
        ))
    }

    /// Cancels the projectiles in an area, but for a team's and those that are immune, and says how many.
    pub fn cancel(&mut self, area: &Area, sparing: Optional<Tag>) -> Result<u32> {
        self.inner
            .cancel(area.get(), sparing.optional())
            .map(|count| count as u32)
    }

    /// Starts a wave of cancelling.
    pub fn add_wave(&mut self, wave: &Wave) -> Result {
        let Wave {
            position,
            speed,
            radius,
            sparing,
            delay,
        } = *wave;
        let (position, sparing) = (position.get(), sparing.optional());
        self.inner.add_wave(enfilade::Wave {
            position,
            speed,
            radius,
            sparing,
            delay,
        })
    }

    /// Makes the projectiles in an area a body's own, sends them back, and says how many.
    pub fn reflect(&mut self, area: &Area, by: BodyHandle) -> Result<u32> {
        self.inner
            .reflect(area.get(), by.get())
            .map(|count| count as u32)
    }

    /// Moves the projectiles in an area, but for those of the team `sparing`, to the same places in another world's
    /// playfield, where they join `team`. It says how many arrived.
    pub fn transfer(
        &mut self,
        area: &Area,
        other: &mut World<N>,
        sparing: Optional<Tag>,
        team: Optional<Tag>,
    ) -> Result<u32> {
        let arrived = self.inner.transfer(
            area.get(),
            sparing.optional(),
            &mut other.inner,
            team.optional(),
        );
        arrived.map(|count| count as u32)
    }
}
