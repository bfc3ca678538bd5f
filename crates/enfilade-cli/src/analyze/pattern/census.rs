//! Counts a pattern's bullets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use enfilade::{EventKind, Scene, World};
use serde::Serialize;

use crate::words;

/// The seconds after firing has stopped within which a bullet should end.
pub const GRACE: f64 = 60.0;

#[derive(Default, Serialize)]
pub struct Census {
    pub peak: usize,
    pub peak_time: f64,
    /// By definition, those that outlive the grace.
    pub never_end: BTreeMap<String, usize>,
    /// Launches for which the pool had no room, and scripts that were stopped: the pattern was not all there.
    pub dropped: usize,
    pub faults: BTreeSet<String>,
}

impl Census {
    pub fn watch<const N: usize>(&mut self, scene: &Scene<N>, world: &World<N>) {
        if world.projectile_count() > self.peak {
            (self.peak, self.peak_time) = (world.projectile_count(), world.time());
        }
        self.dropped += world
            .events()
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Dropped { .. }))
            .count();
        self.faults.extend(words::faults(scene, world));
    }

    /// Stops all firing, and sees what stays.
    pub fn finish<const N: usize>(&mut self, scene: &Scene<N>, mut world: World<N>) -> Result<()> {
        // One whose carrier was destroyed may be gone already.
        scene
            .emitters()
            .for_each(|(emitter, _)| _ = world.stop_emitter(emitter));
        world
            .guns()
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|gun| world.remove_gun(gun))?;
        let end = world.time() + GRACE;
        while world.projectile_count() > 0 && world.time() < end {
            world.step();
        }
        for projectile in world.projectiles() {
            let name = scene
                .text_of(projectile.identity.definition.0)
                .unwrap_or("?");
            *self.never_end.entry(name.to_owned()).or_default() += 1;
        }
        Ok(())
    }
}
