//! Stores and restores emitters, and the bullets that they have left pending.

use super::projectiles::restore_source;
use super::{Directory, coords, restore_count, restore_slots, scripts, store_slots, stored};
use crate::flight::Motion;
use crate::pattern::{Patterns, PendingBullet, RunningEmitter, Variables};
use crate::tick::{Barrel, Spawn};
use crate::time::Time;

pub(super) fn store<const N: usize>(
    patterns: &Patterns<N>,
    directory: &Directory<'_>,
) -> stored::Patterns {
    let pending_shots = patterns
        .pending
        .iter()
        .map(|bullet| store_pending(bullet, patterns, directory));
    stored::Patterns {
        emitters: store_slots(&patterns.emitters, |_, emitter| {
            store_emitter(emitter, patterns, directory)
        }),
        added: patterns.added,
        orphans: patterns.orphans.due.clone(),
        removed_orphans: patterns.orphans.removed.clone(),
        variables: patterns.variables.values.clone(),
        pending_shots: pending_shots.collect(),
    }
}

pub(super) fn restore<const N: usize>(
    stored: stored::Patterns,
    directory: &Directory<'_>,
) -> Option<Patterns<N>> {
    let mut patterns = Patterns::default();
    patterns.added = restore_count(stored.added)?;
    patterns.orphans.due = stored.orphans;
    patterns.orphans.removed = stored.removed_orphans;
    patterns.variables.values = stored.variables;
    patterns.emitters = restore_slots(stored.emitters, |emitter| {
        restore_emitter(emitter, &mut patterns, directory)
    })?;
    for shot in stored.pending_shots {
        let bullet = restore_pending(shot, &mut patterns, directory)?;
        patterns.pending.push(bullet);
    }
    Some(patterns)
}

fn store_emitter<const N: usize>(
    emitter: &RunningEmitter<N>,
    patterns: &Patterns<N>,
    directory: &Directory<'_>,
) -> stored::Emitter {
    let custom = emitter.code_runs.map(|runs| stored::CustomPattern {
        runs,
        state: emitter.code_state.clone(),
    });
    let script = emitter.script.map(|key| match custom {
        Some(_) => scripts::store_without_steps(&patterns.scripts[key]),
        None => scripts::store(&patterns.scripts[key], directory),
    });
    stored::Emitter {
        pattern: emitter.pattern,
        serial: emitter.serial,
        position: coords(emitter.position),
        direction: coords(emitter.direction),
        barrel: emitter.barrel.map(store_barrel),
        source: emitter.source.into(),
        user: emitter.source.user,
        target: emitter.target,
        damage_scale: emitter.damage_scale,
        clock: emitter.clock,
        parameters: emitter.parameters.values.clone(),
        variables: emitter.variables.values.clone(),
        custom,
        script,
    }
}

fn restore_emitter<const N: usize>(
    emitter: stored::Emitter,
    patterns: &mut Patterns<N>,
    directory: &Directory<'_>,
) -> Option<RunningEmitter<N>> {
    let script = match (emitter.script, &emitter.custom) {
        (Some(script), Some(_)) => Some(scripts::restore_without_steps(&script, patterns)?),
        (Some(script), None) => Some(scripts::restore(script, patterns, directory)?),
        (None, _) => None,
    };
    let code_runs = match &emitter.custom {
        Some(custom) => Some(restore_count(custom.runs)?),
        None => None,
    };
    Some(RunningEmitter {
        pattern: emitter.pattern,
        serial: emitter.serial,
        position: emitter.position.vector(),
        direction: emitter.direction.vector(),
        barrel: emitter.barrel.map(restore_barrel),
        source: restore_source(emitter.source, emitter.user),
        target: emitter.target,
        damage_scale: emitter.damage_scale,
        clock: emitter.clock,
        script,
        parameters: Variables {
            values: emitter.parameters,
        },
        variables: Variables {
            values: emitter.variables,
        },
        code_runs,
        code_state: emitter
            .custom
            .map(|custom| custom.state)
            .unwrap_or_default(),
    })
}

/// BulletML sets none of the other fields of a [`Spawn`].
fn store_pending<const N: usize>(
    bullet: &PendingBullet<N>,
    patterns: &Patterns<N>,
    directory: &Directory<'_>,
) -> stored::PendingShot {
    let spawn = &bullet.spawn;
    stored::PendingShot {
        definition: directory.projectiles[spawn.kind as usize],
        clock: spawn.clock,
        time: spawn.local_time.0,
        position: coords(spawn.motion.position),
        heading: coords(spawn.motion.heading),
        speed: spawn.motion.speed,
        barrel: spawn.barrel.map(store_barrel),
        source: spawn.source.into(),
        user: spawn.source.user,
        key: spawn.key,
        target: spawn.target,
        damage_scale: spawn.damage_scale,
        script: bullet
            .script
            .map(|key| scripts::store(&patterns.scripts[key], directory)),
        parent_pattern: bullet.parent_pattern,
    }
}

fn restore_pending<const N: usize>(
    shot: stored::PendingShot,
    patterns: &mut Patterns<N>,
    directory: &Directory<'_>,
) -> Option<PendingBullet<N>> {
    let script = match shot.script {
        Some(script) => Some(scripts::restore(script, patterns, directory)?),
        None => None,
    };
    let kind = directory.kind_number(shot.definition)?;
    let motion = Motion {
        position: shot.position.vector(),
        heading: shot.heading.vector(),
        speed: shot.speed,
    };
    let spawn = Spawn {
        source: restore_source(shot.source, shot.user),
        key: shot.key,
        target: shot.target,
        damage_scale: shot.damage_scale,
        is_scripted: script.is_some(),
        barrel: shot.barrel.map(restore_barrel),
        ..Spawn::new(kind, motion, shot.clock, Time(shot.time))
    };
    Some(PendingBullet {
        spawn,
        script,
        parent_pattern: shot.parent_pattern,
    })
}

fn store_barrel<const N: usize>(barrel: Barrel<N>) -> stored::Barrel {
    stored::Barrel {
        pivot: coords(barrel.pivot),
        muzzle: coords(barrel.muzzle),
        rewind: barrel.rewind.0,
    }
}

fn restore_barrel<const N: usize>(barrel: stored::Barrel) -> Barrel<N> {
    Barrel {
        pivot: barrel.pivot.vector(),
        muzzle: barrel.muzzle.vector(),
        rewind: Time(barrel.rewind),
    }
}
