//! A world's definitions, compiled, with names resolved to numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::pattern::{self, Program};
use crate::projectile::Kind;
use crate::weapon::Weapon;
use crate::{
    Definitions, Error, Look, PatternId, ProjectileDef, ProjectileId, Settings, Tag, WeaponDef,
    WeaponId, digest, limits,
};

/// Definitions that were added together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Layer {
    Arsenal(Arc<Definitions>),
    /// A weapon's name and definition, and that of its own version of its projectile.
    Derived(Arc<(String, WeaponDef, Option<ProjectileDef>)>),
}

/// It only grows: a newer definition takes over a name, and what is in flight keeps its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog<const N: usize> {
    /// What it was made from, each with its digest.
    pub layers: Vec<(u64, Layer)>,
    /// Stands for those in checksums.
    pub digest: u64,
    bytes: usize,
    /// The digest of each weapon that has been derived since the last arsenal.
    derived: BTreeMap<WeaponId, u64>,
    /// The newest definition of each name, derived weapons aside.
    pub named: Arc<Definitions>,
    pub kinds: Vec<Arc<Kind<N>>>,
    pub weapons: Vec<Arc<Weapon>>,
    pub programs: Vec<Arc<Program>>,
    kind_numbers: BTreeMap<ProjectileId, u32>,
    weapon_numbers: BTreeMap<WeaponId, u32>,
    pattern_numbers: BTreeMap<PatternId, u32>,
    /// By family.
    pub reserves: Vec<u32>,
    /// The looks that are drawn apart, in drawing order.
    pub looks: Vec<Arc<Look>>,
    /// By kind, its place in `looks`.
    pub look_of: Vec<u32>,
    /// Those that some pattern reads.
    pub variables: BTreeSet<Tag>,
    /// Some weapon avoids overkill, so the shots of all must be counted.
    pub minds_overkill: bool,
    /// Some kind needs a decision at the start of each tick.
    pub has_deciders: bool,
}

#[cold]
fn unknown<T>(what: &'static str, name: Tag, known: &BTreeMap<String, T>) -> Error {
    Error::unknown_tag(what, name, known.keys().map(String::as_str))
}

impl<const N: usize> Catalog<N> {
    pub fn new(
        layers: impl IntoIterator<Item = Layer>,
        settings: &Settings<N>,
    ) -> Result<Self, Error> {
        let mut catalog = Self::default();
        layers
            .into_iter()
            .try_for_each(|layer| catalog.add_unsorted(layer, settings))?;
        catalog.sort_looks();
        Ok(catalog)
    }

    /// Whether adding definitions would change nothing.
    pub fn has(&self, layer: &Layer) -> bool {
        match layer {
            Layer::Arsenal(new) => {
                matches!(self.layers.last(), Some((_, Layer::Arsenal(last))) if last == new)
            }
            Layer::Derived(new) => {
                self.derived.get(&new.0.as_str().into()) == Some(&digest::of(layer))
            }
        }
    }

    /// An arsenal that fails leaves the catalog only fit to be dropped. A derived weapon that fails changes nothing.
    pub fn add(&mut self, layer: Layer, settings: &Settings<N>) -> Result<(), Error> {
        self.add_unsorted(layer, settings)
            .map(|()| self.sort_looks())
    }

    fn add_unsorted(&mut self, layer: Layer, settings: &Settings<N>) -> Result<(), Error> {
        let (digest, bytes) = digest::with_size(&layer);
        if self.bytes + bytes > limits::DEFINITION_BYTES {
            let limit = limits::DEFINITION_BYTES >> 20;
            let problem =
                format!("pass the limit of {limit} MiB for all that one world is ever given");
            return Err(Error::invalid("definitions", problem));
        }
        match &layer {
            Layer::Arsenal(definitions) => {
                self.add_arsenal(definitions, settings)?;
                settings.check_reserves(self.reserves.iter().copied())?;
                self.derived.clear();
            }
            Layer::Derived(derived) => {
                self.add_derived(derived, settings)?;
                self.derived.insert(derived.0.as_str().into(), digest);
            }
        }
        (self.digest, self.bytes) = (digest::of(&(self.digest, digest)), self.bytes + bytes);
        self.layers.push((digest, layer));
        Ok(())
    }

    fn add_arsenal(&mut self, all: &Arc<Definitions>, settings: &Settings<N>) -> Result<(), Error> {
        all.check(Some(N))?;
        let mut families = Vec::new();
        for ((name, def), number) in all.projectiles.iter().zip(self.kinds.len() as u32..) {
            let older = self.kind_numbers.insert(name.as_str().into(), number);
            let family = older.map_or(self.reserves.len(), |older| {
                self.kind(older).family as usize
            });
            self.reserves.resize(self.reserves.len().max(family + 1), 0);
            self.reserves[family] = def.reserve;
            families.push(family as u32);
        }
        let patterns = all
            .patterns
            .keys()
            .map(|name| PatternId::from(name.as_str()));
        self.pattern_numbers
            .extend(patterns.zip(self.programs.len() as u32..));

        for (name, def) in &all.patterns {
            let program = self.link(|numbers| pattern::compile(name, def, all, Some(N), numbers).0);
            self.variables.extend(&program.variables);
            self.programs.push(Arc::new(program));
        }
        for ((name, def), family) in all.projectiles.iter().zip(families) {
            self.add_kind(name, def, family, all, settings)?;
        }
        for (name, def) in &all.weapons {
            self.add_weapon(
                name,
                def,
                self.kind_numbers
                    .get(&def.projectile.as_str().into())
                    .copied(),
                settings,
            );
        }
        if self.layers.is_empty() {
            self.named = all.clone();
        } else {
            let (named, all) = (Arc::make_mut(&mut self.named), Definitions::clone(all));
            named.projectiles.extend(all.projectiles);
            named.weapons.extend(all.weapons);
            named.patterns.extend(all.patterns);
        }
        Ok(())
    }

    fn add_derived(
        &mut self,
        (name, weapon, projectile): &(String, WeaponDef, Option<ProjectileDef>),
        settings: &Settings<N>,
    ) -> Result<(), Error> {
        let all = self.named.clone();
        weapon
            .faults(&all, Some(N))
            .first()
            .map_err(|error| error.within("weapon"))?;
        let mut kind = self
            .kind_numbers
            .get(&weapon.projectile.as_str().into())
            .copied();
        if let Some((def, base)) = projectile.as_ref().zip(kind) {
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

    fn link(&self, compile: impl FnOnce([&dyn Fn(&str) -> u32; 2]) -> Program) -> Program {
        compile([
            &|name| self.kind_number(name.into()).unwrap_or(0),
            &|name| self.pattern_number(name.into()).unwrap_or(0),
        ])
    }

    fn add_kind(
        &mut self,
        name: &str,
        def: &ProjectileDef,
        family: u32,
        all: &Definitions,
        settings: &Settings<N>,
    ) -> Result<(), Error> {
        let children = def
            .children
            .iter()
            .map(|child| self.kind_number(child.projectile.as_str().into()))
            .collect::<Result<_, _>>()?;
        let timeline = (!def.timeline.is_empty()).then(|| {
            let program = self.link(|numbers| {
                pattern::compile_timeline(name, &def.timeline, all, Some(N), numbers).0
            });
            self.programs.push(Arc::new(program));
            self.programs.len() as u32 - 1
        });
        self.has_deciders |= def.homing.is_some()
            || def.seek.is_some()
            || def.health.is_some()
            || def.trail.is_some();
        self.kinds.push(Arc::new(Kind::new(
            name.into(),
            def,
            family,
            (children, timeline),
            settings.is_bounded(),
        )));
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
            .as_ref()
            .and_then(|pattern| self.pattern_number(pattern.as_str().into()).ok());
        self.minds_overkill |= def.avoid_overkill;
        self.weapon_numbers
            .insert(name.into(), self.weapons.len() as u32);
        let kind = kind
            .filter(|_| !def.projectile.is_empty())
            .map(|number| (number, &**self.kind(number)));
        self.weapons.push(Arc::new(Weapon::new(
            name.into(),
            def,
            kind,
            pattern,
            settings,
        )));
    }

    /// Gives the newest kinds their places. Only a new look moves those of the others.
    fn sort_looks(&mut self) {
        let place = |looks: &[Arc<Look>], kind: &Kind<N>| {
            looks.binary_search_by(|look| look.batch_order(&kind.look))
        };
        let new = self.kinds[self.look_of.len()..]
            .iter()
            .filter(|kind| place(&self.looks, kind).is_err());
        let new: Vec<Arc<Look>> = new.map(|kind| kind.look.clone()).collect();
        if !new.is_empty() {
            self.looks.extend(new);
            self.looks.sort_by(|a, b| a.batch_order(b));
            self.looks.dedup_by(|a, b| a.batch_order(b).is_eq());
            self.look_of.clear();
        }
        let unplaced = &self.kinds[self.look_of.len()..];
        self.look_of.extend(
            unplaced
                .iter()
                .map(|kind| place(&self.looks, kind).unwrap_or(0) as u32),
        );
    }

    #[inline]
    pub fn kind(&self, number: u32) -> &Arc<Kind<N>> {
        &self.kinds[number as usize]
    }

    #[inline]
    pub fn weapon(&self, number: u32) -> &Arc<Weapon> {
        &self.weapons[number as usize]
    }

    #[inline]
    pub fn program(&self, number: u32) -> &Arc<Program> {
        &self.programs[number as usize]
    }

    #[inline]
    pub fn kind_number(&self, id: ProjectileId) -> Result<u32, Error> {
        let number = self.kind_numbers.get(&id).copied();
        number.ok_or_else(|| unknown("projectile", id.0, &self.named.projectiles))
    }

    pub fn weapon_number(&self, id: WeaponId) -> Result<u32, Error> {
        let number = self.weapon_numbers.get(&id).copied();
        number.ok_or_else(|| unknown("weapon", id.0, &self.named.weapons))
    }

    pub fn pattern_number(&self, id: PatternId) -> Result<u32, Error> {
        let number = self.pattern_numbers.get(&id).copied();
        number.ok_or_else(|| unknown("pattern", id.0, &self.named.patterns))
    }
}
