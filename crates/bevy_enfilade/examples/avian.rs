//! A cannon knocks over a stack of avian's boxes. Point it with the mouse.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

const GREY: Color = Color::srgb(0.4, 0.42, 0.46);

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            PhysicsPlugins::default().with_length_unit(50.0),
            EnfiladePlugin::default(),
        ))
        .insert_resource(Gravity(Vec2::NEG_Y * 400.0))
        .add_systems(Startup, (spawn_boxes, spawn_cannon))
        .run();
}

fn spawn_boxes(mut commands: Commands) {
    commands.spawn((
        RigidBody::Static,
        Collider::rectangle(1280.0, 40.0),
        Sprite::from_color(GREY, vec2(1280.0, 40.0)),
        Transform::from_xyz(0.0, -300.0, 0.0),
    ));
    for column in 0..3 {
        for row in 0..7 {
            let x = 50.0 + 110.0 * column as f32;
            let y = -255.0 + 50.5 * row as f32;
            let colour = Color::hsl(190.0 + 12.0 * row as f32, 0.6, 0.6);
            commands.spawn((
                RigidBody::Dynamic,
                Collider::rectangle(50.0, 50.0),
                ColliderDensity(0.004),
                Sprite::from_color(colour, Vec2::splat(50.0)),
                Transform::from_xyz(x, y, 0.0),
            ));
        }
    }
}

fn spawn_cannon(mut commands: Commands, assets: Res<AssetServer>) {
    let camera = commands.spawn(Camera2d).id();
    commands.spawn((Arena2d::new(assets.load("avian.toml")), AvianCollision));

    let barrel = Sprite::from_color(GREY, vec2(80.0, 22.0));
    let mut cannon = commands.spawn((
        Gun::new("cannon").with_barrel(40.0),
        Transform::from_xyz(-500.0, -150.0, 1.0).with_rotation(Quat::from_rotation_z(0.2)),
        Visibility::default(),
        children![(TurretPart::Whole, barrel)],
    ));
    // The cannon is also the player: it holds the trigger down, and aims at the cursor.
    let loadout = Loadout::new([cannon.id()]);
    let controls = Controls {
        fire: true,
        ..default()
    };
    cannon.insert((loadout, controls, Pointer2d::mouse(camera)));
}
