//! Figures for Bevy's diagnostics.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;

use crate::Arena;

/// Measures all arenas together, for `LogDiagnosticsPlugin` or an overlay.
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfiladeDiagnosticsPlugin;

impl EnfiladeDiagnosticsPlugin {
    /// The projectiles alive.
    pub const PROJECTILES: DiagnosticPath = DiagnosticPath::const_new("enfilade/projectiles");
    /// The milliseconds that the last step took.
    pub const STEP_TIME: DiagnosticPath = DiagnosticPath::const_new("enfilade/step_time");
    /// The events of the last step.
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

fn measure(mut diagnostics: Diagnostics, flat: Query<&Arena<2>>, solid: Query<&Arena<3>>) {
    use EnfiladeDiagnosticsPlugin as Paths;
    let figures = || {
        flat.iter()
            .filter_map(figures_of)
            .chain(solid.iter().filter_map(figures_of))
    };
    for (index, path) in [Paths::PROJECTILES, Paths::STEP_TIME, Paths::EVENTS]
        .iter()
        .enumerate()
    {
        diagnostics.add_measurement(path, || figures().map(|figures| figures[index]).sum());
    }
}

fn figures_of<const N: usize>(arena: &Arena<N>) -> Option<[f64; 3]> {
    let open = arena.open.as_ref()?;
    Some([
        open.world.projectile_count() as f64,
        open.step_time.as_secs_f64() * 1000.0,
        arena.events().len() as f64,
    ])
}
