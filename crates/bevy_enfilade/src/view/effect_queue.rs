//! The effects that a view wants the pools to start and stop.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use enfilade::{Effect, EffectStage, Event, ProjectileHandle, Tag};

use crate::VectorExt;
use crate::math::facing;

/// How many ticks a start event is remembered for. No rollback goes further back than this.
const MAX_ROLLBACK_TICKS: u64 = 128;

/// An effect to start.
pub(crate) struct EffectRequest {
    pub name: Tag,
    /// In the view's space.
    pub pose: Transform,
    pub end: EffectEnd,
}

/// What ends an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum EffectEnd {
    /// When everything that plays in it has finished.
    Playback,
    /// The same, but if nothing in it can play, at the stop event with this id.
    PlaybackOrStop(u64),
    /// When the projectile with this key ends.
    Projectile(u64),
}

/// A projectile that a flight effect follows.
struct Flight {
    handle: ProjectileHandle,
    last_segment: Option<Segment>,
    pose: Transform,
}

/// A projectile's move in one tick.
#[derive(Clone, Copy)]
struct Segment {
    tick: u64,
    from: Vec3,
    to: Vec3,
}

#[derive(Default)]
pub(crate) struct EffectQueue {
    pub requests: Vec<EffectRequest>,
    /// The ids of the effects that have been stopped since the pools last looked.
    pub stopped: HashSet<u64>,
    /// Counts how often the view has been cleared. An effect of an older generation ends.
    pub generation: u32,
    /// By the projectile's key, which a rollback keeps.
    flights: HashMap<u64, Flight>,
    /// The tick of each start event of earlier steps, by the event's id.
    seen: HashMap<u64, u64>,
    /// The same for the current step. It is kept apart, as two hits in one step can share an id.
    seen_this_step: HashMap<u64, u64>,
}

impl EffectQueue {
    /// Returns an empty queue of the next generation.
    pub fn cleared(&self) -> Self {
        Self {
            generation: self.generation.wrapping_add(1),
            ..default()
        }
    }

    /// Requests an effect, unless it was already started before a rollback.
    pub fn start<const N: usize>(&mut self, event: &Event<N>, effect: &Effect<N>, pose: Transform) {
        let request = |end| EffectRequest {
            name: effect.name,
            pose,
            end,
        };
        if effect.stage == EffectStage::Flight {
            let key = effect.projectile.key;
            let flight = Flight {
                handle: effect.projectile.handle,
                last_segment: None,
                pose,
            };
            // Always insert: after a rollback, the same projectile can have another handle.
            let is_new = self.flights.insert(key, flight).is_none();
            if is_new {
                self.requests.push(request(EffectEnd::Projectile(key)));
            }
        } else {
            let id = event.id();
            self.seen_this_step.insert(id, event.tick);
            if !self.seen.contains_key(&id) {
                let end = EffectEnd::PlaybackOrStop(effect.id);
                self.requests.push(request(end));
            }
        }
    }

    pub fn stop<const N: usize>(&mut self, effect: &Effect<N>) {
        if effect.stage == EffectStage::Flight {
            self.flights.remove(&effect.projectile.key);
        } else {
            self.stopped.insert(effect.id);
        }
    }

    pub fn finish_step(&mut self, tick: u64) {
        self.seen
            .retain(|_, seen_at| seen_at.abs_diff(tick) < MAX_ROLLBACK_TICKS);
        self.seen.extend(self.seen_this_step.drain());
    }

    pub fn flight_pose(&self, key: u64) -> Option<Transform> {
        self.flights.get(&key).map(|flight| flight.pose)
    }

    /// Moves each flight to its projectile, at `fraction` of the last tick, or drops it if the
    /// projectile is gone.
    pub fn follow_flights<const N: usize>(&mut self, world: &enfilade::World<N>, fraction: f32) {
        let tick = world.tick();
        let tick_length = world.settings().tick_rate.recip();
        self.flights.retain(|&key, flight| {
            let Ok(projectile) = world.projectile(flight.handle) else {
                return false;
            };
            if projectile.identity.key != key {
                return false;
            }
            let to = projectile.position.to_vec3();
            let from = match flight.last_segment {
                Some(segment) if segment.tick == tick => segment.from,
                Some(segment) if segment.tick + 1 == tick => segment.to,
                _ => {
                    let seconds = tick_length.min(projectile.age.max(0.0));
                    to - projectile.velocity.to_vec3() * seconds as f32
                }
            };
            flight.last_segment = Some(Segment { tick, from, to });
            flight.pose = facing(from.lerp(to, fraction), projectile.heading);
            true
        });
    }
}
