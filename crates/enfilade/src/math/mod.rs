//! Maths that gives the same bits on every CPU.
//!
//! Everything here is built from `+ - * /`, `sqrt`, compare and select, which IEEE 754 defines to
//! the bit, and from `libm`, which is plain Rust on top of those. It uses nothing else in the
//! crate.

mod coords;
mod random;
mod real;
mod rotation;
pub(crate) mod simd;
mod trig;
mod vector;

pub use coords::Coords;
pub(crate) use random::{Random, mix};
pub(crate) use real::Real;
pub use rotation::Rotation;
pub use simd::InstructionSet;
pub(crate) use trig::{SMALL_TURN, UnitArc, atan2, cos_sin, wrap_degrees};
pub(crate) use vector::DVector;
pub use vector::{Vec2, Vec3, Vector};
