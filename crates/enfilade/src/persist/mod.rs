// STUB
#![allow(missing_docs, dead_code)]
use crate::defs::Revision;
use crate::*;
pub const FORMAT_VERSION: u16 = 1;
pub const SIMULATION_VERSION: u32 = 4;
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stored {
    pub is_replay: bool,
    pub dimensions: usize,
    pub simulation_version: u32,
}
pub fn inspect(_: &[u8]) -> Result<Stored, Error> {
    todo!()
}
pub(crate) enum Call<const N: usize> {
    Launch(Shot<N>),
    LaunchBatch(Vec<Shot<N>>),
    ChangeProjectile(ProjectileHandle, Change<N>),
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
    RestoreGun(GunHandle, crate::weapon::Cycle),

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
