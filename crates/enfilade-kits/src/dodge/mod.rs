//! Dodging in 2D: a computer player, and a search for a route through a pattern.
//!
//! Both use one planner. A [`Dodger`] gives it predictions from what it has seen, within human
//! [`Limits`]. [`find_route`] gives it the true future, from a copy of the world. [`map_danger`]
//! then shows where the pattern is dangerous.
//!
//! ```
//! use enfilade::{Arsenal, Body, Bounds, Settings, Shot, World2};
//! use enfilade_kits::dodge::{Avatar, Dodger, Strength};
//!
//! let arsenal = Arsenal::from_toml("projectile.orb = { shape = { circle = 8 }, damage = 1 }")?;
//! let mut world = World2::new(&arsenal, Settings::default())?;
//! let player = world.add_body(Body::circle(3.0).health(1.0))?;
//! world.launch(Shot::new(arsenal.projectile("orb")?, [0.0, 200.0], [0.0, -150.0]))?;
//!
//! let avatar = Avatar {
//!     speed: 240.0,
//!     focused_speed: 100.0,
//!     radius: 3.0,
//!     area: Bounds::new([-200.0; 2], [200.0; 2]),
//! };
//! let mut dodger = Dodger::new(avatar, Strength::Strong.limits(400.0))?;
//! for _ in 0..180 {
//!     let input = dodger.steer(&world, player, None)?;
//!     avatar.play(&mut world, player, input)?;
//! }
//! assert_eq!(world.body(player)?.health, Some(1.0));
//! # Ok::<(), enfilade::Error>(())
//! ```

mod attacks;
mod avatar;
mod danger;
mod dodger;
mod grid;
mod hazard;
mod planner;
mod recorder;
mod route;
mod simulation;
mod slice;
mod spots;
mod walls;

pub use avatar::{Avatar, Move};
pub use danger::{Danger, map_danger};
pub use dodger::{Dodger, Limits, Obstacle, Strength};
pub use route::{Route, find_route};
pub use simulation::Squeeze;
pub use spots::SafeSpot;
