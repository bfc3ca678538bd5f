//! A TOML document whose values know their file as well as their span, so that tables from several can be merged.

use std::collections::BTreeMap;

use toml::Spanned;
use toml::de::DeValue;

use super::sources::{Place, Sources};
use super::{syntax, weight};
use crate::limits;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub place: Place,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Date,
    List(Vec<Node>),
    Table(Vec<Entry>),
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub place: Place,
    pub node: Node,
}

impl Node {
    /// Parses a file that `sources` holds. Faults of syntax give `None`.
    pub fn parse(sources: &mut Sources, file: u32) -> Option<Self> {
        let text = sources.text(file).to_owned();
        let table = syntax::parse(sources, file, &text)?;
        Some(Self::convert(
            Spanned::new(0..0, DeValue::Table(table)),
            sources,
            file,
        ))
    }

    fn convert(value: Spanned<DeValue<'_>>, sources: &mut Sources, file: u32) -> Self {
        let place = Place::new(file, value.span());
        let value = match value.into_inner() {
            DeValue::String(text) => {
                _ = sources
                    .check_spelling(&text)
                    .map_err(|problem| sources.fault(place, problem));
                sources.remember(&text);
                Value::Text(text.into_owned())
            }
            DeValue::Integer(integer) => i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or_else(
                    |_| Value::Float(integer.as_str().parse().unwrap_or(f64::INFINITY)),
                    Value::Integer,
                ),
            DeValue::Float(float) => Value::Float(float.as_str().parse().unwrap_or(f64::NAN)),
            DeValue::Boolean(boolean) => Value::Boolean(boolean),
            DeValue::Datetime(_) => Value::Date,
            DeValue::Array(items) => Value::List(
                items
                    .into_iter()
                    .map(|item| Self::convert(item, sources, file))
                    .collect(),
            ),
            DeValue::Table(table) => {
                let mut entries = Vec::with_capacity(table.len());
                for (key, value) in table {
                    let (place, key) =
                        (Place::new(file, key.span()), key.into_inner().into_owned());
                    _ = sources
                        .check_spelling(&key)
                        .map_err(|problem| sources.fault(place, problem));
                    if key.len() > limits::NAME_BYTES {
                        sources.fault(
                            place,
                            format!("a name is limited to {} bytes", limits::NAME_BYTES),
                        );
                    } else {
                        entries.push(Entry {
                            key,
                            place,
                            node: Self::convert(value, sources, file),
                        });
                    }
                }
                Value::Table(entries)
            }
        };
        Self { place, value }
    }

    pub fn entries(&self) -> &[Entry] {
        if let Value::Table(entries) = &self.value {
            entries
        } else {
            &[]
        }
    }

    /// The values in it, if it is a list or a table.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let items = if let Value::List(items) = &self.value {
            &items[..]
        } else {
            &[]
        };
        items
            .iter()
            .chain(self.entries().iter().map(|entry| &entry.node))
    }

    /// Adds a key to a table, or replaces its value.
    pub fn set(&mut self, key: &str, node: Self) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|entry| entry.key != key);
            entries.push(Entry {
                key: key.to_owned(),
                place: node.place,
                node,
            });
        }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries()
            .iter()
            .find(|entry| entry.key == key)
            .map(|entry| &entry.node)
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value {
            Some(text)
        } else {
            None
        }
    }

    /// The place of the value at a dotted path, or of as much of the path as there is.
    pub fn locate(&self, path: &str) -> Place {
        let rest_after = |key: &str| {
            path.strip_prefix(key)
                .and_then(|rest| rest.strip_prefix('.').or(rest.is_empty().then_some("")))
        };
        let next = match &self.value {
            Value::Table(entries) => {
                let matches = entries
                    .iter()
                    .filter_map(|entry| Some((&entry.node, rest_after(&entry.key)?)));
                matches.min_by_key(|(_, rest)| rest.len())
            }
            Value::List(items) => {
                let (index, rest) = path.split_once('.').unwrap_or((path, ""));
                index
                    .parse()
                    .ok()
                    .and_then(|index: usize| Some((items.get(index)?, rest)))
            }
            _ => None,
        };
        next.map_or(self.place, |(node, rest)| node.locate(rest))
    }

    /// The values in it, at any depth. Tables, and long text and keys, count as several: any text
    /// may be a formula, which compiles to a value for every few bytes.
    pub fn count(&self) -> usize {
        let keys: usize = self
            .entries()
            .iter()
            .map(|entry| entry.key.len() / 64)
            .sum();
        let own = if let Value::Table(_) = self.value {
            weight::TABLE
        } else {
            1
        };
        own + keys
            + self.text().map_or(0, |text| text.len() / 4)
            + self.children().map(Self::count).sum::<usize>()
    }

    /// Takes from `base` each key that this table lacks, and does the same for the tables in both.
    pub fn inherit(&mut self, base: &Self) {
        let Value::Table(entries) = &mut self.value else {
            return;
        };
        let own: BTreeMap<String, usize> = entries
            .iter()
            .map(|entry| entry.key.clone())
            .zip(0..)
            .collect();
        for inherited in base.entries() {
            match own.get(&inherited.key) {
                // Each of these is one choice, not a set of keys.
                Some(_) if ["shape", "strategy"].contains(&inherited.key.as_str()) => {}
                Some(&index) => entries[index].node.inherit(&inherited.node),
                None => entries.push(inherited.clone()),
            }
        }
    }
}

impl Value {
    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) => format!("\"{}\"", text.chars().take(60).collect::<String>()),
            Self::Integer(integer) => integer.to_string(),
            Self::Float(float) => format!("{float:?}"),
            Self::Boolean(boolean) => boolean.to_string(),
            Self::Date => "a date".into(),
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
        }
    }
}
