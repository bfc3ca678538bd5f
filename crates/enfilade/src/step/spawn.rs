//! The beginning and the end of a projectile.

use super::damage::Blow;
use super::leg::Cursor;
use crate::math::Random;
use crate::projectile::{Extra, Frame, Group, Kind, Mode, Motion, Source, Steering, Wake};
use crate::time::Time;
use crate::{
    Body, BodyHandle, Clock, Colour, Cue, EffectStage, EventKind, ProjectileRef, Rotation, Vector,
    World,
};

/// A projectile about to begin.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Spawn<const N: usize> {
    pub kind: u32,
    pub motion: Motion<N>,
    pub clock: Clock,
    /// The moment, on that clock.
    pub local: Time,
    /// In place of its definition's.
    pub delay: Option<Time>,
    pub turn_rate: Option<f32>,
    pub acceleration: Option<f32>,
    pub source: Source,
    pub lineage: u64,
    pub target: Option<BodyHandle>,
    pub colour: Option<Colour>,
    pub power: f32,
    /// From its position to where it is said to be launched, which it dashes to first.
    pub muzzle: Vector<N>,
    /// It is the first of its volley.
    pub flashes: bool,
    /// It is about to be given a script, in place of its definition's timeline.
    pub is_scripted: bool,
}

impl<const N: usize> Spawn<N> {
    #[inline]
    pub fn new(kind: u32, motion: Motion<N>, clock: Clock, local: Time) -> Self {
        Self {
            kind,
            motion,
            clock,
            local,
            delay: None,
            turn_rate: None,
            acceleration: None,
            source: Source::default(),
            lineage: 0,
            target: None,
            colour: None,
            power: 1.0,
            muzzle: Vector::ZERO,
            flashes: true,
            is_scripted: false,
        }
    }
}

/// The `index`th of `count` directions spaced evenly over `spread` degrees about `axis`: a fan or ring in 2D, and a
/// sunflower on a cap or sphere in 3D.
pub(crate) fn spaced<const N: usize>(
    axis: Vector<N>,
    spread: f32,
    index: u32,
    count: u32,
) -> Vector<N> {
    const GOLDEN_ANGLE: f64 = 137.507_764_050_037_85;
    let (index, count) = (index as f32, count as f32);
    if count <= 1.0 {
        axis
    } else if N == 3 {
        axis.cone_direction(
            spread / 2.0,
            (index + 0.5) / count,
            libm::fmod(f64::from(index) * GOLDEN_ANGLE, 360.0) as f32,
        )
    } else if spread >= 360.0 {
        Rotation::yaw(360.0 * index / count).apply(axis)
    } else {
        axis.cone_direction(spread / 2.0, index / (count - 1.0), 0.0)
    }
}

impl<const N: usize> World<N> {
    /// Puts a projectile in the pool, if there is room, and gives its slot. Within a step, it then needs
    /// [`fly_on`](Self::fly_on).
    #[inline]
    pub(crate) fn spawn(&mut self, spawn: &Spawn<N>) -> Option<u32> {
        let kind = &**self.catalog.kind(spawn.kind);
        if !self.pool.has_room(kind.family) {
            self.emit(EventKind::Dropped {
                definition: kind.id,
            });
            return None;
        }
        let def = &kind.def;
        let (turn_rate, acceleration) = (
            spawn.turn_rate.unwrap_or(def.turn_rate),
            spawn.acceleration.unwrap_or(kind.acceleration),
        );
        let steering = Steering {
            turn_rate,
            axis: kind.turn_axis,
            acceleration,
            push: Vector::ZERO,
        };
        let delay = spawn.delay.unwrap_or(kind.delay);
        let mode = if delay != Time::ZERO {
            Mode::Waiting
        } else {
            kind.free_mode(&steering)
        };
        let group = Group {
            kind: spawn.kind,
            clock: spawn.clock,
            mode,
        };
        let has_only_to_expire =
            !(kind.timed || kind.is_special || spawn.is_scripted || mode == Mode::Waiting)
                && self.walls.slots.is_empty()
                && self.settings.space().contains_lanes(spawn.motion.position);
        let wake = Wake::at(
            spawn.local
                + if has_only_to_expire {
                    kind.lifetime
                } else {
                    Time::ZERO
                },
            spawn.local,
            0,
        );
        let slot = self
            .pool
            .insert(group, kind.family, spawn.local + delay, &spawn.motion, wake);
        if mode != Mode::Coasting {
            self.pool.set_steering(slot, &steering);
        }

        let position = spawn.motion.position + spawn.muzzle;
        let origin = if def.falloff.is_some() {
            position
        } else {
            Vector::ZERO
        };
        let Spawn {
            source,
            lineage,
            target,
            colour,
            power,
            ..
        } = *spawn;
        if source != Source::default()
            || lineage != 0
            || target.is_some()
            || colour.is_some()
            || power != 1.0
            || origin != Vector::ZERO
        {
            *self.pool.extra_mut(slot) = Extra {
                source,
                lineage,
                target,
                colour,
                power,
                origin,
                ..Extra::NONE
            };
        }
        let is_special = kind.is_special;
        if self.settings.report_launches {
            self.emit(EventKind::Launched {
                projectile: self.identify(slot),
                position,
                velocity: spawn.motion.velocity(),
            });
        }
        if is_special {
            self.equip(slot, spawn);
        }
        Some(slot)
    }

    /// Sets up what only some kinds have.
    fn equip(&mut self, slot: u32, spawn: &Spawn<N>) {
        let kind = self.catalog.kind(spawn.kind).clone();
        let (
            def,
            Source {
                owner, team, user, ..
            },
        ) = (&kind.def, spawn.source);
        let position = spawn.motion.position + spawn.muzzle;
        if spawn.flashes {
            self.show(
                &kind,
                EffectStage::Muzzle,
                self.identify(slot),
                position,
                spawn.motion.heading,
            );
        }
        if def.effects.flight.is_some() {
            self.showings.expect_flight(self.pool.handle(slot));
        }
        if let Some(attach) = def.attach {
            let anchor = owner.filter(|&owner| self.bodies.is_alive(owner));
            let centre = if anchor.is_some() {
                Vector::ZERO
            } else {
                spawn.motion.position
            };
            self.attach(
                slot,
                Frame {
                    anchor,
                    centre,
                    turns: attach.turns,
                    spin: attach.spin,
                    ..Frame::default()
                },
            );
        }
        if let Some(program) = kind.timeline.filter(|_| !spawn.is_scripted) {
            self.start_timeline(slot, program, owner, spawn.motion.position);
        }
        if def.trail.is_some() {
            self.pool
                .story_mut(slot)
                .trail
                .push_back((position, spawn.local));
        }
        if let Some(seek) = def.seek {
            // Made now, as the passes that would otherwise make it go in row order.
            if self.pool.extra_mut(slot).target.is_none() && seek.on_launch {
                self.seek(slot, &seek, false);
            }
        }
        if def.health.is_some() {
            let body = Body {
                position,
                shape: Some(kind.form.to_shape()),
                health: def.health,
                team,
                user,
                ..Body::default()
            };
            let proxy = self.bodies.add(body);
            self.bodies
                .stand_in(proxy, self.pool.handle(slot), kind.traits.clone());
            self.pool.extra_mut(slot).proxy = Some(proxy);
        }
    }

    /// Turns a projectile into another kind. It keeps its age, motion and rates, and whether it can be shot down.
    pub(crate) fn transform(&mut self, slot: u32, kind: u32) {
        let group = self.pool.group(slot);
        if self.pool.extra(slot).showing {
            self.stop_flight_effect(slot);
            self.pool.extra_mut(slot).showing = false;
        }
        self.showings.expect_flight(self.pool.handle(slot));
        self.pool.count_out(self.catalog.kind(group.kind).family);
        self.pool.count_in(self.catalog.kind(kind).family);
        self.pool.regroup(slot, Group { kind, ..group });
        let age = self.timing.now_on(group.clock) - self.pool.slot(slot).born;
        self.pool.extra_mut(slot).settled = age;
        self.pool.story_mut(slot).trail.clear();
        self.steer(slot, None, None);
    }

    /// Launches the children whose cue it is. `struck` has the normal of the hard surface, and the body, that the
    /// parent has just hit.
    pub(super) fn bear(
        &mut self,
        kind: &Kind<N>,
        parent: &Blow<N>,
        is_cued: impl Fn(Cue) -> bool,
        motion: &Motion<N>,
        cursor: Cursor<N>,
        (surface, body): (Option<Vector<N>>, Option<BodyHandle>),
    ) {
        let Extra {
            source,
            target,
            power,
            forgiven,
            settled,
            ..
        } = parent.extra;
        let mut lineage = Random::new(
            parent.projectile.key,
            settled.0 as u64,
            body.map_or(
                u64::from(self.pool.find(parent.projectile.handle).is_ok()),
                BodyHandle::to_bits,
            ),
        );
        for (entry, (child, &child_kind)) in kind
            .def
            .children
            .iter()
            .zip(&kind.children)
            .enumerate()
            .filter(|(_, (child, _))| is_cued(child.on))
        {
            for index in 0..child.count {
                if !self.may_launch(kind.id.0) {
                    return;
                }
                let direction = spaced(
                    surface.unwrap_or(motion.heading),
                    child.spread,
                    index,
                    child.count,
                );
                let mut velocity =
                    direction * child.speed + motion.velocity() * child.inherit_velocity;
                if let Some(normal) = surface.filter(|&normal| velocity.dot(normal) < 0.0) {
                    velocity -= normal * (2.0 * velocity.dot(normal));
                }
                let spawn = Spawn::new(
                    child_kind,
                    Motion::new(motion.position, velocity, direction).capped(),
                    parent.clock,
                    cursor.local,
                );
                let Some(slot) = self.spawn(&Spawn {
                    source,
                    lineage: lineage.next_u64(),
                    target,
                    power,
                    flashes: index == 0,
                    ..spawn
                }) else {
                    continue;
                };
                if self.scratch.tracer.is_some() {
                    let path = self.path_of_child(parent.projectile, entry);
                    self.trace(self.identify(slot).key, Some(path), Some(parent.projectile));
                }
                if surface.is_some() || forgiven {
                    self.pool.extra_mut(slot).forgiven = true;
                }
                if let Some(body) = body.filter(|_| surface.is_none()) {
                    self.spare(slot, body, Time::NEVER);
                }
                self.fly_on(slot, Cursor::at(cursor.time, cursor.local));
            }
        }
    }

    #[inline]
    pub(crate) fn identify(&self, slot: u32) -> ProjectileRef {
        let &Extra {
            source:
                Source {
                    owner,
                    gun,
                    emitter,
                    user,
                    ..
                },
            lineage,
            ..
        } = self.pool.extra(slot);
        let (handle, serial) = (self.pool.handle(slot), self.pool.slot(slot).serial);
        ProjectileRef {
            handle,
            serial,
            key: if lineage == 0 { serial } else { lineage },
            definition: self.catalog.kind(self.pool.group(slot).kind).id,
            owner,
            gun,
            emitter,
            user,
        }
    }

    /// Ends a projectile whose time or room has run out.
    #[inline]
    pub(super) fn expire(&mut self, slot: u32, position: Vector<N>) {
        if self.settings.report_expiries {
            self.emit(EventKind::Expired {
                projectile: self.identify(slot),
                position,
            });
        }
        self.end_at(slot, position);
    }

    /// Ends a projectile that has reached the end of its lifetime or range.
    pub(super) fn run_out(&mut self, slot: u32, motion: &Motion<N>, cursor: Cursor<N>) {
        let kind = self.catalog.kind(self.pool.group(slot).kind);
        let parent = (!kind.children.is_empty()).then(|| (kind.clone(), self.blow(slot)));
        self.expire(slot, motion.position);
        if let Some((kind, blow)) = parent {
            self.bear(
                &kind,
                &blow,
                |cue| cue == Cue::Expiry,
                motion,
                cursor,
                (None, None),
            );
        }
    }

    /// As [`end`](Self::end), for one whose row is not where it ends.
    #[inline]
    pub(super) fn end_at(&mut self, slot: u32, position: Vector<N>) {
        if self.pool.extra(slot).showing {
            self.pool.set_position(slot, position);
        }
        self.end(slot);
    }

    /// Takes a projectile out of the world.
    #[inline]
    pub(crate) fn end(&mut self, slot: u32) {
        let &Extra {
            showing,
            proxy,
            script,
            ..
        } = self.pool.extra(slot);
        if let Some(script) = script {
            self.patterns.scripts.remove(script);
        }
        if showing {
            self.stop_flight_effect(slot);
        }
        if let Some(proxy) = proxy {
            _ = self.bodies.remove(proxy);
        }
        self.pool
            .remove(slot, self.catalog.kind(self.pool.group(slot).kind).family);
    }
}
