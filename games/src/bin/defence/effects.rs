//! Projectiles, beams, shells and bursts.

use bevy::prelude::*;
use bevy_enfilade::prelude::{EffectPools, EffectTimer, Looks, Showing, VectorExt, View2d};
use enfilade_games::Restarted;
use enfilade_kits::defence::Notice;

use crate::art::{Art, Prop, tint_of};
use crate::board::layer;
use crate::session::{self, Session, Tick};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (spawn_view, add_beams, add_effects))
        .add_observer(clear)
        .add_systems(FixedUpdate, play_events.in_set(Tick).after(session::step))
        .add_systems(Update, (fill_view, fade_effects, fly_shells));
}

/// A mortar's shell in flight. It is only a picture: the world knows just where it will land.
#[derive(Component)]
struct Shell {
    from: Vec3,
    to: Vec3,
    /// In the world's time.
    fired_at: f64,
    lands_at: f64,
}

fn spawn_view(mut commands: Commands) {
    commands.spawn(View2d::default());
}

/// Gives each tower's beam the tower's colour, and makes it wider with each level.
fn add_beams(mut looks: ResMut<Looks>, session: Res<Session>) {
    let arsenal = session.game.world().arsenal();
    let weapons = &arsenal.definitions().weapons;
    for tower in &session.game.rules().towers {
        let [red, green, blue, _] = tint_of(&tower.name).0;
        let colour = Color::srgb_u8(red, green, blue);
        let names = tower.levels.iter().map(|level| level.weapon.as_str());
        let beams = names.filter(|&name| weapons[name].beam.is_some());
        for (index, name) in beams.enumerate() {
            looks.add_beam(name, colour, (3 + index) as f32 * 0.05);
        }
    }
}

fn add_effects(mut pools: ResMut<EffectPools>, art: Res<Art>) {
    let mut add = |name: &str, sprite: Sprite, seconds: f32| {
        let transform = Transform::from_xyz(0.0, 0.0, layer::SKY).with_scale(Vec3::splat(0.4));
        pools.add(name, move |effect| {
            effect.insert((sprite.clone(), EffectTimer::new(seconds), transform));
        });
    };
    let orange = Color::srgb(1.0, 0.62, 0.2);
    let cream = Color::srgb(1.0, 0.95, 0.7);
    let red = Color::srgb(1.0, 0.15, 0.15);
    add("blast", art.prop(Prop::Glow, 2.6, orange), 0.4);
    add("kill", art.prop(Prop::Burst, 1.1, cream), 0.3);
    add("leak", art.prop(Prop::Glow, 3.5, red), 0.6);
}

fn clear(
    _: On<Restarted>,
    mut commands: Commands,
    mut view: Single<&mut View2d>,
    shells: Query<Entity, With<Shell>>,
) {
    view.clear();
    for shell in &shells {
        commands.entity(shell).try_despawn();
    }
}

fn play_events(
    mut commands: Commands,
    mut view: Single<&mut View2d>,
    session: Res<Session>,
    art: Res<Art>,
) {
    let now = session.game.world().time();
    view.play(session.game.world().events());
    for notice in session.game.notices() {
        match *notice {
            Notice::Killed(enemy) => view.show_effect("kill", enemy.position.to_vec3()),
            Notice::Leaked(enemy) => view.show_effect("leak", enemy.position.to_vec3()),
            Notice::Lobbed { from, to, seconds } => {
                let shell = Shell {
                    from: from.to_vec3(),
                    to: to.to_vec3(),
                    fired_at: now,
                    lands_at: now + seconds,
                };
                let sprite = art.prop(Prop::Disc, 0.2, Color::srgb(0.16, 0.13, 0.12));
                commands.spawn((shell, sprite));
            }
            _ => {}
        }
    }
}

fn fill_view(mut view: Single<&mut View2d>, session: Res<Session>, fixed: Res<Time<Fixed>>) {
    view.fill(session.game.world(), session.tick_fraction(&fixed));
}

fn fade_effects(mut effects: Query<(&EffectTimer, &mut Sprite, &mut Transform), With<Showing>>) {
    for (timer, mut sprite, mut transform) in &mut effects {
        let remaining = timer.fraction_remaining();
        sprite.color.set_alpha(remaining.powi(2));
        transform.scale = Vec3::splat(1.0 - 0.6 * remaining.powi(3));
    }
}

fn fly_shells(
    mut commands: Commands,
    mut shells: Query<(Entity, &Shell, &mut Transform)>,
    session: Res<Session>,
) {
    let now = session.game.world().time();
    for (entity, shell, mut transform) in &mut shells {
        let progress = ((now - shell.fired_at) / (shell.lands_at - shell.fired_at)) as f32;
        if progress < 1.0 {
            // Seen from above, a high shell is drawn larger and further up the screen.
            let height = 4.0 * progress * (1.0 - progress);
            let position = shell.from.lerp(shell.to, progress) + Vec3::Y * height * 1.2;
            transform.translation = position.with_z(layer::SKY);
            transform.scale = Vec3::splat(1.0 + height);
        } else {
            commands.entity(entity).try_despawn();
        }
    }
}
