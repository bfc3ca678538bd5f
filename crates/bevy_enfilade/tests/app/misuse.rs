//! Nothing that a game gives the plugin panics it or hangs it, and what is put right works again.

use bevy::prelude::*;
use bevy_enfilade::enfilade::{Arsenal, Clock, Shot, World2};
use bevy_enfilade::prelude::*;

use crate::support::*;

const ALL_KINDS: &str = "world.history = 0.5
    projectile.slug = { damage = 1, lifetime = 0.5, effects = { muzzle = 'puff', flight = 'puff', hit = 'puff' } }
    weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.02 }
    weapon.rail = { projectile = 'slug', hitscan = true, cooldown = 0.02 }
    weapon.ray = { beam = { damage_per_second = 1 } }
    pattern.rain = { parameters = { n = 1 }, steps = [{ repeat = 'forever', every = 0.05, steps = [
      { fire = 'slug', aim = true, speed = 'n' }] }] }\n";

fn number(random: &mut fastrand::Rng) -> f32 {
    let odd = [
        0.0,
        -1.0,
        1e-30,
        1e9,
        1e30,
        f32::MAX,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::NAN,
    ];
    if random.u8(..6) == 0 {
        odd[random.usize(..odd.len())]
    } else {
        20.0 * random.f32()
    }
}

fn point(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| number(random)))
}

fn meddle<const N: usize>(
    app: &mut App,
    random: &mut fastrand::Rng,
    arena: Entity,
    entities: &mut [Entity],
) {
    let index = random.usize(..entities.len());
    let others = [(); 2].map(|()| {
        *random
            .choice(entities.iter().chain([&arena]).collect::<Vec<_>>())
            .unwrap()
    });
    let [a, b] = [(); 2].map(|()| number(random));
    let place = point(random);
    let action = random.u8(..21);
    let twisted = Transform::from_scale(place).with_rotation(Quat::from_xyzw(0.0, 0.0, a, b));
    if action > 18 {
        return app.insert(
            arena,
            if action == 19 {
                twisted
            } else {
                Transform::IDENTITY
            },
        );
    }
    let Ok(mut entity) = app.world_mut().get_entity_mut(entities[index]) else {
        entities[index] = app.spawn(());
        return;
    };
    match action {
        0 => entity.insert(Body::<N>::cuboid([a; N])),
        1 => entity.insert(Wall::<N>::cuboid([a; N])),
        2..5 => entity.insert(Gun {
            point_at: random.bool().then_some(place),
            barrel: a,
            rewind: b.into(),
            clock: Clock(random.u8(..20)),
            ..Gun::new(["rifle", "rail", "ray", ""][random.usize(..4)]).firing()
        }),
        5 => entity.insert(Gun::new("rifle").automatic()),
        6 => entity.insert(Turret::new(a)),
        7 => entity.insert((
            Tower::new(a.into(), b.into()),
            SpriteAnimation::default().with("idle", Clip::looping(0..2, a)),
        )),
        8 => entity.insert(
            Emitter::new("rain")
                .with_target(others[0])
                .with_parameter("n", a.into())
                .with_delay(b.into()),
        ),
        9 => entity.insert(Health(a)),
        10 => entity.insert((Transform::from_translation(place), Teleported)),
        11 => entity.insert(Transform::from_translation(place)),
        12 => entity.insert(twisted),
        13 => entity.insert((
            Loadout {
                guns: others.into(),
                fallback_distance: a,
            },
            Controls {
                weapon: b as usize,
                fire: true,
                reload: true,
            },
            PointerRay::<N>::pose(others[0]),
        )),
        14 => entity.insert((
            VisualMuzzle {
                entity: others[0],
                blend_distance: a,
            },
            TurretPart::Whole,
        )),
        15 => entity.insert(InArena(others[0])),
        16 => entity.remove::<(InArena, ChildOf, Health, Turret, Tower)>(),
        17 if entity.world().get_entity(others[0]).is_ok() => entity.insert(ChildOf(others[0])),
        _ => entity.remove::<Children>(),
    };
    if action == 18 {
        entity.despawn();
    }
}

fn survives_meddling<const N: usize>(seed: u64) -> usize {
    let mut app = app();
    let mut random = fastrand::Rng::with_seed(seed);
    app.listen::<Hit>();
    app.world_mut()
        .resource_mut::<EffectPools>()
        .add("puff", |_| {});
    let arena = app.arena::<N>(&format!("world.dimensions = {N}\n{ALL_KINDS}"));
    let mut entities = [(); 8].map(|()| app.spawn(()));
    for _ in 0..150 {
        for _ in 0..3 {
            meddle::<N>(&mut app, &mut random, arena, &mut entities);
        }
        app.update();
        assert!(
            app.inner::<N>(arena)
                .projectiles()
                .all(|shot| shot.position.to_vec3().is_finite())
        );
    }
    app.heard::<Hit>().len()
}

#[test]
fn any_values_and_any_hierarchy_are_survived() {
    let hits: usize = (0..2)
        .map(|seed| survives_meddling::<2>(seed) + survives_meddling::<3>(seed + 100))
        .sum();
    assert!(hits > 0);
}

#[test]
fn a_loop_of_parents_is_survived() {
    let mut app = app();
    app.listen::<Fired>();
    app.arena::<2>(RIFLE);
    let first = app.spawn((Gun::new("rifle").firing(), Tower::new(0.0, 0.0)));
    let [second, part] = [(); 2].map(|()| app.spawn(TurretPart::Whole));
    let looped = app.spawn(ChildOf(part));
    for (child, parent) in [(first, second), (second, first), (part, looped)] {
        app.insert(child, ChildOf(parent));
    }
    app.spawn((Body::circle(1.0), at(9.0, 0.0)));
    app.frames(5);
    assert_eq!(app.heard::<Fired>().len(), 1);
}

#[test]
fn what_starts_nowhere_joins_once_it_is_somewhere() {
    let mut app = app();
    let arena = app.arena::<2>(ALL_KINDS);
    let lost = || (Name::new("lost"), at(f32::NAN, 0.0));
    let body = app.spawn((lost(), Body::circle(1.0)));
    let rest = app.spawn((
        lost(),
        Gun::new("rifle"),
        Emitter::new("rain"),
        Wall::cuboid([1.0; 2]),
    ));
    app.frames(5);
    for what in ["body", "gun", "emitter", "wall"] {
        assert_eq!(
            times_logged(&format!("the {what} of lost: `position`")),
            1,
            "{what}"
        );
    }
    for entity in [body, rest] {
        app.insert(entity, at(5.0, 0.0));
    }
    app.update();
    let joined = app.get::<Arena2d>(arena);
    assert!(
        joined.body(body).is_some() && joined.gun(rest).is_some() && joined.emitter(rest).is_some()
    );
    assert_eq!(app.inner::<2>(arena).walls().count(), 1);
}

#[test]
fn a_game_may_despawn_an_effect_at_any_moment_or_replace_the_pools() {
    fn despawn(commands: &mut Commands, entity: Entity) {
        commands.entity(entity).try_despawn();
    }
    let meddlers: [fn(&mut App); 5] = [
        |app| {
            app.add_observer(|it: On<Add, Showing>, mut commands: Commands| {
                despawn(&mut commands, it.entity);
            });
        },
        |app| {
            app.add_observer(|it: On<Remove, Showing>, mut commands: Commands| {
                despawn(&mut commands, it.entity);
            });
        },
        |app| {
            app.add_observer(|it: On<EffectShown>, mut commands: Commands| {
                despawn(&mut commands, it.entity);
            });
        },
        |app| {
            app.add_observer(|it: On<Add, EffectTimer>, mut commands: Commands| {
                despawn(&mut commands, it.entity);
            });
        },
        |app| {
            app.add_systems(
                Last,
                |mut commands: Commands,
                 shown: Query<Entity, With<Showing>>,
                 mut pools: ResMut<EffectPools>| {
                    *pools = default();
                    pools.add("puff", |_| {});
                    for effect in &shown {
                        despawn(&mut commands, effect);
                    }
                },
            );
        },
    ];
    for (meddler, is_first) in meddlers
        .into_iter()
        .flat_map(|meddler| [(meddler, true), (meddler, false)])
    {
        let mut app = app_with(move |app: &mut App| {
            app.add_plugins(MinimalPlugins);
            if is_first {
                meddler(app);
            }
            app.add_plugins(EnfiladePlugin::default());
            if !is_first {
                meddler(app);
            }
        });
        app.listen::<Fired>();
        app.world_mut()
            .resource_mut::<EffectPools>()
            .add("puff", |puff| {
                puff.try_insert(EffectTimer::new(0.02));
            });
        app.arena::<2>(ALL_KINDS);
        app.spawn(Gun::new("rifle").firing());
        app.frames(12);
        assert_eq!(app.heard::<Fired>().len(), 10);
    }
}

#[test]
fn a_fraction_that_is_not_a_number_shows_the_ticks_end() {
    let mut app = app();
    app.world_mut()
        .resource_mut::<EffectPools>()
        .add("puff", |_| {});
    let arsenal = Arsenal::from_toml(&ALL_KINDS.replace("world.history = 0.5", "")).unwrap();
    let mut world = World2::new(&arsenal, default()).unwrap();
    world
        .launch(Shot::new("slug".into(), [0.0, 0.0], [60.0, 0.0]))
        .unwrap();
    world.step();
    let mut view = View2d::default();
    view.play(world.events());
    view.fill(&world, f32::NAN);
    app.spawn(view);
    app.update();
    let mut shown = app
        .world_mut()
        .query_filtered::<&Transform, With<Showing>>();
    assert!(
        shown
            .iter(app.world())
            .any(|effect| effect.translation.distance(Vec3::X) < 1e-3)
    );
}
