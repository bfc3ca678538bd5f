//! The messages that say what happened in an arena. Each is also an event for observers.

use bevy::prelude::*;
use enfilade::{Animation, GunState, ProjectileRef, Tag, Target, TowerState};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Hit>()
        .add_message::<Touched>()
        .add_message::<Destroyed>()
        .add_message::<Fired>()
        .add_message::<GunChanged>()
        .add_message::<TowerChanged>()
        .add_message::<PatternSignal>()
        .add_message::<PatternFinished>();
}

/// Who caused a [`Hit`] or a [`Touched`]. An entity that has since left the arena is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attacker {
    /// The body that carried the gun or emitter.
    pub owner: Option<Entity>,
    /// The gun that fired, if a gun did.
    pub gun: Option<Entity>,
    /// The emitter that fired, if an emitter did.
    pub emitter: Option<Entity>,
    /// The projectile, or `None` for a beam.
    pub projectile: Option<ProjectileRef>,
}

/// A projectile, a splash or a beam hit a body or a wall.
///
/// Like every message of the plugin, it is also an entity event. Read it with a `MessageReader`
/// after [`EnfiladeSystems::Report`](crate::EnfiladeSystems::Report), or observe it:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_enfilade::prelude::*;
/// fn spawn_barrel(mut commands: Commands) {
///     commands
///         .spawn((Body::circle(10.0), Health(50.0)))
///         .observe(|hit: On<Hit>| info!("{} damage at {}", hit.damage, hit.point));
/// }
/// ```
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The entity that was hit. It is the arena if what was hit has no entity.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// The library's handle for what was hit.
    pub target: Target,
    /// Whether it was a direct hit, a critical hit, a splash or a beam.
    pub kind: HitKind,
    /// Who fired.
    pub by: Attacker,
    /// The damage done. It has already been taken from the entity's [`Health`](crate::Health).
    pub damage: f32,
    /// The global point on the surface. For a splash, it is the body's position.
    pub point: Vec3,
    /// The global normal of the surface. For a splash, it is zero.
    pub normal: Vec3,
    /// The global impulse from a physical projectile or a splash. Otherwise it is zero.
    pub impulse: Vec3,
    /// The name of the body's hit zone, if one was hit.
    pub zone: Option<Tag>,
    /// The tag of the surface that was hit, if it has one.
    pub surface: Option<Tag>,
    /// When it happened, in seconds of the arena's time.
    pub time: f64,
}

/// What caused a [`Hit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HitKind {
    /// A projectile hit it.
    Direct,
    /// A projectile hit it, and rolled a critical hit.
    Critical,
    /// A projectile's splash reached it.
    Splash,
    /// A beam hit it. This is sent in each tick while the beam is on it.
    Beam,
}

/// A projectile touched something and did no damage. [`TouchKind`] lists the ways.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touched {
    /// The entity that was touched. It is the arena if what was touched has no entity.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// What the projectile did.
    pub kind: TouchKind,
    /// Who fired the projectile.
    pub by: Attacker,
    /// The global point on the surface.
    pub point: Vec3,
    /// The global normal of the surface.
    pub normal: Vec3,
    /// The global impulse from a physical projectile that bounced. Otherwise it is zero.
    pub impulse: Vec3,
}

/// What the projectile of a [`Touched`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TouchKind {
    /// It bounced off.
    Bounced,
    /// It came out of the far side.
    Exited,
    /// It entered a sensor.
    Sensed,
    /// It came within the body's graze distance.
    Grazed,
}

/// Damage took a body's health to 0.
///
/// Nothing hits the body now. The plugin does not despawn it: that is up to the game.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Destroyed {
    /// The body. A body with no entity is reported only in [`Arena::events`](crate::Arena::events).
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// The body that fired the killing shot.
    pub by: Option<Entity>,
}

/// A gun fired from one barrel. A shot of several pellets sends one message.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fired {
    /// The gun.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// The global position of the muzzle.
    pub position: Vec3,
    /// The global direction of the shot, before spread.
    pub direction: Vec3,
    /// The entity that the gun was tracking.
    pub target: Option<Entity>,
}

/// A gun changed state, started or finished reloading, or overheated.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunChanged {
    /// The gun.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// What changed.
    pub change: GunChange,
}

/// What happened to the gun of a [`GunChanged`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GunChange {
    /// It entered this state.
    State(GunState),
    /// It began to reload.
    Reloading,
    /// It finished reloading.
    Reloaded,
    /// It overheated.
    Overheated,
}

/// A [`Tower`](crate::Tower) changed state.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TowerChanged {
    /// The entity with the tower and its gun.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// The new state.
    pub state: TowerState,
    /// The clip and the sound that the tower names for the new state.
    pub animation: Animation,
}

/// A pattern reached an `emit` step.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternSignal {
    /// The emitter. It is the arena if the emitter has no entity.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
    /// The name given in the `emit` step.
    pub name: Tag,
    /// The global position of the emitter or the bullet that ran the step.
    pub position: Vec3,
}

/// An [`Emitter`](crate::Emitter)'s pattern has ended.
#[derive(EntityEvent, Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatternFinished {
    /// The emitter.
    pub entity: Entity,
    /// The arena in which it happened.
    pub arena: Entity,
}
