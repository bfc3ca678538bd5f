//! The API for launching, reading and changing projectiles.

use super::World;
use crate::check::Checked;
use crate::defs::Shot;
use crate::error::Error;
use crate::geometry::Shape;
use crate::handle::ProjectileHandle;
use crate::math::{Flush, Rotation, Vector};
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::projectile::{Change, ProjectileInfo, check_shot};

/// # Projectiles
///
/// Each call that takes a projectile's handle fails with [`Error::Stale`] once that has ended.
impl<const N: usize> World<N> {
    /// Launches a projectile, with no gun. It first flies in the next step.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.arrow = { damage = 10 }")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let archer = world.add_body(Body::circle(0.5).team("blue"))?;
    /// let shot = Shot::new(arsenal.projectile("arrow")?, [0.0, 0.0], [60.0, 0.0]).owner(archer);
    /// let arrow = world.launch(shot)?;
    /// assert_eq!(world.projectile(arrow)?.team, Some("blue".into()));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// - [`Error::Unknown`] if the world has no projectile of that name.
    /// - [`Error::Stale`] if the owner or the target has been removed.
    /// - [`Error::Invalid`] if a number is out of range.
    /// - [`Error::PoolFull`] if there is no room. The next step also reports that as
    ///   [`Dropped`](crate::EventKind::Dropped).
    #[inline]
    pub fn launch(&mut self, shot: Shot<N>) -> Result<ProjectileHandle, Error> {
        precompiled!(
            |world: &mut World<N>, shot: &Shot<N>| -> Result<ProjectileHandle, Error> {
                world.record(|| Call::Launch(*shot));
                let kind = check_shot(shot, &world.simulation.queries())?;
                match world
                    .simulation
                    .with_projectiles(|system| system.launch_shot(shot, kind))
                {
                    Some(handle) => Ok(handle),
                    None => Err(Error::PoolFull {
                        capacity: world.settings().capacity,
                    }),
                }
            }
        )(self, &shot)
    }

    /// Launches many projectiles. Returns the handle of each, or `None` where there was no room.
    ///
    /// # Errors
    ///
    /// As for [`launch`](Self::launch), but a full pool is no error. If any shot is refused, none
    /// is launched.
    pub fn launch_batch(
        &mut self,
        shots: &[Shot<N>],
    ) -> Result<&[Option<ProjectileHandle>], Error> {
        precompiled!(|world: &mut World<N>, shots: &[Shot<N>]| -> Checked {
            world.record(|| Call::LaunchBatch(shots.to_vec()));
            let queries = world.simulation.queries();
            for (index, shot) in shots.iter().enumerate() {
                check_shot(shot, &queries)
                    .map_err(|error| error.within(format_args!("shots.{index}")))?;
            }
            world.launched.clear();
            world.simulation.with_projectiles(|system| {
                for shot in shots {
                    let kind = system.cx.catalog.kind_number(shot.projectile)?;
                    world.launched.push(system.launch_shot(shot, kind));
                }
                Ok(())
            })
        })(self, shots)?;
        Ok(&self.launched)
    }

    /// The number of projectiles that are alive.
    pub fn projectile_count(&self) -> usize {
        self.simulation.projectiles.count()
    }

    /// The state of a projectile.
    pub fn projectile(&self, projectile: ProjectileHandle) -> Result<ProjectileInfo<N>, Error> {
        Ok(self.projectile_in(self.simulation.projectiles.find(projectile)?))
    }

    /// The state of every projectile, in an order that is the same on every run.
    ///
    /// To draw them, [`write_instances`](Self::write_instances) is much quicker.
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileInfo<N>> {
        self.simulation
            .projectiles
            .live_slots()
            .map(|slot| self.projectile_in(slot))
    }

    fn projectile_in(&self, slot: u32) -> ProjectileInfo<N> {
        let simulation = &self.simulation;
        simulation
            .projectiles
            .info(simulation.context(), &simulation.collision.bodies, slot)
    }

    /// A projectile's hitbox, with its centre and rotation in the world. This is for debug drawing.
    /// For a curvy laser it gives the head.
    pub fn projectile_shape(
        &self,
        projectile: ProjectileHandle,
    ) -> Result<(Shape, Vector<N>, Rotation<N>), Error> {
        let projectiles = &self.simulation.projectiles;
        let slot = projectiles.find(projectile)?;
        let motion = projectiles.motion_now(self.simulation.context(), slot);
        let hitbox = self
            .simulation
            .catalog
            .kind(projectiles.group(slot).kind)
            .hitbox(&motion, &motion);
        Ok((
            hitbox.shape.to_shape(),
            hitbox.centre_at(1.0).to_f32(),
            hitbox.rotation[1],
        ))
    }

    /// Changes a projectile in flight.
    ///
    /// ```
    /// use enfilade::{Arsenal, Change, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.orb = {}")?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let orb = world.launch(Shot::new(arsenal.projectile("orb")?, [0.0, 0.0], [60.0, 0.0]))?;
    /// world.change_projectile(orb, Change::new().heading([0.0, 1.0]).speed(10.0))?;
    /// assert_eq!(world.projectile(orb)?.velocity, [0.0, 10.0].into());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] for the projectile, the target or the anchor. [`Error::Invalid`] if a
    /// number is out of range, or an impulse is given to a projectile that is not `physical`.
    pub fn change_projectile(
        &mut self,
        projectile: ProjectileHandle,
        change: Change<N>,
    ) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>,
                      projectile: ProjectileHandle,
                      change: Change<N>|
         -> Checked {
            world.record(|| Call::ChangeProjectile(projectile, change.into()));
            world.simulation.with_projectiles(|system| {
                let slot = system.projectiles.find(projectile)?;
                change.check(
                    system.kind_of(slot).def.physical.is_some(),
                    &system.collision.bodies,
                )?;
                system.change(slot, &change.flushed());
                Ok(())
            })
        })(self, projectile, change)
    }

    /// Removes a projectile, with no splash and no children.
    pub fn remove_projectile(&mut self, projectile: ProjectileHandle) -> Result<(), Error> {
        precompiled!(
            |world: &mut World<N>, projectile: ProjectileHandle| -> Checked {
                world.record(|| Call::RemoveProjectile(projectile));
                let slot = world.simulation.projectiles.find(projectile)?;
                world
                    .simulation
                    .with_projectiles(|system| system.remove(slot));
                Ok(())
            }
        )(self, projectile)
    }
}
