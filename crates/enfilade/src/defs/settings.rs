//! What a world is made with.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::geometry::Bounds;
use crate::limits;
use crate::math::Vector;

/// The settings that a world is made with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default = "Settings::<N>::default")]
pub struct Settings<const N: usize> {
    /// The number of ticks per second, to a thousandth; 60 by default.
    pub tick_rate: f64,
    /// The most projectiles that can be alive at once; 100,000 by default.
    pub capacity: u32,
    /// The acceleration of projectiles, in units per second squared. It does not move bodies.
    pub gravity: Vector<N>,
    /// The velocity of the air, toward which drag pulls physical projectiles.
    pub wind: Vector<N>,
    /// The box outside which a projectile expires.
    pub bounds: Option<Bounds<N>>,
    /// Instead of `bounds`: a playfield, with a margin beyond which projectiles expire.
    pub field: Option<Field<N>>,
    /// The difficulty that patterns read, from 0 to 1; 0.5 by default.
    pub rank: f64,
    /// For debugging: the value, from 0 to 1, that every random number in a pattern has.
    pub fixed_random: Option<f64>,
    /// The seconds of past body positions to keep, for lag compensation.
    pub history: f64,
    /// The seed of all random numbers.
    pub seed: u64,
    /// Whether an event reports each projectile's launch.
    pub report_launches: bool,
    /// Whether an event reports each projectile's expiry.
    pub report_expiries: bool,
}

impl<const N: usize> Default for Settings<N> {
    fn default() -> Self {
        Self {
            tick_rate: 60.0,
            capacity: 100_000,
            gravity: Vector::ZERO,
            wind: Vector::ZERO,
            bounds: None,
            field: None,
            rank: 0.5,
            fixed_random: None,
            history: 0.0,
            seed: 0,
            report_launches: false,
            report_expiries: false,
        }
    }
}

impl<const N: usize> Settings<N> {
    /// Lists everything for which a world would refuse it.
    pub fn faults(&self) -> Faults {
        let max_history = limits::HISTORY.min(limits::HISTORY_TICKS / self.tick_rate.max(1.0));
        let has_two_bounds = self.field.is_some() && self.bounds.is_some();
        let mut faults = Faults::of([
            check::range("tick_rate", self.tick_rate, 1.0, limits::TICK_RATE),
            check::range("capacity", self.capacity, 1.0, limits::CAPACITY.into()),
            check::vector("gravity", self.gravity),
            check::vector("wind", self.wind),
            check::range("rank", self.rank, 0.0, 1.0),
            check::some(self.fixed_random, |fixed| {
                check::range("fixed_random", fixed, 0.0, 1.0)
            }),
            check::range("history", self.history, 0.0, max_history),
            check::that("field", !has_two_bounds, "cannot go with `bounds`"),
        ]);
        faults.under("bounds", self.bounds.map(|bounds| bounds.check()));
        if let Some(Field { min, max, margin }) = self.field {
            faults.under(
                "field",
                [
                    Bounds { min, max }.check(),
                    check::not_negative("margin", margin),
                ],
            );
        }
        faults
    }

    #[inline]
    pub(crate) fn check_rewind(&self, field: &str, seconds: f64) -> Checked {
        check::seconds(field, seconds)?;
        check::that(
            field,
            seconds == 0.0 || self.history > 0.0,
            "needs a world whose `history` is above 0",
        )
    }

    pub(crate) fn is_bounded(&self) -> bool {
        self.bounds.is_some() || self.field.is_some()
    }

    pub(crate) fn check_reserves(&self, reserves: impl Iterator<Item = u32>) -> Checked {
        let reserved: u64 = reserves.map(u64::from).sum();
        let problem = format!("must be at least the {reserved} that the projectiles reserve");
        check::that("capacity", reserved <= self.capacity.into(), &problem)
    }

    pub(crate) fn millihertz(&self) -> u64 {
        (self.tick_rate * 1000.0 + 0.5) as u64
    }

    /// The box outside which projectiles expire.
    #[inline]
    pub(crate) fn space(&self) -> Bounds<N> {
        match (self.bounds, self.field) {
            (Some(bounds), _) => bounds,
            (None, Some(Field { min, max, margin })) => Bounds { min, max }.expanded(margin),
            (None, None) => Bounds::ALL,
        }
    }
}

/// A playfield: a rectangle with normalised coordinates, from (0, 0) at its bottom left to (1, 1)
/// at its top right. Each playfield is a separate world, with its own pool.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Field<const N: usize> {
    /// Its bottom left corner.
    pub min: Vector<N>,
    /// Its top right corner.
    pub max: Vector<N>,
    /// How far outside it a projectile may go before it expires.
    #[serde(default)]
    pub margin: f32,
}

impl<const N: usize> Field<N> {
    /// Converts normalised coordinates, which may be outside 0 to 1, to a point in the world.
    pub fn point(&self, normalised: impl Into<Vector<N>>) -> Vector<N> {
        self.min + normalised.into() * (self.max - self.min)
    }

    /// Converts a point in the world to normalised coordinates.
    pub fn normalise(&self, point: impl Into<Vector<N>>) -> Vector<N> {
        (point.into() - self.min) / (self.max - self.min)
    }
}
