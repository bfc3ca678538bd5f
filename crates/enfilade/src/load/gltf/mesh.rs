//! Walks a glTF scene, and collects the triangles of all its nodes into one mesh.

use super::DEFAULT_SURFACE;
use super::accessor::Elements;
use super::json::{self, Integer};
use super::transform::Transform;
use crate::{Mesh, Tag, Vector, limits};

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
/// `corners_spent` is how much of [`limits::MODEL_CORNERS`] has been used.
pub fn build(
    root: &json::Root,
    buffers: &[&[u8]],
    surfaces: &[Tag],
    corners_spent: &mut usize,
) -> Result<Mesh<3>, String> {
    let mut builder = MeshBuilder {
        root,
        buffers,
        surfaces,
        corners_spent,
        mesh: Mesh::default(),
    };
    builder.add_scene(json::get("scene", &root.scenes, root.scene)?)?;
    let mut mesh = builder.mesh;
    if mesh.triangles.is_empty() {
        return Err("it has no triangles".into());
    }
    if mesh.surfaces.iter().all(|&surface| surface == DEFAULT_TAG) {
        mesh.surfaces = Vec::new();
    }
    Ok(mesh)
}

struct MeshBuilder<'a> {
    root: &'a json::Root,
    buffers: &'a [&'a [u8]],
    surfaces: &'a [Tag],
    corners_spent: &'a mut usize,
    mesh: Mesh<3>,
}

impl<'a> MeshBuilder<'a> {
    /// Visits the nodes depth first, with a stack of its own, as a file can nest them to any depth.
    fn add_scene(&mut self, scene: &json::Scene) -> Result<(), String> {
        let root = self.root;
        let mut is_visited = vec![false; root.nodes.len()];
        let mut stack = Vec::new();
        for &index in scene.nodes.iter().rev() {
            stack.push((index, Transform::IDENTITY));
        }
        while let Some((Integer(index), parent)) = stack.pop() {
            let node = json::get("node", &root.nodes, Integer(index))?;
            if is_visited[index] {
                return Err(format!(
                    "node {index} is in its scene twice, or inside itself"
                ));
            }
            is_visited[index] = true;

            let transform = parent.compose(&Transform::of(node));
            for &child in node.children.iter().rev() {
                stack.push((child, transform));
            }
            if let Some(mesh) = node.mesh {
                for primitive in &json::get("mesh", &root.meshes, mesh)?.primitives {
                    self.add_primitive(primitive, &transform)?;
                }
            }
        }
        Ok(())
    }

    fn add_primitive(
        &mut self,
        primitive: &json::Primitive,
        transform: &Transform,
    ) -> Result<(), String> {
        // Even an empty primitive takes time, and many nodes can share a mesh of very many.
        self.spend(1)?;
        let Some(topology) = Topology::of(primitive) else {
            return Ok(());
        };
        let Some(positions) = primitive.attributes.position else {
            return Ok(());
        };

        let first_vertex = self.mesh.vertices.len() as u32;
        let positions = self.elements::<3>(positions)?;
        let place = |position| transform.transform_point(Vector(position)).to_f32();
        self.mesh.vertices.extend(positions.iter().map(place));
        let vertex_count = self.mesh.vertices.len() as u32 - first_vertex;

        let indices = self.read_indices(primitive, vertex_count)?;
        let triangle_count = topology.triangle_count(indices.len());
        // A strip or a fan has more corners than the indices that have been counted.
        self.spend((3 * triangle_count).saturating_sub(indices.len()))?;
        let is_mirrored = transform.is_mirrored();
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
            self.spend(vertex_count as usize)?;
            return Ok((0..vertex_count).collect());
        };
        let elements = self.elements::<1>(accessor)?;
        let indices: Vec<u32> = elements.iter().map(|[index]| index as u32).collect();
        if let Some(stray) = indices.iter().find(|&&index| index >= vertex_count) {
            return Err(format!(
                "a triangle names vertex {stray}, of {vertex_count}"
            ));
        }
        Ok(indices)
    }

    /// An accessor's elements, which count toward the limit.
    fn elements<const K: usize>(&mut self, index: Integer) -> Result<Elements<'a, K>, String> {
        let accessor = json::get("accessor", &self.root.accessors, index)?;
        self.spend(accessor.count.0)?;
        Elements::new(self.root, self.buffers, index)
    }

    fn spend(&mut self, corners: usize) -> Result<(), String> {
        *self.corners_spent = self.corners_spent.saturating_add(corners);
        if *self.corners_spent > limits::MODEL_CORNERS {
            return Err(format!(
                "it passes the limit of {} vertices and triangle corners in a scene",
                limits::MODEL_CORNERS
            ));
        }
        Ok(())
    }
}
