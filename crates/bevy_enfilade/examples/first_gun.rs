//! A gun finds its own targets, and shoots them down.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
        .add_systems(Startup, setup)
        .add_observer(|hit: On<Hit>| info!("{} took {} damage", hit.entity, hit.damage))
        .add_observer(|dead: On<Destroyed>, mut commands: Commands| {
            commands.entity(dead.entity).despawn();
        })
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn(Camera2d);
    commands.spawn(Arena2d::new(assets.load("first_gun.toml")));
    let left = Transform::from_xyz(-400.0, 0.0, 0.0);
    commands.spawn((Gun::new("rifle").automatic(), left));
    for y in [-200.0, 0.0, 200.0] {
        let sprite = Sprite::from_color(Color::WHITE, Vec2::splat(50.0));
        let right = Transform::from_xyz(400.0, y, 0.0);
        commands.spawn((Body::cuboid([50.0; 2]), Health(500.0), sprite, right));
    }
}
