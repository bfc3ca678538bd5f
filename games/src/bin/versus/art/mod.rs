//! The pictures. Each is drawn in greys when it is first needed, at the size that is needed, and tinted as bullets are.

mod figures;
mod letters;
mod ornaments;

use std::collections::HashMap;

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_games::Pen;
pub use figures::{Figure, Motion};
pub use letters::{LETTER_HEIGHT, LETTER_PITCH};
pub use ornaments::Ornament;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Picture {
    Ornament(Ornament),
    Letter(char),
    Body(Figure),
    /// The part of a figure that moves, behind its body.
    Wings(Figure),
}

/// The pictures that have been drawn, by tint and side.
#[derive(Resource, Default)]
pub struct Gallery(HashMap<(Picture, Colour, u32), Handle<Image>>);

impl Gallery {
    /// A picture that is sharp at a size in pixels.
    pub fn image(
        &mut self,
        picture: Picture,
        tint: Colour,
        pixels: f32,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        let largest = if let Picture::Ornament(ornament) = picture {
            ornament.detail()
        } else {
            256
        };
        let side = ((pixels * 1.1) as u32)
            .clamp(8, largest)
            .next_power_of_two();
        let draw = || {
            let mut pen = Pen::new(side, tint);
            match picture {
                Picture::Ornament(ornament) => ornament.draw(&mut pen),
                Picture::Letter(letter) => letters::draw(letter, &mut pen),
                Picture::Body(figure) => figure.draw_body(&mut pen),
                Picture::Wings(figure) => figure.draw_wings(&mut pen),
            }
            images.add(enfilade_games::image(pen.finish()))
        };
        self.0
            .entry((picture, tint, side))
            .or_insert_with(draw)
            .clone()
    }
}
