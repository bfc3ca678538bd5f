//! What a world is made with.

use serde::{Deserialize, Serialize};

use crate::check::{self, Faults};
use crate::{Bounds, Vector, limits};

/// What a world is made with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default = "Settings::default")]
pub struct Settings<const N: usize> {
    /// Ticks a second, to a thousandth; 60 by default.
    pub tick_rate: f64,
    /// The most projectiles alive at once; 100,000 by default.
    pub capacity: u32,
    /// Acts on projectiles, not on bodies.
    pub gravity: Vector<N>,
    /// The velocity of the air, toward which drag pulls physical projectiles.
    pub wind: Vector<N>,
    /// A projectile that leaves them expires.
    pub bounds: Option<Bounds<N>>,
    /// Every random draw follows from it.
    pub seed: u64,
    /// Report each projectile's launch.
    pub report_launches: bool,
    /// Report each projectile's expiry.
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
            seed: 0,
            report_launches: false,
            report_expiries: false,
        }
    }
}

impl<const N: usize> Settings<N> {
    pub(crate) fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        faults.note([
            check::range("tick_rate", self.tick_rate, 1.0, limits::TICK_RATE),
            check::range("capacity", self.capacity, 1.0, limits::CAPACITY.into()),
            check::vector("gravity", self.gravity),
            check::vector("wind", self.wind),
        ]);
        faults.under("bounds", self.bounds.map(|bounds| bounds.check()));
        faults
    }

    pub(crate) fn check_reserves(&self, reserves: impl Iterator<Item = u32>) -> check::Checked {
        let reserved: u64 = reserves.map(u64::from).sum();
        let problem = format!("must be at least the {reserved} that the projectiles reserve");
        check::that("capacity", reserved <= self.capacity.into(), &problem)
    }

    pub(crate) fn millihertz(&self) -> u64 {
        (self.tick_rate * 1000.0 + 0.5) as u64
    }

    /// Where projectiles may be.
    #[inline]
    pub(crate) fn space(&self) -> Bounds<N> {
        self.bounds.unwrap_or(Bounds::new([-limits::EDGE_OF_SPACE; N], [limits::EDGE_OF_SPACE; N]))
    }
}
