//! Random numbers that depend on who draws them and why, never on who drew before.

use serde::{Deserialize, Serialize};

use super::{Vector, cos_sin};

/// The SplitMix64 finaliser: each bit of the result depends on every bit of `value`.
#[inline]
pub(crate) const fn mix(value: u64) -> u64 {
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The draws for one (seed, source, shot).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64, source: u64, shot: u64) -> Self {
        Self(mix(mix(mix(seed.wrapping_add(GOLDEN)) ^ source)
            .wrapping_add(GOLDEN)
            ^ shot))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }

    /// From 0 up to, but not including, 1.
    pub fn next_f32(&mut self) -> f32 {
        (self.next_u64() >> 40) as f32 / 16_777_216.0
    }

    /// From -1 to 1.
    #[cfg(test)]
    pub fn next_signed(&mut self) -> f32 {
        2.0 * self.next_f32() - 1.0
    }

    /// A direction within `half_angle` degrees of the unit vector `axis`, all equally likely.
    pub fn in_cone<const N: usize>(&mut self, axis: Vector<N>, half_angle: f32) -> Vector<N> {
        axis.cone_direction(half_angle, self.next_f32(), self.next_f32() * 360.0)
    }
}

impl<const N: usize> Vector<N> {
    /// Maps `share`, from 0 to 1, evenly onto the cone about this unit vector: across a fan in 2D, and outward by
    /// area in 3D, where `around` says on which side.
    pub(crate) fn cone_direction(self, half_angle: f32, share: f32, around: f32) -> Self {
        if half_angle <= 0.0 {
            return self;
        }
        let half_angle = half_angle.min(180.0);
        let local = if N == 2 {
            Self::from_angle(half_angle * (2.0 * share - 1.0))
        } else {
            // By the half-angle sine, as 1 - cos would lose a narrow cone to rounding.
            let sin_half = cos_sin(half_angle / 2.0).1;
            let drop = 2.0 * sin_half * sin_half * share;
            let (radius, (up, side)) = ((drop * (2.0 - drop)).max(0.0).sqrt(), cos_sin(around));
            Vector([1.0 - drop, radius * up, radius * side]).resize()
        };
        super::Rotation::facing(self).apply(local).unit_or(self)
    }
}
