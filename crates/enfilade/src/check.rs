//! Checks of values, which the API and the loader share and a game can use on its own data.
//!
//! Each check refuses a number that is not finite or is past the [`limits`]. It then gives an
//! [`Error::Invalid`] that names `field`.
//!
//! ```
//! use enfilade::check::{self, Faults};
//!
//! let faults = Faults::of([check::positive("speed", -3.0), check::seconds("delay", 0.5)]);
//! assert_eq!(faults.first().unwrap_err().to_string(), "`speed` must be above 0");
//! ```

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::error::Error;
use crate::limits;
use crate::math::{Coords, Rotation, Vector};

/// The result of a check.
pub type Checked = Result<(), Error>;

/// Checks that a number is from `least` to `most`, both included.
#[inline]
pub fn range(field: &str, value: impl Into<f64>, least: f64, most: f64) -> Checked {
    let value: f64 = value.into();
    if least <= value && value <= most {
        Ok(())
    } else {
        Err(out_of_range(field, value, least, most))
    }
}

#[cold]
fn out_of_range(field: &str, value: f64, least: f64, most: f64) -> Error {
    // Most values were written as `f32`, and would show stray digits as `f64`.
    let show = |number: f64| {
        let text = format!("{:?}", number as f32);
        text.trim_end_matches(".0").to_owned()
    };
    let problem = if !value.is_finite() {
        format!("must be a finite number, not {value}")
    } else if value < least {
        format!("must be at least {}, not {}", show(least), show(value))
    } else {
        format!("must be at most {}, not {}", show(most), show(value))
    };
    Error::invalid(field, problem)
}

/// Checks that a number, of either sign, is within [`limits::MAGNITUDE`].
#[inline]
pub fn number(field: &str, value: impl Into<f64>) -> Checked {
    range(field, value, -limits::MAGNITUDE, limits::MAGNITUDE)
}

/// Checks that a number is 0 or more.
#[inline]
pub fn not_negative(field: &str, value: impl Into<f64>) -> Checked {
    range(field, value, 0.0, limits::MAGNITUDE)
}

/// Checks that a number is above 0. The least that passes is 1 / [`limits::MAGNITUDE`].
pub fn positive(field: &str, value: impl Into<f64>) -> Checked {
    let value: f64 = value.into();
    if value <= 0.0 {
        return Err(invalid(field, "must be above 0"));
    }
    range(field, value, 1.0 / limits::MAGNITUDE, limits::MAGNITUDE)
}

/// Checks that a number is a fraction, from 0 to 1.
pub fn share(field: &str, value: f32) -> Checked {
    range(field, value, 0.0, 1.0)
}

/// Checks a duration in seconds, which may be 0.
#[inline]
pub fn seconds(field: &str, value: f64) -> Checked {
    range(field, value, 0.0, limits::SECONDS)
}

/// Checks the seconds until something happens or repeats, which must be at least
/// [`limits::INTERVAL`].
pub fn interval(field: &str, value: f64) -> Checked {
    range(field, value, limits::INTERVAL, limits::SECONDS)
}

/// Checks a rate of turn in degrees a second, of either sign.
#[inline]
pub(crate) fn turn_rate(field: &str, value: f32) -> Checked {
    range(field, value, -limits::TURN_RATE, limits::TURN_RATE)
}

/// Checks that each coordinate of a vector is within [`limits::MAGNITUDE`].
#[inline]
pub fn vector<const N: usize>(field: &str, value: Vector<N>) -> Checked {
    vectors(field, &[value])
}

#[inline]
pub(crate) fn vectors<const N: usize>(field: &str, values: &[Vector<N>]) -> Checked {
    let coordinates: &[f32] = bytemuck::cast_slice(values);
    // With no early exit, the compiler can use SIMD for this loop.
    let mut all_pass = true;
    for coordinate in coordinates {
        all_pass &= coordinate.abs() <= limits::MAGNITUDE as f32;
    }
    if all_pass {
        return Ok(());
    }
    for &coordinate in coordinates {
        number(field, coordinate)?;
    }
    Ok(())
}

/// Checks a direction of any length, and gives its unit vector.
pub(crate) fn direction<const N: usize>(field: &str, value: Vector<N>) -> Result<Vector<N>, Error> {
    vector(field, value)?;
    let unit = value.unit_or(Vector::ZERO);
    if unit == Vector::ZERO {
        return Err(invalid(field, "must not be zero, as it is a direction"));
    }
    Ok(unit)
}

pub(crate) fn rotation<const N: usize>(field: &str, value: Rotation<N>) -> Checked {
    that(field, value.is_valid(), "must be a finite rotation")
}

/// Checks a vector in a definition. `dimensions` is the world's, once there is a world.
pub(crate) fn coords(field: &str, value: Coords, dimensions: Option<usize>) -> Checked {
    let count = value.as_slice().len();
    if let Some(wanted) = dimensions
        && wanted != count
    {
        let problem = format!("needs {wanted} numbers, not {count}");
        return Err(invalid(field, &problem));
    }
    vector(field, value.vector::<3>())
}

/// Checks a rule of your own. In the error, `problem` follows the field's name, so word it as
/// "must not be empty".
#[inline]
pub fn that(field: &str, holds: bool, problem: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(invalid(field, problem))
    }
}

// This is not generic, so a game that inlines a check does not compile the error's code as well.
#[cold]
#[inline(never)]
fn invalid(field: &str, problem: &str) -> Error {
    Error::invalid(field, problem)
}

/// Checks that `name` is a key of `known`. The error calls the entries `what`, such as "weapon",
/// and suggests the nearest name.
pub fn known<T>(
    field: &str,
    name: &str,
    what: &'static str,
    known: &BTreeMap<String, T>,
) -> Checked {
    that(field, !name.is_empty(), "is missing")?;
    if known.contains_key(name) {
        return Ok(());
    }
    let mut names = known.keys().map(String::as_str);
    Err(unknown_name(field, name, what, &mut names))
}

#[cold]
fn unknown_name(
    field: &str,
    name: &str,
    what: &'static str,
    known: &mut dyn Iterator<Item = &str>,
) -> Error {
    Error::unknown(what, name, known).within(field)
}

/// Checks an optional value, if there is one.
#[inline]
pub(crate) fn some<T>(value: Option<T>, check: impl FnOnce(T) -> Checked) -> Checked {
    value.map_or(Ok(()), check)
}

/// The errors of many checks, so that all that is wrong with a value can be reported at once.
#[derive(Debug, Default)]
pub struct Faults(pub Vec<Error>);

impl Faults {
    /// Collects the errors of some checks.
    pub fn of(checks: impl IntoIterator<Item = Checked>) -> Self {
        let mut faults = Self::default();
        faults.note(checks);
        faults
    }

    /// Adds the errors of more checks.
    pub fn note(&mut self, checks: impl IntoIterator<Item = Checked>) {
        for checked in checks {
            self.add(None, checked);
        }
    }

    /// Adds the errors of more checks, with `parent` in front of each field's path.
    pub fn under(&mut self, parent: impl Display, checks: impl IntoIterator<Item = Checked>) {
        for checked in checks {
            self.add(Some(&parent), checked);
        }
    }

    /// Adds the faults of each item of a list or table, with `parent` and the item's key in front
    /// of each field's path.
    ///
    /// It stops once there are [`limits::FAULTS`], as a fault costs far more than a check that
    /// passes.
    pub fn each<T>(
        &mut self,
        parent: &str,
        items: impl IntoIterator<Item = (impl Display, T)>,
        mut faults_of: impl FnMut(T) -> Self,
    ) {
        for (key, item) in items {
            if self.is_full() {
                break;
            }
            self.append_item(parent, &key, faults_of(item));
        }
    }

    /// Gives the first fault as an error, or `Ok` if there is none.
    pub fn first(self) -> Checked {
        match self.0.into_iter().next() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    /// As [`under`](Self::under), for the checks of a table that may be left out.
    pub(crate) fn optional<const K: usize>(&mut self, parent: &str, checks: Option<[Checked; K]>) {
        if let Some(checks) = checks {
            self.under(parent, checks);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= limits::FAULTS
    }

    #[inline]
    fn add(&mut self, parent: Option<&dyn Display>, checked: Checked) {
        if let Err(error) = checked {
            self.push(parent, error);
        }
    }

    #[cold]
    #[inline(never)]
    fn push(&mut self, parent: Option<&dyn Display>, error: Error) {
        self.0.push(match parent {
            Some(parent) => error.within(parent),
            None => error,
        });
    }

    fn append_item(&mut self, parent: &str, key: &dyn Display, faults: Self) {
        for error in faults.0 {
            self.push(Some(&format_args!("{parent}.{key}")), error);
        }
    }
}
