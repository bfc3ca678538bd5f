//! Random numbers that depend only on their seed, source and shot, never on earlier draws by
//! anything else.

use serde::Serialize;

use super::{Rotation, Vector, cos_sin};

pub(crate) use crate::digest::mix;

/// SplitMix64's increment: 2⁶⁴ divided by the golden ratio.
const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// A SplitMix64 generator for one shot of one source, such as a gun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Random(u64);

impl Random {
    pub fn from_state(state: u64) -> Self {
        Self(state)
    }

    pub fn state(self) -> u64 {
        self.0
    }

    pub fn new(seed: u64, source: u64, shot: u64) -> Self {
        let for_world = mix(seed.wrapping_add(GOLDEN_GAMMA));
        let for_source = mix(for_world ^ source);
        Self(mix(for_source.wrapping_add(GOLDEN_GAMMA) ^ shot))
    }

    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_GAMMA);
        mix(self.0)
    }

    /// From 0 up to, but not including, 1.
    pub fn next_f32(&mut self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.next_u64() >> (u64::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// From -1 to 1.
    #[cfg(test)]
    pub fn next_signed(&mut self) -> f32 {
        2.0 * self.next_f32() - 1.0
    }

    /// A point with each coordinate from `-half_size` to `half_size`.
    #[cfg(test)]
    pub fn in_box<const N: usize>(&mut self, half_size: f32) -> Vector<N> {
        Vector(std::array::from_fn(|_| self.next_signed() * half_size))
    }

    /// A direction within `half_angle` degrees of the unit vector `axis`, uniformly distributed.
    pub fn in_cone<const N: usize>(&mut self, axis: Vector<N>, half_angle: f32) -> Vector<N> {
        let fraction = self.next_f32();
        let azimuth = self.next_f32() * 360.0;
        axis.cone_direction(half_angle, fraction, azimuth)
    }
}

impl<const N: usize> Vector<N> {
    /// Maps `fraction`, from 0 to 1, evenly onto the cone about this unit vector. In 2D it goes
    /// across the fan. In 3D it goes outward by area, at `azimuth` degrees around the axis.
    pub(crate) fn cone_direction(self, half_angle: f32, fraction: f32, azimuth: f32) -> Self {
        if half_angle <= 0.0 {
            return self;
        }
        let half_angle = half_angle.min(180.0);
        let local = if N == 2 {
            Self::from_angle(half_angle * (2.0 * fraction - 1.0))
        } else {
            // 1 - cos comes from the half-angle sine, as subtracting would round a narrow cone
            // away.
            let (_, sin_half) = cos_sin(half_angle / 2.0);
            let versine = 2.0 * sin_half * sin_half * fraction;
            let radius = (versine * (2.0 - versine)).max(0.0).sqrt();
            let (up, side) = cos_sin(azimuth);
            Vector([1.0 - versine, radius * up, radius * side]).resize()
        };
        Rotation::facing(self).apply(local).unit_or(self)
    }
}
