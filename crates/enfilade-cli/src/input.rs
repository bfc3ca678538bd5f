//! Files that the command reads for itself.

use std::path::Path;

use anyhow::{Result, ensure};

/// A pipe or a device is refused, as it may never end.
pub fn read(path: &Path, most_mebibytes: u64) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure!(
        metadata.len() <= most_mebibytes << 20,
        "it passes the limit of {most_mebibytes} MiB"
    );
    Ok(std::fs::read(path)?)
}
