//! What can go wrong. A call that fails leaves the world as it was.

use std::cmp::Reverse;
use std::fmt::Display;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is out of range, not finite, or has the wrong number of coordinates.
    #[error("`{field}` {problem}")]
    Invalid {
        /// The path to the value, as a file would spell it: `projectile.slug.splash.radius`.
        field: String,
        /// What is wrong with it.
        problem: String,
    },
    /// The handle's subject has been removed or has ended.
    #[error("the {0} handle is stale")]
    Stale(&'static str),
    /// No definition has this name.
    #[error("there is no {what} `{name}`{}", did_you_mean(.nearest.as_deref()))]
    Unknown {
        /// What kind of thing was asked for.
        what: &'static str,
        /// The name asked for.
        name: String,
        /// The most similar name that exists.
        nearest: Option<String>,
    },
    /// The pool has no room for this kind of projectile.
    #[error("the pool is full; raise `capacity` from {capacity}, or the definition's `reserve`")]
    PoolFull {
        /// The world's capacity.
        capacity: u32,
    },
    /// A saved game or a replay cannot be opened.
    #[error("the stored data {0}")]
    Stored(String),
    /// A file was refused. This lists what is wrong with it, up to [`limits::FAULTS`](crate::limits::FAULTS).
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
    Load(Vec<Diagnostic>),
}

/// One fault in a file. It displays with its source line.
#[derive(Clone, PartialEq, thiserror::Error)]
#[error("{rendered}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file's path.
    pub file: String,
    /// From 1; 0 for a fault of the file as a whole.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    pub(crate) rendered: String,
}

/// As it displays, since this is what `unwrap` prints, and a `main` that returns it.
impl std::fmt::Debug for Diagnostic {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "\n{self}\n")
    }
}

impl Error {
    #[cold]
    pub(crate) fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid {
            field: field.into(),
            problem: problem.into(),
        }
    }

    pub(crate) fn unknown<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            what,
            name: name.into(),
            nearest: nearest(name, known).map(Into::into),
        }
    }

    /// The same error, with `parent` in front of its field's path.
    pub(crate) fn within(self, parent: impl Display) -> Self {
        match self {
            Self::Invalid { field, problem } if field.is_empty() => {
                Self::invalid(parent.to_string(), problem)
            }
            Self::Invalid { field, problem } => Self::invalid(format!("{parent}.{field}"), problem),
            Self::Unknown {
                what,
                name,
                nearest,
            } => {
                let hint = did_you_mean(nearest.as_deref());
                Self::invalid(
                    parent.to_string(),
                    format!("names no {what}: `{name}`{hint}"),
                )
            }
            other => other,
        }
    }
}

/// The known name most like `name`. The work is bounded, however many and long the names are.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LOOKED_AT: usize = 10_000;
    const COMPARED: usize = 64;
    let start = |name: &str| name[..name.floor_char_boundary(48)].to_owned();
    let shared_ends = |other: &str| {
        let (forward, backward) = (
            name.bytes().zip(other.bytes()),
            name.bytes().rev().zip(other.bytes().rev()),
        );
        forward.take(48).take_while(|(a, b)| a == b).count()
            + backward.take(48).take_while(|(a, b)| a == b).count()
    };
    let mut known: Vec<&str> = known.into_iter().take(LOOKED_AT).collect();
    if known.len() > COMPARED {
        known.sort_by_cached_key(|other| Reverse(shared_ends(other)));
    }
    let scored = known.into_iter().take(COMPARED).map(|other| {
        let (a, b) = (start(name), start(other));
        (
            strsim::normalized_damerau_levenshtein(&a, &b) + strsim::jaro_winkler(&a, &b),
            other,
        )
    });
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, other)| other)
}

pub(crate) fn did_you_mean(nearest: Option<&str>) -> String {
    nearest
        .map(|name| format!("; did you mean `{name}`?"))
        .unwrap_or_default()
}
