//! The targets whose input is a saved game or a replay, forged so that its hash matches.
//!
//! A replay holds every call that was made on a world, so edits to those calls also test the API.

use std::io::Read;
use std::sync::LazyLock;

use enfilade::{Emitter, Force, Playback, Player, Replay, Vector, World};
use flate2::read::GzDecoder;
use rmpv::Value;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::chaos;
use crate::edits::Document;
use crate::exercise::{assert_caches_change_nothing, assert_finite, assert_reopens, exercise};
use crate::gallery::blank;

/// The bytes of a header before its length and hash, and in all.
const HEAD: usize = 16;
const HEADER: usize = 32;

/// A good saved game and replay, and each as a document.
struct Samples {
    files: [Vec<u8>; 2],
    save: Document,
    replay: Document,
    calls: Document,
}

static SAMPLES: [LazyLock<Samples>; 2] = [LazyLock::new(samples::<2>), LazyLock::new(samples::<3>)];

fn samples<const N: usize>() -> Samples {
    let mut world = chaos::world_of::<N>(250);
    chaos::play(&mut world, 1, 60);
    let save = world.to_bytes();
    world.start_recording(1000);
    for seed in 2..14 {
        for round in 0..2 {
            chaos::meddle(&mut world, 20 * round + seed);
        }
        make_other_calls(&mut world, seed == 2).expect("valid calls");
        world.step();
    }
    let replay = world.stop_recording().expect("a recording").to_bytes();
    let document =
        |file: &[u8], wanted: fn(&str) -> bool| Document::new(open(&file[HEADER..]), wanted);
    Samples {
        save: document(&save, |path| path.starts_with(".state")),
        replay: document(&replay, |path| {
            !path.starts_with(".entries.") && !path.contains(".state.")
        }),
        calls: document(&replay, |path| path.starts_with(".entries")),
        files: [save, replay],
    }
}

/// Those that [`chaos::meddle`] leaves out.
fn make_other_calls<const N: usize>(
    world: &mut World<N>,
    is_wanted: bool,
) -> Result<(), enfilade::Error> {
    let (Some(body), Some(gun), true) = (world.bodies().next(), world.guns().next(), is_wanted)
    else {
        return Ok(());
    };
    world.set_velocity(body, Vector::Y)?;
    world.set_priorities(&[body], &[2.0])?;
    world.set_team(body, Some("red".into()))?;
    world.set_sets(body, &["air".into()])?;
    let force = world.add_force(Force::Custom {
        name: "ripple".into(),
        state: vec![3],
    })?;
    world.remove_force(force)?;
    world.move_gun(gun, Vector::Y, Vector::X)?;
    world.hold_gun(gun, 0.01)?;
    world.set_reserve(gun, 5)?;
    world.cancel_fire(gun)?;
    world.restore_gun(gun, &world.save_gun(gun)?)?;
    let emitters = [0; 3].map(|_| world.add_emitter(Emitter::new("framed".into()).carrier(body)));
    let [moved, stopped, cleared] = emitters.map(|emitter| emitter.expect("a valid emitter"));
    world.move_emitter(moved, Vector::Y, Vector::X)?;
    world.set_emitter_target(moved, Some(body))?;
    world.stop_emitter(stopped)?;
    world.clear_emitter(cleared)
}

/// The tag of a document that is stored inside another, as bytes.
const INNER: &str = "inner";
/// The tag of packed numbers, which are edited byte by byte.
const PACKED: &str = "packed";

fn is_document(mut bytes: &[u8]) -> bool {
    let value = rmpv::decode::read_value(&mut bytes);
    value.is_ok_and(|value| bytes.is_empty() && !value.is_number() && !value.is_bin())
}

fn open(mut bytes: &[u8]) -> Value {
    fn unfold(value: &mut Value) {
        match value {
            Value::Binary(bytes) if is_document(bytes) => {
                *value = Value::Map(vec![(INNER.into(), open(bytes))]);
            }
            Value::Binary(bytes) => {
                let bytes = bytes.iter().map(|&byte| Value::from(byte)).collect();
                *value = Value::Map(vec![(PACKED.into(), Value::Array(bytes))]);
            }
            Value::Array(items) => items.iter_mut().for_each(unfold),
            Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| unfold(value)),
            _ => {}
        }
    }
    let mut value = rmpv::decode::read_value(&mut bytes).expect("MessagePack");
    unfold(&mut value);
    value
}

fn close(mut value: Value) -> Vec<u8> {
    fn tag_of(entries: &[(Value, Value)]) -> Option<&str> {
        entries.first()?.0.as_str()
    }
    fn fold(value: &mut Value) {
        match value {
            Value::Map(entries) if tag_of(entries) == Some(INNER) => {
                *value = Value::Binary(close(entries.swap_remove(0).1));
            }
            Value::Map(entries) if tag_of(entries) == Some(PACKED) => {
                let items = entries[0].1.as_array().into_iter().flatten();
                let bytes = items.map(|item| item.as_u64().unwrap_or(0xff) as u8);
                *value = Value::Binary(bytes.collect());
            }
            Value::Array(items) => items.iter_mut().for_each(fold),
            Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| fold(value)),
            _ => {}
        }
    }
    fold(&mut value);
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &value).expect("memory");
    bytes
}

/// A file like `model`, with another body.
fn forge(model: &[u8], body: &[u8]) -> Vec<u8> {
    let header = [&model[..HEAD], &(body.len() as u64).to_le_bytes()].concat();
    [
        &header,
        &xxh3_64_with_seed(body, xxh3_64(&header)).to_le_bytes()[..],
        body,
    ]
    .concat()
}

fn load<const N: usize>(body: &[u8]) -> bool {
    load_file::<N>(&forge(&SAMPLES[N - 2].files[0], body))
}

fn play<const N: usize>(body: &[u8], is_honest: bool) -> bool {
    play_file::<N>(&forge(&SAMPLES[N - 2].files[1], body), is_honest)
}

fn load_file<const N: usize>(file: &[u8]) -> bool {
    let mut world = blank::<N>();
    let is_loaded = world.load(file).is_ok();
    if is_loaded {
        // Whatever opens can be stored again.
        world.to_bytes();
    }
    exercise(&mut world, 4, |_| {});
    is_loaded
}

/// `is_honest` says that only its calls were changed, so its world must keep every promise.
fn play_file<const N: usize>(file: &[u8], is_honest: bool) -> bool {
    let replay = Replay::<N>::from_bytes(file);
    let Ok(mut player) = replay.and_then(|replay| Player::in_world(replay, blank())) else {
        return false;
    };
    let after_each = if is_honest {
        assert_finite
    } else {
        |_: &World<N>| {}
    };
    while player
        .step()
        .is_ok_and(|playback| playback != Playback::Ended)
    {
        after_each(player.world());
    }
    if is_honest {
        assert_reopens(player.world());
        assert_caches_change_nothing(player.world(), 2);
    }
    exercise(&mut player.world().clone(), 1, after_each);
    player.seek(1).is_ok()
}

/// The first byte picks the kind of file and its dimensions, and the rest is its body.
pub fn bytes(bytes: &[u8]) -> bool {
    let Some((choice, body)) = bytes.split_first() else {
        return false;
    };
    [
        load::<2>,
        |body: &[u8]| play::<2>(body, false),
        load::<3>,
        |body: &[u8]| play::<3>(body, false),
    ][usize::from(choice % 4)](body)
}

pub fn bodies() -> Vec<Vec<u8>> {
    let files = SAMPLES.iter().flat_map(|samples| &samples.files);
    files
        .zip(0..)
        .map(|(file, choice)| [&[choice], &file[HEADER..]].concat())
        .collect()
}

/// The first byte picks the dimensions, and the rest are edits.
fn edited(bytes: &[u8], document: fn(&Samples) -> &Document, runs: [fn(&[u8]) -> bool; 2]) -> bool {
    let Some((choice, edits)) = bytes.split_first() else {
        return false;
    };
    let choice = usize::from(choice % 2);
    runs[choice](&close(document(&SAMPLES[choice]).edited(edits)))
}

pub fn save(bytes: &[u8]) -> bool {
    edited(bytes, |samples| &samples.save, [load::<2>, load::<3>])
}

pub fn replay(bytes: &[u8]) -> bool {
    edited(
        bytes,
        |samples| &samples.replay,
        [|body| play::<2>(body, false), |body| play::<3>(body, false)],
    )
}

pub fn calls(bytes: &[u8]) -> bool {
    edited(
        bytes,
        |samples| &samples.calls,
        [|body| play::<2>(body, true), |body| play::<3>(body, true)],
    )
}

/// A file in format 1, from the library's tests.
struct OldFile {
    bytes: Vec<u8>,
    document: Document,
    run: fn(&[u8]) -> bool,
}

impl OldFile {
    fn new(gzipped: &[u8], run: fn(&[u8]) -> bool) -> Self {
        let mut bytes = Vec::new();
        GzDecoder::new(gzipped)
            .read_to_end(&mut bytes)
            .expect("gzip");
        // Definitions have so many fields that they would take most edits. BulletML is kept, as
        // the migration walks it.
        let is_editable = |path: &str| !path.starts_with(".assets") || path.contains(".bulletml.");
        let document = Document::new(open(&bytes[HEADER..]), is_editable);
        Self {
            bytes,
            document,
            run,
        }
    }
}

macro_rules! format_1_file {
    ($name:literal) => {
        include_bytes!(concat!(
            "../../crates/enfilade/tests/stored/format-1/",
            $name,
            ".gz"
        ))
    };
}

static FORMAT_1: LazyLock<[OldFile; 3]> = LazyLock::new(|| {
    [
        OldFile::new(format_1_file!("gallery-2d-d.save"), load_file::<2>),
        OldFile::new(format_1_file!("gallery-3d-a.save"), load_file::<3>),
        OldFile::new(format_1_file!("chaos-2d.replay"), |file| {
            play_file::<2>(file, false)
        }),
    ]
});

/// The first byte picks a file in format 1, and the rest are edits.
pub fn format_1(bytes: &[u8]) -> bool {
    let Some((&choice, edits)) = bytes.split_first() else {
        return false;
    };
    let file = &FORMAT_1[usize::from(choice) % FORMAT_1.len()];
    (file.run)(&forge(&file.bytes, &close(file.document.edited(edits))))
}
