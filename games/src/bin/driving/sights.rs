//! Marks in the world: the crosshair, what aim assist has picked, and enemies' health.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::{BodyHandle, Pointer, Target};

use crate::hud;
use crate::session::Session;

/// How far the crosshair's ray reaches, in metres.
const AIM_RANGE: f32 = 1000.0;

pub fn plugin(app: &mut App) {
    let config = GizmoConfig {
        depth_bias: -1.0,
        line: GizmoLineConfig {
            width: 3.0,
            ..default()
        },
        ..default()
    };
    app.insert_gizmo_config(DefaultGizmoConfigGroup, config)
        .add_systems(
            Update,
            (draw_crosshair, draw_target_marks, draw_health_bars),
        );
}

/// Draws a horizontal ring with a number of straight sides.
fn draw_ring(gizmos: &mut Gizmos, centre: enfilade::Vec3, radius: f32, sides: u32, colour: Color) {
    let isometry = Isometry3d::new(centre.to_vec3(), Quat::from_rotation_x(FRAC_PI_2));
    gizmos.circle(isometry, radius, colour).resolution(sides);
}

fn draw_crosshair(mut gizmos: Gizmos, session: Res<Session>) -> Result {
    let Some(Pointer { origin, direction }) = session.command.pointer else {
        return Ok(());
    };
    let world = session.battle.world();
    let player = session.battle.player();
    let end = origin + direction * AIM_RANGE;
    if let Some(contact) = world.raycast(origin, end, Some(player.body))? {
        draw_ring(&mut gizmos, contact.point, 1.2, 24, Color::WHITE);
        draw_ring(&mut gizmos, contact.point, 0.1, 6, Color::WHITE);
    }
    Ok(())
}

/// Marks the gun's target with a diamond, and the mortar's with a circle.
fn draw_target_marks(mut gizmos: Gizmos, session: Res<Session>) -> Result {
    let world = session.battle.world();
    let guns = &session.battle.player().guns;
    if let Some(Target::Body(body)) = world.gun(guns[0])?.target {
        draw_ring(&mut gizmos, world.body(body)?.position, 4.0, 4, hud::GUN);
    }
    if let Some(Target::Body(body)) = world.gun(guns[1])?.target {
        let position = world.body(body)?.position;
        draw_ring(&mut gizmos, position, 4.6, 32, hud::MORTAR);
    }
    Ok(())
}

fn draw_health_bars(
    mut gizmos: Gizmos,
    session: Res<Session>,
    camera: Single<&Transform, With<Camera>>,
) -> Result {
    const BAR_WIDTH: f32 = 4.0;

    let battle = &session.battle;
    let mut draw_bar = |body: BodyHandle, full_health: f32, height: f32| -> Result {
        let body = battle.world().body(body)?;
        let health = body.health.unwrap_or_default() / full_health;
        if 0.0 < health && health < 1.0 {
            let centre = body.position.to_vec3() + camera.up() * height;
            let along = |fraction: f32| centre + camera.right() * (fraction - 0.5) * BAR_WIDTH;
            let colour = Color::hsl(120.0 * health, 0.9, 0.55);
            gizmos.line(along(0.0), along(health), colour);
            gizmos.line(along(health), along(1.0), Color::BLACK);
        }
        Ok(())
    };
    // The first car is the player's.
    for car in &battle.cars()[1..] {
        draw_bar(car.body, car.vehicle.def().health, 3.0)?;
    }
    let def = &battle.rules().towers;
    for tower in battle.towers() {
        draw_bar(tower.body, def.health, def.height)?;
    }
    Ok(())
}
