//! Finds the revisions of a catalog that a world still needs.

use std::collections::BTreeSet;

use super::{Catalog, Revision, RevisionEnd};

/// The revisions that something in a world refers to by number.
pub(crate) struct Usage<'a, const N: usize> {
    catalog: &'a Catalog<N>,
    /// By revision.
    is_used: Vec<bool>,
}

impl<'a, const N: usize> Usage<'a, N> {
    pub fn new(catalog: &'a Catalog<N>) -> Self {
        Self {
            catalog,
            is_used: vec![false; catalog.revisions.len()],
        }
    }

    pub fn add_kind(&mut self, number: u32) {
        self.add(number, |end| end.kinds);
    }

    pub fn add_weapon(&mut self, number: u32) {
        self.add(number, |end| end.weapons);
    }

    pub fn add_program(&mut self, number: u32) {
        self.add(number, |end| end.programs);
    }

    fn add(&mut self, number: u32, count: fn(&RevisionEnd) -> usize) {
        let ends = &self.catalog.revision_ends;
        let revision = ends.partition_point(|end| count(end) <= number as usize);
        if let Some(is_used) = self.is_used.get_mut(revision) {
            *is_used = true;
        }
    }

    /// The indexes of the revisions to keep, in order. Besides those in use, they are the ones
    /// that give a name its meaning: now, or when a weapon that is kept was derived.
    pub fn needed(&self) -> Vec<u32> {
        let mut needed = Vec::new();
        // Going back in time: the weapons that have been defined since.
        let mut later_weapons = BTreeSet::new();
        // And the names that arsenals have defined between here and the next that looks names up.
        let mut hidden = BTreeSet::new();
        for (index, (_, revision)) in self.catalog.revisions.iter().enumerate().rev() {
            let mut is_needed = self.is_used[index];
            match revision {
                Revision::Derived(derived) => {
                    is_needed |= later_weapons.insert(&derived.name);
                    if is_needed {
                        hidden.clear();
                    }
                }
                Revision::Arsenal(all) => {
                    later_weapons.extend(all.weapons.keys());
                    let names = (all.projectiles.keys().map(|name| ("projectile", name)))
                        .chain(all.weapons.keys().map(|name| ("weapon", name)))
                        .chain(all.patterns.keys().map(|name| ("pattern", name)));
                    for name in names {
                        is_needed |= hidden.insert(name);
                    }
                }
            }
            if is_needed {
                needed.push(index as u32);
            }
        }
        needed.reverse();
        needed
    }
}

impl<const N: usize> Catalog<N> {
    /// The size of the revision at an index.
    pub fn bytes_of(&self, revision: u32) -> usize {
        let ends = &self.revision_ends[..=revision as usize];
        match ends {
            [.., before, end] => end.bytes - before.bytes,
            _ => ends[0].bytes,
        }
    }
}
