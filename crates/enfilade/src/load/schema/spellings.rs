//! The values that a file spells otherwise than Rust holds them.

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
    impl<N> [Vector<N>] => numbers();
    impl<N> [Rotation<N>] => json!({ "type": ["number", "array"], "items": { "type": "number" }, "minItems": 3, "maxItems": 3 });
    [Coords] => numbers();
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
    [CountOrUnlimited] => json!({ "anyOf": [{ "type": "integer", "minimum": 0 }, { "const": "unlimited" }] });
}

fn text() -> Value {
    json!({ "type": "string" })
}

pub(super) fn numbers() -> Value {
    json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
}

/// A default as a file spells it. One that is nothing, or a table with defaults of its own, is left out.
pub(super) fn default(property: &Map<String, Value>, default: Value) -> Option<Value> {
    match default {
        Value::Array(bytes) if property.contains_key("pattern") => {
            let digits = bytes
                .iter()
                .take(3)
                .map(|byte| format!("{:02x}", byte.as_u64().unwrap_or_default()));
            Some(format!("#{}", digits.collect::<String>()).into())
        }
        // A vector is shown in 2D, as scenes are by default; what has four numbers is a quaternion for no turn.
        Value::Array(numbers) if property.contains_key("maxItems") => Some(if numbers.len() == 4 {
            0.into()
        } else {
            numbers.into_iter().take(2).collect()
        }),
        Value::Number(count) if property.contains_key("anyOf") && count == UNLIMITED.into() => {
            Some("unlimited".into())
        }
        Value::Null | Value::Object(_) => None,
        empty if empty == "" => None,
        default => Some(default),
    }
}

pub(super) fn takes_numbers(schema: &Value) -> bool {
    let is_number = |kind: &Value| kind == "number" || kind == "integer";
    let mut options = schema["anyOf"].as_array().into_iter().flatten();
    schema["type"].as_array().map_or_else(
        || is_number(&schema["type"]),
        |kinds| kinds.iter().any(is_number),
    ) || options.any(takes_numbers)
        || ["items", "additionalProperties"]
            .iter()
            .filter_map(|word| schema.get(word))
            .any(takes_numbers)
}

/// A doc comment in a file's terms, without the links that lead nowhere in an editor.
pub(super) fn prose(comment: &str) -> String {
    const WORDS: [(&str, &str); 2] = [
        ("`UNLIMITED`", "`\"unlimited\"`"),
        ("Infinite for ever.", "How long it lives, or `\"forever\"`."),
    ];
    let mut parts = comment.split("[`");
    let first = parts.next().unwrap_or_default().to_owned();
    let text = parts.fold(first, |text, part| {
        let (name, rest) = part.split_once("`]").unwrap_or((part, ""));
        let rest = rest
            .strip_prefix('(')
            .and_then(|rest| rest.split_once(')'))
            .map_or(rest, |(_, rest)| rest);
        format!("{text}`{name}`{rest}")
    });
    WORDS
        .iter()
        .fold(text, |text, (rust, file)| text.replace(rust, file))
}
