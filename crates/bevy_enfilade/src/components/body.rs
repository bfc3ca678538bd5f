//! Bodies, and their health, teams and target sets.

use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use enfilade::{BodyHandle, Error, Rotation, Tag, Vector};

use crate::arena::{ArenaState, Arenas, Link, log_error};
use crate::hierarchy::Poses;
use crate::{RotationExt, VectorExt};

/// Something that can be hit, be aimed at, and carry guns and emitters.
///
/// Its `Transform` places and turns it, but does not scale it. The `position`, `rotation`,
/// `velocity` and `spin` of the wrapped [`enfilade::Body`] are not used. Shots are tested against
/// the whole of each move, unless you insert [`Teleported`].
///
/// Changing this component replaces the body, and restarts the emitters that it carries.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn spawn_enemy(mut commands: Commands) {
///     commands.spawn((Body::circle(16.0), Health(100.0), Team::new("enemy")));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
pub struct Body<const N: usize>(pub enfilade::Body<N>);

impl Body<2> {
    /// Makes a circular body.
    pub fn circle(radius: f32) -> Self {
        Self(enfilade::Body::circle(radius))
    }
}

impl Body<3> {
    /// Makes a spherical body.
    pub fn sphere(radius: f32) -> Self {
        Self(enfilade::Body::sphere(radius))
    }
}

impl<const N: usize> Body<N> {
    /// Makes a box-shaped body. `size` is its full length on each axis.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self(enfilade::Body::cuboid(size))
    }
}

/// The hit points of the [`Body`] on this entity. Hits lower it, and you may set it at any time.
///
/// At 0 the plugin sends [`Destroyed`](crate::Destroyed). A body with no `Health` is
/// indestructible. Removing it replaces the body, as a change to [`Body`] does.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, PartialOrd, Deref, DerefMut)]
#[reflect(Component, Clone)]
pub struct Health(pub f32);

/// The team of a body, a gun or an emitter. Shots pass through bodies of their own team.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(opaque, Component, Clone)]
pub struct Team(pub Tag);

impl Team {
    /// Returns the team with this name.
    pub const fn new(name: &str) -> Self {
        Self(Tag::new(name))
    }
}

/// The named groups that a [`Body`] is in. A weapon with a `target_set` aims only at that group.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct TargetSets(pub Vec<Tag>);

impl TargetSets {
    /// Returns the sets with these names.
    pub fn new(names: impl IntoIterator<Item = impl Into<Tag>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }
}

/// Insert this when you make a [`Body`] jump, so that it does not meet the shots between its old
/// and new positions. The plugin removes it again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone)]
#[component(storage = "SparseSet")]
pub struct Teleported;

/// What the world was last told about a body.
pub(crate) struct SyncedBody {
    pub pose: Transform,
    health: Option<f32>,
    team: Option<Tag>,
    has_sets: bool,
}

/// The components that describe one body.
#[derive(QueryData)]
pub(super) struct BodyData<const N: usize> {
    body: Ref<'static, Body<N>>,
    health: Option<&'static Health>,
    team: Option<&'static Team>,
    sets: Option<Ref<'static, TargetSets>>,
    is_teleported: Has<Teleported>,
}

pub(super) fn sync<const N: usize>(
    mut commands: Commands,
    bodies: Query<(NameOrEntity, BodyData<N>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, data) in &bodies {
        let Some((arena, state)) = arenas.containing(name.entity, &poses) else {
            continue;
        };
        let pose = poses.relative_to(name.entity, arena);
        let is_outdated = |link: &Link<BodyHandle, SyncedBody>| {
            let should_retry = link.is_rejected() && link.synced.pose != pose;
            let has_lost_health = link.synced.health.is_some() && data.health.is_none();
            should_retry || has_lost_health || data.body.is_changed()
        };
        if state.bodies.visit(name.entity).is_none_or(is_outdated) {
            recreate(state, &name, &data.body, pose);
        }

        let Some((handle, synced)) = state.bodies.get_mut(name.entity) else {
            continue;
        };
        if data.is_teleported {
            commands.entity(name.entity).try_remove::<Teleported>();
        }
        let world = &mut state.world;
        let moved = send_pose(world, handle, synced, pose, data.is_teleported);
        log_error(&name, "body", moved);
        send_changes(world, handle, synced, &name, &data);
    }
    for (_, state) in arenas.iter_mut() {
        for body in state.bodies.remove_unvisited() {
            // The game may have removed it already.
            state.world.remove_body(body).ok();
        }
    }
}

/// Adds an entity's body to the world, in place of any that it had.
fn recreate<const N: usize>(
    state: &mut ArenaState<N>,
    name: &NameOrEntityItem,
    body: &Body<N>,
    pose: Transform,
) {
    let added = state.world.add_body(enfilade::Body {
        position: Vector::from_vec3(pose.translation),
        rotation: Rotation::from_quat(pose.rotation),
        spin: 0.0,
        ..body.0.clone()
    });
    let synced = SyncedBody {
        pose,
        health: None,
        team: body.team,
        has_sets: false,
    };
    if let Some(old) = state.bodies.insert(name, "body", added, synced) {
        state.world.remove_body(old).ok();
    }
}

fn send_pose<const N: usize>(
    world: &mut enfilade::World<N>,
    handle: BodyHandle,
    synced: &mut SyncedBody,
    pose: Transform,
    is_teleported: bool,
) -> Result<(), Error> {
    let has_turned = pose.rotation != synced.pose.rotation;
    synced.pose = pose;
    let position = Vector::from_vec3(pose.translation);
    if is_teleported {
        world.teleport_body(handle, position, Rotation::from_quat(pose.rotation))?;
    } else if has_turned {
        world.turn_body(handle, Rotation::from_quat(pose.rotation))?;
    }
    world.move_body(handle, position)
}

/// Tells the world of any change to a body's health, team or sets.
fn send_changes<const N: usize>(
    world: &mut enfilade::World<N>,
    handle: BodyHandle,
    synced: &mut SyncedBody,
    name: &NameOrEntityItem,
    data: &BodyDataItem<N>,
) {
    // Bits are compared, so that a NaN is logged once and not in every tick.
    if let Some(&Health(health)) = data.health
        && synced.health.map(f32::to_bits) != Some(health.to_bits())
    {
        synced.health = Some(health);
        // `max` would hide a NaN.
        let health = if health < 0.0 { 0.0 } else { health };
        log_error(name, "health", world.set_health(handle, health));
    }

    let team = data.team.map(|team| team.0).or(data.body.team);
    if synced.team != team {
        synced.team = team;
        log_error(name, "team", world.set_team(handle, team));
    }

    let sets = data.sets.as_ref();
    if synced.has_sets != sets.is_some() || sets.is_some_and(Ref::is_changed) {
        synced.has_sets = sets.is_some();
        let sets = sets.map_or(&data.body.sets, |sets| &sets.0);
        log_error(name, "sets", world.set_sets(handle, sets));
    }
}

pub(super) fn write_health<const N: usize>(
    mut bodies: Query<(Entity, &mut Health)>,
    mut arenas: Arenas<N>,
) {
    for (_, state) in arenas.iter_mut() {
        for (entity, mut health) in &mut bodies {
            let Some((handle, synced)) = state.bodies.get_mut(entity) else {
                continue;
            };
            // The game has set it since the sync. Keep that value for the next sync to send.
            if synced.health != Some(health.0) {
                continue;
            }
            if let Ok(body) = state.world.body(handle)
                && let Some(current) = body.health
            {
                synced.health = Some(current);
                health.set_if_neq(Health(current));
            }
        }
    }
}
