//! A world's definitions, compiled, with names resolved to numbers.

mod derived;
mod kind;
mod lifetime;
mod usage;
mod weapon;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::derived::DerivedWeapon;
pub(crate) use self::kind::{BoundingCapsule, Criticals, Kind};
pub(crate) use self::usage::Usage;
pub(crate) use self::weapon::{Sighting, Weapon};
use super::pattern::program::Program;
use super::pattern::{Linker, compile, compile_timeline};
use super::{Definitions, Look, ProjectileDef, Settings, WeaponDef};
use crate::error::Error;
use crate::tag::{PatternId, ProjectileId, Tag, WeaponId};
use crate::{digest, limits};

/// Definitions that a world was given together.
#[derive(Clone, Debug, Serialize)]
pub(crate) enum Revision {
    Arsenal(Arc<Definitions>),
    Derived(Arc<DerivedWeapon>),
}

/// It only grows. A newer definition takes over a name, and what is in flight keeps its number.
/// Now and then a world replaces it with one of just the revisions that are [needed](Usage).
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog<const N: usize> {
    /// What it was made from, in order, each behind its digest.
    pub revisions: Vec<(u64, Revision)>,
    /// One for each of those.
    pub revision_ends: Vec<RevisionEnd>,
    /// Stands for all of those in checksums.
    pub digest: u64,
    /// The digest of each weapon that has been derived since the last arsenal.
    derived: BTreeMap<WeaponId, u64>,
    /// The newest definition of each name, derived weapons aside.
    pub named: Arc<Definitions>,
    pub kinds: Vec<Arc<Kind<N>>>,
    pub weapons: Vec<Arc<Weapon>>,
    pub programs: Vec<Arc<Program>>,
    kind_numbers: BTreeMap<Tag, u32>,
    weapon_numbers: BTreeMap<Tag, u32>,
    pattern_numbers: BTreeMap<Tag, u32>,
    /// The pool slots that each [family](Kind::family) reserves.
    pub reserves: Vec<u32>,
    /// The looks that need a draw call each, in drawing order.
    pub looks: Vec<Arc<Look>>,
    /// By kind, its index in `looks`.
    pub look_of: Vec<u32>,
    /// The variables that some pattern reads.
    pub variables: BTreeSet<Tag>,
    /// Some weapon avoids overkill, so the shots of all weapons must be counted.
    pub tracks_overkill: bool,
    /// Some kind homes, seeks, leaves a trail or can be shot down, which takes work in every tick.
    pub has_active_kinds: bool,
    /// The damage of some kind falls off with distance.
    pub has_falloff: bool,
}

#[cold]
fn unknown<T>(what: &'static str, name: Tag, known: &BTreeMap<String, T>) -> Error {
    Error::unknown_tag(what, name, known.keys().map(String::as_str))
}

/// How much the catalog held once a revision had been added.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RevisionEnd {
    pub kinds: usize,
    pub weapons: usize,
    pub programs: usize,
    pub bytes: usize,
}

impl<const N: usize> Catalog<N> {
    pub fn new(
        revisions: impl IntoIterator<Item = Revision>,
        settings: &Settings<N>,
    ) -> Result<Self, Error> {
        let mut catalog = Self::default();
        for revision in revisions {
            catalog.compile(revision, settings)?;
        }
        catalog.sort_looks();
        Ok(catalog)
    }

    /// The size of its revisions, which counts toward [`limits::DEFINITION_BYTES`].
    pub fn bytes(&self) -> usize {
        self.revision_ends.last().map_or(0, |end| end.bytes)
    }

    /// Whether adding a revision would change nothing.
    pub fn contains(&self, revision: &Revision) -> bool {
        match revision {
            Revision::Arsenal(new) => {
                matches!(self.revisions.last(), Some((_, Revision::Arsenal(last))) if last == new)
            }
            Revision::Derived(new) => {
                self.derived.get(&new.name.as_str().into()) == Some(&digest::of(revision))
            }
        }
    }

    /// A derived weapon that fails changes nothing. An arsenal that fails leaves the catalog half
    /// changed, so add one to a copy.
    pub fn add(&mut self, revision: Revision, settings: &Settings<N>) -> Result<(), Error> {
        self.compile(revision, settings)?;
        self.sort_looks();
        Ok(())
    }

    fn compile(&mut self, revision: Revision, settings: &Settings<N>) -> Result<(), Error> {
        let (digest, bytes) = digest::with_size(&revision);
        let bytes = self.bytes() + bytes;
        if bytes > limits::DEFINITION_BYTES {
            let limit = limits::DEFINITION_BYTES >> 20;
            let problem =
                format!("pass the limit of {limit} MiB for all that one world uses at once");
            return Err(Error::invalid("definitions", problem));
        }
        match &revision {
            Revision::Arsenal(definitions) => {
                self.add_arsenal(definitions, settings)?;
                settings.check_reserves(self.reserves.iter().copied())?;
                self.derived.clear();
            }
            Revision::Derived(derived) => {
                self.add_derived(derived, settings)?;
                self.derived.insert(derived.name.as_str().into(), digest);
            }
        }
        self.digest = digest::of(&(self.digest, digest));
        self.revisions.push((digest, revision));
        self.revision_ends.push(RevisionEnd {
            kinds: self.kinds.len(),
            weapons: self.weapons.len(),
            programs: self.programs.len(),
            bytes,
        });
        Ok(())
    }

    fn add_arsenal(&mut self, all: &Arc<Definitions>, settings: &Settings<N>) -> Result<(), Error> {
        all.check(Some(N))?;

        // Names get their numbers first, as definitions refer to each other in any order.
        let mut families = Vec::new();
        for ((name, def), number) in all.projectiles.iter().zip(self.kinds.len() as u32..) {
            let family = match self.kind_numbers.insert(name.as_str().into(), number) {
                Some(older) => self.kind(older).family,
                None => {
                    self.reserves.push(0);
                    self.reserves.len() as u32 - 1
                }
            };
            self.reserves[family as usize] = def.reserve;
            families.push(family);
        }
        for (name, number) in all.patterns.keys().zip(self.programs.len() as u32..) {
            self.pattern_numbers.insert(name.as_str().into(), number);
        }

        for (name, def) in &all.patterns {
            let program = self.link(|linker| compile(name, def, all, Some(N), linker).0);
            self.variables.extend(&program.variables);
            self.programs.push(Arc::new(program));
        }
        for ((name, def), family) in all.projectiles.iter().zip(families) {
            self.add_kind(name, def, family, all, settings)?;
        }
        for (name, def) in &all.weapons {
            self.add_weapon(name, def, self.find_kind(&def.projectile), settings);
        }

        if self.revisions.is_empty() {
            self.named = all.clone();
        } else {
            let newest = Definitions::clone(all);
            let named = Arc::make_mut(&mut self.named);
            named.projectiles.extend(newest.projectiles);
            named.weapons.extend(newest.weapons);
            named.patterns.extend(newest.patterns);
        }
        Ok(())
    }

    fn add_derived(
        &mut self,
        derived: &DerivedWeapon,
        settings: &Settings<N>,
    ) -> Result<(), Error> {
        let DerivedWeapon {
            name,
            weapon,
            projectile,
        } = derived;
        let all = self.named.clone();
        weapon
            .faults(&all, Some(N))
            .first()
            .map_err(|error| error.within("weapon"))?;
        let mut kind = self.find_kind(&weapon.projectile);
        if let (Some(def), Some(base)) = (projectile, kind) {
            def.faults(&all, Some(N))
                .first()
                .map_err(|error| error.within("projectile"))?;
            kind = Some(self.kinds.len() as u32);
            self.add_kind(
                &weapon.projectile,
                def,
                self.kind(base).family,
                &all,
                settings,
            )?;
        }
        self.add_weapon(name, weapon, kind, settings);
        Ok(())
    }

    fn find_kind(&self, name: &str) -> Option<u32> {
        self.kind_numbers.get(&name.into()).copied()
    }

    /// Lets a compiler look up the numbers of projectiles and of patterns.
    fn link(&self, compile: impl FnOnce(Linker<'_>) -> Program) -> Program {
        let kind_number = |name: &str| self.find_kind(name).unwrap_or(0);
        let pattern_number = |name: &str| self.find_pattern(name.into()).unwrap_or(0);
        compile(Linker {
            kind_number: &kind_number,
            pattern_number: &pattern_number,
        })
    }

    fn add_kind(
        &mut self,
        name: &str,
        def: &ProjectileDef,
        family: u32,
        all: &Definitions,
        settings: &Settings<N>,
    ) -> Result<(), Error> {
        let mut children = Vec::new();
        for child in &def.children {
            children.push(self.kind_number(child.projectile.as_str().into())?);
        }
        let mut timeline = None;
        if !def.timeline.is_empty() {
            let program =
                self.link(|linker| compile_timeline(name, &def.timeline, all, Some(N), linker).0);
            timeline = Some(self.programs.len() as u32);
            self.programs.push(Arc::new(program));
        }
        self.has_falloff |= def.falloff.is_some();
        self.has_active_kinds |= def.homing.is_some()
            || def.seek.is_some()
            || def.health.is_some()
            || def.trail.is_some();
        let kind = Kind::new(name.into(), def, family, children, timeline, settings);
        self.kinds.push(Arc::new(kind));
        Ok(())
    }

    fn add_weapon(
        &mut self,
        name: &str,
        def: &WeaponDef,
        kind: Option<u32>,
        settings: &Settings<N>,
    ) {
        let pattern = def
            .pattern
            .as_deref()
            .and_then(|name| self.find_pattern(name.into()));
        let kind = kind.filter(|_| !def.projectile.is_empty());
        let weapon = Weapon::new(name.into(), def, kind, pattern, self, settings);
        self.tracks_overkill |= def.avoid_overkill;
        self.weapon_numbers
            .insert(name.into(), self.weapons.len() as u32);
        self.weapons.push(Arc::new(weapon));
    }

    /// Fills in `look_of` for the newest kinds. Only a new look changes it for the others.
    fn sort_looks(&mut self) {
        let find = |looks: &[Arc<Look>], kind: &Kind<N>| {
            looks.binary_search_by(|look| look.batch_order(&kind.look))
        };
        let new_looks: Vec<Arc<Look>> = self.kinds[self.look_of.len()..]
            .iter()
            .filter(|kind| find(&self.looks, kind).is_err())
            .map(|kind| kind.look.clone())
            .collect();
        if !new_looks.is_empty() {
            self.looks.extend(new_looks);
            self.looks.sort_by(|a, b| a.batch_order(b));
            self.looks.dedup_by(|a, b| a.batch_order(b).is_eq());
            self.look_of.clear();
        }
        for kind in &self.kinds[self.look_of.len()..] {
            self.look_of
                .push(find(&self.looks, kind).unwrap_or(0) as u32);
        }
    }

    #[inline]
    pub fn kind(&self, number: u32) -> &Kind<N> {
        &self.kinds[number as usize]
    }

    #[inline]
    pub fn weapon(&self, number: u32) -> &Weapon {
        &self.weapons[number as usize]
    }

    #[inline]
    pub fn program(&self, number: u32) -> &Program {
        &self.programs[number as usize]
    }

    #[inline]
    pub fn kind_number(&self, id: ProjectileId) -> Result<u32, Error> {
        let number = self.kind_numbers.get(&id.0).copied();
        number.ok_or_else(|| unknown("projectile", id.0, &self.named.projectiles))
    }

    pub fn weapon_number(&self, id: WeaponId) -> Result<u32, Error> {
        let number = self.weapon_numbers.get(&id.0).copied();
        number.ok_or_else(|| unknown("weapon", id.0, &self.named.weapons))
    }

    pub fn pattern_number(&self, id: PatternId) -> Result<u32, Error> {
        let number = self.find_pattern(id);
        number.ok_or_else(|| unknown("pattern", id.0, &self.named.patterns))
    }

    /// As [`pattern_number`](Self::pattern_number), with no search for a name to suggest.
    pub fn find_pattern(&self, id: PatternId) -> Option<u32> {
        self.pattern_numbers.get(&id.0).copied()
    }
}
