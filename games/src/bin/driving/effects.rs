//! Projectiles, sparks, blasts and smoke.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_enfilade::prelude::{EffectPools, EffectTimer, Showing, VectorExt, View3d};
use enfilade_games::Restarted;
use enfilade_kits::vehicle::Notice;

use crate::session::{self, Session};

const FLAME: [Color; 3] = [
    Color::srgb(1.0, 0.85, 0.35),
    Color::srgb(1.0, 0.55, 0.12),
    Color::srgb(0.9, 0.28, 0.08),
];
const SMOKE: [Color; 2] = [Color::srgb(0.5, 0.49, 0.5), Color::srgb(0.36, 0.35, 0.37)];
/// A slower scrape strikes no sparks.
const SPARKING_SPEED: f32 = 1.5;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up)
        .add_observer(|_: On<Restarted>, mut view: Single<&mut View3d>| view.clear())
        .add_systems(FixedUpdate, (play, smoulder).after(session::step))
        .add_systems(Update, (fill, billow));
}

/// One ball of an effect. It swells and shrinks on its way.
#[derive(Component, Clone)]
struct Puff {
    way: Vec3,
    radius: f32,
}

fn set_up(
    mut commands: Commands,
    mut pools: ResMut<EffectPools>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn(View3d::default());
    let (ball, mut random) = (
        meshes.add(Sphere::new(1.0).mesh().uv(10, 7)),
        fastrand::Rng::with_seed(1),
    );
    // Each has a number of balls, their radius, how far they scatter and rise, and its seconds.
    for (name, colours, count, [radius, scatter, rise], seconds) in [
        ("sparks", &FLAME[..1], 5, [0.2, 1.6, 0.0], 0.25),
        ("flash", &FLAME[..], 7, [0.8, 1.8, 0.0], 0.35),
        ("blast", &FLAME[..], 20, [2.2, 6.0, 0.0], 0.7),
        ("flame", &FLAME[..], 3, [0.45, 0.5, 2.0], 0.5),
        ("smoke", &SMOKE[..], 2, [0.6, 0.9, 5.0], 1.3),
    ] {
        let unlit = |&base_color: &Color| {
            materials.add(StandardMaterial {
                base_color,
                unlit: true,
                ..default()
            })
        };
        let paints: Vec<_> = colours.iter().map(unlit).collect();
        let puffs = paints.iter().cycle().take(count).map(|paint| {
            let way = (vec3(random.f32(), random.f32(), random.f32()) - 0.5).normalize_or_zero()
                * scatter;
            let puff = Puff {
                way: way * (0.4 + 0.6 * random.f32()) + Vec3::Y * rise,
                radius: radius * (0.6 + 0.6 * random.f32()),
            };
            (
                puff,
                Mesh3d(ball.clone()),
                MeshMaterial3d(paint.clone()),
                Transform::from_scale(Vec3::splat(0.01)),
            )
        });
        let puffs: Vec<_> = puffs.collect();
        pools.add(name, move |effect| {
            effect.insert(EffectTimer::new(seconds));
            for puff in &puffs {
                effect.with_child((puff.clone(), NotShadowCaster));
            }
        });
    }
}

fn play(mut view: Single<&mut View3d>, session: Res<Session>) {
    view.play(session.battle.world().events());
    for notice in session.battle.notices() {
        match *notice {
            Notice::Crashed(crash) if crash.speed > SPARKING_SPEED => {
                view.show_effect("sparks", crash.point.to_vec3() + Vec3::Y);
            }
            Notice::Destroyed { position, .. } => {
                view.show_effect("blast", position.to_vec3() + Vec3::Y)
            }
            _ => {}
        }
    }
}

/// What is damaged smokes, and what is nearly destroyed burns.
fn smoulder(mut view: Single<&mut View3d>, session: Res<Session>) {
    let (battle, towers) = (&session.battle, &session.battle.rules().towers);
    if battle.world().tick() % 8 != 0 {
        return;
    }
    let mut random = fastrand::Rng::with_seed(battle.world().tick());
    let engines = battle.cars().iter().map(|car| {
        let (state, def) = (car.vehicle.state(), car.vehicle.def());
        (
            state.health / def.health,
            (state.position + state.forward() * def.size[0] * 0.3)
                .to_vec3()
                .with_y(def.size[1] * 0.7),
        )
    });
    let tops = battle.towers().iter().filter_map(|tower| {
        let health = battle.world().body(tower.body).ok()?.health? / towers.health;
        Some((
            health,
            tower
                .position
                .to_vec3()
                .with_y(towers.height * if health > 0.0 { 1.0 } else { 0.25 }),
        ))
    });
    for (health, place) in engines.chain(tops) {
        for (name, _) in [("smoke", 0.55), ("flame", 0.25)]
            .into_iter()
            .filter(|&(_, below)| health < below)
        {
            view.show_effect(
                name,
                place + vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 0.8,
            );
        }
    }
}

fn fill(mut view: Single<&mut View3d>, session: Res<Session>, ticks: Res<Time<Fixed>>) {
    view.fill(session.battle.world(), ticks.overstep_fraction());
}

fn billow(
    effects: Query<(&EffectTimer, &Children), With<Showing>>,
    mut puffs: Query<(&Puff, &mut Transform)>,
) {
    for (timer, children) in &effects {
        let (left, mut puffs) = (timer.fraction_remaining(), puffs.iter_many_mut(children));
        while let Some((puff, mut transform)) = puffs.fetch_next() {
            transform.translation = puff.way * (1.0 - left * left);
            transform.scale =
                Vec3::splat(puff.radius * (1.0 - left.powi(8)) * left.sqrt() * 1.3 + 0.01);
        }
    }
}
