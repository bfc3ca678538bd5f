//! Does something to every projectile in an area, or from an emitter: cancelling and reflecting.

use serde::Serialize;

use super::{ProjectileSystem, Projectiles, ScriptChange};
use crate::collision::Area;
use crate::defs::Wave;
use crate::event::EventKind;
use crate::flight::{Motion, Steering};
use crate::handle::{BodyHandle, EmitterHandle};
use crate::math::Vector;
use crate::tag::Tag;
use crate::time::Time;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct RunningWave<const N: usize> {
    pub start: Time,
    pub wave: Wave<N>,
}

impl<const N: usize> RunningWave<N> {
    /// It is negative before the wave starts, and may be past the wave's greatest radius.
    fn radius_at(&self, time: Time) -> f32 {
        ((time - self.start).seconds() * f64::from(self.wave.speed)) as f32
    }
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Visits, in launch order, the projectiles in an area that are neither immune nor of the team
    /// `sparing`.
    pub fn for_each_in_area(
        &mut self,
        area: &Area<N>,
        sparing: Option<Tag>,
        visit: impl FnMut(&mut Self, u32),
    ) {
        self.select_in_area(area, sparing);
        self.visit_selection(visit);
    }

    fn select_in_area(&mut self, area: &Area<N>, sparing: Option<Tag>) {
        let mut selection = std::mem::take(&mut self.projectiles.selection);
        let pool = &self.projectiles.pool;
        debug_assert!(selection.is_empty(), "passes do not nest");
        self.projectiles.visit_overlaps(self.cx, area, &mut |slot| {
            let is_immune = self.cx.catalog.kind(pool.group(slot).kind).def.immune;
            let is_spared = sparing.is_some() && pool.slots.data(slot).source.team == sparing;
            if !is_immune && !is_spared {
                selection.push(slot);
            }
        });
        selection.sort_unstable_by_key(|&slot| pool.slots.serial(slot));
        self.projectiles.selection = selection;
    }

    /// Gives the number that were cancelled.
    pub fn cancel_in_area(&mut self, area: &Area<N>, sparing: Option<Tag>) -> usize {
        let before = self.projectiles.count();
        self.for_each_in_area(area, sparing, Self::cancel);
        before - self.projectiles.count()
    }

    /// Cancels an emitter's bullets and theirs, immune or not.
    pub fn cancel_from_emitter(&mut self, emitter: EmitterHandle) {
        let Projectiles {
            pool,
            finder,
            selection,
            ..
        } = &mut *self.projectiles;
        finder.find_from(pool, emitter, selection);
        self.visit_selection(Self::cancel);
    }

    fn cancel(&mut self, slot: u32) {
        let position = self.motion_now(slot).position;
        self.emit(EventKind::Cancelled {
            projectile: self.identify(slot),
            position,
        });
        self.remove(slot);
    }

    /// Cancels what each wave has reached, and drops the waves that are over.
    pub(super) fn spread_waves(&mut self) {
        let now = self.cx.timing.now;
        for index in 0..self.projectiles.waves.len() {
            let running = self.projectiles.waves[index];
            let radius = running.radius_at(now);
            if radius >= 0.0 {
                let area = Area::ball(running.wave.position, radius.min(running.wave.radius));
                self.cancel_in_area(&area, running.wave.sparing);
            }
        }
        self.projectiles
            .waves
            .retain(|running| running.radius_at(now) < running.wave.radius);
    }

    /// Makes the projectiles in an area a body's own, and gives their number.
    pub fn reflect_in_area(&mut self, area: &Area<N>, by: BodyHandle, team: Option<Tag>) -> usize {
        let mut count = 0;
        self.for_each_in_area(area, team, |system, slot| {
            if system.projectiles.data(slot).source.owner != Some(by) {
                system.reflect(slot, by, team);
                count += 1;
            }
        });
        count
    }

    /// Sends a projectile at its former owner, or else back the way it came. It loses its script
    /// and its past.
    fn reflect(&mut self, slot: u32, by: BodyHandle, team: Option<Tag>) {
        let motion = self.motion_now(slot);
        let former_owner = self.projectiles.data(slot).source.owner;
        let target = former_owner.filter(|&owner| self.collision.bodies.is_alive(owner));
        let back = -motion.velocity().unit_or(motion.heading);
        let heading = match target {
            Some(target) => (self.queries().aim_point(target) - motion.position).unit_or(back),
            None => back,
        };
        self.note_jump(slot, motion.position);
        let now = self.now_for(slot);
        self.set_motion(
            slot,
            &Motion {
                heading,
                speed: motion.speed.abs(),
                ..motion
            },
            now,
        );
        self.release(slot);

        let data = self.projectiles.data_mut(slot);
        data.source.owner = Some(by);
        data.source.gun = None;
        data.source.emitter = None;
        data.target = target;
        if let Some(script) = self.projectiles.take_script(slot) {
            self.projectiles
                .script_changes
                .push(ScriptChange::Stop(script));
        }
        self.projectiles.cold_mut(slot).hit_list.clear();

        let steering = Steering {
            push: Vector::ZERO,
            ..self.projectiles.steering(slot)
        };
        self.projectiles.pool.set_steering(slot, &steering);
        self.set_rates(slot, Some(0.0), Some(0.0));
        self.set_team(slot, team);
    }
}
