//! A frame through each binding, beside the same frame through the Rust API. `run`, beside this crate, builds and
//! starts it all.
//!
//! Each side is a process, started in a job's folder. For each number that it reads, it runs that many frames and
//! answers with an empty line; for 0 it answers with its checksum, its hits and the instances that it has drawn. A
//! frame replaces the projectiles that have ended, moves the bodies, steps, reads the events and takes the draw data.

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

const TURNS: usize = 21;

struct Side {
    name: &'static str,
    /// The most that it may cost, over Rust.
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

    /// What Linux has counted for its main thread.
    fn cpu_seconds(&self) -> Result<f64> {
        // The count is brought up to date as the thread goes to sleep.
        std::thread::sleep(Duration::from_millis(1));
        let counts = fs::read_to_string(format!("/proc/{}/schedstat", self.process.id()))?;
        Ok(counts
            .split(' ')
            .next()
            .unwrap_or_default()
            .parse::<f64>()?
            / 1e9)
    }

    /// The seconds for a frame. One more comes first, to refill the caches that the other sides emptied.
    fn time(&mut self, frames: usize, by_cpu: bool) -> Result<f64> {
        self.ask(1)?;
        let (cpu, start) = (
            by_cpu.then(|| self.cpu_seconds()).transpose()?,
            Instant::now(),
        );
        self.ask(frames)?;
        let wall = start.elapsed().as_secs_f64();
        Ok(cpu.map_or(Ok(wall), |before| {
            self.cpu_seconds().map(|now| now - before)
        })? / frames as f64)
    }
}

/// `scene.toml` has the world and its bodies. `launches.f32` has a position, velocity and turn rate for each launch,
/// and `places.f32` the bodies' places for each frame of a walk to and fro, so that no side times its own arithmetic.
fn write_job(job: &Job<2>, folder: &Path) -> Result<()> {
    let (
        Job {
            n,
            radius,
            lifetime,
            ..
        },
        max,
    ) = (job, job.bounds.context("it needs bounds")?.max.0);
    let mut scene = format!(
        "world = {{ capacity = {n}, bounds = {{ min = [0, 0], max = {max:?} }} }}
        projectile.bullet = {{ shape = {{ circle = {radius} }}, lifetime = {lifetime} }}\n"
    );
    for (place, shape) in job.crowd.to.iter().zip(&job.shapes) {
        let Shape::Circle(radius) = shape else {
            bail!("it needs round bodies")
        };
        scene += &format!(
            "[[body]]\nposition = {:?}\nshape = {{ circle = {radius} }}\n",
            place.0
        );
    }
    let launches = job
        .launches
        .iter()
        .flat_map(|it| [&it.position.0[..], &it.velocity.0, &[it.turn_rate]].concat());
    let mut crowd = job.crowd.clone();
    let out: Vec<_> = (0..8)
        .map(|_| (crowd.to.clone(), crowd.advance()).0)
        .collect();
    let places = out
        .iter()
        .chain(out[1..7].iter().rev())
        .flatten()
        .flat_map(|place| place.0);
    fs::write(folder.join("scene.toml"), scene)?;
    fs::write(
        folder.join("launches.f32"),
        launches.flat_map(f32::to_ne_bytes).collect::<Vec<_>>(),
    )?;
    Ok(fs::write(
        folder.join("places.f32"),
        places.flat_map(f32::to_ne_bytes).collect::<Vec<_>>(),
    )?)
}

fn start_sides(folder: &Path) -> Result<Vec<Side>> {
    let own = env::current_exe()?;
    let (assembly, script) = (
        own.with_file_name("csharp/Side.dll"),
        concat!(env!("CARGO_MANIFEST_DIR"), "/side.mjs"),
    );
    Ok(vec![
        Side::start("Rust", None, Command::new(&own).arg("side"), folder)?,
        Side::start(
            "C",
            Some(1.15),
            &mut Command::new(own.with_file_name("side")),
            folder,
        )?,
        Side::start(
            "C#, .NET",
            Some(1.15),
            Command::new("dotnet").arg(&assembly),
            folder,
        )?,
        Side::start(
            "C#, Mono",
            Some(1.15),
            Command::new("mono").arg(&assembly),
            folder,
        )?,
        Side::start(
            "WebAssembly",
            Some(3.0),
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

fn contest(workload: &str, job: &Job<2>, frames: usize, by_cpu: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    write_job(job, folder.path())?;
    let mut sides = start_sides(folder.path())?;
    // It takes a while to fill evenly, and for compilers to finish with the frame.
    sides.iter_mut().try_for_each(|side| {
        side.ask(side::FILLING + job.settling + 4 * frames)
            .map(drop)
    })?;
    let turn = |_| {
        sides
            .iter_mut()
            .map(|side| side.time(frames, by_cpu))
            .collect()
    };
    let turns: Vec<Vec<f64>> = (0..TURNS).map(turn).collect::<Result<_>>()?;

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
        contest("curtain", &jobs::curtain(n), frames, by_cpu)?;
        // Its 10,000 bodies make a frame long however few its bullets.
        contest(
            "horde",
            &jobs::horde(n),
            frames.min(if n < 100_000 { 100 } else { 10 }),
            by_cpu,
        )?;
    }
    Ok(())
}
