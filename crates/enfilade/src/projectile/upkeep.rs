//! Keeps the caches that the kernel relies on up to date: the index of bodies, and the wakes.

use super::pool::{Motions, Pool, Wake};
use super::sweep::MAX_LOOK_AHEAD_TICKS;
use super::{ProjectileSystem, Projectiles};
use crate::geometry::Bounds;
use crate::math::simd::{ROWS, RowList, RowMask};
use crate::tick::Context;

impl<const N: usize> ProjectileSystem<'_, N> {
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
        if std::mem::take(are_wakes_stale) {
            for chunk in 0..pool.rows.headers().len() {
                let tick = self
                    .cx
                    .timing
                    .tick_on(pool.rows.headers()[chunk].group.clock);
                pool.set_wakes(chunk, 0..ROWS, Wake::now(tick.start));
            }
        }
        if let Some(walls) = new_walls.take() {
            wake_near(pool, walls, self.cx);
        }
    }
}

/// Wakes the projectiles that could reach new walls within the time that they have looked ahead.
fn wake_near<const N: usize>(pool: &mut Pool<N>, walls: Bounds<N>, cx: Context<'_, N>) {
    let rounding = 1e-4 * (walls.min.max_abs() + walls.max.max_abs() + 1.0);
    let mut scratch = Motions::ZERO;
    let mut list = RowList::EMPTY;
    for index in 0..pool.rows.headers().len() {
        let header = &pool.rows.headers()[index];
        let chunk = &pool.rows.chunks()[index];
        let group = header.group;
        let rows = header.len as usize;
        let dynamics = group.dynamics(cx);
        let tick = cx.timing.tick_on(group.clock);
        let seconds = (1.1 * MAX_LOOK_AHEAD_TICKS * tick.length().seconds()) as f32;
        let gained = dynamics.gravity.length() * seconds + 2.0 * dynamics.wind.length();
        let radius = cx.catalog.kind(group.kind).bounding_radius + rounding;
        let motions = chunk.motions_at(cx, header, tick.start, &mut scratch);
        let mut near = RowMask::NONE;
        for row in 0..rows {
            let motion = motions.get(row);
            let steering = chunk.steering(row, group.mode);
            let top_speed = motion.speed.abs()
                + gained
                + steering.acceleration.abs() * seconds
                + 2.0 * steering.push.max_abs();
            let reach = walls.expanded(top_speed * seconds + radius);
            near.insert_if(row, reach.contains_lanes(motion.position));
        }
        near.collect_into(rows, &mut list);
        for row in list.iter() {
            pool.set_wakes(index, row..row + 1, Wake::now(tick.start));
        }
    }
}

/// The [reach](crate::defs::Kind::reach) of nearly all projectiles. It is judged from a sample.
fn typical_reach<const N: usize>(pool: &Pool<N>, cx: Context<'_, N>) -> f32 {
    const SAMPLES: usize = 48;
    if pool.is_empty() {
        return 0.0;
    }
    let row_of_sample = |sample: usize| sample * pool.len() / SAMPLES;
    let mut reaches = [0.0; SAMPLES];
    let mut taken = 0;
    let mut rows_passed = 0;
    for (header, chunk) in pool.rows.used() {
        while taken < SAMPLES && row_of_sample(taken) < rows_passed + header.len as usize {
            let tick = cx.timing.tick_on(header.group.clock);
            let path = chunk.path(row_of_sample(taken) - rows_passed, header.group.mode);
            let speed = path.at(&header.group.dynamics(cx), tick.start).speed.abs();
            let seconds = tick.length().seconds() as f32;
            reaches[taken] = cx.catalog.kind(header.group.kind).reach(speed, seconds);
            taken += 1;
        }
        rows_passed += header.len as usize;
    }
    let (_, third_longest, _) = reaches.select_nth_unstable_by(SAMPLES - 3, f32::total_cmp);
    *third_longest * 1.06
}
