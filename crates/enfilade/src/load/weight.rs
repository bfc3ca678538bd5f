//! What text will cost to parse. A value takes far more memory than its text, so this is known before a parser runs.

/// A table takes about as much memory as this many other values.
pub(super) const TABLE: usize = 8;

/// Each mark of punctuation or spacing, and [`TABLE`] for each table that the text can hold.
pub(super) fn of_toml(text: &str) -> usize {
    let is_mark = |pair: &&[u8]| pair[1].is_ascii_punctuation() || pair[1] <= b' ' && pair != b"  ";
    let marks = text.as_bytes().windows(2).filter(is_mark).count();
    if marks > crate::limits::MARKS {
        return marks;
    }
    let (mut tables, mut opener) = (0, "");
    for piece in text.split_inclusive([',', '=', '[', ']', '{', '}', '\n']) {
        let (words, closer) = piece.split_at(piece.floor_char_boundary(piece.len() - 1));
        let is_key = closer == "=" || words.trim().replace('_', "").parse::<f64>().is_err();
        tables += if is_key {
            words.matches('.').count()
        } else {
            0
        };
        tables += usize::from(closer == "{" || (opener, closer) == ("[", "]") && !words.is_empty());
        opener = closer;
    }
    marks + TABLE * tables
}

/// Each value and each object.
#[cfg(feature = "gltf")]
pub(super) fn of_json(text: &[u8]) -> usize {
    text.iter().filter(|byte| b",{".contains(byte)).count()
}
