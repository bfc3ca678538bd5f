//! Pictures of a run, drawn on the CPU.

mod camera;
mod canvas;
mod level;
mod sprites;

use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use enfilade::{Colour, DrawData, EventKind, ProjectileHandle, Scene, Vector, World};

use self::camera::Camera;
use self::canvas::Canvas;
use self::sprites::Sprites;
use crate::output::Output;

/// With more projectiles than this at once, their paths would hide them.
const MOST_PATHS: usize = 150;
/// A GIF's delays are in hundredths of a second.
const GIF_DELAY: u16 = 4;

#[derive(clap::Args)]
#[group(id = "picture")]
pub struct Options {
    /// Draw the last moment. Where projectiles are few and there are no patterns, their paths and hits show too.
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Draw the whole run, at 25 frames a second.
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// The longer side of a picture, in pixels.
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(u16).range(16..=4096))]
    size: u16,
}

impl Options {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.png.iter().chain(&self.gif)
    }
}

pub struct Studio<const N: usize> {
    camera: Camera,
    /// The walls, and the paths and hits so far.
    backdrop: Canvas,
    sprites: Sprites,
    data: DrawData<N>,
    /// Where each path has got to, if paths are drawn.
    paths: Option<HashMap<ProjectileHandle, (Vector<N>, Colour)>>,
    png: Option<Output>,
    gif: Option<gif::Encoder<Output>>,
    frames: u32,
}

impl<const N: usize> Studio<N> {
    /// Gives `None` if no picture is wanted.
    pub fn new(options: &Options, scene: &Scene<N>, world: &World<N>, ticks: u64) -> Result<Option<Self>> {
        if options.paths().next().is_none() {
            return Ok(None);
        }
        let sprites = Sprites::load(scene)?;
        let [png, gif] = [&options.png, &options.gif].map(|path| path.as_deref().map(Output::create).transpose());
        let (png, gif) = (png?, gif?);
        let (extent, peak) = camera::rehearse(world, ticks);
        let camera = Camera::new(extent, options.size);
        let mut gif =
            gif.map(|output| gif::Encoder::new(output, camera.size[0], camera.size[1], &[])).transpose()?;
        gif.iter_mut().try_for_each(|gif| gif.set_repeat(gif::Repeat::Infinite))?;
        let (backdrop, data) = (level::draw_walls(&camera, world), DrawData::default());
        let paths = (peak <= MOST_PATHS && scene.arsenal.definitions().patterns.is_empty()).then(HashMap::new);
        let mut studio = Self { camera, backdrop, sprites, data, paths, png, gif, frames: 0 };
        studio.trace(world);
        Ok(Some(studio))
    }

    /// Takes in the tick that has just run.
    pub fn watch(&mut self, world: &World<N>) -> Result<()> {
        self.trace(world);
        while self.gif.is_some() {
            let ahead = world.time() - f64::from(self.frames) * f64::from(GIF_DELAY) / 100.0;
            if ahead <= 0.0 {
                break;
            }
            let [width, height] = self.camera.size;
            let mut pixels = self.frame(world, 1.0 - (ahead * world.settings().tick_rate) as f32).into_rgba();
            let frame =
                gif::Frame { delay: GIF_DELAY, ..gif::Frame::from_rgba_speed(width, height, &mut pixels, 20) };
            self.gif.iter_mut().try_for_each(|gif| gif.write_frame(&frame))?;
            self.frames += 1;
        }
        Ok(())
    }

    pub fn finish(mut self, world: &World<N>) -> Result<()> {
        if let Some(mut png) = self.png.take() {
            png.write_all(&self.frame(world, 1.0).encode_png()?)?;
            png.finish()?;
        }
        self.gif.map_or(Ok(()), |gif| gif.into_inner()?.finish())
    }

    fn trace(&mut self, world: &World<N>) {
        let Some(paths) = &mut self.paths else { return };
        let (camera, backdrop) = (&self.camera, &mut self.backdrop);
        let mut extend =
            |handle: ProjectileHandle, to: Vector<N>, colour: Option<Colour>, backdrop: &mut Canvas| {
                let (from, last_colour) = paths.get(&handle).copied().unwrap_or((to, Colour::WHITE));
                let colour @ Colour([red, green, blue, _]) = colour.unwrap_or(last_colour);
                paths.insert(handle, (to, colour));
                backdrop.stroke(&[camera.project(from), camera.project(to)], 1.0, Colour([red, green, blue, 110]));
            };
        for event in world.events() {
            match event.kind {
                EventKind::Launched { projectile, position, .. }
                | EventKind::Expired { projectile, position }
                | EventKind::Detonated { projectile, position } => {
                    extend(projectile.handle, position, None, backdrop)
                }
                EventKind::Bounced { projectile, contact, .. } => {
                    extend(projectile.handle, contact.point, None, backdrop)
                }
                EventKind::Hit { projectile, contact, .. } => {
                    extend(projectile.handle, contact.point, None, backdrop);
                    backdrop.blob(&[camera.project(contact.point)], 2.5, Colour([255, 214, 120, 255]));
                }
                _ => {}
            }
        }
        world.projectiles().for_each(|it| extend(it.identity.handle, it.position, Some(it.colour), backdrop));
        paths.retain(|&handle, _| world.projectile(handle).is_ok());
    }

    fn frame(&mut self, world: &World<N>, share: f32) -> Canvas {
        let mut canvas = self.backdrop.clone();
        level::draw_bodies(&mut canvas, &self.camera, world);
        level::draw_guns(&mut canvas, &self.camera, world);
        world.write_instances_at(share, &mut self.data);
        for batch in &self.data.batches {
            let sprite = self.sprites.get(batch.look.sprite.as_deref());
            for instance in &self.data.instances[batch.range.clone()] {
                let opacity = if batch.harmless { 0.3 } else { 1.0 };
                canvas.stamp(sprite, &self.camera.place(instance), instance.colour(), opacity, batch.look.additive);
            }
        }
        canvas
    }
}
