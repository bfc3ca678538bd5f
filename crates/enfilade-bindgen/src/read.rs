//! Reads the interface from its Rust source, by the rules at the top of its `mod.rs`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use syn::{
    Attribute, Expr, FnArg, GenericArgument, Lit, Pat, PathArguments, ReceiverKind, Visibility,
};

use crate::model::{Api, Call, Doc, Field, Item, Kind, Parameter, Passing, SCALARS, Type};

pub fn api(folder: &Path) -> Result<Api> {
    let parse = |module: &str| -> Result<Vec<syn::Item>> {
        let text = std::fs::read_to_string(folder.join(module).with_extension("rs"))?;
        Ok(syn::parse_file(&text)
            .with_context(|| format!("in {module}.rs"))?
            .items)
    };
    let mut source = Vec::new();
    for item in parse("mod")? {
        if let syn::Item::Mod(module) = item {
            source.extend(parse(&module.ident.to_string())?);
        }
    }
    let mut api = Api {
        items: source.iter().filter_map(declaration).collect(),
        calls: Vec::new(),
    };
    for item in &source {
        match item {
            syn::Item::Struct(it) if repr(&it.attrs).as_deref() == Some("C") => {
                let field = |field: &syn::Field| {
                    let name = field
                        .ident
                        .as_ref()
                        .context("a field needs a name")?
                        .to_string();
                    Ok(Field {
                        doc: doc(&field.attrs),
                        name,
                        ty: type_of(&api, &field.ty)?,
                    })
                };
                let fields: Result<_> = it.fields.iter().map(field).collect();
                let item = api
                    .items
                    .iter_mut()
                    .find(|item| it.ident == item.name)
                    .context("it must be `pub`")?;
                item.kind = Kind::Struct(fields.with_context(|| format!("in {}", it.ident))?);
            }
            syn::Item::Fn(it) if is_public(&it.vis) => {
                api.calls.push(call(&api, None, &it.attrs, &it.sig)?)
            }
            syn::Item::Impl(block) if block.trait_.is_none() => {
                for item in &block.items {
                    if let syn::ImplItem::Fn(it) = item
                        && is_public(&it.vis)
                    {
                        api.calls
                            .push(call(&api, Some(&block.self_ty), &it.attrs, &it.sig)?);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(api)
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn repr(attributes: &[Attribute]) -> Option<String> {
    let repr = attributes
        .iter()
        .find(|attribute| attribute.path().is_ident("repr"))?;
    Some(repr.parse_args::<syn::Ident>().ok()?.to_string())
}

fn doc(attributes: &[Attribute]) -> Doc {
    let line = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
        Expr::Lit(syn::ExprLit {
            lit: Lit::Str(text),
            ..
        }) => Some(text.value().trim().to_owned()),
        _ => None,
    };
    Doc(attributes.iter().filter_map(line).collect())
}

/// A struct is given its fields later, once every name is known.
fn declaration(item: &syn::Item) -> Option<Item> {
    let (attributes, name, kind) = match item {
        syn::Item::Enum(it) if is_public(&it.vis) => {
            let variants = it
                .variants
                .iter()
                .map(|variant| (doc(&variant.attrs), variant.ident.to_string()));
            (&it.attrs, &it.ident, Kind::Enum(variants.collect()))
        }
        syn::Item::Struct(it) if is_public(&it.vis) => match repr(&it.attrs).as_deref() {
            Some("C") => (&it.attrs, &it.ident, Kind::Struct(Vec::new())),
            Some(_) => (&it.attrs, &it.ident, Kind::Id),
            None => (
                &it.attrs,
                &it.ident,
                Kind::Object {
                    generic: !it.generics.params.is_empty(),
                },
            ),
        },
        _ => return None,
    };
    Some(Item {
        doc: doc(attributes),
        name: name.to_string(),
        kind,
    })
}

/// The name of a type, and what is in its angle brackets.
fn split(ty: &syn::Type) -> Result<(String, Option<&syn::Type>)> {
    let syn::Type::Path(path) = ty else {
        bail!("only named types can cross")
    };
    let segment = path.path.segments.last().context("a path has a segment")?;
    let inner = match &segment.arguments {
        PathArguments::AngleBracketed(brackets) => brackets.args.first(),
        _ => None,
    };
    Ok((
        segment.ident.to_string(),
        if let Some(GenericArgument::Type(inner)) = inner {
            Some(inner)
        } else {
            None
        },
    ))
}

fn type_of(api: &Api, ty: &syn::Type) -> Result<Type> {
    let (name, inner) = split(ty)?;
    if let Some(scalar) = SCALARS.iter().find(|scalar| scalar.rust == name) {
        return Ok(Type::Scalar(scalar));
    }
    Ok(match (name.as_str(), inner) {
        ("Maybe", Some(inner)) => Type::Maybe(type_of(api, inner)?.into()),
        ("List", Some(inner)) => Type::List(type_of(api, inner)?.into()),
        ("Text" | "str", _) => Type::Text,
        _ => {
            let name = name.trim_start_matches("Any").to_owned();
            match api
                .items
                .iter()
                .find(|item| item.name == name)
                .map(|item| &item.kind)
            {
                Some(Kind::Id) => Type::Id(name),
                Some(Kind::Enum(_)) => Type::Enum(name),
                Some(Kind::Struct(_)) => Type::Struct(name),
                Some(Kind::Object { .. }) => Type::Object {
                    name,
                    generic: inner.is_some(),
                },
                None => bail!("`{name}` is not a type of the interface"),
            }
        }
    })
}

fn parameter(api: &Api, name: String, ty: &syn::Type) -> Result<Parameter> {
    if let Ok((wrapper, Some(inner))) = split(ty)
        && wrapper == "Optional"
    {
        return Ok(Parameter {
            optional: true,
            ..parameter(api, name, inner)?
        });
    }
    let (ty, passing) = match ty {
        syn::Type::Reference(reference) => match &*reference.elem {
            syn::Type::Slice(slice) => (&*slice.elem, Passing::Slice),
            ty => (
                ty,
                if reference.mutability.is_some() {
                    Passing::Mutable
                } else {
                    Passing::Shared
                },
            ),
        },
        ty => (ty, Passing::Value),
    };
    Ok(Parameter {
        name,
        ty: type_of(api, ty)?,
        passing,
        optional: false,
    })
}

fn call(
    api: &Api,
    owner: Option<&syn::Type>,
    attributes: &[Attribute],
    signature: &syn::Signature,
) -> Result<Call> {
    let (name, owner) = (
        signature.ident.to_string(),
        owner.map(|ty| type_of(api, ty)).transpose()?,
    );
    let input = |input: &FnArg| match (input, &owner) {
        (FnArg::Receiver(receiver), Some(ty @ Type::Object { name, .. })) => {
            let changes = matches!(receiver.kind, ReceiverKind::Reference(_, _, Some(_)));
            let passing = if changes {
                Passing::Mutable
            } else {
                Passing::Shared
            };
            Ok(Parameter {
                name: name.to_snake_case(),
                ty: ty.clone(),
                passing,
                optional: false,
            })
        }
        (FnArg::Typed(typed), _) => match &*typed.pat {
            Pat::Ident(name) => parameter(api, name.ident.to_string(), &typed.ty),
            _ => bail!("a parameter needs a plain name"),
        },
        _ => bail!("only an object can have methods"),
    };
    let place = || format!("in `{name}`");
    let syn::ReturnType::Type(_, result) = &signature.output else {
        bail!("`{name}` must give a `Result`")
    };
    Ok(Call {
        doc: doc(attributes),
        is_method: signature.receiver().is_some(),
        parameters: signature
            .inputs
            .iter()
            .map(input)
            .collect::<Result<_>>()
            .with_context(place)?,
        result: split(result)?
            .1
            .map(|ty| type_of(api, ty))
            .transpose()
            .with_context(place)?,
        owner: if let Some(Type::Object { name, .. }) = owner {
            Some(name)
        } else {
            None
        },
        name,
    })
}
