//! Where entities are now. `GlobalTransform`s are a frame old in a fixed schedule, so this reads `Transform`s.

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// Bevy lets a game make a loop of parents, so every walk through a hierarchy stops after this many entities.
pub(crate) const MOST_RELATIVES: usize = 4096;

#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's, Filter: QueryFilter + 'static = ()> {
    nodes: Query<'w, 's, (Option<&'static Transform>, Option<&'static ChildOf>), Filter>,
}

impl<Filter: QueryFilter> Poses<'_, '_, Filter> {
    pub fn exists(&self, entity: Entity) -> bool {
        self.nodes.contains(entity)
    }

    pub fn global(&self, entity: Entity) -> Transform {
        self.climb(entity, None).0
    }

    /// An entity's pose in another's frame. If that is an ancestor, its own moves leave the answer's bits alone.
    pub fn within(&self, entity: Entity, frame: Entity) -> Transform {
        let (pose, is_inside) = self.climb(entity, Some(frame));
        if is_inside {
            return pose;
        }
        let frame = self.global(frame);
        if frame == Transform::IDENTITY {
            pose
        } else {
            GlobalTransform::from(pose).reparented_to(&frame.into())
        }
    }

    /// An entity, and then its ancestors.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| {
            Some(self.nodes.get(entity).ok()?.1?.parent())
        })
        .take(MOST_RELATIVES)
    }

    /// Gathers the transforms up to an ancestor, and says whether it met that before the root.
    fn climb(&self, entity: Entity, ancestor: Option<Entity>) -> (Transform, bool) {
        let (mut pose, mut next) = (None, Some(entity));
        for _ in 0..MOST_RELATIVES {
            let node = next
                .filter(|_| next != ancestor)
                .and_then(|entity| self.nodes.get(entity).ok());
            let Some((transform, parent)) = node else {
                break;
            };
            let transform = transform.copied().unwrap_or_default();
            pose = Some(pose.map_or(transform, |inner: Transform| transform * inner));
            next = parent.map(ChildOf::parent);
        }
        (pose.unwrap_or_default(), next == ancestor)
    }
}
