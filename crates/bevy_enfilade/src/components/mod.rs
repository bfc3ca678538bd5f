//! The components that put things in an arena. Each file has one kind, and the systems that sync
//! it.

mod body;
mod emitter;
mod gun;
mod gun_status;
mod loadout;
#[cfg(any(feature = "view", feature = "mesh"))]
mod mesh_wall;
mod mount;
mod wall;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
pub(crate) use body::SyncedBody;
pub use body::{Body, Health, TargetSets, Team, Teleported};
pub use emitter::Emitter;
pub(crate) use emitter::SyncedEmitter;
pub(crate) use gun::SyncedGun;
#[cfg(feature = "view")]
pub use gun::VisualMuzzle;
pub use gun::{Gun, Tower, Turret};
pub(crate) use gun_status::turn_turret_parts;
pub use gun_status::{GunStatus, TurretPart};
pub use loadout::{Controls, Loadout};
#[cfg(any(feature = "view", feature = "mesh"))]
pub use mesh_wall::MeshWall;
pub use wall::Wall;

use crate::Arena;

/// The systems that copy components into the arenas. Bodies go first, as they carry the others.
pub(crate) fn sync<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    let systems = (
        body::sync::<N>,
        wall::sync::<N>,
        gun::sync::<N>,
        emitter::sync::<N>,
        apply_input::<N>(),
    )
        .chain();
    #[cfg(any(feature = "view", feature = "mesh"))]
    let systems = (mesh_wall::build_walls::<N>, systems).chain();
    systems.run_if(any_with_component::<Arena<N>>)
}

/// The systems that pass triggers and players' controls to the arenas.
pub(crate) fn apply_input<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    (gun::sync_triggers::<N>, loadout::apply_controls::<N>)
        .chain()
        .run_if(any_with_component::<Arena<N>>)
}

/// The systems that copy the results of a step back to components.
pub(crate) fn write_back<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    (body::write_health::<N>, gun_status::write_status::<N>).into_configs()
}
