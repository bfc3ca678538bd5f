//! Finds and keeps targets, for guns and for projectiles.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

use super::sight::Sight;
use crate::geometry::Convex;
use crate::handle::Handle;
use crate::level::{BodyState, Role};
use crate::math::{DVector, Random};
use crate::{BodyHandle, Rotation, Tag, Target, Vector, World};

/// How a tracker weights its candidates. It takes the heaviest; of equals, the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Strategy {
    /// By distance to the surface.
    #[default]
    Nearest,
    /// Any, with equal chance.
    Random,
    /// The least health.
    Weakest,
    /// The most health.
    Strongest,
    /// The highest priority, which the game sets on bodies.
    Priority,
    /// The [`TargetStrategy`] that was registered under this name.
    Custom(Tag),
}

/// Something that a tracker could take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<const N: usize> {
    /// What it is.
    pub target: Target,
    /// Where it is.
    pub position: Vector<N>,
    /// How fast it is going.
    pub velocity: Vector<N>,
    /// From the tracker to its surface.
    pub distance: f32,
    /// Infinite if it is indestructible.
    pub health: f32,
    /// As the game has set it.
    pub priority: f32,
    /// Its user value.
    pub user: u64,
    /// From 0 to 1, drawn for this candidate and this choice.
    pub random: f32,
}

/// A strategy in code. Its answer must follow from its arguments alone, or rollback and replays break.
pub trait TargetStrategy<const N: usize>: Send + Sync {
    /// The candidate's weight, or `None` to pass it over. `state` is the gun's
    /// [`strategy_state`](crate::Gun::strategy_state).
    fn weight(&self, candidate: &Candidate<N>, state: &[u8]) -> Option<f32>;
}

/// Assisted aim takes candidates within this many degrees of each other as equally well lined up.
const NEAR_TIE: f32 = 1.5;

/// What a tracker is looking for.
pub(super) struct Search<'a, const N: usize> {
    pub origin: Vector<N>,
    /// The unit vector in the middle of its cone.
    pub line: Vector<N>,
    pub cone: f32,
    pub range: f32,
    pub min_range: f32,
    pub set: Option<Tag>,
    pub mask: u32,
    pub owner: Option<BodyHandle>,
    pub team: Option<Tag>,
    pub needs_sight: bool,
    pub strategy: Strategy,
    pub state: &'a [u8],
    /// Keys its random draws.
    pub key: u64,
    pub sight: &'a Cell<Sight<N>>,
}

impl<const N: usize> Search<'_, N> {
    /// Whether a body is of the kind that it wants, wherever that is.
    #[inline(always)]
    fn is_for(&self, handle: BodyHandle, body: &BodyState<N>) -> bool {
        let is_in_set = self
            .set
            .map_or(body.proxy_of.is_none(), |set| body.sets().contains(&set));
        let is_friend =
            self.owner == Some(handle) || (body.team.is_some() && body.team == self.team);
        is_in_set && !is_friend && body.role != Role::Sensor && body.layers & self.mask != 0
    }
}

/// A body that is within a search's range and cone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ranked<const N: usize> {
    body: BodyHandle,
    distance: f32,
    /// The point of it that must be in sight.
    seen: DVector<N>,
    weight: f32,
    /// From the search's line to its centre.
    angle: f32,
}

impl<const N: usize> World<N> {
    /// How fast a body goes in this tick.
    #[inline]
    pub(crate) fn velocity_of(&self, body: BodyHandle) -> Vector<N> {
        self.bodies.travel(body) * self.settings.tick_rate as f32
    }

    /// The quick tests: all but sight.
    #[inline(always)]
    fn consider(
        &self,
        search: &Search<'_, N>,
        handle: BodyHandle,
        body: &BodyState<N>,
    ) -> Option<Ranked<N>> {
        if !search.is_for(handle, body) {
            return None;
        }
        let (origin, share) = (search.origin.to_f64(), self.timing.share());
        let distance = self.bodies.distance(handle, body, origin, share)? as f32;
        if distance > search.range || distance < search.min_range {
            return None;
        }
        let mut seen = self.bodies.centre(handle, body, share).to_f64();
        let offset = (seen - origin).to_f32();
        let angle = if search.cone < 180.0 {
            search.line.angle_between(offset)
        } else {
            0.0
        };
        if angle > search.cone && distance > 0.0 {
            seen = self.seen_at_edge(search, handle, body, offset)?;
        }
        Some(Ranked {
            body: handle,
            distance,
            seen,
            weight: 0.0,
            angle,
        })
    }

    /// With its centre outside the cone, some other part of a body is inside if it crosses the nearest edge.
    #[inline(never)]
    fn seen_at_edge(
        &self,
        search: &Search<'_, N>,
        handle: BodyHandle,
        body: &BodyState<N>,
        offset: Vector<N>,
    ) -> Option<DVector<N>> {
        let axis = search.line.cross(offset).unit_or(Rotation::<N>::YAW_AXIS);
        let edge = Rotation::about_unit_axis(axis, search.cone)
            .apply(search.line)
            .to_f64();
        let length = search
            .range
            .min(offset.length() + 2.0 * self.bodies.tracks[handle.slot()].reach);
        let ray = |part: Convex<N>| {
            Convex::ball(search.origin.to_f64(), 0.0).sweep(edge * length.into(), &part)
        };
        let touches = self
            .bodies
            .parts(handle, body)
            .filter_map(|(_, part)| ray(part.convex_at(self.timing.share())));
        touches
            .min_by(|a, b| a.fraction.total_cmp(&b.fraction))
            .map(|touch| touch.point)
    }

    #[inline]
    fn weigh(
        &self,
        search: &Search<'_, N>,
        ranked: Ranked<N>,
        body: &BodyState<N>,
    ) -> Option<Ranked<N>> {
        let random =
            || Random::new(self.settings.seed, search.key, ranked.body.to_bits()).next_f32();
        let weight = match search.strategy {
            Strategy::Nearest => -ranked.distance,
            Strategy::Random => random(),
            Strategy::Weakest => -body.health,
            Strategy::Strongest => body.health,
            Strategy::Priority => body.priority,
            Strategy::Custom(name) => {
                let candidate = Candidate {
                    target: body.target(ranked.body),
                    position: self.bodies.position(ranked.body, self.timing.share()),
                    velocity: self.velocity_of(ranked.body),
                    distance: ranked.distance,
                    health: body.health,
                    priority: body.priority,
                    user: body.user,
                    random: random(),
                };
                self.extensions
                    .strategies
                    .get(&name)?
                    .weight(&candidate, search.state)
                    .filter(|weight| !weight.is_nan())?
            }
        };
        Some(Ranked { weight, ..ranked })
    }

    /// Whether a search would still take a body.
    #[inline(never)]
    pub(super) fn still_takes(&self, search: &Search<'_, N>, handle: BodyHandle) -> bool {
        let ranked = self
            .bodies
            .present(handle)
            .and_then(|body| self.weigh(search, self.consider(search, handle, body)?, body));
        ranked.is_some_and(|ranked| self.is_in_sight(search, handle, ranked.seen))
    }

    /// A quick test, which only says so where [`still_takes`](Self::still_takes) would.
    #[inline(always)]
    pub(super) fn plainly_takes(&self, search: &Search<'_, N>, handle: BodyHandle) -> bool {
        let Some(body) = self.bodies.present(handle) else {
            return false;
        };
        let position = self.bodies.position(handle, self.timing.share());
        // Its surface is no further than its position, which is inside it, and no nearer than its reach allows.
        let (squared, nearest) = (
            (position - search.origin).length_squared(),
            search.min_range + self.bodies.tracks[handle.slot()].reach,
        );
        body.form.is_some()
            && squared * 1.001 < search.range * search.range
            && (search.min_range == 0.0 || nearest * nearest * 1.001 < squared)
            && search.cone >= 180.0
            && !matches!(search.strategy, Strategy::Custom(_))
            && search.is_for(handle, body)
            && self.is_plainly_in_sight(search, position)
    }

    /// Replaces `found` with the candidates within a radius, in no set order.
    fn gather(&self, search: &Search<'_, N>, radius: f32, found: &mut Vec<Ranked<N>>) {
        found.clear();
        self.bodies.around(search.origin, radius, |slot| {
            let Some((handle, body)) = self.bodies.present_at(slot) else {
                return;
            };
            let within = self
                .consider(search, handle, body)
                .filter(|ranked| ranked.distance <= radius);
            found.extend(within.and_then(|ranked| self.weigh(search, ranked, body)));
        });
    }

    /// The slow tests: `accept`, and then sight.
    #[inline]
    fn take_target<T>(
        &self,
        search: &Search<'_, N>,
        ranked: &Ranked<N>,
        accept: impl Fn(BodyHandle) -> Option<T>,
    ) -> Option<(BodyHandle, T)> {
        Some((ranked.body, accept(ranked.body)?))
            .filter(|_| self.is_in_sight(search, ranked.body, ranked.seen))
    }

    /// The best candidate. `accept` has the last word on each.
    #[inline(never)]
    pub(super) fn find_target<T>(
        &self,
        search: &Search<'_, N>,
        found: &mut Vec<Ranked<N>>,
        accept: impl Fn(BodyHandle) -> Option<T>,
    ) -> Option<(BodyHandle, T)> {
        if self.is_buried(search) {
            return None;
        }
        let take = |ranked: &Ranked<N>| self.take_target(search, ranked, &accept);
        // The nearest of those nearby is the nearest of all, so most searches never look far.
        let nearby = self.bodies.neighbourhood();
        let mut radius = if search.strategy == Strategy::Nearest {
            nearby.min(search.range)
        } else {
            search.range
        };
        let mut tried = -1.0;
        loop {
            self.gather(search, radius, found);
            found.sort_unstable_by(better_first);
            let best = found
                .iter()
                .filter(|ranked| ranked.distance > tried)
                .find_map(take);
            if best.is_some() || radius >= search.range {
                return best;
            }
            let wider = if self.bodies.grid.is_scan_cheaper(3.0 * radius) {
                search.range
            } else {
                search.range.min(3.0 * radius)
            };
            (tried, radius) = (radius, wider);
        }
    }

    /// Takes the candidate nearest the line. Among near ties the current one stays, and otherwise weight decides.
    #[inline(never)]
    pub(super) fn track_along<T>(
        &self,
        search: &Search<'_, N>,
        current: Option<BodyHandle>,
        found: &mut Vec<Ranked<N>>,
        accept: impl Fn(BodyHandle) -> Option<T>,
    ) -> Option<(BodyHandle, T)> {
        let take = |ranked: &Ranked<N>| self.take_target(search, ranked, &accept);
        self.gather(search, search.range, found);
        for ranked in found.iter_mut().filter(|_| search.cone >= 180.0) {
            ranked.angle = search
                .line
                .angle_between(ranked.seen.to_f32() - search.origin);
        }
        found.sort_unstable_by(|a, b| a.angle.total_cmp(&b.angle).then(a.body.cmp(&b.body)));
        let first = found.iter().position(|ranked| take(ranked).is_some())?;
        let end = found.partition_point(|ranked| ranked.angle <= found[first].angle + NEAR_TIE);
        let ties = &mut found[first..end];
        ties.sort_unstable_by(|a, b| {
            (Some(b.body) == current)
                .cmp(&(Some(a.body) == current))
                .then(better_first(a, b))
        });
        ties.iter().find_map(take)
    }
}

fn better_first<const N: usize>(a: &Ranked<N>, b: &Ranked<N>) -> std::cmp::Ordering {
    b.weight
        .total_cmp(&a.weight)
        .then(a.distance.total_cmp(&b.distance))
        .then(a.body.cmp(&b.body))
}
