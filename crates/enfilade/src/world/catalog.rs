//! A world's definitions, compiled, with names resolved to numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::projectile::Kind;
use crate::{Arsenal, Error, Look, ProjectileId, Settings};

/// It only grows: a newer definition takes over a name, and what is in flight keeps its number.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog<const N: usize> {
    pub kinds: Vec<Arc<Kind<N>>>,
    kind_numbers: BTreeMap<ProjectileId, u32>,
    /// By family.
    pub reserves: Vec<u32>,
    /// The looks that are drawn apart, in drawing order.
    pub looks: Vec<Arc<Look>>,
    /// By kind, its place in `looks`.
    pub look_of: Vec<u32>,
}

impl<const N: usize> Catalog<N> {
    /// This catalog with an arsenal's definitions added.
    pub fn with(&self, arsenal: &Arsenal, settings: &Settings<N>) -> Result<Self, Error> {
        let definitions = arsenal.definitions();
        definitions.check(Some(N))?;
        let mut next = self.clone();
        let ids = || definitions.projectiles.keys().map(|name| ProjectileId::from(name.as_str()));
        next.kind_numbers.extend(ids().zip(self.kinds.len() as u32..));

        for (id, def) in ids().zip(definitions.projectiles.values()) {
            let family =
                self.kind_numbers.get(&id).map_or(next.reserves.len() as u32, |&old| self.kind(old).family);
            next.reserves.resize(next.reserves.len().max(family as usize + 1), 0);
            next.reserves[family as usize] = def.reserve;
            let children = def.children.iter().map(|child| next.kind_number(child.projectile.as_str().into()));
            let children = children.collect::<Result<_, _>>()?;
            next.kinds.push(Arc::new(Kind::new(id, def, family, children, settings.bounds.is_some())));
        }
        settings.check_reserves(next.reserves.iter().copied())?;
        next.sort_looks();
        Ok(next)
    }

    fn sort_looks(&mut self) {
        let mut looks: Vec<&Look> = self.kinds.iter().map(|kind| &kind.def.look).collect();
        looks.sort_by_key(|look| look.batch_key());
        looks.dedup_by_key(|look| look.batch_key());
        let place =
            |kind: &Arc<Kind<N>>| looks.partition_point(|look| look.batch_key() < kind.def.look.batch_key());
        self.look_of = self.kinds.iter().map(|kind| place(kind) as u32).collect();
        self.looks = looks.into_iter().cloned().map(Arc::new).collect();
    }

    #[inline]
    pub fn kind(&self, number: u32) -> &Arc<Kind<N>> {
        &self.kinds[number as usize]
    }

    #[inline]
    pub fn kind_number(&self, id: ProjectileId) -> Result<u32, Error> {
        let missing = || Error::invalid("projectile", "is not in this world's arsenal");
        self.kind_numbers.get(&id).copied().ok_or_else(missing)
    }
}
