//! Shots that a game makes itself, with no gun or pattern.

use super::ProjectileSystem;
use crate::collision::Queries;
use crate::defs::Shot;
use crate::error::Error;
use crate::flight::Motion;
use crate::handle::ProjectileHandle;
use crate::math::{Flush, Vector};
use crate::tick::{Source, Spawn};
use crate::time::Time;

/// Checks a shot against a world, and gives the number of its kind.
#[inline]
pub(crate) fn check_shot<const N: usize>(
    shot: &Shot<N>,
    queries: &Queries<'_, N>,
) -> Result<u32, Error> {
    shot.check()?;
    queries
        .cx
        .settings
        .check_rewind("rewind", shot.rewind.into())?;
    queries.bodies.check_optional(shot.owner)?;
    queries.bodies.check_optional(shot.target)?;
    queries.cx.catalog.kind_number(shot.projectile)
}

/// For a shot that has been checked. It is launched as the last tick ends.
#[inline]
pub(crate) fn spawn_for_shot<const N: usize>(
    shot: &Shot<N>,
    kind: u32,
    queries: &Queries<'_, N>,
) -> Spawn<N> {
    let shot = shot.flushed();
    let heading = shot
        .heading
        .map_or(Vector::X, |heading| heading.unit_or(Vector::X));
    let motion = Motion::new(shot.position, shot.velocity, heading);
    let team = shot.team.or_else(|| queries.bodies.find(shot.owner?)?.team);
    Spawn {
        turn_rate: shot.turn_rate,
        acceleration: shot.acceleration,
        source: Source {
            owner: shot.owner,
            team,
            user: shot.user,
            ..Source::NONE
        },
        target: shot.target,
        colour: shot.colour,
        ..Spawn::new(
            kind,
            motion,
            shot.clock,
            queries.cx.timing.tick_on(shot.clock).end,
        )
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Launches a shot that has been checked, between steps. `None` if there is no room.
    #[inline]
    pub fn launch_shot(&mut self, shot: &Shot<N>, kind: u32) -> Option<ProjectileHandle> {
        let mut spawn = spawn_for_shot(shot, kind, &self.queries());
        if shot.rewind > 0.0 {
            // It waits with a life that has already begun, and catches up when the step wakes it.
            spawn.delay = Some(Time::ZERO - Time::from_seconds(shot.rewind.into()));
        }
        let slot = self.spawn(&spawn)?;
        Some(self.projectiles.handle(slot))
    }
}
