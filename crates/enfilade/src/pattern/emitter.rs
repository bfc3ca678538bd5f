//! Emitters: what runs a pattern in a world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::formation::Place;
use super::runner::{Actor, Outcome};
use super::script::{Core, Script};
use crate::check::{self, Faults};
use crate::handle::{Arena, Handle, Key, Slots, reusing_clone};
use crate::math::Random;
use crate::projectile::{Motion, Source};
use crate::step::{Cursor, Rank, Spawn};
use crate::time::Time;
use crate::world::Catalog;
use crate::{BodyHandle, Clock, EmitterHandle, EventKind, Fault, PatternId, Tag, Vector, World};

/// A pattern, and where it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Emitter<const N: usize> {
    /// What it runs: a pattern of the arsenal's, or one that has been registered.
    pub pattern: PatternId,
    /// The body that it rides on, which owns its bullets. It stops when that is destroyed.
    pub carrier: Option<BodyHandle>,
    /// Where it is; in the carrier's frame, if it has one.
    #[serde(default)]
    pub position: Vector<N>,
    /// Where its angles count from; in the carrier's frame, if it has one. +x by default.
    #[serde(default = "crate::weapon::forward::<N>")]
    pub direction: Vector<N>,
    /// What it aims at.
    pub target: Option<BodyHandle>,
    /// In place of its carrier's.
    pub team: Option<Tag>,
    /// The seconds before it starts.
    #[serde(default)]
    pub delay: f64,
    /// Values for its pattern's parameters.
    #[serde(default)]
    pub with: BTreeMap<String, f64>,
    /// The clock that it and its bullets run on.
    #[serde(default)]
    pub clock: Clock,
    /// Yours, reported in its events and passed on to its bullets.
    #[serde(default)]
    pub user: u64,
}

impl<const N: usize> Emitter<N> {
    /// An emitter at the origin.
    pub fn new(pattern: PatternId) -> Self {
        let (position, direction, with, clock) =
            (Vector::ZERO, Vector::X, BTreeMap::new(), Clock::default());
        Self {
            pattern,
            carrier: None,
            position,
            direction,
            target: None,
            team: None,
            delay: 0.0,
            with,
            clock,
            user: 0,
        }
    }

    /// Sets its position.
    pub fn at(self, position: impl Into<Vector<N>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    /// Gives one of its pattern's parameters a value.
    pub fn with(mut self, parameter: &str, value: f64) -> Self {
        self.with.insert(parameter.to_owned(), value);
        self
    }

    crate::setters! {
        carrier: some BodyHandle,
        direction: plain impl Into<Vector<N>>,
        target: some BodyHandle,
        team: some impl Into<Tag>,
        delay: plain f64,
        clock: plain Clock,
        user: plain u64,
    }

    /// `parameters` are the names of its pattern's.
    pub(crate) fn faults<'a>(&self, parameters: impl Iterator<Item = &'a str> + Clone) -> Faults {
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::direction("direction", self.direction).map(drop),
            check::seconds("delay", self.delay),
            self.clock.check(),
        ]);
        faults.each(
            "with",
            self.with.iter().map(|entry| (entry.0, entry)),
            |(name, &value)| {
                let is_known = parameters.clone().any(|known| known == name);
                let known = if is_known {
                    Ok(())
                } else {
                    Err(crate::Error::unknown("parameter", name, parameters.clone()))
                };
                Faults::of([known.and(check::number("", value))])
            },
        );
        faults
    }
}

/// An emitter in a world.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Emitting<const N: usize> {
    pub mount: Mount<N>,
    /// Its parameters as they were given, to start it again after a hot swap.
    pub with: Vec<(Tag, f64)>,
    pub variables: Vec<(Tag, f64)>,
    /// For a pattern in code.
    pub state: Vec<u8>,
}
reusing_clone!([const N: usize] Emitting<N> { mount, with, variables, state });

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Mount<const N: usize> {
    pub pattern: PatternId,
    /// Its place in the order of adding.
    pub serial: u64,
    pub position: Vector<N>,
    pub direction: Vector<N>,
    pub source: Source,
    pub target: Option<BodyHandle>,
    pub power: f32,
    pub clock: Clock,
    /// `None` once it has finished.
    pub script: Option<Key>,
    /// For a pattern in code, the times that it has run.
    pub runs: Option<u64>,
}

/// A BulletML bullet that waits for the end of its frame.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Pending<const N: usize> {
    spawn: Spawn<N>,
    script: Option<Key>,
    /// The name of its pattern, if another bullet fired it.
    parent: Option<Tag>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Patterns<const N: usize> {
    pub emitters: Slots<EmitterHandle, Emitting<N>>,
    /// Boxed, so that one is cheap to take out while it runs.
    pub scripts: Arena<Box<Script<N>>>,
    pub variables: Vec<(Tag, f64)>,
    pending: Vec<Pending<N>>,
    added: u64,
    #[serde(skip)]
    pub(super) alarms: super::alarms::Alarms,
}
reusing_clone!([const N: usize] Patterns<N> { emitters, scripts, variables, pending, added, alarms });

impl<const N: usize> Patterns<N> {
    pub(super) fn variable(&self, emitter: Option<EmitterHandle>, name: Tag) -> Option<f64> {
        let own = emitter
            .and_then(|emitter| self.emitters.find(emitter))
            .map_or(&[][..], |emitter| &emitter.variables);
        own.iter()
            .chain(&self.variables)
            .find(|(known, _)| *known == name)
            .map(|&(_, value)| value)
    }

    /// Whether a set that was stored holds together, given the scripts that projectiles hold.
    pub(crate) fn is_sound(
        &self,
        catalog: &Catalog<N>,
        of_projectiles: impl Iterator<Item = Key>,
    ) -> bool {
        let mounts = || self.emitters.iter().map(|(_, emitter)| emitter.mount);
        let mut programmed: Vec<Key> = of_projectiles
            .chain(self.pending.iter().filter_map(|pending| pending.script))
            .collect();
        programmed.extend(
            mounts()
                .filter(|mount| mount.runs.is_none())
                .filter_map(|mount| mount.script),
        );
        let in_code = mounts()
            .filter(|mount| mount.runs.is_some())
            .filter_map(|mount| mount.script);
        let is_launchable = |spawn: &Spawn<N>| {
            (spawn.kind as usize) < catalog.kinds.len() && spawn.clock.check().is_ok()
        };
        self.emitters.validate()
            && mounts().all(|mount| mount.clock.check().is_ok())
            && self
                .pending
                .iter()
                .all(|pending| is_launchable(&pending.spawn))
            && self
                .scripts
                .validate_owners(programmed.iter().copied().chain(in_code))
            && programmed.iter().all(|&key| {
                let script = &self.scripts[key];
                let programs = script
                    .threads
                    .iter()
                    .map(|thread| thread.registers.program)
                    .chain([script.core.program]);
                programs
                    .max()
                    .is_some_and(|last| (last as usize) < catalog.programs.len())
            })
    }

    /// Drops the bullets that an emitter has fired and that have not yet appeared.
    pub(crate) fn forget_bullets_of(&mut self, emitter: EmitterHandle) {
        for pending in self
            .pending
            .extract_if(.., |pending| pending.spawn.source.emitter == Some(emitter))
        {
            pending
                .script
                .into_iter()
                .for_each(|script| self.scripts.remove(script));
        }
    }
}

impl<const N: usize> World<N> {
    /// Adds an emitter. `program` is `None` for a pattern in code.
    pub(crate) fn mount(
        &mut self,
        mount: Mount<N>,
        program: Option<u32>,
        with: Vec<(Tag, f64)>,
        start: Time,
        key: Option<u64>,
    ) -> EmitterHandle {
        self.patterns.added += 1;
        let mount = Mount {
            serial: self.patterns.added,
            runs: program.is_none().then_some(0),
            ..mount
        };
        let handle = self.patterns.emitters.insert(Emitting {
            mount,
            with,
            variables: Vec::new(),
            state: Vec::new(),
        });
        self.start_pattern(
            handle,
            program,
            start,
            Random::new(
                self.settings.seed,
                mount.pattern.0.to_bits(),
                key.unwrap_or(mount.serial),
            ),
        );
        handle
    }

    pub(crate) fn start_pattern(
        &mut self,
        handle: EmitterHandle,
        number: Option<u32>,
        start: Time,
        random: Random,
    ) -> Option<()> {
        self.patterns
            .emitters
            .find_mut(handle)?
            .mount
            .script
            .take()
            .into_iter()
            .for_each(|old| self.patterns.scripts.remove(old));
        let program = number.map(|number| self.catalog.program(number).clone());
        let is_bulletml = program.as_ref().is_some_and(|program| program.is_bulletml);
        let start = if is_bulletml {
            start.round_up(Time::FRAME)
        } else {
            start
        };
        let core = Core {
            program: number.unwrap_or(0),
            wake: start,
            started: start,
            random,
            pose: [180.0, 0.0, 0.0, 0.0],
            ..Core::default()
        };
        let key = self.new_script(core).0;
        let emitter = self.patterns.emitters.find_mut(handle)?;
        (emitter.mount.script, emitter.mount.source.emitter) = (Some(key), Some(handle));
        let program = program?;
        for &entry in &program.entries {
            let values = &mut self.patterns.scripts[key]
                .start(core.program, entry, start, None)
                .values;
            let given = |name: &str| {
                emitter
                    .with
                    .iter()
                    .find(|(given, _)| *given == name.into())
                    .map(|&(_, value)| value)
            };
            values.extend(
                program
                    .parameters
                    .iter()
                    .map(|(name, default)| given(name).unwrap_or(*default)),
            );
            values.extend(
                Place::<N>::START
                    .to_values()
                    .into_iter()
                    .filter(|_| !is_bulletml),
            );
        }
        Some(())
    }

    /// Starts a weapon's pattern at its muzzle, riding on its carrier.
    pub(crate) fn fire_pattern(&mut self, program: u32, shot: &Spawn<N>, direction: Vector<N>) {
        let Spawn {
            source,
            target,
            power,
            clock,
            ..
        } = *shot;
        let (origin, rotation) = source
            .owner
            .map(|owner| self.bodies.pose(owner, self.timing.share()))
            .unwrap_or_default();
        let (position, direction) = (
            rotation
                .inverse()
                .apply(shot.motion.position + shot.muzzle - origin),
            rotation.inverse().apply(direction),
        );
        let pattern = PatternId(self.catalog.program(program).name);
        let mount = Mount {
            pattern,
            serial: 0,
            position,
            direction,
            source,
            target,
            power,
            clock,
            script: None,
            runs: None,
        };
        if self.patterns.emitters.len() >= self.settings.capacity as usize {
            return self.report(pattern.0, Fault::FilledThePool);
        }
        let handle = self.mount(
            mount,
            Some(program),
            Vec::new(),
            shot.local,
            Some(shot.lineage),
        );
        self.schedule_emitter(handle.slot());
    }

    pub(super) fn launch_later(
        &mut self,
        spawn: Spawn<N>,
        script: Option<Key>,
        parent: Option<Tag>,
    ) {
        self.patterns.pending.push(Pending {
            spawn,
            script,
            parent,
        });
        self.schedule_launch(self.patterns.pending.len() - 1);
    }

    fn schedule_launch(&mut self, index: usize) {
        let Spawn { clock, local, .. } = self.patterns.pending[index].spawn;
        if local <= self.timing.on(clock).end {
            self.scratch.queue.schedule(
                self.timing.world_time(clock, local),
                Rank::Launch,
                index as u64,
                index as u32,
            );
        }
    }

    fn schedule_emitter(&mut self, slot: usize) -> Option<()> {
        let Mount {
            script,
            clock,
            serial,
            ..
        } = self.patterns.emitters.at(slot)?.1.mount;
        let (wake, tick) = (self.patterns.scripts[script?].wake(), self.timing.on(clock));
        (wake.max(tick.start) < tick.end).then(|| {
            self.scratch.queue.schedule(
                self.timing.world_time(clock, wake),
                Rank::Emitter,
                serial,
                slot as u32,
            )
        })
    }

    pub(crate) fn schedule_patterns(&mut self) {
        (0..self.patterns.pending.len()).for_each(|index| self.schedule_launch(index));
        (0..self.patterns.emitters.slot_count()).for_each(|slot| _ = self.schedule_emitter(slot));
    }

    pub(crate) fn commit_launch(&mut self, index: u32) {
        let Pending {
            spawn,
            script,
            parent,
        } = self.patterns.pending[index as usize];
        let Some(slot) = self.spawn(&spawn) else {
            parent
                .into_iter()
                .for_each(|name| self.report(name, Fault::FilledThePool));
            return script
                .into_iter()
                .for_each(|script| self.patterns.scripts.remove(script));
        };
        script
            .into_iter()
            .for_each(|script| self.attach_script(slot, script));
        self.fly_on(slot, Cursor::at(self.timing.now, spawn.local));
    }

    pub(crate) fn settle_patterns(&mut self) {
        self.patterns
            .pending
            .retain(|pending| pending.spawn.local > self.timing.on(pending.spawn.clock).end);
    }

    pub(crate) fn commit_emitter(&mut self, catalog: &Catalog<N>, slot: u32) -> Option<()> {
        let (handle, &Emitting { mount, .. }) = self.patterns.emitters.at(slot as usize)?;
        let (
            Mount {
                source,
                target,
                power,
                clock,
                ..
            },
            key,
        ) = (mount, mount.script?);
        let outcome = if source
            .owner
            .is_none_or(|carrier| self.bodies.is_alive(carrier))
        {
            let (origin, rotation) = source
                .owner
                .map(|carrier| self.bodies.pose(carrier, self.timing.share()))
                .unwrap_or_default();
            let motion = Motion {
                position: origin + rotation.apply(mount.position),
                heading: rotation.apply(mount.direction),
                speed: 0.0,
            };
            let team = source
                .team
                .or_else(|| self.bodies.slots.find(source.owner?)?.team);
            let (source, now) = (Source { team, ..source }, self.patterns.scripts[key].wake());
            let actor = Actor {
                slot: None,
                motion,
                source,
                target,
                carrier: source.owner,
                power,
                clock,
                now,
            };
            if mount.runs.is_some() {
                self.run_code(handle, key, actor)
            } else {
                self.run_script(catalog, key, actor)
            }
        } else {
            Outcome::Finished
        };
        if outcome == Outcome::Waiting {
            return self.schedule_emitter(slot as usize);
        }
        self.patterns.scripts.remove(key);
        self.patterns.emitters.find_mut(handle)?.mount.script = None;
        if source.gun.is_some() {
            return self.patterns.emitters.remove(handle).ok().map(drop);
        }
        self.emit(EventKind::Finished {
            emitter: handle,
            user: source.user,
        });
        Some(())
    }
}
