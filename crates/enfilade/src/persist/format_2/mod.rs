//! Format 2, which this release writes.
//!
//! These types are the format: the name of each field and variant is in the files. They hold no
//! cache, no number from the compiled catalog and no address in compiled code, so the live state
//! can change without them. Definitions, placements, handles and events are stored in their public
//! serde form.
//!
//! Vectors are [`Coords`](crate::Coords) rather than `Vector<N>` where they can be, so that the
//! code which reads and writes them is compiled once for 2D and 3D.

mod bodies;
mod guns;
mod projectiles;
mod replay;
mod scopes;
mod scripts;

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use self::bodies::*;
pub(crate) use self::guns::*;
pub(crate) use self::projectiles::*;
pub(crate) use self::replay::*;
pub(crate) use self::scopes::*;
pub(crate) use self::scripts::*;
use super::msgpack::MaybeNonFinite;
use crate::defs::{Definitions, Force, ProjectileDef, Settings, Wall, Wave, WeaponDef};
use crate::event::{Effect, Event};
use crate::handle::ProjectileHandle;
use crate::tag::Tag;

/// A moment or a duration, in units of 1/7,056,000,000 s.
pub(crate) type Time = i64;

/// A unit quaternion, as x, y, z and w.
pub(crate) type Quaternion = [f32; 4];

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Span {
    pub start: Time,
    pub end: Time,
}

/// The body of a saved game.
#[derive(Serialize, Deserialize)]
pub(crate) struct Save<const N: usize> {
    pub assets: Assets<N>,
    pub state: State<N>,
}

/// What is large and never changes. The keyframes of a replay share one set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Assets<const N: usize> {
    /// A lifetime can be infinite. Definitions have checks of their own.
    pub revisions: MaybeNonFinite<Vec<Revision>>,
    pub walls: Vec<Wall<N>>,
}

/// Definitions that a world was given together.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Revision {
    Arsenal(Arc<Definitions>),
    DerivedWeapon(Box<DerivedWeapon>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DerivedWeapon {
    pub name: String,
    pub weapon: WeaponDef,
    /// Its own version of the projectile that it names.
    pub projectile: Option<ProjectileDef>,
}

/// One version of a projectile, weapon or pattern. What is in flight keeps its version when a
/// newer one takes the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct DefinitionId {
    /// An index into [`State::revisions`].
    pub revision: u32,
    pub name: Tag,
}

/// A world between two steps.
#[derive(Serialize, Deserialize)]
pub(crate) struct State<const N: usize> {
    pub settings: Settings<N>,
    /// Indexes into [`Assets::revisions`], oldest first.
    pub revisions: Vec<u32>,
    /// The number of ticks that have run.
    pub ticks: u64,
    pub last_tick: Span,
    pub clocks: Vec<ClockState>,
    pub bodies: Slots<Body>,
    /// How long they have to reach their next poses. 0 if that is the next tick.
    pub time_to_poses: Time,
    /// For lag compensation, oldest first.
    pub history: Vec<PastTick>,
    /// Indexes into [`Assets::walls`].
    pub walls: Slots<u32>,
    pub forces: Slots<Force<N>>,
    pub waves: Vec<ActiveWave<N>>,
    pub projectiles: Projectiles,
    pub guns: Guns<N>,
    pub patterns: Patterns,
    pub effects: Effects<N>,
    /// What calls have caused since the last step. The next step reports it.
    pub pending_events: Vec<Event<N>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ClockState {
    pub scale: f64,
    /// In this clock's time.
    pub last_tick: Span,
}

/// Values behind handles. A handle is a slot's index and its generation.
#[derive(Serialize, Deserialize)]
pub(crate) struct Slots<T> {
    /// For each slot. That of a free slot is the one that it will give out next.
    pub generations: Vec<NonZeroU32>,
    pub values: Vec<Option<T>>,
    /// The free slots. The last is used first.
    pub free: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ActiveWave<const N: usize> {
    pub start: Time,
    pub wave: Wave<N>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Effects<const N: usize> {
    /// Muzzle and hit effects.
    pub running: Vec<RunningEffect<N>>,
    /// Projectiles whose flight effects start if they outlive the next tick.
    pub awaiting_flight: Vec<ProjectileHandle>,
    /// The number of muzzle and hit effects that have ever started.
    pub started: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RunningEffect<const N: usize> {
    pub effect: Effect<N>,
    pub end: Time,
}
