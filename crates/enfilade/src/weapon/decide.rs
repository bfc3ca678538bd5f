//! What each gun decides at the start of a tick: its target, its aim, and whether it wants to fire.

use super::aim::{Aimer, MountPose};
use super::claims::expected_damage;
use super::fire::{Trigger, Turn};
use super::forecast::{BATCH, Forecasts};
use super::{Claims, GunContext, Guns, MountedGun};
use crate::defs::{AimMode, GunState, Pointing, TowerState};
use crate::event::EventKind;
use crate::flight::Solution;
use crate::handle::BodyHandle;
use crate::math::Vector;
use crate::targeting::{Candidates, Search, SightCache, Strategies};
use crate::tick::Context;
use crate::time::Time;

/// A target, and the aim that meets it.
type Choice<const N: usize> = (BodyHandle, Solution<N>);

impl<const N: usize> Guns<N> {
    /// The claims of shots that can no longer hit must have been dropped first.
    #[inline(never)]
    pub fn decide(&mut self, context: &mut GunContext<'_, N>) {
        let Self {
            slots,
            order,
            claims,
            candidates,
            ..
        } = self;
        order.retain(|&gun| slots.is_current(gun));
        claims.recount();
        let mut forecasts = Forecasts::new();
        for first in (0..order.len()).step_by(BATCH) {
            forecasts.fill(&order[first..], slots, &context.queries);
            for (row, &handle) in order[first..].iter().enumerate().take(BATCH) {
                if let Some(gun) = slots.find_mut(handle) {
                    Turn::at_tick_start(handle, gun, context)
                        .decide(&forecasts, row, claims, candidates);
                }
            }
        }
        // What guns meant to fire was counted only so that they would spread over the targets.
        claims.recount();
    }
}

impl<const N: usize> Turn<'_, '_, N> {
    #[inline(always)]
    fn decide(
        &mut self,
        forecasts: &Forecasts<N>,
        row: usize,
        claims: &mut Claims,
        candidates: &mut Candidates<N>,
    ) {
        let cx = self.context.queries.cx;
        let tick = cx.timing.tick_on(self.gun.spec.clock);
        if tick.start >= tick.end {
            // Its clock is stopped.
            return;
        }
        let mount = forecasts.mounts[row].as_ref();
        let forecast = forecasts.solution(row);
        let aim_mode = self.gun.spec.aim;

        let mut target = None;
        let mut wanted = None;
        if let Some(mount) = mount {
            let mut sight = self.gun.sight;
            let aimer = self.aimer(mount);
            let tracker = Tracker {
                aimer,
                strategies: self.context.strategies,
                claims,
            };
            let choice = tracker.choose(forecast, candidates, &mut sight);
            // An automatic gun with no target stays as it is.
            if choice.is_some() || aim_mode != AimMode::Automatic {
                wanted =
                    Some(aimer.wanted_direction(choice.as_ref().map(|(_, solution)| solution)));
            }
            target = choice.map(|(target, _)| target);
            self.gun.sight = sight;
        }
        self.gun.target = target;
        self.gun.is_aligned = wanted.is_some();
        self.gun.aim = wanted.unwrap_or(self.gun.aim);
        if let Some(mount) = mount {
            let is_forecast = forecast.is_some_and(|solution| Some(solution.direction) == wanted);
            let known_angles = is_forecast.then(|| forecasts.angles(row));
            self.gun
                .turn_turret(mount, wanted, known_angles, forecasts.tick_seconds[row]);
        }

        let trigger = self.gun.read_trigger(cx);
        let is_player_driven = aim_mode != AimMode::Automatic;
        let has_reason = target.is_some() || (is_player_driven && trigger.is_active());
        let is_deployed = self.run_tower(mount.is_some(), has_reason);
        // A player's gun fires when it is told to, wherever its turret has got to.
        let is_steered = is_player_driven && self.gun.pointing != Pointing::Mount;
        let may_fire = is_deployed && mount.is_some() && (self.gun.is_aligned || is_steered);
        self.apply_trigger(trigger, may_fire);

        if let Some(target) = target
            && cx.catalog.tracks_overkill
        {
            self.count_coming_shot(target, tick.end, claims);
        }
    }

    /// Moves a tower on, and says whether the gun may fire. One with no tower always may.
    #[inline]
    fn run_tower(&mut self, is_alive: bool, has_reason: bool) -> bool {
        let gun = &mut *self.gun;
        let Some(tower) = &gun.spec.tower else {
            return true;
        };
        loop {
            let state = tower.next(
                gun.tower_state,
                self.now - gun.tower_since,
                is_alive,
                has_reason,
            );
            if state == gun.tower_state {
                return state == TowerState::Firing;
            }
            gun.tower_state = state;
            gun.tower_since = self.now;
            let animation = tower.animation(state);
            self.context.emit(EventKind::Tower {
                gun: self.handle,
                user: gun.spec.user,
                state,
                animation,
            });
        }
    }

    /// Counts a shot that is charging or due in this tick, so that the next guns look elsewhere.
    fn count_coming_shot(&self, target: BodyHandle, tick_end: Time, claims: &mut Claims) {
        let cycle = &self.gun.cycle;
        let is_coming =
            cycle.state == GunState::Charging || cycle.span.end.max(cycle.ready_at()) < tick_end;
        if cycle.wants_to_fire && is_coming {
            let queries = &self.context.queries;
            let per_pellet =
                expected_damage(self.weapon, target, queries.cx.catalog, queries.bodies);
            claims.count(target, per_pellet * self.weapon.pellets_per_shot() as f32);
        }
    }
}

/// Chooses one gun's target.
struct Tracker<'a, const N: usize> {
    aimer: Aimer<'a, N>,
    strategies: &'a Strategies<N>,
    claims: &'a Claims,
}

impl<'a, const N: usize> Tracker<'a, N> {
    #[inline(always)]
    fn choose(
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
        let target = self.aimer.gun.target?;
        if !self.aimer.queries.bodies.is_alive(target) {
            return None;
        }
        let solution = match self.aimer.weapon.straight_lifetime {
            Some(_) => self.approve(target, || forecast),
            None => self.approve(target, || self.solve(target)),
        }?;
        self.search()
            .accepts(target, sight)
            .then_some((target, solution))
    }

    #[inline(never)]
    fn find(&self, candidates: &mut Candidates<N>, sight: &mut SightCache<N>) -> Option<Choice<N>> {
        let gun = self.aimer.gun;
        let approve = |target: BodyHandle| self.approve(target, || self.solve(target));
        match gun.spec.aim {
            AimMode::Assisted => self
                .search()
                .find_best_aligned(gun.target, candidates, sight, approve),
            _ => self.search().find_best(candidates, sight, approve),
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

    fn solve(&self, target: BodyHandle) -> Option<Solution<N>> {
        self.aimer.solve(&self.aimer.aim_target(target))
    }

    /// A gun's own tests of a target: it is worth a shot, a shot can reach it, and the turret can
    /// point there.
    #[inline(always)]
    fn approve(
        &self,
        target: BodyHandle,
        solve: impl FnOnce() -> Option<Solution<N>>,
    ) -> Option<Solution<N>> {
        if self
            .claims
            .is_overkill(self.aimer.weapon, target, self.aimer.queries.bodies)
        {
            return None;
        }
        solve().filter(|solution| self.aimer.is_in_arc(target, solution))
    }
}

impl<const N: usize> MountedGun<N> {
    /// Turns its turret, if it has one, toward a direction for a tick.
    #[inline(always)]
    fn turn_turret(
        &mut self,
        mount: &MountPose<N>,
        wanted: Option<Vector<N>>,
        known_angles: Option<[f32; 2]>,
        seconds: f32,
    ) {
        let Some(turret) = &self.spec.turret else {
            return;
        };
        if let Some(wanted) = wanted {
            let angles = known_angles.unwrap_or_else(|| mount.angles_of(wanted));
            self.is_aligned = turret.turn(&mut self.cycle.angles, angles, seconds);
        }
        if !self.is_aligned || turret.is_limited() {
            self.aim = mount.direction_of(self.cycle.angles);
        }
    }

    /// The host's trigger, or until the host touches that, the gun's own schedule.
    #[inline]
    fn read_trigger(&self, cx: Context<'_, N>) -> Trigger {
        let (None, Some(spans)) = (self.trigger, &self.spec.trigger) else {
            let is_held = self.trigger.unwrap_or(true);
            let was_pressed = self.was_tapped || (is_held && !self.cycle.is_held);
            return Trigger {
                is_held,
                was_pressed,
            };
        };
        let now = cx.timing.tick.start;
        let last_reading = match cx.timing.ticks.checked_sub(1) {
            Some(last_tick) => Time::of_tick(last_tick, cx.settings.millihertz()),
            None => Time::ZERO - Time::INSTANT,
        };
        let mut trigger = Trigger {
            is_held: false,
            was_pressed: false,
        };
        for span in spans {
            let [start, end] = span.map(Time::from_seconds);
            if start <= now {
                trigger.is_held |= now < end;
                trigger.was_pressed |= start > last_reading;
            }
        }
        trigger
    }
}
