//! Target strategies that a game writes in code.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::check::Checked;
use crate::defs::{Catalog, Strategy};
use crate::error::Error;
use crate::event::Target;
use crate::math::Vector;
use crate::tag::Tag;

/// A body or projectile that a gun, or a seeking projectile, could take as its target.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Candidate<const N: usize> {
    /// Which body or projectile it is.
    pub target: Target,
    /// Where it is.
    pub position: Vector<N>,
    /// How fast it is moving in this tick.
    pub velocity: Vector<N>,
    /// The distance from the gun or projectile to its surface.
    pub distance: f32,
    /// The health that it has left, which is infinite if it is indestructible.
    pub health: f32,
    /// The priority that the game has given it.
    pub priority: f32,
    /// The value that the game gave it.
    pub user: u64,
    /// A random number from 0 to 1, drawn for this candidate and this choice.
    pub random: f32,
}

/// A rule of your own for choosing targets. Register it with
/// [`World::register_strategy`](crate::World::register_strategy).
///
/// Its answer must follow from its arguments alone, or rollback and replays break.
pub trait TargetStrategy<const N: usize>: Send + Sync {
    /// The candidate's weight, or `None` to skip it. The heaviest is chosen. `state` is the gun's
    /// [`strategy_state`](crate::Gun::strategy_state).
    fn weight(&self, candidate: &Candidate<N>, state: &[u8]) -> Option<f32>;
}

/// The strategies that the game has registered, by name.
#[derive(Clone, Default)]
pub(crate) struct Strategies<const N: usize>(Arc<BTreeMap<Tag, Arc<dyn TargetStrategy<N>>>>);

impl<const N: usize> Strategies<N> {
    pub fn register(&mut self, name: Tag, strategy: Arc<dyn TargetStrategy<N>>) {
        Arc::make_mut(&mut self.0).insert(name, strategy);
    }

    pub(super) fn get(&self, name: Tag) -> Option<&dyn TargetStrategy<N>> {
        self.0.get(&name).map(Arc::as_ref)
    }

    /// Checks that those which a weapon and its projectile name have been registered.
    pub fn check_weapon(&self, catalog: &Catalog<N>, weapon: u32) -> Checked {
        match self.missing_for(catalog, weapon) {
            Some(name) => Err(Error::unregistered("strategy.custom", name)),
            None => Ok(()),
        }
    }

    /// A custom strategy of a weapon or its projectile that has not been registered.
    pub fn missing_for(&self, catalog: &Catalog<N>, weapon: u32) -> Option<Tag> {
        let weapon = catalog.weapon(weapon);
        let seek = weapon.kind.and_then(|kind| catalog.kind(kind).def.seek);
        for strategy in [seek.map(|seek| seek.strategy), Some(weapon.def.strategy)] {
            if let Some(Strategy::Custom(name)) = strategy
                && !self.0.contains_key(&name)
            {
                return Some(name);
            }
        }
        None
    }
}
