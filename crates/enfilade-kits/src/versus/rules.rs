//! A versus game, as a file defines it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use enfilade::{Arsenal, Colour, Error, Field, Settings, Vec2};
use serde::Deserialize;

use super::TICK_RATE;

/// Everything that defines a match.
///
/// Places are normalised, sizes are in the units of the field's world, and times are in seconds.
#[derive(Clone, Debug, Deserialize)]
pub struct Rules {
    /// The projectiles, weapons and patterns that the rules name. A file holds them beside the
    /// rules' own keys.
    #[serde(skip)]
    pub arsenal: Arsenal,
    /// The number of hits that lose a player the round.
    pub lives: u32,
    /// The number of rounds that win a match.
    pub rounds_to_win: u32,
    /// The time until the guardian enters. Patterns' `rank` climbs from 0 to 1 over this time.
    pub round_seconds: f32,
    /// The time after a hit during which nothing can hit the avatar.
    pub invulnerability: f32,
    /// The radius around the avatar in which a hit clears bullets.
    pub hit_clears: f32,
    /// The size of each field, which is also what its camera shows.
    pub field: Field<2>,
    /// The most projectiles in each field at once.
    pub capacity: u32,
    /// The place at which an avatar starts.
    pub spawn: Vec2,
    /// How near to an avatar a bullet must pass to count as a graze.
    pub graze: f32,
    /// The levels that a graze adds to the gauge.
    pub graze_gauge: f32,
    /// The score for a graze.
    pub graze_score: u32,
    /// The time between waves, at rank 0 and at rank 1.
    pub wave_interval: [f32; 2],
    /// How enemies burst, and how bursts make chains.
    pub chain: Chains,
    /// How bullets cross from one field to the other.
    pub crossing: Crossings,
    /// The characters that can be played.
    #[serde(rename = "character")]
    pub characters: Vec<Arc<Character>>,
    /// The kinds of enemy, by name.
    #[serde(rename = "enemy")]
    pub enemies: BTreeMap<String, Arc<EnemyKind>>,
    /// The waves that can be sent. Each is picked at random, and is mirrored half of the time.
    #[serde(rename = "enemy_wave")]
    pub waves: Vec<Arc<EnemyWave>>,
    /// The wave that enters when a round's time is up, to force an end to the round.
    pub guardian: Arc<EnemyWave>,
}

/// A character that can be played.
#[derive(Clone, Debug, Deserialize)]
pub struct Character {
    /// Its name, for the game to show.
    pub name: String,
    /// A description of it, for the game to show.
    pub about: String,
    /// The name of its sprite, for the game to draw.
    pub sprite: String,
    /// Its colour, for the game to draw.
    pub colour: Colour,
    /// Its speed, in units per second.
    pub speed: f32,
    /// Its speed while focused, in units per second.
    pub focused_speed: f32,
    /// The radius of its hitbox.
    pub hitbox: f32,
    /// The name of its weapon.
    pub shot: String,
    /// The name of its weapon while focused, if that is a different one.
    pub focused_shot: Option<String>,
    /// Multiplies the radius of the bursts in its field.
    pub burst_scale: f32,
    /// The time that it takes to charge one level.
    pub charge_seconds: f32,
    /// The levels that its gauge regains each second.
    pub refill: f32,
    /// The attacks that it can charge, weakest first. Its gauge holds this many levels, and starts
    /// each round with one.
    pub levels: Vec<Level>,
}

/// What happens when a charge of one level is released.
#[derive(Clone, Debug, Deserialize)]
pub struct Level {
    /// The attack's name, for the game to show.
    pub name: String,
    /// The name of the pattern that runs in the other field. It faces down, and has the opponent as
    /// its target.
    pub pattern: String,
    /// The place in the other field at which the pattern runs.
    pub place: Vec2,
    /// The radius around the sender in which bullets are cleared.
    pub clears: f32,
}

/// A kind of enemy. Every enemy hurts an avatar that touches it.
#[derive(Clone, Debug, Deserialize)]
pub struct EnemyKind {
    /// The name of its sprite, for the game to draw.
    pub sprite: String,
    /// Its colour, for the game to draw.
    pub colour: Colour,
    /// The radius of its hitbox.
    pub radius: f32,
    /// Its health. With `None`, it cannot be destroyed.
    pub health: Option<f32>,
    /// The radius of the burst that it leaves when destroyed.
    #[serde(default)]
    pub burst: f32,
    /// The score for destroying it, which is multiplied by the length of the chain so far.
    #[serde(default)]
    pub score: u32,
    /// The name of the pattern that it fires. It faces down, and has the avatar as its target.
    pub pattern: Option<String>,
}

/// A line of enemies that follow one path.
#[derive(Clone, Debug, Deserialize)]
pub struct EnemyWave {
    /// The names of their kinds, in the order that they enter.
    pub enemies: Vec<String>,
    /// The time from one enemy to the next.
    #[serde(default)]
    pub every: f32,
    /// The places that are the control points of their Bézier curve, up to 16.
    pub path: Vec<Vec2>,
    /// The time that each enemy takes to follow the path.
    pub seconds: f32,
    /// Whether they stay at the end of the path, instead of leaving the field.
    #[serde(default)]
    pub stays: bool,
}

/// How enemies burst, and how bursts make chains.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Chains {
    /// The time that a burst takes to grow to its full radius, after which it ends.
    pub seconds: f32,
    /// The damage that a burst does each second to the enemies that it touches.
    pub damage_per_second: f32,
    /// The time with no new burst after which a chain ends.
    pub window: f32,
    /// The levels that a burst adds to the gauge.
    pub gauge: f32,
    /// A chain sends a bullet to the other field each time that it grows by this many bursts.
    pub sends_every: u32,
}

/// How bullets cross from one field to the other.
#[derive(Clone, Debug, Deserialize)]
pub struct Crossings {
    /// The time that a bullet or an attack takes to cross.
    pub seconds: f32,
    /// The names of the projectiles that a bullet becomes on its first crossing, its second, and so
    /// on. The last is used for all later crossings.
    pub projectiles: Vec<String>,
    /// The range of normalised heights at which a bullet arrives.
    pub heights: [f32; 2],
    /// The range of speeds with which a bullet arrives, in units per second.
    pub speeds: [f32; 2],
    /// The full angle of the cone in which a bullet sets off, in degrees, centred on straight down.
    pub spread: f32,
}

impl Rules {
    /// The TOML text of the [standard](Self::standard) rules, to start your own from.
    pub const STANDARD: &str = include_str!("standard.toml");

    /// Returns the rules that come with the kit, which have three characters.
    pub fn standard() -> Self {
        Self::from_toml(Self::STANDARD).expect("the tests load the standard rules")
    }

    /// Loads rules from a TOML file, with the definitions of the files that it includes.
    ///
    /// # Errors
    ///
    /// [`Error::Load`] if a file cannot be read or is not valid. It lists each fault with its line.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (arsenal, rules) = Arsenal::load_with(path)?;
        Ok(Self { arsenal, ..rules })
    }

    /// Loads rules from TOML text that includes no other file.
    ///
    /// # Errors
    ///
    /// [`Error::Load`] if the text is not valid. It lists each fault with its line.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let (arsenal, rules) = Arsenal::from_toml_with(text)?;
        Ok(Self { arsenal, ..rules })
    }

    pub(super) fn field_size(&self) -> Vec2 {
        self.field.max - self.field.min
    }

    pub(super) fn settings(&self, seed: u64) -> Settings<2> {
        Settings {
            tick_rate: TICK_RATE.into(),
            field: Some(self.field),
            capacity: self.capacity,
            seed,
            rank: 0.0,
            ..Settings::default()
        }
    }
}
