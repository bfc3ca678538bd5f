//! Where a shot comes out of a wall that it is passing through, and how thick the wall is there.
//!
//! A polyline or mesh has no inside of its own, so one is inferred. A point is inside if a line
//! through it leaves by a facet of the same surface in both directions. Facets that pair up on the
//! way are skipped, so solids that touch or overlap count as one.

use super::WallState;
use crate::geometry::{BallCast, Convex, Nearest, slop};
use crate::math::{DVector, InstructionSet, Vector};
use crate::tag::Tag;

/// No search goes through more facets than this. Beyond them, the mesh counts as sheets.
const MOST_FACETS: usize = 64;

/// A direction that no level is built along.
const OFF_SEAM: [f64; 3] = [0.213_7, 0.441_9, 0.132_1];

/// The part of a wall that has one surface.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'a, const N: usize> {
    pub wall: &'a WallState<N>,
    pub surface: Option<Tag>,
    /// Its facets are wound so that they face into it.
    pub is_inside_out: bool,
    pub instruction_set: InstructionSet,
}

/// Half of an endless line.
#[derive(Clone, Copy)]
pub(crate) struct Line<const N: usize> {
    pub origin: DVector<N>,
    /// Of length 1.
    pub direction: DVector<N>,
}

/// A place where a [`Line`] goes through facets.
#[derive(Clone, Copy)]
struct Crossing {
    distance: f64,
    /// The solids that it leaves there, less those that it enters.
    outward: i32,
}

impl Crossing {
    /// The distance from which to look for the next.
    fn next_start<const N: usize>(&self, line: Line<N>) -> f64 {
        self.distance + slop(line.at(self.distance))
    }
}

impl<const N: usize> Line<N> {
    pub fn at(self, distance: f64) -> DVector<N> {
        self.origin + self.direction * distance
    }

    /// The length of it that is inside a convex shape.
    pub fn length_inside(self, convex: &Convex<N>) -> f64 {
        let range = 2.0 * (convex.bounding_radius_from(self.origin) + slop(self.origin));
        let point = Convex::ball(self.origin, 0.0);
        let delta = self.direction * range;
        match (
            point.sweep(delta, convex),
            point.last_contact(delta, convex),
        ) {
            (Some(entry), Some(exit)) => (exit.fraction - entry.fraction).max(0.0) * range,
            _ => 0.0,
        }
    }
}

impl<const N: usize> Layer<'_, N> {
    /// The same layer, with the winding that makes sense to a line that comes from outside.
    pub fn seen_along(self, line: Line<N>) -> Self {
        if self.wall.is_convex() {
            return self;
        }
        let mut crossings = self.crossings(line, 0.0).map(|it| it.outward);
        // If more facets lead out than in, the first is a sheet that is met from behind.
        let is_flipped =
            crossings.next().is_some_and(|first| first > 0) && crossings.sum::<i32>() < 0;
        Self {
            is_inside_out: self.is_inside_out != is_flipped,
            ..self
        }
    }

    /// The fraction of a move by `delta` at which a shape that is in the layer is clear of it. That
    /// is 1 if it is not clear by the end.
    ///
    /// A shape that has turned since it touched may be as far as `swing` from the layer.
    pub fn exit(&self, shape: &Convex<N>, delta: DVector<N>, swing: f64) -> f64 {
        if self.wall.is_convex() {
            let last = shape.last_contact(delta, &self.wall.facet(0));
            return last.map_or(0.0, |last| last.fraction);
        }
        let line = Line {
            origin: shape.core.centre(),
            direction: delta / delta.length(),
        };
        let mut exit = self.last_contact(&shape.expanded(swing), shape, delta);
        for _ in 0..MOST_FACETS {
            if exit == 1.0 {
                break;
            }
            let mut next = self.last_contact(&shape.moved(delta * exit), shape, delta);
            if next <= exit {
                let far_side = self.far_side(line, exit * delta.length());
                next = far_side.map_or(0.0, |distance| (distance / delta.length()).min(1.0));
            }
            if next <= exit {
                break;
            }
            exit = next;
        }
        exit
    }

    /// The point of the layer that is nearest to a point, if there is one within `radius`.
    pub fn nearest(
        &self,
        point: DVector<N>,
        radius: f64,
        tie_break: DVector<N>,
    ) -> Option<Nearest<N>> {
        let mut nearest: Option<Nearest<N>> = None;
        self.visit_near(point, radius, |facet| {
            let candidate = facet.nearest(point, tie_break);
            if nearest
                .as_ref()
                .is_none_or(|it| candidate.distance < it.distance)
            {
                nearest = Some(candidate);
            }
        });
        nearest
    }

    /// How much of the layer the centre of a shape goes through, until the shape is out of it.
    pub fn thickness(&self, shape: &Convex<N>, line: Line<N>, swing: f64) -> f64 {
        if self.wall.is_convex() {
            return line.length_inside(&self.wall.facet(0));
        }
        let range = self.range(line) + shape.bounding_radius_from(line.origin);
        let length = self.exit(shape, line.direction * range, swing) * range;
        let mut thickness = 0.0;
        let mut reached = 0.0;
        for crossing in self.crossings(line, 0.0) {
            if crossing.distance > length {
                break;
            }
            if crossing.distance > reached
                && crossing.outward < 0
                && let Some(out) = self.way_out(line, crossing.next_start(line), -crossing.outward)
            {
                thickness += out - crossing.distance;
                reached = out;
            }
        }
        thickness
    }

    /// The fraction of a shape's move at which it last touches the facets that `here` overlaps.
    fn last_contact(&self, here: &Convex<N>, shape: &Convex<N>, delta: DVector<N>) -> f64 {
        let centre = here.core.centre();
        let mut last = 0f64;
        self.visit_near(centre, here.bounding_radius_from(centre), |facet| {
            if here.overlaps(facet)
                && let Some(hit) = shape.last_contact(delta, facet)
            {
                last = last.max(hit.fraction);
            }
        });
        last
    }

    fn visit_near(&self, centre: DVector<N>, radius: f64, mut visit: impl FnMut(&Convex<N>)) {
        let ball = BallCast {
            from: centre,
            delta: DVector::default(),
            radius,
        };
        self.wall.cast(self.instruction_set, ball, 1.0, |facet, _| {
            if self.wall.surface(facet) == self.surface {
                visit(&self.wall.facet(facet));
            }
            1.0
        });
    }

    /// The distance along a line at which it comes out, if it is inside at `start`.
    fn far_side(&self, line: Line<N>, start: f64) -> Option<f64> {
        let out = self.way_out(line, start, 1)?;
        let backward = Line {
            origin: line.at(start),
            direction: -line.direction,
        };
        self.way_out(backward, 0.0, 1).and(Some(out))
    }

    /// The distance along a line at which it has left the solids that it is in at `start`.
    fn way_out(&self, line: Line<N>, start: f64, mut depth: i32) -> Option<f64> {
        let out = self.crossings(line, start).find(|crossing| {
            depth -= crossing.outward;
            depth <= 0
        });
        out.map(|crossing| crossing.distance)
    }

    /// In order, from a distance along the line.
    fn crossings(&self, line: Line<N>, start: f64) -> impl Iterator<Item = Crossing> {
        let first = self.first_crossing(line, start);
        let next = move |last: &Crossing| self.first_crossing(line, last.next_start(line));
        std::iter::successors(first, next).take(MOST_FACETS)
    }

    fn first_crossing(&self, line: Line<N>, start: f64) -> Option<Crossing> {
        let range = self.range(line);
        // A line along the seam between two facets would count them both.
        let aside =
            Vector(std::array::from_fn(|axis| OFF_SEAM[axis])).reject_from_unit(line.direction);
        let ray = BallCast {
            from: line.at(start) + aside * slop(line.origin),
            delta: line.direction * range,
            radius: 0.0,
        };
        let mut first = f64::INFINITY;
        self.visit_crossed(ray, 1.0, |fraction, _| {
            first = first.min(fraction);
            first
        });
        if first > 1.0 {
            return None;
        }
        let distance = start + first * range;
        let flush = first + slop(line.at(distance)) / range;
        let mut outward = 0;
        self.visit_crossed(ray, flush, |fraction, faces_away| {
            if fraction <= flush {
                outward += if faces_away != self.is_inside_out {
                    1
                } else {
                    -1
                };
            }
            flush
        });
        Some(Crossing { distance, outward })
    }

    /// `visit` is told where a ray crosses a facet and whether that faces away. It returns the
    /// fraction beyond which nothing matters.
    fn visit_crossed(
        &self,
        ray: BallCast<N>,
        mut limit: f64,
        mut visit: impl FnMut(f64, bool) -> f64,
    ) {
        self.wall
            .cast(self.instruction_set, ray, limit, |number, _| {
                let facet = self.wall.facet(number);
                if self.wall.surface(number) == self.surface
                    && let Some(hit) = Convex::ball(ray.from, 0.0).sweep(ray.delta, &facet)
                {
                    limit = visit(
                        hit.fraction,
                        facet.core.winding_normal().dot(ray.delta) > 0.0,
                    );
                }
                limit
            });
    }

    /// A distance along a line that is beyond the whole wall.
    fn range(&self, line: Line<N>) -> f64 {
        let bounds = self.wall.bounds;
        (bounds.min.to_f64() - line.origin).length() + f64::from(bounds.size().length()) + 1.0
    }
}
