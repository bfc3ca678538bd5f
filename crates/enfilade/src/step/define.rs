//! Gives a running simulation new definitions.

use std::sync::Arc;

use super::Simulation;
use crate::defs::{Catalog, Revision};
use crate::error::Error;

impl<const N: usize> Simulation<N> {
    /// Adds definitions, or fails and changes nothing.
    pub fn define(&mut self, revision: Revision) -> Result<(), Error> {
        if let Revision::Derived(_) = revision {
            // Guns keep the weapons that they hold.
            return Arc::make_mut(&mut self.catalog).add(revision, &self.settings);
        }
        let mut catalog = Catalog::clone(&self.catalog);
        catalog.add(revision, &self.settings)?;

        let mut replacements = Vec::new();
        for (handle, gun) in self.guns.slots.iter() {
            let newest = catalog.weapon_number(catalog.weapon(gun.weapon).id)?;
            if newest as usize >= self.catalog.weapons.len() {
                self.strategies.check_weapon(&catalog, newest)?;
                replacements.push((handle, newest));
            }
        }

        self.catalog = Arc::new(catalog);
        self.with_guns(|guns, cx, commands| {
            for (handle, weapon) in replacements {
                if let Ok(gun) = guns.edit(handle) {
                    gun.set_weapon(handle, weapon, cx, commands);
                }
            }
        });
        self.with_patterns(|patterns, cx| patterns.relink_emitters(cx));
        self.projectiles.update_reserves(&self.catalog);
        Ok(())
    }
}
