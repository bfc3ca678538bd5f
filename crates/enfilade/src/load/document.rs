//! A file, with the tables of definitions of all that it includes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::files::Budget;
use super::node::{Entry, Node, Value};
use super::sources::{Sources, whole_file_error};
use crate::{Error, limits};

pub(super) const SECTIONS: [&str; 3] = ["projectile", "weapon", "pattern"];
const OTHER_KEYS: [&str; 10] = [
    "include", "world", "body", "wall", "force", "shot", "gun", "emitter", "clock", "wave",
];

/// A file with what it includes.
#[derive(Default)]
pub(super) struct Document {
    pub sources: Sources,
    /// By section and name.
    pub tables: BTreeMap<(&'static str, String), Node>,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    done: BTreeSet<PathBuf>,
    /// The values that `extends` and `call` have gone through.
    pub inherited: usize,
    /// The definitions that could not be read at all, and so are not checked further.
    pub unreadable: BTreeSet<(&'static str, String)>,
    /// The first file's other keys are a game's own, rather than a scene's.
    pub is_for_game: bool,
}

impl Document {
    /// Gives the file's top table.
    pub fn load(&mut self, path: &Path) -> Result<Node, Error> {
        let text = self
            .sources
            .files
            .read_text(path)
            .map_err(|message| whole_file_error(path, message))?;
        self.begin(path, &text)
    }

    /// As [`load`](Self::load), from text that includes no other file.
    pub fn load_text(&mut self, text: &str) -> Result<Node, Error> {
        let (files, path) = (&mut self.sources.files, Path::new("<text>"));
        files
            .count(path, Budget::Text, text.len())
            .map_err(|message| whole_file_error(path, message))?;
        files.is_detached = true;
        self.begin(path, text)
    }

    pub fn begin(&mut self, path: &Path, text: &str) -> Result<Node, Error> {
        self.gather(path, text).ok_or_else(|| {
            self.sources
                .verdict()
                .err()
                .unwrap_or(Error::Load(Vec::new()))
        })
    }

    /// Puts in the top table the definitions of all the files, in place of its own.
    pub fn merge_into(&mut self, root: &mut Node) {
        let mut tables = std::mem::take(&mut self.tables);
        for section in SECTIONS {
            let own = tables.extract_if(.., |(other, _), _| *other == section);
            let entries = own
                .map(|((_, key), node)| Entry {
                    key,
                    place: node.place,
                    node,
                })
                .collect();
            root.set(
                section,
                Node {
                    place: root.place,
                    value: Value::Table(entries),
                },
            );
        }
    }

    /// Gives `None` if this file, or one that it includes, cannot be parsed.
    fn gather(&mut self, path: &Path, text: &str) -> Option<Node> {
        let file = self.sources.add(path, text);
        let root = Node::parse(&mut self.sources, file)?;
        self.open.push(self.sources.files.identity(path));
        let mut is_whole = true;
        for entry in root.entries() {
            if let Some(section) = SECTIONS.into_iter().find(|&section| section == entry.key) {
                self.gather_section(section, &entry.node);
            } else if entry.key == "include" {
                let names = if let Value::List(names) = &entry.node.value {
                    names
                } else {
                    std::slice::from_ref(&entry.node)
                };
                is_whole &= names
                    .iter()
                    .filter(|name| self.include(name).is_none())
                    .count()
                    == 0;
            } else if !(OTHER_KEYS.contains(&entry.key.as_str()) || self.is_for_game && file == 0) {
                self.sources
                    .unknown_key(entry, SECTIONS.into_iter().chain(OTHER_KEYS));
            }
        }
        self.done.extend(self.open.pop());
        is_whole.then_some(root)
    }

    fn include(&mut self, name: &Node) -> Option<()> {
        if self.sources.is_full() {
            return None;
        }
        let written: String = self.sources.read(name, "include", &[])?;
        let found = self.sources.resolve(name.place, &written).and_then(|path| {
            let identity = self.sources.files.identity(&path);
            if let Some(first) = self.open.iter().position(|open| *open == identity) {
                let files = self.open[first..].iter().chain([&identity]);
                let names: Vec<_> = files
                    .map(|file| file.file_name().unwrap_or_default().to_string_lossy())
                    .collect();
                Err(format!(
                    "these files include each other in a loop: {}",
                    names.join(" → ")
                ))
            } else if self.open.len() >= limits::DEPTH {
                Err(format!(
                    "includes are nested past the limit of {}",
                    limits::DEPTH
                ))
            } else {
                let is_new = !self.done.contains(&identity);
                is_new
                    .then(|| Ok((self.sources.files.read_text(&path)?, path)))
                    .transpose()
            }
        });
        match found
            .map_err(|message| self.sources.fault(name.place, message))
            .ok()?
        {
            Some((text, path)) => self.gather(&path, &text).map(drop),
            None => Some(()),
        }
    }

    fn gather_section(&mut self, section: &'static str, node: &Node) {
        if !matches!(node.value, Value::Table(_)) {
            self.sources.fault(
                node.place,
                format!("each `{section}` needs a name, as in [{section}.name]"),
            );
        }
        for entry in node.entries() {
            self.sources.remember(&entry.key);
            if let Some(other) = self
                .tables
                .insert((section, entry.key.clone()), entry.node.clone())
            {
                let other = self.sources.path(other.place.file).display();
                self.sources.fault(
                    entry.place,
                    format!("the {section} `{}` is also defined in {other}", entry.key),
                );
            }
        }
    }
}
