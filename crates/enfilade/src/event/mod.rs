//! What happened in a step, as plain data that stays meaningful after its subjects are removed.
//!
//! These types are the only description of events. `cargo run -p enfilade-bindgen write` reads this
//! file and writes the command's JSON, the C ABI and the C, C# and TypeScript types from it. The
//! first paragraph of each doc comment goes to those languages, so keep Rust's links out of it.
//!
//! Add a new variant at the end of its enum: [`Event::id`] and serde both use its index.

mod id;
mod repeats;

use serde::{Deserialize, Serialize};

pub(crate) use self::repeats::Repeats;
use crate::defs::{Animation, GunState, TowerState};
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle, WallHandle};
use crate::math::Vector;
use crate::tag::{ProjectileId, Tag, WeaponId};

/// Something that happened in a world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event<const N: usize> {
    /// The tick that it happened in, counting from 0.
    pub tick: u64,
    /// When it happened, in seconds since the world began.
    pub time: f64,
    /// What happened.
    pub kind: EventKind<N>,
    /// How many earlier events of its tick had the same kind and subjects, as when a projectile
    /// hits one body twice. It gives each of them its own [`id`](Self::id).
    #[serde(default)]
    pub repeat: u32,
}

/// The kinds of event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind<const N: usize> {
    /// A projectile was launched. It is reported only if the world's settings ask for launches.
    ///
    /// See [`Settings::report_launches`](crate::Settings::report_launches).
    Launched {
        /// The projectile.
        projectile: ProjectileRef,
        /// Where it started.
        position: Vector<N>,
        /// Its velocity at launch, in units a second.
        velocity: Vector<N>,
    },
    /// A projectile hit something.
    Hit {
        /// The projectile.
        projectile: ProjectileRef,
        /// What it hit, and where.
        contact: Contact<N>,
        /// The damage after falloff, zone, armour and any critical hit. It can be more than the
        /// health that was left.
        damage: f32,
        /// Whether it was a critical hit.
        critical: bool,
        /// The impulse that a physical projectile gave to its target.
        impulse: Vector<N>,
    },
    /// A projectile bounced.
    Bounced {
        /// The projectile.
        projectile: ProjectileRef,
        /// What it bounced off, and where.
        contact: Contact<N>,
        /// The impulse that a physical projectile gave to the surface.
        impulse: Vector<N>,
    },
    /// A projectile came out of something that it had penetrated.
    Exited {
        /// The projectile.
        projectile: ProjectileRef,
        /// What it came out of, and where.
        contact: Contact<N>,
    },
    /// A projectile entered a sensor.
    Sensed {
        /// The projectile.
        projectile: ProjectileRef,
        /// The sensor, and where the projectile entered it.
        contact: Contact<N>,
    },
    /// A projectile's splash reached a body.
    Splashed {
        /// The projectile that made the splash.
        projectile: ProjectileRef,
        /// What the splash reached.
        target: Target,
        /// The target's user value.
        target_user: u64,
        /// The damage after falloff and armour.
        damage: f32,
        /// The impulse on the target, away from the centre of the splash.
        impulse: Vector<N>,
    },
    /// A projectile's fuse went off.
    Detonated {
        /// The projectile.
        projectile: ProjectileRef,
        /// Where it detonated.
        position: Vector<N>,
    },
    /// A projectile outlived its lifetime or left the bounds. It is reported only if the world's
    /// settings ask for expiries.
    ///
    /// See [`Settings::report_expiries`](crate::Settings::report_expiries).
    Expired {
        /// The projectile.
        projectile: ProjectileRef,
        /// Where it expired.
        position: Vector<N>,
    },
    /// Damage took the health of a body or a projectile to 0.
    Destroyed {
        /// What was destroyed.
        target: Target,
        /// The target's user value.
        target_user: u64,
        /// The owner of what destroyed it.
        by: Option<BodyHandle>,
    },
    /// A projectile was not launched, because the pool had no room for it.
    Dropped {
        /// The definition that it would have had.
        definition: ProjectileId,
    },
    /// The game should start an effect that a projectile's definition names.
    EffectStarted(Effect<N>),
    /// The game should stop an effect that it started.
    EffectStopped(Effect<N>),
    /// A projectile came within a body's graze distance for the first time.
    Grazed {
        /// The projectile.
        projectile: ProjectileRef,
        /// The body, and the point at its graze distance.
        contact: Contact<N>,
    },
    /// A projectile was cancelled.
    Cancelled {
        /// The projectile.
        projectile: ProjectileRef,
        /// Where it was.
        position: Vector<N>,
    },
    /// A gun changed state.
    Gun {
        /// The gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
        /// The gun's new state.
        state: GunState,
    },
    /// A gun fired from one barrel. One event covers all the pellets.
    Volley {
        /// The gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
        /// The weapon that it fired.
        weapon: WeaponId,
        /// Where its muzzle was.
        position: Vector<N>,
        /// The direction of the centre of its spread.
        direction: Vector<N>,
        /// What it was tracking.
        target: Option<Target>,
    },
    /// A gun's beam was on one thing for a tick, or for a part of one.
    Burned {
        /// The gun that fired the beam.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
        /// What the beam was on, and where.
        contact: Contact<N>,
        /// The damage over that time.
        damage: f32,
    },
    /// A gun began to reload.
    Reloading {
        /// The gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
    },
    /// A gun finished reloading.
    Reloaded {
        /// The gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
    },
    /// A gun overheated.
    Overheated {
        /// The gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
    },
    /// A tower changed state.
    Tower {
        /// The tower's gun.
        gun: GunHandle,
        /// The gun's user value.
        user: u64,
        /// The tower's new state.
        state: TowerState,
        /// The clip and the sound that the tower names for that state.
        animation: Animation,
    },
    /// A pattern reached an emit step.
    Signal {
        /// The name that the step gave.
        name: Tag,
        /// The emitter that runs the pattern. For a projectile's timeline, it is the emitter that
        /// fired the projectile, if any.
        emitter: Option<EmitterHandle>,
        /// The user value of that emitter or projectile.
        user: u64,
        /// Where that emitter or projectile was.
        position: Vector<N>,
    },
    /// An emitter's pattern ended.
    Finished {
        /// The emitter.
        emitter: EmitterHandle,
        /// The emitter's user value.
        user: u64,
    },
    /// A definition passed one of the engine's limits, and was stopped. The world keeps running.
    Fault {
        /// The name of the definition.
        name: Tag,
        /// The limit that it passed.
        fault: Fault,
    },
}

/// The reason why a definition was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// It launched too many projectiles in one tick.
    ///
    /// The tick's launches, dropped ones included, passed the capacity by more than
    /// [`limits::SPARE_LAUNCHES`](crate::limits::SPARE_LAUNCHES).
    #[error("launched too many projectiles in one tick")]
    TooManyLaunches,
    /// It ran too many operations in one tick, as a loop with no wait does.
    ///
    /// One script passed [`limits::OPERATIONS`](crate::limits::OPERATIONS), or all scripts together
    /// passed their shared limit.
    #[error("ran too many operations in one tick; does a loop have no wait?")]
    Endless,
    /// It nested its calls or branches too deeply.
    ///
    /// A script passed [`limits::CALL_DEPTH`](crate::limits::CALL_DEPTH) or
    /// [`limits::THREADS`](crate::limits::THREADS).
    #[error("nested its calls or branches too deeply")]
    TooDeep,
    /// One of its formulas gave a value that is not finite, or is out of range.
    ///
    /// The range is [`limits::MAGNITUDE`](crate::limits::MAGNITUDE).
    #[error("computed a value that is not finite, or is out of range")]
    BadNumber,
    /// Its bullets fired bullets until the pool was full.
    #[error("multiplied until the pool was full")]
    FilledThePool,
    /// The tick had too many hits, timers or shots. For the rest of that tick guns wait, and a
    /// projectile that touches anything expires.
    ///
    /// The limit is [`limits::WORK`](crate::limits::WORK).
    #[error("had too many hits, timers or shots in one tick")]
    TooMuchWork,
}

/// Identifies a projectile, and what fired it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ProjectileRef {
    /// The projectile's handle, which is stale if the projectile has ended.
    pub handle: ProjectileHandle,
    /// The projectile's number in the world's launch order, from 1.
    pub serial: u64,
    /// An identity that stays the same when a rollback changes other things. It is derived from
    /// what fired the projectile and which shot it was. If the host launched it, it is the serial.
    pub key: u64,
    /// The projectile's definition.
    pub definition: ProjectileId,
    /// The body that fired the projectile.
    pub owner: Option<BodyHandle>,
    /// The gun that fired the projectile or its parent.
    pub gun: Option<GunHandle>,
    /// The emitter that fired the projectile or its parent.
    pub emitter: Option<EmitterHandle>,
    /// The projectile's user value.
    pub user: u64,
}

/// Something that can be hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Target {
    /// A body.
    Body(BodyHandle),
    /// A projectile that has health.
    Projectile(ProjectileHandle),
    /// A wall.
    Wall(WallHandle),
    /// A collider in the host's physics world, by the id that the host gave.
    Host(u64),
}

/// A point on a target's surface.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact<const N: usize> {
    /// What the surface belongs to.
    pub target: Target,
    /// The target's user value.
    pub target_user: u64,
    /// The point, in world space.
    pub point: Vector<N>,
    /// The surface's unit normal at the point.
    pub normal: Vector<N>,
    /// The name of the body's zone that the point is on, if any.
    pub zone: Option<Tag>,
    /// The surface's tag, if it has one.
    pub surface: Option<Tag>,
}

/// One instance of a visual or sound effect, for the game to play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Effect<const N: usize> {
    /// Identifies this instance. Its start and its stop have the same id.
    pub id: u64,
    /// The name that the projectile's definition gives the effect.
    pub name: Tag,
    /// The part of the projectile's life that the effect shows.
    pub stage: EffectStage,
    /// The projectile that the effect belongs to.
    pub projectile: ProjectileRef,
    /// Where the effect is.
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
