//! A cannon knocks over a stack of avian's boxes. Point it with the mouse.

use avian2d::prelude::*;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            PhysicsPlugins::default().with_length_unit(50.0),
            EnfiladePlugin::default(),
        ))
        .insert_resource(Gravity(Vec2::NEG_Y * 400.0))
        .add_systems(Startup, setup)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let camera = commands.spawn(Camera2d).id();
    commands.spawn((Arena2d::new(assets.load("avian.toml")), AvianCollision));

    let block = |size: Vec2, colour| {
        (
            Collider::rectangle(size.x, size.y),
            Sprite::from_color(colour, size),
        )
    };
    let grey = Color::srgb(0.4, 0.42, 0.46);
    commands.spawn((
        RigidBody::Static,
        block(vec2(1280.0, 40.0), grey),
        Transform::from_xyz(0.0, -300.0, 0.0),
    ));
    for (column, row) in
        (0..3u8).flat_map(|column| (0..7u8).map(move |row| (f32::from(column), f32::from(row))))
    {
        let place = Transform::from_xyz(50.0 + 110.0 * column, -255.0 + 50.5 * row, 0.0);
        let colour = Color::hsl(190.0 + 12.0 * row, 0.6, 0.6);
        commands.spawn((
            RigidBody::Dynamic,
            block(Vec2::splat(50.0), colour),
            ColliderDensity(0.004),
            place,
        ));
    }

    let mount = Transform::from_xyz(-500.0, -150.0, 1.0).with_rotation(Quat::from_rotation_z(0.2));
    let barrel = children![(
        TurretPart::Whole,
        Sprite::from_color(grey, vec2(80.0, 22.0))
    )];
    let cannon = commands
        .spawn((
            Gun::new("cannon").with_barrel(40.0),
            mount,
            Visibility::default(),
            barrel,
        ))
        .id();
    let controls = Controls {
        fire: true,
        ..default()
    };
    commands
        .entity(cannon)
        .insert((Loadout::new([cannon]), controls, Pointer2d::mouse(camera)));
}
