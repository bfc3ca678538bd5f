//! Saved games and replays as bytes.
//!
//! A file is a [`header`] and a body in [MessagePack](msgpack). [`format_2`] declares the
//! body, [`live`] converts between it and a [`Simulation`], and [`format_1`] migrates older files.
//!
//! This is a lot of code. Reach it only through `precompiled!`, so that no game compiles it.

mod format_1;
mod format_2;
mod header;
mod live;
pub(crate) mod msgpack;

use std::fmt::Display;

pub(crate) use self::format_1::envelope::{deserialize_replay, serialize_replay};
pub(crate) use self::format_2::{Call, Entry, Keyframe, Replay as StoredReplay};
pub use self::header::{FORMAT_VERSION, SIMULATION_VERSION, Stored, inspect};
use self::header::{File, with_header};
pub(crate) use self::live::{AssetReader, AssetWriter, drop_unused_definitions};
pub(crate) use self::msgpack::Encoded;
use self::msgpack::{MaybeNonFinite, decode, encode};
use crate::error::Error;
use crate::step::Simulation;

fn damaged(cause: impl Display) -> Error {
    Error::Stored(format!("is damaged: {cause}"))
}

fn inconsistent(part: &str) -> Error {
    damaged(format_args!("its {part} do not hold together"))
}

pub(crate) fn encode_save<const N: usize>(simulation: &Simulation<N>) -> Vec<u8> {
    let mut writer = AssetWriter::default();
    let state = live::store(simulation, &mut writer);
    let body = encode(&format_2::Save {
        assets: writer.assets,
        state,
    });
    let stored = Stored {
        is_replay: false,
        dimensions: N,
        simulation_version: SIMULATION_VERSION,
    };
    with_header(stored, &body)
}

/// The simulation has been validated, and has no extensions.
pub(crate) fn decode_save<const N: usize>(bytes: &[u8]) -> Result<Simulation<N>, Error> {
    let file = File::open(bytes, false, N)?;
    let save: format_2::Save<N> = match file.format {
        1 => format_1::open_save(file.body)?,
        _ => decode(file.body)?,
    };
    live::restore(save.state, &save.assets, &mut AssetReader::default())
}

pub(crate) fn encode_replay<const N: usize>(
    replay: &StoredReplay<N>,
    simulation_version: u32,
) -> Vec<u8> {
    let stored = Stored {
        is_replay: true,
        dimensions: N,
        simulation_version,
    };
    with_header(stored, &encode(replay))
}

/// Gives the replay and its simulation version. Keyframes and entries are checked only as they are
/// decoded.
pub(crate) fn decode_replay<const N: usize>(bytes: &[u8]) -> Result<(StoredReplay<N>, u32), Error> {
    let file = File::open(bytes, true, N)?;
    let replay: StoredReplay<N> = match file.format {
        1 => format_1::open_replay(file.body)?,
        _ => decode(file.body)?,
    };
    check_keyframes(&replay.keyframes)?;
    Ok((replay, file.stored.simulation_version))
}

pub(crate) fn encode_keyframe<const N: usize>(
    simulation: &Simulation<N>,
    writer: &mut AssetWriter<N>,
) -> Encoded {
    Encoded(encode(&live::store(simulation, writer)))
}

/// As [`decode_save`], for the keyframe at an index.
pub(crate) fn decode_keyframe<const N: usize>(
    replay: &StoredReplay<N>,
    index: usize,
    reader: &mut AssetReader<N>,
) -> Result<Simulation<N>, Error> {
    let state = decode(&replay.keyframes[index].state.0)?;
    live::restore(state, &replay.assets, reader)
}

pub(crate) fn encode_entry<const N: usize>(entry: &Entry<N>) -> Encoded {
    Encoded(encode(entry))
}

pub(crate) fn decode_entry<const N: usize>(entry: &Encoded) -> Result<Entry<N>, Error> {
    // A call that was refused for a NaN is refused again when it is played.
    let MaybeNonFinite(entry) = decode(&entry.0)?;
    Ok(entry)
}

fn check_keyframes(keyframes: &[Keyframe]) -> Result<(), Error> {
    let is_at_start = |first: &Keyframe| first.entries_before == 0 && first.ticks_before == 0;
    let precedes = |a: &Keyframe, b: &Keyframe| {
        a.entries_before <= b.entries_before && a.ticks_before <= b.ticks_before
    };
    if keyframes.first().is_some_and(is_at_start) && keyframes.is_sorted_by(precedes) {
        Ok(())
    } else {
        Err(inconsistent("keyframes"))
    }
}
