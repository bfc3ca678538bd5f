//! Text to definitions and scenes, with every fault reported at its place. Nothing else in the library imports this.

mod definitions;
mod document;
mod files;
mod game_data;
#[cfg(feature = "gltf")]
mod gltf;
mod loader;
mod node;
mod placing;
mod preview;
mod reader;
mod scene;
#[cfg(feature = "schema")]
mod schema;
mod sources;
mod syntax;
mod upgrade;
mod weight;
#[cfg(feature = "bulletml")]
mod xml;

pub use game_data::GameData;
pub use loader::Loader;
pub use scene::{AnyScene, Scene};
#[cfg(feature = "schema")]
pub use schema::scene_schema;
pub use sources::Location;
