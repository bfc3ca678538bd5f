//! Force fields, which push physical projectiles.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::ProjectileSystem;
use crate::check::Checked;
use crate::defs::{Force, ForceField, Sample};
use crate::error::Error;
use crate::flight::FlightMode;
use crate::handle::ForceHandle;
use crate::limits;
use crate::math::Vector;
use crate::store::{Slots, reusing_clone};
use crate::tag::Tag;

#[derive(Default)]
pub(crate) struct ForceFields<const N: usize> {
    pub fields: Slots<ForceHandle, Arc<Force<N>>>,
    /// The code that the game has registered, by name.
    pub custom: Arc<BTreeMap<Tag, Arc<dyn ForceField<N>>>>,
}
reusing_clone!([const N: usize] ForceFields<N> { fields, custom });

impl<const N: usize> ForceFields<N> {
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

    fn total(&self, sample: &Sample<N>) -> Vector<N> {
        let custom = |name: Tag| self.custom.get(&name).map(Arc::as_ref);
        let mut total = Vector::ZERO;
        for (_, force) in self.fields.iter() {
            total += force.at(sample, custom);
        }
        total
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Gives each physical projectile the push that it will have halfway through the tick.
    pub fn sample_forces(&mut self) {
        self.for_each_in_groups(
            |kind, group| kind.def.physical.is_some() && group.mode != FlightMode::WholeFrames,
            Self::sample_force,
        );
    }

    fn sample_force(&mut self, slot: u32) {
        const STRONGEST: f32 = limits::MAGNITUDE as f32;
        let kind = self.kind_of(slot);
        let group = self.projectiles.group(slot);
        let motion = self.projectiles.motion(slot);
        let mut steering = self.projectiles.steering(slot);
        let half_tick = (self.cx.timing.tick_on(group.clock).length().seconds() / 2.0) as f32;
        let acceleration = steering.push + group.dynamics(self.cx).gravity;
        let sample = Sample {
            projectile: kind.id,
            position: motion.position + motion.velocity() * half_tick,
            velocity: motion.velocity() + acceleration * half_tick,
            mass: kind.def.physical.unwrap_or_default().mass,
            time: self.cx.timing.tick.at(0.5).seconds(),
        };
        let push = self.projectiles.forces.total(&sample) / sample.mass;
        steering.push = push.map(|value| value.clamp(-STRONGEST, STRONGEST));
        self.projectiles.pool.set_steering(slot, &steering);
    }
}
