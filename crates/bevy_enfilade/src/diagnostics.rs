//! Measurements for Bevy's diagnostics.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;

use crate::Arena;

/// Adds Bevy diagnostics for the arenas, to show with `LogDiagnosticsPlugin` or an overlay.
///
/// Each is measured once a frame, and is the sum over all arenas. "The last step" is the last run
/// of the plugin's schedule, with all its ticks. [`StepCounters`](enfilade::StepCounters) says more
/// about rows, sweeps, hits and script steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfiladeDiagnosticsPlugin;

impl EnfiladeDiagnosticsPlugin {
    /// The number of live projectiles.
    pub const PROJECTILES: DiagnosticPath = DiagnosticPath::const_new("enfilade/projectiles");
    /// The time that the last step took, in milliseconds.
    pub const STEP_TIME: DiagnosticPath = DiagnosticPath::const_new("enfilade/step_time");
    /// The number of events in the last step.
    pub const EVENTS: DiagnosticPath = DiagnosticPath::const_new("enfilade/events");
    /// The number of projectiles that the last step moved in bulk, which is cheap.
    pub const ROWS: DiagnosticPath = DiagnosticPath::const_new("enfilade/rows");
    /// The number of exact collision sweeps in the last step. Each costs far more than a row.
    pub const SWEEPS: DiagnosticPath = DiagnosticPath::const_new("enfilade/sweeps");
    /// The number of contacts in the last step, including bounces and grazes.
    pub const HITS: DiagnosticPath = DiagnosticPath::const_new("enfilade/hits");
    /// The number of times that a pattern or a timeline ran in the last step.
    pub const SCRIPT_STEPS: DiagnosticPath = DiagnosticPath::const_new("enfilade/script_steps");
}

impl Plugin for EnfiladeDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        app.register_diagnostic(Diagnostic::new(Self::PROJECTILES))
            .register_diagnostic(Diagnostic::new(Self::STEP_TIME).with_suffix("ms"))
            .register_diagnostic(Diagnostic::new(Self::EVENTS))
            .register_diagnostic(Diagnostic::new(Self::ROWS))
            .register_diagnostic(Diagnostic::new(Self::SWEEPS))
            .register_diagnostic(Diagnostic::new(Self::HITS))
            .register_diagnostic(Diagnostic::new(Self::SCRIPT_STEPS))
            .add_systems(Last, measure);
    }
}

#[derive(Default)]
struct Totals {
    projectiles: f64,
    step_milliseconds: f64,
    events: f64,
    rows: f64,
    sweeps: f64,
    hits: f64,
    script_steps: f64,
}

impl Totals {
    fn add<const N: usize>(&mut self, arenas: Query<&Arena<N>>) {
        for state in arenas.iter().filter_map(Arena::state) {
            self.projectiles += state.world.projectile_count() as f64;
            self.step_milliseconds += state.step_time.as_secs_f64() * 1000.0;
            self.events += state.events.len() as f64;
            self.rows += state.counters.rows as f64;
            self.sweeps += state.counters.sweeps as f64;
            self.hits += state.counters.hits as f64;
            self.script_steps += state.counters.script_steps as f64;
        }
    }
}

fn measure(mut diagnostics: Diagnostics, arenas_2d: Query<&Arena<2>>, arenas_3d: Query<&Arena<3>>) {
    use EnfiladeDiagnosticsPlugin as Paths;
    let mut totals = Totals::default();
    totals.add(arenas_2d);
    totals.add(arenas_3d);
    diagnostics.add_measurement(&Paths::PROJECTILES, || totals.projectiles);
    diagnostics.add_measurement(&Paths::STEP_TIME, || totals.step_milliseconds);
    diagnostics.add_measurement(&Paths::EVENTS, || totals.events);
    diagnostics.add_measurement(&Paths::ROWS, || totals.rows);
    diagnostics.add_measurement(&Paths::SWEEPS, || totals.sweeps);
    diagnostics.add_measurement(&Paths::HITS, || totals.hits);
    diagnostics.add_measurement(&Paths::SCRIPT_STEPS, || totals.script_steps);
}
