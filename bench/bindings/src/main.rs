//! Times a frame through each binding, beside the same frame through the Rust API. The script `run`
//! builds everything and starts this.
//!
//! Each language's side is a process, started in a job's folder. For each number that it reads, it
//! runs that many frames and answers with an empty line. For 0 it answers with its checksum, its
//! hits and the number of instances that it has drawn. A frame replaces the game's own shots that
//! have ended, moves the bodies, steps, reads the events and takes the draw data.

#[path = "../../src/fight/scene.rs"]
mod fight;
#[path = "../../src/jobs.rs"]
#[allow(dead_code, reason = "it has every workload, and two are used")]
mod jobs;
mod side;
mod workload;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use crate::workload::Workload;

/// How many times each side is timed, in turn with the others.
const TURNS: usize = 21;
/// About how many projectiles a side steps in each turn.
const ROWS_PER_TURN: usize = 2_400_000;

/// The most that a frame may cost, as a multiple of Rust's.
const NATIVE_TARGET: f64 = 1.15;
const WASM_TARGET: f64 = 3.0;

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

fn compare(workload: &Workload, frames: usize, by_cpu: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    workload.write(folder.path())?;
    let mut sides = start_sides(folder.path())?;
    // The pool takes a while to fill evenly, and the JIT compilers to finish with the frame.
    for side in &mut sides {
        side.ask(workload.settling + 4 * frames)?;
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
            "{:<9}{:>8}  {:<13}{micros:>10.1}{ratio:>8.2}×{target:>8}  {}",
            workload.name,
            workload.n,
            side.name,
            &own[..16]
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let (by_cpu, is_check) = match env::args().nth(1).as_deref() {
        None => (false, false),
        Some("--cpu") => (true, false),
        Some("--check") => (false, true),
        Some("side") => return side::run(),
        Some(_) => bail!("usage: bench/bindings/run [--cpu | --check]"),
    };
    println!(
        "{:<9}{:>8}  {:<13}{:>10}{:>9}{:>8}  checksum",
        "workload", "n", "side", "µs a frame", "/ Rust", "target"
    );
    let (fight_sizes, job_sizes) = if is_check {
        (&fight::SIZES[..1], &[300][..])
    } else {
        (&fight::SIZES[..], &[1000, 100_000][..])
    };
    let frames_for = |n: usize| {
        if is_check {
            1
        } else {
            (ROWS_PER_TURN / n).clamp(12, 2400)
        }
    };
    for &n in fight_sizes {
        compare(&Workload::fight(n)?, frames_for(n), by_cpu)?;
    }
    for &n in job_sizes {
        let curtain = Workload::of_job("curtain", &jobs::curtain(n))?;
        compare(&curtain, frames_for(n), by_cpu)?;
        // Its 10,000 bodies make a frame long however few its bullets.
        let horde = Workload::of_job("horde", &jobs::horde(n))?;
        compare(&horde, frames_for(n).min(100), by_cpu)?;
    }
    Ok(())
}
