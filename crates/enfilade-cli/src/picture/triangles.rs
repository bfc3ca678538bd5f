//! Turns 3D walls into lit triangles on the screen.

use enfilade::{Vec3, Vector, Wall, WallShape, World};

use super::camera::{Camera, ScreenPoint};
use super::shapes::box_corners;

/// The direction toward the light, in view space.
const LIGHT: Vec3 = Vector([-0.5, 0.45, 0.74]);
const AMBIENT: f32 = 0.35;
const DIFFUSE: f32 = 0.55;

/// Indices into [`box_corners`].
const BOX_FACES: [[usize; 4]; 6] = [
    [0, 1, 3, 2],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 3, 7, 5],
];

#[derive(Clone, Copy)]
pub struct ShadedTriangle {
    pub corners: [ScreenPoint; 3],
    pub brightness: f32,
}

/// Visits the triangles of 3D boxes and meshes, clipped to what is in front of the camera.
pub fn visit_wall_triangles<const N: usize>(
    camera: &Camera,
    world: &World<N>,
    mut visit: impl FnMut(ShadedTriangle),
) {
    if N == 2 {
        return;
    }
    for (_, wall) in world.walls() {
        triangulate(wall, |corners| {
            let corners = corners.map(|corner| camera.to_view_space(corner));
            let brightness = brightness(corners);
            let polygon = clip_to_near_plane(corners, camera.near_plane());
            for last in 2..polygon.len() {
                let corners = [polygon[0], polygon[last - 1], polygon[last]];
                visit(ShadedTriangle {
                    corners: corners.map(|corner| camera.project_view_space(corner)),
                    brightness,
                });
            }
        });
    }
}

/// Both sides of a triangle are lit alike.
fn brightness([a, b, c]: [Vec3; 3]) -> f32 {
    let u = b - a;
    let v = c - a;
    let normal = Vector([
        u[1] * v[2] - u[2] * v[1],
        u[2] * v[0] - u[0] * v[2],
        u[0] * v[1] - u[1] * v[0],
    ]);
    AMBIENT + DIFFUSE * (normal.dot(LIGHT) / normal.length()).abs()
}

/// Gives a convex polygon of up to four corners.
fn clip_to_near_plane([a, b, c]: [Vec3; 3], near: f32) -> Vec<Vec3> {
    let is_visible = |corner: Vec3| corner[2] < near;
    let mut polygon = Vec::with_capacity(4);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        if is_visible(from) {
            polygon.push(from);
        }
        if is_visible(from) != is_visible(to) {
            let fraction = (near - from[2]) / (to[2] - from[2]);
            polygon.push(from + (to - from) * fraction);
        }
    }
    polygon
}

fn triangulate<const N: usize>(wall: &Wall<N>, mut visit: impl FnMut([Vector<N>; 3])) {
    let to_world = |point: Vector<N>| wall.position + wall.rotation.apply(point);
    match &wall.shape {
        WallShape::Box(size) => {
            let corners: Vec<_> = box_corners(*size * 0.5).map(to_world).collect();
            for face in BOX_FACES {
                let [a, b, c, d] = face.map(|index| corners[index]);
                visit([a, b, c]);
                visit([a, c, d]);
            }
        }
        WallShape::Mesh(mesh) => {
            for triangle in &mesh.triangles {
                visit(triangle.map(|index| to_world(mesh.vertices[index as usize])));
            }
        }
        _ => {}
    }
}
