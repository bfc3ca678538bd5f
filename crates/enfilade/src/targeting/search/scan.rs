//! Searches by ranking every body that is near, or in a set.

use super::{COST_OF_BODY, COST_OF_DESCENT, Candidates, Judge, NEAR_TIE, Ranked, Search};
use crate::handle::BodyHandle;
use crate::tag::Tag;

impl<const N: usize> Search<'_, N> {
    /// Lists the candidates within a radius, in no set order.
    #[inline(never)]
    pub(super) fn gather(
        &self,
        radius: f32,
        small_set: Option<Tag>,
        candidates: &mut Candidates<N>,
    ) {
        let bodies = self.queries.bodies;
        let found = &mut candidates.found;
        found.clear();
        let mut scanned = 0;
        let scan = |slot: u32| {
            scanned += 1;
            if let Some((handle, body)) = bodies.hittable_at(slot) {
                found.extend(self.rank(handle, body, radius));
            }
        };
        if let Some(set) = small_set {
            return bodies.sets().members(set).for_each(scan);
        }
        bodies.visit_near(self.query.origin, radius, scan);
        let cells = bodies.grid().cells_searched(radius) as usize;
        let cost = cells.min(bodies.motions().len()) + COST_OF_BODY * scanned;
        let saving = cost.saturating_sub(COST_OF_DESCENT);
        candidates.saving = candidates.saving.saturating_add(saving);
    }

    /// The verdict on the best of these that a judge accepts.
    pub(super) fn best_of<J: Judge<N>>(
        &self,
        found: &mut [Ranked<N>],
        judge: &mut J,
    ) -> Option<J::Verdict> {
        // The best is usually accepted, so the rest are sorted only if it is not.
        let best = (0..found.len()).min_by(|&a, &b| found[a].better_first(&found[b]))?;
        found.swap(0, best);
        let mut tried = 0;
        let (_, verdict) = self.first_confirmed(judge, |_| {
            if tried == 1 {
                found[1..].sort_unstable_by(Ranked::better_first);
            }
            tried += 1;
            found.get(tried - 1).copied()
        })?;
        Some(verdict)
    }

    /// See [`find_best_aligned`](Self::find_best_aligned).
    pub(super) fn best_aligned_of<J: Judge<N>>(
        &self,
        found: &mut [Ranked<N>],
        current: Option<BodyHandle>,
        judge: &mut J,
    ) -> Option<J::Verdict> {
        for ranked in found.iter_mut() {
            self.measure_angle(ranked);
        }
        let by_angle =
            |a: &Ranked<N>, b: &Ranked<N>| a.angle.total_cmp(&b.angle).then(a.body.cmp(&b.body));
        found.sort_unstable_by(by_angle);
        let mut untried = found.iter().copied();
        let (first, _) = self.first_confirmed(judge, |_| untried.next())?;
        let start = found.partition_point(|ranked| by_angle(ranked, &first).is_lt());
        let end = found.partition_point(|ranked| ranked.angle <= first.angle + NEAR_TIE);

        let ties = &mut found[start..end];
        let is_current = |ranked: &Ranked<N>| Some(ranked.body) == current;
        ties.sort_unstable_by(|a, b| is_current(b).cmp(&is_current(a)).then(a.better_first(b)));
        let mut untried = ties.iter().copied();
        let (_, verdict) = self.first_confirmed(judge, |_| untried.next())?;
        Some(verdict)
    }
}
