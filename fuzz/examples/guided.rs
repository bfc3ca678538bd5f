//! Runs the target that `ENFILADE_TARGET` names under libFuzzer. `fuzz/run` builds and starts it.
#![no_main]

use std::sync::LazyLock;

use enfilade_fuzz::{Target, target};

static TARGET: LazyLock<&Target> =
    LazyLock::new(|| target(&std::env::var("ENFILADE_TARGET").expect("a target")));

/// Writes the target's seeds into the corpus, which is the working folder.
fn write_seeds() {
    for (number, seed) in (TARGET.seeds)().into_iter().enumerate() {
        std::fs::write(format!("seed-{number}"), seed).expect("a folder to write in");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |bytes: &[u8]| {
    (TARGET.run)(bytes);
});
