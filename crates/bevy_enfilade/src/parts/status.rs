//! What guns are doing, written back to their entities.

use bevy::prelude::*;
use enfilade::{GunState, TowerState};

use crate::arena::{Arenas, Pace};
use crate::poses::{MOST_RELATIVES, Poses};
use crate::reflect::ReflectedGunState;
use crate::{Arena, VectorExt};

/// What a [`Gun`](crate::Gun) is doing, as of the last tick. The plugin writes it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone)]
#[non_exhaustive]
pub struct GunStatus {
    /// Its state.
    #[reflect(remote = ReflectedGunState)]
    pub state: GunState,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// What it is tracking.
    pub target: Option<Entity>,
    /// Its barrel's degrees from its mount: anticlockwise in 2D, and about the mount's up in 3D.
    pub angle: f32,
    /// Its barrel's degrees upward, in 3D.
    pub pitch: f32,
    /// What its tower is doing.
    #[reflect(ignore, clone)]
    pub tower: Option<TowerState>,
    /// In its magazine, or [`UNLIMITED`](enfilade::UNLIMITED).
    pub rounds: u32,
    /// Besides those, or [`UNLIMITED`](enfilade::UNLIMITED).
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1.
    pub reloading: Option<f32>,
    /// From 0 to 1.
    pub heat: f32,
    /// The angle and pitch a tick earlier.
    #[reflect(ignore, clone)]
    before: [f32; 2],
}

/// On a descendant of a [`Gun`](crate::Gun): the plugin sets its rotation, so that its +x follows the barrel.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone)]
#[require(Transform)]
pub enum TurretPart {
    /// It takes the angle and the pitch.
    #[default]
    Whole,
    /// It takes only the angle.
    Yaw,
    /// It takes only the pitch, as the child of a `Yaw`.
    Pitch,
}

pub(super) fn write_back<const N: usize>(
    mut guns: Query<(Entity, &mut GunStatus)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (frame, open) in arenas.iter().filter(|(_, open)| open.has_ticked) {
        for (entity, mut status) in &mut guns {
            let Some(gun) = open
                .guns
                .handle(entity)
                .and_then(|gun| open.world.gun(gun).ok())
            else {
                continue;
            };
            let [angle, pitch] = gun.turret.unwrap_or_else(|| {
                let Vec3 { x, y, z } =
                    poses.within(entity, frame).rotation.inverse() * gun.aim.to_vec3();
                if N == 2 {
                    [y.atan2(x), 0.0]
                } else {
                    [(-z).atan2(x), y.atan2(x.hypot(z))]
                }
                .map(f32::to_degrees)
            });
            let before = [status.angle, status.pitch];
            let target = gun.target.and_then(|target| open.entity(target));
            let enfilade::GunInfo {
                state,
                progress,
                tower,
                rounds,
                reserve,
                reloading,
                heat,
                ..
            } = gun;
            status.set_if_neq(GunStatus {
                state,
                progress,
                target,
                angle,
                pitch,
                tower,
                rounds,
                reserve,
                reloading,
                heat,
                before,
            });
        }
    }
}

pub(crate) fn turn_parts<const N: usize>(
    mut parts: Query<(Entity, &TurretPart, &mut Transform)>,
    guns: Query<(Entity, &GunStatus)>,
    parents: Query<&ChildOf>,
    arenas: Query<&Arena<N>>,
    (pace, fixed): (Res<Pace>, Res<Time<Fixed>>),
) {
    for open in arenas.iter().filter_map(|arena| arena.open.as_ref()) {
        let share = open.share(&pace, &fixed);
        let turn = |axis: Vec3, from: f32, to: f32| {
            let [from, to] =
                [from, to].map(|degrees| Quat::from_axis_angle(axis, degrees.to_radians()));
            from.slerp(to, share)
        };
        for (entity, part, mut transform) in &mut parts {
            let gun = guns
                .iter_many(parents.iter_ancestors(entity).take(MOST_RELATIVES))
                .next();
            let Some((_, gun)) = gun.filter(|&(gun, _)| open.guns.handle(gun).is_some()) else {
                continue;
            };
            let yaw = turn(
                if N == 2 { Vec3::Z } else { Vec3::Y },
                gun.before[0],
                gun.angle,
            );
            let pitch = turn(Vec3::Z, gun.before[1], gun.pitch);
            let rotation = match part {
                TurretPart::Whole => yaw * pitch,
                TurretPart::Yaw => yaw,
                TurretPart::Pitch => pitch,
            };
            transform
                .reborrow()
                .map_unchanged(|transform| &mut transform.rotation)
                .set_if_neq(rotation);
        }
    }
}
