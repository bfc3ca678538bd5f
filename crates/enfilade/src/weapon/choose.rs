//! Chooses a gun's target.

use super::Claims;
use super::aim::Aimer;
use super::line_of_fire::Choice;
use crate::defs::{AimMode, Sighting};
use crate::flight::Solution;
use crate::math::Vector;
use crate::targeting::{
    Candidates, Cluster, Judge, Ranked, Search, SightCache, Strategies, Tracks,
};
use crate::time::Time;

pub(super) struct Chooser<'a, const N: usize> {
    pub aimer: Aimer<'a, N>,
    pub strategies: &'a Strategies<N>,
    pub claims: &'a Claims,
}

impl<'a, const N: usize> Chooser<'a, N> {
    /// `forecast` is the solution for the present target, if that is known.
    #[inline(always)]
    pub fn choose(
        &self,
        forecast: Option<Solution<N>>,
        candidates: &mut Candidates<N>,
        sight: &mut SightCache<N>,
    ) -> Option<Choice<N>> {
        match self.aimer.gun.spec.aim {
            AimMode::Manual => None,
            AimMode::Assisted => self.find(candidates, sight),
            AimMode::Automatic => self
                .keep(forecast, sight)
                .or_else(|| self.find(candidates, sight)),
        }
    }

    /// Its present target, if a search would still accept that.
    #[inline(always)]
    fn keep(&self, forecast: Option<Solution<N>>, sight: &mut SightCache<N>) -> Option<Choice<N>> {
        let candidate = self.search().consider(self.aimer.gun.target?)?;
        self.confirm(&candidate, forecast, sight)
    }

    #[inline(never)]
    fn find(&self, candidates: &mut Candidates<N>, sight: &mut SightCache<N>) -> Option<Choice<N>> {
        let Aimer {
            gun,
            weapon,
            mount,
            queries,
            ..
        } = self.aimer;
        if weapon.sighting != Sighting::Blind
            && sight.is_inside_wall(queries, mount.pivot, weapon.mask, weapon.shot_radius.into())
        {
            return None;
        }
        let search = self.search();
        let judge = &mut GunJudge {
            chooser: self,
            sight,
        };
        match gun.spec.aim {
            AimMode::Assisted => search.find_best_aligned(gun.target, candidates, judge),
            _ => search.find_best_by(candidates, judge),
        }
    }

    #[inline(always)]
    fn search(&self) -> Search<'a, N> {
        Search {
            queries: self.aimer.queries,
            strategies: self.strategies,
            query: self.aimer.target_query(),
        }
    }

    /// A gun's own tests of a target: it is worth a shot, a shot can reach it, the turret can point
    /// there, and nothing is in the way.
    #[inline(always)]
    fn confirm(
        &self,
        candidate: &Ranked<N>,
        forecast: Option<Solution<N>>,
        sight: &mut SightCache<N>,
    ) -> Option<Choice<N>> {
        let aimer = &self.aimer;
        let target = candidate.body;
        let has_gone = aimer.gun.rewind > Time::ZERO && !aimer.present.bodies.is_standing(target);
        if has_gone || self.claims.is_overkill(aimer.weapon, target) {
            return None;
        }
        let solution = forecast.or_else(|| aimer.lead(target, Vector::ZERO))?;
        if !aimer.is_in_arc(target, &solution) {
            return None;
        }
        aimer.clear_shot(candidate, solution, sight)
    }
}

struct GunJudge<'a, const N: usize> {
    chooser: &'a Chooser<'a, N>,
    sight: &'a mut SightCache<N>,
}

impl<const N: usize> Judge<N> for GunJudge<'_, N> {
    type Verdict = Choice<N>;

    #[inline(never)]
    fn confirm(&mut self, candidate: &Ranked<N>) -> Option<Choice<N>> {
        self.chooser.confirm(candidate, None, self.sight)
    }

    fn may_confirm(&mut self, cluster: &Cluster<N>) -> bool {
        let aimer = &self.chooser.aimer;
        aimer.may_reach(cluster) && aimer.may_see(cluster, self.sight)
    }

    fn tracks(&self) -> Option<&Tracks<N>> {
        Some(self.chooser.aimer.tracks)
    }
}
