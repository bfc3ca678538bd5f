//! The pattern language and BulletML, and the one program form that both compile to.

mod bulletml;
mod compile;
mod expression;
pub(crate) mod program;
mod steps;

pub use bulletml::BulletMl;
pub(crate) use bulletml::Element;
pub(super) use compile::{Linker, compile, compile_timeline};
pub(crate) use expression::{Formula, Input};
pub use steps::{Ease, Expr, PatternDef, Step};
