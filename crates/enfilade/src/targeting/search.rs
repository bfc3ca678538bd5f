//! The search for a target.
//!
//! One chain of tests says whether a body is a valid target: filter, range, cone, strategy and
//! sight. A tracker keeps its target for as long as that passes them, and otherwise takes the best
//! body that does.

use std::cmp::Ordering;

use super::{Candidate, SightCache, Strategies};
use crate::collision::{BodyState, Filter, Queries, Sight};
use crate::defs::Strategy;
use crate::geometry::Convex;
use crate::handle::BodyHandle;
use crate::math::{DVector, Random, Rotation, Vector};
use crate::tag::Tag;

/// Assisted aim takes candidates within this many degrees of each other as equally well lined up.
const NEAR_TIE: f32 = 1.5;
/// A search for the nearest that finds nothing widens by this factor.
const WIDENING: f32 = 3.0;

/// What a gun or a projectile is looking for.
#[derive(Clone, Copy)]
pub(crate) struct TargetQuery<'a, const N: usize> {
    pub origin: Vector<N>,
    /// The unit vector in the middle of the cone.
    pub axis: Vector<N>,
    /// The cone's half angle, in degrees.
    pub cone: f32,
    pub range: f32,
    pub min_range: f32,
    /// With no set, projectiles and scenery are not candidates.
    pub set: Option<Tag>,
    pub filter: Filter,
    /// The body's centre must be in a straight line of sight.
    pub needs_sight: bool,
    pub strategy: Strategy,
    pub strategy_state: &'a [u8],
    pub random_key: u64,
}

/// A body that has passed every test but sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<const N: usize> {
    pub body: BodyHandle,
    /// To its surface.
    distance: f32,
    /// Its centre, or if that is outside the cone, a point of it on the cone's edge.
    pub sight_point: DVector<N>,
    weight: f32,
    /// From the cone's axis to its centre, in degrees.
    angle: f32,
}

/// Memory for a search, to be used again.
#[derive(Default)]
pub(crate) struct Candidates<const N: usize>(Vec<Ranked<N>>);

pub(crate) struct Search<'a, const N: usize> {
    pub queries: &'a Queries<'a, N>,
    pub strategies: &'a Strategies<N>,
    pub query: TargetQuery<'a, N>,
}

impl<const N: usize> Search<'_, N> {
    /// A body that passes every test but sight. A tracker that has it may keep it.
    #[inline(always)]
    pub fn consider(&self, handle: BodyHandle) -> Option<Ranked<N>> {
        let body = self.queries.bodies.hittable(handle)?;
        self.rank(handle, body, self.query.range)
    }

    /// The best valid target, for a tracker that flies at its centre. `approve` has the last word
    /// on each, and what it gives is passed on.
    pub fn find_best<T>(
        &self,
        candidates: &mut Candidates<N>,
        sight: &mut SightCache<N>,
        approve: impl Fn(BodyHandle) -> Option<T>,
    ) -> Option<(BodyHandle, T)> {
        self.find_best_by(candidates, |ranked| {
            let approval = approve(ranked.body)?;
            self.sees(ranked, sight).then_some((ranked.body, approval))
        })
    }

    /// What `confirm` gives for the best candidate that it accepts. It must test sight itself.
    #[inline(never)]
    pub fn find_best_by<T>(
        &self,
        candidates: &mut Candidates<N>,
        mut confirm: impl FnMut(&Ranked<N>) -> Option<T>,
    ) -> Option<T> {
        let bodies = self.queries.bodies;
        let range = self.query.range;
        // The nearest of those nearby is the nearest of all, so most searches never look far.
        let mut radius = match self.query.strategy {
            Strategy::Nearest => bodies.cheap_search_radius().min(range),
            _ => range,
        };
        let mut searched_radius = -1.0;
        loop {
            let found = self.gather(radius, candidates);
            found.sort_unstable_by(better_first);
            let untried = found
                .iter()
                .filter(|ranked| ranked.distance > searched_radius);
            let best = self.first_confirmed(untried, &mut confirm);
            if best.is_some() || radius >= range {
                return best;
            }
            searched_radius = radius;
            let wider = WIDENING * radius;
            radius = if bodies.grid().is_scan_cheaper(wider) {
                range
            } else {
                range.min(wider)
            };
        }
    }

    /// The valid target that is nearest to the cone's axis. Among near ties the current one stays,
    /// and otherwise weight decides.
    #[inline(never)]
    pub fn find_best_aligned<T>(
        &self,
        current: Option<BodyHandle>,
        candidates: &mut Candidates<N>,
        mut confirm: impl FnMut(&Ranked<N>) -> Option<T>,
    ) -> Option<T> {
        let query = &self.query;
        let found = self.gather(query.range, candidates);
        if query.cone >= 180.0 {
            // A cone that holds everything needed no angles.
            for ranked in found.iter_mut() {
                ranked.angle = query
                    .axis
                    .angle_between(ranked.sight_point.to_f32() - query.origin);
            }
        }
        found.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle).then(a.body.cmp(&b.body)));
        let first = self.first_confirmed(0..found.len(), |index| {
            confirm(&found[index]).map(|_| index)
        })?;
        let widest_tie = found[first].angle + NEAR_TIE;
        let end = found.partition_point(|ranked| ranked.angle <= widest_tie);

        let ties = &mut found[first..end];
        let is_current = |ranked: &Ranked<N>| Some(ranked.body) == current;
        ties.sort_unstable_by(|a, b| is_current(b).cmp(&is_current(a)).then(better_first(a, b)));
        self.first_confirmed(ties.iter(), confirm)
    }

    /// What `confirm` gives for the first candidate that it accepts.
    ///
    /// A line of sight that the host has yet to be asked about counts as clear, for now. Some later
    /// candidates are then tried too, so that the same round asks about them.
    #[inline(always)]
    fn first_confirmed<C, T>(
        &self,
        mut candidates: impl Iterator<Item = C>,
        mut confirm: impl FnMut(C) -> Option<T>,
    ) -> Option<T> {
        let unanswered_before = self.queries.unanswered_count();
        let first = candidates.find_map(&mut confirm)?;
        if let Some(host) = self.queries.host
            && host.unanswered_count() != unanswered_before
        {
            for candidate in candidates.take(host.spare_guesses()) {
                confirm(candidate);
            }
        }
        Some(first)
    }

    /// The candidates within a radius, in no set order.
    fn gather<'c>(&self, radius: f32, candidates: &'c mut Candidates<N>) -> &'c mut [Ranked<N>] {
        let bodies = self.queries.bodies;
        let found = &mut candidates.0;
        found.clear();
        bodies.visit_near(self.query.origin, radius, |slot| {
            if let Some((handle, body)) = bodies.hittable_at(slot) {
                found.extend(self.rank(handle, body, radius));
            }
        });
        found
    }

    /// The quick tests, which are all but sight. `radius` is no more than the query's range.
    #[inline(always)]
    fn rank(&self, handle: BodyHandle, body: &BodyState<N>, radius: f32) -> Option<Ranked<N>> {
        let query = &self.query;
        let is_in_set = match query.set {
            Some(set) => body.sets().contains(&set),
            None => body.proxy_of.is_none() && !body.is_scenery(),
        };
        // A body that has been destroyed at this very instant can still be hit.
        if !is_in_set || body.health == 0.0 || !query.filter.accepts(handle, body) {
            return None;
        }

        let bodies = self.queries.bodies;
        let origin = query.origin.to_f64();
        let fraction = self.queries.cx.timing.fraction();
        let distance = bodies.distance(handle, body, origin, fraction)? as f32;
        if distance > radius || distance < query.min_range {
            return None;
        }

        let mut sight_point = bodies.aim_point(handle, body, fraction).to_f64();
        let mut angle = 0.0;
        if query.cone < 180.0 {
            let offset = (sight_point - origin).to_f32();
            angle = query.axis.angle_between(offset);
            if angle > query.cone && distance > 0.0 {
                sight_point = self.point_on_cone_edge(handle, body, offset)?;
            }
        }
        let weight = self.weigh(handle, body, distance)?;
        Some(Ranked {
            body: handle,
            distance,
            sight_point,
            weight,
            angle,
        })
    }

    /// With its centre outside the cone, a body is partly inside if it crosses the nearest edge.
    #[inline(never)]
    fn point_on_cone_edge(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        offset: Vector<N>,
    ) -> Option<DVector<N>> {
        let query = &self.query;
        let bodies = self.queries.bodies;
        let hinge = query.axis.cross(offset).unit_or(Rotation::<N>::YAW_AXIS);
        let edge = Rotation::about_unit_axis(hinge, query.cone)
            .apply(query.axis)
            .to_f64();
        let past_body = offset.length() + 2.0 * bodies.motion(handle).bounding_radius;
        let delta = edge * query.range.min(past_body).into();
        let ray = Convex::ball(query.origin.to_f64(), 0.0);
        let first = bodies
            .shapes(handle, body)
            .filter_map(|(_, part)| {
                ray.sweep(delta, &part.convex_at(self.queries.cx.timing.fraction()))
            })
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))?;
        Some(first.point)
    }

    /// `None` if a custom strategy skips the body.
    #[inline(always)]
    fn weigh(&self, handle: BodyHandle, body: &BodyState<N>, distance: f32) -> Option<f32> {
        match self.query.strategy {
            Strategy::Nearest => Some(-distance),
            Strategy::Random => Some(self.random_for(handle)),
            Strategy::Weakest => Some(-body.health),
            Strategy::Strongest => Some(body.health),
            Strategy::Priority => Some(body.priority),
            Strategy::Custom(name) => self.weigh_custom(name, handle, body, distance),
        }
    }

    #[inline(never)]
    fn weigh_custom(
        &self,
        name: Tag,
        handle: BodyHandle,
        body: &BodyState<N>,
        distance: f32,
    ) -> Option<f32> {
        let candidate = Candidate {
            target: body.as_target(handle),
            position: self
                .queries
                .bodies
                .position(handle, self.queries.cx.timing.fraction()),
            velocity: self.queries.velocity_of(handle),
            distance,
            health: body.health,
            priority: body.priority,
            user: body.user,
            random: self.random_for(handle),
        };
        let weight = self
            .strategies
            .get(name)?
            .weight(&candidate, self.query.strategy_state)?;
        (!weight.is_nan()).then_some(weight)
    }

    #[inline]
    fn random_for(&self, handle: BodyHandle) -> f32 {
        Random::new(
            self.queries.cx.settings.seed,
            self.query.random_key,
            handle.to_bits(),
        )
        .next_f32()
    }

    fn sees(&self, ranked: &Ranked<N>, cache: &mut SightCache<N>) -> bool {
        let query = &self.query;
        if !query.needs_sight {
            return true;
        }
        // A tracker sees through its own body and its team, as its shots pass through them.
        let blockers = Filter {
            ignore: Some(ranked.body),
            ..query.filter
        };
        let path = [query.origin.to_f64(), ranked.sight_point];
        cache.is_clear(&Sight::new(self.queries, &path, blockers))
    }
}

fn better_first<const N: usize>(a: &Ranked<N>, b: &Ranked<N>) -> Ordering {
    let heavier = b.weight.total_cmp(&a.weight);
    let nearer = a.distance.total_cmp(&b.distance);
    heavier.then(nearer).then(a.body.cmp(&b.body))
}
