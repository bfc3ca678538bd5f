//! Files that are written whole or not at all.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, PersistError};

/// It takes its name only on [`finish`](Self::finish).
pub struct Output {
    path: PathBuf,
    /// Where that leads.
    real: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        // The draft takes the place of whatever has the name, which must not be a link, a folder or a device.
        let real = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        ensure!(
            real.is_file() || !real.exists(),
            "cannot write {}, as it is not a plain file",
            path.display()
        );
        let folder = real.parent().unwrap_or(Path::new("."));
        // Made as any other file is, and not private as temporary files are.
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path));
        let draft = draft.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self {
            path: path.to_owned(),
            real,
            draft: BufWriter::new(draft),
        })
    }

    pub fn finish(self) -> Result<()> {
        self.name_by(|draft, path| draft.persist(path))
    }

    /// As [`finish`](Self::finish), but it fails if the name is taken.
    pub fn finish_new(self) -> Result<()> {
        self.name_by(|draft, path| draft.persist_noclobber(path))
    }

    fn name_by(
        self,
        persist: fn(NamedTempFile, &Path) -> Result<File, PersistError>,
    ) -> Result<()> {
        let failure = || format!("cannot write {}", self.path.display());
        let draft = self
            .draft
            .into_inner()
            .map_err(|error| error.into_error())
            .with_context(failure)?;
        persist(draft, &self.real)
            .map(drop)
            .map_err(|failed| failed.error)
            .with_context(failure)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        self.draft.flush()
    }
}
