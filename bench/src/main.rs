//! Enfilade beside its peers. `docs/performance.md` describes the method.

mod awkward;
mod chart;
mod duel;
mod features;
mod jobs;
mod ours;
mod peers;
mod table;
mod workloads;

use clap::Parser;
use enfilade::InstructionSet;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<std::alloc::System> = &INSTRUMENTED_SYSTEM;

/// Times Enfilade beside its peers.
#[derive(Parser)]
struct Cli {
    /// One workload. By default all but `features` and `awkward`.
    #[arg(value_parser = workloads::ALL.map(|(name, _)| name))]
    workload: Option<String>,
    /// Print a JSON line for each row.
    #[arg(long)]
    json: bool,
    /// The instruction set to run on, such as AVX2. By default the best.
    #[arg(long, value_parser = instruction_set)]
    set: Option<InstructionSet>,
    /// Only the rows whose workload, size or peer is this.
    #[arg(long)]
    only: Option<String>,
    /// Also draw the ratios, in this SVG file.
    #[arg(long)]
    chart: Option<std::path::PathBuf>,
}

fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let sets = InstructionSet::available();
    let missing = || {
        format!(
            "this CPU has {:?}",
            sets.iter().map(|set| set.name()).collect::<Vec<_>>()
        )
    };
    sets.iter()
        .copied()
        .find(|set| set.name().eq_ignore_ascii_case(name))
        .ok_or_else(missing)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cli = Cli::parse();
    let table = table::Table::new(cli.json, cli.set.unwrap_or_default(), cli.only);
    let is_wanted = |name: &str| {
        cli.workload
            .as_deref()
            .map_or(!["features", "awkward"].contains(&name), |wanted| {
                wanted == name
            })
    };
    workloads::ALL
        .iter()
        .filter(|(name, _)| is_wanted(name))
        .for_each(|(_, run)| run(&table));
    if let Some(path) = cli.chart {
        std::fs::write(
            path,
            chart::svg(&table.bars.into_inner()?, table.set.name())?,
        )?;
    }
    Ok(())
}
