//! The columns that only steered projectiles need.

use fearless_simd::Simd;

use super::Location;
use crate::flight::{FlightMode, Steering};
use crate::math::simd::{Lanes, ROWS, prefetch};
use crate::math::{Vec3, Vector};
use crate::store::reusing_clone;

/// A column for every chunk. It takes no memory until it is first given a value other than zero.
#[derive(Debug, Default)]
pub(in crate::projectile) struct LazyColumn {
    chunks: Vec<[f32; ROWS]>,
}
reusing_clone!([] LazyColumn { chunks });

impl LazyColumn {
    #[inline]
    pub fn chunk(&self, chunk: usize) -> &[f32; ROWS] {
        self.chunks.get(chunk).unwrap_or(&[0.0; ROWS])
    }

    /// Whether a chunk is known to hold only zeros.
    #[inline]
    pub fn is_unused(&self, chunk: usize) -> bool {
        chunk >= self.chunks.len()
    }

    #[inline]
    pub(super) fn prefetch(&self, Location { chunk, row }: Location) {
        prefetch(
            self.chunks
                .as_ptr()
                .wrapping_add(chunk)
                .cast::<f32>()
                .wrapping_add(row),
        );
    }

    #[inline]
    fn set(&mut self, Location { chunk, row }: Location, value: f32, max_chunks: usize) {
        if chunk >= self.chunks.len() {
            if value.to_bits() == 0 {
                return;
            }
            self.chunks
                .reserve_exact(max_chunks.saturating_sub(self.chunks.len()));
            self.chunks.resize(chunk + 1, [0.0; ROWS]);
        }
        self.chunks[chunk][row] = value;
    }
}

/// The [`Steering`] of every row. The rows of coasting projectiles are not kept up.
pub(in crate::projectile) struct SteeringColumns<const N: usize> {
    pub turn_rate: LazyColumn,
    pub acceleration: LazyColumn,
    pub axis: [LazyColumn; 3],
    pub push: [LazyColumn; N],
    /// How many chunks to reserve, once a column is needed at all.
    max_chunks: usize,
}
reusing_clone!([const N: usize] SteeringColumns<N> {
    turn_rate, acceleration, axis, push, max_chunks,
});

impl<const N: usize> SteeringColumns<N> {
    pub(super) fn new(max_chunks: usize) -> Self {
        Self {
            turn_rate: LazyColumn::default(),
            acceleration: LazyColumn::default(),
            axis: Default::default(),
            push: std::array::from_fn(|_| LazyColumn::default()),
            max_chunks,
        }
    }

    /// All zeros for a coasting projectile.
    #[inline]
    pub fn get(&self, Location { chunk, row }: Location, mode: FlightMode) -> Steering<N> {
        let is_coasting = mode == FlightMode::Coasting;
        let read = |column: &LazyColumn| {
            if is_coasting {
                0.0
            } else {
                column.chunk(chunk)[row]
            }
        };
        Steering {
            turn_rate: read(&self.turn_rate),
            axis: Vector(if N == 2 {
                [0.0; 3]
            } else {
                self.axis.each_ref().map(read)
            }),
            acceleration: read(&self.acceleration),
            push: Vector(self.push.each_ref().map(read)),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, location: Location, steering: &Steering<N>) {
        self.set_turn(location, steering.turn_rate, || steering.axis);
        self.acceleration
            .set(location, steering.acceleration, self.max_chunks);
        for (column, value) in self.push.iter_mut().zip(steering.push.0) {
            column.set(location, value, self.max_chunks);
        }
    }

    /// Only for a row whose previous position needs no retracing. In 2D there is no axis to work out.
    #[inline]
    pub fn set_turn(&mut self, location: Location, rate: f32, axis: impl FnOnce() -> Vec3) {
        self.turn_rate.set(location, rate, self.max_chunks);
        if N == 3 {
            for (column, value) in self.axis.iter_mut().zip(axis().0) {
                column.set(location, value, self.max_chunks);
            }
        }
    }

    /// Only for a chunk that is not coasting.
    #[inline(always)]
    pub fn chunk(&self, chunk: usize) -> ChunkSteering<'_, N> {
        ChunkSteering {
            turn_rate: self.turn_rate.chunk(chunk),
            axis: self.axis.each_ref().map(|column| column.chunk(chunk)),
            acceleration: self.acceleration.chunk(chunk),
            push: self.push.each_ref().map(|column| column.chunk(chunk)),
        }
    }
}

/// The steering of one chunk's rows.
pub(in crate::projectile) struct ChunkSteering<'a, const N: usize> {
    pub turn_rate: &'a [f32; ROWS],
    axis: [&'a [f32; ROWS]; 3],
    acceleration: &'a [f32; ROWS],
    push: [&'a [f32; ROWS]; N],
}

impl<const N: usize> ChunkSteering<'_, N> {
    /// The steering of the block that starts at a row.
    #[inline(always)]
    pub fn lanes<S: Simd>(&self, simd: S, row: usize) -> Steering<N, Lanes<S>> {
        let zero = Lanes::splat(simd, 0.0);
        let mut steering = Steering {
            turn_rate: Lanes::load(simd, self.turn_rate, row),
            axis: Vector([zero; 3]),
            acceleration: Lanes::load(simd, self.acceleration, row),
            push: Vector([zero; N]),
        };
        for axis in 0..N {
            steering.push[axis] = Lanes::load(simd, self.push[axis], row);
            if N == 3 {
                steering.axis[axis] = Lanes::load(simd, self.axis[axis], row);
            }
        }
        steering
    }
}
