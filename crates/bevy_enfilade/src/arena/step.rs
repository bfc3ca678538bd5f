//! Runs the ticks that are due.

use bevy::platform::time::Instant;
use bevy::prelude::*;
use enfilade::{Vector, limits};

use super::{Arena, Open, Pace};
use crate::VectorExt;

/// Another system steps this arena, against a physics world.
#[derive(Component, Default)]
pub(crate) struct Hosted;

pub(super) fn step<const N: usize>(
    mut arenas: Query<&mut Arena<N>, Without<Hosted>>,
    time: Res<Time>,
) {
    for open in arenas
        .iter_mut()
        .filter_map(|arena| arena.into_inner().open.as_mut())
    {
        open.advance(&time, enfilade::World::step);
    }
}

impl<const N: usize> Open<N> {
    pub fn advance(&mut self, time: &Time, mut step: impl FnMut(&mut enfilade::World<N>)) {
        let (started, passed) = (
            Instant::now(),
            time.delta_secs_f64() * self.world.settings().tick_rate,
        );
        // A timestep is whole nanoseconds and a rate whole millihertz, which must not add up to a skipped tick.
        self.owed += if (passed - passed.round()).abs() < 1e-3 * passed {
            passed.round()
        } else {
            passed
        };
        let ticks = (self.owed as u32).min(limits::TICKS_PER_ADVANCE);
        (self.owed, self.has_ticked) = (self.owed.fract(), ticks > 0);
        self.events.clear();
        for left in (1..=ticks).rev() {
            if ticks > 1 {
                self.share_out_moves(left);
            }
            step(&mut self.world);
            self.events.extend(self.world.events());
        }
        self.step_time = started.elapsed();
    }

    /// Sends each body one tick's part of its way, so that its speed is steady over a frame of several.
    fn share_out_moves(&mut self, ticks_left: u32) {
        for (body, memo) in self.bodies.iter() {
            let Ok(from) = self.world.body(body).map(|body| body.position.to_vec3()) else {
                continue;
            };
            let next = memo
                .pose
                .translation
                .lerp(from, 1.0 - 1.0 / ticks_left as f32);
            // The sync has reported any place that the world refuses.
            _ = self.world.move_body(body, Vector::from_vec3(next));
        }
    }

    /// How far through the last tick this frame should show.
    pub fn share(&self, pace: &Pace, fixed: &Time<Fixed>) -> f32 {
        let overstep = if pace.is_fixed {
            fixed.overstep().as_secs_f64()
        } else {
            0.0
        };
        (self.owed + overstep * self.world.settings().tick_rate).min(1.0) as f32
    }
}
