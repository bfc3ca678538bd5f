//! Launches a projectile's children.

use super::damage::DamageSource;
use crate::defs::{Child, Cue};
use crate::flight::{Motion, even_direction};
use crate::handle::BodyHandle;
use crate::math::{Random, Vector};
use crate::projectile::{ProjectileSystem, SegmentStart};
use crate::tick::{Home, Origin, Spawn};
use crate::time::Time;

/// Where and when children are launched.
pub(super) struct ChildLaunch<const N: usize> {
    /// The parent's.
    pub motion: Motion<N>,
    pub start: SegmentStart<N>,
    /// That of the wall or solid body which the parent has just hit.
    pub surface_normal: Option<Vector<N>>,
    pub surface_velocity: Vector<N>,
    /// The body that the parent has just hit.
    pub body: Option<BodyHandle>,
}

impl<const N: usize> ChildLaunch<N> {
    /// From a parent that is touching nothing.
    pub fn in_flight(motion: &Motion<N>, now: &SegmentStart<N>) -> Self {
        let start = SegmentStart::at(now.time, now.local_time);
        Self {
            motion: *motion,
            start,
            surface_normal: None,
            surface_velocity: Vector::ZERO,
            body: None,
        }
    }

    fn child_motion(&self, child: &Child, index: u32) -> Motion<N> {
        let axis = self.surface_normal.unwrap_or(self.motion.heading);
        let direction = even_direction(axis, child.spread, index, child.count);
        let mut velocity =
            direction * child.speed + self.motion.velocity() * child.inherit_velocity;
        // One that would fly into the surface is mirrored off it.
        if let Some(normal) = self.surface_normal {
            let closing_speed = (self.surface_velocity - velocity).dot(normal);
            if closing_speed > 0.0 {
                velocity += normal * (2.0 * closing_speed);
            }
        }
        Motion::new(self.motion.position, velocity, direction).capped()
    }
}

/// Launches each entry of the parent's `children` whose cue has come.
pub(super) fn spawn_children<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    parent: &DamageSource<'_, N>,
    launch: &ChildLaunch<N>,
    has_come: impl Fn(Cue) -> bool,
) {
    // One parent can launch many times, and each time must give other keys.
    let occasion = match launch.body {
        Some(body) => body.to_bits(),
        None => system
            .projectiles
            .find(parent.projectile.handle)
            .is_ok()
            .into(),
    };
    let mut keys = Random::new(
        parent.projectile.key,
        parent.data.timers_done.0 as u64,
        occasion,
    );

    // At a surface, they are launched from the guard itself.
    let mut origin = launch.motion.position;
    if launch.surface_normal.is_none() {
        origin += parent.kind.to_guard(launch.motion.heading);
    }

    let entries = parent
        .kind
        .def
        .children
        .iter()
        .zip(&parent.kind.children)
        .enumerate();
    for (entry, (child, &kind)) in entries.filter(|(_, (child, _))| has_come(child.on)) {
        for index in 0..child.count {
            if !system.output.may_launch(system.cx.timing, parent.kind.id.0) {
                return;
            }
            let motion = launch.child_motion(child, index);
            let spawn = Spawn {
                source: parent.data.source,
                key: keys.next_u64(),
                target: parent.data.target,
                damage_scale: parent.data.damage_scale,
                shows_muzzle_effect: index == 0,
                home: Some(Home {
                    anchor: None,
                    position: motion.position,
                    parent: Some(parent.projectile.handle),
                }),
                ..Spawn::new(kind, motion, parent.clock, launch.start.local_time)
            };
            let Some(slot) = system.spawn(&spawn) else {
                continue;
            };
            if system.output.tracer.is_some() {
                trace_child(system, parent, entry, slot);
            }
            if launch.surface_normal.is_some() || parent.data.may_overlap {
                system.projectiles.data_mut(slot).may_overlap = true;
            }
            // It starts inside the body that its parent went into.
            if let (Some(body), None) = (launch.body, launch.surface_normal) {
                system.ignore_body(slot, body, Time::NEVER);
            }
            let start = SegmentStart {
                is_placed: true,
                ..launch.start
            };
            system.fly_from(slot, origin, motion.position, start);
        }
    }
}

#[cold]
fn trace_child<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    parent: &DamageSource<'_, N>,
    entry: usize,
    slot: u32,
) {
    let mut names = system
        .cx
        .catalog
        .named
        .projectiles
        .keys()
        .map(String::as_str);
    let name = names
        .find(|&name| parent.projectile.definition == name.into())
        .unwrap_or("");
    let origin = Origin {
        key: system.identify(slot).key,
        path: format!("projectile.{name}.children.{entry}").into(),
        parent: Some(parent.projectile),
        time: system.cx.timing.now.seconds(),
    };
    if let Some(tracer) = &mut system.output.tracer {
        tracer.origins.push(origin);
    }
}
