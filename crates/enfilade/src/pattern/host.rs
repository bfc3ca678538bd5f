//! All that a script can do to the rest of the world.
//!
//! A gun writes its commands to a list. A script cannot, as it reads what it has just done: whether
//! the pool took its shot, and how its projectile flies after a change. So its commands take effect
//! as it gives them.

use crate::collision::Queries;
use crate::colour::Colour;
use crate::defs::Shot;
use crate::error::Error;
use crate::event::ProjectileRef;
use crate::flight::{FlightMode, Steering};
use crate::tick::{Edit, Output, Spawn};
use crate::time::Time;

/// A script names a projectile by its slot.
pub(crate) trait ScriptHost<const N: usize> {
    fn queries(&self) -> Queries<'_, N>;

    fn output(&mut self) -> &mut Output<N>;

    /// Whether the pool can take a projectile of this kind.
    fn has_room(&self, kind: u32) -> bool;

    /// Checks a shot that a pattern in code has made.
    fn spawn_for(&self, shot: &Shot<N>) -> Result<Spawn<N>, Error>;

    /// Launches a projectile now, if there is room.
    fn launch(&mut self, spawn: &Spawn<N>) -> Option<Launched>;

    fn identify(&self, slot: u32) -> ProjectileRef;

    fn flight(&self, slot: u32) -> Flight<N>;

    fn edit(&mut self, slot: u32, edit: Edit<N>);
}

/// A projectile that has just been launched.
#[derive(Clone, Copy)]
pub(crate) struct Launched {
    pub slot: u32,
    pub serial: u64,
    /// When its life begins, on its clock.
    pub born: Time,
}

/// How a projectile is flying, besides its motion.
#[derive(Clone, Copy)]
pub(crate) struct Flight<const N: usize> {
    pub kind: u32,
    pub mode: FlightMode,
    pub steering: Steering<N>,
    /// In place of its definition's.
    pub colour: Colour,
}
