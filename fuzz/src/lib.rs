//! Fuzz targets for Enfilade's parsers, decoders and API.
//!
//! Each target takes any bytes. It must return quickly, and must not panic.

#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../crates/enfilade/tests/it/chaos.rs"]
mod chaos;
mod edits;
mod exercise;
#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../crates/enfilade/tests/it/gallery.rs"]
mod gallery;
mod stored;
mod text;

pub use edits::EDIT_SIZE;

/// One thing to fuzz.
pub struct Target {
    /// The name that `fuzz/run` takes.
    pub name: &'static str,
    /// Runs one input, and returns whether the library accepted it.
    pub run: fn(&[u8]) -> bool,
    /// Returns valid inputs to mutate. A target with none reads its input as edits to a document of
    /// its own.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

/// Returns the target with this name, and panics if there is none.
pub fn target(name: &str) -> &'static Target {
    TARGETS
        .iter()
        .find(|target| target.name == name)
        .expect("a target's name")
}

/// Every target.
pub static TARGETS: [Target; 9] = [
    Target {
        name: "scene",
        run: text::scene,
        seeds: text::scene_seeds,
    },
    Target {
        name: "formula",
        run: text::formula,
        seeds: text::formula_seeds,
    },
    Target {
        name: "bulletml",
        run: text::bulletml,
        seeds: text::bulletml_seeds,
    },
    Target {
        name: "gltf",
        run: text::gltf,
        seeds: text::gltf_seeds,
    },
    Target {
        name: "bytes",
        run: stored::bytes,
        seeds: stored::bodies,
    },
    Target {
        name: "save",
        run: stored::save,
        seeds: Vec::new,
    },
    Target {
        name: "replay",
        run: stored::replay,
        seeds: Vec::new,
    },
    Target {
        name: "calls",
        run: stored::calls,
        seeds: Vec::new,
    },
    Target {
        name: "format_1",
        run: stored::format_1,
        seeds: Vec::new,
    },
];
