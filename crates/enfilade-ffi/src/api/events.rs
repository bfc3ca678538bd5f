//! Events, as one flat struct.

use enfilade::{EventKind as Own, ProjectileRef};

use super::{
    BodyHandle, Contact, Count, EmitterHandle, GunHandle, GunState, List, ProjectileHandle, Result,
    Tag, TowerState, Vec3, WallHandle, World, namesakes,
};

/// The kinds of thing that can be struck.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum TargetKind {
    /// Nothing.
    #[default]
    None,
    /// A body.
    Body,
    /// A projectile with health.
    Projectile,
    /// A wall.
    Wall,
    /// Something in your own collision world.
    Host,
}

/// Something that can be struck. Its kind says which of the rest is set.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Target {
    /// What it is.
    pub kind: TargetKind,
    /// The body.
    pub body: BodyHandle,
    /// The projectile.
    pub projectile: ProjectileHandle,
    /// The wall.
    pub wall: WallHandle,
    /// The id that you gave in an answer.
    pub host: u64,
}

impl From<enfilade::Target> for Target {
    #[inline]
    fn from(target: enfilade::Target) -> Self {
        let of = |kind: TargetKind| Self {
            kind,
            ..Self::default()
        };
        match target {
            enfilade::Target::Body(it) => Self {
                body: it.into(),
                ..of(TargetKind::Body)
            },
            enfilade::Target::Projectile(it) => Self {
                projectile: it.into(),
                ..of(TargetKind::Projectile)
            },
            enfilade::Target::Wall(it) => Self {
                wall: it.into(),
                ..of(TargetKind::Wall)
            },
            enfilade::Target::Host(host) => Self {
                host,
                ..of(TargetKind::Host)
            },
        }
    }
}

/// The kinds of event, with what each sets. One about a projectile also sets the fields from `projectile` to `user`,
/// and one about a gun sets `gun` and `user`. A contact is the fields from `target` to `surface`.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum EventKind {
    /// None of these.
    #[default]
    Other,
    /// A projectile was launched: `position`, and its velocity in `vector`. Only if the settings ask.
    Launched,
    /// A projectile struck something: a contact, `damage`, `critical`, and the impulse in `vector`.
    Hit,
    /// A projectile bounced: a contact, and the impulse in `vector`.
    Bounced,
    /// A projectile came out of something that it had passed into: a contact.
    Exited,
    /// A projectile entered a sensor: a contact.
    Sensed,
    /// A projectile came within a body's graze distance: a contact.
    Grazed,
    /// A projectile's splash reached a body: `target`, `damage`, and the impulse in `vector`.
    Splashed,
    /// A projectile's fuse went off: `position`.
    Detonated,
    /// A projectile outlived its lifetime or left the bounds: `position`. Only if the settings ask.
    Expired,
    /// A projectile was cancelled: `position`.
    Cancelled,
    /// Damage took a health to 0: `target`, and the `owner` of what destroyed it.
    Destroyed,
    /// The pool had no room for a projectile: `definition`.
    Dropped,
    /// A projectile's effect should start: `name`, `effect`, `stage`, `position` and `normal`.
    EffectStarted,
    /// An effect should stop: the same.
    EffectStopped,
    /// A gun changed state: its new one.
    Gun,
    /// A gun fired from one barrel: `definition`, `position`, `target`, and its direction in `vector`.
    Volley,
    /// A gun's beam has been on something for a tick: a contact, and `damage`.
    Burned,
    /// A gun began to reload.
    Reloading,
    /// A gun finished reloading.
    Reloaded,
    /// A gun overheated.
    Overheated,
    /// A gun's tower changed state: its new one, the clip in `name`, and `sound`.
    Tower,
    /// A pattern reached an emit step: `name`, `emitter`, `user` and `position`.
    Signal,
    /// An emitter's pattern has ended: `emitter` and `user`.
    Finished,
    /// A definition ran away with itself and was stopped: `definition` and `fault`.
    Fault,
}

/// The part of a projectile's life that an effect shows.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum EffectStage {
    /// Its launch.
    #[default]
    Muzzle,
    /// Its flight.
    Flight,
    /// A hit or a detonation.
    Hit,
}
namesakes!(enfilade::EffectStage => EffectStage: Muzzle, Flight, Hit);

/// How a definition can run away with itself.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Fault {
    /// None of these.
    #[default]
    None,
    /// It launched too many projectiles in one tick.
    TooManyLaunches,
    /// It ran too many operations in one tick, as a loop with no wait does.
    Endless,
    /// It nested its calls or branches too deeply.
    TooDeep,
    /// It computed a value that is not finite, or is out of range.
    BadNumber,
    /// Its bullets fired bullets until the pool was full.
    FilledThePool,
    /// The tick had too many hits, timers or shots.
    TooMuchWork,
}
namesakes!(enfilade::Fault => Fault: TooManyLaunches, Endless, TooDeep, BadNumber, FilledThePool, TooMuchWork; else None);

/// Something that happened. What its kind does not set is zero.
#[derive(Default)]
#[repr(C)]
pub struct WorldEvent {
    /// What it was.
    pub kind: EventKind,
    /// Whether it was a critical hit.
    pub critical: bool,
    /// A gun's new state.
    pub gun_state: GunState,
    /// A tower's new state.
    pub tower_state: TowerState,
    /// Which of a definition's effects it is.
    pub stage: EffectStage,
    /// What a definition did wrong.
    pub fault: Fault,
    /// The tick that it happened in, counting from 0.
    pub tick: Count,
    /// Its moment, in seconds since the world began.
    pub time: f64,
    /// The projectile, which may have ended.
    pub projectile: ProjectileHandle,
    /// The projectile's place in the world's launch order, from 1.
    pub serial: Count,
    /// The name of the projectile's definition, or of a volley's weapon.
    pub definition: Tag,
    /// The body that fired the projectile.
    pub owner: BodyHandle,
    /// The gun, or the one that fired the projectile.
    pub gun: GunHandle,
    /// The emitter, or the one that fired the projectile.
    pub emitter: EmitterHandle,
    /// The user value of the projectile, gun or emitter.
    pub user: u64,
    /// What was met, destroyed or aimed at.
    pub target: Target,
    /// The user value of what was met or destroyed.
    pub target_user: u64,
    /// Where.
    pub position: Vec3,
    /// The target's normal there.
    pub normal: Vec3,
    /// The name of the body's zone.
    pub zone: Tag,
    /// The surface's tag.
    pub surface: Tag,
    /// A velocity, impulse or direction.
    pub vector: Vec3,
    /// After falloff, zone, armour and any critical hit, but not cut to the health that was left.
    pub damage: f32,
    /// Of an effect, a signal or a tower's clip.
    pub name: Tag,
    /// Of a tower's sound.
    pub sound: Tag,
    /// The same in an effect's start and its stop, and in no other showing.
    pub effect: u64,
}

impl WorldEvent {
    #[inline]
    fn of_projectile(&mut self, kind: EventKind, it: &ProjectileRef) -> &mut Self {
        (self.kind, self.projectile, self.serial) = (kind, it.handle.into(), it.serial);
        (self.definition, self.owner) = (it.definition.0.into(), it.owner.into());
        (self.gun, self.emitter, self.user) = (it.gun.into(), it.emitter.into(), it.user);
        self
    }

    fn of_gun(&mut self, kind: EventKind, gun: enfilade::GunHandle, user: u64) -> &mut Self {
        (self.kind, self.gun, self.user) = (kind, gun.into(), user);
        self
    }

    #[inline]
    fn touching<const N: usize>(&mut self, contact: enfilade::Contact<N>) {
        Contact {
            target: self.target,
            target_user: self.target_user,
            position: self.position,
            normal: self.normal,
            zone: self.zone,
            surface: self.surface,
        } = contact.into();
    }

    fn of_effect<const N: usize>(&mut self, kind: EventKind, it: &enfilade::Effect<N>) {
        self.of_projectile(kind, &it.projectile);
        (self.name, self.effect, self.stage) = (it.name.into(), it.id, it.stage.into());
        (self.position, self.normal) = (it.position.into(), it.normal.into());
    }
}

impl<const N: usize> From<&enfilade::Event<N>> for WorldEvent {
    #[inline]
    fn from(event: &enfilade::Event<N>) -> Self {
        use EventKind as Kind;
        let mut it = Self {
            tick: event.tick,
            time: event.time,
            ..Self::default()
        };
        match event.kind {
            Own::Launched {
                projectile,
                position,
                velocity,
            } => {
                it.of_projectile(Kind::Launched, &projectile);
                (it.position, it.vector) = (position.into(), velocity.into());
            }
            Own::Hit {
                projectile,
                contact,
                damage,
                critical,
                impulse,
            } => {
                it.of_projectile(Kind::Hit, &projectile).touching(contact);
                (it.damage, it.critical, it.vector) = (damage, critical, impulse.into());
            }
            Own::Bounced {
                projectile,
                contact,
                impulse,
            } => {
                it.of_projectile(Kind::Bounced, &projectile)
                    .touching(contact);
                it.vector = impulse.into();
            }
            Own::Exited {
                projectile,
                contact,
            } => it
                .of_projectile(Kind::Exited, &projectile)
                .touching(contact),
            Own::Sensed {
                projectile,
                contact,
            } => it
                .of_projectile(Kind::Sensed, &projectile)
                .touching(contact),
            Own::Grazed {
                projectile,
                contact,
            } => it
                .of_projectile(Kind::Grazed, &projectile)
                .touching(contact),
            Own::Splashed {
                projectile,
                target,
                target_user,
                damage,
                impulse,
            } => {
                it.of_projectile(Kind::Splashed, &projectile);
                (it.target, it.target_user, it.damage, it.vector) =
                    (target.into(), target_user, damage, impulse.into());
            }
            Own::Detonated {
                projectile,
                position,
            } => {
                it.of_projectile(Kind::Detonated, &projectile).position = position.into();
            }
            Own::Expired {
                projectile,
                position,
            } => {
                it.of_projectile(Kind::Expired, &projectile).position = position.into();
            }
            Own::Cancelled {
                projectile,
                position,
            } => {
                it.of_projectile(Kind::Cancelled, &projectile).position = position.into();
            }
            Own::Destroyed {
                target,
                target_user,
                by,
            } => {
                (it.kind, it.target, it.target_user, it.owner) =
                    (Kind::Destroyed, target.into(), target_user, by.into());
            }
            Own::Dropped { definition } => {
                (it.kind, it.definition) = (Kind::Dropped, definition.0.into())
            }
            Own::EffectStarted(effect) => it.of_effect(Kind::EffectStarted, &effect),
            Own::EffectStopped(effect) => it.of_effect(Kind::EffectStopped, &effect),
            Own::Gun { gun, user, state } => {
                it.of_gun(Kind::Gun, gun, user).gun_state = state.into()
            }
            Own::Volley {
                gun,
                user,
                weapon,
                position,
                direction,
                target,
            } => {
                it.of_gun(Kind::Volley, gun, user).target =
                    target.map(Into::into).unwrap_or_default();
                (it.definition, it.position, it.vector) =
                    (weapon.0.into(), position.into(), direction.into());
            }
            Own::Burned {
                gun,
                user,
                contact,
                damage,
            } => {
                it.of_gun(Kind::Burned, gun, user).touching(contact);
                it.damage = damage;
            }
            Own::Reloading { gun, user } => _ = it.of_gun(Kind::Reloading, gun, user),
            Own::Reloaded { gun, user } => _ = it.of_gun(Kind::Reloaded, gun, user),
            Own::Overheated { gun, user } => _ = it.of_gun(Kind::Overheated, gun, user),
            Own::Tower {
                gun,
                user,
                state,
                animation,
            } => {
                it.of_gun(Kind::Tower, gun, user).tower_state = state.into();
                (it.name, it.sound) = (animation.clip.into(), animation.sound.into());
            }
            Own::Signal {
                name,
                emitter,
                user,
                position,
            } => {
                (it.kind, it.emitter, it.user) = (Kind::Signal, emitter.into(), user);
                (it.name, it.position) = (name.into(), position.into());
            }
            Own::Finished { emitter, user } => {
                (it.kind, it.emitter, it.user) = (Kind::Finished, emitter.into(), user)
            }
            Own::Fault { name, fault } => {
                (it.kind, it.definition, it.fault) = (Kind::Fault, name.into(), fault.into())
            }
            _ => {}
        }
        it
    }
}

impl<const N: usize> World<N> {
    /// What happened in the last `step()` or `advance()`, and in the calls before it, in time order.
    pub fn events(&mut self) -> Result<List<WorldEvent>> {
        Ok(List::keep(&mut self.lent.events, self.inner.events()))
    }

    /// An identity for each of those events. When a rollback runs a tick again, what happens again has the same one,
    /// so a game can play each effect once.
    pub fn event_ids(&mut self) -> Result<List<u64>> {
        Ok(List::keep(
            &mut self.lent.ids,
            self.inner.events().iter().map(enfilade::Event::id),
        ))
    }
}
