//! Turns a foreign caller's pointers into references, and errors and panics into a status.
//!
//! Every `unsafe fn` here asks what the header asks of callers: a pointer is null, or points at as many live values
//! of its type as it is said to, which no other thread is changing.

use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytemuck::CheckedBitPattern;
use enfilade::{Error, check};

use crate::api::{Diagnostic, Failure, List, Status, Tag, Text};

/// Why a call gave no result.
#[derive(Debug)]
pub enum Refusal {
    /// The library refused it.
    Library(Error),
    /// This argument was null.
    Null(&'static str),
    /// It panicked, with this message.
    Panic(String),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Library(error)
    }
}

/// A [`Failure`], followed by what its pointers point at.
#[repr(C)]
struct OwnedFailure {
    failure: Failure,
    texts: Vec<CString>,
    diagnostics: Vec<Diagnostic>,
}

impl Refusal {
    fn status(&self) -> Status {
        match self {
            Self::Library(Error::Stale(_)) => Status::Stale,
            Self::Library(Error::Unknown { .. }) => Status::Unknown,
            Self::Library(Error::PoolFull { .. }) => Status::PoolFull,
            Self::Library(Error::Stored(_)) => Status::Stored,
            Self::Library(Error::Load(_)) => Status::Load,
            Self::Library(_) => Status::Invalid,
            Self::Null(_) => Status::Null,
            Self::Panic(_) => Status::Panic,
        }
    }

    fn describe(&self) -> OwnedFailure {
        let mut texts = Vec::new();
        let mut keep = |text: &str| {
            let mut kept = CString::default();
            let text = Text::keep(&mut kept, text);
            texts.push(kept);
            text
        };
        let message = keep(&match self {
            Self::Library(error) => error.to_string(),
            Self::Null(name) => format!("`{name}` must not be null"),
            Self::Panic(message) => {
                format!("Enfilade has a bug, and may have left this half changed: {message}")
            }
        });
        let faults = if let Self::Library(Error::Load(faults)) = self {
            &faults[..]
        } else {
            &[]
        };
        let diagnose = |fault: &enfilade::Diagnostic| Diagnostic {
            file: keep(&fault.file),
            line: fault.line as u32,
            column: fault.column as u32,
            message: keep(&fault.message),
        };
        let diagnostics: Vec<_> = faults.iter().map(diagnose).collect();
        let failure = Failure {
            status: self.status(),
            message,
            diagnostics: List::of(&diagnostics),
        };
        OwnedFailure {
            failure,
            texts,
            diagnostics,
        }
    }
}

/// Runs a call, and reports how it went. A failure that is already in `failure` stays.
///
/// # Safety
/// See the module.
#[inline]
pub unsafe fn guard(
    failure: *mut *mut Failure,
    call: impl FnOnce() -> Result<(), Refusal>,
) -> Status {
    let refusal = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(refusal)) => refusal,
        Err(panic) => {
            let text = panic
                .downcast_ref::<String>()
                .map(String::as_str)
                .or(panic.downcast_ref().copied());
            Refusal::Panic(text.unwrap_or_default().to_owned())
        }
    };
    // SAFETY: the caller's promise.
    if let Some(failure) = unsafe { failure.as_mut() }.filter(|failure| failure.is_null()) {
        *failure = boxed(refusal.describe()).cast();
    }
    refusal.status()
}

/// Hands an object to the caller.
pub fn boxed<T>(object: T) -> *mut T {
    Box::into_raw(Box::new(object))
}

/// Drops an object.
///
/// # Safety
/// It is null, or came from [`boxed`] and is not used again.
pub unsafe fn free<T>(object: *mut T) {
    if !object.is_null() {
        // SAFETY: the caller's promise.
        drop(unsafe { Box::from_raw(object) });
    }
}

/// An object to read.
///
/// # Safety
/// See the module.
#[inline]
pub unsafe fn object<'a, T>(name: &'static str, object: *const T) -> Result<&'a T, Refusal> {
    // SAFETY: the caller's promise.
    unsafe { object.as_ref() }.ok_or(Refusal::Null(name))
}

/// An object to change.
///
/// # Safety
/// See the module. No other argument is the same object.
#[inline]
pub unsafe fn object_mut<'a, T>(name: &'static str, object: *mut T) -> Result<&'a mut T, Refusal> {
    // SAFETY: the caller's promise.
    unsafe { object.as_mut() }.ok_or(Refusal::Null(name))
}

/// Refuses one object as two arguments.
pub fn apart<T>(name: &'static str, object: *const T, other: *const T) -> Result<(), Refusal> {
    Ok(check::that(
        name,
        object != other || object.is_null(),
        "must be another object than this one",
    )?)
}

/// The place for a result, which is zeroed so that a caller who goes on after a failure finds nothing there.
///
/// # Safety
/// See the module; but the place may be uninitialised.
#[inline]
pub unsafe fn result<'a, T>(place: *mut T) -> Result<&'a mut MaybeUninit<T>, Refusal> {
    // SAFETY: the caller's promise, and `MaybeUninit<T>` has the layout of `T`.
    let place = unsafe { object_mut("result", place.cast()) }?;
    *place = MaybeUninit::zeroed();
    Ok(place)
}

/// A struct, if its bools and enums are in range. An optional one may be null, for all zeros.
///
/// # Safety
/// See the module.
#[inline]
pub unsafe fn value<T: CheckedBitPattern>(
    name: &'static str,
    value: *const T,
    optional: bool,
) -> Result<T, Refusal> {
    let zeros: T::Bits = bytemuck::Zeroable::zeroed();
    let value = if optional && value.is_null() {
        (&raw const zeros).cast()
    } else {
        value
    };
    // SAFETY: the caller's promise, or `zeros`, which has the layout of `T`.
    unsafe { slice(name, value, 1) }.map(|values| values[0])
}

/// An array, if its bools and enums are in range. An empty one may be null.
///
/// # Safety
/// See the module.
#[inline]
pub unsafe fn slice<'a, T: CheckedBitPattern>(
    name: &'static str,
    items: *const T,
    count: usize,
) -> Result<&'a [T], Refusal> {
    if count == 0 {
        return Ok(&[]);
    } else if items.is_null() {
        return Err(Refusal::Null(name));
    }
    check::that(name, items.is_aligned(), "is not aligned for its type")?;
    check::that(
        name,
        count <= isize::MAX as usize / size_of::<T>(),
        "has a count that no array can have",
    )?;
    // SAFETY: the caller's promise and the checks above. `T::Bits` has the layout of `T`, and any bits are one.
    let bits = unsafe { std::slice::from_raw_parts(items.cast::<T::Bits>(), count) };
    check::that(
        name,
        bits.iter().all(T::is_valid_bit_pattern),
        "holds a bool or an enum that is out of range",
    )?;
    // SAFETY: as above, and each has just been found to be a `T`.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// A string.
///
/// # Safety
/// It is null, or ends in a zero byte.
pub unsafe fn text<'a>(name: &'static str, text: *const c_char) -> Result<&'a str, Refusal> {
    if text.is_null() {
        return Err(Refusal::Null(name));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| crate::api::invalid(name, &format!("must be UTF-8: {error}")).into())
}

// SAFETY, of each `no_mangle` in this crate: the prefix `enf_` is Enfilade's own.
#[unsafe(no_mangle)]
unsafe extern "C" fn enf_failure_free(failure: *mut Failure) {
    // SAFETY: `guard` made it, as the start of an `OwnedFailure`.
    unsafe { free(failure.cast::<OwnedFailure>()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_tag(name: *const c_char) -> Tag {
    // SAFETY: the caller's promise.
    unsafe { text("name", name) }
        .map(|name| enfilade::Tag::from(name).into())
        .unwrap_or_default()
}

/// Memory in which JavaScript lays out arguments.
#[cfg(target_family = "wasm")]
mod arguments {
    /// Gives null if there is no room.
    #[unsafe(no_mangle)]
    extern "C" fn enf_words_new(count: usize) -> *mut u64 {
        let mut words = Vec::<u64>::new();
        words
            .try_reserve_exact(count)
            .map_or(std::ptr::null_mut(), |()| words.leak().as_mut_ptr())
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn enf_words_free(words: *mut u64, count: usize) {
        // SAFETY: `enf_words_new` gave these, with this capacity.
        drop(unsafe { Vec::from_raw_parts(words, 0, count) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_status_and_a_message() {
        let calls: [fn() -> Result<(), Refusal>; 2] = [
            || panic!("row 7 is lost"),
            || panic!("row {} is lost", std::hint::black_box(7)),
        ];
        for call in calls {
            let mut failure = std::ptr::null_mut();
            // SAFETY: `guard` fills in the failure, which is freed once.
            unsafe {
                assert_eq!(guard(&raw mut failure, call), Status::Panic);
                assert!(
                    text("message", (*failure).message.0)
                        .unwrap()
                        .ends_with("row 7 is lost")
                );
                enf_failure_free(failure);
            }
        }
    }
}
