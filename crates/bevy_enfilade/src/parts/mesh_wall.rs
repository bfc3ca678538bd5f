//! Walls from Bevy's meshes.

use std::collections::BTreeMap;

use bevy::asset::AsAssetId;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use enfilade::{Tag, Vector};

use super::Wall;
use crate::math::cast;

/// Gives this entity a [`Wall`] made from a mesh, once that has loaded and whenever it changes. In 3D the wall is the
/// mesh's triangles, and in 2D their outline, which must be in one piece.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
#[component(on_remove = remove_wall::<N>)]
pub struct MeshWall<const N: usize> {
    /// It must stay in the main world, as meshes do by default.
    pub mesh: Handle<Mesh>,
    /// Reported by hits on it, and looked up in a projectile's `surfaces`.
    pub surface: Option<Tag>,
}

impl<const N: usize> MeshWall<N> {
    /// A wall with no surface tag.
    pub fn new(mesh: Handle<Mesh>) -> Self {
        Self {
            mesh,
            surface: None,
        }
    }
}

impl<const N: usize> AsAssetId for MeshWall<N> {
    type Asset = Mesh;

    fn as_asset_id(&self) -> AssetId<Mesh> {
        self.mesh.id()
    }
}

fn remove_wall<const N: usize>(mut world: DeferredWorld, context: HookContext) {
    world
        .commands()
        .entity(context.entity)
        .try_remove::<Wall<N>>();
}

pub(super) fn build<const N: usize>(
    mut commands: Commands,
    walls: Query<
        (NameOrEntity, &MeshWall<N>),
        Or<(Changed<MeshWall<N>>, AssetChanged<MeshWall<N>>)>,
    >,
    meshes: If<Res<Assets<Mesh>>>,
) {
    for (name, wall) in &walls {
        match meshes.get(&wall.mesh).map(wall_of::<N>) {
            Some(Ok(built)) => {
                _ = commands
                    .entity(name.entity)
                    .try_insert(Wall(enfilade::Wall {
                        surface: wall.surface,
                        ..built
                    }))
            }
            Some(Err(error)) => error!("the mesh wall of {name}: {error}"),
            None => {}
        }
    }
}

fn wall_of<const N: usize>(mesh: &Mesh) -> Result<enfilade::Wall<N>, String> {
    let is_list = mesh.primitive_topology() == PrimitiveTopology::TriangleList;
    let triangles: Vec<[Vec3; 3]> = if is_list && matches!(mesh.try_indices_option(), Ok(None)) {
        let corners = mesh
            .try_attribute(Mesh::ATTRIBUTE_POSITION)
            .ok()
            .and_then(|corners| corners.as_float3());
        corners
            .unwrap_or_default()
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(Vec3::from))
            .collect()
    } else {
        mesh.triangles()
            .map_err(|error| error.to_string())?
            .map(|triangle| triangle.vertices)
            .collect()
    };
    let wall = if N == 2 {
        cast(&enfilade::Wall::polyline(outline(&triangles)?)).cloned()
    } else {
        let corners: Vec<_> = (0..triangles.len() as u32)
            .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
            .collect();
        cast(&enfilade::Wall::mesh(
            triangles.as_flattened().iter().map(Vec3::to_array),
            corners,
        ))
        .cloned()
    };
    wall.ok_or_else(|| "a wall has 2 or 3 dimensions".to_owned())
}

/// The loop of the edges that only one triangle has.
fn outline(triangles: &[[Vec3; 3]]) -> Result<Vec<Vector<2>>, String> {
    let mut neighbours: BTreeMap<[u32; 2], Vec<[u32; 2]>> = BTreeMap::new();
    for triangle in triangles {
        // Adding zero makes the two zeros the same bits.
        let [a, b, c] =
            triangle.map(|corner| (corner.truncate() + 0.0).to_array().map(f32::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)]
            .into_iter()
            .filter(|(from, to)| from != to)
        {
            toggle(&mut neighbours, from, to);
        }
    }
    let mut path: Vec<[u32; 2]> = neighbours
        .iter()
        .find(|(_, ends)| !ends.is_empty())
        .map(|(&start, _)| start)
        .into_iter()
        .collect();
    while let Some((from, &to)) = path
        .last()
        .and_then(|&from| Some((from, neighbours[&from].last()?)))
    {
        toggle(&mut neighbours, from, to);
        path.push(to);
    }
    if neighbours.values().any(|ends| !ends.is_empty()) {
        return Err(
            "its outline has a hole or is in several pieces; give each loop a `Wall` of its own"
                .to_owned(),
        );
    }
    Ok(path
        .into_iter()
        .map(|point| Vector(point.map(f32::from_bits)))
        .collect())
}

/// Adds an edge, or takes it away if it is there.
fn toggle(neighbours: &mut BTreeMap<[u32; 2], Vec<[u32; 2]>>, a: [u32; 2], b: [u32; 2]) {
    for (from, to) in [(a, b), (b, a)] {
        let ends = neighbours.entry(from).or_default();
        match ends.iter().rposition(|&end| end == to) {
            Some(index) => _ = ends.swap_remove(index),
            None => ends.push(to),
        }
    }
}
