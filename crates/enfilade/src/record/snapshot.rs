//! Copies of a world in memory, for rollback.

use crate::World;

/// The whole state of a world at one moment. Definitions, walls and extensions are shared with it, not copied.
///
/// Keep it and [`save`](World::save) into it again: it reuses its memory.
#[derive(Debug)]
pub struct Snapshot<const N: usize>(World<N>);

impl<const N: usize> Snapshot<N> {
    /// A snapshot of a world as it is now, with room for a full pool.
    pub fn new(world: &World<N>) -> Self {
        let mut copy = world.clone();
        copy.pool.make_room_like(&world.pool);
        Self(copy)
    }

    /// The world as it was saved.
    pub fn world(&self) -> &World<N> {
        &self.0
    }
}

impl<const N: usize> Clone for Snapshot<N> {
    fn clone(&self) -> Self {
        Self::new(&self.0)
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<const N: usize> World<N> {
    /// Copies this world into a snapshot.
    pub fn save(&self, snapshot: &mut Snapshot<N>) {
        snapshot.0.clone_from(self);
    }

    /// Goes back to a snapshot. The handles of that moment are good again, and the same calls give the same future.
    pub fn restore(&mut self, snapshot: &Snapshot<N>) {
        self.clone_from(&snapshot.0);
    }
}
