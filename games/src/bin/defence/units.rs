//! A sprite for each tower and enemy.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::{SpriteAnimation, VectorExt};
use enfilade::{EventKind, GunHandle, Tag};
use enfilade_games::Restarted;
use enfilade_kits::defence::{Cell, Enemy};

use crate::art::Art;
use crate::board::{centre_of, layer, transform_at};
use crate::camera::MapView;
use crate::session::{self, Session, Tick};

/// The size of a tower's head, in cells.
pub const HEAD_SIZE: f32 = 1.5;
/// The size of an enemy's picture, legs included, in radii of its hitbox.
const BUG_SIZE: f32 = 2.9;
/// With fewer pixels to a cell than this, health bars would hide the enemies.
const MIN_SCALE_FOR_HEALTH_BARS: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Spawned>()
        .add_observer(clear)
        .add_systems(FixedUpdate, play_recoil.in_set(Tick).after(session::step))
        .add_systems(Update, (spawn_towers, update_towers).chain())
        .add_systems(
            Update,
            (spawn_enemies, update_enemies, draw_health_bars).chain(),
        );
}

/// The towers and enemies that already have sprites.
#[derive(Resource, Default)]
struct Spawned {
    heads: HashMap<GunHandle, Entity>,
    /// Every enemy with a lower id has one.
    next_enemy: u64,
}

/// The turning part of a tower.
#[derive(Component)]
struct Head {
    cell: Cell,
    gun: GunHandle,
    base: Entity,
}

#[derive(Component)]
struct Base;

/// The sprite of an enemy.
#[derive(Component)]
struct Bug {
    id: u64,
    radius: f32,
}

type AnyUnit = Or<(With<Head>, With<Base>, With<Bug>)>;

fn clear(
    _: On<Restarted>,
    mut commands: Commands,
    units: Query<Entity, AnyUnit>,
    mut spawned: ResMut<Spawned>,
) {
    for unit in &units {
        commands.entity(unit).try_despawn();
    }
    *spawned = Spawned::default();
}

/// Returns the rotation that turns a picture, which faces up, to a direction.
fn facing(direction: enfilade::Vec2) -> Quat {
    Quat::from_rotation_z(Vec2::from(direction.0).to_angle() - FRAC_PI_2)
}

fn spawn_towers(
    mut commands: Commands,
    mut spawned: ResMut<Spawned>,
    session: Res<Session>,
    art: Res<Art>,
) {
    for tower in session.game.towers().values() {
        if spawned.heads.contains_key(&tower.gun) {
            continue;
        }
        let position = centre_of(tower.cell);
        let base = commands.spawn((
            Base,
            art.sprite(art.base(0), 0.98),
            transform_at(position, layer::BASES),
        ));
        let head = Head {
            cell: tower.cell,
            gun: tower.gun,
            base: base.id(),
        };
        let head = commands.spawn((
            head,
            art.sprite(art.head(tower.kind), HEAD_SIZE),
            art.head_animation(tower.kind, &session.game.rules().towers[tower.kind]),
            transform_at(position, layer::HEADS),
        ));
        spawned.heads.insert(tower.gun, head.id());
    }
}

fn update_towers(
    mut commands: Commands,
    mut heads: Query<(Entity, &Head, &mut Transform, &mut SpriteAnimation)>,
    mut bases: Query<&mut Sprite, With<Base>>,
    mut spawned: ResMut<Spawned>,
    session: Res<Session>,
    art: Res<Art>,
) -> Result {
    for (entity, head, mut transform, mut animation) in &mut heads {
        // The tower may have been sold, and another built on its cell.
        let in_cell = session.game.towers().get(&head.cell);
        let Some(tower) = in_cell.filter(|tower| tower.gun == head.gun) else {
            commands.entity(entity).try_despawn();
            commands.entity(head.base).try_despawn();
            spawned.heads.remove(&head.gun);
            continue;
        };
        let gun = session.game.world().gun(head.gun)?;
        transform.rotation = facing(gun.aim);
        animation.show_tower(gun.tower.unwrap_or_default(), None);
        if let Some(atlas) = &mut bases.get_mut(head.base)?.texture_atlas {
            atlas.index = art.base(tower.level);
        }
    }
    Ok(())
}

fn play_recoil(
    mut heads: Query<&mut SpriteAnimation>,
    spawned: Res<Spawned>,
    session: Res<Session>,
) {
    for event in session.game.world().events() {
        if let EventKind::Volley { gun, .. } = event.kind
            && let Some(&head) = spawned.heads.get(&gun)
            && let Ok(mut animation) = heads.get_mut(head)
        {
            animation.play("firing");
        }
    }
}

/// The game keeps its enemies in the order of their ids.
fn find_enemy(session: &Session, id: u64) -> Option<&Enemy> {
    let enemies = session.game.enemies();
    let index = enemies.binary_search_by_key(&id, |enemy| enemy.id).ok()?;
    Some(&enemies[index])
}

fn spawn_enemies(
    mut commands: Commands,
    mut spawned: ResMut<Spawned>,
    session: Res<Session>,
    art: Res<Art>,
) {
    let enemies = session.game.enemies();
    let kinds = &session.game.rules().enemies;
    let first_new = enemies.partition_point(|enemy| enemy.id < spawned.next_enemy);
    for enemy in &enemies[first_new..] {
        let kind = kinds.iter().find(|(name, _)| Tag::new(name) == enemy.kind);
        let radius = kind.map_or(0.0, |(_, def)| def.radius);
        commands.spawn((
            Bug {
                id: enemy.id,
                radius,
            },
            art.sprite(art.bug(enemy.kind, 0.0), radius * BUG_SIZE),
            Transform::from_rotation(facing(enemy.velocity)),
        ));
        spawned.next_enemy = enemy.id + 1;
    }
}

fn update_enemies(
    mut commands: Commands,
    mut bugs: Query<(Entity, &Bug, &mut Transform, &mut Sprite)>,
    session: Res<Session>,
    art: Res<Art>,
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
) {
    let now = session.game.world().time() as f32;
    // The seconds by which this frame is behind the last tick.
    let lag = (1.0 - session.tick_fraction(&fixed)) * fixed.timestep().as_secs_f32();
    let turn_fraction = (time.delta_secs() * 14.0).min(1.0);
    for (entity, bug, mut transform, mut sprite) in &mut bugs {
        let Some(enemy) = find_enemy(&session, bug.id) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        // Each has a depth of its own, so that overlapping enemies do not flicker.
        let depth = layer::ENEMIES + (bug.id % 1024) as f32 / 1024.0;
        let position = enemy.position - enemy.velocity * lag;
        let heading = facing(enemy.velocity);
        transform.translation = position.to_vec3().with_z(depth);
        transform.rotation = transform.rotation.lerp(heading, turn_fraction);
        if let Some(atlas) = &mut sprite.texture_atlas {
            let strides = now * enemy.velocity.length() * 2.5 / bug.radius;
            let phase = (bug.id % 4) as f32;
            atlas.index = art.bug(enemy.kind, strides + phase);
        }
    }
}

fn draw_health_bars(
    mut gizmos: Gizmos,
    bugs: Query<(&Bug, &Transform)>,
    session: Res<Session>,
    view: Res<MapView>,
) -> Result {
    if view.pixels_per_cell < MIN_SCALE_FOR_HEALTH_BARS {
        return Ok(());
    }
    for (bug, transform) in &bugs {
        if let Some(enemy) = find_enemy(&session, bug.id)
            && let Some(health) = session.game.world().body(enemy.body)?.health
            && health < enemy.full_health
        {
            let left = transform.translation.xy() + Vec2::new(-bug.radius, bug.radius * 1.5);
            let along = |fraction: f32| left + Vec2::X * 2.0 * bug.radius * fraction;
            let fraction = health / enemy.full_health;
            let colour = Color::hsl(120.0 * fraction, 0.9, 0.55);
            gizmos.line_2d(left, along(fraction), colour);
            gizmos.line_2d(along(fraction), along(1.0), Color::BLACK);
        }
    }
    Ok(())
}
