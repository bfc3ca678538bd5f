//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, PersistError};

/// Refuses an output that would replace one of the inputs, or another output.
pub fn check_distinct<'a>(
    outputs: impl IntoIterator<Item = &'a PathBuf>,
    inputs: &[PathBuf],
) -> Result<()> {
    let mut written = Vec::new();
    for output in outputs {
        let file = resolve(output);
        let name = output.display();
        if inputs.iter().any(|input| resolve(input) == file) {
            bail!("cannot write {name}, as it is one of the scene's own files");
        }
        ensure!(!written.contains(&file), "cannot write {name} twice");
        written.push(file);
    }
    Ok(())
}

/// A path with its links resolved, even if the file itself does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let absolute = std::path::absolute(path).ok()?;
        let folder = absolute.parent()?.canonicalize().ok()?;
        Some(folder.join(absolute.file_name()?))
    };
    let resolved = path.canonicalize().ok().or_else(in_real_folder);
    resolved.unwrap_or_else(|| path.to_owned())
}

/// A temporary file that takes its real name only on [`finish`](Self::finish).
pub struct Output {
    /// The path as the user gave it, for messages.
    path: PathBuf,
    /// That path with its links resolved.
    destination: PathBuf,
    temporary: BufWriter<NamedTempFile>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        // Renaming replaces whatever has the name, which must not be a link, a folder or a device.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        ensure!(
            destination.is_file() || !destination.exists(),
            "cannot write {}, as it is not a plain file",
            path.display()
        );
        let folder = destination.parent().unwrap_or(Path::new("."));
        // `create_new` gives it the usual permissions, where a temporary file's are private.
        let temporary = tempfile::Builder::new()
            .make_in(folder, |path| File::create_new(path))
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            destination,
            temporary: BufWriter::new(temporary),
        })
    }

    /// Creates the output of an option, if the option was given.
    pub fn create_optional(path: Option<&Path>) -> Result<Option<Self>> {
        path.map(Self::create).transpose()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Gives the file its name, and replaces any file that has it.
    pub fn finish(self) -> Result<()> {
        self.rename_with(|temporary, path| temporary.persist(path))
    }

    /// Gives the file its name, and fails if the name is taken.
    pub fn finish_new(self) -> Result<()> {
        self.rename_with(|temporary, path| temporary.persist_noclobber(path))
    }

    fn rename_with(
        self,
        persist: fn(NamedTempFile, &Path) -> Result<File, PersistError>,
    ) -> Result<()> {
        let context = || format!("cannot write {}", self.path.display());
        let temporary = self
            .temporary
            .into_inner()
            .map_err(|failure| failure.into_error())
            .with_context(context)?;
        persist(temporary, &self.destination)
            .map_err(|failure| failure.error)
            .with_context(context)?;
        Ok(())
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.temporary.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.temporary.flush()
    }
}
