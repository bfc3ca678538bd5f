//! Finds a part of a body that a shot or a splash can get to.
//!
//! A [`Sight`] says what stands in the way of one point. The search for a point that nothing hides
//! is in `exposure`.

mod exposure;
mod hull;
mod reach;

pub(crate) use self::hull::Hull;
pub(crate) use self::reach::Reach;
use super::{BodyType, Filter, Host, Queries, Query};
use crate::geometry::{BallCast, Convex, RoundedBox, slop, stop_short};
use crate::math::DVector;

/// The way from an eye to a body, which may be straight or an arc.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a, const N: usize> {
    pub queries: &'a Queries<'a, N>,
    /// At least two points, from the eye to some point of the body. The way to any other point of
    /// the body is this one, sheared.
    pub path: &'a [DVector<N>],
    /// The solid bodies that stand in the way. Its mask picks the walls too.
    pub blockers: Filter,
    pub hull: Option<Hull<'a, N>>,
    /// Of the ball that has to get through.
    pub radius: f64,
    /// For this far from the eye, only the middle of that ball has to.
    pub barrel: f64,
    /// How far the body moves before the ball arrives.
    pub lead: DVector<N>,
    /// Points further than this from the eye are out of reach.
    pub reach: f64,
    /// An obstacle that holds the eye, as a bush can, hides only what is outside it.
    pub sees_inside: bool,
}

/// What stands in the way of a point.
#[derive(Clone, Copy)]
enum Obstacle<const N: usize> {
    /// A facet of a wall, or a part of a solid body.
    Shape(Convex<N>),
    /// Something of the host's, whose shape is not known.
    Host,
    /// The host has yet to say.
    Unanswered,
}

/// One straight stretch of a path.
#[derive(Clone, Copy)]
struct Stretch<const N: usize> {
    cast: BallCast<N>,
    /// The fraction of it that is within the barrel.
    in_barrel: f64,
    sees_inside: bool,
}

impl<const N: usize> Stretch<N> {
    fn is_blocked_by(&self, shape: &Convex<N>) -> bool {
        let BallCast {
            from,
            delta,
            radius,
        } = self.cast;
        let Some(hit) = Convex::ball(from, radius).sweep(delta, shape) else {
            return false;
        };
        if hit.initial_overlap && self.sees_inside {
            return !Convex::ball(from + delta, 0.0).overlaps(shape);
        }
        // A gun may stand nearer to the ground than its shell is wide.
        let is_beside_gun = radius > 0.0 && hit.fraction <= self.in_barrel;
        !is_beside_gun || Convex::ball(from, 0.0).sweep(delta, shape).is_some()
    }
}

impl<'a, const N: usize> Sight<'a, N> {
    /// For a point with no size, which gets there at once.
    pub fn new(queries: &'a Queries<'a, N>, path: &'a [DVector<N>], blockers: Filter) -> Self {
        Self {
            queries,
            path,
            blockers,
            hull: None,
            radius: 0.0,
            barrel: 0.0,
            lead: DVector::default(),
            reach: f64::INFINITY,
            sees_inside: false,
        }
    }

    fn eye(&self) -> DVector<N> {
        self.path[0]
    }

    fn end(&self) -> DVector<N> {
        self.path[self.path.len() - 1]
    }

    /// Whether nothing is in the way of the end of the path.
    pub fn is_clear(&self) -> bool {
        let obstacle = self.obstacle(self.end(), None);
        matches!(obstacle, None | Some(Obstacle::Unanswered))
    }

    /// As [`is_clear`](Self::is_clear), for a path that is known to meet none of our own walls.
    pub fn is_clear_of_solids(&self) -> bool {
        let mut stretches = self.stretches(self.end(), None);
        stretches.all(|stretch| {
            self.solid_in(&stretch).is_none()
                && !matches!(self.ask_host(&stretch), Some(Obstacle::Host))
        })
    }

    /// The way to a point. It ends early where it enters `part`.
    fn stretches(
        &self,
        point: DVector<N>,
        part: Option<&Convex<N>>,
    ) -> impl Iterator<Item = Stretch<N>> {
        let count = self.path.len() - 1;
        let shear = (point - self.end()) / count as f64;
        let mut has_arrived = false;
        let mut barrel_left = self.barrel;
        (0..count).map_while(move |index| {
            if has_arrived {
                return None;
            }
            let from = self.path[index] + shear * index as f64;
            let mut to = self.path[index + 1] + shear * (index + 1) as f64;
            let entry =
                part.and_then(|part| Convex::ball(from, self.radius).sweep(to - from, part));
            if let Some(entry) = entry {
                has_arrived = true;
                // It goes a little way in, as a body that only rests against the far side of a
                // thin wall is behind it.
                let inside = entry.fraction + 12.0 * slop(to) / (to - from).length();
                to = from.lerp(to, inside.min(1.0));
            } else if index + 1 == count {
                to = stop_short(from, to);
            }
            let length = (to - from).length();
            let in_barrel = if barrel_left > 0.0 {
                barrel_left / length
            } else {
                0.0
            };
            barrel_left -= length;
            let cast = BallCast {
                from,
                delta: to - from,
                radius: self.radius,
            };
            Some(Stretch {
                cast,
                in_barrel,
                sees_inside: self.sees_inside,
            })
        })
    }

    /// Something that is in the way of a point, if anything is.
    fn obstacle(&self, point: DVector<N>, part: Option<&Convex<N>>) -> Option<Obstacle<N>> {
        let own = self
            .stretches(point, part)
            .find_map(|stretch| self.wall_in(&stretch).or_else(|| self.solid_in(&stretch)));
        if let Some(shape) = own {
            return Some(Obstacle::Shape(shape));
        }
        self.queries.host?;
        // Every stretch is asked about in the same round.
        let mut obstacle = None;
        for stretch in self.stretches(point, part) {
            match self.ask_host(&stretch) {
                Some(Obstacle::Host) => return Some(Obstacle::Host),
                answer => obstacle = obstacle.or(answer),
            }
        }
        obstacle
    }

    fn wall_in(&self, stretch: &Stretch<N>) -> Option<Convex<N>> {
        let set = self.queries.cx.options.instruction_set;
        // The first in the order of handles, as the order of visits depends on the index.
        let mut first = None;
        let walls = self.queries.walls;
        walls.visit_facets(
            set,
            stretch.cast,
            self.blockers.mask,
            |wall, facet, shape| {
                let is_earlier = first.is_none_or(|(key, _)| (wall, facet) < key);
                if is_earlier && stretch.is_blocked_by(shape) {
                    first = Some(((wall, facet), *shape));
                }
                1.0
            },
        );
        first.map(|(_, shape)| shape)
    }

    fn solid_in(&self, stretch: &Stretch<N>) -> Option<Convex<N>> {
        let bodies = self.queries.bodies;
        if !bodies.has_solids() {
            return None;
        }
        let fraction = self.queries.cx.timing.fraction();
        let BallCast {
            from,
            delta,
            radius,
        } = stretch.cast;
        let mut first = None;
        let to = (from + delta).to_f32();
        bodies.visit_along(from.to_f32(), to, radius as f32, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot)
                && body.body_type == BodyType::Solid
                && self.blockers.accepts(handle, body)
                && first.is_none_or(|(other, _)| slot < other)
                && let Some(shape) = bodies
                    .shapes(handle, body)
                    .map(|(_, part)| part.convex_at(fraction))
                    .find(|shape| stretch.is_blocked_by(shape))
            {
                first = Some((slot, shape));
            }
            1.0
        });
        first
            .map(|(_, shape)| shape)
            .or_else(|| self.hull?.part_in(stretch.cast))
    }

    fn ask_host(&self, stretch: &Stretch<N>) -> Option<Obstacle<N>> {
        let host = self.queries.host?;
        let BallCast {
            from,
            delta,
            radius,
        } = stretch.cast;
        let ray = Query::ray(from.to_f32(), (from + delta).to_f32(), self.blockers.mask);
        let ball = Query {
            shape: RoundedBox::<N>::ball(radius as f32).to_shape(),
            ..ray
        };
        let unanswered_before = host.unanswered_count();
        let is_blocked = host.cast(ball).is_some_and(|hit| {
            let is_beside_gun = radius > 0.0 && hit.cast.fraction <= stretch.in_barrel;
            !is_beside_gun || host.cast(ray).is_some()
        });
        if is_blocked {
            return Some(Obstacle::Host);
        }
        (host.unanswered_count() != unanswered_before).then_some(Obstacle::Unanswered)
    }
}

impl<const N: usize> Queries<'_, N> {
    /// Whether there is anything that could stand in the way of a line.
    #[inline(always)]
    pub fn has_obstacles(&self) -> bool {
        !self.walls.is_empty() || self.has_obstacles_besides_walls()
    }

    #[inline(always)]
    pub fn has_obstacles_besides_walls(&self) -> bool {
        self.bodies.has_solids() || self.host.is_some()
    }

    /// How many queries the host has yet to answer, in this attempt at the tick.
    pub fn unanswered_count(&self) -> usize {
        self.host.map_or(0, Host::unanswered_count)
    }
}
