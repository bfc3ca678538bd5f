//! Three turrets lead a drone in 3D, with tracers, shells and a beam. They hold fire while a wall hides it.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

#[derive(Component)]
struct Drone;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(FixedUpdate, fly.before(EnfiladeSystems::Sync))
        .run();
}

fn setup(
    mut commands: Commands,
    assets: Res<AssetServer>,
    mut effects: ResMut<EffectPools>,
    mut looks: ResMut<Looks>,
) {
    let eye = Transform::from_xyz(0.0, 8.0, 17.0).looking_at(vec3(0.0, 2.5, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Tonemapping::None, eye));
    commands.spawn((
        DirectionalLight {
            illuminance: 2500.0,
            ..default()
        },
        Transform::default().looking_to(vec3(-1.0, -3.0, -2.0), Vec3::Y),
    ));
    commands.spawn(Arena3d::new(assets.load("turret.toml")));

    let model = |mesh: Mesh, colour: Color| {
        (
            Mesh3d(assets.add(mesh)),
            MeshMaterial3d::<StandardMaterial>(assets.add(colour.into())),
        )
    };
    for (size, place) in [
        (vec3(24.0, 0.2, 18.0), vec3(0.0, -0.1, 0.0)),
        (vec3(2.0, 5.0, 0.5), vec3(-4.0, 2.5, -1.0)),
    ] {
        let (mesh, material) = model(Cuboid::from_size(size).into(), Color::srgb(0.3, 0.33, 0.38));
        commands.spawn((
            MeshWall::<3>::new(mesh.0.clone()),
            mesh,
            material,
            Transform::from_translation(place),
        ));
    }
    commands.spawn((
        Drone,
        Body::sphere(0.5),
        model(Sphere::new(0.5).into(), Color::WHITE),
    ));
    for (weapon, x) in [("cannon", -7.0), ("mortar", 0.0), ("laser", 7.0)] {
        let barrel = Mesh::from(Cuboid::new(1.4, 0.25, 0.25)).translated_by(Vec3::X * 0.7);
        commands.spawn((
            (
                Gun::new(weapon).automatic().with_barrel(1.4),
                Turret::new(180.0),
                Transform::from_xyz(x, 0.6, 4.0),
            ),
            model(Sphere::new(0.6).into(), Color::srgb(0.3, 0.5, 0.8)),
            children![(TurretPart::Whole, model(barrel, Color::WHITE))],
        ));
    }

    looks.add_beam("laser", Color::srgb(1.0, 0.2, 0.5), 0.12);
    let flash = model(Sphere::new(0.25).into(), Color::srgb(3.0, 2.5, 1.0));
    effects.add("flash", move |entity| _ = entity.insert(flash.clone()));
}

fn fly(mut drone: Single<&mut Transform, With<Drone>>, time: Res<Time>) {
    let turn = Vec2::from_angle(0.4 * time.elapsed_secs());
    drone.translation = vec3(6.0 * turn.x, 4.0, 2.0 * turn.y - 4.5);
}
