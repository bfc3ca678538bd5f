//! The curves that guns lead a target along, and how one is fitted to where it has been.

use crate::geometry::slop;
use crate::math::{Rotation, Vec3, Vector, cos_sin};

/// A curve fits if it misses the last change of velocity by no more than this fraction of it.
pub(super) const FIT_TOLERANCE: f32 = 0.12;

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

/// A curve that fits four positions.
#[derive(Clone, Copy)]
pub(super) struct Fit<const N: usize> {
    pub curve: Curve<N>,
    /// The body's velocity at `age` seconds before the newest of them.
    pub velocity: Vector<N>,
    pub age: f32,
}

impl<const N: usize> Fit<N> {
    /// The positions are newest first, and `seconds` apart.
    pub fn through(positions: [Vector<N>; 4], seconds: f32) -> Option<Self> {
        if is_steady([positions[0], positions[1], positions[2]]) {
            return None;
        }
        let [last, middle, first] = [0, 1, 2].map(|index| positions[index] - positions[index + 1]);
        let change = last - middle;
        let mut curve = Curve::Parabola((last - first) / (2.0 * seconds * seconds));
        let mut error = (change - (middle - first)).length();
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
        (error <= FIT_TOLERANCE * change.length()).then_some(Self {
            curve,
            velocity,
            age: seconds / 2.0,
        })
    }
}

/// Whether three positions are those of a steady velocity, but for rounding.
#[inline(always)]
pub(super) fn is_steady<const N: usize>([newest, middle, oldest]: [Vector<N>; 3]) -> bool {
    let change = (newest - middle) - (middle - oldest);
    change.max_abs() <= 2.0 * slop(newest.to_f64()) as f32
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
