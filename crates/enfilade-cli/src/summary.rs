//! The summary that `enfilade run` prints.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Result, Write};
use std::path::Path;
use std::time::Duration;

use enfilade::{Scene, Target, World};
use indicatif::HumanCount;

use crate::json;
use crate::terminal::{escape_controls, fault_messages};

/// Bodies past this many are counted rather than listed.
const MAX_BODIES_LISTED: usize = 8;

#[derive(Default)]
pub struct Summary {
    event_counts: BTreeMap<&'static str, u64>,
    faults: BTreeSet<String>,
    peak_projectiles: usize,
    total_step_time: Duration,
    worst_step_time: Duration,
}

impl Summary {
    /// Adds the tick that has just run.
    pub fn add_tick<const N: usize>(
        &mut self,
        scene: &Scene<N>,
        world: &World<N>,
        step_time: Duration,
    ) {
        for event in world.events() {
            let name = json::name_of(&event.kind);
            *self.event_counts.entry(name).or_default() += 1;
        }
        self.faults.extend(fault_messages(scene, world));
        self.peak_projectiles = self.peak_projectiles.max(world.projectile_count());
        self.total_step_time += step_time;
        self.worst_step_time = self.worst_step_time.max(step_time);
    }

    pub fn print<const N: usize>(
        &self,
        out: &mut impl Write,
        path: &Path,
        scene: &Scene<N>,
        world: &World<N>,
    ) -> Result<()> {
        writeln!(
            out,
            "{}: {N}D, {:.2} s in {} ticks at {} Hz",
            path.display(),
            world.time(),
            HumanCount(world.tick()),
            world.settings().tick_rate
        )?;
        let alive = HumanCount(world.projectile_count() as u64);
        let peak = HumanCount(self.peak_projectiles as u64);
        writeln!(out, "  projectiles  {alive} in flight, {peak} at the peak")?;
        writeln!(out, "  events       {}", self.event_list())?;
        if let Some(healths) = health_list(scene, world) {
            writeln!(out, "  health       {healths}")?;
        }
        for fault in &self.faults {
            writeln!(out, "  fault        {}", escape_controls(fault))?;
        }
        writeln!(
            out,
            "  a tick       {:.1?} on average, {:.1?} at worst, on {}",
            self.total_step_time.div_f64(world.tick().max(1) as f64),
            self.worst_step_time,
            world.instruction_set().name()
        )?;
        writeln!(out, "  checksum     {:016x}", world.checksum())
    }

    fn event_list(&self) -> String {
        if self.event_counts.is_empty() {
            return "none".into();
        }
        let counts: Vec<String> = self
            .event_counts
            .iter()
            .map(|(name, &count)| format!("{} {name}", HumanCount(count)))
            .collect();
        counts.join(", ")
    }
}

/// Lists the scene's bodies that have health, or gives `None` if none has.
fn health_list<const N: usize>(scene: &Scene<N>, world: &World<N>) -> Option<String> {
    let describe = |body| {
        let name = escape_controls(scene.name_of(Target::Body(body))?);
        let health = world.body(body).ok()?.health?;
        Some(format!("{name} {}", (health * 100.0).round() / 100.0))
    };
    let healths: Vec<String> = world.bodies().filter_map(describe).collect();
    match healths.len() {
        0 => None,
        1..=MAX_BODIES_LISTED => Some(healths.join(", ")),
        count => {
            let listed = healths[..MAX_BODIES_LISTED].join(", ");
            Some(format!("{listed}, and {} more", count - MAX_BODIES_LISTED))
        }
    }
}
