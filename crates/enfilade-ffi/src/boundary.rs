//! Turns a foreign caller's pointers into references, and errors and panics into a status.
//!
//! Every `unsafe fn` here requires what the header requires of callers: a pointer is null, or
//! points at as many valid values of its type as the caller says, and no other thread is changing
//! them.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytemuck::CheckedBitPattern;
use enfilade::{Error, check};

use crate::api::{Diagnostic, Failure, List, Status, Tag, Text};

/// Why a call failed.
#[derive(Debug)]
pub enum CallError {
    /// The library returned an error.
    Library(Error),
    /// The argument of this name was null.
    Null(&'static str),
    /// The call panicked, with this message.
    Panic(String),
}

impl From<Error> for CallError {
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

impl CallError {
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

    fn message(&self) -> String {
        match self {
            Self::Library(error) => error.to_string(),
            Self::Null(name) => format!("`{name}` must not be null"),
            Self::Panic(message) => {
                format!("Enfilade has a bug, and may have left this half changed: {message}")
            }
        }
    }

    fn from_panic(payload: &(dyn Any + Send)) -> Self {
        if let Some(message) = payload.downcast_ref::<String>() {
            Self::Panic(message.clone())
        } else if let Some(&message) = payload.downcast_ref::<&str>() {
            Self::Panic(message.to_owned())
        } else {
            Self::Panic(String::new())
        }
    }

    fn to_failure(&self) -> OwnedFailure {
        let mut texts = Vec::new();
        // A `CString`'s bytes stay where they are when it is moved into the list.
        let mut store = |text: &str| {
            let mut buffer = CString::default();
            let text = Text::store(&mut buffer, text);
            texts.push(buffer);
            text
        };
        let message = store(&self.message());
        let mut diagnostics = Vec::new();
        if let Self::Library(Error::Load(errors)) = self {
            for error in errors.iter() {
                diagnostics.push(Diagnostic {
                    file: store(&error.file),
                    line: error.line as u32,
                    column: error.column as u32,
                    message: store(&error.message),
                });
            }
        }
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

/// Runs a call, and returns its status. If it fails, the cause is written to `failure`, unless that
/// already holds one.
///
/// # Safety
/// See the module's documentation.
#[inline]
pub unsafe fn guard(
    failure: *mut *mut Failure,
    call: impl FnOnce() -> Result<(), CallError>,
) -> Status {
    let error = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return Status::Ok,
        Ok(Err(error)) => error,
        Err(payload) => CallError::from_panic(&*payload),
    };
    // SAFETY: the caller's promise.
    unsafe { report(error, failure) }
}

/// The failing half of [`guard`]. It is not generic, so that every call shares one copy.
#[cold]
#[inline(never)]
unsafe fn report(error: CallError, failure: *mut *mut Failure) -> Status {
    // SAFETY: the caller's promise.
    if let Some(failure) = unsafe { failure.as_mut() }
        && failure.is_null()
    {
        *failure = boxed(error.to_failure()).cast();
    }
    error.status()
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

/// Borrows an object to read it.
///
/// # Safety
/// See the module's documentation.
#[inline]
pub unsafe fn object<'a, T>(name: &'static str, object: *const T) -> Result<&'a T, CallError> {
    // SAFETY: the caller's promise.
    unsafe { object.as_ref() }.ok_or(CallError::Null(name))
}

/// Borrows an object to change it.
///
/// # Safety
/// See the module's documentation. No other argument is the same object.
#[inline]
pub unsafe fn object_mut<'a, T>(
    name: &'static str,
    object: *mut T,
) -> Result<&'a mut T, CallError> {
    // SAFETY: the caller's promise.
    unsafe { object.as_mut() }.ok_or(CallError::Null(name))
}

/// Refuses the same object given as two arguments, which Rust could not borrow twice.
pub fn distinct<T>(name: &'static str, object: *const T, other: *const T) -> Result<(), CallError> {
    let is_distinct = object != other || object.is_null();
    check::that(name, is_distinct, "must be another object than this one")?;
    Ok(())
}

/// Borrows the place for a result. It is zeroed first, so that a caller who ignores a failure reads
/// zeros.
///
/// # Safety
/// See the module's documentation, except that the place may be uninitialised.
#[inline]
pub unsafe fn result<'a, T>(place: *mut T) -> Result<&'a mut MaybeUninit<T>, CallError> {
    // SAFETY: the caller's promise, and `MaybeUninit<T>` has the layout of `T`.
    let place = unsafe { object_mut("result", place.cast()) }?;
    *place = MaybeUninit::zeroed();
    Ok(place)
}

/// Reads a struct, and checks that its bools and enums are in range. An optional one may be null,
/// which means all zeros.
///
/// # Safety
/// See the module's documentation.
#[inline]
pub unsafe fn value<T: CheckedBitPattern>(
    name: &'static str,
    value: *const T,
    optional: bool,
) -> Result<T, CallError> {
    let zeros: T::Bits = bytemuck::Zeroable::zeroed();
    let value = if optional && value.is_null() {
        (&raw const zeros).cast()
    } else {
        value
    };
    // SAFETY: the caller's promise, or `zeros`, which has the layout of `T`.
    unsafe { slice(name, value, 1) }.map(|values| values[0])
}

/// Borrows an array, and checks that its bools and enums are in range. An empty one may be null.
///
/// # Safety
/// See the module's documentation.
#[inline]
pub unsafe fn slice<'a, T: CheckedBitPattern>(
    name: &'static str,
    items: *const T,
    count: usize,
) -> Result<&'a [T], CallError> {
    if count == 0 {
        return Ok(&[]);
    }
    if items.is_null() {
        return Err(CallError::Null(name));
    }
    check::that(name, items.is_aligned(), "is not aligned for its type")?;
    check::that(
        name,
        count <= isize::MAX as usize / size_of::<T>(),
        "has a count that no array can have",
    )?;
    // SAFETY: the caller's promise and the checks above. `T::Bits` has the layout of `T`, and any
    // bits are one.
    let bits = unsafe { std::slice::from_raw_parts(items.cast::<T::Bits>(), count) };
    check::that(
        name,
        bits.iter().all(T::is_valid_bit_pattern),
        "holds a bool or an enum that is out of range",
    )?;
    // SAFETY: as above, and each has just been found to be a `T`.
    Ok(unsafe { std::slice::from_raw_parts(items, count) })
}

/// Borrows a string, and checks that it is UTF-8.
///
/// # Safety
/// It is null, or ends in a zero byte.
pub unsafe fn text<'a>(name: &'static str, text: *const c_char) -> Result<&'a str, CallError> {
    if text.is_null() {
        return Err(CallError::Null(name));
    }
    // SAFETY: the caller's promise.
    let text = unsafe { CStr::from_ptr(text) }.to_str();
    text.map_err(|error| crate::api::invalid(name, &format!("must be UTF-8: {error}")).into())
}

// Each `no_mangle` in this crate is safe because only Enfilade uses the prefix `enf_`.
#[unsafe(no_mangle)]
unsafe extern "C" fn enf_failure_free(failure: *mut Failure) {
    // SAFETY: `guard` made it, as the start of an `OwnedFailure`.
    unsafe { free(failure.cast::<OwnedFailure>()) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_tag(name: *const c_char) -> Tag {
    // SAFETY: the caller's promise.
    match unsafe { text("name", name) } {
        Ok(name) => enfilade::Tag::from(name).into(),
        Err(_) => Tag::default(),
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn enf_tag_name(tag: Tag, buffer: *mut c_char, capacity: usize) -> usize {
    let text = tag.text();
    if !buffer.is_null() && capacity > 0 {
        let length = text.floor_char_boundary(capacity - 1);
        // SAFETY: the caller promises `capacity` bytes, and `length` is less than that.
        unsafe {
            buffer.copy_from_nonoverlapping(text.as_ptr().cast(), length);
            buffer.add(length).write(0);
        }
    }
    text.len()
}

/// Memory in which JavaScript lays out arguments.
#[cfg(target_family = "wasm")]
mod arguments {
    /// Allocates 64-bit words. It returns null if there is no room.
    #[unsafe(no_mangle)]
    extern "C" fn enf_words_new(count: usize) -> *mut u64 {
        let mut words = Vec::<u64>::new();
        match words.try_reserve_exact(count) {
            Ok(()) => words.leak().as_mut_ptr(),
            Err(_) => std::ptr::null_mut(),
        }
    }

    #[unsafe(no_mangle)]
    unsafe extern "C" fn enf_words_free(words: *mut u64, count: usize) {
        // SAFETY: `enf_words_new` returned these, with this capacity.
        drop(unsafe { Vec::from_raw_parts(words, 0, count) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_a_status_and_a_message() {
        let calls: [fn() -> Result<(), CallError>; 2] = [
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
