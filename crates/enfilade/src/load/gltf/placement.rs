//! Where a glTF scene puts its meshes: by nodes, instances, morph targets and skins.

use super::accessor::Reader;
use super::json::{self, Integer};
use super::transform::{NO_ROTATION, NO_SCALE, NO_TRANSLATION, Point, Transform};
use crate::Vector;

/// The nodes of a scene, each with its transform in the world.
pub struct Nodes {
    /// Their indexes, depth first.
    order: Vec<usize>,
    /// By index in the file. `None` for a node that is not in the scene.
    transforms: Vec<Option<Transform>>,
}

impl Nodes {
    /// It keeps a stack of its own, as a file can nest nodes to any depth.
    pub fn of(root: &json::Root, scene: &json::Scene) -> Result<Self, String> {
        let mut order = Vec::new();
        let mut transforms = vec![None; root.nodes.len()];
        let mut stack = Vec::new();
        for &index in scene.nodes.iter().rev() {
            stack.push((index, Transform::IDENTITY));
        }
        while let Some((Integer(index), parent)) = stack.pop() {
            let node = json::get("node", &root.nodes, Integer(index))?;
            let transform = parent.compose(&Transform::of(node));
            if transforms[index].replace(transform).is_some() {
                return Err(format!(
                    "node {index} is in its scene twice, or inside itself"
                ));
            }
            order.push(index);
            for &child in node.children.iter().rev() {
                stack.push((child, transform));
            }
        }
        Ok(Self { order, transforms })
    }

    pub fn indexes(&self) -> impl Iterator<Item = usize> {
        self.order.iter().copied()
    }

    fn transform(&self, Integer(index): Integer) -> Result<Transform, String> {
        let transform = self.transforms.get(index).copied().flatten();
        transform.ok_or_else(|| format!("its scene has no node {index}"))
    }

    /// Each place where the node at an index puts its mesh.
    pub fn placements(
        &self,
        index: usize,
        reader: &mut Reader<'_>,
    ) -> Result<Vec<Placement>, String> {
        let node = &reader.root.nodes[index];
        // The specification has a skinned mesh follow its joints alone, and not its own node.
        if let Some(skin) = node.skin {
            let skin = json::get("skin", &reader.root.skins, skin)?;
            return Ok(vec![Placement::Skinned(self.joints(skin, reader)?)]);
        }
        let transform = self.transform(Integer(index))?;
        let extensions = node.extensions.as_ref();
        let instances = match extensions.and_then(|extensions| extensions.instancing.as_ref()) {
            Some(instancing) => instances(&instancing.attributes, reader)?,
            None => vec![Transform::IDENTITY],
        };
        let place = |instance: Transform| Placement::Rigid(transform.compose(&instance));
        Ok(instances.into_iter().map(place).collect())
    }

    /// For each joint, the transform from the mesh's space to the world.
    fn joints(&self, skin: &json::Skin, reader: &mut Reader<'_>) -> Result<Vec<Transform>, String> {
        reader.spend(TRANSFORM_COST * skin.joints.len())?;
        let joints = skin.joints.iter().map(|&joint| self.transform(joint));
        let mut joints = joints.collect::<Result<Vec<Transform>, String>>()?;
        if let Some(accessor) = skin.inverse_bind_matrices {
            let matrices = reader.read::<16>(accessor)?;
            if matrices.iter().len() < joints.len() {
                return Err("a skin has more joints than inverse bind matrices".into());
            }
            for (joint, matrix) in joints.iter_mut().zip(matrices.iter()) {
                *joint = joint.compose(&Transform::from_matrix(matrix));
            }
        }
        Ok(joints)
    }
}

/// A transform counts toward the limit as this many vertices, which take as much memory.
const TRANSFORM_COST: usize = 8;

/// The transform of each instance of `EXT_mesh_gpu_instancing`, relative to its node.
fn instances(
    attributes: &json::Attributes,
    reader: &mut Reader<'_>,
) -> Result<Vec<Transform>, String> {
    // Every attribute has an element for each instance, even one that is only a game's own.
    let count = match attributes.values().next() {
        Some(&any) => json::get("accessor", &reader.root.accessors, any)?.count.0,
        None => 1,
    };
    reader.spend(count.saturating_mul(TRANSFORM_COST))?;
    let translations = read_or(reader, attributes, "TRANSLATION", count, NO_TRANSLATION)?;
    let rotations = read_or(reader, attributes, "ROTATION", count, NO_ROTATION)?;
    let scales = read_or(reader, attributes, "SCALE", count, NO_SCALE)?;
    let instance =
        |index: usize| Transform::from_parts(translations[index], rotations[index], scales[index]);
    Ok((0..count).map(instance).collect())
}

/// An attribute's `count` elements. If there is no such attribute, each is `default`.
fn read_or<const K: usize>(
    reader: &mut Reader<'_>,
    attributes: &json::Attributes,
    name: &str,
    count: usize,
    default: [f64; K],
) -> Result<Vec<[f64; K]>, String> {
    let Some(&accessor) = attributes.get(name) else {
        reader.spend(count)?;
        return Ok(vec![default; count]);
    };
    let elements = reader.read::<K>(accessor)?;
    let found = elements.iter().len();
    if found != count {
        return Err(format!("`{name}` has {found} elements, and needs {count}"));
    }
    Ok(elements.iter().collect())
}

/// Moves vertices by a primitive's morph targets, each by its weight.
pub fn morph(
    vertices: &mut [Point],
    primitive: &json::Primitive,
    weights: &[f64],
    reader: &mut Reader<'_>,
) -> Result<(), String> {
    reader.spend(primitive.targets.len())?;
    for (target, &weight) in primitive.targets.iter().zip(weights) {
        if weight != 0.0 {
            let offsets = read_or(reader, target, "POSITION", vertices.len(), [0.0; 3])?;
            for (vertex, offset) in vertices.iter_mut().zip(offsets) {
                *vertex += Vector(offset) * weight;
            }
        }
    }
    Ok(())
}

/// How one copy of a mesh is taken from its own space to the world.
pub enum Placement {
    Rigid(Transform),
    /// By a blend of these joints for each vertex.
    Skinned(Vec<Transform>),
}

impl Placement {
    pub fn apply(
        &self,
        vertices: &mut [Point],
        primitive: &json::Primitive,
        reader: &mut Reader<'_>,
    ) -> Result<(), String> {
        match self {
            Self::Rigid(transform) => {
                for vertex in vertices {
                    *vertex = transform.transform_point(*vertex);
                }
                Ok(())
            }
            Self::Skinned(joints) => skin(vertices, &primitive.attributes, joints, reader),
        }
    }

    /// Whether it reverses the winding of triangles.
    pub fn is_mirrored(&self) -> bool {
        match self {
            Self::Rigid(transform) => transform.is_mirrored(),
            Self::Skinned(joints) => joints.first().is_some_and(Transform::is_mirrored),
        }
    }
}

/// A vertex that no joint has any weight on stays where it is.
fn skin(
    vertices: &mut [Point],
    attributes: &json::Attributes,
    joints: &[Transform],
    reader: &mut Reader<'_>,
) -> Result<(), String> {
    let count = vertices.len();
    let mut sums = vec![(Point::default(), 0.0); count];
    // Each set of attributes has four joints for each vertex.
    let sets = (0..).map(|set: u32| [format!("JOINTS_{set}"), format!("WEIGHTS_{set}")]);
    for [joints_name, weights_name] in sets.take_while(|[name, _]| attributes.contains_key(name)) {
        let indexes = read_or(reader, attributes, &joints_name, count, [0.0; 4])?;
        let weights = read_or(reader, attributes, &weights_name, count, [0.0; 4])?;
        for (vertex, (sum, total_weight)) in sums.iter_mut().enumerate() {
            for (index, weight) in indexes[vertex].into_iter().zip(weights[vertex]) {
                if weight != 0.0 {
                    let joint = json::get("joint", joints, Integer(index as usize))?;
                    *sum += joint.transform_point(vertices[vertex]) * weight;
                    *total_weight += weight;
                }
            }
        }
    }
    for (vertex, (sum, total_weight)) in vertices.iter_mut().zip(sums) {
        if total_weight > 0.0 {
            *vertex = sum / total_weight;
        }
    }
    Ok(())
}
