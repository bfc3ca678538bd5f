//! What the games share: their window, drawing, text and keys.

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

/// Makes an app with Bevy's default plugins and a window of 1280 by 720.
pub fn app(title: &str) -> App {
    let window = Window {
        title: title.into(),
        resolution: (1280, 720).into(),
        ..default()
    };
    let windowing = WindowPlugin {
        primary_window: Some(window),
        ..default()
    };
    // Otherwise play would begin, unseen, while shaders compile.
    let rendering = RenderPlugin {
        synchronous_pipeline_compilation: true,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(windowing).set(rendering));
    app
}

/// Converts a drawing to a texture.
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

/// Returns the direction that WASD or the arrow keys are held in: -1, 0 or 1 on each axis.
pub fn arrows(keys: &ButtonInput<KeyCode>) -> Vec2 {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let held = |either: [KeyCode; 2]| f32::from(keys.any_pressed(either));
    let x = held([KeyD, ArrowRight]) - held([KeyA, ArrowLeft]);
    let y = held([KeyW, ArrowUp]) - held([KeyS, ArrowDown]);
    vec2(x, y)
}

/// Makes a line of UI text. `size` is its height in pixels.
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
