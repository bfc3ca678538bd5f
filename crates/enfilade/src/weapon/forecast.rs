//! Solves the aim of a batch of guns together, on the guess that each keeps its target.
//!
//! Only automatic guns whose shots and targets go straight have a forecast. It is the same solver
//! that a single gun uses, run over columns so that it compiles to SIMD.

use std::sync::Arc;

use super::MountedGun;
use super::aim::{Aimer, MountPose};
use super::lock::Locks;
use crate::collision::Queries;
use crate::defs::{AimMode, angles_of};
use crate::flight::{Solution, StraightShot};
use crate::handle::{GunHandle, Handle};
use crate::math::simd::{prefetch, prefetch_all, read_row, write_row};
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
    pub mounts: Column<Option<MountPose<N>>>,
    is_any_turned: bool,
    /// On the gun's clock.
    tick_length: Column<Time>,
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
            is_any_turned: false,
            tick_length: [Time::ZERO; BATCH],
            tick_seconds: zeros,
            offset: [zeros; N],
            target_velocity: [zeros; N],
            inherited: [zeros; N],
            speed: zeros,
            barrel: zeros,
            lifetime: [0.0; BATCH],
            time: [0.0; BATCH],
            direction: [zeros; N],
            local_direction: [zeros; N],
            angles: [zeros; 2],
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Option<Forecast<N>> {
        let mount = self.mounts[row].as_ref()?;
        let time = self.time[row];
        if time.is_nan() {
            return None;
        }
        let to_meeting =
            read_row(&self.offset, row) + read_row(&self.target_velocity, row) * time as f32;
        let solution = Solution {
            direction: read_row(&self.direction, row),
            time,
            point: mount.pivot + to_meeting,
        };
        Some(Forecast {
            solution,
            angles: read_row(&self.angles, row).0,
        })
    }

    /// Makes the forecasts for the first batch of `handles`, and releases the locks that are broken.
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
        self.tick_length.fill(queries.cx.timing.tick.length());
        self.is_any_turned = false;
        for (row, &handle) in handles.iter().enumerate().take(BATCH) {
            prefetch_upcoming(&handles[row..], guns, locks, queries);
            if let Some(lock) = locks.get(handle) {
                if let Some(offset) = lock.offset(queries, tracks) {
                    let mount = lock.mount();
                    let velocity = queries.velocity_of(lock.target());
                    self.mounts[row] = Some(mount);
                    self.set_row(row, &mount, &lock.shot, offset, velocity);
                    continue;
                }
                locks.release(handle);
            }
            if let Some(gun) = guns.find(handle) {
                self.fill_row(row, gun, tracks, queries);
            }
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
        self.tick_length[row] = queries.cx.timing.tick_on(gun.spec.clock).length();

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
        self.is_any_turned |= mount.rotation != Rotation::IDENTITY;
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
            let offset = read_row(&self.offset, row).to_f64();
            let (direction, time) =
                shot.intercept(offset, read_row(&self.target_velocity, row).to_f64());
            self.time[row] = time;
            write_row(&mut self.direction, row, direction.to_f32());
        }
        self.tick_seconds = self.tick_length.map(|length| length.seconds() as f32);

        self.local_direction = self.direction;
        if self.is_any_turned {
            for (row, mount) in self.mounts.iter().enumerate() {
                let rotation = mount.map_or(Rotation::IDENTITY, |mount| mount.rotation);
                let local = rotation.inverse().apply(read_row(&self.direction, row));
                write_row(&mut self.local_direction, row, local);
            }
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
            Some(lock) => queries.bodies.prefetch_motion(lock.target()),
            None => guns.prefetch(far.slot()),
        }
    }
    let Some(&handle) = upcoming.get(6) else {
        return;
    };
    let Some(near) = guns.find(handle) else {
        return;
    };
    if locks.get(handle).is_some() {
        prefetch(&raw const near.aim);
        prefetch(&raw const near.cycle.angles);
        return;
    }
    prefetch_all(Arc::as_ptr(&near.spec));
    if let Some(target) = near.target {
        queries.bodies.prefetch(target.slot() as u32);
    }
}
