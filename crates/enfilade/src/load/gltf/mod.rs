//! Reads the triangles of a glTF 2.0 file.
//!
//! Only the few tables that hold geometry are read, and each index is checked where it is used. The
//! `gltf` crate is not used because it panics on some malformed files, and a mod can supply those.

mod accessor;
mod json;
mod mesh;
mod placement;
mod transform;

use std::path::Path;

use base64::Engine;

use self::accessor::Reader;
use super::cost;
use super::files::Budget;
use super::sources::Sources;
use crate::{Mesh, Tag};

/// The extensions to geometry that this reads.
const KNOWN_EXTENSIONS: [&str; 2] = ["EXT_mesh_gpu_instancing", "KHR_mesh_quantization"];
/// An extension whose name goes on from its vendor with one of these leaves geometry alone.
const OTHER_SUBJECTS: [&str; 8] = [
    "material",
    "texture",
    "technique",
    "light",
    "image",
    "audio",
    "animation",
    "xmp",
];
/// The surface of a triangle with no named material, in a model where others have one.
const DEFAULT_SURFACE: &str = "default";

/// A `.glb` starts with a magic number, a version and a length.
const GLB_HEADER_BYTES: usize = 12;
/// Each chunk of a `.glb` starts with its length and its type.
const CHUNK_HEADER_BYTES: usize = 8;

/// Reads a `.gltf` or `.glb` file, and the buffers that it names.
pub(super) fn read_file(sources: &mut Sources, path: &Path) -> Result<Mesh<3>, String> {
    let bytes = sources.files.read(path, Budget::Model)?;
    let mesh = parse(sources, path, &bytes);
    mesh.map_err(|problem| format!("cannot use {} as glTF: {problem}", path.display()))
}

fn parse(sources: &mut Sources, path: &Path, bytes: &[u8]) -> Result<Mesh<3>, String> {
    let chunks = Chunks::of(bytes).ok_or("it is cut short")?;
    sources.spend_marks(cost::of_json(chunks.json))?;
    let root: json::Root = serde_json::from_slice(chunks.json).map_err(|it| it.to_string())?;
    for name in &root.extensions_required {
        check_extension(name)?;
    }

    let mut loaded: Vec<Option<Vec<u8>>> = Vec::new();
    for buffer in &root.buffers {
        loaded.push(match &buffer.uri {
            Some(uri) => Some(read_buffer(sources, path, uri)?),
            None => None,
        });
    }
    // A buffer with no URI is the binary chunk.
    let buffers: Vec<&[u8]> = loaded
        .iter()
        .map(|buffer| buffer.as_deref().unwrap_or(chunks.binary))
        .collect();

    let surfaces = read_surfaces(sources, &root.materials)?;
    let reader = Reader {
        root: &root,
        buffers: &buffers,
        corners_spent: &mut sources.model_corners,
    };
    mesh::build(reader, &surfaces)
}

/// Refuses a required extension that may change the triangles, as compression does.
fn check_extension(name: &str) -> Result<(), String> {
    let subject = name.split_once('_').map_or(name, |(_vendor, rest)| rest);
    let is_about = |other: &&str| subject.starts_with(other);
    if KNOWN_EXTENSIONS.contains(&name) || OTHER_SUBJECTS.iter().any(is_about) {
        return Ok(());
    }
    Err(format!(
        "it requires {name}, which is not supported; export it without"
    ))
}

/// The parts of a file. A `.gltf` is all JSON.
struct Chunks<'a> {
    json: &'a [u8],
    binary: &'a [u8],
}

impl<'a> Chunks<'a> {
    /// Gives `None` if the file is cut short.
    fn of(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.starts_with(b"glTF") {
            let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            return Some(Self { json, binary: &[] });
        }
        let mut rest = bytes.get(GLB_HEADER_BYTES..)?;
        let json = take_chunk(&mut rest)?;
        if rest.is_empty() {
            return Some(Self { json, binary: &[] });
        }
        let binary = take_chunk(&mut rest)?;
        Some(Self { json, binary })
    }
}

fn take_chunk<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let header = bytes.split_off(..CHUNK_HEADER_BYTES)?;
    let length = u32::from_le_bytes(*header.first_chunk()?);
    bytes.split_off(..length as usize)
}

fn read_buffer(sources: &mut Sources, model: &Path, uri: &str) -> Result<Vec<u8>, String> {
    if let Some(rest) = uri.strip_prefix("data:")
        && let Some((_media_type, data)) = rest.split_once(";base64,")
    {
        let decoded = base64::engine::general_purpose::STANDARD.decode(data);
        return decoded.map_err(|error| format!("a buffer is not base64: {error}"));
    }
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let path = sources.files.resolve(model, &name)?;
    sources.files.read(&path, Budget::Model)
}

/// The surface of each material.
fn read_surfaces(sources: &mut Sources, materials: &[json::Material]) -> Result<Vec<Tag>, String> {
    sources.remember_name(DEFAULT_SURFACE);
    let mut surfaces = Vec::new();
    for material in materials {
        let name = material.name.as_deref().unwrap_or(DEFAULT_SURFACE);
        sources.remember_name(name);
        sources.check_spelling(name)?;
        surfaces.push(Tag::from(name));
    }
    Ok(surfaces)
}
