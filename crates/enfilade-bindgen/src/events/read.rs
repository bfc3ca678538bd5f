//! Reads `Event`, `EventKind` and the types that they hold from the library's source.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use syn::Attribute;

use super::{Enum, Events, Field, Kind, Variant, flat};
use crate::source;

/// Reads the events from the library's `src` folder.
pub fn read(folder: &Path) -> Result<Events> {
    from_items(&library_items(folder)?)
}

/// The items of every file under a folder. The stored formats are skipped, because they keep their
/// own copies of types under the same names.
pub(super) fn library_items(folder: &Path) -> Result<Vec<syn::Item>> {
    let mut items = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() && !path.ends_with("persist") {
            items.extend(library_items(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            items.extend(source::parse(&path)?);
        }
    }
    Ok(items)
}

pub(super) fn from_items(items: &[syn::Item]) -> Result<Events> {
    let mut reader = Reader {
        items,
        enums: Vec::new(),
    };
    let syn::Item::Struct(event) = reader.find("Event")? else {
        bail!("`Event` must be a struct")
    };
    let syn::Item::Enum(event_kind) = reader.find("EventKind")? else {
        bail!("`EventKind` must be an enum")
    };

    let mut common = Vec::new();
    for field in &event.fields {
        let name = field_name(field)?;
        // `repeat` only goes into an event's id, which bindings get from `event_ids`.
        if name != "kind" && name != "repeat" {
            common.extend(reader.flatten("Event", field, format!("event.{name}"))?);
        }
    }
    let mut kinds = Vec::new();
    for variant in &event_kind.variants {
        kinds.push(reader.kind(variant)?);
    }
    Ok(Events {
        common,
        kinds,
        enums: reader.enums,
    })
}

struct Reader<'a> {
    items: &'a [syn::Item],
    /// The enums that have been met so far.
    enums: Vec<Enum>,
}

impl<'a> Reader<'a> {
    /// The library's one public struct or enum of this name.
    fn find(&self, name: &str) -> Result<&'a syn::Item> {
        let mut matches = self.items.iter().filter(|item| match item {
            syn::Item::Struct(item) => item.ident == name && source::is_public(&item.vis),
            syn::Item::Enum(item) => item.ident == name && source::is_public(&item.vis),
            _ => false,
        });
        let item = matches
            .next()
            .with_context(|| format!("`{name}` is not a type that an event can hold"))?;
        ensure!(
            matches.next().is_none(),
            "the library has two public types called `{name}`"
        );
        Ok(item)
    }

    fn kind(&mut self, variant: &syn::Variant) -> Result<Kind> {
        let name = variant.ident.to_string();
        let mut bindings = Vec::new();
        let mut fields = Vec::new();
        for field in &variant.fields {
            let binding = field_name(field)?;
            let flattened = self.flatten(&name, field, binding.clone());
            fields.extend(flattened.with_context(|| format!("in `{name}.{binding}`"))?);
            bindings.push(binding);
        }
        Ok(Kind {
            name,
            summary: summary(&variant.attrs),
            bindings,
            is_tuple: matches!(variant.fields, syn::Fields::Unnamed(_)),
            fields,
        })
    }

    /// The values in a field: itself, or those of its own fields if it is a struct.
    fn flatten(&mut self, parent: &str, field: &syn::Field, path: String) -> Result<Vec<Field>> {
        let (ty, is_optional) = match source::split_type(&field.ty)? {
            (outer, Some(inner)) if outer == "Option" => (source::split_type(inner)?.0, true),
            (ty, _) => (ty, false),
        };
        if !flat::is_built_in(&ty) {
            match self.find(&ty)? {
                syn::Item::Enum(item) => self.add_enum(item)?,
                syn::Item::Struct(item) if !is_optional => return self.flatten_struct(item, &path),
                _ => bail!("an optional struct cannot be flattened: make its fields optional"),
            }
        }
        Ok(vec![Field {
            parent: parent.to_owned(),
            name: field_name(field)?,
            path,
            summary: summary(&field.attrs),
            ty,
            is_optional,
        }])
    }

    fn flatten_struct(&mut self, item: &syn::ItemStruct, path: &str) -> Result<Vec<Field>> {
        let parent = item.ident.to_string();
        let mut fields = Vec::new();
        for field in &item.fields {
            let name = field
                .ident
                .as_ref()
                .with_context(|| format!("`{parent}` needs named fields"))?;
            fields.extend(self.flatten(&parent, field, format!("{path}.{name}"))?);
        }
        Ok(fields)
    }

    fn add_enum(&mut self, item: &syn::ItemEnum) -> Result<()> {
        if self.enums.iter().any(|known| item.ident == known.name) {
            return Ok(());
        }
        let mut variants = Vec::new();
        for variant in &item.variants {
            ensure!(
                variant.fields.is_empty(),
                "`{}` must have only variants without fields",
                item.ident
            );
            variants.push(Variant {
                name: variant.ident.to_string(),
                summary: summary(&variant.attrs),
            });
        }
        self.enums.push(Enum {
            name: item.ident.to_string(),
            summary: summary(&item.attrs),
            is_non_exhaustive: source::attribute(&item.attrs, "non_exhaustive").is_some(),
            variants,
        });
        Ok(())
    }
}

/// A field's name. The field of a tuple variant is named after its type.
fn field_name(field: &syn::Field) -> Result<String> {
    match &field.ident {
        Some(name) => Ok(name.to_string()),
        None => Ok(source::split_type(&field.ty)?.0.to_snake_case()),
    }
}

/// The first paragraph of a doc comment, on one line.
fn summary(attributes: &[Attribute]) -> String {
    let mut lines = source::doc(attributes).0;
    if let Some(blank) = lines.iter().position(String::is_empty) {
        lines.truncate(blank);
    }
    lines.join(" ")
}
