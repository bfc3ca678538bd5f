//! The `extern "C"` functions. Each checks its pointers, picks the dimensions, and makes its call under a guard.

use crate::model::{Api, Call, Kind, Parameter, Passing, Type, commas, each, symbol};

pub fn file(api: &Api) -> String {
    let items = each(&api.items, |item| match item.kind {
        Kind::Object { .. } => format!(
            "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn {}(object: *mut {}) {{
    // SAFETY: the header's rules for pointers.
    unsafe {{ edge::free(object) }}
}}
",
            symbol(&item.name, "free"),
            object(api, &item.name)
        ),
        _ => String::new(),
    });
    let layouts = each(&api.items, |item| {
        let name = &item.name;
        let mut offsets = api
            .offsets(name)
            .map(|(at, field)| format!("offset_of!({name}, {}) == {at}", field.name));
        let Some(last) = offsets.by_ref().last() else {
            return String::new();
        };
        format!(
            "    assert!({last} && size_of::<{name}>() == {});\n",
            api.layout(&Type::Struct(name.clone())).0
        )
    });
    format!(
        "
use std::ffi::c_char;

use crate::api::*;
use crate::edge;

/// The layouts that the TypeScript classes count on.
#[cfg(target_arch = \"wasm32\")]
const _: () = {{
    use std::mem::offset_of;
{layouts}}};
{items}{}",
        each(&api.calls, |call| function(api, call))
    )
}

fn object(api: &Api, name: &str) -> String {
    let is_generic = matches!(api.item(name).kind, Kind::Object { generic: true });
    format!("{}{name}", if is_generic { "Any" } else { "" })
}

fn spell(api: &Api, ty: &Type) -> String {
    match ty {
        Type::Scalar(scalar) => scalar.rust.into(),
        Type::Id(name) | Type::Enum(name) | Type::Struct(name) => name.clone(),
        Type::Maybe(inner) => format!("Maybe<{}>", spell(api, inner)),
        Type::List(inner) => format!("List<{}>", spell(api, inner)),
        Type::Text => "Text".into(),
        Type::Object { name, .. } => format!("*mut {}", object(api, name)),
    }
}

/// A parameter's declaration, and the expression that makes it safe.
fn parameter(
    api: &Api,
    Parameter {
        name,
        ty,
        passing,
        optional,
    }: &Parameter,
) -> (String, Option<String>) {
    let own = spell(api, ty);
    let (declared, made) = match (ty, passing) {
        (_, Passing::Slice) => (
            format!("*const {own}, {name}_count: usize"),
            format!("edge::slice({name:?}, {name}, {name}_count)?"),
        ),
        (Type::Text, _) => (
            "*const c_char".into(),
            format!("edge::text({name:?}, {name})?"),
        ),
        (Type::Object { .. }, Passing::Mutable) => {
            (own, format!("edge::object_mut({name:?}, {name})?"))
        }
        (Type::Object { .. }, _) => (own, format!("edge::object({name:?}, {name})?")),
        (_, Passing::Shared) => (
            format!("*const {own}"),
            format!("&edge::value({name:?}, {name}, {optional})?"),
        ),
        _ if ty.is("bool") => ("u8".into(), format!("{name} != 0")),
        _ => return (format!("{name}: {own}"), None),
    };
    (
        format!("{name}: {declared}"),
        Some(format!("let {name} = {made};")),
    )
}

fn function(api: &Api, call: &Call) -> String {
    let (mut declared, made): (Vec<_>, Vec<_>) =
        call.parameters.iter().map(|it| parameter(api, it)).unzip();
    let mut lines = Vec::new();
    if let Some(result) = &call.result {
        declared.push(format!("result: *mut {}", spell(api, result)));
        lines.push("let result = edge::result(result)?;".to_owned());
    }
    for (index, Parameter { name, ty, .. }) in call.parameters.iter().enumerate() {
        let twins = call.parameters[..index]
            .iter()
            .filter(|it| it.ty == *ty && matches!(ty, Type::Object { .. }));
        lines.extend(twins.map(|it| format!("edge::apart({name:?}, {name}, {})?;", it.name)));
    }
    lines.extend(made.into_iter().flatten());
    let outcome = dispatch(api, call);
    lines.push(match call.result {
        Some(Type::Object { .. }) => format!("result.write(edge::boxed({outcome}?));"),
        Some(_) => format!("result.write({outcome}?);"),
        None => format!("{outcome}?;"),
    });
    format!(
        "
#[unsafe(no_mangle)]
unsafe extern \"C\" fn {}({}, failure: *mut *mut Failure) -> Status {{
    // SAFETY: the header's rules for pointers.
    unsafe {{ edge::guard(failure, || {{
{}        Ok(())
    }}) }}
}}
",
        call.symbol(),
        commas(declared),
        each(lines, |line| format!("        {line}\n")),
    )
}

/// The call itself, in the dimensions of its objects.
fn dispatch(api: &Api, call: &Call) -> String {
    let path = match &call.owner {
        Some(_) if call.is_method => format!("{}.", call.parameters[0].name),
        Some(owner) => format!("{}::", object(api, owner)),
        None => String::new(),
    };
    let plain = format!(
        "{path}{}({})",
        call.name,
        commas(call.arguments().iter().map(|it| it.name.clone()))
    );
    let is_generic = |ty: &Type| matches!(ty, Type::Object { generic: true, .. });
    let generic: Vec<_> = call
        .parameters
        .iter()
        .filter(|it| is_generic(&it.ty))
        .map(|it| &it.name)
        .collect();
    let arm = |pattern: &dyn Fn(&str) -> String| match generic[..] {
        [one] => pattern(one),
        _ => format!("({})", commas(generic.iter().map(|name| pattern(name)))),
    };
    let mut arms = Vec::from(["Any::D2", "Any::D3"].map(|any| {
        let wrap = if call.result.as_ref().is_some_and(is_generic) {
            format!(".map({any})")
        } else {
            String::new()
        };
        format!("{} => {plain}{wrap}", arm(&|name| format!("{any}({name})")))
    }));
    match generic[..] {
        [] => return plain,
        [_] => {}
        [.., last] => arms.push(format!(
            "_ => Err(invalid({last:?}, \"has other dimensions than this world\"))"
        )),
    }
    format!("match {} {{ {} }}", arm(&str::to_owned), commas(arms))
}
