//! Files that the command reads for itself.

use std::path::Path;

use anyhow::{Result, ensure};

/// Reads a whole file. A pipe or a device is refused, as it may never end.
pub fn read(path: &Path, max_mebibytes: u64) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    ensure!(metadata.is_file(), "it is not a plain file");
    ensure!(
        metadata.len() <= max_mebibytes << 20,
        "it passes the limit of {max_mebibytes} MiB"
    );
    Ok(std::fs::read(path)?)
}
