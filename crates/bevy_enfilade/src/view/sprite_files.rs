//! Sprites that looks name by their files. Those can be a mod's, and Bevy quits at an image that the GPU refuses.

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, WgpuLimits};
use bevy::render::renderer::RenderDevice;

use super::Looks;

pub(super) struct SpriteFile {
    handle: Option<Handle<Image>>,
    is_drawable: bool,
}

impl SpriteFile {
    /// `name` is a path from the folder of `source`.
    pub fn load(assets: &AssetServer, source: Option<&AssetPath>, name: &str) -> Self {
        let path = AssetPath::from_path_buf(name.replace('\\', "/").into());
        let path = source.map_or(path.clone(), |source| source.resolve_embed(&path));
        if path.is_unapproved() {
            error!("the sprite `{name}` is outside the assets");
        }
        Self {
            handle: (!path.is_unapproved()).then(|| assets.load(path)),
            is_drawable: false,
        }
    }

    pub fn image(&self) -> Option<AssetId<Image>> {
        self.handle
            .as_ref()
            .filter(|_| self.is_drawable)
            .map(Handle::id)
    }
}

/// Runs after an image has loaded and before it is extracted.
pub(super) fn make_drawable(
    mut looks: ResMut<Looks>,
    mut images: If<ResMut<Assets<Image>>>,
    device: Option<Res<RenderDevice>>,
) {
    for SpriteFile {
        handle,
        is_drawable,
    } in looks.files.values_mut()
    {
        let Some((handle, image)) = handle
            .as_ref()
            .and_then(|handle| Some((handle, images.get(handle)?)))
        else {
            continue;
        };
        let longest = device
            .as_ref()
            .map_or_else(WgpuLimits::default, |gpu| gpu.limits())
            .max_texture_dimension_2d;
        let UVec2 { x, y } = image.size();
        *is_drawable = x.max(y) <= longest;
        if !*is_drawable {
            let path = handle.path().map(ToString::to_string).unwrap_or_default();
            error!("the sprite {path} is {x} by {y}, but this GPU's limit is {longest}");
            images.remove(handle);
        } else if let Some(texels) = narrowed(image)
            && let Some(mut image) = images.get_mut(handle)
        {
            (image.data, image.texture_descriptor.format) =
                (Some(texels), TextureFormat::Rgba8UnormSrgb);
        }
    }
}

/// The 8-bit texels of a 16-bit PNG, which Bevy takes for linear or for whole numbers.
fn narrowed(image: &Image) -> Option<Vec<u8>> {
    let channels = match image.texture_descriptor.format {
        TextureFormat::R16Uint => 1,
        TextureFormat::Rg16Uint => 2,
        TextureFormat::Rgba16Unorm => 4,
        _ => return None,
    };
    let texels = image
        .data
        .as_ref()?
        .as_chunks::<2>()
        .0
        .chunks_exact(channels)
        .flat_map(|texel| {
            let byte = |channel: usize| (u16::from_ne_bytes(texel[channel]) >> 8) as u8;
            match channels {
                1 => [byte(0), byte(0), byte(0), u8::MAX],
                2 => [0, 0, 0, 1].map(byte),
                _ => [0, 1, 2, 3].map(byte),
            }
        });
    Some(texels.collect())
}
