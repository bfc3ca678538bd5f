//! The distance that a projectile has flown, by which its damage falls off.
//!
//! It is counted up to each bend in the path, so a straight flight costs nothing.

use super::{ProjectileSystem, ShotData};
use crate::defs::Kind;
use crate::flight::{FlightMode, Motion};
use crate::math::Vector;
use crate::time::Time;

impl<const N: usize> ShotData<N> {
    /// The distance that it has flown by the time that it is at a point of its present segment.
    #[inline]
    pub fn distance_at(&self, position: Vector<N>) -> f32 {
        self.distance + position.distance(self.last_bend)
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Counts the distance up to where a projectile is at a moment on its clock.
    #[inline]
    pub(super) fn count_distance(&mut self, slot: u32, kind: &Kind<N>, time: Time) {
        self.count_distance_to(slot, kind, |system| system.motion(slot, time));
    }

    #[inline]
    pub(super) fn count_distance_to(
        &mut self,
        slot: u32,
        kind: &Kind<N>,
        motion: impl FnOnce(&Self) -> Motion<N>,
    ) {
        if self.needs_distance(slot, kind) {
            let position = motion(self).position + Vector::ZERO;
            // Its record may be shared, so that is left alone if nothing would change.
            if position != self.projectiles.data(slot).last_bend {
                let data = self.projectiles.data_mut(slot);
                data.distance = data.distance_at(position);
                data.last_bend = position;
            }
        }
    }

    /// To be called before a projectile is turned, or put at `position`, outside its own flight.
    pub(super) fn note_jump(&mut self, slot: u32, position: Vector<N>) {
        let kind = self.kind_of(slot);
        self.count_distance(slot, kind, self.now_for(slot));
        if self.needs_distance(slot, kind) {
            self.projectiles.data_mut(slot).last_bend = position + Vector::ZERO;
        }
    }

    /// A path that curves has a bend at the start of each tick.
    pub(super) fn count_curved_distances(&mut self) {
        let cx = self.cx;
        if !cx.catalog.has_falloff {
            return;
        }
        self.for_each_in_groups(
            |_, group| group.mode == FlightMode::Attached || !group.dynamics(cx).is_steady(),
            |system, slot| system.count_distance(slot, system.kind_of(slot), system.now_for(slot)),
        );
    }

    /// A script may yet turn its projectile into a kind whose damage falls off.
    #[inline]
    fn needs_distance(&self, slot: u32, kind: &Kind<N>) -> bool {
        self.cx.catalog.has_falloff
            && (kind.def.falloff.is_some() || self.projectiles.data(slot).script.is_some())
    }
}
