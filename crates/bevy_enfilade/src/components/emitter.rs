//! Emitters, which run bullet patterns.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use enfilade::{BodyHandle, Clock, EmitterHandle, PatternId};

use super::Team;
use super::mount::{Mount, own_team};
use crate::arena::{ArenaState, Arenas, Link, log_error};
use crate::hierarchy::Poses;
use crate::reflect::ReflectedClock;

/// Runs a bullet pattern from this entity. The pattern's angles are measured from the entity's +x.
///
/// Inserting it starts the pattern from the beginning, and removing it stops the pattern. The
/// nearest [`Body`](crate::Body) on this entity or an ancestor carries it, and owns its bullets.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn spawn_boss(mut commands: Commands, player: Single<Entity, With<Controls>>) {
///     let spiral = Emitter::new("spiral").with_target(*player).with_delay(2.0);
///     commands.spawn((Body::circle(40.0), spiral));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[require(Transform)]
#[component(on_insert = mark_unstarted)]
pub struct Emitter {
    /// The entity with the [`Body`](crate::Body) that the pattern aims at.
    #[entities]
    pub target: Option<Entity>,
    pattern: Cow<'static, str>,
    parameters: BTreeMap<String, f64>,
    delay: f64,
    #[reflect(remote = ReflectedClock)]
    clock: Clock,
    #[reflect(ignore, clone)]
    has_started: bool,
}

/// The inserted emitter may be a clone of one that has started.
fn mark_unstarted(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut emitter) = world.get_mut::<Emitter>(context.entity) {
        emitter.has_started = false;
    }
}

impl Emitter {
    /// Makes an emitter of the pattern with this name in the arena's arsenal. A name that is not
    /// there is logged as an error.
    pub fn new(pattern: impl Into<Cow<'static, str>>) -> Self {
        Self {
            target: None,
            pattern: pattern.into(),
            parameters: BTreeMap::new(),
            delay: 0.0,
            clock: default(),
            has_started: false,
        }
    }

    /// Sets the entity with the [`Body`](crate::Body) that the pattern aims at.
    #[must_use]
    pub fn with_target(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    /// Sets one of the pattern's parameters.
    #[must_use]
    pub fn with_parameter(mut self, name: impl Into<String>, value: f64) -> Self {
        self.parameters.insert(name.into(), value);
        self
    }

    /// Sets the time before the pattern starts, in seconds.
    #[must_use]
    pub fn with_delay(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// Sets the clock that the pattern and its bullets run on, so that they can be slowed apart
    /// from the rest of the world.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }
}

/// What the world was last told about an emitter.
pub(crate) struct SyncedEmitter {
    mount: Mount,
    target: Option<BodyHandle>,
}

pub(super) fn sync<const N: usize>(
    mut emitters: Query<(NameOrEntity, &mut Emitter, Option<&Team>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, mut emitter, team) in &mut emitters {
        let Some((arena, state)) = arenas.containing(name.entity, &poses) else {
            continue;
        };
        let mount = Mount::of(name.entity, arena, state, &poses);
        let target = emitter.target.and_then(|body| state.bodies.handle(body));
        let is_outdated = |link: &Link<EmitterHandle, SyncedEmitter>| {
            let has_new_carrier = link.synced.mount.carrier != mount.carrier;
            let should_retry = link.is_rejected() && link.synced.mount != mount;
            has_new_carrier || should_retry || !emitter.has_started
        };
        let wanted = SyncedEmitter { mount, target };
        if state.emitters.visit(name.entity).is_none_or(is_outdated) {
            emitter.bypass_change_detection().has_started = true;
            restart(state, &name, &emitter, team, wanted);
        } else {
            send_changes(state, &name, wanted);
        }
    }
    for (_, state) in arenas.iter_mut() {
        for emitter in state.emitters.remove_unvisited() {
            // It may have stopped already.
            state.world.stop_emitter(emitter).ok();
        }
    }
}

/// Adds an entity's emitter to the world, in place of any that it had.
fn restart<const N: usize>(
    state: &mut ArenaState<N>,
    name: &NameOrEntityItem,
    emitter: &Emitter,
    team: Option<&Team>,
    wanted: SyncedEmitter,
) {
    let mut definition = enfilade::Emitter::new(PatternId::from(&*emitter.pattern))
        .at(wanted.mount.position())
        .direction(wanted.mount.direction())
        .delay(emitter.delay)
        .clock(emitter.clock);
    definition.carrier = wanted.mount.carrier;
    definition.target = wanted.target;
    definition.team = own_team(name.entity, team, state);
    definition.with = emitter.parameters.clone();

    let world = &mut state.world;
    let added = world.add_emitter(definition);
    if let Some(old) = state.emitters.insert(name, "emitter", added, wanted) {
        world.stop_emitter(old).ok();
    }
}

fn send_changes<const N: usize>(
    state: &mut ArenaState<N>,
    name: &NameOrEntityItem,
    wanted: SyncedEmitter,
) {
    let world = &mut state.world;
    let Some((handle, synced)) = state.emitters.get_mut(name.entity) else {
        return;
    };
    // The library stops an emitter whose carrier is destroyed, and its handle may then be stale.
    if world.is_emitting(handle).is_err() {
        return;
    }
    if synced.mount != wanted.mount {
        let moved = world.move_emitter(handle, wanted.mount.position(), wanted.mount.direction());
        log_error(name, "emitter", moved);
    }
    if synced.target != wanted.target {
        let aimed = world.set_emitter_target(handle, wanted.target);
        log_error(name, "emitter", aimed);
    }
    *synced = wanted;
}
