//! The towers, enemies and maps, as a file defines them.

use std::collections::BTreeMap;

use enfilade::{Animations, Gun, Settings, Tag, Tower, Turret};
use serde::Deserialize;

use super::Cell;

/// Everything that defines a tower defence game, except its weapons. Lengths are in cells.
///
/// Load it with [`Arsenal::load_with`](enfilade::Arsenal::load_with), which also loads the weapons.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Rules {
    /// The world's settings.
    #[serde(default)]
    pub world: Settings<2>,
    /// The fraction of the money spent on a tower that selling it refunds. The default is 0.
    #[serde(default)]
    pub refund: f32,
    /// The kinds of tower, in the order that a menu lists them.
    #[serde(rename = "tower")]
    pub towers: Vec<TowerDef>,
    /// The kinds of enemy, by name.
    #[serde(rename = "enemy")]
    pub enemies: BTreeMap<String, EnemyDef>,
    /// The maps, by name.
    #[serde(rename = "map")]
    pub maps: BTreeMap<String, MapDef>,
}

/// A kind of tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct TowerDef {
    /// Its name, which no other kind of tower may have.
    pub name: String,
    /// Its levels: the first is built, and each of the others is an upgrade.
    pub levels: Vec<Level>,
    /// Limits how its gun turns. Without a turret, it aims instantly.
    pub turret: Option<Turret>,
    /// The distance from the centre of its cell to its muzzle.
    #[serde(default)]
    pub barrel: f32,
    /// The seconds that it takes to unfold before it fires.
    #[serde(default)]
    pub deploy: f64,
    /// The seconds that it takes to fold away.
    #[serde(default)]
    pub stow: f64,
    /// The animations and sounds that its events name when its state changes.
    #[serde(default)]
    pub animations: Animations,
}

/// One level of a tower.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Level {
    /// The price of building this level, or of upgrading to it.
    pub cost: u32,
    /// The name of the weapon that it fires, which must have a `range`.
    pub weapon: String,
    /// The name of a projectile, which makes the tower a mortar. With each shot, this projectile is
    /// put where the target will be when the projectile's `delay` is over, as if it had been lobbed
    /// over everything between.
    pub shell: Option<String>,
}

/// A kind of enemy.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct EnemyDef {
    /// Its health, which is multiplied by its wave's [`toughness`](WaveDef::toughness).
    pub health: f32,
    /// Its speed along its lane, in cells per second.
    pub speed: f32,
    /// The radius of its hitbox.
    pub radius: f32,
    /// The money paid for destroying it.
    #[serde(default)]
    pub bounty: u32,
    /// The lives that the player loses when it reaches the end of its lane. The default is 1.
    #[serde(default = "one")]
    pub harm: u32,
    /// The fraction of each type of damage that it blocks.
    #[serde(default)]
    pub armour: BTreeMap<Tag, f32>,
}

/// A map, and the waves that attack it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct MapDef {
    /// The number of columns and rows. The centre of the cell `[x, y]` is the point `[x, y]`.
    pub size: [u32; 2],
    /// For each lane, the cells at which it starts, turns and ends.
    pub lanes: Vec<Vec<Cell>>,
    /// The cells that cannot be built on, besides those of the lanes.
    #[serde(default)]
    pub blocked: Vec<Cell>,
    /// The money that the player starts with.
    pub money: u32,
    /// The lives that the player starts with.
    pub lives: u32,
    /// How many towers of each name the map starts with. They stand on random cells beside the
    /// lanes.
    #[serde(default)]
    pub garrison: BTreeMap<String, u32>,
    /// The most enemies on the map at once; the rest wait to enter. The default is 100,000.
    #[serde(default = "default_crowd")]
    pub crowd: u32,
    /// The waves, in the order that they attack.
    #[serde(rename = "wave")]
    pub waves: Vec<WaveDef>,
}

/// A wave of enemies.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct WaveDef {
    /// The seconds from the clearing of the wave before to the start of this one.
    #[serde(default)]
    pub rest: f64,
    /// The money paid for clearing it.
    #[serde(default)]
    pub bonus: u32,
    /// Multiplies its enemies' health. The default is 1.
    #[serde(default = "one")]
    pub toughness: f32,
    /// Its groups of enemies, which all run their schedules at the same time.
    pub groups: Vec<Group>,
}

/// Enemies of one kind that enter one after another.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Group {
    /// The name of their kind.
    pub enemy: String,
    /// How many enter on each lane that the group uses.
    pub count: u32,
    /// The seconds from one enemy to the next. The default is 1.
    #[serde(default = "one")]
    pub interval: f64,
    /// The seconds from the start of the wave until the first enters. If this is negative, the wave
    /// starts with some enemies already on their way.
    #[serde(default)]
    pub start: f64,
    /// The index of the lane that they use. By default they use every lane.
    pub lane: Option<u32>,
}

fn one<T: From<u8>>() -> T {
    1.into()
}

fn default_crowd() -> u32 {
    100_000
}

impl Rules {
    pub(super) fn level(&self, kind: usize, level: usize) -> Option<&Level> {
        self.towers.get(kind)?.levels.get(level)
    }
}

impl TowerDef {
    pub(super) fn gun(&self, weapon: &str) -> Gun<2> {
        let mut gun = Gun::new(weapon.into()).automatic().barrel(self.barrel);
        gun.turret = self.turret;
        gun.tower(Tower {
            deploy: self.deploy,
            stow: self.stow,
            animations: self.animations,
        })
    }
}
