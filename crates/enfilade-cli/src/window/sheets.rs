//! Draws projectiles in the window, with the sprites and the tint of the command's pictures.
//!
//! The window can only multiply a texture by a colour. A tinted texel is the tint times one grey, plus another. So a
//! sprite's sheet has those two side by side, and it is drawn twice.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Mesh, Painter, TextureFilter, TextureHandle, TextureOptions, pos2,
};
use enfilade::{Colour, DrawData, Vector};

use super::paint::{colour, pos};
use crate::picture::{Camera, Sprite, Sprites};

/// The texels along each side of a sprite, and the clear ones around it that keep the halves apart.
const SIDE: usize = 112;
const MARGIN: usize = 8;
const CELL: usize = SIDE + 2 * MARGIN;

#[derive(Clone)]
pub struct Sheets {
    sprites: Rc<Sprites>,
    /// By sprite name, those that have been needed.
    textures: Rc<RefCell<HashMap<Option<String>, TextureHandle>>>,
}

fn sheet(sprite: &Sprite) -> ColorImage {
    let (level, place) = (sprite.level(SIDE as f32), |at: usize| {
        (at as f32 - MARGIN as f32 + 0.5) / SIDE as f32
    });
    let texel = |index: usize| {
        let (row, column) = (index / (2 * CELL), index % (2 * CELL));
        let texel = level.sample(place(column % CELL), place(row));
        let ([added, .., alpha], [white, ..]) = (
            Colour([0, 0, 0, 255]).tint(texel),
            Colour::WHITE.tint(texel),
        );
        let (grey, cover) = if column < CELL {
            (white - added, alpha)
        } else {
            (added, 0.0)
        };
        let [grey, cover] = [grey * alpha, cover].map(|share| (share * 255.0).round() as u8);
        Color32::from_rgba_premultiplied(grey, grey, grey, cover)
    };
    ColorImage::new([2 * CELL, CELL], (0..2 * CELL * CELL).map(texel).collect())
}

impl Sheets {
    pub fn new(sprites: Sprites) -> Self {
        Self {
            sprites: Rc::new(sprites),
            textures: Rc::default(),
        }
    }

    pub fn draw<const N: usize>(&self, painter: &Painter, camera: &Camera, data: &DrawData<N>) {
        const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
        let (mut textures, window) = (self.textures.borrow_mut(), painter.clip_rect());
        for batch in &data.batches {
            let sprite = self.sprites.get(batch.look.sprite.as_deref());
            let texture = textures
                .entry(batch.look.sprite.clone())
                .or_insert_with(|| {
                    let smooth =
                        TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
                    painter.ctx().load_texture("sprite", sheet(sprite), smooth)
                });
            let mut mesh = Mesh::with_texture(texture.id());
            for instance in &data.instances[batch.range.clone()] {
                let quad = camera.place(instance);
                let size = quad.size * (sprite.overhang * CELL as f32 / SIDE as f32);
                if !(camera.sees(instance.position())
                    && window
                        .expand(size[0] + size[1])
                        .contains(pos(quad.centre.pixel)))
                {
                    continue;
                }
                let (along, across) = (
                    quad.along * size[0],
                    Vector([-quad.along[1], quad.along[0]]) * size[1],
                );
                let tint = colour(instance.colour()).gamma_multiply(if batch.harmless {
                    0.3
                } else {
                    1.0
                });
                let light = Color32::from_white_alpha(tint.a());
                for (left, color) in [
                    (
                        0.0,
                        if batch.look.additive {
                            tint.additive()
                        } else {
                            tint
                        },
                    ),
                    (0.5, light),
                ] {
                    let first = mesh.vertices.len() as u32;
                    mesh.indices
                        .extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
                    mesh.vertices.extend(CORNERS.map(|[u, v]| Vertex {
                        pos: pos(quad.centre.pixel + along * (u - 0.5) + across * (v - 0.5)),
                        uv: pos2(left + u / 2.0, v),
                        color,
                    }));
                }
            }
            painter.add(mesh);
        }
    }
}
