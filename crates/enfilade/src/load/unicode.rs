//! Tells which names are the same text in different code points.

use unicode_normalization::char::{canonical_combining_class, decompose_canonical};

/// A name in Unicode's Normalization Form D.
///
/// The crate's own `nfd` also links the tables of the compatibility forms, which adds 70 KB to
/// every game. This takes time as the square of a run of accents, so it suits only short names.
pub(super) fn decompose(name: &str) -> String {
    // Each character with its combining class, which is 0 for all but accents.
    let mut parts: Vec<(u8, char)> = Vec::new();
    for character in name.chars() {
        decompose_canonical(character, |part| {
            let class = canonical_combining_class(part);
            // The accents on one character go in order of class.
            let mut index = parts.len();
            while class != 0 && index > 0 && parts[index - 1].0 > class {
                index -= 1;
            }
            parts.insert(index, (class, part));
        });
    }
    parts.into_iter().map(|(_, part)| part).collect()
}

#[cfg(test)]
mod tests {
    use unicode_normalization::UnicodeNormalization;

    #[test]
    fn it_agrees_with_the_crate() {
        let alphabet: Vec<char> = "aé\u{301}\u{323}\u{327}\u{344}ệガ\u{3099}한\u{212b}ﬁ\u{f73}"
            .chars()
            .collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let name: String = (0..6).filter_map(|_| random.choice(&alphabet)).collect();
            assert_eq!(super::decompose(&name), name.nfd().collect::<String>());
        }
    }
}
