//! One hitbox over a short time, and how near a player comes to it.

use enfilade::{Bounds, Threat, Vec2, Vector};

/// An arc that turns less than twice this many degrees is as long as its chord.
const STRAIGHT_DEGREES: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Pose {
    centre: Vec2,
    /// The unit vector along the hitbox's length.
    heading: Vec2,
}

/// A hitbox that moves at a steady rate from one pose to another. Its shape is a rounded box,
/// which is a circle if the box has no size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Hazard {
    start: Pose,
    end: Pose,
    half_extents: Vec2,
    radius: f32,
}

impl Hazard {
    pub fn circle(from: Vec2, to: Vec2, radius: f32) -> Self {
        let pose = |centre: Vec2| Pose {
            centre,
            heading: Vec2::X,
        };
        Self {
            start: pose(from),
            end: pose(to),
            half_extents: Vec2::ZERO,
            radius,
        }
    }

    /// A box that stands still. `heading` is the unit vector along its first side.
    pub fn rectangle(centre: Vec2, heading: Vec2, half_extents: Vec2) -> Self {
        let pose = Pose { centre, heading };
        Self {
            start: pose,
            end: pose,
            half_extents,
            radius: 0.0,
        }
    }

    /// A line that stands still, with flat ends.
    pub fn line(from: Vec2, to: Vec2, half_width: f32) -> Self {
        let half_extents = Vector([(to - from).length() / 2.0, half_width]);
        Self::rectangle(
            from.lerp(to, 0.5),
            (to - from).unit_or(Vec2::X),
            half_extents,
        )
    }

    /// Where a threat is between two times, if it keeps its acceleration and turn rate. The times
    /// are in seconds from now, and may be negative. It is `None` if the threat cannot hurt then.
    #[inline]
    pub fn predict(threat: &Threat<2>, from: f32, to: f32) -> Option<Self> {
        if to < -threat.age || from > threat.lasts {
            return None;
        }
        // A negative age is a delay, during which the threat stays where it is.
        let flight_time = |time: f32| time.max(-threat.age) + threat.age.min(0.0);
        Some(Self {
            start: pose_after(threat, flight_time(from)),
            end: pose_after(threat, flight_time(to)),
            half_extents: threat.half,
            radius: threat.radius,
        })
    }

    /// A hash key that tells it from the other hazards of its time slice.
    pub fn key(&self) -> [[u32; 2]; 3] {
        let vectors = [self.start.centre, self.end.centre, self.end.heading];
        vectors.map(|vector| vector.0.map(f32::to_bits))
    }

    /// A box around its start and end, grown by `margin`.
    #[inline]
    pub fn swept_bounds(&self, margin: f32) -> Bounds<2> {
        let Self { start, end, .. } = self;
        let [half_length, half_width] = self.half_extents.0;
        let cos = start.heading[0].abs().max(end.heading[0].abs());
        let sin = start.heading[1].abs().max(end.heading[1].abs());
        let reach = Vector([
            cos * half_length + sin * half_width + self.radius + margin,
            sin * half_length + cos * half_width + self.radius + margin,
        ]);
        let min = Vector([0, 1].map(|axis| start.centre[axis].min(end.centre[axis])));
        let max = Vector([0, 1].map(|axis| start.centre[axis].max(end.centre[axis])));
        Bounds {
            min: min - reach,
            max: max + reach,
        }
    }

    /// The least distance from its surface to a point that moves from `from` to `to` in the same
    /// time, or `max` if that is less. It is 0 or negative if they touch.
    #[inline]
    pub fn distance(&self, from: Vec2, to: Vec2, max: f32) -> f32 {
        let from = from - self.start.centre;
        let to = to - self.end.centre;
        let to_circle = segment_distance_to_origin(from, to) - self.radius;
        if self.half_extents == Vec2::ZERO {
            return to_circle.min(max);
        }
        let lower_bound = to_circle - self.half_extents[0] - self.half_extents[1];
        if lower_bound >= max {
            return max;
        }
        let local_from = unrotate(from, self.start.heading);
        let local_to = unrotate(to, self.end.heading);
        let to_box = segment_distance_to_box(local_from, local_to, self.half_extents);
        (to_box - self.radius).min(max)
    }

    /// Whether its surface comes nearer than `distance` to a fixed point.
    #[inline]
    pub fn comes_within(&self, distance: f32, point: Vec2) -> bool {
        self.distance(point, point, distance) < distance
    }
}

/// A threat's pose after it has flown for some seconds.
#[inline]
fn pose_after(threat: &Threat<2>, seconds: f32) -> Pose {
    let mean_velocity = threat.velocity + threat.heading * (threat.acceleration * seconds / 2.0);
    let mut displacement = mean_velocity * seconds;
    let mut heading = threat.heading;
    if threat.turn_rate != 0.0 && seconds != 0.0 {
        // An arc's chord is turned by half the arc's angle, and is shorter than the arc.
        let half_angle = threat.turn_rate * seconds / 2.0;
        let half_turn = Vec2::from_angle(half_angle);
        let chord_ratio = if half_angle.abs() < STRAIGHT_DEGREES {
            1.0
        } else {
            half_turn[1] / half_angle.to_radians()
        };
        displacement = rotate(displacement, half_turn) * chord_ratio;
        heading = rotate(rotate(heading, half_turn), half_turn);
    }
    let centre = threat.position + displacement + rotate(threat.offset, heading);
    Pose { centre, heading }
}

/// Applies the rotation that takes +x to the unit vector `heading`.
#[inline]
fn rotate(vector: Vec2, heading: Vec2) -> Vec2 {
    let [x, y] = vector.0;
    let [cos, sin] = heading.0;
    Vector([x * cos - y * sin, x * sin + y * cos])
}

#[inline]
fn unrotate(vector: Vec2, heading: Vec2) -> Vec2 {
    rotate(vector, Vector([heading[0], -heading[1]]))
}

#[inline]
fn segment_distance_to_origin(from: Vec2, to: Vec2) -> f32 {
    let delta = to - from;
    let length_squared = delta.dot(delta).max(f32::MIN_POSITIVE);
    let fraction = (-from.dot(delta) / length_squared).clamp(0.0, 1.0);
    (from + delta * fraction).length()
}

/// The box is centred on the origin, with half extents `half`.
fn point_distance_to_box(point: Vec2, half: Vec2) -> f32 {
    let outside = |axis: usize| (point[axis].abs() - half[axis]).max(0.0);
    Vector([outside(0), outside(1)]).length()
}

/// The box is centred on the origin, with half extents `half`.
fn segment_distance_to_box(from: Vec2, to: Vec2, half: Vec2) -> f32 {
    // They overlap unless x, y or the segment's normal is a separating axis.
    let separates = |axis: usize| {
        from[axis].min(to[axis]) > half[axis] || from[axis].max(to[axis]) < -half[axis]
    };
    let delta = to - from;
    let segment_along_normal = from[0] * delta[1] - from[1] * delta[0];
    let box_along_normal = half[0] * delta[1].abs() + half[1] * delta[0].abs();
    if !separates(0) && !separates(1) && segment_along_normal.abs() <= box_along_normal {
        return 0.0;
    }
    // The nearest point is an end of the segment, or faces the box's corner on that side.
    let corner = Vector([
        half[0].copysign(segment_along_normal * delta[1]),
        half[1].copysign(-segment_along_normal * delta[0]),
    ]);
    let to_ends = point_distance_to_box(from, half).min(point_distance_to_box(to, half));
    to_ends.min(segment_distance_to_origin(from - corner, to - corner))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_distance_from_a_segment_to_a_box_is_the_least_of_its_points() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_point = || Vector([0; 2].map(|_| random.f32() * 20.0 - 10.0));
        for _ in 0..2000 {
            let half = Vector(random_point().0.map(|side| side.abs() / 2.0));
            let from = random_point();
            let to = random_point();
            let outside = |at: Vec2| {
                Vector([0, 1].map(|axis| (at[axis].abs() - half[axis]).max(0.0))).length()
            };
            let sampled = (0..=1000)
                .map(|step| outside(from.lerp(to, step as f32 / 1000.0)))
                .fold(f32::INFINITY, f32::min);
            let found = segment_distance_to_box(from, to, half);
            assert!((found - sampled).abs() < 0.02, "{half:?} {from:?} {to:?}");
        }
    }
}
