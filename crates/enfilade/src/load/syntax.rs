//! Parses TOML, and puts its faults in a designer's terms.

use toml::de::{DeTable, Error};

use super::sources::{Place, Sources};
use super::weight;
use crate::limits;

/// Any byte can be a fault, and the parser keeps them all. So in a longer text only the first is asked for.
const LONGEST_RECOVERED: usize = 1 << 20;

/// Faults give `None`, as what is left would only mislead.
pub(super) fn parse<'a>(sources: &mut Sources, file: u32, text: &'a str) -> Option<DeTable<'a>> {
    sources
        .weigh(weight::of_toml(text))
        .map_err(|limit| sources.fault(Place::new(file, 0..0), limit))
        .ok()?;
    let parsed = if text.len() > LONGEST_RECOVERED {
        DeTable::parse(text).map_err(|error| vec![error])
    } else {
        let (table, errors) = DeTable::parse_recoverable(text);
        if errors.is_empty() {
            Ok(table)
        } else {
            Err(errors)
        }
    };
    for error in parsed
        .as_ref()
        .err()
        .into_iter()
        .flatten()
        .take(limits::FAULTS)
    {
        sources.fault(
            Place::new(file, error.span().unwrap_or(0..0)),
            explain(error, text),
        );
    }
    parsed.ok().map(toml::Spanned::into_inner)
}

/// Adds the cause where that is hard to see.
fn explain(error: &Error, text: &str) -> String {
    let (message, span) = (error.message(), error.span().unwrap_or(0..0));
    let rest = &text[text.floor_char_boundary(span.start)..];
    let marked = &rest[..rest.ceil_char_boundary(span.len().clamp(1, 200))];
    let stranger = marked
        .chars()
        .find(|it| !it.is_ascii())
        .filter(|_| !marked.starts_with(['"', '\'']));
    match stranger {
        // The parser's own limit is a little over ours.
        _ if message.contains("recurs") => {
            format!("this is nested past the limit of {}", limits::DEPTH)
        }
        _ if message.contains("escape") || message.contains("unicode") => {
            format!(
                "{message}; in double quotes a backslash starts an escape, so write a path with `/`"
            )
        }
        Some(it) if it.is_whitespace() => {
            format!("{message}; U+{:04X} is not a plain space", u32::from(it))
        }
        Some(it) if !message.contains("duplicate") => {
            format!(
                "{message}; `{it}` (U+{:04X}) can stand only inside straight quotes",
                u32::from(it)
            )
        }
        _ => message.to_owned(),
    }
}
