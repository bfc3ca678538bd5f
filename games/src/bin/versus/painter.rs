//! Immediate-mode drawing. Everything is painted again in each frame, so the screen follows the
//! arcade's state even after a rollback.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::text::TextBounds;
use enfilade::Colour;
use enfilade_kits::versus::Side;

use crate::art::{LETTER_HEIGHT, LETTER_PITCH, Picture, PictureCache};
use crate::stage::{self, Stage};

/// The z at which painting starts, under the bullets and over them. The bullets are near 0.
const UNDER_Z: f32 = -900.0;
const OVER_Z: f32 = 100.0;
/// How far each thing that is painted lies above the last.
const Z_STEP: f32 = 1.0 / 64.0;
/// The width at which a label wraps, so that it fits in a field.
const LABEL_WIDTH: f32 = 390.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Painter>()
        .init_resource::<PictureCache>()
        .add_systems(Update, (present_quads, present_labels).in_set(Present));
}

/// The systems that copy what has been painted to entities.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Present;

/// Within a layer, what is painted later lies on top.
#[derive(Clone, Copy, Default)]
pub enum Layer {
    /// In a field, under its bullets.
    Under(Side),
    /// In a field, over its bullets.
    Over(Side),
    /// Over both fields.
    #[default]
    Stage,
}

/// The list of what to draw in this frame. Positions and sizes are in the stage's units.
#[derive(Resource, Default)]
pub struct Painter {
    /// The layer that it is painting on.
    pub layer: Layer,
    quads: Vec<Quad>,
    labels: Vec<Label>,
}

/// One picture on the stage.
pub struct Quad {
    picture: Picture,
    tint: Colour,
    opacity: f32,
    size: Vec2,
    transform: Transform,
    side: Option<Side>,
}

/// Small text in Bevy's default font.
struct Label {
    text: String,
    size: f32,
    colour: Colour,
    position: Vec3,
}

impl Quad {
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = opacity.clamp(0.0, 1.0);
        self
    }

    pub fn rotation(&mut self, radians: f32) -> &mut Self {
        self.transform.rotation = Quat::from_rotation_z(radians);
        self
    }

    pub fn scale(&mut self, x: f32, y: f32) -> &mut Self {
        self.transform.scale = Vec3::new(x, y, 1.0);
        self
    }
}

impl Painter {
    /// Paints a picture as a square of side `size`, centred on `at`.
    pub fn sprite(
        &mut self,
        picture: impl Into<Picture>,
        tint: Colour,
        at: Vec2,
        size: f32,
    ) -> &mut Quad {
        let side = match self.layer {
            Layer::Under(side) | Layer::Over(side) => Some(side),
            Layer::Stage => None,
        };
        let transform = Transform::from_translation(at.extend(self.next_z()));
        self.quads.push_mut(Quad {
            picture: picture.into(),
            tint,
            opacity: 1.0,
            size: Vec2::splat(size),
            transform,
            side,
        })
    }

    /// Stretches a picture over a rectangle.
    pub fn fill(&mut self, picture: impl Into<Picture>, tint: Colour, area: Rect) -> &mut Quad {
        let quad = self.sprite(picture, tint, area.center(), 0.0);
        quad.size = area.size();
        quad
    }

    /// Paints text in the title font, centred on `at`.
    pub fn title(&mut self, text: &str, tint: Colour, at: Vec2, height: f32, opacity: f32) {
        let pitch = LETTER_PITCH * height;
        let first_x = at.x - (Self::title_width(text, height) - pitch) / 2.0;
        for (index, letter) in text.chars().enumerate() {
            if letter == ' ' {
                continue;
            }
            let picture = Picture::Letter(letter.to_ascii_uppercase());
            let centre = Vec2::new(first_x + pitch * index as f32, at.y);
            self.sprite(picture, tint, centre, height / LETTER_HEIGHT)
                .opacity(opacity);
        }
    }

    pub fn title_width(text: &str, height: f32) -> f32 {
        text.chars().count() as f32 * LETTER_PITCH * height
    }

    /// Paints small text over both fields, centred on `at`.
    pub fn label(&mut self, text: impl Into<String>, colour: Colour, at: Vec2, size: f32) {
        self.labels.push(Label {
            text: text.into(),
            size,
            colour,
            position: at.extend(self.next_z()),
        });
    }

    fn next_z(&self) -> f32 {
        let base = match self.layer {
            Layer::Under(_) => UNDER_Z,
            Layer::Over(_) | Layer::Stage => OVER_Z,
        };
        base + (self.quads.len() + self.labels.len()) as f32 * Z_STEP
    }
}

/// An entity that is reused to show one quad in each frame.
#[derive(Component)]
#[require(Sprite, RenderLayers)]
struct QuadSlot;

/// An entity that is reused to show one label in each frame.
#[derive(Component)]
#[require(Text2d, TextLayout::justify(Justify::Center))]
struct LabelSlot;

type QuadParts = (
    &'static mut Sprite,
    &'static mut Transform,
    &'static mut RenderLayers,
    &'static mut Visibility,
);

fn present_quads(
    mut commands: Commands,
    mut painter: ResMut<Painter>,
    mut cache: ResMut<PictureCache>,
    mut images: ResMut<Assets<Image>>,
    stage: Res<Stage>,
    mut slots: Query<QuadParts, With<QuadSlot>>,
) {
    let mut sprite_for = |quad: &Quad| {
        let pixels = quad.size.max_element() * stage.physical_scale;
        Sprite {
            image: cache.image(quad.picture, quad.tint, pixels, &mut images),
            color: Color::WHITE.with_alpha(quad.opacity),
            custom_size: Some(quad.size),
            ..default()
        }
    };
    let mut quads = painter.quads.drain(..);
    for (mut sprite, mut transform, mut layers, mut visibility) in &mut slots {
        let Some(quad) = quads.next() else {
            visibility.set_if_neq(Visibility::Hidden);
            continue;
        };
        visibility.set_if_neq(Visibility::Inherited);
        *sprite = sprite_for(&quad);
        *transform = quad.transform;
        *layers = stage::layers(quad.side);
    }
    for quad in quads {
        let layers = stage::layers(quad.side);
        commands.spawn((QuadSlot, sprite_for(&quad), quad.transform, layers));
    }
}

type LabelParts = (
    &'static mut Text2d,
    &'static mut TextFont,
    &'static mut TextColor,
    &'static mut TextBounds,
    &'static mut Transform,
);

fn present_labels(
    mut commands: Commands,
    mut painter: ResMut<Painter>,
    stage: Res<Stage>,
    mut slots: Query<LabelParts, With<LabelSlot>>,
) {
    // To stay sharp, text is laid out at its size in the window, and then scaled back.
    let scale = ((stage.logical_scale * 8.0).round() / 8.0).max(0.125);
    let width = Some(LABEL_WIDTH * scale);
    let mut labels = painter.labels.drain(..);
    for (mut text, mut font, mut colour, mut bounds, mut transform) in &mut slots {
        let label = labels.next().unwrap_or(Label {
            text: String::new(),
            size: 12.0,
            colour: Colour::WHITE,
            position: Vec3::ZERO,
        });
        // Any write makes Bevy lay the text out again, so write only what has changed.
        if text.0 != label.text {
            text.0 = label.text;
        }
        if bounds.width != width {
            bounds.width = width;
        }
        let [red, green, blue, _] = label.colour.0;
        font.set_if_neq(TextFont::from_font_size(label.size * scale));
        colour.set_if_neq(TextColor(Color::srgb_u8(red, green, blue)));
        transform.translation = label.position;
        transform.scale = Vec3::splat(1.0 / scale);
    }
    // These are shown from the next frame.
    for _ in labels {
        commands.spawn(LabelSlot);
    }
}
