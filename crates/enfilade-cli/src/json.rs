//! A run as JSON Lines.

use std::io::{Result, Write};

use enfilade::{
    Contact, EffectStage, Event, EventKind, ProjectileRef, Scene, Tag, Target, Vector, World,
};
use serde::Serialize;

pub fn name_of<const N: usize>(kind: &EventKind<N>) -> &'static str {
    match kind {
        EventKind::Launched { .. } => "launched",
        EventKind::Hit { .. } => "hit",
        EventKind::Bounced { .. } => "bounced",
        EventKind::Exited { .. } => "exited",
        EventKind::Sensed { .. } => "sensed",
        EventKind::Splashed { .. } => "splashed",
        EventKind::Detonated { .. } => "detonated",
        EventKind::Expired { .. } => "expired",
        EventKind::Destroyed { .. } => "destroyed",
        EventKind::Dropped { .. } => "dropped",
        EventKind::EffectStarted(_) => "effect_started",
        EventKind::EffectStopped(_) => "effect_stopped",
        EventKind::Fault { .. } => "error",
        EventKind::Grazed { .. } => "grazed",
        EventKind::Cancelled { .. } => "cancelled",
        EventKind::Gun { .. } => "gun",
        EventKind::Volley { .. } => "volley",
        EventKind::Burned { .. } => "burned",
        EventKind::Reloading { .. } => "reloading",
        EventKind::Reloaded { .. } => "reloaded",
        EventKind::Overheated { .. } => "overheated",
        EventKind::Tower { .. } => "tower",
        EventKind::Signal { .. } => "signal",
        EventKind::Finished { .. } => "finished",
        _ => "other",
    }
}

pub struct JsonLines<'a, W, const N: usize> {
    pub out: &'a mut W,
    pub scene: &'a Scene<N>,
}

/// Writes `key: value` pairs into the line.
macro_rules! fields {
    ($lines:expr, $($key:ident: $value:expr),*) => {{
        $(
            let value = $value;
            $lines.out.write_all(concat!(",\"", stringify!($key), "\":").as_bytes())?;
            serde_json::to_writer(&mut *$lines.out, &value)?;
        )*
    }};
}

impl<'a, W: Write, const N: usize> JsonLines<'a, W, N> {
    pub fn events(&mut self, events: &[Event<N>]) -> Result<()> {
        events.iter().try_for_each(|event| {
            self.line(name_of(&event.kind), event.time, |lines| {
                lines.details(&event.kind)
            })
        })
    }

    pub fn end(&mut self, world: &World<N>) -> Result<()> {
        #[derive(Serialize)]
        struct Projectile<const N: usize> {
            position: Vector<N>,
            velocity: Vector<N>,
        }
        #[derive(Serialize)]
        struct Body<'a, const N: usize> {
            name: Option<&'a str>,
            position: Vector<N>,
            health: Option<f32>,
        }
        let scene = self.scene;
        let projectiles = world.projectiles().map(|it| Projectile {
            position: it.position,
            velocity: it.velocity,
        });
        let bodies = world.bodies().filter_map(|handle| {
            let body = world.body(handle).ok()?;
            Some(Body {
                name: scene.name_of(Target::Body(handle)),
                position: body.position,
                health: body.health,
            })
        });
        self.line("end", world.time(), |lines| {
            fields!(lines, checksum: format!("{:016x}", world.checksum()));
            fields!(lines, projectiles: projectiles.collect::<Vec<_>>(), bodies: bodies.collect::<Vec<_>>());
            Ok(())
        })
    }

    fn line(
        &mut self,
        name: &str,
        time: f64,
        rest: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        [b"{\"event\":\"", name.as_bytes(), b"\""]
            .iter()
            .try_for_each(|part: &&[u8]| self.out.write_all(part))?;
        fields!(self, time: time);
        rest(self)?;
        self.out.write_all(b"}\n")
    }

    fn text(&self, tag: Tag) -> Option<&'a str> {
        self.scene.text_of(tag)
    }

    fn target(&self, target: Target) -> &'a str {
        self.scene.name_of(target).unwrap_or("projectile")
    }

    fn projectile(&mut self, projectile: &ProjectileRef) -> Result<()> {
        fields!(self, projectile: projectile.serial, definition: self.text(projectile.definition.0));
        Ok(())
    }

    fn contact(&mut self, projectile: &ProjectileRef, contact: &Contact<N>) -> Result<()> {
        self.projectile(projectile)?;
        self.place(contact)
    }

    fn place(&mut self, contact: &Contact<N>) -> Result<()> {
        fields!(self, target: self.target(contact.target), point: contact.point, normal: contact.normal);
        if let Some(zone) = contact.zone {
            fields!(self, zone: self.text(zone));
        }
        if let Some(surface) = contact.surface {
            fields!(self, surface: self.text(surface));
        }
        Ok(())
    }

    fn details(&mut self, kind: &EventKind<N>) -> Result<()> {
        match kind {
            EventKind::Launched {
                projectile,
                position,
                velocity,
            } => {
                self.projectile(projectile)?;
                fields!(self, gun: projectile.gun.and_then(|gun| self.scene.name_of_gun(gun)), position: position, velocity: velocity);
            }
            EventKind::Hit {
                projectile,
                contact,
                damage,
                critical,
                impulse,
            } => {
                self.contact(projectile, contact)?;
                fields!(self, damage: damage, critical: critical, impulse: impulse);
            }
            EventKind::Bounced {
                projectile,
                contact,
                impulse,
            } => {
                self.contact(projectile, contact)?;
                fields!(self, impulse: impulse);
            }
            EventKind::Exited {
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
            } => {
                self.contact(projectile, contact)?;
            }
            EventKind::Splashed {
                projectile,
                target,
                damage,
                impulse,
                ..
            } => {
                self.projectile(projectile)?;
                fields!(self, target: self.target(*target), damage: damage, impulse: impulse);
            }
            EventKind::Detonated {
                projectile,
                position,
            }
            | EventKind::Expired {
                projectile,
                position,
            }
            | EventKind::Cancelled {
                projectile,
                position,
            } => {
                self.projectile(projectile)?;
                fields!(self, position: position);
            }
            EventKind::Destroyed { target, .. } => fields!(self, target: self.target(*target)),
            EventKind::Dropped { definition } => fields!(self, definition: self.text(definition.0)),
            EventKind::EffectStarted(effect) | EventKind::EffectStopped(effect) => {
                self.projectile(&effect.projectile)?;
                let stage = match effect.stage {
                    EffectStage::Muzzle => "muzzle",
                    EffectStage::Flight => "flight",
                    EffectStage::Hit => "hit",
                };
                fields!(self, effect: self.text(effect.name), id: effect.id, stage: stage);
                fields!(self, position: effect.position, normal: effect.normal);
            }
            EventKind::Fault { name, fault } => {
                fields!(self, name: self.text(*name), message: fault.to_string())
            }
            EventKind::Gun { gun, state, .. } => {
                fields!(self, gun: self.scene.name_of_gun(*gun), state: state)
            }
            EventKind::Volley {
                gun,
                weapon,
                position,
                direction,
                target,
                ..
            } => {
                fields!(self, gun: self.scene.name_of_gun(*gun), weapon: self.text(weapon.0));
                fields!(self, position: position, direction: direction, target: target.map(|target| self.target(target)));
            }
            EventKind::Burned {
                gun,
                contact,
                damage,
                ..
            } => {
                fields!(self, gun: self.scene.name_of_gun(*gun), damage: damage);
                self.place(contact)?;
            }
            EventKind::Reloading { gun, .. }
            | EventKind::Reloaded { gun, .. }
            | EventKind::Overheated { gun, .. } => {
                fields!(self, gun: self.scene.name_of_gun(*gun));
            }
            EventKind::Tower {
                gun,
                state,
                animation,
                ..
            } => {
                fields!(self, gun: self.scene.name_of_gun(*gun), state: state);
                fields!(self, clip: animation.clip.map(|clip| self.text(clip)), sound: animation.sound.map(|sound| self.text(sound)));
            }
            EventKind::Signal { name, position, .. } => {
                fields!(self, name: self.text(*name), position: position)
            }
            EventKind::Finished { emitter, .. } => {
                fields!(self, emitter: self.scene.name_of_emitter(*emitter))
            }
            _ => {}
        }
        Ok(())
    }
}
