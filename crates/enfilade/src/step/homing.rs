//! Homing: at the start of each tick, a projectile takes the turn that would point it at its target.

use fearless_simd::prelude::*;

use crate::handle::Handle;
use crate::math::simd::{Lanes, WIDTH, blocks, set_bits};
use crate::math::{Real, atan2};
use crate::projectile::{Head, Mode, Motion, Place, read};
use crate::{Rotation, Vector, World};

/// A projectile that is opening the distance turns back once its target is this many radii from the centre of the
/// circle that it would turn on.
const ROOM_TO_TURN: f32 = 1.25;

/// For each row of a block that has a target.
struct Chases<const N: usize> {
    /// From it to its target.
    offset: [[f32; WIDTH]; N],
    /// Of the two together.
    size: [f32; WIDTH],
    /// 1 if it is flying away from a target that it could not turn to.
    opening: [f32; WIDTH],
}

impl<const N: usize> World<N> {
    pub(super) fn home(&mut self) {
        for chunk in 0..self.pool.heads.len() {
            let head = self.pool.heads[chunk];
            if let Some(homing) = self.catalog.kind(head.group.kind).def.homing
                && matches!(head.group.mode, Mode::Steered | Mode::Attached)
            {
                for row in blocks(head.len as usize) {
                    self.home_block(Place { chunk, row }, homing.turn_rate);
                }
            }
        }
    }

    fn home_block(&mut self, first @ Place { chunk, row }: Place, most: f32) {
        let Head { group, len, .. } = self.pool.heads[chunk];
        let (radius, seconds) = (
            self.catalog.kind(group.kind).form.radius,
            self.timing.on(group.clock).length().seconds() as f32,
        );
        let mut chases = Chases {
            offset: [[0.0; WIDTH]; N],
            size: [0.0; WIDTH],
            opening: [0.0; WIDTH],
        };
        let mut chasing = 0;
        for (lane, row) in (row..len as usize).take(WIDTH).enumerate() {
            let slot = self.pool.chunks[chunk].slot[row];
            let extra = self.pool.extra(slot);
            match extra.target {
                Some(target) if self.bodies.is_alive(target) => {
                    let track = &self.bodies.tracks[target.slot()];
                    let offset = track.to - read(&self.pool.chunks[chunk].position, row);
                    (0..N).for_each(|axis| chases.offset[axis][lane] = offset[axis]);
                    (chases.size[lane], chases.opening[lane]) =
                        (track.reach + radius, extra.opening.into());
                    chasing |= u64::from(seconds > 0.0) << lane;
                }
                Some(_) => self.set_target(slot, None),
                None => {}
            }
        }
        if chasing == 0 {
            return;
        }
        let (rates, opening) = fearless_simd::dispatch!(self.instruction_set().0, simd => self.turns(simd, first, &chases, most, seconds));
        for lane in set_bits(chasing) {
            let (place, is_opening) = (
                Place {
                    chunk,
                    row: row + lane,
                },
                opening >> lane & 1 == 1,
            );
            if f32::from(is_opening) != chases.opening[lane] {
                self.pool
                    .extra_mut(self.pool.chunks[chunk].slot[place.row])
                    .opening = is_opening;
            }
            let heading = read(&self.pool.chunks[chunk].heading, place.row);
            let normal = heading.cross(Vector(chases.offset.each_ref().map(|axis| axis[lane])));
            let axis = || match normal.unit_or(Vector::ZERO) {
                axis if axis == Vector::ZERO => Rotation::facing(heading).apply(Vector::Y).resize(),
                axis => axis,
            };
            self.pool.set_turn(
                place,
                f32::select(N == 2 && normal[2] < 0.0, -rates[lane], rates[lane]),
                axis,
            );
        }
    }

    /// The rate at which each row turns toward its target, and a bit for each that is now opening.
    #[inline(always)]
    fn turns<S: Simd>(
        &self,
        simd: S,
        first: Place,
        chases: &Chases<N>,
        most: f32,
        seconds: f32,
    ) -> ([f32; WIDTH], u64) {
        let Motion { heading, speed, .. } = self.pool.chunks[first.chunk].lanes(simd, first.row);
        let offset = Lanes::load_vector(simd, &chases.offset, 0);
        let (ahead, aside, zero) = (
            heading.dot(offset),
            heading.cross(offset).length(),
            speed.constant(0.0),
        );
        // The target is inside the turning circle if it is nearer than the radius to that circle's centre.
        let (radius, size) = (
            speed.abs() / speed.constant(most.to_radians()),
            Lanes::load(simd, &chases.size, 0),
        );
        let was_opening = zero.less_than(Lanes::load(simd, &chases.opening, 0));
        let room = Lanes::select(
            was_opening,
            radius * speed.constant(ROOM_TO_TURN),
            radius - size * speed.constant(0.5),
        );
        let is_opening = Vector([ahead, aside - radius]).length().less_than(room);
        let rate = (atan2(aside, ahead) / speed.constant(seconds)).exact_min(speed.constant(most));
        (
            Lanes::select(is_opening, zero, rate).0.to_array(),
            is_opening.to_bitmask(),
        )
    }
}
