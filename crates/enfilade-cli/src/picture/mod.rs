//! Pictures, drawn on the CPU: of a run, and the charts of an analysis.

mod animation;
mod camera;
mod canvas;
mod chart;
mod level;
mod painter;
mod raster;
mod sheet;
mod sprites;
mod text;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use enfilade::{Scene, World};

use self::animation::Animation;
pub use self::camera::Camera;
pub use self::canvas::{Align, Canvas, FAINT, INK};
pub use self::chart::{Axis, Chart, figure};
pub use self::level::rounded_box;
use self::painter::Painter;
use self::sheet::Sheet;
#[cfg(feature = "view")]
pub use self::{
    camera::{Spot, corners, rehearse},
    canvas::{BACKGROUND, Marks, outline},
    level::{WALL, draw_bodies, draw_flat_walls, draw_guns, facets},
    sprites::{Sprite, Sprites},
};
use crate::output::Output;

/// The frames that a GIF's palette is made from.
const SAMPLES: u64 = 12;
/// The most pixels that are kept of each.
const SAMPLED_PIXELS: usize = 1 << 20;

#[derive(clap::Args)]
#[group(id = "picture")]
pub struct Options {
    /// Draw the last moment. Where projectiles are few and there are no patterns, their paths and hits show too.
    #[arg(long, value_name = "OUT")]
    png: Option<PathBuf>,
    /// Draw the whole run, at 25 frames a second.
    #[arg(long, value_name = "OUT")]
    gif: Option<PathBuf>,
    /// Draw a contact sheet, as a PNG: moments evenly through the run, each with its time.
    #[arg(long, value_name = "OUT")]
    sheet: Option<PathBuf>,
    /// The moments on a contact sheet.
    #[arg(long, default_value_t = 8, requires = "sheet", value_parser = clap::value_parser!(u16).range(1..=100))]
    frames: u16,
    /// The longer side of a picture in pixels, which on a contact sheet a row of them shares.
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(u16).range(16..=4096))]
    size: u16,
}

impl Options {
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.png.iter().chain(&self.gif).chain(&self.sheet)
    }
}

/// Makes the pictures of a run.
pub struct Studio<const N: usize> {
    painter: Painter<N>,
    png: Option<Output>,
    gif: Option<Animation>,
    /// With a painter for its small pictures.
    sheet: Option<(Output, Sheet, Painter<N>)>,
    /// The world's tick and time when the run began, and the run's length.
    start: (u64, f64),
    ticks: u64,
}

impl<const N: usize> Studio<N> {
    /// For the next `ticks` of a world. Gives `None` if no picture is wanted.
    pub fn new(
        options: &Options,
        scene: &Scene<N>,
        world: &World<N>,
        ticks: u64,
    ) -> Result<Option<Self>> {
        if options.paths().next().is_none() {
            return Ok(None);
        }
        let [png, gif, sheet] = [&options.png, &options.gif, &options.sheet]
            .map(|path| path.as_deref().map(Output::create).transpose());
        let (png, gif, sheet) = (png?, gif?, sheet?);
        let (extent, peak) = camera::rehearse(world, ticks);
        let painter_of = |side: u16| Painter::new(scene, world, Camera::new(extent, side), peak);
        let painter = painter_of(options.size)?;
        let gif = gif.map(|output| {
            Animation::new(
                output,
                painter.camera.size,
                &samples(&painter, world, ticks),
            )
        });
        let sheet = sheet.map(|output| {
            let painter = painter_of((options.size / Sheet::columns(options.frames)).max(48))?;
            anyhow::Ok((
                output,
                Sheet::new(options.frames, painter.camera.size),
                painter,
            ))
        });
        let (gif, sheet, start) = (
            gif.transpose()?,
            sheet.transpose()?,
            (world.tick(), world.time()),
        );
        let mut studio = Self {
            painter,
            png,
            gif,
            sheet,
            start,
            ticks,
        };
        studio.shoot(world)?;
        Ok(Some(studio))
    }

    /// Takes in the tick that has just run.
    pub fn watch(&mut self, world: &World<N>) -> Result<()> {
        self.painter.trace(world);
        self.sheet
            .iter_mut()
            .for_each(|(.., painter)| painter.trace(world));
        self.shoot(world)
    }

    /// Draws what has fallen due.
    fn shoot(&mut self, world: &World<N>) -> Result<()> {
        while let Some(gif) = &mut self.gif {
            let ticks_ago =
                (world.time() - self.start.1 - gif.next_time()) * world.settings().tick_rate;
            // A frame at the very end would be the first of a loop over again, unless it is the only one.
            if ticks_ago < 1e-6 && (self.ticks > 0 || gif.next_time() > 0.0) {
                break;
            }
            gif.add(self.painter.frame(world, 1.0 - ticks_ago as f32))?;
        }
        while let Some((_, sheet, painter)) = &mut self.sheet
            && sheet.is_due(world.tick() - self.start.0, self.ticks)
        {
            sheet.add(&painter.frame(world, 1.0), world.time());
        }
        Ok(())
    }

    pub fn finish(mut self, world: &World<N>) -> Result<()> {
        let last = self
            .png
            .map(|output| (output, self.painter.frame(world, 1.0)));
        for (mut output, canvas) in last
            .into_iter()
            .chain(self.sheet.map(|(output, sheet, _)| (output, sheet.canvas)))
        {
            output.write_all(&canvas.encode_png()?)?;
            output.finish()?;
        }
        self.gif.map_or(Ok(()), Animation::finish)
    }
}

/// The pixels of frames from all through a run.
fn samples<const N: usize>(painter: &Painter<N>, world: &World<N>, ticks: u64) -> Vec<[u8; 4]> {
    let (mut painter, mut world, mut pixels) = (painter.clone(), world.clone(), Vec::new());
    for left in (0..=ticks).rev() {
        if left.is_multiple_of(ticks / SAMPLES + 1) {
            let mut frame = painter.frame(&world, 1.0);
            // Odd, so that it seldom keeps to a few columns.
            let step = frame.pixels().len().div_ceil(SAMPLED_PIXELS) | 1;
            pixels.extend(
                frame
                    .pixels()
                    .iter()
                    .step_by(step)
                    .filter(|&&pixel| pixel != canvas::BACKGROUND),
            );
        }
        world.step();
        painter.trace(&world);
    }
    pixels
}
