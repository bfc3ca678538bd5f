//! The header that starts every saved game and replay, in every format.
//!
//! | bytes | little-endian |
//! |---|---|
//! | 0 to 8 | `ENFSAVE\n` or `ENFPLAY\n` |
//! | 8 to 10 | the format version |
//! | 10 to 12 | the dimensions |
//! | 12 to 16 | the simulation version |
//! | 16 to 24 | the length of the body |
//! | 24 to 32 | an XXH3 hash of the body, seeded with a hash of the bytes above |

use std::ops::Range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::error::Error;

/// The version of the layout in which this release writes saved games and replays. Every release
/// opens all earlier versions.
pub const FORMAT_VERSION: u16 = 2;

/// The version of the simulation. It goes up whenever the same calls may give other bits or
/// another checksum, so peers in a networked game must agree on it.
pub const SIMULATION_VERSION: u32 = 4;

const SAVE_MAGIC: &[u8; 8] = b"ENFSAVE\n";
const REPLAY_MAGIC: &[u8; 8] = b"ENFPLAY\n";
const FORMAT: Range<usize> = 8..10;
const DIMENSIONS: Range<usize> = 10..12;
const SIMULATION: Range<usize> = 12..16;
const LENGTH: Range<usize> = 16..24;
const HASH: Range<usize> = 24..32;

/// What the header of a saved game or a replay says, as [`inspect`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stored {
    /// Whether it is a replay. Otherwise it is a saved game.
    pub is_replay: bool,
    /// The dimensions of its world, 2 or 3.
    pub dimensions: usize,
    /// The [`SIMULATION_VERSION`] of the release that made it.
    pub simulation_version: u32,
}

/// A file whose header has been checked.
pub(super) struct File<'a> {
    pub stored: Stored,
    pub format: u16,
    pub body: &'a [u8],
}

/// Says whether bytes are a saved game or a replay, and of how many dimensions, without opening
/// them.
///
/// # Errors
///
/// [`Error::Stored`] if they are neither, are cut short or damaged, or are from a later release.
pub fn inspect(bytes: &[u8]) -> Result<Stored, Error> {
    Ok(File::split(bytes)?.stored)
}

fn refusal(cause: impl Into<String>) -> Error {
    Error::Stored(cause.into())
}

fn hash(header: &[u8], body: &[u8]) -> u64 {
    xxh3_64_with_seed(body, xxh3_64(&header[..HASH.start]))
}

impl<'a> File<'a> {
    fn split(bytes: &'a [u8]) -> Result<Self, Error> {
        let start = &bytes[..bytes.len().min(SAVE_MAGIC.len())];
        if !SAVE_MAGIC.starts_with(start) && !REPLAY_MAGIC.starts_with(start) {
            return Err(refusal("is not an Enfilade saved game or replay"));
        }
        let Some((header, body)) = bytes.split_at_checked(HASH.end) else {
            return Err(refusal("is cut short, within its header"));
        };
        let number = |range: Range<usize>| {
            let mut bytes = [0; 8];
            bytes[..range.len()].copy_from_slice(&header[range]);
            u64::from_le_bytes(bytes)
        };

        let format = number(FORMAT) as u16;
        if format > FORMAT_VERSION {
            return Err(refusal(format!(
                "is in format {format}, from a later release; this one reads up to {FORMAT_VERSION}"
            )));
        }
        let length = number(LENGTH);
        let found = body.len() as u64;
        if found < length {
            return Err(refusal(format!(
                "is cut short: it has {found} of its {length} bytes"
            )));
        }
        if hash(header, body) != number(HASH) {
            return Err(super::damaged("its hash does not match"));
        }
        let stored = Stored {
            is_replay: header.starts_with(REPLAY_MAGIC),
            dimensions: number(DIMENSIONS) as usize,
            simulation_version: number(SIMULATION) as u32,
        };
        Ok(Self {
            stored,
            format,
            body,
        })
    }

    /// Checks that bytes are a whole file of the kind that the caller expects.
    pub fn open(bytes: &'a [u8], is_replay: bool, dimensions: usize) -> Result<Self, Error> {
        let file = Self::split(bytes)?;
        if is_replay && !file.stored.is_replay {
            return Err(refusal("is a saved game, not a replay"));
        }
        if !is_replay && file.stored.is_replay {
            return Err(refusal("is a replay, not a saved game"));
        }
        let found = file.stored.dimensions;
        if found != dimensions {
            return Err(refusal(format!(
                "is of a {found}D world, not a {dimensions}D one"
            )));
        }
        Ok(file)
    }
}

/// Puts a header before a body that is in today's format.
pub(super) fn with_header(stored: Stored, body: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(HASH.end + body.len());
    bytes.extend(if stored.is_replay {
        REPLAY_MAGIC
    } else {
        SAVE_MAGIC
    });
    bytes.extend(FORMAT_VERSION.to_le_bytes());
    bytes.extend((stored.dimensions as u16).to_le_bytes());
    bytes.extend(stored.simulation_version.to_le_bytes());
    bytes.extend((body.len() as u64).to_le_bytes());
    bytes.extend(hash(&bytes, body).to_le_bytes());
    bytes.extend_from_slice(body);
    bytes
}
