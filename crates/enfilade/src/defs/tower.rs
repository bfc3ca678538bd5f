//! Towers: guns that unfold before they fire.

use serde::{Deserialize, Serialize};

use crate::Tag;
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
    /// What its events say to play.
    pub animations: Animations,
}

/// What to play as a tower enters each state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Animations {
    /// While it waits for a target.
    pub idle: Animation,
    /// While it unfolds.
    pub deploy: Animation,
    /// While it fires.
    pub firing: Animation,
    /// While it folds away.
    pub stow: Animation,
    /// Once its carrier is destroyed.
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

    pub(crate) fn animation(&self, state: TowerState) -> Animation {
        let Animations {
            idle,
            deploy,
            firing,
            stow,
            dead,
        } = self.animations;
        [idle, deploy, firing, stow, dead][state as usize]
    }
}
