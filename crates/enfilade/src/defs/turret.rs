//! Turrets: mounts that turn at a limited rate, within an arc.

use serde::{Deserialize, Serialize};

use crate::Vector;
use crate::check::{self, Checked};
use crate::math::{Real, atan2, cos_sin, wrap_degrees};

/// A mount that takes time to turn. Its angles are in degrees from the gun's direction: anticlockwise in 2D, and in
/// 3D a yaw about the mount's up, with a pitch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turret {
    /// Degrees a second.
    pub turn_rate: f32,
    /// The least and greatest angle; by default it turns all the way round.
    pub arc: Option<[f32; 2]>,
    /// Its first angle.
    #[serde(default)]
    pub angle: f32,
    /// The least and greatest pitch, in 3D; by default from -90 to 90.
    pub pitch: Option<[f32; 2]>,
    /// Degrees a second; by default the turn rate.
    pub pitch_rate: Option<f32>,
}

/// The angle and pitch of a direction in a mount's frame.
#[inline(always)]
pub(crate) fn angles_of<const N: usize>(direction: Vector<N>) -> [f32; 2] {
    let [x, y, z] = direction.resize().0;
    if N == 2 {
        [atan2(y, x), 0.0]
    } else {
        [atan2(-z, x), atan2(y, Vector([x, z]).length())]
    }
}

pub(crate) fn direction_of<const N: usize>([angle, pitch]: [f32; 2]) -> Vector<N> {
    if N == 2 {
        return Vector::from_angle(angle);
    }
    let ((cos, sin), (flat, up)) = (cos_sin(angle), cos_sin(pitch));
    Vector([cos * flat, up, -sin * flat]).resize()
}

impl Turret {
    /// A turret that turns all the way round.
    pub fn new(turn_rate: f32) -> Self {
        Self {
            turn_rate,
            ..Self::default()
        }
    }

    pub(crate) fn is_limited(&self) -> bool {
        self.arc.or(self.pitch).is_some()
    }

    /// The nearest angles to `wanted` that it can take. Of two that point the same way, the nearer to `now`.
    #[inline(always)]
    pub(crate) fn confine(&self, [angle, pitch]: [f32; 2], now: f32) -> [f32; 2] {
        let short_way = now + wrap_degrees(angle - now);
        let angle = match self.arc {
            Some([least, most]) if !(least..=most).contains(&short_way) => {
                let middle = (least + most) / 2.0;
                (middle + wrap_degrees(angle - middle)).clamp(least, most)
            }
            _ => short_way,
        };
        [
            angle,
            self.pitch
                .map_or(pitch, |[least, most]| pitch.clamp(least, most)),
        ]
    }

    /// Turns toward `wanted` for a time, and says whether it has got as near as it can.
    #[inline(always)]
    pub(crate) fn turn(&self, angles: &mut [f32; 2], wanted: [f32; 2], seconds: f32) -> bool {
        let goal = self.confine(wanted, angles[0]);
        let most =
            [self.turn_rate, self.pitch_rate.unwrap_or(self.turn_rate)].map(|rate| rate * seconds);
        let [angle, pitch] = [0, 1].map(|part| {
            goal[part]
                .exact_max(angles[part] - most[part])
                .exact_min(angles[part] + most[part])
        });
        *angles = [
            if self.arc.is_none() {
                wrap_degrees(angle)
            } else {
                angle
            },
            pitch,
        ];
        (angle == goal[0]) & (pitch == goal[1])
    }

    pub(crate) fn first_angles(&self) -> [f32; 2] {
        self.confine([self.angle, 0.0], self.angle)
    }

    pub(crate) fn checks(&self, dimensions: usize) -> [Checked; 6] {
        let limits = |key: &str, limits: Option<[f32; 2]>, widest: f64| {
            check::some(limits, |[least, most]| {
                check::range(key, least, -widest, widest)
                    .and(check::range(key, most, -widest, widest))?;
                check::that(key, least <= most, "must give its lesser angle first")
            })
        };
        let rate =
            |key: &str, rate: f32| check::positive(key, rate).and(check::turn_rate(key, rate));
        [
            rate("turn_rate", self.turn_rate),
            check::some(self.pitch_rate, |pitch_rate| rate("pitch_rate", pitch_rate)),
            check::range("angle", self.angle, -360.0, 360.0),
            limits("arc", self.arc, 360.0),
            limits("pitch", self.pitch, 90.0),
            check::that(
                "pitch",
                dimensions == 3 || self.pitch.is_none(),
                "is only for 3D",
            ),
        ]
    }
}
