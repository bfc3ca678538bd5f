//! Tests that need another library: parry's geometry, rapier as a host, and rollback on GGRS.

mod host;
mod netplay;
#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../../crates/enfilade/tests/it/support.rs"]
mod support;
mod sweeps;
