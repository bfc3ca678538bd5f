//! Draws a world as it is at one moment.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use enfilade::{Colour, DrawData, EventKind, ProjectileHandle, Scene, Vector, World};

use super::camera::Camera;
use super::canvas::{Canvas, DrawTarget};
use super::level;
use super::sprites::Sprites;

/// The opacity of a projectile that cannot hit.
pub const HARMLESS_OPACITY: f32 = 0.3;
pub const HIT_MARK: Colour = Colour([255, 214, 120, 255]);
const HIT_MARK_RADIUS: f32 = 2.5;
const TRAIL_ALPHA: u8 = 110;
/// With more projectiles than this at once, their trails would hide them.
const MAX_TRAILS: usize = 150;

#[derive(Clone)]
pub struct FrameRenderer<const N: usize> {
    pub camera: Camera,
    /// The walls, and the trails and hits so far.
    backdrop: Canvas,
    sprites: Rc<Sprites>,
    draw_data: DrawData<N>,
    has_trails: bool,
    trail_heads: HashMap<ProjectileHandle, TrailHead<N>>,
}

/// Where a projectile's trail has got to.
#[derive(Clone, Copy)]
struct TrailHead<const N: usize> {
    position: Vector<N>,
    colour: Colour,
}

impl<const N: usize> FrameRenderer<N> {
    /// `peak_projectiles` is the most that the run will have at once.
    pub fn new(
        scene: &Scene<N>,
        world: &World<N>,
        camera: Camera,
        peak_projectiles: usize,
    ) -> Result<Self> {
        let has_patterns = !scene.arsenal.definitions().patterns.is_empty();
        let mut renderer = Self {
            sprites: Rc::new(Sprites::load(scene)?),
            backdrop: level::draw_walls(&camera, world),
            camera,
            draw_data: DrawData::default(),
            has_trails: peak_projectiles <= MAX_TRAILS && !has_patterns,
            trail_heads: HashMap::new(),
        };
        renderer.extend_trails(world);
        Ok(renderer)
    }

    /// Adds the trails and hits of the tick that has just run to the backdrop.
    pub fn extend_trails(&mut self, world: &World<N>) {
        if !self.has_trails {
            return;
        }
        for event in world.events() {
            let Some((projectile, position)) = trail_point(&event.kind) else {
                continue;
            };
            self.extend_trail(projectile, position, None);
            if matches!(event.kind, EventKind::Hit { .. }) {
                let point = self.camera.project(position);
                self.backdrop.fill_hull(&[point], HIT_MARK_RADIUS, HIT_MARK);
            }
        }
        for projectile in world.projectiles() {
            let handle = projectile.identity.handle;
            self.extend_trail(handle, projectile.position, Some(projectile.colour));
        }
        self.trail_heads
            .retain(|&handle, _| world.projectile(handle).is_ok());
    }

    /// With no `colour`, the trail keeps the one that it has.
    fn extend_trail(&mut self, handle: ProjectileHandle, to: Vector<N>, colour: Option<Colour>) {
        let head = self.trail_heads.entry(handle).or_insert(TrailHead {
            position: to,
            colour: Colour::WHITE,
        });
        let ends = [head.position, to].map(|end| self.camera.project(end));
        head.position = to;
        head.colour = colour.unwrap_or(head.colour);
        let Colour([red, green, blue, _]) = head.colour;
        let faded = Colour([red, green, blue, TRAIL_ALPHA]);
        self.backdrop.polyline(&ends, 1.0, faded);
    }

    /// Draws the world at a fraction of the way through its last tick.
    pub fn draw(&mut self, world: &World<N>, fraction: f32) -> Canvas {
        let mut canvas = self.backdrop.clone();
        level::draw_bodies(&mut canvas, &self.camera, world);
        level::draw_guns(&mut canvas, &self.camera, world);
        world.write_instances_at(fraction, &mut self.draw_data);
        for batch in &self.draw_data.batches {
            let sprite = self.sprites.get(batch.look.sprite.as_deref());
            let opacity = if batch.harmless {
                HARMLESS_OPACITY
            } else {
                1.0
            };
            for instance in &self.draw_data.instances[batch.range.clone()] {
                let quad = self.camera.billboard(instance);
                let tint = instance.colour();
                canvas.sprite(sprite, &quad, tint, opacity, batch.look.additive);
            }
        }
        canvas
    }
}

/// The projectile whose trail an event starts, bends or ends, and the point where it does.
pub fn trail_point<const N: usize>(event: &EventKind<N>) -> Option<(ProjectileHandle, Vector<N>)> {
    match *event {
        EventKind::Launched {
            projectile,
            position,
            ..
        }
        | EventKind::Expired {
            projectile,
            position,
        }
        | EventKind::Detonated {
            projectile,
            position,
        } => Some((projectile.handle, position)),
        EventKind::Hit {
            projectile,
            contact,
            ..
        }
        | EventKind::Bounced {
            projectile,
            contact,
            ..
        } => Some((projectile.handle, contact.point)),
        _ => None,
    }
}
