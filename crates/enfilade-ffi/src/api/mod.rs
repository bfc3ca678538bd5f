//! The API that every other language gets. `enfilade-bindgen` reads the modules below in order, by
//! these rules:
//!
//! - A `repr(C)` struct, a `repr(transparent)` id or a `repr(u8)` enum is a value type. Zero is the
//!   default of each field.
//! - Any other `pub struct` is an object, which callers hold by pointer. One with an `N` is 2D or
//!   3D as chosen at run time, and its constructors are on its `Any` alias.
//! - Each `pub fn` of an object or a module is a call. It returns a [`Result`].
//! - Doc comments go to every language. A `name()` in backticks is respelled for each.
//!
//! A value type's `get` converts it to the library's type, and `From` converts back.

// The blank lines keep rustfmt from sorting the modules, whose order is that of the C header.
mod values;

mod failure;

mod loading;

mod world;

mod bodies;

mod level;

mod projectiles;

mod areas;

mod queries;

mod guns;

mod players;

mod emitters;

mod events;

// Written by `enfilade-bindgen`, from the library's event types.
#[rustfmt::skip]
mod world_event;

mod draw;

mod host;

mod state;

use std::ffi::{CString, c_char};

pub use {
    areas::*, bodies::*, draw::*, emitters::*, events::*, failure::*, guns::*, host::*, level::*,
    loading::*, players::*, projectiles::*, queries::*, state::*, values::*, world::*,
    world_event::*,
};

/// What each call returns.
pub type Result<T = ()> = std::result::Result<T, enfilade::Error>;

/// An argument that callers may leave out, in languages that allow it. It is then zero, or empty.
pub type Optional<T> = T;

/// A count that stays far below 2⁵³, so that JavaScript has it as a plain number.
pub type Count = u64;

/// An object that is either 2D or 3D.
pub enum Any<T2, T3> {
    /// The 2D object.
    D2(T2),
    /// The 3D object.
    D3(T3),
}

/// An optional value, for where zero is a value too and cannot mean none.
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

    /// Replaces a buffer's contents, and lends them.
    fn store(buffer: &mut Vec<T>, items: impl IntoIterator<Item = impl Into<T>>) -> Self {
        buffer.clear();
        buffer.extend(items.into_iter().map(Into::into));
        Self::of(buffer)
    }
}

/// A string that an object lends to the caller.
#[repr(transparent)]
pub struct Text(pub(crate) *const c_char);

impl Text {
    /// Replaces a buffer's contents, and lends them. A zero character is replaced, as it would end
    /// the string early.
    pub(crate) fn store(buffer: &mut CString, text: &str) -> Self {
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

/// Returns `None` for zero, with which callers ask for the default.
fn non_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
