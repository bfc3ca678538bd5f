//! A sprite for each tower and enemy.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_enfilade::prelude::{SpriteAnimation, VectorExt};
use enfilade::{EventKind, GunHandle, Tag};
use enfilade_games::Restarted;
use enfilade_kits::defence::{BuiltTower, Cell};

use crate::art::Art;
use crate::board::{layer, point_of};
use crate::camera::Lens;
use crate::session::{self, Session, Tick};

pub const HEAD_SIZE: f32 = 1.5;
/// An enemy's picture, with its legs, in radii of its hitbox.
const BUG_SIZE: f32 = 2.9;
/// With fewer pixels to a cell than this, health bars would hide the enemies.
const LEAST_FOR_BARS: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_observer(clear)
        .add_systems(FixedUpdate, kick.in_set(Tick).after(session::step))
        .add_systems(
            Update,
            (
                (add_towers, pose_towers).chain(),
                (add_enemies, pose_enemies).chain(),
            ),
        );
}

/// What has a sprite.
#[derive(Resource, Default)]
struct Shown {
    heads: HashMap<GunHandle, Entity>,
    /// Every enemy with a lower id.
    next_enemy: u64,
}

#[derive(Component)]
struct Head {
    cell: Cell,
    gun: GunHandle,
    base: Entity,
}

#[derive(Component)]
struct Base;

#[derive(Component)]
struct Bug {
    id: u64,
    radius: f32,
}

type Figure = Or<(With<Head>, With<Base>, With<Bug>)>;

fn clear(
    _: On<Restarted>,
    mut commands: Commands,
    figures: Query<Entity, Figure>,
    mut shown: ResMut<Shown>,
) {
    figures
        .iter()
        .for_each(|figure| commands.entity(figure).try_despawn());
    *shown = Shown::default();
}

/// Turns a picture, which faces up, to a direction.
fn facing(direction: enfilade::Vec2) -> Quat {
    Quat::from_rotation_z(Vec2::from(direction.0).to_angle() - FRAC_PI_2)
}

fn add_towers(
    mut commands: Commands,
    mut shown: ResMut<Shown>,
    session: Res<Session>,
    art: Res<Art>,
) {
    for &BuiltTower {
        cell, kind, gun, ..
    } in session.game.towers().values()
    {
        shown.heads.entry(gun).or_insert_with(|| {
            let at = |z: f32| Transform::from_translation(point_of(cell).extend(z));
            let base = commands
                .spawn((Base, art.sprite(art.base(0), 0.98), at(layer::BASES)))
                .id();
            let animation = art.head_animation(kind, &session.game.rules().towers[kind]);
            let sprite = art.sprite(art.head(kind), HEAD_SIZE);
            commands
                .spawn((
                    Head { cell, gun, base },
                    sprite,
                    animation,
                    at(layer::HEADS),
                ))
                .id()
        });
    }
}

fn pose_towers(
    mut commands: Commands,
    mut heads: Query<(Entity, &Head, &mut Transform, &mut SpriteAnimation)>,
    mut bases: Query<&mut Sprite, With<Base>>,
    mut shown: ResMut<Shown>,
    session: Res<Session>,
    art: Res<Art>,
) -> Result {
    for (entity, head, mut transform, mut animation) in &mut heads {
        let Some(tower) = session
            .game
            .towers()
            .get(&head.cell)
            .filter(|tower| tower.gun == head.gun)
        else {
            [entity, head.base]
                .into_iter()
                .for_each(|part| commands.entity(part).try_despawn());
            shown.heads.remove(&head.gun);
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

fn kick(mut heads: Query<&mut SpriteAnimation>, shown: Res<Shown>, session: Res<Session>) {
    for event in session.game.world().events() {
        if let EventKind::Volley { gun, .. } = event.kind
            && let Some(mut animation) = shown
                .heads
                .get(&gun)
                .and_then(|&head| heads.get_mut(head).ok())
        {
            animation.play("firing");
        }
    }
}

fn add_enemies(
    mut commands: Commands,
    mut shown: ResMut<Shown>,
    session: Res<Session>,
    art: Res<Art>,
) {
    let (enemies, kinds) = (session.game.enemies(), &session.game.rules().enemies);
    for enemy in &enemies[enemies.partition_point(|enemy| enemy.id < shown.next_enemy)..] {
        let radius = kinds
            .iter()
            .find(|(name, _)| Tag::new(name) == enemy.kind)
            .map_or(0.0, |(_, def)| def.radius);
        let sprite = art.sprite(art.bug(enemy.kind, 0.0), radius * BUG_SIZE);
        commands.spawn((
            Bug {
                id: enemy.id,
                radius,
            },
            sprite,
            Transform::from_rotation(facing(enemy.velocity)),
        ));
        shown.next_enemy = enemy.id + 1;
    }
}

fn pose_enemies(
    mut commands: Commands,
    mut gizmos: Gizmos,
    mut bugs: Query<(Entity, &Bug, &mut Transform, &mut Sprite)>,
    (session, art, lens): (Res<Session>, Res<Art>, Res<Lens>),
    (time, ticks): (Res<Time>, Res<Time<Fixed>>),
) -> Result {
    let (enemies, world) = (session.game.enemies(), session.game.world());
    let lag = (1.0 - session.share(&ticks)) * ticks.timestep().as_secs_f32();
    let swing = (time.delta_secs() * 14.0).min(1.0);
    for (entity, bug, mut transform, mut sprite) in &mut bugs {
        let Ok(index) = enemies.binary_search_by_key(&bug.id, |enemy| enemy.id) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        let enemy = &enemies[index];
        // Each at a depth of its own, so that those which overlap do not flicker.
        let depth = layer::ENEMIES + (bug.id % 1024) as f32 / 1024.0;
        transform.translation = (enemy.position - enemy.velocity * lag)
            .to_vec3()
            .with_z(depth);
        transform.rotation = transform.rotation.lerp(facing(enemy.velocity), swing);
        if let Some(atlas) = &mut sprite.texture_atlas {
            let strides = world.time() as f32 * enemy.velocity.length() * 2.5 / bug.radius;
            atlas.index = art.bug(enemy.kind, strides + (bug.id % 4) as f32);
        }
        if lens.pixels >= LEAST_FOR_BARS
            && let Some(health) = world
                .body(enemy.body)?
                .health
                .filter(|&health| health < enemy.full_health)
        {
            let left = transform.translation.xy() + Vec2::new(-bug.radius, bug.radius * 1.5);
            let at = |share: f32| left + Vec2::X * 2.0 * bug.radius * share;
            let share = health / enemy.full_health;
            gizmos.line_2d(left, at(share), Color::hsl(120.0 * share, 0.9, 0.55));
            gizmos.line_2d(at(share), at(1.0), Color::BLACK);
        }
    }
    Ok(())
}
