//! The `enfilade` command.

mod json;
mod output;
mod picture;
mod replay;
mod run;
mod summary;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use enfilade::{AnyScene, BulletMl};

/// Runs, checks and draws Enfilade scenes.
#[derive(Parser)]
#[command(name = "enfilade", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a scene, and sums up what happened.
    Run(run::Options),
    /// Plays a recording, and names the first tick that differs from it.
    Replay {
        /// What `run --record`, or a game, wrote.
        file: PathBuf,
    },
    /// Lists everything that is wrong with scenes, arsenals or BulletML files.
    Check {
        /// The files to check.
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Run(options) => run::run(&options).map(|()| true),
        Command::Replay { file } => replay::replay(&file),
        Command::Check { files } => check(&files),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // The reader has had all that it wants, as `head` does.
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(&error);
            ExitCode::FAILURE
        }
    }
}

fn complain(error: &anyhow::Error) {
    match error.downcast_ref() {
        Some(listed @ enfilade::Error::Load(_)) => eprintln!("{listed}\n"),
        _ => eprintln!("error: {error:#}"),
    }
}

fn check(files: &[PathBuf]) -> Result<bool> {
    use std::io::Write;
    let mut all_good = true;
    for file in files {
        match check_one(file) {
            Ok(()) => writeln!(std::io::stdout(), "{}: ok", file.display())?,
            Err(error) => {
                complain(&error);
                all_good = false;
            }
        }
    }
    Ok(all_good)
}

fn check_one(file: &Path) -> Result<()> {
    if file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xml")) {
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        BulletMl::parse(&file.to_string_lossy(), &bytes)?;
    } else {
        AnyScene::load(file)?;
    }
    Ok(())
}
