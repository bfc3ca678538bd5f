//! Emitters: what runs a pattern in a world.

use serde::Serialize;

use super::bulletml::EMITTER_MOTION;
use super::fire_point::FirePoint;
use super::{Actor, Patterns, RunResult, Script, ScriptHost, ScriptState, Variables};
use crate::collision::{Bodies, Queries};
use crate::defs::Emitter;
use crate::error::Error;
use crate::event::{EventKind, Fault};
use crate::flight::Motion;
use crate::handle::{BodyHandle, EmitterHandle, Handle};
use crate::math::{Random, Vector};
use crate::store::{Arena, Key, reusing_clone};
use crate::tag::PatternId;
use crate::tick::{Barrel, Context, Item, Output, Queue, Rank, Source, Spawn, Timing};
use crate::time::{Clock, Time};

#[derive(Debug, Serialize)]
pub(crate) struct RunningEmitter<const N: usize> {
    pub pattern: PatternId,
    /// Its number in the order of adding.
    pub serial: u64,
    /// In the frame of its carrier, which is its source's owner.
    pub position: Vector<N>,
    pub direction: Vector<N>,
    /// The gun whose pattern it is, in the same frame.
    pub barrel: Option<Barrel<N>>,
    pub source: Source,
    pub target: Option<BodyHandle>,
    pub damage_scale: f32,
    pub clock: Clock,
    /// `None` once it has finished.
    #[serde(skip)]
    pub script: Option<Key>,
    /// As they were given, to start it again after a hot swap.
    pub parameters: Variables,
    pub variables: Variables,
    /// Only a pattern in code has this, which is the number of times that it has run.
    pub code_runs: Option<u64>,
    /// The bytes that a pattern in code keeps.
    pub code_state: Vec<u8>,
}
reusing_clone!([const N: usize] RunningEmitter<N> {
    pattern, serial, position, direction, barrel, source, target, damage_scale, clock, script,
    parameters, variables, code_runs, code_state,
});

impl<const N: usize> RunningEmitter<N> {
    fn new(pattern: PatternId, source: Source, clock: Clock) -> Self {
        Self {
            pattern,
            serial: 0,
            position: Vector::ZERO,
            direction: Vector::X,
            barrel: None,
            source,
            target: None,
            damage_scale: 1.0,
            clock,
            script: None,
            parameters: Variables::default(),
            variables: Variables::default(),
            code_runs: None,
            code_state: Vec::new(),
        }
    }

    fn turn_at(&self, handle: EmitterHandle, time: Time) -> Item {
        Item {
            time,
            rank: Rank::Emitter,
            serial: self.serial,
            index: handle.slot() as u32,
        }
    }

    fn free_script(&mut self, scripts: &mut Arena<Script<N>>) {
        if let Some(script) = self.script.take() {
            scripts.remove(script);
        }
    }

    /// Where it is now. `None` once its carrier is destroyed or removed.
    fn actor(&self, now: Time, queries: &Queries<'_, N>) -> Option<Actor<N>> {
        let carrier = self.source.owner;
        if carrier.is_some_and(|carrier| !queries.bodies.is_alive(carrier)) {
            return None;
        }
        let pose = queries.carrier_pose(carrier);
        let team = self
            .source
            .team
            .or_else(|| queries.bodies.find(carrier?)?.team);
        let in_world = |point: Vector<N>| pose.position + pose.rotation.apply(point);
        Some(Actor {
            slot: None,
            barrel: self.barrel.map(|barrel| barrel.map(in_world)),
            motion: Motion {
                position: in_world(self.position),
                heading: pose.rotation.apply(self.direction),
                speed: 0.0,
            },
            source: Source {
                team,
                ..self.source
            },
            target: self.target,
            damage_scale: self.damage_scale,
            was_redirected: false,
            clock: self.clock,
            now,
        })
    }
}

impl<const N: usize> Patterns<N> {
    /// Adds an emitter that has been checked. `program` is `None` for a pattern in code.
    pub fn add_emitter(
        &mut self,
        spec: &Emitter<N>,
        program: Option<u32>,
        cx: Context<'_, N>,
    ) -> EmitterHandle {
        let source = Source {
            owner: spec.carrier,
            team: spec.team,
            user: spec.user,
            ..Source::NONE
        };
        let values = spec
            .with
            .iter()
            .map(|(name, &value)| (name.as_str().into(), value))
            .collect();
        let emitter = RunningEmitter {
            position: spec.position,
            direction: spec.direction.unit_or(Vector::X),
            target: spec.target,
            parameters: Variables { values },
            code_runs: program.is_none().then_some(0),
            ..RunningEmitter::new(spec.pattern, source, spec.clock)
        };
        let handle = self.insert_emitter(emitter);
        let start = cx.timing.now_on(spec.clock) + Time::from_seconds(spec.delay);
        let random = Random::new(cx.settings.seed, spec.pattern.0.to_bits(), self.added);
        self.start_pattern(handle, program, start, random, cx);
        handle
    }

    /// Starts a weapon's pattern at the muzzle of a shot. It rides on the gun's carrier, and is
    /// removed when it finishes.
    pub fn add_muzzle_emitter(
        &mut self,
        program: u32,
        shot: &Spawn<N>,
        direction: Vector<N>,
        queries: &Queries<'_, N>,
        output: &mut Output<N>,
    ) {
        let cx = queries.cx;
        let name = cx.catalog.program(program).name;
        if self.emitters.len() >= cx.settings.capacity as usize {
            return output.report_fault(cx.timing, name, Fault::FilledThePool);
        }
        let carrier = queries.carrier_pose(shot.source.owner);
        let to_carrier_frame = carrier.rotation.inverse();
        let on_carrier = |point: Vector<N>| to_carrier_frame.apply(point - carrier.position);
        let handle = self.insert_emitter(RunningEmitter {
            position: on_carrier(shot.muzzle()),
            barrel: shot.barrel.map(|barrel| barrel.map(on_carrier)),
            direction: to_carrier_frame.apply(direction),
            target: shot.target,
            damage_scale: shot.damage_scale,
            ..RunningEmitter::new(PatternId(name), shot.source, shot.clock)
        });
        let random = Random::new(cx.settings.seed, name.to_bits(), shot.key);
        self.start_pattern(handle, Some(program), shot.local_time, random, cx);
        self.schedule_emitter(handle, cx.timing, &mut output.queue);
    }

    fn insert_emitter(&mut self, emitter: RunningEmitter<N>) -> EmitterHandle {
        self.added += 1;
        self.emitters.insert(RunningEmitter {
            serial: self.added,
            ..emitter
        })
    }

    /// Starts an emitter's pattern from its beginning. `number` is `None` for a pattern in code.
    pub(super) fn start_pattern(
        &mut self,
        handle: EmitterHandle,
        number: Option<u32>,
        start: Time,
        random: Random,
        cx: Context<'_, N>,
    ) {
        let Some(emitter) = self.emitters.find_mut(handle) else {
            return;
        };
        emitter.source.emitter = Some(handle);
        let key = *emitter
            .script
            .get_or_insert_with(|| self.scripts.allocate());
        let program = number.map(|number| cx.catalog.program(number));
        let is_bulletml = program.is_some_and(|program| program.is_bulletml);
        let start = if is_bulletml {
            start.round_up(Time::FRAME)
        } else {
            start
        };
        let state = ScriptState::new(number.unwrap_or(0), start, random);
        let script = &mut self.scripts[key];
        script.reset(ScriptState {
            bulletml_motion: EMITTER_MOTION,
            ..state
        });

        let Some(program) = program else {
            return;
        };
        for &entry in &program.entries {
            let stack = script.threads.start_root(state.program, entry, start);
            for (name, default) in &program.parameters {
                stack.push(
                    emitter
                        .parameters
                        .get(name.as_str().into())
                        .unwrap_or(*default),
                );
            }
            if !is_bulletml {
                stack.extend(FirePoint::<N>::AHEAD.to_values());
            }
        }
    }

    /// Its bullets fly on. One that has gone with its carrier is no error.
    pub fn remove_emitter(&mut self, handle: EmitterHandle) -> Result<(), Error> {
        if self.orphans.may_have_been(handle) {
            return Ok(());
        }
        self.emitters.remove(handle)?.free_script(&mut self.scripts);
        Ok(())
    }

    /// Queues the emitters and the pending bullets that are due in this tick.
    pub fn schedule(&mut self, timing: &Timing, bodies: &Bodies<N>, queue: &mut Queue) {
        self.orphans.remove_due(|handle| {
            self.emitters.remove(handle)?.free_script(&mut self.scripts);
            Ok(())
        });
        self.schedule_pending(timing, queue);
        for (handle, emitter) in self.emitters.iter() {
            if emitter.source.owner.is_some_and(|it| !bodies.exists(it)) {
                self.orphans.due.push(handle);
                // This is its last chance to report that it has finished.
                queue.push(emitter.turn_at(handle, timing.tick.start));
            } else {
                self.schedule_emitter(handle, timing, queue);
            }
        }
    }

    fn schedule_emitter(&self, handle: EmitterHandle, timing: &Timing, queue: &mut Queue) {
        let Some(emitter) = self.emitters.find(handle) else {
            return;
        };
        let Some(script) = emitter.script else {
            return;
        };
        let due = self.scripts[script].state.due;
        let tick = timing.tick_on(emitter.clock);
        if due.max(tick.start) < tick.end {
            queue.push(emitter.turn_at(handle, timing.world_time(emitter.clock, due)));
        }
    }

    /// Runs the emitter in a slot up to its next wait.
    pub fn run_emitter(&mut self, slot: u32, cx: Context<'_, N>, host: &mut impl ScriptHost<N>) {
        let Some((handle, emitter)) = self.emitters.at(slot as usize) else {
            return;
        };
        let Some(script) = emitter.script else {
            return;
        };
        let source = emitter.source;
        let result = match emitter.actor(self.scripts[script].state.due, &host.queries()) {
            Some(actor) if emitter.code_runs.is_some() => {
                self.run_code(handle, script, actor, cx, host)
            }
            Some(actor) => self.run_script(script, actor, cx, host),
            None => RunResult::Finished,
        };
        if let RunResult::Waiting(_) = result {
            return self.schedule_emitter(handle, cx.timing, &mut host.output().queue);
        }

        if source.gun.is_some() {
            let removed = self.remove_emitter(handle);
            debug_assert!(removed.is_ok(), "a script cannot remove its own emitter");
        } else if let Some(emitter) = self.emitters.find_mut(handle) {
            emitter.free_script(&mut self.scripts);
            host.output().emit(
                cx.timing,
                EventKind::Finished {
                    emitter: handle,
                    user: source.user,
                },
            );
        }
    }
}
