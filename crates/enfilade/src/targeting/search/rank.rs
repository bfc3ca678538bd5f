//! The quick tests of one body, and the order of those that pass.

use std::cmp::Ordering;

use super::Search;
use crate::collision::BodyState;
use crate::defs::Strategy;
use crate::geometry::Convex;
use crate::handle::BodyHandle;
use crate::math::{DVector, Random, Rotation, Vector};
use crate::tag::Tag;
use crate::targeting::Candidate;

/// A body that has passed every test but sight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<const N: usize> {
    pub body: BodyHandle,
    /// To its surface.
    pub(super) distance: f32,
    /// Its centre, or if that is outside the cone, a point of it on the cone's edge.
    pub sight_point: DVector<N>,
    pub(super) weight: f32,
    /// From the cone's axis to its centre, in degrees. It is 0 if the cone holds everything.
    pub(super) angle: f32,
}

impl<const N: usize> Ranked<N> {
    #[inline]
    pub(super) fn better_first(&self, other: &Self) -> Ordering {
        let heavier = other.weight.total_cmp(&self.weight);
        let nearer = self.distance.total_cmp(&other.distance);
        heavier.then(nearer).then(self.body.cmp(&other.body))
    }
}

impl<const N: usize> Search<'_, N> {
    /// Gives a candidate its angle, even if the cone holds everything.
    #[inline]
    pub(super) fn measure_angle(&self, ranked: &mut Ranked<N>) {
        let query = &self.query;
        if query.cone >= 180.0 {
            let offset = ranked.sight_point.to_f32() - query.origin;
            ranked.angle = query.axis.angle_between(offset);
        }
    }

    /// The quick tests, which are all but sight. `radius` is no more than the query's range.
    #[inline(always)]
    pub(super) fn rank(
        &self,
        handle: BodyHandle,
        body: &BodyState<N>,
        radius: f32,
    ) -> Option<Ranked<N>> {
        let query = &self.query;
        let is_in_set = match query.set {
            Some(set) => body.sets().contains(&set),
            None => body.is_default_target(),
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
}
