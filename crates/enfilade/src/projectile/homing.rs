//! Homing. As each segment starts, a projectile takes the turn rate that would put it on course for
//! its target by the end of the tick.

use fearless_simd::{Simd, dispatch};

use super::pool::{ChunkMut, RowsMut, SlotTable, Wake};
use super::sweep::is_sharp_turn;
use super::{Group, ProjectileSystem, Projectiles};
use crate::collision::Bodies;
use crate::defs::Kind;
use crate::flight::{FlightMode, Motion};
use crate::handle::BodyHandle;
use crate::math::simd::{Columns, Lanes, ROWS, bitmask, blocks, read_row, set_bits, write_row};
use crate::math::{Real, Rotation, Vec3, Vector, atan2, for_each_axis};
use crate::tick::Context;
use crate::time::Time;

/// A projectile that is flying away turns back once its target is this many radii from the centre
/// of the circle that it would turn on.
const ROOM_TO_TURN: f32 = 1.25;
/// It spends at most this fraction of its speed on keeping abreast of its target.
const MOST_LEAD: f32 = 0.95;
/// It is taken to gain on its target by at least this fraction of its speed.
const LEAST_CLOSING: f32 = 0.25;
/// In place of a length of zero that would be divided by.
const TINY: f32 = 1e-9;

/// How a projectile, or one in each lane, stands to its target.
struct Pursuit<const N: usize, T> {
    to_target: Vector<N, T>,
    /// In the time of the projectile's clock.
    target_velocity: Vector<N, T>,
    /// The radii of the projectile and the target together.
    joint_radius: T,
    /// 1 if it is flying away from a target that it could not turn to, and otherwise 0.
    is_flying_away: T,
}

/// What it should do.
struct Turn<T: Real> {
    /// In degrees a second. In 2D its sign says which way it turns.
    rate: T,
    /// In 3D this does. It is zero if the projectile points straight at or away from its aim.
    axis: Vector<3, T>,
    is_flying_away: T::Mask,
}

impl<const N: usize, T: Real> Pursuit<N, T> {
    #[inline(always)]
    fn turn(&self, motion: &Motion<N, T>, kind: &Kind<N>, seconds: f32) -> Turn<T> {
        let constant = |value: f32| motion.speed.constant(value);
        let max_rate = kind.def.homing.unwrap_or_default().turn_rate;
        let speed = motion.speed.abs();
        let to_aim = if kind.def.chase {
            self.to_target + self.target_velocity * constant(seconds)
        } else {
            self.to_meeting(speed.exact_max(constant(TINY)))
        };
        let ahead = motion.heading.dot(to_aim);
        let normal = motion.heading.cross(to_aim);
        let aside = if N == 2 {
            normal[2].abs()
        } else {
            normal.length()
        };

        // It cannot reach a point that is inside its tightest turning circle, so it flies away.
        let turn_radius = speed * constant(1.0 / max_rate.to_radians());
        let room_needed = T::select(
            constant(0.0).less_than(self.is_flying_away),
            turn_radius * constant(ROOM_TO_TURN),
            turn_radius - self.joint_radius * constant(0.5),
        );
        let from_circle_centre = Vector([ahead, aside - turn_radius]);
        let is_flying_away =
            (from_circle_centre.length_squared()).less_than(room_needed * room_needed.abs());

        let rate = (atan2(aside, ahead) * constant(1.0 / seconds)).exact_min(constant(max_rate));
        let zero = constant(0.0);
        let mut turn = Turn {
            rate: T::select(is_flying_away, zero, rate),
            axis: Vector([zero; 3]),
            is_flying_away,
        };
        if N == 2 {
            turn.rate = T::select(normal[2].less_than(zero), -turn.rate, turn.rate);
        } else {
            turn.axis = normal.unit_or(turn.axis);
        }
        turn
    }

    /// To where they would meet. The course matches the target's speed across the line of sight,
    /// and spends the rest on closing.
    #[inline(always)]
    fn to_meeting(&self, speed: T) -> Vector<N, T> {
        let constant = |value: f32| speed.constant(value);
        let distance = self.to_target.length();
        let sight = self.to_target * (constant(1.0) / distance.exact_max(constant(TINY)));
        let receding = self.target_velocity.dot(sight);
        let across = self.target_velocity - sight * receding;
        let across_speed = across.length().exact_max(constant(TINY));
        let matched = across_speed.exact_min(speed * constant(MOST_LEAD));
        let forward = (speed * speed - matched * matched).sqrt();
        let closing = (forward - receding).exact_max(speed * constant(LEAST_CLOSING));
        (across * (matched / across_speed) + sight * forward) * (distance / closing)
    }
}

/// In [`HomingScratch::states`].
const NO_TARGET: f32 = -1.0;

/// The [`Pursuit`] of each row of a chunk, and what a thread has found that it cannot change.
#[repr(C, align(64))]
pub(super) struct HomingScratch<const N: usize> {
    target_position: Columns<N>,
    target_move: Columns<N>,
    joint_radius: [f32; ROWS],
    /// [`Pursuit::is_flying_away`], or [`NO_TARGET`].
    states: [f32; ROWS],
    /// The slots of those whose targets have been destroyed or removed.
    lost: Vec<u32>,
    /// The slots of those that have begun or ceased to fly away.
    switched: Vec<u32>,
}

impl<const N: usize> Default for HomingScratch<N> {
    fn default() -> Self {
        Self {
            target_position: [[0.0; ROWS]; N],
            target_move: [[0.0; ROWS]; N],
            joint_radius: [0.0; ROWS],
            states: [NO_TARGET; ROWS],
            lost: Vec::with_capacity(ROWS),
            switched: Vec::with_capacity(ROWS),
        }
    }
}

/// Steers whole chunks. It only reads the rest of the world, so threads share it.
struct Pilot<'a, const N: usize> {
    cx: Context<'a, N>,
    bodies: &'a Bodies<N>,
    slots: &'a SlotTable<N>,
    /// As wakes number it.
    tick: u8,
}

impl<const N: usize> Pilot<'_, N> {
    fn steer(&self, mut rows: RowsMut<'_, N>, scratch: &mut HomingScratch<N>) {
        let cx = self.cx;
        for index in 0..rows.headers.len() {
            let header = &rows.headers[index];
            if header.len == 0 || !homes(header.group, cx) {
                continue;
            }
            let has_time = cx.timing.tick_on(header.group.clock).length() > Time::ZERO;
            let mut chunk = rows.chunk_mut(index);
            if self.gather(&chunk, scratch) && has_time {
                let set = cx.options.instruction_set;
                dispatch!(set.0, simd => self.turn(simd, &mut chunk, scratch));
            }
        }
    }

    /// Gives whether any row has a target.
    #[inline(never)]
    fn gather(&self, chunk: &ChunkMut<'_, N>, scratch: &mut HomingScratch<N>) -> bool {
        let kind = self.cx.catalog.kind(chunk.header.group.kind);
        let bodies = self.bodies;
        let mut has_any = false;
        scratch.states.fill(NO_TARGET);
        let slots = chunk.chunk.slots(chunk.header);
        let mut pursued = [(None, false); ROWS];
        self.slots.read_each(slots, &mut pursued, |data| {
            (data.target, data.is_flying_away)
        });
        for (row, (&slot, &(target, is_flying_away))) in slots.iter().zip(&pursued).enumerate() {
            let Some(target) = target else {
                continue;
            };
            if !bodies.is_alive(target) {
                scratch.lost.push(slot);
                continue;
            }
            has_any = true;
            write_row(
                &mut scratch.target_position,
                row,
                bodies.motion(target).from,
            );
            write_row(&mut scratch.target_move, row, bodies.displacement(target));
            scratch.joint_radius[row] = joint_radius(kind, bodies, target);
            scratch.states[row] = is_flying_away.into();
        }
        has_any
    }

    #[cfg_attr(optimised, inline(always))]
    fn turn<S: Simd>(&self, simd: S, chunk: &mut ChunkMut<'_, N>, scratch: &mut HomingScratch<N>) {
        let cx = self.cx;
        let group = chunk.header.group;
        let kind = cx.catalog.kind(group.kind);
        let tick = cx.timing.tick_on(group.clock);
        let seconds = tick.length().seconds() as f32;
        let max_rate = kind.def.homing.unwrap_or_default().turn_rate;
        let can_turn_sharply = is_sharp_turn(max_rate, group.clock, cx);
        let zero = Lanes::splat(simd, 0.0);

        chunk.note_change_to_all();
        for row in blocks(chunk.header.len as usize) {
            let motion = chunk.chunk.origin.lanes(simd, row);
            let state = Lanes::load(simd, &scratch.states, row);
            let target_move = Lanes::load_vector(simd, &scratch.target_move, row);
            let pursuit = Pursuit {
                to_target: Lanes::load_vector(simd, &scratch.target_position, row)
                    - motion.position,
                target_velocity: target_move * zero.constant(1.0 / seconds),
                joint_radius: Lanes::load(simd, &scratch.joint_radius, row),
                is_flying_away: state,
            };
            let turn = pursuit.turn(&motion, kind, seconds);

            let has_target = zero.less_or_equal(state);
            let active = bitmask(simd, has_target);
            let [rates] = chunk.chunk.turn_rate.columns_mut();
            turn.rate.store_where(has_target, rates, row);
            if can_turn_sharply {
                for row in set_bits(active).map(|lane| row + lane) {
                    if is_sharp_turn(rates[row], group.clock, cx) {
                        chunk.wakes.set(row, Wake::now(tick.start), self.tick);
                    }
                }
            }
            if N == 3 {
                let axes = chunk.chunk.axis.columns_mut();
                for_each_axis!(axis, 3, {
                    turn.axis[axis].store_where(has_target, &mut axes[axis], row);
                });
                let has_no_axis = turn.axis.max_abs().less_or_equal(zero);
                for row in set_bits(active & bitmask(simd, has_no_axis)).map(|lane| row + lane) {
                    let heading = read_row(&chunk.chunk.origin.heading, row);
                    write_row(axes, row, own_up(heading));
                }
            }
            let switched =
                bitmask(simd, turn.is_flying_away) ^ bitmask(simd, zero.less_than(state));
            for lane in set_bits(active & switched) {
                scratch.switched.push(chunk.chunk.slot[row + lane]);
            }
        }
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Steers all homing projectiles, at the start of a tick. It also drops the targets that have
    /// been destroyed or removed.
    pub(super) fn steer_homing(&mut self) {
        let cx = self.cx;
        let Projectiles {
            pool,
            workers,
            selection,
            ..
        } = &mut *self.projectiles;
        if !pool.rows.used().any(|(header, _)| homes(header.group, cx)) {
            return;
        }
        let pilot = Pilot {
            cx,
            bodies: &self.collision.bodies,
            slots: &pool.slots,
            tick: pool.next_tick,
        };
        let rows = pool.rows.all_mut();
        workers.share(rows, cx.options, |worker, rows| {
            pilot.steer(rows, &mut worker.homing);
        });
        for worker in workers.all() {
            for slot in worker.homing.switched.drain(..) {
                pool.slots.data_mut(slot).is_flying_away ^= true;
            }
            selection.append(&mut worker.homing.lost);
        }
        self.visit_selection(|system, slot| system.set_target(slot, None));
    }

    /// Steers one projectile from a moment until its tick ends, `seconds` later on its clock.
    pub(super) fn steer_alone(&mut self, slot: u32, time: Time, seconds: f32) {
        let kind = self.kind_of(slot);
        let group = self.projectiles.group(slot);
        let data = self.projectiles.data(slot);
        let (tick, bodies) = self.queries().bodies_at(time);
        let Some(target) = data.target.filter(|&target| bodies.is_alive(target)) else {
            return;
        };
        if !homes(group, self.cx) {
            return;
        }
        let motion = self.projectiles.origin(slot);
        let tick_length = if tick == self.cx.timing.tick {
            self.cx.timing.tick_on(group.clock).length()
        } else {
            tick.length()
        };
        let pursuit = Pursuit {
            to_target: bodies.position(target, tick.fraction(time)) - motion.position,
            target_velocity: bodies.displacement(target) / tick_length.seconds() as f32,
            joint_radius: joint_radius(kind, bodies, target),
            is_flying_away: data.is_flying_away.into(),
        };
        let turn = pursuit.turn(&motion, kind, seconds);

        if turn.is_flying_away != data.is_flying_away {
            self.projectiles.data_mut(slot).is_flying_away = turn.is_flying_away;
        }
        let (mut chunk, row) = self.projectiles.pool.row_mut(slot);
        chunk.note_change(row);
        chunk.chunk.turn_rate.set(row, Vector([turn.rate]));
        if N == 3 {
            let axis = Some(turn.axis).filter(|&axis| axis != Vector::ZERO);
            let axis = axis.unwrap_or_else(|| own_up(motion.heading));
            chunk.chunk.axis.set(row, axis);
        }
    }
}

#[inline]
fn homes<const N: usize>(group: Group, cx: Context<'_, N>) -> bool {
    matches!(group.mode, FlightMode::Steered | FlightMode::Attached)
        && cx.catalog.kind(group.kind).def.homing.is_some()
}

#[inline(always)]
fn joint_radius<const N: usize>(kind: &Kind<N>, bodies: &Bodies<N>, target: BodyHandle) -> f32 {
    bodies.motion(target).bounding_radius + kind.shape.radius
}

/// The axis for a projectile that points straight at or away from its aim.
fn own_up<const N: usize>(heading: Vector<N>) -> Vec3 {
    Rotation::facing(heading).apply(Vector::Y).resize()
}
