//! Armed driving: a [`Vehicle`] that any game loop can tick, and a [`Battle`] of armed vehicles in
//! a generated [`City`].
//!
//! Vehicles drive on level ground, with y up. A heading is in degrees about +y from +x, so it
//! increases in a left turn.
//!
//! ```
//! use enfilade::Vec3;
//! use enfilade_kits::vehicle::{Drive, Overlap, Parts, Vehicle, VehicleDef};
//!
//! let mut car = Vehicle::new(VehicleDef::default(), Vec3::ZERO, 0.0)?;
//! let mut pedals = Drive { throttle: 1.0, steering: 0.0 };
//! // A wall across the road, at x = 50.
//! let mut wall = |centre: Vec3, radius: f32| {
//!     Some(Overlap { normal: -Vec3::X, depth: centre[0] + radius - 50.0 })
//! };
//! for _ in 0..300 {
//!     let parts = Parts {
//!         controller: Some(&mut pedals),
//!         collider: Some(&mut wall),
//!         renderer: None,
//!     };
//!     car.tick(1.0 / 60.0, parts)?;
//! }
//! assert!(car.state().position[0] < 50.0);
//! assert!(car.state().health < car.def().health);
//! # Ok::<(), enfilade::Error>(())
//! ```

mod autopilot;
mod battle;
mod city;
mod crash;
mod definition;
mod driver;
mod heading;
mod motion;
mod parts;
mod rules;
mod units;
mod validate;

pub use autopilot::Autopilot;
pub use battle::{Battle, Command, Notice, Outcome};
pub use city::{Building, City, CityDef};
pub use crash::Crash;
pub use definition::VehicleDef;
pub use motion::{Report, Vehicle, VehicleState};
pub use parts::{Collider, Controller, Drive, Overlap, Parts, Renderer};
pub use rules::{ChaserDef, Mount, PlayerDef, Rules, TowersDef};
pub use units::{Car, Emplacement};
