//! The API for a world's definitions: swapping them, deriving weapons, and what they add up to.

use std::sync::Arc;

use super::World;
use crate::check::Checked;
use crate::defs::{Arsenal, DerivedWeapon, ProjectileDef, Revision, Weapon, WeaponDef};
use crate::error::Error;
use crate::flight::Ballistics;
use crate::limits;
use crate::persist::{self, Call};
use crate::precompiled::precompiled;
use crate::tag::WeaponId;
use crate::weapon::WeaponStats;

/// # Definitions
impl<const N: usize> World<N> {
    /// Gives a running world changed definitions. This is hot reloading.
    ///
    /// Guns and emitters carry on by name, and projectiles in flight finish under their old
    /// definitions. A name that the new arsenal lacks keeps its old meaning. Old definitions are
    /// freed once nothing uses them.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World2};
    ///
    /// let with_damage = |damage: u32| {
    ///     Arsenal::from_toml(&format!(
    ///         "projectile.slug = {{ damage = {damage} }}
    ///          weapon.rifle = {{ projectile = 'slug', speed = 600, cooldown = 0.1 }}"
    ///     ))
    /// };
    /// let mut world = World2::new(&with_damage(10)?, Settings::default())?;
    /// world.set_arsenal(&with_damage(12)?)?;
    /// assert_eq!(world.weapon_stats("rifle".into())?.damage_per_shot, 12.0);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`] as for [`new`](Self::new), if a gun's new weapon names a strategy that
    /// has not been registered, or past
    /// [`limits::DEFINITION_BYTES`].
    pub fn set_arsenal(&mut self, arsenal: &Arsenal) -> Result<(), Error> {
        self.define(Revision::Arsenal(arsenal.0.clone()))
    }

    /// The newest definition of each name that the world has been given, derived weapons aside.
    pub fn arsenal(&self) -> Arsenal {
        Arsenal(self.simulation.catalog.named.clone())
    }

    /// Defines a weapon as a copy of another, with changes to it and to its projectile, and returns
    /// its id.
    ///
    /// A derived weapon can be the base of the next, which is how upgrades stack. Its shots still
    /// report the id of the base projectile. If `name` is taken it now means the new weapon, but
    /// guns keep what they hold until you call [`set_weapon`](Self::set_weapon).
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World2};
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.slug = { damage = 10 }
    ///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.5 }",
    /// )?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let twin = world.derive_weapon("twin", arsenal.weapon("rifle")?, |weapon, projectile| {
    ///     weapon.pellets = 2;
    ///     projectile.damage *= 1.5;
    /// })?;
    /// assert_eq!(world.weapon_stats(twin)?.damage_per_shot, 30.0);
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if the world has no weapon `base`. [`Error::Invalid`] if the changes
    /// leave a value out of range, or if one could have no effect. That is a change to the
    /// projectile of a beam or pattern weapon, which has none, or of a weapon that is also given
    /// another; a change to `reserve`; or a change to a key that a beam or a pattern does not use.
    pub fn derive_weapon(
        &mut self,
        name: &str,
        base: WeaponId,
        change: impl FnOnce(&mut WeaponDef, &mut ProjectileDef),
    ) -> Result<WeaponId, Error> {
        type Change<'a> = Box<dyn FnOnce(&mut WeaponDef, &mut ProjectileDef) + 'a>;
        precompiled!(|world: &mut World<N>,
                      name: &str,
                      base: WeaponId,
                      change: Change<'_>|
         -> Checked {
            let base = world.weapon(base)?;
            let catalog = &world.simulation.catalog;
            let projectile = base.kind.map(|kind| &catalog.kind(kind).def);
            let derived = DerivedWeapon::new(name, &base.def, projectile, change)?;
            world.define(Revision::Derived(Arc::new(derived)))
        })(self, name, base, Box::new(change))?;
        Ok(name.into())
    }

    /// A weapon's damage, rate of fire and true reach, in this world's gravity.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if the world has no such weapon.
    pub fn weapon_stats(&self, weapon: WeaponId) -> Result<WeaponStats, Error> {
        precompiled!(
            |world: &World<N>, weapon: WeaponId| -> Result<WeaponStats, Error> {
                Ok(WeaponStats::of(
                    world.weapon(weapon)?,
                    &world.simulation.catalog,
                    world.settings(),
                ))
            }
        )(self, weapon)
    }

    /// How a weapon's shots fly in this world, for [solving](Ballistics::solve) an aim yourself.
    /// It is `None` for a weapon that needs no lead, such as a hitscan.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if the world has no such weapon.
    pub fn ballistics(&self, weapon: WeaponId) -> Result<Option<Ballistics<N>>, Error> {
        Ok(self
            .weapon(weapon)?
            .ballistics(&self.simulation.catalog, self.settings()))
    }

    fn weapon(&self, id: WeaponId) -> Result<&Weapon, Error> {
        let catalog = &self.simulation.catalog;
        Ok(catalog.weapon(catalog.weapon_number(id)?))
    }

    pub(super) fn define(&mut self, revision: Revision) -> Checked {
        precompiled!(|world: &mut World<N>, revision: Revision| -> Checked {
            if world.simulation.catalog.contains(&revision) {
                return Ok(());
            }
            world.record(|| Call::Define(revision.clone().into()));
            let before = world.simulation.catalog.bytes();
            world.simulation.define(revision)?;
            // A look at each doubling keeps the cost in proportion to what is added.
            let after = world.simulation.catalog.bytes();
            let has_doubled = after.checked_ilog2() != before.checked_ilog2();
            if has_doubled || after > limits::DEFINITION_BYTES / 2 {
                persist::drop_unused_definitions(&mut world.simulation);
            }
            Ok(())
        })(self, revision)
    }
}
