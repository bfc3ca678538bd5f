//! Towers: guns that deploy before they fire.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::tag::Tag;
use crate::time::Time;

/// Makes a gun a tower, which fires only once it has deployed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Tower {
    /// The seconds that it takes to deploy.
    pub deploy: f64,
    /// The seconds that it takes to stow.
    pub stow: f64,
    /// The animations that its events tell the game to play.
    pub animations: Animations,
}

/// What to play as a tower enters each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Animations {
    /// The animation for while it waits for a target.
    pub idle: Animation,
    /// The animation for while it deploys.
    pub deploy: Animation,
    /// The animation for while it fires.
    pub firing: Animation,
    /// The animation for while it stows.
    pub stow: Animation,
    /// The animation for once its carrier is destroyed.
    pub dead: Animation,
}

/// The names of a clip and a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Animation {
    /// The clip.
    pub clip: Option<Tag>,
    /// The sound.
    pub sound: Option<Tag>,
}

/// What a tower is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TowerState {
    /// Waiting for a target.
    #[default]
    Idle,
    /// Unfolding.
    Deploy,
    /// Free to fire.
    Firing,
    /// Folding away.
    Stow,
    /// Its carrier has been destroyed or removed.
    Dead,
}

impl Tower {
    /// The state that follows one which has lasted for `elapsed`.
    pub(crate) fn next(
        &self,
        state: TowerState,
        elapsed: Time,
        is_alive: bool,
        has_target: bool,
    ) -> TowerState {
        use TowerState::{Dead, Deploy, Firing, Idle, Stow};
        match (state, has_target) {
            _ if !is_alive => Dead,
            (Dead, _) => Idle,
            (Idle | Stow, true) => Deploy,
            (Deploy, true) if elapsed >= Time::from_seconds(self.deploy) => Firing,
            (Deploy | Firing, false) => Stow,
            (Stow, false) if elapsed >= Time::from_seconds(self.stow) => Idle,
            _ => state,
        }
    }

    /// How long a state lasts, if nothing else ends it.
    #[inline]
    pub(crate) fn duration(&self, state: TowerState) -> Option<Time> {
        match state {
            TowerState::Deploy => Some(Time::from_seconds(self.deploy)),
            TowerState::Stow => Some(Time::from_seconds(self.stow)),
            TowerState::Idle | TowerState::Firing | TowerState::Dead => None,
        }
    }

    pub(crate) fn animation(&self, state: TowerState) -> Animation {
        match state {
            TowerState::Idle => self.animations.idle,
            TowerState::Deploy => self.animations.deploy,
            TowerState::Firing => self.animations.firing,
            TowerState::Stow => self.animations.stow,
            TowerState::Dead => self.animations.dead,
        }
    }

    pub(super) fn checks(&self) -> [Checked; 2] {
        [
            check::seconds("deploy", self.deploy),
            check::seconds("stow", self.stow),
        ]
    }
}
