//! The definitions that a game ships.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::{Error, PatternDef, PatternId, ProjectileDef, ProjectileId, WeaponDef, WeaponId};

/// Definitions by name, before they are checked and made an [`Arsenal`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definitions {
    /// The projectiles.
    pub projectiles: BTreeMap<String, ProjectileDef>,
    /// The weapons.
    pub weapons: BTreeMap<String, WeaponDef>,
    /// The patterns.
    pub patterns: BTreeMap<String, PatternDef>,
}

impl Definitions {
    /// Adds a projectile.
    pub fn projectile(mut self, name: impl Into<String>, definition: ProjectileDef) -> Self {
        self.projectiles.insert(name.into(), definition);
        self
    }

    /// Adds a weapon.
    pub fn weapon(mut self, name: impl Into<String>, definition: WeaponDef) -> Self {
        self.weapons.insert(name.into(), definition);
        self
    }

    /// Adds a pattern.
    pub fn pattern(mut self, name: impl Into<String>, definition: PatternDef) -> Self {
        self.patterns.insert(name.into(), definition);
        self
    }

    pub(crate) fn has_pattern(&self, field: &str, name: &str) -> Checked {
        check::known(field, name, "pattern", &self.patterns)
    }

    pub(crate) fn has_projectile(&self, field: &str, name: &str) -> Checked {
        check::known(field, name, "projectile", &self.projectiles)
    }

    /// Each definition's section, name and faults. `dimensions` is that of the world, once there is one.
    pub(crate) fn faults_by_name(
        &self,
        dimensions: Option<usize>,
    ) -> impl Iterator<Item = (&'static str, &str, Faults)> {
        let projectiles = self
            .projectiles
            .iter()
            .map(move |(name, def)| ("projectile", name.as_str(), def.faults(self, dimensions)));
        let weapons = self
            .weapons
            .iter()
            .map(move |(name, def)| ("weapon", name.as_str(), def.faults(self, dimensions)));
        let mut operations = 0;
        let patterns = self.patterns.iter().map(move |(name, def)| {
            (
                "pattern",
                name.as_str(),
                def.faults(self, dimensions, &mut operations),
            )
        });
        projectiles.chain(weapons).chain(patterns)
    }

    pub(crate) fn check(&self, dimensions: Option<usize>) -> Checked {
        self.faults_by_name(dimensions)
            .try_for_each(|(section, name, faults)| {
                faults
                    .first()
                    .map_err(|error| error.within(format_args!("{section}.{name}")))
            })
    }
}

fn find<'a, T>(
    what: &'static str,
    map: &'a BTreeMap<String, T>,
    name: &str,
) -> Result<&'a T, Error> {
    map.get(name)
        .ok_or_else(|| Error::unknown(what, name, map.keys().map(String::as_str)))
}

/// Checked definitions: immutable, cheap to clone, and usable by any number of worlds.
#[derive(Clone, Debug, Default)]
pub struct Arsenal(pub(crate) Arc<Definitions>);

impl Arsenal {
    /// Checks definitions made in code.
    pub fn new(definitions: Definitions) -> Result<Self, Error> {
        definitions.check(None)?;
        Ok(Self(Arc::new(definitions)))
    }

    /// What is in it.
    pub fn definitions(&self) -> &Definitions {
        &self.0
    }

    /// The id of a weapon.
    pub fn weapon(&self, name: &str) -> Result<WeaponId, Error> {
        find("weapon", &self.0.weapons, name).map(|_| name.into())
    }

    /// The id of a pattern.
    pub fn pattern(&self, name: &str) -> Result<PatternId, Error> {
        find("pattern", &self.0.patterns, name).map(|_| name.into())
    }

    /// The id of a projectile definition.
    pub fn projectile(&self, name: &str) -> Result<ProjectileId, Error> {
        find("projectile", &self.0.projectiles, name).map(|_| name.into())
    }
}
