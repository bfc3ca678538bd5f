//! Walls.

use bevy::prelude::*;
use enfilade::{Rotation, Vector, WallShape};

use crate::arena::Arenas;
use crate::poses::Poses;
use crate::{RotationExt, VectorExt};

/// Level geometry. Its `Transform` places, turns and scales it, in place of the library's `position` and `rotation`.
/// Each move builds it again, so make what moves often a solid [`Body`](crate::Body).
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
pub struct Wall<const N: usize>(pub enfilade::Wall<N>);

impl<const N: usize> Wall<N> {
    /// A box of these full sizes.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self(enfilade::Wall::cuboid(size))
    }

    fn placed(&self, pose: Transform) -> enfilade::Wall<N> {
        let (mut wall, scale) = (self.0.clone(), Vector::<N>::from_vec3(pose.scale).to_vec3());
        let stretch = |point: &mut Vector<N>| *point = Vector::from_vec3(point.to_vec3() * scale);
        match &mut wall.shape {
            WallShape::Box(size) => *size = Vector::from_vec3(size.to_vec3() * scale.abs()),
            WallShape::Circle(radius) | WallShape::Sphere(radius) => {
                *radius *= scale.abs().max_element()
            }
            WallShape::Polyline(points) => points.iter_mut().for_each(stretch),
            WallShape::Mesh(mesh) => mesh.vertices.iter_mut().for_each(stretch),
        }
        wall.at(Vector::from_vec3(pose.translation))
            .rotation(Rotation::from_quat(pose.rotation))
    }
}

pub(super) fn sync<const N: usize>(
    walls: Query<(NameOrEntity, Ref<Wall<N>>)>,
    mut arenas: Arenas<N>,
    poses: Poses,
) {
    for (name, wall) in &walls {
        let Some((frame, open)) = arenas.of(name.entity, &poses) else {
            continue;
        };
        let pose = poses.within(name.entity, frame);
        if open
            .walls
            .visit(name.entity)
            .is_none_or(|link| link.memo != pose)
            || wall.is_changed()
        {
            let old =
                open.walls
                    .insert(&name, "wall", open.world.add_wall(wall.placed(pose)), pose);
            old.map(|old| open.world.remove_wall(old));
        }
    }
    for (_, open) in arenas.iter() {
        open.walls
            .sweep()
            .into_iter()
            .for_each(|wall| _ = open.world.remove_wall(wall));
    }
}
