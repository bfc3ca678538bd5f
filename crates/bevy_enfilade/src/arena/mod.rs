//! Arenas: the worlds that the plugin owns and steps.

mod create;
mod links;
mod membership;
mod report;
mod step;
#[cfg(feature = "view")]
mod view;

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::ecs::schedule::InternedScheduleLabel;
use bevy::prelude::*;
use create::ArenaConfig;
use enfilade::{
    BodyHandle, EmitterHandle, Event, GunHandle, Settings, StepCounters, Target, WallHandle,
};
pub(crate) use links::{Link, Links, log_error};
pub(crate) use membership::Arenas;
pub use membership::InArena;
pub(crate) use step::StepClock;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
pub(crate) use step::SteppedByHost;

use crate::components::{self, SyncedBody, SyncedEmitter, SyncedGun};
use crate::{ArsenalAsset, EnfiladeSystems};

pub(crate) fn add<const N: usize>(app: &mut App, schedule: InternedScheduleLabel) {
    use EnfiladeSystems::{Report, Show, Step, Sync};
    let reporting = (components::write_back::<N>(), report::report::<N>).chain();
    app.insert_resource(step::StepSchedule::new(schedule))
        .add_systems(schedule, create::create_worlds::<N>.before(Sync))
        .add_systems(schedule, components::sync::<N>().in_set(Sync))
        .add_systems(schedule, step::step::<N>.in_set(Step))
        .add_systems(schedule, reporting.in_set(Report))
        .add_systems(PostUpdate, components::turn_turret_parts::<N>.in_set(Show))
        .add_systems(Last, membership::warn_of_wrong_dimensions::<N>)
        .add_systems(Last, create::hot_reload::<N>.after(AssetEventSystems))
        // Input is also applied every frame, so that a press between two ticks counts.
        .add_systems(Last, components::apply_input::<N>());
    #[cfg(feature = "view")]
    view::add::<N>(app, schedule);
}

/// One simulation of projectiles: a library [`World`](enfilade::World) that the plugin steps.
///
/// Most games spawn one [`Arena2d`] or [`Arena3d`]. Its world is created once its asset has loaded.
/// Until then, the methods that read the world return `None`. The world's coordinates are this
/// entity's local space, so its `Transform` moves the whole simulation.
///
/// With several arenas, a body, wall, gun or emitter belongs to the nearest one among its
/// ancestors, or to the one that an [`InArena`] on it or on an ancestor names.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn setup(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(Arena2d::new(assets.load("weapons.toml")));
/// }
///
/// fn count_projectiles(arena: Single<&Arena2d>) {
///     if let Some(world) = arena.world() {
///         info!("{} projectiles", world.projectile_count());
///     }
/// }
/// ```
#[derive(Component)]
#[require(Transform)]
pub struct Arena<const N: usize> {
    /// `None` for an arena that was given a finished world.
    config: Option<ArenaConfig<N>>,
    /// `None` until the world has been created.
    state: Option<Box<ArenaState<N>>>,
}

/// A 2D [`Arena`].
pub type Arena2d = Arena<2>;
/// A 3D [`Arena`].
pub type Arena3d = Arena<3>;

impl<const N: usize> Arena<N> {
    /// Makes an empty arena, with a file's definitions and its `[world]` settings.
    pub fn new(arsenal: Handle<ArsenalAsset>) -> Self {
        Self::from_config(ArenaConfig::new(arsenal))
    }

    /// Makes an arena that also holds the bodies, walls, guns and emitters that the file places, as
    /// `enfilade run` does. Those have no entities.
    pub fn scene(scene: Handle<ArsenalAsset>) -> Self {
        let mut config = ArenaConfig::new(scene);
        config.has_placements = true;
        Self::from_config(config)
    }

    fn from_config(config: ArenaConfig<N>) -> Self {
        Self {
            config: Some(config),
            state: None,
        }
    }

    /// Uses these settings instead of the file's `[world]` table.
    #[must_use]
    pub fn with_settings(mut self, settings: Settings<N>) -> Self {
        if let Some(config) = &mut self.config {
            config.settings = Some(settings);
        }
        self
    }

    /// Calls `setup` on the new world before anything is added to it. Use it to register target
    /// strategies, forces and patterns.
    #[must_use]
    pub fn with_setup(
        mut self,
        setup: impl Fn(&mut enfilade::World<N>) + Send + Sync + 'static,
    ) -> Self {
        if let Some(config) = &mut self.config {
            config.setup = Some(Box::new(setup));
        }
        self
    }

    /// Returns the library's world, or `None` until the asset has loaded.
    ///
    /// Use it for queries: [`raycast`](enfilade::World::raycast),
    /// [`shape_cast`](enfilade::World::shape_cast) and
    /// [`bodies_in_area`](enfilade::World::bodies_in_area). They work in the arena's local space,
    /// see bodies where the last tick left them, and do not see avian's colliders.
    /// [`body`](Self::body) and [`entity`](Self::entity) translate between entities and handles:
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use bevy_enfilade::prelude::*;
    /// /// Returns the first wall or enemy of `player` between two points.
    /// fn first_hit(arena: &Arena2d, player: Entity, from: Vec2, to: Vec2) -> Option<Entity> {
    ///     let world = arena.world()?;
    ///     let hit = world.raycast(from.to_array(), to.to_array(), arena.body(player));
    ///     arena.entity(hit.ok()??.target)
    /// }
    /// ```
    pub fn world(&self) -> Option<&enfilade::World<N>> {
        Some(&self.state()?.world)
    }

    /// Returns the library's world for what has no component, such as launching a shot, cancelling
    /// bullets or scaling a clock. Do not step it: the plugin does.
    pub fn world_mut(&mut self) -> Option<&mut enfilade::World<N>> {
        Some(&mut self.state_mut()?.world)
    }

    /// Returns the library's own events, from every tick in the last run of the plugin's schedule.
    pub fn events(&self) -> &[Event<N>] {
        self.state().map_or(&[], |state| &state.events)
    }

    /// Returns the handle of an entity's [`Body`](crate::Body), if it is in this arena.
    pub fn body(&self, entity: Entity) -> Option<BodyHandle> {
        self.state()?.bodies.handle(entity)
    }

    /// Returns the handle of an entity's [`Gun`](crate::Gun), if it is in this arena.
    pub fn gun(&self, entity: Entity) -> Option<GunHandle> {
        self.state()?.guns.handle(entity)
    }

    /// Returns the handle of an entity's [`Emitter`](crate::Emitter), if it is in this arena.
    pub fn emitter(&self, entity: Entity) -> Option<EmitterHandle> {
        self.state()?.emitters.handle(entity)
    }

    /// Returns the entity of a body, a wall or an avian collider, if it has one.
    pub fn entity(&self, target: Target) -> Option<Entity> {
        self.state()?.entity(target)
    }

    pub(crate) fn state(&self) -> Option<&ArenaState<N>> {
        self.state.as_deref()
    }

    pub(crate) fn state_mut(&mut self) -> Option<&mut ArenaState<N>> {
        self.state.as_deref_mut()
    }
}

/// Makes an arena of an existing world. It is ready at once and needs no assets. What is already in
/// the world has no entities.
impl<const N: usize> From<enfilade::World<N>> for Arena<N> {
    fn from(world: enfilade::World<N>) -> Self {
        Self {
            config: None,
            state: Some(Box::new(ArenaState::new(world))),
        }
    }
}

/// An arena's world, with its links to entities and the results of its last step.
pub(crate) struct ArenaState<const N: usize> {
    pub world: enfilade::World<N>,
    pub bodies: Links<BodyHandle, SyncedBody>,
    pub walls: Links<WallHandle, Transform>,
    pub guns: Links<GunHandle, SyncedGun<N>>,
    pub emitters: Links<EmitterHandle, SyncedEmitter>,
    /// The events of every tick in the schedule's last run.
    pub events: Vec<Event<N>>,
    /// The sum of those ticks' counters.
    pub counters: StepCounters,
    /// Whether the schedule's last run had any ticks.
    pub has_ticked: bool,
    pub step_time: Duration,
    /// The time that has passed but has not been simulated, in ticks.
    accumulator: f64,
}

impl<const N: usize> ArenaState<N> {
    fn new(world: enfilade::World<N>) -> Self {
        Self {
            world,
            bodies: default(),
            walls: default(),
            guns: default(),
            emitters: default(),
            events: Vec::new(),
            counters: default(),
            has_ticked: false,
            step_time: Duration::ZERO,
            accumulator: 0.0,
        }
    }

    pub fn entity(&self, target: Target) -> Option<Entity> {
        match target {
            Target::Body(body) => self.bodies.entity(body),
            Target::Wall(wall) => self.walls.entity(wall),
            Target::Host(0) | Target::Projectile(_) => None,
            Target::Host(id) => Entity::try_from_bits(id),
        }
    }
}
