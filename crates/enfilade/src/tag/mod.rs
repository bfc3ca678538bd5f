//! Names, held as their hashes.

mod names;

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroU64;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use xxhash_rust::{const_xxh3, xxh3};

use self::names::NAMES;

/// This and 16 lower-case hex digits spell a tag by its bits. A bare `#` would also catch real
/// names, such as assets' ids.
const HASH_PREFIX: &str = "#hash:";

/// A name, held as its 64-bit hash: a team, target set, surface, zone, damage type or effect.
///
/// Equal names give equal tags in every world and every release, so a game can match on constants.
///
/// A tag prints as its name, and is that same string in text formats such as JSON and TOML. For
/// that, the process remembers the first few thousand names of up to 256 bytes that are converted,
/// parsed or loaded. Any other tag prints as its bits, such as `#hash:00c0ffee00c0ffee`, and that
/// spelling gives the same tag wherever a name is taken. In binary formats a tag is a `u64`.
///
/// ```
/// use enfilade::Tag;
///
/// const RED: Tag = Tag::new("red");
/// assert_eq!(Tag::from("red"), RED);
/// assert_eq!(RED.to_string(), "red");
///
/// const UNSEEN: Tag = Tag::new("only ever a constant");
/// assert!(UNSEEN.to_string().starts_with("#hash:"));
/// assert_eq!(UNSEEN.to_string().parse(), Ok(UNSEEN));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tag(NonZeroU64);

impl Tag {
    /// Makes the tag for a name, in a constant. Elsewhere prefer `Tag::from`, which also remembers
    /// the name for printing.
    pub const fn new(name: &str) -> Self {
        match Self::from_spelled_bits(name) {
            Some(tag) => tag,
            None => Self::from_hash(const_xxh3::xxh3_64(name.as_bytes())),
        }
    }

    /// Returns the tag as a number, which is never zero.
    pub const fn to_bits(self) -> u64 {
        self.0.get()
    }

    /// Makes a tag from what [`to_bits`](Self::to_bits) returned. Zero gives `None`.
    #[inline]
    pub const fn from_bits(bits: u64) -> Option<Self> {
        match NonZeroU64::new(bits) {
            Some(bits) => Some(Self(bits)),
            None => None,
        }
    }

    /// The name, if the process remembers it. That depends on what else the process has done, so it
    /// must only ever be shown to people.
    pub(crate) fn name(self) -> Option<String> {
        NAMES.get(self.to_bits())
    }

    const fn from_hash(hash: u64) -> Self {
        Self(NonZeroU64::new(hash | 1).expect("the low bit is set"))
    }

    /// Reads the spelling that starts with [`HASH_PREFIX`].
    const fn from_spelled_bits(text: &str) -> Option<Self> {
        let text = text.as_bytes();
        let prefix = HASH_PREFIX.as_bytes();
        if text.len() != prefix.len() + 16 {
            return None;
        }
        // Constant functions have neither iterators nor comparison of strings.
        let mut at = 0;
        while at < prefix.len() {
            if text[at] != prefix[at] {
                return None;
            }
            at += 1;
        }
        let mut bits = 0;
        while at < text.len() {
            let digit = match text[at] {
                digit @ b'0'..=b'9' => digit - b'0',
                letter @ b'a'..=b'f' => letter - b'a' + 10,
                _ => return None,
            };
            bits = bits << 4 | digit as u64;
            at += 1;
        }
        Self::from_bits(bits)
    }

    /// Writes `Type("name")`.
    fn debug_as(self, type_name: &str, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{type_name}({:?})", self.to_string())
    }
}

/// Makes the tag for a name, and remembers the name for printing. It never allocates or blocks.
impl From<&str> for Tag {
    fn from(name: &str) -> Self {
        if let Some(tag) = Self::from_spelled_bits(name) {
            return tag;
        }
        let tag = Self::from_hash(xxh3::xxh3_64(name.as_bytes()));
        NAMES.insert(tag.to_bits(), name);
        tag
    }
}

impl FromStr for Tag {
    type Err = Infallible;

    fn from_str(name: &str) -> Result<Self, Infallible> {
        Ok(name.into())
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => out.pad(&name),
            None => out.pad(&format!("{HASH_PREFIX}{:016x}", self.0)),
        }
    }
}

impl fmt::Debug for Tag {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.debug_as("Tag", out)
    }
}

impl Serialize for Tag {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_newtype_struct("Tag", &self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Tag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer).map(|name| name.as_str().into())
        } else {
            NonZeroU64::deserialize(deserializer).map(Self)
        }
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It is the [`Tag`] of the definition's name, so it works with every arsenal that has that
        /// name. It prints, parses and serialises as that tag does.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub Tag);

        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.into())
            }
        }

        impl FromStr for $name {
            type Err = Infallible;

            fn from_str(name: &str) -> Result<Self, Infallible> {
                Ok(name.into())
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&self.0, out)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.debug_as(stringify!($name), out)
            }
        }
    )*};
}
ids! {
    /// Identifies a projectile definition.
    ProjectileId;
    /// Identifies a weapon definition.
    WeaponId;
    /// Identifies a pattern definition.
    PatternId;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_and_run_time_names_agree() {
        const RED: Tag = Tag::new("red");
        assert_eq!(RED, "red".into());
        assert_ne!(RED, "blue".into());
        assert_eq!([RED.to_bits(), 0].map(Tag::from_bits), [Some(RED), None]);
    }

    #[test]
    fn only_the_exact_spelling_of_bits_is_not_hashed() {
        let spelled = "#hash:0123456789abcdee";
        assert_eq!(Tag::new(spelled).to_bits(), 0x0123_4567_89ab_cdee);
        assert_eq!(Tag::from(spelled), Tag::new(spelled));
        assert_eq!(Tag::from(spelled).to_string(), spelled);

        for name in [
            "#0123456789abcdef",
            "#hash:0123456789ABCDEF",
            "#hash:0123456789abcde",
            "#hash:+123456789abcdef",
            "#hash:0000000000000000",
            "#Hash:0123456789abcdef",
        ] {
            let tag = Tag::from(name);
            assert_eq!(tag.to_bits(), xxh3::xxh3_64(name.as_bytes()) | 1);
            assert_eq!(tag, Tag::new(name));
            assert_eq!(tag.to_string(), name);
        }
    }
}
