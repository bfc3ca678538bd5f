//! Reads the C ABI from its Rust source, by the rules at the top of its `mod.rs`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use heck::ToSnakeCase;
use syn::{Attribute, FnArg, Pat, ReceiverKind};

use crate::model::{Api, Call, Field, Item, ItemKind, Parameter, Passing, SCALARS, Type, Variant};
use crate::source::{self, doc, is_public, split_type};

pub fn api(folder: &Path) -> Result<Api> {
    let mut items = Vec::new();
    for item in source::parse(&folder.join("mod.rs"))? {
        if let syn::Item::Mod(module) = item {
            items.extend(source::parse(&folder.join(format!("{}.rs", module.ident)))?);
        }
    }
    // Fields and calls are read in a second pass, once the name of every type is known.
    let mut api = Api {
        items: items.iter().filter_map(declaration).collect(),
        calls: Vec::new(),
    };
    for item in &items {
        match item {
            syn::Item::Struct(item) if repr(&item.attrs).as_deref() == Some("C") => {
                add_fields(&mut api, item).with_context(|| format!("in {}", item.ident))?;
            }
            syn::Item::Fn(function) if is_public(&function.vis) => {
                add_call(&mut api, None, &function.attrs, &function.sig)?;
            }
            syn::Item::Impl(block) if block.trait_.is_none() => {
                for item in &block.items {
                    if let syn::ImplItem::Fn(function) = item
                        && is_public(&function.vis)
                    {
                        add_call(
                            &mut api,
                            Some(&block.self_ty),
                            &function.attrs,
                            &function.sig,
                        )?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(api)
}

fn repr(attributes: &[Attribute]) -> Option<String> {
    let repr: syn::Ident = source::attribute(attributes, "repr")?.parse_args().ok()?;
    Some(repr.to_string())
}

/// The item for a public type. A struct has no fields yet.
fn declaration(item: &syn::Item) -> Option<Item> {
    match item {
        syn::Item::Enum(item) if is_public(&item.vis) => {
            let variants = item.variants.iter().map(|variant| Variant {
                doc: doc(&variant.attrs),
                name: variant.ident.to_string(),
            });
            Some(Item {
                doc: doc(&item.attrs),
                name: item.ident.to_string(),
                kind: ItemKind::Enum(variants.collect()),
            })
        }
        syn::Item::Struct(item) if is_public(&item.vis) => {
            let kind = match repr(&item.attrs).as_deref() {
                Some("C") => ItemKind::Struct(Vec::new()),
                Some(_) => ItemKind::Id,
                None => ItemKind::Object {
                    generic: !item.generics.params.is_empty(),
                },
            };
            Some(Item {
                doc: doc(&item.attrs),
                name: item.ident.to_string(),
                kind,
            })
        }
        _ => None,
    }
}

fn add_fields(api: &mut Api, source: &syn::ItemStruct) -> Result<()> {
    let mut fields = Vec::new();
    for field in &source.fields {
        let name = field.ident.as_ref().context("a field needs a name")?;
        fields.push(Field {
            doc: doc(&field.attrs),
            name: name.to_string(),
            ty: type_of(api, &field.ty)?,
        });
    }
    let item = api.items.iter_mut().find(|item| source.ident == item.name);
    item.context("it must be `pub`")?.kind = ItemKind::Struct(fields);
    Ok(())
}

fn type_of(api: &Api, ty: &syn::Type) -> Result<Type> {
    let (name, inner) = split_type(ty)?;
    if let Some(scalar) = SCALARS.iter().find(|scalar| scalar.rust == name) {
        return Ok(Type::Scalar(scalar));
    }
    match (name.as_str(), inner) {
        ("Maybe", Some(inner)) => return Ok(Type::Maybe(type_of(api, inner)?.into())),
        ("List", Some(inner)) => return Ok(Type::List(type_of(api, inner)?.into())),
        ("Text" | "str", _) => return Ok(Type::Text),
        _ => {}
    }
    let name = name.trim_start_matches("Any").to_owned();
    let Some(item) = api.items.iter().find(|item| item.name == name) else {
        bail!("`{name}` is not a type of the C ABI")
    };
    Ok(match item.kind {
        ItemKind::Id => Type::Id(name),
        ItemKind::Enum(_) => Type::Enum(name),
        ItemKind::Struct(_) => Type::Struct(name),
        ItemKind::Object { .. } => Type::Object {
            name,
            generic: inner.is_some(),
        },
    })
}

fn add_call(
    api: &mut Api,
    owner: Option<&syn::Type>,
    attributes: &[Attribute],
    signature: &syn::Signature,
) -> Result<()> {
    let call = call(api, owner, attributes, signature);
    api.calls
        .push(call.with_context(|| format!("in `{}`", signature.ident))?);
    Ok(())
}

fn call(
    api: &Api,
    owner: Option<&syn::Type>,
    attributes: &[Attribute],
    signature: &syn::Signature,
) -> Result<Call> {
    let owner = owner.map(|ty| type_of(api, ty)).transpose()?;
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        parameters.push(match input {
            FnArg::Receiver(receiver) => self_parameter(receiver, owner.as_ref())?,
            FnArg::Typed(typed) => match &*typed.pat {
                Pat::Ident(name) => parameter(api, name.ident.to_string(), &typed.ty)?,
                _ => bail!("a parameter needs a plain name"),
            },
        });
    }
    let syn::ReturnType::Type(_, result) = &signature.output else {
        bail!("a call must return a `Result`")
    };
    let (_, result) = split_type(result)?;
    Ok(Call {
        doc: doc(attributes),
        owner: match owner {
            Some(Type::Object { name, .. }) => Some(name),
            _ => None,
        },
        name: signature.ident.to_string(),
        is_method: signature.receiver().is_some(),
        parameters,
        result: result.map(|ty| type_of(api, ty)).transpose()?,
    })
}

fn self_parameter(receiver: &syn::Receiver, owner: Option<&Type>) -> Result<Parameter> {
    let Some(ty @ Type::Object { name, .. }) = owner else {
        bail!("only an object can have methods")
    };
    let passing = match receiver.kind {
        ReceiverKind::Reference(_, _, Some(_)) => Passing::Mutable,
        _ => Passing::Shared,
    };
    Ok(Parameter {
        name: name.to_snake_case(),
        ty: ty.clone(),
        passing,
        optional: false,
    })
}

fn parameter(api: &Api, name: String, ty: &syn::Type) -> Result<Parameter> {
    if let Ok((wrapper, Some(inner))) = split_type(ty)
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
            ty if reference.mutability.is_some() => (ty, Passing::Mutable),
            ty => (ty, Passing::Shared),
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
