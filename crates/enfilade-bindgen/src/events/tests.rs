//! Changes to the library's events, made in memory, and what is generated from them.

use std::path::Path;

use super::{Events, flat, json, read};

/// The library's events, with one more variant.
fn events_with(variant: &str) -> anyhow::Result<Events> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../enfilade/src");
    let mut items = read::library_items(&folder).unwrap();
    for item in &mut items {
        if let syn::Item::Enum(item) = item
            && item.ident == "EventKind"
        {
            item.variants.push(syn::parse_str(variant).unwrap());
        }
    }
    read::from_items(&items)
}

#[test]
fn a_new_kind_and_its_fields_reach_both_forms() {
    let events = events_with(
        "/// A shield took a hit.
        ShieldTest { contact: Contact<N>, #[doc = \"What is left.\"] charge_test: Option<f32>, user: u64 }",
    )
    .unwrap();

    let flat = flat::file(&events).unwrap();
    assert!(flat.contains("    ShieldTest,\n}"), "it is numbered last");
    assert!(flat.contains("/// A shield took a hit. It sets `target`, "));
    assert!(flat.contains("    /// What is left.\n    pub charge_test: Maybe<f32>,\n}"));
    assert!(flat.contains("flat.charge_test = charge_test.into();"));

    let json = json::file(&events).unwrap();
    assert!(json.contains("ShieldTest { .. } => \"shield_test\""));
    assert!(json.contains("ShieldTest { contact, charge_test, user: _ }"));
    assert!(json.contains("self.field(\"charge_test\", charge_test)?;"));
}

#[test]
fn a_field_that_would_be_lost_is_refused() {
    for (variant, cause) in [
        (
            "New { damage: u32 }",
            "`New.damage` is a `u32`, but `damage` is a `f32`",
        ),
        (
            "New { contact: Contact<N>, position: Vector<N> }",
            "two values called `position` in the C ABI",
        ),
        ("New { event: u32 }", "two values called `event` in JSON"),
        (
            "New { contact: Option<Contact<N>> }",
            "an optional struct cannot be flattened",
        ),
        (
            "New { note: String }",
            "in `New.note`: `String` is not a type that an event can hold",
        ),
    ] {
        let generate = || {
            let events = events_with(variant)?;
            flat::file(&events)?;
            json::file(&events)
        };
        let error = format!("{:#}", generate().unwrap_err());
        assert!(error.contains(cause), "{error}");
    }
}
