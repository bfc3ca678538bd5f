//! The pictures. Each is drawn when it is first needed, at the size and in the tint that are
//! needed.

mod figures;
mod letters;
mod ornaments;

use std::collections::HashMap;

use bevy::prelude::*;
use enfilade::Colour;
use enfilade_games::Pen;
pub use figures::{Figure, Motion};
pub use letters::{LETTER_HEIGHT, LETTER_PITCH};
pub use ornaments::{BEAD_CORE, Ornament};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Picture {
    Ornament(Ornament),
    Letter(char),
    Body(Figure),
    /// The part of a figure that moves, behind its body.
    Wings(Figure),
}

/// The pictures that have been drawn, by tint and size in pixels.
#[derive(Resource, Default)]
pub struct PictureCache(HashMap<(Picture, Colour, u32), Handle<Image>>);

impl PictureCache {
    /// Returns a picture that is sharp when it is drawn this many pixels across.
    pub fn image(
        &mut self,
        picture: Picture,
        tint: Colour,
        pixels: f32,
        images: &mut Assets<Image>,
    ) -> Handle<Image> {
        let max_side = match picture {
            Picture::Ornament(ornament) => ornament.max_side(),
            _ => 256,
        };
        // Powers of two keep down the number of sizes that are drawn.
        let wanted_side = (pixels * 1.1) as u32;
        let side = wanted_side.clamp(8, max_side).next_power_of_two();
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
        let key = (picture, tint, side);
        self.0.entry(key).or_insert_with(draw).clone()
    }
}
