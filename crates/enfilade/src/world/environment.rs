//! The API for walls, forces and clocks.

use std::sync::Arc;

use crate::level::WallState;
use crate::projectile::Mode;
use crate::record::Call;
use crate::{
    Clock, Error, Force, ForceField, ForceHandle, Tag, Target, Vector, Wall, WallHandle, World,
    check, limits,
};

impl<const N: usize> World<N> {
    /// Adds a wall. A large mesh takes a while, as its index is built here.
    pub fn add_wall(&mut self, wall: Wall<N>) -> Result<WallHandle, Error> {
        self.record(|| Call::add_wall(wall.clone()));
        wall.faults().first()?;
        let wall = WallState::new(wall);
        // With no walls at all, projectiles foresee nothing in their way for ever.
        self.wakes_are_stale |= self.walls.slots.is_empty();
        self.new_walls = Some(
            self.new_walls
                .map_or(wall.bounds, |others| others.union(wall.bounds)),
        );
        Ok(Arc::make_mut(&mut self.walls).add(Arc::new(wall)))
    }

    /// Removes a wall. What rested on it or stuck to it flies again.
    pub fn remove_wall(&mut self, wall: WallHandle) -> Result<(), Error> {
        self.record(|| Call::remove_wall(wall));
        self.walls.slots.get(wall)?;
        Arc::make_mut(&mut self.walls).remove(wall)?;
        self.for_each_projectile(
            |_, group| group.mode == Mode::Resting,
            |world, slot| {
                if world.pool.story(slot).rests_on == Some(Target::Wall(wall)) {
                    world.set_free(slot);
                }
            },
        );
        Ok(())
    }

    /// Every wall, as it was given.
    pub fn walls(&self) -> impl Iterator<Item = (WallHandle, &Wall<N>)> {
        self.walls
            .slots
            .iter()
            .map(|(handle, state)| (handle, &state.wall))
    }

    /// Makes a force field of yours available to [`Force::Custom`].
    pub fn register_force(&mut self, name: impl Into<Tag>, field: impl ForceField<N> + 'static) {
        Arc::make_mut(&mut self.extensions)
            .forces
            .insert(name.into(), Arc::new(field));
    }

    /// Adds a force field.
    pub fn add_force(&mut self, force: Force<N>) -> Result<ForceHandle, Error> {
        self.record(|| Call::add_force(force.clone()));
        force.faults().first()?;
        if let Force::Custom { name, .. } = force
            && !self.extensions.forces.contains_key(&name)
        {
            return Err(Error::unregistered("custom.name", name));
        }
        self.wakes_are_stale = true;
        Ok(self.forces.insert(Arc::new(force)))
    }

    /// Removes a force field.
    pub fn remove_force(&mut self, force: ForceHandle) -> Result<(), Error> {
        self.record(|| Call::remove_force(force));
        self.forces.remove(force)?;
        self.sample_forces();
        Ok(())
    }

    /// Changes the wind.
    pub fn set_wind(&mut self, wind: impl Into<Vector<N>>) -> Result<(), Error> {
        let wind = wind.into();
        self.record(|| Call::set_wind(wind));
        check::vector("wind", wind)?;
        self.wakes_are_stale |= wind != self.settings.wind;
        self.settings.wind = wind;
        Ok(())
    }

    /// Sets how fast a clock runs, from the next step: 1 is normal, and 0 stops it. A stopped projectile still hurts
    /// whoever walks into it.
    pub fn set_clock_scale(&mut self, clock: Clock, scale: f64) -> Result<(), Error> {
        self.record(|| Call::set_clock_scale(clock, scale));
        clock.check()?;
        check::range("scale", scale, 0.0, limits::CLOCK_SCALE)?;
        let old = std::mem::replace(&mut self.timing.clocks[usize::from(clock.0)].0, scale);
        self.wakes_are_stale |= old != scale;
        Ok(())
    }
}
