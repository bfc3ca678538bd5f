//! The JSON Schema of scene files. It is derived from the types that the loader reads, with their comments.

mod spellings;
mod units;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use super::scene::ClockSetting;
use crate::{
    Body, Emitter, Force, Gun, PatternDef, ProjectileDef, Settings, Shot, Wall, Wave, WeaponDef,
};

/// The JSON Schema (draft 7) of scene and arsenal files, in 2D or 3D, with each key's meaning, unit and default.
pub fn scene_schema() -> String {
    let mut generator = SchemaSettings::draft07()
        .with(|draft| draft.inline_subschemas = true)
        .into_generator();
    let generator = &mut generator;
    let text = |meaning: &str| json!({ "type": "string", "description": meaning });
    let name = || {
        (
            "name",
            text("What events, and the scene's other tables, call it."),
        )
    };
    let extends = || {
        (
            "extends",
            text("The name of another of its kind, whose keys it starts from."),
        )
    };
    let place = || {
        let mut place = spellings::numbers();
        place["description"] =
            "In place of `position`: from 0 at the field's bottom left to 1 at its top right."
                .into();
        ("place", place)
    };
    let dimensions = json!({ "enum": [2, 3], "default": 2, "description": "Every vector has this many numbers." });
    let gltf =
        text("In place of `shape`, in 3D: the path of a `.gltf` or `.glb` file, from this file.");

    let mut wall = table::<Wall<3>>(generator, [name(), ("gltf", gltf)]);
    wall["required"] = json!([]);
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Enfilade scene",
        "description": "Definitions, and the placements that set up a world to try them in.",
        "type": "object",
        "properties": {
            "include": {
                "description": "The files whose definitions it brings in, by their paths from this file.",
                "type": ["array", "string"],
                "items": { "type": "string" },
            },
            "world": table::<Settings<3>>(generator, [("dimensions", dimensions)]),
            "projectile": by_name(table::<ProjectileDef>(generator, [extends()])),
            "weapon": by_name(table::<WeaponDef>(generator, [extends()])),
            "pattern": by_name(table::<PatternDef>(generator, [extends()])),
            "body": list(table::<Body<3>>(generator, [name(), place()])),
            "wall": list(wall),
            "force": list(table::<Force<3>>(generator, [])),
            "shot": list(table::<Shot<3>>(generator, [])),
            "gun": list(table::<Gun<3>>(generator, [name()])),
            "emitter": list(table::<Emitter<3>>(generator, [name(), place()])),
            "wave": list(table::<Wave<3>>(generator, [])),
            "clock": list(table::<ClockSetting>(generator, [])),
        },
        "definitions": generator.take_definitions(false),
    });
    adapt(&mut schema, "", false);
    format!("{schema:#}\n")
}

/// `own` are the keys that the loader reads itself.
fn table<T: JsonSchema>(
    generator: &mut SchemaGenerator,
    own: impl IntoIterator<Item = (&'static str, Value)>,
) -> Value {
    let mut table = generator.subschema_for::<T>().to_value();
    own.into_iter()
        .for_each(|(key, schema)| table["properties"][key] = schema);
    table
}

fn by_name(table: Value) -> Value {
    json!({ "description": table["description"], "type": "object", "additionalProperties": table })
}

fn list(table: Value) -> Value {
    json!({ "description": table["description"], "type": "array", "items": table })
}

/// Turns what describes Rust's types into what describes TOML, at any depth. `key` is the one that holds it.
/// `is_merged` says that `extends` can supply its keys.
fn adapt(schema: &mut Value, key: &str, is_merged: bool) {
    drop_null(schema);
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = spellings::prose(description);
    }
    let meaning = schema.get("description").cloned();
    let is_choice = schema.contains_key("oneOf");
    let required = if is_merged {
        schema.remove("required")
    } else {
        schema.get("required").cloned()
    };
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    for (word, inner) in schema {
        match (word.as_str(), inner) {
            ("properties" | "definitions", Value::Object(properties)) => {
                for (name, property) in properties {
                    let is_section =
                        key.is_empty() && super::document::SECTIONS.contains(&name.as_str());
                    adapt(property, name, is_merged || is_section);
                    let is_required = required
                        .iter()
                        .filter_map(Value::as_array)
                        .flatten()
                        .any(|it| it == name);
                    if let Value::Object(property) = property {
                        // The one key of a choice has the choice's meaning.
                        property.extend(
                            meaning
                                .clone()
                                .filter(|_| !property.contains_key("description"))
                                .map(|it| ("description".into(), it)),
                        );
                        annotate(property, units::of(key, name), is_required && is_merged);
                    }
                }
            }
            ("oneOf" | "anyOf", Value::Array(options)) => options
                .iter_mut()
                .for_each(|option| adapt(option, key, is_merged && !is_choice)),
            ("items" | "additionalProperties", inner) => {
                adapt(inner, key, is_merged && word != "items")
            }
            _ => {}
        }
    }
}

/// TOML has no null: what is optional is left out.
fn drop_null(schema: &mut Value) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    for word in ["type", "enum", "anyOf", "oneOf"] {
        if let Some(Value::Array(options)) = schema.get_mut(word) {
            options.retain(|option| {
                !(option == "null" || option.is_null() || option["type"] == "null")
            });
            match (word, &mut options[..]) {
                ("type", [only]) => schema[word] = only.take(),
                ("anyOf", [Value::Object(only)]) => {
                    std::mem::take(only)
                        .into_iter()
                        .for_each(|(word, value)| _ = schema.entry(word).or_insert(value));
                    schema.remove(word);
                }
                _ => {}
            }
        }
    }
}

/// Spells a key's default as a file would, and adds it and the unit to the text that editors show.
fn annotate(property: &mut Map<String, Value>, unit: Option<&str>, is_required: bool) {
    let default = property
        .remove("default")
        .and_then(|default| spellings::default(property, default));
    let mut notes = Vec::new();
    if let Some(unit) = unit.filter(|_| spellings::takes_numbers(&Value::Object(property.clone())))
    {
        notes.push(format!("Unit: {unit}."));
        property.insert("x-unit".into(), unit.into());
    }
    if let Some(default) = default {
        notes.push(format!("Default: {default}."));
        property.insert("default".into(), default);
    }
    notes.extend(is_required.then(|| "Required, here or in what it extends.".to_owned()));
    if let Some(Value::String(description)) = property
        .get_mut("description")
        .filter(|_| !notes.is_empty())
    {
        *description = format!("{description}\n\n{}", notes.join(" "));
    }
}
