//! Runs a job on a side, which is Enfilade or a peer, and checks that two sides agree.

use enfilade::Vector;

use crate::jobs::{Crowd, Job, Launch};
use crate::timing::{Comparison, compare};

/// The sides are checked on up to this many projectiles, for this many ticks.
const CHECKED_PROJECTILES: usize = 20_000;
const CHECKED_TICKS: usize = 90;
/// A turn has about this many projectile updates, within limits on its ticks.
const UPDATES_PER_TURN: usize = 2_000_000;
const MIN_TICKS_PER_TURN: usize = 10;
const MAX_TICKS_PER_TURN: usize = 400;

/// Something that simulates a job's projectiles.
pub trait Side<const N: usize> {
    /// The launches have consecutive ids, from `first_id`.
    fn launch(&mut self, first_id: u32, launches: &[Launch<N>]);
    /// Runs one tick, in which the bodies move from one set of positions to the other. It adds to
    /// `hits` the id of each projectile that ends in a hit.
    fn step(&mut self, from: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>);
    fn projectile_count(&self) -> usize;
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

    /// Fills up gradually, so that projectiles end at an even rate and not all at once.
    pub fn warmed_up(job: &'a Job<N>, side: S) -> Self {
        let mut run = Self::new(job, side);
        for tick in 1..=2 * job.settling {
            run.top_up(job.n * tick.min(job.settling) / job.settling);
            run.step();
        }
        run
    }

    fn tick(&mut self) {
        self.top_up(self.job.n);
        self.step();
    }

    fn top_up(&mut self, wanted: usize) {
        while self.side.projectile_count() < wanted {
            let unused = &self.job.launches[self.launched % self.job.launches.len()..];
            let count = unused.len().min(wanted - self.side.projectile_count());
            self.side.launch(self.launched as u32, &unused[..count]);
            self.launched += count;
        }
    }

    fn step(&mut self) {
        self.hits.clear();
        self.crowd.advance();
        self.side
            .step(&self.crowd.from, &self.crowd.to, &mut self.hits);
    }
}

/// Launches one batch, and returns the tick in which each projectile hits.
fn hit_ticks<const N: usize>(job: &Job<N>, side: impl Side<N>) -> Vec<Option<usize>> {
    let count = job.n.min(CHECKED_PROJECTILES);
    let mut ticks = vec![None; count];
    let mut run = Run::new(job, side);
    run.top_up(count);
    for tick in 0..CHECKED_TICKS {
        run.step();
        for &id in &run.hits {
            ticks[id as usize] = Some(tick);
        }
    }
    ticks
}

/// A hit may be a tick early or late, and one in a hundred may differ altogether.
fn assert_same_hits(ours: &[Option<usize>], peer: &[Option<usize>]) {
    let mut differing = 0;
    for pair in ours.iter().zip(peer) {
        let agree = match pair {
            (Some(ours), Some(peer)) => ours.abs_diff(*peer) <= 1,
            (None, None) => true,
            _ => false,
        };
        if !agree {
            differing += 1;
        }
    }
    let hits = ours.iter().flatten().count();
    assert!(
        differing <= 1 + hits / 100,
        "the sides differ on {differing} of {hits} hits"
    );
}

/// Checks that both sides find the same hits, and then times them.
pub fn check_and_time<const N: usize, A: Side<N>, B: Side<N>>(
    job: &Job<N>,
    new_ours: impl Fn() -> A,
    new_peer: impl Fn() -> B,
) -> Comparison {
    assert_same_hits(&hit_ticks(job, new_ours()), &hit_ticks(job, new_peer()));
    time_sides(job, new_ours(), new_peer())
}

pub fn time_sides<const N: usize>(
    job: &Job<N>,
    ours: impl Side<N>,
    peer: impl Side<N>,
) -> Comparison {
    let mut ours = Run::warmed_up(job, ours);
    let mut peer = Run::warmed_up(job, peer);
    let ticks = (UPDATES_PER_TURN / job.n).clamp(MIN_TICKS_PER_TURN, MAX_TICKS_PER_TURN);
    compare(ticks, &mut || ours.tick(), &mut || peer.tick())
}

/// A side that does more after each tick, such as drawing.
pub struct Then<S, F>(pub S, pub F);

impl<const N: usize, S: Side<N>, F: FnMut(&S)> Side<N> for Then<S, F> {
    fn launch(&mut self, first_id: u32, launches: &[Launch<N>]) {
        self.0.launch(first_id, launches);
    }

    fn step(&mut self, from: &[Vector<N>], to: &[Vector<N>], hits: &mut Vec<u32>) {
        self.0.step(from, to, hits);
        self.1(&self.0);
    }

    fn projectile_count(&self) -> usize {
        self.0.projectile_count()
    }
}
