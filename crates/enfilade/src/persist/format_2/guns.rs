//! Stored guns. Their times are on their own clocks.

use serde::{Deserialize, Serialize};

use super::{DefinitionId, Slots, Span, Time};
use crate::defs::{GunState, Pointing, TowerState};
use crate::event::Contact;
use crate::handle::{BodyHandle, GunHandle, ProjectileHandle};
use crate::math::Coords;

#[derive(Serialize, Deserialize)]
pub(crate) struct Guns<const N: usize> {
    pub slots: Slots<Gun<N>>,
    /// In the order of adding. Some may have been removed since the last tick.
    pub order: Vec<GunHandle>,
    /// The number that have ever been added.
    pub added: u64,
    pub expected_hits: Vec<ExpectedHit>,
    /// The guns whose carriers have been removed, which the next tick removes.
    pub orphans: Vec<GunHandle>,
    /// By slot, the generation of the last gun that was removed in that way, or 0.
    pub removed_orphans: Vec<u32>,
    pub tracks: Tracks,
}

/// Where the bodies have been, so that guns can lead them.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tracks {
    /// Newest first. Each has a position for each body's slot.
    pub samples: [Vec<Coords>; 7],
    /// By slot, for how many samples in a row a curve has fitted them.
    pub fitted: Vec<u8>,
    /// The number of the tick at whose start they were last sampled.
    pub sampled_at: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Gun<const N: usize> {
    /// As it was added.
    pub placement: crate::defs::Gun<N>,
    /// Its place in the order of adding.
    pub serial: u64,
    pub weapon: DefinitionId,
    /// Where its mount is now, and where that points; in its carrier's frame, if it has one.
    pub position: Coords,
    pub direction: Coords,
    pub pointing: Pointing<N>,
    /// Whether the trigger is down, once the host has set it.
    pub trigger: Option<bool>,
    /// The host has pressed the trigger since the last tick began.
    pub was_tapped: bool,
    /// The host has pointed it, or turned its mount, since the last tick began.
    pub was_pointed: bool,
    /// While its weapon has no magazine, the rounds and the reserve of the last that had one.
    pub kept_ammunition: Option<[u32; 2]>,
    pub firing: FiringState,
    /// When it last acted, or is next due to.
    pub due: Time,
    /// How long ago its shots are taken to have been fired.
    pub rewind: Time,
    pub target: Option<BodyHandle>,
    /// Where its barrel points.
    pub aim: Coords,
    /// That is where it wants to fire.
    pub is_on_target: bool,
    pub tower_state: TowerState,
    pub tower_state_since: Time,
    pub beam: Option<Beam<N>>,
}

/// A gun's waits, ammunition and heat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FiringState {
    pub state: GunState,
    /// When that state began, and when it is due to end.
    pub state_span: Span,
    /// It may not begin a shot before this: it is overheated, or the host is holding it.
    pub blocked_until: Time,
    pub reload: Option<Span>,
    pub rounds: u32,
    pub reserve: u32,
    /// The shots still to come in this burst.
    pub burst_left: u32,
    pub shots_fired: u64,
    /// At the start of the last tick its trigger was down, and it had what it needs to fire.
    pub wants_to_fire: bool,
    /// At the start of the last tick its trigger was down, and had not only been tapped.
    pub is_trigger_held: bool,
    /// A press of its trigger has not yet fired anything.
    pub has_unused_press: bool,
    /// The fraction of a full charge at which it was let go.
    pub charge: f32,
    /// The moment at which the next four had these values.
    pub updated: Time,
    pub heat: f64,
    pub spin: f64,
    pub bloom: f32,
    pub recoil: f32,
    /// In degrees.
    pub turret_angle: f32,
    pub turret_pitch: f32,
}

/// A beam that is burning.
#[derive(Serialize, Deserialize)]
pub(crate) struct Beam<const N: usize> {
    /// Its damage and heat have been dealt up to this moment.
    pub settled_until: Time,
    pub start: Coords,
    pub end: Coords,
    pub contact: Option<Contact<N>>,
    pub victim: Option<BeamVictim>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BeamVictim {
    pub body: BodyHandle,
    pub damage_per_second: f32,
}

/// A shot in flight that counts against overkill.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExpectedHit {
    pub projectile: ProjectileHandle,
    pub target: BodyHandle,
    pub damage: f32,
    /// If it is still flying at this time on its clock, it has missed.
    pub deadline: Time,
}
