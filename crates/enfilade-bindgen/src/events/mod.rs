//! Derives the other forms of events from the library's own types.
//!
//! The C ABI's flat struct and the command's JSON both hold each field of an event under its Rust
//! name, with nested structs flattened. [`released`] lists the exceptions.

pub mod flat;
pub mod json;
mod read;
mod released;

use anyhow::{Result, ensure};

pub use self::read::read;
use crate::text::commas;

/// The library's events.
pub struct Events {
    /// The fields of `Event` itself, which every kind has.
    common: Vec<Field>,
    kinds: Vec<Kind>,
    /// The enums that the fields hold.
    enums: Vec<Enum>,
}

/// A variant of `EventKind`.
struct Kind {
    name: String,
    summary: String,
    /// The variables that a pattern for the variant binds.
    bindings: Vec<String>,
    is_tuple: bool,
    fields: Vec<Field>,
}

/// One value in an event, however deep it is in nested structs.
struct Field {
    /// The variant or struct that declares it.
    parent: String,
    name: String,
    /// The expression that reads it, such as `contact.point`.
    path: String,
    summary: String,
    /// The name of its type, without any `Option`.
    ty: String,
    is_optional: bool,
}

/// An enum whose variants have no fields.
struct Enum {
    name: String,
    summary: String,
    is_non_exhaustive: bool,
    variants: Vec<Variant>,
}

struct Variant {
    name: String,
    summary: String,
}

impl Events {
    /// Each field, with the name of its kind.
    fn fields(&self) -> impl Iterator<Item = (&str, &Field)> {
        let common = self.common.iter().map(|field| ("Event", field));
        let own = self
            .kinds
            .iter()
            .flat_map(|kind| kind.fields.iter().map(|field| (kind.name.as_str(), field)));
        common.chain(own)
    }

    /// Refuses an exception that applies to no field, as happens after a rename.
    fn check_exceptions<T>(&self, exceptions: &[(&str, T)]) -> Result<()> {
        for (selector, _) in exceptions {
            let applies = self
                .fields()
                .any(|(kind, field)| field.selectors(kind).iter().any(|own| own == selector));
            ensure!(
                applies,
                "released.rs names `{selector}`, which no event has"
            );
        }
        Ok(())
    }
}

impl Kind {
    /// A pattern that matches the variant and binds what the `used` fields need. It names every
    /// field, so that the compiler refuses generated code that is out of date.
    fn pattern(&self, used: &[&Field]) -> String {
        let is_used = |binding: &str| {
            used.iter()
                .any(|field| field.path.split('.').next() == Some(binding))
        };
        let parts = commas(self.bindings.iter().map(|binding| {
            if is_used(binding) {
                binding.clone()
            } else if self.is_tuple {
                "_".to_owned()
            } else {
                format!("{binding}: _")
            }
        }));
        if self.bindings.is_empty() {
            format!("enfilade::EventKind::{}", self.name)
        } else if self.is_tuple {
            format!("enfilade::EventKind::{}({parts})", self.name)
        } else {
            format!("enfilade::EventKind::{} {{ {parts} }}", self.name)
        }
    }
}

impl Field {
    /// The ways in which [`released`] can name the field, the most specific first.
    fn selectors(&self, kind: &str) -> [String; 3] {
        [
            format!("{kind}.{}", self.path),
            format!("{}.{}", self.parent, self.name),
            format!("*.{}", self.name),
        ]
    }

    fn exception<'a, T>(&self, kind: &str, exceptions: &'a [(&str, T)]) -> Option<&'a T> {
        self.selectors(kind).iter().find_map(|own| {
            let (_, exception) = exceptions.iter().find(|(selector, _)| selector == own)?;
            Some(exception)
        })
    }
}

/// Refuses two values of one kind of event under the same name. `form` is where they would clash.
fn check_unique(kind: &str, names: &[&str], form: &str) -> Result<()> {
    for (index, name) in names.iter().enumerate() {
        ensure!(
            !names[..index].contains(name),
            "`{kind}` would have two values called `{name}` in {form}: rename the new field"
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests;
