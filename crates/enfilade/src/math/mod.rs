//! Maths that gives the same bits on every CPU.
//!
//! Everything here is built from `+ - * /`, `sqrt`, compare and select, which IEEE 754 defines to
//! the bit, and from `libm`, which is plain Rust on top of those. Of the rest of the crate it
//! uses only the bit mixer in `digest`.

mod coords;
mod flush;
mod random;
mod real;
mod rotation;
pub(crate) mod simd;
mod trig;
mod vector;

pub use coords::Coords;
pub(crate) use flush::{Flush, flush_fields};
pub(crate) use random::{Random, mix};
pub(crate) use real::Real;
pub use rotation::Rotation;
pub use simd::InstructionSet;
pub(crate) use trig::{SMALL_TURN, UnitArc, atan2, cos_sin, wrap_degrees};
pub(crate) use vector::DVector;
pub use vector::{Vec2, Vec3, Vector};

/// Runs `body` for each axis below `count`.
///
/// A `for` loop is not used. At opt-level 1, rustc may take its iterator from a dependency that
/// was built unoptimised and cannot be inlined, which makes a step ten times slower.
macro_rules! for_each_axis {
    ($axis:ident, $count:expr, $body:block) => {
        let count = $count;
        let mut $axis = 0;
        while $axis < count {
            $body
            $axis += 1;
        }
    };
}
pub(crate) use for_each_axis;
