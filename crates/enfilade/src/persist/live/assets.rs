//! Definitions and walls, which the keyframes of a replay share.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::stored;
use crate::collision::WallState;
use crate::defs::{Catalog, DerivedWeapon, Revision, Settings};
use crate::error::Error;
use crate::persist::{damaged, inconsistent};

/// Collects assets, each once.
#[derive(Default)]
pub(crate) struct AssetWriter<const N: usize> {
    pub assets: stored::Assets<N>,
    /// Their indexes, by digest.
    revisions: BTreeMap<u64, u32>,
    walls: BTreeMap<u64, u32>,
}

impl<const N: usize> AssetWriter<N> {
    /// Gives the index of each of the catalog's revisions.
    pub(super) fn add_revisions(&mut self, catalog: &Catalog<N>) -> Vec<u32> {
        let list = &mut self.assets.revisions.0;
        let mut indexes = Vec::new();
        for (digest, revision) in &catalog.revisions {
            indexes.push(*self.revisions.entry(*digest).or_insert_with(|| {
                list.push(revision.clone().into());
                list.len() as u32 - 1
            }));
        }
        indexes
    }

    pub(super) fn add_wall(&mut self, wall: &WallState<N>) -> u32 {
        let list = &mut self.assets.walls;
        *self.walls.entry(wall.digest).or_insert_with(|| {
            list.push(wall.wall.clone());
            list.len() as u32 - 1
        })
    }
}

/// Keeps the walls that have been built, as the index of a large mesh takes a while.
#[derive(Debug, Default)]
pub(crate) struct AssetReader<const N: usize> {
    /// By index in the assets.
    walls: Vec<Option<Arc<WallState<N>>>>,
}

impl<const N: usize> AssetReader<N> {
    pub(super) fn build_walls(
        &mut self,
        used: &stored::Slots<u32>,
        assets: &stored::Assets<N>,
    ) -> Result<(), Error> {
        self.walls.resize(assets.walls.len(), None);
        for &index in used.values.iter().flatten() {
            if let Some(unbuilt @ None) = self.walls.get_mut(index as usize) {
                let wall = &assets.walls[index as usize];
                wall.faults().first().map_err(damaged)?;
                *unbuilt = Some(Arc::new(WallState::new(wall.clone())));
            }
        }
        Ok(())
    }

    pub(super) fn wall(&self, index: u32) -> Option<Arc<WallState<N>>> {
        self.walls.get(index as usize)?.clone()
    }
}

pub(super) fn restore_catalog<const N: usize>(
    indexes: &[u32],
    assets: &stored::Assets<N>,
    settings: &Settings<N>,
) -> Result<Catalog<N>, Error> {
    let all = &assets.revisions.0;
    if indexes.iter().any(|&index| index as usize >= all.len()) {
        return Err(inconsistent("definitions"));
    }
    let revisions = indexes
        .iter()
        .map(|&index| all[index as usize].clone().into());
    Catalog::new(revisions, settings).map_err(damaged)
}

impl From<Revision> for stored::Revision {
    fn from(revision: Revision) -> Self {
        match revision {
            Revision::Arsenal(definitions) => Self::Arsenal(definitions),
            Revision::Derived(derived) => {
                let DerivedWeapon {
                    name,
                    weapon,
                    projectile,
                } = Arc::unwrap_or_clone(derived);
                Self::DerivedWeapon(Box::new(stored::DerivedWeapon {
                    name,
                    weapon,
                    projectile,
                }))
            }
        }
    }
}

impl From<stored::Revision> for Revision {
    fn from(revision: stored::Revision) -> Self {
        match revision {
            stored::Revision::Arsenal(definitions) => Self::Arsenal(definitions),
            stored::Revision::DerivedWeapon(derived) => {
                let stored::DerivedWeapon {
                    name,
                    weapon,
                    projectile,
                } = *derived;
                Self::Derived(Arc::new(DerivedWeapon {
                    name,
                    weapon,
                    projectile,
                }))
            }
        }
    }
}
