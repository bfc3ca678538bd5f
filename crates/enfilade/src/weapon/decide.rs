//! What each gun decides at the start of a tick: its target, its aim, and whether it wants to fire.

use std::cell::Cell;

use super::forecast::{BATCH, Forecasts};
use super::lead::Stance;
use super::sight::Sight;
use super::tracker::Search;
use super::turret::{angles_of, direction_of};
use super::{AimMode, GunState, Mounted, Pointing, Ranked, Solution, TowerState, Weapon};
use crate::handle::Handle;
use crate::math::{atan2, mix};
use crate::time::Time;
use crate::world::Catalog;
use crate::{BodyHandle, EventKind, GunHandle, World};

impl<const N: usize> World<N> {
    #[inline(always)]
    fn search_of<'a>(
        (gun, weapon, stance): (&'a Mounted<N>, &Weapon, &Stance<N>),
        sight: &'a Cell<Sight<N>>,
    ) -> Search<'a, N> {
        Search {
            origin: stance.pivot,
            line: Self::line(gun, stance),
            cone: weapon.def.target_cone,
            range: weapon.range,
            min_range: weapon.def.min_range,
            set: weapon.def.target_set,
            mask: weapon.mask,
            owner: gun.spec.carrier,
            team: stance.team,
            needs_sight: weapon.needs_sight,
            strategy: weapon.def.strategy,
            state: &gun.spec.strategy_state,
            sight,
            key: mix(gun.random_key()) ^ gun.cycle.shots,
        }
    }

    /// An automatic gun's target, if it still passes every test.
    #[inline(always)]
    fn keep_target(
        &self,
        of @ (gun, weapon, _): (&Mounted<N>, &Weapon, &Stance<N>),
        forecast: Option<Solution<N>>,
        sight: &Cell<Sight<N>>,
    ) -> Option<(BodyHandle, Solution<N>)> {
        let target = gun
            .target
            .filter(|&target| self.bodies.is_alive(target) && self.is_worth_it(weapon, target))?;
        let solution = if weapon.straight_for.is_some() {
            forecast?
        } else {
            self.solve_for(of, target)?
        };
        // A search is made for each test, so that the quick one's can stay in registers.
        let is_kept = self.is_in_arc(of, target, &solution)
            && (self.plainly_takes(&Self::search_of(of, sight), target)
                || self.still_takes(&Self::search_of(of, sight), target));
        is_kept.then_some((target, solution))
    }

    #[inline(never)]
    fn choose_target(
        &self,
        of @ (gun, weapon, _): (&Mounted<N>, &Weapon, &Stance<N>),
        found: &mut Vec<Ranked<N>>,
        sight: &Cell<Sight<N>>,
    ) -> Option<(BodyHandle, Solution<N>)> {
        let accept = |target: BodyHandle| {
            let solution = self
                .is_worth_it(weapon, target)
                .then(|| self.solve_for(of, target))??;
            self.is_in_arc(of, target, &solution).then_some(solution)
        };
        if gun.spec.aim == AimMode::Assisted {
            self.track_along(&Self::search_of(of, sight), gun.target, found, accept)
        } else {
            self.find_target(&Self::search_of(of, sight), found, accept)
        }
    }

    #[inline]
    pub(super) fn is_worth_it(&self, weapon: &Weapon, target: BodyHandle) -> bool {
        !(weapon.def.avoid_overkill && self.is_doomed(target))
    }

    /// Whether a gun's turret, if it has one, can point at some part of a target.
    #[inline(always)]
    fn is_in_arc(
        &self,
        (gun, _, stance): (&Mounted<N>, &Weapon, &Stance<N>),
        target: BodyHandle,
        solution: &Solution<N>,
    ) -> bool {
        let Some(turret) = gun
            .spec
            .turret
            .as_ref()
            .filter(|turret| turret.is_limited())
        else {
            return true;
        };
        let local = stance.rotation.inverse().apply(solution.direction);
        let (radius, distance) = (
            self.bodies.tracks[target.slot()].reach,
            (solution.point - stance.pivot).length(),
        );
        let half_width = atan2(
            radius,
            (distance * distance - radius * radius).max(0.0).sqrt(),
        );
        let nearest = direction_of(turret.confine(angles_of(local), gun.cycle.angles[0]));
        local.angle_between(nearest) <= half_width + 1e-3
    }

    #[inline(never)]
    pub(crate) fn decide_for_guns(&mut self, catalog: &Catalog<N>) {
        let (mut order, mut found) = (
            std::mem::take(&mut self.guns.order),
            std::mem::take(&mut self.scratch.candidates),
        );
        order.retain(|&gun| self.guns.slots.is_current(gun));
        self.tally_claims();
        let mut forecasts = Forecasts::new();
        for start in (0..order.len()).step_by(BATCH) {
            self.forecast(&order[start..], &mut forecasts);
            for (place, &handle) in order[start..].iter().enumerate().take(BATCH) {
                self.decide(handle, catalog, (&forecasts, place), &mut found);
            }
        }
        self.tally_claims();
        (self.guns.order, self.scratch.candidates) = (order, found);
    }

    #[inline(always)]
    fn decide(
        &mut self,
        handle: GunHandle,
        catalog: &Catalog<N>,
        (forecasts, place): (&Forecasts<N>, usize),
        found: &mut Vec<Ranked<N>>,
    ) -> Option<()> {
        let gun = self.guns.slots.find(handle)?;
        let (weapon, stance) = (
            &**catalog.weapon(gun.weapon),
            forecasts.stances[place].as_ref(),
        );
        let tick = Some(self.timing.on(gun.spec.clock)).filter(|tick| tick.start < tick.end)?;
        let sight = Cell::new(gun.sight);
        let (mut choice, forecast) = (None, forecasts.solution(place));
        if let Some(stance) = stance.filter(|_| gun.spec.aim != AimMode::Manual) {
            if gun.spec.aim == AimMode::Automatic {
                choice = self.keep_target((gun, weapon, stance), forecast, &sight);
            }
            if choice.is_none() {
                choice = self.choose_target((gun, weapon, stance), found, &sight);
            }
        }
        let is_idle = gun.spec.aim == AimMode::Automatic && choice.is_none();
        let wanted = stance
            .filter(|_| !is_idle)
            .map(|stance| self.wanted((gun, weapon, stance), choice.map(|choice| choice.1)));
        let (is_held, is_pressed) = self.read_trigger(gun);

        let gun = self.guns.slots.find_mut(handle)?;
        (gun.target, gun.sight) = (choice.map(|choice| choice.0), sight.get());
        gun.is_aligned = wanted.is_some();
        gun.aim = wanted.unwrap_or(gun.aim);
        if let Some((turret, stance)) = gun.spec.turret.as_ref().zip(stance) {
            if let Some(wanted) = wanted {
                let is_foreseen = forecast.is_some_and(|solution| solution.direction == wanted);
                let wanted = if is_foreseen {
                    forecasts.angles(place)
                } else {
                    angles_of(stance.rotation.inverse().apply(wanted))
                };
                gun.is_aligned =
                    turret.turn(&mut gun.cycle.angles, wanted, forecasts.seconds[place]);
            }
            if !gun.is_aligned || turret.is_limited() {
                gun.aim = stance.rotation.apply(direction_of(gun.cycle.angles));
            }
        }
        // A player's gun fires when told to, wherever its turret has got to.
        let is_steered = gun.spec.aim != AimMode::Automatic && gun.pointing != Pointing::Mount;
        let may_fire = stance.is_some() && (gun.is_aligned || is_steered);
        let has_target =
            gun.target.is_some() || (gun.spec.aim != AimMode::Automatic && (is_held || is_pressed));
        let may_fire = self.run_tower(handle, stance.is_some(), has_target)? && may_fire;
        self.pull_trigger(handle, weapon, (is_held, is_pressed), may_fire);

        let gun = self.guns.slots.find(handle)?;
        let (cycle, target) = (
            &gun.cycle,
            gun.target.filter(|_| self.catalog.minds_overkill)?,
        );
        let is_due =
            cycle.state == GunState::Charging || cycle.span.end.max(cycle.ready_at()) < tick.end;
        let damage = self.expected_damage(weapon, target)
            * (weapon.def.pellets as usize * weapon.barrels_at_once()) as f32;
        (cycle.is_willing && is_due).then(|| self.guns.claims.expect(target, damage))
    }

    /// Whether the trigger is down, and whether it has been pressed since the last tick began.
    fn read_trigger(&self, gun: &Mounted<N>) -> (bool, bool) {
        let (Some(spans), None) = (&gun.spec.trigger, gun.is_held) else {
            let is_held = gun.is_held.unwrap_or(true);
            return (is_held, gun.is_tapped || (is_held && !gun.cycle.is_held));
        };
        let now = self.timing.tick.start;
        let before = self.timing.ticks.checked_sub(1).map_or(Time(-1), |tick| {
            Time::of_tick(tick, self.settings.millihertz())
        });
        let begun = spans
            .iter()
            .map(|span| span.map(Time::from_seconds))
            .filter(|&[start, _]| start <= now);
        begun.fold((false, false), |(is_held, is_pressed), [start, end]| {
            (is_held || now < end, is_pressed || start > before)
        })
    }

    /// Moves a tower on, and says whether the gun may fire.
    fn run_tower(&mut self, handle: GunHandle, is_alive: bool, has_target: bool) -> Option<bool> {
        loop {
            let gun = self.guns.slots.find_mut(handle)?;
            let (Some(tower), (state, since)) = (&gun.spec.tower, gun.tower) else {
                return Some(true);
            };
            let now = self.timing.on(gun.spec.clock).start;
            let next = tower.next(state, now - since, is_alive, has_target);
            if next == state {
                return Some(state == TowerState::Firing);
            }
            let (animation, user) = (tower.animation(next), gun.spec.user);
            gun.tower = (next, now);
            self.emit(EventKind::Tower {
                gun: handle,
                user,
                state: next,
                animation,
            });
        }
    }
}
