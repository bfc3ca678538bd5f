//! The plugin in headless apps. One binary, as each links Bevy.

mod arenas;
mod assets;
#[cfg(all(feature = "avian2d", feature = "avian3d"))]
mod avian;
mod bodies;
mod effects;
mod examples;
mod guns;
mod misuse;
mod pixels;
mod pointers;
mod reflection;
mod scenes;
mod support;
mod views;
