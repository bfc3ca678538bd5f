//! The pictures. They are drawn at startup onto one sprite sheet, so that thousands of sprites take
//! few draw calls. Each faces up.

mod bugs;
mod scenery;
mod towers;

use std::collections::HashMap;
use std::ops::Range;

use bevy::prelude::*;
use bevy_enfilade::prelude::{Clip, SpriteAnimation};
use enfilade::{Colour, Tag};
use enfilade_games::Pen;
use enfilade_kits::defence::TowerDef;
pub use scenery::Prop;
use tiny_skia::Pixmap;
pub use towers::tint_of;

use crate::session::Session;

const COLUMNS: usize = 16;
const LEVELS: usize = 3;
/// The position of an enemy's legs in each frame of its walk.
const STRIDES: [f32; 4] = [0.0, 1.0, 0.0, -1.0];

/// Each frame of a tower's head: how far it is open, and how far it has recoiled.
#[rustfmt::skip]
const POSES: [[f32; 2]; 16] = [
    [0.0, 0.0], [0.0, 1.0],
    [0.15, 0.0], [0.4, 0.0], [0.65, 0.0], [0.9, 0.0], [1.0, 0.0],
    [1.0, 1.0], [1.0, 0.6], [1.0, 0.25], [1.0, 0.0],
    [1.0, 0.0], [0.8, 0.0], [0.55, 0.0], [0.3, 0.0], [0.1, 0.0],
];
// The frames of each clip, in `POSES`.
const IDLE: Range<usize> = 0..2;
const DEPLOY: Range<usize> = 2..7;
const FIRING: Range<usize> = 7..11;
const STOW: Range<usize> = 11..16;

/// The sprite sheet, and the first cell of each set of frames on it.
#[derive(Resource)]
pub struct Art {
    pub image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
    bases: usize,
    heads: usize,
    bugs: HashMap<Tag, usize>,
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let game = &world.resource::<Session>().game;
        // The sheet has no mipmaps, so draw near the size at which a cell is shown.
        let pixels_per_cell = crate::camera::scale_to_fit(Vec2::new(1920.0, 1080.0), game.map());
        let mut sheet = Sheet {
            side: (pixels_per_cell * 1.25).clamp(32.0, 96.0) as u32,
            cells: Vec::new(),
        };
        // The props come first, so that a prop's discriminant is its cell.
        for prop in Prop::ALL {
            sheet.add(prop.tint(), 1, |pen, _| prop.draw(pen));
        }
        let bases = sheet.add(towers::STONE, LEVELS, towers::draw_base);
        let heads = sheet.cells.len();
        for TowerDef { name, .. } in &game.rules().towers {
            sheet.add(tint_of(name), POSES.len(), |pen, frame| {
                towers::draw_head(pen, name, POSES[frame]);
            });
        }
        let mut bugs = HashMap::new();
        for name in game.rules().enemies.keys() {
            let first = sheet.add(bugs::tint_of(name), STRIDES.len(), |pen, frame| {
                bugs::draw(pen, name, STRIDES[frame]);
            });
            bugs.insert(Tag::new(name), first);
        }

        Self {
            image: world.add_asset(sheet.image()),
            layout: world.add_asset(sheet.layout()),
            bases,
            heads,
            bugs,
        }
    }
}

/// A sprite sheet that is being drawn.
struct Sheet {
    /// The side of a cell, in pixels.
    side: u32,
    cells: Vec<Pixmap>,
}

impl Sheet {
    /// Draws a number of frames, and returns the cell of the first.
    fn add(&mut self, tint: Colour, frames: usize, draw: impl Fn(&mut Pen, usize)) -> usize {
        let first = self.cells.len();
        for frame in 0..frames {
            let mut pen = Pen::new(self.side, tint);
            draw(&mut pen, frame);
            self.cells.push(pen.finish());
        }
        first
    }

    fn rows(&self) -> u32 {
        self.cells.len().div_ceil(COLUMNS) as u32
    }

    fn image(&self) -> Image {
        let mut pixmap = Pixmap::new(COLUMNS as u32 * self.side, self.rows() * self.side)
            .expect("there are props, so it has a size");
        let side = self.side as usize;
        for (index, cell) in self.cells.iter().enumerate() {
            let left = index % COLUMNS * side;
            let top = index / COLUMNS * side;
            for (y, line) in cell.pixels().chunks(side).enumerate() {
                let start = (top + y) * COLUMNS * side + left;
                pixmap.pixels_mut()[start..start + side].copy_from_slice(line);
            }
        }
        enfilade_games::image(pixmap)
    }

    fn layout(&self) -> TextureAtlasLayout {
        let cell_size = UVec2::splat(self.side);
        TextureAtlasLayout::from_grid(cell_size, COLUMNS as u32, self.rows(), None, None)
    }
}

impl Art {
    pub fn atlas(&self, index: usize) -> TextureAtlas {
        TextureAtlas {
            layout: self.layout.clone(),
            index,
        }
    }

    /// Makes a sprite of the sheet's cell `index`. `size` is in cells of the map.
    pub fn sprite(&self, index: usize, size: f32) -> Sprite {
        Sprite {
            custom_size: Some(Vec2::splat(size)),
            ..Sprite::from_atlas_image(self.image.clone(), self.atlas(index))
        }
    }

    pub fn prop(&self, prop: Prop, size: f32, color: Color) -> Sprite {
        Sprite {
            color,
            ..self.sprite(prop as usize, size)
        }
    }

    /// Returns the sheet's cell for a tower's base.
    pub fn base(&self, level: usize) -> usize {
        self.bases + level.min(LEVELS - 1)
    }

    /// Returns the sheet's cell for a tower's head, open and at rest.
    pub fn head(&self, kind: usize) -> usize {
        self.heads + kind * POSES.len() + STOW.start
    }

    /// Makes the clips for a tower's head. Each lasts as long as the state that it shows.
    pub fn head_animation(&self, kind: usize, def: &TowerDef) -> SpriteAnimation {
        let first = self.heads + kind * POSES.len();
        let cells = |frames: Range<usize>| first + frames.start..first + frames.end;
        let once = |frames: Range<usize>, seconds: f64| {
            let rate = frames.len() as f32 / seconds.max(0.01) as f32;
            Clip::once(cells(frames), rate)
        };
        // Between shots it rests on the last frame of its recoil.
        SpriteAnimation::default()
            .with("idle", Clip::looping(cells(IDLE), 1.5))
            .with("deploy", once(DEPLOY, def.deploy))
            .with("firing", once(FIRING, 0.2))
            .with("stow", once(STOW, def.stow))
    }

    /// Returns the sheet's cell for an enemy that is `strides` into its walk.
    pub fn bug(&self, kind: Tag, strides: f32) -> usize {
        self.bugs[&kind] + strides as usize % STRIDES.len()
    }
}
