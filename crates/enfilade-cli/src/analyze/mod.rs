//! `enfilade analyze`.

mod pattern;
mod table;
mod weapon;

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use enfilade::{AnyScene, Scene};
use serde::Serialize;

use crate::output::Output;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object, in place of the tables.
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = "For a pattern")]
    pattern: pattern::Options,
    #[command(flatten, next_help_heading = "For weapons")]
    weapons: weapon::Options,
}

#[derive(Serialize)]
struct Report {
    file: String,
    pattern: Option<pattern::Report>,
    weapons: Option<weapon::Report>,
}

impl Report {
    fn print(&self, out: &mut impl Write) -> std::io::Result<()> {
        if let Some(pattern) = &self.pattern {
            pattern.print(out, &self.file)?;
        }
        if self.pattern.is_some() && self.weapons.is_some() {
            writeln!(out)?;
        }
        if let Some(weapons) = &self.weapons {
            weapons.print(out, &self.file)?;
        }
        Ok(())
    }
}

/// Files that take their names together, once all the work is done.
#[derive(Default)]
struct PendingFiles(Vec<Output>);

impl PendingFiles {
    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut output = Output::create(path)?;
        output.write_all(bytes)?;
        self.0.push(output);
        Ok(())
    }
}

/// Analyzes a file. The status is a failure if a route is required and none is found.
pub fn analyze(options: &Options) -> Result<ExitCode> {
    let mut pending = PendingFiles::default();
    let outputs = options.pattern.outputs().chain(options.weapons.outputs());
    let report = match options.source.load(outputs)? {
        AnyScene::D2(scene) => analyze_scene(&scene, options, &mut pending, pattern::analyze_2d)?,
        AnyScene::D3(scene) => analyze_scene(&scene, options, &mut pending, pattern::analyze_3d)?,
    };

    let mut text = Vec::new();
    if options.json {
        serde_json::to_writer_pretty(&mut text, &report)?;
        writeln!(text)?;
    } else {
        report.print(&mut text)?;
    }
    for output in pending.0 {
        if !options.json {
            writeln!(text, "wrote {}", output.path().display())?;
        }
        output.finish()?;
    }

    // A broken pipe counts as success, so it must not be returned ahead of a failed check.
    let printed = std::io::stdout().write_all(&text);
    let has_route = report.pattern.is_some_and(|pattern| pattern.has_route());
    if options.pattern.require_route && !has_route {
        let file = report.file;
        eprintln!("error: {file}: no route was found, and --require-route needs one");
        return Ok(ExitCode::FAILURE);
    }
    printed?;
    Ok(ExitCode::SUCCESS)
}

type AnalyzePattern<const N: usize> =
    fn(&Scene<N>, &pattern::Options, &str, &mut PendingFiles) -> Result<pattern::Report>;

fn analyze_scene<const N: usize>(
    scene: &Scene<N>,
    options: &Options,
    pending: &mut PendingFiles,
    analyze_pattern: AnalyzePattern<N>,
) -> Result<Report> {
    let file = options.source.path.display().to_string();
    let has_pattern = scene.emitters().next().is_some();
    let mut wants_pattern = options.pattern.is_asked_for() || options.source.pattern.is_some();
    let mut wants_weapons = options.weapons.is_asked_for();
    let default_to_all = wants_weapons || !has_pattern;
    let weapon_names = options.weapons.select(scene, default_to_all)?;
    // Where no option asks for either, the scene decides.
    if !wants_pattern && !wants_weapons {
        wants_pattern = has_pattern;
        wants_weapons = !weapon_names.is_empty();
    }
    ensure!(
        wants_pattern || wants_weapons,
        "{file} has no pattern to dodge and no weapon to measure"
    );

    // Weapons are quick, so they go first: a mistake in their options then shows at once.
    let mut weapons = None;
    if wants_weapons {
        ensure!(!weapon_names.is_empty(), "{file} has no weapon to measure");
        let report = weapon::analyze(scene, &weapon_names, &options.weapons, &file, pending)?;
        weapons = Some(report);
    }
    let mut pattern = None;
    if wants_pattern {
        pattern = Some(analyze_pattern(scene, &options.pattern, &file, pending)?);
    }
    Ok(Report {
        file,
        pattern,
        weapons,
    })
}
