//! Bullet patterns. TOML's steps and BulletML both compile to one program form, which one runner runs.

mod alarms;
mod bulletml;
mod code;
mod compile;
mod definition;
mod emitter;
mod expression;
mod formation;
mod frames;
mod program;
mod runner;
mod script;
mod swap;
mod timeline;

pub(crate) use alarms::Alarm;
pub use bulletml::BulletMl;
#[cfg(feature = "bulletml")]
pub(crate) use bulletml::Element;
pub use code::{Firing, Pattern};
pub(crate) use compile::{compile, compile_timeline};
pub use definition::{Ease, Expr, PatternDef, Step};
pub use emitter::Emitter;
pub(crate) use emitter::{Mount, Patterns};
pub(crate) use program::Program;
pub(crate) use script::Script;
