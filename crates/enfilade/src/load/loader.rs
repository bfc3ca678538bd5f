//! Loading from disk, with options.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Document;
use super::files::{Files, Given, fold};
use crate::{AnyScene, Arsenal, Error, GameData, Scene};

/// Loads files, as a mod or for a tool that watches them. [`Arsenal::load`] and [`Scene::load`] use a plain one.
///
/// ```no_run
/// let arsenal = enfilade::Loader::for_mod("mods/fireworks").arsenal("weapons.toml")?;
/// # Ok::<(), enfilade::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    folder: Option<PathBuf>,
    pattern: Option<String>,
    given: Arc<Given>,
    files: Vec<PathBuf>,
}

impl Loader {
    /// A loader that reads whatever its files name.
    pub fn new() -> Self {
        Self::default()
    }

    /// A loader for files that you do not trust. Its paths are from `folder`, and it reads nothing outside that,
    /// whether by `..`, an absolute path or a symbolic link.
    pub fn for_mod(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: Some(folder.into()),
            ..Self::default()
        }
    }

    /// Gives it a file, or a newer version of one. From then on it reads only the files that it has been given, and
    /// never the disk, as suits a browser or an engine's own assets.
    ///
    /// ```
    /// let mut loader = enfilade::Loader::new().with_file("guns/all.toml", *b"include = '../shots.toml'");
    /// assert!(loader.arsenal("guns/all.toml").is_err());
    /// assert_eq!(loader.files(), ["guns/all.toml", "shots.toml"].map(std::path::Path::new));
    ///
    /// loader.with_file("shots.toml", *b"[projectile.slug]").arsenal("./guns/all.toml")?.projectile("slug")?;
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) -> Self {
        let path = fold(&self.folder.clone().unwrap_or_default().join(path));
        Arc::make_mut(&mut self.given).insert(path, bytes.into());
        self
    }

    /// Makes [`preview`](Self::preview) play this pattern, in place of the file's own emitters.
    #[must_use]
    pub fn pattern(self, name: impl Into<String>) -> Self {
        Self {
            pattern: Some(name.into()),
            ..self
        }
    }

    /// As [`Arsenal::load`].
    pub fn arsenal(&mut self, path: impl AsRef<Path>) -> Result<Arsenal, Error> {
        self.load(path.as_ref(), |document, path| {
            document.load(path).and_then(|_| document.arsenal())
        })
    }

    /// As [`Arsenal::load_with`].
    pub fn arsenal_with<T: GameData>(
        &mut self,
        path: impl AsRef<Path>,
    ) -> Result<(Arsenal, T), Error> {
        self.load(path.as_ref(), |document, path| {
            document.game(|document| document.load(path))
        })
    }

    /// As [`Scene::load`].
    pub fn scene<const N: usize>(&mut self, path: impl AsRef<Path>) -> Result<Scene<N>, Error> {
        self.load(path.as_ref(), |document, path| {
            document.load(path).and_then(|root| document.scene(root))
        })
    }

    /// As [`AnyScene::load`].
    pub fn any_scene(&mut self, path: impl AsRef<Path>) -> Result<AnyScene, Error> {
        self.load(path.as_ref(), |document, path| {
            document
                .load(path)
                .and_then(|root| document.any_scene(root))
        })
    }

    /// Loads a scene, a file of patterns or a BulletML file (`.xml`), ready to play.
    ///
    /// Where the file has no emitter, gun or shot, the first of its patterns that nothing else in it uses is given an
    /// emitter. That aims at the body `player`, in the file's field or bounds; what the file lacks is supplied.
    pub fn preview(&mut self, path: impl AsRef<Path>) -> Result<AnyScene, Error> {
        let pattern = self.pattern.clone();
        self.load(path.as_ref(), |document, path| {
            document.preview(path, pattern.as_deref())
        })
    }

    /// The triangles of a `.gltf` or `.glb` file, each in its place in the file's scene. Materials' names are their
    /// surfaces.
    #[cfg(feature = "gltf")]
    pub fn mesh(&mut self, path: impl AsRef<Path>) -> Result<crate::Mesh<3>, Error> {
        self.load(path.as_ref(), |document, path| {
            document
                .sources
                .read_gltf(path)
                .map_err(|message| super::sources::whole_file_error(path, message))
        })
    }

    /// The files that the last load read or tried to read, whether or not it failed: those to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    fn load<T>(&mut self, path: &Path, read: impl FnOnce(&mut Document, &Path) -> T) -> T {
        let mut document = Document::default();
        document.sources.files = Files::new(self.folder.clone(), self.given.clone());
        let path = document.sources.files.first(path);
        let result = read(&mut document, &path);
        self.files = document.sources.files.tried;
        result
    }
}
