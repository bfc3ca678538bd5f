//! The pool as plain data, with no chunks and no caches, for saving and comparing worlds.

use serde::Serialize;

use super::slots::Slot;
use super::{Group, NONE, Pool, Wake};
use crate::defs::Catalog;
use crate::flight::{FlightMode, Motion, Steering};
use crate::limits;
use crate::math::Vector;
use crate::projectile::{ColdData, ShotData};
use crate::time::Time;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SavedProjectile<const N: usize> {
    pub slot: u32,
    pub serial: u64,
    pub born: Time,
    pub group: Group,
    pub motion: Motion<N>,
    /// Where it was a tick ago. Only drawing needs it, so it is in no digest.
    #[serde(skip)]
    pub previous: Vector<N>,
    /// All zeros for a coasting projectile.
    pub steering: Steering<N>,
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
            projectile.previous = Vector::ZERO;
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
        } = self.steering;
        let vectors = [
            self.motion.position,
            self.motion.velocity(),
            self.previous,
            push,
        ];
        vectors.iter().all(|vector| vector.is_finite())
            && axis.is_finite()
            && (turn_rate + acceleration).is_finite()
            && self.serial != 0
            && self.group.clock.0 < limits::CLOCKS
            && (self.group.kind as usize) < catalog.kinds.len()
    }
}

impl<const N: usize> Pool<N> {
    pub fn save(&self) -> SavedPool<N> {
        let save = |slot: u32| SavedProjectile {
            slot,
            serial: self.slots.serial(slot),
            born: self.slots.born(slot),
            group: self.group(slot),
            motion: self.motion(slot),
            previous: self.previous(self.slots.location(slot)),
            steering: self.steering(slot),
            data: *self.slots.data(slot),
            cold: self.slots.cold(slot).clone(),
        };
        SavedPool {
            projectiles: self.slots.live().map(save).collect(),
            free_slots: self.slots.free().collect(),
            last_serial: self.slots.last_serial,
        }
    }

    /// `None` if the parts do not fit together.
    pub fn from_saved(saved: SavedPool<N>, capacity: u32, catalog: &Catalog<N>) -> Option<Self> {
        let slot_count = saved.projectiles.len() + saved.free_slots.len();
        if slot_count > capacity as usize {
            return None;
        }
        let mut pool = Self::new(capacity, catalog);
        pool.slots.last_serial = saved.last_serial;
        let free = Slot {
            serial: 0,
            born: Time::ZERO,
            link: NONE,
            data: None,
        };
        pool.slots.slots.resize(slot_count, free);
        for &slot in saved.free_slots.iter().rev() {
            pool.slots.slots.get_mut(slot as usize)?.link = pool.slots.first_free;
            pool.slots.first_free = slot;
        }

        for projectile in saved.projectiles {
            let SavedProjectile {
                slot,
                serial,
                born,
                group,
                ..
            } = projectile;
            let record = pool.slots.slots.get_mut(slot as usize)?;
            if record.serial != 0 || !projectile.validate(catalog) {
                return None;
            }
            *record = Slot {
                serial,
                born,
                ..free
            };
            pool.quota.add(catalog.kind(group.kind).family);
            pool.add_row(
                slot,
                group,
                &projectile.motion,
                projectile.previous,
                Wake(0),
            );
            if group.mode != FlightMode::Coasting {
                pool.set_steering(slot, &projectile.steering);
            }
            let data = ShotData {
                cold: None,
                ..projectile.data
            };
            if data != ShotData::NONE {
                *pool.slots.data_mut(slot) = data;
            }
            if !projectile.cold.is_empty() {
                *pool.slots.cold_mut(slot) = projectile.cold;
            }
        }
        pool.validate(catalog).then_some(pool)
    }
}
