//! Areas, and the calls that act on every projectile in an area.

use bytemuck::{AnyBitPattern, CheckedBitPattern};

use super::{BodyHandle, Optional, Quat, Result, Shape, Tag, Vec3, World};

/// A shape at a position and rotation in the world.
#[derive(Clone, Copy, Debug, CheckedBitPattern)]
#[repr(C)]
pub struct Area {
    /// The shape.
    pub shape: Shape,
    /// The position of the shape's centre.
    pub position: Vec3,
    /// The shape's rotation.
    pub rotation: Quat,
}

impl Area {
    pub(super) fn get<const N: usize>(&self) -> enfilade::Area<N> {
        enfilade::Area {
            shape: self.shape.get::<N>(),
            position: self.position.get(),
            rotation: self.rotation.get(),
        }
    }
}

/// A circle or sphere that grows, and cancels the projectiles inside it at the start of each tick.
#[derive(Clone, Copy, Debug, AnyBitPattern)]
#[repr(C)]
pub struct Wave {
    /// Its centre.
    pub position: Vec3,
    /// How fast its radius grows, in units a second.
    pub speed: f32,
    /// The radius at which it ends.
    pub radius: f32,
    /// The team whose projectiles it does not cancel.
    pub sparing: Tag,
    /// The seconds before it starts.
    pub delay: f64,
}

impl<const N: usize> World<N> {
    /// Cancels the projectiles in an area, and returns how many. It leaves those of the team
    /// `sparing`, and those that are immune.
    pub fn cancel(&mut self, area: &Area, sparing: Optional<Tag>) -> Result<u32> {
        let count = self.inner.cancel(area.get(), sparing.optional())?;
        Ok(count as u32)
    }

    /// Starts a wave that cancels projectiles.
    pub fn add_wave(&mut self, wave: &Wave) -> Result {
        self.inner.add_wave(enfilade::Wave {
            position: wave.position.get(),
            speed: wave.speed,
            radius: wave.radius,
            sparing: wave.sparing.optional(),
            delay: wave.delay,
        })
    }

    /// Sends the projectiles in an area back, makes the body `by` their owner, and returns how
    /// many.
    pub fn reflect(&mut self, area: &Area, by: BodyHandle) -> Result<u32> {
        let count = self.inner.reflect(area.get(), by.get())?;
        Ok(count as u32)
    }

    /// Moves the projectiles in an area to the same places in another world's playfield, where they
    /// join `team`. It leaves those of the team `sparing`, and returns how many arrived.
    pub fn transfer(
        &mut self,
        area: &Area,
        other: &mut World<N>,
        sparing: Optional<Tag>,
        team: Optional<Tag>,
    ) -> Result<u32> {
        let count = self.inner.transfer(
            area.get(),
            sparing.optional(),
            &mut other.inner,
            team.optional(),
        )?;
        Ok(count as u32)
    }
}
