//! What makes tower defence rules valid.

use std::collections::BTreeMap;

use enfilade::check::{self, Checked, Faults};
use enfilade::{Definitions, GameData};

use super::grid::Grid;
use super::lane::Lane;
use super::{Cell, EnemyDef, Level, MapDef, Rules, TowerDef, WaveDef};
use crate::validate::{check_each, failed_checks};

const MAX_MAP_SIDE: f64 = 1024.0;
/// The most maps, lanes in a map, and groups in a wave.
const MAX_ITEMS: usize = 256;
const MAX_LANE_LENGTH: f32 = 10_000.0;
/// Limits on all maps together, because checking a map builds its grid.
const MAX_TOTAL_CELLS: f64 = 4_194_304.0;
const MAX_TOTAL_LANE_LENGTH: f64 = 1e6;
/// Each enemy has a copy of its kind's armour.
const MAX_ARMOUR_TYPES: usize = 64;
const MAX_ENEMIES: f64 = 1e6;
/// How far outside its map a lane may run, so that enemies can walk in from out of sight.
const LANE_MARGIN: i64 = 4;

/// A set, held as a map because [`check::known`] takes one.
type Names = BTreeMap<String, ()>;

fn check_count(field: &str, count: usize) -> Checked {
    let is_allowed = (1..=MAX_ITEMS).contains(&count);
    check::that(field, is_allowed, "must number from 1 to 256")
}

fn check_not_empty<T>(field: &str, list: &[T]) -> Checked {
    check::that(field, !list.is_empty(), "must not be empty")
}

impl GameData for Rules {
    const DIMENSIONS: usize = 2;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let mut faults = Faults::of([
            check::share("refund", self.refund),
            check_not_empty("tower", &self.towers),
        ]);
        faults.under("world", failed_checks(self.world.faults()));
        let mut tower_names = Names::new();
        faults.each("tower", self.towers.iter().enumerate(), |tower| {
            let mut faults = tower.faults(definitions);
            let is_unique = tower_names.insert(tower.name.clone(), ()).is_none();
            faults.note([check::that("name", is_unique, "is taken")]);
            faults
        });
        faults.each("enemy", &self.enemies, EnemyDef::faults);
        match self.check_total_map_size() {
            Ok(()) => faults.each("map", &self.maps, |map| {
                map.faults(&tower_names, &self.enemies)
            }),
            too_large => faults.note([too_large]),
        }
        faults
    }
}

impl Rules {
    fn check_total_map_size(&self) -> Checked {
        check_count("map", self.maps.len())?;
        // Each is clamped, because a map or lane that is too large alone gets a fault of its own.
        let mut cells = 0.0;
        let mut lane_length = 0.0;
        for map in self.maps.values() {
            let [columns, rows] = map.size.map(|side| f64::from(side).min(MAX_MAP_SIDE));
            cells += columns * rows;
            for corners in &map.lanes {
                lane_length += f64::from(Lane::new(corners).length.min(MAX_LANE_LENGTH));
            }
        }
        check::that(
            "map",
            cells <= MAX_TOTAL_CELLS,
            "must have at most 4,194,304 cells in all",
        )?;
        check::that(
            "map",
            lane_length <= MAX_TOTAL_LANE_LENGTH,
            "must have at most 1,000,000 of lane in all",
        )
    }
}

impl TowerDef {
    fn faults(&self, definitions: &Definitions) -> Faults {
        // The gun would call these keys `tower.deploy` and `tower.stow`, so they are checked here.
        let mut gun = self.gun("");
        gun.tower = None;
        let mut faults = gun.faults();
        faults.note([
            check::seconds("deploy", self.deploy),
            check::seconds("stow", self.stow),
            check_not_empty("levels", &self.levels),
        ]);
        let levels = self.levels.iter().enumerate();
        faults.each("levels", levels, |level| level.faults(definitions));
        faults
    }
}

impl Level {
    fn faults(&self, definitions: &Definitions) -> Faults {
        let weapon = definitions.weapons.get(&self.weapon);
        let has_range = weapon.is_none_or(|weapon| weapon.range.is_some());
        Faults::of([
            check_each(&self.shell, |name| {
                check::known("shell", name, "projectile", &definitions.projectiles)
            }),
            check::known("weapon", &self.weapon, "weapon", &definitions.weapons),
            check::that("weapon", has_range, "must name one that has a `range`"),
        ])
    }
}

impl EnemyDef {
    fn faults(&self) -> Faults {
        let has_few_types = self.armour.len() <= MAX_ARMOUR_TYPES;
        Faults::of([
            check::range("health", self.health, 1e-3, 1e6),
            check::range("speed", self.speed, 1e-3, 1e6),
            check::positive("radius", self.radius),
            check::that("armour", has_few_types, "must have at most 64 types"),
            check_each(self.armour.values(), |&fraction| {
                check::range("armour", fraction, -1e3, 1.0)
            }),
        ])
    }
}

impl MapDef {
    fn faults(&self, tower_names: &Names, enemies: &BTreeMap<String, EnemyDef>) -> Faults {
        let mut faults = self.layout_faults();
        if faults.0.is_empty() && !self.garrison.is_empty() {
            faults.note([self.check_garrison_fits()]);
        }
        let names = self.garrison.keys().map(|name| (name, name));
        faults.each("garrison", names, |name| {
            Faults::of([check::known("", name, "tower", tower_names)])
        });
        faults.note([
            check::positive("lives", self.lives),
            check::range("crowd", self.crowd, 1.0, MAX_ENEMIES),
            check_not_empty("wave", &self.waves),
        ]);
        let waves = self.waves.iter().enumerate();
        faults.each("wave", waves, |wave| wave.faults(self.lanes.len(), enemies));
        faults
    }

    /// The faults that would stop its grid from being built.
    fn layout_faults(&self) -> Faults {
        let sides = self
            .size
            .map(|side| check::range("size", side, 1.0, MAX_MAP_SIDE));
        let mut faults = Faults::of(sides);
        faults.note([check_count("lanes", self.lanes.len())]);
        let lanes = self.lanes.iter().enumerate();
        faults.each("lanes", lanes, |corners| self.lane_faults(corners));
        faults.each("blocked", self.blocked.iter().enumerate(), |&cell| {
            let is_on_map = self.contains(cell, 0);
            Faults::of([check::that("", is_on_map, "must be on the map")])
        });
        faults
    }

    fn lane_faults(&self, corners: &[Cell]) -> Faults {
        let has_no_repeat = corners.windows(2).all(|pair| pair[0] != pair[1]);
        let is_near_map = corners.iter().all(|&cell| self.contains(cell, LANE_MARGIN));
        let is_short_enough = Lane::new(corners).length <= MAX_LANE_LENGTH;
        Faults::of([
            check::that("", corners.len() >= 2, "needs a start and an end"),
            check::that("", has_no_repeat, "must not repeat a cell at once"),
            check::that("", is_near_map, "must stay within 4 cells of the map"),
            check::that("", is_short_enough, "must be at most 10,000 long"),
        ])
    }

    fn check_garrison_fits(&self) -> Checked {
        let towers: u64 = self.garrison.values().copied().map(u64::from).sum();
        let sites = Grid::new(self).cells_beside_lanes().count();
        let problem = format!("must be at most the {sites} cells that lie beside the lanes");
        check::that("garrison", towers <= sites as u64, &problem)
    }

    /// Whether a cell is on the map, or within `margin` cells of it.
    fn contains(&self, cell: Cell, margin: i64) -> bool {
        let [x, y] = cell.map(i64::from);
        let [columns, rows] = self.size.map(i64::from);
        (-margin..columns + margin).contains(&x) && (-margin..rows + margin).contains(&y)
    }
}

impl WaveDef {
    fn faults(&self, lane_count: usize, enemies: &BTreeMap<String, EnemyDef>) -> Faults {
        let mut faults = Faults::of([
            check::seconds("rest", self.rest),
            check::range("toughness", self.toughness, 1e-3, 1e3),
            check_count("groups", self.groups.len()),
        ]);
        let last_lane = lane_count.saturating_sub(1) as f64;
        faults.each("groups", self.groups.iter().enumerate(), |group| {
            Faults::of([
                check::known("enemy", &group.enemy, "enemy", enemies),
                check::seconds("interval", group.interval),
                check::number("start", group.start),
                check::range("lane", group.lane.unwrap_or(0), 0.0, last_lane),
            ])
        });
        faults
    }
}
