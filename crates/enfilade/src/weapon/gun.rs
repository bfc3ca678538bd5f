//! A gun: as users describe it, and as a world keeps it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Claims, Cycle, Tower, TowerState, Turret};
use crate::check::{self, Faults};
use crate::handle::{Slots, reusing_clone};
use crate::time::Time;
use crate::{BodyHandle, Clock, GunHandle, Tag, Vector, WeaponId};

/// A weapon on a mount. A carrier can have any number, each with its own aim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gun<const N: usize> {
    /// What it fires.
    pub weapon: WeaponId,
    /// The body that carries and owns it, and whose team it takes.
    pub carrier: Option<BodyHandle>,
    /// Its pivot; in the carrier's frame, if it has one.
    #[serde(default)]
    pub position: Vector<N>,
    /// Where its mount points; in the carrier's frame, if it has one. +x by default.
    #[serde(default = "forward::<N>")]
    pub direction: Vector<N>,
    /// The muzzle's distance from the pivot.
    #[serde(default)]
    pub barrel: f32,
    /// Who aims it.
    #[serde(default)]
    pub aim: AimMode,
    /// The spans of the world's time in which its trigger is down, each with its start but not its end, until
    /// [`set_trigger`](crate::World::set_trigger) takes over. `None` is always, as it is by default in a scene.
    pub trigger: Option<Vec<[f64; 2]>>,
    /// Without one it aims at once.
    pub turret: Option<Turret>,
    /// Makes it a tower.
    pub tower: Option<Tower>,
    /// In place of its carrier's.
    pub team: Option<Tag>,
    /// The clock that it and its shots run on.
    #[serde(default)]
    pub clock: Clock,
    /// Keys its random spread, so that guns in two worlds can agree. By default its place in the order of adding.
    pub id: Option<u64>,
    /// Passed to its weapon's [`TargetStrategy`](crate::TargetStrategy), and saved with the world.
    #[serde(default)]
    pub strategy_state: Vec<u8>,
    /// Yours, reported in its events and passed on to its shots.
    #[serde(default)]
    pub user: u64,
}

pub(crate) fn forward<const N: usize>() -> Vector<N> {
    Vector::X
}

/// Who aims a gun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AimMode {
    /// It fires where it is pointed.
    #[default]
    Manual,
    /// It fires at the candidate nearest to where it is pointed, or with none, there.
    Assisted,
    /// It fires at the best candidate, and holds fire without one.
    Automatic,
}

/// Where a manual or assisted gun is pointed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Pointing<const N: usize> {
    /// Along its mount.
    #[default]
    Mount,
    /// Along a direction in the world, however its carrier turns.
    Along(Vector<N>),
    /// So that its shots land on a point in the world, allowing for their fall.
    At(Vector<N>),
}

impl<const N: usize> Gun<N> {
    /// A manual gun at the origin, with its trigger up.
    pub fn new(weapon: WeaponId) -> Self {
        Self {
            weapon,
            carrier: None,
            position: Vector::ZERO,
            direction: Vector::X,
            barrel: 0.0,
            aim: AimMode::Manual,
            trigger: Some(Vec::new()),
            turret: None,
            tower: None,
            team: None,
            clock: Clock::default(),
            id: None,
            strategy_state: Vec::new(),
            user: 0,
        }
    }

    /// It finds its own targets, and its trigger is down.
    pub fn automatic(self) -> Self {
        Self {
            aim: AimMode::Automatic,
            trigger: None,
            ..self
        }
    }

    /// Its aim is assisted.
    pub fn assisted(self) -> Self {
        Self {
            aim: AimMode::Assisted,
            ..self
        }
    }

    /// Sets its pivot.
    pub fn at(self, position: impl Into<Vector<N>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    crate::setters! {
        carrier: some BodyHandle,
        direction: plain impl Into<Vector<N>>,
        barrel: plain f32,
        turret: some Turret,
        tower: some Tower,
        team: some impl Into<Tag>,
        clock: plain Clock,
        id: some u64,
        user: plain u64,
    }

    /// What a world would refuse it for.
    pub fn faults(&self) -> Faults {
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::direction("direction", self.direction).map(drop),
            check::not_negative("barrel", self.barrel),
            self.clock.check(),
        ]);
        for (index, &[start, end]) in self.trigger.iter().flatten().enumerate() {
            let times = check::seconds("", start).and(check::seconds("", end));
            faults.under(
                format_args!("trigger.{index}"),
                [times.and(check::that("", start < end, "must end after it starts"))],
            );
        }
        faults.under(
            "turret",
            self.turret.iter().flat_map(|turret| turret.checks(N)),
        );
        if let Some(tower) = self.tower {
            faults.under(
                "tower",
                [
                    check::seconds("deploy", tower.deploy),
                    check::seconds("stow", tower.stow),
                ],
            );
        }
        faults
    }
}

/// A gun in a world.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mounted<const N: usize> {
    /// What never changes, and so is shared with snapshots.
    pub spec: Arc<Gun<N>>,
    /// Its place in the order of adding.
    pub serial: u64,
    /// The number of its weapon.
    pub weapon: u32,
    pub position: Vector<N>,
    pub direction: Vector<N>,
    pub pointing: Pointing<N>,
    /// The trigger as the host has set it, if it has.
    pub is_held: Option<bool>,
    /// The host has pressed the trigger since the last tick began.
    pub is_tapped: bool,
    pub cycle: Cycle,
    /// The moment of its turn in the queue, on its clock.
    pub due: Time,
    /// How long ago its shots are taken to have been fired.
    pub rewind: Time,
    pub target: Option<BodyHandle>,
    /// Its aim is on what it wants to hit.
    pub is_aligned: bool,
    /// Where its barrel points, as of the last decision or shot.
    pub aim: Vector<N>,
    pub tower: (TowerState, Time),
    /// A cache.
    #[serde(skip)]
    pub sight: super::sight::Sight<N>,
    /// What its beam is on.
    pub burning: Option<super::beam::Burning<N>>,
}

impl<const N: usize> Mounted<N> {
    /// Keys its random draws.
    #[inline]
    pub fn random_key(&self) -> u64 {
        self.spec.id.unwrap_or(self.serial)
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Guns<const N: usize> {
    pub slots: Slots<GunHandle, Mounted<N>>,
    /// In the order of adding. Some may have been removed since the last tick.
    pub order: Vec<GunHandle>,
    pub added: u64,
    pub claims: Claims,
}
reusing_clone!([const N: usize] Guns<N> { slots, order, added, claims });
