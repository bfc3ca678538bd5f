//! How much work a step did.

/// How much work the last step did, for a profiler or a debug overlay.
///
/// The counts are no part of a world's state. `sweeps` depends on caches, so it can differ between
/// two worlds that are otherwise the same, as after a load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepCounters {
    /// The projectiles that were handled in bulk, by the SIMD kernel. That is every one which was
    /// alive as the tick began. Each costs a few nanoseconds at most.
    pub rows: u64,
    /// The stretches of flight that came near a body or a wall, and so were swept exactly. Each
    /// costs tens to hundreds of times as much as a row.
    pub sweeps: u64,
    /// The contacts that those sweeps led to: hits, bounces, grazes, and entries into a sensor or
    /// the range of a proximity fuse.
    pub hits: u64,
    /// The times that a pattern, or a projectile's timeline, woke and ran up to its next wait.
    pub script_steps: u64,
}
