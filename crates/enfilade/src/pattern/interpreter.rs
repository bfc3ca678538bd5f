//! Runs the operations of one thread.

use super::runner::Runner;
use super::{ScriptHost, Thread};
use crate::defs::pattern::program::{Op, Program};
use crate::event::{EventKind, Fault};
use crate::limits;
use crate::time::Time;

/// A return address on the stack is the caller's program, next operation and base.
pub(super) const RETURN_ADDRESS_SIZE: usize = 3;

/// Why a thread has stopped running.
pub(super) enum Pause {
    Wait,
    /// It asks for a new thread that starts at this address.
    Fork(u32),
    /// It asks to wait for the threads that it has started.
    Join,
    End,
}

pub(super) struct Interpreter<'r, 'a, H, const N: usize> {
    pub runner: &'r mut Runner<'a, H, N>,
    pub thread: &'r mut Thread,
    pub thread_index: u32,
    /// The one that the thread is in.
    pub program: &'a Program,
}

impl<'r, 'a, H: ScriptHost<N>, const N: usize> Interpreter<'r, 'a, H, N> {
    #[inline(always)]
    pub fn new(
        runner: &'r mut Runner<'a, H, N>,
        thread: &'r mut Thread,
        thread_index: u32,
    ) -> Self {
        let program = runner.cx.catalog.program(thread.registers.program);
        Self {
            runner,
            thread,
            thread_index,
            program,
        }
    }

    pub fn run(&mut self) -> Result<Pause, Fault> {
        let now = self.runner.actor.now;
        while self.thread.registers.due() <= now {
            self.runner.spend(1)?;
            let op = self
                .program
                .ops
                .get(self.thread.registers.next as usize)
                .unwrap_or(&Op::Return);
            self.thread.registers.next += 1;
            let pause = self.execute(op)?;
            let is_only_flow = matches!(
                op,
                Op::Call { .. } | Op::Return | Op::Again(_) | Op::Drop(_) | Op::Jump(_) | Op::Yield
            );
            if !is_only_flow {
                self.thread.registers.last_command = now;
            }
            if let Some(pause) = pause {
                return Ok(pause);
            }
        }
        Ok(Pause::Wait)
    }

    #[inline(always)]
    fn execute(&mut self, op: &Op) -> Result<Option<Pause>, Fault> {
        match *op {
            Op::Push(formula) => {
                let value = self.value(formula)?;
                self.thread.stack.push(value);
            }
            Op::Keep(count) => {
                self.thread
                    .stack
                    .truncate(self.thread.registers.base as usize + count as usize);
            }
            Op::Drop(count) => {
                self.thread
                    .stack
                    .truncate(self.thread.stack.len().saturating_sub(count as usize));
            }
            Op::Jump(address) => self.thread.registers.next = address,
            Op::Loop {
                count,
                at_least_once,
                end,
            } => {
                let count = libm::trunc(self.value_within(count, f64::MAX)?);
                self.thread.stack.extend([count, 0.0]);
                if count < 1.0 && !at_least_once {
                    self.thread.registers.next = end;
                }
            }
            Op::Again(start) => {
                if let [.., count, counter] = &mut self.thread.stack[..] {
                    *counter += 1.0;
                    if counter < count {
                        self.thread.registers.next = start;
                    }
                }
            }
            Op::Call {
                program,
                entry,
                arguments,
            } => self.call(program, entry, arguments)?,
            Op::Return => return Ok(self.return_to_caller()),
            Op::Fork(entry) => return Ok(Some(Pause::Fork(entry))),
            Op::Join => return Ok(Some(Pause::Join)),

            Op::Wait(seconds) => {
                let wait = self.duration(seconds)?;
                self.thread.registers.clock += wait;
            }
            Op::Mark => {
                // Only the bits are kept there. Nothing computes with them as a float.
                self.thread
                    .stack
                    .push(f64::from_bits(self.thread.registers.clock.0 as u64));
            }
            Op::WaitFromMark(seconds) => {
                let mark = Time(self.thread.stack.pop().unwrap_or_default().to_bits() as i64);
                let until = mark + self.duration(seconds)?;
                self.thread.registers.clock = self.thread.registers.clock.max(until);
            }
            Op::Until(condition) => {
                if self.value(condition)? == 0.0 {
                    self.retry_next_tick();
                }
            }
            Op::Emit(name) => {
                let Runner {
                    cx, host, actor, ..
                } = self.runner;
                let signal = EventKind::Signal {
                    name,
                    emitter: actor.source.emitter,
                    user: actor.source.user,
                    position: actor.motion.position,
                };
                host.output().emit(cx.timing, signal);
            }
            Op::Vanish => {
                self.runner.has_vanished = true;
                // BulletML finishes the frame first.
                if !self.program.is_bulletml {
                    self.thread.finish();
                }
            }

            Op::Orient {
                from,
                ref orientation,
            } => self.push_oriented(from, orientation)?,
            Op::Spread {
                from,
                count,
                formation,
            } => self.push_spread(from, count, formation)?,
            Op::Fire(ref launch) => self.fire(launch)?,
            Op::Change(ref change) => self.start_change(change)?,

            Op::WaitFrames(frames) => {
                let frames = (self.value(frames)? as i64).max(0);
                self.thread.registers.clock += Time(Time::FRAME.0 * frames);
            }
            Op::Yield => {
                self.thread.registers.not_before = self.thread.registers.last_command + Time::FRAME;
            }
            Op::Pass => {}
            Op::NewShot => self.begin_shot(),
            Op::ShotSpeed(value_type, value) => {
                let value = self.value(value)?;
                self.set_shot_speed(value_type, value);
            }
            Op::ShotDirection(value_type, value) => {
                let value = self.value(value)?;
                self.set_shot_direction(value_type, value);
            }
            Op::Shoot {
                kind,
                entry,
                arguments,
            } => self.shoot(kind, entry, arguments)?,
            Op::Ramp {
                quantity,
                value_type,
                value,
                term,
            } => {
                let frames = self.value(term)? as i64;
                let value = self.value(value)?;
                self.start_ramp(quantity, value_type, value, frames);
            }
        }
        Ok(None)
    }

    /// Runs the last operation again at the start of the next tick.
    fn retry_next_tick(&mut self) {
        let actor = &self.runner.actor;
        let tick_end = self.runner.cx.timing.tick_on(actor.clock).end;
        self.thread.registers.clock = tick_end.max(actor.now + Time::INSTANT);
        self.thread.registers.next -= 1;
    }

    /// The return address goes on the stack under the call's arguments.
    fn call(&mut self, program: Option<u32>, entry: u32, arguments: u32) -> Result<(), Fault> {
        let Thread { registers, stack } = self.thread;
        let first_argument = stack.len().saturating_sub(arguments as usize);
        // A tail call needs no return address, so a pattern can call itself for ever.
        let rest = self
            .program
            .ops
            .get(registers.next as usize..)
            .unwrap_or_default();
        let is_tail_call = matches!(
            rest.iter().find(|op| !matches!(op, Op::Keep(_))),
            Some(Op::Return)
        );
        if is_tail_call {
            stack.drain((registers.base as usize).min(first_argument)..first_argument);
        } else if registers.call_depth >= limits::CALL_DEPTH {
            return Err(Fault::TooDeep);
        } else {
            stack.extend([registers.program, registers.next, registers.base].map(f64::from));
            stack[first_argument..].rotate_right(RETURN_ADDRESS_SIZE);
            registers.base = (first_argument + RETURN_ADDRESS_SIZE) as u32;
            registers.call_depth += 1;
        }
        registers.program = program.unwrap_or(registers.program);
        registers.next = entry;
        self.program = self.runner.cx.catalog.program(registers.program);
        Ok(())
    }

    /// With no caller, the thread ends.
    fn return_to_caller(&mut self) -> Option<Pause> {
        let catalog = self.runner.cx.catalog;
        let Thread { registers, stack } = self.thread;
        stack.truncate(registers.base as usize);
        let [.., program, next, base] = stack[..] else {
            return Some(Pause::End);
        };
        stack.truncate(stack.len() - RETURN_ADDRESS_SIZE);
        // A forged save can hold any number here.
        registers.program = (program as u32).min(catalog.programs.len() as u32 - 1);
        registers.next = next as u32;
        registers.base = base as u32;
        registers.call_depth = registers.call_depth.saturating_sub(1);
        self.program = catalog.program(registers.program);
        None
    }
}
