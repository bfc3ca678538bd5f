//! What one tick may spend, so that no definition can stall a game. What is counted never depends on a cache.

use crate::{EventKind, Fault, Tag, World, limits};

/// What the running tick has left.
#[derive(Default)]
pub(crate) struct Budget {
    pub operations: u64,
    launches: u32,
    work: u32,
    /// Those that it has reported.
    faults: Vec<(Tag, Fault)>,
}

impl Budget {
    pub(super) fn renew(&mut self, capacity: u32) {
        self.operations = 2 * u64::from(limits::OPERATIONS)
            + limits::OPERATIONS_PER_PROJECTILE * u64::from(capacity);
        self.launches = capacity + limits::SPARE_LAUNCHES;
        self.work = limits::WORK + limits::WORK_PER_PROJECTILE * capacity;
        self.faults.clear();
    }
}

impl<const N: usize> World<N> {
    /// Reports a runaway definition, once a tick.
    #[cold]
    pub(crate) fn report(&mut self, name: Tag, fault: Fault) {
        if !self.scratch.budget.faults.contains(&(name, fault)) {
            self.scratch.budget.faults.push((name, fault));
            self.emit(EventKind::Fault { name, fault });
        }
    }

    /// Takes one launch. At the first refusal, reports `name` as the cause.
    #[inline]
    pub(crate) fn may_launch(&mut self, name: Tag) -> bool {
        self.take(
            |budget| &mut budget.launches,
            1,
            (name, Fault::TooManyLaunches),
        )
    }

    /// As [`may_launch`](Self::may_launch), for [`limits::WORK`].
    #[inline]
    pub(crate) fn may_work(&mut self, name: Tag, amount: u32) -> bool {
        self.take(
            |budget| &mut budget.work,
            amount,
            (name, Fault::TooMuchWork),
        )
    }

    #[inline(always)]
    fn take(
        &mut self,
        account: impl FnOnce(&mut Budget) -> &mut u32,
        amount: u32,
        (name, fault): (Tag, Fault),
    ) -> bool {
        let left = account(&mut self.scratch.budget);
        let before = std::mem::replace(left, left.saturating_sub(amount));
        if (1..=amount).contains(&before) {
            self.report(name, fault);
        }
        before > amount
    }
}
