//! A versus bullet hell: two fields side by side, in which each player's chains and charges become the other's
//! bullets.
//!
//! [`Rules`] are the data. A [`Match`] runs two [`Playfield`]s on an [`Input`] a side each tick, and an [`Agent`] is
//! whatever gives those. An [`Arcade`] adds the menus round a match.

mod agent;
mod arcade;
mod avatar;
mod burst;
mod computer;
mod controller;
mod crossing;
mod enemies;
mod event;
#[cfg(feature = "netplay")]
mod netplay;
mod playfield;
mod rules;
mod select;

pub use agent::{Agent, Input, Side};
pub use arcade::{Arcade, Choice, Screen};
pub use avatar::Avatar;
pub use burst::Burst;
pub use computer::Computer;
pub use controller::{Match, Phase};
pub use crossing::{Attack, Cargo, Crossing};
pub use enemies::Enemy;
pub use event::{Event, EventKind};
#[cfg(feature = "netplay")]
pub use netplay::{NetError, Netplay};
pub use playfield::Playfield;
pub use rules::{Chains, Character, Crossings, EnemyKind, EnemyWave, Level, Rules};
pub use select::Seat;

/// Ticks a second.
pub const TICK_RATE: u32 = 60;

/// The length of a tick, in seconds.
const TICK: f32 = 1.0 / TICK_RATE as f32;

/// The team of an avatar and its shots.
const PLAYER: enfilade::Tag = enfilade::Tag::new("player");
/// The team of all else in a field.
const HOSTILE: enfilade::Tag = enfilade::Tag::new("hostile");

/// The nearest whole number of ticks, and at least one.
fn ticks(seconds: f32) -> u64 {
    ((seconds * TICK_RATE as f32 + 0.5) as u64).max(1)
}

fn seconds(ticks: u64) -> f32 {
    ticks as f32 * TICK
}

/// The number that lies a share of the way through a range.
fn between([least, most]: [f32; 2], share: f32) -> f32 {
    least + (most - least) * share
}

/// A place as one word of a checksum.
fn word(place: enfilade::Vec2) -> u64 {
    u64::from(place[0].to_bits()) << 32 | u64::from(place[1].to_bits())
}
