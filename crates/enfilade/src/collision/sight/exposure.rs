//! The search of a body for a point that nothing hides.
//!
//! Each of its shapes is searched along chords that cross it from edge to edge, as the eye sees it:
//! one in 2D, and four in 3D. The shadow of a convex obstacle is convex, so it covers one interval
//! of a chord, and the search goes on in what is left on either side. That finds a head over a
//! wall, or a body behind a slit. The host's obstacles have no known shape, so behind those it
//! tries points at set places.

use super::{Obstacle, Sight};
use crate::collision::BodyState;
use crate::geometry::{Convex, MovingShape, slop};
use crate::handle::BodyHandle;
use crate::math::{DVector, Vector};

/// A chord stops short of the outline by this fraction of its length, at each end.
const INSET: f64 = 0.005;
/// An interval narrower than this fraction of a chord is not worth a shot.
const NARROWEST: f64 = 0.005;
/// The halvings that find the edge of a shadow.
const BISECTION_STEPS: u32 = 9;
/// The most obstacles that are looked round on one chord.
const MAX_OBSTACLES: u32 = 24;
/// The fractions of an interval that are tried behind the host's obstacles, best first.
const HOST_SAMPLES: [f64; 8] = [0.875, 0.125, 0.75, 0.25, 0.98, 0.02, 0.625, 0.375];

impl<const N: usize> Sight<'_, N> {
    /// A point of a body that nothing hides, well away from the edge of any shadow. It is where the
    /// body will be once it has moved by the [`lead`](Self::lead).
    #[inline(never)]
    pub fn find_exposed(&self, handle: BodyHandle, body: &BodyState<N>) -> Option<DVector<N>> {
        let mut unanswered = None;
        for (_, part) in self.queries.bodies.shapes(handle, body) {
            let mut search = PartSearch {
                sight: self,
                part: self.on_arrival(&part),
                obstacles_left: 0,
                last_obstacle: None,
                unanswered: &mut unanswered,
            };
            if let Some(point) = search.run() {
                return Some(point);
            }
        }
        // The step will be run again, and until then the way counts as clear.
        unanswered
    }

    /// Whether the way to a point is clear as far as the surface of a body.
    pub fn reaches(&self, handle: BodyHandle, body: &BodyState<N>) -> bool {
        self.queries.bodies.shapes(handle, body).any(|(_, part)| {
            let obstacle = self.obstacle(self.end(), Some(&self.on_arrival(&part)));
            matches!(obstacle, None | Some(Obstacle::Unanswered))
        })
    }

    /// Whether one obstacle is sure to hide all of a body, on a straight path.
    pub fn is_all_behind(
        &self,
        obstacle: &Convex<N>,
        handle: BodyHandle,
        body: &BodyState<N>,
    ) -> bool {
        let mut parts = self.queries.bodies.shapes(handle, body);
        parts.all(|(_, part)| self.is_part_behind(obstacle, &self.on_arrival(&part)))
    }

    /// It is, if the obstacle hides each corner of a box around it.
    fn is_part_behind(&self, obstacle: &Convex<N>, part: &Convex<N>) -> bool {
        let eye = self.eye();
        let margin = part.radius + self.radius + 16.0 * slop(part.core.centre());
        let furthest = |direction: DVector<N>| support_of_core(part, direction).dot(direction);
        let sides: [[f64; 2]; N] = std::array::from_fn(|axis| {
            let axis = Vector::axis(axis).to_f64();
            [-furthest(-axis) - margin, furthest(axis) + margin]
        });
        (0..1 << N).all(|corner: usize| {
            let corner = Vector(std::array::from_fn(|axis| sides[axis][corner >> axis & 1]));
            let hit = Convex::ball(eye, 0.0).sweep(corner - eye, obstacle);
            hit.is_some_and(|hit| !(hit.initial_overlap && self.sees_inside))
        })
    }

    fn on_arrival(&self, part: &MovingShape<N>) -> Convex<N> {
        let moved = MovingShape {
            pivot: part.pivot.map(|pivot| pivot + self.lead),
            ..*part
        };
        moved.convex_at(self.queries.cx.timing.fraction())
    }

    /// The point from which the last stretches of all the sheared paths seem to come.
    fn viewpoint(&self) -> DVector<N> {
        let count = self.path.len() - 1;
        self.end().lerp(self.path[count - 1], count as f64)
    }
}

/// A line across a shape. Its points are named by fractions from 0 to 1.
#[derive(Clone, Copy)]
struct Chord<const N: usize>([DVector<N>; 2]);

impl<const N: usize> Chord<N> {
    fn at(self, fraction: f64) -> DVector<N> {
        self.0[0].lerp(self.0[1], fraction)
    }
}

/// The search of one of a body's shapes.
struct PartSearch<'a, const N: usize> {
    sight: &'a Sight<'a, N>,
    part: Convex<N>,
    obstacles_left: u32,
    /// It is likely to be in the way of the next point too.
    last_obstacle: Option<Convex<N>>,
    /// The first point that the host has yet to be asked about. The search goes on past it, so that
    /// one round asks about them all.
    unanswered: &'a mut Option<DVector<N>>,
}

impl<const N: usize> PartSearch<'_, N> {
    fn run(&mut self) -> Option<DVector<N>> {
        let centre = self.part.core.centre();
        if self.is_in_reach(centre) {
            match self.probe(centre) {
                None => return Some(centre),
                Some(Obstacle::Shape(shape))
                    if self.sight.path.len() == 2
                        && self.sight.is_part_behind(&shape, &self.part) =>
                {
                    return None;
                }
                Some(_) => {}
            }
        }

        let viewpoint = self.sight.viewpoint();
        let ahead = (centre - viewpoint).unit_or(Vector::X.to_f64());
        let sideways = ahead.perp().reject_from_unit(ahead);
        let up = Vector::Y.to_f64().reject_from_unit(ahead);
        let up = up.unit_or(sideways.unit_or(Vector::X.to_f64()));
        let side: DVector<N> = ahead.cross(up).resize();
        let directions = [up, side, up + side, up - side];
        let count = if N == 2 { 1 } else { directions.len() };
        directions[..count].iter().find_map(|&across| {
            let chord = Chord([-across, across].map(|way| self.outline_point(viewpoint, way)));
            let [low, high] = self.interval_in_reach(chord)?;
            self.obstacles_left = MAX_OBSTACLES;
            self.search(chord, low, high)
        })
    }

    /// The point of the shape that is seen furthest to one side.
    fn outline_point(&self, viewpoint: DVector<N>, side: DVector<N>) -> DVector<N> {
        let mut point = self.part.core.centre();
        // From nearby, the outline is not that of a parallel view.
        for _ in 0..3 {
            let ahead = (point - viewpoint).unit_or(DVector::default());
            let outward = side.reject_from_unit(ahead).unit_or(DVector::default());
            point = support_of_core(&self.part, outward) + outward * self.part.radius;
        }
        point
    }

    /// The distance from the eye to the surface, on the way to a point.
    fn distance_toward(&self, point: DVector<N>) -> f64 {
        let delta = point - self.sight.eye();
        let entry = Convex::ball(self.sight.eye(), 0.0).sweep(delta, &self.part);
        delta.length() * entry.map_or(1.0, |entry| entry.fraction)
    }

    fn is_in_reach(&self, point: DVector<N>) -> bool {
        self.sight.reach == f64::INFINITY || self.distance_toward(point) <= self.sight.reach
    }

    fn interval_in_reach(&self, chord: Chord<N>) -> Option<[f64; 2]> {
        let ends = [INSET, 1.0 - INSET];
        let is_in_reach = |fraction: f64| self.is_in_reach(chord.at(fraction));
        if ends.into_iter().all(is_in_reach) {
            return Some(ends);
        }
        let distance = |fraction: f64| self.distance_toward(chord.at(fraction));
        let nearest = (1..16)
            .map(|index| f64::from(index) / 16.0)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
        is_in_reach(nearest).then(|| ends.map(|end| last_that_holds(nearest, end, is_in_reach)))
    }

    fn probe(&mut self, point: DVector<N>) -> Option<Obstacle<N>> {
        if let Some(shape) = self.last_obstacle
            && self.is_behind(&shape, point)
        {
            return Some(Obstacle::Shape(shape));
        }
        let obstacle = self.sight.obstacle(point, Some(&self.part));
        match obstacle {
            Some(Obstacle::Shape(shape)) => self.last_obstacle = Some(shape),
            Some(Obstacle::Unanswered) => *self.unanswered = self.unanswered.or(Some(point)),
            Some(Obstacle::Host) | None => {}
        }
        obstacle
    }

    fn is_behind(&self, shape: &Convex<N>, point: DVector<N>) -> bool {
        let mut stretches = self.sight.stretches(point, Some(&self.part));
        stretches.any(|stretch| stretch.is_blocked_by(shape))
    }

    /// Searches an interval of a chord, from its middle outward.
    fn search(&mut self, chord: Chord<N>, low: f64, high: f64) -> Option<DVector<N>> {
        if high - low < NARROWEST || self.obstacles_left == 0 {
            return None;
        }
        let middle = (low + high) / 2.0;
        let shape = match self.probe(chord.at(middle)) {
            None => return Some(chord.at(middle)),
            Some(Obstacle::Shape(shape)) => shape,
            Some(Obstacle::Host | Obstacle::Unanswered) => {
                let samples = HOST_SAMPLES.map(|sample| chord.at(low + (high - low) * sample));
                return samples
                    .into_iter()
                    .find(|&point| self.probe(point).is_none());
            }
        };
        self.obstacles_left -= 1;

        let is_in_shadow = |fraction: f64| self.is_behind(&shape, chord.at(fraction));
        let [shadow_low, shadow_high] =
            [low, high].map(|end| last_that_holds(middle, end, is_in_shadow));
        let mut rest = [[shadow_high, high], [low, shadow_low]];
        if shadow_low - low > high - shadow_high {
            rest.reverse();
        }
        rest.into_iter()
            .find_map(|[low, high]| self.search(chord, low, high))
    }
}

/// The point of a shape's core that is furthest in a direction. Of several, it gives their middle.
fn support_of_core<const N: usize>(shape: &Convex<N>, direction: DVector<N>) -> DVector<N> {
    let centre = shape.core.centre();
    let height = |vertex: DVector<N>| (vertex - centre).dot(direction);
    let highest = shape.core.vertices().map(height).fold(0.0, f64::max);
    let mut sum = DVector::default();
    let mut count = 0.0;
    for vertex in shape.core.vertices() {
        let size = (vertex - centre).max_abs();
        if height(vertex) >= highest - 1e-6 * size {
            sum += vertex - centre;
            count += 1.0;
        }
    }
    centre + sum / f64::max(count, 1.0)
}

/// How far a condition that holds at `from` goes on holding, toward `to`.
fn last_that_holds(mut from: f64, mut to: f64, holds: impl Fn(f64) -> bool) -> f64 {
    if holds(to) {
        return to;
    }
    for _ in 0..BISECTION_STEPS {
        let middle = (from + to) / 2.0;
        if holds(middle) {
            from = middle;
        } else {
            to = middle;
        }
    }
    from
}
