//! Runs the manual's Rust programs, from outside the crates as a user would, and with one link for them all.
//!
//! The games compile those of `bevy.md`. The command's test `manual` checks every other block, and fails if a page with
//! a program is in neither place.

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
