//! Bullets, guns, turrets and patterns for Bevy, on the [`enfilade`] engine.
//!
//! Add the [`EnfiladePlugin`], and spawn an [`Arena`]: one simulation, whose weapons come from a
//! TOML file. Each entity with a [`Body`], a [`Wall`], a [`Gun`] or an [`Emitter`] then takes part
//! in it. What happens arrives as a [`Hit`] or another message, which you can read or observe.
//! Projectiles are not entities: the arena draws them all by instancing.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_enfilade::prelude::*;
//!
//! fn main() {
//!     App::new()
//!         .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
//!         .add_systems(Startup, setup)
//!         .add_observer(|hit: On<Hit>| info!("{} took {} damage", hit.entity, hit.damage))
//!         .run();
//! }
//!
//! fn setup(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     // This file defines the weapon `rifle`.
//!     commands.spawn(Arena2d::new(assets.load("first_gun.toml")));
//!     commands.spawn(Gun::new("rifle").automatic());
//!     commands.spawn((Body::circle(25.0), Health(500.0), Transform::from_xyz(400.0, 0.0, 0.0)));
//! }
//! ```
//!
//! The `first_gun` and `shooter` examples are the places to start, and the guide is `docs/bevy.md`
//! in the repository. In these pages, "the library" is the [`enfilade`] crate.

#![warn(missing_docs)]
#![allow(
    clippy::type_complexity,
    reason = "queries are spelt out in their systems"
)]

mod arena;
mod asset;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
mod avian;
mod components;
#[cfg(feature = "gizmos")]
mod debug;
mod diagnostics;
#[cfg(feature = "view")]
mod effects;
mod hierarchy;
mod math;
mod messages;
mod plugin;
mod pointer;
mod reflect;
#[cfg(feature = "view")]
mod render;
#[cfg(feature = "view")]
mod view;

pub use enfilade;
#[doc(inline)]
pub use prelude::*;

/// Everything that a game needs.
pub mod prelude {
    pub use crate::arena::{Arena, Arena2d, Arena3d, InArena};
    pub use crate::asset::ArsenalAsset;
    #[cfg(any(feature = "avian2d", feature = "avian3d"))]
    pub use crate::avian::{AvianCollision, ColliderSurface};
    pub use crate::components::*;
    #[cfg(feature = "gizmos")]
    pub use crate::debug::{EnfiladeDebugPlugin, EnfiladeGizmos, draw_world};
    pub use crate::diagnostics::EnfiladeDiagnosticsPlugin;
    #[cfg(feature = "view")]
    pub use crate::effects::*;
    pub use crate::math::{RotationExt, VectorExt};
    pub use crate::messages::*;
    pub use crate::plugin::{EnfiladePlugin, EnfiladeSystems};
    pub use crate::pointer::{Pointer2d, Pointer3d, PointerRay};
    #[cfg(feature = "view")]
    pub use crate::view::{Looks, View, View2d, View3d};
}
