//! Tells from where bodies have been whether they are falling or turning, so that guns can lead
//! them.
//!
//! A body's position is noted about 15 times a second. A single tick is too short to go by: the
//! rounding of positions, and a host whose frames are not ticks, would swamp the acceleration. A
//! curve is believed only while it fits those notes and the body's present velocity, and only as
//! far ahead as its record warrants. Otherwise the body is taken to keep its velocity.

use serde::Serialize;

use super::curve::{Curve, FIT_TOLERANCE, Fit, is_steady};
use crate::collision::{Bodies, Queries};
use crate::geometry::Bounds;
use crate::handle::{BodyHandle, Handle};
use crate::math::Vector;
use crate::store::reusing_clone;
use crate::tick::Context;
use crate::time::Time;

const SAMPLES_PER_SECOND: f64 = 15.0;
/// A curve is fitted to four samples: every other one if it can be, and otherwise the last four.
const SAMPLES: usize = 7;
/// A body has left its curve if it is off by this fraction of the change that the curve foretold.
const PRESENT_TOLERANCE: f32 = 0.4;
/// A curve is followed for this many times as long as it has fitted.
const TRUST: f32 = 8.0;
/// A projectile that swerves by more than this many times the world's gravity is being steered.
const HEAVIEST: f32 = 4.0;

/// Where the bodies have been. A new body in a slot is like one that has been teleported: no curve
/// fits it at first.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tracks<const N: usize> {
    /// Newest first. Each has a position for each slot.
    pub samples: [Vec<Vector<N>>; SAMPLES],
    /// By slot, for how many samples in a row a curve has fitted.
    pub fitted: Vec<u8>,
    /// The number of the tick at whose start they were last sampled.
    pub sampled_at: u64,
}
reusing_clone!([const N: usize] Tracks<N> { samples, fitted, sampled_at });

/// The ticks from one sample to the next.
fn ticks_per_sample<const N: usize>(cx: Context<'_, N>) -> u64 {
    ((cx.settings.tick_rate / SAMPLES_PER_SECOND + 0.5) as u64).max(1)
}

fn seconds_per_sample<const N: usize>(cx: Context<'_, N>) -> f32 {
    (ticks_per_sample(cx) as f64 / cx.settings.tick_rate) as f32
}

impl<const N: usize> Tracks<N> {
    /// To be called as each tick starts. `is_needed` says whether any gun leads its targets.
    pub fn update(&mut self, queries: &Queries<'_, N>, is_needed: impl FnOnce() -> bool) {
        let cx = queries.cx;
        let period = ticks_per_sample(cx);
        let waited = cx.timing.ticks.wrapping_sub(self.sampled_at);
        if waited < period {
            return;
        }
        self.sampled_at = cx.timing.ticks;
        let is_needed = is_needed();
        // A longer wait was a time with no guns.
        if waited > period || !is_needed {
            self.samples.iter_mut().for_each(Vec::clear);
            self.fitted.clear();
        }
        if is_needed {
            self.sample(queries.bodies, seconds_per_sample(cx));
        }
    }

    pub fn validate(&self) -> bool {
        self.samples.iter().all(|sample| {
            sample.len() == self.fitted.len() && sample.iter().all(|&it| Bounds::ALL.contains(it))
        })
    }

    #[inline(never)]
    fn sample(&mut self, bodies: &Bodies<N>, interval: f32) {
        self.samples.rotate_right(1);
        let [newest, older @ ..] = &mut self.samples;
        newest.clear();
        newest.extend(bodies.motions().iter().map(|motion| motion.from));
        let count = newest.len();
        for sample in older {
            sample.truncate(count);
            sample.extend_from_slice(&newest[sample.len()..]);
        }
        self.fitted.resize(count, 0);

        let samples = self.samples.each_ref().map(|sample| &sample[..count]);
        for (slot, fitted) in self.fitted.iter_mut().enumerate() {
            // Most bodies end at this test.
            let is_bent = !is_steady([samples[0][slot], samples[2][slot], samples[4][slot]]);
            let fits = is_bent && fit(samples.map(|sample| sample[slot]), interval).is_some();
            *fitted = if fits { fitted.saturating_add(1) } else { 0 };
        }
    }

    #[inline(always)]
    pub fn may_curve(&self, body: BodyHandle) -> bool {
        self.fitted
            .get(body.slot())
            .is_some_and(|&fitted| fitted > 0)
    }

    /// The curve that a body is on, and the seconds for which it can be expected to stay on it.
    pub fn curve(&self, body: BodyHandle, queries: &Queries<'_, N>) -> Option<(Curve<N>, f32)> {
        let velocity = queries.velocity_of(body);
        let fitted = self.fitted_curve(body, queries);
        let (curve, seconds) = match (fitted, known_acceleration(body, velocity, queries)) {
            (Some((Curve::Turn { .. }, _)), _) | (_, None) => fitted?,
            (_, Some(acceleration)) => (Curve::Parabola(acceleration), f32::INFINITY),
        };
        // A body that brakes stops, and does not come back as one that was thrown up does.
        if let Curve::Parabola(acceleration) = curve
            && acceleration.angle_between(velocity) > 175.0
            && acceleration.dot(queries.cx.settings.gravity) <= 0.0
        {
            let until_stopped = velocity.length() / acceleration.length();
            return Some((curve, seconds.min(until_stopped)));
        }
        Some((curve, seconds))
    }

    /// How fast the [`curve`](Self::curve) that a body is on can change its speed.
    #[inline(never)]
    pub(super) fn acceleration(&self, body: BodyHandle, queries: &Queries<'_, N>) -> f32 {
        match self.curve(body, queries) {
            Some((Curve::Parabola(acceleration), _)) => acceleration.length(),
            Some((Curve::Turn { .. }, _)) | None => 0.0,
        }
    }

    fn fitted_curve(&self, body: BodyHandle, queries: &Queries<'_, N>) -> Option<(Curve<N>, f32)> {
        if !self.may_curve(body) {
            return None;
        }
        let cx = queries.cx;
        let interval = seconds_per_sample(cx);
        let positions = self.samples.each_ref().map(|sample| sample[body.slot()]);
        let fit = fit(positions, interval)?;
        // A body's velocity for a tick is the one that it has in the middle of it.
        let sampled = Time::of_tick(self.sampled_at, cx.settings.millihertz());
        let elapsed = fit.age + (cx.timing.tick.at(0.5) - sampled).seconds() as f32;
        let expected = fit.curve.velocity_after(fit.velocity, elapsed);
        let error = (queries.velocity_of(body) - expected).length();
        if error > PRESENT_TOLERANCE * (expected - fit.velocity).length() {
            return None;
        }
        let gravity = cx.settings.gravity;
        let is_free_fall = matches!(fit.curve, Curve::Parabola(acceleration)
            if (acceleration - gravity).length() <= FIT_TOLERANCE * gravity.length());
        if is_free_fall {
            return Some((Curve::Parabola(gravity), f32::INFINITY));
        }
        let seconds = TRUST * f32::from(self.fitted[body.slot()]) * interval;
        Some((fit.curve, seconds))
    }
}

#[inline(never)]
fn fit<const N: usize>(positions: [Vector<N>; SAMPLES], interval: f32) -> Option<Fit<N>> {
    [2, 1].into_iter().find_map(|stride: usize| {
        let chosen = [0, 1, 2, 3].map(|index| positions[index * stride]);
        Fit::through(chosen, interval * stride as f32)
    })
}

/// The acceleration of a projectile that falls, slows or speeds up. That of one which is being
/// steered says little about where it will be.
fn known_acceleration<const N: usize>(
    proxy: BodyHandle,
    velocity: Vector<N>,
    queries: &Queries<'_, N>,
) -> Option<Vector<N>> {
    let acceleration = queries.bodies.proxy_acceleration(proxy);
    let sideways = acceleration.reject_from_unit(velocity.unit_or(Vector::ZERO));
    let most = HEAVIEST * queries.cx.settings.gravity.length() + 0.01 * acceleration.length();
    (acceleration != Vector::ZERO && sideways.length() <= most).then_some(acceleration)
}
