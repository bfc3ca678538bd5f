//! The pool as it is stored: a list by slot, with no caches and no chunks, so that those can change freely.

use serde::{Deserialize, Serialize};

use super::{Group, NONE, Pool, Slot, Wake};
use crate::handle::{Arena, Key};
use crate::projectile::{Extra, Motion, Steering, Story};
use crate::time::Time;
use crate::{Vector, limits};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Row<const N: usize> {
    /// With the next free slot.
    Free(u32),
    Live {
        serial: u64,
        born: Time,
        group: Group,
        motion: Motion<N>,
        previous: Vector<N>,
        steering: Option<Steering<N>>,
        extra: Option<Key>,
    },
}

impl<const N: usize> Row<N> {
    /// Without what is only there for drawing.
    pub fn without_previous(mut self) -> Self {
        if let Self::Live { previous, .. } = &mut self {
            *previous = Vector::ZERO;
        }
        self
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredPool<const N: usize> {
    rows: Vec<Row<N>>,
    free_slot: u32,
    last_serial: u64,
    extras: Arena<Extra<N>>,
    stories: Arena<Story<N>>,
}

impl<const N: usize> StoredPool<N> {
    /// All but its rows.
    pub fn records(&self) -> impl Serialize {
        (&self.extras, &self.stories)
    }
}

impl<const N: usize> Pool<N> {
    pub fn rows(&self) -> impl Iterator<Item = Row<N>> {
        self.slots.iter().zip(0..).map(
            |(
                &Slot {
                    serial,
                    born,
                    place,
                    extra,
                },
                slot,
            )| {
                if serial == 0 {
                    return Row::Free(place);
                }
                let (place, group) = (self.place(slot), self.group(slot));
                let steering = (group.mode != super::Mode::Coasting).then(|| self.steering(slot));
                Row::Live {
                    serial,
                    born,
                    group,
                    motion: self.motion(slot),
                    previous: self.previous(place),
                    steering,
                    extra,
                }
            },
        )
    }

    pub fn store(&self) -> StoredPool<N> {
        let (extras, stories) = (self.extras.clone(), self.stories.clone());
        StoredPool {
            rows: self.rows().collect(),
            free_slot: self.free_slot,
            last_serial: self.last_serial,
            extras,
            stories,
        }
    }

    /// Fills an empty pool. `family_of` gives that of each kind that exists. `None` if it does not hold together.
    pub fn unstore(
        &mut self,
        stored: StoredPool<N>,
        family_of: impl Fn(u32) -> Option<u32>,
    ) -> Option<()> {
        (self.free_slot, self.last_serial, self.extras, self.stories) = (
            stored.free_slot,
            stored.last_serial,
            stored.extras,
            stored.stories,
        );
        (stored.rows.len() <= self.capacity as usize && self.last_serial < 1 << 62).then_some(())?;
        for (row, slot) in stored.rows.into_iter().zip(0..) {
            match row {
                Row::Free(place) => self.slots.push(Slot {
                    serial: 0,
                    born: Time::ZERO,
                    place,
                    extra: None,
                }),
                Row::Live {
                    serial,
                    born,
                    group,
                    motion,
                    previous,
                    steering,
                    extra,
                } => {
                    let is_finite = [motion.position, motion.velocity(), previous]
                        .iter()
                        .all(|vector| vector.is_finite())
                        && steering.is_none_or(|it| {
                            it.axis.is_finite()
                                && it.push.is_finite()
                                && (it.turn_rate + it.acceleration).is_finite()
                        });
                    (serial as u32 != 0 && group.clock.0 < limits::CLOCKS && is_finite)
                        .then_some(())?;
                    self.count_in(family_of(group.kind)?);
                    self.slots.push(Slot {
                        serial,
                        born,
                        place: 0,
                        extra,
                    });
                    self.add_row(slot, group, &motion, previous, Wake(0));
                    steering
                        .iter()
                        .for_each(|steering| self.set_steering(slot, steering));
                }
            }
        }
        let mut next = self.free_slot;
        for _ in 0..self.slots.len() - self.len() {
            next = self
                .slots
                .get(next as usize)
                .filter(|slot| slot.serial == 0)?
                .place;
        }
        let is_whole = next == NONE
            && self
                .extras
                .validate_owners(self.slots.iter().filter_map(|slot| slot.extra))
            && self
                .stories
                .validate_owners(self.live_slots().filter_map(|slot| self.extra(slot).story));
        is_whole.then_some(())
    }
}
