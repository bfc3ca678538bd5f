//! Moves running emitters onto a new version of their pattern.

use super::interpreter::RETURN_ADDRESS_SIZE;
use super::{Patterns, RunningEmitter, Thread, ThreadStatus};
use crate::defs::Catalog;
use crate::tag::PatternId;
use crate::tick::Context;

impl<const N: usize> Patterns<N> {
    /// To be called when the catalog has a new arsenal. Where only values have changed, an emitter
    /// carries on from where it is. Where steps have, it starts again.
    pub fn relink_emitters(&mut self, cx: Context<'_, N>) {
        for slot in 0..self.emitters.slot_count() {
            let Some((handle, emitter)) = self.emitters.at(slot) else {
                continue;
            };
            let &RunningEmitter {
                script: Some(script),
                code_runs: None,
                pattern,
                clock,
                ..
            } = emitter
            else {
                continue;
            };
            let Some(program) = cx.catalog.find_pattern(pattern) else {
                continue;
            };
            let script = &mut self.scripts[script];
            script.state.program = program;
            let threads = script.threads.all_mut().iter_mut();
            let mut running =
                threads.filter(|thread| thread.registers.status != ThreadStatus::Done);
            if running.any(|thread| relink(thread, cx.catalog).is_none()) {
                let start = script.state.started.max(cx.timing.now_on(clock));
                let random = script.state.random;
                self.start_pattern(handle, Some(program), start, random, cx);
            }
        }
    }
}

/// Renumbers the program of a thread's running call, and of each that it will return to. `None` if
/// one of them has other steps now.
fn relink<const N: usize>(thread: &mut Thread, catalog: &Catalog<N>) -> Option<()> {
    thread.registers.program = newest_version(thread.registers.program, catalog)?;
    let mut base = thread.registers.base as usize;
    while let Some([.., program, _, caller_base]) = thread.stack.get_mut(..base) {
        *program = newest_version(*program as u32, catalog)?.into();
        // It always goes down, even in a forged save.
        base = (*caller_base as usize).min(base - RETURN_ADDRESS_SIZE);
    }
    Some(())
}

/// The newest program of the same name, if a thread can go on in it from the same address.
fn newest_version<const N: usize>(program: u32, catalog: &Catalog<N>) -> Option<u32> {
    let old = catalog.programs.get(program as usize)?;
    let newest = catalog.find_pattern(PatternId(old.name))?;
    old.flows_like(catalog.program(newest)).then_some(newest)
}
