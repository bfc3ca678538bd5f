//! Turns the mouse and the keys into moves of a scene's bodies.

use eframe::egui::{InputState, Key};
use enfilade::{BodyHandle, Scene, Target, Vec2, Vec3, Vector, World};

use crate::picture::{Camera, RoundedBox};

/// How far outside a body a drag can start.
const GRAB_PIXELS: f32 = 14.0;
/// How much shift slows the keys.
const SLOW_FACTOR: f32 = 0.4;

/// The nearest position in a world's playfield, if it has one.
pub fn clamp_to_field<const N: usize>(world: &World<N>, position: Vec3) -> Vec3 {
    let Some(field) = world.settings().field else {
        return position;
    };
    let clamp = |axis: usize| position[axis].clamp(field.min[axis], field.max[axis]);
    Vector::<N>(std::array::from_fn(clamp)).resize()
}

/// The body that the keys steer: an emitter's target, or else the one called `player`, or else the
/// first that carries no gun or emitter.
pub fn default_body<const N: usize>(scene: &Scene<N>, world: &World<N>) -> Option<BodyHandle> {
    if let Some(target) = scene.emitters().find_map(|(_, emitter)| emitter.target) {
        return Some(target);
    }
    if let Ok(player) = scene.body("player") {
        return Some(player);
    }
    let mut carriers: Vec<BodyHandle> = scene.guns().filter_map(|(_, gun)| gun.carrier).collect();
    carriers.extend(scene.emitters().filter_map(|(_, emitter)| emitter.carrier));
    world.bodies().find(|body| !carriers.contains(body))
}

/// The name of the body that is under a pixel, or near it.
pub fn body_at<const N: usize>(
    scene: &Scene<N>,
    world: &World<N>,
    camera: &Camera,
    pixel: Vec2,
) -> Option<String> {
    let (_, nearest) = world
        .bodies()
        .filter_map(|body| Some((pixels_outside(world, body, camera, pixel)?, body)))
        .filter(|&(distance, _)| distance < GRAB_PIXELS)
        .min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    scene.name_of(Target::Body(nearest)).map(str::to_owned)
}

/// How far a pixel is from a body's position, or from the sphere inside any of its shapes.
fn pixels_outside<const N: usize>(
    world: &World<N>,
    body: BodyHandle,
    camera: &Camera,
    pixel: Vec2,
) -> Option<f32> {
    let distance_to_sphere = |centre: Vector<N>, radius: f32| {
        let centre = camera.project(centre);
        (centre.pixel - pixel).length() - radius * centre.scale
    };
    let mut nearest = distance_to_sphere(world.body(body).ok()?.position, 0.0);
    for (shape, centre, _) in world.body_shapes(body).ok()? {
        let RoundedBox { half_size, radius } = RoundedBox::<N>::from(shape);
        let inner_radius = radius + half_size.0.into_iter().fold(f32::INFINITY, f32::min);
        nearest = nearest.min(distance_to_sphere(centre, inner_radius));
    }
    Some(nearest)
}

/// The move from a position that looks like a move of some pixels. In 3D it is horizontal.
fn unproject_move<const N: usize>(camera: &Camera, from: Vec3, pixels: Vec2) -> Vec3 {
    let start = camera.project(from);
    let second_axis = if N == 2 {
        Vec3::Y
    } else {
        Vector([0.0, 0.0, 1.0])
    };
    // Two steps of a few pixels in the plane, and how they look on the screen.
    let steps = [Vec3::X, second_axis].map(|axis| axis * (8.0 / start.scale));
    let [first, second] = steps.map(|step| camera.project(from + step).pixel - start.pixel);
    let cross = |a: Vec2, b: Vec2| a[0] * b[1] - a[1] * b[0];
    let determinant = cross(first, second);
    // Seen edge on, the plane says nothing of where a pixel is.
    if determinant.abs() < 1.0 {
        return Vector::ZERO;
    }
    (steps[0] * cross(pixels, second) + steps[1] * cross(first, pixels)) / determinant
}

/// Where a position goes when it is dragged to a pixel.
pub fn drag_to<const N: usize>(camera: &Camera, from: Vec3, pixel: Vec2) -> Vec3 {
    // Perspective is not linear, so this iterates. Above the horizon it finds no solution.
    const ITERATIONS: usize = 8;
    const TOLERANCE_PIXELS: f32 = 2.0;
    let error_at = |position: Vec3| pixel - camera.project(position).pixel;
    let mut to = from;
    for _ in 0..ITERATIONS {
        to += unproject_move::<N>(camera, to, error_at(to));
    }
    if error_at(to).length() < TOLERANCE_PIXELS {
        to
    } else {
        from
    }
}

/// The direction in the world in which the keys point on the screen. It is shorter with shift.
pub fn key_direction<const N: usize>(input: &InputState, camera: &Camera, from: Vec3) -> Vec3 {
    let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_down(key)));
    let right = held(&[Key::ArrowRight, Key::D]) - held(&[Key::ArrowLeft, Key::A]);
    let down = held(&[Key::ArrowDown, Key::S]) - held(&[Key::ArrowUp, Key::W]);
    let in_plane = unproject_move::<N>(camera, from, Vector([right, down]));
    let mut direction = in_plane.unit_or(Vector::ZERO);
    if N == 3 {
        direction += Vec3::Y * (held(&[Key::E]) - held(&[Key::Q]));
    }
    if input.modifiers.shift {
        direction * SLOW_FACTOR
    } else {
        direction
    }
}
