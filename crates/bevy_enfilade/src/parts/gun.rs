//! Guns, and what makes them turrets and towers.

use std::borrow::Cow;

use bevy::ecs::name::NameOrEntityItem;
use bevy::prelude::*;
use enfilade::{AimMode, Clock, Pointing, Vector, WeaponId};

use super::mount::{Mount, by_name};
use super::{GunStatus, Team};
use crate::VectorExt;
use crate::arena::{Arenas, Link, Open, logged};
use crate::poses::Poses;
use crate::reflect::{ReflectedAimMode, ReflectedClock};

/// A weapon, mounted along this entity's +x. The nearest [`Body`](crate::Body) among it and its ancestors carries it.
/// Any field can be changed, and its cooldown, ammunition and heat carry on.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Transform, GunStatus)]
pub struct Gun {
    /// The name of its weapon in the arena's arsenal.
    pub weapon: Cow<'static, str>,
    /// Who aims it.
    #[reflect(remote = ReflectedAimMode)]
    pub aim: AimMode,
    /// Whether its trigger is down. One frame is enough.
    pub trigger: bool,
    /// A global point for its shots to land on, in place of firing along its mount.
    pub point_at: Option<Vec3>,
    /// The muzzle's distance from this entity.
    pub barrel: f32,
    /// The clock that it and its shots run on.
    #[reflect(remote = ReflectedClock)]
    pub clock: Clock,
    /// For lag compensation: it fires as of this many seconds ago, as far back as its arena's `history` goes.
    pub rewind: f64,
    /// Keys its random spread, so that a client's gun and a server's can agree.
    pub id: Option<u64>,
    /// Passed to its weapon's [`TargetStrategy`](enfilade::TargetStrategy).
    pub strategy_state: Vec<u8>,
}

impl Gun {
    /// A manual gun, with its trigger up.
    pub fn new(weapon: impl Into<Cow<'static, str>>) -> Self {
        Self {
            weapon: weapon.into(),
            aim: AimMode::Manual,
            trigger: false,
            point_at: None,
            barrel: 0.0,
            clock: default(),
            rewind: 0.0,
            id: None,
            strategy_state: Vec::new(),
        }
    }

    /// It finds its own targets, and its trigger is down.
    #[must_use]
    pub fn automatic(self) -> Self {
        Self {
            aim: AimMode::Automatic,
            ..self.firing()
        }
    }

    /// Its aim is assisted.
    #[must_use]
    pub fn assisted(self) -> Self {
        Self {
            aim: AimMode::Assisted,
            ..self
        }
    }

    /// Its trigger is down.
    #[must_use]
    pub fn firing(self) -> Self {
        Self {
            trigger: true,
            ..self
        }
    }

    /// Sets the muzzle's distance.
    #[must_use]
    pub fn with_barrel(self, barrel: f32) -> Self {
        Self { barrel, ..self }
    }
}

/// Makes a [`Gun`] take time to turn. Its angles come back in [`GunStatus`], and turn each
/// [`TurretPart`](crate::TurretPart).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct Turret(pub enfilade::Turret);

impl Turret {
    /// A turret that turns all the way round, at this many degrees a second.
    pub fn new(turn_rate: f32) -> Self {
        Self(enfilade::Turret::new(turn_rate))
    }
}

/// Makes a [`Gun`] unfold before it fires.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct Tower(pub enfilade::Tower);

impl Tower {
    /// A tower that takes these seconds to deploy and to stow.
    pub fn new(deploy: f64, stow: f64) -> Self {
        Self(enfilade::Tower {
            deploy,
            stow,
            ..default()
        })
    }
}

/// Makes a [`Gun`]'s shots appear to leave another entity, such as a model's muzzle when the gun is at the camera.
#[cfg(feature = "view")]
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct VisualMuzzle {
    /// Where they appear to start.
    #[entities]
    pub entity: Entity,
    /// How far they have flown by the time that they are drawn where they are.
    pub blend_distance: f32,
}

pub(crate) struct GunMemo<const N: usize> {
    /// What cannot change without making a new gun.
    recipe: enfilade::Gun<N>,
    weapon: WeaponId,
    mount: Mount,
    pointing: Pointing<N>,
    rewind: f64,
    trigger: bool,
}

pub(super) fn sync<const N: usize>(
    guns: Query<(
        NameOrEntity,
        &Gun,
        Option<&Turret>,
        Option<&Tower>,
        Option<&Team>,
    )>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, gun, turret, tower, team) in &guns {
        let Some((frame, open)) = arenas.of(name.entity, &poses) else {
            continue;
        };
        let (mount, weapon) = (
            Mount::of(name.entity, frame, open, &poses),
            WeaponId::from(&*gun.weapon),
        );
        let recipe = enfilade::Gun {
            carrier: mount.carrier,
            barrel: gun.barrel,
            aim: gun.aim,
            turret: turret.map(|turret| turret.0),
            tower: tower.map(|tower| tower.0),
            // On a body's entity the team is the body's, which the gun follows as it changes.
            team: team
                .map(|team| team.0)
                .filter(|_| open.bodies.handle(name.entity).is_none()),
            clock: gun.clock,
            id: gun.id,
            strategy_state: gun.strategy_state.clone(),
            ..enfilade::Gun::new("".into())
        };
        let is_outdated = |link: &mut Link<_, GunMemo<N>>| {
            let memo = &link.memo;
            memo.recipe != recipe
                || (link.is_refused() && (memo.weapon, memo.mount) != (weapon, mount))
        };
        if open.guns.visit(name.entity).is_none_or(is_outdated) {
            let (pointing, rewind, trigger) = default();
            replace(
                open,
                &name,
                gun,
                GunMemo {
                    recipe,
                    weapon,
                    mount,
                    pointing,
                    rewind,
                    trigger,
                },
            );
        }
        let Some((handle, memo)) = open.guns.get_mut(name.entity) else {
            continue;
        };
        let world = &mut open.world;
        if std::mem::replace(&mut memo.weapon, weapon) != weapon {
            let armed = world.set_weapon(handle, weapon);
            logged(
                &name,
                "gun",
                armed.map_err(|error| by_name(error, world.arsenal().weapon(&gun.weapon))),
            );
        }
        if std::mem::replace(&mut memo.mount, mount) != mount {
            logged(
                &name,
                "gun",
                world.move_gun(handle, mount.position(), mount.direction()),
            );
        }
        if std::mem::replace(&mut memo.rewind, gun.rewind).to_bits() != gun.rewind.to_bits() {
            logged(&name, "gun's rewind", world.set_rewind(handle, gun.rewind));
        }
        let within = |point| {
            Vector::from_vec3(
                poses
                    .global(frame)
                    .compute_affine()
                    .inverse()
                    .transform_point3(point),
            )
        };
        let pointing = gun
            .point_at
            .map_or(Pointing::Mount, |point| Pointing::At(within(point)));
        if std::mem::replace(&mut memo.pointing, pointing) != pointing {
            logged(&name, "gun", world.point_gun(handle, pointing));
        }
    }
    for (_, open) in arenas.iter() {
        open.guns
            .sweep()
            .into_iter()
            .for_each(|gun| _ = open.world.remove_gun(gun));
    }
}

fn replace<const N: usize>(
    open: &mut Open<N>,
    name: &NameOrEntityItem,
    gun: &Gun,
    memo: GunMemo<N>,
) {
    let (world, old) = (&mut open.world, open.guns.handle(name.entity));
    let state = old.and_then(|old| world.save_gun(old).ok());
    // It starts as the old one was, so that the library carries its state over to a new weapon.
    let weapon = old
        .and_then(|old| world.gun(old).ok())
        .map_or(memo.weapon, |old| old.weapon);
    let recipe = enfilade::Gun {
        weapon,
        ..memo.recipe.clone()
    }
    .at(memo.mount.position())
    .direction(memo.mount.direction());
    let added = world
        .add_gun(recipe)
        .map_err(|error| by_name(error, world.arsenal().weapon(&gun.weapon)));
    if let (Ok(handle), Some(state)) = (&added, state) {
        logged(name, "gun", world.restore_gun(*handle, &state));
    }
    let old = open
        .guns
        .insert(name, "gun", added, GunMemo { weapon, ..memo });
    old.map(|old| world.remove_gun(old));
}

pub(super) fn pull_triggers<const N: usize>(
    guns: Query<(NameOrEntity, &Gun)>,
    mut arenas: Arenas<N>,
) {
    for (_, open) in arenas.iter() {
        for (name, gun) in &guns {
            if let Some((handle, memo)) = open.guns.get_mut(name.entity)
                && std::mem::replace(&mut memo.trigger, gun.trigger) != gun.trigger
            {
                logged(&name, "gun", open.world.set_trigger(handle, gun.trigger));
            }
        }
    }
}
