//! Enfilade's C ABI. Built for WebAssembly, it is also the core of the JavaScript package.
//!
//! [`api`] is the whole interface, in safe Rust and for `N` dimensions. From its source,
//! `enfilade-bindgen` writes the exported functions, the C header, and the C# and TypeScript
//! classes. [`boundary`] holds all the code that reads callers' pointers.

pub mod api;
#[expect(unsafe_code, reason = "it takes pointers from other languages")]
pub mod boundary;
// The unit tests call none of it, and would compile the whole simulation twice for it.
#[cfg(not(test))]
#[expect(unsafe_code, reason = "it exports symbols, and hands its callers' pointers to `boundary`")]
#[rustfmt::skip]
mod exports;
