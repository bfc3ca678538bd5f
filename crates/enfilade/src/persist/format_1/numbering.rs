//! How format 1 numbered definitions.
//!
//! It kept three lists: projectiles, weapons and programs. Each revision added to their ends. An
//! arsenal added its definitions in the order of their names, and its programs were its patterns
//! and then its projectiles' timelines.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::addresses::{self, Paths};
use crate::defs::ProjectileDef;
use crate::persist::format_2::{DefinitionId, Revision, ScriptBody, ScriptId};
use crate::tag::Tag;

#[derive(Clone, Copy)]
enum List {
    Projectiles,
    Weapons,
    Programs,
}

/// What one revision added to each list.
#[derive(Default)]
pub(super) struct Additions<'a> {
    /// By [`List`].
    names: [Vec<Tag>; 3],
    bodies: Vec<ScriptBody<'a>>,
    /// Its first programs are these patterns. Each has the number of its parameters.
    patterns: BTreeMap<&'a str, usize>,
}

impl<'a> Additions<'a> {
    pub fn new(revision: &'a Revision) -> Self {
        let mut additions = Self::default();
        match revision {
            Revision::Arsenal(definitions) => {
                for (name, pattern) in &definitions.patterns {
                    additions.patterns.insert(name, pattern.parameters.len());
                    additions.add(List::Programs, name);
                    additions.bodies.push(ScriptBody::of_pattern(pattern));
                }
                for (name, projectile) in &definitions.projectiles {
                    additions.add_projectile(name, projectile);
                }
                for name in definitions.weapons.keys() {
                    additions.add(List::Weapons, name);
                }
            }
            Revision::DerivedWeapon(derived) => {
                if let Some(projectile) = &derived.projectile {
                    additions.add_projectile(&derived.weapon.projectile, projectile);
                }
                additions.add(List::Weapons, &derived.name);
            }
        }
        additions
    }

    fn add(&mut self, list: List, name: &str) {
        self.names[list as usize].push(name.into());
    }

    fn add_projectile(&mut self, name: &str, projectile: &'a ProjectileDef) {
        self.add(List::Projectiles, name);
        if !projectile.timeline.is_empty() {
            self.add(List::Programs, name);
            self.bodies.push(ScriptBody::Steps(&projectile.timeline));
        }
    }
}

/// The three lists of one stored world.
pub(super) struct Numbering<'a> {
    revisions: Vec<&'a Additions<'a>>,
    /// For each revision, the length of each list before it.
    starts: Vec<[usize; 3]>,
    /// By program, for those that have been asked about.
    paths: BTreeMap<u32, Paths>,
}

/// A place in a definition.
pub(super) struct ScriptPlace<'a> {
    pub definition: ScriptId,
    pub body: ScriptBody<'a>,
    pub path: String,
}

impl<'a> Numbering<'a> {
    pub fn new(revisions: Vec<&'a Additions<'a>>) -> Self {
        let mut starts = Vec::with_capacity(revisions.len());
        let mut lengths = [0usize; 3];
        for revision in &revisions {
            starts.push(lengths);
            for (length, names) in lengths.iter_mut().zip(&revision.names) {
                *length = length.saturating_add(names.len());
            }
        }
        Self {
            revisions,
            starts,
            paths: BTreeMap::new(),
        }
    }

    /// A definition, and its index among those that its revision added to the list.
    fn find(&self, list: List, number: u32) -> Option<(DefinitionId, usize)> {
        let (list, number) = (list as usize, number as usize);
        let later = self.starts.partition_point(|starts| starts[list] <= number);
        let revision = later.checked_sub(1)?;
        let index = number - self.starts[revision][list];
        let name = *self.revisions[revision].names[list].get(index)?;
        Some((
            DefinitionId {
                revision: revision as u32,
                name,
            },
            index,
        ))
    }

    pub fn projectile(&self, number: u32) -> Option<DefinitionId> {
        Some(self.find(List::Projectiles, number)?.0)
    }

    pub fn weapon(&self, number: u32) -> Option<DefinitionId> {
        Some(self.find(List::Weapons, number)?.0)
    }

    pub fn program(&self, number: u32) -> Option<(ScriptId, ScriptBody<'a>)> {
        let (id, index) = self.find(List::Programs, number)?;
        let additions = self.revisions[id.revision as usize];
        let id = if index < additions.patterns.len() {
            ScriptId::Pattern(id)
        } else {
            ScriptId::Timeline(id)
        };
        Some((id, additions.bodies[index]))
    }

    /// `None` if no thread could have waited at that address.
    pub fn place(&mut self, program: u32, address: u32) -> Option<ScriptPlace<'a>> {
        let (definition, body) = self.program(program)?;
        if let Entry::Vacant(unknown) = self.paths.entry(program) {
            let (key, id) = match definition {
                ScriptId::Pattern(id) => ("steps", id),
                ScriptId::Timeline(id) => ("timeline", id),
            };
            // A call was to the newest pattern of its name at the time.
            let earlier = &self.revisions[..=id.revision as usize];
            let parameter_count = |name: &str| {
                let newest = earlier
                    .iter()
                    .rev()
                    .find_map(|revision| revision.patterns.get(name));
                newest.copied().unwrap_or(0)
            };
            unknown.insert(match body {
                ScriptBody::Steps(steps) => addresses::in_steps(key, steps, &parameter_count),
                ScriptBody::BulletMl(elements) => addresses::in_bulletml(elements),
            });
        }
        let path = self.paths[&program].get(&address)?.clone();
        Some(ScriptPlace {
            definition,
            body,
            path,
        })
    }
}
