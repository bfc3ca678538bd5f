//! What projectiles fly among: bodies, walls and force fields.

mod bodies;
mod body;
mod force;
mod wall;
mod walls;

pub(crate) use bodies::{Bodies, BodyState, Role, Traits};
pub use body::{Body, Zone};
pub use force::{Force, ForceField, Sample};
pub(crate) use wall::WallState;
pub use wall::{Mesh, Wall, WallShape};
pub(crate) use walls::Walls;
