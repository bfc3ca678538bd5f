//! A projectile-combat engine for games: bullets, guns, targeting and patterns as data, in 2D and 3D, with swept
//! hits and the same bits on every CPU.
//!
//! An [`Arsenal`] holds definitions: [`ProjectileDef`], [`WeaponDef`] and [`PatternDef`], made in code or loaded from
//! TOML. A [`World`] holds what they act on and come from: each [`Body`], [`Wall`], [`Gun`] and [`Emitter`]. You own
//! the loop: change the world, [`step`](World::step) it, read its [`events`](World::events), and
//! [`write_instances`](World::write_instances) to draw.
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

mod arsenal;
pub mod check;
mod colour;
#[cfg(feature = "toml")]
mod derive_toml;
mod digest;
mod error;
mod event;
mod geometry;
mod handle;
mod level;
pub mod limits;
#[cfg(feature = "toml")]
mod load;
mod math;
mod pattern;
mod precompiled;
mod projectile;
mod record;
mod settings;
mod spelling;
mod step;
mod tag;
mod time;
mod weapon;
mod world;

pub use arsenal::{Arsenal, Definitions};
pub use colour::Colour;
pub use error::{Diagnostic, Error};
pub use event::*;
pub use geometry::{Bounds, Shape};
pub use handle::{BodyHandle, EmitterHandle, ForceHandle, GunHandle, ProjectileHandle, WallHandle};
pub use level::{Body, Force, ForceField, Mesh, Sample, Wall, WallShape, Zone};
#[cfg(feature = "toml")]
pub use load::*;
pub use math::{Coords, InstructionSet, Rotation, Vec2, Vec3, Vector};
pub use pattern::{BulletMl, Ease, Emitter, Expr, Firing, Pattern, PatternDef, Step};
pub use projectile::{
    Attach, Bounce, Child, Critical, Cue, DamageFalloff, Effects, Falloff, Fuse, Homing, Laser,
    Look, Physical, ProjectileDef, Response, Shot, Splash, Trail,
};
pub use record::{
    FORMAT_VERSION, Playback, Player, Replay, SIMULATION_VERSION, Snapshot, Stored, inspect,
};
pub use settings::{Field, Settings};
pub use spelling::UNLIMITED;
pub use tag::{PatternId, ProjectileId, Tag, WeaponId};
pub use time::Clock;
pub use weapon::{
    AimMode, Animation, Animations, Ballistics, Beam, Bloom, Burst, Candidate, Controls, Gun,
    GunState, Heat, Hold, Loadout, Magazine, Pointer, PointerSource, Pointing, Seek, Solution,
    SpinUp, Strategy, TargetStrategy, Tower, TowerState, Turret, WeaponDef, WeaponStats,
};
pub use world::*;

/// Builder methods, each named after the field that it sets. `some` marks a field that is an `Option`.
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
