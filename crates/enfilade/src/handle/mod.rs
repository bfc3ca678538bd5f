//! Handles: how a game refers to the things in a world.

mod text;

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::text::RawHandle;
use crate::error::Error;

/// The index of a slot, and which of that slot's occupants is meant.
pub(crate) trait Handle: Copy {
    /// What it refers to, for errors.
    const NOUN: &'static str;
    fn new(index: u32, generation: NonZeroU32) -> Self;
    fn slot(self) -> usize;
    fn generation(self) -> NonZeroU32;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident $noun:literal;)*) => {$(
        $(#[$doc])*
        /// Once that is gone the handle is stale, and using it is an error.
        ///
        /// It prints as its index and generation, such as `7v2`, and parses from that. It is the
        /// same string in text formats such as JSON and TOML, so it can be a key there.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(C)]
        pub struct $name {
            index: u32,
            generation: NonZeroU32,
        }

        impl $name {
            /// Returns the handle as a number, which is never zero.
            pub fn to_bits(self) -> u64 {
                u64::from(self.generation.get()) << 32 | u64::from(self.index)
            }

            /// Makes a handle from what [`to_bits`](Self::to_bits) returned. A number that no
            /// handle has gives `None`.
            pub fn from_bits(bits: u64) -> Option<Self> {
                let generation = NonZeroU32::new((bits >> 32) as u32)?;
                Some(Self::new(bits as u32, generation))
            }
        }

        impl Handle for $name {
            const NOUN: &'static str = $noun;
            #[inline]
            fn new(index: u32, generation: NonZeroU32) -> Self {
                Self { index, generation }
            }
            #[inline]
            fn slot(self) -> usize {
                self.index as usize
            }
            #[inline]
            fn generation(self) -> NonZeroU32 {
                self.generation
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(&RawHandle::of(*self), out)
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(out, "{}({self})", stringify!($name))
            }
        }

        /// Text that is not spelled as a handle prints gives [`Error::Invalid`].
        impl FromStr for $name {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                text.parse().map(RawHandle::typed)
            }
        }

        impl Serialize for $name {
            #[inline]
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                RawHandle::of(*self).write(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                RawHandle::read(deserializer).map(RawHandle::typed)
            }
        }
    )*};
}
handles! {
    /// Refers to a projectile.
    ProjectileHandle "projectile";
    /// Refers to a body.
    BodyHandle "body";
    /// Refers to a wall.
    WallHandle "wall";
    /// Refers to a force.
    ForceHandle "force";
    /// Refers to a gun.
    GunHandle "gun";
    /// Refers to an emitter.
    EmitterHandle "emitter";
}
