//! Weapon, pattern and scene files as Bevy assets.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::AsyncReadExt;
use enfilade::{AnyScene, Arsenal, Loader, Scene, limits};

use crate::math::cast_dimensions;

/// Registers the asset. It may be called again, once Bevy's `AssetPlugin` has been added.
pub(crate) fn add(app: &mut App) {
    #[derive(Resource)]
    struct HasLoader;

    if !app.world().contains_resource::<AssetServer>() {
        // The arenas' systems need these even in an app with no `AssetPlugin`.
        app.init_resource::<Assets<ArsenalAsset>>()
            .add_message::<AssetEvent<ArsenalAsset>>();
    } else if !app.world().contains_resource::<HasLoader>() {
        app.insert_resource(HasLoader)
            .init_asset::<ArsenalAsset>()
            .register_asset_loader(ArsenalLoader);
    }
}

/// The projectiles, weapons and patterns that an [`Arena`](crate::Arena) uses.
///
/// Load it with the `AssetServer` from a TOML file, which brings all the files that it includes, or
/// from a BulletML file, whose pattern is called `top`. You can also make one from an [`Arsenal`]
/// or an [`AnyScene`]. When the asset changes, running arenas take its new definitions.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ArsenalAsset {
    arsenal: Arsenal,
    scene: Option<AnyScene>,
}

impl ArsenalAsset {
    /// Returns its definitions.
    pub fn arsenal(&self) -> &Arsenal {
        &self.arsenal
    }

    /// Returns the file's settings and placements, or `None` unless it is for `N` dimensions.
    pub fn scene<const N: usize>(&self) -> Option<&Scene<N>> {
        match self.scene.as_ref()? {
            AnyScene::D2(scene) => cast_dimensions(scene),
            AnyScene::D3(scene) => cast_dimensions(scene),
        }
    }

    /// Returns whether any of the file's `[world]` settings differ from the defaults.
    pub(crate) fn has_settings(&self) -> bool {
        match &self.scene {
            Some(AnyScene::D2(scene)) => scene.settings != default(),
            Some(AnyScene::D3(scene)) => scene.settings != default(),
            None => false,
        }
    }
}

impl From<Arsenal> for ArsenalAsset {
    fn from(arsenal: Arsenal) -> Self {
        Self {
            arsenal,
            scene: None,
        }
    }
}

impl From<AnyScene> for ArsenalAsset {
    fn from(scene: AnyScene) -> Self {
        let arsenal = match &scene {
            AnyScene::D2(scene) => scene.arsenal.clone(),
            AnyScene::D3(scene) => scene.arsenal.clone(),
        };
        Self {
            arsenal,
            scene: Some(scene),
        }
    }
}

#[derive(TypePath)]
struct ArsenalLoader;

impl AssetLoader for ArsenalLoader {
    type Asset = ArsenalAsset;
    type Settings = ();
    type Error = BevyError;

    /// The library reads files synchronously, and Bevy does not. So this loads from memory, fetches
    /// the files that turned out to be missing, and tries again.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        _settings: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ArsenalAsset> {
        let path = context.path().path().to_owned();
        let source = context.path().source().clone_owned();
        let mut bytes = Vec::new();
        // One byte over the limit is enough for the library to reject the file.
        let mut reader = reader.take(limits::FILE_BYTES + 1);
        reader.read_to_end(&mut bytes).await?;

        let mut loader = Loader::new().with_file(&path, bytes);
        let mut requested = BTreeSet::from([path.clone()]);
        loop {
            let loaded = if is_bulletml(&path) {
                loader.preview(&path)
            } else {
                loader.any_scene(&path)
            };
            let errors = match loaded {
                Ok(scene) => return Ok(scene.into()),
                Err(errors) => errors,
            };
            let mut missing: Vec<PathBuf> = Vec::new();
            for file in loader.files() {
                if requested.insert(file.clone()) {
                    missing.push(file.clone());
                }
            }
            if missing.is_empty() {
                return Err(format!("\n{errors}").into());
            }
            for file in missing {
                let asset = AssetPath::from_path_buf(file.clone()).with_source(source.clone());
                // A file that cannot be read stays missing. The library then says who includes it.
                if !asset.is_unapproved()
                    && let Ok(bytes) = context.read_asset_bytes(asset).await
                {
                    loader = loader.with_file(file, bytes);
                }
            }
        }
    }

    fn extensions(&self) -> &[&str] {
        &["toml"]
    }
}

fn is_bulletml(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("xml") || extension.eq_ignore_ascii_case("bml")
}
