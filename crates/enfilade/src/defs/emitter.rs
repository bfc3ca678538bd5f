//! An emitter, as users describe it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::error::Error;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::{PatternId, Tag};
use crate::time::Clock;

/// One running instance of a pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Emitter<const N: usize> {
    /// The pattern that it runs: one from the arsenal, or one that has been registered in code.
    pub pattern: PatternId,
    /// The body that it moves with, which owns its bullets. It stops when that body is destroyed.
    pub carrier: Option<BodyHandle>,
    /// Its position, in the carrier's local space if it has a carrier.
    #[serde(default)]
    pub position: Vector<N>,
    /// The direction that its angles count from, in the carrier's local space if it has a carrier;
    /// +x by default.
    #[serde(default = "super::gun::forward::<N>")]
    pub direction: Vector<N>,
    /// The body that it aims at.
    pub target: Option<BodyHandle>,
    /// Its team, instead of its carrier's.
    pub team: Option<Tag>,
    /// The seconds before it starts.
    #[serde(default)]
    pub delay: f64,
    /// The values of its pattern's parameters.
    #[serde(default)]
    pub with: BTreeMap<String, f64>,
    /// The clock that it and its bullets run on.
    #[serde(default)]
    pub clock: Clock,
    /// A value of your own, which its events report and its bullets inherit.
    #[serde(default)]
    pub user: u64,
}

impl<const N: usize> Emitter<N> {
    /// Makes an emitter at the origin.
    pub fn new(pattern: PatternId) -> Self {
        Self {
            pattern,
            carrier: None,
            position: Vector::ZERO,
            direction: Vector::X,
            target: None,
            team: None,
            delay: 0.0,
            with: BTreeMap::new(),
            clock: Clock::default(),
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

    /// `parameters` has the names of its pattern's parameters.
    pub(crate) fn faults<'a>(&self, parameters: impl Iterator<Item = &'a str> + Clone) -> Faults {
        let mut faults = Faults::of([
            check::vector("position", self.position),
            check::direction("direction", self.direction).map(drop),
            check::seconds("delay", self.delay),
            self.clock.check(),
        ]);
        let values = self.with.iter().map(|entry @ (name, _)| (name, entry));
        faults.each("with", values, |(name, &value)| {
            if parameters.clone().any(|known| known == name) {
                Faults::of([check::number("", value)])
            } else {
                Faults(vec![Error::unknown("parameter", name, parameters.clone())])
            }
        });
        faults
    }
}
