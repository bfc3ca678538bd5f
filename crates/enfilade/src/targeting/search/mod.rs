//! The search for a target.
//!
//! One chain of tests says whether a body is a valid target: filter, range, cone, strategy and
//! sight. A tracker keeps its target for as long as that passes them, and otherwise takes the best
//! body that does.
//!
//! A search either scans the bodies that are near or in its set, or descends the index of targets.
//! Both find the same body, and it takes whichever is likely to cost less.

mod descend;
mod rank;
mod scan;

use self::descend::Frontier;
pub(crate) use self::rank::Ranked;
use super::index::TargetIndex;
use super::{Cluster, SightCache, Strategies, Tracks};
use crate::collision::{Filter, Mark, Queries, Sight};
use crate::defs::Strategy;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::tag::Tag;

/// Assisted aim takes candidates within this many degrees of each other as equally well lined up.
const NEAR_TIE: f32 = 1.5;
/// A search for the nearest that finds nothing widens by this factor.
const WIDENING: f32 = 3.0;
/// Up to this many bodies are quicker to scan.
const FEW_BODIES: usize = 32;
/// What it costs to scan a body, or to refit the index to one. Looking in a cell of the grid costs 1.
const COST_OF_BODY: usize = 4;
/// About what it costs to descend the index.
const COST_OF_DESCENT: usize = 200;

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

/// A tracker's own tests of a candidate, which include sight.
pub(crate) trait Judge<const N: usize> {
    /// What the search gives for a candidate that passes.
    type Verdict;

    fn confirm(&mut self, candidate: &Ranked<N>) -> Option<Self::Verdict>;

    /// False only if [`confirm`](Self::confirm) would refuse each of the bodies. The tracker's
    /// present target need not count.
    fn may_confirm(&mut self, cluster: &Cluster<N>) -> bool;

    /// Where bodies have been, if it leads them along curves. All the judges that use one
    /// [`Candidates`] must give the same.
    fn tracks(&self) -> Option<&Tracks<N>>;
}

/// What the searches of one world keep from each to the next.
#[derive(Default)]
pub(crate) struct Candidates<const N: usize> {
    found: Vec<Ranked<N>>,
    frontier: Frontier,
    index: TargetIndex<N>,
    /// What the index would have saved, had it been refitted at `saving_since`.
    saving: usize,
    saving_since: Option<Mark>,
}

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
        let mut seeker = Seeker {
            search: self,
            sight,
            approve,
        };
        self.find_best_by(candidates, &mut seeker)
    }

    /// The verdict on the best candidate that a judge accepts.
    #[inline(never)]
    pub fn find_best_by<J: Judge<N>>(
        &self,
        candidates: &mut Candidates<N>,
        judge: &mut J,
    ) -> Option<J::Verdict> {
        let bodies = self.queries.bodies;
        let range = self.query.range;
        let small_set = self.small_set();
        // The nearest of those nearby is the nearest of all, so most searches never look far.
        let mut radius = match self.query.strategy {
            Strategy::Nearest if small_set.is_none() => bodies.cheap_search_radius().min(range),
            _ => range,
        };
        let mut searched_radius = -1.0;
        loop {
            let is_untried = |ranked: &Ranked<N>| ranked.distance > searched_radius;
            if small_set.is_none() && self.should_descend(radius, candidates) {
                let (_, verdict) = self.descend(180.0, candidates, judge, &is_untried)?;
                return Some(verdict);
            }
            self.gather(radius, small_set, candidates);
            candidates.found.retain(is_untried);
            let best = self.best_of(&mut candidates.found, judge);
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
    pub fn find_best_aligned<J: Judge<N>>(
        &self,
        current: Option<BodyHandle>,
        candidates: &mut Candidates<N>,
        judge: &mut J,
    ) -> Option<J::Verdict> {
        let small_set = self.small_set();
        if small_set.is_none() && self.should_descend(self.query.range, candidates) {
            return self.descend_aligned(current, candidates, judge);
        }
        self.gather(self.query.range, small_set, candidates);
        self.best_aligned_of(&mut candidates.found, current, judge)
    }

    /// The query's set, if that has so few bodies that it is quickest to scan them.
    #[inline]
    fn small_set(&self) -> Option<Tag> {
        let sets = self.queries.bodies.sets();
        let set = self.query.set?;
        (self.may_use_indexes() && sets.has_at_most(set, FEW_BODIES)).then_some(set)
    }

    #[inline]
    fn may_use_indexes(&self) -> bool {
        self.queries.cx.options.uses_caches && !self.queries.bodies.is_past()
    }

    /// Refitting the index costs about as much as a scan of every body. So it waits until the scans
    /// since the bodies last moved have wasted that much.
    #[inline]
    fn should_descend(&self, radius: f32, candidates: &mut Candidates<N>) -> bool {
        let bodies = self.queries.bodies;
        let body_count = bodies.slots().len();
        if body_count <= FEW_BODIES || !self.may_use_indexes() {
            return false;
        }
        let journal = bodies.journal();
        let changes = candidates.saving_since.and_then(|mark| journal.since(mark));
        if changes.is_none() {
            candidates.saving = 0;
            candidates.saving_since = Some(journal.mark());
        }
        candidates.saving >= COST_OF_BODY * bodies.motions().len()
            || bodies.grid().is_scan_cheaper(radius)
            || candidates.index.is_fresh(self.queries)
    }

    /// The first candidate that a judge accepts, of those that `next` gives.
    ///
    /// A line of sight that the host has yet to be asked about counts as clear, for now. Some later
    /// candidates are then tried too, so that the same round asks about them.
    #[inline(always)]
    fn first_confirmed<J: Judge<N>>(
        &self,
        judge: &mut J,
        mut next: impl FnMut(&mut J) -> Option<Ranked<N>>,
    ) -> Option<(Ranked<N>, J::Verdict)> {
        let unanswered_before = self.queries.unanswered_count();
        let first = loop {
            let candidate = next(judge)?;
            if let Some(verdict) = judge.confirm(&candidate) {
                break (candidate, verdict);
            }
        };
        if let Some(host) = self.queries.host
            && host.unanswered_count() != unanswered_before
        {
            for _ in 0..host.spare_guesses() {
                let Some(candidate) = next(judge) else { break };
                judge.confirm(&candidate);
            }
        }
        Some(first)
    }
}

/// The judge for a tracker that flies at its target's centre.
struct Seeker<'a, const N: usize, F> {
    search: &'a Search<'a, N>,
    sight: &'a mut SightCache<N>,
    approve: F,
}

impl<const N: usize, T, F: Fn(BodyHandle) -> Option<T>> Judge<N> for Seeker<'_, N, F> {
    type Verdict = (BodyHandle, T);

    fn confirm(&mut self, candidate: &Ranked<N>) -> Option<Self::Verdict> {
        let Search { queries, query, .. } = self.search;
        let approval = (self.approve)(candidate.body)?;
        // A tracker sees through its own body and its team, as its shots pass through them.
        let blockers = Filter {
            ignore: Some(candidate.body),
            ..query.filter
        };
        let path = [query.origin.to_f64(), candidate.sight_point];
        let is_seen =
            !query.needs_sight || self.sight.is_clear(&Sight::new(queries, &path, blockers));
        is_seen.then_some((candidate.body, approval))
    }

    fn may_confirm(&mut self, cluster: &Cluster<N>) -> bool {
        let Search { queries, query, .. } = self.search;
        let mask = query.filter.mask;
        !query.needs_sight
            || !self
                .sight
                .is_hidden(queries, query.origin, cluster.bounds, mask, 0.0)
    }

    fn tracks(&self) -> Option<&Tracks<N>> {
        None
    }
}
