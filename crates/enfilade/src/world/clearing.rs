//! The API for doing something to every projectile in an area.

use super::World;
use crate::collision::Area;
use crate::defs::{Field, Shot, Wave};
use crate::error::Error;
use crate::handle::BodyHandle;
use crate::math::Flush;
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::projectile::{ProjectileInfo, RunningWave};
use crate::tag::Tag;
use crate::time::Time;

/// # Cancelling, reflecting and sending across
///
/// These leave `immune` projectiles alone. Each fails with [`Error::Invalid`] if its area is out of
/// range.
impl<const N: usize> World<N> {
    /// Cancels the projectiles in an area, except those of the team `sparing`, and returns their
    /// number. The next step reports each as [`Cancelled`](crate::EventKind::Cancelled).
    ///
    /// ```
    /// use enfilade::{Area, Arsenal, Settings, Shot, World2};
    ///
    /// let arsenal = Arsenal::from_toml("projectile.rice = {}")?;
    /// let shot = Shot::new(arsenal.projectile("rice")?, [1.0, 0.0], [0.0, -60.0]);
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// world.launch(shot.team("boss"))?;
    /// world.launch(shot.team("player"))?;
    ///
    /// let bomb = Area::ball([0.0, 0.0], 50.0);
    /// assert_eq!(world.cancel(bomb, Some("player".into()))?, 1);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn cancel(
        &mut self,
        area: impl Into<Area<N>>,
        sparing: Option<Tag>,
    ) -> Result<usize, Error> {
        precompiled!(|world: &mut World<N>,
                      area: Area<N>,
                      sparing: Option<Tag>|
         -> Result<usize, Error> {
            world.record(|| Call::Cancel(area, sparing));
            area.check()?;
            Ok(world
                .simulation
                .with_projectiles(|system| system.cancel_in_area(&area, sparing)))
        })(self, area.into(), sparing)
    }

    /// Starts a wave: a circle that grows, and cancels the projectiles that it reaches.
    pub fn add_wave(&mut self, wave: Wave<N>) -> Result<(), Error> {
        self.record(|| Call::AddWave(wave));
        wave.faults().first()?;
        let start = self.simulation.timing.now + Time::from_seconds(wave.delay);
        self.simulation.projectiles.waves.push(RunningWave {
            start,
            wave: wave.flushed(),
        });
        Ok(())
    }

    /// Makes the projectiles in an area a body's own, and returns their number.
    ///
    /// Each is sent at its former owner, or with none, back the way it came. Its timeline ends.
    /// Those of the body's own team are left alone.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`] if the body has been removed.
    pub fn reflect(&mut self, area: impl Into<Area<N>>, by: BodyHandle) -> Result<usize, Error> {
        precompiled!(|world: &mut World<N>,
                      area: Area<N>,
                      by: BodyHandle|
         -> Result<usize, Error> {
            world.record(|| Call::Reflect(area, by));
            let team = world.body(by)?.team;
            area.check()?;
            Ok(world
                .simulation
                .with_projectiles(|system| system.reflect_in_area(&area, by, team)))
        })(self, area.into(), by)
    }

    /// Moves the projectiles in an area, except those of the team `sparing`, to another world.
    /// Returns the number that arrived.
    ///
    /// Each goes to the same normalised position in the other's playfield. It keeps its velocity,
    /// rates, colour and user value, and takes the given `team`. It starts a new life there, with
    /// no owner, and no timeline but its definition's.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] if either world has no [`field`](crate::Settings::field), or the other
    /// lacks the definition of one of the projectiles.
    pub fn transfer(
        &mut self,
        area: impl Into<Area<N>>,
        sparing: Option<Tag>,
        other: &mut Self,
        team: Option<Tag>,
    ) -> Result<usize, Error> {
        precompiled!(|world: &mut World<N>,
                      area: Area<N>,
                      sparing: Option<Tag>,
                      other: &mut World<N>,
                      team: Option<Tag>|
         -> Result<usize, Error> {
            area.check()?;
            let (Some(from), Some(to)) = (world.settings().field, other.settings().field) else {
                return Err(Error::invalid("field", "must be set in both worlds"));
            };
            let mut leaving = Vec::new();
            world.simulation.with_projectiles(|system| {
                system.for_each_in_area(&area, sparing, |system, slot| {
                    leaving.push(system.projectiles.info(
                        system.cx,
                        &system.collision.bodies,
                        slot,
                    ));
                });
            });
            let shots: Vec<Shot<N>> = leaving
                .iter()
                .map(|it| shot_across(it, &from, &to, team))
                .collect();
            let arrived = other.launch_batch(&shots)?.iter().flatten().count();
            for projectile in leaving {
                world.remove_projectile(projectile.identity.handle)?;
            }
            Ok(arrived)
        })(self, area.into(), sparing, other, team)
    }
}

/// The shot that carries a projectile on in another playfield.
fn shot_across<const N: usize>(
    projectile: &ProjectileInfo<N>,
    from: &Field<N>,
    to: &Field<N>,
    team: Option<Tag>,
) -> Shot<N> {
    let position = to.point(from.normalise(projectile.position));
    Shot {
        heading: Some(projectile.heading),
        turn_rate: Some(projectile.turn_rate),
        acceleration: Some(projectile.acceleration),
        colour: Some(projectile.colour),
        team,
        clock: projectile.clock,
        user: projectile.identity.user,
        ..Shot::new(
            projectile.identity.definition,
            position,
            projectile.velocity,
        )
    }
}
