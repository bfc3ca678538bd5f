//! Times a frame through each binding, beside the same frame through the Rust API. The script `run`
//! builds everything and starts this.
//!
//! Each language's side is a process, started in a job's folder. For each number that it reads, it
//! runs that many frames and answers with an empty line. For 0 it answers with its checksum, its
//! hits and the number of instances that it has drawn. A frame replaces the projectiles that have
//! ended, moves the bodies, steps, reads the events and takes the draw data.

#[path = "../../src/jobs.rs"]
#[allow(dead_code, reason = "it has every workload, and two are used")]
mod jobs;
mod side;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use enfilade::Shape;

use crate::jobs::Job;

/// How many times each side is timed, in turn with the others.
const TURNS: usize = 21;

/// The most that a frame may cost, as a multiple of Rust's.
const NATIVE_TARGET: f64 = 1.15;
const WASM_TARGET: f64 = 3.0;

/// The bodies walk out for this many frames, and then back.
const WALK_FRAMES: usize = 8;

struct Side {
    name: &'static str,
    /// The most that a frame may cost, as a multiple of Rust's.
    target: Option<f64>,
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Side {
    fn start(
        name: &'static str,
        target: Option<f64>,
        command: &mut Command,
        folder: &Path,
    ) -> Result<Self> {
        let command = command
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command
            .spawn()
            .with_context(|| format!("cannot start the {name} side"))?;
        Ok(Self {
            name,
            target,
            answers: BufReader::new(process.stdout.take().context("no pipe")?),
            process,
        })
    }

    fn ask(&mut self, frames: usize) -> Result<String> {
        self.process
            .stdin
            .as_ref()
            .context("no pipe")?
            .write_all(format!("{frames}\n").as_bytes())?;
        let mut answer = String::new();
        ensure!(
            self.answers.read_line(&mut answer)? > 0,
            "the {} side has stopped",
            self.name
        );
        Ok(answer)
    }

    /// The CPU time that Linux has counted for the side's main thread.
    fn cpu_seconds(&self) -> Result<f64> {
        // The count is brought up to date as the thread goes to sleep.
        std::thread::sleep(Duration::from_millis(1));
        let counts = fs::read_to_string(format!("/proc/{}/schedstat", self.process.id()))?;
        let nanoseconds: f64 = counts.split(' ').next().unwrap_or_default().parse()?;
        Ok(nanoseconds / 1e9)
    }

    /// Returns the mean seconds for a frame.
    fn time(&mut self, frames: usize, by_cpu: bool) -> Result<f64> {
        // This frame refills the caches that the other sides emptied.
        self.ask(1)?;
        let seconds = if by_cpu {
            let start = self.cpu_seconds()?;
            self.ask(frames)?;
            self.cpu_seconds()? - start
        } else {
            let start = Instant::now();
            self.ask(frames)?;
            start.elapsed().as_secs_f64()
        };
        Ok(seconds / frames as f64)
    }
}

/// Writes a job's inputs as files, so that no side times its own arithmetic.
///
/// `scene.toml` has the world and its bodies. `launches.f32` has a position, a velocity and a turn
/// rate for each launch. `places.f32` has the bodies' positions for each frame of their walk.
fn write_job(job: &Job<2>, folder: &Path) -> Result<()> {
    fs::write(folder.join("scene.toml"), scene_toml(job)?)?;

    let mut launches: Vec<f32> = Vec::new();
    for launch in &job.launches {
        launches.extend(launch.position.0);
        launches.extend(launch.velocity.0);
        launches.push(launch.turn_rate);
    }
    fs::write(folder.join("launches.f32"), bytemuck::cast_slice(&launches))?;

    let mut crowd = job.crowd.clone();
    let mut walk = Vec::new();
    for _ in 0..WALK_FRAMES {
        walk.push(crowd.to.clone());
        crowd.advance();
    }
    let way_back = walk[1..WALK_FRAMES - 1].iter().rev();
    let positions = walk.iter().chain(way_back).flatten();
    let places: Vec<f32> = positions.flat_map(|position| position.0).collect();
    fs::write(folder.join("places.f32"), bytemuck::cast_slice(&places))?;
    Ok(())
}

fn scene_toml(job: &Job<2>) -> Result<String> {
    let Job {
        n,
        radius,
        lifetime,
        ..
    } = job;
    let max = job.bounds.context("the job needs bounds")?.max.0;
    let mut scene = format!(
        "world = {{ capacity = {n}, bounds = {{ min = [0, 0], max = {max:?} }} }}
        projectile.bullet = {{ shape = {{ circle = {radius} }}, lifetime = {lifetime} }}\n"
    );
    for (position, shape) in job.crowd.to.iter().zip(&job.shapes) {
        let Shape::Circle(radius) = shape else {
            bail!("the job needs round bodies")
        };
        let position = position.0;
        scene += &format!("[[body]]\nposition = {position:?}\nshape = {{ circle = {radius} }}\n");
    }
    Ok(scene)
}

fn start_sides(folder: &Path) -> Result<Vec<Side>> {
    let own = env::current_exe()?;
    let assembly = own.with_file_name("csharp/Side.dll");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/side.mjs");
    Ok(vec![
        Side::start("Rust", None, Command::new(&own).arg("side"), folder)?,
        Side::start(
            "C",
            Some(NATIVE_TARGET),
            &mut Command::new(own.with_file_name("side")),
            folder,
        )?,
        Side::start(
            "C#, .NET",
            Some(NATIVE_TARGET),
            Command::new("dotnet").arg(&assembly),
            folder,
        )?,
        Side::start(
            "C#, Mono",
            Some(NATIVE_TARGET),
            Command::new("mono").arg(&assembly),
            folder,
        )?,
        Side::start(
            "WebAssembly",
            Some(WASM_TARGET),
            Command::new("node").arg(script),
            folder,
        )?,
    ])
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(workload: &str, job: &Job<2>, frames: usize, by_cpu: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    write_job(job, folder.path())?;
    let mut sides = start_sides(folder.path())?;
    // The pool takes a while to fill evenly, and the JIT compilers to finish with the frame.
    for side in &mut sides {
        side.ask(side::FILLING + job.settling + 4 * frames)?;
    }
    let mut turns: Vec<Vec<f64>> = Vec::new();
    for _ in 0..TURNS {
        let times = sides.iter_mut().map(|side| side.time(frames, by_cpu));
        turns.push(times.collect::<Result<_>>()?);
    }

    let outcome = sides[0].ask(0)?;
    for (index, side) in sides.iter_mut().enumerate() {
        let own = side.ask(0)?;
        ensure!(
            own == outcome,
            "{} ended with {own}, but Rust with {outcome}",
            side.name
        );
        side.process.wait()?;
        let micros = median(turns.iter().map(|turn| turn[index])) * 1e6;
        let ratio = median(turns.iter().map(|turn| turn[index] / turn[0]));
        let target = side
            .target
            .map(|target| format!("{target}×"))
            .unwrap_or_default();
        println!(
            "{workload:<9}{:>8}  {:<13}{micros:>10.1}{ratio:>8.2}×{target:>8}  {}",
            job.n,
            side.name,
            &own[..16]
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    // Each size is a number of projectiles, and the frames in one turn.
    let (by_cpu, sizes) = match env::args().nth(1).as_deref() {
        None => (false, &[(1000, 2000), (100_000, 20)][..]),
        Some("--cpu") => (true, &[(1000, 2000), (100_000, 20)][..]),
        Some("--check") => (false, &[(300, 1)][..]),
        Some("side") => return side::run(),
        Some(_) => bail!("usage: bench/bindings/run [--cpu | --check]"),
    };
    println!(
        "{:<9}{:>8}  {:<13}{:>10}{:>9}{:>8}  checksum",
        "workload", "n", "side", "µs a frame", "/ Rust", "target"
    );
    for &(n, frames) in sizes {
        compare("curtain", &jobs::curtain(n), frames, by_cpu)?;
        // Its 10,000 bodies make a frame long however few its bullets.
        let max_frames = if n < 100_000 { 100 } else { 10 };
        compare("horde", &jobs::horde(n), frames.min(max_frames), by_cpu)?;
    }
    Ok(())
}
