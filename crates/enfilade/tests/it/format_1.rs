//! Files that a release wrote in format 1 open whole.
//!
//! - The chaos and gallery files hold every kind of state. They must show, bit for bit, what they
//!   showed under that release as they were opened. Rules have changed since, so they go on
//!   otherwise.
//! - The files in `steady` keep to rules that have not changed. They must go on as they did, which
//!   proves the state that a world does not show. The scenes that they began from are beside them.
//!
//! The files, their traces and their listings must never be made again.

use std::io::Read;
use std::path::Path;

use enfilade::{Playback, Player, Replay, World};
use flate2::read::GzDecoder;

use crate::trace::{self, Trace};
use crate::{gallery, listing};

fn read(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1");
    let file = std::fs::File::open(folder.join(format!("{name}.gz"))).unwrap();
    let mut bytes = Vec::new();
    GzDecoder::new(file).read_to_end(&mut bytes).unwrap();
    bytes
}

fn read_text(name: &str) -> String {
    String::from_utf8(read(name)).unwrap()
}

fn open<const N: usize>(name: &str, bytes: &[u8]) -> World<N> {
    let mut world = gallery::blank();
    world
        .load(bytes)
        .unwrap_or_else(|error| panic!("{name}: {error}"));
    world
}

fn open_replay<const N: usize>(name: &str) -> Replay<N> {
    Replay::from_bytes(&read(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn player<const N: usize>(replay: Replay<N>) -> Player<N> {
    Player::in_world(replay, gallery::blank()).unwrap()
}

#[track_caller]
fn assert_same(name: &str, expected: &str, found: &Trace) {
    if let Some(difference) = found.first_difference(expected) {
        panic!("{name} departs {difference}");
    }
}

/// It opens as it did, and storing it again in today's format loses nothing.
fn save_opens<const N: usize>(scene: &str) {
    let name = &format!("{scene}.save");
    let world = open::<N>(name, &read(name));
    let stored = read_text(&format!("{name}.trace"));
    assert_same(name, trace::opening(&stored), &Trace::of_opening(&world));

    let stored_again = open::<N>(name, &world.to_bytes());
    let makes_calls = name.starts_with("gallery");
    let expected = Trace::of_save(world, makes_calls).text();
    assert_same(name, &expected, &Trace::of_save(stored_again, makes_calls));
}

/// Each keyframe opens as it did, and storing the replay again loses nothing.
fn replay_opens<const N: usize>(name: &str, keyframes: &[u64]) {
    let replay = open_replay::<N>(name);
    let stored = read_text(&format!("{name}.trace"));
    let mut seeker = player(replay.clone());
    for &tick in keyframes {
        seeker.seek(tick).unwrap();
        let expected = trace::stored_state(&stored, tick);
        assert_eq!(
            trace::state(seeker.world()),
            expected,
            "{name}, tick {tick}"
        );
    }

    let stored_again = Replay::<N>::from_bytes(&replay.to_bytes()).unwrap();
    let expected = Trace::of_replay(player(replay)).text();
    assert_same(name, &expected, &Trace::of_replay(player(stored_again)));
}

#[test]
fn saves_in_2d_open() {
    for part in ["a", "b", "c", "d"] {
        save_opens::<2>(&format!("gallery-2d-{part}"));
    }
    save_opens::<2>("chaos-2d");
}

#[test]
fn saves_in_3d_open() {
    for part in ["a", "b", "c", "d"] {
        save_opens::<3>(&format!("gallery-3d-{part}"));
    }
    save_opens::<3>("chaos-3d");
}

#[test]
fn replays_open() {
    replay_opens::<2>("gallery-2d.replay", &[0, 45, 90]);
    replay_opens::<3>("gallery-3d.replay", &[0, 45, 90]);
    replay_opens::<2>("chaos-2d.replay", &[0]);
}

/// That release gave serde a replay's body, with no header.
#[test]
fn a_replay_that_was_stored_through_serde_opens() {
    const HEADER: usize = 32;
    let name = "gallery-3d.replay";
    let expected = open_replay::<3>(name).to_bytes();
    let mut body = read(name).split_off(HEADER);
    for _ in 0..2 {
        let replay: Replay<3> = rmp_serde::from_slice(&body).unwrap();
        assert_eq!(replay.simulation_version(), 3);
        assert!(replay.to_bytes() == expected);
        body = rmp_serde::to_vec(&replay).unwrap();
    }
}

#[track_caller]
fn assert_listed(name: &str, found: &str) {
    let differences = listing::differences(&read_text(&format!("{name}.listing")), found);
    assert!(differences.is_empty(), "{name}\n{}", differences.join("\n"));
}

fn save_goes_on<const N: usize>(scene: &str) {
    let name = &format!("steady/{scene}.save");
    let mut world = open::<N>(name, &read(name));
    let mut found = String::new();
    for _ in 0..100 {
        world.step();
        listing::add(&mut found, &world);
    }
    assert_listed(name, &found);
}

fn saves_go_on(scene: &str) {
    save_goes_on::<2>(&format!("{scene}-2d-a"));
    save_goes_on::<2>(&format!("{scene}-2d-b"));
    save_goes_on::<3>(&format!("{scene}-3d"));
}

#[test]
fn scripts_go_on_as_they_did() {
    saves_go_on("scripts");
}

#[test]
fn guns_go_on_as_they_did() {
    saves_go_on("guns");
}

#[test]
fn contacts_go_on_as_they_did() {
    saves_go_on("contacts");
}

/// That release compiled only the first action of a `<repeat>`.
#[test]
fn bulletml_with_a_fault_in_an_action_that_was_skipped_goes_on() {
    save_goes_on::<2>("skipped-fault-2d");
}

/// It has one keyframe, so nothing corrects a call that is played wrongly.
#[test]
fn recorded_calls_do_what_they_did() {
    let name = "steady/guns-2d.replay";
    let mut player = player::<2>(open_replay(name));
    let mut found = String::new();
    while player.step().unwrap() != Playback::Ended {
        listing::add(&mut found, player.world());
    }
    assert_listed(name, &found);
}
