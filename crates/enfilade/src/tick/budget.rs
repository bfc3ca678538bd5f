//! What one tick may spend, so that no definition can stall a game.
//!
//! What is counted never depends on a cache, so a tick runs out at the same point everywhere.

use crate::limits;

/// What the running tick has left.
#[derive(Default)]
pub(crate) struct Budget {
    operations: u64,
    launches: u32,
    work: u32,
}

/// The answer to a request for part of the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grant {
    Granted,
    /// This request used up what was left, so whatever made it is reported as the cause.
    RanOut,
    Refused,
}

impl Budget {
    /// The budget of one tick, in a world that holds `capacity` projectiles.
    pub fn new(capacity: u32) -> Self {
        Self {
            operations: 2 * u64::from(limits::OPERATIONS)
                + limits::OPERATIONS_PER_PROJECTILE * u64::from(capacity),
            launches: capacity + limits::SPARE_LAUNCHES,
            work: limits::WORK + limits::WORK_PER_PROJECTILE * capacity,
        }
    }

    #[inline]
    pub fn take_launch(&mut self) -> Grant {
        take(&mut self.launches, 1)
    }

    /// Takes from [`limits::WORK`].
    #[inline]
    pub fn take_work(&mut self, amount: u32) -> Grant {
        take(&mut self.work, amount)
    }

    /// Takes operations for a script, and says whether any are left.
    #[inline]
    pub fn take_operations(&mut self, amount: u32) -> bool {
        self.operations = self.operations.saturating_sub(amount.into());
        self.operations > 0
    }
}

#[inline]
fn take(left: &mut u32, amount: u32) -> Grant {
    let before = *left;
    *left = before.saturating_sub(amount);
    if before > amount {
        Grant::Granted
    } else if before > 0 {
        Grant::RanOut
    } else {
        Grant::Refused
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_refusal_is_the_cause() {
        let mut left = 5;
        let grants = [3, 3, 3].map(|amount| take(&mut left, amount));
        assert_eq!(grants, [Grant::Granted, Grant::RanOut, Grant::Refused]);
    }
}
