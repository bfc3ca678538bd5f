use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_enfilade::enfilade::{self, Scene};
use bevy_enfilade::prelude::*;

use crate::support::*;

const SPARKLER: &str =
    "projectile.slug.effects = { muzzle = 'muzzle', flight = 'flight', hit = 'hit', hit_time = 0.2 }
    weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 1 }\n";

#[derive(Component, Clone)]
struct Made;

fn pool(app: &mut App, name: &str, bundle: impl Bundle + Clone) {
    app.world_mut()
        .resource_mut::<EffectPools>()
        .add(name, move |effect| {
            effect.insert((Made, bundle.clone()));
        });
}

fn made(app: &mut App) -> Vec<Entity> {
    app.world_mut()
        .query_filtered::<Entity, With<Made>>()
        .iter(app.world())
        .collect()
}

fn showing(app: &mut App) -> Vec<Transform> {
    let mut effects = app
        .world_mut()
        .query_filtered::<(&Transform, &Visibility, Has<Showing>), With<Made>>();
    assert!(
        effects
            .iter(app.world())
            .all(|(_, visibility, shows)| shows == (visibility != Visibility::Hidden))
    );
    effects
        .iter(app.world())
        .filter(|effect| effect.2)
        .map(|effect| *effect.0)
        .collect()
}

/// For how many of the next frames anything shows.
fn frames_shown(app: &mut App, frames: usize) -> usize {
    (0..frames)
        .filter(|_| {
            app.update();
            !showing(app).is_empty()
        })
        .count()
}

/// A gun that hits a wall 45 away, once a second.
fn range() -> (App, Entity) {
    let mut app = app();
    let arena = app.arena::<2>(SPARKLER);
    app.spawn((Gun::new("rifle").firing(), ChildOf(arena)));
    app.spawn((Wall::cuboid([2.0, 9.0]), at(46.0, 0.0), ChildOf(arena)));
    (app, arena)
}

#[test]
fn a_plain_effect_lasts_as_its_definition_says_and_one_entity_serves_every_showing() {
    let (mut app, arena) = range();
    app.insert(arena, (at(0.0, 100.0), RenderLayers::layer(3)));
    pool(
        &mut app,
        "hit",
        Transform::from_xyz(2.0, 0.0, 5.0).with_scale(Vec3::splat(4.0)),
    );
    app.frames(5);
    let [shown] = showing(&mut app)[..] else {
        panic!("not one effect")
    };
    assert_near(shown.translation, vec3(43.0, 100.0, 5.0));
    assert_eq!(shown.scale, Vec3::splat(4.0));
    assert_eq!(frames_shown(&mut app, 50), 11);
    assert_eq!(frames_shown(&mut app, 180), 3 * 12);
    let [effect] = made(&mut app)[..] else {
        panic!("not one entity")
    };
    assert_eq!(*app.get::<RenderLayers>(effect), RenderLayers::layer(3));
}

#[test]
fn timers_and_animations_restart_and_the_longest_decides() {
    let (mut app, _) = range();
    app.world_mut()
        .resource_mut::<EffectPools>()
        .add("muzzle", |effect| {
            let animation = SpriteAnimation::default().with("puff", Clip::once(0..4, 10.0));
            effect
                .insert((Made, EffectTimer::new(0.05)))
                .with_child((Sprite::default(), animation));
        });
    for _ in 0..3 {
        assert!((24..=25).contains(&frames_shown(&mut app, 60)));
    }
    assert_eq!(made(&mut app).len(), 1);
}

#[test]
fn a_games_own_playback_holds_an_effect_and_is_restarted() {
    #[derive(Component, Clone)]
    struct Sound(bool);
    let (mut app, _) = range();
    app.add_effect_playback(
        |sound: &Sound| sound.0,
        |mut part| {
            part.insert(Sound(true));
        },
    );
    pool(&mut app, "muzzle", Sound(false));
    assert_eq!(frames_shown(&mut app, 40), 40);
    let effect = made(&mut app)[0];
    app.insert(effect, Sound(false));
    assert_eq!(frames_shown(&mut app, 15), 0);
    app.frames(20);
    assert_eq!((made(&mut app), showing(&mut app).len()), (vec![effect], 1));
}

#[test]
fn a_flight_effect_follows_its_projectile_between_ticks() {
    let (mut app, _) = range();
    pool(&mut app, "flight", ());
    app.frames(2);
    app.frame_time(0.25 / 60.0);
    for x in [12.5, 15.0, 17.5, 20.0, 22.5] {
        app.update();
        assert_near(showing(&mut app)[0].translation, Vec3::X * x);
    }
    app.frames(10);
    assert_eq!(showing(&mut app), []);
}

#[test]
fn effects_outlive_their_arena_and_a_despawned_one_is_replaced() {
    let (mut app, arena) = range();
    pool(&mut app, "muzzle", EffectTimer::new(0.5));
    app.frames(50);
    let first = made(&mut app)[0];
    app.world_mut().despawn(first);
    app.frames(15);
    assert_eq!(showing(&mut app).len(), 1);
    app.world_mut().despawn(arena);
    app.update();
    assert_eq!((made(&mut app).len(), showing(&mut app).len()), (1, 0));
}

#[test]
fn a_rollback_of_a_world_of_your_own_shows_nothing_twice() {
    let mut app = app();
    for name in ["muzzle", "flight", "hit"] {
        pool(&mut app, name, EffectTimer::new(9.0));
    }
    let scene = "projectile.slug = { pierce = 9, effects = { muzzle = 'muzzle', flight = 'flight', hit = 'hit' } }
        shot = [{ projectile = 'slug', position = [0, 0], velocity = [600, 0] }]
        body = [{ position = [13, 0], shape = { circle = 1 } }, { position = [17, 0], shape = { circle = 1 } }]";
    let start = Scene::<2>::from_toml(scene).unwrap().world().unwrap();
    let view = app.spawn((View2d::default(), InheritedVisibility::VISIBLE));
    let run = |app: &mut App| {
        let mut world: enfilade::World2 = start.clone();
        for _ in 0..3 {
            world.step();
            app.get_mut::<View2d>(view).play(world.events());
        }
        app.get_mut::<View2d>(view).fill(&world, 1.0);
        app.update();
        showing(app).len()
    };
    assert_eq!([run(&mut app), run(&mut app)], [4, 4]);

    app.get_mut::<View2d>(view).clear();
    app.update();
    assert_eq!(showing(&mut app), []);
    app.get_mut::<View2d>(view).show_effect("hit", Vec3::Y);
    assert_eq!(run(&mut app), 5);
}
