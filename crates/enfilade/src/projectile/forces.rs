//! Force fields, which push physical projectiles.

mod index;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::index::FieldIndex;
use super::ProjectileSystem;
use crate::check::Checked;
use crate::defs::{Force, ForceField, Sample};
use crate::error::Error;
use crate::flight::{FlightMode, Motion};
use crate::geometry::Bounds;
use crate::handle::{ForceHandle, Handle};
use crate::limits;
use crate::math::{Real, Vector};
use crate::store::{Slots, reusing_clone};
use crate::tag::Tag;
use crate::time::{Span, Time};

/// No field cuts flight into steps of fewer seconds than this. One that is crossed faster still
/// gives its whole impulse.
const SHORTEST_STEP: f32 = 1e-3;
/// The shortest step is longer if what is left of a tick would hold more than this many.
const MOST_STEPS: f32 = 64.0;
/// Near its edge, a field changes a projectile's velocity by at most this fraction in one step.
const BEND: f32 = 0.1;
/// A radial field changes from place to place, so it takes this many steps to go its radius.
const STEPS_PER_RADIUS: f32 = 8.0;

#[derive(Default)]
pub(crate) struct ForceFields<const N: usize> {
    /// Only this file may change them, as the index must follow.
    pub fields: Slots<ForceHandle, Arc<Force<N>>>,
    index: FieldIndex<N>,
    /// The code that the game has registered, by name.
    pub custom: Arc<BTreeMap<Tag, Arc<dyn ForceField<N>>>>,
}
reusing_clone!([const N: usize] ForceFields<N> { fields, index, custom });

impl<const N: usize> ForceFields<N> {
    /// From stored fields. `None` if one is out of range.
    pub fn from_slots(fields: Slots<ForceHandle, Arc<Force<N>>>) -> Option<Self> {
        let mut forces = Self::default();
        for (handle, force) in fields.iter() {
            force.faults().first().ok()?;
            forces.index.insert(handle.slot() as u32, force);
        }
        Some(Self { fields, ..forces })
    }

    /// For a force that has been checked.
    pub fn add(&mut self, force: Force<N>) -> ForceHandle {
        let force = Arc::new(force);
        let handle = self.fields.insert(force.clone());
        self.index.insert(handle.slot() as u32, &force);
        handle
    }

    pub fn remove(&mut self, handle: ForceHandle) -> Checked {
        self.fields.remove(handle)?;
        self.index.remove(handle.slot() as u32);
        Ok(())
    }

    /// The fields that may act on a straight move, in the order of their slots.
    #[inline]
    fn along(
        &self,
        from: Vector<N>,
        travel: Vector<N>,
        uses_caches: bool,
    ) -> impl Iterator<Item = &Force<N>> {
        let slots = self.index.along(from, travel, uses_caches);
        slots.filter_map(|slot| Some(self.fields.at(slot as usize)?.1.as_ref()))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub fn check_registered(&self, force: &Force<N>) -> Checked {
        match *force {
            Force::Custom { name, .. } if !self.custom.contains_key(&name) => {
                Err(Error::unregistered("custom.name", name))
            }
            _ => Ok(()),
        }
    }

    /// The mean force on a projectile that is sampled in the middle of a straight `travel`.
    fn total(&self, sample: &Sample<N>, travel: Vector<N>, uses_caches: bool) -> Vector<N> {
        let custom = |name: Tag| self.custom.get(&name).map(Arc::as_ref);
        let start = sample.position - travel * 0.5;
        let mut total = Vector::ZERO;
        for force in self.along(start, travel, uses_caches) {
            let Some(region) = Region::of(force) else {
                total += force.at(sample, custom);
                continue;
            };
            let Some([enter, exit]) = region.crossing(start, travel) else {
                continue;
            };
            let [enter, exit] = [enter.max(0.0), exit.min(1.0)];
            if enter < exit {
                let within = Sample {
                    position: start + travel * ((enter + exit) / 2.0),
                    ..*sample
                };
                total += force.at(&within, custom) * (exit - enter);
            }
        }
        total
    }

    /// For how many of the next `seconds` one steady force will do for a projectile.
    pub(super) fn steady_for(
        &self,
        motion: &Motion<N>,
        mass: f32,
        seconds: f32,
        uses_caches: bool,
    ) -> f32 {
        let shortest = SHORTEST_STEP.max(seconds / MOST_STEPS);
        let velocity = motion.velocity();
        let speed = motion.speed.abs();
        let mut steady = seconds;
        let nearby = self.along(motion.position, velocity * seconds, uses_caches);
        for region in nearby.filter_map(Region::of) {
            let Some([enter, exit]) = region.crossing(motion.position, velocity) else {
                continue;
            };
            if enter > shortest {
                steady = steady.min(enter);
            } else if exit > 0.0 {
                // Near the edge, the field may turn it back out before a straight line would.
                let acceleration = region.strength / mass;
                let to_bend = BEND * speed / acceleration;
                let depth = region.depth(motion.position);
                let to_edge =
                    2.0 * depth / (speed + (speed * speed + 2.0 * acceleration * depth).sqrt());
                steady = steady.min(exit).min(to_bend.max(to_edge));
                if let Shape::Ball { radius, .. } = region.shape {
                    steady = steady.min(radius / (STEPS_PER_RADIUS * speed));
                }
            }
        }
        // What would be left must be worth a step too.
        if steady + shortest < seconds {
            steady.max(shortest)
        } else {
            seconds
        }
    }
}

/// Where a field acts, if that is not everywhere.
struct Region<const N: usize> {
    shape: Shape<N>,
    /// No less than the greatest force in it.
    strength: f32,
}

enum Shape<const N: usize> {
    Box(Bounds<N>),
    Ball { centre: Vector<N>, radius: f32 },
}

impl<const N: usize> Region<N> {
    #[inline]
    fn of(force: &Force<N>) -> Option<Self> {
        match *force {
            Force::Uniform { force, bounds } => Some(Self {
                shape: Shape::Box(bounds?),
                strength: force.length(),
            }),
            Force::Radial {
                position: centre,
                radius,
                push,
                swirl,
                ..
            } => Some(Self {
                shape: Shape::Ball { centre, radius },
                strength: push.abs() + swirl.abs(),
            }),
            Force::Custom { .. } => None,
        }
    }

    /// The multiples of `step` between which a line is inside. They may be negative or infinite.
    fn crossing(&self, from: Vector<N>, step: Vector<N>) -> Option<[f32; 2]> {
        let from = from.to_f64();
        let step = step.to_f64();
        let mut enter = f64::NEG_INFINITY;
        let mut exit = f64::INFINITY;
        match self.shape {
            Shape::Box(bounds) => {
                for axis in 0..N {
                    let low = f64::from(bounds.min[axis]) - from[axis];
                    let high = f64::from(bounds.max[axis]) - from[axis];
                    if step[axis] != 0.0 {
                        let [a, b] = [low / step[axis], high / step[axis]];
                        enter = enter.max(a.min(b));
                        exit = exit.min(a.max(b));
                    } else if low > 0.0 || high < 0.0 {
                        return None;
                    }
                }
            }
            Shape::Ball { centre, radius } => {
                let to_centre = centre.to_f64() - from;
                let length_squared = step.length_squared();
                let nearest = if length_squared > 0.0 {
                    to_centre.dot(step) / length_squared
                } else {
                    0.0
                };
                let miss_squared = (to_centre - step * nearest).length_squared();
                let half_chord_squared = f64::from(radius) * f64::from(radius) - miss_squared;
                if half_chord_squared <= 0.0 {
                    return None;
                }
                let half = (half_chord_squared / length_squared).sqrt();
                enter = nearest - half;
                exit = nearest + half;
            }
        }
        (enter < exit).then_some([enter, exit].map(|it| (it as f32).flush_to_zero()))
    }

    /// How far inside a point is, or 0.
    fn depth(&self, point: Vector<N>) -> f32 {
        let depth = match self.shape {
            Shape::Box(bounds) => {
                let depths = (point - bounds.min).min(bounds.max - point);
                depths.0.into_iter().fold(f32::INFINITY, f32::min)
            }
            Shape::Ball { centre, radius } => radius - point.distance(centre),
        };
        depth.max(0.0)
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Gives each physical projectile its push for the tick that is starting.
    pub fn sample_forces(&mut self) {
        self.for_each_in_groups(
            |kind, group| kind.def.physical.is_some() && group.mode != FlightMode::WholeFrames,
            |system, slot| {
                let timing = system.cx.timing;
                let tick = timing.tick_on(system.projectiles.group(slot).clock);
                let seconds = tick.length().seconds() as f32;
                system.sample_force(slot, timing.tick, system.now_for(slot), seconds);
            },
        );
    }

    /// Gives a projectile its push for the rest of a tick, which is `seconds` from `now` on its
    /// clock.
    pub(super) fn push_by_fields(&mut self, slot: u32, span: Span, now: Time, seconds: f32) {
        if !self.projectiles.forces.is_empty()
            && self.kind_of(slot).def.physical.is_some()
            && self.projectiles.group(slot).mode != FlightMode::WholeFrames
        {
            self.sample_force(slot, span, now, seconds);
        }
    }

    fn sample_force(&mut self, slot: u32, span: Span, now: Time, seconds: f32) {
        const STRONGEST: f32 = limits::MAGNITUDE as f32;
        let kind = self.kind_of(slot);
        if self.projectiles.group(slot).mode == FlightMode::Coasting {
            if self.projectiles.forces.is_empty() {
                return;
            }
            self.restart_path(slot, now);
            self.set_mode(slot, FlightMode::Steered);
        }
        let group = self.projectiles.group(slot);
        let motion = self.motion(slot, now);
        let mut steering = self.projectiles.steering(slot);
        let forces = &self.projectiles.forces;
        let mass = kind.def.physical.unwrap_or_default().mass;
        let uses_caches = self.cx.options.uses_caches;
        let steady = forces.steady_for(&motion, mass, seconds, uses_caches);
        let is_cut = steady < seconds;
        let middle = if is_cut { 0.5 * steady / seconds } else { 0.5 };

        let travel = motion.velocity() * steady;
        let acceleration = steering.push + group.dynamics(self.cx).gravity;
        let sample = Sample {
            projectile: kind.id,
            position: motion.position + travel * 0.5,
            velocity: motion.velocity() + acceleration * (steady / 2.0),
            mass,
            time: span.at(middle.into()).seconds(),
        };
        let push = forces.total(&sample, travel, uses_caches) / mass;
        steering.push = push.map(|value| value.clamp(-STRONGEST, STRONGEST));
        self.projectiles.pool.set_steering(slot, &steering);
        if is_cut {
            self.wake(slot);
        }
    }
}
