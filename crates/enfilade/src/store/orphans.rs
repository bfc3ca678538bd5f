//! Removes the guns and the emitters whose carriers have been removed.

use serde::Serialize;

use super::reusing_clone;
use crate::error::Error;
use crate::handle::Handle;

#[derive(Debug, Serialize)]
pub(crate) struct Orphans<H> {
    /// Those that were found with no carrier in the last tick. They last until the next, so that
    /// the events of that tick name things which exist.
    pub due: Vec<H>,
    /// By slot, the generation of the last one that went this way, or 0.
    pub removed: Vec<u32>,
}
reusing_clone!([H: Clone] Orphans<H> { due, removed });

impl<H> Default for Orphans<H> {
    fn default() -> Self {
        Self {
            due: Vec::new(),
            removed: Vec::new(),
        }
    }
}

impl<H: Handle> Orphans<H> {
    /// To be called as a tick starts. `remove` fails for one that the host has removed already.
    pub fn remove_due<T>(&mut self, mut remove: impl FnMut(H) -> Result<T, Error>) {
        for handle in self.due.drain(..) {
            if remove(handle).is_ok() {
                let slot = handle.slot();
                self.removed.resize(self.removed.len().max(slot + 1), 0);
                self.removed[slot] = handle.generation().get();
            }
        }
    }

    /// Whether a stale handle may be that of an orphan. It is also true of the earlier handles of
    /// that slot, as a list of all orphans would grow for ever.
    pub fn may_have_been(&self, handle: H) -> bool {
        let last = self.removed.get(handle.slot());
        last.is_some_and(|&last| handle.generation().get() <= last)
    }
}
