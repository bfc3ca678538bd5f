//! What happens to a projectile at set ages.

use super::ImpactSystem;
use super::children::{ChildLaunch, spawn_children};
use super::damage::DamageSource;
use crate::defs::Cue;
use crate::flight::{FlightMode, Motion};
use crate::projectile::{Group, SegmentStart};
use crate::time::Time;

/// What is left to do for a projectile once its timers have run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub(crate) enum AfterTimers {
    /// Run its script if that is due, and send it on.
    Continue,
    /// It has ended, or has been sent on already.
    Nothing,
}

impl<const N: usize> ImpactSystem<'_, N> {
    /// Runs the timers that are due at `now`, when the projectile has this motion.
    #[inline(always)]
    pub fn run_timers(
        &mut self,
        slot: u32,
        group: Group,
        motion: &Motion<N>,
        now: &SegmentStart<N>,
    ) -> AfterTimers {
        let system = &mut self.system;
        let age = now.local_time - system.projectiles.born(slot);
        if group.mode == FlightMode::Delayed && age >= Time::ZERO {
            system.set_motion(slot, motion, now.local_time);
            system.resume_flight(slot);
            // A rewound launch waits with a life that has already begun, and now catches up.
            if age > Time::ZERO && system.cx.settings.history > 0.0 {
                system.catch_up(slot, *now, age);
                return AfterTimers::Nothing;
            }
        }

        let kind = system.cx.catalog.kind(group.kind);
        if kind.has_timers
            && age > Time::ZERO
            && self.run_optional_timers(slot, age, motion, now) == AfterTimers::Nothing
        {
            return AfterTimers::Nothing;
        }
        let system = &mut self.system;
        if age >= system.projectiles.cold(slot).lifetime(kind) {
            let Some(longer) = kind.lifetime.renewal(age, motion.speed) else {
                self.run_out(slot, motion, now);
                return AfterTimers::Nothing;
            };
            system.projectiles.cold_mut(slot).lifetime = Some(longer);
        }
        if system.is_path_over(slot, now.local_time) {
            system.restart_path(slot, now.local_time);
        }
        AfterTimers::Continue
    }

    /// The timers that only some kinds have: children, the fuse, the burn and the release.
    fn run_optional_timers(
        &mut self,
        slot: u32,
        age: Time,
        motion: &Motion<N>,
        now: &SegmentStart<N>,
    ) -> AfterTimers {
        let system = &mut self.system;
        let def = &system.kind_of(slot).def;
        let data = system.projectiles.data_mut(slot);
        let done = data.timers_done;
        data.timers_done = age;
        let is_due = |seconds: Option<f64>| {
            seconds
                .map(Time::from_seconds)
                .is_some_and(|at| done < at && at <= age)
        };

        let parent = DamageSource::of(system, slot);
        spawn_children(
            system,
            &parent,
            &ChildLaunch::in_flight(motion, now),
            |cue| match cue {
                Cue::Every(seconds) => done.next_multiple(Time::from_seconds(seconds)) <= age,
                _ => false,
            },
        );
        if is_due(def.fuse.and_then(|fuse| fuse.time)) {
            self.detonate(slot, motion, now);
            return AfterTimers::Nothing;
        }
        if is_due(def.physical.and_then(|physical| physical.burn)) {
            system.restart_path(slot, now.local_time);
            system.set_rates(slot, None, Some(def.acceleration));
        }
        let is_resting = system.projectiles.cold(slot).rests_on.is_some();
        if is_due(def.attach.and_then(|attach| attach.release)) && !is_resting {
            system.release_with_velocity(slot, now.local_time);
        }
        AfterTimers::Continue
    }

    /// Ends a projectile that has reached the end of its lifetime or its range.
    pub fn run_out(&mut self, slot: u32, motion: &Motion<N>, now: &SegmentStart<N>) {
        let system = &mut self.system;
        if system.kind_of(slot).children.is_empty() {
            return system.expire(slot, motion.position);
        }
        let parent = DamageSource::of(system, slot);
        system.expire(slot, motion.position);
        spawn_children(
            system,
            &parent,
            &ChildLaunch::in_flight(motion, now),
            |cue| cue == Cue::Expiry,
        );
    }
}
