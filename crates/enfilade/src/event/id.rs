//! Identities for events, which survive a rollback.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::{Event, EventKind};

impl<const N: usize> Event<N> {
    /// Identifies the event by its tick, its kind and its subjects, such as the projectile and the
    /// target. Measurements, such as the damage or the position, do not count.
    ///
    /// When a rollback runs a tick again, an event that happens again has the same id, so a game
    /// can play each sound or effect only once. Different events have different ids, as
    /// [`repeat`](Self::repeat) tells apart those that are otherwise alike.
    pub fn id(&self) -> u64 {
        let first = self.id_of_first();
        if self.repeat == 0 {
            return first;
        }
        hash(self.tick, "repeat", (first, self.repeat))
    }

    /// Whatever counts here must also count in `repeats::key`, and nothing else.
    fn id_of_first(&self) -> u64 {
        let Self {
            tick, time, kind, ..
        } = *self;
        match kind {
            EventKind::Launched { projectile, .. } => hash(tick, "launched", projectile.key),
            EventKind::Hit {
                projectile,
                contact,
                ..
            } => hash(tick, "hit", (projectile.key, contact.target)),
            EventKind::Bounced {
                projectile,
                contact,
                ..
            } => hash(tick, "bounced", (projectile.key, contact.target, time)),
            EventKind::Exited {
                projectile,
                contact,
                ..
            } => hash(tick, "exited", (projectile.key, contact.target)),
            EventKind::Sensed {
                projectile,
                contact,
                ..
            } => hash(tick, "sensed", (projectile.key, contact.target)),
            EventKind::Grazed {
                projectile,
                contact,
                ..
            } => hash(tick, "grazed", (projectile.key, contact.target)),
            EventKind::Splashed {
                projectile, target, ..
            } => hash(tick, "splashed", (projectile.key, target)),
            EventKind::Detonated { projectile, .. } => hash(tick, "detonated", projectile.key),
            EventKind::Expired { projectile, .. } => hash(tick, "expired", projectile.key),
            EventKind::Cancelled { projectile, .. } => hash(tick, "cancelled", projectile.key),
            EventKind::Destroyed { target, .. } => hash(tick, "destroyed", target),
            EventKind::EffectStarted(effect) => {
                let subjects = (effect.projectile.key, effect.stage, effect.name);
                hash(tick, "started", subjects)
            }
            EventKind::EffectStopped(effect) => {
                let subjects = (effect.projectile.key, effect.stage, effect.name);
                hash(tick, "stopped", subjects)
            }
            EventKind::Volley { gun, .. } => hash(tick, "volley", (gun, time)),
            EventKind::Burned { gun, contact, .. } => hash(tick, "burned", (gun, contact.target)),
            EventKind::Signal { name, emitter, .. } => hash(tick, "signal", (name, emitter, time)),
            // These hold no measurements, so the whole event counts.
            EventKind::Dropped { .. }
            | EventKind::Gun { .. }
            | EventKind::Reloading { .. }
            | EventKind::Reloaded { .. }
            | EventKind::Overheated { .. }
            | EventKind::Tower { .. }
            | EventKind::Finished { .. }
            | EventKind::Fault { .. } => hash(tick, "other", (kind, time)),
        }
    }
}

/// More than the bytes that any event's id is hashed from.
const MAX_BYTES: usize = 256;

// Inlined into every arm, the encoder makes `id` about 20 KB of code for each dimension.
#[inline(never)]
fn hash(tick: u64, label: &str, subjects: impl Serialize) -> u64 {
    let mut buffer = [0; MAX_BYTES];
    let bytes = postcard::to_slice(&(tick, label, subjects), &mut buffer)
        .expect("an event's subjects fit in the buffer");
    xxh3_64(bytes)
}

#[cfg(test)]
mod tests {
    use crate::*;

    const RELEASED_IDS: [u64; 24] = [
        0x501301adb6a0be3d,
        0xb9a6f0b63988f8e7,
        0x52a946f575d8fade,
        0xb31f976672f1a7b1,
        0x3695c2e23431fa13,
        0xa306f1d57aa37bf6,
        0x77c5ba950a686a76,
        0x32a49fbe6d82a7cb,
        0x48200cfa24a21b53,
        0xbd22b9f818de96b3,
        0xa031472936183abc,
        0x00e7b7902d52c9f5,
        0x7c4e3c36e46f1bf1,
        0xef42db1f98898825,
        0x1ade172c749d7bd7,
        0x896b73f021462234,
        0x0c9fcc0c619b3264,
        0x4a4376bee784efc7,
        0x41b22107dae38bf7,
        0xe875c4a04e8b954e,
        0x02030e11b916e179,
        0xc84322f0eb73f599,
        0x019e980f6b3ddc4b,
        0x6e08a1eade0648d3,
    ];

    /// One event of each kind, with numbers that are long when encoded.
    fn samples() -> Vec<EventKind<2>> {
        let gun = GunHandle::from_bits(u64::MAX - 1).unwrap();
        let emitter = EmitterHandle::from_bits(u64::MAX - 2).unwrap();
        let target = Target::Body(BodyHandle::from_bits(u64::MAX - 3).unwrap());
        let user = u64::MAX;
        let target_user = 5;
        let name = Tag::new("name");
        let damage = 2.5;
        let position = Vector([1.0, 2.0]);
        let impulse = Vector([3.0, 4.0]);
        let definition = ProjectileId(Tag::new("slug"));
        let projectile = ProjectileRef {
            handle: ProjectileHandle::from_bits(u64::MAX - 4).unwrap(),
            serial: 7,
            key: u64::MAX - 5,
            definition,
            owner: None,
            gun: Some(gun),
            emitter: None,
            user,
        };
        let contact = Contact {
            target,
            target_user,
            point: position,
            normal: Vector::Y,
            zone: None,
            surface: None,
        };
        let effect = Effect {
            id: 9,
            name,
            stage: EffectStage::Flight,
            projectile,
            position,
            normal: Vector::Y,
        };
        let animation = Animation {
            clip: Some(name),
            sound: Some(name),
        };
        vec![
            EventKind::Launched {
                projectile,
                position,
                velocity: impulse,
            },
            EventKind::Hit {
                projectile,
                contact,
                damage,
                critical: true,
                impulse,
            },
            EventKind::Bounced {
                projectile,
                contact,
                impulse,
            },
            EventKind::Exited {
                projectile,
                contact,
            },
            EventKind::Sensed {
                projectile,
                contact,
            },
            EventKind::Splashed {
                projectile,
                target,
                target_user,
                damage,
                impulse,
            },
            EventKind::Detonated {
                projectile,
                position,
            },
            EventKind::Expired {
                projectile,
                position,
            },
            EventKind::Destroyed {
                target,
                target_user,
                by: None,
            },
            EventKind::Dropped { definition },
            EventKind::EffectStarted(effect),
            EventKind::EffectStopped(effect),
            EventKind::Grazed {
                projectile,
                contact,
            },
            EventKind::Cancelled {
                projectile,
                position,
            },
            EventKind::Gun {
                gun,
                user,
                state: GunState::Fired,
            },
            EventKind::Volley {
                gun,
                user,
                weapon: WeaponId(name),
                position,
                direction: Vector::Y,
                target: None,
            },
            EventKind::Burned {
                gun,
                user,
                contact,
                damage,
            },
            EventKind::Reloading { gun, user },
            EventKind::Reloaded { gun, user },
            EventKind::Overheated { gun, user },
            EventKind::Tower {
                gun,
                user,
                state: TowerState::Stow,
                animation,
            },
            EventKind::Signal {
                name,
                emitter: Some(emitter),
                user,
                position,
            },
            EventKind::Finished { emitter, user },
            EventKind::Fault {
                name,
                fault: Fault::TooDeep,
            },
        ]
    }

    #[test]
    fn a_repeat_is_an_event_that_would_have_an_earlier_ones_id() {
        let mut events = Vec::new();
        let mut repeats = super::super::Repeats::default();
        for time in [1.0, 1.0, 1.5, 1.0] {
            for kind in samples() {
                let event = Event {
                    tick: 0,
                    time,
                    kind,
                    repeat: 0,
                };
                let is_alike = |other: &&Event<2>| other.id_of_first() == event.id();
                let alike = events.iter().filter(is_alike).count();
                repeats.push(&mut events, event);
                assert_eq!(events.last().unwrap().repeat as usize, alike, "{kind:?}");
            }
        }
    }

    /// Games keep ids and send them to peers, so they must not change between releases.
    #[test]
    fn ids_are_those_of_the_first_release() {
        let id = |kind| {
            Event {
                tick: u64::MAX,
                time: 1.5,
                kind,
                repeat: 0,
            }
            .id()
        };
        let ids: Vec<u64> = samples().into_iter().map(id).collect();
        assert_eq!(ids, RELEASED_IDS);
    }
}
