//! A battle, as a file defines it.

use std::collections::BTreeMap;

use enfilade::{Gun, Settings, Tower, Turret, Vec3};
use serde::Deserialize;

use super::{CityDef, VehicleDef};

/// Everything that defines a battle, except its weapons.
///
/// Load it with [`Arsenal::load_with`](enfilade::Arsenal::load_with), which also loads the weapons.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rules {
    /// The world's settings. The city is generated from their seed.
    #[serde(default)]
    pub world: Settings<3>,
    /// The city that the battle is fought in.
    pub city: CityDef,
    /// The kinds of vehicle, by name.
    #[serde(rename = "vehicle")]
    pub vehicles: BTreeMap<String, VehicleDef>,
    /// The player's car.
    pub player: PlayerDef,
    /// The kinds of car that chase the player.
    #[serde(default, rename = "chaser")]
    pub chasers: Vec<ChaserDef>,
    /// The fixed towers.
    pub towers: TowersDef,
    /// The seconds for which a chaser's wreck blocks the road before it is removed.
    #[serde(default)]
    pub wreck_time: f64,
}

/// A weapon mounted on a car or tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Mount {
    /// The name of the weapon.
    pub weapon: String,
    /// The position of its pivot, relative to the centre of the car or tower.
    #[serde(default)]
    pub position: Vec3,
    /// The distance from the pivot to the muzzle.
    #[serde(default)]
    pub barrel: f32,
    /// Limits how the gun turns. Without a turret, it aims instantly.
    pub turret: Option<Turret>,
    /// Makes the gun unfold before it fires.
    pub tower: Option<Tower>,
}

/// The player's car. Both of its weapons have aim assist, as far as their `target_cone` and
/// `assist` allow.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PlayerDef {
    /// The name of its kind in [`Rules::vehicles`].
    pub vehicle: String,
    /// The weapon that [`Command::gun`](super::Command::gun) fires.
    pub gun: Mount,
    /// The weapon that [`Command::mortar`](super::Command::mortar) fires.
    pub mortar: Mount,
    /// The health that it regains for each tower that is destroyed.
    #[serde(default)]
    pub repair: f32,
}

/// A kind of car that rams the player, and shoots if it has guns.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct ChaserDef {
    /// The name of its kind in [`Rules::vehicles`].
    pub vehicle: String,
    /// The guns that each car carries.
    #[serde(default)]
    pub guns: Vec<Mount>,
    /// The times, in seconds, at which a car enters at a crossroads far from the player.
    pub times: Vec<f64>,
}

/// The fixed towers, each of which stands in an open block of its own.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct TowersDef {
    /// The number of towers.
    pub count: u32,
    /// The health of each tower.
    pub health: f32,
    /// The length of a side of its square base.
    pub side: f32,
    /// The height of each tower.
    pub height: f32,
    /// The guns that each tower carries.
    #[serde(default)]
    pub guns: Vec<Mount>,
}

impl Mount {
    pub(super) fn gun(&self) -> Gun<3> {
        let gun = Gun::new(self.weapon.as_str().into())
            .at(self.position)
            .barrel(self.barrel);
        Gun {
            turret: self.turret,
            tower: self.tower,
            ..gun
        }
    }
}
