//! Parses TOML into nodes, and explains syntax errors in a designer's terms.

use toml::Spanned;
use toml::de::{DeTable, DeValue, Error};

use super::cost;
use super::diagnostics::{FileId, SourceSpan};
use super::node::{Entry, Node, Value};
use super::sources::Sources;
use crate::limits;

/// Every byte can be an error, and a parser that recovers keeps them all. So in a text longer than
/// this, only the first error is asked for.
const MAX_RECOVERED_BYTES: usize = 1 << 20;
/// The most bytes of an error's span that are searched for its cause.
const MAX_EXPLAINED_BYTES: usize = 200;

/// Gives a file's top table. A syntax error gives `None`, as checking the rest would only mislead.
pub(super) fn parse(sources: &mut Sources, file: FileId) -> Option<Node> {
    let text = sources.map.text(file).to_owned();
    let start = SourceSpan::new(file, 0..0);
    let spent = sources.spend_marks(cost::of_toml(&text));
    sources.ok_or_fault(start, spent)?;
    match parse_table(&text) {
        Ok(table) => Some(Node {
            span: start,
            value: Converter { sources, file }.table(table),
        }),
        Err(errors) => {
            for error in errors.iter().take(limits::FAULTS) {
                let span = SourceSpan::new(file, error.span().unwrap_or(0..0));
                sources.fault(span, explain(error, &text));
            }
            None
        }
    }
}

fn parse_table(text: &str) -> Result<DeTable<'_>, Vec<Error>> {
    if text.len() > MAX_RECOVERED_BYTES {
        let table = DeTable::parse(text).map_err(|error| vec![error])?;
        return Ok(table.into_inner());
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    if errors.is_empty() {
        Ok(table.into_inner())
    } else {
        Err(errors)
    }
}

/// The parser's message, with the cause added where that is hard to see.
fn explain(error: &Error, text: &str) -> String {
    let message = error.message();
    // The parser's own limit on recursion is a little over ours.
    if message.contains("recurs") {
        return format!("this is nested past the limit of {}", limits::DEPTH);
    }
    if message.contains("escape") || message.contains("unicode") {
        return format!(
            "{message}; in double quotes a backslash starts an escape, so write a path with `/`"
        );
    }
    let Some(character) = unquoted_non_ascii(error, text) else {
        return message.to_owned();
    };
    let code = u32::from(character);
    if character.is_whitespace() {
        format!("{message}; U+{code:04X} is not a plain space")
    } else if message.contains("duplicate") {
        message.to_owned()
    } else {
        format!("{message}; `{character}` (U+{code:04X}) can stand only inside straight quotes")
    }
}

/// The first character in an error's span that is not ASCII, unless the span is in quotes.
fn unquoted_non_ascii(error: &Error, text: &str) -> Option<char> {
    let span = error.span().unwrap_or(0..0);
    let rest = &text[text.floor_char_boundary(span.start)..];
    let length = span.len().clamp(1, MAX_EXPLAINED_BYTES);
    let marked = &rest[..rest.ceil_char_boundary(length)];
    if marked.starts_with(['"', '\'']) {
        return None;
    }
    marked.chars().find(|character| !character.is_ascii())
}

/// Turns the parser's values into nodes, and checks the names in them.
struct Converter<'a> {
    sources: &'a mut Sources,
    file: FileId,
}

impl Converter<'_> {
    fn node(&mut self, parsed: Spanned<DeValue<'_>>) -> Node {
        let span = SourceSpan::new(self.file, parsed.span());
        let value = match parsed.into_inner() {
            DeValue::String(text) => {
                self.check_spelling(span, &text);
                self.sources.remember_name(&text);
                Value::Text(text.into_owned())
            }
            DeValue::Integer(integer) => {
                let digits = integer.as_str();
                match i64::from_str_radix(digits, integer.radix()) {
                    Ok(integer) => Value::Integer(integer),
                    Err(_too_large) => Value::Float(digits.parse().unwrap_or(f64::INFINITY)),
                }
            }
            DeValue::Float(float) => Value::Float(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(boolean) => Value::Boolean(boolean),
            DeValue::Datetime(_) => Value::Date,
            DeValue::Array(items) => {
                Value::List(items.into_iter().map(|item| self.node(item)).collect())
            }
            DeValue::Table(table) => self.table(table),
        };
        Node { span, value }
    }

    fn table(&mut self, table: DeTable<'_>) -> Value {
        let mut entries = Vec::with_capacity(table.len());
        for (key, value) in table {
            let key_span = SourceSpan::new(self.file, key.span());
            let key = key.into_inner().into_owned();
            if key.len() > limits::NAME_BYTES {
                let message = format!("a name is limited to {} bytes", limits::NAME_BYTES);
                self.sources.fault(key_span, message);
                continue;
            }
            self.check_spelling(key_span, &key);
            entries.push(Entry {
                key,
                key_span,
                node: self.node(value),
            });
        }
        Value::Table(entries)
    }

    fn check_spelling(&mut self, span: SourceSpan, name: &str) {
        if let Err(message) = self.sources.check_spelling(name) {
            self.sources.fault(span, message);
        }
    }
}
