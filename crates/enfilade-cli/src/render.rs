//! `enfilade render`.

use std::io::Write;

use anyhow::{Context, Result};
use enfilade::{AnyScene, Scene, limits};

use crate::picture::{self, Studio};
use crate::progress::Progress;
use crate::source::{Source, ticks_in};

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
    match options.source.load()? {
        AnyScene::D2(scene) => render_scene(scene, options),
        AnyScene::D3(scene) => render_scene(scene, options),
    }
}

fn render_scene<const N: usize>(mut scene: Scene<N>, options: &Options) -> Result<()> {
    let unseen = ticks_in("--from", options.from, limits::SECONDS, &scene.settings)?;
    let ticks = ticks_in(
        "--seconds",
        options.seconds,
        limits::SECONDS,
        &scene.settings,
    )?;
    (
        scene.settings.report_launches,
        scene.settings.report_expiries,
    ) = (true, true);
    let (mut world, mut progress) = (scene.world()?, Progress::new(unseen + ticks));
    for _ in 0..unseen {
        world.step();
        progress.reach(world.tick());
    }
    let studio = Studio::new(&options.picture, &scene, &world, ticks)?;
    let mut studio = studio.context("say what to draw: --gif OUT, --png OUT or --sheet OUT")?;
    for _ in 0..ticks {
        world.step();
        studio.watch(&world)?;
        progress.reach(world.tick());
    }
    drop(progress);
    studio.finish(&world)?;
    Ok(options
        .picture
        .paths()
        .try_for_each(|path| writeln!(std::io::stdout(), "wrote {}", path.display()))?)
}
