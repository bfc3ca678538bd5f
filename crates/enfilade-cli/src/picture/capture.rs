//! Makes the PNG, the GIF and the contact sheet of a run.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use enfilade::{Scene, World};

use super::animation::Animation;
use super::camera::Camera;
use super::canvas::{BACKGROUND, Canvas};
use super::contact_sheet::ContactSheet;
use super::frame::FrameRenderer;
use super::framing::measure_run;
use crate::output::Output;

/// A GIF's palette is made from about this many frames, and at most this many pixels of each.
const PALETTE_FRAMES: u64 = 12;
const PALETTE_PIXELS_PER_FRAME: usize = 1 << 20;
/// The least that the longer side of a picture on a contact sheet can be, in pixels.
const MIN_TILE_SIDE: u16 = 48;

#[derive(clap::Args)]
#[group(id = "picture")]
pub struct Options {
    /// Draw the last moment. Where projectiles are few and there are no patterns, their paths and
    /// hits show too.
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

    pub fn has_outputs(&self) -> bool {
        self.paths().next().is_some()
    }
}

/// The pictures of one run, while it is under way.
pub struct Capture<const N: usize> {
    renderer: FrameRenderer<N>,
    png: Option<Output>,
    gif: Option<Animation>,
    sheet: Option<SheetCapture<N>>,
    start_tick: u64,
    start_time: f64,
    /// The length of the run.
    ticks: u64,
}

struct SheetCapture<const N: usize> {
    output: Output,
    sheet: ContactSheet,
    /// Draws at the size of one tile.
    renderer: FrameRenderer<N>,
}

impl<const N: usize> Capture<N> {
    /// Prepares to draw the next `ticks` of a world. Gives `None` if no picture is asked for.
    pub fn new(
        options: &Options,
        scene: &Scene<N>,
        world: &World<N>,
        ticks: u64,
    ) -> Result<Option<Self>> {
        if !options.has_outputs() {
            return Ok(None);
        }
        let png = Output::create_optional(options.png.as_deref())?;
        let gif_output = Output::create_optional(options.gif.as_deref())?;
        let sheet_output = Output::create_optional(options.sheet.as_deref())?;

        let run = measure_run(world, ticks);
        let new_renderer = |longer_side: u16| {
            let camera = Camera::fitting(run.bounds, longer_side);
            FrameRenderer::new(scene, world, camera, run.peak_projectiles)
        };
        let mut capture = Self {
            renderer: new_renderer(options.size)?,
            png,
            gif: None,
            sheet: None,
            start_tick: world.tick(),
            start_time: world.time(),
            ticks,
        };
        if let Some(output) = gif_output {
            let size = capture.renderer.camera.size;
            let pixels = sample_pixels(&capture.renderer, world, ticks);
            capture.gif = Some(Animation::new(output, size, &pixels)?);
        }
        if let Some(output) = sheet_output {
            let tile_side = options.size / ContactSheet::columns(options.frames);
            let renderer = new_renderer(tile_side.max(MIN_TILE_SIDE))?;
            capture.sheet = Some(SheetCapture {
                output,
                sheet: ContactSheet::new(options.frames, renderer.camera.size),
                renderer,
            });
        }
        capture.draw_due_gif_frames(world)?;
        capture.draw_due_tiles(world);
        Ok(Some(capture))
    }

    /// Adds the tick that has just run.
    pub fn add_tick(&mut self, world: &World<N>) -> Result<()> {
        self.renderer.extend_trails(world);
        if let Some(sheet) = &mut self.sheet {
            sheet.renderer.extend_trails(world);
        }
        self.draw_due_gif_frames(world)?;
        self.draw_due_tiles(world);
        Ok(())
    }

    fn draw_due_gif_frames(&mut self, world: &World<N>) -> Result<()> {
        let Some(gif) = &mut self.gif else {
            return Ok(());
        };
        let elapsed = world.time() - self.start_time;
        loop {
            let ticks_ago = (elapsed - gif.next_time()) * world.settings().tick_rate;
            // A frame at the very end is left out, as the first frame of the next loop stands
            // there. A run of no ticks has only that frame, though.
            let is_only_frame = self.ticks == 0 && gif.next_time() == 0.0;
            if ticks_ago < 1e-6 && !is_only_frame {
                return Ok(());
            }
            gif.add(self.renderer.draw(world, 1.0 - ticks_ago as f32))?;
        }
    }

    fn draw_due_tiles(&mut self, world: &World<N>) {
        let Some(capture) = &mut self.sheet else {
            return;
        };
        let elapsed_ticks = world.tick() - self.start_tick;
        while capture.sheet.is_due(elapsed_ticks, self.ticks) {
            let tile = capture.renderer.draw(world, 1.0);
            capture.sheet.add(&tile, world.time());
        }
    }

    /// Writes the files.
    pub fn finish(mut self, world: &World<N>) -> Result<()> {
        if let Some(output) = self.png {
            write_png(output, &self.renderer.draw(world, 1.0))?;
        }
        if let Some(capture) = self.sheet {
            write_png(capture.output, &capture.sheet.canvas)?;
        }
        if let Some(gif) = self.gif {
            gif.finish()?;
        }
        Ok(())
    }
}

fn write_png(mut output: Output, canvas: &Canvas) -> Result<()> {
    output.write_all(&canvas.encode_png()?)?;
    output.finish()
}

/// Runs a copy of the world, and collects foreground pixels from frames all through the run.
fn sample_pixels<const N: usize>(
    renderer: &FrameRenderer<N>,
    world: &World<N>,
    ticks: u64,
) -> Vec<[u8; 4]> {
    let mut renderer = renderer.clone();
    let mut world = world.clone();
    let mut samples = Vec::new();
    for ticks_left in (0..=ticks).rev() {
        if ticks_left.is_multiple_of(ticks / PALETTE_FRAMES + 1) {
            let mut frame = renderer.draw(&world, 1.0);
            let pixels = frame.pixels();
            // An odd stride seldom keeps to a few columns.
            let stride = pixels.len().div_ceil(PALETTE_PIXELS_PER_FRAME) | 1;
            let sampled = pixels.iter().step_by(stride);
            samples.extend(sampled.filter(|&&pixel| pixel != BACKGROUND));
        }
        world.step();
        renderer.extend_trails(&world);
    }
    samples
}
