//! Takes a gun through its firing cycle, each state at its own moment in the tick.

use super::aim::{Aimer, MountPose};
use super::{Claims, Command, GunContext, Guns, MountedGun};
use crate::defs::{AimMode, GunState, Weapon};
use crate::event::{EventKind, Fault};
use crate::handle::{GunHandle, Handle};
use crate::tick::{Item, Rank};
use crate::time::Time;

/// What aiming a shot that curves counts toward the tick's work, as that is a search.
const WORK_OF_CURVED_AIM: u32 = 100;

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

/// One gun at one moment.
pub(super) struct Turn<'a, 'c, const N: usize> {
    pub handle: GunHandle,
    pub gun: &'a mut MountedGun<N>,
    pub weapon: &'c Weapon,
    pub context: &'a mut GunContext<'c, N>,
    /// On the gun's clock.
    pub now: Time,
}

impl<const N: usize> Guns<N> {
    /// The first half of the turn of the gun in a slot. It finishes a reload, and pays for a beam.
    /// False if there is to be no second half.
    pub fn begin_turn(&mut self, slot: u32, context: &mut GunContext<'_, N>) -> bool {
        let Some((handle, gun)) = self.slots.at_mut(slot as usize) else {
            return false;
        };
        let mut turn = Turn::scheduled(handle, gun, context);
        if !turn.take_work() {
            return false;
        }
        turn.finish_reload();
        turn.settle_burn();
        true
    }

    /// The second half, which fires. It must see the world with the first half's commands applied,
    /// as a beam may have just destroyed its target.
    pub fn finish_turn(&mut self, slot: u32, context: &mut GunContext<'_, N>) {
        if let Some((handle, gun)) = self.slots.at_mut(slot as usize) {
            let mut turn = Turn::scheduled(handle, gun, context);
            turn.advance_cycle(&self.claims);
            turn.schedule_next();
        }
    }
}

impl<'a, 'c, const N: usize> Turn<'a, 'c, N> {
    #[inline(always)]
    pub fn at_tick_start(
        handle: GunHandle,
        gun: &'a mut MountedGun<N>,
        context: &'a mut GunContext<'c, N>,
    ) -> Self {
        let cx = context.queries.cx;
        let weapon = cx.catalog.weapon(gun.weapon);
        Self {
            handle,
            weapon,
            now: cx.timing.tick_on(gun.spec.clock).start,
            gun,
            context,
        }
    }

    fn scheduled(
        handle: GunHandle,
        gun: &'a mut MountedGun<N>,
        context: &'a mut GunContext<'c, N>,
    ) -> Self {
        Self {
            now: gun.turn_time,
            ..Self::at_tick_start(handle, gun, context)
        }
    }

    #[inline(always)]
    pub fn aimer<'m>(&'m self, mount: &'m MountPose<N>) -> Aimer<'m, N> {
        Aimer {
            gun: self.gun,
            weapon: self.weapon,
            mount,
            queries: &self.context.queries,
        }
    }

    #[inline]
    pub fn enter(&mut self, state: GunState, length: Time) {
        self.gun
            .enter(self.handle, state, self.now, length, self.context.commands);
    }

    fn is_automatic(&self) -> bool {
        self.gun.spec.aim == AimMode::Automatic
    }

    /// Takes in the trigger at the start of a tick, and schedules what the gun does first.
    #[inline(always)]
    pub fn apply_trigger(&mut self, trigger: Trigger, may_fire: bool) {
        let def = &self.weapon.def;
        let is_automatic = self.is_automatic();
        self.gun.was_tapped = false;
        let cycle = &mut self.gun.cycle;
        cycle.is_held = trigger.is_held;
        cycle.is_pressed = trigger.was_pressed || (cycle.is_pressed && trigger.is_held);

        let wants_to_fire = may_fire && trigger.is_active();
        if wants_to_fire != cycle.wants_to_fire {
            // Spin changes direction here.
            cycle.update(def, self.now);
            cycle.wants_to_fire = wants_to_fire;
        }
        let can_be_interrupted = def.burst.is_some_and(|burst| burst.interruptible);
        if !may_fire || (!wants_to_fire && can_be_interrupted) {
            cycle.end_burst(def);
        }

        let mut must_stop = false;
        if cycle.state == GunState::Charging {
            must_stop = !wants_to_fire;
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
        } else if cycle.state == GunState::Fired && def.beam.is_some() && !wants_to_fire {
            self.gun.burn = None;
            must_stop = true;
        }
        if must_stop {
            self.enter(GunState::Idle, Time::ZERO);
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

    /// Asks for another turn, if the gun has anything more to do in this tick.
    #[inline(always)]
    fn schedule_next(&mut self) {
        let cycle = &self.gun.cycle;
        let state_change = match cycle.state {
            GunState::Idle if self.wants_to_begin() => cycle.ready_at(),
            GunState::Idle => Time::NEVER,
            _ => cycle.span.end,
        };
        let next = cycle
            .reload
            .map_or(state_change, |reload| state_change.min(reload.end))
            .max(self.now);

        // A burn up to the end of the tick belongs to the tick. A shot at its end belongs to the
        // next.
        let timing = self.context.queries.cx.timing;
        let clock = self.gun.spec.clock;
        let has_burn_to_settle = self.gun.burn.as_ref().is_some_and(|burn| burn.since < next);
        if next < timing.tick_on(clock).end || has_burn_to_settle {
            self.gun.turn_time = next;
            self.context.commands.push(Command::Schedule(Item {
                time: timing.world_time(clock, next),
                rank: Rank::Gun,
                serial: self.gun.serial,
                index: self.handle.slot() as u32,
            }));
        }
    }

    fn take_work(&mut self) -> bool {
        let weapon = self.weapon;
        let aims_a_curve = self.gun.target.is_some()
            && weapon.def.speed.is_some()
            && weapon.straight_lifetime.is_none();
        let barrels = weapon.barrels_at_once() as u32;
        let work = if aims_a_curve {
            barrels.saturating_mul(WORK_OF_CURVED_AIM)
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

    fn advance_cycle(&mut self, claims: &Claims) {
        let def = &self.weapon.def;
        let mount = MountPose::of(self.gun, &self.context.queries)
            .filter(|_| self.has_reason_to_fire(claims));
        self.gun.cycle.update(def, self.now);
        if mount.is_none() {
            self.gun.cycle.wants_to_fire = false;
            self.gun.cycle.end_burst(def);
        }

        let cycle = &self.gun.cycle;
        let is_waiting = cycle.span.end > self.now;
        let may_begin = self.wants_to_begin() && cycle.ready_at() <= self.now;
        match (cycle.state, &mount) {
            (GunState::Charging | GunState::Fired, _) if is_waiting => {}
            (GunState::Fired, Some(mount)) if def.beam.is_some() && may_begin => {
                self.cast_beam(mount)
            }
            (GunState::Fired, Some(mount)) if cycle.burst_left > 0 => self.fire(mount),
            (GunState::Charging, Some(mount)) => self.fire(mount),
            (_, Some(mount)) if may_begin => self.begin_shot(mount),
            _ => {
                self.gun.burn = None;
                self.enter(GunState::Idle, Time::ZERO);
            }
        }
    }

    /// False for an automatic gun whose target has gone since the tick began, or is sure to go.
    fn has_reason_to_fire(&self, claims: &Claims) -> bool {
        if !self.is_automatic() {
            return true;
        }
        let bodies = self.context.queries.bodies;
        self.gun.target.is_some_and(|target| {
            bodies.is_hittable(target) && !claims.is_overkill(self.weapon, target, bodies)
        })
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
        self.gun.cycle.wants_to_fire &= is_within_budget;

        let wait = self.gun.cycle.pay_for_shot(def, self.now);
        if wait > Time::ZERO {
            self.enter(GunState::Fired, wait);
        }
        let user = self.gun.spec.user;
        if self.gun.cycle.blocked_until > self.now {
            self.context.emit(EventKind::Overheated {
                gun: self.handle,
                user,
            });
        }
        if self.gun.cycle.reload.is_some() {
            self.context.emit(EventKind::Reloading {
                gun: self.handle,
                user,
            });
        }
    }
}
