//! Towers, which blacken as they are hit and then fall to stumps.

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::BodyHandle;

use crate::guns;
use crate::model::{Finish, Model, RUBBER, STEEL, Workshop};
use crate::session::Session;

pub const PAINT: Color = Color::srgb(0.85, 0.15, 0.3);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, wear);
}

/// A battle that starts again gives its towers the same handles.
#[derive(Component)]
struct Turret(BodyHandle);

fn spawn(mut commands: Commands, mut workshop: Workshop, session: Res<Session>) {
    let def = &session.battle.rules().towers;
    let size = vec3(def.side, def.height, def.side);
    for tower in session.battle.towers() {
        let (mut model, finish) = (Model::default(), workshop.finish());
        for (width, height, middle, colour) in [
            (0.88, 1.0, 0.5, STEEL.lighter(0.25)),
            (1.0, 0.2, 0.1, STEEL),
            (0.92, 0.1, 0.4, PAINT),
            (0.92, 0.06, 0.68, RUBBER),
            (1.1, 0.16, 0.93, PAINT),
        ] {
            model.block(
                size * vec3(width, height, width),
                Vec3::Y * size.y * middle,
                colour,
            );
        }
        let place = Transform::from_translation(tower.position.to_vec3());
        commands
            .spawn((
                Turret(tower.body),
                workshop.part(&mut model, &finish),
                finish.clone(),
                place,
            ))
            .with_children(|parent| {
                for (&gun, mount) in tower.guns.iter().zip(&def.guns) {
                    let (mut model, barrel) = guns::model(gun, mount, size.y, PAINT, &session);
                    parent.spawn((barrel, workshop.part(&mut model, &finish)));
                }
            });
    }
}

fn wear(
    mut workshop: Workshop,
    mut towers: Query<(&Turret, &Finish, &mut Transform)>,
    session: Res<Session>,
    time: Res<Time>,
) -> Result {
    for (tower, finish, mut transform) in &mut towers {
        let health = session
            .battle
            .world()
            .body(tower.0)?
            .health
            .unwrap_or_default();
        workshop.scorch(finish, health / session.battle.rules().towers.health);
        transform.scale.y.smooth_nudge(
            &if health > 0.0 { 1.0 } else { 0.25 },
            4.0,
            time.delta_secs(),
        );
    }
    Ok(())
}
