//! The walls that stop a player, and that shield them from splash and beams.

use enfilade::{Vec2, Vector, Wall, WallShape, World2};

use super::hazard::Hazard;

/// Finds where a ray ends to within a millionth of its length.
const BISECTIONS: u32 = 20;

/// Each convex wall, and each segment of the others.
#[derive(Clone, Debug, Default)]
pub(super) struct Walls(Vec<Hazard>);

impl Walls {
    pub fn of(world: &World2) -> Self {
        let mut walls = Self::default();
        for (_, wall) in world.walls() {
            walls.add(wall);
        }
        walls
    }

    fn add(&mut self, wall: &Wall<2>) {
        let centre = wall.position;
        match &wall.shape {
            &WallShape::Box(size) => {
                let heading = wall.rotation.apply(Vec2::X);
                self.0.push(Hazard::rectangle(centre, heading, size * 0.5));
            }
            &WallShape::Circle(radius) | &WallShape::Sphere(radius) => {
                self.0.push(Hazard::circle(centre, centre, radius));
            }
            WallShape::Polyline(points) => {
                let place = |point: Vec2| centre + wall.rotation.apply(point);
                for ends in points.windows(2) {
                    self.0
                        .push(Hazard::line(place(ends[0]), place(ends[1]), 0.0));
                }
            }
            // A 2D world has none.
            WallShape::Mesh(_) => {}
        }
    }

    pub fn shapes(&self) -> &[Hazard] {
        &self.0
    }

    /// Those that come within `radius` of a point.
    pub fn near(&self, point: Vec2, radius: f32) -> Self {
        let near = self
            .0
            .iter()
            .filter(|wall| wall.comes_within(radius, point));
        Self(near.copied().collect())
    }

    /// The least distance from a line to any wall.
    fn distance(&self, from: Vec2, to: Vec2) -> f32 {
        let nearer = |least: f32, wall: &Hazard| wall.distance(from, to, least);
        self.0.iter().fold(f32::INFINITY, nearer)
    }

    /// Where a circle gets to on a move. If the way is blocked, it slides along one axis, or stays.
    pub fn limit_move(&self, radius: f32, from: Vec2, to: Vec2) -> Vec2 {
        let ends = [to, Vector([to[0], from[1]]), Vector([from[0], to[1]])];
        let distance = |from: Vec2, to: Vec2| self.distance(from, to);
        let is_clear = |&end: &Vec2| !is_blocked(distance, radius, from, end);
        ends.into_iter().find(is_clear).unwrap_or(from)
    }

    /// Where a line first meets a wall, or else its end.
    pub fn limit_ray(&self, from: Vec2, to: Vec2) -> Vec2 {
        if self.distance(from, to) > 0.0 {
            return to;
        }
        let (mut clear, mut blocked) = (from, to);
        for _ in 0..BISECTIONS {
            let middle = clear.lerp(blocked, 0.5);
            if self.distance(from, middle) > 0.0 {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        clear
    }
}

/// Whether walls stop a circle's move. `distance` gives the least from a line to any wall. A circle
/// that starts in a wall may walk out of it.
#[inline]
pub(super) fn is_blocked(
    distance: impl Fn(Vec2, Vec2) -> f32,
    radius: f32,
    from: Vec2,
    to: Vec2,
) -> bool {
    distance(from, to) <= radius && distance(from, from) > radius
}
