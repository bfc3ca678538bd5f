//! Moves running emitters onto a new version of their pattern.

use super::program::{Op, Program};
use super::script::{Status, Thread};
use crate::World;

impl Op {
    /// What decides where control goes and how the stack is laid out.
    fn flow(&self) -> impl PartialEq {
        let numbers = match *self {
            Self::Keep(number)
            | Self::Drop(number)
            | Self::Jump(number)
            | Self::Again(number)
            | Self::Fork(number) => [number, 0],
            Self::Loop { end, .. } => [end, 0],
            Self::Call {
                entry, arguments, ..
            } => [entry, arguments],
            _ => [0, 0],
        };
        (std::mem::discriminant(self), numbers)
    }
}

impl Program {
    /// Whether a thread that is anywhere in this program can go on from the same place in `other`.
    fn flows_like(&self, other: &Self) -> bool {
        self.parameters.len() == other.parameters.len()
            && self
                .ops
                .iter()
                .map(Op::flow)
                .eq(other.ops.iter().map(Op::flow))
    }
}

impl Thread {
    /// Renumbers the program of the running call, and of each that it will return to.
    fn relink(&mut self, newer: &impl Fn(u32) -> Option<u32>) -> Option<()> {
        self.registers.program = newer(self.registers.program)?;
        let mut base = self.registers.base as usize;
        while let Some([.., program, _, caller]) = self.values.get_mut(..base) {
            *program = newer(*program as u32)?.into();
            base = (*caller as usize).min(base - 3);
        }
        Some(())
    }
}

impl<const N: usize> World<N> {
    /// Where only values have changed an emitter carries on from where it is. Where steps have, it starts again.
    pub(crate) fn relink_emitters(&mut self) {
        let catalog = self.catalog.clone();
        let newer = |old: u32| {
            let old = catalog.programs.get(old as usize)?;
            catalog
                .pattern_number(crate::PatternId(old.name))
                .ok()
                .filter(|&new| old.flows_like(catalog.program(new)))
        };
        for slot in 0..self.patterns.emitters.slot_count() {
            let Some((handle, mount)) = self
                .patterns
                .emitters
                .at(slot)
                .map(|(handle, emitter)| (handle, emitter.mount))
            else {
                continue;
            };
            let Some((key, number)) = mount
                .script
                .zip(catalog.pattern_number(mount.pattern).ok())
                .filter(|_| mount.runs.is_none())
            else {
                continue;
            };
            let script = &mut self.patterns.scripts[key];
            script.core.program = number;
            let mut running = script
                .threads
                .iter_mut()
                .filter(|thread| thread.registers.status != Status::Done);
            if running.any(|thread| thread.relink(&newer).is_none()) {
                let (start, random) = (
                    script.core.started.max(self.timing.now_on(mount.clock)),
                    script.core.random,
                );
                self.start_pattern(handle, Some(number), start, random);
            }
        }
    }
}
