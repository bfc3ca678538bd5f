//! Tests through the public API. They are one program, as each program takes long to link.

mod api;
mod calls;
#[allow(dead_code, reason = "`builds.rs` uses the rest")]
mod chaos;
mod contacts;
mod determinism;
mod drawing;
mod event_ids;
mod extremes;
mod force_index;
mod frames;
mod gallery;
mod guns;
mod history;
mod host;
mod lag;
mod laws;
mod layers;
mod leaks;
mod lifetimes;
mod loading;
mod paths;
mod patterns;
mod reference;
mod searches;
mod sides;
mod storing;
mod support;
mod text;
