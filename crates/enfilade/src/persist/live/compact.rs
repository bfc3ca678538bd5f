//! Frees the definitions that nothing uses.
//!
//! That changes the numbers of all the rest. Guns, scripts and projectiles are stored by name, so
//! storing them and restoring them with the smaller catalog gives each its new number.

use std::mem::take;

use super::{Directory, emitters, guns, projectiles};
use crate::defs::{Catalog, Usage};
use crate::step::Simulation;

/// It is worth the work only if the unused bytes are at least the needed ones divided by this.
const LEAST_GAIN_DIVISOR: usize = 4;

/// Between steps. What it does follows from the state alone, so every peer does the same.
pub(crate) fn drop_unused_definitions<const N: usize>(simulation: &mut Simulation<N>) {
    let catalog = &simulation.catalog;
    let needed = usage(simulation).needed();
    let needed_bytes: usize = needed.iter().map(|&index| catalog.bytes_of(index)).sum();
    if catalog.bytes() - needed_bytes <= needed_bytes / LEAST_GAIN_DIVISOR {
        return;
    }
    let Some(mut compact) = with_revisions(simulation, &needed) else {
        return;
    };
    compact.copy_extensions(simulation);
    compact.projectiles.effects = take(&mut simulation.projectiles.effects);
    compact.projectiles.forces = take(&mut simulation.projectiles.forces);
    compact.projectiles.waves = take(&mut simulation.projectiles.waves);
    simulation.catalog = compact.catalog;
    simulation.guns = compact.guns;
    simulation.patterns = compact.patterns;
    simulation.projectiles = compact.projectiles;
    debug_assert_eq!(simulation.validate(), Ok(()));
}

fn usage<const N: usize>(simulation: &Simulation<N>) -> Usage<'_, N> {
    let Simulation {
        projectiles,
        patterns,
        ..
    } = simulation;
    let mut usage = Usage::new(&simulation.catalog);
    for (_, gun) in simulation.guns.slots.iter() {
        usage.add_weapon(gun.weapon);
    }
    for slot in projectiles.live_slots() {
        usage.add_kind(projectiles.group(slot).kind);
    }
    for bullet in &patterns.pending {
        usage.add_kind(bullet.spawn.kind);
    }
    for script in patterns.compiled_scripts() {
        usage.add_program(patterns.scripts[script].state.program);
    }
    usage
}

/// A simulation with just some of another's revisions, and its guns, patterns and projectiles.
/// `None` if those revisions do not stand alone, as when they reserve more than the capacity.
fn with_revisions<const N: usize>(old: &Simulation<N>, indexes: &[u32]) -> Option<Simulation<N>> {
    let revision = |&index: &u32| old.catalog.revisions[index as usize].1.clone();
    let catalog = Catalog::new(indexes.iter().map(revision), &old.settings).ok()?;
    let mut new = Simulation::new(old.settings, catalog);
    let catalog = new.catalog.clone();
    let from = &Directory::new(&old.catalog);
    let to = &Directory::with_indexes(&catalog, &mut indexes.iter().copied()).with_numbers();

    new.guns = guns::restore(guns::store(&old.guns, from), to)?;
    new.patterns = emitters::restore(emitters::store(&old.patterns, from), to)?;
    let table = projectiles::store(old, from);
    projectiles::restore(table, &mut new, to)?;
    Some(new)
}
