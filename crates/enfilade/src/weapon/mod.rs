//! Guns: choosing a target, aiming, and firing at the right moment.
//!
//! This system reads the collision world and writes [`Command`]s. It cannot see a projectile.

mod aim;
mod beam;
mod choose;
mod claims;
mod cycle;
mod decide;
mod fire;
mod forecast;
mod gun;
mod lead;
mod line_of_fire;
mod lock;
mod stats;
mod steer;
#[cfg(test)]
mod tests;
mod volley;
mod wake;
mod watchers;

use std::sync::Arc;

use serde::Serialize;

pub(crate) use self::beam::{Burn, BurnTarget};
pub(crate) use self::claims::{Claim, Claims};
pub(crate) use self::cycle::Cycle;
pub use self::cycle::GunSnapshot;
pub use self::gun::GunInfo;
pub(crate) use self::gun::{MountedGun, TickState};
use self::lock::Locks;
pub use self::stats::WeaponStats;
use self::watchers::Watchers;
use crate::collision::Queries;
use crate::defs::{Catalog, Gun};
use crate::error::Error;
use crate::event::{EventKind, Fault};
use crate::handle::{BodyHandle, GunHandle};
use crate::math::Vector;
use crate::store::{Orphans, Slots, reusing_clone};
use crate::tag::Tag;
use crate::targeting::{Candidates, Strategies, Tracks};
use crate::tick::{Budget, Context, Grant, Item, Spawn};
use crate::time::Time;

/// The state of the weapon system.
#[derive(Default, Serialize)]
pub(crate) struct Guns<const N: usize> {
    /// Other systems change a gun only through [`edit`](Self::edit).
    pub slots: Slots<GunHandle, MountedGun<N>>,
    /// In the order of adding. Some may have been removed since the last tick.
    pub order: Vec<GunHandle>,
    /// The number that have ever been added.
    pub added: u64,
    pub orphans: Orphans<GunHandle>,
    pub claims: Claims,
    pub tracks: Tracks<N>,
    #[serde(skip)]
    locks: Locks<N>,
    #[serde(skip)]
    candidates: Candidates<N>,
    #[serde(skip)]
    watchers: Watchers,
}
reusing_clone!([const N: usize] Guns<N> {
    slots, order, added, orphans, claims, tracks, locks,
} scratch {
    candidates, watchers,
});

impl<const N: usize> Guns<N> {
    /// Adds a gun that has been checked. `weapon` is the number of its weapon.
    pub fn add(&mut self, spec: Gun<N>, weapon: u32, cx: Context<'_, N>) -> GunHandle {
        self.added += 1;
        let handle = self
            .slots
            .insert(MountedGun::new(Arc::new(spec), self.added, weapon, cx));
        self.order.push(handle);
        self.locks.release(handle);
        handle
    }

    /// A gun that is to be changed, and so must think again.
    #[inline]
    pub fn edit(&mut self, handle: GunHandle) -> Result<&mut MountedGun<N>, Error> {
        let gun = self.slots.get_mut(handle)?;
        self.locks.release(handle);
        Ok(gun)
    }

    /// In the order of adding.
    pub fn handles(&self) -> impl Iterator<Item = GunHandle> {
        self.order
            .iter()
            .copied()
            .filter(|&gun| self.slots.is_current(gun))
    }

    pub fn validate(&self, catalog: &Catalog<N>) -> bool {
        let is_valid = |gun: &MountedGun<N>| {
            (gun.weapon as usize) < catalog.weapons.len()
                && gun.cycle.validate()
                && gun.spec.faults().first().is_ok()
        };
        self.slots.validate()
            && self.tracks.validate()
            && self.slots.iter().all(|(_, gun)| is_valid(gun))
    }
}

/// What a gun asks of the rest of the world. Commands take effect in order.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Command<const N: usize> {
    Emit(EventKind<N>),
    ReportFault(Tag, Fault),
    /// Gives a gun a turn later in the tick.
    Schedule(Item),
    Fire(Pellet<N>),
    /// Starts the pattern of this number at the muzzle of a shot.
    StartPattern {
        program: u32,
        shot: Spawn<N>,
        direction: Vector<N>,
    },
    Damage {
        body: BodyHandle,
        amount: f32,
        by: Option<BodyHandle>,
    },
}

/// One projectile from a gun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pellet<const N: usize> {
    pub spawn: Spawn<N>,
    /// For a hitscan, how far it reaches past the muzzle.
    pub range: Option<f32>,
    /// How long ago it is taken to have been fired.
    pub rewind: Time,
    /// What it is expected to do to its target, if any weapon avoids overkill.
    pub expectation: Option<Expectation>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Expectation {
    pub target: BodyHandle,
    pub damage: f32,
    /// If it is still flying at this time on its clock, it has missed.
    pub deadline: Time,
}

/// All that a gun may read or write, besides the [`Guns`].
pub(crate) struct GunContext<'a, const N: usize> {
    pub queries: Queries<'a, N>,
    pub strategies: &'a Strategies<N>,
    pub budget: &'a mut Budget,
    pub commands: &'a mut Vec<Command<N>>,
}

impl<const N: usize> GunContext<'_, N> {
    #[inline]
    fn emit(&mut self, event: EventKind<N>) {
        self.commands.push(Command::Emit(event));
    }

    /// Whether the budget has granted a weapon's request. If that emptied it, this says so.
    #[inline]
    fn is_granted(&mut self, grant: Grant, weapon: Tag, fault: Fault) -> bool {
        if grant == Grant::RanOut {
            self.commands.push(Command::ReportFault(weapon, fault));
        }
        grant == Grant::Granted
    }
}
