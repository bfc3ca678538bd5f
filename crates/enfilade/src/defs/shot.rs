//! A projectile to launch.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::{BodyHandle, Clock, Colour, ProjectileId, Tag, Vector};

/// One projectile to launch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shot<const N: usize> {
    /// Its definition.
    pub projectile: ProjectileId,
    /// Where it starts.
    #[serde(default)]
    pub position: Vector<N>,
    /// How fast, and which way.
    #[serde(default)]
    pub velocity: Vector<N>,
    /// Which way it points if its velocity is zero; +x by default.
    pub heading: Option<Vector<N>>,
    /// In place of its definition's.
    pub turn_rate: Option<f32>,
    /// In place of its definition's.
    pub acceleration: Option<f32>,
    /// In place of its definition's.
    pub colour: Option<Colour>,
    /// The body that fired it.
    pub owner: Option<BodyHandle>,
    /// By default its owner's.
    pub team: Option<Tag>,
    /// What it homes on.
    pub target: Option<BodyHandle>,
    /// The clock that it runs on.
    #[serde(default)]
    pub clock: Clock,
    /// Fires it as of this many seconds ago: it catches up at once against where bodies were, as far back as
    /// [`Settings::history`](crate::Settings::history) goes.
    #[serde(default)]
    pub rewind: f32,
    /// Yours, reported in its events and passed on to its children.
    #[serde(default)]
    pub user: u64,
}

impl<const N: usize> Shot<N> {
    /// A shot with no owner, target or overrides.
    #[inline]
    pub fn new(
        projectile: ProjectileId,
        position: impl Into<Vector<N>>,
        velocity: impl Into<Vector<N>>,
    ) -> Self {
        Self {
            projectile,
            position: position.into(),
            velocity: velocity.into(),
            heading: None,
            turn_rate: None,
            acceleration: None,
            colour: None,
            owner: None,
            team: None,
            target: None,
            clock: Clock::default(),
            rewind: 0.0,
            user: 0,
        }
    }

    crate::setters! {
        turn_rate: some f32,
        acceleration: some f32,
        colour: some Colour,
        owner: some BodyHandle,
        team: some impl Into<Tag>,
        target: some BodyHandle,
        clock: plain Clock,
        rewind: plain f32,
        user: plain u64,
    }

    #[inline(always)]
    pub(crate) fn check(&self) -> Checked {
        check::vector("position", self.position)?;
        check::vector("velocity", self.velocity)?;
        check::some(self.heading, |heading| {
            check::direction("heading", heading).map(drop)
        })?;
        check::some(self.turn_rate, |rate| check::turn_rate("turn_rate", rate))?;
        check::some(self.acceleration, |acceleration| {
            check::number("acceleration", acceleration)
        })?;
        self.clock.check()
    }
}
