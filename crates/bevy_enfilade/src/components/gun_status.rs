//! What guns are doing, written back to their entities.

use bevy::prelude::*;
use enfilade::{GunState, TowerState};

use crate::arena::StepClock;
use crate::hierarchy::{MAX_WALK, Poses};
use crate::reflect::ReflectedGunState;
use crate::{Arena, VectorExt};

/// What the [`Gun`](crate::Gun) on this entity is doing, as of the last tick.
///
/// The plugin adds and updates it. Read it for a HUD or for animation.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct GunStatus {
    /// Whether the gun is idle, charging, about to fire or cooling down.
    #[reflect(remote = ReflectedGunState)]
    pub state: GunState,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// The entity that it is tracking.
    pub target: Option<Entity>,
    /// The barrel's angle from the entity's +x, in degrees: anticlockwise in 2D, and about the
    /// entity's +y in 3D.
    pub angle: f32,
    /// The barrel's upward angle in degrees. It is 0 in 2D.
    pub pitch: f32,
    /// The state of its [`Tower`](crate::Tower), if it has one.
    #[reflect(ignore, clone)]
    pub tower: Option<TowerState>,
    /// The rounds in its magazine, or [`UNLIMITED`](enfilade::UNLIMITED).
    pub rounds: u32,
    /// The rounds left to reload with, or [`UNLIMITED`](enfilade::UNLIMITED).
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1, or `None` if it is not reloading.
    pub reloading: Option<f32>,
    /// Its heat, from 0 (cold) to 1 (overheated).
    pub heat: f32,
    /// The angles before the last step, to interpolate from.
    #[reflect(ignore, clone)]
    previous_angle: f32,
    #[reflect(ignore, clone)]
    previous_pitch: f32,
}

/// Turns this entity with the barrel of a [`Gun`](crate::Gun) on one of its ancestors.
///
/// Put it on the model of a turret's moving part. The plugin overwrites the entity's rotation, so
/// that its +x follows the barrel.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone)]
#[require(Transform)]
pub enum TurretPart {
    /// It turns in both yaw and pitch.
    #[default]
    Whole,
    /// It turns in yaw only, as a tank's turret does.
    Yaw,
    /// It turns in pitch only. Make it the child of a `Yaw` part.
    Pitch,
}

pub(super) fn write_status<const N: usize>(
    mut guns: Query<(Entity, &mut GunStatus)>,
    arenas: Query<(Entity, &Arena<N>)>,
    poses: Poses,
) {
    for (arena_entity, arena) in &arenas {
        let Some(state) = arena.state() else { continue };
        if !state.has_ticked {
            continue;
        }
        for (entity, mut status) in &mut guns {
            let Some(handle) = state.guns.handle(entity) else {
                continue;
            };
            let Ok(gun) = state.world.gun(handle) else {
                continue;
            };
            let [angle, pitch] = gun.turret.unwrap_or_else(|| {
                let mount = poses.relative_to(entity, arena_entity);
                angle_and_pitch::<N>(mount.rotation.inverse() * gun.aim.to_vec3())
            });
            let new_status = GunStatus {
                state: gun.state,
                progress: gun.progress,
                target: gun.target.and_then(|target| state.entity(target)),
                angle,
                pitch,
                tower: gun.tower,
                rounds: gun.rounds,
                reserve: gun.reserve,
                reloading: gun.reloading,
                heat: gun.heat,
                previous_angle: status.angle,
                previous_pitch: status.pitch,
            };
            status.set_if_neq(new_status);
        }
    }
}

/// Returns the angles of a direction in degrees, as a turret measures them.
fn angle_and_pitch<const N: usize>(Vec3 { x, y, z }: Vec3) -> [f32; 2] {
    let radians = if N == 2 {
        [y.atan2(x), 0.0]
    } else {
        [(-z).atan2(x), y.atan2(x.hypot(z))]
    };
    radians.map(f32::to_degrees)
}

pub(crate) fn turn_turret_parts<const N: usize>(
    mut parts: Query<(Entity, &TurretPart, &mut Transform)>,
    guns: Query<(Entity, &GunStatus)>,
    parents: Query<&ChildOf>,
    arenas: Query<&Arena<N>>,
    clock: StepClock,
) {
    let yaw_axis = if N == 2 { Vec3::Z } else { Vec3::Y };
    for state in arenas.iter().filter_map(Arena::state) {
        let fraction = state.tick_fraction(&clock);
        let interpolate = |axis: Vec3, from: f32, to: f32| {
            let from = Quat::from_axis_angle(axis, from.to_radians());
            let to = Quat::from_axis_angle(axis, to.to_radians());
            from.slerp(to, fraction)
        };
        for (entity, part, mut transform) in &mut parts {
            let ancestors = parents.iter_ancestors(entity).take(MAX_WALK);
            let Some((gun, status)) = guns.iter_many(ancestors).next() else {
                continue;
            };
            let is_in_arena = state.guns.handle(gun).is_some();
            if !is_in_arena {
                continue;
            }
            let yaw = interpolate(yaw_axis, status.previous_angle, status.angle);
            let pitch = interpolate(Vec3::Z, status.previous_pitch, status.pitch);
            let rotation = match part {
                TurretPart::Whole => yaw * pitch,
                TurretPart::Yaw => yaw,
                TurretPart::Pitch => pitch,
            };
            // An idle turret must not trigger change detection.
            if transform.rotation != rotation {
                transform.rotation = rotation;
            }
        }
    }
}
