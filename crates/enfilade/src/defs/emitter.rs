//! An emitter, as users describe it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::error::Error;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::{PatternId, Tag};
use crate::time::Clock;

/// A pattern, and where it runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Emitter<const N: usize> {
    /// What it runs: a pattern of the arsenal's, or one that has been registered.
    pub pattern: PatternId,
    /// The body that it rides on, which owns its bullets. It stops when that is destroyed.
    pub carrier: Option<BodyHandle>,
    /// Where it is; in the carrier's frame, if it has one.
    #[serde(default)]
    pub position: Vector<N>,
    /// Where its angles count from; in the carrier's frame, if it has one. +x by default.
    #[serde(default = "super::gun::forward::<N>")]
    pub direction: Vector<N>,
    /// What it aims at.
    pub target: Option<BodyHandle>,
    /// In place of its carrier's.
    pub team: Option<Tag>,
    /// The seconds before it starts.
    #[serde(default)]
    pub delay: f64,
    /// Values for its pattern's parameters.
    #[serde(default)]
    pub with: BTreeMap<String, f64>,
    /// The clock that it and its bullets run on.
    #[serde(default)]
    pub clock: Clock,
    /// Yours, reported in its events and passed on to its bullets.
    #[serde(default)]
    pub user: u64,
}

impl<const N: usize> Emitter<N> {
    /// An emitter at the origin.
    pub fn new(pattern: PatternId) -> Self {
        let (position, direction, with, clock) =
            (Vector::ZERO, Vector::X, BTreeMap::new(), Clock::default());
        Self {
            pattern,
            carrier: None,
            position,
            direction,
            target: None,
            team: None,
            delay: 0.0,
            with,
            clock,
            user: 0,
        }
    }

    /// Sets its position.
    pub fn at(self, position: impl Into<Vector<N>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    /// Gives one of its pattern's parameters a value.
    pub fn with(mut self, parameter: &str, value: f64) -> Self {
        self.with.insert(parameter.to_owned(), value);
        self
    }

    crate::setters! {
        carrier: some BodyHandle,
        direction: plain impl Into<Vector<N>>,
        target: some BodyHandle,
        team: some impl Into<Tag>,
        delay: plain f64,
        clock: plain Clock,
        user: plain u64,
    }

    /// `parameters` are the names of its pattern's.
    pub(crate) fn faults<'a>(&self, parameters: impl Iterator<Item = &'a str> + Clone) -> Faults {
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::direction("direction", self.direction).map(drop),
            check::seconds("delay", self.delay),
            self.clock.check(),
        ]);
        faults.each(
            "with",
            self.with.iter().map(|entry| (entry.0, entry)),
            |(name, &value)| {
                let is_known = parameters.clone().any(|known| known == name);
                let known = if is_known {
                    Ok(())
                } else {
                    Err(Error::unknown("parameter", name, parameters.clone()))
                };
                Faults::of([known.and(check::number("", value))])
            },
        );
        faults
    }
}
