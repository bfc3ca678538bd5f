//! Links between entities and the handles of their bodies, walls, guns and emitters.
//!
//! Links are kept by mark and sweep: each sync visits every entity, and then removes the links that
//! it did not visit. That one rule covers despawning, disabling, removing a component and moving to
//! another arena.

use std::hash::Hash;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::name::NameOrEntityItem;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::Error;

pub(crate) struct Link<H, Synced> {
    /// The entity's handle, or why the world rejected it. A rejected entity is tried again whenever
    /// something about it changes.
    handle: Result<H, Error>,
    /// What the world was last told, so that only changes are sent.
    pub synced: Synced,
    is_visited: bool,
}

impl<H: Copy, Synced> Link<H, Synced> {
    pub fn is_rejected(&self) -> bool {
        self.handle.is_err()
    }

    fn handle(&self) -> Option<H> {
        self.handle.as_ref().ok().copied()
    }
}

/// The links of one kind of object in one arena.
pub(crate) struct Links<H, Synced> {
    by_entity: EntityHashMap<Link<H, Synced>>,
    by_handle: HashMap<H, Entity>,
}

impl<H, Synced> Default for Links<H, Synced> {
    fn default() -> Self {
        Self {
            by_entity: default(),
            by_handle: default(),
        }
    }
}

impl<H: Copy + Ord + Hash, Synced> Links<H, Synced> {
    pub fn handle(&self, entity: Entity) -> Option<H> {
        self.by_entity.get(&entity)?.handle()
    }

    pub fn entity(&self, handle: H) -> Option<Entity> {
        self.by_handle.get(&handle).copied()
    }

    pub fn get(&self, entity: Entity) -> Option<(H, &Synced)> {
        let link = self.by_entity.get(&entity)?;
        Some((link.handle()?, &link.synced))
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<(H, &mut Synced)> {
        let link = self.by_entity.get_mut(&entity)?;
        Some((link.handle()?, &mut link.synced))
    }

    /// Marks an entity's link, so that [`remove_unvisited`](Self::remove_unvisited) keeps it.
    pub fn visit(&mut self, entity: Entity) -> Option<&Link<H, Synced>> {
        let link = self.by_entity.get_mut(&entity)?;
        link.is_visited = true;
        Some(link)
    }

    /// Links an entity to the result of adding it to the world, and returns the handle that this
    /// replaces. An error is logged unless it is the same as last time.
    pub fn insert(
        &mut self,
        name: &NameOrEntityItem,
        what: &str,
        added: Result<H, Error>,
        synced: Synced,
    ) -> Option<H> {
        let old = self.by_entity.remove(&name.entity);
        let old_handle = old.as_ref().and_then(Link::handle);
        if let Some(old_handle) = old_handle {
            self.by_handle.remove(&old_handle);
        }
        if let Ok(handle) = added {
            self.by_handle.insert(handle, name.entity);
        } else if old.is_none_or(|old| old.handle != added) {
            log_error(name, what, added.clone());
        }
        let link = Link {
            handle: added,
            synced,
            is_visited: true,
        };
        self.by_entity.insert(name.entity, link);
        old_handle
    }

    /// Removes the links that have not been visited since the last call. Returns their handles in
    /// sorted order, so that the simulation does not depend on the order of a hash map.
    pub fn remove_unvisited(&mut self) -> Vec<H> {
        let mut removed = Vec::new();
        self.by_entity.retain(|_, link| {
            let was_visited = std::mem::take(&mut link.is_visited);
            if !was_visited && let Some(handle) = link.handle() {
                removed.push(handle);
            }
            was_visited
        });
        removed.sort_unstable();
        for handle in &removed {
            self.by_handle.remove(handle);
        }
        removed
    }

    /// Makes the next sync try each rejected entity again.
    pub fn retry_rejected(&mut self) {
        self.by_entity.retain(|_, link| !link.is_rejected());
    }
}

/// Logs the error of a call that was made for an entity, if there is one.
pub(crate) fn log_error<T>(name: &NameOrEntityItem, what: &str, result: Result<T, Error>) {
    if let Err(error) = result {
        error!("the {what} of {name}: {error}");
    }
}
