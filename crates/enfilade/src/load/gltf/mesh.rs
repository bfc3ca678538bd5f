//! Walks a glTF scene, and collects the triangles of all its nodes into one mesh.

use super::DEFAULT_SURFACE;
use super::accessor::Reader;
use super::json::{self, Integer};
use super::placement::{Nodes, Placement, morph};
use super::transform::Point;
use crate::{Mesh, Tag, Vector};

const DEFAULT_TAG: Tag = Tag::new(DEFAULT_SURFACE);

/// How a primitive's indices make triangles.
#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

impl Topology {
    /// Gives `None` for points and lines.
    fn of(primitive: &json::Primitive) -> Option<Self> {
        match primitive.mode {
            None | Some(Integer(4)) => Some(Self::List),
            Some(Integer(5)) => Some(Self::Strip),
            Some(Integer(6)) => Some(Self::Fan),
            Some(_) => None,
        }
    }

    fn triangle_count(self, index_count: usize) -> usize {
        match self {
            Self::List => index_count / 3,
            Self::Strip | Self::Fan => index_count.saturating_sub(2),
        }
    }

    /// Which of the indices are the corners of triangle `n`.
    fn corners(self, n: usize) -> [usize; 3] {
        match self {
            Self::List => [3 * n, 3 * n + 1, 3 * n + 2],
            // Every other triangle of a strip swaps two corners, to keep its winding.
            Self::Strip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Self::Fan => [n + 1, n + 2, 0],
        }
    }
}

/// The triangles of the file's default scene. `surfaces` has one for each material.
pub fn build(reader: Reader<'_>, surfaces: &[Tag]) -> Result<Mesh<3>, String> {
    let root = reader.root;
    let mut builder = MeshBuilder {
        reader,
        surfaces,
        mesh: Mesh::default(),
    };
    let nodes = Nodes::of(root, json::get("scene", &root.scenes, root.scene)?)?;
    for index in nodes.indexes() {
        builder.add_node(&nodes, index)?;
    }
    let mut mesh = builder.mesh;
    if mesh.triangles.is_empty() {
        return Err("it has no triangles".into());
    }
    if mesh.surfaces.iter().all(|&surface| surface == DEFAULT_TAG) {
        mesh.surfaces = Vec::new();
    }
    Ok(mesh)
}

struct MeshBuilder<'a, 's> {
    reader: Reader<'a>,
    surfaces: &'s [Tag],
    mesh: Mesh<3>,
}

impl MeshBuilder<'_, '_> {
    fn add_node(&mut self, nodes: &Nodes, index: usize) -> Result<(), String> {
        let root = self.reader.root;
        let node = &root.nodes[index];
        let Some(mesh) = node.mesh else {
            return Ok(());
        };
        let mesh = json::get("mesh", &root.meshes, mesh)?;
        let weights = node.weights.as_deref().unwrap_or(&mesh.weights);
        for placement in nodes.placements(index, &mut self.reader)? {
            for primitive in &mesh.primitives {
                self.add_primitive(primitive, weights, &placement)?;
            }
        }
        Ok(())
    }

    /// `weights` are those of its morph targets.
    fn add_primitive(
        &mut self,
        primitive: &json::Primitive,
        weights: &[f64],
        placement: &Placement,
    ) -> Result<(), String> {
        // Even an empty primitive takes time, and many nodes can share a mesh of very many.
        self.reader.spend(1)?;
        let Some(topology) = Topology::of(primitive) else {
            return Ok(());
        };
        let Some(&positions) = primitive.attributes.get("POSITION") else {
            return Ok(());
        };

        let positions = self.reader.read::<3>(positions)?;
        let mut vertices: Vec<Point> = positions.iter().map(Vector).collect();
        morph(&mut vertices, primitive, weights, &mut self.reader)?;
        placement.apply(&mut vertices, primitive, &mut self.reader)?;
        let first_vertex = self.mesh.vertices.len() as u32;
        let vertex_count = vertices.len() as u32;
        self.mesh
            .vertices
            .extend(vertices.into_iter().map(Point::to_f32));

        let indices = self.read_indices(primitive, vertex_count)?;
        let triangle_count = topology.triangle_count(indices.len());
        // A strip or a fan has more corners than the indices that have been counted.
        self.reader
            .spend((3 * triangle_count).saturating_sub(indices.len()))?;
        let is_mirrored = placement.is_mirrored();
        for triangle in 0..triangle_count {
            let mut corners = topology.corners(triangle);
            if is_mirrored {
                corners.swap(1, 2);
            }
            let vertices = corners.map(|corner| first_vertex + indices[corner]);
            self.mesh.triangles.push(vertices);
        }

        let surface = match primitive.material {
            Some(material) => *json::get("material", self.surfaces, material)?,
            None => DEFAULT_TAG,
        };
        let total = self.mesh.triangles.len();
        self.mesh.surfaces.resize(total, surface);
        Ok(())
    }

    /// A primitive with no indices uses its vertices in order.
    fn read_indices(
        &mut self,
        primitive: &json::Primitive,
        vertex_count: u32,
    ) -> Result<Vec<u32>, String> {
        let Some(accessor) = primitive.indices else {
            self.reader.spend(vertex_count as usize)?;
            return Ok((0..vertex_count).collect());
        };
        let elements = self.reader.read::<1>(accessor)?;
        let indices: Vec<u32> = elements.iter().map(|[index]| index as u32).collect();
        if let Some(stray) = indices.iter().find(|&&index| index >= vertex_count) {
            return Err(format!(
                "a triangle names vertex {stray}, of {vertex_count}"
            ));
        }
        Ok(indices)
    }
}
