//! Where a gun or an emitter is mounted.

use bevy::prelude::*;
use enfilade::{BodyHandle, Error, Vector};

use crate::VectorExt;
use crate::arena::Open;
use crate::poses::Poses;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mount {
    /// The nearest body among it and its ancestors.
    pub carrier: Option<BodyHandle>,
    position: Vec3,
    direction: Vec3,
}

impl Mount {
    pub fn of<const N: usize>(
        entity: Entity,
        frame: Entity,
        open: &Open<N>,
        poses: &Poses,
    ) -> Self {
        let carrier = poses
            .lineage(entity)
            .find_map(|entity| Some((entity, open.bodies.get(entity)?)));
        let pose = match carrier {
            // A body's frame has no scale, so the entity's goes into the offset.
            Some((carrier, (_, memo))) => {
                Transform::from_scale(memo.pose.scale).compute_affine()
                    * poses.within(entity, carrier).compute_affine()
            }
            None => poses.within(entity, frame).compute_affine(),
        };
        let carrier = carrier.map(|(_, (handle, _))| handle);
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

/// The world knows a weapon or a pattern only by its hash, while the arsenal can name it and suggest another.
pub(super) fn by_name<Id>(error: Error, looked_up: Result<Id, Error>) -> Error {
    match (error, looked_up) {
        (Error::Invalid { field, .. }, Err(named @ Error::Unknown { what, .. }))
            if field == what =>
        {
            named
        }
        (error, _) => error,
    }
}
