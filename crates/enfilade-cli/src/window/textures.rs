//! Draws projectiles in the window, with the sprites and the tint of the command's pictures.
//!
//! The window can only multiply a texture by a colour, and a tinted texel is the tint times one
//! grey, plus another grey. So a sprite's texture has two cells side by side, one for each grey,
//! and a projectile is drawn once from each.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Mesh, Painter, TextureFilter, TextureHandle, TextureId, TextureOptions,
    pos2,
};
use enfilade::{Colour, DrawData};

use super::paint::{to_color, to_pos};
use crate::picture::{Camera, HARMLESS_OPACITY, Quad, Sprite, Sprites};

/// The texels along each side of a sprite, and the clear ones around it that keep the cells apart.
const SPRITE_SIDE: usize = 112;
const MARGIN: usize = 8;
const CELL_SIDE: usize = SPRITE_SIDE + 2 * MARGIN;
/// The u at which each cell starts.
const TINTED_CELL: f32 = 0.0;
const ADDED_CELL: f32 = 0.5;

#[derive(Clone)]
pub struct SpriteTextures {
    sprites: Rc<Sprites>,
    /// By sprite name, the textures that have been needed so far.
    textures: Rc<RefCell<HashMap<Option<String>, TextureHandle>>>,
}

impl SpriteTextures {
    pub fn new(sprites: Sprites) -> Self {
        Self {
            sprites: Rc::new(sprites),
            textures: Rc::default(),
        }
    }

    fn texture(&self, painter: &Painter, name: Option<&str>) -> TextureId {
        let mut textures = self.textures.borrow_mut();
        let texture = textures.entry(name.map(str::to_owned)).or_insert_with(|| {
            let image = texture_image(self.sprites.get(name));
            let options = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
            painter.ctx().load_texture("sprite", image, options)
        });
        texture.id()
    }

    pub fn draw<const N: usize>(&self, painter: &Painter, camera: &Camera, data: &DrawData<N>) {
        for batch in &data.batches {
            let name = batch.look.sprite.as_deref();
            let sprite = self.sprites.get(name);
            let cell_scale = sprite.relative_size * CELL_SIDE as f32 / SPRITE_SIDE as f32;
            let opacity = if batch.harmless {
                HARMLESS_OPACITY
            } else {
                1.0
            };
            let mut mesh = Mesh::with_texture(self.texture(painter, name));
            for instance in &data.instances[batch.range.clone()] {
                let mut quad = camera.billboard(instance);
                quad.size *= cell_scale;
                let viewport = painter.clip_rect().expand(quad.size[0] + quad.size[1]);
                let is_in_sight = camera.sees(instance.position())
                    && viewport.contains(to_pos(quad.centre.pixel));
                if !is_in_sight {
                    continue;
                }
                let mut tint = to_color(instance.colour()).gamma_multiply(opacity);
                let white = Color32::from_white_alpha(tint.a());
                if batch.look.additive {
                    tint = tint.additive();
                }
                add_quad(&mut mesh, &quad, TINTED_CELL, tint);
                add_quad(&mut mesh, &quad, ADDED_CELL, white);
            }
            painter.add(mesh);
        }
    }
}

fn add_quad(mesh: &mut Mesh, quad: &Quad, cell: f32, color: Color32) {
    const CORNERS: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    const TRIANGLES: [u32; 6] = [0, 1, 2, 0, 2, 3];
    let along = quad.along * quad.size[0];
    let across = quad.across() * quad.size[1];
    let first = mesh.vertices.len() as u32;
    mesh.indices.extend(TRIANGLES.map(|index| first + index));
    mesh.vertices.extend(CORNERS.map(|[u, v]| Vertex {
        pos: to_pos(quad.centre.pixel + along * (u - 0.5) + across * (v - 0.5)),
        uv: pos2(cell + u / 2.0, v),
        color,
    }));
}

fn texture_image(sprite: &Sprite) -> ColorImage {
    let mip = sprite.mip_for(SPRITE_SIDE as f32);
    let to_uv = |texel: usize| (texel as f32 - MARGIN as f32 + 0.5) / SPRITE_SIDE as f32;
    let mut texels = Vec::new();
    for row in 0..CELL_SIDE {
        for column in 0..2 * CELL_SIDE {
            let texel = mip.sample(to_uv(column % CELL_SIDE), to_uv(row));
            // A black tint leaves only the added grey, and a white one gives the sum of both.
            let [added, .., alpha] = Colour([0, 0, 0, 255]).tint(texel);
            let [sum, ..] = Colour::WHITE.tint(texel);
            if column < CELL_SIDE {
                texels.push(premultiplied_grey((sum - added) * alpha, alpha));
            } else {
                texels.push(premultiplied_grey(added * alpha, 0.0));
            }
        }
    }
    ColorImage::new([2 * CELL_SIDE, CELL_SIDE], texels)
}

fn premultiplied_grey(grey: f32, alpha: f32) -> Color32 {
    let [grey, alpha] = [grey, alpha].map(|value| (value * 255.0).round() as u8);
    Color32::from_rgba_premultiplied(grey, grey, grey, alpha)
}
