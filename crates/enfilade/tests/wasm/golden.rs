//! The golden hashes, for `golden.mjs` to ask of WebAssembly.

#![allow(dead_code, reason = "the other tests use the rest of these modules")]

#[path = "../it/chaos.rs"]
mod chaos;
#[path = "../it/gallery.rs"]
mod gallery;
#[path = "../it/golden.rs"]
mod golden;
#[path = "../it/observe.rs"]
mod observe;

fn matches<const N: usize>() -> bool {
    let outcome = golden::play::<N>(|_| {});
    outcome.observed == golden::OBSERVED[N - 2] && outcome.checksums == golden::CHECKSUMS[N - 2]
}

/// A bit for each of 2D and 3D that gives its golden hashes.
#[allow(unsafe_code, reason = "the name is how the host finds it")]
#[unsafe(no_mangle)]
pub extern "C" fn matching() -> u32 {
    u32::from(matches::<2>()) | u32::from(matches::<3>()) << 1
}
