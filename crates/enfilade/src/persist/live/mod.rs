//! Converts between a [`Simulation`] and the stored types of today's format.
//!
//! In each file, `store` goes to the stored types and `restore` comes back. What is restored may
//! have been forged, so `restore` gives `None` for what refers to nothing, and the whole
//! simulation is then validated.

mod assets;
mod bodies;
mod compact;
mod directory;
mod emitters;
mod guns;
mod history;
mod projectiles;
mod scripts;

use std::sync::Arc;

pub(crate) use self::assets::{AssetReader, AssetWriter};
pub(crate) use self::compact::drop_unused_definitions;
use self::directory::Directory;
use super::format_2 as stored;
use super::{damaged, inconsistent};
use crate::collision::Walls;
use crate::defs::Catalog;
use crate::error::Error;
use crate::handle::Handle;
use crate::math::{Coords, Vector};
use crate::projectile::{ForceFields, RunningEffect, RunningEffects, RunningWave};
use crate::step::Simulation;
use crate::store::Slots;
use crate::tick::{ClockState, Timing};
use crate::time::{Span, Time};

pub(super) fn store<const N: usize>(
    simulation: &Simulation<N>,
    assets: &mut AssetWriter<N>,
) -> stored::State<N> {
    let Simulation {
        catalog,
        timing,
        collision,
        projectiles,
        patterns,
        ..
    } = simulation;
    let directory = Directory::new(catalog);
    let clocks = timing.clocks.iter().map(|clock| stored::ClockState {
        scale: clock.scale,
        last_tick: clock.tick.into(),
    });
    let waves = projectiles.waves.iter().map(|running| stored::ActiveWave {
        start: running.start.0,
        wave: running.wave,
    });
    stored::State {
        settings: simulation.settings,
        revisions: assets.add_revisions(catalog),
        ticks: timing.ticks,
        last_tick: timing.tick.into(),
        clocks: clocks.collect(),
        bodies: bodies::store(&collision.bodies),
        time_to_poses: timing.time_to_poses.0,
        history: history::store(&collision.history),
        walls: store_slots(collision.walls.slots(), |_, wall| assets.add_wall(wall)),
        forces: store_slots(&projectiles.forces.fields, |_, force| {
            force.as_ref().clone()
        }),
        waves: waves.collect(),
        projectiles: projectiles::store(simulation, &directory),
        guns: guns::store(&simulation.guns, &directory),
        patterns: emitters::store(patterns, &directory),
        effects: store_effects(&projectiles.effects),
        pending_events: simulation.output.events.clone(),
    }
}

pub(super) fn restore<const N: usize>(
    state: stored::State<N>,
    assets: &stored::Assets<N>,
    reader: &mut AssetReader<N>,
) -> Result<Simulation<N>, Error> {
    let settings = state.settings;
    settings.faults().first().map_err(damaged)?;
    let catalog = assets::restore_catalog(&state.revisions, assets, &settings)?;
    reader.build_walls(&state.walls, assets)?;
    let mut simulation = Simulation::new(settings, catalog);
    restore_systems(&mut simulation, state, reader).map_err(inconsistent)?;
    simulation.validate().map_err(inconsistent)?;
    Ok(simulation)
}

/// The error names the part that could not be restored.
fn restore_systems<const N: usize>(
    simulation: &mut Simulation<N>,
    state: stored::State<N>,
    reader: &AssetReader<N>,
) -> Result<(), &'static str> {
    let catalog: Arc<Catalog<N>> = simulation.catalog.clone();
    let directory = Directory::new(&catalog).with_numbers();

    let clocks = state.clocks.iter().map(|clock| ClockState {
        scale: clock.scale,
        tick: clock.last_tick.into(),
    });
    simulation.timing = Timing {
        ticks: state.ticks,
        tick: state.last_tick.into(),
        now: Time(state.last_tick.end),
        time_to_poses: Time(state.time_to_poses),
        clocks: clocks
            .collect::<Vec<_>>()
            .try_into()
            .map_err(|_| "clocks")?,
    };

    let collision = &mut simulation.collision;
    collision.bodies = bodies::restore(state.bodies).ok_or("bodies")?;
    collision.history = history::restore(state.history).ok_or("bodies")?;
    let walls = restore_slots(state.walls, |index| reader.wall(index)).ok_or("walls")?;
    collision.walls = Arc::new(Walls::from_slots(walls));

    simulation.guns = guns::restore(state.guns, &directory).ok_or("guns")?;
    simulation.patterns = emitters::restore(state.patterns, &directory).ok_or("patterns")?;
    projectiles::restore(state.projectiles, simulation, &directory).ok_or("projectiles")?;

    let projectiles = &mut simulation.projectiles;
    let forces = restore_slots(state.forces, |force| Some(Arc::new(force)));
    projectiles.forces = forces.and_then(ForceFields::from_slots).ok_or("forces")?;
    projectiles.effects = restore_effects(state.effects).ok_or("effects")?;
    for stored::ActiveWave { start, wave } in state.waves {
        projectiles.waves.push(RunningWave {
            start: Time(start),
            wave,
        });
    }
    simulation.output.events = state.pending_events;
    Ok(())
}

fn store_effects<const N: usize>(effects: &RunningEffects<N>) -> stored::Effects<N> {
    let running = effects.running.iter().map(|running| stored::RunningEffect {
        effect: running.effect,
        end: running.stop_time.0,
    });
    stored::Effects {
        running: running.collect(),
        awaiting_flight: effects.awaiting_flight.clone(),
        started: effects.started,
    }
}

fn restore_effects<const N: usize>(effects: stored::Effects<N>) -> Option<RunningEffects<N>> {
    let running = effects.running.iter().map(|running| RunningEffect {
        stop_time: Time(running.end),
        effect: running.effect,
    });
    Some(RunningEffects {
        running: running.collect(),
        awaiting_flight: effects.awaiting_flight,
        started: restore_count(effects.started)?,
    })
}

fn store_slots<H: Handle, T, U>(
    slots: &Slots<H, T>,
    mut store: impl FnMut(H, &T) -> U,
) -> stored::Slots<U> {
    let mut generations = Vec::new();
    let mut values = Vec::new();
    for (handle, value) in slots.entries() {
        generations.push(handle.generation());
        values.push(value.map(|value| store(handle, value)));
    }
    stored::Slots {
        generations,
        values,
        free: slots.free_slots().to_vec(),
    }
}

fn restore_slots<H: Handle, T, U>(
    slots: stored::Slots<U>,
    mut restore: impl FnMut(U) -> Option<T>,
) -> Option<Slots<H, T>> {
    let mut values = Vec::with_capacity(slots.values.len());
    for value in slots.values {
        values.push(match value {
            Some(value) => Some(restore(value)?),
            None => None,
        });
    }
    Slots::from_parts(&slots.generations, values, slots.free)
}

/// For a count that goes on rising. `None` if it is near overflow, which no real world reaches.
fn restore_count(count: u64) -> Option<u64> {
    (count < 1 << 62).then_some(count)
}

fn coords<const N: usize>(vector: Vector<N>) -> Coords {
    vector.0.into()
}

impl From<Span> for stored::Span {
    fn from(span: Span) -> Self {
        Self {
            start: span.start.0,
            end: span.end.0,
        }
    }
}

impl From<stored::Span> for Span {
    fn from(span: stored::Span) -> Self {
        Self {
            start: Time(span.start),
            end: Time(span.end),
        }
    }
}
