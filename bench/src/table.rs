//! Prints results.

use std::sync::Mutex;

use enfilade::InstructionSet;
use serde_json::json;

use crate::chart::Bar;
use crate::duel::Outcome;

pub struct Table {
    json: bool,
    pub set: InstructionSet,
    only: Option<String>,
    /// The rows so far that have a target.
    pub bars: Mutex<Vec<Bar>>,
}

impl Table {
    pub fn new(json: bool, set: InstructionSet, only: Option<String>) -> Self {
        if !json {
            println!(
                "On {}. Times are nanoseconds for each of n, in one tick or call.\n",
                set.name()
            );
            println!(
                "{:<22}{:>10}  {:<12}{:>10}{:>10}{:>9}{:>8}{:>10}",
                "workload", "n", "peer", "ours", "peer", "ratio", "target", "p99/mean"
            );
        }
        Self {
            json,
            set,
            only,
            bars: Mutex::default(),
        }
    }

    pub fn wants(&self, workload: &str, n: usize, peer: &str) -> bool {
        self.only
            .as_deref()
            .is_none_or(|only| [workload, &n.to_string(), peer].contains(&only))
    }

    /// Runs and prints a row, if it is wanted.
    pub fn row(
        &self,
        workload: &str,
        n: usize,
        peer: &str,
        target: Option<f64>,
        run: impl FnOnce() -> Outcome,
    ) {
        if !self.wants(workload, n, peer) {
            return;
        }
        let Outcome {
            ours,
            peer: theirs,
            ratio,
            spike,
        } = run();
        let (ours, theirs) = (ours / n as f64, theirs / n as f64);
        // Targets are set for the widest registers. On one thread, narrower ones get three quarters.
        let is_narrow = self.set.name() != "AVX-512" && peer != "one-thread";
        let target = target.map(|target| {
            if is_narrow && target != 1.0 {
                0.75 * target
            } else {
                target
            }
        });
        let label = format!("{workload}, {n}, against {peer}");
        self.bars
            .lock()
            .expect("no panic")
            .extend(target.map(|target| Bar {
                label,
                ratio,
                target,
            }));
        if self.json {
            let set = self.set.name();
            let row = json!({"workload": workload, "n": n, "peer": peer, "ours_ns": ours, "peer_ns": theirs, "ratio": ratio, "target": target, "p99_over_mean": spike, "set": set});
            println!("{row}");
        } else {
            let target = target
                .map(|target| format!("{target:.2}×"))
                .unwrap_or_default();
            println!(
                "{workload:<22}{n:>10}  {peer:<12}{ours:>10.2}{theirs:>10.2}{ratio:>8.2}×{target:>8}{spike:>10.2}"
            );
        }
    }

    /// Runs and prints a figure that has no peer, if it is wanted.
    pub fn figure(&self, workload: &str, n: usize, unit: &str, run: impl FnOnce() -> f64) {
        if self.wants(workload, n, unit) {
            let value = run() / n as f64;
            if self.json {
                println!(
                    "{}",
                    json!({"workload": workload, "n": n, format!("ours_{unit}"): value, "set": self.set.name()})
                );
            } else {
                println!("{workload:<22}{n:>10}  {:<12}{value:>10.2} {unit}", "");
            }
        }
    }
}
