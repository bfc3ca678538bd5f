//! Runs a script up to its next wait.

use super::expression::{Formula, Input};
use super::formation::{Bearing, Orientation, PLACE_SIZE, Place};
use super::program::{Launch, Op, Paint, Program};
use super::script::{Core, Registers, Script, Status};
use crate::handle::Key;
use crate::math::{Random, atan2};
use crate::projectile::{Motion, Source};
use crate::step::{Cursor, Spawn};
use crate::time::Time;
use crate::world::Catalog;
use crate::{BodyHandle, Clock, Colour, EventKind, Fault, Rotation, Vector, World, limits};

/// What runs a script: an emitter, or a projectile.
#[derive(Clone, Copy)]
pub(super) struct Actor<const N: usize> {
    /// A projectile's.
    pub slot: Option<u32>,
    pub motion: Motion<N>,
    pub source: Source,
    pub target: Option<BodyHandle>,
    /// An emitter's.
    pub carrier: Option<BodyHandle>,
    pub power: f32,
    pub clock: Clock,
    /// The moment, on that clock.
    pub now: Time,
}

/// How a run ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Waiting,
    /// It has nothing more to do, or has been stopped.
    Finished,
    Vanished,
}

pub(super) struct Runner<'a, const N: usize> {
    pub world: &'a mut World<N>,
    pub catalog: &'a Catalog<N>,
    /// The one that the running thread is in.
    program: &'a Program,
    pub script: &'a mut Script<N>,
    pub actor: Actor<N>,
    /// The running thread's number, registers and stack, taken out of the script while it runs.
    pub thread: u32,
    pub registers: Registers,
    pub values: Vec<f64>,
    pub has_vanished: bool,
}

/// What one waking costs, in operations.
const WAKING: u32 = 16;
/// A script that has spent no more than this in a tick is never blamed for the world's total.
const FAIR_SHARE: u32 = 256;

impl<const N: usize> World<N> {
    #[inline(always)]
    pub(super) fn run_script(
        &mut self,
        catalog: &Catalog<N>,
        key: Key,
        actor: Actor<N>,
    ) -> Outcome {
        let spare = self.scratch.spare_script.take().unwrap_or_default();
        let mut script = std::mem::replace(&mut self.patterns.scripts[key], spare);
        let program = &**catalog.program(script.core.program);
        let (registers, values) = Default::default();
        let mut runner = Runner {
            world: self,
            catalog,
            program,
            script: &mut script,
            actor,
            thread: 0,
            registers,
            values,
            has_vanished: false,
        };
        let outcome = runner.run().unwrap_or_else(|fault| {
            runner.stop_changes();
            runner
                .world
                .report(catalog.program(runner.script.core.program).name, fault);
            Outcome::Finished
        });
        self.scratch.spare_script =
            Some(std::mem::replace(&mut self.patterns.scripts[key], script));
        outcome
    }

    /// Makes a script with no threads yet.
    pub(super) fn new_script(&mut self, core: Core<N>) -> (Key, &mut Script<N>) {
        let key = self.patterns.scripts.allocate();
        self.patterns.scripts[key].restart(core);
        (key, &mut self.patterns.scripts[key])
    }

    /// Gives a new projectile the timeline of its definition.
    pub(crate) fn start_timeline(
        &mut self,
        slot: u32,
        program: u32,
        owner: Option<BodyHandle>,
        origin: Vector<N>,
    ) {
        let (key, born) = (self.identify(slot).key, self.pool.slot(slot).born);
        let random = Random::new(
            self.settings.seed,
            self.catalog.program(program).name.to_bits(),
            key,
        );
        let home = self.home_of(owner, origin);
        let (key, script) = self.new_script(Core {
            program,
            wake: born,
            started: born,
            random,
            home,
            ..Core::default()
        });
        script
            .start(program, 0, born, None)
            .values
            .extend(Place::<N>::START.to_values());
        self.attach_script(slot, key);
    }

    fn home_of(
        &self,
        carrier: Option<BodyHandle>,
        origin: Vector<N>,
    ) -> (Option<BodyHandle>, Vector<N>) {
        let carrier = carrier.filter(|&carrier| self.bodies.is_alive(carrier));
        (
            carrier,
            origin
                - carrier.map_or(Vector::ZERO, |carrier| {
                    self.bodies.position(carrier, self.timing.share())
                }),
        )
    }

    /// Runs a projectile's script at a moment on its clock. False if that has ended the projectile.
    pub(crate) fn run_timeline(
        &mut self,
        catalog: &Catalog<N>,
        slot: u32,
        key: Key,
        now: Time,
    ) -> bool {
        let (extra, clock, motion) = (
            self.pool.extra(slot),
            self.pool.group(slot).clock,
            self.pool.motion(slot),
        );
        let actor = Actor {
            slot: Some(slot),
            motion,
            source: extra.source,
            target: extra.target,
            carrier: None,
            power: extra.power,
            clock,
            now,
        };
        match self.run_script(catalog, key, actor) {
            Outcome::Waiting => self
                .patterns
                .alarms
                .set(key, self.patterns.scripts[key].wake()),
            Outcome::Finished => {
                self.patterns.scripts.remove(key);
                self.pool.extra_mut(slot).script = None;
            }
            Outcome::Vanished => {
                self.end(slot);
                return false;
            }
        }
        true
    }
}

impl<'a, const N: usize> Runner<'a, N> {
    fn run(&mut self) -> Result<Outcome, Fault> {
        let is_bulletml = self.program.is_bulletml;
        if self.script.core.spent.0 != self.world.timing.ticks {
            self.script.core.spent = (self.world.timing.ticks, 0);
        }
        self.spend(WAKING)?;
        if is_bulletml {
            self.take_pose()
        } else {
            self.finish_tweens()
        }

        let mut wake = self.actor.now;
        while wake <= self.actor.now {
            let mut index = 0;
            while let Some(thread) = self.script.threads.get_mut(index) {
                (self.thread, self.registers) = (index as u32, thread.registers);
                if is_bulletml {
                    self.apply_ramps();
                }
                if self.registers.wake() <= self.actor.now {
                    std::mem::swap(&mut self.values, &mut self.script.threads[index].values);
                    let result = self.run_thread();
                    std::mem::swap(&mut self.values, &mut self.script.threads[index].values);
                    self.script.threads[index].registers = self.registers;
                    result?;
                }
                index += 1;
            }
            self.spend(index as u32)?;
            wake = self
                .script
                .threads
                .iter()
                .map(|thread| thread.registers.wake())
                .min()
                .unwrap_or(Time::NEVER);
            if self.has_vanished {
                return Ok(Outcome::Vanished);
            }
        }
        self.script.core.wake = if is_bulletml {
            self.give_pose(wake)
        } else {
            self.drive_tweens(wake)
        };
        Ok(if self.script.core.wake >= Time::NEVER {
            Outcome::Finished
        } else {
            Outcome::Waiting
        })
    }

    #[inline]
    fn spend(&mut self, operations: u32) -> Result<(), Fault> {
        let (spent, left) = (
            &mut self.script.core.spent.1,
            &mut self.world.scratch.budget.operations,
        );
        (*spent, *left) = (*spent + operations, left.saturating_sub(operations.into()));
        if *spent > limits::OPERATIONS || (*left == 0 && *spent > FAIR_SHARE) {
            Err(Fault::Endless)
        } else {
            Ok(())
        }
    }

    fn run_thread(&mut self) -> Result<(), Fault> {
        self.program = self.catalog.program(self.registers.program);
        while self.registers.wake() <= self.actor.now {
            self.spend(1)?;
            let op = self
                .program
                .ops
                .get(self.registers.next as usize)
                .unwrap_or(&Op::Return);
            self.registers.next += 1;
            self.execute(op)?;
            match op {
                Op::Call { .. } | Op::Return => {
                    self.program = self.catalog.program(self.registers.program)
                }
                // BulletML finishes the frame after a vanish.
                Op::Vanish if !self.program.is_bulletml => self.registers.status = Status::Done,
                Op::Again(_) | Op::Drop(_) | Op::Jump(_) | Op::Yield => {}
                _ => self.registers.last = self.actor.now,
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn execute(&mut self, op: &Op) -> Result<(), Fault> {
        let (base, now) = (self.registers.base as usize, self.actor.now);
        match *op {
            Op::Push(formula) => self.value(formula).map(|value| self.values.push(value))?,
            Op::Keep(count) => self.values.truncate(base + count as usize),
            Op::Drop(count) => self
                .values
                .truncate(self.values.len().saturating_sub(count as usize)),
            Op::Jump(to) => self.registers.next = to,
            Op::Loop {
                count,
                at_least_once,
                end,
            } => {
                let count = libm::trunc(self.within(count, f64::MAX)?);
                self.values.extend([count, 0.0]);
                if count < 1.0 && !at_least_once {
                    self.registers.next = end;
                }
            }
            Op::Again(start) => {
                if let [.., count, counter] = &mut self.values[..] {
                    *counter += 1.0;
                    self.registers.next = if counter < count {
                        start
                    } else {
                        self.registers.next
                    };
                }
            }
            Op::Call {
                program,
                entry,
                arguments,
            } => self.call(program, entry, arguments)?,
            Op::Return => self.leave(),
            Op::Fork(entry) => self.fork(entry)?,
            Op::Join => {
                let is_mine = |thread: &Registers| {
                    thread.status != Status::Done && thread.parent == Some(self.thread)
                };
                let children = self
                    .script
                    .threads
                    .iter()
                    .filter(|thread| is_mine(&thread.registers))
                    .count() as u32;
                self.registers.status = if children > 0 {
                    Status::Joining(children)
                } else {
                    Status::Ready
                };
            }
            Op::Wait(seconds) => {
                let wait = self.duration(seconds)?;
                self.registers.clock += wait;
            }
            // Only the bits are kept there; nothing computes with them as a float.
            Op::Mark => self
                .values
                .push(f64::from_bits(self.registers.clock.0 as u64)),
            Op::WaitFromMark(seconds) => {
                let mark = Time(self.values.pop().unwrap_or_default().to_bits() as i64);
                self.registers.clock = self.registers.clock.max(mark + self.duration(seconds)?);
            }
            Op::Until(condition) => {
                if self.value(condition)? == 0.0 {
                    self.registers.clock = self
                        .world
                        .timing
                        .on(self.actor.clock)
                        .end
                        .max(now + Time::INSTANT);
                    self.registers.next -= 1;
                }
            }
            Op::Emit(name) => {
                let Actor {
                    source: Source { emitter, user, .. },
                    motion,
                    ..
                } = self.actor;
                self.world.emit(EventKind::Signal {
                    name,
                    emitter,
                    user,
                    position: motion.position,
                });
            }
            Op::Vanish => self.has_vanished = true,
            Op::Orient {
                from,
                ref orientation,
            } => {
                let place = self.orient(self.place(from), orientation)?;
                self.values.extend(place.to_values());
            }
            Op::Spread {
                from,
                count,
                figure,
            } => {
                let (size, heading) = (self.value(figure.size)? as f32, self.actor.motion.heading);
                let position = (self.local(count + 1) as f32, self.local(count) as f32);
                let place = figure
                    .outline
                    .place(self.place(from), position, size, heading, || {
                        self.random() as f32
                    });
                self.values.extend(place.to_values());
            }
            Op::Fire(ref launch) => self.fire(launch)?,
            Op::Change(ref alteration) => self.change(alteration)?,
            Op::WaitFrames(frames) => {
                let frames = (self.value(frames)? as i64).max(0);
                self.registers.clock += Time(Time::FRAME.0 * frames);
            }
            Op::Yield => self.registers.resume = self.registers.last + Time::FRAME,
            Op::Pass => {}
            Op::NewShot => {
                self.registers.given = [false; 2];
                if self.world.scratch.tracer.is_some() {
                    self.trace(None);
                }
            }
            Op::ShotSpeed(reckoning, value) => self
                .value(value)
                .map(|value| self.set_shot_speed(reckoning, value))?,
            Op::ShotDirection(reckoning, value) => self
                .value(value)
                .map(|value| self.set_shot_direction(reckoning, value))?,
            Op::Shoot {
                kind,
                entry,
                arguments,
            } => self.shoot(kind, entry, arguments)?,
            Op::Ramp {
                quantity,
                reckoning,
                value,
                term,
            } => {
                let (term, value) = (self.value(term)? as i64, self.value(value)?);
                self.start_ramp(quantity, reckoning, value, term);
            }
        }
        Ok(())
    }

    /// The way back goes on the stack under the call's values.
    fn call(&mut self, program: Option<u32>, entry: u32, arguments: u32) -> Result<(), Fault> {
        let registers = &mut self.registers;
        // A call that is the last thing its caller does needs no way back, so a pattern can call itself for ever.
        let rest = self
            .catalog
            .program(registers.program)
            .ops
            .get(registers.next as usize..)
            .unwrap_or_default();
        let is_last = matches!(
            rest.iter().find(|op| !matches!(op, Op::Keep(_))),
            Some(Op::Return)
        );
        let start = self.values.len().saturating_sub(arguments as usize);
        if is_last {
            self.values
                .drain((registers.base as usize).min(start)..start);
        } else if registers.depth >= limits::CALL_DEPTH {
            return Err(Fault::TooDeep);
        } else {
            self.values
                .extend([registers.program, registers.next, registers.base].map(f64::from));
            self.values[start..].rotate_right(3);
            (registers.base, registers.depth) = (start as u32 + 3, registers.depth + 1);
        }
        (registers.program, registers.next) = (program.unwrap_or(registers.program), entry);
        Ok(())
    }

    fn leave(&mut self) {
        let registers = &mut self.registers;
        self.values.truncate(registers.base as usize);
        if let [.., program, next, base] = self.values[..] {
            let program = (program as u32).min(self.catalog.programs.len() as u32 - 1);
            (registers.program, registers.next, registers.base) =
                (program, next as u32, base as u32);
            registers.depth = registers.depth.saturating_sub(1);
            return self.values.truncate(self.values.len() - 3);
        }
        registers.status = Status::Done;
        let parent = registers
            .parent
            .and_then(|parent| self.script.threads.get_mut(parent as usize));
        if let Some(Registers {
            status: status @ Status::Joining(_),
            clock,
            ..
        }) = parent.map(|parent| &mut parent.registers)
        {
            *status = if let Status::Joining(left @ 2..) = *status {
                Status::Joining(left - 1)
            } else {
                Status::Ready
            };
            *clock = registers.clock.max(*clock);
        }
    }

    fn fork(&mut self, entry: u32) -> Result<(), Fault> {
        if self.script.threads.len() >= limits::THREADS {
            return Err(Fault::TooDeep);
        }
        self.spend(self.script.threads.len() as u32)?;
        let thread = self.script.start(
            self.registers.program,
            entry,
            self.registers.clock,
            Some(self.thread),
        );
        thread.values.extend_from_slice(
            self.values
                .get(self.registers.base as usize..)
                .unwrap_or_default(),
        );
        Ok(())
    }

    #[inline]
    fn local(&self, place: u32) -> f64 {
        self.values
            .get(self.registers.base as usize + place as usize)
            .copied()
            .unwrap_or_default()
    }

    fn place(&self, at: u32) -> Place<N> {
        let values = self
            .values
            .get(self.registers.base as usize + at as usize..);
        values
            .and_then(<[f64]>::first_chunk::<{ PLACE_SIZE as usize }>)
            .map_or(Place::START, Place::from_values)
    }

    #[inline]
    pub fn random(&mut self) -> f64 {
        self.world
            .settings
            .fixed_random
            .unwrap_or_else(|| self.script.core.random.next_f32().into())
    }

    /// From the actor to a body, if that is still there.
    pub fn way_to(&self, body: Option<BodyHandle>) -> Option<Vector<N>> {
        body.filter(|&body| self.world.bodies.is_alive(body))
            .map(|body| self.world.centre_now(body) - self.actor.motion.position)
    }

    fn read(&mut self, input: Input) -> f64 {
        let Motion {
            position,
            heading,
            speed,
        } = self.actor.motion;
        let angle = |Vector([x, y, z]): Vector<3>| f64::from(atan2(if N == 2 { y } else { -z }, x));
        let way = || self.way_to(self.actor.target);
        match input {
            Input::Local(place) => self.local(place),
            Input::Variable(name, default) => self
                .world
                .patterns
                .variable(self.actor.source.emitter, name)
                .unwrap_or(default),
            Input::Random => self.random(),
            Input::Rank => self.world.settings.rank,
            Input::Age => (self.actor.now - self.script.core.started).seconds(),
            Input::WorldTime => self.world.time(),
            Input::Position(axis) => position.resize::<3>()[axis.into()].into(),
            Input::Target(axis) => {
                (position + way().unwrap_or_default()).resize::<3>()[axis.into()].into()
            }
            Input::TargetDistance => way().unwrap_or_default().length().into(),
            Input::TargetAngle => angle(way().unwrap_or(heading).resize()),
            Input::Speed => speed.into(),
            Input::Heading => angle(heading.resize()),
        }
    }

    /// A formula's value, if its size is no more than `most`.
    #[inline(always)]
    fn within(&mut self, formula: Formula, most: f64) -> Result<f64, Fault> {
        let value = self
            .program
            .formulas
            .evaluate(formula, &mut |input| self.read(input));
        if value.abs() <= most {
            Ok(value)
        } else {
            Err(Fault::BadNumber)
        }
    }

    #[inline(always)]
    pub fn value(&mut self, formula: Formula) -> Result<f64, Fault> {
        self.within(formula, limits::MAGNITUDE)
    }

    pub fn optional(&mut self, formula: Option<Formula>) -> Result<Option<f32>, Fault> {
        formula
            .map(|formula| Ok(self.value(formula)? as f32))
            .transpose()
    }

    pub fn turn_rate(&mut self, formula: Option<Formula>) -> Result<Option<f32>, Fault> {
        Ok(self
            .optional(formula)?
            .map(|rate| rate.clamp(-limits::TURN_RATE as f32, limits::TURN_RATE as f32)))
    }

    pub fn duration(&mut self, seconds: Formula) -> Result<Time, Fault> {
        Ok(Time::from_seconds(
            self.value(seconds)?.clamp(0.0, limits::SECONDS),
        ))
    }

    pub fn colour(&mut self, paint: Option<Paint>) -> Result<Option<Colour>, Fault> {
        Ok(match paint {
            Some(Paint::Hue(hue)) => Some(Colour::from_hue(self.value(hue)? as f32)),
            Some(Paint::Fixed(colour)) => Some(colour),
            None => None,
        })
    }

    /// Moves a place and gives it its bearing, and gives the angle and pitch that are still to be turned.
    pub fn bear(
        &mut self,
        mut place: Place<N>,
        orientation: &Orientation,
    ) -> Result<(Place<N>, f32, f32), Fault> {
        for (coordinate, &length) in place.offset.0.iter_mut().zip(&orientation.offset) {
            *coordinate += self.value(length)? as f32;
        }
        let direction = match orientation.bearing {
            Bearing::Same => None,
            Bearing::Absolute => Some(Vector::X),
            Bearing::Target => self.way_to(self.actor.target).map(|way| way - place.offset),
            Bearing::Owner => {
                let (anchor, centre) = self.script.core.home;
                let home = anchor
                    .is_none()
                    .then(|| centre - self.actor.motion.position);
                self.way_to(self.actor.source.owner)
                    .or(home)
                    .map(|way| way - place.offset)
            }
        };
        if let Some(direction) = direction.filter(|&direction| direction != Vector::ZERO) {
            (place.rotation, place.is_fixed) = (Rotation::facing(direction), true);
        }
        Ok((
            place,
            self.optional(orientation.angle)?.unwrap_or(0.0),
            self.optional(orientation.pitch)?.unwrap_or(0.0),
        ))
    }

    fn orient(&mut self, place: Place<N>, orientation: &Orientation) -> Result<Place<N>, Fault> {
        let (place, angle, pitch) = self.bear(place, orientation)?;
        Ok(if angle == 0.0 && pitch == 0.0 {
            place
        } else {
            Place {
                rotation: place.rotation * Rotation::euler(angle, pitch, 0.0),
                ..place
            }
        })
    }

    /// A launch from the actor, paid for from the tick's budget.
    pub fn spawn_for(&mut self, kind: u32, motion: Motion<N>) -> Result<Spawn<N>, Fault> {
        let Actor {
            source,
            target,
            power,
            clock,
            now,
            slot,
            ..
        } = self.actor;
        if slot.is_some() && !self.world.pool.has_room(self.catalog.kind(kind).family) {
            self.world.emit(EventKind::Dropped {
                definition: self.catalog.kind(kind).id,
            });
            return Err(Fault::FilledThePool);
        }
        if !self
            .world
            .may_launch(self.catalog.program(self.script.core.program).name)
        {
            return Err(Fault::TooManyLaunches);
        }
        if !(motion.position.max_abs() + motion.speed.abs() <= limits::EDGE_OF_SPACE
            && motion.heading.is_finite())
        {
            return Err(Fault::BadNumber);
        }
        let lineage = self.script.core.next_lineage();
        if self.world.scratch.tracer.is_some() {
            self.trace(Some(lineage));
        }
        Ok(Spawn {
            source,
            lineage,
            target,
            power,
            ..Spawn::new(kind, motion, clock, now)
        })
    }

    /// Tells the tracer of the operation in hand, and of the shot that it fires. In BulletML those are two: the
    /// `<fire>`, and then its `<bullet>`.
    #[cold]
    fn trace(&mut self, lineage: Option<u64>) {
        let path = self.program.paths.get(&(self.registers.next - 1)).cloned();
        if let Some(key) = lineage {
            self.world.trace(
                key,
                path,
                self.actor.slot.map(|slot| self.world.identify(slot)),
            );
        } else if let Some(tracer) = &mut self.world.scratch.tracer {
            tracer.path = path.unwrap_or_default();
        }
    }

    /// Starts a script for something that the actor fires, with some of the call's values.
    pub fn child_script(
        &mut self,
        entry: u32,
        start: Time,
        arguments: usize,
    ) -> (Key, &mut Script<N>) {
        let random = Random::new(self.script.core.random.next_u64(), 0, 0);
        let (program, home) = (
            self.registers.program,
            self.world
                .home_of(self.actor.carrier, self.actor.motion.position),
        );
        let (key, script) = self.world.new_script(Core {
            program,
            wake: start,
            started: start,
            random,
            home,
            ..Core::default()
        });
        let values = self
            .values
            .iter()
            .skip(self.registers.base as usize)
            .take(arguments);
        script
            .start(program, entry, start, None)
            .values
            .extend(values);
        (key, script)
    }

    fn fire(&mut self, launch: &Launch) -> Result<(), Fault> {
        let place = self.place(launch.place);
        let heading = place
            .in_world(self.actor.motion.heading)
            .apply(Vector::X)
            .unit_or(Vector::X);
        let speed =
            (self.optional(launch.speed)?.unwrap_or(0.0) + place.speed_gain) * place.speed_scale;
        let spawn = Spawn {
            acceleration: self
                .optional(launch.acceleration)?
                .map(|acceleration| acceleration * place.speed_scale),
            turn_rate: self.turn_rate(launch.turn_rate)?,
            delay: launch.delay.map(|delay| self.duration(delay)).transpose()?,
            colour: self.colour(launch.colour)?,
            is_scripted: launch.timeline.is_some(),
            ..self.spawn_for(
                launch.kind,
                Motion {
                    position: self.actor.motion.position + place.offset,
                    heading,
                    speed,
                },
            )?
        };
        let Some(slot) = self.world.spawn(&spawn) else {
            return Ok(());
        };
        if let Some(entry) = launch.timeline {
            let (key, script) =
                self.child_script(entry, self.world.pool.slot(slot).born, usize::MAX);
            script.threads[0]
                .values
                .extend(Place::<N>::START.to_values());
            self.world.attach_script(slot, key);
        }
        self.world
            .fly_on(slot, Cursor::at(self.world.timing.now, self.actor.now));
        Ok(())
    }
}
