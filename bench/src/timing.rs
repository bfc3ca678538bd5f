//! Times two sides in alternating turns, because a shared machine's speed drifts.

use std::time::Instant;

const TURNS: usize = 15;

/// The result of timing Enfilade against a peer.
pub struct Comparison {
    /// The mean time of a tick on each side, in nanoseconds.
    pub ours: f64,
    pub peer: f64,
    /// The median, over the turns, of the peer's time divided by ours.
    pub ratio: f64,
    /// The 99th percentile of our ticks, divided by their mean.
    pub p99_over_mean: f64,
}

pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

/// Times `count` calls together, and returns the mean in nanoseconds.
pub fn mean_nanoseconds(count: usize, mut work: impl FnMut()) -> f64 {
    let total = nanoseconds(|| {
        for _ in 0..count {
            work();
        }
    });
    total / count as f64
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn percentile(mut values: Vec<f64>, fraction: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * fraction) as usize]
}

pub fn median(values: Vec<f64>) -> f64 {
    percentile(values, 0.5)
}

/// The time of each of `ticks` ticks. One more runs first and is not counted, because it refills
/// the caches that the other side emptied.
fn time_turn(ticks: usize, tick: &mut dyn FnMut()) -> Vec<f64> {
    tick();
    (0..ticks).map(|_| nanoseconds(&mut *tick)).collect()
}

/// Each closure runs one tick of its side.
pub fn compare(
    ticks_per_turn: usize,
    ours: &mut dyn FnMut(),
    peer: &mut dyn FnMut(),
) -> Comparison {
    let mut our_times = Vec::new();
    let mut peer_times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..TURNS {
        let our_turn = time_turn(ticks_per_turn, ours);
        let peer_turn = time_turn(ticks_per_turn, peer);
        ratios.push(mean(&peer_turn) / mean(&our_turn));
        our_times.extend(our_turn);
        peer_times.extend(peer_turn);
    }
    let our_mean = mean(&our_times);
    Comparison {
        ours: our_mean,
        peer: mean(&peer_times),
        ratio: median(ratios),
        p99_over_mean: percentile(our_times, 0.99) / our_mean,
    }
}
