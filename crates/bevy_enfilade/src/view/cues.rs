//! What a view asks of the effect pools.

use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use enfilade::{Effect, EffectStage, Event, ProjectileHandle, Tag};

use crate::VectorExt;
use crate::math::facing;

/// No rollback goes further back than this many ticks.
const MEMORY: u64 = 128;

/// An effect to show.
pub(crate) struct Cue {
    pub name: Tag,
    pub pose: Transform,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ending {
    ByItself,
    /// By itself if it can, and otherwise at the stop event with this id.
    AtStop(u64),
    /// With the projectile that has this key.
    WithFlight(u64),
}

struct Flight {
    handle: ProjectileHandle,
    /// A tick, and the projectile's positions at its start and end.
    leg: Option<(u64, [Vec3; 2])>,
    pose: Transform,
}

#[derive(Default)]
pub(crate) struct Cues {
    pub queue: Vec<Cue>,
    /// Since the pools last looked.
    pub stopped: HashSet<u64>,
    /// How often the view has been cleared.
    pub round: u32,
    flights: HashMap<u64, Flight>,
    /// The tick of each start event of earlier steps, by its id. Two hits of one step can share an id.
    seen: HashMap<u64, u64>,
    fresh: Vec<(u64, u64)>,
}

impl Cues {
    pub fn cleared(&self) -> Self {
        Self {
            round: self.round.wrapping_add(1),
            ..default()
        }
    }

    pub fn start<const N: usize>(&mut self, event: &Event<N>, effect: &Effect<N>, pose: Transform) {
        let (id, key) = (event.id(), effect.projectile.key);
        let (is_new, ending) = if effect.stage == EffectStage::Flight {
            // After a rollback the same projectile can have another handle.
            let flight = Flight {
                handle: effect.projectile.handle,
                leg: None,
                pose,
            };
            (
                self.flights.insert(key, flight).is_none(),
                Ending::WithFlight(key),
            )
        } else {
            self.fresh.push((id, event.tick));
            (!self.seen.contains_key(&id), Ending::AtStop(effect.id))
        };
        if is_new {
            self.queue.push(Cue {
                name: effect.name,
                pose,
                ending,
            });
        }
    }

    pub fn stop<const N: usize>(&mut self, effect: &Effect<N>) {
        if effect.stage == EffectStage::Flight {
            self.flights.remove(&effect.projectile.key);
        } else {
            self.stopped.insert(effect.id);
        }
    }

    pub fn finish_step(&mut self, tick: Option<u64>) {
        if let Some(now) = tick {
            self.seen.retain(|_, then| then.abs_diff(now) < MEMORY);
            self.seen.extend(self.fresh.drain(..));
        }
    }

    pub fn flight(&self, key: u64) -> Option<Transform> {
        self.flights.get(&key).map(|flight| flight.pose)
    }

    pub fn follow_flights<const N: usize>(&mut self, world: &enfilade::World<N>, share: f32) {
        self.flights.retain(|&key, flight| {
            let Some(now) = world
                .projectile(flight.handle)
                .ok()
                .filter(|now| now.identity.key == key)
            else {
                return false;
            };
            let to = now.position.to_vec3();
            let from = match flight.leg {
                Some((tick, [from, _])) if tick == world.tick() => from,
                Some((tick, [_, last])) if tick + 1 == world.tick() => last,
                _ => {
                    to - now.velocity.to_vec3()
                        * world.settings().tick_rate.recip().min(now.age.max(0.0)) as f32
                }
            };
            (flight.leg, flight.pose) = (
                Some((world.tick(), [from, to])),
                facing(from.lerp(to, share), now.heading),
            );
            true
        });
    }
}
