//! Reads the triangles of a glTF 2.0 file.
//!
//! Only the few tables that hold geometry are read, and each index is checked where it is used: the `gltf` crate
//! panics on some malformed files, and these can come from a mod.

use std::path::Path;

use base64::Engine;
use serde::Deserialize;

use super::files::Budget;
use super::sources::Sources;
use crate::{Mesh, Tag, Vector, limits};

/// Extensions that move geometry to where this cannot find it.
const COMPRESSIONS: [&str; 3] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];
/// The surface of a triangle with no named material, in a model where others have one.
const UNNAMED: &str = "default";

/// glTF lets any whole number be written as a decimal, such as `3.0`.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
struct Whole(usize);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        if is_whole {
            Ok(Self(number as usize))
        } else {
            Err(format!("{number} must be a whole number from 0"))
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Model {
    extensions_required: Vec<String>,
    scene: Whole,
    scenes: Vec<Roots>,
    nodes: Vec<Node>,
    meshes: Vec<Primitives>,
    materials: Vec<Material>,
    accessors: Vec<Accessor>,
    buffer_views: Vec<View>,
    buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Roots {
    nodes: Vec<Whole>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Node {
    children: Vec<Whole>,
    mesh: Option<Whole>,
    matrix: Option<Box<[f64; 16]>>,
    translation: Option<Box<[f64; 3]>>,
    rotation: Option<Box<[f64; 4]>>,
    scale: Option<Box<[f64; 3]>>,
}

#[derive(Deserialize)]
struct Primitives {
    primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
struct Primitive {
    attributes: Attributes,
    indices: Option<Whole>,
    material: Option<Whole>,
    mode: Option<Whole>,
}

#[derive(Deserialize)]
struct Attributes {
    #[serde(rename = "POSITION")]
    position: Option<Whole>,
}

#[derive(Deserialize)]
struct Material {
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Accessor {
    buffer_view: Option<Whole>,
    #[serde(default)]
    byte_offset: Whole,
    component_type: Whole,
    #[serde(default)]
    normalized: bool,
    count: Whole,
    sparse: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct View {
    buffer: Whole,
    #[serde(default)]
    byte_offset: Whole,
    byte_length: Whole,
    byte_stride: Option<Whole>,
}

#[derive(Deserialize)]
struct Buffer {
    uri: Option<String>,
}

type Point = Vector<3, f64>;

/// Where the three axes and the origin go.
#[derive(Clone, Copy)]
struct Transform([Point; 4]);

impl Transform {
    fn of(node: &Node) -> Self {
        if let Some(matrix) = &node.matrix {
            return Self(
                [0, 4, 8, 12].map(|at| Vector([matrix[at], matrix[at + 1], matrix[at + 2]])),
            );
        }
        let [x, y, z, w] = node
            .rotation
            .as_deref()
            .copied()
            .unwrap_or([0.0, 0.0, 0.0, 1.0]);
        let scale = node.scale.as_deref().copied().unwrap_or([1.0; 3]);
        Self([
            Vector([
                1.0 - 2.0 * (y * y + z * z),
                2.0 * (x * y + z * w),
                2.0 * (x * z - y * w),
            ]) * scale[0],
            Vector([
                2.0 * (x * y - z * w),
                1.0 - 2.0 * (x * x + z * z),
                2.0 * (y * z + x * w),
            ]) * scale[1],
            Vector([
                2.0 * (x * z + y * w),
                2.0 * (y * z - x * w),
                1.0 - 2.0 * (x * x + y * y),
            ]) * scale[2],
            Vector(node.translation.as_deref().copied().unwrap_or_default()),
        ])
    }

    fn turn(&self, Vector([x, y, z]): Point) -> Point {
        self.0[0] * x + self.0[1] * y + self.0[2] * z
    }

    fn after(&self, Self([x, y, z, origin]): Self) -> Self {
        Self([
            self.turn(x),
            self.turn(y),
            self.turn(z),
            self.turn(origin) + self.0[3],
        ])
    }

    fn is_mirror(&self) -> bool {
        self.0[0].cross(self.0[1]).dot(self.0[2]) < 0.0
    }
}

fn nth<'a, T>(what: &str, list: &'a [T], Whole(index): Whole) -> Result<&'a T, String> {
    list.get(index)
        .ok_or_else(|| format!("it has no {what} {index}"))
}

/// The JSON and the binary chunk of a `.glb`, or all of a `.gltf` and nothing.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    fn chunk(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes
            .get(8..)?
            .split_at_checked(u32::from_le_bytes(*bytes.first_chunk()?) as usize)
    }
    if !bytes.starts_with(b"glTF") {
        return Some((
            bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes),
            &[],
        ));
    }
    let (json, rest) = chunk(bytes.get(12..)?)?;
    Some((
        json,
        if rest.is_empty() {
            rest
        } else {
            chunk(rest)?.0
        },
    ))
}

impl Sources {
    pub(super) fn read_gltf(&mut self, path: &Path) -> Result<Mesh<3>, String> {
        let bytes = self.files.read(path, Budget::Model)?;
        self.parse_gltf(path, &bytes)
            .map_err(|problem| format!("cannot use {} as glTF: {problem}", path.display()))
    }

    fn parse_gltf(&mut self, path: &Path, bytes: &[u8]) -> Result<Mesh<3>, String> {
        let (json, binary) = split(bytes).ok_or("it is cut short")?;
        self.weigh(super::weight::of_json(json))?;
        let model: Model = serde_json::from_slice(json).map_err(|error| error.to_string())?;
        if let Some(name) = model
            .extensions_required
            .iter()
            .find(|name| COMPRESSIONS.contains(&name.as_str()))
        {
            return Err(format!("it is compressed with {name}; export it without"));
        }
        let read = |buffer: &Buffer| {
            buffer
                .uri
                .as_deref()
                .map(|uri| self.read_buffer(path, uri))
                .transpose()
        };
        let buffers: Vec<Option<Vec<u8>>> =
            model.buffers.iter().map(read).collect::<Result<_, _>>()?;
        let buffers = buffers
            .iter()
            .map(|buffer| buffer.as_deref().unwrap_or(binary))
            .collect();
        let surface = |material: &Material| {
            let name = material.name.as_deref().unwrap_or(UNNAMED);
            self.remember(name);
            self.check_spelling(name).map(|()| name.into())
        };
        let surfaces = model
            .materials
            .iter()
            .map(surface)
            .collect::<Result<_, _>>()?;
        self.remember(UNNAMED);
        Builder {
            model: &model,
            buffers,
            surfaces,
            spent: &mut self.corners,
            mesh: Mesh::default(),
        }
        .build()
    }

    fn read_buffer(&mut self, model: &Path, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(";base64,"))
        {
            let base64 = base64::engine::general_purpose::STANDARD;
            return base64
                .decode(data)
                .map_err(|error| format!("a buffer is not base64: {error}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        self.files
            .read(&self.files.resolve(model, &name)?, Budget::Model)
    }
}

struct Builder<'a> {
    model: &'a Model,
    buffers: Vec<&'a [u8]>,
    /// By material.
    surfaces: Vec<Tag>,
    /// Of [`limits::MODEL_CORNERS`].
    spent: &'a mut usize,
    mesh: Mesh<3>,
}

impl<'a> Builder<'a> {
    fn build(mut self) -> Result<Mesh<3>, String> {
        let (model, identity) = (self.model, Transform::of(&Node::default()));
        let roots = &nth("scene", &model.scenes, model.scene)?.nodes;
        let mut waiting: Vec<_> = roots.iter().rev().map(|&root| (root, identity)).collect();
        let mut is_placed = vec![false; model.nodes.len()];
        while let Some((Whole(index), parent)) = waiting.pop() {
            let node = nth("node", &model.nodes, Whole(index))?;
            if std::mem::replace(&mut is_placed[index], true) {
                return Err(format!(
                    "node {index} is in its scene twice, or inside itself"
                ));
            }
            let transform = parent.after(Transform::of(node));
            waiting.extend(node.children.iter().rev().map(|&child| (child, transform)));
            if let Some(mesh) = node.mesh {
                nth("mesh", &model.meshes, mesh)?
                    .primitives
                    .iter()
                    .try_for_each(|part| self.add(part, transform))?;
            }
        }
        if self
            .mesh
            .surfaces
            .iter()
            .all(|&surface| surface == Tag::new(UNNAMED))
        {
            self.mesh.surfaces = Vec::new();
        }
        if self.mesh.triangles.is_empty() {
            Err("it has no triangles".into())
        } else {
            Ok(self.mesh)
        }
    }

    fn spend(&mut self, corners: usize) -> Result<(), String> {
        *self.spent = self.spent.saturating_add(corners);
        let limit = limits::MODEL_CORNERS;
        let refusal =
            || format!("it passes the limit of {limit} vertices and triangle corners in a scene");
        if *self.spent <= limit {
            Ok(())
        } else {
            Err(refusal())
        }
    }

    fn add(&mut self, primitive: &Primitive, transform: Transform) -> Result<(), String> {
        const TRIANGLES: usize = 4;
        const STRIP: usize = 5;
        const FAN: usize = 6;
        self.spend(1)?;
        let mode = primitive.mode.map_or(TRIANGLES, |mode| mode.0);
        let Some(positions) = primitive
            .attributes
            .position
            .filter(|_| (TRIANGLES..=FAN).contains(&mode))
        else {
            return Ok(());
        };
        let positions = self.items::<3>(positions)?;
        let (first, count) = (self.mesh.vertices.len() as u32, positions.len() as u32);
        self.mesh
            .vertices
            .extend(positions.map(|at| (transform.turn(Vector(at)) + transform.0[3]).to_f32()));
        let order: Vec<u32> = match primitive.indices {
            Some(indices) => self.items(indices)?.map(|[index]| index as u32).collect(),
            None => self.spend(count as usize).map(|()| (0..count).collect())?,
        };
        if let Some(stray) = order.iter().find(|&&index| index >= count) {
            return Err(format!("a triangle names vertex {stray}, of {count}"));
        }
        let triangles = if mode == TRIANGLES {
            order.len() / 3
        } else {
            order.len().saturating_sub(2)
        };
        self.spend((3 * triangles).saturating_sub(order.len()))?;
        self.mesh.triangles.extend((0..triangles).map(|at| {
            let [a, b, c] = match mode {
                STRIP => [at, at + 1 + at % 2, at + 2 - at % 2],
                FAN => [at + 1, at + 2, 0],
                _ => [3 * at, 3 * at + 1, 3 * at + 2],
            };
            if transform.is_mirror() {
                [a, c, b]
            } else {
                [a, b, c]
            }
            .map(|corner| first + order[corner])
        }));
        let surface = primitive
            .material
            .map_or(Ok(&Tag::new(UNNAMED)), |at| {
                nth("material", &self.surfaces, at)
            })
            .copied();
        self.mesh
            .surfaces
            .resize(self.mesh.triangles.len(), surface?);
        Ok(())
    }

    /// An accessor's items, of `K` numbers each.
    fn items<const K: usize>(
        &mut self,
        Whole(index): Whole,
    ) -> Result<impl ExactSizeIterator<Item = [f64; K]> + use<'a, K>, String> {
        let accessor = nth("accessor", &self.model.accessors, Whole(index))?;
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = view.ok_or_else(|| format!("accessor {index} is sparse; export it without"))?;
        let view = nth("buffer view", &self.model.buffer_views, view)?;
        let (size, most, decode): (usize, f64, fn([u8; 4]) -> f64) = match accessor.component_type.0
        {
            5120 => (1, 127.0, |[byte, ..]| byte.cast_signed().into()),
            5121 => (1, 255.0, |[byte, ..]| byte.into()),
            5122 => (2, 32767.0, |[low, high, ..]| {
                i16::from_le_bytes([low, high]).into()
            }),
            5123 => (2, 65535.0, |[low, high, ..]| {
                u16::from_le_bytes([low, high]).into()
            }),
            5125 => (4, 1.0, |bytes| u32::from_le_bytes(bytes).into()),
            5126 => (4, 1.0, |bytes| f32::from_le_bytes(bytes).into()),
            other => {
                return Err(format!(
                    "accessor {index} has the unknown component type {other}"
                ));
            }
        };
        self.spend(accessor.count.0)?;
        let (buffer, stride) = (
            *nth("buffer", &self.buffers, view.buffer)?,
            view.byte_stride.map_or(K * size, |stride| stride.0),
        );
        let within = || {
            let bytes = buffer
                .get(view.byte_offset.0..)?
                .get(accessor.byte_offset.0..view.byte_length.0)?;
            bytes.get(
                ..accessor
                    .count
                    .0
                    .saturating_sub(1)
                    .checked_mul(stride)?
                    .checked_add(K * size)?,
            )
        };
        let bytes =
            within().ok_or_else(|| format!("accessor {index} runs past the end of its buffer"))?;
        let number = move |at: usize| {
            let mut word = [0; 4];
            word[..size].copy_from_slice(&bytes[at..at + size]);
            if accessor.normalized {
                (decode(word) / most).max(-1.0)
            } else {
                decode(word)
            }
        };
        Ok((0..accessor.count.0)
            .map(move |item| std::array::from_fn(|axis| number(item * stride + axis * size))))
    }
}
