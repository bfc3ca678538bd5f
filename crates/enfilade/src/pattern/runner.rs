//! Runs a script up to its next wait, one thread after another.

use super::interpreter::{Interpreter, Pause};
use super::script::{NewScripts, Threads};
use super::{
    Patterns, PendingBullet, Ramp, RunningEmitter, Script, ScriptHost, ScriptState, ThreadStatus,
    Tween, Variables,
};
use crate::collision::Queries;
use crate::event::Fault;
use crate::flight::Motion;
use crate::handle::{BodyHandle, EmitterHandle};
use crate::limits;
use crate::math::Vector;
use crate::store::{Key, Slots};
use crate::tag::Tag;
use crate::tick::{Barrel, Context, Source};
use crate::time::{Clock, Time};

/// What one waking costs, in operations.
pub(super) const COST_OF_WAKING: u32 = 16;
/// A script that has spent no more than this in a tick is never blamed for the world's total.
const BLAMELESS_OPERATIONS: u32 = 256;

/// What runs a script: an emitter, or a projectile.
#[derive(Clone, Copy)]
pub(crate) struct Actor<const N: usize> {
    /// Only a projectile has one.
    pub slot: Option<u32>,
    pub motion: Motion<N>,
    pub source: Source,
    pub target: Option<BodyHandle>,
    pub damage_scale: f32,
    /// Only a weapon's pattern has one.
    pub barrel: Option<Barrel<N>>,
    /// Something other than the script has changed its heading or speed since that last ran.
    pub was_redirected: bool,
    pub clock: Clock,
    /// The moment of the run, on that clock.
    pub now: Time,
}

impl<const N: usize> Actor<N> {
    /// Where a body is, if it is alive. The pattern of a rewound gun sees where it was.
    #[inline]
    pub(super) fn sees(&self, body: BodyHandle, queries: &Queries<'_, N>) -> Option<Vector<N>> {
        if !queries.bodies.is_alive(body) {
            return None;
        }
        let rewind = self.barrel.map_or(Time::ZERO, |barrel| barrel.rewind);
        queries.at(queries.cx.timing.now - rewind, |seen| {
            seen.bodies.exists(body).then(|| seen.aim_point(body))
        })
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RunResult {
    /// It goes on at this time on its clock.
    Waiting(Time),
    /// It has nothing more to do, or has been stopped by a fault.
    Finished,
    /// It has ended its actor.
    Vanished,
}

/// One run of one script: all that its threads share.
pub(super) struct Runner<'a, H, const N: usize> {
    pub cx: Context<'a, N>,
    pub host: &'a mut H,
    pub actor: Actor<N>,
    pub state: &'a mut ScriptState<N>,
    pub ramps: &'a mut Vec<Ramp>,
    pub tweens: &'a mut Vec<Tween>,
    pub pending: &'a mut Vec<PendingBullet<N>>,
    pub new_scripts: &'a mut NewScripts<N>,
    pub has_vanished: bool,
    emitters: &'a Slots<EmitterHandle, RunningEmitter<N>>,
    variables: &'a Variables,
}

impl<const N: usize> Patterns<N> {
    #[inline(always)]
    pub(super) fn run_script(
        &mut self,
        key: Key,
        actor: Actor<N>,
        cx: Context<'_, N>,
        host: &mut impl ScriptHost<N>,
    ) -> RunResult {
        host.output().counters.script_steps += 1;
        let Script {
            state,
            threads,
            ramps,
            tweens,
        } = &mut self.scripts[key];
        let mut runner = Runner {
            cx,
            host,
            actor,
            state,
            ramps,
            tweens,
            pending: &mut self.pending,
            new_scripts: &mut self.new_scripts,
            has_vanished: false,
            emitters: &self.emitters,
            variables: &self.variables,
        };
        runner.run(threads).unwrap_or_else(|fault| {
            runner.stop_changes();
            let name = runner.name();
            runner.host.output().report_fault(cx.timing, name, fault);
            RunResult::Finished
        })
    }
}

impl<H: ScriptHost<N>, const N: usize> Runner<'_, H, N> {
    fn run(&mut self, threads: &mut Threads) -> Result<RunResult, Fault> {
        let is_bulletml = self.cx.catalog.program(self.state.program).is_bulletml;
        self.state.enter_tick(self.cx.timing.ticks);
        self.spend(COST_OF_WAKING)?;
        if is_bulletml {
            self.adopt_redirection();
        } else {
            self.update_tweens();
        }

        // A thread can wake one before it, so it may take several rounds for all to be waiting.
        let mut due = self.actor.now;
        while due <= self.actor.now {
            let mut index = 0;
            while index < threads.all().len() {
                if is_bulletml {
                    self.update_ramps(index as u32);
                }
                self.run_thread(threads, index)?;
                index += 1;
            }
            self.spend(index as u32)?;
            if self.has_vanished {
                return Ok(RunResult::Vanished);
            }
            due = threads
                .all()
                .iter()
                .map(|thread| thread.registers.due())
                .min()
                .unwrap_or(Time::NEVER);
        }

        let due = if is_bulletml {
            self.drive_ramps(due)
        } else {
            self.drive_tweens(due)
        };
        self.state.due = due;
        Ok(if due < Time::NEVER {
            RunResult::Waiting(due)
        } else {
            RunResult::Finished
        })
    }

    /// Runs one thread until it waits, and does for it what involves other threads.
    #[inline(always)]
    fn run_thread(&mut self, threads: &mut Threads, index: usize) -> Result<(), Fault> {
        while threads.all()[index].registers.due() <= self.actor.now {
            match Interpreter::new(self, &mut threads.all_mut()[index], index as u32).run()? {
                Pause::Wait => break,
                Pause::Fork(entry) => self.fork(threads, index, entry)?,
                Pause::Join => join(threads, index),
                Pause::End => end(threads, index),
            }
        }
        Ok(())
    }

    /// Starts a thread with a copy of the values of its parent's call.
    fn fork(&mut self, threads: &mut Threads, parent: usize, entry: u32) -> Result<(), Fault> {
        let count = threads.all().len();
        if count >= limits::THREADS {
            return Err(Fault::TooDeep);
        }
        self.spend(count as u32)?;
        let registers = threads.all()[parent].registers;
        let child = threads.start(
            registers.program,
            entry,
            registers.clock,
            Some(parent as u32),
        );
        let (before, from_child) = threads.all_mut().split_at_mut(child);
        from_child[0]
            .stack
            .extend_from_slice(before[parent].frame());
        Ok(())
    }

    #[inline]
    pub fn spend(&mut self, operations: u32) -> Result<(), Fault> {
        self.state.operations += operations;
        let spent = self.state.operations;
        let is_any_left = self.host.output().budget.take_operations(operations);
        if spent > limits::OPERATIONS || (!is_any_left && spent > BLAMELESS_OPERATIONS) {
            return Err(Fault::Endless);
        }
        Ok(())
    }

    /// That of the pattern or projectile whose script this is.
    pub fn name(&self) -> Tag {
        self.cx.catalog.program(self.state.program).name
    }

    /// From 0 up to 1.
    #[inline]
    pub fn random(&mut self) -> f64 {
        self.cx
            .settings
            .fixed_random
            .unwrap_or_else(|| self.state.random.next_f32().into())
    }

    /// The value that the host has set for the actor's emitter, or else for all.
    pub fn variable(&self, name: Tag) -> Option<f64> {
        let emitter = self
            .actor
            .source
            .emitter
            .and_then(|emitter| self.emitters.find(emitter));
        emitter
            .and_then(|emitter| emitter.variables.get(name))
            .or_else(|| self.variables.get(name))
    }

    /// From the actor to a body, if that is alive.
    pub fn vector_to(&self, body: Option<BodyHandle>) -> Option<Vector<N>> {
        Some(self.actor.sees(body?, &self.host.queries())? - self.actor.motion.position)
    }
}

/// Makes a thread wait for those that it has started.
fn join(threads: &mut Threads, parent: usize) {
    let registers = threads.all().iter().map(|thread| &thread.registers);
    let children = registers
        .filter(|it| it.status != ThreadStatus::Done && it.parent == Some(parent as u32))
        .count();
    if children > 0 {
        threads.all_mut()[parent].registers.status = ThreadStatus::Joining(children as u32);
    }
}

/// Ends a thread, and wakes its parent if that was waiting only for it.
fn end(threads: &mut Threads, index: usize) {
    let threads = threads.all_mut();
    let ended = threads[index].registers;
    threads[index].finish();
    let Some(parent) = ended
        .parent
        .and_then(|parent| threads.get_mut(parent as usize))
    else {
        return;
    };
    let parent = &mut parent.registers;
    if let ThreadStatus::Joining(left) = parent.status {
        parent.status = if left > 1 {
            ThreadStatus::Joining(left - 1)
        } else {
            ThreadStatus::Ready
        };
        parent.clock = parent.clock.max(ended.clock);
    }
}
