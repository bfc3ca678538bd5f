//! Writes the `extern "C"` functions. Each checks its pointers, picks 2D or 3D, and makes its call
//! under a guard that turns errors and panics into a status.

use crate::model::{Api, Call, Item, ItemKind, Parameter, Passing, Type, symbol};
use crate::text::{commas, concat, prefixed};

pub fn file(api: &Api) -> String {
    let layouts = concat(&api.items, |item| layout_assertion(api, &item.name));
    let destructors = concat(api.objects(), |item| destructor(api, item));
    let functions = concat(&api.calls, |call| function(api, call));
    format!(
        "
use std::ffi::c_char;

use crate::api::*;
use crate::boundary;

/// The layouts that the TypeScript classes count on.
#[cfg(target_arch = \"wasm32\")]
const _: () = {{
    use std::mem::offset_of;
{layouts}}};
{destructors}{functions}"
    )
}

/// Has the compiler confirm a struct's size, and the offset of its last field.
fn layout_assertion(api: &Api, name: &str) -> String {
    let Some((offset, field)) = api.offsets(name).pop() else {
        return String::new();
    };
    let field = &field.name;
    let size = api.layout(&Type::Struct(name.to_owned())).size;
    format!(
        "    assert!(offset_of!({name}, {field}) == {offset} && size_of::<{name}>() == {size});\n"
    )
}

fn destructor(api: &Api, item: &Item) -> String {
    let symbol = symbol(&item.name, "free");
    let ty = object_type(api, &item.name);
    format!(
        "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn {symbol}(object: *mut {ty}) {{
    // SAFETY: the header's rules for pointers.
    unsafe {{ boundary::free(object) }}
}}
"
    )
}

/// The Rust type behind an object's pointer.
fn object_type(api: &Api, name: &str) -> String {
    match api.item(name).kind {
        ItemKind::Object { generic: true } => format!("Any{name}"),
        _ => name.to_owned(),
    }
}

fn type_name(api: &Api, ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.rust.into(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) => name.clone(),
        Type::Maybe(inner) => format!("Maybe<{}>", type_name(api, inner)),
        Type::List(inner) => format!("List<{}>", type_name(api, inner)),
        Type::Text => "Text".into(),
        Type::Object { name, .. } => format!("*mut {}", object_type(api, name)),
    }
}

fn declaration(api: &Api, parameter: &Parameter) -> String {
    let name = &parameter.name;
    let ty = type_name(api, &parameter.ty);
    match (&parameter.ty, parameter.passing) {
        (_, Passing::Slice) => format!("{name}: *const {ty}, {name}_count: usize"),
        (Type::Text, _) => format!("{name}: *const c_char"),
        (Type::Object { .. }, _) => format!("{name}: {ty}"),
        (_, Passing::Shared) => format!("{name}: *const {ty}"),
        // A caller can pass any byte, but a Rust `bool` must be 0 or 1.
        _ if parameter.ty.is_scalar("bool") => format!("{name}: u8"),
        _ => format!("{name}: {ty}"),
    }
}

/// The expression that checks a raw argument and makes it a safe value, if it needs one.
fn checked_value(parameter: &Parameter) -> Option<String> {
    let Parameter {
        name,
        ty,
        passing,
        optional,
    } = parameter;
    Some(match (ty, passing) {
        (_, Passing::Slice) => format!("boundary::slice({name:?}, {name}, {name}_count)?"),
        (Type::Text, _) => format!("boundary::text({name:?}, {name})?"),
        (Type::Object { .. }, Passing::Mutable) => {
            format!("boundary::object_mut({name:?}, {name})?")
        }
        (Type::Object { .. }, _) => format!("boundary::object({name:?}, {name})?"),
        (_, Passing::Shared) => format!("&boundary::value({name:?}, {name}, {optional})?"),
        _ if ty.is_scalar("bool") => format!("{name} != 0"),
        _ => return None,
    })
}

/// The statements that refuse one object given as two arguments.
fn alias_checks(call: &Call) -> Vec<String> {
    let mut checks = Vec::new();
    for (index, Parameter { name, ty, .. }) in call.parameters.iter().enumerate() {
        for earlier in &call.parameters[..index] {
            if ty.is_object() && earlier.ty == *ty {
                checks.push(format!(
                    "boundary::distinct({name:?}, {name}, {})?;",
                    earlier.name
                ));
            }
        }
    }
    checks
}

fn function(api: &Api, call: &Call) -> String {
    let mut declarations: Vec<String> = call
        .parameters
        .iter()
        .map(|parameter| declaration(api, parameter))
        .collect();
    let mut statements = Vec::new();
    if let Some(result) = &call.result {
        declarations.push(format!("result: *mut {}", type_name(api, result)));
        statements.push("let result = boundary::result(result)?;".to_owned());
    }
    statements.extend(alias_checks(call));
    for parameter in &call.parameters {
        if let Some(value) = checked_value(parameter) {
            statements.push(format!("let {} = {value};", parameter.name));
        }
    }
    let outcome = dispatch(api, call);
    statements.push(match call.result {
        Some(Type::Object { .. }) => format!("result.write(boundary::boxed({outcome}?));"),
        Some(_) => format!("result.write({outcome}?);"),
        None => format!("{outcome}?;"),
    });

    let symbol = call.symbol();
    let declarations = commas(declarations);
    let body = prefixed("        ", &statements);
    format!(
        "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn {symbol}({declarations}, failure: *mut *mut Failure) -> Status {{
    // SAFETY: the header's rules for pointers.
    unsafe {{ boundary::guard(failure, || {{
{body}        Ok(())
    }}) }}
}}
"
    )
}

/// The expression that makes the call, in 2D or 3D as its objects are.
fn dispatch(api: &Api, call: &Call) -> String {
    let prefix = match &call.owner {
        Some(_) if call.is_method => format!("{}.", call.parameters[0].name),
        Some(owner) => format!("{}::", object_type(api, owner)),
        None => String::new(),
    };
    let arguments = commas(
        call.arguments()
            .iter()
            .map(|argument| argument.name.clone()),
    );
    let invocation = format!("{prefix}{}({arguments})", call.name);

    let generic = call
        .parameters
        .iter()
        .filter(|parameter| parameter.ty.is_generic_object());
    let objects: Vec<String> = generic.map(|parameter| parameter.name.clone()).collect();
    if objects.is_empty() {
        return invocation;
    }

    let mut arms = Vec::new();
    for variant in ["Any::D2", "Any::D3"] {
        let patterns: Vec<String> = objects
            .iter()
            .map(|name| format!("{variant}({name})"))
            .collect();
        let mut arm = format!("{} => {invocation}", tuple(&patterns));
        if call.result.as_ref().is_some_and(Type::is_generic_object) {
            arm += &format!(".map({variant})");
        }
        arms.push(arm);
    }
    if let [_, .., last] = &objects[..] {
        arms.push(format!(
            "_ => Err(invalid({last:?}, \"has other dimensions than this world\"))"
        ));
    }
    format!("match {} {{ {} }}", tuple(&objects), commas(arms))
}

/// A tuple of the parts, or the only part by itself.
fn tuple(parts: &[String]) -> String {
    match parts {
        [only] => only.clone(),
        _ => format!("({})", parts.join(", ")),
    }
}
