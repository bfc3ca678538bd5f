//! Enfilade beside its peers. `docs/performance.md` describes the method.

mod awkward;
mod chart;
mod features;
mod fight;
mod growth;
mod jobs;
mod ours;
mod peers;
mod side;
mod table;
mod timing;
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
    #[arg(value_parser = workloads::ALL.map(|workload| workload.name))]
    workload: Option<String>,
    /// Print a JSON line for each row.
    #[arg(long)]
    json: bool,
    /// The instruction set to run on, such as AVX2. By default the best.
    #[arg(long, value_parser = parse_instruction_set)]
    set: Option<InstructionSet>,
    /// Only the rows whose workload, size or peer is this. It can be given more than once.
    #[arg(long)]
    only: Vec<String>,
    /// Also draw the ratios, in this SVG file.
    #[arg(long)]
    chart: Option<std::path::PathBuf>,
}

fn parse_instruction_set(name: &str) -> Result<InstructionSet, String> {
    let available = InstructionSet::available();
    if let Some(&set) = available
        .iter()
        .find(|set| set.name().eq_ignore_ascii_case(name))
    {
        return Ok(set);
    }
    let names: Vec<&str> = available.iter().map(|set| set.name()).collect();
    Err(format!("this CPU has {names:?}"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cli = Cli::parse();
    let table = table::Table::new(cli.json, cli.set.unwrap_or_default(), cli.only);
    for workload in workloads::ALL {
        let is_wanted = match &cli.workload {
            Some(name) => name == workload.name,
            None => workload.runs_by_default,
        };
        if is_wanted {
            (workload.run)(&table);
        }
    }
    if let Some(path) = cli.chart {
        let svg = chart::svg(&table.bars.into_inner()?, table.set.name())?;
        std::fs::write(path, svg)?;
    }
    Ok(())
}
