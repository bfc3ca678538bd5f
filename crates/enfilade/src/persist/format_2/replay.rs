//! Stored replays.

use serde::{Deserialize, Serialize};

use super::{Assets, FiringState, Revision, Time};
use crate::collision::{Answer, Area, Query};
use crate::defs::{Body, Emitter, Force, Gun, Pointing, Shot, Wall, Wave};
use crate::handle::{
    BodyHandle, EmitterHandle, ForceHandle, GunHandle, ProjectileHandle, WallHandle,
};
use crate::math::{Rotation, Vector};
use crate::persist::msgpack::Encoded;
use crate::projectile::Change;
use crate::tag::{Tag, WeaponId};
use crate::time::Clock;

/// The body of a replay.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Replay<const N: usize> {
    pub ticks: u64,
    pub assets: Assets<N>,
    /// Each is an [`Entry`].
    pub entries: Vec<Encoded>,
    /// In order. The first comes before every entry.
    pub keyframes: Vec<Keyframe>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Keyframe {
    pub entries_before: usize,
    pub ticks_before: u64,
    /// The entries before it do not lead to it, as the world was replaced.
    pub is_cut: bool,
    /// A [`State`](super::State).
    pub state: Encoded,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "it is kept encoded")]
pub(crate) enum Entry<const N: usize> {
    Call(Call<N>),
    Tick {
        /// `None` if the tick was not run against the host's collision world. A query that is not
        /// listed hit nothing.
        answers: Option<Vec<(Query<N>, Option<Answer<N>>)>>,
        /// It was run by `begin_step`, and some query was never asked.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        ran_out_of_rounds: bool,
        /// Of the world after it.
        checksum: u64,
    },
}

/// A call that changes a world: the name of its method, and its arguments. One that was refused
/// is recorded too, as some refusals leave an event.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(clippy::large_enum_variant, reason = "it is kept encoded")]
pub(crate) enum Call<const N: usize> {
    Launch(Shot<N>),
    LaunchBatch(Vec<Shot<N>>),
    ChangeProjectile(ProjectileHandle, ProjectileChange<N>),
    RemoveProjectile(ProjectileHandle),
    Cancel(Area<N>, Option<Tag>),
    Reflect(Area<N>, BodyHandle),
    AddWave(Wave<N>),

    AddBody(Body<N>),
    RemoveBody(BodyHandle),
    MoveBodies(Vec<BodyHandle>, Vec<Vector<N>>),
    TurnBody(BodyHandle, Rotation<N>),
    TeleportBody(BodyHandle, Vector<N>, Rotation<N>),
    PoseZones(Vec<BodyHandle>, Vec<(Vector<N>, Rotation<N>)>),
    /// `advance` makes this call too, before its ticks.
    SpreadMoves(Time),
    SetVelocity(BodyHandle, Vector<N>),
    SetHealths(Vec<BodyHandle>, Vec<f32>),
    SetPriorities(Vec<BodyHandle>, Vec<f32>),
    SetEnabled(BodyHandle, bool),
    SetTeam(BodyHandle, Option<Tag>),
    SetSets(BodyHandle, Vec<Tag>),

    AddWall(Wall<N>),
    RemoveWall(WallHandle),
    AddForce(Force<N>),
    RemoveForce(ForceHandle),
    SetWind(Vector<N>),
    SetClockScale(Clock, f64),

    AddGun(Gun<N>),
    RemoveGun(GunHandle),
    SetTrigger(GunHandle, bool),
    CancelFire(GunHandle),
    PointGun(GunHandle, Pointing<N>),
    MoveGun(GunHandle, Vector<N>, Vector<N>),
    SetWeapon(GunHandle, WeaponId),
    Reload(GunHandle),
    SetReserve(GunHandle, u32),
    HoldGun(GunHandle, f64),
    SetRewind(GunHandle, f64),
    /// The snapshot's times count from the moment at which it was taken.
    RestoreGun(GunHandle, FiringState),

    AddEmitter(Emitter<N>),
    MoveEmitter(EmitterHandle, Vector<N>, Vector<N>),
    SetEmitterTarget(EmitterHandle, Option<BodyHandle>),
    StopEmitter(EmitterHandle),
    ClearEmitter(EmitterHandle),
    SetVariable(Option<EmitterHandle>, Tag, f64),
    SetRank(f64),

    /// `set_arsenal` or `derive_weapon`.
    Define(Revision),
}

/// A [`Change`]. MessagePack writes `Some(None)` as it does `None`, so flags tell them apart.
#[derive(Serialize, Deserialize)]
pub(crate) struct ProjectileChange<const N: usize> {
    change: Change<N>,
    clears_target: bool,
    clears_team: bool,
    clears_anchor: bool,
}

impl<const N: usize> From<Change<N>> for ProjectileChange<N> {
    fn from(change: Change<N>) -> Self {
        Self {
            clears_target: change.target == Some(None),
            clears_team: change.team == Some(None),
            clears_anchor: change.anchor == Some(None),
            change,
        }
    }
}

impl<const N: usize> From<ProjectileChange<N>> for Change<N> {
    fn from(stored: ProjectileChange<N>) -> Self {
        let mut change = stored.change;
        if stored.clears_target {
            change.target = Some(None);
        }
        if stored.clears_team {
            change.team = Some(None);
        }
        if stored.clears_anchor {
            change.anchor = Some(None);
        }
        change
    }
}
