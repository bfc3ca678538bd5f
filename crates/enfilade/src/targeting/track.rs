//! Tells from where bodies have been whether they are falling or turning, so that guns can lead
//! them.
//!
//! A body's position is noted about 15 times a second. A single tick is too short to go by: the
//! rounding of positions, and a host whose frames are not ticks, would swamp the acceleration. A
//! curve is believed only while it fits those notes and the body's present velocity, and only as
//! far ahead as its record warrants. Otherwise the body is taken to keep its velocity.

use serde::Serialize;

use crate::collision::{Bodies, Queries};
use crate::geometry::{Bounds, slop};
use crate::handle::{BodyHandle, Handle};
use crate::math::{Rotation, Vec3, Vector, cos_sin};
use crate::store::reusing_clone;
use crate::tick::Context;
use crate::time::Time;

const SAMPLES_PER_SECOND: f64 = 15.0;
/// A curve is fitted to four samples: every other one if it can be, and otherwise the last four.
const SAMPLES: usize = 7;
/// A curve fits if it misses the last change of velocity by no more than this fraction of it.
const FIT_TOLERANCE: f32 = 0.12;
/// A body has left its curve if it is off by this fraction of the change that the curve foretold.
const PRESENT_TOLERANCE: f32 = 0.4;
/// A curve is followed for this many times as long as it has fitted.
const TRUST: f32 = 8.0;
/// A projectile that swerves by more than this many times the world's gravity is being steered.
const HEAVIEST: f32 = 4.0;

/// How a body's velocity changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve<const N: usize> {
    /// By a steady acceleration.
    Parabola(Vector<N>),
    /// By a steady turn, in degrees per second about an axis.
    Turn { axis: Vec3, rate: f32 },
}

impl<const N: usize> Curve<N> {
    /// What a velocity becomes after some seconds.
    pub fn velocity_after(self, velocity: Vector<N>, seconds: f32) -> Vector<N> {
        match self {
            Self::Parabola(acceleration) => velocity + acceleration * seconds,
            Self::Turn { axis, rate } => {
                Rotation::about_unit_axis(axis, rate * seconds).apply(velocity)
            }
        }
    }

    /// The mean velocity over some seconds, of a body that starts with `velocity`.
    pub fn mean_velocity(self, velocity: Vector<N>, seconds: f32) -> Vector<N> {
        let halfway = self.velocity_after(velocity, seconds / 2.0);
        let Self::Turn { axis, rate } = self else {
            return halfway;
        };
        let half_turn = rate * seconds / 2.0;
        if half_turn.abs() < 1e-3 {
            return halfway;
        }
        // A chord is shorter than its arc. What goes along the axis does not turn.
        let (_, sine) = cos_sin(half_turn);
        let along_axis: Vector<N> = (axis * axis.dot(halfway.resize())).resize();
        along_axis + (halfway - along_axis) * (sine / half_turn.to_radians())
    }

    /// The same curve on a clock that runs at `scale` times the world's speed.
    pub fn on_clock(self, scale: f32) -> Self {
        match self {
            Self::Parabola(acceleration) => Self::Parabola(acceleration / (scale * scale)),
            Self::Turn { axis, rate } => Self::Turn {
                axis,
                rate: rate / scale,
            },
        }
    }
}

/// A curve that fits a track.
#[derive(Clone, Copy, Debug)]
struct Fit<const N: usize> {
    curve: Curve<N>,
    /// The body's velocity at `age` seconds before its last sample.
    velocity: Vector<N>,
    age: f32,
}

/// Where one body has been.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Track<const N: usize> {
    pub body: BodyHandle,
    /// Newest first. Only the first `count` are samples.
    positions: [Vector<N>; SAMPLES],
    count: u8,
    /// For how many samples in a row a curve has fitted.
    pub fitted: u8,
    #[serde(skip)]
    fit: Option<Fit<N>>,
}

impl<const N: usize> Track<N> {
    /// From its samples, newest first. The oldest are dropped if there are too many.
    pub fn new(body: BodyHandle, samples: &[Vector<N>], fitted: u8) -> Self {
        let count = samples.len().min(SAMPLES);
        let mut positions = [Vector::ZERO; SAMPLES];
        positions[..count].copy_from_slice(&samples[..count]);
        Self {
            body,
            positions,
            count: count as u8,
            fitted,
            fit: None,
        }
    }

    pub fn samples(&self) -> &[Vector<N>] {
        &self.positions[..self.count.into()]
    }

    fn push(&mut self, position: Vector<N>, interval: f32) {
        self.positions.copy_within(..SAMPLES - 1, 1);
        self.positions[0] = position;
        self.count = (self.count + 1).min(SAMPLES as u8);
        self.refit(interval);
        self.fitted = match self.fit {
            Some(_) => self.fitted.saturating_add(1),
            None => 0,
        };
    }

    fn refit(&mut self, interval: f32) {
        self.fit = self
            .fit_to(2, interval)
            .or_else(|| self.fit_to(1, interval));
    }

    /// Fits a curve to four samples that are `stride` apart.
    #[inline]
    fn fit_to(&self, stride: usize, interval: f32) -> Option<Fit<N>> {
        let samples = self.samples().get(..=3 * stride)?;
        let [last, middle, first] =
            [0, 1, 2].map(|index| samples[index * stride] - samples[(index + 1) * stride]);
        let change = last - middle;
        let rounding = 2.0 * slop(samples[0].to_f64()) as f32;
        if change.length_squared() <= rounding * rounding {
            return None;
        }

        let seconds = interval * stride as f32;
        let earlier_change = middle - first;
        let mut curve = Curve::Parabola((last - first) / (2.0 * seconds * seconds));
        let mut error = (change - earlier_change).length();
        if let Some(turn) = turn_through([first, middle, last], seconds) {
            let turn_error = (turn.velocity_after(middle, seconds) - last).length()
                + (turn.velocity_after(first, seconds) - middle).length();
            if turn_error < error {
                curve = turn;
                error = turn_error;
            }
        }
        // The mean velocity of a turn is less than its velocity at any moment.
        let mean = last / seconds;
        let at_start = curve.velocity_after(mean, -seconds / 2.0);
        let velocity = mean + (mean - curve.mean_velocity(at_start, seconds));
        (error <= FIT_TOLERANCE * change.length()).then_some(Fit {
            curve,
            velocity,
            age: seconds / 2.0,
        })
    }
}

/// The steady turn that comes nearest to making three moves in a row, each of some seconds.
fn turn_through<const N: usize>(moves: [Vector<N>; 3], seconds: f32) -> Option<Curve<N>> {
    let [first, middle, last] = moves;
    let normal = (first.cross(middle) + middle.cross(last)).try_normalize()?;
    // A body that climbs or dives as it circles turns about the vertical.
    let rise = (last - first).y().abs();
    let is_level = N == 3 && rise <= 0.02 * (last - first).length();
    let axis = if is_level {
        Vec3::Y * normal.y().signum()
    } else {
        normal
    };
    let [first, middle, last] = moves.map(|it| it.resize::<3>().reject_from_unit(axis));
    let degrees = first.angle_between(middle) + middle.angle_between(last);
    Some(Curve::Turn {
        axis,
        rate: degrees / (2.0 * seconds),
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

/// The tracks of all the bodies.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Tracks<const N: usize> {
    /// By the body's slot.
    pub tracks: Vec<Option<Track<N>>>,
    /// The number of the tick at whose start they were last sampled.
    pub sampled_at: u64,
    /// By slot, whether a curve fits. Most do not, and this is quicker to read than a track.
    #[serde(skip)]
    has_fit: Vec<bool>,
    /// The fits are those of the samples. They are not after a load.
    #[serde(skip)]
    is_fitted: bool,
}
reusing_clone!([const N: usize] Tracks<N> { tracks, sampled_at, has_fit, is_fitted });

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
        let interval = seconds_per_sample(cx);
        let period = ticks_per_sample(cx);
        let waited = cx.timing.ticks.wrapping_sub(self.sampled_at);
        if waited > period {
            // There has been a time with no guns.
            self.tracks.clear();
        }
        if waited >= period {
            self.sampled_at = cx.timing.ticks;
            if is_needed() {
                self.sample(queries.bodies, interval);
            } else {
                self.tracks.clear();
            }
        } else if self.is_fitted {
            return;
        } else {
            for track in self.tracks.iter_mut().flatten() {
                track.refit(interval);
            }
        }
        self.is_fitted = true;
        self.has_fit.clear();
        let has_fit = |track: &Option<Track<N>>| track.as_ref().is_some_and(|it| it.fit.is_some());
        self.has_fit.extend(self.tracks.iter().map(has_fit));
    }

    pub fn validate(&self) -> bool {
        let tracks = self.tracks.iter().flatten();
        let mut samples = tracks.flat_map(Track::samples);
        samples.all(|&position| Bounds::ALL.contains(position))
    }

    fn sample(&mut self, bodies: &Bodies<N>, interval: f32) {
        self.tracks.resize(bodies.motions().len(), None);
        let slots = bodies.slots().entries().zip(bodies.motions());
        for (track, ((body, _), motion)) in self.tracks.iter_mut().zip(slots) {
            match track {
                _ if !motion.is_alive => *track = None,
                Some(track) if track.body == body => track.push(motion.from, interval),
                _ => *track = Some(Track::new(body, &[motion.from], 0)),
            }
        }
    }

    fn find(&self, body: BodyHandle) -> Option<&Track<N>> {
        let track = self.tracks.get(body.slot())?.as_ref()?;
        (track.body == body).then_some(track)
    }

    #[inline(always)]
    pub fn may_curve(&self, body: BodyHandle) -> bool {
        self.has_fit.get(body.slot()) == Some(&true)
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

    fn fitted_curve(&self, body: BodyHandle, queries: &Queries<'_, N>) -> Option<(Curve<N>, f32)> {
        let track = self.find(body)?;
        let fit = track.fit?;
        let cx = queries.cx;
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
        let seconds = TRUST * f32::from(track.fitted) * seconds_per_sample(cx);
        Some((fit.curve, seconds))
    }
}
