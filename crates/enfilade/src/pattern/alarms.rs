//! When each projectile's script next runs.
//!
//! Those that are due as a tick begins run before the kernel, which then flies them like any other row. That is
//! every step of a BulletML bullet, at the usual tick rate.

use crate::handle::{Key, reusing_clone};
use crate::math::simd::{prefetch, prefetch_all};
use crate::projectile::{Mode, Wake};
use crate::time::Time;
use crate::world::Catalog;
use crate::{Clock, World, limits};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    wake: Time,
    /// Its projectile's. That may since have ended, or lost the script.
    serial: u64,
    slot: u32,
    script: Key,
    clock: Clock,
}

/// It follows from the scripts, so it is in no checksum or save.
#[derive(Debug, Default)]
pub(crate) struct Alarms {
    /// By script.
    all: Vec<Alarm>,
    /// By clock, a time before which none is due.
    earliest: [Time; limits::CLOCKS as usize],
}
reusing_clone!([] Alarms { all, earliest });

impl Alarms {
    #[inline]
    pub(super) fn set(&mut self, script: Key, wake: Time) {
        let alarm = &mut self.all[script.index()];
        alarm.wake = wake;
        let earliest = &mut self.earliest[usize::from(alarm.clock.0)];
        *earliest = wake.min(*earliest);
    }
}

impl<const N: usize> World<N> {
    /// Gives a projectile a script.
    pub(crate) fn attach_script(&mut self, slot: u32, script: Key) {
        self.pool.extra_mut(slot).script = Some(script);
        let (serial, clock) = (self.pool.slot(slot).serial, self.pool.group(slot).clock);
        let (alarms, alarm) = (
            &mut self.patterns.alarms,
            Alarm {
                wake: Time::NEVER,
                serial,
                slot,
                script,
                clock,
            },
        );
        alarms
            .all
            .resize(alarms.all.len().max(script.index() + 1), alarm);
        alarms.all[script.index()] = alarm;
        alarms.set(script, self.patterns.scripts[script].wake());
    }

    /// For a world that has just been loaded.
    pub(crate) fn set_alarms(&mut self) {
        self.for_each_projectile(
            |_, _| true,
            |world, slot| {
                world
                    .pool
                    .extra(slot)
                    .script
                    .into_iter()
                    .for_each(|script| world.attach_script(slot, script))
            },
        );
    }

    /// Runs, in launch order, the scripts that are due now, and wakes the rows of those that are due later in the tick.
    pub(crate) fn ring_alarms(&mut self, catalog: &Catalog<N>) {
        let (alarms, ends) = (
            &mut self.patterns.alarms,
            self.timing.clocks.map(|(_, tick)| tick.end),
        );
        if alarms
            .earliest
            .iter()
            .zip(&ends)
            .all(|(earliest, end)| earliest >= end)
        {
            return;
        }
        let mut due = std::mem::take(&mut self.scratch.alarms);
        alarms.earliest.fill(Time::NEVER);
        for alarm in &mut alarms.all {
            let clock = usize::from(alarm.clock.0 % limits::CLOCKS);
            if alarm.wake < ends[clock] {
                due.push(*alarm);
                alarm.wake = Time::NEVER;
            } else if alarm.wake < alarms.earliest[clock] {
                alarms.earliest[clock] = alarm.wake;
            }
        }
        due.sort_unstable_by_key(|alarm| alarm.serial);
        for (
            place,
            &Alarm {
                wake,
                serial,
                slot,
                script,
                clock,
            },
        ) in due.iter().enumerate()
        {
            self.prefetch_scripts(&due[place..]);
            if self.pool.slot(slot).serial != serial || self.pool.extra(slot).script != Some(script)
            {
                continue;
            }
            self.patterns.alarms.set(script, wake);
            let (start, group) = (self.timing.on(clock).start, self.pool.group(slot));
            if wake <= start && group.mode != Mode::Waiting {
                self.commit_opening_timers(catalog, slot, group);
            } else {
                self.pool.set_wake(slot, Wake::now(start));
            }
        }
        due.clear();
        self.scratch.alarms = due;
    }

    /// Fetches each level of what the next scripts need, some turns ahead.
    #[inline]
    fn prefetch_scripts(&self, coming: &[Alarm]) {
        let [_, _, nearest, _, near, _, _, _, far, ..] = coming else {
            return;
        };
        self.pool.prefetch_slot(far.slot);
        prefetch_all(&raw const *self.patterns.scripts[far.script]);
        self.pool.prefetch_extra(near.slot);
        let script = &self.patterns.scripts[near.script];
        prefetch_all(script.threads.as_ptr());
        prefetch_all(script.ramps.as_ptr());
        prefetch(script.tweens.as_ptr());
        if let Some(thread) = self.patterns.scripts[nearest.script].threads.first() {
            prefetch(thread.values.as_ptr());
        }
    }
}
