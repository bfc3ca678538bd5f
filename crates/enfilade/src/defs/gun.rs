//! A gun, as users describe it.

use serde::{Deserialize, Serialize};

use super::{Tower, Turret};
use crate::check::{self, Faults};
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::{Tag, WeaponId};
use crate::time::Clock;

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

/// What a gun is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GunState {
    /// Nothing, though it may be reloading or overheated.
    #[default]
    Idle,
    /// Waiting before a shot.
    Charging,
    /// About to fire. This takes no time.
    WillFire,
    /// Cooling down after a shot, or firing a beam.
    Fired,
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
