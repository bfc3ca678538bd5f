//! TypeScript over the WebAssembly build: a type and a reader or writer for each struct, and a method for each call.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use crate::model::{
    Api, Call, Doc, Item, Kind, Parameter, Passing, Type, block_comment, commas, each, symbol,
};

pub fn file(api: &Api) -> String {
    let (inputs, outputs) = (api.inputs(), api.outputs());
    let items = each(&api.items, |item| {
        let Item { doc, name, kind } = item;
        let is_in = |types: &[Type]| types.contains(&Type::Struct(name.clone()));
        match kind {
            Kind::Id => {
                let brand = format!("bigint & {{ readonly of?: {name:?} }}");
                format!("\n{}export type {name} = {brand};\n", comment("", doc))
            }
            Kind::Enum(variants) => choice(item, variants),
            Kind::Struct(_) => {
                let input = is_in(&inputs).then(|| writer(api, item));
                is_in(&outputs)
                    .then(|| reader(api, item))
                    .into_iter()
                    .chain(input)
                    .collect()
            }
            Kind::Object { .. } => {
                let is_made = api.calls_of(Some(name)).any(Call::is_constructor);
                let hidden = if is_made {
                    ""
                } else {
                    "\n  private constructor() {\n    super();\n  }\n"
                };
                let methods = each(api.calls_of(Some(name)), |call| function(api, call));
                format!(
                    "\n{}export class {name} extends m.Resource {{{hidden}{methods}}}\n",
                    comment("", doc)
                )
            }
        }
    });
    let functions = each(api.calls_of(None), |call| function(api, call));
    format!(
        "
import * as m from \"./memory.js\";

const call = m.caller((at) => new m.EnfiladeError(readFailure(at)));
{items}{functions}"
    )
}

fn comment(indent: &str, doc: &Doc) -> String {
    block_comment(
        indent,
        &doc.lines(|code| format!("`{}`", code.to_lower_camel_case())),
    )
}

/// A struct whose fields are single letters is an array of numbers.
fn is_tuple(api: &Api, name: &str) -> bool {
    api.fields(name).iter().all(|field| field.name.len() == 1)
}

/// The typed array that holds many of a type.
fn typed_array(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Scalar(scalar) => Some(scalar.typed_array),
        Type::Id(name) if name != "Tag" => Some("BigUint64Array"),
        _ => None,
    }
}

fn output(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.typescript.into(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) | Type::Object { name, .. } => {
            name.clone()
        }
        Type::Maybe(inner) => format!("{} | undefined", output(inner)),
        Type::List(inner) => typed_array(inner).map_or(format!("{}[]", output(inner)), Into::into),
        Type::Text => "string".into(),
    }
}

fn input(ty: &Type) -> String {
    match ty {
        Type::Id(name) if name == "Tag" => "Tag | string".into(),
        Type::Struct(name) => format!("{name}Init"),
        Type::Maybe(inner) => input(inner),
        _ if ty.is("u64") => "bigint | number".into(),
        _ => output(ty),
    }
}

/// The function that reads, writes or converts a type: `m`'s own, or one that is written here.
fn codec(verb: &str, ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("m.{verb}{}", scalar.rust.to_upper_camel_case()),
        Type::Id(name) if name == "Tag" && verb != "read" => format!("m.{verb}Tag"),
        Type::Id(_) => format!("m.{verb}U64"),
        Type::Text => format!("m.{verb}Text"),
        _ => format!("{verb}{}", output(ty)),
    }
}

fn read(api: &Api, ty: &Type, offset: usize) -> String {
    let at = if offset == 0 {
        "at".into()
    } else {
        format!("at + {offset}")
    };
    match ty {
        Type::Maybe(inner) => {
            format!(
                "m.readBool({at}) ? {} : undefined",
                read(api, inner, offset + api.layout(ty).1)
            )
        }
        Type::List(inner) => match typed_array(inner) {
            // Floats are draw data, which is too large to copy.
            Some(array) => format!(
                "m.view({at}, {array}){}",
                if inner.is("f32") { "" } else { ".slice()" }
            ),
            None => format!(
                "m.readAll({at}, {}, {})",
                api.layout(inner).0,
                codec("read", inner)
            ),
        },
        Type::Enum(name) => format!("{}s[m.readU8({at})]", name.to_lower_camel_case()),
        Type::Object { .. } => format!("m.readU32({at})"),
        _ => format!("{}({at})", codec("read", ty)),
    }
}

fn write(api: &Api, ty: &Type, offset: usize, value: &str) -> String {
    let at = format!("at + {offset}");
    match ty {
        Type::Maybe(inner) => {
            format!(
                "m.writeBool({at}, true); {}",
                write(api, inner, offset + api.layout(ty).1, value)
            )
        }
        Type::Enum(name) => format!(
            "m.writeChoice({at}, {}s, {value});",
            name.to_lower_camel_case()
        ),
        _ => format!("{}({at}, {value});", codec("write", ty)),
    }
}

fn choice(Item { doc, name, .. }: &Item, variants: &[(Doc, String)]) -> String {
    let word = |variant: &str| format!("{:?}", variant.to_snake_case());
    let mut doc = doc.clone();
    doc.0.extend(
        variants
            .iter()
            .map(|(own, variant)| format!("- {}: {}", word(variant), own.0.join(" "))),
    );
    let (list, words) = (
        name.to_lower_camel_case(),
        commas(variants.iter().map(|(_, variant)| word(variant))),
    );
    format!(
        "\nconst {list}s = [{words}] as const;\n{}export type {name} = (typeof {list}s)[number];\n",
        comment("", &doc)
    )
}

fn reader(api: &Api, Item { doc, name, .. }: &Item) -> String {
    let (fields, offsets) = (api.fields(name), api.offsets(name));
    let (shape, value) = if is_tuple(api, name) {
        let parts = commas(fields.iter().map(|field| format!("{}: number", field.name)));
        let values = commas(offsets.map(|(offset, field)| read(api, &field.ty, offset)));
        (format!("type {name} = [{parts}];"), format!("[{values}]"))
    } else {
        let parts = each(fields, |field| {
            format!(
                "{}  {}: {};\n",
                comment("  ", &field.doc),
                field.name.to_lower_camel_case(),
                output(&field.ty)
            )
        });
        let values = each(offsets, |(offset, field)| {
            format!(
                "    {}: {},\n",
                field.name.to_lower_camel_case(),
                read(api, &field.ty, offset)
            )
        });
        (
            format!("interface {name} {{\n{parts}}}"),
            format!("{{\n{values}  }}"),
        )
    };
    format!(
        "\n{}export {shape}\n\nfunction read{name}(at: number): {name} {{\n  return {value};\n}}\n",
        comment("", doc)
    )
}

fn writer(api: &Api, Item { doc, name, .. }: &Item) -> String {
    let (fields, offsets) = (api.fields(name), api.offsets(name));
    let (shape, body) = if is_tuple(api, name) {
        let writes = each(offsets.enumerate(), |(index, (offset, field))| {
            // Only a vector may be short: of its z.
            let value = format!(
                "value[{index}]{}",
                if (fields.len(), index) == (3, 2) {
                    " ?? 0"
                } else {
                    ""
                }
            );
            format!("  {}\n", write(api, &field.ty, offset, &value))
        });
        (format!("type {name}Init = ArrayLike<number>;"), writes)
    } else {
        let parts = each(fields, |field| {
            let key = field.name.to_lower_camel_case();
            format!(
                "{}  {key}?: {} | undefined;\n",
                comment("  ", &field.doc),
                input(&field.ty)
            )
        });
        let cases = each(offsets, |(offset, field)| {
            let key = field.name.to_lower_camel_case();
            let write = write(api, &field.ty, offset, &format!("value.{key}"));
            format!("      case {key:?}: if (value.{key} !== undefined) {{ {write} }} break;\n")
        });
        let unknown = format!("      default: m.refuse(`a {name} has no \\`${{key}}\\``);\n");
        let body = format!(
            "  for (const key in m.record(value)) {{\n    switch (key) {{\n{cases}{unknown}    }}\n  }}\n"
        );
        (format!("interface {name}Init {{\n{parts}}}"), body)
    };
    let head = format!("function write{name}(at: number, value: {name}Init): void");
    format!(
        "\n{}export {shape}\n\n{head} {{\n{body}}}\n",
        comment("", doc)
    )
}

/// A parameter's declaration, and what is passed for it.
fn parameter(
    api: &Api,
    Parameter {
        name,
        ty,
        passing,
        optional,
    }: &Parameter,
) -> (String, String) {
    let (name, own, size) = (name.to_lower_camel_case(), input(ty), api.layout(ty).0);
    let (declared, default, passed) = match (ty, passing) {
        (_, Passing::Slice) => {
            let pointer = match typed_array(ty) {
                Some(array) => format!("m.putArray({name}, {array})"),
                None => format!("m.putAll({name}, {size}, {})", codec("write", ty)),
            };
            (
                format!("ArrayLike<{own}>"),
                "[]",
                format!("{pointer}, {name}.length"),
            )
        }
        (Type::Text, _) => (own, "", format!("m.putText({name})")),
        (Type::Object { name: class, .. }, _) => (own, "", format!("m.pointerOf({name}, {class})")),
        (Type::Struct(it), _) => {
            let default = if is_tuple(api, it) {
                "[0, 0, 0, 0]"
            } else {
                "{}"
            };
            (
                own,
                default,
                format!("m.put({name}, {size}, {})", codec("write", ty)),
            )
        }
        _ if ty.is("f32") || ty.is("f64") => (own, "0", name.clone()),
        _ => (own, "0n", format!("{}({name})", codec("to", ty))),
    };
    (
        format!(
            "{name}: {declared}{}",
            if *optional {
                format!(" = {default}")
            } else {
                String::new()
            }
        ),
        passed,
    )
}

fn function(api: &Api, call: &Call) -> String {
    let (declared, mut passed): (Vec<_>, Vec<_>) =
        call.arguments().iter().map(|it| parameter(api, it)).unzip();
    if let Some(owner) = call.owner.as_ref().filter(|_| call.is_method) {
        passed.insert(0, format!("m.pointerOf(this, {owner})"));
    }
    let invoke = format!("m.wasm.{}({}", call.symbol(), each(passed, |it| it + ", "));
    let mut value = match &call.result {
        Some(ty) => {
            let (size, read) = (api.layout(ty).0, read(api, ty, 0));
            format!("call((failure, at) => {invoke}at, failure), {size}, (at) => {read})")
        }
        None => format!("call((failure) => {invoke}failure), 0, m.nothing)"),
    };
    if let Some(Type::Object { name, .. }) = &call.result {
        let object = if call.is_constructor() {
            "this".into()
        } else {
            format!("Object.create({name}.prototype)")
        };
        value = format!("m.own({object}, {value}, m.wasm.{})", symbol(name, "free"));
    }
    let (name, declared) = (call.name.to_lower_camel_case(), commas(declared));
    let signature = format!(
        "{name}({declared}): {}",
        call.result.as_ref().map_or("void".into(), output)
    );
    let (indent, head, body) = match &call.owner {
        Some(_) if call.is_constructor() => {
            ("  ", format!("constructor({declared})"), "super();\n    ")
        }
        Some(_) if call.is_method => ("  ", signature, "return "),
        Some(_) => ("  ", format!("static {signature}"), "return "),
        None => ("", format!("export function {signature}"), "return "),
    };
    format!(
        "\n{}{indent}{head} {{\n{indent}  {body}{value};\n{indent}}}\n",
        comment(indent, &call.doc)
    )
}
