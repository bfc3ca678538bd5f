//! Projectiles, sparks, blasts and smoke.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_enfilade::prelude::{EffectPools, EffectTimer, Showing, VectorExt, View3d};
use enfilade_games::Restarted;
use enfilade_kits::vehicle::Notice;

use crate::session::{self, Session};
use crate::towers;

const FLAME: [Color; 3] = [
    Color::srgb(1.0, 0.85, 0.35),
    Color::srgb(1.0, 0.55, 0.12),
    Color::srgb(0.9, 0.28, 0.08),
];
const SMOKE: [Color; 2] = [Color::srgb(0.5, 0.49, 0.5), Color::srgb(0.36, 0.35, 0.37)];
/// The least speed at which a crash strikes sparks, in metres a second.
const SPARKING_SPEED: f32 = 1.5;
/// The fractions of health below which a car or a tower smokes, and burns.
const SMOKING_HEALTH: f32 = 0.55;
const BURNING_HEALTH: f32 = 0.25;
const TICKS_BETWEEN_PUFFS: u64 = 8;

pub fn plugin(app: &mut App) {
    let after_step = (play_events, smoulder).after(session::step);
    app.add_systems(Startup, set_up)
        .add_observer(|_: On<Restarted>, mut view: Single<&mut View3d>| view.clear())
        .add_systems(FixedUpdate, after_step)
        .add_systems(Update, (fill_view, animate_puffs));
}

/// An effect that is made of balls.
struct Cloud {
    name: &'static str,
    colours: &'static [Color],
    puffs: usize,
    /// The typical radius of a puff.
    radius: f32,
    /// How far the puffs fly outward, and upward.
    scatter: f32,
    rise: f32,
    seconds: f32,
}

#[rustfmt::skip]
const CLOUDS: [Cloud; 5] = [
    Cloud { name: "sparks", colours: &[FLAME[0]], puffs: 5,
            radius: 0.2, scatter: 1.6, rise: 0.0, seconds: 0.25 },
    Cloud { name: "flash", colours: &FLAME, puffs: 7,
            radius: 0.8, scatter: 1.8, rise: 0.0, seconds: 0.35 },
    Cloud { name: "blast", colours: &FLAME, puffs: 20,
            radius: 2.2, scatter: 6.0, rise: 0.0, seconds: 0.7 },
    Cloud { name: "flame", colours: &FLAME, puffs: 3,
            radius: 0.45, scatter: 0.5, rise: 2.0, seconds: 0.5 },
    Cloud { name: "smoke", colours: &SMOKE, puffs: 2,
            radius: 0.6, scatter: 0.9, rise: 5.0, seconds: 1.3 },
];

/// One ball of a cloud. It swells and then shrinks as it travels.
#[derive(Component, Clone)]
struct Puff {
    travel: Vec3,
    radius: f32,
}

impl Cloud {
    fn random_puff(&self, random: &mut fastrand::Rng) -> Puff {
        let direction = (vec3(random.f32(), random.f32(), random.f32()) - 0.5).normalize_or_zero();
        let outward = direction * self.scatter * (0.4 + 0.6 * random.f32());
        Puff {
            travel: outward + Vec3::Y * self.rise,
            radius: self.radius * (0.6 + 0.6 * random.f32()),
        }
    }
}

fn set_up(
    mut commands: Commands,
    mut pools: ResMut<EffectPools>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    commands.spawn(View3d::default());
    let ball = meshes.add(Sphere::new(1.0).mesh().uv(10, 7));
    let mut random = fastrand::Rng::with_seed(1);
    for cloud in CLOUDS {
        let mut palette = Vec::new();
        for &base_color in cloud.colours {
            palette.push(materials.add(StandardMaterial {
                base_color,
                unlit: true,
                ..default()
            }));
        }
        let mut puffs = Vec::new();
        for material in palette.iter().cycle().take(cloud.puffs) {
            puffs.push((
                cloud.random_puff(&mut random),
                Mesh3d(ball.clone()),
                MeshMaterial3d(material.clone()),
                Transform::from_scale(Vec3::splat(0.01)),
            ));
        }
        pools.add(cloud.name, move |effect| {
            effect.insert(EffectTimer::new(cloud.seconds));
            for puff in &puffs {
                effect.with_child((puff.clone(), NotShadowCaster));
            }
        });
    }
}

fn play_events(mut view: Single<&mut View3d>, session: Res<Session>) {
    view.play(session.battle.world().events());
    for notice in session.battle.notices() {
        match *notice {
            Notice::Crashed(crash) if crash.speed > SPARKING_SPEED => {
                view.show_effect("sparks", crash.point.to_vec3() + Vec3::Y);
            }
            Notice::Destroyed { position, .. } => {
                view.show_effect("blast", position.to_vec3() + Vec3::Y);
            }
            _ => {}
        }
    }
}

/// Makes damaged cars and towers smoke, and nearly destroyed ones burn.
fn smoulder(mut view: Single<&mut View3d>, session: Res<Session>) {
    let battle = &session.battle;
    let world = battle.world();
    if !world.tick().is_multiple_of(TICKS_BETWEEN_PUFFS) {
        return;
    }
    let mut random = fastrand::Rng::with_seed(world.tick());
    let mut jitter = || vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 0.8;
    let mut emit = |health: f32, position: Vec3| {
        if health < SMOKING_HEALTH {
            view.show_effect("smoke", position + jitter());
        }
        if health < BURNING_HEALTH {
            view.show_effect("flame", position + jitter());
        }
    };

    for car in battle.cars() {
        let state = car.vehicle.state();
        let def = car.vehicle.def();
        let engine = state.position + state.forward() * def.size[0] * 0.3;
        let position = engine.to_vec3().with_y(def.size[1] * 0.7);
        emit(state.health / def.health, position);
    }
    let def = &battle.rules().towers;
    for tower in battle.towers() {
        if let Ok(body) = world.body(tower.body)
            && let Some(health) = body.health
        {
            let top = def.height * towers::height_fraction(health);
            emit(health / def.health, tower.position.to_vec3().with_y(top));
        }
    }
}

fn fill_view(mut view: Single<&mut View3d>, session: Res<Session>, fixed: Res<Time<Fixed>>) {
    view.fill(session.battle.world(), fixed.overstep_fraction());
}

fn animate_puffs(
    effects: Query<(&EffectTimer, &Children), With<Showing>>,
    mut puffs: Query<(&Puff, &mut Transform)>,
) {
    for (timer, children) in &effects {
        let remaining = timer.fraction_remaining();
        let swell = 1.0 - remaining.powi(8);
        let shrink = remaining.sqrt();
        let mut puffs = puffs.iter_many_mut(children);
        while let Some((puff, mut transform)) = puffs.fetch_next() {
            transform.translation = puff.travel * (1.0 - remaining * remaining);
            transform.scale = Vec3::splat(puff.radius * swell * shrink * 1.3 + 0.01);
        }
    }
}
