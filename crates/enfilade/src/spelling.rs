//! Values that a file spells as either a number or a word.

use serde::de::{Deserializer, Error, Visitor};

pub(crate) enum NumberOrText {
    Number(f64),
    Text(String),
}

impl NumberOrText {
    /// `expected` completes "must be ...".
    pub fn read<'de, D: Deserializer<'de>>(
        deserializer: D,
        expected: &'static str,
    ) -> Result<Self, D::Error> {
        struct Either(&'static str);
        impl Visitor<'_> for Either {
            type Value = NumberOrText;
            fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(self.0)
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
        deserializer.deserialize_any(Either(expected))
    }
}

/// A number, or `word`, which gives `None`.
fn number_or<'de, D: Deserializer<'de>>(
    input: D,
    word: &str,
    expected: &'static str,
) -> Result<Option<f64>, D::Error> {
    match NumberOrText::read(input, expected)? {
        NumberOrText::Number(number) => Ok(Some(number)),
        NumberOrText::Text(text) if text == word => Ok(None),
        NumberOrText::Text(text) => Err(D::Error::custom(format_args!(
            "must be {expected}, not \"{text}\""
        ))),
    }
}

/// Seconds, or `"forever"` for infinity.
pub(crate) fn seconds_or_forever<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<f64>, D::Error> {
    if !input.is_human_readable() {
        return serde::Deserialize::deserialize(input);
    }
    Ok(Some(
        number_or(input, "forever", "a number or \"forever\"")?.unwrap_or(f64::INFINITY),
    ))
}

/// A count that never runs out. In a file it is `"unlimited"`.
pub const UNLIMITED: u32 = u32::MAX;

pub(crate) fn count_or_unlimited<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    const EXPECTED: &str = "a whole number from 0, or \"unlimited\"";
    if !input.is_human_readable() {
        return serde::Deserialize::deserialize(input);
    }
    match number_or(input, "unlimited", EXPECTED)? {
        None => Ok(UNLIMITED),
        Some(count) if f64::from(count as u32) == count => Ok(count as u32),
        Some(count) => Err(D::Error::custom(format_args!(
            "must be {EXPECTED}, not {count}"
        ))),
    }
}

/// Stands in the schema for [`seconds_or_forever`].
#[cfg(feature = "schema")]
pub(crate) enum SecondsOrForever {}

/// Stands in the schema for [`count_or_unlimited`].
#[cfg(feature = "schema")]
pub(crate) enum CountOrUnlimited {}
