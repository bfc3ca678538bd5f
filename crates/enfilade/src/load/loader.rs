//! Loading from files, with options.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Document;
use super::files::{Files, MemoryFiles, normalize};
use super::game_data::{GameDataSlot, with_data};
use crate::precompiled::precompiled;
use crate::{AnyScene, Arsenal, Error, GameData, Scene};

/// Loads files with options: as an untrusted mod, from memory, or for a tool that watches them.
///
/// [`Arsenal::load`] and [`Scene::load`] use one with no options.
///
/// ```
/// use enfilade::Loader;
/// # let folder = tempfile::tempdir()?;
/// # std::env::set_current_dir(&folder)?;
///
/// std::fs::write("shots.toml", "[projectile.slug]")?;
/// std::fs::write("all.toml", "include = 'shots.toml'")?;
///
/// let mut loader = Loader::new();
/// let arsenal = loader.arsenal("all.toml")?;
/// assert!(arsenal.projectile("slug").is_ok());
/// assert_eq!(loader.files().len(), 2); // The files to watch for changes.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Loader {
    mod_folder: Option<PathBuf>,
    preview_pattern: Option<String>,
    memory: Arc<MemoryFiles>,
    last_files: Vec<PathBuf>,
}

impl Loader {
    /// Makes a loader that reads any file that its files name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes a loader for files that you do not trust.
    ///
    /// The paths that you give it are relative to `folder`. It reads nothing outside that folder,
    /// whether by `..`, an absolute path or a symbolic link.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// std::fs::create_dir_all("mods/fireworks")?;
    /// std::fs::write("mods/fireworks/main.toml", "include = '../../secrets.toml'")?;
    ///
    /// let mut loader = enfilade::Loader::for_mod("mods/fireworks");
    /// let error = loader.arsenal("main.toml").unwrap_err();
    /// assert!(error.to_string().contains("a mod can only name files inside its own folder"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn for_mod(folder: impl Into<PathBuf>) -> Self {
        let mut loader = Self::new();
        loader.mod_folder = Some(folder.into());
        loader
    }

    /// Gives the loader a file in memory, or a newer version of one.
    ///
    /// From then on it reads only the files that it has been given, and never the disk. That suits
    /// a browser, or an engine with its own asset system.
    ///
    /// ```
    /// use std::path::Path;
    /// use enfilade::Loader;
    ///
    /// let mut loader = Loader::new().with_file("guns/all.toml", *b"include = '../a.toml'");
    /// assert!(loader.arsenal("guns/all.toml").is_err());
    /// assert_eq!(loader.files(), ["guns/all.toml", "a.toml"].map(Path::new));
    ///
    /// let mut loader = loader.with_file("a.toml", *b"[projectile.slug]");
    /// assert!(loader.arsenal("./guns/all.toml")?.projectile("slug").is_ok());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    #[must_use]
    pub fn with_file(mut self, path: impl AsRef<Path>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.insert_file(path.as_ref(), bytes.into());
        self
    }

    /// Makes [`preview`](Self::preview) play this pattern, in place of the file's own emitters.
    ///
    /// It keeps the carrier, place, team and target of the file's emitter of that pattern, or else
    /// of the file's first emitter.
    #[must_use]
    pub fn pattern(mut self, name: impl Into<String>) -> Self {
        self.preview_pattern = Some(name.into());
        self
    }

    /// Loads definitions, as [`Arsenal::load`] does.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if a file cannot be read, may not be read, has faults, or passes one
    /// of the [`limits`](crate::limits).
    pub fn arsenal(&mut self, path: impl AsRef<Path>) -> Result<Arsenal, Error> {
        self.load_arsenal(path.as_ref())
    }

    /// Loads definitions and a game's own data, as [`Arsenal::load_with`] does.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`arsenal`](Self::arsenal) does, with the faults of the `T` too.
    pub fn arsenal_with<T: GameData>(
        &mut self,
        path: impl AsRef<Path>,
    ) -> Result<(Arsenal, T), Error> {
        with_data(|slot| self.load_game(path.as_ref(), slot))
    }

    /// Loads a scene of `N` dimensions, as [`Scene::load`] does.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`arsenal`](Self::arsenal) does. A scene of other dimensions is a
    /// fault too.
    pub fn scene<const N: usize>(&mut self, path: impl AsRef<Path>) -> Result<Scene<N>, Error> {
        let load = precompiled!(
            Loader::load_scene::<N> => fn(&mut Loader, &Path) -> Result<Scene<N>, Error>
        );
        load(self, path.as_ref())
    }

    /// Loads a 2D or 3D scene, as [`AnyScene::load`] does.
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`arsenal`](Self::arsenal) does.
    pub fn any_scene(&mut self, path: impl AsRef<Path>) -> Result<AnyScene, Error> {
        self.load_any_scene(path.as_ref())
    }

    /// Loads a scene, a file of patterns or a BulletML file (`.xml` or `.bml`), ready to play.
    ///
    /// If the file has no emitter, gun or shot, an emitter is added. It plays the first of the
    /// file's patterns that nothing else in the file uses, and aims at the body called `player`.
    /// That body and a playfield are added too, if the file lacks them.
    ///
    /// ```
    /// use enfilade::{AnyScene, Loader};
    ///
    /// let file = b"projectile.orb = {}
    ///     pattern.nova.steps = [{ fire = 'orb', ring = 12, speed = 100 }]";
    /// let scene = Loader::new().with_file("nova.toml", *file).preview("nova.toml")?;
    /// let AnyScene::D2(scene) = scene else { panic!("a file is 2D by default") };
    ///
    /// let mut world = scene.world()?;
    /// world.step();
    /// assert_eq!(world.projectile_count(), 12);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`arsenal`](Self::arsenal) does, or [`Error::Unknown`] if the file
    /// lacks the [`pattern`](Self::pattern) that was asked for.
    pub fn preview(&mut self, path: impl AsRef<Path>) -> Result<AnyScene, Error> {
        self.load_preview(path.as_ref())
    }

    /// Loads the triangles of a `.gltf` or `.glb` file, each where the file's default scene puts
    /// it. A triangle's surface is the name of its material.
    ///
    /// ```
    /// let model = r#"{
    ///     "scenes": [{ "nodes": [0] }],
    ///     "nodes": [{ "mesh": 0, "translation": [5, 0, 0] }],
    ///     "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
    ///     "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
    ///     "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    ///     "buffers": [{ "uri": "level.bin", "byteLength": 36 }]
    /// }"#;
    /// let positions = [0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    ///
    /// let mesh = enfilade::Loader::new()
    ///     .with_file("level.gltf", model.as_bytes())
    ///     .with_file("level.bin", positions.map(f32::to_le_bytes).concat())
    ///     .mesh("level.gltf")?;
    /// assert_eq!(mesh.triangles, [[0, 1, 2]]);
    /// assert_eq!(mesh.vertices[1].0, [6.0, 0.0, 0.0]);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if the file or one of its buffers cannot be read, or if the model is
    /// malformed, has no triangles, passes one of the [`limits`](crate::limits), or requires an
    /// extension to geometry that is not supported, such as compression.
    #[cfg(feature = "gltf")]
    pub fn mesh(&mut self, path: impl AsRef<Path>) -> Result<crate::Mesh<3>, Error> {
        self.load_mesh(path.as_ref())
    }

    /// The files that the last load read or tried to read, whether or not it failed. These are the
    /// files to watch for changes.
    pub fn files(&self) -> &[PathBuf] {
        &self.last_files
    }
}

// The bodies of the generic functions above.
impl Loader {
    fn insert_file(&mut self, path: &Path, bytes: Arc<[u8]>) {
        let path = normalize(&self.full_path(path));
        Arc::make_mut(&mut self.memory).insert(path, bytes);
    }

    fn load_arsenal(&mut self, path: &Path) -> Result<Arsenal, Error> {
        self.with_document(path, |document, path| {
            document.load(path)?;
            document.arsenal()
        })
    }

    pub(super) fn load_game(
        &mut self,
        path: &Path,
        slot: &mut dyn GameDataSlot,
    ) -> Result<Arsenal, Error> {
        self.with_document(path, |document, path| {
            document.has_game_keys = true;
            let root = document.load(path)?;
            document.game(&root, slot)
        })
    }

    fn load_scene<const N: usize>(&mut self, path: &Path) -> Result<Scene<N>, Error> {
        self.with_document(path, |document, path| {
            let root = document.load(path)?;
            document.scene(root)
        })
    }

    fn load_any_scene(&mut self, path: &Path) -> Result<AnyScene, Error> {
        self.with_document(path, |document, path| {
            let root = document.load(path)?;
            document.any_scene(root)
        })
    }

    fn load_preview(&mut self, path: &Path) -> Result<AnyScene, Error> {
        let pattern = self.preview_pattern.clone();
        self.with_document(path, |document, path| {
            document.preview(path, pattern.as_deref())
        })
    }

    #[cfg(feature = "gltf")]
    fn load_mesh(&mut self, path: &Path) -> Result<crate::Mesh<3>, Error> {
        self.with_document(path, |document, path| {
            let mesh = super::gltf::read_file(&mut document.sources, path);
            mesh.map_err(|message| super::diagnostics::whole_file_error(path, message))
        })
    }

    /// Runs one load on a new document, and keeps the list of files that it tried.
    fn with_document<T>(&mut self, path: &Path, load: impl FnOnce(&mut Document, &Path) -> T) -> T {
        let files = Files::new(self.mod_folder.clone(), self.memory.clone());
        let mut document = Document::with_files(files);
        let result = load(&mut document, &self.full_path(path));
        self.last_files = std::mem::take(&mut document.sources.files.tried);
        result
    }

    fn full_path(&self, path: &Path) -> PathBuf {
        match &self.mod_folder {
            Some(folder) => folder.join(path),
            None => path.to_owned(),
        }
    }
}
