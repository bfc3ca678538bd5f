//! Decides what a projectile does at a contact, and does it.

use super::bounce::{come_to_rest, try_bounce};
use super::children::{ChildLaunch, spawn_children};
use super::damage::{DamageSource, deal_hit};
use super::penetrate::{self, Passage};
use super::splash::Blast;
use super::{Impact, ImpactSystem};
use crate::collision::{Collider, ColliderHit};
use crate::defs::{Cue, Response, Seek};
use crate::event::{EventKind, Target};
use crate::flight::Motion;
use crate::math::Vector;
use crate::projectile::{ProjectileSystem, Segment, SegmentEnd, SegmentStart};
use crate::spelling::UNLIMITED;
use crate::time::Time;

impl<const N: usize> ImpactSystem<'_, N> {
    pub fn resolve_contact(&mut self, segment: &Segment<N>, hit: &ColliderHit<N>) {
        let system = &mut self.system;
        if let Collider::Exit(index) = hit.collider {
            return penetrate::exit(system, segment, hit, index);
        }
        let Some(contact) = system.queries().describe(hit) else {
            // It has gone since the contact was proposed.
            return system.sweep_on(segment);
        };
        system.output.counters.hits += 1;
        let slot = segment.slot;
        let motion = system.motion_at(segment, hit.cast.fraction);
        let next = segment.continuation(hit.cast.fraction);
        match hit.collider {
            Collider::Unanswered if segment.is_hitscan() => system.expire(slot, motion.position),
            Collider::Unanswered => {
                // It waits there for the next tick.
                let tick = system.cx.timing.tick_on(segment.group.clock);
                system.set_motion(slot, &motion, tick.end);
            }
            Collider::FuseRange(_) => self.detonate(slot, &motion, &next),
            Collider::Sensor(body) => {
                system.emit(EventKind::Sensed {
                    projectile: system.identify(slot),
                    contact,
                });
                system.ignore_body(slot, body, Time::NEVER);
                system.sweep_on(segment);
            }
            Collider::Graze(body) => {
                system.emit(EventKind::Grazed {
                    projectile: system.identify(slot),
                    contact,
                });
                system.note_graze(slot, body);
                system.sweep_on(segment);
            }
            _ => {
                if let Target::Projectile(other) = contact.target {
                    system.hasten_return_hit(slot, other);
                }
                let kind = system.cx.catalog.kind(segment.group.kind);
                let is_solid = system.queries().is_solid(hit.collider);
                let impact = Impact {
                    slot,
                    kind,
                    segment,
                    hit,
                    motion,
                    contact,
                    is_solid,
                    next,
                };
                if segment.end == SegmentEnd::Placement {
                    return system.leave_muzzle(segment, impact.clear_position(system));
                }
                self.respond(&impact);
            }
        }
    }

    /// A projectile that cannot bounce, pass or pierce is stopped.
    fn respond(&mut self, impact: &Impact<'_, N>) {
        let def = &impact.kind.def;
        let response = impact
            .hit
            .surface
            .and_then(|surface| def.surfaces.get(&surface));
        let goes_on = match (response, def.bounce) {
            (Some(Response::Stop), _) => false,
            (Some(Response::Bounce), bounce) => {
                try_bounce(&mut self.system, impact, bounce.unwrap_or_default())
            }
            (Some(&Response::Pass(cost)), _) => self.try_pass(impact, cost),
            (None, Some(bounce)) if impact.is_solid || bounce.bodies => {
                try_bounce(&mut self.system, impact, bounce)
            }
            (None, _) => self.try_pierce(impact),
        };
        if !goes_on {
            self.stop(impact);
        }
    }

    fn stop(&mut self, impact: &Impact<'_, N>) {
        let def = &impact.kind.def;
        let aftermath = Aftermath::of(impact, &self.system);
        let source = deal_hit(&mut self.system, impact, impact.motion.velocity());
        if !def.sticky || impact.segment.is_hitscan() {
            self.system.remove_at(impact.slot, impact.motion.position);
            self.splash_on_hit(&aftermath, &source);
            aftermath.spawn_children(&mut self.system, &source);
            return;
        }
        // With a fuse, the splash waits for that.
        if def.fuse.is_none() {
            self.splash_on_hit(&aftermath, &source);
        }
        aftermath.spawn_children(&mut self.system, &source);
        self.system.projectiles.data_mut(impact.slot).is_stuck = true;
        come_to_rest(&mut self.system, impact);
    }

    fn try_pierce(&mut self, impact: &Impact<'_, N>) -> bool {
        let def = &impact.kind.def;
        if impact.is_solid || self.system.projectiles.data(impact.slot).pierced >= def.pierce {
            return false;
        }
        let aftermath = Aftermath::of(impact, &self.system);
        let source = deal_hit(&mut self.system, impact, impact.motion.velocity());
        if def.pierce != UNLIMITED {
            self.system.projectiles.data_mut(impact.slot).pierced += 1;
        }
        ignore_after_hit(&mut self.system, impact);
        self.splash_on_hit(&aftermath, &source);
        aftermath.spawn_children(&mut self.system, &source);
        match &def.seek {
            Some(seek) if seek.on_hit => chain(&mut self.system, impact, seek),
            _ => self.system.sweep_on(impact.segment),
        }
        true
    }

    /// Goes through a surface, if it has the speed. That sets off no splash.
    fn try_pass(&mut self, impact: &Impact<'_, N>, cost: f32) -> bool {
        let system = &mut self.system;
        let Some(passage) = Passage::plan(impact, cost, system) else {
            return false;
        };
        let lost_velocity = impact.motion.velocity() * (1.0 - passage.speed_kept);
        let aftermath = Aftermath::of(impact, system);
        let source = deal_hit(system, impact, lost_velocity);
        aftermath.spawn_children(system, &source);
        passage.enter(system, impact);
        true
    }

    #[inline]
    fn splash_on_hit(&mut self, aftermath: &Aftermath<N>, source: &DamageSource<'_, N>) {
        if let Some(blast) = &aftermath.blast {
            self.splash(source, blast);
        }
    }

    /// Sets off a projectile's fuse.
    pub(super) fn detonate(&mut self, slot: u32, motion: &Motion<N>, next: &SegmentStart<N>) {
        let system = &mut self.system;
        let source = DamageSource::of(system, slot);
        let position = motion.position;
        system.emit(EventKind::Detonated {
            projectile: source.projectile,
            position,
        });
        source.start_hit_effect(system, position, motion.heading);
        system.remove_at(slot, position);

        let centre = position.to_f64();
        self.splash(
            &source,
            &Blast {
                centre,
                eye: (position + source.kind.to_guard(motion.heading)).to_f64(),
                direct_hit: None,
            },
        );
        let launch = ChildLaunch::in_flight(motion, next);
        spawn_children(&mut self.system, &source, &launch, |cue| {
            cue == Cue::Detonation
        });
    }
}

/// Where a hit's splash and children start. It is worked out while the projectile still exists.
struct Aftermath<const N: usize> {
    blast: Option<Blast<N>>,
    launch: Option<ChildLaunch<N>>,
}

impl<const N: usize> Aftermath<N> {
    #[inline]
    fn of(impact: &Impact<'_, N>, system: &ProjectileSystem<'_, N>) -> Self {
        let def = &impact.kind.def;
        let centre = impact.hit.cast.point;
        let blast = def.splash.map(|_| Blast {
            centre,
            // Sight runs from just off a wall, so that the wall shields only what is behind it.
            eye: if impact.is_solid {
                impact.point_off_surface(system)
            } else {
                impact.in_the_open(centre, system)
            },
            direct_hit: impact.body(),
        });
        let launch = (!def.children.is_empty()).then(|| {
            let mut launch = ChildLaunch::in_flight(&impact.motion, &impact.next);
            launch.body = impact.body();
            if impact.is_solid {
                launch.motion.position = impact.clear_guard(system);
                launch.surface_normal = Some(impact.contact.normal);
                launch.surface_velocity = impact.surface_velocity(&system.queries());
            } else if impact.kind.guard_offset == Vector::ZERO {
                let position = impact.motion.position.to_f64();
                launch.motion.position = impact.in_the_open(position, system).to_f32();
            }
            launch
        });
        Self { blast, launch }
    }

    #[inline]
    fn spawn_children(&self, system: &mut ProjectileSystem<'_, N>, source: &DamageSource<'_, N>) {
        if let Some(launch) = &self.launch {
            spawn_children(system, source, launch, |cue| cue == Cue::Hit);
        }
    }
}

/// Keeps a projectile from hurting the same body again until its `rehit` time.
pub(super) fn ignore_after_hit<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    impact: &Impact<'_, N>,
) {
    let Some(body) = impact.body() else {
        return;
    };
    let until = match impact.kind.def.rehit {
        Some(seconds) => impact.next.local_time + Time::from_seconds(seconds),
        None => Time::NEVER,
    };
    system.ignore_body(impact.slot, body, until);
}

/// Sends a projectile that has pierced one body on to its next target.
fn chain<const N: usize>(
    system: &mut ProjectileSystem<'_, N>,
    impact: &Impact<'_, N>,
    seek: &Seek,
) {
    let is_hitscan = impact.segment.is_hitscan();
    system.set_motion(impact.slot, &impact.motion, impact.next.local_time);
    let target = system.seek(impact.slot, seek, impact.next.local_time, is_hitscan);
    let mut next = impact.next;
    if is_hitscan {
        let Some(target) = target else {
            return system.remove(impact.slot);
        };
        // Each link of a chain has the range that it needs, however much was left.
        let link = system.queries().aim_point(target) - impact.motion.position;
        next.range = Some(link.length() * 1.01);
    }
    system.fly_on(impact.slot, next);
}
