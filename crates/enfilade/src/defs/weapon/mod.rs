//! A weapon, as a designer describes it.

mod checks;

use serde::{Deserialize, Serialize};

use super::Strategy;
use crate::math::Coords;
use crate::spelling::{self, UNLIMITED};
use crate::tag::Tag;

/// How a gun fires: what, how fast and how often. Times are in seconds and angles in degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct WeaponDef {
    /// The name of the projectile that it fires.
    pub projectile: String,
    /// Instead of `projectile`: the name of a pattern that each shot starts at the muzzle.
    pub pattern: Option<String>,
    /// Instead of `projectile`, `speed` and `cooldown`: a continuous ray while the trigger is held.
    pub beam: Option<Beam>,
    /// The layer mask of a beam; all by default. It burns, is stopped by and aims at what has
    /// `layers` with a bit in common with this. Other weapons go by the `mask` of what they fire.
    pub mask: Option<u32>,
    /// The muzzle speed, in units per second. For a pattern, it is the speed that the aim allows
    /// for.
    pub speed: Option<f32>,
    /// Instead of `speed`: its shots arrive instantly, within `range`.
    pub hitscan: bool,
    /// The fraction of the carrier's velocity that is added to each shot.
    pub inherit_velocity: f32,

    /// The seconds that it waits before each shot or burst.
    pub charge: f64,
    /// The seconds that it waits after each shot or burst.
    pub cooldown: f64,
    /// Whether each shot or burst needs a new press of the trigger.
    pub semi_automatic: bool,
    /// Makes it fire several shots in a row after each charge.
    pub burst: Option<Burst>,
    /// Makes it charge while the trigger is held, and fire on release.
    pub hold: Option<Hold>,
    /// Makes its rate of fire climb while the trigger is held.
    pub spin_up: Option<SpinUp>,
    /// Limits its ammunition, so that it has to reload.
    pub magazine: Option<Magazine>,
    /// Makes it overheat.
    pub heat: Option<Heat>,

    /// The number of projectiles in each shot; 1 by default.
    pub pellets: u32,
    /// The full angle in degrees within which each pellet strays.
    pub spread: f32,
    /// Whether pellets are spaced evenly across the spread, rather than at random.
    pub even: bool,
    /// Adds to the spread with each shot.
    pub bloom: Option<Bloom>,
    /// Makes its aim climb with each shot: up in 3D, and anticlockwise in 2D.
    pub recoil: Option<Bloom>,
    /// The offsets of its muzzles from the end of the gun's barrel, with +x along the aim. They
    /// take turns to fire.
    pub barrels: Vec<Coords>,
    /// Whether all its barrels fire at once, using one round of ammunition.
    pub salvo: bool,

    /// How far it looks for targets, and how far a hitscan or beam reaches.
    pub range: Option<f32>,
    /// The distance within which nothing is a candidate.
    pub min_range: f32,
    /// The half angle in degrees of the cone about the gun's direction in which it looks; 180 by
    /// default. At 0 it only fires straight ahead.
    pub target_cone: f32,
    /// The target set to which candidates are limited. Projectiles are candidates only through a
    /// set.
    pub target_set: Option<Tag>,
    /// How it chooses among candidates.
    pub strategy: Strategy,
    /// How far its aim may be off, as a fraction of the distance to the target.
    pub tracking_error: f32,
    /// How far aim assist bends a shot toward its target, from 0 to 1; 1 by default.
    pub assist: f32,
    /// Whether it fires on the high arc, as a mortar does. That arc must be clear, and it needs no
    /// line of sight.
    pub lob: bool,
    /// Whether it skips bodies that the shots already in flight will destroy.
    pub avoid_overkill: bool,
}

impl Default for WeaponDef {
    fn default() -> Self {
        Self {
            projectile: String::new(),
            pattern: None,
            beam: None,
            mask: None,
            speed: None,
            hitscan: false,
            inherit_velocity: 0.0,
            charge: 0.0,
            cooldown: 0.0,
            semi_automatic: false,
            burst: None,
            hold: None,
            spin_up: None,
            magazine: None,
            heat: None,
            pellets: 1,
            spread: 0.0,
            even: false,
            bloom: None,
            recoil: None,
            barrels: Vec::new(),
            salvo: false,
            range: None,
            min_range: 0.0,
            target_cone: 180.0,
            target_set: None,
            strategy: Strategy::Nearest,
            tracking_error: 0.0,
            assist: 1.0,
            lob: false,
            avoid_overkill: false,
        }
    }
}

/// A continuous ray that damages the first thing in its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Beam {
    /// The damage that it does per second, before zones and armour.
    pub damage_per_second: f32,
    /// The type to look up in the `armour` of what it hurts.
    pub damage_type: Option<Tag>,
}

/// Several shots in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Burst {
    /// The number of shots in a burst.
    pub count: u32,
    /// The seconds from one shot to the next.
    pub interval: f64,
    /// The full angle in degrees within which the burst as a whole strays.
    #[serde(default)]
    pub spread: f32,
    /// Whether releasing the trigger ends the burst early. The cooldown still follows in full.
    #[serde(default)]
    pub interruptible: bool,
}

/// Hold-to-charge fire. The weapon's `charge` is the time to a full charge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Hold {
    /// The fraction of a full charge below which releasing the trigger fires nothing.
    pub least: f32,
    /// Multiplies the damage of a fully charged shot. With no charge, damage is unchanged.
    pub damage: f32,
    /// Multiplies the speed of a fully charged shot.
    pub speed: f32,
}

impl Default for Hold {
    fn default() -> Self {
        Self {
            least: 0.0,
            damage: 1.0,
            speed: 1.0,
        }
    }
}

/// A rate of fire that climbs steadily while the trigger is held, and falls as fast while it is
/// released.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct SpinUp {
    /// The seconds that it takes to climb to the full rate.
    pub time: f64,
    /// The fraction of the full rate at which it starts.
    pub start: f64,
}

/// Ammunition. An empty magazine reloads by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Magazine {
    /// The number of rounds that it holds.
    pub size: u32,
    /// The seconds that it takes to reload.
    pub reload: f64,
    /// The number of spare rounds that a new gun has; unlimited by default.
    #[serde(
        default = "unlimited",
        deserialize_with = "spelling::count_or_unlimited"
    )]
    #[cfg_attr(feature = "schema", schemars(with = "spelling::CountOrUnlimited"))]
    pub reserve: u32,
}

fn unlimited() -> u32 {
    UNLIMITED
}

/// A gun's heat, from 0 to 1. At 1 the gun stops firing until it has cooled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Heat {
    /// The heat that each shot adds, or each second of a beam.
    pub per_shot: f64,
    /// The heat that it loses per second, firing or not.
    pub cooling: f64,
    /// The heat at which an overheated gun can fire again.
    #[serde(default)]
    pub resume: f64,
}

/// An angle that grows with each shot and shrinks with time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Bloom {
    /// The degrees that are added after each shot.
    pub per_shot: f32,
    /// The largest that the angle can be, in degrees.
    pub max: f32,
    /// The degrees by which it shrinks per second.
    pub recovery: f32,
}
