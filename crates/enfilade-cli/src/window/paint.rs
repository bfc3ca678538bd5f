//! Draws the level in the window.

use std::sync::Arc;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape};
use enfilade::{Colour, Vec2, Vector, World};

use crate::picture::{self, Camera, Marks, Spot};

pub fn pos(Vector([x, y]): Vec2) -> Pos2 {
    Pos2 { x, y }
}

pub fn pixel(Pos2 { x, y }: Pos2) -> Vec2 {
    Vector([x, y])
}

pub fn colour(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl Marks for Painter {
    fn stroke(&mut self, spots: &[Spot], width: f32, tint: Colour) {
        self.line(
            spots.iter().map(|spot| pos(spot.pixel)).collect(),
            (width, colour(tint)),
        );
    }

    fn blob(&mut self, spots: &[Spot], radius: f32, tint: Colour) {
        let outline = picture::outline(spots, radius, 32).map(pos).collect();
        self.add(Shape::convex_polygon(
            outline,
            colour(tint),
            (0.0, Color32::TRANSPARENT),
        ));
    }
}

/// The triangles of 3D walls, furthest first, as there is no depth test.
pub fn facets<const N: usize>(camera: &Camera, world: &World<N>) -> Arc<Mesh> {
    let mut facets = Vec::new();
    picture::facets(camera, world, |spots, brightness| {
        facets.push((
            spots
                .map(|spot| spot.scale)
                .into_iter()
                .fold(f32::INFINITY, f32::min),
            spots,
            brightness,
        ));
    });
    facets.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut mesh = Mesh::default();
    for (_, spots, brightness) in facets {
        let [red, green, blue, _] = picture::WALL
            .0
            .map(|channel| (f32::from(channel) * brightness) as u8);
        mesh.indices.extend((mesh.vertices.len() as u32..).take(3));
        spots.iter().for_each(|spot| {
            mesh.colored_vertex(pos(spot.pixel), Color32::from_rgb(red, green, blue))
        });
    }
    Arc::new(mesh)
}
