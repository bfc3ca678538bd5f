//! Weapons: their definitions, the guns that fire them, and how those choose targets and aim.

mod aim;
mod beam;
mod control;
mod cycle;
mod decide;
mod definition;
mod fire;
mod forecast;
mod gun;
mod lead;
mod overkill;
mod seek;
mod sight;
mod stats;
mod tower;
mod tracker;
mod turret;

pub use aim::{Ballistics, Solution};
pub use control::{Controls, Loadout, Pointer, PointerSource};
pub(crate) use cycle::Cycle;
pub use cycle::GunState;
pub(crate) use definition::Weapon;
pub use definition::{Beam, Bloom, Burst, Heat, Hold, Magazine, SpinUp, WeaponDef};
pub use gun::{AimMode, Gun, Pointing};
pub(crate) use gun::{Guns, Mounted, forward};
pub(crate) use overkill::Claims;
pub use seek::Seek;
pub use stats::WeaponStats;
pub use tower::{Animation, Animations, Tower, TowerState};
pub(crate) use tracker::Ranked;
pub use tracker::{Candidate, Strategy, TargetStrategy};
pub use turret::Turret;
