//! Prints results, as a table or as lines of JSON.

use std::sync::Mutex;

use enfilade::InstructionSet;
use serde_json::json;

use crate::chart::Bar;
use crate::timing::Comparison;

pub struct Table {
    json: bool,
    pub set: InstructionSet,
    only: Vec<String>,
    /// The rows so far that have a target.
    pub bars: Mutex<Vec<Bar>>,
}

impl Table {
    pub fn new(json: bool, set: InstructionSet, only: Vec<String>) -> Self {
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

    fn wants(&self, workload: &str, n: usize, peer: &str) -> bool {
        let names = [workload, &n.to_string(), peer];
        self.only.iter().all(|only| names.contains(&only.as_str()))
    }

    /// Runs and prints a row, if it is wanted.
    pub fn row(
        &self,
        workload: &str,
        n: usize,
        peer: &str,
        target: Option<f64>,
        run: impl FnOnce() -> Comparison,
    ) {
        if !self.wants(workload, n, peer) {
            return;
        }
        let Comparison {
            ours,
            peer: theirs,
            ratio,
            p99_over_mean,
        } = run();
        let ours = ours / n as f64;
        let theirs = theirs / n as f64;
        if target.is_some() {
            let label = format!("{workload}, {n}, against {peer}");
            let mut bars = self.bars.lock().expect("no panic");
            bars.push(Bar { label, ratio });
        }
        if self.json {
            let row = json!({
                "workload": workload,
                "n": n,
                "peer": peer,
                "ours_ns": ours,
                "peer_ns": theirs,
                "ratio": ratio,
                "target": target,
                "p99_over_mean": p99_over_mean,
                "set": self.set.name(),
            });
            println!("{row}");
        } else {
            let target = target.map_or(String::new(), |target| format!("{target:.2}×"));
            println!(
                "{workload:<22}{n:>10}  {peer:<12}{ours:>10.2}{theirs:>10.2}{ratio:>8.2}×\
                 {target:>8}{p99_over_mean:>10.2}"
            );
        }
    }

    /// Runs and prints a figure that has no peer, if it is wanted.
    pub fn figure(&self, workload: &str, n: usize, unit: &str, run: impl FnOnce() -> f64) {
        if !self.wants(workload, n, unit) {
            return;
        }
        let value = run() / n as f64;
        if self.json {
            let row = json!({
                "workload": workload,
                "n": n,
                format!("ours_{unit}"): value,
                "set": self.set.name(),
            });
            println!("{row}");
        } else {
            println!("{workload:<22}{n:>10}  {:<12}{value:>10.2} {unit}", "");
        }
    }
}
