//! The short account of a run.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Result, Write};
use std::path::Path;
use std::time::Duration;

use enfilade::{Scene, Target, World};
use indicatif::HumanCount;

use crate::words::{self, plain};

/// More bodies than this are counted rather than listed.
const BODIES_LISTED: usize = 8;

#[derive(Default)]
pub struct Summary {
    counts: BTreeMap<&'static str, u64>,
    faults: BTreeSet<String>,
    peak: usize,
    busy: Duration,
    slowest: Duration,
}

impl Summary {
    pub fn add<const N: usize>(&mut self, scene: &Scene<N>, world: &World<N>, took: Duration) {
        for event in world.events() {
            *self
                .counts
                .entry(crate::json::name_of(&event.kind))
                .or_default() += 1;
        }
        self.faults.extend(words::faults(scene, world));
        self.peak = self.peak.max(world.projectile_count());
        self.busy += took;
        self.slowest = self.slowest.max(took);
    }

    pub fn print<const N: usize>(
        &self,
        out: &mut impl Write,
        path: &Path,
        scene: &Scene<N>,
        world: &World<N>,
    ) -> Result<()> {
        let (ticks, rate) = (world.tick(), world.settings().tick_rate);
        writeln!(
            out,
            "{}: {N}D, {:.2} s in {} ticks at {rate} Hz",
            path.display(),
            world.time(),
            HumanCount(ticks)
        )?;
        let (alive, peak) = (
            HumanCount(world.projectile_count() as u64),
            HumanCount(self.peak as u64),
        );
        writeln!(out, "  projectiles  {alive} in flight, {peak} at the peak")?;
        let counts: Vec<String> = self
            .counts
            .iter()
            .map(|(name, &count)| format!("{} {name}", HumanCount(count)))
            .collect();
        writeln!(
            out,
            "  events       {}",
            if counts.is_empty() {
                "none".into()
            } else {
                counts.join(", ")
            }
        )?;

        let healths = world.bodies().filter_map(|body| {
            Some((
                scene.name_of(Target::Body(body))?,
                world.body(body).ok()?.health?,
            ))
        });
        let healths: Vec<String> = healths
            .map(|(name, health)| format!("{} {}", plain(name), (health * 100.0).round() / 100.0))
            .collect();
        match healths.len() {
            0 => {}
            1..=BODIES_LISTED => writeln!(out, "  health       {}", healths.join(", "))?,
            all => writeln!(
                out,
                "  health       {}, and {} more",
                healths[..BODIES_LISTED].join(", "),
                all - BODIES_LISTED
            )?,
        }
        self.faults
            .iter()
            .try_for_each(|fault| writeln!(out, "  fault        {}", plain(fault)))?;
        let (mean, set) = (
            self.busy.div_f64(ticks.max(1) as f64),
            world.instruction_set().name(),
        );
        writeln!(
            out,
            "  a tick       {mean:.1?} on average, {:.1?} at worst, on {set}",
            self.slowest
        )?;
        writeln!(out, "  checksum     {:016x}", world.checksum())
    }
}
