//! The trail of a curvy laser: where its head was at the start of each recent tick.

use std::collections::VecDeque;

use serde::Serialize;

use super::ProjectileSystem;
use crate::math::Vector;
use crate::math::simd::{ROWS, prefetch, read_row};
use crate::store::reusing_clone;
use crate::time::Time;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct TrailPoint<const N: usize> {
    pub position: Vector<N>,
    /// On the projectile's clock.
    pub time: Time,
}

#[derive(Debug, Default, Serialize)]
pub(crate) struct Trail<const N: usize> {
    /// Oldest first.
    points: VecDeque<TrailPoint<N>>,
    /// Along its pieces. It follows from the points, but for rounding.
    #[serde(skip)]
    length: f64,
}
reusing_clone!([const N: usize] Trail<N> { points, length });

impl<const N: usize> Trail<N> {
    pub const EMPTY: Self = Self {
        points: VecDeque::new(),
        length: 0.0,
    };

    /// Oldest first.
    pub fn points(&self) -> &VecDeque<TrailPoint<N>> {
        &self.points
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Vector<N>> + Clone {
        self.points.iter().map(|point| point.position)
    }

    /// The two ends of each straight piece.
    pub(super) fn pieces(&self) -> impl Iterator<Item = (Vector<N>, Vector<N>)> {
        self.positions().zip(self.positions().skip(1))
    }

    /// Its oldest point, and no less than its length from there on to `head`.
    #[inline]
    pub(super) fn tail_and_length(&self, head: Vector<N>) -> (Vector<N>, f32) {
        let (Some(oldest), Some(newest)) = (self.points.front(), self.points.back()) else {
            return (head, 0.0);
        };
        let length = self.length.max(0.0) as f32 + newest.position.distance(head);
        (oldest.position, length * (1.0 + 1e-5))
    }

    #[inline(always)]
    pub(super) fn prefetch_ends(&self) {
        let ends = [self.points.front(), self.points.back()];
        for point in ends.into_iter().flatten() {
            prefetch(point);
        }
    }

    #[inline]
    pub(super) fn push(&mut self, point: TrailPoint<N>) {
        if let Some(newest) = self.points.back() {
            self.length += f64::from(newest.position.distance(point.position));
        }
        self.points.push_back(point);
    }

    #[inline]
    fn drop_before(&mut self, time: Time) {
        while let Some(dropped) = self.points.pop_front_if(|oldest| oldest.time < time) {
            self.length = self.points.front().map_or(0.0, |next| {
                self.length - f64::from(dropped.position.distance(next.position))
            });
        }
    }

    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.length = 0.0;
    }
}

impl<const N: usize> FromIterator<TrailPoint<N>> for Trail<N> {
    fn from_iter<I: IntoIterator<Item = TrailPoint<N>>>(points: I) -> Self {
        let mut trail = Self::EMPTY;
        points.into_iter().for_each(|point| trail.push(point));
        trail
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Adds where each curvy laser is now to its trail, and drops what has grown too old.
    pub(super) fn extend_trails(&mut self) {
        let cx = self.cx;
        let pool = &mut self.projectiles.pool;
        let mut scratch = None;
        for (header, chunk) in pool.rows.used() {
            let Some(def) = cx.catalog.kind(header.group.kind).def.trail else {
                continue;
            };
            let time = cx.timing.tick_on(header.group.clock).start;
            let oldest = time - Time::from_seconds(def.seconds);
            let scratch = scratch.get_or_insert([[0.0; ROWS]; N]);
            let positions = chunk.positions_at(cx, header, time, scratch);
            pool.slots.prefetch_trails(chunk.slots(header));
            for (row, &slot) in chunk.slots(header).iter().enumerate() {
                let trail = &mut pool.slots.cold_mut(slot).trail;
                if trail.points.back().is_none_or(|newest| newest.time < time) {
                    let position = read_row(positions, row);
                    trail.push(TrailPoint { position, time });
                }
                trail.drop_before(oldest);
            }
        }
    }
}
