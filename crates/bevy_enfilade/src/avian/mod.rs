//! Collision with an avian world. `host.rs` is written once, and built against each of avian's two crates.

#![allow(clippy::duplicate_mod, reason = "see above")]

#[cfg(feature = "avian2d")]
pub(crate) mod flat;
#[cfg(feature = "avian3d")]
pub(crate) mod solid;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use enfilade::Tag;

use crate::arena::Hosted;

/// On an [`Arena`](crate::Arena) that is not scaled: avian's colliders act as its walls, and its shots push dynamic
/// bodies. A projectile's `mask` is matched against their collision layers.
///
/// Sensors are passed over. So are the colliders of an entity with a [`Body`](crate::Body): it is hit, splashed and
/// aimed at as that, and pushed all the same.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone)]
#[require(Hosted)]
#[component(on_remove = step_alone)]
pub struct AvianCollision;

fn step_alone(mut world: DeferredWorld, context: HookContext) {
    world
        .commands()
        .entity(context.entity)
        .try_remove::<Hosted>();
}

/// A collider's surface tag: reported by hits on it, and looked up in a projectile's `surfaces`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(opaque, Component, Clone)]
pub struct ColliderSurface(pub Tag);
