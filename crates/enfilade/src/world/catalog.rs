//! A world's definitions, compiled, with names resolved to numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::pattern::{self, Program};
use crate::projectile::Kind;
use crate::weapon::Weapon;
use crate::{Definitions, Error, Look, PatternId, ProjectileDef, ProjectileId, Settings, Tag, WeaponDef, WeaponId};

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
    /// What it was made from.
    pub layers: Vec<Layer>,
    /// Stands for those in checksums.
    pub digest: u64,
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

#[inline]
fn numbered<I: Ord>(numbers: &BTreeMap<I, u32>, id: I, field: &str) -> Result<u32, Error> {
    numbers.get(&id).copied().ok_or_else(|| Error::invalid(field, "is not in this world's arsenal"))
}

impl<const N: usize> Catalog<N> {
    /// Adds definitions. After an error the catalog is only fit to be dropped.
    pub fn add(&mut self, layer: Layer, settings: &Settings<N>) -> Result<(), Error> {
        match &layer {
            Layer::Arsenal(definitions) => self.add_arsenal(definitions, settings)?,
            Layer::Derived(derived) => self.add_derived(derived, settings)?,
        }
        settings.check_reserves(self.reserves.iter().copied())?;
        self.digest = crate::digest::of(&(self.digest, &layer));
        self.layers.push(layer);
        self.sort_looks();
        Ok(())
    }

    fn add_arsenal(&mut self, all: &Arc<Definitions>, settings: &Settings<N>) -> Result<(), Error> {
        all.check(Some(N))?;
        let mut families = Vec::new();
        for ((name, def), number) in all.projectiles.iter().zip(self.kinds.len() as u32..) {
            let older = self.kind_numbers.insert(name.as_str().into(), number);
            let family = older.map_or(self.reserves.len(), |older| self.kind(older).family as usize);
            self.reserves.resize(self.reserves.len().max(family + 1), 0);
            self.reserves[family] = def.reserve;
            families.push(family as u32);
        }
        let patterns = all.patterns.keys().map(|name| PatternId::from(name.as_str()));
        self.pattern_numbers.extend(patterns.zip(self.programs.len() as u32..));

        for (name, def) in &all.patterns {
            let program = self.link(|numbers| pattern::compile(name, def, all, Some(N), numbers).0);
            self.variables.extend(&program.variables);
            self.programs.push(Arc::new(program));
        }
        for ((name, def), family) in all.projectiles.iter().zip(families) {
            self.add_kind(name, def, family, all, settings)?;
        }
        for (name, def) in &all.weapons {
            self.add_weapon(name, def, self.kind_numbers.get(&def.projectile.as_str().into()).copied());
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
        weapon.faults(&all, Some(N)).first().map_err(|error| error.within("weapon"))?;
        let mut kind = self.kind_numbers.get(&weapon.projectile.as_str().into()).copied();
        if let Some((def, base)) = projectile.as_ref().zip(kind) {
            def.faults(&all, Some(N)).first().map_err(|error| error.within("projectile"))?;
            kind = Some(self.kinds.len() as u32);
            self.add_kind(&weapon.projectile, def, self.kind(base).family, &all, settings)?;
        }
        self.add_weapon(name, weapon, kind);
        Ok(())
    }

    fn link(&self, compile: impl FnOnce([&dyn Fn(&str) -> u32; 2]) -> Program) -> Program {
        compile([&|name| self.kind_number(name.into()).unwrap_or(0), &|name| {
            self.pattern_number(name.into()).unwrap_or(0)
        }])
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
            let program =
                self.link(|numbers| pattern::compile_timeline(name, &def.timeline, all, Some(N), numbers).0);
            self.programs.push(Arc::new(program));
            self.programs.len() as u32 - 1
        });
        self.has_deciders |=
            def.homing.is_some() || def.seek.is_some() || def.health.is_some() || def.trail.is_some();
        self.kinds.push(Arc::new(Kind::new(name.into(), def, family, (children, timeline), settings.is_bounded())));
        Ok(())
    }

    fn add_weapon(&mut self, name: &str, def: &WeaponDef, kind: Option<u32>) {
        let pattern = def.pattern.as_ref().and_then(|pattern| self.pattern_number(pattern.as_str().into()).ok());
        self.minds_overkill |= def.avoid_overkill;
        self.weapon_numbers.insert(name.into(), self.weapons.len() as u32);
        self.weapons.push(Arc::new(Weapon {
            id: name.into(),
            def: def.clone(),
            kind: kind.filter(|_| !def.projectile.is_empty()),
            pattern,
        }));
    }

    fn sort_looks(&mut self) {
        let mut looks: Vec<&Arc<Look>> = self.kinds.iter().map(|kind| &kind.look).collect();
        looks.sort_by_key(|look| look.batch_key());
        looks.dedup_by_key(|look| look.batch_key());
        let place = |kind: &Arc<Kind<N>>| looks.partition_point(|look| look.batch_key() < kind.look.batch_key());
        self.look_of = self.kinds.iter().map(|kind| place(kind) as u32).collect();
        self.looks = looks.into_iter().cloned().collect();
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
        numbered(&self.kind_numbers, id, "projectile")
    }

    pub fn weapon_number(&self, id: WeaponId) -> Result<u32, Error> {
        numbered(&self.weapon_numbers, id, "weapon")
    }

    pub fn pattern_number(&self, id: PatternId) -> Result<u32, Error> {
        numbered(&self.pattern_numbers, id, "pattern")
    }
}
