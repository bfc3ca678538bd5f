//! Tower defence: lanes, waves, money and lives, and towers that are built, upgraded and sold.
//!
//! [`Rules`] come from the same file as the towers' weapons. A [`Defence`] plays one of their maps:
//! give it [`Order`]s, [`step`](Defence::step) it once a tick, and draw its towers, enemies and
//! world.
//!
//! ```
//! use enfilade::Arsenal;
//! use enfilade_kits::defence::{Defence, Order, Phase, Rules};
//!
//! let (arsenal, rules) = Arsenal::from_toml_with::<Rules>(
//!     "projectile.round = { damage = 10 }
//!      weapon.gun = { projectile = 'round', speed = 20, cooldown = 0.25, range = 3 }
//!      tower = [{ name = 'gun', levels = [{ cost = 40, weapon = 'gun' }] }]
//!      enemy.ant = { health = 30, speed = 1.5, radius = 0.3, bounty = 5 }
//!
//!      [map.road]
//!      size = [12, 4]
//!      lanes = [[[0, 1], [11, 1]]]
//!      money = 50
//!      lives = 3
//!      wave = [{ groups = [{ enemy = 'ant', count = 4 }] }]",
//! )?;
//! let mut game = Defence::new(&arsenal, &rules, "road")?;
//! game.order(Order::Build(0, [5, 2]))?;
//! while !game.is_over() {
//!     game.step()?;
//! }
//! assert_eq!(game.phase(), Phase::Won);
//! assert_eq!(game.money(), 50 - 40 + 4 * 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod computer;
mod enemies;
mod game;
mod grid;
mod lane;
mod orders;
mod rules;
mod towers;
mod validate;
mod waves;

pub use enemies::Enemy;
pub use game::{Defence, Notice, Phase};
pub use grid::{Cell, Ground};
pub use orders::{Order, Refusal};
pub use rules::{EnemyDef, Group, Level, MapDef, Rules, TowerDef, WaveDef};
pub use towers::BuiltTower;
