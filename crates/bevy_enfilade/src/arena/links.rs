//! Which arena each entity is in, and what it is there.
//!
//! Each sync visits every entity and then sweeps away the links that it did not visit. That one rule covers
//! despawning, disabling, removing a component and moving to another arena.

use std::hash::Hash;

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::name::NameOrEntityItem;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::Error;

use super::{Arena, InArena, Open};
use crate::poses::Poses;
use crate::{Body, Wall};

pub(crate) struct Link<H, Memo> {
    /// `None` if the world refused it, and then it is tried again whenever something changes.
    handle: Option<H>,
    /// Why, so that the same cause is logged once.
    refusal: Option<Error>,
    /// What the world was last told.
    pub memo: Memo,
    is_visited: bool,
}

pub(crate) struct Links<H, Memo> {
    by_entity: EntityHashMap<Link<H, Memo>>,
    by_handle: HashMap<H, Entity>,
}

impl<H, Memo> Link<H, Memo> {
    pub fn is_refused(&self) -> bool {
        self.handle.is_none()
    }
}

impl<H, Memo> Default for Links<H, Memo> {
    fn default() -> Self {
        Self {
            by_entity: default(),
            by_handle: default(),
        }
    }
}

impl<H: Copy + Ord + Hash, Memo> Links<H, Memo> {
    pub fn handle(&self, entity: Entity) -> Option<H> {
        self.by_entity.get(&entity)?.handle
    }

    pub fn entity(&self, handle: H) -> Option<Entity> {
        self.by_handle.get(&handle).copied()
    }

    pub fn get(&self, entity: Entity) -> Option<(H, &Memo)> {
        self.by_entity
            .get(&entity)
            .and_then(|link| Some((link.handle?, &link.memo)))
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<(H, &mut Memo)> {
        self.by_entity
            .get_mut(&entity)
            .and_then(|link| Some((link.handle?, &mut link.memo)))
    }

    pub fn iter(&self) -> impl Iterator<Item = (H, &Memo)> {
        self.by_entity
            .values()
            .filter_map(|link| Some((link.handle?, &link.memo)))
    }

    /// Keeps an entity's link from the next sweep.
    pub fn visit(&mut self, entity: Entity) -> Option<&mut Link<H, Memo>> {
        let link = self.by_entity.get_mut(&entity)?;
        link.is_visited = true;
        Some(link)
    }

    /// Links an entity to what has been added for it, and gives the handle that this replaces.
    pub fn insert(
        &mut self,
        name: &NameOrEntityItem,
        what: &str,
        added: Result<H, Error>,
        memo: Memo,
    ) -> Option<H> {
        let refusal = added.as_ref().err().cloned();
        let is_news = self
            .by_entity
            .get(&name.entity)
            .is_none_or(|old| old.refusal != refusal);
        let handle = if is_news {
            logged(name, what, added)
        } else {
            added.ok()
        };
        self.by_handle
            .extend(handle.map(|handle| (handle, name.entity)));
        let old = self
            .by_entity
            .insert(
                name.entity,
                Link {
                    handle,
                    refusal,
                    memo,
                    is_visited: true,
                },
            )?
            .handle?;
        self.by_handle.remove(&old);
        Some(old)
    }

    /// Gives the handles of the links that have not been visited since the last sweep, in a fixed order.
    pub fn sweep(&mut self) -> Vec<H> {
        let unvisited = self
            .by_entity
            .extract_if(|_, link| !std::mem::take(&mut link.is_visited));
        let mut handles: Vec<H> = unvisited.filter_map(|(_, link)| link.handle).collect();
        handles.sort_unstable();
        handles
            .iter()
            .for_each(|handle| _ = self.by_handle.remove(handle));
        handles
    }

    pub fn forget_refusals(&mut self) {
        self.by_entity.retain(|_, link| link.handle.is_some());
    }
}

pub(crate) fn logged<T>(
    name: &NameOrEntityItem,
    what: &str,
    result: Result<T, Error>,
) -> Option<T> {
    result
        .inspect_err(|error| error!("the {what} of {name}: {error}"))
        .ok()
}

#[derive(SystemParam)]
pub(crate) struct Arenas<'w, 's, const N: usize> {
    own: Query<'w, 's, (Entity, &'static mut Arena<N>)>,
    any: Query<'w, 's, Entity, Or<(With<Arena<2>>, With<Arena<3>>)>>,
    choices: Query<'w, 's, &'static InArena>,
}

impl<const N: usize> Arenas<'_, '_, N> {
    /// The open arena that an entity is in.
    pub fn of(&mut self, entity: Entity, poses: &Poses) -> Option<(Entity, &mut Open<N>)> {
        let chosen = |entity| {
            self.choices
                .get(entity)
                .map(|choice| choice.0)
                .or_else(|_| self.any.get(entity))
                .ok()
        };
        let Some(arena) = poses
            .lineage(entity)
            .find_map(chosen)
            .or_else(|| self.any.single().ok())
        else {
            bevy::log::warn_once!(
                "{entity} is in no arena: there are several, so it needs `InArena` or one as a parent"
            );
            return None;
        };
        Some((
            arena,
            self.own.get_mut(arena).ok()?.1.into_inner().open.as_mut()?,
        ))
    }

    pub fn iter(&mut self) -> impl Iterator<Item = (Entity, &mut Open<N>)> {
        self.own
            .iter_mut()
            .filter_map(|(entity, arena)| Some((entity, &mut **arena.into_inner().open.as_mut()?)))
    }
}

/// A 2D body or wall in a 3D game, or the reverse, would otherwise just never be hit.
pub(super) fn warn_of_other_dimensions<const N: usize>(
    members: Query<NameOrEntity, Or<(With<Body<N>>, With<Wall<N>>)>>,
    arenas: Query<Has<Arena<N>>, Or<(With<Arena<2>>, With<Arena<3>>)>>,
    mut has_warned: Local<bool>,
) {
    if !*has_warned
        && !arenas.is_empty()
        && arenas.iter().all(|is_alike| !is_alike)
        && let Some(name) = members.iter().next()
    {
        *has_warned = true;
        warn!("{name} is a {N}D body or wall, but no arena is {N}D");
    }
}
