//! Moving a scene's bodies by hand. The moves are kept, so that scrubbing and reloading play them again.

use std::collections::BTreeMap;

use eframe::egui::{InputState, Key};
use enfilade::{BodyHandle, Scene, Target, Vec2, Vec3, Vector, World, limits};

use crate::picture::Camera;

/// Where bodies have been put, by their names. A body that is no longer in the scene is passed over.
#[derive(Default)]
pub struct Routes {
    starts: BTreeMap<String, Vec3>,
    /// By microsecond.
    moves: BTreeMap<String, BTreeMap<u64, Vec3>>,
}

fn in_range(place: Vec3) -> Vec3 {
    Vector(
        place.0.map(|coordinate| {
            coordinate.clamp(-limits::MAGNITUDE as f32, limits::MAGNITUDE as f32)
        }),
    )
}

fn microsecond(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

impl Routes {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.moves.is_empty()
    }

    /// Has a body stand in one place for the whole run.
    pub fn start(&mut self, name: &str, place: Vec3) {
        self.moves.remove(name);
        self.starts.insert(name.to_owned(), in_range(place));
    }

    /// Moves a body in the tick that begins at a moment, in place of where it went from then on.
    pub fn put(&mut self, name: &str, seconds: f64, place: Vec3) {
        let moves = self.moves.entry(name.to_owned()).or_default();
        moves.split_off(&microsecond(seconds));
        moves.insert(microsecond(seconds), in_range(place));
    }

    /// Where the tick that begins at a moment moves a body.
    pub fn at(&self, name: &str, seconds: f64) -> Option<Vec3> {
        self.moves.get(name)?.get(&microsecond(seconds)).copied()
    }

    /// Puts a scene's bodies where they start.
    pub fn place<const N: usize>(&self, scene: &mut Scene<N>) {
        for (name, start) in &self.starts {
            if let Some(body) = scene.body(name).ok().and_then(|body| scene.body_mut(body)) {
                (body.position, body.velocity) = (start.resize(), Vector::ZERO);
            }
        }
    }

    /// Makes the moves of a world's next tick.
    pub fn follow<const N: usize>(&self, scene: &Scene<N>, world: &mut World<N>) {
        // From half a tick earlier, so that rounding cannot put a move in two ticks or in none.
        let start = |tick: u64| microsecond((tick as f64 - 0.5) / world.settings().tick_rate);
        let tick = start(world.tick())..start(world.tick() + 1);
        for (name, moves) in &self.moves {
            if let Some((body, (_, place))) = scene
                .body(name)
                .ok()
                .zip(moves.range(tick.clone()).next_back())
            {
                world
                    .move_body(body, place.resize())
                    .and_then(|()| world.set_velocity(body, Vector::ZERO))
                    .ok();
            }
        }
    }
}

/// The nearest place in a world's playfield, if it has one.
pub fn in_field<const N: usize>(world: &World<N>, place: Vec3) -> Vec3 {
    let Some(field) = world.settings().field else {
        return place;
    };
    Vector::<N>(std::array::from_fn(|axis| {
        place[axis].clamp(field.min[axis], field.max[axis])
    }))
    .resize()
}

/// The body that the keys steer: what an emitter aims at, or else the first that carries nothing.
pub fn target<const N: usize>(scene: &Scene<N>, world: &World<N>) -> Option<BodyHandle> {
    let carriers: Vec<_> = scene
        .guns()
        .map(|(_, gun)| gun.carrier)
        .chain(scene.emitters().map(|(_, it)| it.carrier))
        .collect();
    let free = || world.bodies().find(|&body| !carriers.contains(&Some(body)));
    scene
        .emitters()
        .find_map(|(_, emitter)| emitter.target)
        .or_else(|| scene.body("player").ok())
        .or_else(free)
}

/// The name of the body that is under a pixel, or near it.
pub fn body_at<const N: usize>(
    scene: &Scene<N>,
    world: &World<N>,
    camera: &Camera,
    pixel: Vec2,
) -> Option<String> {
    const GRAB_PIXELS: f32 = 14.0;
    let gap = |body: BodyHandle| {
        let shapes = world.body_shapes(body).ok()?.map(|(shape, centre, _)| {
            let (half, radius) = crate::picture::rounded_box::<N>(shape);
            (
                centre,
                radius + half.0.into_iter().fold(f32::INFINITY, f32::min),
            )
        });
        let gaps =
            shapes
                .chain([(world.body(body).ok()?.position, 0.0)])
                .map(|(centre, radius)| {
                    let spot = camera.project(centre);
                    (spot.pixel - pixel).length() - radius * spot.scale
                });
        gaps.min_by(f32::total_cmp)
            .filter(|&gap| gap < GRAB_PIXELS)
            .map(|gap| (gap, body))
    };
    let (_, body) = world
        .bodies()
        .filter_map(gap)
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    scene.name_of(Target::Body(body)).map(str::to_owned)
}

/// The move that looks like `pixels` from a place: in the plane in 2D, and level in 3D.
pub fn slide<const N: usize>(camera: &Camera, from: Vec3, pixels: Vec2) -> Vec3 {
    let spot = camera.project(from);
    let axes = [
        Vec3::X,
        if N == 2 {
            Vec3::Y
        } else {
            Vector([0.0, 0.0, 1.0])
        },
    ]
    .map(|axis| axis * (8.0 / spot.scale));
    let [across, along] = axes.map(|axis| camera.project(from + axis).pixel - spot.pixel);
    let area = |a: Vec2, b: Vec2| a[0] * b[1] - a[1] * b[0];
    // Seen edge on, the plane says nothing of where a pixel is.
    if area(across, along).abs() < 1.0 {
        return Vector::ZERO;
    }
    (axes[0] * area(pixels, along) + axes[1] * area(across, pixels)) / area(across, along)
}

/// Where a place goes when it is dragged to a pixel.
pub fn drag<const N: usize>(camera: &Camera, from: Vec3, pixel: Vec2) -> Vec3 {
    // Perspective bends the way, so it is found in several tries; above the horizon there is none.
    let miss = |place: Vec3| pixel - camera.project(place).pixel;
    let to = (0..8).fold(from, |place, _| {
        place + slide::<N>(camera, place, miss(place))
    });
    if miss(to).length() < 2.0 { to } else { from }
}

/// The way that the keys point from a place, as it looks on the screen. It is shorter with shift.
pub fn keys<const N: usize>(input: &InputState, camera: &Camera, from: Vec3) -> Vec3 {
    let held = |keys: &[Key]| f32::from(keys.iter().any(|&key| input.key_down(key)));
    let right = held(&[Key::ArrowRight, Key::D]) - held(&[Key::ArrowLeft, Key::A]);
    let down = held(&[Key::ArrowDown, Key::S]) - held(&[Key::ArrowUp, Key::W]);
    let climb = if N == 3 {
        held(&[Key::E]) - held(&[Key::Q])
    } else {
        0.0
    };
    let way =
        slide::<N>(camera, from, Vector([right, down])).unit_or(Vector::ZERO) + Vec3::Y * climb;
    way * if input.modifiers.shift { 0.4 } else { 1.0 }
}
