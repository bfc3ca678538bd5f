//! Searches the index of targets, best first.
//!
//! A queue holds clusters, by the best that any of their bodies could be, and candidates, by what
//! they are. So candidates come off it in order, and most clusters are never opened.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Candidates, Judge, NEAR_TIE, Ranked, Search};
use crate::geometry::Bounds;
use crate::handle::BodyHandle;
use crate::math::{Vector, cos_sin};
use crate::targeting::index::{Node, TargetIndex};

/// A cone is widened by this many degrees, which outweighs the rounding of any angle.
const CONE_PADDING: f32 = 0.05;

pub(super) type Frontier = BinaryHeap<Reverse<Entry>>;

/// The least is the best, as in [`Ranked::better_first`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// The weight, reversed, and then the distance.
    key: u64,
    item: Item,
}

/// A cluster comes first in a tie, as it may hold a body with a lower handle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Cluster(Node),
    /// With its place in [`Candidates::found`].
    Candidate(BodyHandle, u32),
}

impl Entry {
    #[inline]
    fn new(weight: f32, distance: f32, item: Item) -> Reverse<Self> {
        let key = u64::from(!ordered_bits(weight)) << 32 | u64::from(ordered_bits(distance));
        Reverse(Self { key, item })
    }
}

/// Bits that are in the order of [`f32::total_cmp`].
#[inline]
fn ordered_bits(value: f32) -> u32 {
    let bits = value.to_bits();
    if value.is_sign_negative() {
        !bits
    } else {
        bits | 1 << 31
    }
}

impl<const N: usize> Search<'_, N> {
    /// The best candidate that `is_wanted`, and that a judge accepts. The centres of those that are
    /// wanted must be within `angle` of the cone's axis.
    #[inline(never)]
    pub(super) fn descend<J: Judge<N>>(
        &self,
        angle: f32,
        candidates: &mut Candidates<N>,
        judge: &mut J,
        is_wanted: &dyn Fn(&Ranked<N>) -> bool,
    ) -> Option<(Ranked<N>, J::Verdict)> {
        let Candidates {
            found,
            frontier,
            index,
            ..
        } = candidates;
        index.update(self.queries, judge.tracks());
        found.clear();
        frontier.clear();
        let cone = Cone::new(self.query.axis, self.query.cone.min(angle));
        frontier.extend(self.entry(index, index.root(), cone));
        self.first_confirmed(judge, |judge| {
            loop {
                let node = match frontier.pop()?.0.item {
                    Item::Candidate(_, place) => return Some(found[place as usize]),
                    Item::Cluster(node) => node,
                };
                if !judge.may_confirm(index.cluster(node)) {
                    continue;
                }
                let Some(slot) = index.slot(node) else {
                    for child in index.children(node) {
                        if let Some(entry) = self.entry(index, child, cone) {
                            frontier.push(entry);
                        }
                    }
                    continue;
                };
                if let Some((handle, body)) = self.queries.bodies.hittable_at(slot)
                    && let Some(ranked) = self.rank(handle, body, self.query.range)
                    && is_wanted(&ranked)
                {
                    let item = Item::Candidate(handle, found.len() as u32);
                    frontier.push(Entry::new(ranked.weight, ranked.distance, item));
                    found.push(ranked);
                }
            }
        })
    }

    /// `None` if no body of a node can pass the quick tests.
    #[inline]
    fn entry(
        &self,
        index: &TargetIndex<N>,
        node: Node,
        cone: Option<Cone<N>>,
    ) -> Option<Reverse<Entry>> {
        let query = &self.query;
        let cluster = index.cluster(node);
        if !cluster.may_match(query) {
            return None;
        }
        let distance = cluster.distance_from(query.origin);
        let is_outside = |cone: Cone<N>| cone.misses(query.origin, cluster.bounds);
        if distance > query.range || cone.is_some_and(is_outside) {
            return None;
        }
        let weight = cluster.most_weight(query.strategy, distance);
        Some(Entry::new(weight, distance, Item::Cluster(node)))
    }

    /// See [`find_best_aligned`](Self::find_best_aligned).
    ///
    /// Finding the least angle would take a look at every body along the axis. So this takes the
    /// best candidate, and asks only whether any is lined up so much better as to rule it out.
    pub(super) fn descend_aligned<J: Judge<N>>(
        &self,
        current: Option<BodyHandle>,
        candidates: &mut Candidates<N>,
        judge: &mut J,
    ) -> Option<J::Verdict> {
        let angle_of = |mut ranked: Ranked<N>| {
            self.measure_angle(&mut ranked);
            ranked.angle
        };
        let mut widest_tie = f32::INFINITY;
        let mut current = current.and_then(|body| {
            let ranked = self.consider(body)?;
            Some((ranked, judge.confirm(&ranked)?))
        });
        loop {
            let is_tied = |ranked: &Ranked<N>| angle_of(*ranked) <= widest_tie;
            let (best, verdict) = match current.take() {
                Some(current) => current,
                None => self.descend(widest_tie, candidates, judge, &is_tied)?,
            };
            let angle = angle_of(best);
            if angle <= NEAR_TIE {
                return Some(verdict);
            }
            let rules_it_out = |rival: &Ranked<N>| angle_of(*rival) + NEAR_TIE < angle;
            match self.descend(angle - NEAR_TIE, candidates, judge, &rules_it_out) {
                Some((rival, _)) => widest_tie = angle_of(rival) + NEAR_TIE,
                None => return Some(verdict),
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Cone<const N: usize> {
    axis: Vector<N>,
    cos: f32,
    sin: f32,
}

impl<const N: usize> Cone<N> {
    /// `None` if it holds everything.
    fn new(axis: Vector<N>, half_angle: f32) -> Option<Self> {
        let degrees = half_angle + CONE_PADDING;
        (degrees < 180.0).then(|| {
            let (cos, sin) = cos_sin(degrees);
            let axis = axis.unit_or(Vector::ZERO);
            Self { axis, cos, sin }
        })
    }

    /// Whether it is sure to miss the ball around a box.
    #[inline]
    fn misses(&self, apex: Vector<N>, bounds: Bounds<N>) -> bool {
        let offset = bounds.centre() - apex;
        let along = offset.dot(self.axis);
        let across = offset.cross(self.axis).length();
        across * self.cos - along * self.sin > bounds.size().length() / 2.0
    }
}
