//! The parts of glTF's JSON that describe geometry, under the specification's names.

use std::collections::BTreeMap;

use serde::Deserialize;

/// An index, count or size. glTF lets any of them be written as a decimal, such as `3.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Integer(pub usize);

impl TryFrom<f64> for Integer {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number >= 0.0 && number.fract() == 0.0 {
            Ok(Self(number as usize))
        } else {
            Err(format!("{number} must be a whole number from 0"))
        }
    }
}

/// The item of a table at an index that the file gives. The error calls the item `what`.
pub fn get<'a, T>(what: &str, table: &'a [T], Integer(index): Integer) -> Result<&'a T, String> {
    let item = table.get(index);
    item.ok_or_else(|| format!("it has no {what} {index}"))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Root {
    pub extensions_required: Vec<String>,
    pub scene: Integer,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub materials: Vec<Material>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    pub buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<Integer>,
}

/// Its transform is boxed, so that a file of empty nodes takes little memory.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<Integer>,
    pub mesh: Option<Integer>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<[f64; 3]>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<[f64; 3]>>,
    pub skin: Option<Integer>,
    /// Of its mesh's morph targets, in place of the mesh's own.
    pub weights: Option<Box<[f64]>>,
    pub extensions: Option<Box<NodeExtensions>>,
}

#[derive(Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Integer>,
    pub inverse_bind_matrices: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    /// Of its morph targets.
    #[serde(default)]
    pub weights: Vec<f64>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Integer>,
    pub material: Option<Integer>,
    pub mode: Option<Integer>,
    /// Its morph targets.
    #[serde(default)]
    pub targets: Vec<Attributes>,
}

/// Accessors by name, such as `POSITION`.
pub type Attributes = BTreeMap<String, Integer>;

#[derive(Deserialize)]
pub struct Material {
    pub name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Integer>,
    #[serde(default)]
    pub byte_offset: Integer,
    pub component_type: Integer,
    #[serde(default)]
    pub normalized: bool,
    pub count: Integer,
    pub sparse: Option<Box<Sparse>>,
}

/// Elements that take the place of some of an accessor's own.
#[derive(Deserialize)]
pub struct Sparse {
    pub count: Integer,
    pub indices: SparseIndices,
    pub values: SparseValues,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseIndices {
    pub buffer_view: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    pub component_type: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseValues {
    pub buffer_view: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Integer,
    #[serde(default)]
    pub byte_offset: Integer,
    pub byte_length: Integer,
    pub byte_stride: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Buffer {
    pub uri: Option<String>,
}
