//! A boss fires a pattern at a player, who follows the mouse. Edit `assets/boss.toml` as it runs.

use bevy::prelude::*;
use bevy_enfilade::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, EnfiladePlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.03, 0.08)))
        .add_systems(Startup, setup)
        .add_systems(Update, (follow_mouse, fade))
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>, mut effects: ResMut<EffectPools>) {
    let camera = commands.spawn(Camera2d).id();
    commands.spawn(Arena2d::new(assets.load("boss.toml")));

    let square = |colour, side| Sprite::from_color(colour, Vec2::splat(side));
    let player = commands
        .spawn((
            Body::circle(6.0),
            Pointer2d::mouse(camera),
            square(Color::srgb(0.3, 1.0, 0.6), 18.0),
            Transform::from_xyz(0.0, -250.0, 2.0),
        ))
        .id();
    commands.spawn((
        Emitter::new("boss").with_target(player),
        square(Color::WHITE, 44.0),
        Transform::from_xyz(0.0, 120.0, 2.0),
    ));

    // The file's projectiles name this effect for their hits.
    effects.add("flash", move |flash| {
        flash.insert((
            square(Color::WHITE, 40.0),
            EffectTimer::new(0.4),
            Transform::from_xyz(0.0, 0.0, 3.0),
        ));
    });
}

fn follow_mouse(mut players: Query<(&Pointer2d, &mut Transform)>) {
    for (pointer, mut transform) in &mut players {
        if let Some(cursor) = pointer.cursor() {
            transform.translation = cursor.extend(transform.translation.z);
        }
    }
}

fn fade(mut flashes: Query<(&EffectTimer, &mut Sprite), With<Showing>>) {
    for (timer, mut sprite) in &mut flashes {
        sprite.color.set_alpha(timer.fraction_remaining());
    }
}
