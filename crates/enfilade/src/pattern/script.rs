//! The state of a running pattern, which is all plain data.

use std::ops::Range;

use serde::{Serialize, Serializer};

use super::{Ramp, TimelineOwner, Tween};
use crate::defs::Catalog;
use crate::math::{Random, mix};
use crate::store::reusing_clone;
use crate::tick::Home;
use crate::time::Time;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Script<const N: usize> {
    pub state: ScriptState<N>,
    pub threads: Threads,
    pub ramps: Vec<Ramp>,
    pub tweens: Vec<Tween>,
}
reusing_clone!([const N: usize] Script<N> { state, threads, ramps, tweens });

/// What a script's threads share.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct ScriptState<const N: usize> {
    /// The program that it began in, which names it in faults.
    pub program: u32,
    /// When it next has something to do, on its clock.
    pub due: Time,
    pub started: Time,
    pub random: Random,
    /// The number of shots that it has fired. With `key_seed`, that gives each its key.
    pub shots: u64,
    pub key_seed: u64,
    pub home: Home<N>,
    /// BulletML's idea of its motion, by [`Quantity`](crate::defs::pattern::program::Quantity).
    /// Speeds are in pixels a frame. The direction is not wrapped, which turns depend on.
    pub bulletml_motion: [f64; 4],
    /// The rates to go back to when its tweens are over.
    pub base_turn_rate: f32,
    pub base_acceleration: f32,
    /// The tick in which it last ran, and the operations that it has spent in that.
    /// Neither matters between ticks.
    #[serde(skip)]
    pub last_tick: u64,
    #[serde(skip)]
    pub operations: u32,
}

impl<const N: usize> ScriptState<N> {
    pub(super) fn new(program: u32, start: Time, random: Random) -> Self {
        // The copy leaves the script's own draws as they are.
        let mut copy = random;
        Self {
            program,
            due: start,
            started: start,
            random,
            key_seed: copy.next_u64(),
            ..Self::default()
        }
    }

    /// The key of the next projectile that it fires.
    pub(super) fn next_key(&mut self) -> u64 {
        self.shots += 1;
        mix(self.key_seed.wrapping_add(self.shots))
    }

    /// Starts the count of operations again, if this is its first run in the tick.
    #[inline]
    pub(super) fn enter_tick(&mut self, tick: u64) {
        if self.last_tick != tick {
            self.last_tick = tick;
            self.operations = 0;
        }
    }
}

impl<const N: usize> Script<N> {
    /// Makes it a new script with no threads, and keeps its memory.
    pub(super) fn reset(&mut self, state: ScriptState<N>) {
        self.state = state;
        self.threads.len = 0;
        self.ramps.clear();
        self.tweens.clear();
    }

    pub(super) fn validate(&self, catalog: &Catalog<N>) -> bool {
        let exists = |program: u32| (program as usize) < catalog.programs.len();
        exists(self.state.program)
            && self
                .threads
                .all()
                .iter()
                .all(|it| exists(it.registers.program))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) enum ThreadStatus {
    #[default]
    Done,
    Ready,
    /// Waiting for this many threads that it started.
    Joining(u32),
}

/// All of a thread but its stack.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Registers {
    pub status: ThreadStatus,
    pub program: u32,
    /// The address of the next operation.
    pub next: u32,
    /// Where the running call's values start on the stack.
    pub base: u32,
    pub call_depth: u32,
    /// The index of the thread that started it.
    pub parent: Option<u32>,
    /// The thread's own time, which only waits advance.
    pub clock: Time,
    /// It goes on at its clock or at this, whichever is later.
    pub not_before: Time,
    /// When it last ran a command.
    pub last_command: Time,
    /// The direction and speed of BulletML's last shot, which a `sequence` counts from.
    pub last_direction: Option<f64>,
    pub last_speed: Option<f64>,
    /// Whether BulletML's next shot has been given each.
    /// Each shot sets them afresh, so neither matters between ticks.
    #[serde(skip)]
    pub has_direction: bool,
    #[serde(skip)]
    pub has_speed: bool,
}

impl Registers {
    #[inline]
    pub(super) fn due(&self) -> Time {
        match self.status {
            ThreadStatus::Ready => self.clock.max(self.not_before),
            _ => Time::NEVER,
        }
    }
}

/// One branch of a script. One that is done has default registers and an empty stack.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Thread {
    pub registers: Registers,
    /// Parameters, counters, fire points and return addresses.
    pub stack: Vec<f64>,
}
reusing_clone!([] Thread { registers, stack });

impl Thread {
    /// The values of the running call.
    #[inline]
    pub(super) fn frame(&self) -> &[f64] {
        self.stack
            .get(self.registers.base as usize..)
            .unwrap_or_default()
    }

    pub(super) fn finish(&mut self) {
        self.registers = Registers::default();
        self.stack.clear();
    }
}

/// A script's threads, which run in order.
#[derive(Debug, Default)]
pub(crate) struct Threads {
    /// Those past `len` are left from an earlier script, for their memory.
    threads: Vec<Thread>,
    len: usize,
}
reusing_clone!([] Threads { threads, len });

impl From<Vec<Thread>> for Threads {
    fn from(threads: Vec<Thread>) -> Self {
        Self {
            len: threads.len(),
            threads,
        }
    }
}

impl Serialize for Threads {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.all().serialize(serializer)
    }
}

impl Threads {
    #[inline]
    pub fn all(&self) -> &[Thread] {
        &self.threads[..self.len]
    }

    #[inline]
    pub(super) fn all_mut(&mut self) -> &mut [Thread] {
        &mut self.threads[..self.len]
    }

    /// Starts a thread with an empty stack, and gives its index. It comes after its parent, so that
    /// it runs in the same moment.
    pub(super) fn start(
        &mut self,
        program: u32,
        entry: u32,
        clock: Time,
        parent: Option<u32>,
    ) -> usize {
        let first = parent.map_or(0, |parent| parent as usize + 1);
        let is_done = |&index: &usize| self.threads[index].registers.status == ThreadStatus::Done;
        let index = (first..self.len).find(is_done).unwrap_or(self.len);
        self.len = self.len.max(index + 1);
        if index == self.threads.len() {
            // Most scripts only ever have one.
            self.threads.reserve_exact(usize::from(index == 0));
            self.threads.push(Thread::default());
        }
        let thread = &mut self.threads[index];
        thread.stack.clear();
        thread.registers = Registers {
            status: ThreadStatus::Ready,
            program,
            next: entry,
            parent,
            clock,
            not_before: clock,
            ..Registers::default()
        };
        index
    }

    /// Starts a thread with no parent, and gives its stack.
    pub(super) fn start_root(&mut self, program: u32, entry: u32, clock: Time) -> &mut Vec<f64> {
        let index = self.start(program, entry, clock, None);
        &mut self.threads[index].stack
    }
}

/// The scripts that a running script has asked for. They are made once it has stopped, as they go
/// in the arena that it is in.
#[derive(Default)]
pub(super) struct NewScripts<const N: usize> {
    pub scripts: Vec<NewScript<N>>,
    pub values: Vec<f64>,
}

pub(super) struct NewScript<const N: usize> {
    pub owner: NewScriptOwner,
    pub state: ScriptState<N>,
    pub entry: u32,
    /// Its first stack, as a range of [`NewScripts::values`].
    pub stack: Range<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum NewScriptOwner {
    Projectile(TimelineOwner),
    /// By its index.
    PendingBullet(usize),
}
