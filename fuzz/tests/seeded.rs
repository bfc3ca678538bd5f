//! Runs each target on random mutations of its seeds. `ENFILADE_SEEDS` sets how many, and
//! `ENFILADE_FIRST_SEED` the random seed of the first.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::catch_unwind;

use enfilade_fuzz::{EDIT_SIZE, target};
use fastrand::Rng;

const NUMBERS: [&str; 10] = [
    "0",
    "-1",
    "1e-30",
    "1e-4",
    "999",
    "65536",
    "1e9",
    "1e30",
    "nan",
    "4294967295",
];

/// Up to `length` bytes from `start`, cut short at the end of the input.
fn span(bytes: &[u8], start: usize, length: usize) -> Range<usize> {
    start..bytes.len().min(start + length)
}

/// The first number at or after `start`.
fn next_number(bytes: &[u8], start: usize) -> Range<usize> {
    let skipped = bytes[start..].iter().position(u8::is_ascii_digit);
    let start = start + skipped.unwrap_or(0);
    let digits = bytes[start..]
        .iter()
        .take_while(|byte| b"0123456789.".contains(byte));
    start..start + digits.count()
}

/// Changes a byte, blanks a few, inserts a copy of some or, most often, replaces a number.
fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..bytes.len());
    let source = random.usize(..bytes.len());
    let (range, replacement) = match random.u8(..8) {
        0 => (span(bytes, at, 1), vec![random.u8(..)]),
        1 => (span(bytes, at, random.usize(..4)), vec![b' ']),
        2 => (
            at..at,
            bytes[span(bytes, source, random.usize(..40))].to_vec(),
        ),
        _ => (
            next_number(bytes, at),
            NUMBERS[random.usize(..NUMBERS.len())].into(),
        ),
    };
    bytes.splice(range, replacement);
}

fn random_input(seeds: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    let Some(seed) = random.choice(seeds) else {
        // One byte picks the document, and the rest are edits to it.
        let length = 1 + EDIT_SIZE * random.usize(1..4);
        return (0..length).map(|_| random.u8(..)).collect();
    };
    let mut bytes = seed.clone();
    for _ in 0..random.usize(1..3) {
        mutate(&mut bytes, random);
    }
    bytes
}

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |number| number.parse().unwrap())
}

fn fuzz(name: &str) {
    let target = target(name);
    let first = setting("ENFILADE_FIRST_SEED", 0);
    let count = setting("ENFILADE_SEEDS", 150);
    let seeds = (target.seeds)();
    let mut accepted = 0;
    let mut panics = BTreeMap::new();
    for seed in first..first + count {
        let bytes = random_input(&seeds, &mut Rng::with_seed(seed));
        match catch_unwind(|| (target.run)(&bytes)) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(panic) => {
                panics.insert(seed, panic.downcast::<String>().ok());
            }
        }
    }
    assert!(panics.is_empty(), "by seed: {panics:?}");
    assert!(
        accepted >= count / 30,
        "only {accepted} inputs got past the first checks"
    );
}

macro_rules! tests {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            fuzz(stringify!($name));
        }
    )*};
}
tests!(scene formula bulletml gltf bytes save replay calls format_1);
