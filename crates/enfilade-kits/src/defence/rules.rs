//! The towers, enemies and maps, as a file gives them.

use std::collections::BTreeMap;

use enfilade::check::{self, Checked, Faults};
use enfilade::{Animations, Definitions, GameData, Gun, Settings, Tag, Tower, Turret};
use serde::Deserialize;

use super::Cell;
use super::lane::Lane;
use super::plan::Plan;

const MOST_SIDE: f64 = 1024.0;
/// Of maps, of one map's lanes, and of one wave's groups.
const MOST_ITEMS: usize = 256;
const LONGEST_LANE: f32 = 10_000.0;
/// Of all maps together, as each is laid out to be checked.
const MOST_CELLS: f64 = 4_194_304.0;
const MOST_LANE: f64 = 1e6;
/// Each enemy has a copy of its kind's armour.
const MOST_ARMOUR: usize = 64;
const MOST_ENEMIES: f64 = 1e6;
/// How far outside its map a lane may run, so that enemies can walk in from out of sight.
const LANE_MARGIN: i32 = 4;

/// Everything about a tower defence but its weapons. Lengths are in cells.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rules {
    /// The world's settings.
    #[serde(default)]
    pub world: Settings<2>,
    /// The share of what was spent on a tower that selling it gives back; none by default.
    #[serde(default)]
    pub refund: f32,
    /// The kinds of tower, in a menu's order.
    #[serde(rename = "tower")]
    pub towers: Vec<TowerDef>,
    /// The kinds of enemy.
    #[serde(rename = "enemy")]
    pub enemies: BTreeMap<String, EnemyDef>,
    /// The maps.
    #[serde(rename = "map")]
    pub maps: BTreeMap<String, MapDef>,
}

/// A kind of tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct TowerDef {
    /// What it is called.
    pub name: String,
    /// As it is built, and then after each upgrade.
    pub levels: Vec<Level>,
    /// Without one it aims at once.
    pub turret: Option<Turret>,
    /// The muzzle's distance from the middle of its cell.
    #[serde(default)]
    pub barrel: f32,
    /// The seconds that it takes to unfold before it fires.
    #[serde(default)]
    pub deploy: f64,
    /// The seconds that it takes to fold away.
    #[serde(default)]
    pub stow: f64,
    /// What its events say to play.
    #[serde(default)]
    pub animations: Animations,
}

/// One level of a tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Level {
    /// The price of building it, or of upgrading to it.
    pub cost: u32,
    /// What it fires, which needs a `range`.
    pub weapon: String,
    /// Makes it a mortar. With each shot this projectile is put where the target will be on its lane once the
    /// projectile's `delay` is over, as if it had been lobbed over everything between.
    pub shell: Option<String>,
}

/// A kind of enemy.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct EnemyDef {
    /// Before its wave's toughness.
    pub health: f32,
    /// Along its lane.
    pub speed: f32,
    /// Of its hitbox.
    pub radius: f32,
    /// The money for destroying it.
    #[serde(default)]
    pub bounty: u32,
    /// The lives that it takes at the end of its lane; 1 by default.
    #[serde(default = "one")]
    pub harm: u32,
    /// By damage type, the share that it stops.
    #[serde(default)]
    pub armour: BTreeMap<Tag, f32>,
}

/// A map, and what attacks it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct MapDef {
    /// Its columns and rows. The middle of the cell `[x, y]` is the point `[x, y]`.
    pub size: [u32; 2],
    /// The cells at which each lane starts, turns and ends.
    pub lanes: Vec<Vec<Cell>>,
    /// Other cells that cannot be built on.
    #[serde(default)]
    pub blocked: Vec<Cell>,
    /// At the start.
    pub money: u32,
    /// At the start.
    pub lives: u32,
    /// By name, how many towers stand there from the start, at random places beside the lanes.
    #[serde(default)]
    pub garrison: BTreeMap<String, u32>,
    /// The most enemies on it at once, 100,000 by default. The rest wait to enter.
    #[serde(default = "usual_crowd")]
    pub crowd: u32,
    /// In order.
    #[serde(rename = "wave")]
    pub waves: Vec<WaveDef>,
}

/// A wave of enemies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct WaveDef {
    /// The seconds before it, from when the last was cleared.
    #[serde(default)]
    pub rest: f64,
    /// The money for clearing it.
    #[serde(default)]
    pub bonus: u32,
    /// Multiplies its enemies' health; 1 by default.
    #[serde(default = "one")]
    pub toughness: f32,
    /// They enter side by side.
    pub groups: Vec<Group>,
}

/// A file of like enemies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Group {
    /// Their kind.
    pub enemy: String,
    /// How many, on each lane that it takes.
    pub count: u32,
    /// The seconds from one to the next; 1 by default.
    #[serde(default = "one")]
    pub interval: f64,
    /// When the first enters, from the wave's start. Below 0, the wave starts with some already on their way.
    #[serde(default)]
    pub start: f64,
    /// Counting from 0; by default every lane.
    pub lane: Option<u32>,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn usual_crowd() -> u32 {
    100_000
}

fn few(field: &str, count: usize) -> Checked {
    check::that(
        field,
        (1..=MOST_ITEMS).contains(&count),
        "must number from 1 to 256",
    )
}

fn not_empty<T>(field: &str, list: &[T]) -> Checked {
    check::that(field, !list.is_empty(), "must not be empty")
}

impl GameData for Rules {
    const DIMENSIONS: usize = 2;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let mut faults = Faults::of([
            check::share("refund", self.refund),
            not_empty("tower", &self.towers),
        ]);
        faults.under("world", self.world.faults().0.into_iter().map(Err));
        let mut towers = BTreeMap::new();
        faults.each("tower", (0..).zip(&self.towers), |tower| {
            let mut faults = tower.faults(definitions);
            faults.note([check::that(
                "name",
                towers.insert(tower.name.clone(), ()).is_none(),
                "is taken",
            )]);
            faults
        });
        faults.each("enemy", &self.enemies, |enemy| Faults::of(enemy.checks()));
        let extent = self.check_extent();
        if extent.is_ok() {
            faults.each("map", &self.maps, |map| map.faults(&towers, &self.enemies));
        }
        faults.note([extent]);
        faults
    }
}

impl Rules {
    fn check_extent(&self) -> Checked {
        few("map", self.maps.len())?;
        // A map or a lane that is too large by itself gets a fault of its own.
        let cells = |map: &MapDef| {
            map.size
                .iter()
                .map(|&side| f64::from(side).min(MOST_SIDE))
                .product::<f64>()
        };
        let lanes = self.maps.values().flat_map(|map| &map.lanes);
        let lane: f64 = lanes
            .map(|lane| f64::from(Lane::new(lane).length.min(LONGEST_LANE)))
            .sum();
        let cells: f64 = self.maps.values().map(cells).sum();
        check::that(
            "map",
            cells <= MOST_CELLS,
            "must have at most 4,194,304 cells in all",
        )?;
        check::that(
            "map",
            lane <= MOST_LANE,
            "must have at most 1,000,000 of lane in all",
        )
    }
}

impl TowerDef {
    pub(super) fn gun(&self, weapon: &str) -> Gun<2> {
        let tower = Tower {
            deploy: self.deploy,
            stow: self.stow,
            animations: self.animations,
        };
        Gun {
            turret: self.turret,
            ..Gun::new(weapon.into())
        }
        .automatic()
        .barrel(self.barrel)
        .tower(tower)
    }

    fn faults(&self, definitions: &Definitions) -> Faults {
        let mut faults = Gun {
            tower: None,
            ..self.gun("")
        }
        .faults();
        faults.note([
            check::seconds("deploy", self.deploy),
            check::seconds("stow", self.stow),
            not_empty("levels", &self.levels),
        ]);
        faults.each(
            "levels",
            (0..).zip(&self.levels),
            |Level { weapon, shell, .. }| {
                let has_range = definitions
                    .weapons
                    .get(weapon)
                    .is_none_or(|weapon| weapon.range.is_some());
                let shell = shell.iter().map(|name| {
                    check::known("shell", name, "projectile", &definitions.projectiles)
                });
                let weapon = [
                    check::known("weapon", weapon, "weapon", &definitions.weapons),
                    check::that("weapon", has_range, "must name one that has a `range`"),
                ];
                Faults::of(shell.chain(weapon))
            },
        );
        faults
    }
}

impl EnemyDef {
    fn checks(&self) -> [Checked; 5] {
        [
            check::range("health", self.health, 1e-3, 1e6),
            check::range("speed", self.speed, 1e-3, 1e6),
            check::positive("radius", self.radius),
            check::that(
                "armour",
                self.armour.len() <= MOST_ARMOUR,
                "must have at most 64 types",
            ),
            self.armour
                .values()
                .try_for_each(|&share| check::range("armour", share, -1e3, 1.0)),
        ]
    }
}

impl MapDef {
    fn faults(
        &self,
        towers: &BTreeMap<String, ()>,
        enemies: &BTreeMap<String, EnemyDef>,
    ) -> Faults {
        let mut faults = self.layout_faults();
        if faults.0.is_empty() && !self.garrison.is_empty() {
            let (wanted, room) = (
                self.garrison.values().map(|&count| u64::from(count)),
                Plan::new(self).verges().count(),
            );
            let problem = format!("must be at most the {room} cells that lie beside the lanes");
            faults.note([check::that(
                "garrison",
                wanted.sum::<u64>() <= room as u64,
                &problem,
            )]);
        }
        let names = self.garrison.keys().map(|name| (name, name));
        faults.each("garrison", names, |name| {
            Faults::of([check::known("", name, "tower", towers)])
        });
        faults.note([
            check::positive("lives", self.lives),
            check::range("crowd", self.crowd, 1.0, MOST_ENEMIES),
            not_empty("wave", &self.waves),
        ]);
        let last_lane = self.lanes.len().saturating_sub(1) as f64;
        faults.each("wave", (0..).zip(&self.waves), |wave| {
            let mut faults = Faults::of([
                check::seconds("rest", wave.rest),
                check::range("toughness", wave.toughness, 1e-3, 1e3),
                few("groups", wave.groups.len()),
            ]);
            faults.each("groups", (0..).zip(&wave.groups), |group| {
                Faults::of([
                    check::known("enemy", &group.enemy, "enemy", enemies),
                    check::seconds("interval", group.interval),
                    check::number("start", group.start),
                    check::range("lane", group.lane.unwrap_or(0), 0.0, last_lane),
                ])
            });
            faults
        });
        faults
    }

    fn layout_faults(&self) -> Faults {
        let mut faults = Faults::of(
            self.size
                .map(|side| check::range("size", side, 1.0, MOST_SIDE)),
        );
        faults.note([few("lanes", self.lanes.len())]);
        let within = |cell: &Cell, margin: i32| {
            let inside = |axis: usize| {
                (-i64::from(margin)..i64::from(self.size[axis]) + i64::from(margin))
                    .contains(&cell[axis].into())
            };
            inside(0) && inside(1)
        };
        faults.each("lanes", (0..).zip(&self.lanes), |lane| {
            let is_near = lane.iter().all(|cell| within(cell, LANE_MARGIN));
            Faults::of([
                check::that("", lane.len() >= 2, "needs a start and an end"),
                check::that(
                    "",
                    lane.windows(2).all(|pair| pair[0] != pair[1]),
                    "must not repeat a cell at once",
                ),
                check::that("", is_near, "must stay within 4 cells of the map"),
                check::that(
                    "",
                    Lane::new(lane).length <= LONGEST_LANE,
                    "must be at most 10,000 long",
                ),
            ])
        });
        let on_map =
            |cell: &Cell| Faults::of([check::that("", within(cell, 0), "must be on the map")]);
        faults.each("blocked", (0..).zip(&self.blocked), on_map);
        faults
    }
}
