//! A TOML file and all that it includes, with their tables of definitions collected by name.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::diagnostics::{SourceSpan, whole_file_error};
use super::files::{Files, TEXT_PATH};
use super::node::{Entry, Node, Value};
use super::sources::Sources;
use super::syntax;
use crate::{BulletMl, Error, limits};

/// The top-level keys of a scene that hold no definitions.
const SCENE_KEYS: [&str; 10] = [
    "include", "world", "body", "wall", "force", "shot", "gun", "emitter", "clock", "wave",
];

/// A top-level table that holds definitions by name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Projectile,
    Weapon,
    Pattern,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Projectile, Self::Weapon, Self::Pattern];

    pub fn key(self) -> &'static str {
        match self {
            Self::Projectile => "projectile",
            Self::Weapon => "weapon",
            Self::Pattern => "pattern",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|section| section.key() == key)
    }
}

/// The table of one definition.
pub(super) struct DefinitionTable {
    pub node: Node,
    /// It could not be read at all, so checking it would only give faults that mislead.
    pub is_unreadable: bool,
}

/// A BulletML document that has been read from a file.
pub(super) struct BulletMlFile {
    pub document: BulletMl,
    /// The span of each element, in document order.
    pub spans: Vec<SourceSpan>,
}

/// Reads a BulletML file. An error is a fault of the file as a whole. `None` means that faults
/// inside it have been logged.
pub(super) type ReadBulletMl = fn(&mut Sources, &Path) -> Result<Option<BulletMlFile>, String>;

#[derive(Default)]
pub(super) struct Document {
    pub sources: Sources,
    /// Indexed by [`Section`], and then by name.
    pub tables: [BTreeMap<String, DefinitionTable>; 3],
    /// How much of [`limits::INHERITED`] has been used.
    pub copied_values: usize,
    /// The first file's other keys are a game's own, and not a scene's.
    pub has_game_keys: bool,
    /// Only a load that can read files sets this. So a program that loads nothing but text links
    /// no XML parser and no tables of encodings.
    pub read_bulletml: Option<ReadBulletMl>,
    /// The files that are being read, outermost first.
    include_stack: Vec<PathBuf>,
    /// The files that have been read to the end.
    included: BTreeSet<PathBuf>,
}

impl Document {
    /// A document that can read files. The default one can only be given text.
    pub fn with_files(files: Files) -> Self {
        let mut document = Self::default();
        document.sources.files = files;
        #[cfg(feature = "bulletml")]
        {
            document.read_bulletml = Some(super::xml::read_file);
        }
        document
    }

    /// Reads a file and what it includes, and gives the file's top table.
    pub fn load(&mut self, path: &Path) -> Result<Node, Error> {
        let text = self.sources.files.read_text(path);
        let text = text.map_err(|message| whole_file_error(path, message))?;
        self.parse(path, &text)
    }

    /// As [`load`](Self::load), from text that can name no other file.
    pub fn load_text(&mut self, text: &str) -> Result<Node, Error> {
        match self.sources.files.admit_text(text) {
            Ok(path) => self.parse(path, text),
            Err(message) => Err(whole_file_error(Path::new(TEXT_PATH), message)),
        }
    }

    /// As [`load`](Self::load), from the file's text.
    pub fn parse(&mut self, path: &Path, text: &str) -> Result<Node, Error> {
        let root = self.add_file(path, text);
        root.ok_or_else(|| self.sources.error())
    }

    /// Moves the definitions of all the files into a top table, in place of its own.
    pub fn move_definitions_into(&mut self, root: &mut Node) {
        for section in Section::ALL {
            let mut entries = Vec::new();
            for (name, table) in std::mem::take(&mut self.tables[section as usize]) {
                entries.push(Entry::new(name, table.node));
            }
            root.set(section.key(), Node::table(root.span, entries));
        }
    }

    /// Gives `None` if this file, or one that it includes, cannot be parsed.
    fn add_file(&mut self, path: &Path, text: &str) -> Option<Node> {
        let takes_any_key = self.has_game_keys && self.include_stack.is_empty();
        let file = self.sources.map.add(path, text);
        let root = syntax::parse(&mut self.sources, file)?;

        let canonical = self.sources.files.canonical(path);
        self.include_stack.push(canonical.clone());
        let mut is_complete = true;
        for entry in root.entries() {
            if let Some(section) = Section::from_key(&entry.key) {
                self.add_section(section, &entry.node);
            } else if entry.key == "include" {
                is_complete &= self.include_all(&entry.node);
            } else if !takes_any_key && !SCENE_KEYS.contains(&entry.key.as_str()) {
                let known = Section::ALL.map(Section::key).into_iter().chain(SCENE_KEYS);
                self.sources.report_unknown_key(entry, known);
            }
        }
        self.include_stack.pop();
        self.included.insert(canonical);
        is_complete.then_some(root)
    }

    /// Follows one name or a list of them, and says whether every file could be parsed.
    fn include_all(&mut self, names: &Node) -> bool {
        let names = match &names.value {
            Value::List(names) => names,
            _ => std::slice::from_ref(names),
        };
        let mut is_complete = true;
        for name in names {
            is_complete &= self.include(name);
        }
        is_complete
    }

    fn include(&mut self, node: &Node) -> bool {
        if self.sources.is_full() {
            return false;
        }
        let Some(name) = self.sources.read::<String>(node, "include", &[]) else {
            return false;
        };
        let added = self.add_included_file(node.span, &name);
        self.sources.ok_or_fault(node.span, added).unwrap_or(false)
    }

    /// Says whether the file could be parsed. An error is a fault of the line that includes it.
    fn add_included_file(&mut self, span: SourceSpan, name: &str) -> Result<bool, String> {
        let path = self.sources.resolve(span, name)?;
        let canonical = self.sources.files.canonical(&path);
        self.check_nesting(&canonical)?;
        if self.included.contains(&canonical) {
            return Ok(true);
        }
        let text = self.sources.files.read_text(&path)?;
        Ok(self.add_file(&path, &text).is_some())
    }

    fn check_nesting(&self, next: &PathBuf) -> Result<(), String> {
        let stack = &self.include_stack;
        if let Some(first) = stack.iter().position(|open| open == next) {
            let mut names = Vec::new();
            for path in stack[first..].iter().chain([next]) {
                names.push(path.file_name().unwrap_or_default().display().to_string());
            }
            let names = names.join(" → ");
            return Err(format!("these files include each other in a loop: {names}"));
        }
        if stack.len() >= limits::DEPTH {
            let limit = limits::DEPTH;
            return Err(format!("includes are nested past the limit of {limit}"));
        }
        Ok(())
    }

    fn add_section(&mut self, section: Section, node: &Node) {
        let key = section.key();
        let Value::Table(entries) = &node.value else {
            let message = format!("each `{key}` needs a name, as in [{key}.name]");
            self.sources.fault(node.span, message);
            return;
        };
        for entry in entries {
            let name = &entry.key;
            self.sources.remember_name(name);
            let table = DefinitionTable {
                node: entry.node.clone(),
                is_unreadable: false,
            };
            if let Some(earlier) = self.tables[section as usize].insert(name.clone(), table) {
                let path = self.sources.map.path(earlier.node.span.file).display();
                let message = format!("the {key} `{name}` is also defined in {path}");
                self.sources.fault(entry.key_span, message);
            }
        }
    }
}
