//! Measurements for Bevy's diagnostics.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;

use crate::Arena;

/// Adds Bevy diagnostics for the arenas, to show with `LogDiagnosticsPlugin` or an overlay.
///
/// Each is measured once a frame, and is the sum over all arenas.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfiladeDiagnosticsPlugin;

impl EnfiladeDiagnosticsPlugin {
    /// The number of live projectiles.
    pub const PROJECTILES: DiagnosticPath = DiagnosticPath::const_new("enfilade/projectiles");
    /// The time that the last step took, in milliseconds.
    pub const STEP_TIME: DiagnosticPath = DiagnosticPath::const_new("enfilade/step_time");
    /// The number of events in the last step.
    pub const EVENTS: DiagnosticPath = DiagnosticPath::const_new("enfilade/events");
}

impl Plugin for EnfiladeDiagnosticsPlugin {
    fn build(&self, app: &mut App) {
        app.register_diagnostic(Diagnostic::new(Self::PROJECTILES))
            .register_diagnostic(Diagnostic::new(Self::STEP_TIME).with_suffix("ms"))
            .register_diagnostic(Diagnostic::new(Self::EVENTS))
            .add_systems(Last, measure);
    }
}

#[derive(Default)]
struct Totals {
    projectiles: f64,
    step_milliseconds: f64,
    events: f64,
}

impl Totals {
    fn add<const N: usize>(&mut self, arenas: Query<&Arena<N>>) {
        for state in arenas.iter().filter_map(Arena::state) {
            self.projectiles += state.world.projectile_count() as f64;
            self.step_milliseconds += state.step_time.as_secs_f64() * 1000.0;
            self.events += state.events.len() as f64;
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
}
