//! Three turrets in 3D lead a drone with tracers, shells and a beam. They hold their fire while a
//! wall hides it.

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

#[derive(Component)]
struct Drone;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
        .add_systems(Startup, (spawn_level, spawn_turrets, add_looks))
        .add_systems(FixedUpdate, fly.before(EnfiladeSystems::Sync))
        .run();
}

fn model(
    assets: &AssetServer,
    mesh: impl Into<Mesh>,
    colour: Color,
) -> (Mesh3d, MeshMaterial3d<StandardMaterial>) {
    let mesh = assets.add(mesh.into());
    let material = assets.add(StandardMaterial::from(colour));
    (Mesh3d(mesh), MeshMaterial3d(material))
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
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

    let floor = (Cuboid::new(24.0, 0.2, 18.0), vec3(0.0, -0.1, 0.0));
    let pillar = (Cuboid::new(2.0, 5.0, 0.5), vec3(-4.0, 2.5, -1.0));
    for (shape, position) in [floor, pillar] {
        let (mesh, material) = model(&assets, shape, Color::srgb(0.3, 0.33, 0.38));
        let wall = MeshWall::<3>::new(mesh.0.clone());
        commands.spawn((wall, mesh, material, Transform::from_translation(position)));
    }

    let drone = model(&assets, Sphere::new(0.5), Color::WHITE);
    commands.spawn((Drone, Body::sphere(0.5), drone));
}

fn spawn_turrets(mut commands: Commands, assets: Res<AssetServer>) {
    for (weapon, x) in [("cannon", -7.0), ("mortar", 0.0), ("laser", 7.0)] {
        // A barrel's model points along +x from its pivot.
        let barrel = Mesh::from(Cuboid::new(1.4, 0.25, 0.25)).translated_by(Vec3::X * 0.7);
        commands.spawn((
            Gun::new(weapon).automatic().with_barrel(1.4),
            Turret::new(180.0),
            Transform::from_xyz(x, 0.6, 4.0),
            model(&assets, Sphere::new(0.6), Color::srgb(0.3, 0.5, 0.8)),
            children![(TurretPart::Whole, model(&assets, barrel, Color::WHITE))],
        ));
    }
}

fn add_looks(mut looks: ResMut<Looks>, mut effects: ResMut<EffectPools>, assets: Res<AssetServer>) {
    looks.add_beam("laser", Color::srgb(1.0, 0.2, 0.5), 0.12);
    let flash = model(&assets, Sphere::new(0.25), Color::srgb(3.0, 2.5, 1.0));
    effects.add("flash", move |entity| {
        entity.insert(flash.clone());
    });
}

fn fly(mut drone: Single<&mut Transform, With<Drone>>, time: Res<Time>) {
    let orbit = Vec2::from_angle(0.4 * time.elapsed_secs());
    drone.translation = vec3(6.0 * orbit.x, 4.0, 2.0 * orbit.y - 4.5);
}
