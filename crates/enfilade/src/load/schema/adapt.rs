//! Turns a schema that describes Rust's types into one that describes TOML files.

use serde_json::{Map, Value};

use super::{spellings, units};
use crate::load::document::Section;

type Object = Map<String, Value>;

/// Where a schema is within the whole.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// The key that holds it, which is empty at the top.
    key: &'a str,
    /// `extends` can supply its keys, so none of them is required in the table itself.
    can_inherit: bool,
}

impl Context<'_> {
    /// The context of a value that `extends` replaces whole: a list's item or an enum's choice.
    fn without_inheritance(self) -> Self {
        Self {
            can_inherit: false,
            ..self
        }
    }
}

pub(super) fn to_toml(schema: &mut Value) {
    let top = Context {
        key: "",
        can_inherit: false,
    };
    adapt(schema, top);
}

fn adapt(schema: &mut Value, context: Context<'_>) {
    let Some(schema) = schema.as_object_mut() else {
        return;
    };
    remove_null(schema);
    schema.remove("format");
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = spellings::prose(description);
    }
    if schema.contains_key("properties") {
        schema.insert("additionalProperties".into(), false.into());
    }
    let description = schema.get("description").cloned();
    let mut required = Vec::new();
    if context.can_inherit
        && let Some(Value::Array(keys)) = schema.remove("required")
    {
        required = keys;
    }
    let option_context = if schema.contains_key("oneOf") {
        context.without_inheritance()
    } else {
        context
    };

    for (keyword, inner) in schema {
        match (keyword.as_str(), inner) {
            ("properties" | "definitions", Value::Object(properties)) => {
                adapt_properties(properties, context, description.as_ref(), &required);
            }
            ("oneOf" | "anyOf", Value::Array(options)) => {
                for option in options {
                    adapt(option, option_context);
                }
            }
            ("items", inner) => adapt(inner, context.without_inheritance()),
            ("additionalProperties", inner) => adapt(inner, context),
            _ => {}
        }
    }
}

/// `required` are the keys that must be in the table or in one that it extends.
fn adapt_properties(
    properties: &mut Object,
    table: Context<'_>,
    table_description: Option<&Value>,
    required: &[Value],
) {
    for (key, property) in properties {
        let is_section = table.key.is_empty() && Section::from_key(key).is_some();
        let can_inherit = table.can_inherit || is_section;
        adapt(property, Context { key, can_inherit });
        let Value::Object(property) = property else {
            continue;
        };
        // The one key of an enum's choice has no description, and means what the choice does.
        if let Some(description) = table_description {
            property.entry("description").or_insert(description.clone());
        }
        let is_required = required.iter().any(|other| other == key);
        annotate(property, units::of(table.key, key), is_required);
    }
}

/// TOML has no null. What is optional is simply left out.
fn remove_null(schema: &mut Object) {
    let is_null = |option: &Value| option == "null" || option.is_null() || option["type"] == "null";
    for keyword in ["type", "enum", "anyOf", "oneOf"] {
        let Some(Value::Array(options)) = schema.get_mut(keyword) else {
            continue;
        };
        options.retain(|option| !is_null(option));
        // One option that is left needs no list around it.
        match (keyword, &mut options[..]) {
            ("type", [only]) => schema[keyword] = only.take(),
            ("anyOf", [Value::Object(only)]) => {
                for (inner_keyword, value) in std::mem::take(only) {
                    schema.entry(inner_keyword).or_insert(value);
                }
                schema.remove(keyword);
            }
            _ => {}
        }
    }
}

/// Spells a key's default as a file would, and adds it and the unit to the text that editors show.
fn annotate(property: &mut Object, unit: Option<&str>, is_required: bool) {
    let default = property.remove("default");
    let default = default.and_then(|default| spellings::default(property, default));
    let mut notes = Vec::new();
    if let Some(unit) = unit
        && spellings::takes_numbers(property)
    {
        notes.push(format!("Unit: {unit}."));
        property.insert("x-unit".into(), unit.into());
    }
    if let Some(default) = default {
        notes.push(format!("Default: {default}."));
        property.insert("default".into(), default);
    }
    if is_required {
        notes.push("Required, here or in what it extends.".to_owned());
    }
    if !notes.is_empty()
        && let Some(Value::String(description)) = property.get_mut("description")
    {
        *description = format!("{description}\n\n{}", notes.join(" "));
    }
}
