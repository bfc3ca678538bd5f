//! What can go wrong.

use super::{List, Text};

/// The outcome of a call. A call that fails changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u8)]
pub enum Status {
    /// The call succeeded.
    Ok,
    /// A value is out of range, or is not finite.
    Invalid,
    /// A handle refers to something that has been removed or has ended.
    Stale,
    /// A name matches nothing.
    Unknown,
    /// The pool has no room for this kind of projectile.
    PoolFull,
    /// A save or a replay cannot be opened.
    Stored,
    /// A file or text could not be loaded. The diagnostics list its errors.
    Load,
    /// A pointer was null, or an object had been disposed of.
    Null,
    /// Enfilade has a bug. Unlike other failures, this may have left the object half changed.
    Panic,
}

/// One error in a file.
#[repr(C)]
pub struct Diagnostic {
    /// The file's path.
    pub file: Text,
    /// The line, counting from 1. It is 0 for an error in the file as a whole.
    pub line: u32,
    /// The column in characters, counting from 1.
    pub column: u32,
    /// What is wrong.
    pub message: Text,
}

/// Why a call failed.
#[repr(C)]
pub struct Failure {
    /// The status that the call returned.
    pub status: Status,
    /// The cause. For a file, it shows each error with its source line.
    pub message: Text,
    /// For a file, each of its errors.
    pub diagnostics: List<Diagnostic>,
}
