//! Numbers that come out the same on every CPU.
//!
//! Everything here is built from `+ - * /`, `sqrt`, compare and select, which IEEE 754 defines to the bit,
//! and from `libm`, which is plain Rust on top of those.

mod random;
mod real;
mod rotation;
pub(crate) mod simd;
mod trig;
mod vector;

pub(crate) use random::{Random, mix};
pub(crate) use real::Real;
pub use rotation::Rotation;
pub use simd::InstructionSet;
pub(crate) use trig::{SMALL_TURN, UnitArc, atan2, cos_sin, wrap_degrees};
pub(crate) use vector::DVector;
pub use vector::{Coords, Vec2, Vec3, Vector};
