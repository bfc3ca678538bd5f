//! `enfilade analyze`.

mod pattern;
mod table;
mod weapon;

use std::io::Write;
use std::path::{Path, PathBuf};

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

#[derive(Default, Serialize)]
struct Report {
    file: String,
    pattern: Option<pattern::Report>,
    weapons: Option<weapon::Report>,
}

/// Files that take their names together, once all the work is done.
#[derive(Default)]
struct Drafts(Vec<(PathBuf, Output)>);

impl Drafts {
    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut draft = Output::create(path)?;
        draft.write_all(bytes)?;
        self.0.push((path.to_owned(), draft));
        Ok(())
    }
}

/// Says whether all that was required holds.
pub fn analyze(options: &Options) -> Result<bool> {
    let mut drafts = Drafts::default();
    let report = match options.source.load()? {
        AnyScene::D2(scene) => study(&scene, options, &mut drafts, pattern::study),
        AnyScene::D3(scene) => study(&scene, options, &mut drafts, pattern::study_solid),
    }?;

    let mut text = Vec::new();
    if options.json {
        serde_json::to_writer_pretty(&mut text, &report)?;
        writeln!(text)?;
    } else {
        report
            .pattern
            .iter()
            .try_for_each(|pattern| pattern.print(&mut text, &report.file))?;
        if report.pattern.is_some() && report.weapons.is_some() {
            writeln!(text)?;
        }
        report
            .weapons
            .iter()
            .try_for_each(|weapons| weapons.print(&mut text, &report.file))?;
    }
    for (path, draft) in drafts.0 {
        draft.finish()?;
        if !options.json {
            writeln!(text, "wrote {}", path.display())?;
        }
    }
    let printed = std::io::stdout().write_all(&text);
    // A reader that has stopped listening must not turn a failed check into a pass.
    if options.pattern.require_route && !report.pattern.is_some_and(|pattern| pattern.has_route()) {
        eprintln!(
            "error: {}: no route was found, and --require-route needs one",
            report.file
        );
        return Ok(false);
    }
    Ok(printed.map(|()| true)?)
}

type PatternStudy<const N: usize> =
    fn(&Scene<N>, &pattern::Options, &str, &mut Drafts) -> Result<pattern::Report>;

fn study<const N: usize>(
    scene: &Scene<N>,
    options: &Options,
    drafts: &mut Drafts,
    study_pattern: PatternStudy<N>,
) -> Result<Report> {
    let file = options.source.path.display().to_string();
    let (asks_pattern, asks_weapons) = (
        options.pattern.is_asked_for() || options.source.pattern.is_some(),
        options.weapons.is_asked_for(),
    );
    let has_pattern = scene.emitters().next().is_some();
    let weapons = options.weapons.names(scene, asks_weapons || !has_pattern)?;
    let (wants_pattern, wants_weapons) = match (asks_pattern, asks_weapons) {
        (false, false) => (has_pattern, !weapons.is_empty()),
        asked => asked,
    };
    ensure!(
        wants_pattern || wants_weapons,
        "{file} has no pattern to dodge and no weapon to measure"
    );
    ensure!(
        !wants_weapons || !weapons.is_empty(),
        "{file} has no weapon to measure"
    );

    // Weapons are quick, so a mistake in their options is told first.
    let weapons = wants_weapons
        .then(|| weapon::study(scene, &weapons, &options.weapons, &file, drafts))
        .transpose()?;
    let pattern = wants_pattern
        .then(|| study_pattern(scene, &options.pattern, &file, drafts))
        .transpose()?;
    Ok(Report {
        file,
        pattern,
        weapons,
    })
}
