//! Draws a world as it is at one moment.

use std::collections::HashMap;
use std::rc::Rc;

use anyhow::Result;
use enfilade::{Colour, DrawData, EventKind, ProjectileHandle, Scene, Vector, World};

use super::camera::Camera;
use super::canvas::{Canvas, Marks};
use super::level;
use super::sprites::Sprites;

/// With more projectiles than this at once, their paths would hide them.
const MOST_PATHS: usize = 150;

#[derive(Clone)]
pub struct Painter<const N: usize> {
    pub camera: Camera,
    /// The walls, and the paths and hits so far.
    backdrop: Canvas,
    sprites: Rc<Sprites>,
    data: DrawData<N>,
    /// Where each path has got to, if paths are drawn.
    paths: Option<HashMap<ProjectileHandle, (Vector<N>, Colour)>>,
}

impl<const N: usize> Painter<N> {
    /// `peak` is the most projectiles that there will be at once.
    pub fn new(scene: &Scene<N>, world: &World<N>, camera: Camera, peak: usize) -> Result<Self> {
        let (sprites, backdrop) = (
            Rc::new(Sprites::load(scene)?),
            level::draw_walls(&camera, world),
        );
        let paths = (peak <= MOST_PATHS && scene.arsenal.definitions().patterns.is_empty())
            .then(HashMap::new);
        let mut painter = Self {
            camera,
            backdrop,
            sprites,
            data: DrawData::default(),
            paths,
        };
        painter.trace(world);
        Ok(painter)
    }

    /// Takes in the tick that has just run.
    pub fn trace(&mut self, world: &World<N>) {
        let Some(paths) = &mut self.paths else { return };
        let (camera, backdrop) = (&self.camera, &mut self.backdrop);
        let mut extend = |handle: ProjectileHandle,
                          to: Vector<N>,
                          colour: Option<Colour>,
                          backdrop: &mut Canvas| {
            let (from, last_colour) = paths.get(&handle).copied().unwrap_or((to, Colour::WHITE));
            let colour @ Colour([red, green, blue, _]) = colour.unwrap_or(last_colour);
            paths.insert(handle, (to, colour));
            backdrop.stroke(
                &[camera.project(from), camera.project(to)],
                1.0,
                Colour([red, green, blue, 110]),
            );
        };
        for event in world.events() {
            match event.kind {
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
                } => extend(projectile.handle, position, None, backdrop),
                EventKind::Bounced {
                    projectile,
                    contact,
                    ..
                } => extend(projectile.handle, contact.point, None, backdrop),
                EventKind::Hit {
                    projectile,
                    contact,
                    ..
                } => {
                    extend(projectile.handle, contact.point, None, backdrop);
                    backdrop.blob(
                        &[camera.project(contact.point)],
                        2.5,
                        Colour([255, 214, 120, 255]),
                    );
                }
                _ => {}
            }
        }
        world
            .projectiles()
            .for_each(|it| extend(it.identity.handle, it.position, Some(it.colour), backdrop));
        paths.retain(|&handle, _| world.projectile(handle).is_ok());
    }

    /// The picture at a share of the way through the last tick.
    pub fn frame(&mut self, world: &World<N>, share: f32) -> Canvas {
        let mut canvas = self.backdrop.clone();
        level::draw_bodies(&mut canvas, &self.camera, world);
        level::draw_guns(&mut canvas, &self.camera, world);
        world.write_instances_at(share, &mut self.data);
        for batch in &self.data.batches {
            let sprite = self.sprites.get(batch.look.sprite.as_deref());
            for instance in &self.data.instances[batch.range.clone()] {
                let opacity = if batch.harmless { 0.3 } else { 1.0 };
                canvas.stamp(
                    sprite,
                    &self.camera.place(instance),
                    instance.colour(),
                    opacity,
                    batch.look.additive,
                );
            }
        }
        canvas
    }
}
