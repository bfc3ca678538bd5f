//! What the games share: their window, pictures, lettering and keys.

mod banner;
mod pen;
mod solo;

pub use banner::Banner;
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
pub use pen::{Pen, Point};
pub use solo::{LONGEST_HEADLESS, Restarted, Solo, SoloKeys, SoloOptions};
use tiny_skia::Pixmap;

/// An app with Bevy's plugins and a window of 1280 by 720.
pub fn app(title: &str) -> App {
    let window = Window {
        title: title.into(),
        resolution: (1280, 720).into(),
        ..default()
    };
    let mut app = App::new();
    // Otherwise play would begin, unseen, while shaders compile.
    let rendering = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(rendering),
    );
    app
}

/// A drawing as a texture.
pub fn image(pixmap: Pixmap) -> Image {
    let size = Extent3d {
        width: pixmap.width(),
        height: pixmap.height(),
        depth_or_array_layers: 1,
    };
    let texels = pixmap.take_demultiplied();
    Image::new(
        size,
        TextureDimension::D2,
        texels,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// The way that WASD or the arrows point: -1, 0 or 1 on each axis.
pub fn arrows(keys: &ButtonInput<KeyCode>) -> Vec2 {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let [right, left, up, down] = [
        [KeyD, ArrowRight],
        [KeyA, ArrowLeft],
        [KeyW, ArrowUp],
        [KeyS, ArrowDown],
    ]
    .map(|either| f32::from(keys.any_pressed(either)));
    vec2(right - left, up - down)
}

/// A line of the interface, at a height in pixels.
pub fn label(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (
        Text::new(text),
        TextFont::from_font_size(size),
        TextColor(colour),
    )
}

/// Compiles the programs of the manual's page on Bevy.
#[cfg(doctest)]
#[doc = include_str!("../../docs/bevy.md")]
struct Manual;
