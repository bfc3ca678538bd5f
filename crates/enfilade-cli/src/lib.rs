//! The `enfilade` command. It is a library only so that it can be built with and without its
//! window; it has no API but [`main`].

mod analyze;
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
mod view;
#[cfg(feature = "view")]
mod window;
mod words;

use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use enfilade::Loader;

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
    /// Lists everything that is wrong with scenes, arsenals or BulletML files.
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
    let outcome = match Cli::parse().command {
        Command::Run(options) => run::run(&options).map(|()| true),
        Command::Replay { file } => replay::replay(&file),
        Command::Check { files } => check(&files),
        Command::View(options) => view::view(&options).map(|()| true),
        Command::Analyze(options) => analyze::analyze(&options),
        Command::Render(options) => render::render(&options).map(|()| true),
        Command::Schema => print(enfilade::scene_schema().as_bytes()).map(|()| true),
        Command::New(options) => starter::write(&options).map(|()| true),
        Command::Completions { shell } => complete(shell).map(|()| true),
    };
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // The reader has had all that it wants, as `head` does.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) =>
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
        Some(listed @ enfilade::Error::Load(_)) => {
            listed
                .to_string()
                .lines()
                .chain([""])
                .for_each(|line| eprintln!("{}", words::plain(line)));
        }
        _ => eprintln!("error: {}", words::plain(&format!("{error:#}"))),
    }
}

fn complete(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "enfilade", &mut script);
    print(&script)
}

fn print(bytes: &[u8]) -> Result<()> {
    Ok(std::io::stdout().write_all(bytes)?)
}

fn check(files: &[PathBuf]) -> Result<bool> {
    let mut all_good = true;
    for file in files {
        match Loader::new().preview(file) {
            Ok(_) => writeln!(std::io::stdout(), "{}: ok", file.display())?,
            Err(error) => {
                complain(&error.into());
                all_good = false;
            }
        }
    }
    Ok(all_good)
}
