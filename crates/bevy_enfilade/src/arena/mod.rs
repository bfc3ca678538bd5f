//! Arenas: the worlds that the plugin owns.

mod links;
mod open;
mod report;
#[cfg(feature = "view")]
mod show;
mod step;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use enfilade::{BodyHandle, EmitterHandle, Event, GunHandle, Settings, Target, WallHandle};
pub(crate) use links::{Arenas, Link, Links, logged};
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
pub(crate) use step::Hosted;

use crate::parts::{self, BodyMemo, EmitterMemo, GunMemo};
use crate::{ArsenalAsset, EnfiladeSystems};

pub(crate) fn add<const N: usize>(app: &mut App, schedule: InternedScheduleLabel) {
    let fixed = [
        FixedFirst.intern(),
        FixedPreUpdate.intern(),
        FixedUpdate.intern(),
        FixedPostUpdate.intern(),
        FixedLast.intern(),
    ];
    let reporting = (parts::write_back::<N>(), report::report::<N>).chain();
    app.insert_resource(Pace {
        is_fixed: fixed.contains(&schedule),
    })
    .add_systems(schedule, open::open::<N>.before(EnfiladeSystems::Sync))
    .add_systems(schedule, parts::sync::<N>().in_set(EnfiladeSystems::Sync))
    .add_systems(schedule, step::step::<N>.in_set(EnfiladeSystems::Step))
    .add_systems(schedule, reporting.in_set(EnfiladeSystems::Report))
    .add_systems(
        PostUpdate,
        parts::turn_parts::<N>.in_set(EnfiladeSystems::Show),
    )
    .add_systems(Last, links::warn_of_other_dimensions::<N>)
    .add_systems(
        Last,
        (
            open::reload::<N>.after(AssetEventSystems),
            parts::catch_taps::<N>(),
        ),
    );
    #[cfg(feature = "view")]
    app.register_required_components::<Arena<N>, crate::View<N>>()
        .add_observer(show::reset::<N>)
        .add_systems(
            schedule,
            (show::place_muzzles::<N>, show::play::<N>)
                .chain()
                .in_set(EnfiladeSystems::Report),
        )
        .add_systems(
            PostUpdate,
            (show::place_muzzles::<N>, show::fill::<N>)
                .chain()
                .in_set(crate::effects::ShowSystems::Fill),
        );
}

/// Whether the plugin's schedule is a fixed one.
#[derive(Resource)]
pub(crate) struct Pace {
    is_fixed: bool,
}

/// A world of projectiles, in this entity's frame. It opens once its arsenal has loaded.
///
/// A body, wall, gun or emitter is in the arena that an [`InArena`] on it or on an ancestor names, or else in the
/// nearest arena among its ancestors, or else in the only one that there is.
#[derive(Component)]
#[require(Transform)]
pub struct Arena<const N: usize> {
    plan: Option<Plan<N>>,
    pub(crate) open: Option<Box<Open<N>>>,
}

/// A 2D [`Arena`].
pub type Arena2d = Arena<2>;
/// A 3D [`Arena`].
pub type Arena3d = Arena<3>;

/// Puts an entity and its descendants in an [`Arena`] that is not their ancestor.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone)]
pub struct InArena(#[entities] pub Entity);

/// How to make the world.
struct Plan<const N: usize> {
    asset: Handle<ArsenalAsset>,
    has_placements: bool,
    settings: Option<Settings<N>>,
    setup: Option<Box<dyn Fn(&mut enfilade::World<N>) + Send + Sync>>,
    /// It is tried again once the asset changes.
    has_failed: bool,
}

pub(crate) struct Open<const N: usize> {
    pub world: enfilade::World<N>,
    pub bodies: Links<BodyHandle, BodyMemo>,
    pub walls: Links<WallHandle, Transform>,
    pub guns: Links<GunHandle, GunMemo<N>>,
    pub emitters: Links<EmitterHandle, EmitterMemo>,
    /// Of all the ticks of the schedule's last run.
    pub events: Vec<Event<N>>,
    pub has_ticked: bool,
    pub step_time: Duration,
    /// The part of a tick that has passed but has not been run.
    owed: f64,
}

impl<const N: usize> Arena<N> {
    /// An empty world, with a file's definitions and its `[world]` settings.
    pub fn new(arsenal: Handle<ArsenalAsset>) -> Self {
        let plan = Plan {
            asset: arsenal,
            has_placements: false,
            settings: None,
            setup: None,
            has_failed: false,
        };
        Self {
            plan: Some(plan),
            open: None,
        }
    }

    /// A world with the file's placements too, as `enfilade run` makes it. They have no entities.
    pub fn scene(scene: Handle<ArsenalAsset>) -> Self {
        Self::new(scene).planned(|plan| plan.has_placements = true)
    }

    /// In place of the file's settings.
    #[must_use]
    pub fn with_settings(self, settings: Settings<N>) -> Self {
        self.planned(|plan| plan.settings = Some(settings))
    }

    /// Calls this on the world before anything is put in it, to register strategies, forces and patterns.
    #[must_use]
    pub fn with_setup(
        self,
        setup: impl Fn(&mut enfilade::World<N>) + Send + Sync + 'static,
    ) -> Self {
        self.planned(|plan| plan.setup = Some(Box::new(setup)))
    }

    fn planned(mut self, change: impl FnOnce(&mut Plan<N>)) -> Self {
        self.plan.as_mut().map(change);
        self
    }

    /// The library's world, once it is open.
    pub fn world(&self) -> Option<&enfilade::World<N>> {
        self.open.as_ref().map(|open| &open.world)
    }

    /// The same, to launch shots, cancel bullets, scale clocks and so on. The plugin steps it.
    pub fn world_mut(&mut self) -> Option<&mut enfilade::World<N>> {
        self.open.as_mut().map(|open| &mut open.world)
    }

    /// Every event of the schedule's last run, as the library gave it.
    pub fn events(&self) -> &[Event<N>] {
        self.open.as_ref().map_or(&[], |open| &open.events)
    }

    /// The handle of an entity's [`Body`](crate::Body).
    pub fn body(&self, entity: Entity) -> Option<BodyHandle> {
        self.open.as_ref()?.bodies.handle(entity)
    }

    /// The handle of an entity's [`Gun`](crate::Gun).
    pub fn gun(&self, entity: Entity) -> Option<GunHandle> {
        self.open.as_ref()?.guns.handle(entity)
    }

    /// The handle of an entity's [`Emitter`](crate::Emitter).
    pub fn emitter(&self, entity: Entity) -> Option<EmitterHandle> {
        self.open.as_ref()?.emitters.handle(entity)
    }

    /// The entity of a body, a wall or a collider.
    pub fn entity(&self, target: Target) -> Option<Entity> {
        self.open.as_ref()?.entity(target)
    }
}

/// An arena that is open at once, and needs no assets.
impl<const N: usize> From<enfilade::World<N>> for Arena<N> {
    fn from(world: enfilade::World<N>) -> Self {
        Self {
            plan: None,
            open: Some(Open::new(world)),
        }
    }
}

impl<const N: usize> Open<N> {
    fn new(world: enfilade::World<N>) -> Box<Self> {
        let (bodies, walls, guns, emitters) = default();
        Box::new(Self {
            world,
            bodies,
            walls,
            guns,
            emitters,
            events: Vec::new(),
            has_ticked: false,
            step_time: default(),
            owed: 0.0,
        })
    }

    pub fn entity(&self, target: Target) -> Option<Entity> {
        match target {
            Target::Body(body) => self.bodies.entity(body),
            Target::Wall(wall) => self.walls.entity(wall),
            Target::Host(id) => Entity::try_from_bits(id).filter(|_| id != 0),
            Target::Projectile(_) => None,
        }
    }
}
