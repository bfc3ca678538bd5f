//! Files that a release wrote in format 1 open, and carry on as they did under that release.
//!
//! The files and their traces must never be made again.

use std::io::Read;
use std::path::Path;

use enfilade::{Player, Replay};
use flate2::read::GzDecoder;

use crate::gallery;
use crate::trace::Trace;

fn read(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1");
    let file = std::fs::File::open(folder.join(format!("{name}.gz"))).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

fn assert_follows(name: &str, trace: &Trace) {
    let stored = String::from_utf8(read(&format!("{name}.trace"))).unwrap();
    if let Some(difference) = trace.first_difference(&stored) {
        panic!("{name} departs from its trace {difference}");
    }
}

/// The file carries on, both as it is and once it has been stored again in today's format.
fn save_carries_on<const N: usize>(name: &str) {
    let mut bytes = read(name);
    for _ in 0..2 {
        let mut world = gallery::blank::<N>();
        world
            .load(&bytes)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
        bytes = world.to_bytes();
        assert_follows(name, &Trace::of_save(world, name.starts_with("gallery")));
    }
}

/// As for a save.
fn replay_plays<const N: usize>(name: &str) {
    let mut bytes = read(name);
    for _ in 0..2 {
        let replay =
            Replay::<N>::from_bytes(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        bytes = replay.to_bytes();
        let player = Player::in_world(replay, gallery::blank()).unwrap();
        assert_follows(name, &Trace::of_replay(player));
    }
}

#[test]
fn saves_in_2d_carry_on() {
    for scene in [
        "gallery-2d-a",
        "gallery-2d-b",
        "gallery-2d-c",
        "gallery-2d-d",
        "chaos-2d",
    ] {
        save_carries_on::<2>(&format!("{scene}.save"));
    }
}

#[test]
fn saves_in_3d_carry_on() {
    for scene in [
        "gallery-3d-a",
        "gallery-3d-b",
        "gallery-3d-c",
        "gallery-3d-d",
        "chaos-3d",
    ] {
        save_carries_on::<3>(&format!("{scene}.save"));
    }
}

/// That release gave serde a replay's body, with no header.
#[test]
fn a_replay_that_was_stored_through_serde_plays() {
    const HEADER: usize = 32;
    let name = "gallery-3d.replay";
    let mut body = read(name).split_off(HEADER);
    for _ in 0..2 {
        let replay: Replay<3> = rmp_serde::from_slice(&body).unwrap();
        assert_eq!(replay.simulation_version(), 3);
        body = rmp_serde::to_vec(&replay).unwrap();
        let player = Player::in_world(replay, gallery::blank()).unwrap();
        assert_follows(name, &Trace::of_replay(player));
    }
}

#[test]
fn replays_play_and_seek() {
    replay_plays::<2>("gallery-2d.replay");
    replay_plays::<3>("gallery-3d.replay");
    replay_plays::<2>("chaos-2d.replay");
}
