// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade/src/event. Do not edit.

use super::*;

/// The kinds of event. Each sets `tick` and `time`, and the fields that it lists.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum EventKind {
    /// None of these.
    #[default]
    Other,
    /// A projectile was launched. It is reported only if the world's settings ask for launches. It
    /// sets `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`,
    /// `vector` (the velocity).
    Launched,
    /// A projectile hit something. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`,
    /// `damage`, `critical`, `vector` (the impulse).
    Hit,
    /// A projectile bounced. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`,
    /// `vector` (the impulse).
    Bounced,
    /// A projectile came out of something that it had penetrated. It sets `projectile`, `serial`,
    /// `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `target_user`, `position`,
    /// `normal`, `zone`, `surface`.
    Exited,
    /// A projectile entered a sensor. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `target`, `target_user`, `position`, `normal`, `zone`, `surface`.
    Sensed,
    /// A projectile came within a body's graze distance for the first time. It sets `projectile`,
    /// `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `target`, `target_user`,
    /// `position`, `normal`, `zone`, `surface`.
    Grazed,
    /// A projectile's splash reached a body. It sets `projectile`, `serial`, `definition`, `owner`,
    /// `gun`, `emitter`, `user`, `target`, `target_user`, `damage`, `vector` (the impulse).
    Splashed,
    /// A projectile's fuse went off. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `position`.
    Detonated,
    /// A projectile outlived its lifetime or left the bounds. It is reported only if the world's
    /// settings ask for expiries. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `position`.
    Expired,
    /// A projectile was cancelled. It sets `projectile`, `serial`, `definition`, `owner`, `gun`,
    /// `emitter`, `user`, `position`.
    Cancelled,
    /// Damage took the health of a body or a projectile to 0. It sets `target`, `target_user`,
    /// `owner`.
    Destroyed,
    /// A projectile was not launched, because the pool had no room for it. It sets `definition`.
    Dropped,
    /// The game should start an effect that a projectile's definition names. It sets `effect`,
    /// `name`, `stage`, `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`,
    /// `position`, `normal`.
    EffectStarted,
    /// The game should stop an effect that it started. It sets `effect`, `name`, `stage`,
    /// `projectile`, `serial`, `definition`, `owner`, `gun`, `emitter`, `user`, `position`,
    /// `normal`.
    EffectStopped,
    /// A gun changed state. It sets `gun`, `user`, `gun_state`.
    Gun,
    /// A gun fired from one barrel. One event covers all the pellets. It sets `gun`, `user`,
    /// `definition`, `position`, `vector` (the direction), `target`.
    Volley,
    /// A gun's beam was on one thing for a tick, or for a part of one. It sets `gun`, `user`,
    /// `target`, `target_user`, `position`, `normal`, `zone`, `surface`, `damage`.
    Burned,
    /// A gun began to reload. It sets `gun`, `user`.
    Reloading,
    /// A gun finished reloading. It sets `gun`, `user`.
    Reloaded,
    /// A gun overheated. It sets `gun`, `user`.
    Overheated,
    /// A tower changed state. It sets `gun`, `user`, `tower_state`, `name`, `sound`.
    Tower,
    /// A pattern reached an emit step. It sets `name`, `emitter`, `user`, `position`.
    Signal,
    /// An emitter's pattern ended. It sets `emitter`, `user`.
    Finished,
    /// A definition passed one of the engine's limits, and was stopped. The world keeps running. It
    /// sets `definition`, `fault`.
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

impl From<enfilade::EffectStage> for EffectStage {
    fn from(value: enfilade::EffectStage) -> Self {
        match value {
            enfilade::EffectStage::Muzzle => Self::Muzzle,
            enfilade::EffectStage::Flight => Self::Flight,
            enfilade::EffectStage::Hit => Self::Hit,
        }
    }
}

/// What a gun is doing.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum GunState {
    /// Nothing, though it may be reloading or overheated.
    #[default]
    Idle,
    /// Waiting before a shot.
    Charging,
    /// About to fire. This takes no time.
    WillFire,
    /// Cooling down after a shot, or firing a beam.
    Fired,
}

impl From<enfilade::GunState> for GunState {
    fn from(value: enfilade::GunState) -> Self {
        match value {
            enfilade::GunState::Idle => Self::Idle,
            enfilade::GunState::Charging => Self::Charging,
            enfilade::GunState::WillFire => Self::WillFire,
            enfilade::GunState::Fired => Self::Fired,
        }
    }
}

/// What a tower is doing.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum TowerState {
    /// Waiting for a target.
    #[default]
    Idle,
    /// Unfolding.
    Deploy,
    /// Free to fire.
    Firing,
    /// Folding away.
    Stow,
    /// Its carrier has been destroyed or removed.
    Dead,
}

impl From<enfilade::TowerState> for TowerState {
    fn from(value: enfilade::TowerState) -> Self {
        match value {
            enfilade::TowerState::Idle => Self::Idle,
            enfilade::TowerState::Deploy => Self::Deploy,
            enfilade::TowerState::Firing => Self::Firing,
            enfilade::TowerState::Stow => Self::Stow,
            enfilade::TowerState::Dead => Self::Dead,
        }
    }
}

/// The reason why a definition was stopped.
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
    /// One of its formulas gave a value that is not finite, or is out of range.
    BadNumber,
    /// Its bullets fired bullets until the pool was full.
    FilledThePool,
    /// The tick had too many hits, timers or shots. For the rest of that tick guns wait, and a
    /// projectile that touches anything expires.
    TooMuchWork,
}

impl From<enfilade::Fault> for Fault {
    fn from(value: enfilade::Fault) -> Self {
        match value {
            enfilade::Fault::TooManyLaunches => Self::TooManyLaunches,
            enfilade::Fault::Endless => Self::Endless,
            enfilade::Fault::TooDeep => Self::TooDeep,
            enfilade::Fault::BadNumber => Self::BadNumber,
            enfilade::Fault::FilledThePool => Self::FilledThePool,
            enfilade::Fault::TooMuchWork => Self::TooMuchWork,
            _ => Self::None,
        }
    }
}

/// Something that happened in a world. The fields that its kind does not set are zero.
#[derive(Default)]
#[repr(C)]
pub struct WorldEvent {
    /// What happened.
    pub kind: EventKind,
    /// Whether it was a critical hit.
    pub critical: bool,
    /// A gun's new state.
    pub gun_state: GunState,
    /// A tower's new state.
    pub tower_state: TowerState,
    /// The part of a projectile's life that an effect shows.
    pub stage: EffectStage,
    /// The reason why a definition was stopped.
    pub fault: Fault,
    /// The tick that it happened in, counting from 0.
    pub tick: Count,
    /// When it happened, in seconds since the world began.
    pub time: f64,
    /// The projectile, which may have ended.
    pub projectile: ProjectileHandle,
    /// The projectile's number in the world's launch order, from 1.
    pub serial: Count,
    /// The name of a projectile's definition, a weapon, or what was stopped.
    pub definition: Tag,
    /// The body that fired the projectile, or that destroyed the target.
    pub owner: BodyHandle,
    /// The gun, or the one that fired the projectile.
    pub gun: GunHandle,
    /// The emitter, or the one that fired the projectile.
    pub emitter: EmitterHandle,
    /// The user value of the projectile, gun or emitter.
    pub user: u64,
    /// What was touched, destroyed or aimed at.
    pub target: Target,
    /// The user value of what was touched or destroyed.
    pub target_user: u64,
    /// Where it happened.
    pub position: Vec3,
    /// The surface's normal, or the heading of an effect that is not a hit.
    pub normal: Vec3,
    /// The name of the body's zone that was touched.
    pub zone: Tag,
    /// The tag of the surface that was touched.
    pub surface: Tag,
    /// A velocity, an impulse or a direction, as the kind says.
    pub vector: Vec3,
    /// The damage dealt. It can be more than the health that was left.
    pub damage: f32,
    /// The name of an effect, a signal or a tower's animation clip.
    pub name: Tag,
    /// The name of a tower's sound.
    pub sound: Tag,
    /// Identifies one instance of an effect, in both its start and its stop.
    pub effect: u64,
}

impl<const N: usize> From<&enfilade::Event<N>> for WorldEvent {
    #[inline]
    #[expect(clippy::field_reassign_with_default, reason = "every field is set in the same way")]
    fn from(event: &enfilade::Event<N>) -> Self {
        let mut flat = Self::default();
        flat.tick = event.tick;
        flat.time = event.time;
        match event.kind {
            enfilade::EventKind::Launched { projectile, position, velocity } => {
                flat.kind = EventKind::Launched;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.position = position.into();
                flat.vector = velocity.into();
            }
            enfilade::EventKind::Hit { projectile, contact, damage, critical, impulse } => {
                flat.kind = EventKind::Hit;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
                flat.damage = damage;
                flat.critical = critical;
                flat.vector = impulse.into();
            }
            enfilade::EventKind::Bounced { projectile, contact, impulse } => {
                flat.kind = EventKind::Bounced;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
                flat.vector = impulse.into();
            }
            enfilade::EventKind::Exited { projectile, contact } => {
                flat.kind = EventKind::Exited;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Sensed { projectile, contact } => {
                flat.kind = EventKind::Sensed;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Splashed { projectile, target, target_user, damage, impulse } => {
                flat.kind = EventKind::Splashed;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = target.into();
                flat.target_user = target_user;
                flat.damage = damage;
                flat.vector = impulse.into();
            }
            enfilade::EventKind::Detonated { projectile, position } => {
                flat.kind = EventKind::Detonated;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.position = position.into();
            }
            enfilade::EventKind::Expired { projectile, position } => {
                flat.kind = EventKind::Expired;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.position = position.into();
            }
            enfilade::EventKind::Destroyed { target, target_user, by } => {
                flat.kind = EventKind::Destroyed;
                flat.target = target.into();
                flat.target_user = target_user;
                flat.owner = by.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Dropped { definition } => {
                flat.kind = EventKind::Dropped;
                flat.definition = definition.into();
            }
            enfilade::EventKind::EffectStarted(effect) => {
                flat.kind = EventKind::EffectStarted;
                flat.effect = effect.id;
                flat.name = effect.name.into();
                flat.stage = effect.stage.into();
                flat.projectile = effect.projectile.handle.into();
                flat.serial = effect.projectile.serial;
                flat.definition = effect.projectile.definition.into();
                flat.owner = effect.projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = effect.projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = effect.projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = effect.projectile.user;
                flat.position = effect.position.into();
                flat.normal = effect.normal.into();
            }
            enfilade::EventKind::EffectStopped(effect) => {
                flat.kind = EventKind::EffectStopped;
                flat.effect = effect.id;
                flat.name = effect.name.into();
                flat.stage = effect.stage.into();
                flat.projectile = effect.projectile.handle.into();
                flat.serial = effect.projectile.serial;
                flat.definition = effect.projectile.definition.into();
                flat.owner = effect.projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = effect.projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = effect.projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = effect.projectile.user;
                flat.position = effect.position.into();
                flat.normal = effect.normal.into();
            }
            enfilade::EventKind::Grazed { projectile, contact } => {
                flat.kind = EventKind::Grazed;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Cancelled { projectile, position } => {
                flat.kind = EventKind::Cancelled;
                flat.projectile = projectile.handle.into();
                flat.serial = projectile.serial;
                flat.definition = projectile.definition.into();
                flat.owner = projectile.owner.map(Into::into).unwrap_or_default();
                flat.gun = projectile.gun.map(Into::into).unwrap_or_default();
                flat.emitter = projectile.emitter.map(Into::into).unwrap_or_default();
                flat.user = projectile.user;
                flat.position = position.into();
            }
            enfilade::EventKind::Gun { gun, user, state } => {
                flat.kind = EventKind::Gun;
                flat.gun = gun.into();
                flat.user = user;
                flat.gun_state = state.into();
            }
            enfilade::EventKind::Volley { gun, user, weapon, position, direction, target } => {
                flat.kind = EventKind::Volley;
                flat.gun = gun.into();
                flat.user = user;
                flat.definition = weapon.into();
                flat.position = position.into();
                flat.vector = direction.into();
                flat.target = target.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Burned { gun, user, contact, damage } => {
                flat.kind = EventKind::Burned;
                flat.gun = gun.into();
                flat.user = user;
                flat.target = contact.target.into();
                flat.target_user = contact.target_user;
                flat.position = contact.point.into();
                flat.normal = contact.normal.into();
                flat.zone = contact.zone.map(Into::into).unwrap_or_default();
                flat.surface = contact.surface.map(Into::into).unwrap_or_default();
                flat.damage = damage;
            }
            enfilade::EventKind::Reloading { gun, user } => {
                flat.kind = EventKind::Reloading;
                flat.gun = gun.into();
                flat.user = user;
            }
            enfilade::EventKind::Reloaded { gun, user } => {
                flat.kind = EventKind::Reloaded;
                flat.gun = gun.into();
                flat.user = user;
            }
            enfilade::EventKind::Overheated { gun, user } => {
                flat.kind = EventKind::Overheated;
                flat.gun = gun.into();
                flat.user = user;
            }
            enfilade::EventKind::Tower { gun, user, state, animation } => {
                flat.kind = EventKind::Tower;
                flat.gun = gun.into();
                flat.user = user;
                flat.tower_state = state.into();
                flat.name = animation.clip.map(Into::into).unwrap_or_default();
                flat.sound = animation.sound.map(Into::into).unwrap_or_default();
            }
            enfilade::EventKind::Signal { name, emitter, user, position } => {
                flat.kind = EventKind::Signal;
                flat.name = name.into();
                flat.emitter = emitter.map(Into::into).unwrap_or_default();
                flat.user = user;
                flat.position = position.into();
            }
            enfilade::EventKind::Finished { emitter, user } => {
                flat.kind = EventKind::Finished;
                flat.emitter = emitter.into();
                flat.user = user;
            }
            enfilade::EventKind::Fault { name, fault } => {
                flat.kind = EventKind::Fault;
                flat.definition = name.into();
                flat.fault = fault.into();
            }
            _ => {}
        }
        flat
    }
}
