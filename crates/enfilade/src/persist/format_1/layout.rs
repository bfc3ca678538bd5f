//! Format 1 as it was written: the private state of the first release, under its names of then.
//!
//! Fields that followed from others are left out, and the reader passes over them. The migration
//! shows what each of the rest means.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Deserialize;

use crate::colour::Colour;
use crate::defs::{
    Definitions, Ease, Force, Gun, GunState, Pointing, ProjectileDef, Settings, TowerState, Wall,
    Wave, WeaponDef,
};
use crate::event::{Contact, Effect, Event, Target};
use crate::geometry::Shape;
use crate::handle::{BodyHandle, EmitterHandle, GunHandle, ProjectileHandle};
use crate::math::Coords;
use crate::persist::format_2::{Quaternion, Span, Time};
use crate::persist::msgpack::{Encoded, MaybeNonFinite};
use crate::projectile::Change;
use crate::tag::{PatternId, Tag};
use crate::time::Clock;

#[derive(Deserialize)]
pub struct Save<const N: usize> {
    pub assets: Assets<N>,
    pub state: State<N>,
}

#[derive(Deserialize)]
pub struct Replay<const N: usize> {
    pub ticks: u64,
    pub assets: Assets<N>,
    pub entries: Vec<Encoded>,
    pub keyframes: Vec<Keyframe>,
}

#[derive(Deserialize)]
pub struct Keyframe {
    pub entry: usize,
    pub tick: u64,
    pub is_cut: bool,
    pub state: Encoded,
}

/// Only the entries that format 2 stores in another way.
#[derive(Deserialize)]
pub enum Entry<const N: usize> {
    Call(Call<N>),
    #[serde(other)]
    Unchanged,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Call<const N: usize> {
    ChangeProjectile(ProjectileHandle, Change<N>),
    RestoreGun(GunHandle, Cycle),
    Define(Layer),
    #[serde(other)]
    Unchanged,
}

/// By a hash of their contents.
#[derive(Deserialize)]
pub struct Assets<const N: usize> {
    pub walls: BTreeMap<u64, Wall<N>>,
    pub layers: MaybeNonFinite<BTreeMap<u64, Layer>>,
}

#[derive(Deserialize)]
pub enum Layer {
    Arsenal(Arc<Definitions>),
    Derived(Box<(String, WeaponDef, Option<ProjectileDef>)>),
}

#[derive(Deserialize)]
pub struct State<const N: usize> {
    pub settings: Settings<N>,
    pub layers: Vec<u64>,
    pub timing: Timing,
    pub pool: Pool,
    pub bodies: Bodies,
    pub walls: Slots<u64>,
    pub forces: Slots<Force<N>>,
    pub guns: Guns<N>,
    pub patterns: Patterns,
    pub waves: Vec<(Time, Wave<N>)>,
    pub history: History,
    pub showings: Showings<N>,
    pub early_events: Vec<Event<N>>,
}

#[derive(Deserialize)]
pub struct Timing {
    pub ticks: u64,
    pub tick: Span,
    pub clocks: Vec<(f64, Span)>,
}

#[derive(Deserialize)]
pub struct Slots<T> {
    pub handles: Vec<SlotHandle>,
    pub values: Vec<Option<T>>,
    pub free: Vec<u32>,
}

#[derive(Deserialize)]
pub struct SlotHandle {
    pub generation: NonZeroU32,
}

/// Records that one owner each refers to by a [`Key`].
#[derive(Deserialize)]
pub struct Arena<T> {
    pub records: Vec<Option<T>>,
}

/// An index into an [`Arena`], from 1.
pub type Key = NonZeroU32;

#[derive(Deserialize)]
pub struct Showings<const N: usize> {
    pub running: Vec<(Time, Effect<N>)>,
    pub expected: Vec<ProjectileHandle>,
    pub started: u64,
}

#[derive(Deserialize)]
pub struct History {
    pub moments: Vec<Moment>,
}

#[derive(Deserialize)]
pub struct Moment {
    pub tick: Span,
    pub bodies: Bodies,
}

#[derive(Deserialize)]
pub struct Bodies {
    pub slots: Slots<BodyState>,
    pub tracks: Vec<Track>,
}

#[derive(Deserialize)]
pub struct Track {
    pub from: Coords,
    pub to: Coords,
    pub destination: Coords,
    pub velocity: Coords,
    pub reach: f32,
    pub is_sent: bool,
    pub is_turning: bool,
    pub is_alive: bool,
    pub is_present: bool,
}

#[derive(Deserialize)]
pub struct BodyState {
    pub form: Option<Form>,
    pub role: Role,
    pub enabled: bool,
    pub layers: u32,
    pub team: Option<Tag>,
    pub health: MaybeNonFinite<f32>,
    pub user: u64,
    pub surface: Option<Tag>,
    pub proxy_of: Option<ProjectileHandle>,
    pub traits: Option<Traits>,
    pub mass: Option<f32>,
    pub graze: f32,
    pub priority: f32,
    pub spin: f32,
    pub rotation: [Quaternion; 3],
    pub is_turned: bool,
    pub poses: Vec<[(Coords, Quaternion); 3]>,
}

#[derive(Deserialize)]
pub struct Form {
    pub half: Coords,
    pub radius: f32,
}

#[derive(Deserialize)]
pub enum Role {
    Plain,
    Solid,
    Sensor,
}

#[derive(Default, Deserialize)]
pub struct Traits {
    pub zones: Vec<Zone>,
    pub armour: BTreeMap<Tag, f32>,
    pub sets: Vec<Tag>,
}

#[derive(Deserialize)]
pub struct Zone {
    pub name: Tag,
    pub shape: Shape,
    pub position: Coords,
    pub rotation: Quaternion,
    pub multiplier: f32,
    pub surface: Option<Tag>,
}

#[derive(Deserialize)]
pub struct Pool {
    /// By slot.
    pub rows: Vec<Row>,
    /// The head of a list through the free rows, which ends with `u32::MAX`.
    pub free_slot: u32,
    pub last_serial: u64,
    pub extras: Arena<Extra>,
    pub stories: Arena<Story>,
}

#[derive(Deserialize)]
pub enum Row {
    Free(u32),
    Live(LiveRow),
}

#[derive(Deserialize)]
pub struct LiveRow {
    pub serial: u64,
    pub born: Time,
    pub group: Group,
    pub motion: Motion,
    pub previous: Coords,
    pub steering: Option<Steering>,
    pub extra: Option<Key>,
}

#[derive(Deserialize)]
pub struct Group {
    pub kind: u32,
    pub clock: Clock,
    pub mode: Mode,
}

#[derive(Deserialize)]
pub enum Mode {
    Coasting,
    Steered,
    Framed,
    Attached,
    Passing,
    Resting,
    Waiting,
}

#[derive(Deserialize)]
pub struct Motion {
    pub position: Coords,
    pub heading: Coords,
    pub speed: f32,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Steering {
    pub turn_rate: f32,
    pub axis: Coords,
    pub acceleration: f32,
    pub push: Coords,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Source {
    pub owner: Option<BodyHandle>,
    pub gun: Option<GunHandle>,
    pub emitter: Option<EmitterHandle>,
    pub team: Option<Tag>,
    pub user: u64,
}

#[derive(Default, Deserialize)]
pub struct Extra {
    pub source: Source,
    pub lineage: u64,
    pub target: Option<BodyHandle>,
    pub colour: Option<Colour>,
    /// This and the next are `None` only in the default, which stands for a row with no record.
    pub origin: Option<Coords>,
    pub power: Option<f32>,
    pub pierced: u32,
    pub bounces: u32,
    pub settled: Time,
    pub forgiven: bool,
    pub opening: bool,
    pub showing: bool,
    pub stuck: bool,
    pub proxy: Option<BodyHandle>,
    pub script: Option<Key>,
    pub story: Option<Key>,
}

#[derive(Default, Deserialize)]
pub struct Story {
    pub met: Vec<Meeting>,
    pub frame: Option<Frame>,
    pub passage: Option<Passage>,
    pub rests_on: Option<Target>,
    pub trail: Vec<(Coords, Time)>,
}

#[derive(Deserialize)]
pub struct Meeting {
    pub body: BodyHandle,
    pub until: Time,
    pub grazed: bool,
}

#[derive(Deserialize)]
pub struct Frame {
    pub anchor: Option<BodyHandle>,
    pub centre: Coords,
    pub turns: bool,
    pub spin: f32,
    pub seen: (Coords, Quaternion),
}

#[derive(Deserialize)]
pub struct Passage {
    pub through: Target,
    pub surface: Option<Tag>,
    pub exit: Coords,
    pub normal: Coords,
}

#[derive(Deserialize)]
pub struct Guns<const N: usize> {
    pub slots: Slots<Mounted<N>>,
    pub order: Vec<GunHandle>,
    pub added: u64,
    pub claims: Claims,
}

#[derive(Deserialize)]
pub struct Mounted<const N: usize> {
    pub spec: Gun<N>,
    pub serial: u64,
    pub weapon: u32,
    pub position: Coords,
    pub direction: Coords,
    pub pointing: Pointing<N>,
    pub is_held: Option<bool>,
    pub is_tapped: bool,
    pub cycle: Cycle,
    pub due: Time,
    pub rewind: Time,
    pub target: Option<BodyHandle>,
    pub is_aligned: bool,
    pub aim: Coords,
    pub tower: (TowerState, Time),
    pub burning: Option<Burning<N>>,
}

#[derive(Deserialize)]
pub struct Cycle {
    pub state: GunState,
    pub span: Span,
    pub blocked_until: Time,
    pub reload: Option<Span>,
    pub rounds: u32,
    pub reserve: u32,
    pub burst_left: u32,
    pub shots: u64,
    pub is_willing: bool,
    pub is_held: bool,
    pub is_pressed: bool,
    pub charge: f32,
    pub gauged: Time,
    pub heat: f64,
    pub spin: f64,
    pub bloom: f32,
    pub recoil: f32,
    pub angles: [f32; 2],
}

#[derive(Deserialize)]
pub struct Burning<const N: usize> {
    pub since: Time,
    pub ends: [Coords; 2],
    pub contact: Option<Contact<N>>,
    pub body: Option<(BodyHandle, f32)>,
}

#[derive(Deserialize)]
pub struct Claims {
    pub claims: Vec<Claim>,
}

#[derive(Deserialize)]
pub struct Claim {
    pub projectile: ProjectileHandle,
    pub target: BodyHandle,
    pub damage: f32,
    pub until: Time,
}

#[derive(Deserialize)]
pub struct Patterns {
    pub emitters: Slots<Emitting>,
    pub scripts: Arena<Script>,
    pub variables: Vec<(Tag, f64)>,
    pub pending: Vec<Pending>,
    pub added: u64,
}

#[derive(Deserialize)]
pub struct Emitting {
    pub mount: Mount,
    pub with: Vec<(Tag, f64)>,
    pub variables: Vec<(Tag, f64)>,
    pub state: Vec<u8>,
}

#[derive(Deserialize)]
pub struct Mount {
    pub pattern: PatternId,
    pub serial: u64,
    pub position: Coords,
    pub direction: Coords,
    pub source: Source,
    pub target: Option<BodyHandle>,
    pub power: f32,
    pub clock: Clock,
    pub script: Option<Key>,
    pub runs: Option<u64>,
}

#[derive(Deserialize)]
pub struct Pending {
    pub spawn: Spawn,
    pub script: Option<Key>,
    pub parent: Option<Tag>,
}

/// Only BulletML left these waiting, and it set none of the other fields.
#[derive(Deserialize)]
pub struct Spawn {
    pub kind: u32,
    pub motion: Motion,
    pub clock: Clock,
    pub local: Time,
    pub source: Source,
    pub lineage: u64,
    pub target: Option<BodyHandle>,
    pub power: f32,
}

#[derive(Deserialize)]
pub struct Script {
    pub core: Core,
    pub threads: Vec<Thread>,
    pub ramps: Vec<Ramp>,
    pub tweens: Vec<Tween>,
}

#[derive(Deserialize)]
pub struct Core {
    pub program: u32,
    pub wake: Time,
    pub started: Time,
    pub random: u64,
    pub shots: u64,
    pub lineage: u64,
    pub home: (Option<BodyHandle>, Coords),
    pub pose: [f64; 4],
    pub is_redirected: bool,
    pub resting_rates: [f32; 2],
}

#[derive(Deserialize)]
pub struct Thread {
    pub registers: Registers,
    /// Under each call's values but the first are its caller's program, address and base.
    pub values: MaybeNonFinite<Vec<f64>>,
}

#[derive(Deserialize)]
pub struct Registers {
    pub status: Status,
    pub program: u32,
    pub next: u32,
    pub base: u32,
    pub parent: Option<u32>,
    pub clock: Time,
    pub resume: Time,
    pub last: Time,
    pub previous: [Option<f64>; 2],
}

#[derive(Deserialize)]
pub enum Status {
    Done,
    Ready,
    Joining(u32),
}

#[derive(Deserialize)]
pub struct Ramp {
    pub thread: u32,
    pub quantity: Quantity,
    pub from: f64,
    pub to: f64,
    pub start: Time,
    pub end: Time,
}

#[derive(Deserialize)]
pub enum Quantity {
    Direction,
    Speed,
    DriftRight,
    DriftDown,
}

#[derive(Deserialize)]
pub struct Tween {
    pub subject: Subject,
    pub span: Span,
    pub ease: Ease,
}

#[derive(Deserialize)]
pub enum Subject {
    Speed([f32; 2]),
    Acceleration([f32; 2]),
    TurnRate([f32; 2]),
    Turn(f32, Coords),
    Colour([Colour; 2]),
    Weave(f32, Time),
    Orbit,
}
