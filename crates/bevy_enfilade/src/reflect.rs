//! Reflection, for inspectors and for spawning scenes.

use bevy::prelude::*;
use bevy::reflect::reflect_remote;
use enfilade::{AimMode, Clock, GunState};

use crate::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<(InArena, Health, Team, TargetSets, Teleported)>()
        .register_type::<(Emitter, Loadout, Controls)>()
        .register_type::<(Gun, GunStatus, Turret, TurretPart, Tower)>()
        .register_type::<(Body<2>, Body<3>, Wall<2>, Wall<3>)>();
    #[cfg(any(feature = "view", feature = "mesh"))]
    app.register_type::<(MeshWall<2>, MeshWall<3>)>();
    #[cfg(feature = "view")]
    app.register_type::<VisualMuzzle>();
    #[cfg(any(feature = "avian2d", feature = "avian3d"))]
    app.register_type::<(AvianCollision, ColliderSurface)>();
}

#[reflect_remote(AimMode)]
pub enum ReflectedAimMode {
    Manual,
    Assisted,
    Automatic,
}

#[reflect_remote(GunState)]
pub enum ReflectedGunState {
    Idle,
    Charging,
    WillFire,
    Fired,
}

#[reflect_remote(Clock)]
pub struct ReflectedClock(pub u8);
