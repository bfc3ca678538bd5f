//! Turns text into definitions and scenes, and reports every fault at its line and column.
//!
//! A load goes through these stages:
//!
//! 1. `files` reads bytes, within the limits and a mod's folder.
//! 2. `syntax` parses TOML into a tree of `node`s, each of which knows its file and span.
//! 3. `document` follows includes, and collects the tables of definitions from all the files.
//! 4. `definitions` and `placements` read the public types from those tables with `reader`, and
//!    run the same checks that the API does.
//!
//! A stage logs its faults in `sources` and carries on, so that one load lists them all.
//!
//! Each public generic function here only forwards to code that is not generic, or is
//! precompiled. So a game's own build compiles none of the loader.

mod changes;
mod cost;
mod definitions;
mod diagnostics;
mod document;
mod files;
mod game_data;
#[cfg(feature = "gltf")]
mod gltf;
mod loader;
mod node;
mod placements;
mod preview;
mod reader;
mod scene;
#[cfg(feature = "schema")]
mod schema;
mod sources;
mod syntax;
mod unicode;
#[cfg(feature = "bulletml")]
mod xml;

pub(crate) use changes::WeaponChanges;
pub use diagnostics::Location;
pub use game_data::GameData;
pub use loader::Loader;
pub use scene::{AnyScene, Scene};
#[cfg(feature = "schema")]
pub use schema::scene_schema;
