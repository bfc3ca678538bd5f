//! One gun in a world, and what the game can do to it between steps.

use std::sync::Arc;

use serde::Serialize;

use super::aim::MountPose;
use super::beam::Swing;
use super::steer::Slew;
use super::{Burn, Command, Cycle, GunSnapshot};
use crate::collision::{Bodies, Queries};
use crate::defs::{Gun, GunState, Pointing, TowerState};
use crate::event::{EventKind, Target};
use crate::handle::{BodyHandle, GunHandle};
use crate::math::Vector;
use crate::tag::WeaponId;
use crate::targeting::SightCache;
use crate::tick::Context;
use crate::time::{Span, Time};

/// The state of a gun, as [`World::gun`](crate::World::gun) gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GunInfo<const N: usize> {
    /// The weapon that it fires.
    pub weapon: WeaponId,
    /// The body that carries it.
    pub carrier: Option<BodyHandle>,
    /// Where it is in its firing cycle.
    pub state: GunState,
    /// How far through its charge or cooldown it is, from 0 to 1.
    pub progress: f32,
    /// The seconds of cooldown that it has left.
    pub cooldown_left: f64,
    /// The body or projectile that it is tracking.
    pub target: Option<Target>,
    /// Its pivot in the world, or `None` once its carrier is destroyed or removed.
    pub pivot: Option<Vector<N>>,
    /// The unit vector that its barrel points along.
    pub aim: Vector<N>,
    /// Its turret's angle and pitch, in degrees.
    pub turret: Option<[f32; 2]>,
    /// The state of its tower.
    pub tower: Option<TowerState>,
    /// The two ends of its beam, while that is on.
    pub beam: Option<[Vector<N>; 2]>,
    /// The rounds in its magazine, or [`UNLIMITED`](crate::UNLIMITED).
    pub rounds: u32,
    /// The rounds that it has besides those, or [`UNLIMITED`](crate::UNLIMITED).
    pub reserve: u32,
    /// How far through a reload it is, from 0 to 1.
    pub reloading: Option<f32>,
    /// Its heat, from 0 to 1. At 1 it overheats.
    pub heat: f32,
    /// How far it has spun up, from cold at 0 to its full rate at 1.
    pub spin: f32,
    /// The full angle, in degrees, within which its next shot would stray.
    pub spread: f32,
    /// The degrees by which recoil has raised its aim.
    pub recoil: f32,
    /// The number of shots that it has fired.
    pub shots: u64,
    /// The value that the game gave it.
    pub user: u64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct MountedGun<const N: usize> {
    /// As it was added. This never changes, and so is shared with snapshots.
    pub spec: Arc<Gun<N>>,
    /// Its number in the order of adding.
    pub serial: u64,
    /// The number of its weapon in the catalog.
    pub weapon: u32,
    pub position: Vector<N>,
    pub direction: Vector<N>,
    pub pointing: Pointing<N>,
    /// Whether the host is holding the trigger. `None` until the host has touched it.
    pub trigger: Option<bool>,
    /// The host has pressed the trigger since the last tick began.
    pub was_tapped: bool,
    /// The host has pointed it, or turned its mount, since the last tick began.
    pub was_pointed: bool,
    pub cycle: Cycle,
    /// While its weapon has no magazine, the rounds and the reserve of the last that had one.
    pub kept_ammunition: Option<[u32; 2]>,
    /// The moment of its turn in the queue, on its clock.
    pub turn_time: Time,
    /// How long ago its shots are taken to have been fired.
    pub rewind: Time,
    pub target: Option<BodyHandle>,
    /// Its aim is on what it wants to hit, or will be by the end of the tick.
    pub is_aligned: bool,
    /// Where its barrel points, as of when it last decided.
    pub aim: Vector<N>,
    pub tower_state: TowerState,
    /// When that state began, on its clock.
    pub tower_since: Time,
    pub burn: Option<Burn<N>>,
    #[serde(skip)]
    pub sight: SightCache<N>,
    #[serde(skip)]
    pub tick: TickState<N>,
}

/// What a gun knows only for the length of one tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TickState<const N: usize> {
    /// Its trigger is held, or was tapped before the tick.
    pub(super) is_triggered: bool,
    /// It is alive and deployed, and has a target if it needs one. It keeps a charge or a burst for
    /// as long as it is.
    pub(super) is_armed: bool,
    /// It has a turn to come, at its `turn_time`. Any other item that it has in the queue is stale.
    pub(super) has_turn: bool,
    /// When it last chose its target, on its clock.
    pub(super) chosen_at: Time,
    /// From its target's centre to the part of it that is aimed at.
    pub(super) aim_offset: Vector<N>,
    pub(super) slew: Slew,
    pub(super) swing: Option<Swing>,
    /// The body that its beam was last on.
    pub(super) last_victim: Option<BodyHandle>,
    /// Its beam is counted among those on that body.
    pub(super) has_joined_burn: bool,
    pub(super) watches_carrier: bool,
}

impl<const N: usize> TickState<N> {
    #[inline(always)]
    pub(super) fn new(start: Time, is_triggered: bool) -> Self {
        Self {
            is_triggered,
            chosen_at: start,
            ..Self::default()
        }
    }
}

impl<const N: usize> MountedGun<N> {
    pub(super) fn new(spec: Arc<Gun<N>>, serial: u64, weapon: u32, cx: Context<'_, N>) -> Self {
        let now = cx.timing.now_on(spec.clock);
        let direction = spec.direction.unit_or(Vector::X);
        let angles = spec.turret.map_or([0.0; 2], |turret| turret.first_angles());
        Self {
            serial,
            weapon,
            position: spec.position,
            direction,
            pointing: Pointing::Mount,
            trigger: None,
            was_tapped: false,
            was_pointed: false,
            kept_ammunition: None,
            cycle: Cycle::new(&cx.catalog.weapon(weapon).def, now, angles),
            turn_time: now,
            rewind: Time::ZERO,
            target: None,
            is_aligned: false,
            aim: direction,
            tower_state: TowerState::Idle,
            tower_since: now,
            burn: None,
            sight: SightCache::default(),
            tick: TickState::default(),
            spec,
        }
    }

    /// Keys its random draws.
    #[inline]
    pub(super) fn random_key(&self) -> u64 {
        self.spec.id.unwrap_or(self.serial)
    }

    /// How events name its target, while that can be hit.
    pub(super) fn reported_target(&self, bodies: &Bodies<N>) -> Option<Target> {
        let target = self.target?;
        Some(bodies.hittable(target)?.as_target(target))
    }

    fn now(&self, cx: Context<'_, N>) -> Time {
        cx.timing.now_on(self.spec.clock)
    }

    /// Enters a state of the firing cycle, and reports it if it is a new one.
    #[inline]
    pub(super) fn enter(
        &mut self,
        handle: GunHandle,
        state: GunState,
        start: Time,
        length: Time,
        commands: &mut Vec<Command<N>>,
    ) {
        self.cycle.span = Span {
            start,
            end: start + length,
        };
        if self.cycle.state != state {
            self.cycle.state = state;
            commands.push(Command::Emit(EventKind::Gun {
                gun: handle,
                user: self.spec.user,
                state,
            }));
        }
    }

    pub fn info(&self, queries: &Queries<'_, N>) -> GunInfo<N> {
        let weapon = queries.cx.catalog.weapon(self.weapon);
        let now = self.now(queries.cx);
        let mut cycle = self.cycle;
        cycle.update(&weapon.def, now);
        let (progress, cooldown_left) = match cycle.state {
            GunState::Charging => (cycle.charge_at(&weapon.def, now), 0.0),
            GunState::Fired => (
                cycle.span.fraction(now) as f32,
                (cycle.span.end - now).seconds().max(0.0),
            ),
            GunState::Idle | GunState::WillFire => (0.0, 0.0),
        };
        GunInfo {
            weapon: weapon.id,
            carrier: self.spec.carrier,
            state: cycle.state,
            progress,
            cooldown_left,
            target: self.reported_target(queries.bodies),
            pivot: MountPose::of(self, queries).map(|mount| mount.pivot),
            aim: self.aim,
            turret: self.spec.turret.map(|_| cycle.angles),
            tower: self.spec.tower.map(|_| self.tower_state),
            beam: self.burn.map(|burn| burn.ends),
            rounds: cycle.rounds,
            reserve: cycle.reserve,
            reloading: cycle.reload.map(|reload| reload.fraction(now) as f32),
            heat: cycle.heat.min(1.0) as f32,
            spin: cycle.spin as f32,
            spread: weapon.def.spread + cycle.bloom,
            recoil: cycle.recoil,
            shots: cycle.shots,
            user: self.spec.user,
        }
    }

    pub fn set_trigger(&mut self, is_down: bool) {
        let was_down = self.trigger.unwrap_or(self.cycle.is_held);
        self.was_tapped |= is_down && !was_down;
        self.trigger = Some(is_down);
    }

    pub fn cancel_fire(
        &mut self,
        handle: GunHandle,
        cx: Context<'_, N>,
        commands: &mut Vec<Command<N>>,
    ) {
        self.interrupt(handle, cx, commands);
        self.trigger = Some(false);
        self.was_tapped = false;
    }

    /// Drops a charge, a beam or the rest of a burst.
    fn interrupt(&mut self, handle: GunHandle, cx: Context<'_, N>, commands: &mut Vec<Command<N>>) {
        self.cycle.end_burst(&cx.catalog.weapon(self.weapon).def);
        if self.cycle.state == GunState::Charging || self.burn.take().is_some() {
            self.enter(handle, GunState::Idle, self.now(cx), Time::ZERO, commands);
        }
    }

    /// `weapon` is a number in the catalog.
    pub fn set_weapon(
        &mut self,
        handle: GunHandle,
        weapon: u32,
        cx: Context<'_, N>,
        commands: &mut Vec<Command<N>>,
    ) {
        let old = &cx.catalog.weapon(self.weapon).def;
        let new = &cx.catalog.weapon(weapon).def;
        let now = self.now(cx);
        self.cycle
            .change_weapon(old, new, &mut self.kept_ammunition, now);
        if !self.cycle.carry_over(old, new) {
            self.interrupt(handle, cx, commands);
        }
        self.weapon = weapon;
        if self.cycle.rounds == 0 {
            self.reload(handle, cx, commands);
        }
    }

    pub fn reload(
        &mut self,
        handle: GunHandle,
        cx: Context<'_, N>,
        commands: &mut Vec<Command<N>>,
    ) {
        if self
            .cycle
            .start_reload(&cx.catalog.weapon(self.weapon).def, self.now(cx))
        {
            self.interrupt(handle, cx, commands);
            commands.push(Command::Emit(EventKind::Reloading {
                gun: handle,
                user: self.spec.user,
            }));
        }
    }

    pub fn set_reserve(
        &mut self,
        handle: GunHandle,
        rounds: u32,
        cx: Context<'_, N>,
        commands: &mut Vec<Command<N>>,
    ) {
        self.cycle.reserve = rounds;
        if self.cycle.rounds == 0 {
            self.reload(handle, cx, commands);
        }
    }

    /// Keeps it from firing for a while.
    pub fn hold(&mut self, duration: Time, cx: Context<'_, N>) {
        self.cycle.blocked_until = self.cycle.blocked_until.max(self.now(cx) + duration);
    }

    /// A snapshot counts its times from the moment that it is taken.
    pub fn snapshot(&self, cx: Context<'_, N>) -> GunSnapshot {
        GunSnapshot(self.cycle.shifted(Time::ZERO - self.now(cx)))
    }

    pub fn restore(&mut self, snapshot: &GunSnapshot, cx: Context<'_, N>) {
        self.cycle = snapshot.0.shifted(self.now(cx));
        self.burn = None;
    }
}
