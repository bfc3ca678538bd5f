//! Reads a document's definitions, each with what it extends.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::document::Document;
use super::node::Node;
#[cfg(feature = "bulletml")]
use super::{files::Budget, node::Value};
use crate::{Arsenal, BulletMl, Definitions, Error, Loader, PatternDef, limits};

impl Arsenal {
    /// Loads the definitions of a TOML file, and of those that it includes. A scene's placements are passed over.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Loader::new().arsenal(path)
    }

    /// As [`load`](Self::load), from text that includes no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut document = Document::default();
        document.load_text(text).and_then(|_| document.arsenal())
    }
}

impl Document {
    pub fn arsenal(&mut self) -> Result<Arsenal, Error> {
        let definitions = self.definitions();
        self.check(&definitions, None);
        self.sources
            .verdict()
            .map(|()| Arsenal(Arc::new(definitions)))
    }

    /// Fills in a definition's table from those that it extends.
    fn extended(&mut self, section: &'static str, name: &str) -> Option<Node> {
        let mut base = self.tables.get(&(section, name.to_owned()))?;
        let (mut whole, mut chain) = (base.clone(), vec![name.to_owned()]);
        while let Some(link) = base.get("extends") {
            let base_name: String = self.sources.read(link, "extends", &[])?;
            let is_loop = chain.contains(&base_name);
            chain.push(base_name.clone());
            let problem = match self.tables.get(&(section, base_name.clone())) {
                _ if is_loop => format!("these extend each other in a loop: {}", chain.join(" → ")),
                _ if chain.len() > limits::DEPTH => {
                    format!("`extends` is nested past the limit of {}", limits::DEPTH)
                }
                _ if self.inherited > limits::INHERITED => {
                    format!(
                        "`extends` copies more than the limit of {} values",
                        limits::INHERITED
                    )
                }
                Some(next) => {
                    self.inherited += next.count() + whole.count();
                    base = next;
                    whole.inherit(base);
                    continue;
                }
                None => {
                    let known = self
                        .tables
                        .keys()
                        .filter(|(other, _)| *other == section)
                        .map(|(_, name)| name.as_str());
                    Error::unknown(section, &base_name, known)
                        .within("extends")
                        .to_string()
                }
            };
            self.sources.fault(link.place, problem);
            return None;
        }
        Some(whole)
    }

    fn section<T: DeserializeOwned + Default>(
        &mut self,
        section: &'static str,
        also: &[&str],
    ) -> BTreeMap<String, T> {
        let names: Vec<String> = self
            .tables
            .keys()
            .filter(|key| key.0 == section)
            .map(|key| key.1.clone())
            .collect();
        let mut wholes = Vec::new();
        let mut read = |name: String| {
            let own = (section, name.clone());
            let is_derived = self.tables[&own].get("extends").is_some();
            let whole = if is_derived && !self.sources.is_full() {
                self.extended(section, &name)
            } else {
                None
            };
            let table = if is_derived {
                whole.as_ref()
            } else {
                self.tables.get(&own)
            };
            let table = table.filter(|_| !self.sources.is_full());
            let value = table
                .and_then(|table| self.sources.read(table, &format!("{section}.{name}"), also));
            if value.is_none() {
                self.unreadable.insert(own.clone());
            }
            wholes.extend(whole.map(|whole| (own, whole)));
            (name, value.unwrap_or_default())
        };
        let values = names.into_iter().map(&mut read).collect();
        self.tables.extend(wholes);
        values
    }

    /// Reads every definition. One that cannot be read is left at its default, so that its name still resolves.
    pub fn definitions(&mut self) -> Definitions {
        let (projectiles, weapons) = (
            self.section("projectile", &["extends"]),
            self.section("weapon", &["extends"]),
        );
        let mut patterns: BTreeMap<String, PatternDef> =
            self.section("pattern", &["extends", "bulletml"]);
        for (name, pattern) in &mut patterns {
            let key = ("pattern", name.clone());
            if let Some(path) = self
                .tables
                .get(&key)
                .and_then(|table| table.get("bulletml"))
                .cloned()
            {
                pattern.bulletml = self.bulletml(name, &path);
                self.unreadable
                    .extend(pattern.bulletml.is_none().then_some(key));
            }
        }
        self.limit_parameters(&mut patterns);
        Definitions {
            projectiles,
            weapons,
            patterns,
        }
    }

    /// Each call is compiled with all of its pattern's parameters, which a small file could make very many.
    fn limit_parameters(&mut self, patterns: &mut BTreeMap<String, PatternDef>) {
        fn passed(node: &Node, patterns: &BTreeMap<String, PatternDef>) -> usize {
            let callee = node.get("call").and_then(|name| patterns.get(name.text()?));
            let inner: usize = node.children().map(|child| passed(child, patterns)).sum();
            inner + callee.map_or(0, |callee| callee.parameters.len())
        }
        for ((section, name), table) in &self.tables {
            self.inherited += passed(table, patterns);
            let own = patterns.get(name).filter(|_| *section == "pattern");
            let problem = if own.is_some_and(|own| own.parameters.len() > limits::PARAMETERS) {
                format!("a pattern is limited to {} parameters", limits::PARAMETERS)
            } else if self.inherited > limits::INHERITED {
                format!(
                    "`call` and `extends` copy more than the limit of {} values",
                    limits::INHERITED
                )
            } else {
                continue;
            };
            self.sources.fault(table.place, problem);
            // Its calls cannot be compiled, and without their parameters would only give faults that mislead.
            self.sources.stop();
            return patterns.clear();
        }
    }

    #[cfg(feature = "bulletml")]
    fn bulletml(&mut self, pattern: &str, name: &Node) -> Option<BulletMl> {
        let written: String = self
            .sources
            .read(name, "bulletml", &[])
            .filter(|_| !self.sources.is_full())?;
        let read = self
            .sources
            .resolve(name.place, &written)
            .and_then(|path| self.read_bulletml(pattern, &path));
        read.map_err(|message| self.sources.fault(name.place, message))
            .ok()?
    }

    /// The pattern's `bulletml` becomes a list of the file's elements, so that a path can lead to each.
    #[cfg(feature = "bulletml")]
    pub fn read_bulletml(
        &mut self,
        pattern: &str,
        path: &Path,
    ) -> Result<Option<BulletMl>, String> {
        let bytes = self.sources.files.read(path, Budget::Text)?;
        let Some((bulletml, places)) = self.sources.parse_bulletml(path, &bytes)? else {
            return Ok(None);
        };
        if let Some(table) = self.tables.get_mut(&("pattern", pattern.to_owned())) {
            let elements = places.into_iter().map(|place| Node {
                place,
                value: Value::List(Vec::new()),
            });
            table.set(
                "bulletml",
                Node {
                    place: table.locate("bulletml"),
                    value: Value::List(elements.collect()),
                },
            );
        }
        Ok(Some(bulletml))
    }

    #[cfg(not(feature = "bulletml"))]
    fn bulletml(&mut self, _: &str, name: &Node) -> Option<BulletMl> {
        self.sources.fault(
            name.place,
            "BulletML needs the `bulletml` feature of the `enfilade` crate",
        );
        None
    }

    pub fn check(&mut self, definitions: &Definitions, dimensions: Option<usize>) {
        for (section, name, faults) in definitions.faults_by_name(dimensions) {
            let key = (section, name.to_owned());
            if let Some(node) = self
                .tables
                .get(&key)
                .filter(|_| !self.unreadable.contains(&key))
            {
                self.sources.report(node, faults);
            }
            if self.sources.is_full() {
                break;
            }
        }
    }
}
