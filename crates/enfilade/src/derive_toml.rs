//! The one method of `World` that reads TOML. It stands above both the world and the loader, so
//! that neither of them has to know of it.

use crate::load::WeaponChanges;
use crate::precompiled::precompiled;
use crate::{Error, WeaponId, World};

impl<const N: usize> World<N> {
    /// As [`derive_weapon`](Self::derive_weapon), with the changes given as the TOML tables
    /// `weapon` and `projectile`.
    ///
    /// A table inside those is merged key by key, but must still have its required keys. `surfaces`
    /// is replaced whole.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World2};
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.slug = { damage = 10, splash = { radius = 1, damage = 5 } }
    ///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.5 }",
    /// )?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let changes = "weapon.pellets = 2\nprojectile.damage = 20";
    /// let twin = world.derive_weapon_from_toml("twin", arsenal.weapon("rifle")?, changes)?;
    /// assert_eq!(world.weapon_stats(twin)?.burst_damage_per_second, 100.0);
    ///
    /// let typo = world.derive_weapon_from_toml("twin", twin, "weapon.pelets = 2").unwrap_err();
    /// assert!(typo.to_string().contains("did you mean `pellets`?"));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Gives [`Error::Load`] if the text has faults, and otherwise the errors of
    /// [`derive_weapon`](Self::derive_weapon).
    pub fn derive_weapon_from_toml(
        &mut self,
        name: &str,
        base: WeaponId,
        text: &str,
    ) -> Result<WeaponId, Error> {
        let compiled = precompiled!(
            derive::<N> => fn(&mut World<N>, &str, WeaponId, &str) -> Result<WeaponId, Error>
        );
        compiled(self, name, base, text)
    }
}

fn derive<const N: usize>(
    world: &mut World<N>,
    name: &str,
    base: WeaponId,
    text: &str,
) -> Result<WeaponId, Error> {
    let changes = WeaponChanges::parse(text)?;
    world.derive_weapon(name, base, |weapon, projectile| {
        changes.apply(weapon, projectile);
    })
}
