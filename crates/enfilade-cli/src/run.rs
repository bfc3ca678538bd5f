//! `enfilade run`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use enfilade::{AnyScene, Scene, limits};

use crate::json::JsonLines;
use crate::output::Output;
use crate::picture::{self, Studio};
use crate::progress::Progress;
use crate::source::{Source, ticks_in};
use crate::summary::Summary;

pub const SECONDS_A_KEYFRAME: f64 = 10.0;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// How long to run, rounded to the nearest tick.
    #[arg(long, default_value_t = 5.0, conflicts_with = "ticks")]
    seconds: f64,
    /// How many ticks to run.
    #[arg(long)]
    ticks: Option<u64>,
    /// Print each event and the final state as JSON Lines, in place of the summary.
    #[arg(long)]
    json: bool,
    /// Write a replay of the run.
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    picture: picture::Options,
}

pub fn run(options: &Options) -> Result<()> {
    match options.source.load()? {
        AnyScene::D2(scene) => run_scene(scene, options),
        AnyScene::D3(scene) => run_scene(scene, options),
    }
}

fn run_scene<const N: usize>(mut scene: Scene<N>, options: &Options) -> Result<()> {
    let wants_all = options.json || options.picture.paths().next().is_some();
    (
        scene.settings.report_launches,
        scene.settings.report_expiries,
    ) = (wants_all, wants_all);
    let ticks = options.ticks.unwrap_or(ticks_in(
        "--seconds",
        options.seconds,
        limits::SECONDS,
        &scene.settings,
    )?);
    let most = (limits::SECONDS * scene.settings.tick_rate).round() as u64;
    ensure!(ticks <= most, "--ticks must be at most {most}");

    let mut world = scene.world()?;
    let mut studio = Studio::new(&options.picture, &scene, &world, ticks)?;
    let recording = options.record.as_deref().map(Output::create).transpose()?;
    if recording.is_some() {
        world.start_recording((SECONDS_A_KEYFRAME * scene.settings.tick_rate) as u32);
    }
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let (mut summary, mut progress) = (Summary::default(), Progress::new(ticks));
    for _ in 0..ticks {
        let started = Instant::now();
        world.step();
        summary.add(&scene, &world, started.elapsed());
        if options.json {
            JsonLines {
                out: &mut out,
                scene: &scene,
            }
            .events(world.events())?;
        }
        if let Some(studio) = &mut studio {
            studio.watch(&world)?;
        }
        progress.reach(world.tick());
    }
    drop(progress);

    if let Some((mut file, replay)) = recording.zip(world.stop_recording()) {
        file.write_all(&replay.to_bytes())?;
        file.finish()?;
    }
    if let Some(studio) = studio {
        studio.finish(&world)?;
    }
    if options.json {
        JsonLines {
            out: &mut out,
            scene: &scene,
        }
        .end(&world)?;
    } else {
        summary.print(&mut out, &options.source.path, &scene, &world)?;
        options
            .picture
            .paths()
            .chain(&options.record)
            .try_for_each(|path| writeln!(out, "wrote {}", path.display()))?;
    }
    Ok(out.flush()?)
}
