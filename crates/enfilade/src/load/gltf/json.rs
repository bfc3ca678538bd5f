//! The parts of glTF's JSON that describe geometry, under the specification's names.

use serde::Deserialize;
use serde::de::IgnoredAny;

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
}

#[derive(Deserialize)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Integer>,
    pub material: Option<Integer>,
    pub mode: Option<Integer>,
}

#[derive(Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<Integer>,
}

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
    pub sparse: Option<IgnoredAny>,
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
