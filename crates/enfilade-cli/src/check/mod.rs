//! `enfilade check`.

mod lints;
mod rules;

use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use enfilade::{AnyScene, Error, Loader, Location, Scene, Vector};

use self::lints::{Lint, Severity};
use self::rules::Kit;
use crate::terminal::{escape_controls, print_error};

/// A lint, and where it is written if that is known.
type Finding = (Lint, Option<Location>);

pub fn check(files: &[PathBuf]) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for file in files {
        let findings = match load_and_lint(file) {
            Ok(findings) => findings,
            Err(error) => {
                print_error(&error.into());
                status = ExitCode::FAILURE;
                continue;
            }
        };
        for (lint, location) in &findings {
            print_finding(file, lint, location.as_ref());
        }
        let name = file.display();
        match findings.iter().map(|(lint, _)| lint.severity).max() {
            None => writeln!(stdout(), "{name}: ok")?,
            Some(Severity::Warning) => writeln!(stdout(), "{name}: loads, with warnings")?,
            Some(Severity::Error) => status = ExitCode::FAILURE,
        }
    }
    Ok(status)
}

fn load_and_lint(file: &Path) -> Result<Vec<Finding>, Error> {
    if let Some(kit) = Kit::of(file) {
        let lints = kit.load_and_lint(file)?;
        return Ok(lints.into_iter().map(|lint| (lint, None)).collect());
    }
    Ok(match Loader::new().preview(file)? {
        AnyScene::D2(scene) => lint_scene(&scene),
        AnyScene::D3(scene) => lint_scene(&scene),
    })
}

fn lint_scene<const N: usize>(scene: &Scene<N>) -> Vec<Finding> {
    let definitions = scene.arsenal.definitions();
    let armours = scene.bodies().enumerate();
    let armours = armours.map(|(index, (_, body))| (format!("body.{index}"), &body.armour));
    let has_gravity = scene.settings.gravity != Vector::ZERO;
    let locate = |lint: Lint| {
        let location = scene.locate(&lint.path);
        (lint, location)
    };
    let lints = lints::find(definitions, has_gravity, armours);
    lints.into_iter().map(locate).collect()
}

fn print_finding(file: &Path, lint: &Lint, location: Option<&Location>) {
    let level = match lint.severity {
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    let place = match location {
        Some(at) => format!("{}:{}:{}", at.file.display(), at.line, at.column),
        None => file.display().to_string(),
    };
    let message = format!("`{}` {}", lint.path, lint.problem);
    eprintln!("{level}: {}", escape_controls(&message));
    eprintln!(" --> {}\n", escape_controls(&place));
}
