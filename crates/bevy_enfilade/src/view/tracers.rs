//! What is drawn from a muzzle: beams, hitscan tracers, and shots that leave a visual muzzle.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::{DrawData, Event, EventKind, GunHandle, Instance, ProjectileRef, Vector, WeaponId};

use crate::VectorExt;

/// The seconds over which a hitscan shot's tracer fades.
const FADE_TIME: f64 = 0.15;
/// The most seconds for which a shot is drawn off its true path.
const MAX_BLEND_TIME: f64 = 2.0;

/// A line to draw in this frame.
pub(crate) struct Line {
    pub weapon: WeaponId,
    pub from: Vec3,
    pub to: Vec3,
    pub kind: LineKind,
}

#[derive(Clone, Copy)]
pub(crate) enum LineKind {
    Beam,
    Tracer { opacity: f32 },
}

/// One straight part of a hitscan shot's path.
struct Tracer {
    weapon: WeaponId,
    time: f64,
    from: Vec3,
    to: Vec3,
}

/// One firing of a gun.
struct Volley {
    gun: GunHandle,
    weapon: WeaponId,
    time: f64,
    position: Vec3,
    direction: Vec3,
    /// Its latest contact at the very moment of firing, which a hitscan shot has.
    last_contact: Option<InstantContact>,
}

#[derive(Clone, Copy)]
struct InstantContact {
    projectile_serial: u64,
    point: Vec3,
}

/// Where a gun appears to fire from.
#[derive(Default)]
struct Muzzle {
    position: Vec3,
    blend_distance: f32,
    recent: Vec<MuzzleOffset>,
}

/// How far the visual muzzle was from the true one when a volley was fired.
struct MuzzleOffset {
    time: f64,
    true_position: Vec3,
    offset: Vec3,
}

impl Muzzle {
    /// Returns where to draw a shot that was fired at `fired_at` and is now at `position`.
    fn blend(&self, position: Vec3, fired_at: f64) -> Option<Vec3> {
        let time_error = |volley: &MuzzleOffset| (volley.time - fired_at).abs();
        let volley = self
            .recent
            .iter()
            .min_by(|a, b| time_error(a).total_cmp(&time_error(b)))?;
        let flown = position.distance(volley.true_position);
        let weight = if flown < self.blend_distance {
            1.0 - flown / self.blend_distance
        } else {
            0.0
        };
        Some(position + volley.offset * weight)
    }
}

#[derive(Default)]
pub(crate) struct Tracers {
    pub lines: Vec<Line>,
    muzzles: HashMap<GunHandle, Muzzle>,
    /// The volleys since the last fill.
    volleys: Vec<Volley>,
    fading: Vec<Tracer>,
    /// Events up to this tick have been seen, and are skipped if a rollback repeats them.
    last_tick: Option<u64>,
}

impl Tracers {
    pub fn has_muzzles(&self) -> bool {
        !self.muzzles.is_empty()
    }

    pub fn muzzle_position(&self, gun: GunHandle) -> Option<Vec3> {
        self.muzzles.get(&gun).map(|muzzle| muzzle.position)
    }

    pub fn set_muzzle(&mut self, gun: GunHandle, position: Vec3, blend_distance: f32) {
        let muzzle = self.muzzles.entry(gun).or_default();
        muzzle.position = position;
        muzzle.blend_distance = blend_distance;
    }

    pub fn remove_muzzle(&mut self, gun: GunHandle) {
        self.muzzles.remove(&gun);
    }

    pub fn read_event<const N: usize>(&mut self, event: &Event<N>) {
        if self.last_tick.is_some_and(|last| event.tick <= last) {
            return;
        }
        match event.kind {
            EventKind::Volley {
                gun,
                weapon,
                position,
                direction,
                ..
            } => self.add_volley(Volley {
                gun,
                weapon,
                time: event.time,
                position: position.to_vec3(),
                direction: direction.to_vec3(),
                last_contact: None,
            }),
            EventKind::Hit {
                projectile,
                contact,
                ..
            }
            | EventKind::Bounced {
                projectile,
                contact,
                ..
            } => self.trace_contact(projectile, contact.point.to_vec3(), event.time),
            _ => {}
        }
    }

    fn add_volley(&mut self, volley: Volley) {
        if let Some(muzzle) = self.muzzles.get_mut(&volley.gun) {
            muzzle.recent.push(MuzzleOffset {
                time: volley.time,
                true_position: volley.position,
                offset: muzzle.position - volley.position,
            });
        }
        self.volleys.push(volley);
    }

    /// Adds a tracer to a contact, if the projectile was fired at that same moment.
    fn trace_contact(&mut self, projectile: ProjectileRef, point: Vec3, time: f64) {
        let Some(gun) = projectile.gun else { return };
        let visual_muzzle = self.muzzle_position(gun);
        let newest_first = self.volleys.iter_mut().rev();
        let mut just_fired = newest_first.take_while(|volley| volley.time == time);
        let Some(volley) = just_fired.find(|volley| volley.gun == gun) else {
            return;
        };
        // A shot that has pierced or bounced carries on from its last contact.
        let from = match volley.last_contact {
            Some(last) if last.projectile_serial == projectile.serial => last.point,
            _ => visual_muzzle.unwrap_or(volley.position),
        };
        volley.last_contact = Some(InstantContact {
            projectile_serial: projectile.serial,
            point,
        });
        self.fading.push(Tracer {
            weapon: volley.weapon,
            time,
            from,
            to: point,
        });
    }

    pub fn finish_step(&mut self, tick: u64) {
        self.last_tick = self.last_tick.max(Some(tick));
    }

    /// Makes this frame's lines, and shifts the shots in `data` that left a visual muzzle.
    pub fn fill<const N: usize>(
        &mut self,
        world: &enfilade::World<N>,
        fraction: f32,
        data: &mut DrawData<N>,
    ) {
        let now = world.time() - f64::from(1.0 - fraction) / world.settings().tick_rate;
        // If the world has been rewound for good, its next ticks are new again.
        self.last_tick = self.last_tick.min(Some(world.tick()));
        self.trace_misses(world);
        self.lines.clear();
        self.add_tracer_lines(now);
        self.add_beam_lines(world);

        self.muzzles.retain(|&gun, _| world.gun(gun).is_ok());
        for muzzle in self.muzzles.values_mut() {
            let is_recent = |volley: &MuzzleOffset| (now - volley.time).abs() < MAX_BLEND_TIME;
            muzzle.recent.retain(is_recent);
        }
        self.blend_shots(world, now, data);
    }

    /// Adds a tracer of full range for each hitscan volley that hit nothing.
    fn trace_misses<const N: usize>(&mut self, world: &enfilade::World<N>) {
        for volley in self.volleys.drain(..) {
            if volley.last_contact.is_some() {
                continue;
            }
            let is_hitscan = matches!(world.ballistics(volley.weapon), Ok(None));
            if is_hitscan
                && let Ok(stats) = world.weapon_stats(volley.weapon)
                && stats.reach.is_finite()
            {
                let muzzle = self.muzzles.get(&volley.gun);
                self.fading.push(Tracer {
                    weapon: volley.weapon,
                    time: volley.time,
                    from: muzzle.map_or(volley.position, |muzzle| muzzle.position),
                    to: volley.position + volley.direction * stats.reach,
                });
            }
        }
    }

    fn add_tracer_lines(&mut self, now: f64) {
        self.fading
            .retain(|tracer| (now - tracer.time).abs() < FADE_TIME);
        for tracer in &self.fading {
            let opacity = (1.0 - (now - tracer.time) / FADE_TIME).min(1.0) as f32;
            self.lines.push(Line {
                weapon: tracer.weapon,
                from: tracer.from,
                to: tracer.to,
                kind: LineKind::Tracer { opacity },
            });
        }
    }

    fn add_beam_lines<const N: usize>(&mut self, world: &enfilade::World<N>) {
        for handle in world.guns() {
            if let Ok(gun) = world.gun(handle)
                && let Some([from, to]) = gun.beam
            {
                self.lines.push(Line {
                    weapon: gun.weapon,
                    from: self.muzzle_position(handle).unwrap_or(from.to_vec3()),
                    to: to.to_vec3(),
                    kind: LineKind::Beam,
                });
            }
        }
    }

    fn blend_shots<const N: usize>(
        &self,
        world: &enfilade::World<N>,
        now: f64,
        data: &mut DrawData<N>,
    ) {
        if self.muzzles.values().all(|muzzle| muzzle.recent.is_empty()) {
            return;
        }
        for (instance, detail) in data.instances.iter_mut().zip(&data.details) {
            let age = f64::from(detail.age);
            if age < MAX_BLEND_TIME
                && let Ok(projectile) = world.projectile(detail.handle)
                && let Some(gun) = projectile.identity.gun
                && let Some(muzzle) = self.muzzles.get(&gun)
                && let Some(position) = muzzle.blend(instance.position().to_vec3(), now - age)
            {
                set_position(instance, position);
            }
        }
    }
}

/// An instance is laid out as four vectors, of which the first is its position.
fn set_position<const N: usize>(instance: &mut Instance<N>, position: Vec3) {
    let vectors: &mut [Vector<N>; 4] = bytemuck::cast_mut(instance);
    vectors[0] = Vector::from_vec3(position);
}
