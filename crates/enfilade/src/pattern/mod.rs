//! Runs patterns: on emitters, and as the timelines of projectiles.
//!
//! TOML's steps and BulletML both compile to one program form, which one interpreter runs. This
//! system cannot see a projectile. It acts through a [`ScriptHost`].

mod bulletml;
mod code;
mod emitter;
mod fire;
mod fire_point;
mod formulas;
mod host;
mod hot_swap;
mod interpreter;
mod runner;
mod script;
#[cfg(test)]
mod tests;
mod timelines;
mod tween;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::bulletml::{PendingBullet, Ramp};
pub use self::code::{Firing, Pattern};
pub(crate) use self::emitter::RunningEmitter;
pub(crate) use self::host::{Flight, Launched, ScriptHost};
pub(crate) use self::runner::{Actor, RunResult};
pub(crate) use self::script::{Registers, Script, ScriptState, Thread, ThreadStatus};
pub(crate) use self::timelines::TimelineOwner;
pub(crate) use self::tween::{Tween, Tweened};
use crate::defs::Catalog;
use crate::digest;
use crate::handle::EmitterHandle;
use crate::math::mix;
use crate::store::{Arena, Key, Orphans, Slots, reusing_clone};
use crate::tag::{PatternId, Tag};

/// The state of the pattern system.
#[derive(Default)]
pub(crate) struct Patterns<const N: usize> {
    pub emitters: Slots<EmitterHandle, RunningEmitter<N>>,
    /// The number of emitters that have ever been added.
    pub added: u64,
    pub orphans: Orphans<EmitterHandle>,
    /// Each belongs to one emitter, projectile or pending bullet.
    pub scripts: Arena<Script<N>>,
    /// For the emitters that have no value of their own.
    pub variables: Variables,
    pub pending: Vec<PendingBullet<N>>,
    /// The patterns in code that the game has registered.
    pub code: Arc<BTreeMap<PatternId, Arc<dyn Pattern<N>>>>,
    alarms: timelines::Alarms,
    new_scripts: script::NewScripts<N>,
}
reusing_clone!([const N: usize] Patterns<N> {
    emitters, added, orphans, scripts, variables, pending, code, alarms,
} scratch {
    new_scripts,
});

/// Values by name. There are few, so a list is quickest.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Variables {
    pub values: Vec<(Tag, f64)>,
}
reusing_clone!([] Variables { values });

impl Variables {
    #[inline]
    pub fn get(&self, name: Tag) -> Option<f64> {
        self.values
            .iter()
            .find(|&&(known, _)| known == name)
            .map(|&(_, value)| value)
    }

    pub fn set(&mut self, name: Tag, value: f64) {
        match self.values.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.values.push((name, value)),
        }
    }
}

impl<const N: usize> Patterns<N> {
    /// Its part of the checksum. A script counts as part of its owner, wherever it is kept.
    pub fn digest(&self) -> u64 {
        let script = |key: Option<Key>| key.map(|key| &self.scripts[key]);
        let emitters = (&self.emitters, self.added, &self.orphans);
        let mut hash = digest::of(&(emitters, &self.variables, &self.pending));
        for (_, emitter) in self.emitters.iter() {
            hash = digest::of(&(hash, script(emitter.script)));
        }
        for pending in &self.pending {
            hash = digest::of(&(hash, script(pending.script)));
        }
        for (slot, key) in self.timelines() {
            hash = hash.wrapping_add(mix(digest::of(&(slot, &self.scripts[key]))));
        }
        hash
    }

    /// Whether every script has one owner, and all that they refer to exists.
    pub fn validate(&self, catalog: &Catalog<N>) -> bool {
        let mut emitters = self.emitters.iter().map(|(_, emitter)| emitter);
        let can_launch = |pending: &PendingBullet<N>| {
            (pending.spawn.kind as usize) < catalog.kinds.len()
                && pending.spawn.clock.check().is_ok()
        };
        self.emitters.validate()
            && emitters.all(|emitter| emitter.clock.check().is_ok())
            && self.pending.iter().all(can_launch)
            && self.scripts.validate_owners(
                self.compiled_scripts()
                    .chain(self.scripts_of_emitters(true)),
            )
            && self
                .compiled_scripts()
                .all(|key| self.scripts[key].validate(catalog))
    }

    /// The scripts that run a program, which is all but those of patterns in code.
    pub fn compiled_scripts(&self) -> impl Iterator<Item = Key> {
        let of_bullets = self.pending.iter().filter_map(|pending| pending.script);
        let timelines = self.timelines().map(|(_, key)| key);
        self.scripts_of_emitters(false)
            .chain(of_bullets)
            .chain(timelines)
    }

    fn scripts_of_emitters(&self, is_code: bool) -> impl Iterator<Item = Key> {
        let emitters = self.emitters.iter().map(|(_, emitter)| emitter);
        let chosen = emitters.filter(move |emitter| emitter.code_runs.is_some() == is_code);
        chosen.filter_map(|emitter| emitter.script)
    }

    /// A pattern in code that an emitter runs, and that has not been registered.
    pub fn missing_code(&self) -> Option<PatternId> {
        let is_missing = |emitter: &&RunningEmitter<N>| {
            emitter.code_runs.is_some() && !self.code.contains_key(&emitter.pattern)
        };
        let mut emitters = self.emitters.iter().map(|(_, emitter)| emitter);
        Some(emitters.find(is_missing)?.pattern)
    }
}
