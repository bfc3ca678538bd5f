//! Takes a leg through a crowd without searching all of it again after each hit.
//!
//! Within a leg, a contact with one body changes nothing about another, except that it may be gone. So once a leg has
//! met a few, the rest are listed in order, and only the first in the list is swept again.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;

use super::leg::Leg;
use super::search::{Found, Struck};
use crate::handle::Handle;
use crate::projectile::Kind;
use crate::{BodyHandle, World};

/// So many searches cost less than a list.
const FEW: u8 = 4;

/// What a leg knows of the bodies ahead of it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Ahead {
    /// It has searched again this many times.
    Searched(u8),
    /// The number of its list.
    Listed(u32),
}

/// Ordered as [`Found`] is, among bodies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    /// The bits of a float that is not negative sort as it does.
    share: u64,
    kind: u8,
    body: BodyHandle,
}

impl Turn {
    fn of<const N: usize>(found: &Found<N>) -> Option<Reverse<Self>> {
        let kind = match found.struck {
            Struck::Graze(_) => 0,
            Struck::Sensor(_) => 1,
            Struck::Body(..) => 2,
            _ => 3,
        };
        Some(Reverse(Self {
            share: (found.touch.fraction + 0.0).to_bits(),
            kind,
            body: found.struck.body()?,
        }))
    }
}

/// This tick's lists. They keep their memory for the next.
#[derive(Default)]
pub(crate) struct Crowds {
    lists: Vec<BinaryHeap<Reverse<Turn>>>,
    pub used: usize,
}

impl<const N: usize> World<N> {
    /// Proposes what a leg meets next, after a contact that has not changed its flight.
    pub(super) fn propose_again(&mut self, kind: &Kind<N>, leg: &Leg<N>) {
        let number = match leg.ahead {
            Ahead::Searched(times @ ..FEW) => {
                return self.propose(&Leg {
                    ahead: Ahead::Searched(times + 1),
                    ..*leg
                });
            }
            Ahead::Searched(_) => self.list_crowd(kind, leg),
            Ahead::Listed(number) => number as usize,
        };
        let (mut list, mut first) = (std::mem::take(&mut self.scratch.crowds.lists[number]), None);
        while let Some(mut turn) = list.peek_mut() {
            let found = self.first_on_body(leg, kind, turn.0.body.slot() as u32);
            match found.as_ref().and_then(Turn::of) {
                Some(same) if same == *turn => {
                    first = found;
                    break;
                }
                Some(later) => *turn = later,
                None => _ = PeekMut::pop(turn),
            }
        }
        self.scratch.crowds.lists[number] = list;
        let leg = &Leg {
            ahead: Ahead::Listed(number as u32),
            ..*leg
        };
        if let Some(proposal) = &self.happening(leg, || self.or_wall(leg, kind, first)) {
            self.scratch.queue.propose(proposal);
        }
    }

    fn list_crowd(&mut self, kind: &Kind<N>, leg: &Leg<N>) -> usize {
        let Crowds { lists, used } = &mut self.scratch.crowds;
        let number = std::mem::replace(used, *used + 1);
        lists.resize_with(lists.len().max(*used), BinaryHeap::new);
        let mut list = std::mem::take(&mut lists[number]);
        list.clear();
        self.with_list(|world, slots| {
            world.near_leg(leg, kind, |_, slot| {
                slots.push(slot);
                1.0
            });
            slots.sort_unstable();
            slots.dedup();
            list.extend(
                slots
                    .iter()
                    .filter_map(|&slot| Turn::of(&world.first_on_body(leg, kind, slot)?)),
            );
        });
        self.may_work(kind.id.0, list.len() as u32);
        self.scratch.crowds.lists[number] = list;
        number
    }
}
