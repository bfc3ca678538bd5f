//! Estimates the memory that text will take once parsed, in the units of [`limits::MARKS`].
//!
//! A parsed value is far larger than its text, so the limit is applied before the parser runs.

use crate::limits;

/// A table takes about as much memory as this many other values.
pub(super) const TABLE: usize = 8;

/// One for each punctuation mark or space, and [`TABLE`] for each table that the text can hold.
pub(super) fn of_toml(text: &str) -> usize {
    let pairs = text.as_bytes().windows(2);
    let marks = pairs.filter(|pair| is_mark(pair[0], pair[1])).count();
    if marks > limits::MARKS {
        return marks;
    }
    marks + TABLE * count_tables(text)
}

/// A run of spaces counts once, so that indentation is cheap.
fn is_mark(previous: u8, byte: u8) -> bool {
    let is_repeated_space = previous == b' ' && byte == b' ';
    byte.is_ascii_punctuation() || (byte <= b' ' && !is_repeated_space)
}

/// An upper bound on the tables in TOML. A `{`, a `[header]` and each dot in a key can make one.
fn count_tables(text: &str) -> usize {
    let mut tables = 0;
    let mut opener = "";
    for piece in text.split_inclusive([',', '=', '[', ']', '{', '}', '\n']) {
        let (words, closer) = piece.split_at(piece.floor_char_boundary(piece.len() - 1));
        if closer == "=" || !is_number(words) {
            tables += words.matches('.').count();
        }
        let is_header = opener == "[" && closer == "]" && !words.is_empty();
        if closer == "{" || is_header {
            tables += 1;
        }
        opener = closer;
    }
    tables
}

fn is_number(text: &str) -> bool {
    text.trim().replace('_', "").parse::<f64>().is_ok()
}

/// One for each value and each object.
#[cfg(feature = "gltf")]
pub(super) fn of_json(text: &[u8]) -> usize {
    text.iter().filter(|byte| b",{".contains(byte)).count()
}
