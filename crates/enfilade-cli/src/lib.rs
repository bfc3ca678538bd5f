//! The `enfilade` command. It is a library only so that it can be built with and without its
//! window; it has no API but [`main`].

mod analyze;
mod check;
mod input;
mod json;
mod output;
mod picture;
mod progress;
mod render;
mod replay;
mod run;
mod source;
mod starter;
mod summary;
mod terminal;
mod view;
#[cfg(feature = "view")]
mod window;

use std::io::{ErrorKind, Write, stdout};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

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
        /// What `run --record`, `analyze --replay` or a game wrote.
        file: PathBuf,
    },
    /// Lists everything that is wrong with scenes, arsenals, BulletML or the kits' rules.
    Check {
        /// The files to check.
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Opens a window on a scene, a pattern or a BulletML file, and follows your edits.
    View(view::Options),
    /// Tells whether a pattern can be dodged, and what each weapon does.
    Analyze(analyze::Options),
    /// Draws a GIF, a PNG or a contact sheet.
    Render(render::Options),
    /// Prints the JSON Schema of scene files, for editors.
    Schema,
    /// Writes a commented starter scene.
    New(starter::Options),
    /// Prints a shell's completions for this command.
    Completions { shell: clap_complete::Shell },
}

/// Runs the command with the arguments of this process, and returns its exit status.
pub fn main() -> ExitCode {
    match dispatch(Cli::parse().command) {
        Ok(status) => status,
        // The reader has had all that it wants, as `head` does.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::print_error(&error);
            ExitCode::FAILURE
        }
    }
}

/// Three commands give a verdict, and so can fail without an error.
fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Replay { file } => return replay::replay(&file),
        Command::Check { files } => return check::check(&files),
        Command::Analyze(options) => return analyze::analyze(&options),
        Command::Run(options) => run::run(&options)?,
        Command::View(options) => view::view(&options)?,
        Command::Render(options) => render::render(&options)?,
        Command::Schema => stdout().write_all(enfilade::scene_schema().as_bytes())?,
        Command::New(options) => starter::write(&options)?,
        Command::Completions { shell } => print_completions(shell)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<std::io::Error>();
    io_error.is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    // Through a buffer, as `generate` panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "enfilade", &mut script);
    stdout().write_all(&script)?;
    Ok(())
}
