//! Solves the aim of a batch of guns together, on the guess that each keeps its target.
//!
//! Only automatic guns whose shots and targets go straight have a forecast. It is the same solver
//! that a single gun uses, run over columns so that it compiles to SIMD.

use std::mem::offset_of;
use std::sync::Arc;

use super::MountedGun;
use super::aim::{Aimer, MountPose};
use super::lock::Locks;
use crate::collision::Queries;
use crate::defs::{AimMode, angles_of};
use crate::flight::{Solution, StraightShot};
use crate::handle::{GunHandle, Handle};
use crate::math::simd::{prefetch, prefetch_all, read_row, set_bits, write_row};
use crate::math::{Rotation, Vector};
use crate::store::Slots;
use crate::targeting::Tracks;
use crate::time::Time;

pub(super) const BATCH: usize = 16;

type Column<T = f32> = [T; BATCH];

/// The aim of one gun at the target that it had.
#[derive(Clone, Copy)]
pub(super) struct Forecast<const N: usize> {
    pub solution: Solution<N>,
    /// The turret angles of its direction.
    pub angles: [f32; 2],
}

/// A column for each thing that the solver takes or gives, with a row for each gun.
pub(super) struct Forecasts<const N: usize> {
    /// Only for the guns that are not locked on.
    pub mounts: Column<Option<MountPose<N>>>,
    pivot: [Column; N],
    /// A bit for each row whose mount is turned. Only those have a `rotation`.
    turned_rows: u64,
    rotation: Column<Rotation<N>>,
    /// The length of the tick, on the gun's clock.
    pub tick_seconds: Column,
    /// From the pivot to the target.
    offset: [Column; N],
    target_velocity: [Column; N],
    inherited: [Column; N],
    speed: Column,
    barrel: Column,
    /// Negative infinity for a gun with no forecast.
    lifetime: Column<f64>,
    /// NaN with no solution.
    time: Column<f64>,
    meeting: [Column; N],
    direction: [Column; N],
    /// That direction in the mount's frame, and its turret angles.
    local_direction: [Column; N],
    angles: [Column; 2],
}

impl<const N: usize> Forecasts<N> {
    pub fn new() -> Self {
        let zeros = [0.0; BATCH];
        Self {
            mounts: [None; BATCH],
            pivot: [zeros; N],
            turned_rows: 0,
            rotation: [Rotation::IDENTITY; BATCH],
            tick_seconds: zeros,
            offset: [zeros; N],
            target_velocity: [zeros; N],
            inherited: [zeros; N],
            speed: zeros,
            barrel: zeros,
            lifetime: [0.0; BATCH],
            time: [0.0; BATCH],
            meeting: [zeros; N],
            direction: [zeros; N],
            local_direction: [zeros; N],
            angles: [zeros; 2],
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<Forecast<N>> {
        let time = self.time[row];
        if time.is_nan() {
            return None;
        }
        let solution = Solution {
            direction: read_row(&self.direction, row),
            time,
            point: read_row(&self.meeting, row),
        };
        Some(Forecast {
            solution,
            angles: read_row(&self.angles, row).0,
        })
    }

    /// Makes the forecasts for the first batch of `handles`, and releases broken locks.
    #[inline(never)]
    pub fn fill(
        &mut self,
        handles: &[GunHandle],
        guns: &Slots<GunHandle, MountedGun<N>>,
        locks: &mut Locks<N>,
        tracks: &Tracks<N>,
        queries: &Queries<'_, N>,
    ) {
        self.lifetime.fill(f64::NEG_INFINITY);
        self.tick_seconds
            .fill(queries.cx.timing.tick.length().seconds() as f32);
        self.turned_rows = 0;
        for (row, &handle) in handles.iter().enumerate().take(BATCH) {
            prefetch_upcoming(&handles[row..], guns, locks, queries);
            if let Some(lock) = locks.get(handle) {
                if let Some(offset) = lock.offset(queries, tracks) {
                    let velocity = queries.velocity_of(lock.target());
                    self.set_row(row, &lock.mount(), &lock.shot, offset, velocity);
                    if lock.is_turned {
                        self.turn_row(row, lock.mount().rotation);
                    }
                    continue;
                }
                locks.release(handle);
            }
            if let Some(gun) = guns.find(handle) {
                self.fill_row(row, gun, tracks, queries);
            }
        }
        // A player's gun is often the only one.
        if self.lifetime == [f64::NEG_INFINITY; BATCH] {
            return self.time.fill(f64::NAN);
        }
        fearless_simd::dispatch!(queries.cx.options.instruction_set.0, _simd => self.solve());
    }

    #[inline(never)]
    fn fill_row(
        &mut self,
        row: usize,
        gun: &MountedGun<N>,
        tracks: &Tracks<N>,
        queries: &Queries<'_, N>,
    ) {
        let weapon = queries.cx.catalog.weapon(gun.weapon);
        let mount = MountPose::of(gun, queries);
        self.mounts[row] = mount;
        self.tick_seconds[row] =
            queries.cx.timing.tick_on(gun.spec.clock).length().seconds() as f32;

        let (Some(mount), Some(target), Some(lifetime)) =
            (&mount, gun.target, weapon.straight_lifetime)
        else {
            return;
        };
        let aimer = Aimer {
            gun,
            weapon,
            mount,
            queries,
            present: queries,
            tracks,
        };
        if gun.spec.aim == AimMode::Automatic
            && gun.rewind == Time::ZERO
            && queries.bodies.is_alive(target)
            && aimer.keeps_its_velocity(target)
        {
            let target = aimer.aim_target(target);
            let shot = aimer.shot(lifetime, target.radius);
            let offset = target.position - mount.pivot;
            self.set_row(row, mount, &shot, offset, target.velocity);
            if mount.rotation != Rotation::IDENTITY {
                self.turn_row(row, mount.rotation);
            }
        }
    }

    #[inline(always)]
    fn set_row(
        &mut self,
        row: usize,
        mount: &MountPose<N>,
        shot: &StraightShot<N>,
        offset: Vector<N>,
        target_velocity: Vector<N>,
    ) {
        write_row(&mut self.offset, row, offset);
        write_row(&mut self.target_velocity, row, target_velocity);
        write_row(&mut self.inherited, row, shot.inherited);
        self.speed[row] = shot.speed;
        self.barrel[row] = shot.barrel;
        self.lifetime[row] = shot.lifetime;
        write_row(&mut self.pivot, row, mount.pivot);
    }

    #[inline(always)]
    fn turn_row(&mut self, row: usize, rotation: Rotation<N>) {
        self.turned_rows |= 1 << row;
        self.rotation[row] = rotation;
    }

    /// These are plain loops with no branches, which the compiler turns into SIMD.
    #[inline(always)]
    fn solve(&mut self) {
        for row in 0..BATCH {
            let shot = StraightShot {
                speed: self.speed[row],
                barrel: self.barrel[row],
                inherited: read_row(&self.inherited, row),
                lifetime: self.lifetime[row],
            };
            let offset = read_row(&self.offset, row);
            let velocity = read_row(&self.target_velocity, row);
            let (direction, time) = shot.intercept(offset.to_f64(), velocity.to_f64());
            let meeting = read_row(&self.pivot, row) + (offset + velocity * time as f32);
            self.time[row] = time;
            write_row(&mut self.meeting, row, meeting);
            write_row(&mut self.direction, row, direction.to_f32());
        }

        self.local_direction = self.direction;
        for row in set_bits(self.turned_rows) {
            let direction = read_row(&self.direction, row);
            let local = self.rotation[row].inverse().apply(direction);
            write_row(&mut self.local_direction, row, local);
        }
        for row in 0..BATCH {
            write_row(
                &mut self.angles,
                row,
                Vector(angles_of(read_row(&self.local_direction, row))),
            );
        }
    }
}

/// Prefetches what the next guns will read. Their targets are anywhere in memory.
#[inline]
fn prefetch_upcoming<const N: usize>(
    upcoming: &[GunHandle],
    guns: &Slots<GunHandle, MountedGun<N>>,
    locks: &Locks<N>,
    queries: &Queries<'_, N>,
) {
    if let Some(&far) = upcoming.get(12) {
        match locks.get(far) {
            Some(lock) => {
                queries.bodies.prefetch_motion(lock.target());
                let gun = guns.address(far.slot());
                prefetch(gun.wrapping_add(offset_of!(MountedGun<N>, spec)));
                prefetch(gun.wrapping_add(offset_of!(MountedGun<N>, aim)));
                prefetch(gun.wrapping_add(offset_of!(MountedGun<N>, cycle.angles)));
            }
            None => guns.prefetch(far.slot()),
        }
    }
    if let Some(&near) = upcoming.get(6)
        && locks.get(near).is_none()
        && let Some(gun) = guns.find(near)
    {
        prefetch_all(Arc::as_ptr(&gun.spec));
        if let Some(target) = gun.target {
            queries.bodies.prefetch(target.slot() as u32);
        }
    }
}
