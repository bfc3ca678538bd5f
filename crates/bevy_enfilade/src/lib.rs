//! Bullets, guns, turrets and patterns for Bevy, on the [`enfilade`] engine.
//!
//! Add the [`EnfiladePlugin`], and spawn an [`Arena`] with an [`ArsenalAsset`]. Then each entity with a [`Body`], a
//! [`Wall`], a [`Gun`] or an [`Emitter`] takes part, and what happens arrives as a [`Hit`] or another message.
//! Projectiles are not entities: the arena draws them all by instancing. The `first_gun` and `shooter` examples are
//! the places to start, and the guide is `docs/bevy.md` in the repository.

#![warn(missing_docs)]
#![allow(
    clippy::type_complexity,
    reason = "queries are spelt out in their systems"
)]

mod arena;
mod asset;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
mod avian;
#[cfg(feature = "gizmos")]
mod debug;
mod diagnostics;
#[cfg(feature = "view")]
mod effects;
mod math;
mod messages;
mod parts;
mod plugin;
mod pointer;
mod poses;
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
    #[cfg(feature = "gizmos")]
    pub use crate::debug::{EnfiladeDebugPlugin, EnfiladeGizmos, draw_world};
    pub use crate::diagnostics::EnfiladeDiagnosticsPlugin;
    #[cfg(feature = "view")]
    pub use crate::effects::*;
    pub use crate::math::{RotationExt, VectorExt};
    pub use crate::messages::*;
    pub use crate::parts::*;
    pub use crate::plugin::{EnfiladePlugin, EnfiladeSystems};
    pub use crate::pointer::{Pointer2d, Pointer3d, PointerRay};
    #[cfg(feature = "view")]
    pub use crate::view::{Looks, View, View2d, View3d};
}
