//! Guns on cars and towers, which turn as the world's do.

use bevy::prelude::*;
use bevy_enfilade::prelude::{RotationExt, VectorExt};
use enfilade::{GunHandle, Rotation, TowerState};
use enfilade_kits::vehicle::Mount;

use crate::model::{Model, RUBBER, STEEL};
use crate::session::Session;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, turn);
}

#[derive(Component)]
pub struct Barrel(GunHandle);

/// A gun's model, and what puts it on a carrier of this height.
pub fn model(
    gun: GunHandle,
    mount: &Mount,
    height: f32,
    paint: Color,
    session: &Session,
) -> (Model, impl Bundle) {
    let is_mortar = session.battle.world().arsenal().definitions().weapons[&mount.weapon].lob;
    let (length, mut model) = (mount.barrel.max(0.5), Model::default());
    let bore = length * if is_mortar { 0.24 } else { 0.07 };
    model.tube(bore, [-0.2, length], STEEL.lighter(0.1)).tube(
        bore * 1.35,
        [length * 0.85, length * 1.02],
        RUBBER,
    );
    if !is_mortar {
        model.block(vec3(0.65, 0.34, 0.55) * length, Vec3::ZERO, STEEL);
        model.block(
            vec3(0.4, 0.36, 0.3) * length,
            Vec3::ZERO,
            paint.lighter(0.1),
        );
    }
    (
        model,
        (
            Barrel(gun),
            Transform::from_translation(mount.position.to_vec3() + Vec3::Y * height / 2.0),
        ),
    )
}

fn turn(mut barrels: Query<(&Barrel, &mut Transform)>, session: Res<Session>, time: Res<Time>) {
    let world = session.battle.world();
    for (barrel, mut transform) in &mut barrels {
        let Ok(gun) = world.gun(barrel.0) else {
            continue;
        };
        let Some(carrier) = gun.carrier.and_then(|carrier| world.body(carrier).ok()) else {
            continue;
        };
        let at_once = || carrier.rotation.inverse() * Rotation::facing(gun.aim);
        transform.rotation = gun
            .turret
            .map_or_else(at_once, |[yaw, pitch]| {
                Rotation::yaw_pitch_roll(yaw, pitch, 0.0)
            })
            .to_quat();
        let reach = if matches!(gun.tower, Some(TowerState::Idle | TowerState::Stow)) {
            0.55
        } else {
            1.0
        };
        transform
            .scale
            .x
            .smooth_nudge(&reach, 3.0, time.delta_secs());
    }
}
