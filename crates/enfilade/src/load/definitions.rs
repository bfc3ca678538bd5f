//! Reads a document's definitions, each with the keys of those that it extends.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::document::{BulletMlFile, Document, Section};
use super::node::Node;
use crate::{Arsenal, BulletMl, Definitions, Error, Loader, PatternDef, limits};

impl Arsenal {
    /// Loads the definitions in a TOML file and in the files that it includes. If the file is a
    /// scene, its placements are ignored.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # std::env::set_current_dir(&folder)?;
    /// std::fs::write("weapons.toml", "[projectile.slug]\ndamage = 40")?;
    ///
    /// let arsenal = enfilade::Arsenal::load("weapons.toml")?;
    /// assert_eq!(arsenal.definitions().projectiles["slug"].damage, 40.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if a file cannot be read, has faults, or passes one of the [`limits`].
    /// The error lists each fault with its file, line and column.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        load_file(path.as_ref())
    }

    /// Loads the definitions in TOML text.
    ///
    /// ```
    /// use enfilade::Arsenal;
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.slug = { damage = 40 }
    ///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.1 }",
    /// )?;
    /// assert!(arsenal.weapon("rifle").is_ok());
    ///
    /// let typo = Arsenal::from_toml("projectile.slug.damge = 40").unwrap_err();
    /// assert!(typo.to_string().contains("did you mean `damage`?"));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`], as [`load`](Self::load) does. Text cannot name another file, so
    /// `include` and `bulletml` are faults here. To use them with no disk, see
    /// [`Loader::with_file`].
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut document = Document::default();
        document.load_text(text)?;
        document.arsenal()
    }
}

fn load_file(path: &Path) -> Result<Arsenal, Error> {
    Loader::new().arsenal(path)
}

impl Document {
    pub fn arsenal(&mut self) -> Result<Arsenal, Error> {
        let definitions = self.read_definitions();
        self.check_definitions(&definitions, None);
        self.finish_arsenal(definitions)
    }

    /// Fails if any fault has been logged. The definitions must have been checked.
    pub fn finish_arsenal(&self, definitions: Definitions) -> Result<Arsenal, Error> {
        self.sources.result()?;
        Ok(Arsenal(Arc::new(definitions)))
    }

    /// Reads every definition. One that cannot be read is left at its default, so that the others
    /// can still name it.
    pub fn read_definitions(&mut self) -> Definitions {
        let projectiles = self.read_section(Section::Projectile, &["extends"]);
        let weapons = self.read_section(Section::Weapon, &["extends"]);
        let mut patterns = self.read_section(Section::Pattern, &["extends", "bulletml"]);
        self.read_bulletml_files(&mut patterns);
        self.limit_parameters(&mut patterns);
        Definitions {
            projectiles,
            weapons,
            patterns,
        }
    }

    /// Logs the faults that the library's own checks find. `dimensions` is the world's, if known.
    pub fn check_definitions(&mut self, definitions: &Definitions, dimensions: Option<usize>) {
        for (key, name, faults) in definitions.faults_by_name(dimensions) {
            if let Some(section) = Section::from_key(key)
                && let Some(table) = self.tables[section as usize].get(name)
                && !table.is_unreadable
            {
                self.sources.report(&table.node, faults);
            }
            if self.sources.is_full() {
                break;
            }
        }
    }

    fn read_section<T: DeserializeOwned + Default>(
        &mut self,
        section: Section,
        caller_keys: &[&str],
    ) -> BTreeMap<String, T> {
        self.apply_extends(section);
        let mut definitions = BTreeMap::new();
        for (name, table) in &mut self.tables[section as usize] {
            let mut definition = None;
            if !table.is_unreadable && !self.sources.is_full() {
                let path = format!("{}.{name}", section.key());
                definition = self.sources.read(&table.node, &path, caller_keys);
            }
            table.is_unreadable = definition.is_none();
            definitions.insert(name.clone(), definition.unwrap_or_default());
        }
        definitions
    }

    /// Gives each table of a section the keys of those that it extends.
    fn apply_extends(&mut self, section: Section) {
        let mut names = Vec::new();
        for (name, table) in &self.tables[section as usize] {
            if table.node.get("extends").is_some() {
                names.push(name.clone());
            }
        }
        // Each chain is followed through the tables as they were written, so none changes yet.
        let mut results = Vec::new();
        for name in &names {
            results.push(self.extended_table(section, name));
        }
        for (name, result) in names.iter().zip(results) {
            let Some(table) = self.tables[section as usize].get_mut(name) else {
                continue;
            };
            match result {
                Some(node) => table.node = node,
                None => table.is_unreadable = true,
            }
        }
    }

    /// A definition's table, with the keys of each table up its chain of `extends`.
    fn extended_table(&mut self, section: Section, name: &str) -> Option<Node> {
        if self.sources.is_full() {
            return None;
        }
        let tables = &self.tables[section as usize];
        let mut base = &tables.get(name)?.node;
        let mut extended = base.clone();
        let mut chain = vec![name.to_owned()];
        while let Some(link) = base.get("extends") {
            let base_name: String = self.sources.read(link, "extends", &[])?;
            chain.push(base_name.clone());
            let checked = check_chain(&chain, self.copied_values);
            self.sources.ok_or_fault(link.span, checked)?;
            let Some(table) = tables.get(&base_name) else {
                let known = tables.keys().map(String::as_str);
                let error = Error::unknown(section.key(), &base_name, known).within("extends");
                self.sources.fault(link.span, error.to_string());
                return None;
            };
            base = &table.node;
            self.copied_values += base.cost() + extended.cost();
            extended.inherit(base);
        }
        Some(extended)
    }

    fn read_bulletml_files(&mut self, patterns: &mut BTreeMap<String, PatternDef>) {
        for (name, pattern) in patterns {
            let table = self.tables[Section::Pattern as usize].get(name);
            let Some(node) = table.and_then(|table| table.node.get("bulletml")) else {
                continue;
            };
            let node = node.clone();
            let file = self.read_named_bulletml(&node);
            pattern.bulletml = self.attach_bulletml(name, file);
        }
    }

    /// Reads the file that a pattern's `bulletml` key names.
    fn read_named_bulletml(&mut self, node: &Node) -> Option<BulletMlFile> {
        let name: String = self.sources.read(node, "bulletml", &[])?;
        if self.sources.is_full() {
            return None;
        }
        let path = self.sources.resolve(node.span, &name);
        let path = self.sources.ok_or_fault(node.span, path)?;
        let file = match self.read_bulletml {
            Some(read) => read(&mut self.sources, &path),
            None => Err("BulletML needs the `bulletml` feature of the `enfilade` crate".into()),
        };
        self.sources.ok_or_fault(node.span, file)?
    }

    /// Replaces a pattern's `bulletml` key with a list of the file's elements, so that a path can
    /// lead to each of them. With no file, the pattern is unreadable.
    pub fn attach_bulletml(
        &mut self,
        pattern: &str,
        file: Option<BulletMlFile>,
    ) -> Option<BulletMl> {
        let table = self.tables[Section::Pattern as usize].get_mut(pattern)?;
        let Some(file) = file else {
            table.is_unreadable = true;
            return None;
        };
        let elements = file.spans.iter().map(|&span| Node::list(span, Vec::new()));
        let list = Node::list(table.node.locate("bulletml"), elements.collect());
        table.node.set("bulletml", list);
        Some(file.document)
    }

    /// Each `call` is compiled with all of its pattern's parameters, so a small file could make
    /// very many.
    fn limit_parameters(&mut self, patterns: &mut BTreeMap<String, PatternDef>) {
        for section in [Section::Pattern, Section::Projectile, Section::Weapon] {
            for (name, table) in &self.tables[section as usize] {
                self.copied_values += count_passed_parameters(&table.node, patterns);
                let declared = match section {
                    Section::Pattern => patterns[name].parameters.len(),
                    _ => 0,
                };
                if let Err(message) = check_parameters(declared, self.copied_values) {
                    self.sources.fault(table.node.span, message);
                    // The calls cannot be compiled, and checking them without their patterns would
                    // only give faults that mislead.
                    self.sources.stop();
                    patterns.clear();
                    return;
                }
            }
        }
    }
}

/// Checks a chain of `extends` before its last link is followed.
fn check_chain(chain: &[String], copied_values: usize) -> Result<(), String> {
    if let Some((last, earlier)) = chain.split_last()
        && earlier.contains(last)
    {
        let chain = chain.join(" → ");
        return Err(format!("these extend each other in a loop: {chain}"));
    }
    if chain.len() > limits::DEPTH {
        let limit = limits::DEPTH;
        return Err(format!("`extends` is nested past the limit of {limit}"));
    }
    if copied_values > limits::INHERITED {
        return Err(format!(
            "`extends` copies more than the limit of {} values",
            limits::INHERITED
        ));
    }
    Ok(())
}

fn check_parameters(declared: usize, copied_values: usize) -> Result<(), String> {
    if declared > limits::PARAMETERS {
        let limit = limits::PARAMETERS;
        return Err(format!("a pattern is limited to {limit} parameters"));
    }
    if copied_values > limits::INHERITED {
        return Err(format!(
            "`call` and `extends` copy more than the limit of {} values",
            limits::INHERITED
        ));
    }
    Ok(())
}

/// The number of parameters that all the `call` steps in a node pass.
fn count_passed_parameters(node: &Node, patterns: &BTreeMap<String, PatternDef>) -> usize {
    let callee = node.get("call").and_then(|name| patterns.get(name.text()?));
    let mut count = callee.map_or(0, |callee| callee.parameters.len());
    for child in node.children() {
        count += count_passed_parameters(child, patterns);
    }
    count
}
