//! The API for asking what fired a projectile.

use std::sync::Arc;

use crate::{ProjectileRef, World};

/// What fired one projectile: a step of a pattern or timeline, or a `children` entry.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Origin {
    /// The projectile's [`key`](ProjectileRef::key).
    pub key: u64,
    /// The path of what fired it, as a file spells it: `pattern.spiral.steps.0` or `projectile.shell.children.1`. In
    /// BulletML it ends with the number of the `<fire>` among all the elements. A scene can `locate` it.
    pub path: Arc<str>,
    /// The projectile that fired it, if one did.
    pub parent: Option<ProjectileRef>,
    /// When, in seconds since the world began.
    pub time: f64,
}

/// Is only there during [`World::step_traced`].
#[derive(Default)]
pub(crate) struct Tracer {
    origins: Vec<Origin>,
    /// Of what is firing.
    pub path: Arc<str>,
}

impl<const N: usize> World<N> {
    /// As [`step`](Self::step), and adds to `origins` what fired each projectile of this tick, for a debugger. One
    /// that a gun, the host or a pattern in code fired has none. The world's state is the same either way.
    pub fn step_traced(&mut self, origins: &mut Vec<Origin>) {
        self.scratch.tracer = Some(Box::new(Tracer {
            origins: std::mem::take(origins),
            ..Tracer::default()
        }));
        self.step();
        *origins = self.scratch.tracer.take().unwrap_or_default().origins;
    }

    /// Notes a launch. With no path, it has that of the last.
    #[cold]
    pub(crate) fn trace(
        &mut self,
        key: u64,
        path: Option<Arc<str>>,
        parent: Option<ProjectileRef>,
    ) {
        let time = self.time();
        if let Some(tracer) = &mut self.scratch.tracer {
            let path = path.unwrap_or_else(|| tracer.path.clone());
            tracer.origins.push(Origin {
                key,
                path,
                parent,
                time,
            });
        }
    }

    /// The path of an entry in the `children` of a projectile.
    #[cold]
    pub(crate) fn path_of_child(&self, parent: ProjectileRef, index: usize) -> Arc<str> {
        let name = self
            .catalog
            .named
            .projectiles
            .keys()
            .find(|name| parent.definition == name.as_str().into());
        format!(
            "projectile.{}.children.{index}",
            name.map_or("", String::as_str)
        )
        .into()
    }
}
