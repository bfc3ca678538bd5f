//! What the SIMD kernels are built from.
//!
//! SIMD code gets its instruction set only by being inlined into the function that dispatches it.
//! `build.rs` says why that is forced only in optimised builds.

mod instruction_set;
mod lanes;
mod prefetch;
mod rows;

pub use instruction_set::InstructionSet;
pub(crate) use lanes::{Lanes, WIDTH, bitmask};
pub(crate) use prefetch::{prefetch, prefetch_all};
pub(crate) use rows::{Columns, ROWS, RowList, RowMask, blocks, read_row, set_bits, write_row};
