//! Derived weapons, from text.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::files::Budget;
use super::node::Node;
use super::sources::Sources;
use crate::{Error, ProjectileDef, WeaponDef, WeaponId, World};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Changes {
    weapon: WeaponDef,
    projectile: ProjectileDef,
}

impl<const N: usize> World<N> {
    /// As [`derive_weapon`](Self::derive_weapon), with the keys of the TOML tables `weapon` and `projectile` as the
    /// changes. A table in those, `surfaces` aside, is merged key by key, but must have the keys that it always needs.
    ///
    /// ```
    /// use enfilade::{Arsenal, Settings, World2};
    ///
    /// let arsenal = Arsenal::from_toml(
    ///     "projectile.slug = { damage = 10, splash = { radius = 1, damage = 5 } }
    ///      weapon.rifle = { projectile = 'slug', speed = 600, cooldown = 0.5 }",
    /// )?;
    /// let mut world = World2::new(&arsenal, Settings::default())?;
    /// let id = world.derive_weapon_from_toml("twin", "rifle".into(), "weapon.pellets = 2\nprojectile.damage = 20")?;
    /// assert_eq!(world.weapon_stats(id)?.burst_damage_per_second, 100.0);
    ///
    /// let typo = world.derive_weapon_from_toml("twin", id, "weapon.pelets = 2").unwrap_err();
    /// assert!(typo.to_string().contains("did you mean `pellets`?"));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn derive_weapon_from_toml(
        &mut self,
        name: &str,
        base: WeaponId,
        text: &str,
    ) -> Result<WeaponId, Error> {
        let (mut sources, path) = (Sources::default(), "<text>".as_ref());
        sources
            .files
            .count(path, Budget::Text, text.len())
            .map_err(|problem| Error::invalid("text", problem))?;
        let file = sources.add(path, text);
        let root = Node::parse(&mut sources, file);
        let changes: Option<Changes> = root
            .as_ref()
            .and_then(|root| sources.read(root, "text", &[]));
        sources.verdict()?;
        let (root, changes) = root.zip(changes).ok_or(Error::Load(Vec::new()))?;
        self.derive_weapon(name, base, |weapon, projectile| {
            overlay(weapon, &changes.weapon, root.get("weapon"));
            overlay(projectile, &changes.projectile, root.get("projectile"));
        })
    }
}

/// Gives a definition those of another's fields that a table names. Their stored form is what lists the fields.
fn overlay<T: Serialize + DeserializeOwned>(definition: &mut T, changed: &T, table: Option<&Node>) {
    let Some(table) = table else { return };
    let tree = |it: &T| rmpv::decode::read_value(&mut &rmp_serde::to_vec_named(it).ok()?[..]).ok();
    let merged = tree(definition)
        .zip(tree(changed))
        .and_then(|(mut old, new)| {
            let mut bytes = Vec::new();
            merge(&mut old, &new, table);
            rmpv::encode::write_value(&mut bytes, &old).ok()?;
            rmp_serde::from_slice(&bytes).ok()
        });
    *definition = merged.expect("fields of two definitions make a third");
}

fn merge(old: &mut rmpv::Value, new: &rmpv::Value, written: &Node) {
    let has = |fields: &[(rmpv::Value, rmpv::Value)]| {
        written.entries().iter().all(|entry| {
            fields
                .iter()
                .any(|(key, _)| key.as_str() == Some(&entry.key))
        })
    };
    match (old, new) {
        // Only a struct, or the same choice of an enum, has the same names on both sides.
        (rmpv::Value::Map(olds), rmpv::Value::Map(news)) if has(olds) && has(news) => {
            for (key, old) in olds {
                if let Some((key, written)) =
                    key.as_str().and_then(|key| Some((key, written.get(key)?)))
                {
                    merge(old, &new[key], written);
                }
            }
        }
        (old, _) => old.clone_from(new),
    }
}
