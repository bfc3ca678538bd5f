//! Turrets: mounts that turn at a limited rate, within an arc.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::math::{Real, Vector, atan2, cos_sin, wrap_degrees};

/// A gun mount that turns at a limited rate. Its angles are in degrees from the gun's direction. In
/// 2D they are anticlockwise. In 3D they are a yaw about the mount's up axis, and a pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turret {
    /// The fastest that it turns, in degrees per second.
    pub turn_rate: f32,
    /// The lowest and highest angle that it can take; by default it turns all the way round.
    pub arc: Option<[f32; 2]>,
    /// The angle at which it starts.
    #[serde(default)]
    pub angle: f32,
    /// The lowest and highest pitch that it can take, in 3D; by default -90 and 90.
    pub pitch: Option<[f32; 2]>,
    /// The fastest that it pitches, in degrees per second; by default its `turn_rate`.
    pub pitch_rate: Option<f32>,
}

/// The angle and pitch of a direction in a mount's local space.
#[inline(always)]
pub(crate) fn angles_of<const N: usize>(direction: Vector<N>) -> [f32; 2] {
    let [x, y, z] = direction.resize().0;
    if N == 2 {
        [atan2(y, x), 0.0]
    } else {
        [atan2(-z, x), atan2(y, Vector([x, z]).length())]
    }
}

/// The reverse of [`angles_of`].
pub(crate) fn direction_of<const N: usize>([angle, pitch]: [f32; 2]) -> Vector<N> {
    if N == 2 {
        return Vector::from_angle(angle);
    }
    let (cos, sin) = cos_sin(angle);
    let (horizontal, up) = cos_sin(pitch);
    Vector([cos * horizontal, up, -sin * horizontal]).resize()
}

impl Turret {
    /// Makes a turret that turns all the way round, at a rate in degrees per second.
    pub fn new(turn_rate: f32) -> Self {
        Self {
            turn_rate,
            ..Self::default()
        }
    }

    #[inline]
    pub(crate) fn pitch_rate(&self) -> f32 {
        self.pitch_rate.unwrap_or(self.turn_rate)
    }

    pub(crate) fn is_limited(&self) -> bool {
        self.arc.or(self.pitch).is_some()
    }

    /// The nearest angle and pitch to those given that it can take. Of two angles that point the
    /// same way, it takes the nearer to `now`.
    #[inline(always)]
    pub(crate) fn confine(&self, [angle, pitch]: [f32; 2], now: f32) -> [f32; 2] {
        let short_way = now + wrap_degrees(angle - now);
        let angle = match self.arc {
            Some([min, max]) if !(min..=max).contains(&short_way) => {
                let middle = (min + max) / 2.0;
                (middle + wrap_degrees(angle - middle)).clamp(min, max)
            }
            _ => short_way,
        };
        let pitch = self.pitch.map_or(pitch, |[min, max]| pitch.clamp(min, max));
        [angle, pitch]
    }

    /// Turns toward `wanted` for a time, and says whether it has got as near as it can.
    #[inline(always)]
    pub(crate) fn turn(&self, angles: &mut [f32; 2], wanted: [f32; 2], seconds: f32) -> bool {
        let [goal_angle, goal_pitch] = self.confine(wanted, angles[0]);
        let angle = move_towards(angles[0], goal_angle, self.turn_rate * seconds);
        let pitch = move_towards(angles[1], goal_pitch, self.pitch_rate() * seconds);
        *angles = [angle, pitch];
        if self.arc.is_none() {
            angles[0] = wrap_degrees(angle);
        }
        (angle == goal_angle) & (pitch == goal_pitch)
    }

    /// The seconds that [`turn`](Self::turn) needs to get as near as it can.
    pub(crate) fn seconds_to_turn(&self, angles: [f32; 2], wanted: [f32; 2]) -> f64 {
        let goal = self.confine(wanted, angles[0]);
        let seconds = |axis: usize, rate: f32| match (goal[axis] - angles[axis]).abs() {
            // It is there already, but for rounding.
            ..1e-3 => 0.0,
            degrees => f64::from(degrees) / f64::from(rate),
        };
        seconds(0, self.turn_rate).max(seconds(1, self.pitch_rate()))
    }

    pub(crate) fn first_angles(&self) -> [f32; 2] {
        self.confine([self.angle, 0.0], self.angle)
    }

    pub(crate) fn checks(&self, dimensions: usize) -> [Checked; 6] {
        let pitch_fits = dimensions == 3 || self.pitch.is_none();
        [
            check_rate("turn_rate", self.turn_rate),
            check::some(self.pitch_rate, |rate| check_rate("pitch_rate", rate)),
            check::range("angle", self.angle, -360.0, 360.0),
            check::some(self.arc, |arc| check_limits("arc", arc, 360.0)),
            check::some(self.pitch, |pitch| check_limits("pitch", pitch, 90.0)),
            check::that("pitch", pitch_fits, "is only for 3D"),
        ]
    }
}

#[inline(always)]
fn move_towards(from: f32, to: f32, max_change: f32) -> f32 {
    to.exact_max(from - max_change).exact_min(from + max_change)
}

fn check_rate(key: &str, rate: f32) -> Checked {
    check::positive(key, rate)?;
    check::turn_rate(key, rate)
}

fn check_limits(key: &str, [min, max]: [f32; 2], widest: f64) -> Checked {
    check::range(key, min, -widest, widest)?;
    check::range(key, max, -widest, widest)?;
    check::that(key, min <= max, "must give its lesser angle first")
}
