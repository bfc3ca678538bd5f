//! Writes the C ABI's flat `WorldEvent`, its enums, and the conversions from the library's types.
//!
//! The result is part of `enfilade-ffi/src/api`, so each language gets it like any other type.

use anyhow::{Result, ensure};

use super::released::{FLAT_FIELDS, FLAT_KINDS, FLAT_LAYOUT};
use super::{Enum, Events, Field, Kind, check_unique};
use crate::model::SCALARS;
use crate::text::{commas, concat, prefixed, wrap};

/// A field of the flat struct. Several kinds of event can share one.
struct Slot<'a> {
    name: &'a str,
    ty: String,
    doc: &'a str,
}

/// A field of one kind of event, and the slot that it is copied to.
struct Assignment<'a> {
    slot: &'a str,
    field: &'a Field,
}

pub fn file(events: &Events) -> Result<String> {
    events.check_exceptions(FLAT_FIELDS)?;
    let kind_enum = kind_enum(events);
    let enums = concat(&events.enums, mirror_enum);
    let slots = concat(slots(events)?, |slot| {
        format!(
            "{}    pub {}: {},\n",
            doc("    ", slot.doc),
            slot.name,
            slot.ty
        )
    });
    let common = assignments("Event", &events.common);
    let mut arms = String::new();
    for kind in &events.kinds {
        arms += &conversion_arm(kind, &common)?;
    }
    let common = concat(&common, |assignment| {
        format!(
            "        flat.{} = {};\n",
            assignment.slot,
            convert(assignment.field)
        )
    });
    Ok(format!(
        "
use super::*;
{kind_enum}{enums}
/// Something that happened in a world. The fields that its kind does not set are zero.
#[derive(Default)]
#[repr(C)]
pub struct WorldEvent {{
    /// What happened.
    pub kind: EventKind,
{slots}}}

impl<const N: usize> From<&enfilade::Event<N>> for WorldEvent {{
    #[inline]
    #[expect(clippy::field_reassign_with_default, reason = \"every field is set in the same way\")]
    fn from(event: &enfilade::Event<N>) -> Self {{
        let mut flat = Self::default();
{common}        match event.kind {{
{arms}            _ => {{}}
        }}
        flat
    }}
}}
"
    ))
}

/// Whether the C ABI has a hand-written counterpart of a library type.
pub(super) fn is_built_in(ty: &str) -> bool {
    is_scalar(ty) || ty == "Vector" || nullable_type(ty).is_some()
}

fn is_scalar(ty: &str) -> bool {
    SCALARS.iter().any(|scalar| scalar.rust == ty)
}

/// The counterpart of a library type, if it is one in which zero means none.
fn nullable_type(ty: &str) -> Option<&str> {
    match ty {
        "Tag" | "ProjectileId" | "WeaponId" | "PatternId" => Some("Tag"),
        "Target" => Some(ty),
        _ if ty.ends_with("Handle") => Some(ty),
        _ => None,
    }
}

fn slot_type(field: &Field) -> String {
    if let Some(ty) = nullable_type(&field.ty) {
        return ty.to_owned();
    }
    let ty = if field.ty == "Vector" {
        "Vec3"
    } else {
        &field.ty
    };
    if field.is_optional {
        format!("Maybe<{ty}>")
    } else {
        ty.to_owned()
    }
}

/// The expression that gives a field's value in the type of its slot.
fn convert(field: &Field) -> String {
    let conversion = match (field.is_optional, is_scalar(&field.ty)) {
        (false, true) => "",
        (false, false) | (true, true) => ".into()",
        (true, false) if nullable_type(&field.ty).is_some() => {
            ".map(Into::into).unwrap_or_default()"
        }
        (true, false) => ".map(Into::into).into()",
    };
    format!("{}{conversion}", field.path)
}

fn slot_name<'a>(kind: &str, field: &'a Field) -> Option<&'a str> {
    match field.exception(kind, FLAT_FIELDS) {
        Some(&slot) => slot,
        None => Some(&field.name),
    }
}

fn assignments<'a>(kind: &str, fields: &'a [Field]) -> Vec<Assignment<'a>> {
    let assignment = |field| {
        Some(Assignment {
            slot: slot_name(kind, field)?,
            field,
        })
    };
    fields.iter().filter_map(assignment).collect()
}

/// The released slots, and then one for each new name.
fn slots(events: &Events) -> Result<Vec<Slot<'_>>> {
    let released = FLAT_LAYOUT.iter().map(|&[name, ty, doc]| Slot {
        name,
        ty: ty.to_owned(),
        doc,
    });
    let mut slots: Vec<Slot> = released.collect();
    for (kind, field) in events.fields() {
        let Some(name) = slot_name(kind, field) else {
            continue;
        };
        let ty = slot_type(field);
        match slots.iter().find(|slot| slot.name == name) {
            Some(slot) => ensure!(
                slot.ty == ty || (slot.ty == "Count" && ty == "u64"),
                "`{kind}.{}` is a `{ty}`, but `{name}` is a `{}` in other events: rename it",
                field.path,
                slot.ty
            ),
            None => slots.push(Slot {
                name,
                ty,
                doc: &field.summary,
            }),
        }
    }
    Ok(slots)
}

fn conversion_arm(kind: &Kind, common: &[Assignment]) -> Result<String> {
    let own = assignments(&kind.name, &kind.fields);
    let mut names = vec!["kind"];
    names.extend(common.iter().chain(&own).map(|assignment| assignment.slot));
    check_unique(&kind.name, &names, "the C ABI")?;

    let used: Vec<&Field> = own.iter().map(|assignment| assignment.field).collect();
    let mut lines = vec![format!("flat.kind = EventKind::{};", kind.name)];
    for Assignment { slot, field } in own {
        lines.push(format!("flat.{slot} = {};", convert(field)));
    }
    let body = prefixed("                ", &lines);
    Ok(format!(
        "            {} => {{\n{body}            }}\n",
        kind.pattern(&used)
    ))
}

fn kind_enum(events: &Events) -> String {
    let mut kinds: Vec<&Kind> = events.kinds.iter().collect();
    kinds.sort_by_key(|kind| {
        let number = FLAT_KINDS.iter().position(|name| *name == kind.name);
        number.unwrap_or(FLAT_KINDS.len())
    });
    let mut variants = variant("Other", "None of these.", true);
    for kind in kinds {
        variants += &variant(&kind.name, &kind_doc(kind), false);
    }
    let summary = "The kinds of event. Each sets `tick` and `time`, and the fields that it lists.";
    declare_enum("EventKind", summary, &variants)
}

/// A kind's summary and its slots. Where a slot's name hides what it holds, the Rust name follows.
fn kind_doc(kind: &Kind) -> String {
    let own = assignments(&kind.name, &kind.fields);
    if own.is_empty() {
        return kind.summary.clone();
    }
    let slots = commas(own.iter().map(|Assignment { slot, field }| {
        if *slot == "vector" {
            format!("`{slot}` (the {})", field.name)
        } else {
            format!("`{slot}`")
        }
    }));
    format!("{} It sets {slots}.", kind.summary)
}

/// A copy of a library enum, and the conversion to it. One that can grow starts with `None`.
fn mirror_enum(item: &Enum) -> String {
    let name = &item.name;
    let mut variants = String::new();
    let mut arms = Vec::new();
    if item.is_non_exhaustive {
        variants += &variant("None", "None of these.", true);
    }
    for own in &item.variants {
        variants += &variant(&own.name, &own.summary, variants.is_empty());
        arms.push(format!("enfilade::{name}::{0} => Self::{0},", own.name));
    }
    if item.is_non_exhaustive {
        arms.push("_ => Self::None,".to_owned());
    }
    let declaration = declare_enum(name, &item.summary, &variants);
    let arms = prefixed("            ", &arms);
    format!(
        "{declaration}
impl From<enfilade::{name}> for {name} {{
    fn from(value: enfilade::{name}) -> Self {{
        match value {{
{arms}        }}
    }}
}}
"
    )
}

fn declare_enum(name: &str, summary: &str, variants: &str) -> String {
    let doc = doc("", summary);
    format!(
        "\n{doc}#[derive(Clone, Copy, Default)]\n#[repr(u8)]\npub enum {name} {{\n{variants}}}\n"
    )
}

fn variant(name: &str, summary: &str, is_default: bool) -> String {
    let default = if is_default { "    #[default]\n" } else { "" };
    format!("{}{default}    {name},\n", doc("    ", summary))
}

fn doc(indent: &str, text: &str) -> String {
    prefixed(&format!("{indent}/// "), &wrap(text))
}
