//! Drawing that starts afresh each frame, so that the screen follows from the arcade's state even after a rollback.

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy::text::TextBounds;
use enfilade::Colour;
use enfilade_kits::versus::Side;

use crate::art::{Gallery, LETTER_HEIGHT, LETTER_PITCH, Picture};
use crate::stage::{self, Stage};

pub fn plugin(app: &mut App) {
    app.init_resource::<Painter>()
        .init_resource::<Gallery>()
        .add_systems(Update, (present_stamps, present_notes).in_set(Present));
}

/// Shows what has been painted.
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

#[derive(Resource, Default)]
pub struct Painter {
    pub layer: Layer,
    stamps: Vec<Stamp>,
    notes: Vec<Note>,
}

/// One picture on the stage.
pub struct Stamp {
    picture: Picture,
    tint: Colour,
    opacity: f32,
    size: Vec2,
    transform: Transform,
    side: Option<Side>,
}

/// Small print.
struct Note {
    text: String,
    size: f32,
    colour: Colour,
    at: Vec3,
}

impl Stamp {
    pub fn opacity(&mut self, opacity: f32) -> &mut Self {
        self.opacity = opacity.clamp(0.0, 1.0);
        self
    }

    pub fn turned(&mut self, radians: f32) -> &mut Self {
        self.transform.rotation = Quat::from_rotation_z(radians);
        self
    }

    pub fn stretched(&mut self, x: f32, y: f32) -> &mut Self {
        self.transform.scale = Vec3::new(x, y, 1.0);
        self
    }
}

impl Painter {
    /// `size` is the side of the picture's square.
    pub fn stamp(&mut self, picture: Picture, tint: Colour, at: Vec2, size: f32) -> &mut Stamp {
        let side = if let Layer::Under(side) | Layer::Over(side) = self.layer {
            Some(side)
        } else {
            None
        };
        let transform = Transform::from_translation(self.on_top(at));
        self.stamps.push_mut(Stamp {
            picture,
            tint,
            opacity: 1.0,
            size: Vec2::splat(size),
            transform,
            side,
        })
    }

    /// Stretches a picture over a rectangle.
    pub fn fill(&mut self, picture: Picture, tint: Colour, area: Rect) -> &mut Stamp {
        let stamp = self.stamp(picture, tint, area.center(), 0.0);
        stamp.size = area.size();
        stamp
    }

    /// Capitals of a height, centred on a point.
    pub fn title(&mut self, text: &str, tint: Colour, at: Vec2, height: f32, opacity: f32) {
        let first = at.x - (Self::title_width(text, height) - LETTER_PITCH * height) / 2.0;
        for (index, letter) in text
            .chars()
            .enumerate()
            .filter(|(_, letter)| *letter != ' ')
        {
            let at = Vec2::new(first + LETTER_PITCH * height * index as f32, at.y);
            self.stamp(
                Picture::Letter(letter.to_ascii_uppercase()),
                tint,
                at,
                height / LETTER_HEIGHT,
            )
            .opacity(opacity);
        }
    }

    pub fn title_width(text: &str, height: f32) -> f32 {
        text.chars().count() as f32 * LETTER_PITCH * height
    }

    /// Small print over both fields, centred on a point, and wrapped to fit a field.
    pub fn note(&mut self, text: impl Into<String>, colour: Colour, at: Vec2, size: f32) {
        self.notes.push(Note {
            text: text.into(),
            size,
            colour,
            at: self.on_top(at),
        });
    }

    fn on_top(&self, at: Vec2) -> Vec3 {
        let floor = if let Layer::Under(_) = self.layer {
            -900.0
        } else {
            100.0
        };
        at.extend(floor + (self.stamps.len() + self.notes.len()) as f32 / 64.0)
    }
}

#[derive(Component)]
#[require(Sprite, RenderLayers)]
struct ShowsStamp;

#[derive(Component)]
#[require(Text2d, TextLayout::justify(Justify::Center))]
struct ShowsNote;

fn present_stamps(
    mut commands: Commands,
    mut painter: ResMut<Painter>,
    mut gallery: ResMut<Gallery>,
    mut images: ResMut<Assets<Image>>,
    stage: Res<Stage>,
    mut shown: Query<
        (
            &mut Sprite,
            &mut Transform,
            &mut RenderLayers,
            &mut Visibility,
        ),
        With<ShowsStamp>,
    >,
) {
    let mut parts = painter.stamps.drain(..).map(|stamp| {
        let image = gallery.image(
            stamp.picture,
            stamp.tint,
            stamp.size.max_element() * stage.pixels,
            &mut images,
        );
        let color = Color::WHITE.with_alpha(stamp.opacity);
        (
            Sprite {
                image,
                color,
                custom_size: Some(stamp.size),
                ..default()
            },
            stamp.transform,
            stage::layers(stamp.side),
        )
    });
    for (mut sprite, mut transform, mut layers, mut visibility) in &mut shown {
        let next = parts.next();
        visibility.set_if_neq(if next.is_some() {
            Visibility::Inherited
        } else {
            Visibility::Hidden
        });
        if let Some(next) = next {
            (*sprite, *transform, *layers) = next;
        }
    }
    for parts in parts {
        commands.spawn((ShowsStamp, parts));
    }
}

type NoteParts = (
    &'static mut Text2d,
    &'static mut TextFont,
    &'static mut TextColor,
    &'static mut TextBounds,
);

fn present_notes(
    mut commands: Commands,
    mut painter: ResMut<Painter>,
    stage: Res<Stage>,
    mut shown: Query<(NoteParts, &mut Transform), With<ShowsNote>>,
) {
    const WIDTH: f32 = 390.0;
    // Text is set at the size that it will have in the window and scaled back, to keep it sharp.
    let scale = ((stage.points * 8.0).round() / 8.0).max(0.125);
    let mut notes = painter.notes.drain(..);
    for ((mut text, mut font, mut colour, mut bounds), mut transform) in &mut shown {
        let note = notes.next().unwrap_or(Note {
            text: String::new(),
            size: 12.0,
            colour: Colour::WHITE,
            at: Vec3::ZERO,
        });
        let [red, green, blue, _] = note.colour.0;
        text.reborrow()
            .map_unchanged(|text| &mut text.0)
            .set_if_neq(note.text);
        font.set_if_neq(TextFont::from_font_size(note.size * scale));
        colour.set_if_neq(TextColor(Color::srgb_u8(red, green, blue)));
        bounds
            .reborrow()
            .map_unchanged(|bounds| &mut bounds.width)
            .set_if_neq(Some(WIDTH * scale));
        *transform = Transform::from_translation(note.at).with_scale(Vec3::splat(1.0 / scale));
    }
    for _ in notes {
        commands.spawn(ShowsNote);
    }
}
