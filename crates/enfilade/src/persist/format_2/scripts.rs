//! Stored emitters and scripts. Their times are on their own clocks.

use serde::{Deserialize, Serialize};

use super::{DefinitionId, Scope, Slots, Source, Span, Time};
use crate::colour::Colour;
use crate::defs::Ease;
use crate::handle::{BodyHandle, EmitterHandle, ProjectileHandle};
use crate::math::Coords;
use crate::persist::msgpack::MaybeNonFinite;
use crate::tag::{PatternId, Tag};
use crate::time::Clock;

#[derive(Serialize, Deserialize)]
pub(crate) struct Patterns {
    pub emitters: Slots<Emitter>,
    /// The number of emitters that have ever been added.
    pub added: u64,
    /// The emitters whose carriers have been removed, which the next tick removes.
    pub orphans: Vec<EmitterHandle>,
    /// By slot, the generation of the last emitter that was removed in that way, or 0.
    pub removed_orphans: Vec<u32>,
    /// Those that the host has set for all emitters.
    pub variables: Vec<(Tag, f64)>,
    pub pending_shots: Vec<PendingShot>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Emitter {
    pub pattern: PatternId,
    /// Its place in the order of adding.
    pub serial: u64,
    /// In its carrier's frame, if it has one.
    pub position: Coords,
    pub direction: Coords,
    /// The gun whose pattern it is, in the same frame.
    pub barrel: Option<Barrel>,
    /// That of its shots. Their owner is its carrier.
    pub source: Source,
    pub user: u64,
    pub target: Option<BodyHandle>,
    pub damage_scale: f32,
    pub clock: Clock,
    /// As they were given, to start it again after a hot swap.
    pub parameters: Vec<(Tag, f64)>,
    pub variables: Vec<(Tag, f64)>,
    /// For a pattern in code.
    pub custom: Option<CustomPattern>,
    /// `None` once it has finished.
    pub script: Option<Script>,
}

/// What a gun passes on to the shots of its pattern.
#[derive(Serialize, Deserialize)]
pub(crate) struct Barrel {
    pub pivot: Coords,
    pub muzzle: Coords,
    /// How long ago each shot is taken to have been fired.
    pub rewind: Time,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct CustomPattern {
    pub runs: u64,
    pub state: Vec<u8>,
}

/// A BulletML bullet that has been fired, and appears at the end of its frame.
#[derive(Serialize, Deserialize)]
pub(crate) struct PendingShot {
    pub definition: DefinitionId,
    pub clock: Clock,
    pub time: Time,
    pub position: Coords,
    pub heading: Coords,
    pub speed: f32,
    pub barrel: Option<Barrel>,
    pub source: Source,
    pub user: u64,
    pub key: u64,
    pub target: Option<BodyHandle>,
    pub damage_scale: f32,
    pub script: Option<Script>,
    /// The name of its pattern, if another bullet fired it.
    pub parent_pattern: Option<Tag>,
}

/// The definition that holds a script's steps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum ScriptId {
    Pattern(DefinitionId),
    /// The `timeline` of a projectile's definition.
    Timeline(DefinitionId),
}

/// A pattern or a timeline that is running.
#[derive(Serialize, Deserialize)]
pub(crate) struct Script {
    /// Where it began. `None` for a pattern in code.
    pub definition: Option<ScriptId>,
    pub started: Time,
    /// When it next runs.
    pub due: Time,
    /// The state of its SplitMix64 generator.
    pub random: u64,
    /// The keys of its shots follow from these two.
    pub key_seed: u64,
    pub shots_fired: u64,
    /// What its projectile orbits: a point relative to a body, or else in the world.
    pub orbit_anchor: Option<BodyHandle>,
    pub orbit_centre: Coords,
    /// The projectile that fired its own, which takes the place of that point while it lasts.
    pub orbit_parent: Option<ProjectileHandle>,
    /// Its parallel branches, in the order in which they run. `None` is one that has ended.
    pub threads: Vec<Option<Thread>>,
    pub tweens: Vec<Tween>,
    /// What its projectile goes back to when the tweens are over.
    pub base_turn_rate: f32,
    pub base_acceleration: f32,
    /// BulletML's own values for its motion, in the order of [`Quantity`], in degrees and pixels
    /// a frame.
    pub bulletml_motion: [f64; 4],
    pub ramps: Vec<Ramp>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Thread {
    /// The index of the thread that started it.
    pub parent: Option<u32>,
    /// It waits for this many threads that it started.
    pub waiting_for: Option<u32>,
    /// Its own time, which only waits advance.
    pub time: Time,
    /// It goes on at `time` or at this, whichever is later.
    pub not_before: Time,
    /// When it last ran a command.
    pub last_command: Time,
    /// Those of its last BulletML shot, which `type="sequence"` counts from.
    pub last_direction: Option<f64>,
    pub last_speed: Option<f64>,
    /// Outermost first. The last is the one that is running.
    pub calls: Vec<CallFrame>,
}

/// Where a thread is in one definition.
#[derive(Serialize, Deserialize)]
pub(crate) struct CallFrame {
    pub definition: ScriptId,
    /// The step that it waits in, as a file spells it, such as `steps.0.parallel.1.2`. A path to
    /// a list, such as `steps.3.timeline`, is the start of that list.
    ///
    /// BulletML's elements are numbered in document order. `bulletml.7.12` waits in element 12,
    /// within a call of element 7. A path that ends in `.start` is about to run its last element.
    pub path: String,
    /// In the order of their names, or from `$1` up.
    pub parameters: Vec<f64>,
    /// What the steps around it have set up, outermost first. A formula can leave a NaN here,
    /// which only stops the script once it is used.
    pub scopes: MaybeNonFinite<Vec<Scope>>,
}

/// A change to a projectile that takes time.
#[derive(Serialize, Deserialize)]
pub(crate) struct Tween {
    pub change: TweenChange,
    pub span: Span,
    pub ease: Ease,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum TweenChange {
    Speed { from: f32, to: f32 },
    Acceleration { from: f32, to: f32 },
    TurnRate { from: f32, to: f32 },
    Turn { degrees: f32, axis: Coords },
    Colour { from: Colour, to: Colour },
    Weave { degrees: f32, period: Time },
    Orbit,
}

/// A `changeDirection`, `changeSpeed` or `accel` of BulletML's that is under way.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ramp {
    /// The index of the thread that started it.
    pub thread: u32,
    pub quantity: Quantity,
    pub from: f64,
    pub to: f64,
    pub span: Span,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Quantity {
    Direction,
    Speed,
    /// The two parts of the velocity that `accel` adds.
    DriftRight,
    DriftDown,
}
