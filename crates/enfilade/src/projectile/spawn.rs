//! The beginning and the end of a projectile.

use super::pool::{Group, Identity, NewProjectile, Wake};
use super::sweep::is_sharp_turn;
use super::{Attachment, ProjectileSystem, ShotData, TrailPoint};
use crate::defs::Kind;
use crate::event::{EffectStage, EventKind};
use crate::flight::{FlightMode, Path, PathTime};
use crate::math::Vector;
use crate::store::Key;
use crate::tick::{Home, Spawn};
use crate::time::Time;

/// What the pattern system must do because a projectile has begun or ended.
#[derive(Clone, Copy)]
pub(crate) enum ScriptChange<const N: usize> {
    /// Give the projectile in this slot the timeline of its definition.
    Start {
        slot: u32,
        program: u32,
        home: Home<N>,
    },
    Stop(Key),
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Puts a projectile in the pool, if there is room, and gives its slot. Within a step it then
    /// needs [`fly_on`](Self::fly_on).
    #[inline]
    pub fn spawn(&mut self, spawn: &Spawn<N>) -> Option<u32> {
        let kind = self.cx.catalog.kind(spawn.kind);
        if !self.projectiles.has_room(kind) {
            self.emit(EventKind::Dropped {
                definition: kind.id,
            });
            return None;
        }
        let mut steering = kind.steering();
        steering.turn_rate = spawn.turn_rate.unwrap_or(steering.turn_rate);
        steering.acceleration = spawn.acceleration.unwrap_or(steering.acceleration);
        let delay = spawn.delay.unwrap_or(kind.delay);
        let mode = if delay == Time::ZERO {
            kind.free_mode(&steering)
        } else {
            FlightMode::Delayed
        };
        let born = spawn.local_time + delay;

        let wake = self.first_wake(spawn, kind, mode, steering.turn_rate);
        let group = Group {
            kind: spawn.kind,
            clock: spawn.clock,
            mode,
        };
        let has_script = spawn.is_scripted || kind.timeline.is_some();
        let data = ShotData {
            source: spawn.source,
            target: spawn.target,
            has_own_colour: spawn.colour.is_some(),
            damage_scale: spawn.damage_scale,
            last_bend: if kind.def.falloff.is_some() || has_script {
                // Never -0, as a record that is equal may be shared.
                spawn.muzzle() + Vector::ZERO
            } else {
                Vector::ZERO
            },
            script_due: if has_script { born } else { Time::NEVER },
            ..ShotData::NONE
        };
        let pool = &mut self.projectiles.pool;
        let slot = pool.insert(NewProjectile {
            group,
            family: kind.family,
            identity: Identity {
                born,
                key: spawn.key,
                data,
            },
            path: Path {
                origin: spawn.motion,
                start: PathTime::of(spawn.local_time),
                steering,
            },
            colour: spawn.colour.unwrap_or(kind.def.look.colour),
            wake,
        });

        if kind.lifetime.can_be_lobbed() {
            let lifetime = kind.lifetime.of_shot(spawn.motion.velocity());
            if lifetime != kind.lifetime.usual {
                pool.slots.cold_mut(slot).lifetime = Some(lifetime);
            }
        }
        self.projectiles.finder.note_change(slot);
        if self.cx.settings.report_launches {
            self.emit(EventKind::Launched {
                projectile: self.identify(slot),
                position: spawn.muzzle(),
                velocity: spawn.motion.velocity(),
            });
        }
        if kind.needs_setup {
            self.set_up(slot, kind, spawn);
        }
        Some(slot)
    }

    /// Most projectiles need a sweep at once. One that has nothing to do but expire sleeps.
    #[inline]
    fn first_wake(
        &self,
        spawn: &Spawn<N>,
        kind: &Kind<N>,
        mode: FlightMode,
        turn_rate: f32,
    ) -> Wake {
        let is_busy = kind.has_timers
            || kind.needs_setup
            || spawn.is_scripted
            || mode == FlightMode::Delayed
            || is_sharp_turn(turn_rate, spawn.clock, self.cx);
        let can_sleep = !is_busy
            && self.collision.walls.is_empty()
            && self
                .cx
                .settings
                .space()
                .contains_lanes(spawn.motion.position);
        let sleep = if can_sleep {
            kind.lifetime.usual.min(Path::<N>::LONGEST - Wake::STEP)
        } else {
            Time::ZERO
        };
        Wake::at(spawn.local_time + sleep, spawn.local_time, 0)
    }

    /// Sets up what only some kinds have.
    fn set_up(&mut self, slot: u32, kind: &Kind<N>, spawn: &Spawn<N>) {
        let def = &kind.def;
        let source = spawn.source;
        let muzzle = spawn.muzzle();
        if spawn.shows_muzzle_effect {
            let projectile = self.identify(slot);
            self.start_effect(
                kind,
                EffectStage::Muzzle,
                projectile,
                muzzle,
                spawn.motion.heading,
            );
        }
        if def.effects.flight.is_some() {
            self.expect_flight_effect(slot);
        }
        if let Some(attach) = def.attach {
            let anchor = source
                .owner
                .filter(|&owner| self.collision.bodies.is_alive(owner));
            let centre = if anchor.is_some() {
                Vector::ZERO
            } else {
                spawn.motion.position
            };
            let attachment = Attachment {
                anchor,
                centre,
                turns: attach.turns,
                spin: attach.spin,
                ..Attachment::default()
            };
            self.attach(slot, attachment);
        }
        if let Some(program) = kind.timeline
            && !spawn.is_scripted
        {
            let launch_point = || self.queries().home(source.owner, spawn.motion.position);
            let home = spawn.home.unwrap_or_else(launch_point);
            self.projectiles.script_changes.push(ScriptChange::Start {
                slot,
                program,
                home,
            });
        }
        if def.trail.is_some() {
            let point = TrailPoint {
                position: muzzle,
                time: spawn.local_time,
            };
            self.projectiles.cold_mut(slot).trail.push(point);
        }
        if let Some(seek) = def.seek
            && seek.on_launch
            && spawn.target.is_none()
        {
            self.seek(slot, &seek, spawn.local_time, false);
        }
        if def.health.is_some() {
            self.fit_proxy(slot);
        }
    }

    /// Ends a projectile that has outlived its lifetime or its range, or has left the bounds.
    #[inline]
    pub fn expire(&mut self, slot: u32, position: Vector<N>) {
        if self.cx.settings.report_expiries {
            self.emit(EventKind::Expired {
                projectile: self.identify(slot),
                position,
            });
        }
        self.remove_at(slot, position);
    }

    /// Takes a projectile out of the world.
    #[inline]
    pub fn remove(&mut self, slot: u32) {
        self.remove_from(slot, None);
    }

    /// As [`remove`](Self::remove), for one that ends at a point of its segment.
    #[inline]
    pub fn remove_at(&mut self, slot: u32, position: Vector<N>) {
        self.remove_from(slot, Some(position));
    }

    #[inline]
    fn remove_from(&mut self, slot: u32, position: Option<Vector<N>>) {
        let &ShotData {
            has_flight_effect,
            proxy,
            script,
            ..
        } = self.projectiles.data(slot);
        if let Some(script) = script {
            self.projectiles
                .script_changes
                .push(ScriptChange::Stop(script));
        }
        if has_flight_effect {
            self.stop_flight_effect(slot, position);
        }
        if let Some(proxy) = proxy {
            self.collision.bodies.end_proxy(proxy);
        }
        let family = self.kind_of(slot).family;
        self.projectiles.pool.remove(slot, family);
    }
}
