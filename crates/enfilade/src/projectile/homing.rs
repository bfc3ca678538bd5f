//! Homing. As each segment starts, a projectile takes the turn rate that would put it on course for
//! its target by the end of the tick.

use fearless_simd::prelude::*;

use super::ProjectileSystem;
use super::pool::{Chunk, ChunkHeader, ChunkMut, Location, Wake};
use super::sweep::is_sharp_turn;
use crate::collision::Bodies;
use crate::defs::Kind;
use crate::flight::{FlightMode, Motion};
use crate::handle::BodyHandle;
use crate::math::simd::{Lanes, WIDTH, blocks, read_row, set_bits, write_row};
use crate::math::{Real, Rotation, Vec3, Vector, atan2};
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
struct Turn<const N: usize, T: Real> {
    /// From the projectile to the point that it turns to.
    to_aim: Vector<N, T>,
    /// In degrees a second.
    rate: T,
    is_flying_away: T::Mask,
}

impl<const N: usize, T: Real> Pursuit<N, T> {
    #[inline(always)]
    fn turn(&self, motion: &Motion<N, T>, kind: &Kind<N>, seconds: f32) -> Turn<N, T> {
        let constant = |value: f32| motion.speed.constant(value);
        let max_rate = kind.def.homing.unwrap_or_default().turn_rate;
        let speed = motion.speed.abs();
        let to_aim = if kind.def.chase {
            self.to_target + self.target_velocity * constant(seconds)
        } else {
            self.to_meeting(speed.exact_max(constant(TINY)))
        };
        let ahead = motion.heading.dot(to_aim);
        let aside = motion.heading.cross(to_aim).length();

        // It cannot reach a point that is inside its tightest turning circle, so it flies away.
        let turn_radius = speed / constant(max_rate.to_radians());
        let room_needed = T::select(
            constant(0.0).less_than(self.is_flying_away),
            turn_radius * constant(ROOM_TO_TURN),
            turn_radius - self.joint_radius * constant(0.5),
        );
        let from_circle_centre = Vector([ahead, aside - turn_radius]).length();
        let is_flying_away = from_circle_centre.less_than(room_needed);

        let rate = (atan2(aside, ahead) / constant(seconds)).exact_min(constant(max_rate));
        Turn {
            to_aim,
            rate: T::select(is_flying_away, constant(0.0), rate),
            is_flying_away,
        }
    }

    /// To where they would meet. The course matches the target's speed across the line of sight,
    /// and spends the rest on closing.
    #[inline(always)]
    fn to_meeting(&self, speed: T) -> Vector<N, T> {
        let constant = |value: f32| speed.constant(value);
        let distance = self.to_target.length();
        let sight = self.to_target / distance.exact_max(constant(TINY));
        let receding = self.target_velocity.dot(sight);
        let across = self.target_velocity - sight * receding;
        let across_speed = across.length().exact_max(constant(TINY));
        let matched = across_speed.exact_min(speed * constant(MOST_LEAD));
        let forward = (speed * speed - matched * matched).sqrt();
        let closing = (forward - receding).exact_max(speed * constant(LEAST_CLOSING));
        (across * (matched / across_speed) + sight * forward) * (distance / closing)
    }
}

/// The pursuits of a block of rows.
struct Pursuits<const N: usize> {
    /// A bit for each row that has a target.
    active: u64,
    to_target: [[f32; WIDTH]; N],
    target_velocity: [[f32; WIDTH]; N],
    joint_radius: [f32; WIDTH],
    is_flying_away: [f32; WIDTH],
}

/// The turns of a block of rows.
struct Turns<const N: usize> {
    to_aim: [[f32; WIDTH]; N],
    rates: [f32; WIDTH],
    /// A bit for each row.
    flying_away: u64,
}

impl<const N: usize> Pursuits<N> {
    #[inline(always)]
    fn turns<S: Simd>(
        &self,
        simd: S,
        (chunk, row): (&Chunk<N>, usize),
        kind: &Kind<N>,
        seconds: f32,
    ) -> Turns<N> {
        let pursuit = Pursuit {
            to_target: Lanes::load_vector(simd, &self.to_target, 0),
            target_velocity: Lanes::load_vector(simd, &self.target_velocity, 0),
            joint_radius: Lanes::load(simd, &self.joint_radius, 0),
            is_flying_away: Lanes::load(simd, &self.is_flying_away, 0),
        };
        let turn = pursuit.turn(&chunk.origin.lanes(simd, row), kind, seconds);
        Turns {
            to_aim: turn.to_aim.0.map(|lanes| lanes.0.to_array()),
            rates: turn.rate.0.to_array(),
            flying_away: turn.is_flying_away.to_bitmask(),
        }
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Steers all homing projectiles, at the start of a tick.
    pub(super) fn steer_homing(&mut self) {
        for chunk in 0..self.projectiles.pool.rows.headers().len() {
            let ChunkHeader { group, len, .. } = self.projectiles.pool.rows.headers()[chunk];
            if self.cx.catalog.kind(group.kind).def.homing.is_some() && can_home(group.mode) {
                for row in blocks(len as usize) {
                    self.steer_block(Location { chunk, row });
                }
            }
        }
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
        if kind.def.homing.is_none() || !can_home(group.mode) {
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
        set_turn(&mut chunk, row, turn.to_aim, turn.rate);
    }

    fn steer_block(&mut self, first: Location) {
        let cx = self.cx;
        let group = self.projectiles.pool.rows.headers()[first.chunk].group;
        let tick = cx.timing.tick_on(group.clock);
        let seconds = tick.length().seconds() as f32;
        let pursuits = self.gather_pursuits(first, seconds);
        if pursuits.active == 0 || seconds <= 0.0 {
            return;
        }
        let pool = &mut self.projectiles.pool;
        let kind = cx.catalog.kind(group.kind);
        let block = (&pool.rows.chunks()[first.chunk], first.row);
        let turns = fearless_simd::dispatch!(cx.options.instruction_set.0, simd => {
            pursuits.turns(simd, block, kind, seconds)
        });

        let max_rate = kind.def.homing.unwrap_or_default().turn_rate;
        let can_turn_sharply = is_sharp_turn(max_rate, group.clock, cx);
        let wake = Wake::now(tick.start).with_tick(pool.next_tick);
        let mut chunk = pool.rows.chunk_mut(first.chunk);
        for lane in set_bits(pursuits.active) {
            let row = first.row + lane;
            let is_flying_away = turns.flying_away >> lane & 1 == 1;
            if f32::from(is_flying_away) != pursuits.is_flying_away[lane] {
                pool.slots.data_mut(chunk.chunk.slot[row]).is_flying_away = is_flying_away;
            }
            let rate = turns.rates[lane];
            if can_turn_sharply && is_sharp_turn(rate, group.clock, cx) {
                chunk.wakes.0[row] = wake;
            }
            set_turn(&mut chunk, row, read_row(&turns.to_aim, lane), rate);
        }
    }

    /// Also drops the targets that have been destroyed or removed.
    #[inline(always)]
    fn gather_pursuits(&mut self, first: Location, seconds: f32) -> Pursuits<N> {
        let ChunkHeader { group, len, .. } = self.projectiles.pool.rows.headers()[first.chunk];
        let kind = self.cx.catalog.kind(group.kind);
        let per_second = 1.0 / seconds;
        let mut pursuits = Pursuits {
            active: 0,
            to_target: [[0.0; WIDTH]; N],
            target_velocity: [[0.0; WIDTH]; N],
            joint_radius: [0.0; WIDTH],
            is_flying_away: [0.0; WIDTH],
        };
        for (lane, row) in (first.row..len as usize).take(WIDTH).enumerate() {
            let chunk = &self.projectiles.pool.rows.chunks()[first.chunk];
            let slot = chunk.slot[row];
            let data = self.projectiles.data(slot);
            let Some(target) = data.target else {
                continue;
            };
            let bodies = &self.collision.bodies;
            if !bodies.is_alive(target) {
                self.set_target(slot, None);
                continue;
            }
            let to_target = bodies.motion(target).from - read_row(&chunk.origin.position, row);
            let velocity = bodies.displacement(target) * per_second;
            pursuits.active |= 1 << lane;
            write_row(&mut pursuits.to_target, lane, to_target);
            write_row(&mut pursuits.target_velocity, lane, velocity);
            pursuits.joint_radius[lane] = joint_radius(kind, bodies, target);
            pursuits.is_flying_away[lane] = data.is_flying_away.into();
        }
        pursuits
    }
}

#[inline]
fn can_home(mode: FlightMode) -> bool {
    matches!(mode, FlightMode::Steered | FlightMode::Attached)
}

#[inline(always)]
fn joint_radius<const N: usize>(kind: &Kind<N>, bodies: &Bodies<N>, target: BodyHandle) -> f32 {
    bodies.motion(target).bounding_radius + kind.shape.radius
}

/// Turns a row toward a point at this rate.
#[inline(always)]
fn set_turn<const N: usize>(chunk: &mut ChunkMut<'_, N>, row: usize, to_aim: Vector<N>, rate: f32) {
    let heading = chunk.chunk.origin.get(row).heading;
    let normal = heading.cross(to_aim);
    // In 2D the sign of the rate says which way it turns. In 3D the axis does.
    let is_clockwise = N == 2 && normal[2] < 0.0;
    let rate = f32::select(is_clockwise, -rate, rate);
    chunk.note_change(row);
    chunk.chunk.turn_rate.set(row, Vector([rate]));
    if N == 3 {
        chunk.chunk.axis.set(row, turn_axis(heading, normal));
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
