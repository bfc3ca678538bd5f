//! Arsenals and scenes, from files and text.

use std::ffi::CString;

use super::{Any, BodyHandle, EmitterHandle, GunHandle, Result, Settings, Tag, Text, World};

/// Definitions of projectiles, weapons and patterns. It never changes, and serves any number of worlds.
pub struct Arsenal(pub(super) enfilade::Arsenal);

impl Arsenal {
    /// Loads the definitions of a TOML file, and of those that it includes.
    pub fn load(path: &str) -> Result<Arsenal> {
        enfilade::Arsenal::load(path).map(Self)
    }

    /// Reads the definitions in TOML text that names no other file.
    pub fn parse(toml: &str) -> Result<Arsenal> {
        enfilade::Arsenal::from_toml(toml).map(Self)
    }
}

/// An arsenal, and the settings and placements for a 2D or 3D world.
pub struct Scene<const N: usize> {
    inner: enfilade::Scene<N>,
    text: CString,
}

/// A scene in either number of dimensions.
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
    /// Loads a TOML file, with the definitions of those that it includes.
    pub fn load(path: &str) -> Result<AnyScene> {
        enfilade::AnyScene::load(path).map(Self::from)
    }

    /// Reads TOML text that names no other file.
    pub fn parse(toml: &str) -> Result<AnyScene> {
        enfilade::AnyScene::from_toml(toml).map(Self::from)
    }
}

impl<const N: usize> Scene<N> {
    /// Makes a world with everything in place. The handles of its placements are the same each time.
    pub fn make_world(&self) -> Result<World<N>> {
        self.inner.world().map(World::from)
    }

    /// Makes an arsenal of its definitions.
    pub fn make_arsenal(&self) -> Result<Arsenal> {
        Ok(Arsenal(self.inner.arsenal.clone()))
    }

    /// What its worlds are made with.
    pub fn settings(&self) -> Result<Settings> {
        Ok(self.inner.settings.into())
    }

    /// Changes what its worlds are made with, such as their seed. The dimensions stay.
    pub fn set_settings(&mut self, settings: &Settings) -> Result {
        self.inner.settings = settings.get()?;
        Ok(())
    }

    /// The handle of a named body.
    pub fn body(&self, name: &str) -> Result<BodyHandle> {
        self.inner.body(name).map(Into::into)
    }

    /// The handle of a named gun.
    pub fn gun(&self, name: &str) -> Result<GunHandle> {
        self.inner.gun(name).map(Into::into)
    }

    /// The handle of a named emitter.
    pub fn emitter(&self, name: &str) -> Result<EmitterHandle> {
        self.inner.emitter(name).map(Into::into)
    }

    /// The text in its files that a tag stands for; empty if there is none.
    pub fn text_of(&mut self, tag: Tag) -> Result<Text> {
        Ok(Text::keep(
            &mut self.text,
            tag.optional()
                .and_then(|tag| self.inner.text_of(tag))
                .unwrap_or_default(),
        ))
    }
}

/// Loads files that you hand it, or those of a mod.
pub struct Loader(enfilade::Loader);

impl Loader {
    /// A loader that reads from disk until it is given a file.
    pub fn new() -> Result<Loader> {
        Ok(Self(enfilade::Loader::new()))
    }

    /// A loader for files that you do not trust. Its paths are from the folder, and it reads nothing outside that.
    pub fn for_mod(folder: &str) -> Result<Loader> {
        Ok(Self(enfilade::Loader::for_mod(folder)))
    }

    /// Gives it a file, or a newer version of one. From now on it reads only the files that it has been given.
    pub fn add_file(&mut self, path: &str, bytes: &[u8]) -> Result {
        self.0 = std::mem::take(&mut self.0).with_file(path, bytes);
        Ok(())
    }

    /// Loads the definitions of a TOML file, and of those that it includes.
    pub fn load_arsenal(&mut self, path: &str) -> Result<Arsenal> {
        self.0.arsenal(path).map(Arsenal)
    }

    /// Loads a scene.
    pub fn load_scene(&mut self, path: &str) -> Result<AnyScene> {
        self.0.any_scene(path).map(Into::into)
    }

    /// Loads a scene, a file of patterns or a BulletML file, ready to play. Where nothing in it fires, its main
    /// pattern gets an emitter, aimed at a body called "player".
    pub fn preview(&mut self, path: &str) -> Result<AnyScene> {
        self.0.preview(path).map(Into::into)
    }
}
