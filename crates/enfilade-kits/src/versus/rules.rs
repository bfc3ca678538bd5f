//! A game's data, and what makes it valid.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use enfilade::check::{self, Checked, Faults};
use enfilade::{Arsenal, Colour, Definitions, Error, Field, GameData, Settings, Vec2};
use serde::Deserialize;

use super::{TICK, TICK_RATE};

/// The most points in a path.
pub(super) const PATH_POINTS: usize = 16;

/// Everything that a match is played by. Places are normalised, sizes are in the field's units, and times in seconds.
#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    /// The projectiles, weapons and patterns that the rest names. In a file they stand beside it.
    #[serde(skip)]
    pub arsenal: Arsenal,
    /// The hits that end a round.
    pub lives: u32,
    /// The rounds that win a match.
    pub rounds_to_win: u32,
    /// The time until the guardian enters. Patterns' `rank` climbs from 0 to 1 over it.
    pub round_seconds: f32,
    /// How long nothing can hit an avatar after a hit.
    pub invulnerability: f32,
    /// How far round the avatar a hit clears bullets.
    pub hit_clears: f32,
    /// Each field's size, and what its camera shows.
    pub field: Field<2>,
    /// The size of each field's pool.
    pub capacity: u32,
    /// Where an avatar starts.
    pub spawn: Vec2,
    /// How near a bullet must pass to be a graze.
    pub graze: f32,
    /// The levels that a graze adds to the gauge.
    pub graze_gauge: f32,
    /// The score for a graze.
    pub graze_score: u32,
    /// The time between waves, at rank 0 and at rank 1.
    pub wave_interval: [f32; 2],
    /// How enemies burst.
    pub chain: Chains,
    /// How bullets cross.
    pub crossing: Crossings,
    /// Who can be played.
    #[serde(rename = "character")]
    pub characters: Vec<Arc<Character>>,
    /// By name.
    #[serde(rename = "enemy")]
    pub enemies: BTreeMap<String, Arc<EnemyKind>>,
    /// Each wave is one of these, at random, and mirrored half of the time.
    #[serde(rename = "enemy_wave")]
    pub waves: Vec<Arc<EnemyWave>>,
    /// What enters when time is up.
    pub guardian: Arc<EnemyWave>,
}

/// Someone to play as.
#[derive(Clone, Debug, Deserialize)]
pub struct Character {
    /// For the game to show.
    pub name: String,
    /// For the game to show.
    pub about: String,
    /// For the game to show.
    pub sprite: String,
    /// For the game to show.
    pub colour: Colour,
    /// Units a second.
    pub speed: f32,
    /// The same, while focused.
    pub focused_speed: f32,
    /// The radius that can be hit.
    pub hitbox: f32,
    /// The name of its weapon.
    pub shot: String,
    /// In place of that, while focused.
    pub focused_shot: Option<String>,
    /// Multiplies the radius of the bursts in its field.
    pub burst_scale: f32,
    /// The time that each level takes to charge.
    pub charge_seconds: f32,
    /// The levels that its gauge regains each second.
    pub refill: f32,
    /// What it can charge, weakest first. Its gauge holds this many, and starts a round with one.
    pub levels: Vec<Level>,
}

/// What letting go of a charge does.
#[derive(Clone, Debug, Deserialize)]
pub struct Level {
    /// For the game to show.
    pub name: String,
    /// Runs in the other field, facing down, with the opponent as its target.
    pub pattern: String,
    /// Where it runs.
    pub place: Vec2,
    /// How far round the sender it clears bullets.
    pub clears: f32,
}

/// A kind of enemy. Each hurts an avatar that touches it.
#[derive(Clone, Debug, Deserialize)]
pub struct EnemyKind {
    /// For the game to show.
    pub sprite: String,
    /// For the game to show.
    pub colour: Colour,
    /// Its size.
    pub radius: f32,
    /// With none it is indestructible.
    pub health: Option<f32>,
    /// The radius of its burst.
    #[serde(default)]
    pub burst: f32,
    /// Multiplied by its place in the chain.
    #[serde(default)]
    pub score: u32,
    /// What it fires, facing down, with the avatar as its target.
    pub pattern: Option<String>,
}

/// A file of enemies on one path.
#[derive(Clone, Debug, Deserialize)]
pub struct EnemyWave {
    /// Their kinds, in order.
    pub enemies: Vec<String>,
    /// The time from one to the next.
    #[serde(default)]
    pub every: f32,
    /// The control points of a Bézier curve.
    pub path: Vec<Vec2>,
    /// The time that each takes over it.
    pub seconds: f32,
    /// They stay at its end, rather than leave.
    #[serde(default)]
    pub stays: bool,
}

/// How enemies burst.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Chains {
    /// The time that a burst takes to grow to its radius, and end.
    pub seconds: f32,
    /// What it does each second to the enemies that it touches.
    pub damage_per_second: f32,
    /// A chain ends after this long with no new burst.
    pub window: f32,
    /// The levels that a burst adds to the gauge.
    pub gauge: f32,
    /// Each time that a chain grows by this many, it sends a bullet of its own.
    pub sends_every: u32,
}

/// How bullets cross.
#[derive(Clone, Debug, Deserialize)]
pub struct Crossings {
    /// The time on the way, for charges too.
    pub seconds: f32,
    /// What a bullet arrives as on its first crossing, its second, and so on. The last serves for the rest.
    pub projectiles: Vec<String>,
    /// The range of heights that it arrives at.
    pub heights: [f32; 2],
    /// The range of its speeds.
    pub speeds: [f32; 2],
    /// The full angle, about straight down, that it sets off within.
    pub spread: f32,
}

impl Rules {
    /// The text of the [standard](Self::standard) rules, to start your own from.
    pub const STANDARD: &str = include_str!("standard.toml");

    /// The rules that come with the kit, with three characters.
    pub fn standard() -> Self {
        Self::from_toml(Self::STANDARD).expect("the tests load the standard rules")
    }

    /// Loads a TOML file, with the definitions of those that it includes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Arsenal::load_with(path).map(|(arsenal, rules)| Self { arsenal, ..rules })
    }

    /// As [`load`](Self::load), from text that includes no other file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Arsenal::from_toml_with(text).map(|(arsenal, rules)| Self { arsenal, ..rules })
    }

    pub(super) fn settings(&self, seed: u64) -> Settings<2> {
        let (field, capacity) = (Some(self.field), self.capacity);
        Settings {
            tick_rate: TICK_RATE.into(),
            field,
            capacity,
            seed,
            rank: 0.0,
            ..Settings::default()
        }
    }
}

impl GameData for Rules {
    const DIMENSIONS: usize = 2;

    fn faults(&self, definitions: &Definitions) -> Faults {
        let (mut faults, extent) = (self.settings(0).faults(), self.field.max - self.field.min);
        faults.note([
            check::range("lives", self.lives, 1.0, 99.0),
            check::range("rounds_to_win", self.rounds_to_win, 1.0, 99.0),
            duration("round_seconds", self.round_seconds),
            duration("invulnerability", self.invulnerability),
            size("hit_clears", self.hit_clears),
            extent
                .0
                .iter()
                .try_for_each(|&side| check::range("field", side, 0.001, LARGEST)),
            self.spawn
                .0
                .iter()
                .try_for_each(|&share| check::share("spawn", share)),
            size("graze", self.graze),
            check::not_negative("graze_gauge", self.graze_gauge),
            self.wave_interval
                .iter()
                .try_for_each(|&interval| check::range("wave_interval", interval, 0.1, 3600.0)),
            count("character", self.characters.len(), 1, 1000),
        ]);
        faults.under("chain", self.chain.checks());
        faults.under("crossing", self.crossing.checks(definitions));
        faults.each("character", (0..).zip(&self.characters), |character| {
            let mut faults = Faults::of(character.checks(extent, definitions));
            faults.each("levels", (0..).zip(&character.levels), |level| {
                Faults::of(level.checks(definitions))
            });
            faults
        });
        faults.each("enemy", &self.enemies, |kind| {
            Faults::of(kind.checks(definitions))
        });
        faults.each("enemy_wave", (0..).zip(&self.waves), |wave| {
            Faults::of(wave.checks(&self.enemies))
        });
        faults.under("guardian", self.guardian.checks(&self.enemies));
        faults
    }
}

impl Character {
    fn checks(&self, extent: Vec2, definitions: &Definitions) -> [Checked; 9] {
        let weapon =
            |field: &str, name: &str| check::known(field, name, "weapon", &definitions.weapons);
        [
            check::positive("speed", self.speed),
            check::range(
                "focused_speed",
                self.focused_speed,
                0.0,
                self.speed.max(0.0).into(),
            ),
            check::range(
                "hitbox",
                self.hitbox,
                0.001,
                f64::from(extent[0].min(extent[1]) / 4.0).max(0.001),
            ),
            weapon("shot", &self.shot),
            self.focused_shot
                .iter()
                .try_for_each(|name| weapon("focused_shot", name)),
            check::range("burst_scale", self.burst_scale, 0.0, 100.0),
            duration("charge_seconds", self.charge_seconds),
            check::not_negative("refill", self.refill),
            count("levels", self.levels.len(), 1, 9),
        ]
    }
}

impl Level {
    fn checks(&self, definitions: &Definitions) -> [Checked; 3] {
        let pattern = check::known("pattern", &self.pattern, "pattern", &definitions.patterns);
        [
            pattern,
            places("place", &self.place.0),
            size("clears", self.clears),
        ]
    }
}

impl EnemyKind {
    fn checks(&self, definitions: &Definitions) -> [Checked; 4] {
        [
            check::range("radius", self.radius, 0.001, LARGEST),
            self.health
                .into_iter()
                .try_for_each(|health| check::positive("health", health)),
            size("burst", self.burst),
            self.pattern.iter().try_for_each(|name| {
                check::known("pattern", name, "pattern", &definitions.patterns)
            }),
        ]
    }
}

impl EnemyWave {
    fn checks(&self, kinds: &BTreeMap<String, Arc<EnemyKind>>) -> [Checked; 6] {
        [
            count("enemies", self.enemies.len(), 1, 100),
            self.enemies
                .iter()
                .try_for_each(|name| check::known("enemies", name, "enemy", kinds)),
            check::range("every", self.every, 0.0, 60.0),
            count("path", self.path.len(), 1, PATH_POINTS),
            self.path
                .iter()
                .try_for_each(|point| places("path", &point.0)),
            duration("seconds", self.seconds),
        ]
    }
}

impl Chains {
    fn checks(&self) -> [Checked; 5] {
        [
            duration("seconds", self.seconds),
            check::not_negative("damage_per_second", self.damage_per_second),
            duration("window", self.window),
            check::not_negative("gauge", self.gauge),
            check::positive("sends_every", self.sends_every),
        ]
    }
}

impl Crossings {
    fn checks(&self, definitions: &Definitions) -> [Checked; 6] {
        let known = |name: &String| {
            check::known("projectiles", name, "projectile", &definitions.projectiles)
        };
        [
            duration("seconds", self.seconds),
            count("projectiles", self.projectiles.len(), 1, 100),
            self.projectiles.iter().try_for_each(known),
            places("heights", &self.heights),
            self.speeds
                .iter()
                .try_for_each(|&speed| size("speeds", speed)),
            check::range("spread", self.spread, 0.0, 360.0),
        ]
    }
}

/// Leaves room, within the library's limit, for what is multiplied by a scale or lies outside the field.
const LARGEST: f64 = 1e6;

fn size(field: &str, value: f32) -> Checked {
    check::range(field, value, 0.0, LARGEST)
}

fn duration(field: &str, seconds: f32) -> Checked {
    check::range(field, seconds, TICK.into(), 3600.0)
}

/// Normalised coordinates, which may lie somewhat outside the field.
fn places(field: &str, shares: &[f32]) -> Checked {
    shares
        .iter()
        .try_for_each(|&share| check::range(field, share, -10.0, 10.0))
}

fn count(field: &str, count: usize, least: usize, most: usize) -> Checked {
    check::that(
        field,
        (least..=most).contains(&count),
        &format!("needs {least} to {most} entries, not {count}"),
    )
}
