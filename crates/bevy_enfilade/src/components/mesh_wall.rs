//! Walls from Bevy's meshes.

use std::collections::BTreeMap;

use bevy::asset::AsAssetId;
use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use enfilade::{Tag, Vector};

use super::Wall;
use crate::math::cast_dimensions;

/// Gives this entity a [`Wall`] in the shape of a mesh.
///
/// The wall is built once the mesh has loaded, and again whenever it changes. In 3D it is the
/// mesh's triangles. In 2D it is their outline, which must be one loop: a mesh with a hole or with
/// several pieces is logged as an error.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
#[component(on_remove = remove_wall::<N>)]
pub struct MeshWall<const N: usize> {
    /// The mesh. Its data must stay in the main world, as it does by default.
    pub mesh: Handle<Mesh>,
    /// The wall's surface tag. Hits report it, and it is looked up in a projectile's `surfaces`.
    pub surface: Option<Tag>,
}

impl<const N: usize> MeshWall<N> {
    /// Makes a wall with no surface tag.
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

pub(super) fn build_walls<const N: usize>(
    mut commands: Commands,
    walls: Query<
        (NameOrEntity, &MeshWall<N>),
        Or<(Changed<MeshWall<N>>, AssetChanged<MeshWall<N>>)>,
    >,
    meshes: If<Res<Assets<Mesh>>>,
) {
    for (name, mesh_wall) in &walls {
        let Some(mesh) = meshes.get(&mesh_wall.mesh) else {
            continue;
        };
        match wall_from_mesh::<N>(mesh) {
            Ok(mut wall) => {
                wall.surface = mesh_wall.surface;
                commands.entity(name.entity).try_insert(Wall(wall));
            }
            Err(error) => error!("the mesh wall of {name}: {error}"),
        }
    }
}

fn wall_from_mesh<const N: usize>(mesh: &Mesh) -> Result<enfilade::Wall<N>, String> {
    let triangles = triangles_of(mesh)?;
    let wall = if N == 2 {
        let wall = enfilade::Wall::polyline(outline(&triangles)?);
        cast_dimensions(&wall).cloned()
    } else {
        let vertices = triangles.as_flattened().iter().map(Vec3::to_array);
        let indices: Vec<[u32; 3]> = (0..triangles.len() as u32)
            .map(|triangle| [3 * triangle, 3 * triangle + 1, 3 * triangle + 2])
            .collect();
        cast_dimensions(&enfilade::Wall::mesh(vertices, indices)).cloned()
    };
    wall.ok_or_else(|| "a wall has 2 or 3 dimensions".to_owned())
}

fn triangles_of(mesh: &Mesh) -> Result<Vec<[Vec3; 3]>, String> {
    let is_list = mesh.primitive_topology() == PrimitiveTopology::TriangleList;
    let has_no_indices = matches!(mesh.try_indices_option(), Ok(None));
    // `Mesh::triangles` needs indices.
    if is_list && has_no_indices {
        let attribute = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok();
        let positions = attribute.and_then(|positions| positions.as_float3());
        let (triangles, _) = positions.unwrap_or_default().as_chunks::<3>();
        let to_vectors = |corners: &[[f32; 3]; 3]| corners.map(Vec3::from);
        return Ok(triangles.iter().map(to_vectors).collect());
    }
    let triangles = mesh.triangles().map_err(|error| error.to_string())?;
    Ok(triangles.map(|triangle| triangle.vertices).collect())
}

/// The bits of a 2D position, which can be a map's key.
type Vertex = [u32; 2];

/// Undirected edges, as a list of neighbours for each vertex.
#[derive(Default)]
struct Edges(BTreeMap<Vertex, Vec<Vertex>>);

impl Edges {
    /// Adds an edge, or removes it if it is already there.
    fn toggle(&mut self, a: Vertex, b: Vertex) {
        for (from, to) in [(a, b), (b, a)] {
            let neighbours = self.0.entry(from).or_default();
            if let Some(index) = neighbours.iter().rposition(|&other| other == to) {
                neighbours.swap_remove(index);
            } else {
                neighbours.push(to);
            }
        }
    }

    /// Removes one of the edges at a vertex, and returns its other end.
    fn take_edge(&mut self, from: Vertex) -> Option<Vertex> {
        let to = *self.0.get(&from)?.last()?;
        self.toggle(from, to);
        Some(to)
    }

    /// Returns the first vertex that still has an edge.
    fn first_vertex(&self) -> Option<Vertex> {
        let (&vertex, _) = self.0.iter().find(|(_, ends)| !ends.is_empty())?;
        Some(vertex)
    }
}

/// Returns the loop of boundary edges: those that belong to only one triangle.
fn outline(triangles: &[[Vec3; 3]]) -> Result<Vec<Vector<2>>, String> {
    // Adding zero turns -0.0 into 0.0, so that the two are the same vertex.
    let vertex = |corner: Vec3| (corner.truncate() + 0.0).to_array().map(f32::to_bits);
    let mut edges = Edges::default();
    for triangle in triangles {
        let [a, b, c] = triangle.map(vertex);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if from != to {
                edges.toggle(from, to);
            }
        }
    }

    let mut points = Vec::new();
    let mut next = edges.first_vertex();
    while let Some(current) = next {
        points.push(Vector(current.map(f32::from_bits)));
        next = edges.take_edge(current);
    }
    if edges.first_vertex().is_some() {
        return Err(
            "its outline has a hole or is in several pieces; give each loop a `Wall` of its own"
                .to_owned(),
        );
    }
    Ok(points)
}
