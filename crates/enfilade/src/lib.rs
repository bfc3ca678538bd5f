//! A projectile-combat engine for games: bullets, guns, targeting and patterns as data, in 2D and
//! 3D, with swept hits and the same bits on every CPU.
//!
//! An [`Arsenal`] holds definitions: [`ProjectileDef`], [`WeaponDef`] and [`PatternDef`], made in
//! code or loaded from TOML. A [`World`] holds what they act on and come from: each [`Body`],
//! [`Wall`], [`Gun`] and [`Emitter`]. You own the loop: change the world, [`step`](World::step) it,
//! read its [`events`](World::events), and [`write_instances`](World::write_instances) to draw.
//!
//! ```
//! use enfilade::{Arsenal, Body, Definitions, EventKind, ProjectileDef, Settings, Shot, World2};
//!
//! let slug = ProjectileDef { damage: 10.0, ..ProjectileDef::default() };
//! let arsenal = Arsenal::new(Definitions::default().projectile("slug", slug))?;
//! let mut world = World2::new(&arsenal, Settings::default())?;
//! world.add_body(Body::circle(0.5).at([4.0, 0.0]).health(100.0))?;
//! world.launch(Shot::new(arsenal.projectile("slug")?, [0.0, 0.0], [600.0, 0.0]))?;
//!
//! world.step();
//! assert!(matches!(world.events()[0].kind, EventKind::Hit { damage: 10.0, .. }));
//! # Ok::<(), enfilade::Error>(())
//! ```
//!
//! Times are in seconds and angles in degrees. y is up.

#![warn(missing_docs)]

// docs/architecture.md has the order in which these may use each other.
mod api;
pub mod check;
mod collision;
mod colour;
mod control;
mod defs;
#[cfg(feature = "toml")]
mod derive_toml;
mod digest;
mod error;
mod event;
mod flight;
mod geometry;
mod handle;
mod impact;
pub mod limits;
#[cfg(feature = "toml")]
mod load;
mod math;
mod pattern;
mod persist;
mod precompiled;
mod projectile;
mod spelling;
mod step;
mod store;
mod tag;
mod targeting;
mod tick;
mod time;
mod weapon;
mod world;

pub use api::*;
#[doc(no_inline)]
#[cfg(feature = "toml")]
pub use loading::*;
#[doc(no_inline)]
pub use {
    drawing::*, events::*, handles::*, hosting::*, level::*, patterns::*, projectiles::*,
    queries::*, saving::*, spatial::*, weapons::*,
};

pub use crate::defs::{Arsenal, Definitions, Field, Settings};
pub use crate::error::{Diagnostic, Error};
pub use crate::math::InstructionSet;
pub use crate::spelling::UNLIMITED;
pub use crate::tick::StepCounters;
pub use crate::time::Clock;
pub use crate::world::{World, World2, World3};

/// Builder methods, each named after the field that it sets. `some` marks a field that is an
/// `Option`.
macro_rules! setters {
    ($($field:ident: $wrap:ident $type:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](field@Self::", stringify!($field), ").")]
        #[inline]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $crate::setters!(@$wrap $field.into());
            self
        }
    )*};
    (@plain $value:expr) => { $value };
    (@some $value:expr) => { Some($value) };
}
pub(crate) use setters;
