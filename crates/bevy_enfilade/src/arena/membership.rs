//! Finds the arena that an entity belongs to.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::{Arena, ArenaState};
use crate::hierarchy::Poses;
use crate::{Body, Wall};

/// Puts this entity and its descendants in the given [`Arena`].
///
/// You need it only when there are several arenas, and the right one is not an ancestor.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Clone)]
pub struct InArena(#[entities] pub Entity);

type AnyArena = Or<(With<Arena<2>>, With<Arena<3>>)>;

/// The `N`-dimensional arenas whose worlds exist.
#[derive(SystemParam)]
pub(crate) struct Arenas<'w, 's, const N: usize> {
    arenas: Query<'w, 's, (Entity, &'static mut Arena<N>)>,
    any_dimensions: Query<'w, 's, Entity, AnyArena>,
    in_arena: Query<'w, 's, &'static InArena>,
}

impl<const N: usize> Arenas<'_, '_, N> {
    /// Returns the arena that an entity belongs to, and its state.
    pub fn containing(
        &mut self,
        entity: Entity,
        poses: &Poses,
    ) -> Option<(Entity, &mut ArenaState<N>)> {
        let Some(arena_entity) = self.find(entity, poses) else {
            bevy::log::warn_once!(
                "{entity} is in no arena: there are several, so it needs `InArena` or one as a parent"
            );
            return None;
        };
        let (_, arena) = self.arenas.get_mut(arena_entity).ok()?;
        Some((arena_entity, arena.into_inner().state_mut()?))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Entity, &mut ArenaState<N>)> {
        self.arenas
            .iter_mut()
            .filter_map(|(entity, arena)| Some((entity, arena.into_inner().state_mut()?)))
    }

    fn find(&self, entity: Entity, poses: &Poses) -> Option<Entity> {
        for ancestor in poses.self_and_ancestors(entity) {
            if let Ok(&InArena(arena)) = self.in_arena.get(ancestor) {
                return Some(arena);
            }
            if self.any_dimensions.contains(ancestor) {
                return Some(ancestor);
            }
        }
        self.any_dimensions.single().ok()
    }
}

/// Warns of a 2D body or wall in a 3D game, or the reverse, which would silently never be hit.
pub(super) fn warn_of_wrong_dimensions<const N: usize>(
    members: Query<NameOrEntity, Or<(With<Body<N>>, With<Wall<N>>)>>,
    any_dimensions: Query<(), AnyArena>,
    same_dimensions: Query<(), With<Arena<N>>>,
    mut has_warned: Local<bool>,
) {
    if *has_warned || any_dimensions.is_empty() || !same_dimensions.is_empty() {
        return;
    }
    if let Some(name) = members.iter().next() {
        *has_warned = true;
        warn!("{name} is a {N}D body or wall, but no arena is {N}D");
    }
}
