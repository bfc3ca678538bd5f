//! Joins the pattern system to the projectiles, which know nothing of each other.

use super::Systems;
use crate::collision::Queries;
use crate::defs::Shot;
use crate::error::Error;
use crate::event::{Fault, ProjectileRef};
use crate::flight::{FlightMode, Motion};
use crate::pattern::{
    Actor, Flight, Launched, Patterns, PendingBullet, RunResult, ScriptHost, TimelineOwner,
};
use crate::projectile::{
    ProjectileSystem, Projectiles, ScriptChange, SegmentStart, check_shot, spawn_for_shot,
};
use crate::store::Key;
use crate::tick::{Edit, Output, Spawn};
use crate::time::{Clock, Time};

impl<const N: usize> ScriptHost<N> for ProjectileSystem<'_, N> {
    #[inline(always)]
    fn queries(&self) -> Queries<'_, N> {
        ProjectileSystem::queries(self)
    }

    #[inline(always)]
    fn output(&mut self) -> &mut Output<N> {
        self.output
    }

    #[inline]
    fn has_room(&self, kind: u32) -> bool {
        self.projectiles.has_room(self.cx.catalog.kind(kind))
    }

    fn spawn_for(&self, shot: &Shot<N>) -> Result<Spawn<N>, Error> {
        let queries = ProjectileSystem::queries(self);
        let kind = check_shot(shot, &queries)?;
        Ok(spawn_for_shot(shot, kind, &queries))
    }

    #[inline]
    fn launch(&mut self, spawn: &Spawn<N>) -> Option<Launched> {
        let slot = ProjectileSystem::launch(self, spawn, None)?;
        Some(Launched {
            slot,
            serial: self.projectiles.serial(slot),
            born: self.projectiles.born(slot),
        })
    }

    fn identify(&self, slot: u32) -> ProjectileRef {
        ProjectileSystem::identify(self, slot)
    }

    #[inline(always)]
    fn flight(&self, slot: u32) -> Flight<N> {
        let group = self.projectiles.group(slot);
        Flight {
            kind: group.kind,
            mode: group.mode,
            steering: self.projectiles.steering(slot),
            colour: self.projectiles.colour(slot),
        }
    }

    #[inline(always)]
    fn edit(&mut self, slot: u32, edit: Edit<N>) {
        ProjectileSystem::edit(self, slot, edit);
    }
}

/// Makes a script that exists the timeline of a projectile.
pub(crate) fn attach_timeline<const N: usize>(
    projectiles: &mut Projectiles<N>,
    slot: u32,
    patterns: &mut Patterns<N>,
    script: Key,
) {
    let owner = TimelineOwner {
        slot,
        serial: projectiles.serial(slot),
        clock: projectiles.group(slot).clock,
    };
    let due = patterns.attach_timeline(script, owner);
    projectiles.set_script(slot, script, due);
}

impl<const N: usize> Systems<'_, N> {
    /// Starts and stops scripts for the projectiles that have just begun or ended.
    #[inline(always)]
    pub(super) fn sync_scripts(&mut self) {
        if self.patterns.has_new_scripts()
            || !self.impacts.system.projectiles.script_changes.is_empty()
        {
            self.apply_script_changes();
        }
    }

    #[inline(never)]
    fn apply_script_changes(&mut self) {
        let ProjectileSystem {
            cx, projectiles, ..
        } = &mut self.impacts.system;
        for index in 0..projectiles.script_changes.len() {
            match projectiles.script_changes[index] {
                ScriptChange::Stop(script) => self.patterns.stop_timeline(script),
                ScriptChange::Start {
                    slot,
                    program,
                    home,
                } => {
                    let start = projectiles.data(slot).script_due;
                    debug_assert!(start != Time::NEVER, "the projectile has ended already");
                    let key = projectiles.identify(cx.catalog, slot).key;
                    let script = self.patterns.start_timeline(program, start, key, home, *cx);
                    attach_timeline(projectiles, slot, self.patterns, script);
                }
            }
        }
        projectiles.script_changes.clear();
        self.patterns
            .make_new_scripts(|slot, script, due| projectiles.set_script(slot, script, due));
    }

    /// Runs, in launch order, the timelines that are due now. It wakes the projectiles of those
    /// that are due later in the tick.
    pub(super) fn ring_alarms(&mut self) {
        let timing = self.impacts.system.cx.timing;
        for index in 0..self.patterns.collect_alarms(timing) {
            let system = &mut self.impacts.system;
            if let Some([far, near]) = self.patterns.prefetch_alarms(index) {
                system.projectiles.prefetch_slot(far);
                system.projectiles.prefetch_row(near);
            }
            let Some(alarm) = self.patterns.take_alarm(index) else {
                continue;
            };
            let group = system.projectiles.group(alarm.slot);
            let local_start = timing.tick_on(group.clock).start;
            if alarm.due > local_start || group.mode == FlightMode::Delayed {
                system.wake(alarm.slot);
                continue;
            }
            let motion = system.motion(alarm.slot, local_start);
            self.run_timers(
                alarm.slot,
                group,
                &motion,
                SegmentStart::at(timing.tick.start, local_start),
            );
            self.sync_scripts();
        }
    }

    /// False if the script has ended its projectile.
    #[inline(always)]
    pub(super) fn run_timeline_if_due(
        &mut self,
        slot: u32,
        clock: Clock,
        motion: &Motion<N>,
        now: Time,
    ) -> bool {
        let system = &self.impacts.system;
        let data = system.projectiles.data(slot);
        // A script that is due at the very end of a tick belongs to the next.
        let latest = now.min(system.cx.timing.tick_on(clock).end - Time::INSTANT);
        match data.script {
            Some(script) if data.script_due <= latest => {
                self.run_timeline(slot, script, clock, motion, now)
            }
            _ => true,
        }
    }

    fn run_timeline(
        &mut self,
        slot: u32,
        script: Key,
        clock: Clock,
        motion: &Motion<N>,
        now: Time,
    ) -> bool {
        let system = &mut self.impacts.system;
        // The script may change how it flies.
        let motion = system.restart_path_from(slot, motion, now);
        let data = system.projectiles.data(slot);
        let actor = Actor {
            slot: Some(slot),
            motion,
            source: data.source,
            target: data.target,
            damage_scale: data.damage_scale,
            barrel: None,
            was_redirected: data.was_redirected,
            clock,
            now,
        };
        match self.patterns.run_timeline(script, actor, system.cx, system) {
            RunResult::Waiting(due) => system.projectiles.set_script(slot, script, due),
            RunResult::Finished => {
                system.projectiles.take_script(slot);
                self.patterns.stop_timeline(script);
            }
            RunResult::Vanished => {
                system.remove(slot);
                return false;
            }
        }
        true
    }

    /// Launches a BulletML bullet whose frame has ended.
    pub(super) fn launch_pending(&mut self, index: u32) {
        let system = &mut self.impacts.system;
        let PendingBullet {
            spawn,
            script,
            parent_pattern,
        } = self.patterns.pending[index as usize];
        let Some(slot) = system.launch(&spawn, None) else {
            if let Some(name) = parent_pattern {
                system
                    .output
                    .report_fault(system.cx.timing, name, Fault::FilledThePool);
            }
            if let Some(script) = script {
                self.patterns.scripts.remove(script);
            }
            return;
        };
        if let Some(script) = script {
            attach_timeline(system.projectiles, slot, self.patterns, script);
        }
    }
}
