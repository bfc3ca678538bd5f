//! Starts and stops the effects that definitions name.

use serde::{Deserialize, Serialize};

use super::queue::Rank;
use crate::handle::reusing_clone;
use crate::projectile::Kind;
use crate::time::Time;
use crate::{Effect, EffectStage, EventKind, ProjectileHandle, ProjectileRef, Vector, World};

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Showings<const N: usize> {
    /// Muzzle and hit effects, each with the time to stop it.
    running: Vec<(Time, Effect<N>)>,
    /// Projectiles whose flight effects start if they outlive the tick.
    expected: Vec<ProjectileHandle>,
    started: u64,
}
reusing_clone!([const N: usize] Showings<N> { running, expected, started });

impl<const N: usize> Showings<N> {
    pub(super) fn expect_flight(&mut self, projectile: ProjectileHandle) {
        self.expected.push(projectile);
    }
}

impl<const N: usize> World<N> {
    /// Starts a kind's muzzle or hit effect, if it has one.
    #[inline]
    pub(crate) fn show(
        &mut self,
        kind: &Kind<N>,
        stage: EffectStage,
        projectile: ProjectileRef,
        position: Vector<N>,
        normal: Vector<N>,
    ) {
        let effects = &kind.def.effects;
        let (name, seconds) = if stage == EffectStage::Muzzle {
            (effects.muzzle, effects.muzzle_time)
        } else {
            (effects.hit, effects.hit_time)
        };
        let Some(name) = name else { return };
        // Odd, as a flight effect's id is twice its projectile's serial.
        let effect = Effect {
            id: 2 * self.showings.started + 1,
            name,
            stage,
            projectile,
            position,
            normal,
        };
        self.showings.started += 1;
        self.showings
            .running
            .push((self.timing.now + Time::from_seconds(seconds), effect));
        self.emit(EventKind::EffectStarted(effect));
        if self.scratch.is_stepping {
            self.schedule_stop(self.showings.running.len() - 1);
        }
    }

    fn schedule_stop(&mut self, index: usize) {
        let (time, Effect { id, .. }) = self.showings.running[index];
        if time <= self.timing.tick.end {
            self.scratch
                .queue
                .schedule(time, Rank::StopEffect, id, index as u32);
        }
    }

    pub(super) fn schedule_effects(&mut self) {
        (0..self.showings.running.len()).for_each(|index| self.schedule_stop(index));
    }

    pub(super) fn stop_effect(&mut self, index: u32) {
        self.emit(EventKind::EffectStopped(
            self.showings.running[index as usize].1,
        ));
    }

    pub(super) fn settle_effects(&mut self) {
        self.showings
            .running
            .retain(|&(time, _)| time > self.timing.tick.end);
        for index in 0..self.showings.expected.len() {
            if let Ok(slot) = self.pool.find(self.showings.expected[index])
                && !self.pool.extra(slot).showing
                && let Some(effect) = self.flight_effect(slot)
            {
                self.pool.extra_mut(slot).showing = true;
                self.emit(EventKind::EffectStarted(effect));
            }
        }
        self.showings.expected.clear();
    }

    pub(crate) fn stop_flight_effect(&mut self, slot: u32) {
        if let Some(effect) = self.flight_effect(slot) {
            self.emit(EventKind::EffectStopped(effect));
        }
    }

    fn flight_effect(&self, slot: u32) -> Option<Effect<N>> {
        let name = self
            .catalog
            .kind(self.pool.group(slot).kind)
            .def
            .effects
            .flight?;
        let (projectile, motion, stage) = (
            self.identify(slot),
            self.pool.motion(slot),
            EffectStage::Flight,
        );
        Some(Effect {
            id: 2 * projectile.serial,
            name,
            stage,
            projectile,
            position: motion.position,
            normal: motion.heading,
        })
    }
}
