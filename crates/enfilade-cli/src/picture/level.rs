//! Draws walls and bodies.

use enfilade::{Colour, Rotation, Shape, Vec3, Vector, Wall, WallShape, World};

use super::camera::{Camera, Spot, corners};
use super::canvas::{Canvas, Marks};
use super::raster::Raster;

pub const WALL: Colour = Colour([74, 84, 112, 255]);
const TEAMS: [[u8; 3]; 4] = [
    [92, 200, 255],
    [255, 110, 120],
    [130, 230, 150],
    [220, 160, 255],
];

/// Any shape as the half sizes of a box, grown by a radius.
pub fn rounded_box<const N: usize>(shape: Shape) -> (Vector<N>, f32) {
    match shape {
        Shape::Point => (Vector::ZERO, 0.0),
        Shape::Circle(radius) | Shape::Sphere(radius) => (Vector::ZERO, radius),
        Shape::Box(size) => (
            Vector(std::array::from_fn(|axis| size.as_slice()[axis] / 2.0)),
            0.0,
        ),
        Shape::Capsule { radius, height } => (Vector::Y * (height / 2.0 - radius), radius),
    }
}

fn draw_solid<const N: usize>(
    canvas: &mut impl Marks,
    camera: &Camera,
    (half, radius): (Vector<N>, f32),
    (centre, rotation): (Vector<N>, Rotation<N>),
    colour: Colour,
) {
    let spots: Vec<Spot> = corners(half)
        .map(|corner| camera.project(centre + rotation.apply(corner)))
        .collect();
    canvas.blob(
        &spots,
        (radius * camera.project(centre).scale).max(0.5),
        colour,
    );
}

pub fn draw_bodies<const N: usize>(canvas: &mut impl Marks, camera: &Camera, world: &World<N>) {
    let mut teams = Vec::new();
    for handle in world.bodies() {
        let (Ok(body), Ok(shapes)) = (world.body(handle), world.body_shapes(handle)) else {
            continue;
        };
        let team = teams
            .iter()
            .position(|&team| team == body.team)
            .unwrap_or_else(|| {
                teams.push(body.team);
                teams.len() - 1
            });
        let [red, green, blue] = TEAMS[team % TEAMS.len()];
        let colour = Colour([
            red,
            green,
            blue,
            if body.health == Some(0.0) || !body.enabled {
                45
            } else {
                200
            },
        ]);
        shapes.for_each(|(shape, centre, rotation)| {
            draw_solid(
                canvas,
                camera,
                rounded_box(shape),
                (centre, rotation),
                colour,
            )
        });
    }
}

pub fn draw_guns<const N: usize>(canvas: &mut impl Marks, camera: &Camera, world: &World<N>) {
    for gun in world.guns().filter_map(|gun| world.gun(gun).ok()) {
        if let Some(ends) = gun.beam {
            canvas.stroke(
                &ends.map(|end| camera.project(end)),
                6.0,
                Colour([255, 70, 120, 110]),
            );
            canvas.stroke(&ends.map(|end| camera.project(end)), 2.0, Colour::WHITE);
        }
        if let Some(pivot) = gun.pivot {
            let spot = camera.project(pivot);
            canvas.stroke(
                &[spot, camera.project(pivot + gun.aim * (12.0 / spot.scale))],
                3.0,
                Colour([225, 230, 240, 255]),
            );
        }
    }
}

pub fn draw_walls<const N: usize>(camera: &Camera, world: &World<N>) -> Canvas {
    let mut canvas = Canvas::new(camera.size);
    if N == 3 {
        let mut raster = Raster::new(camera);
        facets(camera, world, |spots, brightness| {
            raster.fill(spots, brightness)
        });
        raster.resolve(&mut canvas, WALL);
    }
    draw_flat_walls(&mut canvas, camera, world);
    canvas
}

/// The walls that have no [`facets`].
pub fn draw_flat_walls<const N: usize>(canvas: &mut impl Marks, camera: &Camera, world: &World<N>) {
    for (_, wall) in world.walls() {
        let pose = (wall.position, wall.rotation);
        match &wall.shape {
            &WallShape::Box(size) if N == 2 => {
                draw_solid(canvas, camera, (size * 0.5, 0.0), pose, WALL)
            }
            &WallShape::Circle(radius) | &WallShape::Sphere(radius) => {
                draw_solid(canvas, camera, (Vector::ZERO, radius), pose, WALL)
            }
            WallShape::Polyline(points) => {
                let spots: Vec<Spot> = points
                    .iter()
                    .map(|&point| camera.project(pose.0 + pose.1.apply(point)))
                    .collect();
                canvas.stroke(&spots, 2.5, WALL);
            }
            _ => {}
        }
    }
}

/// Visits the triangles of 3D walls, cut to what is in front of the camera, each with its brightness.
pub fn facets<const N: usize>(
    camera: &Camera,
    world: &World<N>,
    mut visit: impl FnMut([Spot; 3], f32),
) {
    for (_, wall) in world.walls().filter(|_| N == 3) {
        triangles(wall, |corners| {
            shade(
                camera,
                corners.map(|corner| camera.view(corner)),
                &mut visit,
            )
        });
    }
}

fn shade(camera: &Camera, corners: [Vec3; 3], visit: &mut impl FnMut([Spot; 3], f32)) {
    let (u, v) = (corners[1] - corners[0], corners[2] - corners[0]);
    let normal = Vector([
        u[1] * v[2] - u[2] * v[1],
        u[2] * v[0] - u[0] * v[2],
        u[0] * v[1] - u[1] * v[0],
    ]);
    let brightness = 0.35 + 0.55 * (normal.dot(Vector([-0.5, 0.45, 0.74])) / normal.length()).abs();

    let (near, mut kept) = (camera.near(), Vec::with_capacity(4));
    for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(from, to)| (corners[from], corners[to])) {
        kept.extend((from[2] < near).then_some(from));
        kept.extend(
            ((from[2] < near) != (to[2] < near))
                .then(|| from + (to - from) * ((near - from[2]) / (to[2] - from[2]))),
        );
    }
    for last in 2..kept.len() {
        visit(
            [kept[0], kept[last - 1], kept[last]].map(|corner| camera.flatten(corner)),
            brightness,
        );
    }
}

fn triangles<const N: usize>(wall: &Wall<N>, mut visit: impl FnMut([Vector<N>; 3])) {
    const FACES: [[usize; 4]; 6] = [
        [0, 1, 3, 2],
        [4, 5, 7, 6],
        [0, 1, 5, 4],
        [2, 3, 7, 6],
        [0, 2, 6, 4],
        [1, 3, 7, 5],
    ];
    let place = |point: Vector<N>| wall.position + wall.rotation.apply(point);
    match &wall.shape {
        WallShape::Box(size) => {
            let points: Vec<_> = corners(*size * 0.5).map(place).collect();
            FACES
                .iter()
                .flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])
                .for_each(|corners| visit(corners.map(|corner| points[corner])));
        }
        WallShape::Mesh(mesh) => {
            mesh.triangles.iter().for_each(|corners| {
                visit(corners.map(|corner| place(mesh.vertices[corner as usize])))
            });
        }
        _ => {}
    }
}
