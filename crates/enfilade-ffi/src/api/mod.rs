//! The interface that every other language gets. `enfilade-bindgen` reads these files, in this order:
//!
//! - A `repr(C)` struct, `repr(transparent)` id or `repr(u8)` enum is a type. Zero is each field's default.
//! - Any other `pub struct` is an object, held by pointer. One with an `N` has its dimensions chosen at run time, and
//!   is made by the functions of its `Any` alias.
//! - Each `pub fn` of an object or a module is a call. It gives a [`Result`].
//! - Doc comments are every language's. `name()` in backticks is respelled for each.

mod values;

mod failure;

mod loading;

mod world;

mod bodies;

mod level;

mod projectiles;

mod areas;

mod guns;

mod players;

mod emitters;

mod events;

mod draw;

mod host;

mod state;

use std::ffi::{CString, c_char};

pub use {
    areas::*, bodies::*, draw::*, emitters::*, events::*, failure::*, guns::*, host::*, level::*,
    loading::*, players::*, projectiles::*, state::*, values::*, world::*,
};

/// What each call gives.
pub type Result<T = ()> = std::result::Result<T, enfilade::Error>;

/// An argument that callers may leave out, in languages that allow it. It is then zero, or empty.
pub type Optional<T> = T;

/// A count that stays far below 2⁵³, so that JavaScript has it as a plain number.
pub type Count = u64;

/// An object in either number of dimensions.
pub enum Any<Flat, Solid> {
    /// In 2D.
    D2(Flat),
    /// In 3D.
    D3(Solid),
}

/// An optional value, where zero is a value too.
#[derive(Clone, Copy, Debug, Default, bytemuck::AnyBitPattern)]
#[repr(C)]
pub struct Maybe<T> {
    is_set: u8,
    value: T,
}

impl<T> Maybe<T> {
    fn get(self) -> Option<T> {
        (self.is_set != 0).then_some(self.value)
    }
}

impl<T: Default> From<Option<T>> for Maybe<T> {
    fn from(value: Option<T>) -> Self {
        Self {
            is_set: value.is_some().into(),
            value: value.unwrap_or_default(),
        }
    }
}

/// An array that an object lends to the caller.
#[repr(C)]
pub struct List<T> {
    items: *const T,
    count: usize,
}

impl<T> List<T> {
    pub(crate) fn of(items: &[T]) -> Self {
        Self {
            items: items.as_ptr(),
            count: items.len(),
        }
    }

    /// Replaces what is in a buffer, and lends that.
    fn keep(buffer: &mut Vec<T>, items: impl IntoIterator<Item = impl Into<T>>) -> Self {
        buffer.clear();
        buffer.extend(items.into_iter().map(Into::into));
        Self::of(buffer)
    }
}

/// A string that an object lends to the caller.
#[repr(transparent)]
pub struct Text(pub(crate) *const c_char);

impl Text {
    /// Replaces what is in a buffer, and lends that.
    pub(crate) fn keep(buffer: &mut CString, text: &str) -> Self {
        *buffer = CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
        Self(buffer.as_ptr())
    }
}

pub(crate) fn invalid(field: &str, problem: &str) -> enfilade::Error {
    enfilade::Error::Invalid {
        field: field.into(),
        problem: problem.into(),
    }
}

/// `None` for zero, which asks for the default.
fn given<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

/// An enum with the library's variants, each converted to its namesake.
macro_rules! namesakes {
    ($from:ty => $to:ty: $($variant:ident),* $(; else $other:ident)?) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                match value {
                    $(<$from>::$variant => Self::$variant,)*
                    $(_ => Self::$other,)?
                }
            }
        }
    };
}
use namesakes;
