//! Writes TypeScript over the WebAssembly build: a type with a reader or a writer for each struct,
//! and a method for each call. In the generated code, `m` is the hand-written `memory.ts`.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use crate::model::{Api, Call, Doc, Item, ItemKind, Parameter, Passing, Type, Variant, symbol};
use crate::text::{block_comment, commas, concat};

pub fn file(api: &Api) -> String {
    let inputs = api.inputs();
    let outputs = api.outputs();
    let mut items = String::new();
    for item in &api.items {
        match &item.kind {
            ItemKind::Id => items += &id_type(item),
            ItemKind::Enum(variants) => items += &string_union(item, variants),
            ItemKind::Struct(_) => {
                let ty = Type::Struct(item.name.clone());
                if outputs.contains(&ty) {
                    items += &reader(api, item);
                }
                if inputs.contains(&ty) {
                    items += &writer(api, item);
                }
            }
            ItemKind::Object { .. } => items += &class(api, item),
        }
    }
    let functions = concat(api.calls_of(None), |call| function(api, call));
    format!(
        "
import * as m from \"./memory.js\";

const call = m.caller((at) => new m.EnfiladeError(readFailure(at)));
{items}{functions}"
    )
}

fn comment(indent: &str, doc: &Doc) -> String {
    let lines = doc.lines(|code| format!("`{}`", code.to_lower_camel_case()));
    block_comment(indent, &lines)
}

/// Whether a struct is an array of numbers in JavaScript. Those whose fields are single letters
/// are.
fn is_tuple(api: &Api, name: &str) -> bool {
    api.fields(name).iter().all(|field| field.name.len() == 1)
}

/// The typed array that holds a list of a type. Tags have none, as callers can give them as names.
fn typed_array(ty: &Type) -> Option<&'static str> {
    match ty {
        Type::Scalar(scalar) => Some(scalar.typed_array),
        Type::Id(name) if name != "Tag" => Some("BigUint64Array"),
        _ => None,
    }
}

/// The type that callers read.
fn output_type(ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.typescript.into(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) | Type::Object { name, .. } => {
            name.clone()
        }
        Type::Maybe(inner) => format!("{} | undefined", output_type(inner)),
        Type::List(inner) => match typed_array(inner) {
            Some(array) => array.into(),
            None => format!("{}[]", output_type(inner)),
        },
        Type::Text => "string".into(),
    }
}

/// The type that callers pass.
fn input_type(ty: &Type) -> String {
    match ty {
        Type::Id(name) if name == "Tag" => "Tag | string".into(),
        Type::Struct(name) => format!("{name}Init"),
        Type::Maybe(inner) => input_type(inner),
        _ if ty.is_scalar("u64") => "bigint | number".into(),
        _ => output_type(ty),
    }
}

/// The name of the function that does `verb` for a type: "read", "write", or "to" for converting.
fn codec(verb: &str, ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => format!("m.{verb}{}", scalar.rust.to_upper_camel_case()),
        Type::Id(name) if name == "Tag" && verb != "read" => format!("m.{verb}Tag"),
        Type::Id(_) => format!("m.{verb}U64"),
        Type::Text => format!("m.{verb}Text"),
        _ => format!("{verb}{}", output_type(ty)),
    }
}

/// The name of the array that holds an enum's strings.
fn variant_array(name: &str) -> String {
    format!("{}s", name.to_lower_camel_case())
}

/// The expression that reads a value at an offset from the address `at`.
fn read(api: &Api, ty: &Type, offset: usize) -> String {
    let at = if offset == 0 {
        "at".into()
    } else {
        format!("at + {offset}")
    };
    match ty {
        Type::Maybe(inner) => {
            let value = read(api, inner, offset + api.layout(ty).align);
            format!("m.readBool({at}) ? {value} : undefined")
        }
        Type::List(inner) => match typed_array(inner) {
            // Floats are draw data, which is too large to copy.
            Some(array) if inner.is_scalar("f32") => format!("m.view({at}, {array})"),
            Some(array) => format!("m.view({at}, {array}).slice()"),
            None => {
                let size = api.layout(inner).size;
                format!("m.readAll({at}, {size}, {})", codec("read", inner))
            }
        },
        Type::Enum(name) => format!("{}[m.readU8({at})]", variant_array(name)),
        Type::Object { .. } => format!("m.readU32({at})"),
        _ => format!("{}({at})", codec("read", ty)),
    }
}

/// The statements that write a value at an offset from the address `at`.
fn write(api: &Api, ty: &Type, offset: usize, value: &str) -> String {
    let at = format!("at + {offset}");
    match ty {
        Type::Maybe(inner) => {
            let write_value = write(api, inner, offset + api.layout(ty).align, value);
            format!("m.writeBool({at}, true); {write_value}")
        }
        Type::Enum(name) => format!("m.writeChoice({at}, {}, {value});", variant_array(name)),
        _ => format!("{}({at}, {value});", codec("write", ty)),
    }
}

/// A `bigint` with a brand, so that the type checker tells one kind of handle from another.
fn id_type(item: &Item) -> String {
    let name = &item.name;
    let doc = comment("", &item.doc);
    format!("\n{doc}export type {name} = bigint & {{ readonly of?: {name:?} }};\n")
}

fn string_union(item: &Item, variants: &[Variant]) -> String {
    let mut doc = item.doc.clone();
    let mut strings = Vec::new();
    for variant in variants {
        let string = format!("{:?}", variant.name.to_snake_case());
        doc.0
            .push(format!("- {string}: {}", variant.doc.0.join(" ")));
        strings.push(string);
    }
    let name = &item.name;
    let doc = comment("", &doc);
    let array = variant_array(name);
    let strings = commas(strings);
    format!(
        "\nconst {array} = [{strings}] as const;\n{doc}export type {name} = (typeof {array})[number];\n"
    )
}

/// The type of a struct that callers read, and the function that reads it.
fn reader(api: &Api, item: &Item) -> String {
    let name = &item.name;
    let declaration;
    let value;
    if is_tuple(api, name) {
        let members = commas(
            api.fields(name)
                .iter()
                .map(|field| format!("{}: number", field.name)),
        );
        let values = commas(
            api.offsets(name)
                .iter()
                .map(|(offset, field)| read(api, &field.ty, *offset)),
        );
        declaration = format!("type {name} = [{members}];");
        value = format!("[{values}]");
    } else {
        let mut members = String::new();
        let mut values = String::new();
        for (offset, field) in api.offsets(name) {
            let key = field.name.to_lower_camel_case();
            members += &comment("  ", &field.doc);
            members += &format!("  {key}: {};\n", output_type(&field.ty));
            values += &format!("    {key}: {},\n", read(api, &field.ty, offset));
        }
        declaration = format!("interface {name} {{\n{members}}}");
        value = format!("{{\n{values}  }}");
    }
    let doc = comment("", &item.doc);
    format!(
        "
{doc}export {declaration}

function read{name}(at: number): {name} {{
  return {value};
}}
"
    )
}

/// The type of a struct that callers pass, and the function that writes it.
fn writer(api: &Api, item: &Item) -> String {
    let name = &item.name;
    let declaration;
    let body;
    if is_tuple(api, name) {
        declaration = format!("type {name}Init = ArrayLike<number>;");
        body = write_tuple(api, name);
    } else {
        let members = concat(api.fields(name), |field| {
            let doc = comment("  ", &field.doc);
            let key = field.name.to_lower_camel_case();
            format!("{doc}  {key}?: {} | undefined;\n", input_type(&field.ty))
        });
        declaration = format!("interface {name}Init {{\n{members}}}");
        body = write_object(api, name);
    }
    let doc = comment("", &item.doc);
    format!(
        "
{doc}export {declaration}

function write{name}(at: number, value: {name}Init): void {{
{body}}}
"
    )
}

fn write_tuple(api: &Api, name: &str) -> String {
    let mut body = String::new();
    for (index, (offset, field)) in api.offsets(name).into_iter().enumerate() {
        let mut value = format!("value[{index}]");
        // A 2D game leaves z out.
        if name == "Vec3" && field.name == "z" {
            value += " ?? 0";
        }
        body += &format!("  {}\n", write(api, &field.ty, offset, &value));
    }
    body
}

/// Loops over the caller's keys, so that a misspelt one is refused.
fn write_object(api: &Api, name: &str) -> String {
    let cases = concat(api.offsets(name), |(offset, field)| {
        let key = field.name.to_lower_camel_case();
        let write = write(api, &field.ty, offset, &format!("value.{key}"));
        format!("      case {key:?}: if (value.{key} !== undefined) {{ {write} }} break;\n")
    });
    format!(
        "  for (const key in m.record(value)) {{
    switch (key) {{
{cases}      default: m.refuse(`a {name} has no \\`${{key}}\\``);
    }}
  }}
"
    )
}

fn class(api: &Api, item: &Item) -> String {
    let name = &item.name;
    let mut members = String::new();
    if !api.calls_of(Some(name)).any(Call::is_constructor) {
        members += "\n  private constructor() {\n    super();\n  }\n";
    }
    members += &concat(api.calls_of(Some(name)), |call| function(api, call));
    let doc = comment("", &item.doc);
    format!("\n{doc}export class {name} extends m.Resource {{{members}}}\n")
}

fn is_float(ty: &Type) -> bool {
    ty.is_scalar("f32") || ty.is_scalar("f64")
}

/// A parameter as callers see it. An optional one defaults to zero or empty.
fn declaration(api: &Api, parameter: &Parameter) -> String {
    let name = parameter.name.to_lower_camel_case();
    let mut ty = input_type(&parameter.ty);
    if parameter.passing == Passing::Slice {
        ty = format!("ArrayLike<{ty}>");
    }
    if !parameter.optional {
        return format!("{name}: {ty}");
    }
    let default = match &parameter.ty {
        _ if parameter.passing == Passing::Slice => "[]",
        Type::Struct(name) if is_tuple(api, name) => "[0, 0, 0, 0]",
        Type::Struct(_) => "{}",
        ty if is_float(ty) => "0",
        _ => "0n",
    };
    format!("{name}: {ty} = {default}")
}

/// What is passed to WebAssembly for a parameter.
fn argument(api: &Api, parameter: &Parameter) -> String {
    let name = parameter.name.to_lower_camel_case();
    let ty = &parameter.ty;
    let size = api.layout(ty).size;
    match (ty, parameter.passing) {
        (_, Passing::Slice) => match typed_array(ty) {
            Some(array) => format!("m.putArray({name}, {array}), {name}.length"),
            None => format!(
                "m.putAll({name}, {size}, {}), {name}.length",
                codec("write", ty)
            ),
        },
        (Type::Text, _) => format!("m.putText({name})"),
        (Type::Object { name: class, .. }, _) => format!("m.pointerOf({name}, {class})"),
        (Type::Struct(_), _) => format!("m.put({name}, {size}, {})", codec("write", ty)),
        _ if is_float(ty) => name,
        _ => format!("{}({name})", codec("to", ty)),
    }
}

/// The expression that makes a call and gives its result.
fn invocation(api: &Api, call: &Call) -> String {
    let mut arguments = Vec::new();
    if call.is_method
        && let Some(owner) = &call.owner
    {
        arguments.push(format!("m.pointerOf(this, {owner})"));
    }
    arguments.extend(
        call.arguments()
            .iter()
            .map(|parameter| argument(api, parameter)),
    );
    if call.result.is_some() {
        arguments.push("at".into());
    }
    arguments.push("failure".into());
    let export = format!("m.wasm.{}({})", call.symbol(), commas(arguments));

    let Some(result) = &call.result else {
        return format!("call((failure) => {export}, 0, m.nothing)");
    };
    let size = api.layout(result).size;
    let read = read(api, result, 0);
    let value = format!("call((failure, at) => {export}, {size}, (at) => {read})");

    let Type::Object { name, .. } = result else {
        return value;
    };
    let object = if call.is_constructor() {
        "this".into()
    } else {
        format!("Object.create({name}.prototype)")
    };
    format!("m.own({object}, {value}, m.wasm.{})", symbol(name, "free"))
}

fn function(api: &Api, call: &Call) -> String {
    let name = call.name.to_lower_camel_case();
    let parameters = commas(
        call.arguments()
            .iter()
            .map(|parameter| declaration(api, parameter)),
    );
    let result = call.result.as_ref().map_or("void".into(), output_type);
    let signature = format!("{name}({parameters}): {result}");
    let value = invocation(api, call);

    if call.owner.is_none() {
        let doc = comment("", &call.doc);
        return format!("\n{doc}export function {signature} {{\n  return {value};\n}}\n");
    }
    let doc = comment("  ", &call.doc);
    if call.is_constructor() {
        return format!(
            "\n{doc}  constructor({parameters}) {{\n    super();\n    {value};\n  }}\n"
        );
    }
    let modifier = if call.is_method { "" } else { "static " };
    format!("\n{doc}  {modifier}{signature} {{\n    return {value};\n  }}\n")
}
