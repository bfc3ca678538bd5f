//! Homing. At the start of each tick, a projectile takes the turn rate that would point it at its
//! target.

use fearless_simd::prelude::*;

use super::ProjectileSystem;
use super::pool::{Chunk, ChunkHeader, Location};
use crate::flight::{FlightMode, Motion};
use crate::math::simd::{Lanes, WIDTH, blocks, read_row, set_bits, write_row};
use crate::math::{Real, Rotation, Vec3, Vector, atan2};

/// A projectile that is flying away turns back once its target is this many radii from the centre
/// of the circle that it would turn on.
const ROOM_TO_TURN: f32 = 1.25;

/// A block of rows, and their targets.
struct Pursuits<const N: usize> {
    /// A bit for each row that has a target.
    active: u64,
    to_target: [[f32; WIDTH]; N],
    /// The radii of the projectile and the target together.
    joint_radius: [f32; WIDTH],
    /// 1 if it is flying away from a target that it could not turn to, and otherwise 0.
    is_flying_away: [f32; WIDTH],
}

/// What a block of rows should do.
struct Turns {
    /// In degrees a second, toward the target.
    rates: [f32; WIDTH],
    /// A bit for each row.
    flying_away: u64,
}

impl<const N: usize> ProjectileSystem<'_, N> {
    pub(super) fn steer_homing(&mut self) {
        for chunk in 0..self.projectiles.pool.headers.len() {
            let ChunkHeader { group, len, .. } = self.projectiles.pool.headers[chunk];
            if let Some(homing) = self.cx.catalog.kind(group.kind).def.homing
                && matches!(group.mode, FlightMode::Steered | FlightMode::Attached)
            {
                for row in blocks(len as usize) {
                    self.steer_block(Location { chunk, row }, homing.turn_rate);
                }
            }
        }
    }

    fn steer_block(&mut self, first: Location, max_rate: f32) {
        let pursuits = self.gather_pursuits(first);
        let pool = &mut self.projectiles.pool;
        let clock = pool.headers[first.chunk].group.clock;
        let seconds = self.cx.timing.tick_on(clock).length().seconds() as f32;
        if pursuits.active == 0 || seconds <= 0.0 {
            return;
        }
        let chunk = &pool.chunks[first.chunk];
        let turns = fearless_simd::dispatch!(self.cx.options.instruction_set.0, simd => {
            pursuits.turns(simd, chunk, first.row, max_rate, seconds)
        });

        for lane in set_bits(pursuits.active) {
            let location = Location {
                row: first.row + lane,
                ..first
            };
            let is_flying_away = turns.flying_away >> lane & 1 == 1;
            if f32::from(is_flying_away) != pursuits.is_flying_away[lane] {
                pool.slots.data_mut(chunk.slot[location.row]).is_flying_away = is_flying_away;
            }
            let heading = read_row(&chunk.heading, location.row);
            let normal = heading.cross(read_row(&pursuits.to_target, lane));
            // In 2D the sign of the rate says which way it turns. In 3D the axis does.
            let is_clockwise = N == 2 && normal[2] < 0.0;
            let rate = f32::select(is_clockwise, -turns.rates[lane], turns.rates[lane]);
            pool.steering
                .set_turn(location, rate, || turn_axis(heading, normal));
        }
    }

    /// Also drops the targets that have been destroyed or removed.
    #[inline(always)]
    fn gather_pursuits(&mut self, first: Location) -> Pursuits<N> {
        let ChunkHeader { group, len, .. } = self.projectiles.pool.headers[first.chunk];
        let radius = self.cx.catalog.kind(group.kind).shape.radius;
        let mut pursuits = Pursuits {
            active: 0,
            to_target: [[0.0; WIDTH]; N],
            joint_radius: [0.0; WIDTH],
            is_flying_away: [0.0; WIDTH],
        };
        for (lane, row) in (first.row..len as usize).take(WIDTH).enumerate() {
            let chunk = &self.projectiles.pool.chunks[first.chunk];
            let slot = chunk.slot[row];
            let data = self.projectiles.data(slot);
            let Some(target) = data.target else {
                continue;
            };
            if !self.collision.bodies.is_alive(target) {
                self.set_target(slot, None);
                continue;
            }
            let target = self.collision.bodies.motion(target);
            pursuits.active |= 1 << lane;
            write_row(
                &mut pursuits.to_target,
                lane,
                target.to - read_row(&chunk.position, row),
            );
            pursuits.joint_radius[lane] = target.bounding_radius + radius;
            pursuits.is_flying_away[lane] = data.is_flying_away.into();
        }
        pursuits
    }
}

/// The axis of a 3D turn. A projectile that points straight at or away from its target turns about
/// its own up.
#[inline]
fn turn_axis<const N: usize>(heading: Vector<N>, normal: Vec3) -> Vec3 {
    let axis = normal.unit_or(Vector::ZERO);
    if axis == Vector::ZERO {
        Rotation::facing(heading).apply(Vector::Y).resize()
    } else {
        axis
    }
}

impl<const N: usize> Pursuits<N> {
    #[inline(always)]
    fn turns<S: Simd>(
        &self,
        simd: S,
        chunk: &Chunk<N>,
        row: usize,
        max_rate: f32,
        seconds: f32,
    ) -> Turns {
        let splat = |value: f32| Lanes::splat(simd, value);
        let Motion { heading, speed, .. } = chunk.motion_lanes(simd, row);
        let to_target = Lanes::load_vector(simd, &self.to_target, 0);
        let ahead = heading.dot(to_target);
        let aside = heading.cross(to_target).length();

        // It cannot reach a target that is inside its tightest turning circle, so it flies away.
        let turn_radius = speed.abs() / splat(max_rate.to_radians());
        let was_flying_away = splat(0.0).less_than(Lanes::load(simd, &self.is_flying_away, 0));
        let room_needed = Lanes::select(
            was_flying_away,
            turn_radius * splat(ROOM_TO_TURN),
            turn_radius - Lanes::load(simd, &self.joint_radius, 0) * splat(0.5),
        );
        let from_circle_centre = Vector([ahead, aside - turn_radius]).length();
        let is_flying_away = from_circle_centre.less_than(room_needed);

        let rate = (atan2(aside, ahead) / splat(seconds)).exact_min(splat(max_rate));
        Turns {
            rates: Lanes::select(is_flying_away, splat(0.0), rate).0.to_array(),
            flying_away: is_flying_away.to_bitmask(),
        }
    }
}
