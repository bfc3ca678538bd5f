//! The files that have been read, and the faults found in them.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{Diagnostic, Error, Tag, limits};

/// More faults than this help nobody, and take long to list.
const MOST_FAULTS: usize = 100;

/// Some bytes of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn new(file: u32, bytes: std::ops::Range<usize>) -> Self {
        Self { file, start: bytes.start as u32, end: bytes.end as u32 }
    }
}

#[derive(Default)]
pub(super) struct Sources {
    /// Each file's path and text.
    files: Vec<(PathBuf, String)>,
    faults: BTreeMap<Place, String>,
    /// Every string in them, so that a tag can be shown as its name.
    pub names: BTreeMap<Tag, String>,
    /// The text was given directly, so it has no folder for other files to be in.
    pub is_detached: bool,
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    check_size(path, bytes.len()).map(|()| bytes)
}

pub(super) fn check_size(path: &Path, bytes: usize) -> Result<(), String> {
    let fits = bytes as u64 <= limits::FILE_BYTES;
    if fits {
        Ok(())
    } else {
        Err(format!("{} is over the limit of {} MiB", path.display(), limits::FILE_BYTES >> 20))
    }
}

pub(super) fn read_text(path: &Path) -> Result<String, String> {
    let not_text = |error| format!("{} must be saved as UTF-8: {error}", path.display());
    String::from_utf8(read_bytes(path)?).map_err(not_text)
}

/// A fault of a file as a whole.
pub(super) fn whole_file_error(path: &Path, message: String) -> Error {
    let (file, rendered) = (path.display().to_string(), format!("error: {message}"));
    Error::Load(vec![Diagnostic { file, line: 0, column: 0, message, rendered }])
}

impl Sources {
    pub fn add(&mut self, path: &Path, text: &str) -> u32 {
        self.files.push((path.to_owned(), text.trim_start_matches('\u{feff}').to_owned()));
        self.files.len() as u32 - 1
    }

    pub fn text(&self, file: u32) -> &str {
        &self.files[file as usize].1
    }

    pub fn path(&self, file: u32) -> &Path {
        &self.files[file as usize].0
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }

    /// The path of a file that is named at `place`.
    pub fn resolve(&self, place: Place, name: &str) -> Result<PathBuf, String> {
        if self.is_detached {
            Err(format!("cannot read {name}, as this text did not come from a file"))
        } else if self.files.len() >= limits::FILES {
            Err(format!("cannot read {name}, as a scene is limited to {} files", limits::FILES))
        } else {
            // Either slash works everywhere, so that a scene saved on one system loads on another.
            Ok(self.path(place.file).with_file_name(name.replace('\\', "/")))
        }
    }

    /// Keeps the first fault at each place, as later ones tend to follow from it.
    pub fn fault(&mut self, place: Place, message: impl Into<String>) {
        if !self.is_full() {
            self.faults.entry(place).or_insert_with(|| message.into());
        }
    }

    pub fn is_full(&self) -> bool {
        self.faults.len() >= MOST_FAULTS
    }

    pub fn verdict(&self) -> Result<(), Error> {
        let diagnostics: Vec<_> =
            self.faults.iter().map(|(&place, message)| self.diagnose(place, message)).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(Error::Load(diagnostics)) }
    }

    fn diagnose(&self, place: Place, message: &str) -> Diagnostic {
        let (file, text) = (self.path(place.file).display().to_string(), self.text(place.file));
        let start = text.floor_char_boundary(place.start as usize);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find(['\r', '\n']).map_or(text.len(), |length| start + length);
        let line_end = text.floor_char_boundary(line_end.min(start + 200));
        let (line, column) = (text[..start].matches('\n').count() + 1, text[line_start..start].chars().count() + 1);
        let end = text.floor_char_boundary(place.end as usize).clamp(start, line_end);

        let title = Level::ERROR.primary_title(message);
        let report = if column > 1000 {
            title.element(annotate_snippets::Origin::path(&file).line(line).char_column(column))
        } else {
            let snippet = Snippet::source(&text[line_start..line_end]).line_start(line).path(&file);
            title.element(snippet.annotation(AnnotationKind::Primary.span(start - line_start..end - line_start)))
        };
        let rendered = Renderer::plain().render(&[report]);
        Diagnostic { file, line, column, message: message.to_owned(), rendered }
    }
}
