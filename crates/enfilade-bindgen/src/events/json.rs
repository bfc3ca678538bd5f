//! Writes the part of the command that turns events into JSON.

use anyhow::Result;
use heck::ToSnakeCase;

use super::released::{JSON_FIELDS, JSON_KINDS, Json};
use super::{Enum, Events, Field, Kind, check_unique};
use crate::text::{concat, prefixed};

/// A field that is written, with its key and the statement that writes it.
struct Entry<'a> {
    field: &'a Field,
    key: &'a str,
    statement: String,
}

pub fn file(events: &Events) -> Result<String> {
    events.check_exceptions(JSON_FIELDS)?;
    let names = concat(&events.kinds, |kind| {
        format!(
            "        enfilade::EventKind::{} {{ .. }} => {:?},\n",
            kind.name,
            kind_name(kind)
        )
    });
    let common = entries("Event", &events.common);
    let mut arms = String::new();
    for kind in &events.kinds {
        arms += &arm(kind, &common)?;
    }
    let common = statements("        ", &common);
    let enums = concat(&events.enums, enum_value);
    Ok(format!(
        "
use std::io::{{Result, Write}};

use serde::Serialize;

use super::{{JsonLines, JsonValue}};

pub fn name_of<const N: usize>(kind: &enfilade::EventKind<N>) -> &'static str {{
    match kind {{
{names}        _ => \"other\",
    }}
}}

impl<W: Write, const N: usize> JsonLines<'_, W, N> {{
    pub(super) fn event_fields(&mut self, event: &enfilade::Event<N>) -> Result<()> {{
{common}        match event.kind {{
{arms}            _ => {{}}
        }}
        Ok(())
    }}
}}
{enums}"
    ))
}

fn kind_name(kind: &Kind) -> String {
    match JSON_KINDS.iter().find(|(name, _)| *name == kind.name) {
        Some((_, released)) => (*released).to_owned(),
        None => kind.name.to_snake_case(),
    }
}

fn entries<'a>(kind: &str, fields: &'a [Field]) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for field in fields {
        let path = &field.path;
        let exception = field.exception(kind, JSON_FIELDS);
        let key = match exception {
            Some(Json::Omit) => continue,
            Some(Json::Key(key)) => key,
            Some(Json::Message) => "message",
            Some(Json::OmitIfNone) | None => field.name.as_str(),
        };
        let statement = match exception {
            Some(Json::OmitIfNone) => format!("self.field_if_some({key:?}, {path})?;"),
            Some(Json::Message) => format!("self.entry({key:?}, {path}.to_string())?;"),
            _ => format!("self.field({key:?}, {path})?;"),
        };
        entries.push(Entry {
            field,
            key,
            statement,
        });
    }
    entries
}

fn statements(indent: &str, entries: &[Entry]) -> String {
    concat(entries, |entry| format!("{indent}{}\n", entry.statement))
}

fn arm(kind: &Kind, common: &[Entry]) -> Result<String> {
    let own = entries(&kind.name, &kind.fields);
    let mut keys = vec!["event"];
    keys.extend(common.iter().chain(&own).map(|entry| entry.key));
    check_unique(&kind.name, &keys, "JSON")?;

    let used: Vec<&Field> = own.iter().map(|entry| entry.field).collect();
    let body = statements("                ", &own);
    Ok(format!(
        "            {} => {{\n{body}            }}\n",
        kind.pattern(&used)
    ))
}

/// Makes an enum a string: its variant's name in snake case.
fn enum_value(item: &Enum) -> String {
    let name = &item.name;
    let mut arms = Vec::new();
    for variant in &item.variants {
        arms.push(format!(
            "Self::{} => {:?},",
            variant.name,
            variant.name.to_snake_case()
        ));
    }
    if item.is_non_exhaustive {
        arms.push("_ => \"other\",".to_owned());
    }
    let arms = prefixed("            ", &arms);
    format!(
        "
impl JsonValue for enfilade::{name} {{
    fn to_json<const N: usize>(self, _: &enfilade::Scene<N>) -> impl Serialize {{
        match self {{
{arms}        }}
    }}
}}
"
    )
}
