//! Walls: the level's static geometry.

use bevy::prelude::*;
use enfilade::{Rotation, Vector, WallHandle, WallShape};

use crate::arena::{Arenas, Link};
use crate::hierarchy::Poses;
use crate::{RotationExt, VectorExt};

/// Level geometry that stops shots and blocks line of sight.
///
/// Its `Transform` places, turns and scales it. The `position` and `rotation` of the wrapped
/// [`enfilade::Wall`] are not used. Each move rebuilds it, so make something that moves often a
/// solid [`Body`](crate::Body) instead.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Deref, DerefMut)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
pub struct Wall<const N: usize>(pub enfilade::Wall<N>);

impl<const N: usize> Wall<N> {
    /// Makes a box-shaped wall. `size` is its full length on each axis.
    pub fn cuboid(size: [f32; N]) -> Self {
        Self(enfilade::Wall::cuboid(size))
    }

    fn transformed(&self, pose: Transform) -> enfilade::Wall<N> {
        let mut wall = self.0.clone();
        // In 2D this zeroes the z scale, so that it cannot be the largest.
        let scale = Vector::<N>::from_vec3(pose.scale).to_vec3();
        let scale_points = |points: &mut [Vector<N>]| {
            for point in points {
                *point = Vector::from_vec3(point.to_vec3() * scale);
            }
        };
        match &mut wall.shape {
            WallShape::Box(size) => *size = Vector::from_vec3(size.to_vec3() * scale.abs()),
            WallShape::Circle(radius) | WallShape::Sphere(radius) => {
                *radius *= scale.abs().max_element();
            }
            WallShape::Polyline(points) => scale_points(points),
            WallShape::Mesh(mesh) => scale_points(&mut mesh.vertices),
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
        let Some((arena, state)) = arenas.containing(name.entity, &poses) else {
            continue;
        };
        let pose = poses.relative_to(name.entity, arena);
        let is_outdated =
            |link: &Link<WallHandle, Transform>| link.synced != pose || wall.is_changed();
        if state.walls.visit(name.entity).is_none_or(is_outdated) {
            let added = state.world.add_wall(wall.transformed(pose));
            if let Some(old) = state.walls.insert(&name, "wall", added, pose) {
                state.world.remove_wall(old).ok();
            }
        }
    }
    for (_, state) in arenas.iter_mut() {
        for wall in state.walls.remove_unvisited() {
            // The game may have removed it already.
            state.world.remove_wall(wall).ok();
        }
    }
}
