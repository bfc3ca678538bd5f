//! Lets the drawing code of the command's pictures draw in the window.

use eframe::egui::{Color32, Mesh, Painter, Pos2, Shape};
use enfilade::{Colour, Vec2, Vector, World};

use crate::picture::{self, Camera, DrawTarget, ScreenPoint, ShadedTriangle};

/// The sides of the polygon that stands for a rounded outline.
const HULL_SIDES: u8 = 32;

pub fn to_pos(Vector([x, y]): Vec2) -> Pos2 {
    Pos2 { x, y }
}

pub fn from_pos(Pos2 { x, y }: Pos2) -> Vec2 {
    Vector([x, y])
}

pub fn to_color(Colour([red, green, blue, alpha]): Colour) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

impl DrawTarget for Painter {
    fn polyline(&mut self, points: &[ScreenPoint], width: f32, colour: Colour) {
        let points = points.iter().map(|point| to_pos(point.pixel));
        self.line(points.collect(), (width, to_color(colour)));
    }

    fn fill_hull(&mut self, points: &[ScreenPoint], radius: f32, colour: Colour) {
        let outline = picture::hull_outline(points, radius, HULL_SIDES).map(to_pos);
        let no_stroke = (0.0, Color32::TRANSPARENT);
        let polygon = Shape::convex_polygon(outline.collect(), to_color(colour), no_stroke);
        self.add(polygon);
    }
}

/// The triangles of the 3D walls. They come furthest first, as the window has no depth test.
pub fn wall_mesh<const N: usize>(camera: &Camera, world: &World<N>) -> Mesh {
    let mut triangles = Vec::new();
    picture::visit_wall_triangles(camera, world, |triangle| triangles.push(triangle));
    triangles.sort_by(|a, b| furthest_scale(a).total_cmp(&furthest_scale(b)));

    let mut mesh = Mesh::default();
    for triangle in triangles {
        let shade = |channel: u8| (f32::from(channel) * triangle.brightness) as u8;
        let [red, green, blue, _] = picture::WALL.0.map(shade);
        let first = mesh.vertices.len() as u32;
        mesh.add_triangle(first, first + 1, first + 2);
        for corner in triangle.corners {
            mesh.colored_vertex(to_pos(corner.pixel), Color32::from_rgb(red, green, blue));
        }
    }
    mesh
}

fn furthest_scale(triangle: &ShadedTriangle) -> f32 {
    let [a, b, c] = triangle.corners;
    a.scale.min(b.scale).min(c.scale)
}
