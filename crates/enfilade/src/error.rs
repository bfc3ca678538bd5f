//! The library's error type. A call that fails leaves the world as it was.

use std::fmt::{self, Display};

use crate::tag::Tag;

/// Why a call was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is out of range, is not finite, or has the wrong number of coordinates.
    #[error("`{field}` {problem}")]
    Invalid {
        /// The path to the value, as a file would spell it: `projectile.slug.splash.radius`.
        field: String,
        /// What is wrong with it, such as "must be above 0".
        problem: String,
    },
    /// The thing that a handle refers to has been removed or has ended. This holds the kind of
    /// handle, such as "body".
    #[error("the {0} handle is stale")]
    Stale(&'static str),
    /// Nothing has the name that was asked for.
    #[error("there is no {what} `{name}`{}", did_you_mean(.nearest.as_deref()))]
    Unknown {
        /// The kind of thing that was asked for, such as "weapon".
        what: &'static str,
        /// The name that was asked for.
        name: String,
        /// The most similar name that exists.
        nearest: Option<String>,
    },
    /// The pool has no room for this kind of projectile.
    #[error("the pool is full; raise `capacity` from {capacity}, or the definition's `reserve`")]
    PoolFull {
        /// The most projectiles that the world can hold.
        capacity: u32,
    },
    /// A saved game or a replay cannot be opened. This holds the reason.
    #[error("the stored data {0}")]
    Stored(String),
    /// A file was refused. This lists its faults, up to [`limits::FAULTS`](crate::limits::FAULTS)
    /// of them.
    #[error("{}", paragraphs(.0))]
    Load(Vec<Diagnostic>),
}

/// One fault in a file. It displays as a compiler's error does, with the source line marked.
#[derive(Clone, PartialEq, thiserror::Error)]
#[error("{rendered}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// The file's path.
    pub file: String,
    /// The line number, from 1. It is 0 for a fault of the file as a whole.
    pub line: usize,
    /// The column, counted in characters from 1. It is 0 for a fault of the file as a whole.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    pub(crate) rendered: String,
}

// `unwrap`, and a `main` that returns an error, print with `Debug`. They should be readable too.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\n{self}\n")
    }
}

fn paragraphs(diagnostics: &[Diagnostic]) -> String {
    let texts: Vec<&str> = diagnostics.iter().map(|it| it.rendered.as_str()).collect();
    texts.join("\n\n")
}

impl Error {
    #[cold]
    pub(crate) fn invalid(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self::Invalid {
            field: field.into(),
            problem: problem.into(),
        }
    }

    /// An [`Error::Unknown`] that suggests the nearest of the `known` names.
    pub(crate) fn unknown<'a>(
        what: &'static str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::Unknown {
            what,
            name: name.to_owned(),
            nearest: nearest(name, known).map(str::to_owned),
        }
    }

    /// As [`unknown`](Self::unknown). A tag whose name is not remembered gets no suggestion.
    #[cold]
    pub(crate) fn unknown_tag<'a>(
        what: &'static str,
        tag: Tag,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        match tag.name() {
            Some(name) => Self::unknown(what, &name, known),
            None => Self::unknown(what, &tag.to_string(), []),
        }
    }

    /// `field` names an extension that the world has not been given.
    #[cold]
    pub(crate) fn unregistered(field: &str, name: Tag) -> Self {
        Self::invalid(field, format!("is `{name}`, which has not been registered"))
    }

    /// The same error, with `parent` in front of its field's path.
    #[inline]
    pub(crate) fn within(self, parent: impl Display) -> Self {
        self.with_parent(&parent)
    }

    #[cold]
    fn with_parent(self, parent: &dyn Display) -> Self {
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
                let problem = format!("names no {what}: `{name}`{hint}");
                Self::invalid(parent.to_string(), problem)
            }
            other => other,
        }
    }
}

/// The end of a message that suggests a name, or nothing if there is none to suggest.
pub(crate) fn did_you_mean(nearest: Option<&str>) -> String {
    match nearest {
        Some(name) => format!("; did you mean `{name}`?"),
        None => String::new(),
    }
}

// A file can have very many names, and long ones. These bound the work of one suggestion.
const MAX_NAMES_SEARCHED: usize = 10_000;
const MAX_NAMES_SCORED: usize = 64;
const MAX_BYTES_COMPARED: usize = 48;

/// The known name that is most like `name`, if any is close to it.
pub(crate) fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(name, &mut known.into_iter())
}

#[cold]
fn nearest_of<'a>(name: &str, known: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut candidates: Vec<&str> = known.take(MAX_NAMES_SEARCHED).collect();
    if candidates.len() > MAX_NAMES_SCORED {
        candidates = shortlist(name, &candidates);
    }
    let scored = candidates
        .into_iter()
        .filter_map(|candidate| Some((similarity(name, candidate)?, candidate)));
    let (_, best) = scored.max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(best)
}

/// The candidates that share the most with `name` at its two ends, best first. That is a much
/// cheaper test than an edit distance.
fn shortlist<'a>(name: &str, candidates: &[&'a str]) -> Vec<&'a str> {
    let mut best: Vec<(usize, &str)> = Vec::new();
    for &candidate in candidates {
        let shared = shared_ends(name, candidate);
        let rank = best.partition_point(|&(other, _)| other >= shared);
        best.insert(rank, (shared, candidate));
        best.truncate(MAX_NAMES_SCORED);
    }
    best.into_iter().map(|(_, candidate)| candidate).collect()
}

/// The length of the common prefix plus that of the common suffix, in bytes.
fn shared_ends(a: &str, b: &str) -> usize {
    let forward = a.bytes().zip(b.bytes()).take(MAX_BYTES_COMPARED);
    let backward = a.bytes().rev().zip(b.bytes().rev());
    let backward = backward.take(MAX_BYTES_COMPARED);
    forward.take_while(|(a, b)| a == b).count() + backward.take_while(|(a, b)| a == b).count()
}

/// `None` unless one name could be a slip for the other: in case, by an edit for every three
/// characters, or by being only its start or its end.
fn similarity(a: &str, b: &str) -> Option<f64> {
    const CHARACTERS_PER_EDIT: usize = 3;
    let comparable =
        |name: &str| name[..name.floor_char_boundary(MAX_BYTES_COMPARED)].to_lowercase();
    let mut names = [comparable(a), comparable(b)];
    names.sort_by_key(|name| name.chars().count());
    let [short, long] = &names;

    let edits = strsim::damerau_levenshtein(short, long);
    let length = long.chars().count();
    let is_part = short.chars().count() >= CHARACTERS_PER_EDIT
        && (long.starts_with(short.as_str()) || long.ends_with(short.as_str()));
    if edits * CHARACTERS_PER_EDIT > length && !is_part {
        return None;
    }
    Some(strsim::jaro_winkler(short, long) - edits as f64 / length.max(1) as f64)
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn only_a_close_name_is_suggested() {
        let known = ["sticky", "lifetime", "colour", "splash", "speed", "x"];
        for (name, suggestion) in [
            ("lifetme", Some("lifetime")),
            ("life", Some("lifetime")),
            ("color", Some("colour")),
            ("SPEED", Some("speed")),
            ("splash_radius", Some("splash")),
            ("max_speed", Some("speed")),
            ("knockback", None),
            ("stun", None),
            ("y", None),
            ("", None),
        ] {
            assert_eq!(nearest(name, known), suggestion, "{name}");
        }
    }
}
