//! The header, for C99 and C++11.

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

use crate::model::{
    Api, Call, Doc, Kind, Parameter, Passing, Type, block_comment, commas, each, symbol,
};

pub fn file(api: &Api) -> String {
    let mut types = Vec::new();
    api.gather(&Type::Struct("Failure".into()), &mut types);
    for call in &api.calls {
        call.parameters
            .iter()
            .map(|it| &it.ty)
            .chain(&call.result)
            .for_each(|ty| api.gather(ty, &mut types));
    }
    types.retain(|ty| !matches!(ty, Type::Object { .. }));
    let is_object = |item: &&crate::model::Item| matches!(item.kind, Kind::Object { .. });
    let objects = each(api.items.iter().filter(is_object), |item| {
        let (name, free) = (&item.name, symbol(&item.name, "free"));
        let doc = comment("", &item.doc);
        format!(
            "{doc}typedef struct Enf{name} Enf{name};\n\n/** Frees it, unless it is null. */\nvoid {free}(Enf{name} *object);\n\n"
        )
    });
    let types = each(&types, |ty| definition(api, ty));
    format!(
        include_str!("header.h.in"),
        types = types + &objects,
        calls = each(&api.calls, prototype)
    )
}

fn comment(indent: &str, doc: &Doc) -> String {
    let spell = |code: &str| {
        code.strip_suffix("()")
            .map_or(format!("`{code}`"), |it| symbol("world", it) + "()")
    };
    block_comment(indent, &doc.lines(spell))
}

/// The part of a type's name that goes into those of its `Maybe` and `List`.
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

/// A type, ready for a name to follow.
fn spell(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("{} ", scalar.c),
        Type::Text => "const char *".into(),
        Type::Object { name, .. } => format!("Enf{name} *"),
        _ => format!("Enf{} ", stem(ty)),
    }
}

fn definition(api: &Api, ty: &Type) -> String {
    let name = format!("Enf{}", stem(ty));
    let record = |fields: String| format!("typedef struct {name} {{\n{fields}}} {name};\n\n");
    match ty {
        Type::Maybe(inner) => record(format!("    bool is_set;\n    {}value;\n", spell(inner))),
        Type::List(inner) => record(format!(
            "    const {}*items;\n    size_t count;\n",
            spell(inner)
        )),
        Type::Id(own) | Type::Enum(own) | Type::Struct(own) => {
            let item = api.item(own);
            let body = match &item.kind {
                Kind::Struct(fields) => record(each(fields, |field| {
                    format!(
                        "{}    {}{};\n",
                        comment("    ", &field.doc),
                        spell(&field.ty),
                        field.name
                    )
                })),
                Kind::Enum(variants) => {
                    let prefix = name.trim_end_matches("Kind").to_shouty_snake_case();
                    let values = each(variants.iter().enumerate(), |(value, (doc, variant))| {
                        format!(
                            "{}    {prefix}_{} = {value},\n",
                            comment("    ", doc),
                            variant.to_shouty_snake_case()
                        )
                    });
                    format!("typedef uint8_t {name};\nenum {{\n{values}}};\n\n")
                }
                _ => format!("typedef uint64_t {name};\n\n"),
            };
            comment("", &item.doc) + &body
        }
        _ => String::new(),
    }
}

fn parameter(
    Parameter {
        name, ty, passing, ..
    }: &Parameter,
) -> String {
    let own = spell(ty);
    match (ty, passing) {
        (_, Passing::Slice) => format!("const {own}*{name}, size_t {name}_count"),
        (Type::Object { .. }, Passing::Shared) => format!("const {own}{name}"),
        (Type::Struct(_), Passing::Shared) => format!("const {own}*{name}"),
        _ => format!("{own}{name}"),
    }
}

fn prototype(call: &Call) -> String {
    let mut doc = call.doc.clone();
    let optional = commas(
        call.parameters
            .iter()
            .filter(|it| it.optional)
            .map(|it| format!("`{}`", it.name)),
    );
    doc.0
        .extend((!optional.is_empty()).then(|| format!("May be zero or null: {optional}.")));

    let result = call.result.iter().map(|ty| format!("{}*result", spell(ty)));
    let parameters = call
        .parameters
        .iter()
        .map(parameter)
        .chain(result)
        .chain(["EnfFailure **failure".into()]);
    let mut text = format!("EnfStatus {}(", call.symbol());
    for parameter in parameters {
        let is_full = text.lines().last().map_or(0, str::len) + parameter.len() > 112;
        text += if text.ends_with('(') {
            ""
        } else if is_full {
            ",\n    "
        } else {
            ", "
        };
        text += &parameter;
    }
    format!("{}{text});\n\n", comment("", &doc))
}
