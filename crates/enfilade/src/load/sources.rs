//! What all the stages of one load share: its files, the faults found so far, and its budgets.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::diagnostics::{SourceMap, SourceSpan};
use super::files::Files;
use super::unicode;
use crate::{Error, Tag, limits};

/// A message is cut to about this many bytes, as it can quote any amount of a file.
const MAX_MESSAGE_BYTES: usize = 1000;
/// One fault is found again in each definition that extends the faulty one. This bounds that work.
const MAX_FAULTS_FOUND: usize = 3 * limits::FAULTS;

#[derive(Default)]
pub(super) struct Sources {
    pub files: Files,
    pub map: SourceMap,
    /// In reading order, with at most one for each span.
    faults: Vec<Fault>,
    /// The number of faults found, repeats included.
    faults_found: usize,
    /// Every string in the files, so that a tag can be shown as its name.
    pub tag_names: BTreeMap<Tag, String>,
    /// How each name that is not ASCII was first spelt, by its normal form.
    first_spellings: BTreeMap<String, String>,
    /// How much of [`limits::MARKS`] has been used.
    marks: usize,
    /// How much of [`limits::OPERATIONS`] has been used.
    #[cfg(feature = "bulletml")]
    pub operations: usize,
    /// How much of [`limits::MODEL_CORNERS`] has been used.
    #[cfg(feature = "gltf")]
    pub model_corners: usize,
}

struct Fault {
    span: SourceSpan,
    message: String,
}

impl Sources {
    /// The path of the file whose name is written at `span`.
    pub fn resolve(&self, span: SourceSpan, name: &str) -> Result<PathBuf, String> {
        self.files.resolve(self.map.path(span.file), name)
    }

    /// Counts the [cost](super::cost) of parsing some text toward the scene's limit.
    pub fn spend_marks(&mut self, marks: usize) -> Result<(), String> {
        self.marks += marks;
        if self.marks > limits::MARKS {
            return Err(format!(
                "there is too much here: a scene is limited to {} marks of punctuation",
                limits::MARKS
            ));
        }
        Ok(())
    }

    /// Keeps a name, so that its tag can be shown as that name.
    pub fn remember_name(&mut self, name: &str) {
        let entry = self.tag_names.entry(Tag::from(name));
        entry.or_insert_with(|| name.to_owned());
    }

    /// Refuses a name that looks just like an earlier one but has other code points, since the two
    /// would not match.
    pub fn check_spelling(&mut self, name: &str) -> Result<(), String> {
        if name.is_ascii() || name.len() > limits::NAME_BYTES {
            return Ok(());
        }
        let entry = self.first_spellings.entry(unicode::decompose(name));
        let first = entry.or_insert_with(|| name.to_owned());
        if first == name {
            return Ok(());
        }
        Err(format!(
            "`{name}` has its accents composed in two ways, \"{}\" and \"{}\"; retype one of them",
            name.escape_default(),
            first.escape_default()
        ))
    }

    /// Logs a fault. Only the first at each span is kept, as later ones tend to follow from it.
    pub fn fault(&mut self, span: SourceSpan, message: String) {
        if self.is_full() {
            return;
        }
        self.faults_found += 1;
        if let Err(index) = self.find_fault(span) {
            let message = shorten(message);
            self.faults.insert(index, Fault { span, message });
        }
    }

    /// Gives the value of a result, or logs its error at `span`.
    pub fn ok_or_fault<T>(&mut self, span: SourceSpan, result: Result<T, String>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(message) => {
                self.fault(span, message);
                None
            }
        }
    }

    pub fn has_fault(&self, span: SourceSpan) -> bool {
        self.find_fault(span).is_ok()
    }

    fn find_fault(&self, span: SourceSpan) -> Result<usize, usize> {
        self.faults.binary_search_by_key(&span, |fault| fault.span)
    }

    /// Logs no more faults. This follows one that leaves the rest unfit to check.
    pub fn stop(&mut self) {
        self.faults_found = MAX_FAULTS_FOUND;
    }

    /// Whether the log takes no more faults, so that there is no need to look further.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= limits::FAULTS || self.faults_found >= MAX_FAULTS_FOUND
    }

    /// Fails if any fault has been logged.
    pub fn result(&self) -> Result<(), Error> {
        if self.faults.is_empty() {
            Ok(())
        } else {
            Err(self.error())
        }
    }

    /// The error that lists the logged faults.
    pub fn error(&self) -> Error {
        let faults = self.faults.iter();
        let diagnostics = faults.map(|fault| self.map.diagnostic(fault.span, &fault.message));
        Error::Load(diagnostics.collect())
    }
}

/// Cuts the middle out of a long message.
fn shorten(message: String) -> String {
    if message.len() <= MAX_MESSAGE_BYTES {
        return message;
    }
    let head = message.floor_char_boundary(MAX_MESSAGE_BYTES / 2);
    let tail = message.floor_char_boundary(message.len() - MAX_MESSAGE_BYTES / 2);
    format!("{}…{}", &message[..head], &message[tail..])
}
