//! Takes all projectiles through the tick: the kernel marks rows, and those are swept. This is the
//! part of the tick that threads share.

use super::kernel::{Kernel, MOST_SIDES, MarkedRow, Sides};
use super::pool::{Location, RowsMut, SlotTable, Wake};
use super::segment::{Proposal, Segment, SegmentStart};
use super::sweep::{Known, Sweeper};
use super::workers::Worker;
use super::{ForceFields, ProjectileSystem, Projectiles};
use crate::collision::{CollisionWorld, Host};
use crate::flight::PathTime;
use crate::math::simd::ROWS;
use crate::tick::Context;

/// Marked rows wait until there are this many, and then for one more chunk while their slots are
/// prefetched.
const ROWS_PER_BATCH: usize = 24;

/// What all threads share. The host is not among it, as it cannot be shared.
#[derive(Clone, Copy)]
struct Pass<'a, const N: usize> {
    cx: Context<'a, N>,
    collision: &'a CollisionWorld<N>,
    slots: &'a SlotTable<N>,
    forces: &'a ForceFields<N>,
    sides: &'a Sides<N>,
    tick: u8,
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Flies every projectile to the end of the tick, and queues what each would meet first.
    pub fn fly_all(&mut self) {
        let Projectiles {
            pool,
            forces,
            sides,
            proposals,
            workers,
            ..
        } = &mut *self.projectiles;
        pool.awaits_kernel = false;
        let count = pool.len();
        if count == 0 {
            return;
        }
        let options = self.cx.options;
        let may_sleep = options.uses_caches && self.host.is_none();
        sides.update(pool, self.cx.catalog, &self.collision.bodies, may_sleep);
        let pass = Pass {
            cx: self.cx,
            collision: self.collision,
            slots: &pool.slots,
            forces,
            sides,
            tick: pool.next_tick,
        };
        pool.next_tick = pool.next_tick.wrapping_add(1);

        let queue = &mut self.output.queue;
        let mut propose = |proposal: &Proposal<N>| proposals.push(proposal, queue);
        let rows = pool.rows.all_mut();
        match self.host {
            #[cfg(feature = "parallel")]
            None if options.is_parallel => {
                workers.share(rows, options, |worker, rows| {
                    let mut made = std::mem::take(&mut worker.proposals);
                    worker.fly(pass, None, rows, &mut |proposal| made.push(*proposal));
                    worker.proposals = made;
                });
                // The queue sorts proposals, so it does not matter which thread made which.
                for worker in workers.all() {
                    worker.proposals.iter().for_each(&mut propose);
                    worker.proposals.clear();
                }
            }
            host => workers.own().fly(pass, host, rows, &mut propose),
        }

        let mut due_counts = [0; MOST_SIDES];
        for worker in workers.all() {
            for (all, own) in due_counts.iter_mut().zip(&mut worker.kernel.due_counts) {
                *all += std::mem::take(own);
            }
            self.output.counters.sweeps += std::mem::take(&mut worker.sweeps);
        }
        self.output.counters.rows += count as u64;
        sides.note_due(due_counts);
    }
}

impl<const N: usize> Worker<N> {
    fn fly(
        &mut self,
        pass: Pass<'_, N>,
        host: Option<&Host<'_, N>>,
        rows: RowsMut<'_, N>,
        propose: &mut dyn FnMut(&Proposal<N>),
    ) {
        let sweeper = &Sweeper {
            queries: pass.collision.queries(pass.cx, host),
            slots: pass.slots,
            forces: pass.forces,
        };
        let mut task = Task {
            kernel: Kernel {
                sweeper,
                sides: pass.sides,
                tick: pass.tick,
                rows,
                scratch: &mut self.kernel,
            },
            propose,
            sweeps: &mut self.sweeps,
        };
        task.run();
    }
}

/// Some chunks for one thread to fly.
struct Task<'a, const N: usize> {
    kernel: Kernel<'a, N>,
    propose: &'a mut dyn FnMut(&Proposal<N>),
    sweeps: &'a mut u64,
}

impl<const N: usize> Task<'_, N> {
    fn run(&mut self) {
        let count = self.kernel.rows.headers.len();
        // Each tick starts where the last ended, on the chunks that are still in the cache.
        let is_backward = self.kernel.tick % 2 == 1;
        let chunk_at = |turn: usize| if is_backward { count - 1 - turn } else { turn };

        let mut prefetched = 0;
        for turn in 0..count {
            let headers = &self.kernel.rows.headers;
            let index = chunk_at(turn);
            if headers[index].len == 0 {
                continue;
            }
            let is_next_worth_prefetching =
                turn + 1 < count && headers[chunk_at(turn + 1)].len as usize > ROWS / 2;
            let next = chunk_at(turn + usize::from(is_next_worth_prefetching));
            self.kernel.visit(index, next);

            if prefetched > 0 {
                self.sweep_marked(prefetched);
                prefetched = 0;
            } else if self.kernel.scratch.marked.len() >= ROWS_PER_BATCH {
                prefetched = self.prefetch_marked();
            }
        }
        self.kernel.finish();
        let rest = self.prefetch_marked();
        self.sweep_marked(rest);
    }

    /// Gives their number.
    #[inline]
    fn prefetch_marked(&self) -> usize {
        let marked = &self.kernel.scratch.marked;
        for row in marked {
            self.kernel.sweeper.slots.prefetch(row.slot);
        }
        marked.len()
    }

    /// Sweeps this many of the marked rows, from the first.
    #[inline(never)]
    fn sweep_marked(&mut self, count: usize) {
        for index in 0..count {
            self.sweep_row(self.kernel.scratch.marked[index]);
        }
        self.kernel.scratch.marked.drain(..count);
    }

    #[inline(always)]
    fn sweep_row(&mut self, marked: MarkedRow<N>) {
        let sweeper = self.kernel.sweeper;
        let cx = sweeper.queries.cx;
        let next_tick = self.kernel.tick.wrapping_add(1);
        let Location { chunk, row } = marked.location;
        let mut chunk = self.kernel.rows.chunk_mut(chunk);
        let group = chunk.header.group;
        let tick = cx.timing.tick_on(group.clock);

        let [from, to] = marked.ends.unwrap_or_else(|| {
            let path = chunk.chunk.path(row, group.mode);
            let dynamics = group.dynamics(cx);
            [path.at(&dynamics, tick.start), path.at(&dynamics, tick.end)]
        });
        let mut segment = Segment::whole_tick(cx.timing, marked.slot, group, from, to);
        segment.near_bodies = marked.findings.near_bodies;
        if let Some(host) = sweeper.queries.host {
            segment.near_walls = true;
            if marked.findings.has_first_cast {
                let first_casts = &mut self.kernel.scratch.screen.first_casts;
                host.first_cast.set(first_casts.take());
            }
        }

        let wake = chunk.wakes.times[row % ROWS];
        if wake.is_due(Wake::last_due(tick.end)) || sweeper.needs_every_sweep(group) {
            let dynamics = group.dynamics(cx);
            let mut path = chunk.chunk.path(row, group.mode);
            if !dynamics.has_closed_form() {
                // It has been stepped, and this is the path that it was on.
                path.origin = from;
                path.start = PathTime::of(tick.start);
            }
            let start = SegmentStart::at(segment.span.start, tick.start);
            let known = Known {
                is_flown: true,
                look_ahead: wake.look_ahead(),
            };
            let plan = sweeper.plan(&mut segment, &path, &dynamics, &start, known);
            chunk.wakes.set(row, plan.wake, next_tick);
            if plan.ends_path {
                chunk.start_path(row, &segment.to, segment.local_span.end, tick.start, || {
                    dynamics
                });
            }
        }

        *self.sweeps += u64::from(segment.needs_sweep());
        if let Some(proposal) = &sweeper.propose(&segment) {
            (self.propose)(proposal);
        }
    }
}
