// Written by `cargo run -p enfilade-bindgen write` from crates/enfilade/src/event. Do not edit.

use std::io::{Result, Write};

use serde::Serialize;

use super::{JsonLines, JsonValue};

pub fn name_of<const N: usize>(kind: &enfilade::EventKind<N>) -> &'static str {
    match kind {
        enfilade::EventKind::Launched { .. } => "launched",
        enfilade::EventKind::Hit { .. } => "hit",
        enfilade::EventKind::Bounced { .. } => "bounced",
        enfilade::EventKind::Exited { .. } => "exited",
        enfilade::EventKind::Sensed { .. } => "sensed",
        enfilade::EventKind::Splashed { .. } => "splashed",
        enfilade::EventKind::Detonated { .. } => "detonated",
        enfilade::EventKind::Expired { .. } => "expired",
        enfilade::EventKind::Destroyed { .. } => "destroyed",
        enfilade::EventKind::Dropped { .. } => "dropped",
        enfilade::EventKind::EffectStarted { .. } => "effect_started",
        enfilade::EventKind::EffectStopped { .. } => "effect_stopped",
        enfilade::EventKind::Grazed { .. } => "grazed",
        enfilade::EventKind::Cancelled { .. } => "cancelled",
        enfilade::EventKind::Gun { .. } => "gun",
        enfilade::EventKind::Volley { .. } => "volley",
        enfilade::EventKind::Burned { .. } => "burned",
        enfilade::EventKind::Reloading { .. } => "reloading",
        enfilade::EventKind::Reloaded { .. } => "reloaded",
        enfilade::EventKind::Overheated { .. } => "overheated",
        enfilade::EventKind::Tower { .. } => "tower",
        enfilade::EventKind::Signal { .. } => "signal",
        enfilade::EventKind::Finished { .. } => "finished",
        enfilade::EventKind::Fault { .. } => "error",
        _ => "other",
    }
}

impl<W: Write, const N: usize> JsonLines<'_, W, N> {
    pub(super) fn event_fields(&mut self, event: &enfilade::Event<N>) -> Result<()> {
        self.field("time", event.time)?;
        match event.kind {
            enfilade::EventKind::Launched { projectile, position, velocity } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("gun", projectile.gun)?;
                self.field("position", position)?;
                self.field("velocity", velocity)?;
            }
            enfilade::EventKind::Hit { projectile, contact, damage, critical, impulse } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
                self.field("damage", damage)?;
                self.field("critical", critical)?;
                self.field("impulse", impulse)?;
            }
            enfilade::EventKind::Bounced { projectile, contact, impulse } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
                self.field("impulse", impulse)?;
            }
            enfilade::EventKind::Exited { projectile, contact } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
            }
            enfilade::EventKind::Sensed { projectile, contact } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
            }
            enfilade::EventKind::Splashed { projectile, target, target_user: _, damage, impulse } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", target)?;
                self.field("damage", damage)?;
                self.field("impulse", impulse)?;
            }
            enfilade::EventKind::Detonated { projectile, position } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("position", position)?;
            }
            enfilade::EventKind::Expired { projectile, position } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("position", position)?;
            }
            enfilade::EventKind::Destroyed { target, target_user: _, by: _ } => {
                self.field("target", target)?;
            }
            enfilade::EventKind::Dropped { definition } => {
                self.field("definition", definition)?;
            }
            enfilade::EventKind::EffectStarted(effect) => {
                self.field("id", effect.id)?;
                self.field("effect", effect.name)?;
                self.field("stage", effect.stage)?;
                self.field("projectile", effect.projectile.serial)?;
                self.field("definition", effect.projectile.definition)?;
                self.field("position", effect.position)?;
                self.field("normal", effect.normal)?;
            }
            enfilade::EventKind::EffectStopped(effect) => {
                self.field("id", effect.id)?;
                self.field("effect", effect.name)?;
                self.field("stage", effect.stage)?;
                self.field("projectile", effect.projectile.serial)?;
                self.field("definition", effect.projectile.definition)?;
                self.field("position", effect.position)?;
                self.field("normal", effect.normal)?;
            }
            enfilade::EventKind::Grazed { projectile, contact } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
            }
            enfilade::EventKind::Cancelled { projectile, position } => {
                self.field("projectile", projectile.serial)?;
                self.field("definition", projectile.definition)?;
                self.field("position", position)?;
            }
            enfilade::EventKind::Gun { gun, user: _, state } => {
                self.field("gun", gun)?;
                self.field("state", state)?;
            }
            enfilade::EventKind::Volley { gun, user: _, weapon, position, direction, target } => {
                self.field("gun", gun)?;
                self.field("weapon", weapon)?;
                self.field("position", position)?;
                self.field("direction", direction)?;
                self.field("target", target)?;
            }
            enfilade::EventKind::Burned { gun, user: _, contact, damage } => {
                self.field("gun", gun)?;
                self.field("target", contact.target)?;
                self.field("point", contact.point)?;
                self.field("normal", contact.normal)?;
                self.field_if_some("zone", contact.zone)?;
                self.field_if_some("surface", contact.surface)?;
                self.field("damage", damage)?;
            }
            enfilade::EventKind::Reloading { gun, user: _ } => {
                self.field("gun", gun)?;
            }
            enfilade::EventKind::Reloaded { gun, user: _ } => {
                self.field("gun", gun)?;
            }
            enfilade::EventKind::Overheated { gun, user: _ } => {
                self.field("gun", gun)?;
            }
            enfilade::EventKind::Tower { gun, user: _, state, animation } => {
                self.field("gun", gun)?;
                self.field("state", state)?;
                self.field("clip", animation.clip)?;
                self.field("sound", animation.sound)?;
            }
            enfilade::EventKind::Signal { name, emitter: _, user: _, position } => {
                self.field("name", name)?;
                self.field("position", position)?;
            }
            enfilade::EventKind::Finished { emitter, user: _ } => {
                self.field("emitter", emitter)?;
            }
            enfilade::EventKind::Fault { name, fault } => {
                self.field("name", name)?;
                self.entry("message", fault.to_string())?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl JsonValue for enfilade::EffectStage {
    fn to_json<const N: usize>(self, _: &enfilade::Scene<N>) -> impl Serialize {
        match self {
            Self::Muzzle => "muzzle",
            Self::Flight => "flight",
            Self::Hit => "hit",
        }
    }
}

impl JsonValue for enfilade::GunState {
    fn to_json<const N: usize>(self, _: &enfilade::Scene<N>) -> impl Serialize {
        match self {
            Self::Idle => "idle",
            Self::Charging => "charging",
            Self::WillFire => "will_fire",
            Self::Fired => "fired",
        }
    }
}

impl JsonValue for enfilade::TowerState {
    fn to_json<const N: usize>(self, _: &enfilade::Scene<N>) -> impl Serialize {
        match self {
            Self::Idle => "idle",
            Self::Deploy => "deploy",
            Self::Firing => "firing",
            Self::Stow => "stow",
            Self::Dead => "dead",
        }
    }
}

impl JsonValue for enfilade::Fault {
    fn to_json<const N: usize>(self, _: &enfilade::Scene<N>) -> impl Serialize {
        match self {
            Self::TooManyLaunches => "too_many_launches",
            Self::Endless => "endless",
            Self::TooDeep => "too_deep",
            Self::BadNumber => "bad_number",
            Self::FilledThePool => "filled_the_pool",
            Self::TooMuchWork => "too_much_work",
            _ => "other",
        }
    }
}
