//! Draws walls, bodies and guns.

use enfilade::{Colour, Rotation, Vector, WallShape, World};

use super::camera::{Camera, ScreenPoint};
use super::canvas::{Canvas, DrawTarget};
use super::raster::Raster;
use super::shapes::{RoundedBox, box_corners};
use super::triangles::visit_wall_triangles;

pub const WALL: Colour = Colour([74, 84, 112, 255]);
const BEAM_GLOW: Colour = Colour([255, 70, 120, 110]);
const BARREL: Colour = Colour([225, 230, 240, 255]);
const BARREL_PIXELS: f32 = 12.0;

/// Teams take these in the order in which their first bodies come.
const TEAM_COLOURS: [[u8; 3]; 4] = [
    [92, 200, 255],
    [255, 110, 120],
    [130, 230, 150],
    [220, 160, 255],
];
const ACTIVE_BODY_ALPHA: u8 = 200;
const INACTIVE_BODY_ALPHA: u8 = 45;

fn draw_silhouette<const N: usize>(
    target: &mut impl DrawTarget,
    camera: &Camera,
    shape: RoundedBox<N>,
    centre: Vector<N>,
    rotation: Rotation<N>,
    colour: Colour,
) {
    let corners: Vec<ScreenPoint> = box_corners(shape.half_size)
        .map(|corner| camera.project(centre + rotation.apply(corner)))
        .collect();
    let radius = shape.radius * camera.project(centre).scale;
    target.fill_hull(&corners, radius.max(0.5), colour);
}

pub fn draw_bodies<const N: usize>(
    target: &mut impl DrawTarget,
    camera: &Camera,
    world: &World<N>,
) {
    let mut teams = Vec::new();
    for handle in world.bodies() {
        let (Ok(body), Ok(shapes)) = (world.body(handle), world.body_shapes(handle)) else {
            continue;
        };
        let team_index = match teams.iter().position(|&team| team == body.team) {
            Some(index) => index,
            None => {
                teams.push(body.team);
                teams.len() - 1
            }
        };
        let [red, green, blue] = TEAM_COLOURS[team_index % TEAM_COLOURS.len()];
        let alpha = if body.health == Some(0.0) || !body.enabled {
            INACTIVE_BODY_ALPHA
        } else {
            ACTIVE_BODY_ALPHA
        };
        let colour = Colour([red, green, blue, alpha]);
        for (shape, centre, rotation) in shapes {
            draw_silhouette(target, camera, shape.into(), centre, rotation, colour);
        }
    }
}

pub fn draw_guns<const N: usize>(target: &mut impl DrawTarget, camera: &Camera, world: &World<N>) {
    for gun in world.guns().filter_map(|gun| world.gun(gun).ok()) {
        if let Some(beam) = gun.beam {
            let ends = beam.map(|end| camera.project(end));
            target.polyline(&ends, 6.0, BEAM_GLOW);
            target.polyline(&ends, 2.0, Colour::WHITE);
        }
        if let Some(pivot) = gun.pivot {
            let base = camera.project(pivot);
            let tip = camera.project(pivot + gun.aim * (BARREL_PIXELS / base.scale));
            target.polyline(&[base, tip], 3.0, BARREL);
        }
    }
}

/// Makes a canvas that has every wall on it.
pub fn draw_walls<const N: usize>(camera: &Camera, world: &World<N>) -> Canvas {
    let mut canvas = Canvas::new(camera.size);
    if N == 3 {
        let mut raster = Raster::new(camera.size);
        visit_wall_triangles(camera, world, |triangle| raster.fill(triangle));
        raster.resolve(&mut canvas, WALL);
    }
    draw_unshaded_walls(&mut canvas, camera, world);
    canvas
}

/// Draws the walls that have no triangles: 2D walls, and spheres.
pub fn draw_unshaded_walls<const N: usize>(
    target: &mut impl DrawTarget,
    camera: &Camera,
    world: &World<N>,
) {
    for (_, wall) in world.walls() {
        let shape = match wall.shape {
            WallShape::Box(size) if N == 2 => RoundedBox::cuboid(size * 0.5),
            WallShape::Circle(radius) | WallShape::Sphere(radius) => RoundedBox::sphere(radius),
            WallShape::Polyline(ref points) => {
                let points: Vec<ScreenPoint> = points
                    .iter()
                    .map(|&point| camera.project(wall.position + wall.rotation.apply(point)))
                    .collect();
                target.polyline(&points, 2.5, WALL);
                continue;
            }
            _ => continue,
        };
        draw_silhouette(target, camera, shape, wall.position, wall.rotation, WALL);
    }
}
