//! Gives a gun a turn as soon as something happens to the body that it is concerned with.

use super::watchers::Watchers;
use super::{GunContext, Guns, MountedGun};
use crate::collision::Queries;
use crate::defs::Weapon;
use crate::handle::{BodyHandle, GunHandle};
use crate::time::Time;

impl<const N: usize> Guns<N> {
    /// Gives a turn at the next instant to each gun that must act as soon as a dying body is gone.
    pub fn wake_for_dying(&mut self, context: &mut GunContext<'_, N>) {
        let Queries { bodies, cx, .. } = context.queries;
        if bodies.has_dying() && !self.watchers.has_targets {
            self.watchers.has_targets = true;
            for (handle, gun) in self.slots.iter() {
                gun.watch_target(handle, cx.catalog.weapon(gun.weapon), &mut self.watchers);
            }
        }
        for &body in bodies.dying() {
            for handle in self.watchers.of(body) {
                if let Some(gun) = self.slots.find_mut(handle) {
                    gun.wake(handle, cx.timing.now + Time::INSTANT, context);
                }
            }
        }
    }

    /// Whether a beam has been on a body with health in this tick.
    #[inline(always)]
    pub fn has_beams_on_bodies(&self) -> bool {
        self.watchers.has_beams
    }

    /// Gives a turn now to each beam on a body whose burn began before a moment. They deal what
    /// they owe, and the last of them then knows when they will all have destroyed it.
    pub fn wake_beams_on(
        &mut self,
        victim: BodyHandle,
        before: Time,
        context: &mut GunContext<'_, N>,
    ) {
        let timing = context.queries.cx.timing;
        for handle in self.watchers.of(victim) {
            if let Some(gun) = self.slots.find_mut(handle)
                && let Some(burn) = gun.burn
                && burn.target.is_some_and(|target| target.body == victim)
                && timing.world_time(gun.spec.clock, burn.since) < before
            {
                gun.wake(handle, timing.now, context);
            }
        }
    }
}

impl<const N: usize> MountedGun<N> {
    /// A gun with no turret, tower or beam has nothing to do about a death until it next fires.
    pub(super) fn watch_target(&self, handle: GunHandle, weapon: &Weapon, watchers: &mut Watchers) {
        if let Some(target) = self.target
            && (self.spec.turret.is_some()
                || self.spec.tower.is_some()
                || weapon.def.beam.is_some())
        {
            watchers.watch(target, handle);
        }
    }

    /// Brings its next turn forward to a moment of the world's time.
    fn wake(&mut self, handle: GunHandle, time: Time, context: &mut GunContext<'_, N>) {
        let timing = context.queries.cx.timing;
        let tick = timing.tick_on(self.spec.clock);
        let mut local = timing.tick.map(time, tick);
        // On a slowed clock, one moment stands for several of the world's.
        if timing.world_time(self.spec.clock, local) < time {
            local += Time::INSTANT;
        }
        let is_sooner = !self.tick.has_turn || local < self.turn_time;
        if is_sooner && local < tick.end {
            self.schedule(handle, local, context);
        }
    }
}
