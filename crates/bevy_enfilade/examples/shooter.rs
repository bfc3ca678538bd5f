//! A top-down shooter. WASD moves, the mouse aims, and its left button fires.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::common_conditions::on_timer;
use bevy_enfilade::prelude::*;

#[derive(Component)]
struct Player;

#[derive(Component)]
struct Enemy;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
        .add_systems(Startup, setup)
        .add_systems(Update, pull_trigger)
        .add_systems(Update, spawn_enemy.run_if(on_timer(Duration::from_secs(1))))
        .add_systems(FixedUpdate, (walk, chase).before(EnfiladeSystems::Sync))
        .add_observer(on_destroyed)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    let camera = commands.spawn(Camera2d).id();
    commands.spawn(Arena2d::new(assets.load("shooter.toml")));

    let mut player = commands.spawn((
        Player,
        Body::circle(14.0),
        Health(100.0),
        Team::new("player"),
        Gun::new("blaster"),
        Sprite::from_color(Color::WHITE, Vec2::splat(28.0)),
    ));
    // The player's only gun is on the player's own entity.
    let loadout = Loadout::new([player.id()]);
    player.insert((loadout, Pointer2d::mouse(camera)));

    let cover = Sprite::from_color(Color::srgb(0.4, 0.42, 0.46), vec2(20.0, 180.0));
    commands.spawn((
        Wall::cuboid([20.0, 180.0]),
        cover,
        Transform::from_xyz(-150.0, 0.0, 0.0),
    ));
}

fn spawn_enemy(mut commands: Commands, time: Res<Time>) {
    let position = Vec2::from_angle(2.4 * time.elapsed_secs()) * 420.0;
    commands.spawn((
        Enemy,
        Body::circle(18.0),
        Health(40.0),
        Team::new("enemy"),
        Gun::new("spitter").automatic(),
        Sprite::from_color(Color::srgb(0.9, 0.6, 0.2), Vec2::splat(36.0)),
        Transform::from_translation(position.extend(0.0)),
    ));
}

fn pull_trigger(mut controls: Single<&mut Controls>, mouse: Res<ButtonInput<MouseButton>>) {
    // `just_pressed` catches a click that began and ended within one frame.
    controls.fire = mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left);
}

fn walk(
    mut player: Single<&mut Transform, With<Player>>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    let direction = vec3(
        axis(KeyCode::KeyD, KeyCode::KeyA),
        axis(KeyCode::KeyW, KeyCode::KeyS),
        0.0,
    );
    player.translation += direction.normalize_or_zero() * 250.0 * time.delta_secs();
}

fn chase(
    mut enemies: Query<&mut Transform, (With<Enemy>, Without<Player>)>,
    player: Single<&Transform, With<Player>>,
    time: Res<Time>,
) {
    let step = 30.0 * time.delta_secs();
    for mut enemy in &mut enemies {
        enemy.translation = enemy.translation.move_towards(player.translation, step);
    }
}

fn on_destroyed(
    dead: On<Destroyed>,
    mut commands: Commands,
    mut players: Query<&mut Health, With<Player>>,
) {
    if let Ok(mut health) = players.get_mut(dead.entity) {
        info!("the player is down, and gets up again");
        health.0 = 100.0;
    } else {
        info!("an enemy is down");
        commands.entity(dead.entity).despawn();
    }
}
