//! `enfilade run`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use enfilade::{AnyScene, Scene, Settings, limits};

use crate::json::JsonLines;
use crate::output::Output;
use crate::picture::{self, Capture};
use crate::progress::Progress;
use crate::replay::start_recording;
use crate::source::{Source, seconds_to_ticks};
use crate::summary::Summary;

const STDOUT_BUFFER_BYTES: usize = 1 << 16;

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

impl Options {
    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.picture.paths().chain(&self.record)
    }
}

pub fn run(options: &Options) -> Result<()> {
    match options.source.load(options.outputs())? {
        AnyScene::D2(scene) => run_scene(scene, options),
        AnyScene::D3(scene) => run_scene(scene, options),
    }
}

fn tick_count<const N: usize>(options: &Options, settings: &Settings<N>) -> Result<u64> {
    let Some(ticks) = options.ticks else {
        return seconds_to_ticks("--seconds", options.seconds, limits::SECONDS, settings);
    };
    let max_ticks = (limits::SECONDS * settings.tick_rate).round() as u64;
    ensure!(ticks <= max_ticks, "--ticks must be at most {max_ticks}");
    Ok(ticks)
}

fn run_scene<const N: usize>(mut scene: Scene<N>, options: &Options) -> Result<()> {
    let needs_every_event = options.json || options.picture.has_outputs();
    scene.settings.report_launches = needs_every_event;
    scene.settings.report_expiries = needs_every_event;
    let ticks = tick_count(options, &scene.settings)?;

    let mut world = scene.world()?;
    let mut capture = Capture::new(&options.picture, &scene, &world, ticks)?;
    let replay_file = Output::create_optional(options.record.as_deref())?;
    if replay_file.is_some() {
        start_recording(&mut world);
    }
    let mut out = BufWriter::with_capacity(STDOUT_BUFFER_BYTES, std::io::stdout().lock());
    let mut json = JsonLines {
        out: &mut out,
        scene: &scene,
    };
    let mut summary = Summary::default();
    let mut progress = Progress::new(ticks);
    for _ in 0..ticks {
        let started = Instant::now();
        world.step();
        summary.add_tick(&scene, &world, started.elapsed());
        if options.json {
            json.events(world.events())?;
        }
        if let Some(capture) = &mut capture {
            capture.add_tick(&world)?;
        }
        progress.set_tick(world.tick());
    }
    drop(progress);

    if let Some(mut file) = replay_file
        && let Some(replay) = world.stop_recording()
    {
        file.write_all(&replay.to_bytes())?;
        file.finish()?;
    }
    if let Some(capture) = capture {
        capture.finish(&world)?;
    }
    if options.json {
        json.end(&world)?;
    } else {
        summary.print(&mut out, &options.source.path, &scene, &world)?;
        for path in options.outputs() {
            writeln!(out, "wrote {}", path.display())?;
        }
    }
    out.flush()?;
    Ok(())
}
