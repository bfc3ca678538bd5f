//! The rules for values, shared by the API and the loader, and open to a game's own data. Each refuses what is not
//! finite or is past the [`limits`], and names `field` in its error.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::{Coords, Error, Rotation, Vector, limits};

/// What a check gives.
pub type Checked = Result<(), Error>;

/// From `least` to `most`.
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
    let show = |number: f64| {
        format!("{:?}", number as f32)
            .trim_end_matches(".0")
            .to_owned()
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

/// Any number.
#[inline]
pub fn number(field: &str, value: impl Into<f64>) -> Checked {
    range(field, value, -limits::MAGNITUDE, limits::MAGNITUDE)
}

/// 0 or more.
#[inline]
pub fn not_negative(field: &str, value: impl Into<f64>) -> Checked {
    range(field, value, 0.0, limits::MAGNITUDE)
}

/// Above 0.
pub fn positive(field: &str, value: impl Into<f64>) -> Checked {
    let value: f64 = value.into();
    that(field, value > 0.0 || value.is_nan(), "must be above 0")?;
    range(field, value, 1.0 / limits::MAGNITUDE, limits::MAGNITUDE)
}

/// From 0 to 1.
pub fn share(field: &str, value: f32) -> Checked {
    range(field, value, 0.0, 1.0)
}

/// A time, which may be 0.
#[inline]
pub fn seconds(field: &str, value: f64) -> Checked {
    range(field, value, 0.0, limits::SECONDS)
}

/// A time after which something happens, or happens again.
pub fn interval(field: &str, value: f64) -> Checked {
    range(field, value, limits::INTERVAL, limits::SECONDS)
}

#[inline]
pub(crate) fn turn_rate(field: &str, value: f32) -> Checked {
    range(field, value, -limits::TURN_RATE, limits::TURN_RATE)
}

/// Any point.
#[inline]
pub fn vector<const N: usize>(field: &str, value: Vector<N>) -> Checked {
    vectors(field, &[value])
}

#[inline]
pub(crate) fn vectors<const N: usize>(field: &str, values: &[Vector<N>]) -> Checked {
    let coordinates = || bytemuck::cast_slice::<_, f32>(values).iter().copied();
    let is_good = coordinates().fold(true, |is_good, coordinate| {
        is_good & (coordinate.abs() <= limits::MAGNITUDE as f32)
    });
    if is_good {
        Ok(())
    } else {
        coordinates().try_for_each(|coordinate| number(field, coordinate))
    }
}

/// The unit vector along `value`.
pub(crate) fn direction<const N: usize>(field: &str, value: Vector<N>) -> Result<Vector<N>, Error> {
    vector(field, value)?;
    let unit = value.unit_or(Vector::ZERO);
    that(
        field,
        unit != Vector::ZERO,
        "must not be zero, as it is a direction",
    )
    .map(|()| unit)
}

pub(crate) fn rotation<const N: usize>(field: &str, value: Rotation<N>) -> Checked {
    that(field, value.is_valid(), "must be a finite rotation")
}

/// `dimensions` is that of the world, once there is one.
pub(crate) fn coords(field: &str, value: Coords, dimensions: Option<usize>) -> Checked {
    let count = value.as_slice().len();
    match dimensions {
        Some(wanted) if wanted != count => Err(Error::invalid(
            field,
            format!("needs {wanted} numbers, not {count}"),
        )),
        _ => vector(field, value.vector::<3>()),
    }
}

/// A rule of your own. `problem` follows the field's name, as in "must not be empty".
#[inline]
pub fn that(field: &str, holds: bool, problem: &str) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Error::invalid(field, problem))
    }
}

/// `name` is a key of `known`, which holds things called `what`. The error suggests the nearest.
pub fn known<T>(
    field: &str,
    name: &str,
    what: &'static str,
    known: &BTreeMap<String, T>,
) -> Checked {
    that(field, !name.is_empty(), "is missing")?;
    let unknown = || Error::unknown(what, name, known.keys().map(String::as_str)).within(field);
    known.get(name).map(drop).ok_or_else(unknown)
}

/// Checks an optional value where there is one.
#[inline]
pub(crate) fn some<T>(value: Option<T>, check: impl FnOnce(T) -> Checked) -> Checked {
    value.map_or(Ok(()), check)
}

/// Gathers every fault of a definition, where a plain call stops at the first.
#[derive(Debug, Default)]
pub struct Faults(pub Vec<Error>);

impl Faults {
    /// Those of these checks.
    pub fn of(checks: impl IntoIterator<Item = Checked>) -> Self {
        Self(checks.into_iter().filter_map(Result::err).collect())
    }

    /// Notes more checks.
    pub fn note(&mut self, checks: impl IntoIterator<Item = Checked>) {
        self.0.extend(checks.into_iter().filter_map(Result::err));
    }

    /// Notes checks of the keys under `parent`.
    pub fn under(&mut self, parent: impl Display, checks: impl IntoIterator<Item = Checked>) {
        self.note(
            checks
                .into_iter()
                .map(|checked| checked.map_err(|error| error.within(&parent))),
        );
    }

    /// Notes the faults of each item of a list or table, under `parent` and its key. It stops once it has
    /// [`limits::FAULTS`], as a fault costs far more than a check that passes.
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
            self.under(
                format_args!("{parent}.{key}"),
                faults_of(item).0.into_iter().map(Err),
            );
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= limits::FAULTS
    }

    /// The first, if there is one.
    pub fn first(self) -> Checked {
        self.0.into_iter().next().map_or(Ok(()), Err)
    }
}
