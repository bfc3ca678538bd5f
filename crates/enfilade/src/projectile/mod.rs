//! Projectiles: what they are, where they are kept, and how they fly.

mod definition;
mod extra;
mod flight;
mod impact;
mod kind;
mod look;
mod pool;
mod shot;

pub use definition::{Attach, Homing, Laser, Physical, ProjectileDef, Trail};
pub(crate) use extra::{Extra, Frame, Meeting, Passage, Source, Story};
pub(crate) use flight::{Dynamics, Motion, Steering, Stride};
pub use impact::{Bounce, Child, Critical, Cue, DamageFalloff, Falloff, Fuse, Response, Splash};
pub(crate) use kind::Kind;
pub use look::{Effects, Look};
pub(crate) use pool::{Chunk, Group, Mode, Place, Pool, StoredPool, Wake};
pub use shot::Shot;
