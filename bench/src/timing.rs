//! Times two sides in alternating turns, as a shared machine's speed drifts.

use std::time::Instant;

use enfilade::Vector;

use crate::jobs::{Crowd, Job, Launch};

const TURNS: usize = 15;

/// Mean nanoseconds a tick for each side, the median of the turns' ratios, and our 99th percentile over our mean.
pub struct Outcome {
    pub ours: f64,
    pub peer: f64,
    pub ratio: f64,
    pub spike: f64,
}

pub fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

pub fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}

/// Each turn is `ticks` of one side. Its first tick is not counted, as that refills the caches the other emptied.
pub fn duel(ticks: usize, ours: &mut dyn FnMut(), peer: &mut dyn FnMut()) -> Outcome {
    let turn = |side: &mut dyn FnMut()| -> Vec<f64> {
        (0..=ticks)
            .map(|_| nanoseconds(&mut *side))
            .collect::<Vec<_>>()
            .split_off(1)
    };
    let (our_turns, peer_turns): (Vec<_>, Vec<_>) =
        (0..TURNS).map(|_| (turn(ours), turn(peer))).unzip();
    let ratios = our_turns
        .iter()
        .zip(&peer_turns)
        .map(|(ours, peer)| mean(peer) / mean(ours))
        .collect();
    let (all, peer) = (our_turns.concat(), mean(&peer_turns.concat()));
    Outcome {
        ours: mean(&all),
        peer,
        ratio: percentile(ratios, 0.5),
        spike: percentile(all.clone(), 0.99) / mean(&all),
    }
}

/// Something that flies a job's projectiles.
pub trait Side<const N: usize> {
    /// `first` is the id of the first launch; the rest count on from it.
    fn launch(&mut self, first: u32, launches: &[Launch<N>]);
    /// One tick, in which the bodies go from one set of places to the other. It adds the id of each projectile that
    /// ends in a hit.
    fn step(&mut self, from: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>);
    fn live(&self) -> usize;
}

/// A side that is kept topped up with projectiles.
pub struct Run<'a, const N: usize, S> {
    job: &'a Job<N>,
    pub side: S,
    crowd: Crowd<N>,
    launched: usize,
    hits: Vec<u32>,
}

impl<'a, const N: usize, S: Side<N>> Run<'a, N, S> {
    fn new(job: &'a Job<N>, side: S) -> Self {
        Self {
            job,
            side,
            crowd: job.crowd.clone(),
            launched: 0,
            hits: Vec::new(),
        }
    }

    /// Fills up gradually, so that projectiles end evenly and not all at once.
    pub fn steady(job: &'a Job<N>, side: S) -> Self {
        let mut run = Self::new(job, side);
        (1..=2 * job.settling)
            .for_each(|tick| run.tick_up_to(job.n * tick.min(job.settling) / job.settling));
        run
    }

    pub fn tick(&mut self) {
        self.tick_up_to(self.job.n);
    }

    fn tick_up_to(&mut self, wanted: usize) {
        while self.side.live() < wanted {
            let launches = &self.job.launches[self.launched % self.job.launches.len()..];
            let launches = &launches[..launches.len().min(wanted - self.side.live())];
            self.side.launch(self.launched as u32, launches);
            self.launched += launches.len();
        }
        self.hits.clear();
        self.crowd.advance();
        self.side
            .step(&self.crowd.from, &self.crowd.to, &mut self.hits);
    }
}

/// The tick in which each of one round of launches hits.
fn hit_ticks<const N: usize>(job: &Job<N>, side: impl Side<N>) -> Vec<Option<usize>> {
    let (mut run, count) = (Run::new(job, side), job.n.min(20_000));
    let mut ticks = vec![None; count];
    for tick in 0..90 {
        run.tick_up_to(if tick == 0 { count } else { 0 });
        run.hits
            .iter()
            .for_each(|&id| ticks[id as usize] = Some(tick));
    }
    ticks
}

/// Checks that both sides find the same hits, and then times them.
pub fn contest<const N: usize, A: Side<N>, B: Side<N>>(
    job: &Job<N>,
    ours: impl Fn() -> A,
    peer: impl Fn() -> B,
) -> Outcome {
    let (our_hits, peer_hits) = (hit_ticks(job, ours()), hit_ticks(job, peer()));
    let agree = |(a, b): &(&Option<usize>, &Option<usize>)| {
        a.zip(**b).map_or(a == b, |(a, b)| a.abs_diff(b) <= 1)
    };
    let (hits, differing) = (
        our_hits.iter().flatten().count(),
        our_hits
            .iter()
            .zip(&peer_hits)
            .filter(|pair| !agree(pair))
            .count(),
    );
    assert!(
        differing <= 1 + hits / 100,
        "the sides differ on {differing} of {hits} hits"
    );
    race(job, ours(), peer())
}

pub fn race<const N: usize>(job: &Job<N>, ours: impl Side<N>, peer: impl Side<N>) -> Outcome {
    let (mut ours, mut peer) = (Run::steady(job, ours), Run::steady(job, peer));
    duel(
        (2_000_000 / job.n).clamp(10, 400),
        &mut || ours.tick(),
        &mut || peer.tick(),
    )
}
