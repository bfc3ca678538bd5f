//! The JSON Schema of scene files. It is derived from the types that the loader reads, with their
//! doc comments.

mod adapt;
mod spellings;
mod units;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Value, json};

use super::scene::ClockSetting;
use crate::{
    Body, Emitter, Force, Gun, PatternDef, ProjectileDef, Settings, Shot, Wall, Wave, WeaponDef,
};

/// Gives the JSON Schema (draft 7) of scene and arsenal files, for an editor to check and complete
/// them with. It serves both 2D and 3D, and has each key's meaning, unit and default.
///
/// ```
/// let schema = enfilade::scene_schema();
/// assert!(schema.contains(r#""title": "Enfilade scene""#));
/// ```
pub fn scene_schema() -> String {
    let mut settings = SchemaSettings::draft07();
    settings.inline_subschemas = true;
    let generator = &mut settings.into_generator();

    let mut wall = table::<Wall<3>>(generator, &["name", "gltf"]);
    // `gltf` can stand in for `shape`.
    wall["required"] = json!([]);
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Enfilade scene",
        "description": "Definitions, and the placements that set up a world to try them in.",
        "type": "object",
        "properties": {
            "include": loader_key("include"),
            "world": table::<Settings<3>>(generator, &["dimensions"]),
            "projectile": by_name(table::<ProjectileDef>(generator, &["extends"])),
            "weapon": by_name(table::<WeaponDef>(generator, &["extends"])),
            "pattern": by_name(table::<PatternDef>(generator, &["extends"])),
            "body": list(table::<Body<3>>(generator, &["name", "place"])),
            "wall": list(wall),
            "force": list(table::<Force<3>>(generator, &[])),
            "shot": list(table::<Shot<3>>(generator, &[])),
            "gun": list(table::<Gun<3>>(generator, &["name"])),
            "emitter": list(table::<Emitter<3>>(generator, &["name", "place"])),
            "wave": list(table::<Wave<3>>(generator, &[])),
            "clock": list(table::<ClockSetting>(generator, &[])),
        },
        "definitions": generator.take_definitions(false),
    });
    adapt::to_toml(&mut schema);
    format!("{schema:#}\n")
}

/// The schema of a type's table, with the keys that the loader reads itself.
fn table<T: JsonSchema>(generator: &mut SchemaGenerator, loader_keys: &[&str]) -> Value {
    let mut table = generator.subschema_for::<T>().to_value();
    for &key in loader_keys {
        table["properties"][key] = loader_key(key);
    }
    table
}

/// The schema of a key that is not a field of any type.
fn loader_key(key: &str) -> Value {
    let (mut schema, description) = match key {
        "include" => (
            json!({ "type": ["array", "string"], "items": spellings::text() }),
            "The files whose definitions it brings in, by their paths from this file.",
        ),
        "dimensions" => (
            json!({ "enum": [2, 3], "default": 2 }),
            "Every vector has this many numbers.",
        ),
        "extends" => (
            spellings::text(),
            "The name of another of its kind, whose keys it starts from.",
        ),
        "name" => (
            spellings::text(),
            "What events, and the scene's other tables, call it.",
        ),
        "place" => (
            spellings::vector(),
            "In place of `position`: from 0 at the field's bottom left to 1 at its top right.",
        ),
        "gltf" => (
            spellings::text(),
            "In place of `shape`, in 3D: the path of a `.gltf` or `.glb` file, from this file.",
        ),
        _ => unreachable!("the loader has no key `{key}`"),
    };
    schema["description"] = description.into();
    schema
}

fn by_name(table: Value) -> Value {
    json!({ "description": table["description"], "type": "object", "additionalProperties": table })
}

fn list(table: Value) -> Value {
    json!({ "description": table["description"], "type": "array", "items": table })
}
