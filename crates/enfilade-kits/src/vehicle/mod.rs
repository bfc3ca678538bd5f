//! Armed driving: a [`Vehicle`] that any loop can tick, and a [`Battle`] of armed ones in a generated [`City`].
//!
//! Vehicles drive on level ground, with y up. A heading is in degrees about +y from +x, so it grows to the left.

mod battle;
mod city;
mod crash;
mod definition;
mod driver;
mod motion;
mod parts;
mod rules;

pub use battle::{Battle, Car, Command, Emplacement, Notice, Outcome};
pub use city::{Building, City, CityDef};
pub use crash::Crash;
pub use definition::VehicleDef;
pub use driver::Autopilot;
pub use motion::{Report, Vehicle, VehicleState};
pub use parts::{Collider, Controller, Drive, Overlap, Parts, Renderer};
pub use rules::{ChaserDef, Mount, PlayerDef, Rules, TowersDef};
