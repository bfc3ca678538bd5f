//! `enfilade view`. Every build has its options; only one with the `view` feature has its window.

use anyhow::{Result, ensure};

use crate::source::{Source, check_seconds};
#[cfg(feature = "view")]
use crate::window::open as open_window;

/// The length of the longest timeline, in seconds.
pub const MAX_SECONDS: f64 = 3600.0;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    pub source: Source,
    /// The length of the timeline, which plays in a loop.
    #[arg(long, default_value_t = 20.0)]
    pub seconds: f64,
    /// Start paused, at this many seconds.
    #[arg(long, value_name = "SECONDS")]
    pub at: Option<f64>,
}

pub fn view(options: &Options) -> Result<()> {
    let path = &options.source.path;
    ensure!(
        path.is_file(),
        "cannot view {}, as there is no such file",
        path.display()
    );
    check_seconds("--seconds", options.seconds, MAX_SECONDS)?;
    check_seconds("--at", options.at.unwrap_or(0.0), MAX_SECONDS)?;
    open_window(options)
}

#[cfg(not(feature = "view"))]
fn open_window(_: &Options) -> Result<()> {
    anyhow::bail!(
        "this build of enfilade has no window. In a clone of Enfilade, install the one that has \
         with `cargo install --locked --path crates/enfilade-cli`, or run it with \
         `cargo run --release -p enfilade-cli -- view FILE`"
    )
}
