//! The camera, high behind the player, and the light.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy_enfilade::prelude::{Pointer3d, VectorExt};
use enfilade::{Target, Vector};

use crate::session::{Session, pose_of};

const HAZE: Color = Color::srgb(0.76, 0.8, 0.84);
/// The camera's distances from the car, in metres.
const HEIGHT: f32 = 34.0;
const BEHIND: f32 = 27.0;
/// How far ahead of the car the camera looks.
const LOOK_AHEAD: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(HAZE))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.84, 0.9, 1.0),
            brightness: 950.0,
            ..default()
        })
        .add_systems(Startup, (spawn_camera, spawn_sun).chain())
        .add_systems(Update, follow_player);
}

/// The arm that holds the camera. It follows the car smoothly.
#[derive(Component)]
struct Boom {
    rotation: Quat,
    /// 1, or less when a building would hide the car. A shorter boom is also higher.
    length: f32,
}

fn spawn_camera(mut commands: Commands, session: Res<Session>, fixed: Res<Time<Fixed>>) {
    let boom = Boom {
        rotation: pose_of(&session.battle.player().vehicle, &fixed).rotation,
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
    let projection = Projection::Perspective(PerspectiveProjection {
        fov: 52f32.to_radians(),
        near: 1.0,
        ..default()
    });
    let camera = (Camera3d::default(), projection, Tonemapping::None);
    let camera = commands.spawn((camera, fog, boom)).id();
    commands.spawn(Pointer3d::mouse(camera));
}

fn spawn_sun(mut commands: Commands) {
    let light = DirectionalLight {
        color: Color::srgb(1.0, 0.94, 0.82),
        illuminance: 2700.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        minimum_distance: 15.0,
        maximum_distance: 135.0,
        ..default()
    };
    let transform = Transform::from_xyz(-0.5, 1.0, -0.35).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((light, shadows.build(), transform));
}

fn follow_player(
    camera: Single<(&mut Transform, &mut Boom)>,
    session: Res<Session>,
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
) -> Result {
    let (mut transform, mut boom) = camera.into_inner();
    let world = session.battle.world();
    let player = session.battle.player();
    let car = pose_of(&player.vehicle, &fixed);
    let seconds = time.delta_secs();

    boom.rotation.smooth_nudge(&car.rotation, 2.5, seconds);
    let forward = boom.rotation * Vec3::X;
    let eye = |length: f32| {
        car.translation + Vec3::Y * HEIGHT * (1.3 - 0.3 * length) - forward * BEHIND * length
    };

    // Test a longer boom than the real one, so that it shortens before the car is hidden.
    let from = Vector::from_vec3(car.translation + Vec3::Y * 0.5);
    let to = Vector::from_vec3(eye(1.3));
    let hit = world.raycast(from, to, Some(player.body))?;
    let is_hidden = hit.is_some_and(|contact| matches!(contact.target, Target::Wall(_)));
    let wanted_length = if is_hidden { 0.1 } else { 1.0 };
    boom.length.smooth_nudge(&wanted_length, 3.0, seconds);

    let focus = car.translation + forward * LOOK_AHEAD;
    *transform = Transform::from_translation(eye(boom.length)).looking_at(focus, forward);
    Ok(())
}
