//! The schemas of values that a file spells differently from how Rust holds them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::spelling::{CountOrUnlimited, SecondsOrForever};
use crate::{
    BodyHandle, BulletMl, Clock, Colour, Coords, Expr, PatternId, ProjectileId, Rotation, Tag,
    UNLIMITED, Vector, WeaponId, limits,
};

macro_rules! spellings {
    ($($(impl<$n:ident>)? [$type:ty] => $schema:expr;)*) => {$(
        impl$(<const $n: usize>)? JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema.try_into().unwrap_or_default()
            }
        }
    )*};
}

// One schema serves both 2D and 3D.
spellings! {
    impl<N> [Vector<N>] => vector();
    impl<N> [Rotation<N>] => json!({
        "type": ["number", "array"],
        "items": { "type": "number" },
        "minItems": 3,
        "maxItems": 3,
    });
    [Coords] => vector();
    [Tag] => text();
    [ProjectileId] => text();
    [WeaponId] => text();
    [PatternId] => text();
    [BodyHandle] => text();
    [BulletMl] => text();
    [Colour] => json!({ "type": "string", "pattern": "^#([0-9a-fA-F]{2}){3,4}$" });
    [Expr] => json!({ "type": ["number", "string"] });
    [Clock] => json!({ "type": "integer", "minimum": 0, "maximum": limits::CLOCKS - 1 });
    [SecondsOrForever] => json!({ "anyOf": [{ "type": "number" }, { "const": "forever" }] });
    [CountOrUnlimited] => json!({
        "anyOf": [{ "type": "integer", "minimum": 0 }, { "const": "unlimited" }],
    });
}

pub(super) fn text() -> Value {
    json!({ "type": "string" })
}

pub(super) fn vector() -> Value {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
}

/// A default as a file spells it. There is none for an empty value, or for a table, whose keys have
/// defaults of their own.
pub(super) fn default(property: &Map<String, Value>, default: Value) -> Option<Value> {
    let is_rotation = property.get("type") == Some(&json!(["number", "array"]));
    let is_vector = property.contains_key("maxItems") && !is_rotation;
    let takes_a_word = property.contains_key("anyOf");
    match default {
        // Both are shown in 2D, as scenes are by default. Every default rotation is no turn.
        Value::Array(_) if is_rotation => Some(0.into()),
        Value::Array(numbers) if is_vector => Some(numbers.into_iter().take(2).collect()),
        Value::Number(count) if takes_a_word && count == UNLIMITED.into() => {
            Some("unlimited".into())
        }
        Value::Null | Value::Object(_) => None,
        Value::String(text) if text.is_empty() => None,
        default => Some(default),
    }
}

/// Whether a value can be a number, or a list or map of numbers.
pub(super) fn takes_numbers(schema: &Map<String, Value>) -> bool {
    let is_number = |name: &Value| name == "number" || name == "integer";
    let inner_takes_numbers = |inner: &Value| inner.as_object().is_some_and(takes_numbers);
    schema
        .iter()
        .any(|(keyword, value)| match (keyword.as_str(), value) {
            ("type", Value::Array(names)) => names.iter().any(is_number),
            ("type", name) => is_number(name),
            ("anyOf", Value::Array(options)) => options.iter().any(inner_takes_numbers),
            ("items" | "additionalProperties", inner) => inner_takes_numbers(inner),
            _ => false,
        })
}

/// A doc comment in a file's terms, without the links, which lead nowhere in an editor.
pub(super) fn prose(comment: &str) -> String {
    const RUST_TO_FILE: [(&str, &str); 2] = [
        ("`UNLIMITED`", "`\"unlimited\"`"),
        ("`f64::INFINITY`", "`\"forever\"`"),
    ];
    let mut text = remove_links(comment);
    for (rust, file) in RUST_TO_FILE {
        text = text.replace(rust, file);
    }
    text
}

/// Replaces each rustdoc link, with or without a target, by its name in backticks.
fn remove_links(comment: &str) -> String {
    let mut parts = comment.split("[`");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, mut rest) = part.split_once("`]").unwrap_or((part, ""));
        if rest.starts_with('(')
            && let Some((_target, after)) = rest.split_once(')')
        {
            rest = after;
        }
        text += &format!("`{name}`{rest}");
    }
    text
}
