//! Sprites that a look names by their file's path.
//!
//! Such a file can come from a mod, and Bevy exits if the GPU rejects an image. So each is checked
//! before it is drawn.

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, WgpuLimits};
use bevy::render::renderer::RenderDevice;

use super::Looks;

pub(super) struct SpriteFile {
    /// `None` if the path is outside the assets.
    handle: Option<Handle<Image>>,
    is_drawable: bool,
}

impl SpriteFile {
    /// Starts to load the file at `name`, which is relative to the arsenal's folder.
    pub fn load(assets: &AssetServer, arsenal_path: Option<&AssetPath>, name: &str) -> Self {
        let mut path = AssetPath::from_path_buf(name.replace('\\', "/").into());
        if let Some(arsenal_path) = arsenal_path {
            path = arsenal_path.resolve_embed(&path);
        }
        let handle = if path.is_unapproved() {
            error!("the sprite `{name}` is outside the assets");
            None
        } else {
            Some(assets.load(path))
        };
        Self {
            handle,
            is_drawable: false,
        }
    }

    /// Returns the image, once it has loaded and passed its checks.
    pub fn image(&self) -> Option<AssetId<Image>> {
        if !self.is_drawable {
            return None;
        }
        self.handle.as_ref().map(Handle::id)
    }
}

/// Drops images that are too large, and converts 16-bit ones. Runs after an image has loaded and
/// before it is extracted.
pub(super) fn prepare_images(
    mut looks: ResMut<Looks>,
    mut images: If<ResMut<Assets<Image>>>,
    device: Option<Res<RenderDevice>>,
) {
    for file in looks.files.values_mut() {
        let Some(handle) = &file.handle else { continue };
        let Some(image) = images.get(handle) else {
            continue;
        };
        let limits = match &device {
            Some(device) => device.limits(),
            None => WgpuLimits::default(),
        };
        let max_side = limits.max_texture_dimension_2d;
        let UVec2 { x, y } = image.size();
        file.is_drawable = x.max(y) <= max_side;
        if !file.is_drawable {
            let path = handle.path().map(ToString::to_string).unwrap_or_default();
            error!("the sprite {path} is {x} by {y}, but this GPU's limit is {max_side}");
            images.remove(handle);
        } else if let Some(texels) = to_rgba8(image)
            && let Some(mut image) = images.get_mut(handle)
        {
            image.data = Some(texels);
            image.texture_descriptor.format = TextureFormat::Rgba8UnormSrgb;
        }
    }
}

/// Converts a 16-bit PNG, which Bevy loads as linear or as integers, to 8-bit RGBA. Returns `None`
/// for any other image.
fn to_rgba8(image: &Image) -> Option<Vec<u8>> {
    let channels = match image.texture_descriptor.format {
        TextureFormat::R16Uint => 1,
        TextureFormat::Rg16Uint => 2,
        TextureFormat::Rgba16Unorm => 4,
        _ => return None,
    };
    let (samples, _) = image.data.as_ref()?.as_chunks::<2>();
    let texels = samples.chunks_exact(channels).flat_map(|texel| {
        let high_byte = |channel: usize| (u16::from_ne_bytes(texel[channel]) >> 8) as u8;
        let first = high_byte(0);
        match channels {
            1 => [first, first, first, u8::MAX],
            2 => [first, first, first, high_byte(1)],
            _ => [first, high_byte(1), high_byte(2), high_byte(3)],
        }
    });
    Some(texels.collect())
}
