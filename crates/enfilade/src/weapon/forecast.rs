//! Works out the aim of a batch of guns together, on the guess that each keeps its target.

use super::aim::aim_straight;
use super::lead::{Lead, Stance, leeway};
use super::turret::angles_of;
use super::{AimMode, Solution};
use crate::handle::Handle;
use crate::math::simd::prefetch_all;
use crate::time::Time;
use crate::{GunHandle, Rotation, Vector, World};

pub(super) const BATCH: usize = 16;

type Column<T = f32> = [T; BATCH];

#[inline(always)]
fn read<const N: usize>(columns: &[Column; N], place: usize) -> Vector<N> {
    let mut vector = Vector::ZERO;
    for axis in 0..N {
        vector[axis] = columns[axis][place];
    }
    vector
}

#[inline(always)]
fn write<const N: usize>(columns: &mut [Column; N], place: usize, vector: Vector<N>) {
    for axis in 0..N {
        columns[axis][place] = vector[axis];
    }
}

/// A column for each thing that the sums take or give. Only automatic guns whose shots fly straight have a forecast.
pub(super) struct Forecasts<const N: usize> {
    pub stances: Column<Option<Stance<N>>>,
    /// Of the tick, on its clock.
    length: Column<Time>,
    pub seconds: Column,
    /// Of the target, from the pivot.
    offset: [Column; N],
    velocity: [Column; N],
    inherited: [Column; N],
    radius: Column,
    speed: Column,
    barrel: Column,
    /// Negative infinity for a gun with no forecast.
    lifetime: Column<f64>,
    /// NaN with no solution.
    time: Column<f64>,
    direction: [Column; N],
    /// On its mount.
    local: [Column; N],
    angles: [Column; 2],
}

impl<const N: usize> Forecasts<N> {
    pub fn new() -> Self {
        let (zeros, vectors) = ([0.0; BATCH], [[0.0; BATCH]; N]);
        Self {
            stances: [None; BATCH],
            length: [Time::ZERO; BATCH],
            seconds: zeros,
            offset: vectors,
            velocity: vectors,
            inherited: vectors,
            radius: zeros,
            speed: zeros,
            barrel: zeros,
            lifetime: [0.0; BATCH],
            time: [0.0; BATCH],
            direction: vectors,
            local: vectors,
            angles: [zeros; 2],
        }
    }

    #[inline(always)]
    pub fn solution(&self, place: usize) -> Option<Solution<N>> {
        let (stance, time) = (self.stances[place].as_ref()?, self.time[place]);
        let way = read(&self.offset, place) + read(&self.velocity, place) * time as f32;
        (!time.is_nan()).then(|| Solution {
            direction: read(&self.direction, place),
            time,
            point: stance.pivot + way,
        })
    }

    /// Those of its solution, on its mount.
    #[inline(always)]
    pub fn angles(&self, place: usize) -> [f32; 2] {
        [self.angles[0][place], self.angles[1][place]]
    }

    /// Plain loops with no branches, which the compiler turns into SIMD.
    #[inline(always)]
    fn solve(&mut self, is_any_turned: bool) {
        for place in 0..BATCH {
            let (offset, velocity) = (
                read(&self.offset, place).to_f64(),
                read(&self.velocity, place).to_f64() - read(&self.inherited, place).to_f64(),
            );
            let (direction, time) = aim_straight(
                offset,
                velocity,
                self.speed[place].into(),
                self.barrel[place].into(),
            );
            let is_in_time =
                time <= self.lifetime[place] + leeway(self.radius[place], self.speed[place]);
            self.time[place] = if is_in_time { time } else { f64::NAN };
            write(&mut self.direction, place, direction.to_f32());
        }
        (self.local, self.seconds) = (
            self.direction,
            self.length.map(|length| length.seconds() as f32),
        );
        for (place, stance) in self.stances.iter().enumerate().filter(|_| is_any_turned) {
            let rotation = stance.map_or(Rotation::IDENTITY, |stance| stance.rotation);
            write(
                &mut self.local,
                place,
                rotation.inverse().apply(read(&self.direction, place)),
            );
        }
        for place in 0..BATCH {
            write(
                &mut self.angles,
                place,
                Vector(angles_of(read(&self.local, place))),
            );
        }
    }
}

impl<const N: usize> World<N> {
    /// For the first batch of these guns.
    #[inline(never)]
    pub(super) fn forecast(&self, guns: &[GunHandle], forecasts: &mut Forecasts<N>) {
        forecasts.lifetime.fill(f64::NEG_INFINITY);
        let mut is_any_turned = false;
        for (place, &handle) in guns.iter().enumerate().take(BATCH) {
            self.prefetch_for(&guns[place..]);
            let Some(gun) = self.guns.slots.find(handle) else {
                continue;
            };
            let (weapon, stance) = (&**self.catalog.weapon(gun.weapon), self.stance(gun));
            forecasts.stances[place] = stance;
            forecasts.length[place] = self.timing.on(gun.spec.clock).length();
            if let (Some(stance), Some(target), Some(lifetime)) =
                (&stance, gun.target, weapon.straight_for)
                && gun.spec.aim == AimMode::Automatic
                && self.bodies.is_alive(target)
            {
                let Lead {
                    charge,
                    inherited,
                    velocity,
                } = self.lead((gun, weapon, stance), self.velocity_of(target));
                write(
                    &mut forecasts.offset,
                    place,
                    self.centre_now(target) - stance.pivot,
                );
                write(&mut forecasts.velocity, place, velocity);
                write(&mut forecasts.inherited, place, inherited);
                forecasts.radius[place] = self.bodies.tracks[target.slot()].reach;
                forecasts.speed[place] = weapon.def.speed.unwrap_or_default() * charge;
                (forecasts.barrel[place], forecasts.lifetime[place]) = (gun.spec.barrel, lifetime);
                is_any_turned |= stance.rotation != Rotation::IDENTITY;
            }
        }
        fearless_simd::dispatch!(self.instruction_set().0, _simd => forecasts.solve(is_any_turned));
    }

    /// Fetches what the next guns will read: their targets, which are anywhere in memory.
    #[inline]
    fn prefetch_for(&self, coming: &[GunHandle]) {
        coming
            .get(12)
            .into_iter()
            .for_each(|gun| self.guns.slots.prefetch(gun.slot()));
        if let Some(gun) = coming.get(6).and_then(|&gun| self.guns.slots.find(gun)) {
            prefetch_all(std::sync::Arc::as_ptr(&gun.spec));
            gun.target
                .into_iter()
                .for_each(|target| self.bodies.prefetch(target.slot() as u32));
        }
    }
}
