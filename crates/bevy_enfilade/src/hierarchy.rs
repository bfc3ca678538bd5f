//! Walks through the entity hierarchy, and the current poses of entities.

use bevy::ecs::query::QueryFilter;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// The most entities that one walk visits. Bevy lets a game make a loop of parents.
pub(crate) const MAX_WALK: usize = 4096;

/// Computes poses from `Transform`s, because a `GlobalTransform` is a frame old in a fixed
/// schedule.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's, Filter: QueryFilter + 'static = ()> {
    nodes: Query<'w, 's, (Option<&'static Transform>, Option<&'static ChildOf>), Filter>,
}

impl<Filter: QueryFilter> Poses<'_, '_, Filter> {
    pub fn exists(&self, entity: Entity) -> bool {
        self.nodes.contains(entity)
    }

    pub fn global(&self, entity: Entity) -> Transform {
        let (pose, _) = self.compose_up_to(entity, None);
        pose
    }

    /// Returns the pose of `entity` in the space of `reference`. If `reference` is an ancestor,
    /// moving it does not change a bit of the result.
    pub fn relative_to(&self, entity: Entity, reference: Entity) -> Transform {
        let (pose, is_descendant) = self.compose_up_to(entity, Some(reference));
        if is_descendant {
            return pose;
        }
        let reference = self.global(reference);
        if reference == Transform::IDENTITY {
            return pose;
        }
        GlobalTransform::from(pose).reparented_to(&reference.into())
    }

    pub fn self_and_ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::successors(Some(entity), |&entity| self.parent(entity)).take(MAX_WALK)
    }

    fn parent(&self, entity: Entity) -> Option<Entity> {
        let (_, child_of) = self.nodes.get(entity).ok()?;
        child_of.map(ChildOf::parent)
    }

    /// Multiplies the transforms from `entity` up to, but not including, `ancestor`. Also returns
    /// whether the walk met `ancestor` before the root.
    fn compose_up_to(&self, entity: Entity, ancestor: Option<Entity>) -> (Transform, bool) {
        // Starting from the identity instead would change the bits of a lone transform.
        let mut pose: Option<Transform> = None;
        let mut next = Some(entity);
        for _ in 0..MAX_WALK {
            if next == ancestor {
                break;
            }
            let Some(current) = next else { break };
            let Ok((transform, child_of)) = self.nodes.get(current) else {
                break;
            };
            let transform = transform.copied().unwrap_or_default();
            pose = Some(match pose {
                Some(inner) => transform * inner,
                None => transform,
            });
            next = child_of.map(ChildOf::parent);
        }
        (pose.unwrap_or_default(), next == ancestor)
    }
}

#[cfg(feature = "view")]
pub(crate) fn self_and_descendants(
    entity: Entity,
    children: &Query<&Children>,
) -> impl Iterator<Item = Entity> {
    std::iter::once(entity)
        .chain(children.iter_descendants(entity))
        .take(MAX_WALK)
}
