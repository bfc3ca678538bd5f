//! What guns and emitters share: where they are mounted, and their teams.

use bevy::math::Affine3A;
use bevy::prelude::*;
use enfilade::{BodyHandle, Tag, Vector};

use super::Team;
use crate::VectorExt;
use crate::arena::ArenaState;
use crate::hierarchy::Poses;

/// The pose of a gun or an emitter: in its carrier's space, or with no carrier, in the arena's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mount {
    /// The nearest body on the entity or an ancestor.
    pub carrier: Option<BodyHandle>,
    position: Vec3,
    direction: Vec3,
}

impl Mount {
    pub fn of<const N: usize>(
        entity: Entity,
        arena: Entity,
        state: &ArenaState<N>,
        poses: &Poses,
    ) -> Self {
        for ancestor in poses.self_and_ancestors(entity) {
            if let Some((carrier, body)) = state.bodies.get(ancestor) {
                // The library's bodies have no scale, so the carrier's goes into the offset.
                let scale = Transform::from_scale(body.pose.scale).compute_affine();
                let offset = poses.relative_to(entity, ancestor).compute_affine();
                return Self::new(Some(carrier), scale * offset);
            }
        }
        Self::new(None, poses.relative_to(entity, arena).compute_affine())
    }

    fn new(carrier: Option<BodyHandle>, pose: Affine3A) -> Self {
        Self {
            carrier,
            position: pose.translation.into(),
            direction: pose.x_axis.normalize_or(Vec3A::X).into(),
        }
    }

    pub fn position<const N: usize>(&self) -> Vector<N> {
        Vector::from_vec3(self.position)
    }

    pub fn direction<const N: usize>(&self) -> Vector<N> {
        Vector::from_vec3(self.direction)
    }
}

/// Returns the team to give an entity's gun or emitter. If the entity is also a body, its [`Team`]
/// is the body's. The gun then gets none, and so follows its carrier's team as that changes.
pub(super) fn own_team<const N: usize>(
    entity: Entity,
    team: Option<&Team>,
    state: &ArenaState<N>,
) -> Option<Tag> {
    if state.bodies.handle(entity).is_some() {
        return None;
    }
    team.map(|team| team.0)
}
