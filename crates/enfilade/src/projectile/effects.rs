//! Starts and stops the effects that definitions name.

use serde::Serialize;

use super::ProjectileSystem;
use crate::defs::Kind;
use crate::event::{Effect, EffectStage, EventKind, ProjectileRef};
use crate::handle::ProjectileHandle;
use crate::math::Vector;
use crate::store::reusing_clone;
use crate::tick::{Item, Rank};
use crate::time::Time;

#[derive(Debug, Default, Serialize)]
pub(crate) struct RunningEffects<const N: usize> {
    /// The muzzle and hit effects that have yet to stop.
    pub running: Vec<RunningEffect<N>>,
    /// The projectiles whose flight effects start if they outlive the tick.
    pub awaiting_flight: Vec<ProjectileHandle>,
    /// The number of muzzle and hit effects that have ever started.
    pub started: u64,
}
reusing_clone!([const N: usize] RunningEffects<N> { running, awaiting_flight, started });

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct RunningEffect<const N: usize> {
    pub stop_time: Time,
    pub effect: Effect<N>,
}

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Starts a kind's muzzle or hit effect, if it has one.
    #[inline]
    pub fn start_effect(
        &mut self,
        kind: &Kind<N>,
        stage: EffectStage,
        projectile: ProjectileRef,
        position: Vector<N>,
        normal: Vector<N>,
    ) {
        let def = &kind.def.effects;
        let (name, seconds) = match stage {
            EffectStage::Muzzle => (def.muzzle, def.muzzle_time),
            _ => (def.hit, def.hit_time),
        };
        let Some(name) = name else {
            return;
        };
        let effects = &mut self.projectiles.effects;
        // Odd, as the id of a flight effect is twice its projectile's serial.
        let id = 2 * effects.started + 1;
        effects.started += 1;
        let effect = Effect {
            id,
            name,
            stage,
            projectile,
            position,
            normal,
        };
        let stop_time = self.cx.timing.now + Time::from_seconds(seconds);
        effects.running.push(RunningEffect { stop_time, effect });
        self.emit(EventKind::EffectStarted(effect));
        self.schedule_stop(self.projectiles.effects.running.len() - 1);
    }

    /// Queues the effects that stop in this tick.
    pub fn schedule_effects(&mut self) {
        for index in 0..self.projectiles.effects.running.len() {
            self.schedule_stop(index);
        }
    }

    /// Between steps this does nothing, as no effect is as short as no time.
    fn schedule_stop(&mut self, index: usize) {
        let RunningEffect { stop_time, effect } = &self.projectiles.effects.running[index];
        if *stop_time <= self.cx.timing.tick.end {
            self.output.queue.push(Item {
                time: *stop_time,
                rank: Rank::StopEffect,
                serial: effect.id,
                index: index as u32,
            });
        }
    }

    pub fn stop_effect(&mut self, index: u32) {
        let effect = self.projectiles.effects.running[index as usize].effect;
        self.emit(EventKind::EffectStopped(effect));
    }

    pub(super) fn expect_flight_effect(&mut self, slot: u32) {
        let projectile = self.projectiles.handle(slot);
        self.projectiles.effects.awaiting_flight.push(projectile);
    }

    /// Forgets the effects that have stopped, and starts those of projectiles that still fly.
    pub(super) fn finish_effects(&mut self) {
        let tick_end = self.cx.timing.tick.end;
        self.projectiles
            .effects
            .running
            .retain(|running| running.stop_time > tick_end);
        for index in 0..self.projectiles.effects.awaiting_flight.len() {
            let projectile = self.projectiles.effects.awaiting_flight[index];
            if let Ok(slot) = self.projectiles.find(projectile)
                && !self.projectiles.data(slot).has_flight_effect
                && let Some(effect) = self.flight_effect(slot)
            {
                self.projectiles.data_mut(slot).has_flight_effect = true;
                self.emit(EventKind::EffectStarted(effect));
            }
        }
        self.projectiles.effects.awaiting_flight.clear();
    }

    /// By default it stops where the projectile is now.
    pub(super) fn stop_flight_effect(&mut self, slot: u32, position: Option<Vector<N>>) {
        if let Some(mut effect) = self.flight_effect(slot) {
            effect.position = position.unwrap_or(effect.position);
            self.emit(EventKind::EffectStopped(effect));
        }
    }

    fn flight_effect(&self, slot: u32) -> Option<Effect<N>> {
        let name = self.kind_of(slot).def.effects.flight?;
        let projectile = self.identify(slot);
        let motion = self.motion_now(slot);
        Some(Effect {
            id: 2 * projectile.serial,
            name,
            stage: EffectStage::Flight,
            projectile,
            position: motion.position,
            normal: motion.heading,
        })
    }
}
