//! The components that put things in an arena. Each file has one kind, with the systems that keep it in step.

mod body;
mod control;
mod emitter;
mod gun;
#[cfg(any(feature = "view", feature = "mesh"))]
mod mesh_wall;
mod mount;
mod status;
mod wall;

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
pub(crate) use body::BodyMemo;
pub use body::{Body, Health, TargetSets, Team, Teleported};
pub use control::{Controls, Loadout};
pub use emitter::Emitter;
pub(crate) use emitter::EmitterMemo;
pub(crate) use gun::GunMemo;
#[cfg(feature = "view")]
pub use gun::VisualMuzzle;
pub use gun::{Gun, Tower, Turret};
#[cfg(any(feature = "view", feature = "mesh"))]
pub use mesh_wall::MeshWall;
pub(crate) use status::turn_parts;
pub use status::{GunStatus, TurretPart};
pub use wall::Wall;

use crate::Arena;

pub(crate) fn sync<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    let parts = (
        body::sync::<N>,
        wall::sync::<N>,
        gun::sync::<N>,
        emitter::sync::<N>,
        catch_taps::<N>(),
    )
        .chain();
    #[cfg(any(feature = "view", feature = "mesh"))]
    let parts = (mesh_wall::build::<N>, parts).chain();
    parts.run_if(any_with_component::<Arena<N>>)
}

/// Also runs in every frame, so that a press between two ticks counts.
pub(crate) fn catch_taps<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    (gun::pull_triggers::<N>, control::control::<N>)
        .chain()
        .run_if(any_with_component::<Arena<N>>)
}

pub(crate) fn write_back<const N: usize>() -> ScheduleConfigs<ScheduleSystem> {
    (body::write_back::<N>, status::write_back::<N>).into_configs()
}
