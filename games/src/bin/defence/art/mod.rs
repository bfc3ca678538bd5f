//! The pictures, drawn at the start onto one sheet, so that thousands of sprites make few draw calls. Each faces up.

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
use tiny_skia::{IntSize, Pixmap};
pub use towers::tint_of;

use crate::session::Session;

const COLUMNS: usize = 16;
const LEVELS: usize = 3;
const STRIDES: usize = 4;

/// A head's frames: how far it is open, and how hard it has kicked.
#[rustfmt::skip]
const POSES: [[f32; 2]; 16] = [
    [0.0, 0.0], [0.0, 1.0],
    [0.15, 0.0], [0.4, 0.0], [0.65, 0.0], [0.9, 0.0], [1.0, 0.0],
    [1.0, 1.0], [1.0, 0.6], [1.0, 0.25], [1.0, 0.0],
    [1.0, 0.0], [0.8, 0.0], [0.55, 0.0], [0.3, 0.0], [0.1, 0.0],
];
const IDLE: Range<usize> = 0..2;
const DEPLOY: Range<usize> = 2..7;
const FIRING: Range<usize> = 7..11;
const STOW: Range<usize> = 11..16;

/// The sheet, and the first cell of each set of frames on it.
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
        // Near the size at which it is shown, as the sheet has no mipmaps.
        let side = (crate::camera::fit(Vec2::new(1920.0, 1080.0), game.map()) * 1.25)
            .clamp(32.0, 96.0) as u32;
        let mut cells: Vec<Pixmap> = Vec::new();
        let mut add = |tint: Colour, count: usize, draw: &dyn Fn(&mut Pen, usize)| {
            cells.extend((0..count).map(|frame| {
                let mut pen = Pen::new(side, tint);
                draw(&mut pen, frame);
                pen.finish()
            }));
            cells.len() - count
        };
        for prop in Prop::ALL {
            add(prop.tint(), 1, &|pen, _| prop.draw(pen));
        }
        let bases = add(towers::STONE, LEVELS, &towers::draw_base);
        for TowerDef { name, .. } in &game.rules().towers {
            add(tint_of(name), POSES.len(), &|pen, frame| {
                towers::draw_head(pen, name, POSES[frame])
            });
        }
        let bugs = game.rules().enemies.keys().map(|name| {
            let stride = |frame: usize| [0.0, 1.0, 0.0, -1.0][frame];
            (
                name.as_str().into(),
                add(bugs::tint_of(name), STRIDES, &|pen, frame| {
                    bugs::draw(pen, name, stride(frame))
                }),
            )
        });
        let bugs = bugs.collect();

        let (image, layout) = sheet(&cells, side);
        Self {
            image: world.add_asset(image),
            layout: world.add_asset(layout),
            bases,
            heads: bases + LEVELS,
            bugs,
        }
    }
}

fn sheet(cells: &[Pixmap], side: u32) -> (Image, TextureAtlasLayout) {
    let (rows, line) = (cells.len().div_ceil(COLUMNS), side as usize * 4);
    let mut bytes = vec![0; rows * side as usize * COLUMNS * line];
    for (index, cell) in cells.iter().enumerate() {
        for (y, texels) in cell.data().chunks(line).enumerate() {
            let start = ((index / COLUMNS * side as usize + y) * COLUMNS + index % COLUMNS) * line;
            bytes[start..start + line].copy_from_slice(texels);
        }
    }
    let size = IntSize::from_wh(COLUMNS as u32 * side, rows as u32 * side);
    let pixmap = size
        .and_then(|size| Pixmap::from_vec(bytes, size))
        .expect("there are props, so it has a size");
    let layout =
        TextureAtlasLayout::from_grid(UVec2::splat(side), COLUMNS as u32, rows as u32, None, None);
    (enfilade_games::image(pixmap), layout)
}

impl Art {
    pub fn atlas(&self, index: usize) -> TextureAtlas {
        TextureAtlas {
            layout: self.layout.clone(),
            index,
        }
    }

    /// A cell of the sheet, this many of the map's cells across.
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

    pub fn base(&self, level: usize) -> usize {
        self.bases + level.min(LEVELS - 1)
    }

    /// A kind of tower's head, open and at rest.
    pub fn head(&self, kind: usize) -> usize {
        self.heads + kind * POSES.len() + STOW.start
    }

    /// A head's clips, which last as long as the states that they show.
    pub fn head_animation(&self, kind: usize, def: &TowerDef) -> SpriteAnimation {
        let first = self.heads + kind * POSES.len();
        let once = |frames: Range<usize>, seconds: f64| {
            Clip::once(
                first + frames.start..first + frames.end,
                frames.len() as f32 / seconds.max(0.01) as f32,
            )
        };
        // Between shots it rests on the last frame of its kick.
        SpriteAnimation::default()
            .with(
                "idle",
                Clip::looping(first + IDLE.start..first + IDLE.end, 1.5),
            )
            .with("deploy", once(DEPLOY, def.deploy))
            .with("firing", once(FIRING, 0.2))
            .with("stow", once(STOW, def.stow))
    }

    /// An enemy, this many strides into its walk.
    pub fn bug(&self, kind: Tag, strides: f32) -> usize {
        self.bugs[&kind] + strides as usize % STRIDES
    }
}
