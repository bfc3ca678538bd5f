//! The scripts of projectiles: starting and stopping them, and knowing when each is due.
//!
//! Those that are due as a tick begins run before the kernel, which then flies their projectiles
//! like any others. At the usual tick rate, that is every step of a BulletML bullet.

use super::fire_point::FirePoint;
use super::script::NewScriptOwner;
use super::{Actor, Patterns, RunResult, ScriptHost, ScriptState};
use crate::limits;
use crate::math::Random;
use crate::math::simd::{prefetch, prefetch_all};
use crate::store::{Key, reusing_clone};
use crate::tick::{Context, Home, Timing};
use crate::time::{Clock, Time};

/// The projectile that a script belongs to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimelineOwner {
    pub slot: u32,
    pub serial: u64,
    pub clock: Clock,
}

/// Its fields are those of a [`TimelineOwner`] and two more, packed so that scanning is quick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub due: Time,
    /// 0 for a script that no projectile has.
    serial: u64,
    pub slot: u32,
    pub script: Key,
    clock: Clock,
}

/// This follows from the scripts and their owners, so it is in no checksum or save.
#[derive(Debug, Default)]
pub(super) struct Alarms {
    /// By the index of the script's key.
    by_script: Vec<Alarm>,
    /// By clock, a time before which none is due.
    earliest: [Time; limits::CLOCKS as usize],
    /// Those that are due in this tick, in launch order.
    due: Vec<Alarm>,
}
reusing_clone!([] Alarms { by_script, earliest } scratch { due });

impl Alarms {
    #[inline]
    fn set(&mut self, script: Key, due: Time) {
        let alarm = &mut self.by_script[script.index()];
        alarm.due = due;
        let earliest = &mut self.earliest[usize::from(alarm.clock.0)];
        *earliest = due.min(*earliest);
    }

    fn add(&mut self, script: Key, owner: TimelineOwner, due: Time) {
        let TimelineOwner {
            slot,
            serial,
            clock,
        } = owner;
        let unused = Alarm {
            due: Time::NEVER,
            serial: 0,
            slot,
            script,
            clock,
        };
        if self.by_script.len() <= script.index() {
            self.by_script.resize(script.index() + 1, unused);
        }
        self.by_script[script.index()] = Alarm { serial, ..unused };
        self.set(script, due);
    }
}

impl<const N: usize> Patterns<N> {
    /// The slot of each projectile that has a script, and that script. They come in no set order.
    pub fn timelines(&self) -> impl Iterator<Item = (u32, Key)> {
        let in_use = self
            .alarms
            .by_script
            .iter()
            .filter(|alarm| alarm.serial != 0);
        in_use.map(|alarm| (alarm.slot, alarm.script))
    }

    /// Gives a projectile a script that exists, and says when that is due.
    pub fn attach_timeline(&mut self, script: Key, owner: TimelineOwner) -> Time {
        let due = self.scripts[script].state.due;
        self.alarms.add(script, owner, due);
        due
    }

    /// Starts the timeline of a projectile's definition. `key` is the projectile's.
    pub fn start_timeline(
        &mut self,
        program: u32,
        start: Time,
        key: u64,
        home: Home<N>,
        cx: Context<'_, N>,
    ) -> Key {
        let random = Random::new(
            cx.settings.seed,
            cx.catalog.program(program).name.to_bits(),
            key,
        );
        let script = self.scripts.allocate();
        self.scripts[script].reset(ScriptState {
            home,
            ..ScriptState::new(program, start, random)
        });
        let stack = self.scripts[script].threads.start_root(program, 0, start);
        stack.extend(FirePoint::<N>::AHEAD.to_values());
        script
    }

    /// For a projectile that has ended, or is done with its script.
    pub fn stop_timeline(&mut self, script: Key) {
        let alarm = &mut self.alarms.by_script[script.index()];
        debug_assert_ne!(alarm.serial, 0, "the script is no projectile's");
        alarm.serial = 0;
        alarm.due = Time::NEVER;
        self.scripts.remove(script);
    }

    #[inline]
    pub fn has_new_scripts(&self) -> bool {
        !self.new_scripts.scripts.is_empty()
    }

    /// Makes the scripts that the last run asked for. `give` is told the slot, the key and the
    /// first time of each that is a projectile's.
    pub fn make_new_scripts(&mut self, mut give: impl FnMut(u32, Key, Time)) {
        for new in self.new_scripts.scripts.drain(..) {
            let key = self.scripts.allocate();
            let script = &mut self.scripts[key];
            script.reset(new.state);
            let stack = script
                .threads
                .start_root(new.state.program, new.entry, new.state.due);
            stack.extend_from_slice(&self.new_scripts.values[new.stack]);
            match new.owner {
                NewScriptOwner::PendingBullet(index) => self.pending[index].script = Some(key),
                NewScriptOwner::Projectile(owner) => {
                    self.alarms.add(key, owner, new.state.due);
                    give(owner.slot, key, new.state.due);
                }
            }
        }
        self.new_scripts.values.clear();
    }

    /// Runs a projectile's script. Unless it is left waiting, the caller must then stop it.
    #[inline(always)]
    pub fn run_timeline(
        &mut self,
        script: Key,
        actor: Actor<N>,
        cx: Context<'_, N>,
        host: &mut impl ScriptHost<N>,
    ) -> RunResult {
        let result = self.run_script(script, actor, cx, host);
        if let RunResult::Waiting(due) = result {
            self.alarms.set(script, due);
        }
        result
    }

    /// Lists the timelines that are due in this tick, in launch order, and gives their number.
    /// The caller must then take each with [`take_alarm`](Self::take_alarm).
    pub fn collect_alarms(&mut self, timing: &Timing) -> usize {
        let Alarms {
            by_script,
            earliest,
            due,
        } = &mut self.alarms;
        let tick_ends = timing.clocks.map(|clock| clock.tick.end);
        due.clear();
        if earliest
            .iter()
            .zip(&tick_ends)
            .all(|(earliest, end)| earliest >= end)
        {
            return 0;
        }
        earliest.fill(Time::NEVER);
        for alarm in by_script.iter() {
            let clock = usize::from(alarm.clock.0 % limits::CLOCKS);
            if alarm.due < tick_ends[clock] {
                due.push(*alarm);
            } else if alarm.due < earliest[clock] {
                earliest[clock] = alarm.due;
            }
        }
        due.sort_unstable_by_key(|alarm| alarm.serial);
        due.len()
    }

    /// An alarm that was collected, unless its script has been stopped since.
    #[inline]
    pub fn take_alarm(&mut self, index: usize) -> Option<Alarm> {
        let alarm = self.alarms.due[index];
        if self.alarms.by_script[alarm.script.index()].serial != alarm.serial {
            return None;
        }
        // It rings again in the next tick, if its script does not get to run in this one.
        self.alarms.set(alarm.script, alarm.due);
        Some(alarm)
    }

    /// Prefetches each level of what the next scripts need, some turns ahead. It gives the slots of
    /// a far and a near one, whose projectiles are worth prefetching too.
    #[inline]
    pub fn prefetch_alarms(&self, index: usize) -> Option<[u32; 2]> {
        let [_, _, nearest, _, near, _, _, _, far, ..] = &self.alarms.due[index..] else {
            return None;
        };
        prefetch_all(&raw const self.scripts[far.script]);
        prefetch(&raw const self.alarms.by_script[far.script.index()]);
        let script = &self.scripts[near.script];
        prefetch_all(script.threads.all().as_ptr());
        prefetch_all(script.ramps.as_ptr());
        prefetch(script.tweens.as_ptr());
        if let Some(thread) = self.scripts[nearest.script].threads.all().first() {
            prefetch(thread.stack.as_ptr());
        }
        Some([far.slot, near.slot])
    }
}
