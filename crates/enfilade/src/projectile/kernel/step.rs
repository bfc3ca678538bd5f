//! Flies a chunk whose paths have no closed form through one tick. Each row then starts a new path.

use fearless_simd::{dispatch, prelude::*};

use crate::flight::{Dynamics, Integrator, Motion, PathTime};
use crate::math::simd::{Columns, Lanes, ROWS, RowMask, blocks, read_row};
use crate::math::{InstructionSet, Real, SMALL_TURN, UnitArc, Vector};
use crate::projectile::pool::{Chunk, ChunkMut};
use crate::tick::Context;

#[repr(C, align(64))]
pub(super) struct StepScratch<const N: usize> {
    /// As they were at the start of the tick. The positions of then are kept in the chunk.
    pub heading: Columns<N>,
    speed: [f32; ROWS],
    arcs: Columns<3>,
}

impl<const N: usize> Default for StepScratch<N> {
    fn default() -> Self {
        Self {
            heading: [[0.0; ROWS]; N],
            speed: [0.0; ROWS],
            arcs: [[0.0; ROWS]; 3],
        }
    }
}

impl<const N: usize> StepScratch<N> {
    /// It prefetches `next` meanwhile.
    #[inline(never)]
    pub fn fly(&mut self, cx: Context<'_, N>, chunk: &mut ChunkMut<'_, N>, next: *const Chunk<N>) {
        let group = chunk.header.group;
        let tick = cx.timing.tick_on(group.clock);
        let rows = chunk.header.len as usize;
        chunk.note_change_to_all();
        chunk.header.has_previous = RowMask::ALL;
        chunk.chunk.start[..rows].fill(PathTime::of(tick.end));
        let step = Step {
            set: cx.options.instruction_set,
            integrator: Integrator::new(group.dynamics(cx), tick),
            may_accelerate: chunk.header.may_accelerate,
            rows,
            chunk: chunk.chunk,
            next,
            scratch: self,
        };
        step.run();
    }

    /// A row of the chunk that was last flown, as it was at the start of the tick.
    #[inline]
    pub fn motion_before(&self, chunk: &Chunk<N>, row: usize) -> Motion<N> {
        Motion {
            position: chunk.previous.get(row),
            heading: read_row(&self.heading, row),
            speed: self.speed[row],
        }
    }
}

struct Step<'a, const N: usize> {
    set: InstructionSet,
    integrator: Integrator<N>,
    may_accelerate: bool,
    rows: usize,
    chunk: &'a mut Chunk<N>,
    next: *const Chunk<N>,
    scratch: &'a mut StepScratch<N>,
}

impl<const N: usize> Step<'_, N> {
    /// Each arm is the same loop, with constants that let the compiler drop most of it.
    #[inline(always)]
    fn run(mut self) {
        let dynamics = self.integrator.dynamics;
        let only_turns = !dynamics.is_forced() && !self.may_accelerate;
        if dynamics.still {
            self.fly_as::<false, false>(|| Dynamics {
                still: true,
                ..Dynamics::default()
            });
        } else if !dynamics.steered {
            self.fly_as::<false, true>(|| Dynamics {
                steered: false,
                whole_frames: false,
                still: false,
                ..dynamics
            });
        } else if dynamics.whole_frames {
            self.fly_as::<true, false>(|| Dynamics {
                whole_frames: true,
                steered: true,
                ..Dynamics::default()
            });
        } else if !only_turns {
            self.fly_as::<true, true>(|| dynamics);
        } else if self.has_only_small_turns() {
            self.fly_as::<true, false>(|| Dynamics {
                small_turns: true,
                ..Dynamics::turning()
            });
        } else {
            self.fly_as::<true, false>(Dynamics::turning);
        }
    }

    /// Each arm gets a function of its own. See [`Integrator::fly_only`] for the constants.
    #[inline(never)]
    fn fly_as<const STEERS: bool, const FORCED: bool>(
        &mut self,
        dynamics: impl Fn() -> Dynamics<N>,
    ) {
        dispatch!(self.set.0, simd => self.fly_rows::<_, STEERS, FORCED>(simd, dynamics()));
    }

    fn has_only_small_turns(&self) -> bool {
        let fastest = dispatch!(self.set.0, simd => self.fastest_turn(simd));
        fastest * self.integrator.turn_seconds() <= SMALL_TURN
    }

    #[cfg_attr(optimised, inline(always))]
    fn fastest_turn<S: Simd>(&self, simd: S) -> f32 {
        let [rates] = self.chunk.turn_rate.columns();
        let mut fastest = Lanes::splat(simd, 0.0);
        for row in blocks(self.rows) {
            fastest = fastest.exact_max(Lanes::load(simd, rates, row).abs());
        }
        fastest.0.reduce_max()
    }

    /// Each stage is a short loop of its own, as a processor cannot overlap the turns of a long
    /// one.
    #[cfg_attr(optimised, inline(always))]
    fn fly_rows<S: Simd, const STEERS: bool, const FORCED: bool>(
        &mut self,
        simd: S,
        dynamics: Dynamics<N>,
    ) {
        let zero = Lanes::splat(simd, 0.0);
        let integrator = self.integrator.broadcast(zero, dynamics);
        let Self { chunk, scratch, .. } = self;

        let has_arc_stage = dynamics.steered && !dynamics.small_turns;
        if STEERS && has_arc_stage {
            let [rates] = chunk.turn_rate.columns();
            for row in blocks(self.rows) {
                let arc = integrator.arc(Lanes::load(simd, rates, row));
                let parts = Vector([arc.forward, arc.sideways, arc.radians]);
                Lanes::store_vector(parts, &mut scratch.arcs, row);
            }
        }

        *chunk.previous.columns_mut() = chunk.origin.position;
        for row in blocks(self.rows) {
            Chunk::prefetch_stream(self.next, row);
            let from = chunk.origin.lanes(simd, row);
            let mut steering = chunk.steering_lanes(simd, row);
            if !dynamics.steered {
                // The columns are not kept up in a coasting chunk.
                steering.push = Vector([zero; N]);
            }
            let arc = if has_arc_stage {
                let Vector([forward, sideways, radians]) =
                    Lanes::load_vector(simd, &scratch.arcs, row);
                UnitArc {
                    forward,
                    sideways,
                    radians,
                }
            } else {
                integrator.arc_if::<STEERS>(steering.turn_rate)
            };
            let mut to = integrator.fly_with::<STEERS, FORCED>(from, &steering, arc);
            // As for a single row, never -0.
            to.speed = to.speed + zero;
            Lanes::store_vector(from.heading, &mut scratch.heading, row);
            from.speed.store(&mut scratch.speed, row);
            chunk.origin.set_lanes(row, &to);
        }
    }
}
