//! `enfilade render`.

use std::io::{Write, stdout};

use anyhow::{Context, Result};
use enfilade::{AnyScene, Scene, limits};

use crate::picture::{self, Capture};
use crate::progress::Progress;
use crate::source::{Source, seconds_to_ticks};

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Run this many seconds first, unseen.
    #[arg(long, default_value_t = 0.0, value_name = "SECONDS")]
    from: f64,
    /// How long to draw.
    #[arg(long, default_value_t = 5.0)]
    seconds: f64,
    #[command(flatten)]
    picture: picture::Options,
}

pub fn render(options: &Options) -> Result<()> {
    match options.source.load(options.picture.paths())? {
        AnyScene::D2(scene) => render_scene(scene, options),
        AnyScene::D3(scene) => render_scene(scene, options),
    }
}

fn render_scene<const N: usize>(mut scene: Scene<N>, options: &Options) -> Result<()> {
    let settings = &mut scene.settings;
    let skipped_ticks = seconds_to_ticks("--from", options.from, limits::SECONDS, settings)?;
    let drawn_ticks = seconds_to_ticks("--seconds", options.seconds, limits::SECONDS, settings)?;
    settings.report_launches = true;
    settings.report_expiries = true;

    let mut world = scene.world()?;
    let mut progress = Progress::new(skipped_ticks + drawn_ticks);
    for _ in 0..skipped_ticks {
        world.step();
        progress.set_tick(world.tick());
    }
    let mut capture = Capture::new(&options.picture, &scene, &world, drawn_ticks)?
        .context("say what to draw: --gif OUT, --png OUT or --sheet OUT")?;
    for _ in 0..drawn_ticks {
        world.step();
        capture.add_tick(&world)?;
        progress.set_tick(world.tick());
    }
    drop(progress);

    capture.finish(&world)?;
    for path in options.picture.paths() {
        writeln!(stdout(), "wrote {}", path.display())?;
    }
    Ok(())
}
