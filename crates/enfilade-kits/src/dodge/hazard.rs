//! One hitbox over a short time, and how near a player comes to it.

use enfilade::{Threat, Vec2, Vector};

/// A hitbox that goes steadily from one pose to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hazard {
    pub centre: [Vec2; 2],
    axis: [Vec2; 2],
    half: Vec2,
    radius: f32,
}

impl Hazard {
    pub fn ball(from: Vec2, to: Vec2, radius: f32) -> Self {
        Self {
            centre: [from, to],
            axis: [Vector::X; 2],
            half: Vector::ZERO,
            radius,
        }
    }

    /// Where a threat is between two times from now, which may be past, if it keeps to its rates and can hurt then.
    #[inline]
    pub fn foreseen(threat: &Threat<2>, from: f32, to: f32) -> Option<Self> {
        if to < -threat.age || from > threat.lasts {
            return None;
        }
        let flown = |time: f32| time.max(-threat.age) + threat.age.min(0.0);
        let (first, last) = (pose(threat, flown(from)), pose(threat, flown(to)));
        Some(Self {
            centre: [first.0, last.0],
            axis: [first.1, last.1],
            half: threat.half,
            radius: threat.radius,
        })
    }

    /// Tells it from any other in its frame.
    pub fn key(&self) -> [[u32; 2]; 3] {
        [self.centre[0], self.centre[1], self.axis[1]].map(|vector| vector.0.map(f32::to_bits))
    }

    /// How far it reaches from its centre along x and y.
    #[inline]
    pub fn extent(&self) -> Vec2 {
        let ([along, across], radius) = (self.half.0, self.radius);
        let [x, y] = [0, 1].map(|side| self.axis[0][side].abs().max(self.axis[1][side].abs()));
        Vector([
            x * along + y * across + radius,
            y * along + x * across + radius,
        ])
    }

    /// The least distance from its surface to a point that goes from one place to another meanwhile, or `enough` if
    /// that is less. It is 0 or less if they touch.
    #[inline]
    pub fn nearer(&self, from: Vec2, to: Vec2, enough: f32) -> f32 {
        let (from, to) = (from - self.centre[0], to - self.centre[1]);
        let round = from_origin(from, to) - self.radius;
        if self.half == Vector::ZERO {
            round.min(enough)
        } else if round - self.half[0] - self.half[1] >= enough {
            enough
        } else {
            (from_box(
                self.half,
                seen_along(self.axis[0], from),
                seen_along(self.axis[1], to),
            ) - self.radius)
                .min(enough)
        }
    }
}

/// The centre and heading of a threat after it has flown for some seconds.
#[inline]
fn pose(threat: &Threat<2>, seconds: f32) -> (Vec2, Vec2) {
    let mut travel =
        (threat.velocity + threat.heading * (threat.acceleration * seconds / 2.0)) * seconds;
    let mut heading = threat.heading;
    if threat.turn_rate != 0.0 && seconds != 0.0 {
        // An arc's chord points half way round it.
        let degrees = threat.turn_rate * seconds / 2.0;
        let half_turn = Vec2::from_angle(degrees);
        let shortening = if degrees.abs() < 0.01 {
            1.0
        } else {
            half_turn[1] / degrees.to_radians()
        };
        travel = turned(travel, half_turn) * shortening;
        heading = turned(turned(heading, half_turn), half_turn);
    }
    (
        threat.position + travel + turned(threat.offset, heading),
        heading,
    )
}

#[inline]
fn turned(vector: Vec2, by: Vec2) -> Vec2 {
    Vector([
        vector[0] * by[0] - vector[1] * by[1],
        vector[0] * by[1] + vector[1] * by[0],
    ])
}

#[inline]
fn seen_along(axis: Vec2, vector: Vec2) -> Vec2 {
    turned(vector, Vector([axis[0], -axis[1]]))
}

/// The distance of a segment from the origin.
#[inline]
fn from_origin(from: Vec2, to: Vec2) -> f32 {
    let way = to - from;
    let share = (-from.dot(way) / way.dot(way).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
    (from + way * share).length()
}

/// The distance of a segment from a box about the origin.
fn from_box(half: Vec2, from: Vec2, to: Vec2) -> f32 {
    let way = to - from;
    let is_beside = |side: usize| {
        from[side].min(to[side]) > half[side] || from[side].max(to[side]) < -half[side]
    };
    let aside = from[0] * way[1] - from[1] * way[0];
    if !is_beside(0)
        && !is_beside(1)
        && aside.abs() <= half[0] * way[1].abs() + half[1] * way[0].abs()
    {
        return 0.0;
    }
    let outside =
        |end: Vec2| Vector([0, 1].map(|side| (end[side].abs() - half[side]).max(0.0))).length();
    // Apart from at its ends, a segment is nearest to the corner on its side.
    let corner = Vector([
        half[0].copysign(aside * way[1]),
        half[1].copysign(-aside * way[0]),
    ]);
    outside(from)
        .min(outside(to))
        .min(from_origin(from - corner, to - corner))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_from_a_box_is_the_least_along_the_way() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut point = || Vector([0; 2].map(|_| random.f32() * 20.0 - 10.0));
            let (half, from, to) = (
                Vector(point().0.map(|side| side.abs() / 2.0)),
                point(),
                point(),
            );
            let outside = |at: Vec2| {
                Vector([0, 1].map(|side| (at[side].abs() - half[side]).max(0.0))).length()
            };
            let least = (0..=1000)
                .map(|step| outside(from.lerp(to, step as f32 / 1000.0)))
                .fold(99.0, f32::min);
            assert!(
                (from_box(half, from, to) - least).abs() < 0.02,
                "{half:?} {from:?} {to:?}"
            );
        }
    }
}
