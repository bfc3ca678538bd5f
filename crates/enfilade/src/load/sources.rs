//! The files that have been read, and the faults found in them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use unicode_normalization::UnicodeNormalization;

use super::files::Files;
use crate::{Diagnostic, Error, Tag, limits};

/// A message is cut to about this many bytes, as it can quote any amount of a file.
const LONGEST_MESSAGE: usize = 1000;

/// Some bytes of one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Place {
    pub fn new(file: u32, bytes: std::ops::Range<usize>) -> Self {
        Self {
            file,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }
}

/// A place in one of a scene's files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's path.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is written there: to the end of the value or of the line, and at most 200 bytes.
    pub text: String,
}

/// Each file's path and text.
#[derive(Debug, Default)]
pub(super) struct Texts(Vec<(PathBuf, String)>);

#[derive(Default)]
pub(super) struct Sources {
    pub files: Files,
    pub texts: Texts,
    faults: BTreeMap<Place, String>,
    /// How many have been found, those at a place that has one already included.
    found: usize,
    /// Every string in them, so that a tag can be shown as its name.
    pub names: BTreeMap<Tag, String>,
    /// By its composed form, how each name that is not ASCII was first written.
    spellings: BTreeMap<String, String>,
    /// Of [`limits::OPERATIONS`].
    #[cfg(feature = "bulletml")]
    pub operations: usize,
    /// Of [`limits::MARKS`].
    weight: usize,
    /// Of [`limits::MODEL_CORNERS`].
    #[cfg(feature = "gltf")]
    pub corners: usize,
}

/// A fault of a file as a whole.
pub(super) fn whole_file_error(path: &Path, message: String) -> Error {
    let (file, rendered) = (path.display().to_string(), format!("error: {message}"));
    Error::Load(vec![Diagnostic {
        file,
        line: 0,
        column: 0,
        message,
        rendered,
    }])
}

fn shortened(message: String) -> String {
    if message.len() <= LONGEST_MESSAGE {
        return message;
    }
    let [head, tail] = [LONGEST_MESSAGE / 2, message.len() - LONGEST_MESSAGE / 2]
        .map(|at| message.floor_char_boundary(at));
    format!("{}…{}", &message[..head], &message[tail..])
}

/// The start of a place's line, its own start and end within that line, and the end of what is shown of the line.
fn excerpt(text: &str, place: Place) -> [usize; 4] {
    let start = text.floor_char_boundary(place.start as usize);
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let rest = &text[start..text.floor_char_boundary(start + 200)];
    let line_end = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
    [
        line_start,
        start,
        text.floor_char_boundary(place.end as usize)
            .clamp(start, line_end),
        line_end,
    ]
}

impl Texts {
    pub fn locate(&self, place: Place) -> Location {
        let (file, text) = &self.0[place.file as usize];
        let [line_start, start, end, _] = excerpt(text, place);
        let (line, column) = (
            text[..start].matches('\n').count() + 1,
            text[line_start..start].chars().count() + 1,
        );
        Location {
            file: file.clone(),
            line,
            column,
            text: text[start..end].to_owned(),
        }
    }
}

impl Sources {
    pub fn add(&mut self, path: &Path, text: &str) -> u32 {
        self.texts.0.push((
            path.to_owned(),
            text.trim_start_matches('\u{feff}').to_owned(),
        ));
        self.texts.0.len() as u32 - 1
    }

    pub fn text(&self, file: u32) -> &str {
        &self.texts.0[file as usize].1
    }

    pub fn path(&self, file: u32) -> &Path {
        &self.texts.0[file as usize].0
    }

    /// The path of a file that is named at `place`.
    pub fn resolve(&self, place: Place, name: &str) -> Result<PathBuf, String> {
        self.files.resolve(self.path(place.file), name)
    }

    /// Takes the [weight](super::weight) of some text from the scene's limit.
    pub fn weigh(&mut self, weight: usize) -> Result<(), String> {
        self.weight += weight;
        let refusal = || {
            format!(
                "there is too much here: a scene is limited to {} marks of punctuation",
                limits::MARKS
            )
        };
        if self.weight <= limits::MARKS {
            Ok(())
        } else {
            Err(refusal())
        }
    }

    /// Keeps a name, so that its tag can be shown as it.
    pub fn remember(&mut self, name: &str) {
        self.names
            .entry(name.into())
            .or_insert_with(|| name.to_owned());
    }

    /// Refuses a name that looks just like an earlier one, but would not match it.
    pub fn check_spelling(&mut self, name: &str) -> Result<(), String> {
        if name.is_ascii() || name.len() > limits::NAME_BYTES {
            return Ok(());
        }
        let first = self
            .spellings
            .entry(name.nfc().collect())
            .or_insert_with(|| name.to_owned());
        let (here, elsewhere) = (name.escape_default(), first.escape_default());
        let refusal = || {
            format!(
                "`{name}` has its accents composed in two ways, \"{here}\" and \"{elsewhere}\"; retype one of them"
            )
        };
        if first == name {
            Ok(())
        } else {
            Err(refusal())
        }
    }

    /// Keeps the first fault at each place, as later ones tend to follow from it.
    pub fn fault(&mut self, place: Place, message: impl Into<String>) {
        if !self.is_full() {
            self.found += 1;
            self.faults
                .entry(place)
                .or_insert_with(|| shortened(message.into()));
        }
    }

    /// Takes no more faults, after one that leaves the rest unfit to check.
    pub fn stop(&mut self) {
        self.found = usize::MAX;
    }

    pub fn has_fault(&self, place: Place) -> bool {
        self.faults.contains_key(&place)
    }

    /// There is no need to look further. One fault can be found over and over, by all that extends its definition.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= limits::FAULTS || self.found >= 3 * limits::FAULTS
    }

    pub fn verdict(&self) -> Result<(), Error> {
        let diagnostics: Vec<_> = self
            .faults
            .iter()
            .map(|(&place, message)| self.diagnose(place, message))
            .collect();
        if diagnostics.is_empty() {
            Ok(())
        } else {
            Err(Error::Load(diagnostics))
        }
    }

    fn diagnose(&self, place: Place, message: &str) -> Diagnostic {
        let (
            Location {
                file, line, column, ..
            },
            text,
        ) = (self.texts.locate(place), self.text(place.file));
        let (file, [line_start, start, end, line_end]) =
            (file.display().to_string(), excerpt(text, place));
        let title = Level::ERROR.primary_title(message);
        let report = if column > 1000 {
            title.element(
                annotate_snippets::Origin::path(&file)
                    .line(line)
                    .char_column(column),
            )
        } else {
            let snippet = Snippet::source(&text[line_start..line_end])
                .line_start(line)
                .path(&file);
            title.element(
                snippet
                    .annotation(AnnotationKind::Primary.span(start - line_start..end - line_start)),
            )
        };
        let rendered = Renderer::plain().render(&[report]);
        Diagnostic {
            file,
            line,
            column,
            message: message.to_owned(),
            rendered,
        }
    }
}
