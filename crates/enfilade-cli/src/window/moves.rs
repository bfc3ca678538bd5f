//! The record of where the user has moved bodies, which scrubbing and reloading play again.

use std::collections::BTreeMap;

use enfilade::{Scene, Vec3, Vector, World, limits};

/// Bodies are known by name. One that is no longer in the scene is skipped.
#[derive(Default)]
pub struct BodyMoves {
    starts: BTreeMap<String, Vec3>,
    /// Each body's positions, by microsecond.
    moves: BTreeMap<String, BTreeMap<u64, Vec3>>,
}

fn clamp_to_limits(position: Vec3) -> Vec3 {
    let limit = limits::MAGNITUDE as f32;
    Vector(position.0.map(|coordinate| coordinate.clamp(-limit, limit)))
}

fn microseconds(seconds: f64) -> u64 {
    (seconds * 1e6).round() as u64
}

impl BodyMoves {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty() && self.moves.is_empty()
    }

    /// Makes a body stand at one position for the whole run.
    pub fn set_start(&mut self, name: &str, position: Vec3) {
        self.moves.remove(name);
        self.starts
            .insert(name.to_owned(), clamp_to_limits(position));
    }

    /// Moves a body in the tick that begins at `time`, and forgets its later moves.
    pub fn record(&mut self, name: &str, time: f64, position: Vec3) {
        let moves = self.moves.entry(name.to_owned()).or_default();
        moves.split_off(&microseconds(time));
        moves.insert(microseconds(time), clamp_to_limits(position));
    }

    /// Where the tick that begins at `time` moves a body.
    pub fn recorded_at(&self, name: &str, time: f64) -> Option<Vec3> {
        self.moves.get(name)?.get(&microseconds(time)).copied()
    }

    /// Puts a scene's bodies where they start.
    pub fn apply_starts<const N: usize>(&self, scene: &mut Scene<N>) {
        for (name, start) in &self.starts {
            if let Ok(handle) = scene.body(name)
                && let Some(body) = scene.body_mut(handle)
            {
                body.position = start.resize();
                body.velocity = Vector::ZERO;
            }
        }
    }

    /// Makes the moves of a world's next tick.
    pub fn apply_next_tick<const N: usize>(&self, scene: &Scene<N>, world: &mut World<N>) {
        // From half a tick earlier, so that rounding cannot put a move in two ticks or in none.
        let start_of = |tick: u64| microseconds((tick as f64 - 0.5) / world.settings().tick_rate);
        let interval = start_of(world.tick())..start_of(world.tick() + 1);
        for (name, moves) in &self.moves {
            // Moving a body that has been removed fails, and needs nothing done.
            if let Ok(body) = scene.body(name)
                && let Some((_, position)) = moves.range(interval.clone()).next_back()
                && world.move_body(body, position.resize()).is_ok()
            {
                world.set_velocity(body, Vector::ZERO).ok();
            }
        }
    }
}
