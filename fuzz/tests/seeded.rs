//! Each target on random changes to its seeds. `ENFILADE_SEEDS` sets how many, and `ENFILADE_FIRST_SEED` from which.

use std::collections::BTreeMap;
use std::panic::catch_unwind;

use enfilade_fuzz::{EDIT, target};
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

fn changed(mut bytes: Vec<u8>, random: &mut Rng) -> Vec<u8> {
    for _ in 0..random.usize(1..3) {
        let [at, from] = [0; 2].map(|_| random.usize(..bytes.len()));
        let run = |from: usize, length: usize| from..bytes.len().min(from + length);
        let digit = at + bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0);
        let digits = bytes[digit..]
            .iter()
            .take_while(|byte| b"0123456789.".contains(byte))
            .count();
        let (place, new) = match random.u8(..8) {
            0 => (run(at, 1), vec![random.u8(..)]),
            1 => (run(at, random.usize(..4)), vec![b' ']),
            2 => (at..at, bytes[run(from, random.usize(..40))].to_vec()),
            _ => (
                run(digit, digits),
                NUMBERS[random.usize(..NUMBERS.len())].into(),
            ),
        };
        bytes.splice(place, new);
    }
    bytes
}

fn fuzz(name: &str) {
    let target = target(name);
    let setting = |name, default| {
        std::env::var(name).map_or(default, |number| number.parse::<u64>().unwrap())
    };
    let (first, count, seeds) = (
        setting("ENFILADE_FIRST_SEED", 0),
        setting("ENFILADE_SEEDS", 150),
        (target.seeds)(),
    );
    let (mut accepted, mut panics) = (0, BTreeMap::new());
    for seed in first..first + count {
        let random = &mut Rng::with_seed(seed);
        let bytes = match random.choice(&seeds) {
            Some(seed) => changed(seed.clone(), random),
            None => (0..1 + EDIT * random.usize(1..4))
                .map(|_| random.u8(..))
                .collect(),
        };
        match catch_unwind(|| (target.run)(&bytes)) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(panic) => _ = panics.insert(seed, panic.downcast::<String>().ok()),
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
tests!(scene formula bulletml gltf bytes save replay calls);
