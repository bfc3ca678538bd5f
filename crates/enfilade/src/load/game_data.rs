//! A game's own keys, beside definitions in one file.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::document::{Document, SECTIONS};
use super::node::Node;
use crate::check::Faults;
use crate::{Arsenal, Definitions, Error, Loader};

/// The top-level keys of a file that are not definitions, such as a game's enemies and waves. They are read and
/// reported as a scene's are. Serde's `flatten` and `untagged` lose the places of faults, so avoid them.
pub trait GameData: DeserializeOwned {
    /// Those of the world that the file's definitions are for.
    const DIMENSIONS: usize;

    /// What is wrong with it. The field of an [`Error::Invalid`] is a path from the top of the file, such as
    /// `wave.2.count`, by which the fault is placed.
    fn faults(&self, definitions: &Definitions) -> Faults;
}

impl Arsenal {
    /// As [`load`](Self::load), and reads the file's other keys as a `T`.
    pub fn load_with<T: GameData>(path: impl AsRef<Path>) -> Result<(Self, T), Error> {
        Loader::new().arsenal_with(path)
    }

    /// As [`load_with`](Self::load_with), from text that includes no other file.
    pub fn from_toml_with<T: GameData>(text: &str) -> Result<(Self, T), Error> {
        Document::default().game(|document| document.load_text(text))
    }
}

impl Document {
    pub fn game<T: GameData>(
        &mut self,
        load: impl FnOnce(&mut Self) -> Result<Node, Error>,
    ) -> Result<(Arsenal, T), Error> {
        self.is_for_game = true;
        let root = load(self)?;
        let definitions = self.definitions();
        self.check(&definitions, Some(T::DIMENSIONS));
        let data: Option<T> =
            self.sources
                .read(&root, "file", &[&SECTIONS[..], &["include"]].concat());
        if let Some(data) = &data {
            self.sources.report(&root, data.faults(&definitions));
        }
        self.sources.verdict()?;
        data.map(|data| (Arsenal(Arc::new(definitions)), data))
            .ok_or(Error::Load(Vec::new()))
    }
}
