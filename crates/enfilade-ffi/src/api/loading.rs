//! Arsenals and scenes, from files and text.

use std::ffi::CString;

use super::{Any, BodyHandle, EmitterHandle, GunHandle, Result, Settings, Tag, Text, World};

/// Definitions of projectiles, weapons and patterns. It never changes, and any number of worlds can
/// share it.
pub struct Arsenal(pub(super) enfilade::Arsenal);

impl Arsenal {
    /// Loads the definitions in a TOML file and in the files that it includes.
    pub fn load(path: &str) -> Result<Arsenal> {
        enfilade::Arsenal::load(path).map(Self)
    }

    /// Reads the definitions in TOML text, which must not refer to other files.
    pub fn parse(toml: &str) -> Result<Arsenal> {
        enfilade::Arsenal::from_toml(toml).map(Self)
    }
}

/// An arsenal, with the settings, bodies, walls, guns and emitters of a 2D or 3D world.
pub struct Scene<const N: usize> {
    inner: enfilade::Scene<N>,
    text: CString,
}

/// A 2D or 3D scene.
pub type AnyScene = Any<Scene<2>, Scene<3>>;

impl From<enfilade::AnyScene> for AnyScene {
    fn from(scene: enfilade::AnyScene) -> Self {
        match scene {
            enfilade::AnyScene::D2(inner) => Self::D2(Scene {
                inner,
                text: CString::default(),
            }),
            enfilade::AnyScene::D3(inner) => Self::D3(Scene {
                inner,
                text: CString::default(),
            }),
        }
    }
}

impl AnyScene {
    /// Loads a scene from a TOML file, with the definitions in the files that it includes.
    pub fn load(path: &str) -> Result<AnyScene> {
        enfilade::AnyScene::load(path).map(Self::from)
    }

    /// Reads a scene from TOML text, which must not refer to other files.
    pub fn parse(toml: &str) -> Result<AnyScene> {
        enfilade::AnyScene::from_toml(toml).map(Self::from)
    }
}

impl<const N: usize> Scene<N> {
    /// Makes a world with everything that the scene places. The handles are the same each time.
    pub fn make_world(&self) -> Result<World<N>> {
        self.inner.world().map(World::from)
    }

    /// Makes an arsenal of the scene's definitions.
    pub fn make_arsenal(&self) -> Result<Arsenal> {
        Ok(Arsenal(self.inner.arsenal.clone()))
    }

    /// Returns the settings that the scene's worlds are made with.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.inner.settings.into())
    }

    /// Changes the settings that the scene's worlds are made with, such as the seed. The dimensions
    /// cannot be changed.
    pub fn set_settings(&mut self, settings: &Settings) -> Result {
        self.inner.settings = settings.get()?;
        Ok(())
    }

    /// Returns the handle of the body with this name.
    pub fn body(&self, name: &str) -> Result<BodyHandle> {
        self.inner.body(name).map(Into::into)
    }

    /// Returns the handle of the gun with this name.
    pub fn gun(&self, name: &str) -> Result<GunHandle> {
        self.inner.gun(name).map(Into::into)
    }

    /// Returns the handle of the emitter with this name.
    pub fn emitter(&self, name: &str) -> Result<EmitterHandle> {
        self.inner.emitter(name).map(Into::into)
    }

    /// Returns the name in the scene's files that a tag stands for, or an empty string if there is
    /// none.
    pub fn text_of(&mut self, tag: Tag) -> Result<Text> {
        let text = tag.optional().and_then(|tag| self.inner.text_of(tag));
        Ok(Text::store(&mut self.text, text.unwrap_or_default()))
    }
}

/// Loads arsenals and scenes from disk, from a mod's folder, or from files that you give it.
pub struct Loader(enfilade::Loader);

impl Loader {
    /// Makes a loader, which reads from disk until you give it a file.
    pub fn new() -> Result<Loader> {
        Ok(Self(enfilade::Loader::new()))
    }

    /// Makes a loader for files that you do not trust. Its paths are relative to the folder, and it
    /// reads nothing outside the folder.
    pub fn for_mod(folder: &str) -> Result<Loader> {
        Ok(Self(enfilade::Loader::for_mod(folder)))
    }

    /// Gives the loader a file, or a newer version of one. From then on it reads only the files
    /// that it has been given.
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result {
        self.0 = std::mem::take(&mut self.0).with_file(path, bytes);
        Ok(())
    }

    /// Loads the definitions in a TOML file and in the files that it includes.
    pub fn load_arsenal(&mut self, path: &str) -> Result<Arsenal> {
        self.0.arsenal(path).map(Arsenal)
    }

    /// Loads a scene from a TOML file.
    pub fn load_scene(&mut self, path: &str) -> Result<AnyScene> {
        self.0.any_scene(path).map(Into::into)
    }

    /// Loads a scene, a file of patterns or a BulletML file, ready to play. If nothing in it fires,
    /// its main pattern gets an emitter that aims at a body called "player".
    pub fn preview(&mut self, path: &str) -> Result<AnyScene> {
        self.0.preview(path).map(Into::into)
    }
}
