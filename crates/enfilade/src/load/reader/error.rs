//! The error that serde passes up while a node is read.

use std::fmt::{self, Display};

use serde::de::{self, Expected, Unexpected};

use crate::error::{did_you_mean, nearest};
use crate::load::diagnostics::SourceSpan;
use crate::load::node::Node;
use crate::load::sources::Sources;

/// It is boxed because serde's derived code moves a result at every field. A wide one makes that
/// code much larger.
#[derive(Debug)]
pub(in crate::load) struct ReadError(Box<Details>);

#[derive(Debug)]
struct Details {
    /// Empty if the error only follows from one that has been logged.
    message: String,
    /// The innermost value that was being read.
    span: Option<SourceSpan>,
    /// The key of the innermost table entry that holds that value.
    faulty_key: Option<SourceSpan>,
    /// Set if the error is that a table lacks this field.
    missing_field: Option<&'static str>,
}

impl ReadError {
    #[cold]
    #[inline(never)]
    pub(super) fn new(message: &dyn Display) -> Self {
        Self(Box::new(Details {
            message: message.to_string(),
            span: None,
            faulty_key: None,
            missing_field: None,
        }))
    }

    /// Blames `node`, which messages call `name`, unless a value inside it has been blamed.
    #[inline(never)]
    pub(super) fn at(mut self, node: &Node, name: &str) -> Self {
        let details = &mut *self.0;
        if details.span.is_some() {
            return self;
        }
        details.span = Some(node.span);
        // A field that is written but missing was skipped, for a fault that is already logged.
        let missing = details.missing_field;
        if missing.is_some_and(|field| node.get(field).is_some()) {
            details.message.clear();
        } else {
            details.message = format!("`{name}` {}", details.message);
        }
        self
    }

    /// Blames a table's entry, unless an entry inside it has been blamed.
    pub(super) fn in_entry(mut self, key: SourceSpan) -> Self {
        self.0.faulty_key.get_or_insert(key);
        self
    }

    pub(super) fn faulty_key(&self) -> Option<SourceSpan> {
        self.0.faulty_key
    }

    pub(super) fn log(self, sources: &mut Sources) {
        if let Some(span) = self.0.span
            && !self.0.message.is_empty()
        {
            sources.fault(span, self.0.message);
        }
    }
}

impl Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0.message)
    }
}

impl std::error::Error for ReadError {}

// Each message follows the name of the value, as in "`damage` must be a number".
impl de::Error for ReadError {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(&message)
    }

    #[inline(never)]
    fn missing_field(field: &'static str) -> Self {
        let mut error = Self::new(&format_args!("needs the key `{field}`"));
        error.0.missing_field = Some(field);
        error
    }

    #[inline(never)]
    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        Self::new(&format_args!("must be {expected}, not {found}"))
    }

    #[inline(never)]
    fn invalid_length(count: usize, expected: &dyn Expected) -> Self {
        Self::new(&format_args!("must be {expected}, not a list of {count}"))
    }

    #[inline(never)]
    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        let hint = did_you_mean(nearest(found, known.iter().copied()));
        let known = known.join("`, `");
        Self::new(&format_args!(
            "must be one of `{known}`, not `{found}`{hint}"
        ))
    }
}
