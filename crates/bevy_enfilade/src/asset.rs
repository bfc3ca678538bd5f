//! Arsenals as assets.

use std::collections::BTreeSet;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::AsyncReadExt;
use enfilade::{AnyScene, Arsenal, Loader, Scene, limits};

use crate::math::cast;

pub(crate) fn add(app: &mut App) {
    #[derive(Resource)]
    struct HasLoader;

    if !app.world().contains_resource::<AssetServer>() {
        app.init_resource::<Assets<ArsenalAsset>>()
            .add_message::<AssetEvent<ArsenalAsset>>();
    } else if !app.world().contains_resource::<HasLoader>() {
        app.insert_resource(HasLoader)
            .init_asset::<ArsenalAsset>()
            .register_asset_loader(ArsenalLoader);
    }
}

/// A TOML file with all that it includes, or a BulletML file, whose pattern is called `top`.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ArsenalAsset {
    arsenal: Arsenal,
    scene: Option<AnyScene>,
}

impl ArsenalAsset {
    /// Its definitions.
    pub fn arsenal(&self) -> &Arsenal {
        &self.arsenal
    }

    /// Its settings and placements, if it is a file for `N` dimensions.
    pub fn scene<const N: usize>(&self) -> Option<&Scene<N>> {
        match self.scene.as_ref()? {
            AnyScene::D2(scene) => cast(scene),
            AnyScene::D3(scene) => cast(scene),
        }
    }

    /// Whether it says anything of its world.
    pub(crate) fn has_settings(&self) -> bool {
        self.scene::<2>()
            .is_some_and(|scene| scene.settings != default())
            || self
                .scene::<3>()
                .is_some_and(|scene| scene.settings != default())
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
        let (AnyScene::D2(Scene { arsenal, .. }) | AnyScene::D3(Scene { arsenal, .. })) = &scene;
        Self {
            arsenal: arsenal.clone(),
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

    /// The library reads files at once and Bevy does not, so this loads again each time that more files are named.
    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<ArsenalAsset> {
        let (path, source) = (
            context.path().path().to_owned(),
            context.path().source().clone_owned(),
        );
        let mut bytes = Vec::new();
        reader
            .take(limits::FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .await?;
        let is_bulletml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("xml"));
        let (mut loader, mut asked) = (
            Loader::new().with_file(&path, bytes),
            BTreeSet::from([path.clone()]),
        );
        loop {
            let scene = if is_bulletml {
                loader.preview(&path)
            } else {
                loader.any_scene(&path)
            };
            let wanted: Vec<_> = loader
                .files()
                .iter()
                .filter(|&file| asked.insert(file.clone()))
                .cloned()
                .collect();
            if scene.is_ok() || wanted.is_empty() {
                return Ok(scene.map_err(|faults| format!("\n{faults}"))?.into());
            }
            for file in wanted {
                let asset = AssetPath::from_path_buf(file.clone()).with_source(source.clone());
                // One that cannot be read is left out, and the library then says where it is named.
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
