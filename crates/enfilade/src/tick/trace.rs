//! Notes what fired each projectile, for a debugger.

use std::sync::Arc;

use crate::event::ProjectileRef;

/// What fired one projectile: a step of a pattern or timeline, or a `children` entry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Origin {
    /// The projectile's [`key`](ProjectileRef::key).
    pub key: u64,
    /// The path of what fired it, as a file spells it: `pattern.spiral.steps.0` or
    /// `projectile.shell.children.1`. In BulletML it ends with the number of the `<fire>` among all
    /// the elements. A scene can `locate` it.
    pub path: Arc<str>,
    /// The projectile that fired it, if one did.
    pub parent: Option<ProjectileRef>,
    /// When it was fired, in seconds since the world began.
    pub time: f64,
}

/// Exists only during a traced step.
#[derive(Default)]
pub(crate) struct Tracer {
    pub origins: Vec<Origin>,
    /// The path of the last BulletML `<fire>`, whose bullet is launched by a later operation.
    pub fire_path: Arc<str>,
}
