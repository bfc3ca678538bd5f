//! Guns on cars and towers, which turn to follow the world's guns.

use bevy::prelude::*;
use bevy_enfilade::prelude::{RotationExt, VectorExt};
use enfilade::{GunHandle, Rotation, TowerState};
use enfilade_kits::vehicle::Mount;

use crate::model::{Model, RUBBER, STEEL};
use crate::session::Session;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, turn_barrels);
}

#[derive(Component)]
pub struct Barrel(GunHandle);

/// Returns the components that put a gun on a carrier whose origin is at its foot.
pub fn barrel(gun: GunHandle, mount: &Mount, carrier_height: f32) -> (Barrel, Transform) {
    let position = mount.position.to_vec3() + Vec3::Y * carrier_height / 2.0;
    (Barrel(gun), Transform::from_translation(position))
}

pub fn model(mount: &Mount, paint: Color, session: &Session) -> Model {
    let is_mortar = session.battle.world().arsenal().definitions().weapons[&mount.weapon].lob;
    let length = mount.barrel.max(0.5);
    let radius = length * if is_mortar { 0.24 } else { 0.07 };
    let mut model = Model::default();
    model.tube(radius, [-0.2, length], STEEL.lighter(0.1));
    model.tube(radius * 1.35, [length * 0.85, length * 1.02], RUBBER);
    if !is_mortar {
        let housing = vec3(0.65, 0.34, 0.55) * length;
        let stripe = vec3(0.4, 0.36, 0.3) * length;
        model.block(housing, Vec3::ZERO, STEEL);
        model.block(stripe, Vec3::ZERO, paint.lighter(0.1));
    }
    model
}

fn turn_barrels(
    mut barrels: Query<(&Barrel, &mut Transform)>,
    session: Res<Session>,
    time: Res<Time>,
) {
    let world = session.battle.world();
    let seconds = time.delta_secs();
    for (barrel, mut transform) in &mut barrels {
        let Ok(gun) = world.gun(barrel.0) else {
            continue;
        };
        let Some(carrier) = gun.carrier.and_then(|carrier| world.body(carrier).ok()) else {
            continue;
        };
        let rotation = match gun.turret {
            Some([yaw, pitch]) => Rotation::yaw_pitch_roll(yaw, pitch, 0.0),
            None => carrier.rotation.inverse() * Rotation::facing(gun.aim),
        };
        transform.rotation = rotation.to_quat();
        let is_retracted = matches!(gun.tower, Some(TowerState::Idle | TowerState::Stow));
        let length = if is_retracted { 0.55 } else { 1.0 };
        transform.scale.x.smooth_nudge(&length, 3.0, seconds);
    }
}
