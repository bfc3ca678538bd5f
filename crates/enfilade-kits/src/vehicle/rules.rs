//! A battle, as a file gives it.

use std::collections::BTreeMap;

use enfilade::check::{self, Checked, Faults};
use enfilade::{Definitions, GameData, Gun, Settings, Tower, Turret, Vec3};
use serde::Deserialize;

use super::{CityDef, VehicleDef};

/// Each pair of cars is tested in each tick.
const MOST_CHASERS: usize = 256;
/// On one car or tower, each of which has its own.
const MOST_GUNS: usize = 64;

/// Everything about a battle but its weapons.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rules {
    /// The world's settings. The city follows from its seed.
    #[serde(default)]
    pub world: Settings<3>,
    /// Where it is fought.
    pub city: CityDef,
    /// The kinds of vehicle.
    #[serde(rename = "vehicle")]
    pub vehicles: BTreeMap<String, VehicleDef>,
    /// The player's car.
    pub player: PlayerDef,
    /// The cars that chase it.
    #[serde(default, rename = "chaser")]
    pub chasers: Vec<ChaserDef>,
    /// The fixed towers.
    pub towers: TowersDef,
    /// The seconds for which a chaser's wreck stays in the way.
    #[serde(default)]
    pub wreck_time: f64,
}

/// A weapon on a car or tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Mount {
    /// What it fires.
    pub weapon: String,
    /// Its pivot, from the middle of its carrier's box.
    #[serde(default)]
    pub position: Vec3,
    /// The muzzle's distance from the pivot.
    #[serde(default)]
    pub barrel: f32,
    /// Without one it aims at once.
    pub turret: Option<Turret>,
    /// Makes it unfold before it fires.
    pub tower: Option<Tower>,
}

/// The player's car. Both its weapons have aim assist, as far as their `target_cone` and `assist` allow.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct PlayerDef {
    /// Its kind.
    pub vehicle: String,
    /// Its first weapon.
    pub gun: Mount,
    /// Its second.
    pub mortar: Mount,
    /// The health that it gets back for each tower that falls.
    #[serde(default)]
    pub repair: f32,
}

/// Cars that ram the player, and shoot if they can.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct ChaserDef {
    /// Their kind.
    pub vehicle: String,
    /// What each carries.
    #[serde(default)]
    pub guns: Vec<Mount>,
    /// The time at which each enters, at a crossroads far from the player.
    pub times: Vec<f64>,
}

/// Towers, each in a square of its own.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct TowersDef {
    /// How many.
    pub count: u32,
    /// Of each.
    pub health: f32,
    /// The side of its square base.
    pub side: f32,
    /// Its height.
    pub height: f32,
    /// What each carries.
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

    fn checks(&self, definitions: &Definitions) -> impl Iterator<Item = Checked> {
        let weapon = check::known("weapon", &self.weapon, "weapon", &definitions.weapons);
        self.gun().faults().0.into_iter().map(Err).chain([weapon])
    }
}

fn gun_faults(guns: &[Mount], definitions: &Definitions) -> Faults {
    let mut faults = Faults::of([check::that(
        "guns",
        guns.len() <= MOST_GUNS,
        "must number at most 64",
    )]);
    faults.each("guns", (0..).zip(guns), |mount| {
        Faults::of(mount.checks(definitions))
    });
    faults
}

impl GameData for Rules {
    const DIMENSIONS: usize = 3;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let Self {
            city,
            player,
            towers,
            ..
        } = self;
        let known = |name: &str| check::known("vehicle", name, "vehicle", &self.vehicles);
        let chasers: usize = self.chasers.iter().map(|chaser| chaser.times.len()).sum();
        let mut faults = Faults::of([
            check::seconds("wreck_time", self.wreck_time),
            check::that(
                "chaser",
                chasers <= MOST_CHASERS,
                "must send at most 256 cars in all",
            ),
        ]);
        faults.under("world", self.world.faults().0.into_iter().map(Err));
        faults.under("city", city.checks());
        faults.each("vehicle", &self.vehicles, |vehicle| {
            let mut faults = vehicle.faults();
            faults.note([check::that(
                "size",
                vehicle.size[2] < city.street,
                "must be narrower than a street",
            )]);
            faults
        });
        faults.under(
            "player",
            [
                known(&player.vehicle),
                check::not_negative("repair", player.repair),
            ],
        );
        faults.under("player.gun", player.gun.checks(definitions));
        faults.under("player.mortar", player.mortar.checks(definitions));
        faults.each("chaser", (0..).zip(&self.chasers), |chaser| {
            let mut faults = gun_faults(&chaser.guns, definitions);
            let times = chaser
                .times
                .iter()
                .try_for_each(|&time| check::seconds("times", time));
            faults.note([known(&chaser.vehicle), times]);
            faults
        });
        let open = u64::from(towers.count) + u64::from(city.squares);
        let checks = [
            check::that(
                "count",
                open <= u64::from(city.blocks).pow(2),
                "with `city.squares`, must fit in the blocks",
            ),
            check::positive("health", towers.health),
            check::range("side", towers.side, 1e-3, city.block.max(1e-3).into()),
            check::positive("height", towers.height),
        ];
        faults.under("towers", checks);
        faults.under(
            "towers",
            gun_faults(&towers.guns, definitions).0.into_iter().map(Err),
        );
        faults
    }
}
