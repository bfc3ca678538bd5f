//! What happened in a step, as plain data that still makes sense once its subjects are gone.

use serde::{Deserialize, Serialize};

use crate::{
    Animation, BodyHandle, EmitterHandle, GunHandle, GunState, ProjectileHandle, ProjectileId, Tag,
    TowerState, Vector, WallHandle, WeaponId,
};

/// Something that happened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event<const N: usize> {
    /// The tick that it happened in, counting from 0.
    pub tick: u64,
    /// Its moment, in seconds since the world began.
    pub time: f64,
    /// What it was.
    pub kind: EventKind<N>,
}

impl<const N: usize> Event<N> {
    /// An identity that follows from its tick, its kind and its subjects, and not from its measures. When a rollback
    /// runs a tick again, what happens again has the same one, so a game can play each effect once.
    pub fn id(&self) -> u64 {
        use EventKind as Kind;
        fn of(tick: u64, kind: &str, subjects: impl Serialize) -> u64 {
            crate::digest::of(&(tick, kind, subjects))
        }
        // What one subject can do several times in a tick is told apart by its moment.
        let Self { tick, time, .. } = *self;
        match self.kind {
            Kind::Launched { projectile, .. } => of(tick, "launched", projectile.key),
            Kind::Hit {
                projectile,
                contact,
                ..
            } => of(tick, "hit", (projectile.key, contact.target)),
            Kind::Bounced {
                projectile,
                contact,
                ..
            } => of(tick, "bounced", (projectile.key, contact.target, time)),
            Kind::Exited {
                projectile,
                contact,
            } => of(tick, "exited", (projectile.key, contact.target)),
            Kind::Sensed {
                projectile,
                contact,
            } => of(tick, "sensed", (projectile.key, contact.target)),
            Kind::Grazed {
                projectile,
                contact,
            } => of(tick, "grazed", (projectile.key, contact.target)),
            Kind::Splashed {
                projectile, target, ..
            } => of(tick, "splashed", (projectile.key, target)),
            Kind::Detonated { projectile, .. } => of(tick, "detonated", projectile.key),
            Kind::Expired { projectile, .. } => of(tick, "expired", projectile.key),
            Kind::Cancelled { projectile, .. } => of(tick, "cancelled", projectile.key),
            Kind::Destroyed { target, .. } => of(tick, "destroyed", target),
            Kind::EffectStarted(effect) => of(
                tick,
                "started",
                (effect.projectile.key, effect.stage, effect.name),
            ),
            Kind::EffectStopped(effect) => of(
                tick,
                "stopped",
                (effect.projectile.key, effect.stage, effect.name),
            ),
            Kind::Volley { gun, .. } => of(tick, "volley", (gun, time)),
            Kind::Burned { gun, contact, .. } => of(tick, "burned", (gun, contact.target)),
            Kind::Signal { name, emitter, .. } => of(tick, "signal", (name, emitter, time)),
            without_measures => of(tick, "other", (without_measures, time)),
        }
    }
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind<const N: usize> {
    /// A projectile was launched. Only with [`Settings::report_launches`](crate::Settings::report_launches).
    Launched {
        /// Which.
        projectile: ProjectileRef,
        /// From where.
        position: Vector<N>,
        /// How fast.
        velocity: Vector<N>,
    },
    /// A projectile struck something.
    Hit {
        /// Which.
        projectile: ProjectileRef,
        /// What and where.
        contact: Contact<N>,
        /// After falloff, zone, armour and any critical hit, but not cut to the health that was left.
        damage: f32,
        /// Whether it was a critical hit.
        critical: bool,
        /// What a physical projectile handed to its target.
        impulse: Vector<N>,
    },
    /// A projectile bounced.
    Bounced {
        /// Which.
        projectile: ProjectileRef,
        /// Off what and where.
        contact: Contact<N>,
        /// What a physical projectile handed to the surface.
        impulse: Vector<N>,
    },
    /// A projectile came out of something that it had passed into.
    Exited {
        /// Which.
        projectile: ProjectileRef,
        /// Out of what and where.
        contact: Contact<N>,
    },
    /// A projectile entered a sensor.
    Sensed {
        /// Which.
        projectile: ProjectileRef,
        /// The sensor, and where.
        contact: Contact<N>,
    },
    /// A splash reached a body.
    Splashed {
        /// Whose splash.
        projectile: ProjectileRef,
        /// What it reached.
        target: Target,
        /// The target's user value.
        target_user: u64,
        /// After falloff and armour.
        damage: f32,
        /// The push away from the splash.
        impulse: Vector<N>,
    },
    /// A projectile's fuse went off.
    Detonated {
        /// Which.
        projectile: ProjectileRef,
        /// Where.
        position: Vector<N>,
    },
    /// A projectile outlived its lifetime or left the bounds. Only with
    /// [`Settings::report_expiries`](crate::Settings::report_expiries).
    Expired {
        /// Which.
        projectile: ProjectileRef,
        /// Where.
        position: Vector<N>,
    },
    /// Damage took a body's health, or a projectile's, to 0.
    Destroyed {
        /// What was destroyed.
        target: Target,
        /// Its user value.
        target_user: u64,
        /// The owner of what destroyed it.
        by: Option<BodyHandle>,
    },
    /// The pool had no room for a projectile.
    Dropped {
        /// Its definition.
        definition: ProjectileId,
    },
    /// An effect that a definition names should start.
    EffectStarted(Effect<N>),
    /// An effect should stop.
    EffectStopped(Effect<N>),
    /// A projectile came within a body's graze distance, for the first time.
    Grazed {
        /// Which.
        projectile: ProjectileRef,
        /// The body, and the place at that distance.
        contact: Contact<N>,
    },
    /// A projectile was cancelled.
    Cancelled {
        /// Which.
        projectile: ProjectileRef,
        /// Where it was.
        position: Vector<N>,
    },
    /// A gun changed state.
    Gun {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
        /// Its new state.
        state: GunState,
    },
    /// A gun fired from one barrel, however many pellets.
    Volley {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
        /// What it fired.
        weapon: WeaponId,
        /// Its muzzle.
        position: Vector<N>,
        /// The middle of its spread.
        direction: Vector<N>,
        /// What it was tracking.
        target: Option<Target>,
    },
    /// A beam has been on something for a tick, or until it destroyed it.
    Burned {
        /// Whose beam.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
        /// What and where.
        contact: Contact<N>,
        /// Over that time.
        damage: f32,
    },
    /// A gun began to reload.
    Reloading {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
    },
    /// A gun finished reloading.
    Reloaded {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
    },
    /// A gun overheated.
    Overheated {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
    },
    /// A tower changed state.
    Tower {
        /// Which.
        gun: GunHandle,
        /// Its user value.
        user: u64,
        /// Its new state.
        state: TowerState,
        /// What to play.
        animation: Animation,
    },
    /// A pattern reached an `emit` step.
    Signal {
        /// The name that the step gave.
        name: Tag,
        /// The emitter, or that of the projectile whose timeline it was.
        emitter: Option<EmitterHandle>,
        /// Its user value.
        user: u64,
        /// Where that emitter or projectile was.
        position: Vector<N>,
    },
    /// An emitter's pattern has ended.
    Finished {
        /// Which.
        emitter: EmitterHandle,
        /// Its user value.
        user: u64,
    },
    /// A definition ran away with itself and was stopped. The world goes on.
    Fault {
        /// The name of the definition.
        name: Tag,
        /// What it did.
        fault: Fault,
    },
}

/// How a definition can run away with itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The tick's launches, dropped ones included, passed the capacity by more than
    /// [`limits::SPARE_LAUNCHES`](crate::limits::SPARE_LAUNCHES).
    #[error("launched too many projectiles in one tick")]
    TooManyLaunches,
    /// A script passed [`limits::OPERATIONS`](crate::limits::OPERATIONS) in one tick, or all together passed theirs.
    #[error("ran too many operations in one tick; does a loop have no wait?")]
    Endless,
    /// A script passed [`limits::CALL_DEPTH`](crate::limits::CALL_DEPTH) or
    /// [`limits::THREADS`](crate::limits::THREADS).
    #[error("nested its calls or branches too deeply")]
    TooDeep,
    /// A formula gave a value that is not finite, or is past [`limits::MAGNITUDE`](crate::limits::MAGNITUDE).
    #[error("computed a value that is not finite, or is out of range")]
    BadNumber,
    /// Its bullets fired bullets until the pool was full.
    #[error("multiplied until the pool was full")]
    FilledThePool,
    /// The tick passed [`limits::WORK`](crate::limits::WORK). For the rest of it guns wait, and a projectile that meets
    /// anything expires.
    #[error("had too many hits, timers or shots in one tick")]
    TooMuchWork,
}

/// A projectile, and where it came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProjectileRef {
    /// Its handle, which is stale if it has ended.
    pub handle: ProjectileHandle,
    /// Its place in the world's launch order, from 1.
    pub serial: u64,
    /// Follows from what fired it and which of its shots it is, so that it stays the same when a rollback changes
    /// other things. For one that the host launched, it is its serial.
    pub key: u64,
    /// Its definition.
    pub definition: ProjectileId,
    /// The body that fired it.
    pub owner: Option<BodyHandle>,
    /// The gun that fired it, or its parent.
    pub gun: Option<GunHandle>,
    /// The emitter that fired it, or its parent.
    pub emitter: Option<EmitterHandle>,
    /// Its user value.
    pub user: u64,
}

/// Something that can be struck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Target {
    /// A body.
    Body(BodyHandle),
    /// A projectile with health.
    Projectile(ProjectileHandle),
    /// A wall.
    Wall(WallHandle),
    /// Something in the host's collision world, by the id that the host gave.
    Host(u64),
}

/// A place on a target's surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact<const N: usize> {
    /// Whose surface.
    pub target: Target,
    /// The target's user value.
    pub target_user: u64,
    /// The place.
    pub point: Vector<N>,
    /// The target's normal there.
    pub normal: Vector<N>,
    /// The name of the body's zone.
    pub zone: Option<Tag>,
    /// The surface's tag.
    pub surface: Option<Tag>,
}

/// One showing of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect<const N: usize> {
    /// The same in its start and its stop, and in no other showing.
    pub id: u64,
    /// The name that the definition gave.
    pub name: Tag,
    /// Which of the definition's three it is.
    pub stage: EffectStage,
    /// Whose it is.
    pub projectile: ProjectileRef,
    /// Where.
    pub position: Vector<N>,
    /// The surface's normal for a hit, and otherwise the projectile's heading.
    pub normal: Vector<N>,
}

/// The part of a projectile's life that an effect shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EffectStage {
    /// Its launch.
    Muzzle,
    /// Its flight.
    Flight,
    /// A hit or a detonation.
    Hit,
}
