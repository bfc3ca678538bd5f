//! A versus bullet hell: two fields side by side, in which each player's chains and charges become
//! the other's bullets.
//!
//! [`Rules`] are the data. A [`Match`] runs two [`Playfield`]s, and takes one [`Input`] for each
//! side in each tick. An [`Agent`] is whatever gives those inputs. An [`Arcade`] adds the menus
//! around a match.
//!
//! Positions come in two forms. A *position* is in the units of a field's world. A *place* is
//! normalised: it runs from (0, 0) at the field's bottom left to (1, 1) at its top right.
//! [`Playfield::frame`] converts between them.
//!
//! ```
//! use enfilade_kits::dodge::Strength;
//! use enfilade_kits::versus::{Computer, Input, Match, Rules, Side};
//!
//! let rules = Rules { lives: 1, rounds_to_win: 1, ..Rules::standard() };
//! let mut game = Match::new(rules, [0, 1], 7)?;
//! let mut computer = Computer::new(Strength::Strong);
//! let mut idle = Input::default();
//! while game.winner().is_none() {
//!     game.play([&mut computer, &mut idle])?;
//! }
//! assert_eq!(game.winner(), Some(Side::Left));
//! # Ok::<(), enfilade::Error>(())
//! ```

mod agent;
mod arcade;
mod avatar;
mod burst;
mod computer;
mod crossing;
mod enemies;
mod event;
mod game;
#[cfg(feature = "netplay")]
mod netplay;
mod playfield;
mod rules;
mod select;
mod validate;

use enfilade::Tag;

pub use agent::{Agent, Input, Side};
pub use arcade::{Arcade, Choice, Screen};
pub use avatar::Avatar;
pub use burst::Burst;
pub use computer::Computer;
pub use crossing::{Attack, Cargo, Crossing};
pub use enemies::Enemy;
pub use event::{Event, EventKind};
pub use game::{Match, Phase};
#[cfg(feature = "netplay")]
pub use netplay::{NetError, Netplay};
pub use playfield::Playfield;
pub use rules::{Chains, Character, Crossings, EnemyKind, EnemyWave, Level, Rules};
pub use select::Seat;

/// The number of ticks that a match runs in each second.
pub const TICK_RATE: u32 = 60;

const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// The team of an avatar and its shots.
const PLAYER: Tag = Tag::new("player");
/// The team of everything else in a field.
const HOSTILE: Tag = Tag::new("hostile");

/// The nearest whole number of ticks, and at least one.
fn to_ticks(seconds: f32) -> u64 {
    ((seconds * TICK_RATE as f32 + 0.5) as u64).max(1)
}

fn to_seconds(ticks: u64) -> f32 {
    ticks as f32 * TICK_SECONDS
}

fn lerp([from, to]: [f32; 2], fraction: f32) -> f32 {
    from + (to - from) * fraction
}
