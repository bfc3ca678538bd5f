//! The API for walls, force fields, wind and clocks.

use std::sync::Arc;

use super::World;
use crate::check::{self, Checked};
use crate::collision::WallState;
use crate::defs::{Force, ForceField, Wall};
use crate::error::Error;
use crate::handle::{ForceHandle, WallHandle};
use crate::limits;
use crate::math::{Flush, Vector};
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::tag::Tag;
use crate::time::Clock;

/// # Walls, forces and clocks
impl<const N: usize> World<N> {
    /// Adds a wall: level geometry that stands still. A large mesh takes a while, as its index is
    /// built here.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, Wall, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// world.add_wall(Wall::cuboid([1.0, 10.0]).at([5.0, 0.0]).surface("stone"))?;
    /// let hit = world.raycast([0.0, 0.0], [9.0, 0.0], None)?.unwrap();
    /// assert_eq!((hit.point, hit.surface), ([4.5, 0.0].into(), Some("stone".into())));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a number is out of range, or the shape is for the other number of
    /// dimensions.
    pub fn add_wall(&mut self, wall: Wall<N>) -> Result<WallHandle, Error> {
        precompiled!(
            |world: &mut World<N>, wall: Wall<N>| -> Result<WallHandle, Error> {
                world.record(|| Call::AddWall(wall.clone()));
                wall.faults().first()?;
                let wall = WallState::new(wall.flushed());
                world
                    .simulation
                    .with_projectiles(|system| system.note_new_wall(wall.bounds));
                Ok(Arc::make_mut(&mut world.simulation.collision.walls).add(wall))
            }
        )(self, wall)
    }

    /// Removes a wall. Projectiles that rested on it, or were stuck to it, fly again.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if it has been removed already.
    pub fn remove_wall(&mut self, wall: WallHandle) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>, wall: WallHandle| -> Checked {
            world.record(|| Call::RemoveWall(wall));
            let walls = &mut world.simulation.collision.walls;
            // Checked first, as the walls may have to be copied to be changed.
            walls.slots().get(wall)?;
            Arc::make_mut(walls).remove(wall)?;
            world
                .simulation
                .with_projectiles(|system| system.release_from_wall(wall));
            Ok(())
        })(self, wall)
    }

    /// Every wall, as it was given.
    pub fn walls(&self) -> impl Iterator<Item = (WallHandle, &Wall<N>)> {
        self.simulation
            .collision
            .walls
            .slots()
            .iter()
            .map(|(handle, state)| (handle, &state.wall))
    }

    /// Makes a force field of your own available to [`Force::Custom`].
    pub fn register_force(&mut self, name: impl Into<Tag>, field: impl ForceField<N> + 'static) {
        precompiled!(
            |world: &mut World<N>, name: Tag, field: Arc<dyn ForceField<N>>| {
                Arc::make_mut(&mut world.simulation.projectiles.forces.custom).insert(name, field);
            }
        )(self, name.into(), Arc::new(field));
    }

    /// Adds a force field, which pushes `physical` projectiles.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if a number is out of range, or a custom force has not been registered.
    pub fn add_force(&mut self, force: Force<N>) -> Result<ForceHandle, Error> {
        precompiled!(
            |world: &mut World<N>, force: Force<N>| -> Result<ForceHandle, Error> {
                world.record(|| Call::AddForce(force.clone()));
                force.faults().first()?;
                let projectiles = &mut world.simulation.projectiles;
                projectiles.forces.check_registered(&force)?;
                projectiles.invalidate_wakes();
                Ok(projectiles.forces.add(force.flushed()))
            }
        )(self, force)
    }

    /// Removes a force field.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if it has been removed already.
    pub fn remove_force(&mut self, force: ForceHandle) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>, force: ForceHandle| -> Checked {
            world.record(|| Call::RemoveForce(force));
            world.simulation.projectiles.forces.remove(force)?;
            // A step samples nothing once the last field is gone, so its push must go now.
            world
                .simulation
                .with_projectiles(|system| system.sample_forces());
            Ok(())
        })(self, force)
    }

    /// Changes the wind: the velocity toward which drag pulls `physical` projectiles.
    pub fn set_wind(&mut self, wind: impl Into<Vector<N>>) -> Result<(), Error> {
        let wind = wind.into().flushed();
        self.record(|| Call::SetWind(wind));
        check::vector("wind", wind)?;
        if wind != self.simulation.settings.wind {
            precompiled!(|world: &mut World<N>| {
                let simulation = &mut world.simulation;
                simulation.with_projectiles(|system| system.restart_windblown_paths());
            })(self);
        }
        self.simulation.settings.wind = wind;
        Ok(())
    }

    /// Sets how fast a clock runs, from the next step on. 1 is normal, and 0 stops it. A stopped
    /// projectile still hurts whoever walks into it.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if the clock is past [`limits::CLOCKS`], or the scale is negative or past
    /// [`limits::CLOCK_SCALE`].
    pub fn set_clock_scale(&mut self, clock: Clock, scale: f64) -> Result<(), Error> {
        self.record(|| Call::SetClockScale(clock, scale));
        clock.check()?;
        check::range("scale", scale, 0.0, limits::CLOCK_SCALE)?;
        let clock = &mut self.simulation.timing.clocks[usize::from(clock.0)];
        if clock.scale != scale {
            self.simulation.projectiles.invalidate_wakes();
        }
        clock.scale = scale;
        Ok(())
    }
}
