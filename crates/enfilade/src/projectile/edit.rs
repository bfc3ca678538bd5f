//! Changes to a projectile in flight.
//!
//! A change of mode, kind or steering changes a path from its start. So the caller first starts a
//! new path, by [`set_motion`](ProjectileSystem::set_motion) or
//! [`restart_path`](ProjectileSystem::restart_path).

use serde::{Deserialize, Serialize};

use super::pool::{Group, Wake};
use super::{Attachment, HitEntry, ProjectileSystem, Projectiles};
use crate::check::{self, Checked};
use crate::collision::Bodies;
use crate::colour::Colour;
use crate::flight::{FlightMode, Motion, PathTime};
use crate::handle::BodyHandle;
use crate::math::{Vector, flush_fields};
use crate::store::Key;
use crate::tag::Tag;
use crate::tick::Edit;
use crate::time::Time;

/// Changes to make to a projectile. A field that is `None` is left as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change<const N: usize> {
    /// Puts the projectile here at once. The way there is not swept.
    pub position: Option<Vector<N>>,
    /// Points it in this direction, which may have any length but zero.
    pub heading: Option<Vector<N>>,
    /// Sets its speed along its heading.
    pub speed: Option<f32>,
    /// Adds this to its momentum. Only a `physical` projectile accepts one.
    pub impulse: Option<Vector<N>>,
    /// Sets its turn rate, in degrees a second.
    pub turn_rate: Option<f32>,
    /// Sets its acceleration along its heading.
    pub acceleration: Option<f32>,
    /// Sets the body that it homes on, or with `Some(None)` clears it.
    pub target: Option<Option<BodyHandle>>,
    /// Sets its team, or with `Some(None)` clears it.
    pub team: Option<Option<Tag>>,
    /// Sets its tint.
    pub colour: Option<Colour>,
    /// Attaches it to a body, so that it flies in that body's frame. `Some(None)` lets go.
    pub anchor: Option<Option<BodyHandle>>,
}

flush_fields!([const N: usize] Change<N> { position, heading, speed, impulse, turn_rate, acceleration });

impl<const N: usize> Change<N> {
    /// A change that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    crate::setters! {
        position: some impl Into<Vector<N>>,
        heading: some impl Into<Vector<N>>,
        speed: some f32,
        impulse: some impl Into<Vector<N>>,
        turn_rate: some f32,
        acceleration: some f32,
        target: some impl Into<Option<BodyHandle>>,
        team: some impl Into<Option<Tag>>,
        colour: some Colour,
        anchor: some impl Into<Option<BodyHandle>>,
    }

    pub(crate) fn check(&self, is_physical: bool, bodies: &Bodies<N>) -> Checked {
        check::some(self.position, |position| {
            check::vector("position", position)
        })?;
        check::some(self.heading, |heading| {
            check::direction("heading", heading).map(drop)
        })?;
        check::some(self.speed, |speed| check::number("speed", speed))?;
        check::some(self.impulse, |impulse| {
            check::vector("impulse", impulse)?;
            check::that("impulse", is_physical, "needs a `physical` projectile")
        })?;
        check::some(self.turn_rate, |rate| check::turn_rate("turn_rate", rate))?;
        check::some(self.acceleration, |rate| {
            check::number("acceleration", rate)
        })?;
        bodies.check_optional(self.target.flatten())?;
        bodies.check_optional(self.anchor.flatten())
    }

    fn changes_motion(&self) -> bool {
        self.position.is_some()
            || self.heading.is_some()
            || self.speed.is_some()
            || self.impulse.is_some()
    }

    fn changes_path(&self) -> bool {
        self.changes_motion()
            || self.turn_rate.is_some()
            || self.acceleration.is_some()
            || self.anchor.is_some()
    }
}

impl<const N: usize> Projectiles<N> {
    /// Gives a projectile a script, which first runs at `due`.
    #[inline]
    pub fn set_script(&mut self, slot: u32, script: Key, due: Time) {
        let data = self.data_mut(slot);
        data.script = Some(script);
        data.script_due = due;
    }

    /// Gives the script that it had.
    pub fn take_script(&mut self, slot: u32) -> Option<Key> {
        let data = self.data_mut(slot);
        data.script_due = Time::NEVER;
        data.was_redirected = false;
        data.script.take()
    }

    /// To be called when something other than its own flight has changed a projectile's heading or
    /// speed.
    #[inline]
    pub fn note_redirection(&mut self, slot: u32) {
        if self.data(slot).script.is_some() {
            self.data_mut(slot).was_redirected = true;
        }
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Makes a change that has been checked, between steps.
    pub fn change(&mut self, slot: u32, change: &Change<N>) {
        let def = &self.kind_of(slot).def;
        let tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
        let is_resting = self.projectiles.cold(slot).rests_on.is_some();
        if change.changes_path() {
            self.restart_path(slot, tick.end);
        }
        if change.anchor == Some(None) || (change.changes_motion() && is_resting) {
            self.release(slot);
        }

        let mut motion = self.motion(slot, tick.end);
        motion.position = change.position.unwrap_or(motion.position);
        motion.speed = change.speed.unwrap_or(motion.speed);
        if let Some(heading) = change.heading {
            motion.heading = heading.unit_or(motion.heading);
        }
        if let (Some(impulse), Some(physical)) = (change.impulse, def.physical) {
            motion.set_velocity(motion.velocity() + impulse / physical.mass);
        }
        if change.changes_motion() {
            self.note_jump(slot, motion.position);
            self.projectiles.note_redirection(slot);
            self.set_motion(slot, &motion, tick.end);
        }

        if change.turn_rate.is_some() || change.acceleration.is_some() {
            self.set_rates(slot, change.turn_rate, change.acceleration);
        }
        if let Some(target) = change.target {
            self.set_target(slot, target);
        }
        if let Some(team) = change.team {
            self.set_team(slot, team);
        }
        if let Some(colour) = change.colour {
            self.set_colour(slot, colour);
        }
        if let Some(anchor @ Some(_)) = change.anchor {
            let attach = def.attach.unwrap_or_default();
            let attachment = Attachment {
                anchor,
                turns: attach.turns,
                spin: attach.spin,
                ..Attachment::default()
            };
            self.attach(slot, attachment);
            // Threats read this, so it must not depend on whether the last tick stored it.
            let previous = motion.position - motion.velocity() * tick.length().seconds() as f32;
            let (mut chunk, row) = self.projectiles.pool.row_mut(slot);
            chunk.set_previous(row, previous);
        }
    }

    /// Makes a change that a projectile's script has asked for.
    #[inline(always)]
    pub fn edit(&mut self, slot: u32, edit: Edit<N>) {
        match edit {
            Edit::Motion(motion, local_time) => self.set_motion(slot, &motion, local_time),
            Edit::Rates {
                turn_rate,
                acceleration,
            } => self.set_rates(slot, turn_rate, acceleration),
            Edit::Steering(steering) => self.projectiles.pool.set_steering(slot, &steering),
            Edit::Mode(mode) => self.set_mode(slot, mode),
            Edit::Kind(kind) => self.set_kind(slot, kind),
            Edit::Colour(colour) => self.set_colour(slot, colour),
            Edit::Orbit { home, spin } => self.orbit(slot, home, spin),
            Edit::Release => self.release(slot),
            Edit::Redirected(was) => self.projectiles.data_mut(slot).was_redirected = was,
        }
    }

    /// Starts a new path for a projectile, at a moment on its clock.
    #[inline]
    pub fn set_motion(&mut self, slot: u32, motion: &Motion<N>, local_time: Time) {
        let cx = self.cx;
        self.projectiles.finder.note_change(slot);
        let next_tick = self.projectiles.pool.next_tick;
        let (mut chunk, row) = self.projectiles.pool.row_mut(slot);
        let group = chunk.header.group;
        let tick_start = cx.timing.tick_on(group.clock).start;
        chunk.start_path(row, motion, local_time, tick_start, || group.dynamics(cx));
        chunk.wakes.set(row, Wake::now(local_time), next_tick);
    }

    /// Starts a new path from where the old one has a projectile at a moment on its clock.
    #[inline]
    pub fn restart_path(&mut self, slot: u32, local_time: Time) {
        self.set_motion(slot, &self.motion(slot, local_time), local_time);
    }

    /// As [`restart_path`](Self::restart_path), given what its state was at that moment before any
    /// path that has begun since. It gives its state now.
    #[inline]
    pub fn restart_path_from(&mut self, slot: u32, motion: &Motion<N>, time: Time) -> Motion<N> {
        let path = self.projectiles.pool.path(slot);
        let has_begun = path.start == PathTime::of(time);
        let motion = if has_begun { path.origin } else { *motion };
        self.set_motion(slot, &motion, time);
        motion
    }

    /// To be called between steps, before the wind changes.
    pub fn restart_windblown_paths(&mut self) {
        self.for_each_in_groups(
            |kind, _| kind.def.physical.is_some(),
            |system, slot| system.restart_path(slot, system.now_for(slot)),
        );
    }

    /// Whether a projectile's path has lasted as long as one may, at a moment on its clock.
    #[inline]
    pub fn is_path_over(&self, slot: u32, local_time: Time) -> bool {
        let path = self.projectiles.pool.path(slot);
        let dynamics = || self.projectiles.group(slot).dynamics(self.cx);
        path.latest_end(local_time) <= local_time && !dynamics().stays_at_origin()
    }

    fn set_colour(&mut self, slot: u32, colour: Colour) {
        self.projectiles.pool.set_colour(slot, colour);
        if !self.projectiles.data(slot).has_own_colour {
            self.projectiles.data_mut(slot).has_own_colour = true;
        }
    }

    pub fn set_mode(&mut self, slot: u32, mode: FlightMode) {
        let group = Group {
            mode,
            ..self.projectiles.group(slot)
        };
        self.projectiles.pool.regroup(slot, group);
        self.wake(slot);
    }

    /// Changes the rates that are given, and makes a coasting projectile a steered one.
    pub fn set_rates(&mut self, slot: u32, turn_rate: Option<f32>, acceleration: Option<f32>) {
        let mut steering = self.projectiles.steering(slot);
        if let Some(turn_rate) = turn_rate {
            steering.turn_rate = turn_rate;
            steering.axis = self.kind_of(slot).turn_axis;
        }
        steering.acceleration = acceleration.unwrap_or(steering.acceleration);
        let mode = match self.projectiles.group(slot).mode {
            FlightMode::Coasting => FlightMode::Steered,
            other => other,
        };
        self.set_mode(slot, mode);
        self.projectiles.pool.set_steering(slot, &steering);
    }

    /// A homing projectile that loses its target goes back to its definition's turn rate.
    pub(super) fn set_target(&mut self, slot: u32, target: Option<BodyHandle>) {
        let def = &self.kind_of(slot).def;
        let old = self.projectiles.data(slot);
        // Its record may be shared, so that is left alone if nothing would change.
        if old.target == target && !old.is_flying_away {
            return;
        }
        let is_lost = old.target.is_some() && target.is_none();
        let data = self.projectiles.data_mut(slot);
        data.target = target;
        data.is_flying_away = false;
        if is_lost && def.homing.is_some() {
            self.set_rates(slot, Some(def.turn_rate), None);
        }
    }

    pub(super) fn set_team(&mut self, slot: u32, team: Option<Tag>) {
        self.projectiles.pool.set_team(slot, team);
        if let Some(proxy) = self.projectiles.data(slot).proxy {
            self.collision.bodies.set_team(proxy, team);
        }
    }

    /// Turns a projectile into another kind. It keeps its age, motion and rates.
    fn set_kind(&mut self, slot: u32, kind: u32) {
        self.count_distance_to(slot, self.kind_of(slot), |it| it.projectiles.origin(slot));
        if self.projectiles.data(slot).has_flight_effect {
            self.stop_flight_effect(slot, None);
            self.projectiles.data_mut(slot).has_flight_effect = false;
        }
        self.expect_flight_effect(slot);

        let pool = &mut self.projectiles.pool;
        let group = pool.group(slot);
        pool.quota.remove(self.cx.catalog.kind(group.kind).family);
        pool.quota.add(self.cx.catalog.kind(kind).family);
        pool.regroup(slot, Group { kind, ..group });
        if !pool.slots.data(slot).has_own_colour {
            pool.set_colour(slot, self.cx.catalog.kind(kind).def.look.colour);
        }

        let age = self.cx.timing.now_on(group.clock) - self.projectiles.born(slot);
        self.projectiles.data_mut(slot).timers_done = age;
        let lifetime = &self.cx.catalog.kind(kind).lifetime;
        let is_resting = self.projectiles.cold(slot).rests_on.is_some();
        let cold = self.projectiles.cold_mut(slot);
        cold.trail.clear();
        cold.lifetime = if is_resting {
            lifetime.after_landing(age)
        } else {
            cold.lifetime.filter(|_| lifetime.can_be_lobbed())
        };
        self.set_rates(slot, None, None);
        self.fit_proxy(slot);
    }

    /// Keeps a projectile from hitting a body again until a time on its clock.
    pub fn ignore_body(&mut self, slot: u32, body: BodyHandle, until: Time) {
        self.hit_entry(slot, body).ignored_until = until;
    }

    pub fn note_graze(&mut self, slot: u32, body: BodyHandle) {
        self.hit_entry(slot, body).was_grazed = true;
    }

    fn hit_entry(&mut self, slot: u32, body: BodyHandle) -> &mut HitEntry {
        // A rewound shot may still be as far back as the history goes.
        let tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
        let oldest = tick.start - Time::from_seconds(self.cx.settings.history);
        let bodies = &self.collision.bodies;
        self.projectiles.cold_mut(slot).entry_mut(body, |entry| {
            (entry.was_grazed || entry.ignored_until >= oldest) && bodies.exists(entry.body)
        })
    }
}
