//! The one way in which a shot sets off, whether from a gun, a script or the game itself.

use super::{ProjectileSystem, SegmentStart};
use crate::collision::Queries;
use crate::defs::Shot;
use crate::error::Error;
use crate::flight::Motion;
use crate::handle::ProjectileHandle;
use crate::math::{Flush, Vector};
use crate::tick::{Source, Spawn};
use crate::time::{Clock, Time};

/// Checks a shot against a world, and gives the number of its kind.
#[inline(always)]
pub(crate) fn check_shot<const N: usize>(
    shot: &Shot<N>,
    queries: &Queries<'_, N>,
) -> Result<u32, Error> {
    shot.check()?;
    if shot.rewind != 0.0 {
        let settings = queries.cx.settings;
        settings.check_rewind("rewind", shot.rewind.into())?;
    }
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
    // A rewound shot waits that much less. If its life has then begun already, it catches up when
    // the step wakes it.
    let delay = || queries.cx.catalog.kind(kind).delay - Time::from_seconds(shot.rewind.into());
    Spawn {
        delay: (shot.rewind != 0.0).then(delay),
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
        let slot = self.spawn(&spawn_for_shot(shot, kind, &self.queries()))?;
        Some(self.projectiles.handle(slot))
    }

    /// Launches a shot within a step, if there is room, and gives its slot. `range` makes it a
    /// hitscan.
    #[inline]
    pub fn launch(&mut self, spawn: &Spawn<N>, range: Option<f32>) -> Option<u32> {
        let Some(barrel) = spawn.barrel else {
            let slot = self.spawn(spawn)?;
            self.fly_on(slot, self.start_at(spawn.clock, spawn.local_time));
            return Some(slot);
        };
        let mut start = self.start_at(spawn.clock, spawn.local_time);
        if barrel.rewind > Time::ZERO {
            start = self.rewound(spawn.clock, start, barrel.rewind);
        }
        let slot = self.spawn(&Spawn {
            local_time: start.local_time,
            ..*spawn
        })?;

        start.is_placed = spawn.muzzle() != barrel.muzzle;
        start.range = range;
        self.fly_from(slot, barrel.pivot, spawn.muzzle(), start);
        Some(slot)
    }

    /// Sends off a new projectile from `position`, once its guard has got there from `origin`.
    #[inline]
    pub fn fly_from(
        &mut self,
        slot: u32,
        origin: Vector<N>,
        position: Vector<N>,
        mut start: SegmentStart<N>,
    ) {
        let mut motion = self.projectiles.origin(slot);
        motion.position = origin - self.kind_of(slot).to_guard(motion.heading);
        if motion.position != position {
            self.set_motion(slot, &motion, start.local_time);
            start.to_muzzle = Some(position - motion.position);
        }
        self.fly_on(slot, start);
    }

    /// The start of a segment at a moment on a clock. That is now, or for what a rewound shot fires
    /// as it catches up, earlier.
    #[inline]
    fn start_at(&self, clock: Clock, local_time: Time) -> SegmentStart<N> {
        let timing = self.cx.timing;
        let before_tick = timing.tick_on(clock).start - local_time;
        let time = if before_tick > Time::ZERO {
            (timing.tick.start - before_tick).max(self.earliest_time())
        } else {
            timing.world_time(clock, local_time).min(timing.now)
        };
        SegmentStart::at(time, local_time)
    }

    /// A start that is `rewind` earlier, or as far back as the history goes.
    ///
    /// Segments in the past meet the bodies of those ticks. They come first in the queue, so all
    /// that they hit is hit at once, now.
    pub fn rewound(&self, clock: Clock, start: SegmentStart<N>, rewind: Time) -> SegmentStart<N> {
        let tick = self.cx.timing.tick;
        let local_tick = self.cx.timing.tick_on(clock);
        let time = (start.time - rewind).max(self.earliest_time());
        let local_time = if time < tick.start {
            local_tick.start - (tick.start - time)
        } else {
            tick.map(time, local_tick)
        };
        SegmentStart::at(time, local_time)
    }

    fn earliest_time(&self) -> Time {
        let first_remembered = self.collision.history.start();
        first_remembered.unwrap_or(self.cx.timing.tick.start)
    }

    /// Sends on a rewound shot whose life began before the step that has just woken it.
    pub fn catch_up(&mut self, slot: u32, now: SegmentStart<N>, age: Time) {
        let start = self.rewound(self.projectiles.group(slot).clock, now, age);
        self.projectiles.pool.slots.set_born(slot, start.local_time);
        self.set_motion(slot, &self.projectiles.origin(slot), start.local_time);
        self.fly_on(slot, start);
    }
}
