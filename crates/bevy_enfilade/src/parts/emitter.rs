//! Emitters.

use std::borrow::Cow;
use std::collections::BTreeMap;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use enfilade::{BodyHandle, Clock, PatternId};

use super::Team;
use super::mount::{Mount, by_name};
use crate::arena::{Arenas, Link, logged};
use crate::poses::Poses;
use crate::reflect::ReflectedClock;

/// Runs a pattern, whose angles count from this entity's +x. The nearest [`Body`](crate::Body) among it and its
/// ancestors carries it. Inserting one starts its pattern afresh, and removing it stops that.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone)]
#[require(Transform)]
#[component(on_insert = start_afresh)]
pub struct Emitter {
    /// The body that it aims at.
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

/// What is inserted may be a copy of one that has started.
fn start_afresh(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut emitter) = world.get_mut::<Emitter>(context.entity) {
        emitter.has_started = false;
    }
}

impl Emitter {
    /// An emitter of the pattern with this name.
    pub fn new(pattern: impl Into<Cow<'static, str>>) -> Self {
        let (target, parameters, delay, clock, has_started) = default();
        Self {
            pattern: pattern.into(),
            target,
            parameters,
            delay,
            clock,
            has_started,
        }
    }

    /// Sets the body that it aims at.
    #[must_use]
    pub fn with_target(self, target: Entity) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    /// Gives one of its pattern's parameters a value.
    #[must_use]
    pub fn with_parameter(mut self, name: impl Into<String>, value: f64) -> Self {
        self.parameters.insert(name.into(), value);
        self
    }

    /// Sets the seconds before it starts.
    #[must_use]
    pub fn with_delay(self, delay: f64) -> Self {
        Self { delay, ..self }
    }

    /// Sets the clock that it and its bullets run on.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }
}

pub(crate) struct EmitterMemo {
    mount: Mount,
    target: Option<BodyHandle>,
}

pub(super) fn sync<const N: usize>(
    mut emitters: Query<(NameOrEntity, &mut Emitter, Option<&Team>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, mut emitter, team) in &mut emitters {
        let Some((frame, open)) = arenas.of(name.entity, &poses) else {
            continue;
        };
        let mount = Mount::of(name.entity, frame, open, &poses);
        let (world, target) = (
            &mut open.world,
            emitter.target.and_then(|target| open.bodies.handle(target)),
        );
        let has_started =
            std::mem::replace(&mut emitter.bypass_change_detection().has_started, true);
        let is_outdated = |link: &mut Link<_, EmitterMemo>| {
            link.memo.mount.carrier != mount.carrier
                || (link.is_refused() && link.memo.mount != mount)
        };
        if open.emitters.visit(name.entity).is_none_or(is_outdated) || !has_started {
            let recipe = enfilade::Emitter {
                carrier: mount.carrier,
                target,
                team: team
                    .map(|team| team.0)
                    .filter(|_| open.bodies.handle(name.entity).is_none()),
                with: emitter.parameters.clone(),
                ..enfilade::Emitter::new(PatternId::from(&*emitter.pattern))
                    .delay(emitter.delay)
                    .clock(emitter.clock)
            };
            let added = world.add_emitter(recipe.at(mount.position()).direction(mount.direction()));
            let added =
                added.map_err(|error| by_name(error, world.arsenal().pattern(&emitter.pattern)));
            let old = open
                .emitters
                .insert(&name, "emitter", added, EmitterMemo { mount, target });
            old.map(|old| world.stop_emitter(old));
        }
        // The library stops an emitter whose carrier is destroyed, and its handle may then be stale.
        let running = open
            .emitters
            .get_mut(name.entity)
            .filter(|&(handle, _)| world.is_emitting(handle).is_ok());
        let Some((handle, memo)) = running else {
            continue;
        };
        if std::mem::replace(&mut memo.mount, mount) != mount {
            logged(
                &name,
                "emitter",
                world.move_emitter(handle, mount.position(), mount.direction()),
            );
        }
        if std::mem::replace(&mut memo.target, target) != target {
            logged(&name, "emitter", world.set_emitter_target(handle, target));
        }
    }
    for (_, open) in arenas.iter() {
        open.emitters
            .sweep()
            .into_iter()
            .for_each(|emitter| _ = open.world.stop_emitter(emitter));
    }
}
