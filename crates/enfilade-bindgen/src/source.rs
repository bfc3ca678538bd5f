//! Helpers for reading Rust source with `syn`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use syn::{Attribute, Expr, GenericArgument, Lit, PathArguments, Visibility};

use crate::model::Doc;

/// The top-level items of a file.
pub fn parse(path: &Path) -> Result<Vec<syn::Item>> {
    let context = || format!("in {}", path.display());
    let text = fs::read_to_string(path).with_context(context)?;
    Ok(syn::parse_file(&text).with_context(context)?.items)
}

pub fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

pub fn attribute<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attributes
        .iter()
        .find(|attribute| attribute.path().is_ident(name))
}

pub fn doc(attributes: &[Attribute]) -> Doc {
    let mut lines = Vec::new();
    for attribute in attributes {
        if attribute.path().is_ident("doc")
            && let Ok(pair) = attribute.meta.require_name_value()
            && let Expr::Lit(literal) = &pair.value
            && let Lit::Str(text) = &literal.lit
        {
            lines.push(text.value().trim().to_owned());
        }
    }
    Doc(lines)
}

/// The name of a type, and the first type in its angle brackets.
pub fn split_type(ty: &syn::Type) -> Result<(String, Option<&syn::Type>)> {
    let syn::Type::Path(path) = ty else {
        bail!("only named types can be passed to other languages")
    };
    let segment = path.path.segments.last().context("a path has a segment")?;
    let name = segment.ident.to_string();
    if let PathArguments::AngleBracketed(brackets) = &segment.arguments
        && let Some(GenericArgument::Type(inner)) = brackets.args.first()
    {
        return Ok((name, Some(inner)));
    }
    Ok((name, None))
}
