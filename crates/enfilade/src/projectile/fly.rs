//! Flies all projectiles through the tick: the kernel moves each chunk, and the rows that it marks
//! are swept. This is the part of the tick that threads share.

use super::kernel::{Kernel, KernelScratch, MarkedRow};
use super::pool::{Chunk, ChunkHeader, Location, Pool, Wake};
use super::segment::{Proposal, Segment, SegmentStart};
use super::sweep::{Known, MAX_LOOK_AHEAD_TICKS, Sweeper};
use super::{ProjectileSystem, Projectiles};
use crate::geometry::Bounds;
use crate::math::simd::ROWS;
use crate::tick::Context;

/// The chunks that a thread takes at a time.
#[cfg(feature = "parallel")]
const CHUNKS_PER_TASK: usize = 16;
/// Marked rows wait until there are this many, and then for one more chunk while their slots are
/// prefetched.
const ROWS_PER_BATCH: usize = 24;

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Worker<const N: usize> {
    kernel: KernelScratch<N>,
    #[cfg(feature = "parallel")]
    proposals: Vec<Proposal<N>>,
    #[cfg(feature = "parallel")]
    sweeps: u64,
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Flies every projectile to the end of the tick, and queues what each would meet first.
    pub fn fly_all(&mut self) {
        let Projectiles {
            pool,
            forces,
            proposals,
            workers,
            ..
        } = &mut *self.projectiles;
        pool.awaits_kernel = false;
        if pool.is_empty() {
            return;
        }
        let queue = &mut self.output.queue;
        let counters = &mut self.output.counters;
        counters.rows += pool.len() as u64;

        let Pool {
            chunks,
            headers,
            steering,
            slots,
            ..
        } = pool;
        let sweeper = &Sweeper {
            queries: self.collision.queries(self.cx, self.host),
            slots,
            steering,
            forces,
        };
        let mut propose = |proposal: &Proposal<N>| proposals.push(proposal, queue);

        // The host is asked its questions in one order, so a hosted step keeps to one thread.
        #[cfg(feature = "parallel")]
        if self.cx.options.is_parallel && self.host.is_none() && chunks.len() > CHUNKS_PER_TASK {
            counters.sweeps += fly_in_parallel(sweeper, headers, chunks, workers, &mut propose);
            return;
        }
        if workers.is_empty() {
            workers.push(Worker::default());
        }
        let mut task = Task {
            sweeper,
            headers,
            first: 0,
            chunks,
            propose: &mut propose,
            sweeps: 0,
        };
        task.run(&mut workers[0].kernel);
        counters.sweeps += task.sweeps;
    }

    /// Brings the broad phase of the bodies up to date, with cells that suit the projectiles.
    pub fn index_bodies(&mut self) {
        self.collision
            .bodies
            .update_index(|| typical_reach(&self.projectiles.pool, self.cx));
    }

    /// To be called before a wall is added.
    pub fn note_new_wall(&mut self, bounds: Bounds<N>) {
        let projectiles = &mut *self.projectiles;
        // With no walls at all, projectiles have taken their way to be clear for ever.
        projectiles.are_wakes_stale |= self.collision.walls.is_empty();
        projectiles.new_walls = Some(
            projectiles
                .new_walls
                .map_or(bounds, |old| old.union(bounds)),
        );
    }

    /// Wakes the projectiles whose look ahead no longer holds.
    pub(super) fn refresh_wakes(&mut self) {
        let Projectiles {
            pool,
            are_wakes_stale,
            new_walls,
            ..
        } = &mut *self.projectiles;
        if *are_wakes_stale {
            *are_wakes_stale = false;
            for (header, chunk) in pool.headers.iter().zip(&mut pool.chunks) {
                chunk.wake_all(Wake::now(self.cx.timing.tick_on(header.group.clock).start));
            }
        }
        if let Some(walls) = new_walls.take() {
            wake_near(pool, walls, self.cx);
        }
    }
}

/// The queue sorts proposals, so it does not matter which thread makes which. Gives the number of
/// sweeps.
#[cfg(feature = "parallel")]
fn fly_in_parallel<const N: usize>(
    sweeper: &Sweeper<'_, N>,
    headers: &[ChunkHeader],
    chunks: &mut [Chunk<N>],
    workers: &mut Vec<Worker<N>>,
    propose: &mut dyn FnMut(&Proposal<N>),
) -> u64 {
    use rayon::prelude::*;

    workers.resize_with(rayon::current_num_threads(), Worker::default);
    let tasks = std::sync::Mutex::new(chunks.chunks_mut(CHUNKS_PER_TASK).enumerate());
    let next_task = || tasks.lock().ok()?.next();
    workers.par_iter_mut().for_each(
        |Worker {
             kernel,
             proposals,
             sweeps,
         }| {
            proposals.clear();
            *sweeps = 0;
            while let Some((number, chunks)) = next_task() {
                let first = number * CHUNKS_PER_TASK;
                let propose = &mut |proposal: &Proposal<N>| proposals.push(*proposal);
                let mut task = Task {
                    sweeper,
                    headers,
                    first,
                    chunks,
                    propose,
                    sweeps: 0,
                };
                task.run(kernel);
                *sweeps += task.sweeps;
            }
        },
    );
    for proposal in workers.iter().flat_map(|worker| &worker.proposals) {
        propose(proposal);
    }
    workers.iter().map(|worker| worker.sweeps).sum()
}

/// Some chunks for one thread to fly. It reads the world, and writes only to these.
struct Task<'a, const N: usize> {
    sweeper: &'a Sweeper<'a, N>,
    /// Those of the whole pool.
    headers: &'a [ChunkHeader],
    /// The number in the pool of the first of `chunks`.
    first: usize,
    chunks: &'a mut [Chunk<N>],
    propose: &'a mut dyn FnMut(&Proposal<N>),
    sweeps: u64,
}

impl<const N: usize> Task<'_, N> {
    fn run(&mut self, scratch: &mut KernelScratch<N>) {
        let cx = self.sweeper.queries.cx;
        let count = self.chunks.len();
        let headers = &self.headers[self.first..][..count];
        // Each tick starts where the last ended, on the chunks that are still in the cache.
        let is_backward = cx.timing.ticks % 2 == 1;
        let chunk_at = |turn: usize| if is_backward { count - 1 - turn } else { turn };

        let mut prefetched = 0;
        for turn in 0..count {
            let index = chunk_at(turn);
            if headers[index].len == 0 {
                continue;
            }
            let is_next_worth_prefetching =
                turn + 1 < count && headers[chunk_at(turn + 1)].len as usize > ROWS / 2;
            let next = if is_next_worth_prefetching {
                chunk_at(turn + 1)
            } else {
                index
            };
            let kernel = Kernel {
                sweeper: self.sweeper,
                headers: self.headers,
                index: self.first + index,
                next: &raw const self.chunks[next],
                next_index: self.first + next,
                chunk: &mut self.chunks[index],
                scratch,
            };
            fearless_simd::dispatch!(cx.options.instruction_set.0, simd => kernel.run(simd));

            if prefetched > 0 {
                self.sweep_rows(&scratch.marked[..prefetched]);
                scratch.marked.drain(..prefetched);
                prefetched = 0;
            } else if scratch.marked.len() >= ROWS_PER_BATCH {
                self.prefetch_slots(&scratch.marked);
                prefetched = scratch.marked.len();
            }
        }
        self.prefetch_slots(&scratch.marked[prefetched..]);
        self.sweep_rows(&scratch.marked);
        scratch.marked.clear();
    }

    #[inline]
    fn prefetch_slots(&self, marked: &[MarkedRow<N>]) {
        for &MarkedRow {
            location: Location { chunk, row },
            ..
        } in marked
        {
            self.sweeper
                .slots
                .prefetch(self.chunks[chunk - self.first].slot[row % ROWS]);
        }
    }

    #[inline(never)]
    fn sweep_rows(&mut self, marked: &[MarkedRow<N>]) {
        let sweeper = self.sweeper;
        let timing = sweeper.queries.cx.timing;
        for &MarkedRow {
            location,
            from,
            near_bodies,
        } in marked
        {
            let chunk = &mut self.chunks[location.chunk - self.first];
            let row = location.row % ROWS;
            let group = self.headers[location.chunk].group;
            let mut segment =
                Segment::whole_tick(timing, chunk.slot[row], group, from, chunk.motion(row));
            segment.near_bodies = near_bodies;

            let wake = chunk.wakes()[row];
            let is_due = wake.is_due(Wake::last_due(segment.local_span.end));
            if is_due || sweeper.needs_every_sweep(group) {
                let steering = sweeper.steering.get(location, group.mode);
                let start = SegmentStart::at(segment.span.start, segment.local_span.start);
                let known = Known {
                    is_flown: true,
                    look_ahead: wake.look_ahead(),
                };
                chunk.set_wake(row, sweeper.plan(&mut segment, &steering, &start, known));
                chunk.set_motion(row, &segment.to);
            }
            chunk.set_previous(row, from.position);

            self.sweeps += u64::from(segment.needs_sweep());
            if let Some(proposal) = &sweeper.propose(&segment) {
                (self.propose)(proposal);
            }
        }
    }
}

/// Wakes the projectiles that could reach new walls within the time that they have looked ahead.
fn wake_near<const N: usize>(pool: &mut Pool<N>, walls: Bounds<N>, cx: Context<'_, N>) {
    let rounding = 1e-4 * (walls.min.max_abs() + walls.max.max_abs() + 1.0);
    for (index, (header, chunk)) in pool.headers.iter().zip(&mut pool.chunks).enumerate() {
        let group = header.group;
        let dynamics = group.dynamics(cx);
        let tick = cx.timing.tick_on(group.clock);
        let seconds = (1.1 * MAX_LOOK_AHEAD_TICKS * tick.length().seconds()) as f32;
        let gained = dynamics.gravity.length() * seconds + 2.0 * dynamics.wind.length();
        let radius = cx.catalog.kind(group.kind).bounding_radius + rounding;
        for row in 0..header.len as usize {
            let motion = chunk.motion(row);
            let steering = pool
                .steering
                .get(Location { chunk: index, row }, group.mode);
            let top_speed = motion.speed.abs()
                + gained
                + steering.acceleration.abs() * seconds
                + 2.0 * steering.push.max_abs();
            if walls
                .expanded(top_speed * seconds + radius)
                .contains_lanes(motion.position)
            {
                chunk.set_wake(row, Wake::now(tick.start));
            }
        }
    }
}

/// Half a tick's flight plus the hitbox, for nearly all projectiles. It is judged from a sample.
fn typical_reach<const N: usize>(pool: &Pool<N>, cx: Context<'_, N>) -> f32 {
    const SAMPLES: usize = 48;
    if pool.is_empty() {
        return 0.0;
    }
    let row_of_sample = |sample: usize| sample * pool.len() / SAMPLES;
    let mut reaches = [0.0; SAMPLES];
    let mut taken = 0;
    let mut rows_passed = 0;
    for (header, chunk) in pool.headers.iter().zip(&pool.chunks) {
        while taken < SAMPLES && row_of_sample(taken) < rows_passed + header.len as usize {
            let speed = chunk.speed[row_of_sample(taken) - rows_passed].abs();
            let seconds = cx.timing.tick_on(header.group.clock).length().seconds() as f32;
            reaches[taken] =
                speed * seconds / 2.0 + cx.catalog.kind(header.group.kind).sensing_radius;
            taken += 1;
        }
        rows_passed += header.len as usize;
    }
    let (_, third_longest, _) = reaches.select_nth_unstable_by(SAMPLES - 3, f32::total_cmp);
    *third_longest * 1.06
}
