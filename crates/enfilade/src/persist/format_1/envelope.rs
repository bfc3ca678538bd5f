//! A replay as a game's own serde format sees it.
//!
//! The first release gave serde the body of format 1, with no header. Not every format can tell one
//! layout from another, so today's file travels inside that same layout: it is the only entry, and
//! there is no keyframe. A true body always has a keyframe.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::layout as old;
use crate::error::Error;
use crate::persist::msgpack::Encoded;
use crate::persist::{StoredReplay, check_keyframes, decode_replay};
use crate::precompiled::precompiled;

/// The only simulation version that wrote format 1.
const FIRST_SIMULATION_VERSION: u32 = 3;

#[derive(Serialize)]
struct Replay {
    ticks: u64,
    assets: Assets,
    entries: Vec<Encoded>,
    keyframes: Vec<()>,
}

#[derive(Default, Serialize)]
struct Assets {
    walls: BTreeMap<u64, ()>,
    layers: BTreeMap<u64, ()>,
}

pub(crate) fn serialize_replay<S: Serializer>(
    file: Vec<u8>,
    ticks: u64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let envelope = Replay {
        ticks,
        assets: Assets::default(),
        entries: vec![Encoded(file)],
        keyframes: Vec::new(),
    };
    envelope.serialize(serializer)
}

/// Gives the replay and its simulation version.
pub(crate) fn deserialize_replay<'de, const N: usize, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<(StoredReplay<N>, u32), D::Error> {
    let body = old::Replay::<N>::deserialize(deserializer)?;
    precompiled!(open::<N> => fn(old::Replay<N>) -> Result<(StoredReplay<N>, u32), Error>)(body)
        .map_err(serde::de::Error::custom)
}

fn open<const N: usize>(body: old::Replay<N>) -> Result<(StoredReplay<N>, u32), Error> {
    if let ([file], []) = (&body.entries[..], &body.keyframes[..]) {
        return decode_replay(&file.0);
    }
    let replay = super::migrate_replay(body)?;
    check_keyframes(&replay.keyframes)?;
    Ok((replay, FIRST_SIMULATION_VERSION))
}
