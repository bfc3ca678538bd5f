//! Reading events. The types of the events themselves are generated, in `world_event.rs`.

use super::{BodyHandle, List, ProjectileHandle, Result, WallHandle, World, WorldEvent};

/// The kinds of thing that can be hit.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum TargetKind {
    /// Nothing.
    #[default]
    None,
    /// A body.
    Body,
    /// A projectile that has health.
    Projectile,
    /// A wall.
    Wall,
    /// A collider in your own physics world.
    Host,
}

/// Something that can be hit. Its kind says which one of the other fields is set.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Target {
    /// What it is.
    pub kind: TargetKind,
    /// The body, if it is one.
    pub body: BodyHandle,
    /// The projectile, if it is one.
    pub projectile: ProjectileHandle,
    /// The wall, if it is one.
    pub wall: WallHandle,
    /// The id that you gave in an answer, if it is your own collider.
    pub host: u64,
}

impl From<enfilade::Target> for Target {
    #[inline]
    fn from(target: enfilade::Target) -> Self {
        let empty = Self::default();
        match target {
            enfilade::Target::Body(body) => Self {
                kind: TargetKind::Body,
                body: body.into(),
                ..empty
            },
            enfilade::Target::Projectile(projectile) => Self {
                kind: TargetKind::Projectile,
                projectile: projectile.into(),
                ..empty
            },
            enfilade::Target::Wall(wall) => Self {
                kind: TargetKind::Wall,
                wall: wall.into(),
                ..empty
            },
            enfilade::Target::Host(host) => Self {
                kind: TargetKind::Host,
                host,
                ..empty
            },
        }
    }
}

impl<const N: usize> World<N> {
    /// Returns what happened in the last `step()` or `advance()`, and in the calls before it, in
    /// time order.
    pub fn events(&mut self) -> Result<List<WorldEvent>> {
        Ok(List::store(&mut self.outputs.events, self.inner.events()))
    }

    /// Returns an id for each of the events that `events()` returns. When a rollback runs a tick
    /// again, an event that happens again has the same id, so a game can play each effect once.
    pub fn event_ids(&mut self) -> Result<List<u64>> {
        let ids = self.inner.events().iter().map(enfilade::Event::id);
        Ok(List::store(&mut self.outputs.ids, ids))
    }
}
