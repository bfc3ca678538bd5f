//! What makes a battle's rules valid.

use enfilade::check::{self, Checked, Faults};
use enfilade::{Definitions, GameData};

use super::{CityDef, Mount, Rules, TowersDef};
use crate::validate::{check_each, failed_checks};

/// Every pair of cars is tested in each tick.
const MAX_CHASERS: usize = 256;
/// The most guns on one car or tower, each of which gets its own copies.
const MAX_GUNS: usize = 64;

impl GameData for Rules {
    const DIMENSIONS: usize = 3;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let chasers: usize = self.chasers.iter().map(|def| def.times.len()).sum();
        let mut faults = Faults::of([
            check::seconds("wreck_time", self.wreck_time),
            check::that(
                "chaser",
                chasers <= MAX_CHASERS,
                "must send at most 256 cars in all",
            ),
        ]);
        faults.under("world", failed_checks(self.world.faults()));
        faults.under("city", self.city.checks());
        faults.each("vehicle", &self.vehicles, |vehicle| {
            let mut faults = vehicle.faults();
            let fits = vehicle.size[2] < self.city.street;
            faults.note([check::that("size", fits, "must be narrower than a street")]);
            faults
        });

        let player = &self.player;
        faults.under("player", [self.check_vehicle_name(&player.vehicle)]);
        faults.under("player", [check::not_negative("repair", player.repair)]);
        faults.under("player.gun", failed_checks(player.gun.faults(definitions)));
        faults.under(
            "player.mortar",
            failed_checks(player.mortar.faults(definitions)),
        );

        faults.each("chaser", self.chasers.iter().enumerate(), |chaser| {
            let mut faults = guns_faults(&chaser.guns, definitions);
            faults.note([
                self.check_vehicle_name(&chaser.vehicle),
                check_each(&chaser.times, |&time| check::seconds("times", time)),
            ]);
            faults
        });
        faults.under("towers", self.towers.checks(&self.city));
        faults.under(
            "towers",
            failed_checks(guns_faults(&self.towers.guns, definitions)),
        );
        faults
    }
}

impl Rules {
    fn check_vehicle_name(&self, name: &str) -> Checked {
        check::known("vehicle", name, "vehicle", &self.vehicles)
    }
}

impl CityDef {
    fn checks(&self) -> [Checked; 5] {
        let [min_height, max_height] = self.heights;
        [
            check::range("blocks", self.blocks, 1.0, 32.0),
            check::range("block", self.block, 1e-3, 1e6),
            check::range("street", self.street, 1e-3, 1e6),
            check_each(self.heights, |height| check::positive("heights", height)),
            check::that(
                "heights",
                min_height <= max_height,
                "must give the lesser first",
            ),
        ]
    }
}

impl TowersDef {
    fn checks(&self, city: &CityDef) -> [Checked; 4] {
        let open_blocks = u64::from(self.count) + u64::from(city.squares);
        let fits = open_blocks <= u64::from(city.blocks).pow(2);
        [
            check::that("count", fits, "with `city.squares`, must fit in the blocks"),
            check::positive("health", self.health),
            check::range("side", self.side, 1e-3, city.block.max(1e-3).into()),
            check::positive("height", self.height),
        ]
    }
}

impl Mount {
    fn faults(&self, definitions: &Definitions) -> Faults {
        let mut faults = self.gun().faults();
        faults.note([check::known(
            "weapon",
            &self.weapon,
            "weapon",
            &definitions.weapons,
        )]);
        faults
    }
}

fn guns_faults(guns: &[Mount], definitions: &Definitions) -> Faults {
    let are_few = guns.len() <= MAX_GUNS;
    let mut faults = Faults::of([check::that("guns", are_few, "must number at most 64")]);
    faults.each("guns", guns.iter().enumerate(), |mount| {
        mount.faults(definitions)
    });
    faults
}
