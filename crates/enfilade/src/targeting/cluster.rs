//! What a search needs to know of some bodies to pass over them all at once.

use super::{TargetQuery, Tracks};
use crate::collision::{BodyType, Queries};
use crate::defs::Strategy;
use crate::geometry::{Bounds, slop};
use crate::math::{Real, Vector};
use crate::tag::Tag;

/// The bit of [`Cluster::sets`] for the bodies that a search with no set considers.
const NO_SET: u64 = 1;

/// Limits that hold for each of some bodies, all through the tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cluster<const N: usize> {
    /// Around all their shapes.
    pub bounds: Bounds<N>,
    /// The greatest bounding radius.
    pub radius: f32,
    /// The greatest speed.
    pub speed: f32,
    /// The greatest acceleration that a gun would lead one by.
    pub acceleration: f32,
    least_health: f32,
    most_health: f32,
    most_priority: f32,
    layers: u32,
    /// A bit for each set that any is in. Sets may share a bit. It is zero if there are no bodies.
    sets: u64,
    /// The team, if they are all on one.
    team: Option<Tag>,
}

impl<const N: usize> Cluster<N> {
    pub(super) const EMPTY: Self = Self {
        bounds: Bounds::EMPTY,
        radius: 0.0,
        speed: 0.0,
        acceleration: 0.0,
        least_health: f32::INFINITY,
        most_health: 0.0,
        most_priority: f32::NEG_INFINITY,
        layers: 0,
        sets: 0,
        team: None,
    };

    /// That of the body in a slot. It is empty unless some search could take that body.
    #[inline]
    pub(super) fn of(slot: u32, queries: &Queries<'_, N>, tracks: Option<&Tracks<N>>) -> Self {
        let Some((handle, body)) = queries.bodies.hittable_at(slot) else {
            return Self::EMPTY;
        };
        let mut sets = if body.is_default_target() { NO_SET } else { 0 };
        for &set in body.sets() {
            sets |= bit_of(set);
        }
        if sets == 0 {
            return Self::EMPTY;
        }
        let motion = queries.bodies.motion(handle);
        let path = Bounds::from_points([motion.from, motion.to]);
        let furthest = path.min.max_abs().exact_max(path.max.max_abs()) + motion.bounding_radius;
        let rounding = slop(Vector([f64::from(furthest)])) as f32;
        let curving = tracks.filter(|tracks| tracks.may_curve(handle) || body.proxy_of.is_some());
        Self {
            bounds: path.expanded(motion.bounding_radius + 2.0 * rounding),
            radius: motion.bounding_radius,
            speed: queries.velocity_of(handle).length(),
            acceleration: curving.map_or(0.0, |tracks| tracks.acceleration(handle, queries)),
            least_health: body.health,
            most_health: body.health,
            most_priority: body.priority,
            layers: body.layers,
            sets,
            // A sensor takes no side.
            team: body.team.filter(|_| body.body_type != BodyType::Sensor),
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.sets == 0
    }

    #[inline]
    pub(super) fn union(self, other: &Self) -> Self {
        let team = if self.is_empty() {
            other.team
        } else {
            self.team
                .filter(|_| other.is_empty() || other.team == self.team)
        };
        Self {
            bounds: self.bounds.union(other.bounds),
            radius: self.radius.exact_max(other.radius),
            speed: self.speed.exact_max(other.speed),
            acceleration: self.acceleration.exact_max(other.acceleration),
            least_health: self.least_health.exact_min(other.least_health),
            most_health: self.most_health.exact_max(other.most_health),
            most_priority: self.most_priority.exact_max(other.most_priority),
            layers: self.layers | other.layers,
            sets: self.sets | other.sets,
            team,
        }
    }

    /// False only if a query's set or filter leaves out every body.
    #[inline]
    pub(super) fn may_match(&self, query: &TargetQuery<'_, N>) -> bool {
        let filter = &query.filter;
        let spares_team = filter.team.is_some() && !filter.friendly_fire && !filter.self_hits;
        self.sets & query.set.map_or(NO_SET, bit_of) != 0
            && self.layers & filter.mask != 0
            && !(spares_team && self.team == filter.team)
    }

    /// No body's surface is nearer to a point than this.
    #[inline]
    pub fn distance_from(&self, point: Vector<N>) -> f32 {
        let nearest = point.max(self.bounds.min).min(self.bounds.max);
        0.9999 * nearest.distance(point)
    }

    /// No body weighs more than this, if none is nearer than `distance`.
    #[inline]
    pub(super) fn most_weight(&self, strategy: Strategy, distance: f32) -> f32 {
        let weight = match strategy {
            Strategy::Nearest => -distance,
            Strategy::Weakest => -self.least_health,
            Strategy::Strongest => self.most_health,
            Strategy::Priority => self.most_priority,
            Strategy::Random | Strategy::Custom(_) => f32::INFINITY,
        };
        // Negative zero would be ordered below zero.
        weight + 0.0
    }
}

#[inline]
fn bit_of(set: Tag) -> u64 {
    2 << (set.to_bits() % 63)
}
