//! Collision with an avian physics world.
//!
//! `host.rs` is written once, and is compiled against each of avian's two crates.

#![allow(clippy::duplicate_mod, reason = "see above")]

#[cfg(feature = "avian2d")]
pub(crate) mod dim2;
#[cfg(feature = "avian3d")]
pub(crate) mod dim3;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::prelude::*;
use enfilade::Tag;

use crate::arena::SteppedByHost;

/// Makes the [`Arena`](crate::Arena) on this entity collide with avian's physics world.
///
/// Avian's colliders act as walls, and physical projectiles push dynamic rigid bodies. A
/// projectile's `mask` is matched against the colliders' layers, and sensors are ignored. The arena
/// must not be scaled.
///
/// To damage, splash or aim at a rigid body, give it a [`Body`](crate::Body) too. Shots then meet
/// that shape instead of its colliders, and still push it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone)]
#[require(SteppedByHost)]
#[component(on_remove = stop_hosting)]
pub struct AvianCollision;

fn stop_hosting(mut world: DeferredWorld, context: HookContext) {
    world
        .commands()
        .entity(context.entity)
        .try_remove::<SteppedByHost>();
}

/// The surface tag of the avian collider on this entity. Hits report it, and it is looked up in a
/// projectile's `surfaces`.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(opaque, Component, Clone)]
pub struct ColliderSurface(pub Tag);
