//! Where a shot comes out of a wall that it is passing through, and how thick the wall is there.
//!
//! A polyline or mesh has no inside of its own, so one is inferred. A point is inside if a line
//! through it leaves by a facet of the same surface in both directions. Facets that pair up on the
//! way are skipped, so solids that touch or overlap count as one.

use super::WallState;
use crate::geometry::{BallCast, CastHit, Convex, slop};
use crate::math::{DVector, InstructionSet};
use crate::tag::Tag;

/// No search goes through more facets than this. Beyond them, the mesh counts as sheets.
const MOST_FACETS: usize = 64;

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
    /// 1 on the way out, −1 on the way in, and 0 where two solids are flush.
    outward: i32,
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
        let is_flipped = crossings.next() == Some(1) && crossings.sum::<i32>() < 0;
        Self {
            is_inside_out: self.is_inside_out != is_flipped,
            ..self
        }
    }

    /// The last contact of a shape that is in the layer, as it moves by `delta`. Its fraction is 1
    /// if the shape is still in it at the end. `None` if the shape is out already.
    pub fn exit(&self, shape: &Convex<N>, delta: DVector<N>) -> Option<CastHit<N>> {
        if self.wall.is_convex() {
            return shape.last_contact(delta, &self.wall.facet(0));
        }
        let line = Line {
            origin: shape.core.centre(),
            direction: delta / delta.length(),
        };
        let mut exit: Option<CastHit<N>> = None;
        for _ in 0..MOST_FACETS {
            let fraction = exit.map_or(0.0, |exit| exit.fraction);
            if fraction == 1.0 {
                break;
            }
            let next = self
                .last_of_facets_at(fraction, shape, delta)
                .or_else(|| self.far_side(line, fraction, delta.length()));
            if next.is_none() {
                break;
            }
            exit = next;
        }
        exit
    }

    /// How much of the layer the centre of a shape goes through, until the shape is out of it.
    pub fn thickness(&self, shape: &Convex<N>, line: Line<N>) -> f64 {
        if self.wall.is_convex() {
            return line.length_inside(&self.wall.facet(0));
        }
        let range = self.range(line) + shape.bounding_radius_from(line.origin);
        let exit = self.exit(shape, line.direction * range);
        let length = exit.map_or(0.0, |exit| exit.fraction * range);
        let mut thickness = 0.0;
        let mut reached = 0.0;
        for crossing in self.crossings(line, 0.0) {
            if crossing.distance > length {
                break;
            }
            if crossing.distance > reached
                && crossing.outward < 0
                && let Some(out) = self.way_out(line, crossing.distance + slop(line.origin))
            {
                thickness += out - crossing.distance;
                reached = out;
            }
        }
        thickness
    }

    /// The last contact, after `fraction` of its move, with the facets that a shape touches then.
    fn last_of_facets_at(
        &self,
        fraction: f64,
        shape: &Convex<N>,
        delta: DVector<N>,
    ) -> Option<CastHit<N>> {
        let here = shape.moved(delta * fraction);
        let ball = BallCast {
            from: here.core.centre(),
            delta: DVector::default(),
            radius: here.bounding_radius_from(here.core.centre()),
        };
        let mut last: Option<(CastHit<N>, u32)> = None;
        self.wall
            .cast(self.instruction_set, ball, 1.0, |number, _| {
                let facet = self.wall.facet(number);
                if self.wall.surface(number) == self.surface
                    && here.overlaps(&facet)
                    && let Some(hit) = shape.last_contact(delta, &facet)
                    && hit.fraction > fraction
                    && last
                        .is_none_or(|(last, other)| (hit.fraction, number) > (last.fraction, other))
                {
                    last = Some((hit, number));
                }
                1.0
            });
        last.map(|(hit, _)| hit)
    }

    /// Where a move of some length along a line comes out, if it is inside at `fraction`.
    fn far_side(&self, line: Line<N>, fraction: f64, length: f64) -> Option<CastHit<N>> {
        let out = self.way_out(line, fraction * length)?;
        let backward = Line {
            origin: line.at(fraction * length),
            direction: -line.direction,
        };
        self.way_out(backward, 0.0)?;
        Some(CastHit {
            fraction: (out / length).min(1.0),
            point: line.at(out),
            normal: line.direction,
            initial_overlap: false,
        })
    }

    /// The distance along a line at which it has left once more than it has entered since `start`.
    fn way_out(&self, line: Line<N>, start: f64) -> Option<f64> {
        let mut balance = 0;
        let out = self.crossings(line, start).find(|crossing| {
            balance += crossing.outward;
            balance > 0
        });
        out.map(|crossing| crossing.distance)
    }

    /// In order, from a distance along the line.
    fn crossings(&self, line: Line<N>, start: f64) -> impl Iterator<Item = Crossing> {
        let first = self.first_crossing(line, start);
        let next = move |last: &Crossing| {
            self.first_crossing(line, last.distance + 2.0 * slop(line.at(last.distance)))
        };
        std::iter::successors(first, next).take(MOST_FACETS)
    }

    fn first_crossing(&self, line: Line<N>, start: f64) -> Option<Crossing> {
        let range = self.range(line);
        let ray = BallCast {
            from: line.at(start),
            delta: line.direction * range,
            radius: 0.0,
        };
        let flush = |fraction: f64| fraction + slop(line.at(start + fraction * range)) / range;
        // The fractions at which it first goes in, and first goes out.
        let mut firsts = [f64::INFINITY; 2];
        self.wall.cast(self.instruction_set, ray, 1.0, |number, _| {
            let facet = self.wall.facet(number);
            if self.wall.surface(number) == self.surface
                && let Some(hit) = Convex::ball(ray.from, 0.0).sweep(ray.delta, &facet)
            {
                let faces_away = facet.core.winding_normal().dot(line.direction) > 0.0;
                let first = &mut firsts[usize::from(faces_away != self.is_inside_out)];
                *first = first.min(hit.fraction);
            }
            flush(firsts[0].min(firsts[1]).min(1.0))
        });
        let fraction = firsts[0].min(firsts[1]);
        if fraction > 1.0 {
            return None;
        }
        let [goes_in, goes_out] = firsts.map(|first| i32::from(first <= flush(fraction)));
        Some(Crossing {
            distance: start + fraction * range,
            outward: goes_out - goes_in,
        })
    }

    /// A distance along a line that is beyond the whole wall.
    fn range(&self, line: Line<N>) -> f64 {
        let bounds = self.wall.bounds;
        (bounds.min.to_f64() - line.origin).length() + f64::from(bounds.size().length()) + 1.0
    }
}
