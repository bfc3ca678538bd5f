//! `enfilade new`.

use std::io::{Write, stdout};
use std::path::PathBuf;

use anyhow::Result;

use crate::output::Output;

#[derive(clap::Args)]
pub struct Options {
    /// The file to write, which must not exist yet.
    #[arg(default_value = "scene.toml")]
    file: PathBuf,
}

pub fn write(options: &Options) -> Result<()> {
    let mut file = Output::create(&options.file)?;
    file.write_all(include_bytes!("starter.toml"))?;
    file.finish_new()?;
    let path = options.file.display();
    writeln!(stdout(), "wrote {path}; open it with `enfilade view`")?;
    Ok(())
}
