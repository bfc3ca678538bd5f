//! What a game describes: definitions and placements, their checks, and the compiled catalog.

mod arsenal;
mod body;
mod catalog;
mod emitter;
mod flush;
mod force;
mod gun;
pub(crate) mod pattern;
mod projectile;
mod settings;
mod shot;
mod strategy;
mod tower;
mod turret;
mod wall;
mod wave;
mod weapon;

pub use arsenal::{Arsenal, Definitions};
pub(crate) use body::SharedBodyData;
pub use body::{Body, Zone};
pub(crate) use catalog::{
    BoundingCapsule, Catalog, Criticals, DerivedWeapon, Kind, Revision, Sighting, Usage, Weapon,
};
pub use emitter::Emitter;
pub use force::{Force, ForceField, Sample};
pub use gun::{AimMode, Gun, GunState, Pointing};
pub use pattern::{BulletMl, Ease, Expr, PatternDef, Step};
pub use projectile::{
    Attach, Bounce, Child, Critical, Cue, DamageFalloff, Effects, Falloff, Fuse, Homing, Laser,
    Look, Physical, ProjectileDef, Response, Seek, Splash, Trail,
};
pub use settings::{Field, Settings};
pub use shot::Shot;
pub use strategy::Strategy;
pub use tower::{Animation, Animations, Tower, TowerState};
pub use turret::Turret;
pub(crate) use turret::{angles_of, direction_of};
pub use wall::{Mesh, Wall, WallShape};
pub use wave::Wave;
pub use weapon::{Beam, Bloom, Burst, Heat, Hold, Magazine, SpinUp, WeaponDef};
