//! Guns, and what makes them turrets and towers.

use std::borrow::Cow;

use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use enfilade::{AimMode, Clock, GunHandle, Pointing, Vector, WeaponId};

use super::mount::{Mount, own_team};
use super::{GunStatus, Team};
use crate::VectorExt;
use crate::arena::{ArenaState, Arenas, Link, log_error};
use crate::hierarchy::Poses;
use crate::reflect::{ReflectedAimMode, ReflectedClock};

/// Fires a weapon from this entity, along its +x axis (in 3D too).
///
/// The nearest [`Body`](crate::Body) on this entity or an ancestor carries the gun, and owns its
/// shots. You can change any field at any time: the gun keeps its cooldown, ammunition and heat.
/// Read what it is doing from [`GunStatus`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn spawn_guns(mut commands: Commands) {
///     // This one picks its own targets, and turns at 90 degrees a second.
///     commands.spawn((Gun::new("cannon").automatic(), Turret::new(90.0)));
///     // This one fires straight ahead while its `trigger` is true.
///     commands.spawn(Gun::new("rifle"));
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone)]
#[require(Transform, GunStatus)]
pub struct Gun {
    /// The name of its weapon in the arena's arsenal. A name that is not there is logged as an
    /// error.
    pub weapon: Cow<'static, str>,
    /// Whether the game aims it, it aims itself, or it assists the game's aim.
    #[reflect(remote = ReflectedAimMode)]
    pub aim: AimMode,
    /// Whether its trigger is down. A press of one frame counts, even between two ticks.
    pub trigger: bool,
    /// A global point for its shots to land on. With `None`, it fires along the entity's +x.
    pub point_at: Option<Vec3>,
    /// The distance from this entity to the muzzle, where shots start.
    pub barrel: f32,
    /// The clock that it and its shots run on, so that they can be slowed apart from the rest of
    /// the world.
    #[reflect(remote = ReflectedClock)]
    pub clock: Clock,
    /// Lag compensation: its shots meet bodies where they were this many seconds ago. The arena's
    /// `history` setting limits it.
    pub rewind: f64,
    /// Seeds its random spread. Give a client's gun and a server's the same id, and they agree.
    pub id: Option<u64>,
    /// Bytes of your own that are passed to its weapon's
    /// [`TargetStrategy`](enfilade::TargetStrategy).
    pub strategy_state: Vec<u8>,
}

impl Gun {
    /// Makes a gun that the game aims, with its trigger up.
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

    /// Makes it pick its own targets, and fire whenever it has one.
    #[must_use]
    pub fn automatic(self) -> Self {
        Self {
            aim: AimMode::Automatic,
            ..self.firing()
        }
    }

    /// Turns on aim assist: it fires at the target nearest to where it points, if there is one.
    #[must_use]
    pub fn assisted(self) -> Self {
        Self {
            aim: AimMode::Assisted,
            ..self
        }
    }

    /// Holds its trigger down.
    #[must_use]
    pub fn firing(self) -> Self {
        Self {
            trigger: true,
            ..self
        }
    }

    /// Sets the distance from the entity to the muzzle.
    #[must_use]
    pub fn with_barrel(self, barrel: f32) -> Self {
        Self { barrel, ..self }
    }
}

/// Limits how fast and how far the [`Gun`] on this entity can turn.
///
/// The entity's own `Transform` does not turn. Read the barrel's angles from [`GunStatus`], or give
/// the barrel's model a [`TurretPart`](crate::TurretPart).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct Turret(pub enfilade::Turret);

impl Turret {
    /// Makes a turret that can turn all the way round, at `turn_rate` degrees a second.
    pub fn new(turn_rate: f32) -> Self {
        Self(enfilade::Turret::new(turn_rate))
    }
}

/// Makes the [`Gun`] on this entity deploy before it fires, and stow when it has no target.
///
/// Each change of state sends a [`TowerChanged`](crate::TowerChanged).
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
pub struct Tower(pub enfilade::Tower);

impl Tower {
    /// Makes a tower with these times to deploy and to stow, in seconds.
    pub fn new(deploy: f64, stow: f64) -> Self {
        Self(enfilade::Tower {
            deploy,
            stow,
            ..default()
        })
    }
}

/// Draws the shots of the [`Gun`] on this entity as if they left another entity.
///
/// A first-person gun, for example, fires from the camera but is seen to fire from its model's
/// muzzle. Only the drawing changes.
#[cfg(feature = "view")]
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone)]
pub struct VisualMuzzle {
    /// The entity at which shots appear to start.
    #[entities]
    pub entity: Entity,
    /// The distance over which a shot blends onto its true path.
    pub blend_distance: f32,
}

/// What the world was last told about a gun.
pub(crate) struct SyncedGun<const N: usize> {
    /// The settings that the library cannot change in place. A change to them recreates the gun.
    definition: enfilade::Gun<N>,
    weapon: WeaponId,
    mount: Mount,
    pointing: Pointing<N>,
    rewind: f64,
    trigger: bool,
}

/// The components that describe one gun.
#[derive(QueryData)]
pub(super) struct GunData {
    gun: &'static Gun,
    turret: Option<&'static Turret>,
    tower: Option<&'static Tower>,
    team: Option<&'static Team>,
}

pub(super) fn sync<const N: usize>(
    guns: Query<(NameOrEntity, GunData)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, data) in &guns {
        let Some((arena, state)) = arenas.containing(name.entity, &poses) else {
            continue;
        };
        let gun = data.gun;
        let mount = Mount::of(name.entity, arena, state, &poses);
        let weapon = WeaponId::from(&*gun.weapon);
        let definition = enfilade::Gun {
            carrier: mount.carrier,
            barrel: gun.barrel,
            aim: gun.aim,
            turret: data.turret.map(|turret| turret.0),
            tower: data.tower.map(|tower| tower.0),
            team: own_team(name.entity, data.team, state),
            clock: gun.clock,
            id: gun.id,
            strategy_state: gun.strategy_state.clone(),
            // The weapon can change in place, so it is left out of the comparison.
            ..enfilade::Gun::new("".into())
        };
        let is_outdated = |link: &Link<GunHandle, SyncedGun<N>>| {
            let synced = &link.synced;
            let is_different = synced.weapon != weapon || synced.mount != mount;
            synced.definition != definition || (link.is_rejected() && is_different)
        };
        if state.guns.visit(name.entity).is_none_or(is_outdated) {
            recreate(state, &name, gun, definition, mount);
        }

        let pointing = match gun.point_at {
            Some(point) => {
                let to_arena = poses.global(arena).compute_affine().inverse();
                Pointing::At(Vector::from_vec3(to_arena.transform_point3(point)))
            }
            None => Pointing::Mount,
        };
        send_changes(state, &name, gun, weapon, mount, pointing);
    }
    for (_, state) in arenas.iter_mut() {
        for gun in state.guns.remove_unvisited() {
            // The game may have removed it already.
            state.world.remove_gun(gun).ok();
        }
    }
}

/// Adds an entity's gun to the world, in place of any that it had. The new gun takes over the old
/// one's cooldown, ammunition and heat.
fn recreate<const N: usize>(
    state: &mut ArenaState<N>,
    name: &NameOrEntityItem,
    gun: &Gun,
    definition: enfilade::Gun<N>,
    mount: Mount,
) {
    let world = &mut state.world;
    let old = state.guns.handle(name.entity);
    let snapshot = old.and_then(|old| world.save_gun(old).ok());
    // The snapshot fits the old weapon, so start with that. If the weapon has changed too,
    // `send_changes` then switches it, and the library carries the state over.
    let weapon = match old.and_then(|old| world.gun(old).ok()) {
        Some(old) => old.weapon,
        None => WeaponId::from(&*gun.weapon),
    };
    let armed = enfilade::Gun {
        weapon,
        ..definition.clone()
    };
    let added = world.add_gun(armed.at(mount.position()).direction(mount.direction()));
    if let Ok(handle) = added
        && let Some(snapshot) = snapshot
    {
        log_error(name, "gun", world.restore_gun(handle, &snapshot));
    }
    let synced = SyncedGun {
        definition,
        weapon,
        mount,
        pointing: Pointing::Mount,
        rewind: 0.0,
        trigger: false,
    };
    if let Some(old) = state.guns.insert(name, "gun", added, synced) {
        world.remove_gun(old).ok();
    }
}

fn send_changes<const N: usize>(
    state: &mut ArenaState<N>,
    name: &NameOrEntityItem,
    gun: &Gun,
    weapon: WeaponId,
    mount: Mount,
    pointing: Pointing<N>,
) {
    let world = &mut state.world;
    let Some((handle, synced)) = state.guns.get_mut(name.entity) else {
        return;
    };
    if synced.weapon != weapon {
        let switched = world.set_weapon(handle, weapon);
        log_error(name, "gun", switched);
        synced.weapon = weapon;
    }
    if synced.mount != mount {
        let moved = world.move_gun(handle, mount.position(), mount.direction());
        log_error(name, "gun", moved);
        synced.mount = mount;
    }
    // Bits are compared, so that a NaN is logged once and not in every tick.
    if synced.rewind.to_bits() != gun.rewind.to_bits() {
        log_error(name, "gun's rewind", world.set_rewind(handle, gun.rewind));
        synced.rewind = gun.rewind;
    }
    if synced.pointing != pointing {
        log_error(name, "gun", world.point_gun(handle, pointing));
        synced.pointing = pointing;
    }
}

pub(super) fn sync_triggers<const N: usize>(
    guns: Query<(NameOrEntity, &Gun)>,
    mut arenas: Arenas<N>,
) {
    for (_, state) in arenas.iter_mut() {
        for (name, gun) in &guns {
            if let Some((handle, synced)) = state.guns.get_mut(name.entity)
                && synced.trigger != gun.trigger
            {
                log_error(&name, "gun", state.world.set_trigger(handle, gun.trigger));
                synced.trigger = gun.trigger;
            }
        }
    }
}
