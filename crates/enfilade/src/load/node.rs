//! A tree of TOML values. Each knows its file and span, so tables from several files can be merged.

use std::collections::BTreeMap;

use super::cost;
use super::diagnostics::SourceSpan;

/// The keys whose table is one choice of an enum. `extends` does not merge two choices.
const CHOICE_KEYS: [&str; 2] = ["shape", "strategy"];
/// A key costs as much as one value for each run of this many bytes.
const KEY_BYTES_PER_VALUE: usize = 64;
/// Any text may be a formula, which compiles to about one value for each run of this many bytes.
const TEXT_BYTES_PER_VALUE: usize = 4;
/// The most characters of a text that a message quotes.
const MAX_QUOTED_CHARS: usize = 60;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub span: SourceSpan,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(super) enum Value {
    Text(String),
    Integer(i64),
    Float(f64),
    Boolean(bool),
    /// No key takes a date, so its value is not kept.
    Date,
    List(Vec<Node>),
    Table(Vec<Entry>),
}

/// One key of a table, with its value.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub key: String,
    pub key_span: SourceSpan,
    pub node: Node,
}

impl Entry {
    /// An entry whose key is not written in any file.
    pub fn new(key: String, node: Node) -> Self {
        Self {
            key,
            key_span: node.span,
            node,
        }
    }
}

impl Node {
    pub fn list(span: SourceSpan, items: Vec<Self>) -> Self {
        let value = Value::List(items);
        Self { span, value }
    }

    pub fn table(span: SourceSpan, entries: Vec<Entry>) -> Self {
        let value = Value::Table(entries);
        Self { span, value }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => &[],
        }
    }

    /// Empty unless it is a table.
    pub fn entries(&self) -> &[Entry] {
        match &self.value {
            Value::Table(entries) => entries,
            _ => &[],
        }
    }

    /// The values directly inside a list or a table.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let values = self.entries().iter().map(|entry| &entry.node);
        self.items().iter().chain(values)
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        let entry = self.entries().iter().find(|entry| entry.key == key)?;
        Some(&entry.node)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Value::Table(entries) = &mut self.value else {
            return None;
        };
        let entry = entries.iter_mut().find(|entry| entry.key == key)?;
        Some(&mut entry.node)
    }

    /// Adds a key to a table, or replaces its value.
    pub fn set(&mut self, key: &str, node: Self) {
        if let Value::Table(entries) = &mut self.value {
            entries.retain(|entry| entry.key != key);
            entries.push(Entry::new(key.to_owned(), node));
        }
    }

    /// The span of the value at a dotted path, or at as much of the path as exists.
    pub fn locate(&self, path: &str) -> SourceSpan {
        match self.follow(path) {
            Some((child, rest)) => child.locate(rest),
            None => self.span,
        }
    }

    /// The child that a dotted path starts with, and the rest of the path.
    fn follow<'a>(&self, path: &'a str) -> Option<(&Self, &'a str)> {
        if let Value::List(items) = &self.value {
            let (index, rest) = path.split_once('.').unwrap_or((path, ""));
            let index: usize = index.parse().ok()?;
            return Some((items.get(index)?, rest));
        }
        // A key can hold dots of its own, so take the longest that fits.
        let entries = self.entries().iter();
        let fitting = entries.filter_map(|entry| Some((&entry.node, strip_key(path, &entry.key)?)));
        fitting.min_by_key(|(_, rest)| rest.len())
    }

    /// The cost of copying or reading it, as a number of values at any depth.
    pub fn cost(&self) -> usize {
        let own = match &self.value {
            Value::Text(text) => 1 + text.len() / TEXT_BYTES_PER_VALUE,
            Value::Table(entries) => {
                let key_cost = |entry: &Entry| entry.key.len() / KEY_BYTES_PER_VALUE;
                cost::TABLE + entries.iter().map(key_cost).sum::<usize>()
            }
            _ => 1,
        };
        own + self.children().map(Self::cost).sum::<usize>()
    }

    /// Copies from `base` each key that this table lacks, and does the same for the tables that
    /// both have.
    pub fn inherit(&mut self, base: &Self) {
        let Value::Table(entries) = &mut self.value else {
            return;
        };
        let mut indices: BTreeMap<String, usize> = BTreeMap::new();
        for (index, entry) in entries.iter().enumerate() {
            indices.insert(entry.key.clone(), index);
        }
        for inherited in base.entries() {
            match indices.get(&inherited.key) {
                Some(_) if CHOICE_KEYS.contains(&inherited.key.as_str()) => {}
                Some(&index) => entries[index].node.inherit(&inherited.node),
                None => entries.push(inherited.clone()),
            }
        }
    }
}

/// The rest of a dotted path, if it starts with `key`.
fn strip_key<'a>(path: &'a str, key: &str) -> Option<&'a str> {
    let rest = path.strip_prefix(key)?;
    if rest.is_empty() {
        return Some(rest);
    }
    rest.strip_prefix('.')
}

impl Value {
    /// How a message refers to it.
    pub fn describe(&self) -> String {
        match self {
            Self::Text(text) => format!("\"{text:.MAX_QUOTED_CHARS$}\""),
            Self::Integer(integer) => integer.to_string(),
            Self::Float(float) => format!("{float:?}"),
            Self::Boolean(boolean) => boolean.to_string(),
            Self::Date => "a date".into(),
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
        }
    }
}
