//! Turns the library's events into messages and observers' events.

use bevy::prelude::*;
use enfilade::{Contact, Event, EventKind, GunHandle, ProjectileRef, Target, Vector};

use super::{Arena, Open};
use crate::VectorExt;
use crate::messages::*;
use crate::poses::Poses;

pub(super) fn report<const N: usize>(
    mut commands: Commands,
    arenas: Query<(Entity, &Arena<N>)>,
    poses: Poses,
) {
    for (arena, open) in arenas
        .iter()
        .filter_map(|(entity, arena)| Some((entity, arena.open.as_deref()?)))
    {
        let reporter = Reporter {
            arena,
            open,
            frame: poses.global(arena),
        };
        open.events
            .iter()
            .for_each(|event| _ = reporter.report(event, &mut commands));
    }
}

fn send<E: Message + EntityEvent + Copy>(commands: &mut Commands, event: E)
where
    for<'a> E::Trigger<'a>: Default,
{
    commands.queue(move |world: &mut World| {
        world.write_message(event);
        world.trigger(event);
    });
}

struct Reporter<'a, const N: usize> {
    arena: Entity,
    open: &'a Open<N>,
    frame: Transform,
}

impl<const N: usize> Reporter<'_, N> {
    /// Gives `None` for an event that has no message, or whose subject has no entity.
    fn report(&self, event: &Event<N>, commands: &mut Commands) -> Option<()> {
        use EventKind as Kind;
        let Self { arena, open, .. } = *self;
        let gun_changed = |gun, change| {
            Some(GunChanged {
                entity: open.guns.entity(gun)?,
                arena,
                change,
            })
        };
        match event.kind {
            Kind::Hit {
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
                let hit = self.hit(
                    event,
                    kind,
                    self.attacker(projectile),
                    contact.target,
                    damage,
                );
                send(
                    commands,
                    Hit {
                        impulse: self.direction(impulse),
                        ..self.on(contact, hit)
                    },
                );
            }
            Kind::Splashed {
                projectile,
                target,
                damage,
                impulse,
                ..
            } => {
                let hit = self.hit(
                    event,
                    HitKind::Splash,
                    self.attacker(projectile),
                    target,
                    damage,
                );
                let point = self.point(self.position_of(target).unwrap_or_default());
                send(
                    commands,
                    Hit {
                        point,
                        impulse: self.direction(impulse),
                        ..hit
                    },
                );
            }
            Kind::Burned {
                gun,
                contact,
                damage,
                ..
            } => {
                send(
                    commands,
                    self.on(
                        contact,
                        self.hit(event, HitKind::Beam, self.beam(gun), contact.target, damage),
                    ),
                );
            }
            Kind::Bounced {
                projectile,
                contact,
                impulse,
            } => {
                let touched = self.touched(TouchKind::Bounced, projectile, contact);
                send(
                    commands,
                    Touched {
                        impulse: self.direction(impulse),
                        ..touched
                    },
                );
            }
            Kind::Exited {
                projectile,
                contact,
            } => send(
                commands,
                self.touched(TouchKind::Exited, projectile, contact),
            ),
            Kind::Sensed {
                projectile,
                contact,
            } => send(
                commands,
                self.touched(TouchKind::Sensed, projectile, contact),
            ),
            Kind::Grazed {
                projectile,
                contact,
            } => send(
                commands,
                self.touched(TouchKind::Grazed, projectile, contact),
            ),
            Kind::Destroyed { target, by, .. } => {
                let by = by.and_then(|body| open.bodies.entity(body));
                send(
                    commands,
                    Destroyed {
                        entity: open.entity(target)?,
                        arena,
                        by,
                    },
                );
            }
            Kind::Volley {
                gun,
                position,
                direction,
                target,
                ..
            } => {
                let (position, direction) = (self.point(position), self.direction(direction));
                let target = target.and_then(|target| open.entity(target));
                send(
                    commands,
                    Fired {
                        entity: open.guns.entity(gun)?,
                        arena,
                        position,
                        direction,
                        target,
                    },
                );
            }
            Kind::Gun { gun, state, .. } => {
                send(commands, gun_changed(gun, GunChange::State(state))?)
            }
            Kind::Reloading { gun, .. } => send(commands, gun_changed(gun, GunChange::Reloading)?),
            Kind::Reloaded { gun, .. } => send(commands, gun_changed(gun, GunChange::Reloaded)?),
            Kind::Overheated { gun, .. } => {
                send(commands, gun_changed(gun, GunChange::Overheated)?)
            }
            Kind::Tower {
                gun,
                state,
                animation,
                ..
            } => {
                send(
                    commands,
                    TowerChanged {
                        entity: open.guns.entity(gun)?,
                        arena,
                        state,
                        animation,
                    },
                );
            }
            Kind::Signal {
                name,
                emitter,
                position,
                ..
            } => {
                let entity = emitter
                    .and_then(|emitter| open.emitters.entity(emitter))
                    .unwrap_or(arena);
                send(
                    commands,
                    PatternSignal {
                        entity,
                        arena,
                        name,
                        position: self.point(position),
                    },
                );
            }
            Kind::Finished { emitter, .. } => {
                send(
                    commands,
                    PatternFinished {
                        entity: open.emitters.entity(emitter)?,
                        arena,
                    },
                );
            }
            Kind::Dropped { .. } => {
                let capacity = open.world.settings().capacity;
                bevy::log::warn_once!(
                    "the arena {arena} dropped a shot: {}",
                    enfilade::Error::PoolFull { capacity }
                );
            }
            Kind::Fault { name, fault } => {
                let arsenal = open.world.arsenal();
                let definitions = arsenal.definitions();
                let mut names = definitions
                    .patterns
                    .keys()
                    .chain(definitions.projectiles.keys())
                    .chain(definitions.weapons.keys());
                let text = names
                    .find(|text| name == text.as_str().into())
                    .map_or("a definition", String::as_str);
                error!("in the arena {arena}, `{text}` {fault}");
            }
            _ => return None,
        }
        Some(())
    }

    fn point(&self, point: Vector<N>) -> Vec3 {
        self.frame * point.to_vec3()
    }

    fn direction(&self, direction: Vector<N>) -> Vec3 {
        self.frame.rotation * direction.to_vec3()
    }

    fn position_of(&self, target: Target) -> Option<Vector<N>> {
        match target {
            Target::Body(body) => Some(self.open.world.body(body).ok()?.position),
            Target::Projectile(projectile) => {
                Some(self.open.world.projectile(projectile).ok()?.position)
            }
            _ => None,
        }
    }

    fn attacker(&self, projectile: ProjectileRef) -> Attacker {
        Attacker {
            owner: projectile
                .owner
                .and_then(|body| self.open.bodies.entity(body)),
            gun: projectile.gun.and_then(|gun| self.open.guns.entity(gun)),
            emitter: projectile
                .emitter
                .and_then(|emitter| self.open.emitters.entity(emitter)),
            projectile: Some(projectile),
        }
    }

    fn beam(&self, gun: GunHandle) -> Attacker {
        let owner = self
            .open
            .world
            .gun(gun)
            .ok()
            .and_then(|gun| self.open.bodies.entity(gun.carrier?));
        Attacker {
            owner,
            gun: self.open.guns.entity(gun),
            emitter: None,
            projectile: None,
        }
    }

    fn hit(
        &self,
        event: &Event<N>,
        kind: HitKind,
        by: Attacker,
        target: Target,
        damage: f32,
    ) -> Hit {
        let (entity, arena, time) = (
            self.open.entity(target).unwrap_or(self.arena),
            self.arena,
            event.time,
        );
        let (point, normal, impulse, zone, surface) = default();
        Hit {
            entity,
            arena,
            target,
            kind,
            by,
            damage,
            point,
            normal,
            impulse,
            zone,
            surface,
            time,
        }
    }

    fn on(
        &self,
        Contact {
            point,
            normal,
            zone,
            surface,
            ..
        }: Contact<N>,
        hit: Hit,
    ) -> Hit {
        Hit {
            point: self.point(point),
            normal: self.direction(normal),
            zone,
            surface,
            ..hit
        }
    }

    fn touched(&self, kind: TouchKind, projectile: ProjectileRef, contact: Contact<N>) -> Touched {
        Touched {
            entity: self.open.entity(contact.target).unwrap_or(self.arena),
            arena: self.arena,
            kind,
            by: self.attacker(projectile),
            point: self.point(contact.point),
            normal: self.direction(contact.normal),
            impulse: Vec3::ZERO,
        }
    }
}
