//! The definitions that a game ships.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PatternDef, ProjectileDef, WeaponDef};
use crate::check::{self, Checked, Faults};
use crate::error::Error;
use crate::tag::{PatternId, ProjectileId, WeaponId};

/// Definitions by name, before they are checked and made into an [`Arsenal`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definitions {
    /// The projectile definitions, by name.
    pub projectiles: BTreeMap<String, ProjectileDef>,
    /// The weapon definitions, by name.
    pub weapons: BTreeMap<String, WeaponDef>,
    /// The pattern definitions, by name.
    pub patterns: BTreeMap<String, PatternDef>,
}

impl Definitions {
    /// Adds a projectile definition, or replaces the one of that name.
    pub fn projectile(mut self, name: impl Into<String>, definition: ProjectileDef) -> Self {
        self.projectiles.insert(name.into(), definition);
        self
    }

    /// Adds a weapon definition, or replaces the one of that name.
    pub fn weapon(mut self, name: impl Into<String>, definition: WeaponDef) -> Self {
        self.weapons.insert(name.into(), definition);
        self
    }

    /// Adds a pattern definition, or replaces the one of that name.
    pub fn pattern(mut self, name: impl Into<String>, definition: PatternDef) -> Self {
        self.patterns.insert(name.into(), definition);
        self
    }

    pub(crate) fn check_pattern_name(&self, field: &str, name: &str) -> Checked {
        check::known(field, name, "pattern", &self.patterns)
    }

    pub(crate) fn check_projectile_name(&self, field: &str, name: &str) -> Checked {
        check::known(field, name, "projectile", &self.projectiles)
    }

    /// Each definition's section, name and faults. `dimensions` is that of the world, once there is
    /// one.
    pub(crate) fn faults_by_name(
        &self,
        dimensions: Option<usize>,
    ) -> impl Iterator<Item = (&'static str, &str, Faults)> {
        let projectiles = self.projectiles.iter().map(move |(name, def)| {
            let faults = def.faults(self, dimensions);
            ("projectile", name.as_str(), faults)
        });
        let weapons = self.weapons.iter().map(move |(name, def)| {
            let faults = def.faults(self, dimensions);
            ("weapon", name.as_str(), faults)
        });
        let mut bulletml_operations = 0;
        let patterns = self.patterns.iter().map(move |(name, def)| {
            let faults = def.faults(self, dimensions, &mut bulletml_operations);
            ("pattern", name.as_str(), faults)
        });
        projectiles.chain(weapons).chain(patterns)
    }

    pub(crate) fn check(&self, dimensions: Option<usize>) -> Checked {
        for (section, name, faults) in self.faults_by_name(dimensions) {
            if let Err(error) = faults.first() {
                return Err(error.within(format_args!("{section}.{name}")));
            }
        }
        Ok(())
    }
}

/// The id of a name that `definitions` must have.
fn id_of<Id: for<'a> From<&'a str>, T>(
    what: &'static str,
    definitions: &BTreeMap<String, T>,
    name: &str,
) -> Result<Id, Error> {
    if !definitions.contains_key(name) {
        let known = definitions.keys().map(String::as_str);
        return Err(Error::unknown(what, name, known));
    }
    Ok(name.into())
}

/// A checked set of definitions. It is immutable and cheap to clone, and any number of worlds can
/// use it.
#[derive(Clone, Debug, Default)]
pub struct Arsenal(pub(crate) Arc<Definitions>);

impl Arsenal {
    /// Checks definitions that were made in code.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] for the first bad value or unknown name, with its path, such as
    /// `projectile.slug.splash.radius`.
    pub fn new(definitions: Definitions) -> Result<Self, Error> {
        definitions.check(None)?;
        Ok(Self(Arc::new(definitions)))
    }

    /// Returns the definitions in it.
    pub fn definitions(&self) -> &Definitions {
        &self.0
    }

    /// Returns the id of a weapon.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`], with the nearest name, if there is none of this name.
    pub fn weapon(&self, name: &str) -> Result<WeaponId, Error> {
        id_of("weapon", &self.0.weapons, name)
    }

    /// Returns the id of a pattern.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`], with the nearest name, if there is none of this name.
    pub fn pattern(&self, name: &str) -> Result<PatternId, Error> {
        id_of("pattern", &self.0.patterns, name)
    }

    /// Returns the id of a projectile definition.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`], with the nearest name, if there is none of this name.
    pub fn projectile(&self, name: &str) -> Result<ProjectileId, Error> {
        id_of("projectile", &self.0.projectiles, name)
    }
}
