//! The containers that systems keep their state in. All reuse their memory when they are cloned
//! into.

mod arena;
mod orphans;
mod slots;
mod versions;

pub(crate) use self::arena::{Arena, Key};
pub(crate) use self::orphans::Orphans;
pub(crate) use self::slots::Slots;
pub(crate) use self::versions::{DigestCache, Version, Versioner};

/// Implements `Clone` with a `clone_from` that reuses each field's memory, as the derived one does
/// not. Snapshots rely on that.
///
/// The fields under `scratch` are working memory, and no part of the state. A clone starts with
/// empty ones, and `clone_from` leaves them as they are.
macro_rules! reusing_clone {
    (
        [$($generics:tt)*] $type:ty { $($field:ident),* $(,)? }
        $(scratch { $($scratch:ident),* $(,)? })?
    ) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self {
                    $($field: self.$field.clone(),)*
                    $($($scratch: Default::default(),)*)?
                }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use reusing_clone;
