//! The way that enemies walk.

use enfilade::Vec2;

use super::plan::{Cell, centre};

#[derive(Clone, Debug)]
pub(super) struct Lane {
    /// Never empty.
    legs: Vec<Leg>,
    pub length: f32,
}

#[derive(Clone, Copy, Debug)]
struct Leg {
    /// How far along the lane it begins.
    distance: f32,
    from: Vec2,
    heading: Vec2,
}

impl Lane {
    pub fn new(corners: &[Cell]) -> Self {
        let mut length = 0.0;
        let leg = |pair: &[Cell]| {
            let (from, way, distance) =
                (centre(pair[0]), centre(pair[1]) - centre(pair[0]), length);
            length += way.length();
            Leg {
                distance,
                from,
                heading: way / way.length(),
            }
        };
        Self {
            legs: corners.windows(2).map(leg).collect(),
            length,
        }
    }

    /// The place and heading at a distance from the start. It goes no further than the end.
    pub fn at(&self, distance: f32) -> (Vec2, Vec2) {
        let leg = self.legs[self
            .legs
            .partition_point(|leg| leg.distance <= distance)
            .saturating_sub(1)];
        (
            leg.from + leg.heading * (distance.min(self.length) - leg.distance),
            leg.heading,
        )
    }
}
