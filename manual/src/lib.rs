//! Runs the manual's Rust programs as doctests.
//!
//! They have a crate of their own so that they use the libraries from outside, as a user would, and
//! are all linked into one executable.
//!
//! The games crate compiles the programs in `bevy.md`. The command's test `manual` checks every
//! other kind of block, and fails if a page with a Rust program is listed in neither crate.

#![cfg(doctest)]

#[doc = include_str!("../../README.md")]
struct Readme;

#[doc = include_str!("../../docs/getting-started.md")]
struct GettingStarted;

#[doc = include_str!("../../docs/hosting.md")]
struct Hosting;

#[doc = include_str!("../../docs/weapons.md")]
struct Weapons;

#[doc = include_str!("../../docs/determinism.md")]
struct Determinism;

#[doc = include_str!("../../docs/versus.md")]
struct Versus;

#[doc = include_str!("../../docs/defence.md")]
struct Defence;

#[doc = include_str!("../../docs/driving.md")]
struct Driving;
