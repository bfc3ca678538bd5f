//! Checks the rules files of the kits.

use std::path::Path;

use enfilade::{Arsenal, Error, Vector};
use enfilade_kits::{defence, vehicle, versus};
use toml::de::DeTable;

use super::lints::{self, Lint};
use crate::input;

/// Only a file of up to this size is parsed here, where the loader's limits do not apply.
const MAX_MEBIBYTES: u64 = 1;

#[derive(Clone, Copy)]
pub enum Kit {
    Versus,
    Defence,
    Driving,
}

/// For each kit, top-level keys that its rules need and that no other file has.
const OWN_KEYS: [(Kit, [&str; 3]); 3] = [
    (Kit::Versus, ["character", "enemy_wave", "rounds_to_win"]),
    (Kit::Defence, ["map", "tower", "enemy"]),
    (Kit::Driving, ["city", "vehicle", "towers"]),
];

impl Kit {
    /// The kit whose rules a file holds, if any. One key alone is taken for a mistake in a scene.
    pub fn of(file: &Path) -> Option<Self> {
        let text = String::from_utf8(input::read(file, MAX_MEBIBYTES).ok()?).ok()?;
        let (table, _errors) = DeTable::parse_recoverable(&text);
        let has_key = |key: &&&str| table.get_ref().contains_key(**key);
        let is_match = |keys: &[&str; 3]| keys.iter().filter(has_key).count() > 1;
        let (kit, _) = OWN_KEYS.into_iter().find(|(_, keys)| is_match(keys))?;
        Some(kit)
    }

    pub fn load_and_lint(self, file: &Path) -> Result<Vec<Lint>, Error> {
        Ok(match self {
            Self::Versus => {
                let (arsenal, _) = Arsenal::load_with::<versus::Rules>(file)?;
                lints::find(arsenal.definitions(), false, [])
            }
            Self::Defence => {
                let (arsenal, rules) = Arsenal::load_with::<defence::Rules>(file)?;
                let enemies = rules.enemies.iter();
                let armours = enemies.map(|(name, enemy)| (format!("enemy.{name}"), &enemy.armour));
                let has_gravity = rules.world.gravity != Vector::ZERO;
                lints::find(arsenal.definitions(), has_gravity, armours)
            }
            Self::Driving => {
                let (arsenal, rules) = Arsenal::load_with::<vehicle::Rules>(file)?;
                let has_gravity = rules.world.gravity != Vector::ZERO;
                lints::find(arsenal.definitions(), has_gravity, [])
            }
        })
    }
}
