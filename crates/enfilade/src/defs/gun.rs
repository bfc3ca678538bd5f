//! A gun, as users describe it.

use serde::{Deserialize, Serialize};

use super::{Tower, Turret};
use crate::check::{self, Checked, Faults};
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::{Tag, WeaponId};
use crate::time::Clock;

/// One instance of a weapon, on a mount. A carrier can have any number of guns, each with its own
/// aim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Gun<const N: usize> {
    /// The weapon that it fires.
    pub weapon: WeaponId,
    /// The body that it is mounted on. That body owns its shots, and gives it its team.
    pub carrier: Option<BodyHandle>,
    /// Its pivot, in the carrier's local space if it has a carrier.
    #[serde(default)]
    pub position: Vector<N>,
    /// The direction of its mount, in the carrier's local space if it has a carrier; +x by default.
    #[serde(default = "forward::<N>")]
    pub direction: Vector<N>,
    /// The distance from the pivot to the muzzle.
    #[serde(default)]
    pub barrel: f32,
    /// Whether the game aims it, or it finds its own targets.
    #[serde(default)]
    pub aim: AimMode,
    /// The spans of the world's time, in seconds, in which its trigger is held. Each includes its
    /// start but not its end. They apply until the game calls
    /// [`set_trigger`](crate::World::set_trigger). If this is left out of a scene, or is `None`,
    /// the trigger is always held.
    pub trigger: Option<Vec<[f64; 2]>>,
    /// Limits how fast and how far it turns. Without a turret it aims instantly.
    pub turret: Option<Turret>,
    /// Makes it a tower, which must deploy before it can fire.
    pub tower: Option<Tower>,
    /// Its team, instead of its carrier's.
    pub team: Option<Tag>,
    /// The clock that it and its shots run on.
    #[serde(default)]
    pub clock: Clock,
    /// Seeds its random spread, so that guns in two worlds can agree. By default it is numbered in
    /// the order in which guns are added.
    pub id: Option<u64>,
    /// Bytes that are passed to its weapon's [`TargetStrategy`](crate::TargetStrategy), and saved
    /// with the world.
    #[serde(default)]
    pub strategy_state: Vec<u8>,
    /// A value of your own, which its events report and its shots inherit.
    #[serde(default)]
    pub user: u64,
}

pub(crate) fn forward<const N: usize>() -> Vector<N> {
    Vector::X
}

/// How a gun is aimed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AimMode {
    /// It fires where it is pointed.
    #[default]
    Manual,
    /// It fires at the candidate that is nearest to where it is pointed. With no candidate, it
    /// fires where it is pointed.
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
    /// It points along its mount.
    #[default]
    Mount,
    /// It points along this direction in the world, however its carrier turns.
    Along(Vector<N>),
    /// It points so that its shots land on this point in the world, allowing for their fall.
    At(Vector<N>),
}

impl<const N: usize> Gun<N> {
    /// Makes a manual gun at the origin, with its trigger released.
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

    /// Makes it find its own targets, with its trigger held.
    pub fn automatic(self) -> Self {
        Self {
            aim: AimMode::Automatic,
            trigger: None,
            ..self
        }
    }

    /// Gives it aim assist.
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

    /// Lists everything for which a world would refuse it.
    pub fn faults(&self) -> Faults {
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::direction("direction", self.direction).map(drop),
            check::not_negative("barrel", self.barrel),
            self.clock.check(),
        ]);
        for (index, &[start, end]) in self.trigger.iter().flatten().enumerate() {
            faults.under(format_args!("trigger.{index}"), [check_span(start, end)]);
        }
        if let Some(turret) = self.turret {
            faults.under("turret", turret.checks(N));
        }
        faults.optional("tower", self.tower.as_ref().map(Tower::checks));
        faults
    }
}

fn check_span(start: f64, end: f64) -> Checked {
    check::seconds("", start)?;
    check::seconds("", end)?;
    check::that("", start < end, "must end after it starts")
}
