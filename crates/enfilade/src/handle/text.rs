//! How every kind of handle is printed, parsed and serialised.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Handle;
use crate::error::Error;

/// A handle of any kind. The derived forms are those of binary formats, which saves hold.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct RawHandle {
    index: u32,
    generation: NonZeroU32,
}

impl RawHandle {
    #[inline]
    pub fn of(handle: impl Handle) -> Self {
        Self {
            index: handle.slot() as u32,
            generation: handle.generation(),
        }
    }

    #[inline]
    pub fn typed<H: Handle>(self) -> H {
        H::new(self.index, self.generation)
    }

    #[inline]
    pub fn write<S: Serializer>(self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(&self)
        } else {
            self.serialize(serializer)
        }
    }

    pub fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(TextOrFields)
        } else {
            Self::deserialize(deserializer)
        }
    }
}

impl fmt::Display for RawHandle {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&format!("{}v{}", self.index, self.generation))
    }
}

impl FromStr for RawHandle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if let Some((index, generation)) = text.split_once('v')
            && let Ok(index) = index.parse()
            && let Ok(generation) = generation.parse()
        {
            return Ok(Self { index, generation });
        }
        let problem = format!("must look like \"7v2\", not \"{text}\"");
        Err(Error::invalid("handle", problem))
    }
}

/// It also takes the two fields, which is what a game's stored text may hold, and what serde
/// hands on from a binary format inside an untagged enum or a flattened struct.
struct TextOrFields;

impl<'de> Visitor<'de> for TextOrFields {
    type Value = RawHandle;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a handle such as \"7v2\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<RawHandle, E> {
        let refusal = |_| E::invalid_value(Unexpected::Str(text), &self);
        text.parse().map_err(refusal)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<RawHandle, A::Error> {
        RawHandle::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<RawHandle, A::Error> {
        RawHandle::deserialize(SeqAccessDeserializer::new(fields))
    }
}
