//! Lines from muzzles: beams, the tracers of hitscan shots, and shots that seem to start at a visual muzzle.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use enfilade::{DrawData, Event, EventKind, GunHandle, Vector, WeaponId};

use crate::VectorExt;

/// The seconds over which a hitscan shot's tracer fades.
const FADE: f64 = 0.15;
/// The most seconds for which a shot is drawn off its true path.
const BLEND: f64 = 2.0;

pub(crate) struct Line {
    pub weapon: WeaponId,
    pub ends: [Vec3; 2],
    /// `None` for a beam, and for a tracer its opacity.
    pub fading: Option<f32>,
}

#[derive(Clone, Copy)]
struct Volley {
    gun: GunHandle,
    weapon: WeaponId,
    time: f64,
    position: Vec3,
    direction: Vec3,
    /// Its last hit at the moment of firing: the projectile's serial, and the point.
    reached: Option<(u64, Vec3)>,
}

struct Muzzle {
    position: Vec3,
    blend_distance: f32,
    /// Its gun's recent volleys, each with the way from the true muzzle to this as it was then.
    volleys: Vec<(Volley, Vec3)>,
}

#[derive(Default)]
pub(crate) struct Tracers {
    pub lines: Vec<Line>,
    muzzles: HashMap<GunHandle, Muzzle>,
    /// Since the last fill.
    volleys: Vec<Volley>,
    /// Each with its moment.
    traces: Vec<(f64, WeaponId, [Vec3; 2])>,
    last_tick: Option<u64>,
}

impl Tracers {
    pub fn has_muzzles(&self) -> bool {
        !self.muzzles.is_empty()
    }

    pub fn muzzle(&self, gun: GunHandle) -> Option<Vec3> {
        self.muzzles.get(&gun).map(|muzzle| muzzle.position)
    }

    pub fn set_muzzle(&mut self, gun: GunHandle, muzzle: Option<(Vec3, f32)>) {
        let volleys = self
            .muzzles
            .remove(&gun)
            .map(|old| old.volleys)
            .unwrap_or_default();
        self.muzzles
            .extend(muzzle.map(|(position, blend_distance)| {
                (
                    gun,
                    Muzzle {
                        position,
                        blend_distance,
                        volleys,
                    },
                )
            }));
    }

    pub fn note<const N: usize>(&mut self, event: &Event<N>) {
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
            } => {
                let (position, direction) = (position.to_vec3(), direction.to_vec3());
                let volley = Volley {
                    gun,
                    weapon,
                    time: event.time,
                    position,
                    direction,
                    reached: None,
                };
                self.volleys.push(volley);
                if let Some(muzzle) = self.muzzles.get_mut(&gun) {
                    muzzle.volleys.push((volley, muzzle.position - position));
                }
            }
            EventKind::Hit {
                projectile,
                contact,
                ..
            }
            | EventKind::Bounced {
                projectile,
                contact,
                ..
            } => {
                let muzzle = projectile.gun.and_then(|gun| self.muzzle(gun));
                let mut just_fired = self
                    .volleys
                    .iter_mut()
                    .rev()
                    .take_while(|volley| volley.time == event.time);
                if let Some(volley) = just_fired.find(|volley| Some(volley.gun) == projectile.gun) {
                    let from = match volley
                        .reached
                        .replace((projectile.serial, contact.point.to_vec3()))
                    {
                        Some((serial, last)) if serial == projectile.serial => last,
                        _ => muzzle.unwrap_or(volley.position),
                    };
                    self.traces
                        .push((event.time, volley.weapon, [from, contact.point.to_vec3()]));
                }
            }
            _ => {}
        }
    }

    pub fn finish_step(&mut self, tick: Option<u64>) {
        self.last_tick = self.last_tick.max(tick);
    }

    pub fn fill<const N: usize>(
        &mut self,
        world: &enfilade::World<N>,
        share: f32,
        data: &mut DrawData<N>,
    ) {
        let now = world.time() - f64::from(1.0 - share) / world.settings().tick_rate;
        self.last_tick = self.last_tick.min(Some(world.tick()));
        self.trace_misses(world);
        self.traces.retain(|&(time, ..)| (now - time).abs() < FADE);
        self.lines.clear();
        self.lines
            .extend(self.traces.iter().map(|&(time, weapon, ends)| Line {
                weapon,
                ends,
                fading: Some((1.0 - (now - time) / FADE).min(1.0) as f32),
            }));
        for (handle, gun) in world
            .guns()
            .filter_map(|handle| Some((handle, world.gun(handle).ok()?)))
        {
            if let Some([from, to]) = gun.beam {
                let ends = [self.muzzle(handle).unwrap_or(from.to_vec3()), to.to_vec3()];
                self.lines.push(Line {
                    weapon: gun.weapon,
                    ends,
                    fading: None,
                });
            }
        }
        self.muzzles.retain(|&gun, muzzle| {
            muzzle
                .volleys
                .retain(|(volley, _)| (now - volley.time).abs() < BLEND);
            world.gun(gun).is_ok()
        });
        self.blend_shots(world, now, data);
    }

    fn trace_misses<const N: usize>(&mut self, world: &enfilade::World<N>) {
        for volley in self
            .volleys
            .drain(..)
            .filter(|volley| volley.reached.is_none())
        {
            if let Ok(None) = world.ballistics(volley.weapon)
                && let Ok(stats) = world.weapon_stats(volley.weapon)
                && stats.reach.is_finite()
            {
                let from = self
                    .muzzles
                    .get(&volley.gun)
                    .map_or(volley.position, |muzzle| muzzle.position);
                let to = volley.position + volley.direction * stats.reach;
                self.traces.push((volley.time, volley.weapon, [from, to]));
            }
        }
    }

    fn blend_shots<const N: usize>(
        &self,
        world: &enfilade::World<N>,
        now: f64,
        data: &mut DrawData<N>,
    ) {
        if self
            .muzzles
            .values()
            .all(|muzzle| muzzle.volleys.is_empty())
        {
            return;
        }
        for (instance, detail) in data.instances.iter_mut().zip(&data.details) {
            let born = now - f64::from(detail.age);
            if f64::from(detail.age) < BLEND
                && let Some(gun) = world
                    .projectile(detail.handle)
                    .ok()
                    .and_then(|shot| shot.identity.gun)
                && let Some(muzzle) = self.muzzles.get(&gun)
                && let Some(&(volley, offset)) = muzzle
                    .volleys
                    .iter()
                    .min_by(|a, b| (a.0.time - born).abs().total_cmp(&(b.0.time - born).abs()))
            {
                let position = instance.position().to_vec3();
                let flown = position.distance(volley.position);
                let left = if flown < muzzle.blend_distance {
                    1.0 - flown / muzzle.blend_distance
                } else {
                    0.0
                };
                bytemuck::cast_mut::<_, [Vector<N>; 4]>(instance)[0] =
                    Vector::from_vec3(position + offset * left);
            }
        }
    }
}
