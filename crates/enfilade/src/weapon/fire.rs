//! Takes a gun through its firing cycle, each state at its own moment in the tick.

use super::aim::{Aimer, MountPose};
use super::watchers::Watchers;
use super::{Claims, Command, GunContext, Guns, MountedGun};
use crate::defs::{AimMode, GunState, Weapon};
use crate::event::{EventKind, Fault};
use crate::handle::{GunHandle, Handle};
use crate::targeting::{Candidates, Tracks};
use crate::tick::{Item, Rank};
use crate::time::Time;

/// What aiming a shot that curves counts toward the tick's work, as that is a search.
const WORK_OF_CURVED_AIM: u32 = 100;
/// The same for following a beam until it is on something else.
const WORK_OF_BURN: u32 = 10;

/// A trigger, as it is at the start of a tick.
#[derive(Clone, Copy)]
pub(super) struct Trigger {
    pub is_held: bool,
    /// Since the last tick began. It may have been let go again.
    pub was_pressed: bool,
}

impl Trigger {
    #[inline]
    pub fn is_active(self) -> bool {
        self.is_held || self.was_pressed
    }
}

/// What all the guns share.
pub(super) struct Shared<'s, const N: usize> {
    pub claims: &'s mut Claims,
    pub tracks: &'s Tracks<N>,
    pub candidates: &'s mut Candidates<N>,
    pub watchers: &'s mut Watchers,
}

/// One gun at one moment.
pub(super) struct Turn<'a, 'c, 's, const N: usize> {
    pub handle: GunHandle,
    pub gun: &'a mut MountedGun<N>,
    pub weapon: &'c Weapon,
    pub context: &'a mut GunContext<'c, N>,
    pub shared: &'a mut Shared<'s, N>,
    /// On the gun's clock.
    pub now: Time,
}

impl<const N: usize> Guns<N> {
    /// The first half of the turn of the gun in a slot. It finishes a reload, and pays for a beam.
    /// False if there is to be no second half.
    pub fn begin_turn(&mut self, slot: u32, context: &mut GunContext<'_, N>) -> bool {
        self.with_turn(slot, context, |turn| {
            if !turn.take_turn() {
                return false;
            }
            turn.finish_reload();
            turn.settle_burn();
            true
        })
    }

    /// The second half, which fires. It must see the world with the first half's commands applied,
    /// as a beam may have just destroyed its target.
    pub fn finish_turn(&mut self, slot: u32, context: &mut GunContext<'_, N>) {
        self.with_turn(slot, context, |turn| {
            if !turn.wait_out_kill() {
                turn.advance_cycle();
            }
            turn.schedule_next();
            true
        });
    }

    fn with_turn(
        &mut self,
        slot: u32,
        context: &mut GunContext<'_, N>,
        act: impl FnOnce(&mut Turn<'_, '_, '_, N>) -> bool,
    ) -> bool {
        let Some((handle, gun)) = self.slots.at_mut(slot as usize) else {
            return false;
        };
        self.locks.release(handle);
        let mut shared = Shared {
            claims: &mut self.claims,
            tracks: &self.tracks,
            candidates: &mut self.candidates,
            watchers: &mut self.watchers,
        };
        let result = act(&mut Turn {
            now: gun.turn_time,
            ..Turn::at_tick_start(handle, gun, context, &mut shared)
        });
        if let Some(victim) = self.watchers.shared_victim.take() {
            self.wake_beams_on(victim, context.queries.cx.timing.now, context);
        }
        result
    }
}

impl<const N: usize> MountedGun<N> {
    #[inline(always)]
    pub(super) fn schedule(
        &mut self,
        handle: GunHandle,
        time: Time,
        context: &mut GunContext<'_, N>,
    ) {
        self.turn_time = time;
        self.tick.has_turn = true;
        context.commands.push(Command::Schedule(Item {
            time: context.queries.cx.timing.world_time(self.spec.clock, time),
            rank: Rank::Gun,
            serial: self.serial,
            index: handle.slot() as u32,
        }));
    }
}

impl<'a, 'c, 's, const N: usize> Turn<'a, 'c, 's, N> {
    #[inline(always)]
    pub fn at_tick_start(
        handle: GunHandle,
        gun: &'a mut MountedGun<N>,
        context: &'a mut GunContext<'c, N>,
        shared: &'a mut Shared<'s, N>,
    ) -> Self {
        let cx = context.queries.cx;
        let weapon = cx.catalog.weapon(gun.weapon);
        Self {
            handle,
            weapon,
            now: cx.timing.tick_on(gun.spec.clock).start,
            gun,
            context,
            shared,
        }
    }

    #[inline(always)]
    pub fn aimer<'m>(&'m self, mount: &'m MountPose<N>) -> Aimer<'m, N> {
        Aimer {
            gun: self.gun,
            weapon: self.weapon,
            mount,
            queries: &self.context.queries,
            present: &self.context.queries,
            tracks: self.shared.tracks,
        }
    }

    /// On the gun's clock.
    #[inline(always)]
    pub fn tick_end(&self) -> Time {
        let timing = self.context.queries.cx.timing;
        timing.tick_on(self.gun.spec.clock).end
    }

    #[inline]
    pub fn enter(&mut self, state: GunState, length: Time) {
        self.gun
            .enter(self.handle, state, self.now, length, self.context.commands);
    }

    #[inline(always)]
    pub fn is_automatic(&self) -> bool {
        self.gun.spec.aim == AimMode::Automatic
    }

    /// Takes in the trigger at the start of a tick, and schedules what the gun does first.
    #[inline(always)]
    pub fn apply_trigger(&mut self, trigger: Trigger) {
        let def = &self.weapon.def;
        let is_automatic = self.is_automatic();
        let is_armed = self.gun.tick.is_armed;
        let may_fire = self.may_fire();
        self.gun.was_tapped = false;
        let cycle = &mut self.gun.cycle;
        cycle.is_held = trigger.is_held;
        cycle.is_pressed = trigger.was_pressed || (cycle.is_pressed && trigger.is_held);

        let can_be_interrupted = def.burst.is_some_and(|burst| burst.interruptible);
        if !is_armed || (!trigger.is_active() && can_be_interrupted) {
            cycle.end_burst(def);
        }

        if cycle.state == GunState::Charging {
            let mut must_stop = !(is_armed && trigger.is_active());
            if let Some(hold) = def.hold
                && !is_automatic
            {
                cycle.charge = cycle.charge_at(def, self.now);
                let is_released = !trigger.is_held && may_fire && cycle.charge >= hold.least;
                if is_released {
                    cycle.span.end = self.now;
                    must_stop = false;
                }
            }
            if must_stop {
                self.enter(GunState::Idle, Time::ZERO);
            }
        } else if !cycle.wants_to_fire && self.gun.burn.is_some() {
            self.douse_beam();
        }
        self.schedule_next();
    }

    /// Whether its trigger asks for another shot.
    #[inline]
    fn wants_to_begin(&self) -> bool {
        let cycle = &self.gun.cycle;
        let repeats = cycle.is_held && (!self.weapon.def.semi_automatic || self.is_automatic());
        cycle.wants_to_fire && (repeats || cycle.is_pressed)
    }

    /// When the gun next has something to do, if nothing else changes.
    #[inline(always)]
    pub fn next_moment(&self) -> Time {
        let gun = &*self.gun;
        let cycle = &gun.cycle;
        let aimed_at = self.aimed_at();
        let mut next = match cycle.state {
            GunState::Idle if self.wants_to_begin() => cycle.ready_at(),
            GunState::Idle => Time::NEVER,
            _ if self.has_shot_waiting() => cycle.span.end.max(aimed_at).max(cycle.blocked_until),
            _ => cycle.span.end,
        };
        if aimed_at > self.now {
            next = next.min(aimed_at);
        }
        if let Some(reload) = cycle.reload {
            next = next.min(reload.end);
        }
        if let Some(tower) = &gun.spec.tower
            && let Some(duration) = tower.duration(gun.tower_state)
        {
            next = next.min(gun.tower_since + duration);
        }
        next.max(self.now)
    }

    /// Asks for another turn, if the gun has anything more to do in this tick.
    #[inline(always)]
    fn schedule_next(&mut self) {
        let gun = &*self.gun;
        let next = self.next_moment();
        // A burn up to the end of the tick belongs to the tick. A shot at its end belongs to the
        // next.
        let tick_end = self.tick_end();
        let has_burn_to_settle = gun.burn.is_some_and(|burn| burn.since < next.min(tick_end));
        if next < tick_end || has_burn_to_settle {
            self.gun
                .schedule(self.handle, next.min(tick_end), self.context);
        }
    }

    /// Whether a charge or a burst is under way. It waits while the turret turns or the gun is held.
    #[inline(always)]
    fn has_shot_waiting(&self) -> bool {
        let cycle = &self.gun.cycle;
        cycle.state == GunState::Charging
            || (cycle.state == GunState::Fired && cycle.burst_left > 0)
    }

    /// False if the turn has been moved, or the tick has no work left for it.
    fn take_turn(&mut self) -> bool {
        let timing = self.context.queries.cx.timing;
        if !self.gun.tick.has_turn || timing.world_time(self.gun.spec.clock, self.now) > timing.now
        {
            return false;
        }
        self.gun.tick.has_turn = false;
        self.take_work()
    }

    fn take_work(&mut self) -> bool {
        let weapon = self.weapon;
        let aims_a_curve = self.gun.target.is_some()
            && weapon.def.speed.is_some()
            && weapon.straight_lifetime.is_none();
        let barrels = weapon.barrels_at_once() as u32;
        let work = if aims_a_curve {
            barrels.saturating_mul(WORK_OF_CURVED_AIM)
        } else if weapon.def.beam.is_some() {
            WORK_OF_BURN
        } else {
            1
        };
        let grant = self.context.budget.take_work(work);
        self.context
            .is_granted(grant, weapon.id.0, Fault::TooMuchWork)
    }

    fn finish_reload(&mut self) {
        if self
            .gun
            .cycle
            .reload
            .is_some_and(|reload| reload.end <= self.now)
        {
            self.gun.cycle.finish_reload(&self.weapon.def);
            self.context.emit(EventKind::Reloaded {
                gun: self.handle,
                user: self.gun.spec.user,
            });
        }
    }

    fn advance_cycle(&mut self) {
        let def = &self.weapon.def;
        let mount = MountPose::of(self.gun, &self.context.queries);
        // What is to be decided as a tick ends is left to the next.
        if self.now < self.tick_end() {
            self.reconsider(mount.as_ref());
        }
        let mount = mount.filter(|_| self.gun.tick.is_armed);
        self.gun.cycle.update(def, self.now);
        if mount.is_none() {
            self.gun.cycle.end_burst(def);
        }

        let cycle = &self.gun.cycle;
        let is_waiting = cycle.span.end > self.now && self.gun.burn.is_none();
        let may_begin = self.wants_to_begin() && cycle.ready_at() <= self.now;
        match (cycle.state, &mount) {
            (GunState::Fired, _) | (GunState::Charging, Some(_)) if is_waiting => {}
            (GunState::Fired, Some(mount)) if def.beam.is_some() && may_begin => {
                self.cast_beam(mount)
            }
            _ if self.gun.burn.is_some() => self.douse_beam(),
            (_, Some(mount)) if self.has_shot_waiting() => {
                if self.may_fire() && cycle.blocked_until <= self.now {
                    self.fire(mount);
                }
            }
            (_, Some(mount)) if may_begin => self.begin_shot(mount),
            _ => self.enter(GunState::Idle, Time::ZERO),
        }
    }

    fn begin_shot(&mut self, mount: &MountPose<N>) {
        let waits_for_release = self.weapon.def.hold.is_some() && !self.is_automatic();
        self.gun.cycle.charge = if waits_for_release { 0.0 } else { 1.0 };
        match Time::from_seconds(self.weapon.def.charge) {
            Time::ZERO => self.fire(mount),
            _ if waits_for_release => self.enter(GunState::Charging, Time::NEVER),
            charge => self.enter(GunState::Charging, charge),
        }
    }

    fn fire(&mut self, mount: &MountPose<N>) {
        let def = &self.weapon.def;
        self.enter(GunState::WillFire, Time::ZERO);
        if def.beam.is_some() {
            return self.cast_beam(mount);
        }
        if self.gun.cycle.burst_left == 0 {
            self.gun.cycle.burst_left = def.burst.map_or(1, |burst| burst.count);
        }
        let is_within_budget = self.fire_volley(mount);
        self.gun.tick.is_triggered &= is_within_budget;
        let cycle = &mut self.gun.cycle;
        cycle.wants_to_fire &= is_within_budget;

        let is_overheated = cycle.add_heat(def, 1.0, self.now);
        let was_reloading = cycle.reload.is_some();
        let wait = cycle.pay_for_shot(def, is_overheated, self.now);
        if wait > Time::ZERO {
            self.enter(GunState::Fired, wait);
        }
        let user = self.gun.spec.user;
        if is_overheated {
            self.context.emit(EventKind::Overheated {
                gun: self.handle,
                user,
            });
        }
        if self.gun.cycle.reload.is_some() && !was_reloading {
            self.context.emit(EventKind::Reloading {
                gun: self.handle,
                user,
            });
        }
    }
}
