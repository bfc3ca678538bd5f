//! Translates between the catalog's numbers and addresses, and the names and paths that are stored.

use std::collections::BTreeMap;

use super::stored::{DefinitionId, ScriptBody, ScriptId};
use crate::defs::pattern::program::Program;
use crate::defs::{Catalog, Revision};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Name<'a> {
    Projectile(DefinitionId),
    Weapon(DefinitionId),
    Script(ScriptId),
    /// A path in the program of this number.
    Path(u32, &'a str),
}

/// A program, and the definition that it was compiled from.
pub(super) struct ScriptEntry<'a> {
    pub id: ScriptId,
    pub body: ScriptBody<'a>,
    pub program: &'a Program,
}

#[derive(Default)]
pub(super) struct Directory<'a> {
    /// These three are by number.
    pub projectiles: Vec<DefinitionId>,
    pub weapons: Vec<DefinitionId>,
    pub scripts: Vec<ScriptEntry<'a>>,
    /// The number of each definition, and the address of each path.
    numbers: BTreeMap<Name<'a>, u32>,
}

impl<'a> Directory<'a> {
    pub fn new<const N: usize>(catalog: &'a Catalog<N>) -> Self {
        Self::with_indexes(catalog, &mut (0..))
    }

    /// For a catalog whose revisions go by these indexes in what is stored.
    pub fn with_indexes<const N: usize>(
        catalog: &'a Catalog<N>,
        indexes: &mut dyn Iterator<Item = u32>,
    ) -> Self {
        let mut directory = Self::default();
        let revisions = catalog.revisions.iter().zip(&catalog.revision_ends);
        for (index, ((_, revision), end)) in indexes.zip(revisions) {
            let id = |name| DefinitionId {
                revision: index,
                name,
            };
            let kinds = &catalog.kinds[directory.projectiles.len()..end.kinds];
            let weapons = &catalog.weapons[directory.weapons.len()..end.weapons];
            directory
                .projectiles
                .extend(kinds.iter().map(|kind| id(kind.id.0)));
            directory
                .weapons
                .extend(weapons.iter().map(|weapon| id(weapon.id.0)));

            // The catalog compiles a revision's patterns in order, and then its timelines.
            if let Revision::Arsenal(definitions) = revision {
                for pattern in definitions.patterns.values() {
                    let program = catalog.program(directory.scripts.len() as u32);
                    let id = ScriptId::Pattern(id(program.name));
                    let body = ScriptBody::of_pattern(pattern);
                    directory.scripts.push(ScriptEntry { id, body, program });
                }
            }
            for kind in kinds {
                let Some(number) = kind.timeline else {
                    continue;
                };
                debug_assert_eq!(number as usize, directory.scripts.len());
                directory.scripts.push(ScriptEntry {
                    id: ScriptId::Timeline(id(kind.id.0)),
                    body: ScriptBody::Steps(&kind.def.timeline),
                    program: catalog.program(number),
                });
            }
        }
        debug_assert_eq!(directory.scripts.len(), catalog.programs.len());
        directory
    }

    /// Makes the look-ups by name work, which only restoring needs.
    pub fn with_numbers(mut self) -> Self {
        for (number, &id) in (0..).zip(&self.projectiles) {
            self.numbers.insert(Name::Projectile(id), number);
        }
        for (number, &id) in (0..).zip(&self.weapons) {
            self.numbers.insert(Name::Weapon(id), number);
        }
        for (number, script) in (0..).zip(&self.scripts) {
            self.numbers.insert(Name::Script(script.id), number);
            for point in &script.program.resume_points {
                self.numbers
                    .insert(Name::Path(number, &point.path), point.address);
            }
        }
        self
    }

    pub fn kind_number(&self, id: DefinitionId) -> Option<u32> {
        self.numbers.get(&Name::Projectile(id)).copied()
    }

    pub fn weapon_number(&self, id: DefinitionId) -> Option<u32> {
        self.numbers.get(&Name::Weapon(id)).copied()
    }

    pub fn program_number(&self, id: ScriptId) -> Option<u32> {
        self.numbers.get(&Name::Script(id)).copied()
    }

    pub fn address(&self, program: u32, path: &str) -> Option<u32> {
        self.numbers.get(&Name::Path(program, path)).copied()
    }
}
