//! When a projectile next needs more than the kernel can give it.

use crate::time::Time;

/// The time until which a projectile has no timer and can reach no wall.
///
/// It is a cache, so an earlier value is always right. It holds its clock's time in wrapping steps
/// of 0.6 ms. Its low two bits say how far to look ahead for walls the next time.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::projectile) struct Wake(pub i32);

impl Wake {
    const SHIFT: u32 = 20;
    const LOOK_AHEAD_BITS: i32 = 3;
    /// Nearly a day, which is well inside the range in which wrapped times compare rightly.
    const FURTHEST: Time = Time(1 << (29 + Self::SHIFT));

    #[inline]
    pub fn at(time: Time, now: Time, look_ahead: u8) -> Self {
        let steps = (time.clamp(now, now + Self::FURTHEST).0 >> Self::SHIFT) as i32;
        Self(steps & !Self::LOOK_AHEAD_BITS | i32::from(look_ahead) & Self::LOOK_AHEAD_BITS)
    }

    #[inline]
    pub fn now(now: Time) -> Self {
        Self::at(now, now, 0)
    }

    /// The latest wake that is due by `time`.
    #[inline]
    pub fn last_due(time: Time) -> Self {
        Self::at(time, time, Self::LOOK_AHEAD_BITS as u8)
    }

    /// `last_due` is from [`Self::last_due`].
    #[inline]
    pub fn is_due(self, last_due: Self) -> bool {
        self.0.wrapping_sub(last_due.0) <= 0
    }

    #[inline]
    pub fn look_ahead(self) -> u8 {
        (self.0 & Self::LOOK_AHEAD_BITS) as u8
    }
}
