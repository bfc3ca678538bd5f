//! Counts a pattern's bullets.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use enfilade::{EventKind, Scene, World};
use serde::Serialize;

use crate::terminal::fault_messages;

/// Every bullet should end within this many seconds after firing stops.
pub const GRACE_SECONDS: f64 = 60.0;

#[derive(Default, Serialize)]
pub struct Census {
    /// The most bullets at once, and the time at which there were that many.
    pub peak: usize,
    pub peak_time: f64,
    /// For each definition, how many of its bullets outlive [`GRACE_SECONDS`].
    pub never_end: BTreeMap<String, usize>,
    /// Launches for which the pool had no room. With any, part of the pattern was missing.
    pub dropped: usize,
    /// Scripts that were stopped. With any, part of the pattern was missing.
    pub faults: BTreeSet<String>,
}

impl Census {
    /// Adds the tick that has just run.
    pub fn add_tick<const N: usize>(&mut self, scene: &Scene<N>, world: &World<N>) {
        if world.projectile_count() > self.peak {
            self.peak = world.projectile_count();
            self.peak_time = world.time();
        }
        for event in world.events() {
            if matches!(event.kind, EventKind::Dropped { .. }) {
                self.dropped += 1;
            }
        }
        self.faults.extend(fault_messages(scene, world));
    }

    /// Stops all firing, and counts the bullets that are left after [`GRACE_SECONDS`].
    pub fn count_survivors<const N: usize>(
        &mut self,
        scene: &Scene<N>,
        mut world: World<N>,
    ) -> Result<()> {
        for (emitter, _) in scene.emitters() {
            // This fails for an emitter that went when its carrier was destroyed.
            world.stop_emitter(emitter).ok();
        }
        let guns: Vec<_> = world.guns().collect();
        for gun in guns {
            world.remove_gun(gun)?;
        }
        let end = world.time() + GRACE_SECONDS;
        while world.projectile_count() > 0 && world.time() < end {
            world.step();
        }
        for projectile in world.projectiles() {
            let definition = projectile.identity.definition;
            let name = scene.text_of(definition.0).unwrap_or("?");
            *self.never_end.entry(name.to_owned()).or_default() += 1;
        }
        Ok(())
    }
}
