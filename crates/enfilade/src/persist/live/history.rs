//! Stores and restores the history of bodies, each tick as its changes to the one before.

use std::sync::Arc;

use super::bodies::{restore_body, restore_motion, store_body};
use super::stored;
use crate::collision::{Bodies, BodyMotion, BodyState, History, PastBody, PastTick, Pose};
use crate::digest;
use crate::handle::{BodyHandle, Handle};
use crate::math::{Rotation, Vector};

pub(super) fn store<const N: usize>(history: &History<N>) -> Vec<stored::PastTick> {
    let mut last = None;
    let mut ticks = Vec::new();
    for past in history.ticks() {
        ticks.push(store_tick(past, last));
        last = Some(&past.bodies);
    }
    ticks
}

pub(super) fn restore<const N: usize>(stored: Vec<stored::PastTick>) -> Option<History<N>> {
    let mut ticks: Vec<PastTick<N>> = Vec::new();
    for past in stored {
        let last = ticks.last().map(|last| &last.bodies);
        ticks.push(restore_tick(past, last)?);
    }
    Some(ticks.into_iter().collect())
}

fn store_tick<const N: usize>(past: &PastTick<N>, last: Option<&Bodies<N>>) -> stored::PastTick {
    let mut tick = stored::PastTick {
        tick: past.tick.into(),
        slots: Vec::new(),
        bodies: Vec::new(),
        moves: Vec::new(),
    };
    for slot in 0..past.bodies.motions().len() {
        let Some(now) = Moment::of(&past.bodies, slot) else {
            tick.slots.push(stored::PastTick::FREE);
            continue;
        };
        match last.and_then(|last| Moment::of(last, slot)) {
            Some(before) if now.has_only_moved_since(&before) => {
                tick.slots.push(stored::PastTick::MOVED);
                now.write_move(&before, &mut tick.moves);
            }
            _ => {
                tick.slots.push(stored::PastTick::NEW);
                tick.bodies.push(now.store_whole());
            }
        }
    }
    tick
}

fn restore_tick<const N: usize>(
    tick: stored::PastTick,
    last: Option<&Bodies<N>>,
) -> Option<PastTick<N>> {
    let mut new_bodies = tick.bodies.into_iter();
    let mut moves = &tick.moves[..];
    let mut bodies = Vec::new();
    let mut motions = Vec::new();
    for (slot, &code) in tick.slots.iter().enumerate() {
        let moment = match code {
            stored::PastTick::FREE => None,
            stored::PastTick::NEW => Some(Moment::restore_whole(slot, new_bodies.next()?)),
            stored::PastTick::MOVED => Some(Moment::of(last?, slot)?.read_move(&mut moves)?),
            _ => return None,
        };
        motions.push(moment.as_ref().map(|it| it.motion).unwrap_or_default());
        bodies.push(moment.map(|it| it.body));
    }
    let is_all_used = new_bodies.next().is_none() && moves.is_empty();
    is_all_used.then(|| PastTick {
        tick: tick.tick.into(),
        bodies: Bodies::from_past_parts(bodies, motions),
    })
}

/// One body in one tick.
struct Moment<const N: usize> {
    body: PastBody<N>,
    motion: BodyMotion<N>,
}

impl<const N: usize> Moment<N> {
    fn of(bodies: &Bodies<N>, slot: usize) -> Option<Self> {
        Some(Self {
            body: bodies.past_bodies().get(slot)?.clone()?,
            motion: bodies.motions()[slot],
        })
    }

    /// What nothing reads is reset, so that a world gives the same bytes after it has been loaded.
    fn store_whole(&self) -> stored::PastBody {
        let mut state = BodyState::clone(&self.body.state);
        state.has_next_rotation = false;
        state.rotation.next = state.rotation.end;
        for pose in &mut state.zone_poses {
            pose.next = pose.end;
        }
        let motion = BodyMotion {
            destination: self.motion.to,
            velocity: Vector::ZERO,
            has_destination: false,
            has_reappeared: false,
            is_turning: false,
            ..self.motion
        };
        stored::PastBody {
            generation: self.body.handle.generation(),
            body: store_body(&state, &motion),
        }
    }

    fn restore_whole(slot: usize, stored: stored::PastBody) -> Self {
        Self {
            motion: restore_motion(&stored.body),
            body: PastBody {
                handle: BodyHandle::new(slot as u32, stored.generation),
                state: Arc::new(restore_body(stored.body)),
            },
        }
    }

    fn has_only_moved_since(&self, before: &Self) -> bool {
        let [now, then] = [&self.body.state, &before.body.state];
        let without_move = |state: &BodyState<N>| BodyState {
            health: 0.0,
            rotation: then.rotation,
            has_next_rotation: false,
            zone_poses: Vec::new(),
            shared: state.shared.clone(),
            ..*state
        };
        self.body.handle == before.body.handle
            && (Arc::ptr_eq(now, then)
                || digest::of(&without_move(now)) == digest::of(&without_move(then)))
    }

    fn condition(&self) -> [f32; 4] {
        [
            self.motion.bounding_radius,
            self.body.state.health,
            self.motion.is_alive.into(),
            self.motion.is_hittable.into(),
        ]
    }

    /// The poses at the start and the end of the tick: its own, and then those of its zones.
    fn poses(&self) -> impl Iterator<Item = [Pose<N>; 2]> {
        let state = &self.body.state;
        let start = Pose {
            position: self.motion.from,
            rotation: state.rotation.start,
        };
        let end = Pose {
            position: self.motion.to,
            rotation: state.rotation.end,
        };
        let zones = state.zone_poses.iter().map(|pose| [pose.start, pose.end]);
        std::iter::once([start, end]).chain(zones)
    }

    fn write_move(&self, before: &Self, bytes: &mut Vec<u8>) {
        write_group(self.condition(), before.condition(), bytes);
        for ([start, end], [_, last_end]) in self.poses().zip(before.poses()) {
            write_group(numbers_of(start), numbers_of(last_end), bytes);
            write_group(numbers_of(end), numbers_of(start), bytes);
        }
    }

    /// The same body in the next tick.
    fn read_move(&self, bytes: &mut &[u8]) -> Option<Self> {
        let [bounding_radius, health, is_alive, is_hittable] = read_group(self.condition(), bytes)?;
        let mut state = BodyState::clone(&self.body.state);
        let mut poses = self.poses().map(|[_, last_end]| {
            let start = read_pose(last_end, bytes)?;
            Some([start, read_pose(start, bytes)?])
        });
        let [start, end] = poses.next()??;
        state.health = health;
        state.rotation.start = start.rotation;
        state.rotation.end = end.rotation;
        for zone in &mut state.zone_poses {
            [zone.start, zone.end] = poses.next()??;
        }

        let mut body = self.body.clone();
        let moving_parts =
            |it: &BodyState<N>| digest::of(&(it.health, it.rotation, &it.zone_poses));
        if moving_parts(&state) != moving_parts(&body.state) {
            body.state = Arc::new(state);
        }
        let motion = BodyMotion {
            from: start.position,
            to: end.position,
            bounding_radius,
            is_alive: is_alive != 0.0,
            is_hittable: is_hittable != 0.0,
            ..self.motion
        };
        Some(Self { body, motion })
    }
}

fn numbers_of<const N: usize>(pose: Pose<N>) -> [f32; 7] {
    let [x, y, z] = pose.position.resize().0;
    let [i, j, k, w] = pose.rotation.quaternion();
    [x, y, z, i, j, k, w]
}

fn read_pose<const N: usize>(expected: Pose<N>, bytes: &mut &[u8]) -> Option<Pose<N>> {
    let numbers = read_group(numbers_of(expected), bytes)?;
    let [x, y, z, quaternion @ ..] = numbers;
    numbers.iter().all(|it| it.is_finite()).then(|| Pose {
        position: Vector([x, y, z]).resize(),
        rotation: Rotation::from_unit_quaternion(quaternion),
    })
}

/// See [`stored::PastTick::moves`].
fn write_group<const M: usize>(numbers: [f32; M], expected: [f32; M], bytes: &mut Vec<u8>) {
    let mask = bytes.len();
    bytes.push(0);
    for (bit, number) in numbers.into_iter().enumerate() {
        if number.to_bits() != expected[bit].to_bits() {
            bytes[mask] |= 1 << bit;
            bytes.extend(number.to_le_bytes());
        }
    }
}

fn read_group<const M: usize>(mut numbers: [f32; M], bytes: &mut &[u8]) -> Option<[f32; M]> {
    let mask = *bytes.split_off_first()?;
    for (bit, number) in numbers.iter_mut().enumerate() {
        if mask >> bit & 1 == 1 {
            let (&first, rest) = bytes.split_first_chunk()?;
            *number = f32::from_le_bytes(first);
            *bytes = rest;
        }
    }
    Some(numbers)
}
