//! Migrates bodies.

use super::{new, old};
use crate::math::Coords;

pub(super) fn migrate(bodies: old::Bodies) -> Option<new::Slots<new::Body>> {
    let old::Bodies { slots, tracks } = bodies;
    slots.migrate(|slot, body| migrate_body(body, tracks.get(slot)?))
}

/// Format 1 has every body whole in every tick.
pub(super) fn migrate_past(moment: old::Moment) -> Option<new::PastTick> {
    let slots = migrate(moment.bodies)?;
    let mut past = new::PastTick {
        tick: moment.tick,
        slots: Vec::new(),
        bodies: Vec::new(),
        moves: Vec::new(),
    };
    for (slot, body) in slots.values.into_iter().enumerate() {
        let Some(body) = body else {
            past.slots.push(new::PastTick::FREE);
            continue;
        };
        let generation = *slots.generations.get(slot)?;
        past.slots.push(new::PastTick::NEW);
        past.bodies.push(new::PastBody { generation, body });
    }
    Some(past)
}

pub(super) fn pose((position, rotation): (Coords, new::Quaternion)) -> new::Pose {
    new::Pose { position, rotation }
}

fn keyframes<T>([previous, current, next]: [T; 3]) -> new::Keyframes<T> {
    new::Keyframes {
        previous,
        current,
        next,
    }
}

fn migrate_body(body: old::BodyState, track: &old::Track) -> Option<new::Body> {
    let traits = body.traits.unwrap_or_default();
    if traits.zones.len() != body.poses.len() {
        return None;
    }
    let zones = traits
        .zones
        .into_iter()
        .zip(body.poses)
        .map(|(zone, poses)| new::Zone {
            name: zone.name,
            shape: zone.shape,
            multiplier: zone.multiplier,
            surface: zone.surface,
            rest_pose: pose((zone.position, zone.rotation)),
            pose: keyframes(poses.map(pose)),
        });
    let shape = body.form.map(|form| new::RoundedBox {
        half_size: form.half,
        radius: form.radius,
    });
    let health = body.health.0;
    Some(new::Body {
        position: keyframes([track.from, track.to, track.destination]),
        has_next_position: track.is_sent,
        has_reappeared: false,
        velocity: track.velocity,
        rotation: keyframes(body.rotation),
        has_next_rotation: body.is_turned,
        spin: body.spin,
        is_turning: track.is_turning,
        shape,
        zones: zones.collect(),
        bounding_radius: track.reach,
        body_type: match body.role {
            old::Role::Plain => new::BodyType::Ordinary,
            old::Role::Solid => new::BodyType::Solid,
            old::Role::Sensor => new::BodyType::Sensor,
        },
        enabled: body.enabled,
        is_alive: track.is_alive,
        is_hittable: track.is_present,
        health: (health != f32::INFINITY).then_some(health),
        armour: traits.armour,
        surface: body.surface,
        mass: body.mass,
        team: body.team,
        layers: body.layers,
        sets: traits.sets,
        graze: body.graze,
        priority: body.priority,
        user: body.user,
        proxy_of: body.proxy_of,
    })
}
