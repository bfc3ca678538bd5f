//! What a gun decides: its target, its aim, and whether it wants to fire.
//!
//! Every gun that is not locked on decides as a tick starts. It decides again at each of its turns,
//! so that it takes a new target at the moment that it needs one.

use super::aim::{Aimer, MountPose};
use super::choose::Chooser;
use super::fire::{Shared, Trigger, Turn};
use super::forecast::{BATCH, Forecasts};
use super::gun::TickState;
use super::line_of_fire::Choice;
use super::lock::Locks;
use super::steer::Goal;
use super::{GunContext, Guns, MountedGun};
use crate::defs::{AimMode, GunState, Pointing, TowerState};
use crate::event::EventKind;
use crate::flight::Solution;
use crate::math::Vector;
use crate::tick::Context;
use crate::time::{Span, Time};

impl<const N: usize> Guns<N> {
    /// The claims of shots that can no longer hit must have been dropped first.
    #[inline(never)]
    pub fn decide(&mut self, context: &mut GunContext<'_, N>) {
        let Self {
            slots,
            order,
            orphans,
            claims,
            tracks,
            locks,
            candidates,
            watchers,
            ..
        } = self;
        orphans.remove_due(|gun| slots.remove(gun));
        order.retain(|&gun| slots.is_current(gun));
        let queries = context.queries;
        claims.recount(queries.bodies);
        watchers.clear();
        locks.begin_tick(slots.slot_count(), &queries);
        let leads = |gun: &MountedGun<N>| {
            let weapon = queries.cx.catalog.weapon(gun.weapon);
            weapon.def.speed.is_some() && gun.spec.aim != AimMode::Manual
        };
        tracks.update(&queries, || slots.iter().any(|(_, gun)| leads(gun)));

        let mut shared = Shared {
            claims,
            tracks,
            candidates,
            watchers,
        };
        let mut forecasts = Forecasts::new();
        for first in (0..order.len()).step_by(BATCH) {
            forecasts.fill(&order[first..], slots, locks, shared.tracks, &queries);
            for (row, &handle) in order[first..].iter().enumerate().take(BATCH) {
                let Some(gun) = slots.find_mut(handle) else {
                    continue;
                };
                if let Some(lock) = locks.get(handle)
                    && let Some(forecast) = forecasts.get(row)
                    && lock.follow(gun, &forecast, forecasts.tick_seconds[row], shared.claims)
                {
                    continue;
                }
                if let Some(lock) = locks.get(handle) {
                    forecasts.mounts[row] = Some(lock.mount());
                }
                if forecasts.mounts[row].is_none()
                    && let Some(carrier) = gun.spec.carrier
                    && !queries.bodies.exists(carrier)
                {
                    orphans.due.push(handle);
                }
                let mut turn = Turn::at_tick_start(handle, gun, context, &mut shared);
                turn.decide(&forecasts, row, locks);
            }
        }
        // What guns meant to fire was counted only so that they would spread over the targets.
        shared.claims.recount(queries.bodies);
    }
}

impl<const N: usize> Turn<'_, '_, '_, N> {
    #[inline(never)]
    fn decide(&mut self, forecasts: &Forecasts<N>, row: usize, locks: &mut Locks<N>) {
        locks.release(self.handle);
        let mount = forecasts.mounts[row].as_ref();
        let forecast = forecasts.get(row);
        let tick_seconds = forecasts.tick_seconds[row];
        let last_target = self.gun.target;
        let cx = self.context.queries.cx;
        let tick = cx.timing.tick_on(self.gun.spec.clock);
        if tick.start >= tick.end {
            // Its clock is stopped.
            return;
        }
        let trigger = self.gun.read_trigger(cx);
        self.gun.tick = TickState::new(tick.start, trigger.is_active());

        let mut choice = None;
        if let Some(mount) = mount {
            choice = self.choose(mount, forecast.map(|forecast| forecast.solution));
            let is_following =
                self.gun.is_aligned && self.gun.target == choice.map(|choice| choice.target);
            let goal = self.goal(mount, choice.as_ref()).map(|goal| Goal {
                angles: forecast
                    .filter(|forecast| forecast.solution.direction == goal.direction)
                    .map(|forecast| forecast.angles),
                followed_for: is_following.then_some(tick_seconds),
                ..goal
            });
            let last_aim = self.gun.aim;
            self.gun.steer(mount, goal, tick);
            if self.gun.burn.is_some() && choice.is_none() {
                self.swing_beam(last_aim);
            }
        } else {
            self.gun.is_aligned = false;
        }
        self.gun.was_pointed = false;
        self.take_target(choice.as_ref());
        self.update_readiness(mount.is_some());
        self.apply_trigger(trigger);

        let (Some(mount), Some(choice)) = (mount, &choice) else {
            return;
        };
        if cx.catalog.tracks_overkill {
            self.count_coming_shot(mount, choice, tick.end);
        }
        if forecast.is_some()
            && last_target == Some(choice.target)
            && let Some(lock) = self.lock(mount, choice, trigger)
        {
            locks.insert(self.handle, lock);
        }
    }

    /// Decides again, in the course of a tick.
    pub fn reconsider(&mut self, mount: Option<&MountPose<N>>) {
        if let Some(mount) = mount
            && self.should_choose_again()
        {
            self.gun.tick.chosen_at = self.now;
            let choice = self.choose(mount, None);
            if self.gun.target != choice.map(|choice| choice.target) {
                if let Some(turret) = &self.gun.spec.turret {
                    self.gun.cycle.angles = self.gun.angles_at(turret, self.now);
                }
                let time_left = Span {
                    start: self.now,
                    end: self.tick_end(),
                };
                let goal = self.goal(mount, choice.as_ref());
                self.gun.steer(mount, goal, time_left);
                self.take_target(choice.as_ref());
            } else if let Some(choice) = choice {
                self.gun.tick.aim_offset = choice.offset;
            }
        }
        self.update_readiness(mount.is_some());
    }

    fn should_choose_again(&self) -> bool {
        let has_lost_target = self.gun.target.is_some_and(|target| {
            !self.context.queries.bodies.is_standing(target)
                || self.shared.claims.is_overkill(self.weapon, target)
        });
        has_lost_target || (self.is_automatic() && self.gun.tick.chosen_at < self.now)
    }

    #[inline(always)]
    fn choose(&mut self, mount: &MountPose<N>, forecast: Option<Solution<N>>) -> Option<Choice<N>> {
        let mut sight = self.gun.sight;
        let aimer = Aimer {
            gun: self.gun,
            weapon: self.weapon,
            mount,
            queries: &self.context.queries,
            present: &self.context.queries,
            tracks: self.shared.tracks,
        };
        let choice = aimer.rewound(
            #[inline(always)]
            |aimer| {
                let chooser = Chooser {
                    aimer,
                    strategies: self.context.strategies,
                    claims: self.shared.claims,
                };
                chooser.choose(forecast, self.shared.candidates, &mut sight)
            },
        );
        self.gun.sight = sight;
        choice
    }

    /// An automatic gun with no target has none.
    #[inline(always)]
    fn goal(&self, mount: &MountPose<N>, choice: Option<&Choice<N>>) -> Option<Goal<N>> {
        if choice.is_none() && self.is_automatic() {
            return None;
        }
        let solution = choice.map(|choice| &choice.solution);
        Some(Goal {
            direction: self.aimer(mount).wanted_direction(solution),
            angles: None,
            followed_for: None,
        })
    }

    #[inline(always)]
    fn take_target(&mut self, choice: Option<&Choice<N>>) {
        let gun = &mut *self.gun;
        gun.target = choice.map(|choice| choice.target);
        gun.tick.aim_offset = choice.map_or(Vector::ZERO, |choice| choice.offset);
        if self.shared.watchers.has_targets {
            gun.watch_target(self.handle, self.weapon, self.shared.watchers);
        }
    }

    /// Works out whether the gun is armed, and whether it wants to fire now.
    #[inline(always)]
    fn update_readiness(&mut self, is_alive: bool) {
        let is_player_driven = !self.is_automatic();
        let has_target = self.gun.target.is_some();
        let is_triggered = self.gun.tick.is_triggered;
        let is_deployed =
            self.run_tower(is_alive, has_target || (is_player_driven && is_triggered));
        self.gun.tick.is_armed = is_deployed && is_alive && (is_player_driven || has_target);

        let wants_to_fire = is_triggered && self.may_fire();
        let cycle = &mut self.gun.cycle;
        if wants_to_fire != cycle.wants_to_fire {
            // Spin changes direction here.
            cycle.update(&self.weapon.def, self.now);
            cycle.wants_to_fire = wants_to_fire;
        }
    }

    /// From when its aim lets it fire.
    #[inline(always)]
    pub fn aimed_at(&self) -> Time {
        // A player's gun fires when it is told to, wherever its turret has got to.
        if !self.is_automatic() && self.gun.pointing != Pointing::Mount {
            return self.now;
        }
        self.gun.tick.slew.ends
    }

    #[inline(always)]
    pub fn may_fire(&self) -> bool {
        self.gun.tick.is_armed && self.aimed_at() <= self.now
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
    fn count_coming_shot(&mut self, mount: &MountPose<N>, choice: &Choice<N>, tick_end: Time) {
        let gun = &*self.gun;
        let cycle = &gun.cycle;
        let ready_at = cycle.span.end.max(cycle.ready_at());
        let is_coming =
            cycle.state == GunState::Charging || ready_at.max(self.aimed_at()) < tick_end;
        if gun.tick.is_armed && gun.tick.is_triggered && is_coming {
            let per_pellet = self
                .aimer(mount)
                .expected_damage(choice.target, &choice.solution);
            let damage = per_pellet * self.weapon.pellets_per_shot() as f32;
            let bodies = self.context.queries.bodies;
            self.shared.claims.count(choice.target, damage, bodies);
        }
    }
}

impl<const N: usize> MountedGun<N> {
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
