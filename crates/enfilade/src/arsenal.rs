//! The definitions that a game ships.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::{Error, ProjectileDef, ProjectileId};

/// Definitions by name, before they are checked and made an [`Arsenal`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Definitions {
    /// The projectiles.
    pub projectiles: BTreeMap<String, ProjectileDef>,
}

impl Definitions {
    /// Adds a projectile.
    pub fn projectile(mut self, name: impl Into<String>, definition: ProjectileDef) -> Self {
        self.projectiles.insert(name.into(), definition);
        self
    }

    pub(crate) fn has_projectile(&self, field: &str, name: &str) -> Checked {
        has("projectile", &self.projectiles, field, name)
    }

    /// Each definition's section, name and faults. `dimensions` is that of the world, once there is one.
    pub(crate) fn faults_by_name(
        &self,
        dimensions: Option<usize>,
    ) -> impl Iterator<Item = (&'static str, &str, Faults)> {
        self.projectiles.iter().map(move |(name, def)| ("projectile", name.as_str(), def.faults(self, dimensions)))
    }

    pub(crate) fn check(&self, dimensions: Option<usize>) -> Checked {
        self.faults_by_name(dimensions).try_for_each(|(section, name, faults)| {
            faults.first().map_err(|error| error.within(format_args!("{section}.{name}")))
        })
    }
}

fn find<'a, T>(what: &'static str, map: &'a BTreeMap<String, T>, name: &str) -> Result<&'a T, Error> {
    map.get(name).ok_or_else(|| Error::unknown(what, name, map.keys().map(String::as_str)))
}

fn has<T>(what: &'static str, map: &BTreeMap<String, T>, field: &str, name: &str) -> Checked {
    check::that(field, !name.is_empty(), "is missing")?;
    find(what, map, name).map(drop).map_err(|error| error.within(field))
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

    /// The id of a projectile definition.
    pub fn projectile(&self, name: &str) -> Result<ProjectileId, Error> {
        find("projectile", &self.0.projectiles, name).map(|_| name.into())
    }
}
