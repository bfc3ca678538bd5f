//! A projectile to launch.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::colour::Colour;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::{ProjectileId, Tag};
use crate::time::Clock;

/// One projectile to launch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shot<const N: usize> {
    /// The projectile definition to launch.
    pub projectile: ProjectileId,
    /// The position at which it starts.
    #[serde(default)]
    pub position: Vector<N>,
    /// Its starting velocity, in units per second.
    #[serde(default)]
    pub velocity: Vector<N>,
    /// The direction in which it points if its velocity is zero; +x by default.
    pub heading: Option<Vector<N>>,
    /// Its turn rate in degrees per second, instead of its definition's.
    pub turn_rate: Option<f32>,
    /// Its acceleration along its heading, instead of its definition's.
    pub acceleration: Option<f32>,
    /// Its colour, instead of its definition's.
    pub colour: Option<Colour>,
    /// The body that fired it.
    pub owner: Option<BodyHandle>,
    /// Its team; by default its owner's.
    pub team: Option<Tag>,
    /// The body that it homes on.
    pub target: Option<BodyHandle>,
    /// The clock that it runs on.
    #[serde(default)]
    pub clock: Clock,
    /// Fires it as of this many seconds ago, for lag compensation. It catches up at once against
    /// where bodies were, as far back as [`Settings::history`](crate::Settings::history) goes.
    #[serde(default)]
    pub rewind: f32,
    /// A value of your own, which its events report and its children inherit.
    #[serde(default)]
    pub user: u64,
}

impl<const N: usize> Shot<N> {
    /// Makes a shot with no owner, target or overrides.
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
        if let Some(heading) = self.heading {
            check::direction("heading", heading)?;
        }
        if let Some(turn_rate) = self.turn_rate {
            check::turn_rate("turn_rate", turn_rate)?;
        }
        if let Some(acceleration) = self.acceleration {
            check::number("acceleration", acceleration)?;
        }
        self.clock.check()
    }
}
