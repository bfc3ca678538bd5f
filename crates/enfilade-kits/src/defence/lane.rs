//! The path that enemies walk.

use enfilade::Vec2;

use super::grid::{Cell, cell_centre};

/// A polyline through the centres of some cells.
#[derive(Clone, Debug)]
pub(super) struct Lane {
    /// Never empty, once the rules are valid.
    segments: Vec<Segment>,
    pub length: f32,
}

#[derive(Clone, Copy, Debug)]
struct Segment {
    /// How far along the lane it starts.
    start_distance: f32,
    start: Vec2,
    direction: Vec2,
}

/// A position on a lane, and the unit vector along the lane there.
pub(super) struct LanePoint {
    pub position: Vec2,
    pub direction: Vec2,
}

impl Lane {
    pub fn new(corners: &[Cell]) -> Self {
        let mut segments = Vec::new();
        let mut length = 0.0;
        for pair in corners.windows(2) {
            let start = cell_centre(pair[0]);
            let delta = cell_centre(pair[1]) - start;
            segments.push(Segment {
                start_distance: length,
                start,
                direction: delta / delta.length(),
            });
            length += delta.length();
        }
        Self { segments, length }
    }

    /// The point at a distance from the start, clamped to the lane's end.
    pub fn point_at(&self, distance: f32) -> LanePoint {
        let started = self
            .segments
            .partition_point(|segment| segment.start_distance <= distance);
        let segment = self.segments[started.saturating_sub(1)];
        let along = distance.min(self.length) - segment.start_distance;
        LanePoint {
            position: segment.start + segment.direction * along,
            direction: segment.direction,
        }
    }
}
