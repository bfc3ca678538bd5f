//! Helpers for checking a kit's rules.

use enfilade::check::{Checked, Faults};

/// Checks each value of a list or an `Option`, up to the first that fails.
pub fn check_each<T>(
    values: impl IntoIterator<Item = T>,
    check: impl FnMut(T) -> Checked,
) -> Checked {
    values.into_iter().try_for_each(check)
}

/// Turns faults back into failed checks, which is what [`Faults::under`] takes.
pub fn failed_checks(faults: Faults) -> impl Iterator<Item = Checked> {
    faults.0.into_iter().map(Err)
}
