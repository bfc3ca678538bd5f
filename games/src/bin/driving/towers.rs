//! Towers, which blacken as they are hit and then fall to stumps.

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::BodyHandle;

use crate::guns;
use crate::model::{Model, ModelAssets, RUBBER, STEEL, SharedMaterial};
use crate::session::Session;

pub const PAINT: Color = Color::srgb(0.85, 0.15, 0.3);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, show_damage);
}

/// The root of a tower's entities. A restart gives the towers the same handles, so these stay.
#[derive(Component)]
struct TowerBody(BodyHandle);

/// Returns the fraction of its full height that a tower has at this health.
pub fn height_fraction(health: f32) -> f32 {
    if health > 0.0 { 1.0 } else { 0.25 }
}

fn spawn(mut commands: Commands, mut assets: ModelAssets, session: Res<Session>) {
    let def = &session.battle.rules().towers;
    let size = vec3(def.side, def.height, def.side);
    for tower in session.battle.towers() {
        let material = assets.new_material();
        let mut root = commands.spawn((
            TowerBody(tower.body),
            assets.build(model(size), &material),
            material.clone(),
            Transform::from_translation(tower.position.to_vec3()),
        ));
        for (&gun, mount) in tower.guns.iter().zip(&def.guns) {
            let model = assets.build(guns::model(mount, PAINT, &session), &material);
            root.with_child((guns::barrel(gun, mount, size.y), model));
        }
    }
}

/// The numbers are fractions of the tower's size.
fn model(size: Vec3) -> Model {
    let mut model = Model::default();
    let mut block = |width: f32, height: f32, centre_y: f32, colour: Color| {
        let centre = Vec3::Y * size.y * centre_y;
        model.block(size * vec3(width, height, width), centre, colour);
    };
    block(0.88, 1.0, 0.5, STEEL.lighter(0.25)); // shaft
    block(1.0, 0.2, 0.1, STEEL); // plinth
    block(0.92, 0.1, 0.4, PAINT); // stripe
    block(0.92, 0.06, 0.68, RUBBER); // slit
    block(1.1, 0.16, 0.93, PAINT); // cap
    model
}

fn show_damage(
    mut assets: ModelAssets,
    mut towers: Query<(&TowerBody, &SharedMaterial, &mut Transform)>,
    session: Res<Session>,
    time: Res<Time>,
) -> Result {
    let battle = &session.battle;
    let seconds = time.delta_secs();
    for (tower, material, mut transform) in &mut towers {
        let health = battle.world().body(tower.0)?.health.unwrap_or_default();
        assets.scorch(material, health / battle.rules().towers.health);
        let height = height_fraction(health);
        transform.scale.y.smooth_nudge(&height, 4.0, seconds);
    }
    Ok(())
}
