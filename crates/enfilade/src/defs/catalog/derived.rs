//! A weapon that is made from another while a game runs.

use serde::Serialize;

use crate::check::{self, Checked};
use crate::defs::{ProjectileDef, WeaponDef};
use crate::error::Error;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DerivedWeapon {
    pub name: String,
    pub weapon: WeaponDef,
    /// Its own version of its projectile, if it has one.
    pub projectile: Option<ProjectileDef>,
}

impl DerivedWeapon {
    /// Makes a game's changes to copies of a weapon and its projectile. It refuses a change that
    /// would have no effect. Whether the values are in range is left to the catalog.
    pub fn new(
        name: &str,
        base: &WeaponDef,
        base_projectile: Option<&ProjectileDef>,
        change: impl FnOnce(&mut WeaponDef, &mut ProjectileDef),
    ) -> Result<Self, Error> {
        // Its damage is no round number, so that setting it or multiplying it shows as a change.
        let stand_in = ProjectileDef {
            damage: std::f32::consts::E,
            ..ProjectileDef::default()
        };
        let before = base_projectile.unwrap_or(&stand_in);
        let mut weapon = base.clone();
        let mut projectile = before.clone();
        change(&mut weapon, &mut projectile);

        let keeps_projectile = weapon.projectile == base.projectile;
        if projectile != *before {
            check::that(
                "projectile",
                base_projectile.is_some(),
                "cannot be changed, as the weapon fires a beam or a pattern",
            )?;
            check::that(
                "projectile",
                keeps_projectile,
                "cannot be changed as `weapon.projectile` is; derive once for each",
            )?;
            check::that(
                "projectile.reserve",
                projectile.reserve == before.reserve,
                "cannot be changed, as it is shared with the base projectile",
            )?;
        }
        check_unused_keys(base, &weapon).map_err(|error| error.within("weapon"))?;
        let has_own = base_projectile.is_some() && keeps_projectile;
        Ok(Self {
            name: name.to_owned(),
            weapon,
            projectile: has_own.then_some(projectile),
        })
    }
}

/// Refuses a change to a key that a weapon of this sort does not use.
fn check_unused_keys(old: &WeaponDef, new: &WeaponDef) -> Checked {
    let has_muzzle_velocity = new.beam.is_none() && new.pattern.is_none() && !new.hitscan;
    check::that(
        "inherit_velocity",
        has_muzzle_velocity || old.inherit_velocity == new.inherit_velocity,
        "has no effect on a beam, a hitscan or a pattern",
    )?;
    if new.beam.is_none() {
        return Ok(());
    }
    let keys_of_shots = [
        ("pellets", old.pellets == new.pellets),
        ("spread", old.spread == new.spread),
        ("even", old.even == new.even),
        ("bloom", old.bloom == new.bloom),
        ("recoil", old.recoil == new.recoil),
        ("barrels", old.barrels == new.barrels),
        ("salvo", old.salvo == new.salvo),
    ];
    for (key, is_unchanged) in keys_of_shots {
        check::that(key, is_unchanged, "has no effect on a beam")?;
    }
    Ok(())
}
