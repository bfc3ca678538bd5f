//! Projectiles, beams, shells and bursts.

use bevy::prelude::*;
use bevy_enfilade::prelude::{EffectPools, EffectTimer, Looks, Showing, VectorExt, View2d};
use enfilade_games::Restarted;
use enfilade_kits::defence::Notice;

use crate::art::{Art, Prop, tint_of};
use crate::board::layer;
use crate::session::{self, Session, Tick};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up)
        .add_observer(clear)
        .add_systems(FixedUpdate, play.in_set(Tick).after(session::step))
        .add_systems(Update, (fill, fade, fly_shells));
}

/// A mortar's shell on its way. The world only has the place where it will land.
#[derive(Component)]
struct Shell {
    way: [Vec3; 2],
    /// The world's time as it leaves and lands.
    times: [f64; 2],
}

fn set_up(
    mut commands: Commands,
    mut pools: ResMut<EffectPools>,
    mut looks: ResMut<Looks>,
    session: Res<Session>,
    art: Res<Art>,
) {
    commands.spawn(View2d::default());
    let arsenal = session.game.world().arsenal();
    for tower in &session.game.rules().towers {
        let [red, green, blue, _] = tint_of(&tower.name).0;
        let beams = tower
            .levels
            .iter()
            .filter(|level| arsenal.definitions().weapons[&level.weapon].beam.is_some());
        for (level, width) in beams.zip(3u16..) {
            looks.add_beam(
                level.weapon.as_str(),
                Color::srgb_u8(red, green, blue),
                f32::from(width) * 0.05,
            );
        }
    }
    for (name, prop, size, colour, seconds) in [
        ("blast", Prop::Glow, 2.6, Color::srgb(1.0, 0.62, 0.2), 0.4),
        ("kill", Prop::Burst, 1.1, Color::srgb(1.0, 0.95, 0.7), 0.3),
        ("leak", Prop::Glow, 3.5, Color::srgb(1.0, 0.15, 0.15), 0.6),
    ] {
        let sprite = art.prop(prop, size, colour);
        pools.add(name, move |effect| {
            let place = Transform::from_xyz(0.0, 0.0, layer::SKY).with_scale(Vec3::splat(0.4));
            effect.insert((sprite.clone(), EffectTimer::new(seconds), place));
        });
    }
}

fn clear(
    _: On<Restarted>,
    mut commands: Commands,
    mut view: Single<&mut View2d>,
    shells: Query<Entity, With<Shell>>,
) {
    view.clear();
    shells
        .iter()
        .for_each(|shell| commands.entity(shell).try_despawn());
}

fn play(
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
                    way: [from.to_vec3(), to.to_vec3()],
                    times: [now, now + seconds],
                };
                commands.spawn((
                    shell,
                    art.prop(Prop::Disc, 0.2, Color::srgb(0.16, 0.13, 0.12)),
                ));
            }
            _ => {}
        }
    }
}

fn fill(mut view: Single<&mut View2d>, session: Res<Session>, ticks: Res<Time<Fixed>>) {
    view.fill(session.game.world(), session.share(&ticks));
}

fn fade(mut effects: Query<(&EffectTimer, &mut Sprite, &mut Transform), With<Showing>>) {
    for (timer, mut sprite, mut transform) in &mut effects {
        sprite.color.set_alpha(timer.fraction_remaining().powi(2));
        transform.scale = Vec3::splat(1.0 - 0.6 * timer.fraction_remaining().powi(3));
    }
}

fn fly_shells(
    mut commands: Commands,
    mut shells: Query<(Entity, &Shell, &mut Transform)>,
    session: Res<Session>,
) {
    for (
        entity,
        &Shell {
            way: [from, to],
            times: [start, end],
        },
        mut transform,
    ) in &mut shells
    {
        let share = ((session.game.world().time() - start) / (end - start)) as f32;
        if share < 1.0 {
            let height = 4.0 * share * (1.0 - share);
            let place = (from.lerp(to, share) + Vec3::Y * height * 1.2).with_z(layer::SKY);
            *transform = Transform::from_translation(place).with_scale(Vec3::splat(1.0 + height));
        } else {
            commands.entity(entity).try_despawn();
        }
    }
}
