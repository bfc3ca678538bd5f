//! Tower defence: lanes, waves, money and lives, and towers that are placed, upgraded and sold.
//!
//! [`Rules`] come from the same file as the towers' weapons. A [`Defence`] plays one of their maps: give it
//! [`Order`]s, [`step`](Defence::step) it once a tick, and draw what it holds.

mod computer;
mod game;
mod lane;
mod orders;
mod plan;
mod rules;
mod waves;

pub use game::{Defence, Enemy, Notice, Phase};
pub use orders::{BuiltTower, Order, Refusal};
pub use plan::{Cell, Ground};
pub use rules::{EnemyDef, Group, Level, MapDef, Rules, TowerDef, WaveDef};
