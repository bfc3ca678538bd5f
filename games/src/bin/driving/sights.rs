//! Marks in the world: the crosshair, what aim assist has picked, and enemies' health.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::VectorExt;
use enfilade::{Pointer, Target};

use crate::session::Session;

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
        .add_systems(Update, (aim, show_health));
}

fn aim(mut gizmos: Gizmos, session: Res<Session>) -> Result {
    let (world, player) = (session.battle.world(), session.battle.player());
    let mut ring = |centre: enfilade::Vec3, radius: f32, sides: u32, colour: Color| {
        gizmos
            .circle(
                Isometry3d::new(centre.to_vec3(), Quat::from_rotation_x(FRAC_PI_2)),
                radius,
                colour,
            )
            .resolution(sides);
    };
    if let Some(Pointer { origin, direction }) = session.command.pointer
        && let Some(contact) =
            world.raycast(origin, origin + direction * 1000.0, Some(player.body))?
    {
        ring(contact.point, 1.2, 24, Color::WHITE);
        ring(contact.point, 0.1, 6, Color::WHITE);
    }
    for (&gun, (radius, sides, colour)) in player
        .guns
        .iter()
        .zip([(4.0, 4, crate::hud::GUN), (4.6, 32, crate::hud::MORTAR)])
    {
        if let Some(Target::Body(body)) = world.gun(gun)?.target {
            ring(world.body(body)?.position, radius, sides, colour);
        }
    }
    Ok(())
}

fn show_health(
    mut gizmos: Gizmos,
    session: Res<Session>,
    camera: Single<&Transform, With<Camera>>,
) -> Result {
    let (battle, def) = (&session.battle, &session.battle.rules().towers);
    let cars = battle.cars()[1..]
        .iter()
        .map(|car| (car.body, car.vehicle.def().health, 3.0));
    for (body, full, above) in cars.chain(
        battle
            .towers()
            .iter()
            .map(|tower| (tower.body, def.health, def.height)),
    ) {
        let body = battle.world().body(body)?;
        let share = body.health.unwrap_or_default() / full;
        if 0.0 < share && share < 1.0 {
            let at = |share: f32| {
                body.position.to_vec3() + camera.up() * above + camera.right() * (share - 0.5) * 4.0
            };
            gizmos.line(at(0.0), at(share), Color::hsl(120.0 * share, 0.9, 0.55));
            gizmos.line(at(share), at(1.0), Color::BLACK);
        }
    }
    Ok(())
}
