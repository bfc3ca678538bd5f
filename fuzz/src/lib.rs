//! Each target takes any bytes. It must return soon, and must not panic.

#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../crates/enfilade/tests/it/chaos.rs"]
mod chaos;
mod edits;
mod exercise;
mod stored;
mod text;

pub use edits::EDIT;

pub struct Target {
    pub name: &'static str,
    /// Says whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Good inputs, to start from. With none, it reads any bytes as edits.
    pub seeds: fn() -> Vec<Vec<u8>>,
}

pub fn target(name: &str) -> &'static Target {
    TARGETS
        .iter()
        .find(|target| target.name == name)
        .expect("a target's name")
}

pub static TARGETS: [Target; 8] = [
    Target {
        name: "scene",
        run: text::scene,
        seeds: text::scenes,
    },
    Target {
        name: "formula",
        run: text::formula,
        seeds: text::formulas,
    },
    Target {
        name: "bulletml",
        run: text::bulletml,
        seeds: text::bulletmls,
    },
    Target {
        name: "gltf",
        run: text::gltf,
        seeds: text::gltfs,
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
];
