//! The API for copying and comparing worlds in memory, as rollback does.

use super::World;
use crate::precompiled::precompiled;

/// The whole state of a world at one moment. It shares the world's definitions, walls and
/// extensions, and does not copy them.
///
/// Keep it and [`save`](World::save) into it again, and it reuses its memory.
#[derive(Debug)]
pub struct Snapshot<const N: usize>(World<N>);

impl<const N: usize> Snapshot<N> {
    /// A snapshot of a world as it is now, with room for a full pool.
    pub fn new(world: &World<N>) -> Self {
        let mut copy = world.clone();
        copy.simulation
            .projectiles
            .reserve_like(&world.simulation.projectiles);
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

/// # Snapshots and checksums
impl<const N: usize> World<N> {
    /// Copies the world into a snapshot.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, Snapshot, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let enemy = world.add_body(Body::circle(0.5))?;
    /// let mut snapshot = Snapshot::new(&world);
    /// world.step();
    /// world.save(&mut snapshot);
    ///
    /// world.remove_body(enemy)?;
    /// world.step();
    /// world.restore(&snapshot);
    /// assert_eq!(world.tick(), 1);
    /// assert!(world.body(enemy).is_ok());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn save(&self, snapshot: &mut Snapshot<N>) {
        snapshot.0.clone_from(self);
    }

    /// Goes back to a snapshot. The handles of that moment are valid again, and the same calls give
    /// the same future.
    pub fn restore(&mut self, snapshot: &Snapshot<N>) {
        self.clone_from(&snapshot.0);
    }

    /// A hash of the whole state, for finding a desync.
    ///
    /// Worlds that were given the same calls have the same checksum on every CPU, if they have the
    /// same [`SIMULATION_VERSION`](crate::SIMULATION_VERSION).
    pub fn checksum(&self) -> u64 {
        precompiled!(|world: &World<N>| -> u64 { world.simulation.checksum() })(self)
    }

    /// Names the first thing that differs between two worlds, with both its values. It is slow, and
    /// is meant for finding the cause of a desync.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, World2};
    ///
    /// let mut ours = World2::new(&Arsenal::default(), Settings::default())?;
    /// let enemy = ours.add_body(Body::circle(0.5).health(100.0))?;
    /// let mut theirs = ours.clone();
    /// theirs.set_health(enemy, 90.0)?;
    /// assert_eq!(ours.first_difference(&theirs).unwrap(), "bodies[0].health: 100.0 and 90.0");
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        precompiled!(|ours: &World<N>, theirs: &World<N>| -> Option<String> {
            ours.simulation.first_difference(&theirs.simulation)
        })(self, other)
    }
}
