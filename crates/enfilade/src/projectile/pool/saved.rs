//! The pool as plain data, with no chunks and no caches, for saving and comparing worlds.

use serde::Serialize;

use super::chunk::Row;
use super::slots::Identity;
use super::{Group, Pool, SlotTable, Wake};
use crate::colour::Colour;
use crate::defs::Catalog;
use crate::flight::{Path, Steering};
use crate::limits;
use crate::math::Vector;
use crate::projectile::{ColdData, ShotData};
use crate::time::Time;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SavedProjectile<const N: usize> {
    pub slot: u32,
    pub serial: u64,
    pub key: u64,
    pub born: Time,
    pub group: Group,
    pub path: Path<N>,
    /// Where it was a tick ago, if its path does not say. Only drawing needs it, so it is in no
    /// digest.
    #[serde(skip)]
    pub previous: Option<Vector<N>>,
    pub colour: Colour,
    pub data: ShotData<N>,
    pub cold: ColdData<N>,
}

pub(crate) struct SavedPool<const N: usize> {
    /// In the order of their slots.
    pub projectiles: Vec<SavedProjectile<N>>,
    /// The other slots, in the order in which they will be used.
    pub free_slots: Vec<u32>,
    pub last_serial: u64,
}

impl<const N: usize> SavedPool<N> {
    /// Its projectiles, without what can differ between two worlds that are the same.
    pub fn comparable(mut self) -> Vec<SavedProjectile<N>> {
        for projectile in &mut self.projectiles {
            projectile.previous = None;
            projectile.data.script = None;
            projectile.data.cold = None;
        }
        self.projectiles
    }
}

impl<const N: usize> SavedProjectile<N> {
    fn validate(&self, catalog: &Catalog<N>) -> bool {
        let Steering {
            turn_rate,
            axis,
            acceleration,
            push,
        } = self.path.steering;
        let vectors = [
            self.path.origin.position,
            self.path.origin.velocity(),
            self.previous.unwrap_or_default(),
            push,
        ];
        vectors.iter().all(|vector| vector.is_finite())
            && axis.is_finite()
            && (turn_rate + acceleration).is_finite()
            && self.group.clock.0 < limits::CLOCKS
            && (self.group.kind as usize) < catalog.kinds.len()
    }
}

impl<const N: usize> Pool<N> {
    pub fn save(&self) -> SavedPool<N> {
        let save = |slot: u32| {
            let row = self.row(self.slots.location(slot));
            SavedProjectile {
                slot,
                serial: self.slots.serial(slot),
                key: self.slots.key(slot),
                born: self.slots.born(slot),
                group: self.group(slot),
                path: row.path,
                previous: row.previous,
                colour: row.colour,
                data: *self.slots.data(slot),
                cold: self.slots.cold(slot).clone(),
            }
        };
        SavedPool {
            projectiles: self.slots.live().map(save).collect(),
            free_slots: self.slots.free().collect(),
            last_serial: self.slots.last_serial(),
        }
    }

    /// `None` if the parts do not fit together.
    pub fn from_saved(saved: SavedPool<N>, capacity: u32, catalog: &Catalog<N>) -> Option<Self> {
        let slot_count = saved.projectiles.len() + saved.free_slots.len();
        if slot_count > capacity as usize {
            return None;
        }
        let mut pool = Self::new(capacity, catalog);
        pool.slots = SlotTable::with_free_list(slot_count, &saved.free_slots, saved.last_serial)?;
        pool.slots.reserve(capacity as usize);

        for projectile in saved.projectiles {
            let slot = projectile.slot;
            let identity = Identity {
                born: projectile.born,
                key: projectile.key,
                data: ShotData {
                    cold: None,
                    ..projectile.data
                },
            };
            if !projectile.validate(catalog) || !pool.slots.fill(slot, projectile.serial, identity)
            {
                return None;
            }
            pool.quota.add(catalog.kind(projectile.group.kind).family);
            pool.teams
                .note(projectile.group.kind, projectile.data.source.team);
            let row = Row {
                slot,
                path: projectile.path,
                colour: projectile.colour,
                previous: projectile.previous,
            };
            pool.add_row(projectile.group, &row, Wake(0));
            if !projectile.cold.is_empty() {
                *pool.slots.cold_mut(slot) = projectile.cold;
            }
        }
        pool.validate(catalog).then_some(pool)
    }
}
