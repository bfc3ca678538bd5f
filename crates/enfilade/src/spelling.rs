//! Values that a file spells as either a number or a word.

use std::fmt;

use serde::de::{Deserialize, Deserializer, Error, Visitor};

/// A count that never runs out. In a file it is `"unlimited"`.
pub const UNLIMITED: u32 = u32::MAX;

pub(crate) enum NumberOrText {
    Number(f64),
    Text(String),
}

impl NumberOrText {
    /// `expected` completes the error "must be ...".
    pub fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        expected: &'static str,
    ) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberOrTextVisitor { expected })
    }
}

struct NumberOrTextVisitor {
    expected: &'static str,
}

impl Visitor<'_> for NumberOrTextVisitor {
    type Value = NumberOrText;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.expected)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<NumberOrText, E> {
        Ok(NumberOrText::Number(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<NumberOrText, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<NumberOrText, E> {
        self.visit_f64(number as f64)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<NumberOrText, E> {
        Ok(NumberOrText::Text(text.to_owned()))
    }
}

/// Reads a number, or `word`, which gives `None`.
fn number_or_word<'de, D: Deserializer<'de>>(
    deserializer: D,
    word: &str,
    expected: &'static str,
) -> Result<Option<f64>, D::Error> {
    match NumberOrText::read(deserializer, expected)? {
        NumberOrText::Number(number) => Ok(Some(number)),
        NumberOrText::Text(text) if text == word => Ok(None),
        NumberOrText::Text(text) => Err(D::Error::custom(format_args!(
            "must be {expected}, not \"{text}\""
        ))),
    }
}

/// Reads seconds, or `"forever"` for infinity. Binary formats hold the plain value.
pub(crate) fn seconds_or_forever<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<f64>, D::Error> {
    if !deserializer.is_human_readable() {
        return Option::deserialize(deserializer);
    }
    let seconds = number_or_word(deserializer, "forever", "a number or \"forever\"")?;
    Ok(Some(seconds.unwrap_or(f64::INFINITY)))
}

/// Reads a count, or `"unlimited"` for [`UNLIMITED`]. Binary formats hold the plain value.
pub(crate) fn count_or_unlimited<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<u32, D::Error> {
    const EXPECTED: &str = "a whole number from 0, or \"unlimited\"";
    if !deserializer.is_human_readable() {
        return u32::deserialize(deserializer);
    }
    match number_or_word(deserializer, "unlimited", EXPECTED)? {
        None => Ok(UNLIMITED),
        Some(count) if f64::from(count as u32) == count => Ok(count as u32),
        Some(count) => Err(D::Error::custom(format_args!(
            "must be {EXPECTED}, not {count}"
        ))),
    }
}

/// Stands for [`seconds_or_forever`] in the schema.
#[cfg(feature = "schema")]
pub(crate) enum SecondsOrForever {}

/// Stands for [`count_or_unlimited`] in the schema.
#[cfg(feature = "schema")]
pub(crate) enum CountOrUnlimited {}
