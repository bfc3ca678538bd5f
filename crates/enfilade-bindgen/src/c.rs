//! Writes the header, for C99 and C++11.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use crate::model::{
    Api, Call, Doc, Field, Item, ItemKind, Parameter, Passing, Type, Variant, symbol,
};
use crate::text::{block_comment, commas, concat};

/// A prototype continues on a new line after this many columns.
const PROTOTYPE_WIDTH: usize = 112;

pub fn file(api: &Api) -> String {
    // C needs each type declared before its first use.
    let mut types = Vec::new();
    api.collect_types(&Type::failure(), &mut types);
    for call in &api.calls {
        for parameter in &call.parameters {
            api.collect_types(&parameter.ty, &mut types);
        }
        if let Some(result) = &call.result {
            api.collect_types(result, &mut types);
        }
    }
    let definitions = concat(&types, |ty| definition(api, ty));
    format!(
        include_str!("header.h.in"),
        types = definitions + &concat(api.objects(), object),
        calls = concat(&api.calls, prototype)
    )
}

fn comment(indent: &str, doc: &Doc) -> String {
    let lines = doc.lines(|code| match code.strip_suffix("()") {
        Some(method) => symbol("world", method) + "()",
        None => format!("`{code}`"),
    });
    block_comment(indent, &lines)
}

/// A type's name without the prefix, as it appears in the names of its `Maybe` and its `List`.
fn stem(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.c.trim_end_matches("_t").to_upper_camel_case(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) | Type::Object { name, .. } => {
            name.clone()
        }
        Type::Maybe(inner) => format!("Maybe{}", stem(inner)),
        Type::List(inner) => format!("{}List", stem(inner)),
        Type::Text => "Text".into(),
    }
}

/// A type in C, ending in a space or a `*` so that a name can follow.
fn type_name(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{} ", scalar.c),
        Type::Text => "const char *".into(),
        Type::Object { name, .. } => format!("Enf{name} *"),
        _ => format!("Enf{} ", stem(ty)),
    }
}

fn object(item: &Item) -> String {
    let name = &item.name;
    let doc = comment("", &item.doc);
    let free = symbol(name, "free");
    format!(
        "{doc}typedef struct Enf{name} Enf{name};

/** Frees the object. Null is ignored. */
void {free}(Enf{name} *object);

"
    )
}

fn definition(api: &Api, ty: &Type) -> String {
    let name = format!("Enf{}", stem(ty));
    let struct_of = |fields: String| format!("typedef struct {name} {{\n{fields}}} {name};\n\n");
    match ty {
        Type::Maybe(inner) => struct_of(format!(
            "    bool is_set;\n    {}value;\n",
            type_name(inner)
        )),
        Type::List(inner) => struct_of(format!(
            "    const {}*items;\n    size_t count;\n",
            type_name(inner)
        )),
        Type::Id(rust_name) | Type::Enum(rust_name) | Type::Struct(rust_name) => {
            let item = api.item(rust_name);
            let body = match &item.kind {
                ItemKind::Struct(fields) => struct_of(concat(fields, field)),
                ItemKind::Enum(variants) => enumeration(&name, variants),
                _ => format!("typedef uint64_t {name};\n\n"),
            };
            comment("", &item.doc) + &body
        }
        Type::Scalar(_) | Type::Text | Type::Object { .. } => String::new(),
    }
}

fn field(field: &Field) -> String {
    let doc = comment("    ", &field.doc);
    format!("{doc}    {}{};\n", type_name(&field.ty), field.name)
}

/// A byte and its constants, because C99 cannot give an enum a size.
fn enumeration(name: &str, variants: &[Variant]) -> String {
    let prefix = name.trim_end_matches("Kind").to_shouty_snake_case();
    let constants = concat(variants.iter().enumerate(), |(value, variant)| {
        let doc = comment("    ", &variant.doc);
        let suffix = variant.name.to_shouty_snake_case();
        format!("{doc}    {prefix}_{suffix} = {value},\n")
    });
    format!("typedef uint8_t {name};\nenum {{\n{constants}}};\n\n")
}

fn parameter(parameter: &Parameter) -> String {
    let name = &parameter.name;
    let ty = type_name(&parameter.ty);
    match (&parameter.ty, parameter.passing) {
        (_, Passing::Slice) => format!("const {ty}*{name}, size_t {name}_count"),
        (Type::Object { .. }, Passing::Shared) => format!("const {ty}{name}"),
        (Type::Struct(_), Passing::Shared) => format!("const {ty}*{name}"),
        _ => format!("{ty}{name}"),
    }
}

fn prototype(call: &Call) -> String {
    let mut doc = call.doc.clone();
    let optional = call
        .parameters
        .iter()
        .filter(|parameter| parameter.optional);
    let optional = commas(optional.map(|parameter| format!("`{}`", parameter.name)));
    if !optional.is_empty() {
        doc.0.push(format!("May be zero or null: {optional}."));
    }

    let mut parameters: Vec<String> = call.parameters.iter().map(parameter).collect();
    if let Some(result) = &call.result {
        parameters.push(format!("{}*result", type_name(result)));
    }
    parameters.push("EnfFailure **failure".into());

    let mut text = format!("EnfStatus {}({}", call.symbol(), parameters[0]);
    for parameter in &parameters[1..] {
        let column = text.lines().last().map_or(0, str::len);
        if column + parameter.len() > PROTOTYPE_WIDTH {
            text += ",\n    ";
        } else {
            text += ", ";
        }
        text += parameter;
    }
    format!("{}{text});\n\n", comment("", &doc))
}
