//! The camera, high behind the player, and the light.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_enfilade::prelude::{Pointer3d, VectorExt};
use enfilade::{Target, Vector};

use crate::session::{Session, pose_of};

const HAZE: Color = Color::srgb(0.76, 0.8, 0.84);
const HEIGHT: f32 = 34.0;
const BEHIND: f32 = 27.0;
const AHEAD: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(HAZE))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.84, 0.9, 1.0),
            brightness: 950.0,
            ..default()
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, follow);
}

#[derive(Component)]
struct Boom {
    turn: Quat,
    /// From 1, or less where a building would hide the car.
    length: f32,
}

fn spawn(mut commands: Commands, session: Res<Session>, ticks: Res<Time<Fixed>>) {
    let boom = Boom {
        turn: pose_of(&session.battle.player().vehicle, &ticks).rotation,
        length: 1.0,
    };
    let fog = DistanceFog {
        color: HAZE,
        falloff: FogFalloff::Linear {
            start: 75.0,
            end: 420.0,
        },
        ..default()
    };
    let lens = Projection::Perspective(PerspectiveProjection {
        fov: 52f32.to_radians(),
        near: 1.0,
        ..default()
    });
    let camera = commands
        .spawn((Camera3d::default(), lens, Tonemapping::None, fog, boom))
        .id();
    commands.spawn(Pointer3d::mouse(camera));
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.94, 0.82),
            illuminance: 2700.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 1,
            minimum_distance: 15.0,
            maximum_distance: 135.0,
            ..default()
        }
        .build(),
        Transform::from_xyz(-0.5, 1.0, -0.35).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn follow(
    camera: Single<(&mut Transform, &mut Boom)>,
    session: Res<Session>,
    time: Res<Time>,
    ticks: Res<Time<Fixed>>,
) -> Result {
    let ((mut transform, mut boom), player) = (camera.into_inner(), session.battle.player());
    let car = pose_of(&player.vehicle, &ticks);
    boom.turn
        .smooth_nudge(&car.rotation, 2.5, time.delta_secs());
    let forward = boom.turn * Vec3::X;
    let eye = |length: f32| {
        car.translation + Vec3::Y * HEIGHT * (1.3 - 0.3 * length) - forward * BEHIND * length
    };

    let sight = [car.translation + Vec3::Y * 0.5, eye(1.3)].map(Vector::from_vec3);
    let hit = session
        .battle
        .world()
        .raycast(sight[0], sight[1], Some(player.body))?;
    let is_hidden = hit.is_some_and(|contact| matches!(contact.target, Target::Wall(_)));
    boom.length
        .smooth_nudge(&if is_hidden { 0.1 } else { 1.0 }, 3.0, time.delta_secs());
    *transform = Transform::from_translation(eye(boom.length))
        .looking_at(car.translation + forward * AHEAD, forward);
    Ok(())
}
