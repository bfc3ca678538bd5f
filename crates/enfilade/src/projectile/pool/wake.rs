//! When a projectile next needs looking at. All of this is a cache, so an earlier value is always
//! right.

use fearless_simd::{i32x16, mask32x16, prelude::*, u8x64};

use crate::math::simd::{Lanes, ROWS, RowList, RowMask, WIDTH};
use crate::time::Time;

/// The time until which a projectile has no timer and can reach no wall. That is on its clock, in
/// wrapping steps of 0.6 ms. Two low bits say how far to look ahead for walls the next time.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(in crate::projectile) struct Wake(pub i32);

/// The wakes of one chunk.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(in crate::projectile) struct Wakes {
    /// The wrapping number of the next tick in which each row is due, or may be near a body or an
    /// edge. This is all that a tick reads of most rows.
    pub ticks: [u8; ROWS],
    pub times: [Wake; ROWS],
}

impl Wakes {
    pub const EMPTY: Self = Self {
        ticks: [0; ROWS],
        times: [Wake(0); ROWS],
    };

    #[inline(always)]
    pub fn set(&mut self, row: usize, wake: Wake, tick: u8) {
        self.times[row % ROWS] = wake;
        self.ticks[row % ROWS] = tick;
    }

    #[cfg_attr(optimised, inline(always))]
    fn lanes<S: Simd>(&self, simd: S, row: usize) -> i32x16<S> {
        let bits: &[i32; ROWS] = bytemuck::cast_ref(&self.times);
        i32x16::from_slice(simd, &bits[row..row + WIDTH])
    }

    /// Lists those of the first `rows` that need a look in a tick.
    #[cfg_attr(optimised, inline(always))]
    pub fn find_due<S: Simd>(&self, simd: S, rows: usize, tick: u8, found: &mut RowList) {
        let mut words = [0; ROWS / 64];
        for (word, ticks) in words.iter_mut().zip(self.ticks.as_chunks::<64>().0) {
            *word = u8x64::from_slice(simd, ticks).simd_eq(tick).to_bitmask();
        }
        RowMask::from_words(words).collect_into(rows, found);
    }

    /// Which rows of a block have no timer, and can reach no wall, by [`Wake::last_due`].
    #[cfg_attr(optimised, inline(always))]
    pub fn sleep<S: Simd>(&self, simd: S, row: usize, last_due: Wake) -> mask32x16<S> {
        (self.lanes(simd, row) - last_due.0).simd_gt(0)
    }

    /// For how many whole [steps](Wake::STEP) more that will hold.
    #[cfg_attr(optimised, inline(always))]
    pub fn steps_left<S: Simd>(&self, simd: S, row: usize, last_due: Wake) -> Lanes<S> {
        let steps = (self.lanes(simd, row) - last_due.0 - 1) >> Wake::TIME_SHIFT;
        Lanes(steps.max(0).to_float())
    }

    /// Gives each row of a block no look for some whole ticks after this one. That is at most 254.
    #[cfg_attr(optimised, inline(always))]
    pub fn set_sleep<S: Simd>(&mut self, row: usize, tick: u8, ticks: Lanes<S>) {
        let ticks: i32x16<S> = ticks.0.to_int();
        let due = (ticks + (i32::from(tick) + 1)).to_array();
        for (tick, due) in self.ticks[row..row + WIDTH].iter_mut().zip(due) {
            *tick = due as u8;
        }
    }
}

impl Wake {
    /// How far up the time is.
    const TIME_SHIFT: u32 = 2;
    /// One step of the time.
    pub const STEP: Time = Time(1 << Self::STEP_SHIFT);
    const STEP_SHIFT: u32 = 22;
    /// Nearly two days, which is half of the range in which wrapped times compare rightly.
    const FURTHEST: Time = Time(Self::STEP.0 << (30 - Self::TIME_SHIFT));

    #[inline]
    pub fn at(time: Time, now: Time, look_ahead: u8) -> Self {
        let steps = (time.clamp(now, now + Self::FURTHEST).0 >> Self::STEP_SHIFT) as i32;
        Self(steps << Self::TIME_SHIFT | i32::from(look_ahead & 3))
    }

    #[inline]
    pub fn now(now: Time) -> Self {
        Self::at(now, now, 0)
    }

    /// The latest wake that is due by `time`.
    #[inline]
    pub fn last_due(time: Time) -> Self {
        Self::at(time, time, 3)
    }

    /// `last_due` is from [`Self::last_due`].
    #[inline]
    pub fn is_due(self, last_due: Self) -> bool {
        self.0.wrapping_sub(last_due.0) <= 0
    }

    #[inline]
    pub fn look_ahead(self) -> u8 {
        (self.0 & 3) as u8
    }
}
