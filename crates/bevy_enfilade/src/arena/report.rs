//! Turns the library's events into Bevy messages and entity events.

use bevy::prelude::*;
use enfilade::{Contact, Event, EventKind, GunHandle, ProjectileRef, Target, Vector};

use super::{Arena, ArenaState};
use crate::VectorExt;
use crate::hierarchy::Poses;
use crate::messages::*;

pub(super) fn report<const N: usize>(
    mut commands: Commands,
    arenas: Query<(Entity, &Arena<N>)>,
    poses: Poses,
) {
    for (entity, arena) in &arenas {
        let Some(state) = arena.state() else { continue };
        let translator = Translator {
            arena: entity,
            state,
            to_global: poses.global(entity),
        };
        for event in &state.events {
            translator.report(event, &mut commands);
        }
    }
}

/// Writes a message, if there is one, and triggers its observers.
fn send<M: Message + EntityEvent + Copy>(commands: &mut Commands, message: Option<M>)
where
    for<'a> M::Trigger<'a>: Default,
{
    let Some(message) = message else { return };
    commands.queue(move |world: &mut World| {
        world.write_message(message);
        world.trigger(message);
    });
}

/// Translates one arena's events from handles to entities, and from its space to global space.
///
/// A method that makes a message returns `None` for an event of another kind, and for one whose
/// subject has no entity. Its patterns name every field, so that a new field cannot be overlooked.
struct Translator<'a, const N: usize> {
    arena: Entity,
    state: &'a ArenaState<N>,
    to_global: Transform,
}

impl<const N: usize> Translator<'_, N> {
    #[deny(
        clippy::wildcard_enum_match_arm,
        reason = "a new kind of event must be given a message, or listed as having none"
    )]
    fn report(&self, event: &Event<N>, commands: &mut Commands) {
        match event.kind {
            EventKind::Hit { .. } | EventKind::Splashed { .. } | EventKind::Burned { .. } => {
                send(commands, self.hit(event));
            }
            EventKind::Bounced { .. }
            | EventKind::Exited { .. }
            | EventKind::Sensed { .. }
            | EventKind::Grazed { .. } => send(commands, self.touched(event)),
            EventKind::Gun { .. }
            | EventKind::Reloading { .. }
            | EventKind::Reloaded { .. }
            | EventKind::Overheated { .. } => send(commands, self.gun_changed(event)),
            EventKind::Destroyed { .. } => send(commands, self.destroyed(event)),
            EventKind::Volley { .. } => send(commands, self.fired(event)),
            EventKind::Tower { .. } => send(commands, self.tower_changed(event)),
            EventKind::Signal { .. } => send(commands, self.pattern_signal(event)),
            EventKind::Finished { .. } => send(commands, self.pattern_finished(event)),
            EventKind::Dropped { definition: _ } => {
                let capacity = self.state.world.settings().capacity;
                let error = enfilade::Error::PoolFull { capacity };
                bevy::log::warn_once!("the arena {} dropped a shot: {error}", self.arena);
            }
            EventKind::Fault { name, fault } => {
                error!("in the arena {}, `{name}` {fault}", self.arena);
            }
            // These have no message. A game finds them in `Arena::events`.
            EventKind::Launched { .. }
            | EventKind::Detonated { .. }
            | EventKind::Expired { .. }
            | EventKind::Cancelled { .. }
            | EventKind::EffectStarted(_)
            | EventKind::EffectStopped(_) => {}
            _ => {}
        }
    }

    fn hit(&self, event: &Event<N>) -> Option<Hit> {
        let hit_on = |target, kind, by, damage| Hit {
            entity: self.entity_or_arena(target),
            arena: self.arena,
            target,
            kind,
            by,
            damage,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            impulse: Vec3::ZERO,
            zone: None,
            surface: None,
            time: event.time,
        };
        let hit_at = |contact: Contact<N>, kind, by, damage| Hit {
            point: self.point(contact.point),
            normal: self.direction(contact.normal),
            zone: contact.zone,
            surface: contact.surface,
            ..hit_on(contact.target, kind, by, damage)
        };
        match event.kind {
            EventKind::Hit {
                projectile,
                contact,
                damage,
                critical,
                impulse,
            } => {
                let kind = if critical {
                    HitKind::Critical
                } else {
                    HitKind::Direct
                };
                Some(Hit {
                    impulse: self.direction(impulse),
                    ..hit_at(contact, kind, self.attacker(projectile), damage)
                })
            }
            EventKind::Splashed {
                projectile,
                target,
                damage,
                impulse,
                target_user: _,
            } => Some(Hit {
                point: self.point(self.position_of(target).unwrap_or_default()),
                impulse: self.direction(impulse),
                ..hit_on(target, HitKind::Splash, self.attacker(projectile), damage)
            }),
            EventKind::Burned {
                gun,
                contact,
                damage,
                user: _,
            } => {
                let by = self.beam_attacker(gun);
                Some(hit_at(contact, HitKind::Beam, by, damage))
            }
            _ => None,
        }
    }

    fn touched(&self, event: &Event<N>) -> Option<Touched> {
        let touch = |kind, projectile, contact: Contact<N>| Touched {
            entity: self.entity_or_arena(contact.target),
            arena: self.arena,
            kind,
            by: self.attacker(projectile),
            point: self.point(contact.point),
            normal: self.direction(contact.normal),
            impulse: Vec3::ZERO,
        };
        match event.kind {
            EventKind::Bounced {
                projectile,
                contact,
                impulse,
            } => Some(Touched {
                impulse: self.direction(impulse),
                ..touch(TouchKind::Bounced, projectile, contact)
            }),
            EventKind::Exited {
                projectile,
                contact,
            } => Some(touch(TouchKind::Exited, projectile, contact)),
            EventKind::Sensed {
                projectile,
                contact,
            } => Some(touch(TouchKind::Sensed, projectile, contact)),
            EventKind::Grazed {
                projectile,
                contact,
            } => Some(touch(TouchKind::Grazed, projectile, contact)),
            _ => None,
        }
    }

    fn destroyed(&self, event: &Event<N>) -> Option<Destroyed> {
        let EventKind::Destroyed {
            target,
            by,
            target_user: _,
        } = event.kind
        else {
            return None;
        };
        Some(Destroyed {
            entity: self.state.entity(target)?,
            arena: self.arena,
            by: by.and_then(|body| self.state.bodies.entity(body)),
        })
    }

    fn fired(&self, event: &Event<N>) -> Option<Fired> {
        let EventKind::Volley {
            gun,
            position,
            direction,
            target,
            user: _,
            weapon: _,
        } = event.kind
        else {
            return None;
        };
        Some(Fired {
            entity: self.state.guns.entity(gun)?,
            arena: self.arena,
            position: self.point(position),
            direction: self.direction(direction),
            target: target.and_then(|target| self.state.entity(target)),
        })
    }

    fn gun_changed(&self, event: &Event<N>) -> Option<GunChanged> {
        let (gun, change) = match event.kind {
            EventKind::Gun {
                gun,
                state,
                user: _,
            } => (gun, GunChange::State(state)),
            EventKind::Reloading { gun, user: _ } => (gun, GunChange::Reloading),
            EventKind::Reloaded { gun, user: _ } => (gun, GunChange::Reloaded),
            EventKind::Overheated { gun, user: _ } => (gun, GunChange::Overheated),
            _ => return None,
        };
        Some(GunChanged {
            entity: self.state.guns.entity(gun)?,
            arena: self.arena,
            change,
        })
    }

    fn tower_changed(&self, event: &Event<N>) -> Option<TowerChanged> {
        let EventKind::Tower {
            gun,
            state,
            animation,
            user: _,
        } = event.kind
        else {
            return None;
        };
        Some(TowerChanged {
            entity: self.state.guns.entity(gun)?,
            arena: self.arena,
            state,
            animation,
        })
    }

    fn pattern_signal(&self, event: &Event<N>) -> Option<PatternSignal> {
        let EventKind::Signal {
            name,
            emitter,
            position,
            user: _,
        } = event.kind
        else {
            return None;
        };
        let emitter = emitter.and_then(|emitter| self.state.emitters.entity(emitter));
        Some(PatternSignal {
            entity: emitter.unwrap_or(self.arena),
            arena: self.arena,
            name,
            position: self.point(position),
        })
    }

    fn pattern_finished(&self, event: &Event<N>) -> Option<PatternFinished> {
        let EventKind::Finished { emitter, user: _ } = event.kind else {
            return None;
        };
        Some(PatternFinished {
            entity: self.state.emitters.entity(emitter)?,
            arena: self.arena,
        })
    }

    fn point(&self, point: Vector<N>) -> Vec3 {
        self.to_global * point.to_vec3()
    }

    fn direction(&self, direction: Vector<N>) -> Vec3 {
        self.to_global.rotation * direction.to_vec3()
    }

    fn entity_or_arena(&self, target: Target) -> Entity {
        self.state.entity(target).unwrap_or(self.arena)
    }

    fn position_of(&self, target: Target) -> Option<Vector<N>> {
        let world = &self.state.world;
        match target {
            Target::Body(body) => Some(world.body(body).ok()?.position),
            Target::Projectile(projectile) => Some(world.projectile(projectile).ok()?.position),
            _ => None,
        }
    }

    fn attacker(&self, projectile: ProjectileRef) -> Attacker {
        let state = self.state;
        let emitter = projectile.emitter;
        Attacker {
            owner: projectile.owner.and_then(|body| state.bodies.entity(body)),
            gun: projectile.gun.and_then(|gun| state.guns.entity(gun)),
            emitter: emitter.and_then(|emitter| state.emitters.entity(emitter)),
            projectile: Some(projectile),
        }
    }

    fn beam_attacker(&self, gun: GunHandle) -> Attacker {
        let state = self.state;
        let carrier = state.world.gun(gun).ok().and_then(|gun| gun.carrier);
        Attacker {
            owner: carrier.and_then(|body| state.bodies.entity(body)),
            gun: state.guns.entity(gun),
            emitter: None,
            projectile: None,
        }
    }
}
