//! Takes a gun through its states, each at its own moment in the tick, and launches its shots.

use super::lead::Stance;
use super::overkill::Claim;
use super::turret::{angles_of, direction_of};
use super::{AimMode, GunState, Mounted, Solution, Weapon};
use crate::handle::Handle;
use crate::math::Random;
use crate::projectile::{Motion, Source};
use crate::step::{Cursor, Rank, Spawn, spaced};
use crate::time::{Span, Time};
use crate::world::Catalog;
use crate::{BodyHandle, EventKind, GunHandle, Rotation, Vector, World};

impl<const N: usize> World<N> {
    pub(crate) fn enter(&mut self, handle: GunHandle, state: GunState, start: Time, length: Time) {
        let Some(gun) = self.guns.slots.find_mut(handle) else {
            return;
        };
        gun.cycle.span = Span {
            start,
            end: start + length,
        };
        if std::mem::replace(&mut gun.cycle.state, state) != state {
            let user = gun.spec.user;
            self.emit(EventKind::Gun {
                gun: handle,
                user,
                state,
            });
        }
    }

    /// Takes in the trigger at the start of a tick, and schedules what the gun does first.
    pub(super) fn pull_trigger(
        &mut self,
        handle: GunHandle,
        weapon: &Weapon,
        (is_held, is_pressed): (bool, bool),
        may_fire: bool,
    ) {
        let Some(gun) = self.guns.slots.find_mut(handle) else {
            return;
        };
        let (def, now, cycle) = (
            &weapon.def,
            self.timing.on(gun.spec.clock).start,
            &mut gun.cycle,
        );
        let is_automatic = gun.spec.aim == AimMode::Automatic;
        gun.is_tapped = false;
        (cycle.is_held, cycle.is_pressed) = (is_held, is_pressed || (cycle.is_pressed && is_held));
        let is_willing = may_fire && (is_held || is_pressed);
        if is_willing != cycle.is_willing {
            cycle.gauge(def, now);
            cycle.is_willing = is_willing;
        }
        if !may_fire || (!is_willing && def.burst.is_some_and(|burst| burst.interruptible)) {
            cycle.end_burst(def);
        }

        let mut is_cancelled = cycle.state == GunState::Charging && !is_willing;
        if let Some(hold) = def
            .hold
            .filter(|_| cycle.state == GunState::Charging && !is_automatic)
        {
            cycle.charge = cycle.charge_at(def, now);
            if !is_held && may_fire && cycle.charge >= hold.least {
                (cycle.span.end, is_cancelled) = (now, false);
            }
        }
        if def.beam.is_some() && cycle.state == GunState::Fired && !is_willing {
            (gun.burning, is_cancelled) = (None, true);
        }
        if is_cancelled {
            self.enter(handle, GunState::Idle, now, Time::ZERO);
        }
        self.schedule_gun(handle, weapon, now);
    }

    /// When a gun next has something to do.
    #[inline]
    fn next_turn(gun: &Mounted<N>, weapon: &Weapon, now: Time) -> Time {
        let cycle = &gun.cycle;
        let own = match cycle.state {
            GunState::Idle if Self::wants_to_begin(gun, weapon) => cycle.ready_at(),
            GunState::Idle => Time::NEVER,
            _ => cycle.span.end,
        };
        cycle
            .reload
            .map_or(own, |reload| own.min(reload.end))
            .max(now)
    }

    fn wants_to_begin(gun: &Mounted<N>, weapon: &Weapon) -> bool {
        let repeats =
            gun.cycle.is_held && (!weapon.def.semi_automatic || gun.spec.aim == AimMode::Automatic);
        gun.cycle.is_willing && (repeats || gun.cycle.is_pressed)
    }

    #[inline(always)]
    pub(super) fn schedule_gun(&mut self, handle: GunHandle, weapon: &Weapon, now: Time) {
        let Some(gun) = self.guns.slots.find_mut(handle) else {
            return;
        };
        let (turn, clock) = (Self::next_turn(gun, weapon, now), gun.spec.clock);
        // A beam's burn up to the end of the tick belongs to the tick; a shot at its end belongs to the next.
        let is_burning = gun.burning.is_some_and(|burning| burning.since < turn);
        if turn < self.timing.on(clock).end || is_burning {
            gun.due = turn;
            self.scratch.queue.schedule(
                self.timing.world_time(clock, turn),
                Rank::Gun,
                gun.serial,
                handle.slot() as u32,
            );
        }
    }

    pub(crate) fn commit_gun(&mut self, catalog: &Catalog<N>, slot: u32) -> Option<()> {
        let (handle, gun) = self.guns.slots.at(slot as usize)?;
        let (weapon, now) = (&**catalog.weapon(gun.weapon), gun.due);
        let (def, user) = (&weapon.def, gun.spec.user);
        // Aiming a shot that curves is a search.
        let is_searching =
            gun.target.is_some() && def.speed.is_some() && weapon.straight_for.is_none();
        self.may_work(
            weapon.id.0,
            if is_searching {
                (weapon.barrels_at_once() as u32).saturating_mul(100)
            } else {
                1
            },
        )
        .then_some(())?;
        let gun = self.guns.slots.find(handle)?;
        if gun.cycle.reload.is_some_and(|reload| reload.end <= now) {
            self.guns.slots.find_mut(handle)?.cycle.finish_reload(def);
            self.emit(EventKind::Reloaded { gun: handle, user });
        }
        self.settle_burn(handle, weapon, now);

        let gun = self.guns.slots.find(handle)?;
        let stance = self
            .stance(gun)
            .filter(|_| self.still_has_cause(gun, weapon));
        let gun = self.guns.slots.find_mut(handle)?;
        gun.cycle.gauge(def, now);
        if stance.is_none() {
            gun.cycle.is_willing = false;
            gun.cycle.end_burst(def);
        }
        let is_due = gun.cycle.span.end <= now;
        let may_begin = Self::wants_to_begin(gun, weapon) && gun.cycle.ready_at() <= now;
        match (gun.cycle.state, stance) {
            (GunState::Charging | GunState::Fired, _) if !is_due => {}
            (GunState::Fired, Some(stance)) if def.beam.is_some() && may_begin => {
                _ = self.burn(handle, weapon, &stance, now)
            }
            (GunState::Fired, Some(stance)) if gun.cycle.burst_left > 0 => {
                _ = self.discharge(handle, weapon, &stance, now)
            }
            (GunState::Charging, Some(stance)) => _ = self.discharge(handle, weapon, &stance, now),
            (_, Some(stance)) if may_begin => self.begin(handle, weapon, &stance, now),
            _ => {
                gun.burning = None;
                self.enter(handle, GunState::Idle, now, Time::ZERO);
            }
        }
        self.schedule_gun(handle, weapon, now);
        Some(())
    }

    /// False for an automatic gun whose target has been destroyed, or doomed, since the tick began.
    fn still_has_cause(&self, gun: &Mounted<N>, weapon: &Weapon) -> bool {
        let is_worth_it =
            |target| self.bodies.is_present(target) && self.is_worth_it(weapon, target);
        gun.spec.aim != AimMode::Automatic || gun.target.is_some_and(is_worth_it)
    }

    fn begin(&mut self, handle: GunHandle, weapon: &Weapon, stance: &Stance<N>, now: Time) {
        let Some(gun) = self.guns.slots.find_mut(handle) else {
            return;
        };
        let waits_for_release = weapon.def.hold.is_some() && gun.spec.aim != AimMode::Automatic;
        gun.cycle.charge = if waits_for_release { 0.0 } else { 1.0 };
        match Time::from_seconds(weapon.def.charge) {
            Time::ZERO => _ = self.discharge(handle, weapon, stance, now),
            charge => self.enter(
                handle,
                GunState::Charging,
                now,
                if waits_for_release {
                    Time::NEVER
                } else {
                    charge
                },
            ),
        }
    }

    fn discharge(
        &mut self,
        handle: GunHandle,
        weapon: &Weapon,
        stance: &Stance<N>,
        now: Time,
    ) -> Option<()> {
        self.enter(handle, GunState::WillFire, now, Time::ZERO);
        if weapon.def.beam.is_some() {
            return self.burn(handle, weapon, stance, now);
        }
        let cycle = &mut self.guns.slots.find_mut(handle)?.cycle;
        if cycle.burst_left == 0 {
            cycle.burst_left = weapon.def.burst.map_or(1, |burst| burst.count);
        }
        let is_within_budget = self.volley(handle, weapon, stance, now).is_some();
        let gun = self.guns.slots.find_mut(handle)?;
        let (wait, user) = (gun.cycle.spend(&weapon.def, now), gun.spec.user);
        gun.cycle.is_willing &= is_within_budget;
        let (is_overheated, is_reloading) =
            (gun.cycle.blocked_until > now, gun.cycle.reload.is_some());
        if wait > Time::ZERO {
            self.enter(handle, GunState::Fired, now, wait);
        }
        if is_overheated {
            self.emit(EventKind::Overheated { gun: handle, user });
        }
        if is_reloading {
            self.emit(EventKind::Reloading { gun: handle, user });
        }
        Some(())
    }

    /// Where a gun points at this moment from a pivot, and the solution for its target if it is firing at one.
    pub(super) fn aim_now(
        &self,
        of: (&Mounted<N>, &Weapon, &Stance<N>),
        random: &mut Random,
    ) -> (Vector<N>, Option<Solution<N>>) {
        let (gun, weapon, stance) = of;
        let solution = gun
            .target
            .filter(|&target| self.bodies.is_present(target))
            .and_then(|target| {
                let mut centre = self.centre_now(target);
                if weapon.def.tracking_error > 0.0 {
                    let error = random.in_cone(Vector::X, 180.0) * random.next_f32().sqrt();
                    centre +=
                        error * (weapon.def.tracking_error * (centre - stance.pivot).length());
                }
                self.solve(
                    of,
                    (
                        centre,
                        self.velocity_of(target),
                        self.bodies.tracks[target.slot()].reach,
                    ),
                )
            });
        let is_lost = gun.spec.aim == AimMode::Automatic && solution.is_none();
        let wanted = if is_lost {
            gun.aim
        } else {
            self.wanted(of, solution)
        };
        let direction = match gun.spec.turret {
            Some(_) if !gun.is_aligned => stance.rotation.apply(direction_of(gun.cycle.angles)),
            Some(turret) if turret.is_limited() => {
                let angles = angles_of(stance.rotation.inverse().apply(wanted));
                stance
                    .rotation
                    .apply(direction_of(turret.confine(angles, gun.cycle.angles[0])))
            }
            _ => wanted,
        };
        (direction, solution)
    }

    /// Gives `None` if the tick's launches have run out.
    fn volley(
        &mut self,
        handle: GunHandle,
        weapon: &Weapon,
        stance: &Stance<N>,
        now: Time,
    ) -> Option<()> {
        let gun = self.guns.slots.find(handle)?.clone();
        let (def, spec, cycle) = (&weapon.def, &gun.spec, &gun.cycle);
        let key = gun.random_key();
        let mut random = Random::new(self.settings.seed, key, cycle.shots);
        let mut lineage = Random::new(0, key, cycle.shots);
        let (power, speed) = def.hold.map_or((1.0, 1.0), |hold| {
            (cycle.charged(hold.damage), cycle.charged(hold.speed))
        });
        let source = Source {
            owner: spec.carrier,
            gun: Some(handle),
            emitter: None,
            team: stance.team,
            user: spec.user,
        };

        for turn in 0..weapon.barrels_at_once() {
            let barrel = (if def.salvo { turn as u64 } else { cycle.shots }
                % def.barrels.len().max(1) as u64) as usize;
            let side = def.barrels.get(barrel).map_or(Vector::ZERO, |side| {
                Rotation::facing(gun.aim).apply(side.vector())
            });
            let (aim, solution) = self.aim_now(
                (
                    &gun,
                    weapon,
                    &Stance {
                        pivot: stance.pivot + side,
                        ..*stance
                    },
                ),
                &mut random,
            );
            let muzzle = side + aim * spec.barrel;
            let mut axis = if cycle.recoil > 0.0 {
                Rotation::facing(aim).apply(Vector::from_angle(cycle.recoil))
            } else {
                aim
            };
            if let Some(burst) = def.burst {
                let first_shot = cycle
                    .shots
                    .wrapping_sub(burst.count.saturating_sub(cycle.burst_left).into());
                axis = Random::new(self.settings.seed, !key, first_shot)
                    .in_cone(axis, burst.spread / 2.0);
            }
            let (position, target) = (
                stance.pivot + muzzle,
                gun.target
                    .and_then(|target| Some(self.bodies.present(target)?.target(target))),
            );
            self.emit(EventKind::Volley {
                gun: handle,
                user: spec.user,
                weapon: weapon.id,
                position,
                direction: axis,
                target,
            });

            for pellet in 0..def.pellets {
                self.may_launch(weapon.id.0).then_some(())?;
                let spread = def.spread + cycle.bloom;
                let direction = if def.even {
                    spaced(axis, spread, pellet, def.pellets)
                } else {
                    random.in_cone(axis, spread / 2.0)
                };
                let velocity = match def.speed {
                    Some(own) => direction * (own * speed) + stance.velocity * def.inherit_velocity,
                    None => direction * weapon.ray_length(),
                };
                let spawn = Spawn::new(
                    weapon.kind.unwrap_or(0),
                    Motion::new(stance.pivot, velocity, direction),
                    spec.clock,
                    now,
                );
                let spawn = Spawn {
                    source,
                    lineage: lineage.next_u64(),
                    target: gun.target,
                    power,
                    muzzle,
                    flashes: pellet == 0,
                    ..spawn
                };
                match weapon.pattern {
                    Some(pattern) => self.fire_pattern(pattern, &spawn, direction),
                    None => self.fire_pellet(weapon, &spawn, solution, gun.rewind),
                }
            }
        }
        Some(())
    }

    fn fire_pellet(
        &mut self,
        weapon: &Weapon,
        spawn: &Spawn<N>,
        solution: Option<Solution<N>>,
        rewind: Time,
    ) {
        let is_hitscan = weapon.def.hitscan;
        let Some(slot) = self.spawn(&Spawn {
            delay: is_hitscan.then_some(Time::ZERO),
            ..*spawn
        }) else {
            return;
        };
        if let Some((target, solution)) = spawn
            .target
            .zip(solution)
            .filter(|_| self.catalog.minds_overkill)
        {
            let is_guided = self.catalog.kind(spawn.kind).def.homing.is_some();
            let until = if is_guided {
                Time::NEVER
            } else {
                spawn.local + Time::from_seconds(solution.time * 1.05)
            };
            let damage = self.expected_damage(weapon, target) * spawn.power;
            self.guns.claims.add(Claim {
                projectile: self.pool.handle(slot),
                target,
                damage,
                until,
            });
        }
        let dash = (spawn.muzzle != Vector::ZERO).then_some(spawn.muzzle);
        let range = is_hitscan.then(|| (weapon.ray_length() - spawn.muzzle.length()).max(0.0));
        self.fly_from_past(
            slot,
            Cursor {
                dash,
                range,
                ..Cursor::at(self.timing.now, spawn.local)
            },
            rewind,
        );
    }

    /// What one pellet should take from a body.
    pub(super) fn expected_damage(&self, weapon: &Weapon, target: BodyHandle) -> f32 {
        weapon
            .kind
            .zip(self.bodies.slots.find(target))
            .map_or(0.0, |(kind, body)| {
                let def = &self.catalog.kind(kind).def;
                (def.damage + def.splash.map_or(0.0, |splash| splash.damage))
                    * body.vulnerability(def.damage_type)
            })
    }
}
