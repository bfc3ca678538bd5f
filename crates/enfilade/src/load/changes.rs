//! Changes to a weapon and its projectile, given as TOML.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::TEXT_PATH;
use super::node::Node;
use super::sources::Sources;
use super::syntax;
use crate::persist::msgpack::{self, MaybeNonFinite};
use crate::{Error, ProjectileDef, WeaponDef};

/// The tables `weapon` and `projectile` of some TOML, to lay over existing definitions.
pub(crate) struct WeaponChanges {
    /// Says which keys were written.
    root: Node,
    values: Values,
}

/// The values that were written, with defaults for the rest.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Values {
    weapon: WeaponDef,
    projectile: ProjectileDef,
}

impl WeaponChanges {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut sources = Sources::default();
        let admitted = sources.files.admit_text(text);
        admitted.map_err(|problem| Error::invalid("text", problem))?;
        let file = sources.map.add(Path::new(TEXT_PATH), text);
        let Some(root) = syntax::parse(&mut sources, file) else {
            return Err(sources.error());
        };
        let Some(values) = sources.read(&root, "text", &[]) else {
            return Err(sources.error());
        };
        sources.result()?;
        Ok(Self { root, values })
    }

    /// Sets the fields that the TOML names, and leaves the others as they are.
    pub fn apply(&self, weapon: &mut WeaponDef, projectile: &mut ProjectileDef) {
        if let Some(table) = self.root.get("weapon") {
            *weapon = overlay(weapon, &self.values.weapon, table);
        }
        if let Some(table) = self.root.get("projectile") {
            *projectile = overlay(projectile, &self.values.projectile, table);
        }
    }
}

/// A definition with the fields of `new` that `written` names, and the other fields of `old`.
///
/// It goes through MessagePack, which lets it find fields by name. So a new field of a definition
/// needs no code here.
fn overlay<T: Serialize + DeserializeOwned>(old: &T, new: &T, written: &Node) -> T {
    let mut tree = to_tree(old);
    merge(&mut tree, &to_tree(new), written);
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, &tree).expect("a `Vec` takes any bytes");
    let decoded = msgpack::decode(&bytes);
    let MaybeNonFinite(merged) = decoded.expect("the fields of two definitions make a third");
    merged
}

fn to_tree(definition: &impl Serialize) -> rmpv::Value {
    let bytes = msgpack::encode(definition);
    rmpv::decode::read_value(&mut &bytes[..]).expect("MessagePack reads what it wrote")
}

fn merge(old: &mut rmpv::Value, new: &rmpv::Value, written: &Node) {
    // Only a struct, or the same choice of an enum, has the written keys on both sides. Any other
    // value is replaced whole.
    if let (rmpv::Value::Map(old_fields), Some(new_fields)) = (&mut *old, new.as_map())
        && has_keys(old_fields, written)
        && has_keys(new_fields, written)
    {
        for (key, old_field) in old_fields {
            if let Some(key) = key.as_str()
                && let Some(written_field) = written.get(key)
            {
                merge(old_field, &new[key], written_field);
            }
        }
    } else {
        old.clone_from(new);
    }
}

fn has_keys(fields: &[(rmpv::Value, rmpv::Value)], written: &Node) -> bool {
    let has_key = |name: &str| fields.iter().any(|(key, _)| key.as_str() == Some(name));
    written.entries().iter().all(|entry| has_key(&entry.key))
}
