//! Numbers the events of a tick that have the same kind and subjects.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::{Event, EventKind};
use crate::digest::mix;

/// How many of each event a list has. It follows a list that only grows, or is emptied.
#[derive(Default)]
pub(crate) struct Repeats {
    counts: HashMap<u64, u32, BuildHasherDefault<WordHasher>>,
    /// The length of the list when it was last counted.
    counted: usize,
}

/// A copy has counted nothing, so it counts its own list afresh.
impl Clone for Repeats {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.clear();
    }
}

impl Repeats {
    /// Adds an event to the list, with its [`Event::repeat`] filled in.
    #[inline]
    pub fn push<const N: usize>(&mut self, events: &mut Vec<Event<N>>, mut event: Event<N>) {
        self.follow(events);
        event.repeat = self.count(key(&event));
        events.push(event);
    }

    /// Counts the list again if it has been emptied or replaced.
    #[inline]
    pub fn follow<const N: usize>(&mut self, events: &mut [Event<N>]) {
        if self.counted != events.len() {
            self.recount(events);
        }
    }

    #[cold]
    fn recount<const N: usize>(&mut self, events: &mut [Event<N>]) {
        self.clear();
        for event in events {
            event.repeat = self.count(key(event));
        }
    }

    fn clear(&mut self) {
        self.counts.clear();
        self.counted = 0;
    }

    /// Counts one more event with this key, and gives the number that came before it.
    fn count(&mut self, key: u64) -> u32 {
        self.counted += 1;
        let count = self.counts.entry(key).or_default();
        *count += 1;
        *count - 1
    }
}

/// A hash of the same parts of an event as its [`id`](Event::id). It is much quicker, as it need
/// not be the same in every release.
#[inline(always)]
fn key<const N: usize>(event: &Event<N>) -> u64 {
    let time = event.time.to_bits();
    let hasher = &mut WordHasher::default();
    std::mem::discriminant(&event.kind).hash(hasher);
    match &event.kind {
        EventKind::Launched { projectile, .. }
        | EventKind::Detonated { projectile, .. }
        | EventKind::Expired { projectile, .. }
        | EventKind::Cancelled { projectile, .. } => projectile.key.hash(hasher),
        EventKind::Hit {
            projectile,
            contact,
            ..
        }
        | EventKind::Exited {
            projectile,
            contact,
        }
        | EventKind::Sensed {
            projectile,
            contact,
        }
        | EventKind::Grazed {
            projectile,
            contact,
        } => (projectile.key, contact.target).hash(hasher),
        EventKind::Bounced {
            projectile,
            contact,
            ..
        } => (projectile.key, contact.target, time).hash(hasher),
        EventKind::Splashed {
            projectile, target, ..
        } => (projectile.key, target).hash(hasher),
        EventKind::Destroyed { target, .. } => target.hash(hasher),
        EventKind::EffectStarted(effect) | EventKind::EffectStopped(effect) => {
            (effect.projectile.key, effect.stage as u8, effect.name).hash(hasher);
        }
        EventKind::Burned { gun, contact, .. } => (gun, contact.target).hash(hasher),
        EventKind::Volley { gun, .. }
        | EventKind::Reloading { gun, .. }
        | EventKind::Reloaded { gun, .. }
        | EventKind::Overheated { gun, .. } => (gun, time).hash(hasher),
        EventKind::Gun { gun, state, .. } => (gun, *state as u8, time).hash(hasher),
        EventKind::Tower { gun, state, .. } => (gun, *state as u8, time).hash(hasher),
        EventKind::Signal { name, emitter, .. } => (name, emitter, time).hash(hasher),
        EventKind::Finished { emitter, .. } => (emitter, time).hash(hasher),
        EventKind::Dropped { definition } => (definition, time).hash(hasher),
        EventKind::Fault { name, fault } => (name, *fault as u8, time).hash(hasher),
    }
    hasher.finish()
}

/// Hashes a few integers, in the same way on every platform.
#[derive(Default)]
struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        // The constant keeps a word of 0 from leaving a hash of 0 as it was.
        self.0 = mix(self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
