//! Positions in source text, and how a fault at one is shown.

use std::ops::Range;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Error};

/// The most bytes of a line that are quoted, from the start of a span.
const MAX_QUOTED_BYTES: usize = 200;
/// A fault further along its line than this is shown with no source line.
const MAX_QUOTED_COLUMN: usize = 1000;

/// A position in one of a scene's files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file's path.
    pub file: PathBuf,
    /// The line number, from 1.
    pub line: usize,
    /// The column, counted in characters from 1.
    pub column: usize,
    /// The text that is written there, to the end of the value or of the line. It is cut at 200
    /// bytes.
    pub text: String,
}

/// The index of a file in a [`SourceMap`].
pub(super) type FileId = u32;

/// A range of bytes in one file. Spans sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SourceSpan {
    pub file: FileId,
    start: u32,
    end: u32,
}

impl SourceSpan {
    pub fn new(file: FileId, bytes: Range<usize>) -> Self {
        Self {
            file,
            start: bytes.start as u32,
            end: bytes.end as u32,
        }
    }
}

/// The path and text of each file that has been read.
#[derive(Debug, Default)]
pub(super) struct SourceMap(Vec<SourceFile>);

#[derive(Debug)]
struct SourceFile {
    path: PathBuf,
    text: String,
}

/// The first line of a span.
struct Excerpt<'a> {
    /// From the start of the line to its end, or to [`MAX_QUOTED_BYTES`] into the span.
    line: &'a str,
    /// The span's bytes within `line`.
    marked: Range<usize>,
    line_number: usize,
    column: usize,
}

impl SourceMap {
    /// Adds a file, without its byte-order mark.
    pub fn add(&mut self, path: &Path, text: &str) -> FileId {
        let file = self.0.len() as FileId;
        self.0.push(SourceFile {
            path: path.to_owned(),
            text: text.trim_start_matches('\u{feff}').to_owned(),
        });
        file
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.0[file as usize].text
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.0[file as usize].path
    }

    pub fn locate(&self, span: SourceSpan) -> Location {
        let excerpt = self.excerpt(span);
        Location {
            file: self.path(span.file).to_owned(),
            line: excerpt.line_number,
            column: excerpt.column,
            text: excerpt.line[excerpt.marked].to_owned(),
        }
    }

    pub fn diagnostic(&self, span: SourceSpan, message: &str) -> Diagnostic {
        let excerpt = self.excerpt(span);
        let file = self.path(span.file).display().to_string();
        let title = Level::ERROR.primary_title(message);
        let report = if excerpt.column > MAX_QUOTED_COLUMN {
            let origin = Origin::path(&file)
                .line(excerpt.line_number)
                .char_column(excerpt.column);
            title.element(origin)
        } else {
            let snippet = Snippet::source(excerpt.line)
                .line_start(excerpt.line_number)
                .path(&file)
                .annotation(AnnotationKind::Primary.span(excerpt.marked));
            title.element(snippet)
        };
        let rendered = Renderer::plain().render(&[report]);
        Diagnostic {
            file,
            line: excerpt.line_number,
            column: excerpt.column,
            message: message.to_owned(),
            rendered,
        }
    }

    fn excerpt(&self, span: SourceSpan) -> Excerpt<'_> {
        let text = self.text(span.file);
        let start = text.floor_char_boundary(span.start as usize);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let quoted = &text[start..text.floor_char_boundary(start + MAX_QUOTED_BYTES)];
        let line_end = start + quoted.find(['\r', '\n']).unwrap_or(quoted.len());
        let end = text.floor_char_boundary(span.end as usize);
        let end = end.clamp(start, line_end);
        Excerpt {
            line: &text[line_start..line_end],
            marked: start - line_start..end - line_start,
            line_number: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
        }
    }
}

/// The error for a fault of a file as a whole, which has no line.
pub(super) fn whole_file_error(path: &Path, message: String) -> Error {
    Error::Load(vec![Diagnostic {
        file: path.display().to_string(),
        line: 0,
        column: 0,
        rendered: format!("error: {message}"),
        message,
    }])
}
