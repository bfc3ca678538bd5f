//! Bodies.

use bevy::prelude::*;
use enfilade::{BodyHandle, Error, Rotation, Tag, Vector};

use crate::arena::{Arenas, Link, logged};
use crate::poses::Poses;
use crate::{RotationExt, VectorExt};

/// Something that can be hit, aimed at, or carry guns. Its `Transform` places, moves and turns it, in place of the
/// library's `position`, `rotation`, `velocity` and `spin`, but does not scale it. A change makes a new body, and
/// starts its emitters again.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
pub struct Body<const N: usize>(pub enfilade::Body<N>);

impl Body<2> {
    /// A round body.
    pub fn circle(radius: f32) -> Self {
        Self(enfilade::Body::circle(radius))
    }
}

impl Body<3> {
    /// A round body.
    pub fn sphere(radius: f32) -> Self {
        Self(enfilade::Body::sphere(radius))
    }
}

impl<const N: usize> Body<N> {
    /// A box of these full sizes.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self(enfilade::Body::cuboid(size))
    }
}

/// A body's health. Hits lower it, and you may set it. Without any, a body is indestructible; removing it makes
/// a new body, as a change to [`Body`] does.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, PartialOrd, Deref, DerefMut)]
#[reflect(Component, Clone)]
pub struct Health(pub f32);

/// The team of a body, a gun or an emitter. Shots pass their own team by.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(opaque, Component, Clone)]
pub struct Team(pub Tag);

impl Team {
    /// The team of this name.
    pub const fn new(name: &str) -> Self {
        Self(Tag::new(name))
    }
}

/// The sets that a body is in, for weapons with a `target_set`.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct TargetSets(pub Vec<Tag>);

impl TargetSets {
    /// The sets of these names.
    pub fn new(names: impl IntoIterator<Item = impl Into<Tag>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }
}

/// Insert this as you make a body jump, so that it does not sweep the way between. The plugin removes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone)]
#[component(storage = "SparseSet")]
pub struct Teleported;

#[derive(Default)]
pub(crate) struct BodyMemo {
    pub pose: Transform,
    health: Option<f32>,
    team: Option<Tag>,
    has_sets: bool,
}

type Extras = (
    Option<&'static Health>,
    Option<&'static Team>,
    Option<Ref<'static, TargetSets>>,
    Has<Teleported>,
);

pub(super) fn sync<const N: usize>(
    mut commands: Commands,
    bodies: Query<(NameOrEntity, Ref<Body<N>>, Extras)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, body, (health, team, sets, is_teleported)) in &bodies {
        let Some((frame, open)) = arenas.of(name.entity, &poses) else {
            continue;
        };
        let (world, pose) = (&mut open.world, poses.within(name.entity, frame));
        let is_outdated = |link: &mut Link<BodyHandle, BodyMemo>| {
            (link.is_refused() && link.memo.pose != pose)
                || (link.memo.health.is_some() && health.is_none())
        };
        if open.bodies.visit(name.entity).is_none_or(is_outdated) || body.is_changed() {
            let (position, rotation) = (
                Vector::from_vec3(pose.translation),
                Rotation::from_quat(pose.rotation),
            );
            let added = world.add_body(enfilade::Body {
                position,
                rotation,
                spin: 0.0,
                ..body.0.clone()
            });
            let old = open.bodies.insert(
                &name,
                "body",
                added,
                BodyMemo {
                    pose,
                    team: body.team,
                    ..default()
                },
            );
            old.map(|old| world.remove_body(old));
        }
        let Some((handle, memo)) = open.bodies.get_mut(name.entity) else {
            continue;
        };
        if is_teleported {
            commands.entity(name.entity).try_remove::<Teleported>();
        }
        logged(
            &name,
            "body",
            place(
                world,
                handle,
                std::mem::replace(&mut memo.pose, pose),
                pose,
                is_teleported,
            ),
        );
        if let Some(&Health(health)) =
            health.filter(|health| Some(health.0.to_bits()) != memo.health.map(f32::to_bits))
        {
            memo.health = Some(health);
            logged(
                &name,
                "health",
                world.set_health(handle, if health < 0.0 { 0.0 } else { health }),
            );
        }
        let team = team.map(|team| team.0).or(body.team);
        if std::mem::replace(&mut memo.team, team) != team {
            logged(&name, "team", world.set_team(handle, team));
        }
        let had_sets = std::mem::replace(&mut memo.has_sets, sets.is_some());
        if had_sets != sets.is_some() || sets.as_ref().is_some_and(Ref::is_changed) {
            logged(
                &name,
                "sets",
                world.set_sets(handle, sets.as_ref().map_or(&body.sets, |sets| &sets.0)),
            );
        }
    }
    for (_, open) in arenas.iter() {
        open.bodies
            .sweep()
            .into_iter()
            .for_each(|body| _ = open.world.remove_body(body));
    }
}

fn place<const N: usize>(
    world: &mut enfilade::World<N>,
    body: BodyHandle,
    last: Transform,
    pose: Transform,
    is_teleported: bool,
) -> Result<(), Error> {
    let position = Vector::from_vec3(pose.translation);
    if is_teleported {
        world.teleport_body(body, position, Rotation::from_quat(pose.rotation))?;
    } else if pose.rotation != last.rotation {
        world.turn_body(body, Rotation::from_quat(pose.rotation))?;
    }
    world.move_body(body, position)
}

pub(super) fn write_back<const N: usize>(
    mut bodies: Query<(Entity, &mut Health)>,
    mut arenas: Arenas<N>,
) {
    for (_, open) in arenas.iter() {
        for (entity, mut health) in &mut bodies {
            // One that was set since the sync stands, for the next.
            if let Some((handle, memo)) = open
                .bodies
                .get_mut(entity)
                .filter(|(_, memo)| memo.health == Some(health.0))
                && let Some(now) = open.world.body(handle).ok().and_then(|body| body.health)
            {
                memo.health = Some(now);
                health.set_if_neq(Health(now));
            }
        }
    }
}
