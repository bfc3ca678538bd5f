//! Opens format 1, by migrating it to format 2. Nothing else knows its layout.
//!
//! `tests/stored/format-1` holds files that show that this is right.

mod addresses;
mod bodies;
pub(super) mod envelope;
mod guns;
mod layout;
mod numbering;
mod projectiles;
mod repeats;
mod scripts;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::layout as old;
use self::numbering::{Additions, Numbering};
use self::scripts::Scripts;
use super::format_2 as new;
use super::msgpack::{Encoded, MaybeNonFinite, decode, encode};
use super::{damaged, inconsistent};
use crate::error::Error;

pub(super) fn open_save<const N: usize>(body: &[u8]) -> Result<new::Save<N>, Error> {
    let save: old::Save<N> = decode(body)?;
    let (assets, indexes) = migrate_assets(save.assets)?;
    let additions: Vec<_> = assets.revisions.0.iter().map(Additions::new).collect();
    let state = migrate_state(save.state, &indexes, &additions)?;
    Ok(new::Save { assets, state })
}

pub(super) fn open_replay<const N: usize>(body: &[u8]) -> Result<new::Replay<N>, Error> {
    migrate_replay(decode(body)?)
}

fn migrate_replay<const N: usize>(replay: old::Replay<N>) -> Result<new::Replay<N>, Error> {
    let (assets, indexes) = migrate_assets(replay.assets)?;
    let additions: Vec<_> = assets.revisions.0.iter().map(Additions::new).collect();
    let mut keyframes = Vec::new();
    for keyframe in replay.keyframes {
        let state = migrate_state::<N>(decode(&keyframe.state.0)?, &indexes, &additions)?;
        keyframes.push(new::Keyframe {
            entries_before: keyframe.entry,
            ticks_before: keyframe.tick,
            is_cut: keyframe.is_cut,
            state: Encoded(encode(&state)),
        });
    }
    let mut entries = replay.entries;
    for entry in &mut entries {
        migrate_entry::<N>(entry)?;
    }
    Ok(new::Replay {
        ticks: replay.ticks,
        assets,
        entries,
        keyframes,
    })
}

fn migrate_entry<const N: usize>(entry: &mut Encoded) -> Result<(), Error> {
    let MaybeNonFinite(old::Entry::<N>::Call(call)) = decode(&entry.0)? else {
        return Ok(());
    };
    let call = match call {
        old::Call::ChangeProjectile(projectile, change) => {
            new::Call::ChangeProjectile(projectile, change.into())
        }
        old::Call::RestoreGun(gun, cycle) => new::Call::RestoreGun(gun, cycle.into()),
        old::Call::Define(layer) => new::Call::Define(layer.into()),
        old::Call::Unchanged => return Ok(()),
    };
    entry.0 = encode(&new::Entry::Call(call));
    Ok(())
}

/// Format 2's index of each asset, by format 1's hash of it.
struct AssetIndexes {
    revisions: BTreeMap<u64, u32>,
    walls: BTreeMap<u64, u32>,
}

fn migrate_assets<const N: usize>(
    assets: old::Assets<N>,
) -> Result<(new::Assets<N>, AssetIndexes), Error> {
    let indexes = AssetIndexes {
        revisions: assets.layers.0.keys().copied().zip(0..).collect(),
        walls: assets.walls.keys().copied().zip(0..).collect(),
    };
    let mut revisions = Vec::new();
    for layer in assets.layers.0.into_values() {
        let revision = layer.into();
        // Counting addresses relies on BulletML that is well formed.
        if let new::Revision::Arsenal(definitions) = &revision {
            definitions.check(None).map_err(damaged)?;
        }
        revisions.push(revision);
    }
    let walls = assets.walls.into_values().collect();
    Ok((
        new::Assets {
            revisions: MaybeNonFinite(revisions),
            walls,
        },
        indexes,
    ))
}

impl From<old::Layer> for new::Revision {
    fn from(layer: old::Layer) -> Self {
        match layer {
            old::Layer::Arsenal(mut definitions) => {
                let patterns = Arc::make_mut(&mut definitions).patterns.values_mut();
                for document in patterns.filter_map(|pattern| pattern.bulletml.as_mut()) {
                    repeats::blank_skipped_faults(document);
                }
                Self::Arsenal(definitions)
            }
            old::Layer::Derived(derived) => {
                let (name, weapon, projectile) = *derived;
                Self::DerivedWeapon(Box::new(new::DerivedWeapon {
                    name,
                    weapon,
                    projectile,
                }))
            }
        }
    }
}

fn migrate_state<const N: usize>(
    state: old::State<N>,
    indexes: &AssetIndexes,
    additions: &[Additions<'_>],
) -> Result<new::State<N>, Error> {
    let mut revisions = Vec::new();
    for hash in &state.layers {
        revisions.push(
            *indexes
                .revisions
                .get(hash)
                .ok_or_else(|| inconsistent("definitions"))?,
        );
    }
    let in_order = revisions.iter().map(|&index| &additions[index as usize]);
    let mut scripts = Scripts {
        records: state.patterns.scripts,
        numbering: Numbering::new(in_order.collect()),
    };

    let mut history = Vec::new();
    for moment in state.history.moments {
        history.push(bodies::migrate_past(moment).ok_or_else(|| inconsistent("bodies"))?);
    }
    let bodies = bodies::migrate(state.bodies);
    let walls = state
        .walls
        .migrate(|_, hash| indexes.walls.get(&hash).copied());
    let forces = state.forces.migrate(|_, force| Some(force));
    let guns = guns::migrate(state.guns, &scripts.numbering);
    let projectiles = projectiles::migrate(state.pool, &mut scripts);
    let emitters = state
        .patterns
        .emitters
        .migrate(|_, emitter| scripts.emitter(emitter));
    let pending = state.patterns.pending.into_iter();
    let pending_shots: Option<_> = pending.map(|shot| scripts.pending_shot(shot)).collect();

    let clock = |(scale, last_tick)| new::ClockState { scale, last_tick };
    let wave = |(start, wave)| new::ActiveWave { start, wave };
    let effect = |(end, effect)| new::RunningEffect { effect, end };
    Ok(new::State {
        settings: state.settings,
        revisions,
        ticks: state.timing.ticks,
        last_tick: state.timing.tick,
        clocks: state.timing.clocks.into_iter().map(clock).collect(),
        bodies: bodies.ok_or_else(|| inconsistent("bodies"))?,
        time_to_poses: 0,
        history,
        walls: walls.ok_or_else(|| inconsistent("walls"))?,
        forces: forces.ok_or_else(|| inconsistent("forces"))?,
        waves: state.waves.into_iter().map(wave).collect(),
        projectiles: projectiles.ok_or_else(|| inconsistent("projectiles"))?,
        guns: guns.ok_or_else(|| inconsistent("guns"))?,
        patterns: new::Patterns {
            emitters: emitters.ok_or_else(|| inconsistent("patterns"))?,
            added: state.patterns.added,
            orphans: Vec::new(),
            removed_orphans: Vec::new(),
            variables: state.patterns.variables,
            pending_shots: pending_shots.ok_or_else(|| inconsistent("patterns"))?,
        },
        effects: new::Effects {
            running: state.showings.running.into_iter().map(effect).collect(),
            awaiting_flight: state.showings.expected,
            started: state.showings.started,
        },
        pending_events: state.early_events,
    })
}

impl<T> old::Slots<T> {
    /// `convert` is given each value with its slot. `None` if it gives `None` for any.
    fn migrate<U>(self, mut convert: impl FnMut(usize, T) -> Option<U>) -> Option<new::Slots<U>> {
        let mut values = Vec::with_capacity(self.values.len());
        for (slot, value) in self.values.into_iter().enumerate() {
            values.push(match value {
                Some(value) => Some(convert(slot, value)?),
                None => None,
            });
        }
        let generations = self
            .handles
            .iter()
            .map(|handle| handle.generation)
            .collect();
        Some(new::Slots {
            generations,
            values,
            free: self.free,
        })
    }
}

impl<T> old::Arena<T> {
    /// `None` if there is no such record, or another owner has taken it.
    fn take(&mut self, key: old::Key) -> Option<T> {
        self.records.get_mut(key.get() as usize - 1)?.take()
    }
}
