//! Keeping and comparing whole worlds: snapshots, checksums, saved games and replays.

mod archive;
mod call;
mod checksum;
mod finite;
mod replay;
mod snapshot;
mod tape;

pub use archive::{FORMAT_VERSION, SIMULATION_VERSION, Stored, inspect};
pub(crate) use call::Call;
pub use replay::{Playback, Player, Replay};
pub use snapshot::Snapshot;
pub(crate) use tape::Tape;
