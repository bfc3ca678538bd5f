//! A game's own keys, in the same file as its definitions.

use std::path::Path;

use serde::de::DeserializeOwned;

use super::document::{Document, Section};
use super::node::Node;
use super::reader::{ReadError, Reader};
use crate::check::Faults;
use crate::{Arsenal, Definitions, Error, Loader};

/// A game's own data, such as its enemies and waves, read from the top-level keys of a file that
/// are not definitions.
///
/// Its faults are reported with their lines, as a scene's are. Serde's `flatten` and `untagged`
/// lose those lines, so avoid them.
///
/// ```
/// use enfilade::check::{self, Faults};
/// use enfilade::{Arsenal, Definitions, GameData};
///
/// #[derive(Debug, serde::Deserialize)]
/// struct Rules {
///     walk_speed: f32,
/// }
///
/// impl GameData for Rules {
///     const DIMENSIONS: usize = 2;
///
///     fn faults(&self, _: &Definitions) -> Faults {
///         Faults::of([check::positive("walk_speed", self.walk_speed)])
///     }
/// }
///
/// let (arsenal, rules) = Arsenal::from_toml_with::<Rules>("walk_speed = 4\n[projectile.slug]")?;
/// assert!(rules.walk_speed == 4.0 && arsenal.projectile("slug").is_ok());
///
/// let error = Arsenal::from_toml_with::<Rules>("walk_speed = 0").unwrap_err();
/// assert!(error.to_string().contains("`walk_speed` must be above 0"));
/// # Ok::<(), enfilade::Error>(())
/// ```
pub trait GameData: DeserializeOwned {
    /// The dimensions of the world that the file's definitions are for: 2 or 3.
    const DIMENSIONS: usize;

    /// Checks the data, and gives all that is wrong with it.
    ///
    /// Give each [`Error::Invalid`] a field that is a path from the top of the file, such as
    /// `wave.2.count`. The loader finds the fault's line by that path.
    fn faults(&self, definitions: &Definitions) -> Faults;
}

impl Arsenal {
    /// As [`load`](Self::load), and also reads the file's other top-level keys as a `T`. See
    /// [`GameData`] for an example.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], which lists the faults of both the definitions and the `T`.
    pub fn load_with<T: GameData>(path: impl AsRef<Path>) -> Result<(Self, T), Error> {
        with_data(|slot| load_file(path.as_ref(), slot))
    }

    /// As [`from_toml`](Self::from_toml), and also reads the text's other top-level keys as a `T`.
    /// See [`GameData`] for an example.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], which lists the faults of both the definitions and the `T`.
    pub fn from_toml_with<T: GameData>(text: &str) -> Result<(Self, T), Error> {
        with_data(|slot| load_text(text, slot))
    }
}

fn load_file(path: &Path, slot: &mut dyn GameDataSlot) -> Result<Arsenal, Error> {
    Loader::new().load_game(path, slot)
}

fn load_text(text: &str, slot: &mut dyn GameDataSlot) -> Result<Arsenal, Error> {
    let mut document = Document::default();
    document.has_game_keys = true;
    let root = document.load_text(text)?;
    document.game(&root, slot)
}

/// Receives a game's data and hides its type. The game then compiles only these methods, and not
/// the loader that calls them.
pub(super) trait GameDataSlot {
    fn dimensions(&self) -> usize;
    fn read(&mut self, reader: &Reader<'_, '_>) -> Result<(), ReadError>;
    /// `None` if nothing has been read.
    fn faults(&self, definitions: &Definitions) -> Option<Faults>;
}

impl<T: GameData> GameDataSlot for Option<T> {
    fn dimensions(&self) -> usize {
        T::DIMENSIONS
    }

    fn read(&mut self, reader: &Reader<'_, '_>) -> Result<(), ReadError> {
        *self = Some(T::deserialize(reader)?);
        Ok(())
    }

    fn faults(&self, definitions: &Definitions) -> Option<Faults> {
        Some(self.as_ref()?.faults(definitions))
    }
}

/// Runs a load that fills a slot, and gives the data from the slot too.
pub(super) fn with_data<T: GameData>(
    load: impl FnOnce(&mut dyn GameDataSlot) -> Result<Arsenal, Error>,
) -> Result<(Arsenal, T), Error> {
    let mut slot: Option<T> = None;
    let arsenal = load(&mut slot)?;
    let data = slot.expect("`Document::game` fails if it leaves the slot empty");
    Ok((arsenal, data))
}

impl Document {
    /// Gives the document's arsenal, and reads the other keys of its top table into `slot`.
    pub fn game(&mut self, root: &Node, slot: &mut dyn GameDataSlot) -> Result<Arsenal, Error> {
        let definitions = self.read_definitions();
        self.check_definitions(&definitions, Some(slot.dimensions()));

        let mut loader_keys = Section::ALL.map(Section::key).to_vec();
        loader_keys.push("include");
        self.sources
            .read_with(root, "file", &loader_keys, &mut |reader| slot.read(reader));
        let Some(faults) = slot.faults(&definitions) else {
            return Err(self.sources.error());
        };
        self.sources.report(root, faults);
        self.finish_arsenal(definitions)
    }
}
