//! The API for launching, reading and changing projectiles.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked};
use crate::projectile::{Frame, Mode, Motion, Source, Wake};
use crate::record::Call;
use crate::step::Spawn;
use crate::time::Time;
use crate::{
    Attach, BodyHandle, Clock, Colour, Error, ProjectileHandle, ProjectileRef, Rotation, Shape,
    Shot, Tag, Vector, World,
};

/// A projectile's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectileInfo<const N: usize> {
    /// What it is and where it came from.
    pub identity: ProjectileRef,
    /// Where it is.
    pub position: Vector<N>,
    /// How fast it goes; within its frame, if it is attached.
    pub velocity: Vector<N>,
    /// The unit vector that it points along.
    pub heading: Vector<N>,
    /// Along its heading; negative if it flies backward.
    pub speed: f32,
    /// Degrees a second.
    pub turn_rate: f32,
    /// Along its heading.
    pub acceleration: f32,
    /// In seconds on its clock; negative while it waits out a delay.
    pub age: f64,
    /// The body that it homes on.
    pub target: Option<BodyHandle>,
    /// Its team.
    pub team: Option<Tag>,
    /// Its tint.
    pub colour: Colour,
    /// The clock that it runs on.
    pub clock: Clock,
    /// It has come to rest, or has stuck to something.
    pub at_rest: bool,
}

/// Changes to a projectile. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Change<const N: usize> {
    /// Puts it here, with no sweep.
    pub position: Option<Vector<N>>,
    /// A direction of any length but zero.
    pub heading: Option<Vector<N>>,
    /// Along its heading.
    pub speed: Option<f32>,
    /// Added to its momentum. Only a physical projectile takes one.
    pub impulse: Option<Vector<N>>,
    /// Degrees a second.
    pub turn_rate: Option<f32>,
    /// Along its heading.
    pub acceleration: Option<f32>,
    /// The body to home on, or none.
    pub target: Option<Option<BodyHandle>>,
    /// Its team, or none.
    pub team: Option<Option<Tag>>,
    /// Its tint.
    pub colour: Option<Colour>,
    /// The body in whose frame it flies from now on, or none to let go.
    pub anchor: Option<Option<BodyHandle>>,
}

impl<const N: usize> Change<N> {
    /// No change.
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
}

impl<const N: usize> World<N> {
    /// Launches a projectile, which first flies in the next step. With no room it fails, and that step also reports
    /// a [`Dropped`](crate::EventKind::Dropped).
    #[inline]
    pub fn launch(&mut self, shot: Shot<N>) -> Result<ProjectileHandle, Error> {
        self.record(|| Call::launch(shot));
        let kind = self.check_shot(&shot)?;
        let Some(handle) = self.launch_checked(&shot, kind) else {
            return Err(Error::PoolFull {
                capacity: self.settings.capacity,
            });
        };
        Ok(handle)
    }

    /// Launches many projectiles, and gives each one's handle, or `None` where there was no room. If any shot is
    /// invalid, none is launched.
    pub fn launch_batch(
        &mut self,
        shots: &[Shot<N>],
    ) -> Result<&[Option<ProjectileHandle>], Error> {
        self.record(|| Call::launch_batch(shots.to_vec()));
        for (index, shot) in shots.iter().enumerate() {
            self.check_shot(shot)
                .map_err(|error| error.within(format_args!("shots.{index}")))?;
        }
        self.scratch.launched.clear();
        for shot in shots {
            let handle = self.launch_checked(shot, self.catalog.kind_number(shot.projectile)?);
            self.scratch.launched.push(handle);
        }
        Ok(&self.scratch.launched)
    }

    /// Gives the number of its kind.
    #[inline]
    pub(crate) fn check_shot(&self, shot: &Shot<N>) -> Result<u32, Error> {
        shot.check()?;
        self.settings.check_rewind("rewind", shot.rewind.into())?;
        check::some(shot.owner, |owner| self.own_body(owner).map(drop))?;
        check::some(shot.target, |target| self.own_body(target).map(drop))?;
        self.catalog.kind_number(shot.projectile)
    }

    #[inline]
    fn launch_checked(&mut self, shot: &Shot<N>, kind: u32) -> Option<ProjectileHandle> {
        let mut spawn = self.spawn_of(shot, kind);
        if shot.rewind > 0.0 {
            // It waits with a life that has already begun, and catches up when the step wakes it.
            spawn.delay = Some(Time::ZERO - Time::from_seconds(shot.rewind.into()));
        }
        self.spawn(&spawn).map(|slot| self.pool.handle(slot))
    }

    #[inline]
    pub(crate) fn spawn_of(&self, shot: &Shot<N>, kind: u32) -> Spawn<N> {
        let heading = shot
            .heading
            .map_or(Vector::X, |heading| heading.unit_or(Vector::X));
        let team = shot
            .team
            .or_else(|| self.bodies.slots.find(shot.owner?)?.team);
        let motion = Motion::new(shot.position, shot.velocity, heading);
        Spawn {
            turn_rate: shot.turn_rate,
            acceleration: shot.acceleration,
            source: Source {
                owner: shot.owner,
                team,
                user: shot.user,
                ..Source::default()
            },
            target: shot.target,
            colour: shot.colour,
            ..Spawn::new(kind, motion, shot.clock, self.timing.on(shot.clock).end)
        }
    }

    /// The number of projectiles alive.
    pub fn projectile_count(&self) -> usize {
        self.pool.len()
    }

    /// A projectile's state.
    pub fn projectile(&self, projectile: ProjectileHandle) -> Result<ProjectileInfo<N>, Error> {
        self.pool.find(projectile).map(|slot| self.describe(slot))
    }

    /// A projectile's hitbox, with its place in the world, for debug drawing. That of a curvy laser is its head.
    pub fn projectile_shape(
        &self,
        projectile: ProjectileHandle,
    ) -> Result<(Shape, Vector<N>, Rotation<N>), Error> {
        let slot = self.pool.find(projectile)?;
        let motion = self.pool.motion(slot);
        let hitbox = self
            .catalog
            .kind(self.pool.group(slot).kind)
            .hitbox(&motion, &motion);
        Ok((
            hitbox.shape.to_shape(),
            hitbox.centre_at(1.0).to_f32(),
            hitbox.rotation[1],
        ))
    }

    /// Every projectile's state, in an order that is the same on every run. To draw them, use
    /// [`write_instances`](Self::write_instances).
    pub fn projectiles(&self) -> impl Iterator<Item = ProjectileInfo<N>> {
        self.pool.live_slots().map(|slot| self.describe(slot))
    }

    pub(super) fn describe(&self, slot: u32) -> ProjectileInfo<N> {
        let (motion, steering) = (self.pool.motion(slot), self.pool.steering(slot));
        let (group, extra) = (self.pool.group(slot), self.pool.extra(slot));
        let drift = if group.mode == Mode::Framed {
            steering.push
        } else {
            Vector::ZERO
        };
        ProjectileInfo {
            identity: self.identify(slot),
            position: motion.position,
            velocity: motion.velocity() + drift,
            heading: motion.heading,
            speed: motion.speed,
            turn_rate: steering.turn_rate,
            acceleration: steering.acceleration,
            age: (self.timing.on(group.clock).end - self.pool.slot(slot).born).seconds(),
            target: extra.target.filter(|&target| self.own_body(target).is_ok()),
            team: extra.source.team,
            colour: extra
                .colour
                .unwrap_or(self.catalog.kind(group.kind).def.look.colour),
            clock: group.clock,
            at_rest: group.mode == Mode::Resting || self.pool.story(slot).rests_on.is_some(),
        }
    }

    /// Changes a projectile.
    pub fn change_projectile(
        &mut self,
        projectile: ProjectileHandle,
        change: Change<N>,
    ) -> Result<(), Error> {
        self.record(|| Call::change_projectile(projectile, change));
        let slot = self.pool.find(projectile)?;
        let group = self.pool.group(slot);
        let def = &self.catalog.kind(group.kind).def;
        let (mass, attach) = (
            def.physical.map(|physical| physical.mass),
            def.attach.unwrap_or_default(),
        );
        self.check_change(&change, mass.is_some())?;

        let moves = change
            .position
            .or(change.heading)
            .or(change.impulse)
            .is_some()
            || change.speed.is_some();
        if change.anchor == Some(None) || (moves && self.pool.story(slot).rests_on.is_some()) {
            self.set_free(slot);
        }
        let mut motion = self.pool.motion(slot);
        motion.position = change.position.unwrap_or(motion.position);
        motion.heading = change
            .heading
            .map_or(motion.heading, |heading| heading.unit_or(motion.heading));
        motion.speed = change.speed.unwrap_or(motion.speed);
        if let Some((impulse, mass)) = change.impulse.zip(mass) {
            motion.set_velocity(motion.velocity() + impulse / mass);
        }
        self.pool
            .set_motion(slot, &motion, Wake::now(self.timing.on(group.clock).end));
        if moves {
            self.redirected(slot);
        }
        if change.turn_rate.is_some() || change.acceleration.is_some() {
            self.steer(slot, change.turn_rate, change.acceleration);
        }
        if let Some(target) = change.target {
            self.set_target(slot, target);
        }
        if let Some(team) = change.team {
            self.set_projectile_team(slot, team);
        }
        if change.colour.is_some() {
            self.pool.extra_mut(slot).colour = change.colour;
        }
        if let Some(Some(anchor)) = change.anchor {
            let Attach { turns, spin, .. } = attach;
            self.attach(
                slot,
                Frame {
                    anchor: Some(anchor),
                    turns,
                    spin,
                    ..Frame::default()
                },
            );
            // `threats` reads this, so it must not depend on whether the last tick kept it.
            let (place, seconds) = (
                self.pool.place(slot),
                self.timing.on(group.clock).length().seconds() as f32,
            );
            self.pool.chunks[place.chunk]
                .set_previous(place.row, motion.position - motion.velocity() * seconds);
        }
        Ok(())
    }

    fn check_change(&self, change: &Change<N>, is_physical: bool) -> Checked {
        check::some(change.position, |position| {
            check::vector("position", position)
        })?;
        check::some(change.heading, |heading| {
            check::direction("heading", heading).map(drop)
        })?;
        check::some(change.speed, |speed| check::number("speed", speed))?;
        check::some(change.impulse, |impulse| check::vector("impulse", impulse))?;
        check::that(
            "impulse",
            change.impulse.is_none() || is_physical,
            "needs a `physical` projectile",
        )?;
        check::some(change.turn_rate, |rate| check::turn_rate("turn_rate", rate))?;
        check::some(change.acceleration, |acceleration| {
            check::number("acceleration", acceleration)
        })?;
        [change.target, change.anchor]
            .into_iter()
            .flatten()
            .flatten()
            .try_for_each(|body| self.own_body(body).map(drop))
    }

    /// Removes a projectile, with no splash and no children.
    pub fn remove_projectile(&mut self, projectile: ProjectileHandle) -> Result<(), Error> {
        self.record(|| Call::remove_projectile(projectile));
        let slot = self.pool.find(projectile)?;
        self.end(slot);
        Ok(())
    }
}
