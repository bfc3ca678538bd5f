//! The state of a running pattern, which is all plain data.

use serde::{Deserialize, Serialize};

use super::frames::{Pose, Ramp};
use super::timeline::Tween;
use crate::handle::reusing_clone;
use crate::math::Random;
use crate::time::Time;
use crate::{BodyHandle, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Status {
    #[default]
    Done,
    Ready,
    /// Waiting for this many threads that it started.
    Joining(u32),
}

/// All of a thread but its stack.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Registers {
    pub status: Status,
    pub program: u32,
    pub next: u32,
    /// Where the running call's values start.
    pub base: u32,
    pub depth: u32,
    pub parent: Option<u32>,
    /// The thread's own time, which only waits advance.
    pub clock: Time,
    /// It goes on at its clock or at this, whichever is later.
    pub resume: Time,
    /// When it last ran a command.
    pub last: Time,
    /// BulletML's previous direction and speed, and whether the shot in hand has been given each.
    pub previous: [Option<f64>; 2],
    pub given: [bool; 2],
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Thread {
    pub registers: Registers,
    pub values: Vec<f64>,
}
reusing_clone!([] Thread { registers, values });

impl Registers {
    pub fn wake(&self) -> Time {
        if self.status == Status::Ready {
            self.clock.max(self.resume)
        } else {
            Time::NEVER
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Core<const N: usize> {
    /// The program that it began in, which names it in faults.
    pub program: u32,
    pub wake: Time,
    pub started: Time,
    pub random: Random,
    /// The shots that it has fired, and what their lineage follows from.
    pub shots: u64,
    pub lineage: u64,
    /// What it orbits: a body and a place relative to that, or a place in the world.
    pub home: (Option<BodyHandle>, Vector<N>),
    /// BulletML's idea of its motion.
    pub pose: Pose,
    /// Something else has changed its projectile's heading or speed since it last ran.
    pub is_redirected: bool,
    /// The turn rate and acceleration to go back to when its tweens are over.
    pub resting_rates: [f32; 2],
    /// The tick in which it last ran, and the operations that it has spent in that.
    pub spent: (u64, u32),
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Script<const N: usize> {
    pub(super) core: Core<N>,
    /// One that is done keeps its memory for the next.
    pub(super) threads: Vec<Thread>,
    pub(super) ramps: Vec<Ramp>,
    pub(super) tweens: Vec<Tween>,
}
reusing_clone!([const N: usize] Script<N> { core, threads, ramps, tweens });

impl<const N: usize> Core<N> {
    pub fn next_lineage(&mut self) -> u64 {
        self.shots += 1;
        crate::math::mix(self.lineage.wrapping_add(self.shots))
    }
}

impl<const N: usize> Script<N> {
    pub(super) fn restart(&mut self, core: Core<N>) {
        self.core = Core {
            lineage: { core.random }.next_u64(),
            ..core
        };
        self.ramps.clear();
        self.tweens.clear();
        self.threads
            .iter_mut()
            .for_each(|thread| thread.registers.status = Status::Done);
    }

    /// Starts a thread with an empty stack. It comes after its parent, so that it runs in the same moment.
    pub(super) fn start(
        &mut self,
        program: u32,
        entry: u32,
        clock: Time,
        parent: Option<u32>,
    ) -> &mut Thread {
        let first = parent.map_or(0, |parent| parent as usize + 1);
        let spare = (first..self.threads.len())
            .find(|&index| self.threads[index].registers.status == Status::Done);
        let index = spare.unwrap_or_else(|| {
            self.threads
                .reserve_exact(usize::from(self.threads.is_empty()));
            self.threads.push(Thread::default());
            self.threads.len() - 1
        });
        let thread = &mut self.threads[index];
        thread.registers = Registers {
            status: Status::Ready,
            program,
            next: entry,
            parent,
            clock,
            resume: clock,
            ..Registers::default()
        };
        thread.values.clear();
        thread
    }

    /// When it next has something to do, on its clock.
    #[inline]
    pub(crate) fn wake(&self) -> Time {
        self.core.wake
    }

    pub(crate) fn note_redirection(&mut self) {
        self.core.is_redirected = true;
    }
}
