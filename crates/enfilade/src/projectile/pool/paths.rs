//! Works out where a whole chunk of paths is at a moment.

use fearless_simd::{i32x16, prelude::*};

use super::{Chunk, ChunkHeader, Motions};
use crate::flight::{Dynamics, Integrator, Motion, PathTime};
use crate::math::simd::{Columns, Lanes, ROWS, WIDTH, blocks};
use crate::math::{InstructionSet, Vector};
use crate::tick::Context;
use crate::time::Time;

/// Takes the result for each block.
pub(in crate::projectile) trait MotionSink<const N: usize> {
    fn put<S: Simd>(&mut self, row: usize, motion: &Motion<N, Lanes<S>>);
}

impl<const N: usize> MotionSink<N> for Motions<N> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, row: usize, motion: &Motion<N, Lanes<S>>) {
        self.set_lanes(row, motion);
    }
}

/// Only the positions, so that the compiler drops the work for the rest.
impl<const N: usize> MotionSink<N> for Columns<N> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, row: usize, motion: &Motion<N, Lanes<S>>) {
        Lanes::store_vector(motion.position, self, row);
    }
}

impl<const N: usize> Chunk<N> {
    /// [`Path::at`](crate::flight::Path::at) for each row. It goes in `scratch`, if it must be
    /// worked out.
    pub fn motions_at<'a>(
        &'a self,
        cx: Context<'_, N>,
        header: &ChunkHeader,
        time: Time,
        scratch: &'a mut Motions<N>,
    ) -> &'a Motions<N> {
        if header.group.dynamics(cx).stays_at_origin() {
            return &self.origin;
        }
        self.follow_paths(cx, header, time, scratch);
        scratch
    }

    /// As [`motions_at`](Self::motions_at), for the positions alone.
    pub fn positions_at<'a>(
        &'a self,
        cx: Context<'_, N>,
        header: &ChunkHeader,
        time: Time,
        scratch: &'a mut Columns<N>,
    ) -> &'a Columns<N> {
        if header.group.dynamics(cx).stays_at_origin() {
            return &self.origin.position;
        }
        self.follow_paths(cx, header, time, scratch);
        scratch
    }

    /// As [`motions_at`](Self::motions_at), for a chunk whose paths have a closed form.
    #[inline(never)]
    pub fn follow_paths(
        &self,
        cx: Context<'_, N>,
        header: &ChunkHeader,
        time: Time,
        sink: &mut impl MotionSink<N>,
    ) {
        let paths = Paths {
            set: cx.options.instruction_set,
            chunk: self,
            rows: header.len as usize,
            now: PathTime::of(time),
        };
        paths.follow(&header.group.dynamics(cx), header.may_accelerate, sink);
    }

    /// The seconds for which each path of a block has lasted. It is 0 for one that starts later.
    #[inline(always)]
    fn ages<S: Simd>(&self, simd: S, row: usize, now: PathTime) -> Lanes<S> {
        let starts = bytemuck::cast_ref::<_, [i32; ROWS]>(&self.start);
        let steps =
            i32x16::splat(simd, now.0) - i32x16::from_slice(simd, &starts[row..row + WIDTH]);
        PathTime::seconds(Lanes(steps.max(0).to_float()))
    }
}

struct Paths<'a, const N: usize> {
    set: InstructionSet,
    chunk: &'a Chunk<N>,
    rows: usize,
    now: PathTime,
}

impl<const N: usize> Paths<'_, N> {
    /// Each arm is the same loop, with constants that let the compiler drop most of it.
    #[inline(always)]
    fn follow(&self, dynamics: &Dynamics<N>, may_accelerate: bool, sink: &mut impl MotionSink<N>) {
        if dynamics.still {
            self.follow_as::<false, false>(sink, || Dynamics {
                still: true,
                ..Dynamics::default()
            });
        } else if dynamics.is_steady() {
            self.follow_as::<false, false>(sink, Dynamics::default);
        } else if !dynamics.steered {
            self.follow_as::<false, true>(sink, || Dynamics {
                gravity: dynamics.gravity,
                wind: dynamics.wind,
                drag: dynamics.drag,
                pushed: true,
                ..Dynamics::default()
            });
        } else if may_accelerate {
            self.follow_as::<true, false>(sink, || Dynamics {
                steered: true,
                speed_limits: dynamics.speed_limits,
                ..Dynamics::default()
            });
        } else {
            self.follow_as::<true, false>(sink, Dynamics::turning);
        }
    }

    /// Each arm gets a function of its own. See [`Integrator::fly_only`] for the constants.
    #[inline(never)]
    fn follow_as<const STEERS: bool, const FORCED: bool>(
        &self,
        sink: &mut impl MotionSink<N>,
        dynamics: impl Fn() -> Dynamics<N>,
    ) {
        fearless_simd::dispatch!(self.set.0, simd => {
            self.follow_with::<_, STEERS, FORCED>(simd, dynamics(), sink);
        });
    }

    #[cfg_attr(optimised, inline(always))]
    fn follow_with<S: Simd, const STEERS: bool, const FORCED: bool>(
        &self,
        simd: S,
        dynamics: Dynamics<N>,
        sink: &mut impl MotionSink<N>,
    ) {
        let zero = Lanes::splat(simd, 0.0);
        for row in blocks(self.rows) {
            let origin = self.chunk.origin.lanes(simd, row);
            let mut steering = self.chunk.steering_lanes(simd, row);
            // No path with a closed form has a push.
            steering.push = Vector([zero; N]);
            let seconds = self.chunk.ages(simd, row, self.now);
            let moved =
                Integrator::over(dynamics, seconds).fly_only::<STEERS, FORCED>(origin, &steering);
            sink.put(row, &moved.unless(seconds.0.simd_le(zero.0), &origin));
        }
    }
}
