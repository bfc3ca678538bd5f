//! Stores and restores bodies.

use std::sync::Arc;

use super::{coords, restore_slots, store_slots, stored};
use crate::collision::{Bodies, BodyMotion, BodyState, BodyType, Keyframes, Pose};
use crate::defs::{SharedBodyData, Zone};
use crate::geometry::RoundedBox;
use crate::math::Rotation;

pub(super) fn store<const N: usize>(bodies: &Bodies<N>) -> stored::Slots<stored::Body> {
    store_slots(bodies.slots(), |handle, body| {
        store_body(body, bodies.motion(handle))
    })
}

pub(super) fn restore<const N: usize>(bodies: stored::Slots<stored::Body>) -> Option<Bodies<N>> {
    let motion_of =
        |body: &Option<stored::Body>| body.as_ref().map(restore_motion).unwrap_or_default();
    let motions = bodies.values.iter().map(motion_of).collect();
    let slots = restore_slots(bodies, |body| Some(restore_body(body)))?;
    Some(Bodies::from_parts(slots, motions))
}

pub(super) fn store_body<const N: usize>(
    body: &BodyState<N>,
    motion: &BodyMotion<N>,
) -> stored::Body {
    let zones = body
        .zones()
        .iter()
        .zip(&body.zone_poses)
        .map(|(zone, &pose)| stored::Zone {
            name: zone.name,
            shape: zone.shape,
            multiplier: zone.multiplier,
            surface: zone.surface,
            rest_pose: store_pose(Pose {
                position: zone.position,
                rotation: zone.rotation,
            }),
            pose: store_keyframes(pose, store_pose),
        });
    let shape = body.shape.map(|form| stored::RoundedBox {
        half_size: coords(form.half),
        radius: form.radius,
    });
    let armour = body.shared.as_ref().map(|shared| shared.armour.clone());
    stored::Body {
        position: stored::Keyframes {
            previous: coords(motion.from),
            current: coords(motion.to),
            next: coords(motion.destination),
        },
        has_next_position: motion.has_destination,
        has_reappeared: motion.has_reappeared,
        velocity: coords(motion.velocity),
        rotation: store_keyframes(body.rotation, Rotation::quaternion),
        has_next_rotation: body.has_next_rotation,
        spin: body.spin,
        is_turning: motion.is_turning,
        shape,
        zones: zones.collect(),
        bounding_radius: motion.bounding_radius,
        body_type: match body.body_type {
            BodyType::Ordinary => stored::BodyType::Ordinary,
            BodyType::Solid => stored::BodyType::Solid,
            BodyType::Sensor => stored::BodyType::Sensor,
        },
        enabled: body.enabled,
        is_alive: motion.is_alive,
        is_hittable: motion.is_hittable,
        health: body.health.is_finite().then_some(body.health),
        armour: armour.unwrap_or_default(),
        surface: body.surface,
        mass: body.mass,
        team: body.team,
        layers: body.layers,
        sets: body.sets().to_vec(),
        graze: body.graze,
        priority: body.priority,
        user: body.user,
        proxy_of: body.proxy_of,
    }
}

pub(super) fn restore_motion<const N: usize>(body: &stored::Body) -> BodyMotion<N> {
    BodyMotion {
        from: body.position.previous.vector(),
        to: body.position.current.vector(),
        destination: body.position.next.vector(),
        velocity: body.velocity.vector(),
        bounding_radius: body.bounding_radius,
        has_destination: body.has_next_position,
        has_reappeared: body.has_reappeared,
        is_turning: body.is_turning,
        is_alive: body.is_alive,
        is_hittable: body.is_hittable,
    }
}

pub(super) fn restore_body<const N: usize>(body: stored::Body) -> BodyState<N> {
    let mut shared = SharedBodyData {
        zones: Vec::new(),
        armour: body.armour,
        sets: body.sets,
    };
    let mut zone_poses = Vec::new();
    for zone in body.zones {
        let Pose { position, rotation } = restore_pose(zone.rest_pose);
        shared.zones.push(Zone {
            name: zone.name,
            shape: zone.shape,
            position,
            rotation,
            multiplier: zone.multiplier,
            surface: zone.surface,
        });
        zone_poses.push(restore_keyframes(zone.pose, restore_pose));
    }
    let shape = body.shape.map(|shape| RoundedBox {
        half: shape.half_size.vector(),
        radius: shape.radius,
    });
    BodyState {
        shape,
        body_type: match body.body_type {
            stored::BodyType::Ordinary => BodyType::Ordinary,
            stored::BodyType::Solid => BodyType::Solid,
            stored::BodyType::Sensor => BodyType::Sensor,
        },
        enabled: body.enabled,
        layers: body.layers,
        team: body.team,
        health: body.health.unwrap_or(f32::INFINITY),
        user: body.user,
        surface: body.surface,
        proxy_of: body.proxy_of,
        shared: (!shared.is_empty()).then(|| Arc::new(shared)),
        mass: body.mass,
        graze: body.graze,
        priority: body.priority,
        spin: body.spin,
        rotation: restore_keyframes(body.rotation, Rotation::from_unit_quaternion),
        has_next_rotation: body.has_next_rotation,
        zone_poses,
    }
}

pub(super) fn store_pose<const N: usize>(pose: Pose<N>) -> stored::Pose {
    stored::Pose {
        position: coords(pose.position),
        rotation: pose.rotation.quaternion(),
    }
}

pub(super) fn restore_pose<const N: usize>(pose: stored::Pose) -> Pose<N> {
    Pose {
        position: pose.position.vector(),
        rotation: Rotation::from_unit_quaternion(pose.rotation),
    }
}

fn store_keyframes<T, U>(frames: Keyframes<T>, store: fn(T) -> U) -> stored::Keyframes<U> {
    stored::Keyframes {
        previous: store(frames.start),
        current: store(frames.end),
        next: store(frames.next),
    }
}

fn restore_keyframes<T, U>(frames: stored::Keyframes<U>, restore: fn(U) -> T) -> Keyframes<T> {
    Keyframes {
        start: restore(frames.previous),
        end: restore(frames.current),
        next: restore(frames.next),
    }
}
