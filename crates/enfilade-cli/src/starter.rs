//! `enfilade new`.

use std::io::Write;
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
    Ok(writeln!(
        std::io::stdout(),
        "wrote {}; open it with `enfilade view`",
        options.file.display()
    )?)
}
