//! Makes the calls and steps that a replay holds.

use std::collections::BTreeMap;

use super::World;
use crate::collision::{Answer, Query};
use crate::digest;
use crate::error::Error;
use crate::persist::Call;
use crate::time::Time;
use crate::weapon::GunSnapshot;

impl<const N: usize> World<N> {
    /// Runs a tick again from the host's recorded answers. What they do not cover is a miss.
    pub(super) fn step_with_answers(
        &mut self,
        answers: Vec<(Query<N>, Option<Answer<N>>)>,
        in_rounds: bool,
    ) -> Result<(), Error> {
        let mut index_of: BTreeMap<u64, u32> = BTreeMap::new();
        for (index, (query, _)) in (0..).zip(&answers) {
            index_of.insert(digest::of(query), index);
        }
        let mut answer = |query: &Query<N>| answers[*index_of.get(&digest::of(query))? as usize].1;
        if !in_rounds {
            return self.step_with(&mut answer);
        }
        let mut batch = self.begin_step();
        while !batch.is_empty() {
            let answers: Vec<_> = batch.iter().map(answer).collect();
            batch = self.resume_step(&answers)?;
        }
        Ok(())
    }

    pub(super) fn play(&mut self, call: Call<N>) -> Result<(), Error> {
        match call {
            Call::Launch(shot) => self.launch(shot).map(drop),
            Call::LaunchBatch(shots) => self.launch_batch(&shots).map(drop),
            Call::ChangeProjectile(projectile, change) => {
                self.change_projectile(projectile, change.into())
            }
            Call::RemoveProjectile(projectile) => self.remove_projectile(projectile),
            Call::Cancel(area, sparing) => self.cancel(area, sparing).map(drop),
            Call::Reflect(area, by) => self.reflect(area, by).map(drop),
            Call::AddWave(wave) => self.add_wave(wave),
            Call::AddBody(body) => self.add_body(body).map(drop),
            Call::RemoveBody(body) => self.remove_body(body),
            Call::MoveBodies(bodies, positions) => self.move_bodies(&bodies, &positions),
            Call::TurnBody(body, rotation) => self.turn_body(body, rotation),
            Call::TeleportBody(body, position, rotation) => {
                self.teleport_body(body, position, rotation)
            }
            Call::PoseZones(bodies, poses) => self.pose_zones(&bodies, &poses),
            Call::SpreadMoves(duration) => {
                self.set_time_to_poses(Time(duration));
                Ok(())
            }
            Call::SetVelocity(body, velocity) => self.set_velocity(body, velocity),
            Call::SetHealths(bodies, healths) => self.set_healths(&bodies, &healths),
            Call::SetPriorities(bodies, priorities) => self.set_priorities(&bodies, &priorities),
            Call::SetEnabled(body, enabled) => self.set_enabled(body, enabled),
            Call::SetTeam(body, team) => self.set_team(body, team),
            Call::SetSets(body, sets) => self.set_sets(body, &sets),
            Call::AddWall(wall) => self.add_wall(wall).map(drop),
            Call::RemoveWall(wall) => self.remove_wall(wall),
            Call::AddForce(force) => self.add_force(force).map(drop),
            Call::RemoveForce(force) => self.remove_force(force),
            Call::SetWind(wind) => self.set_wind(wind),
            Call::SetClockScale(clock, scale) => self.set_clock_scale(clock, scale),
            Call::AddGun(gun) => self.add_gun(gun).map(drop),
            Call::RemoveGun(gun) => self.remove_gun(gun),
            Call::SetTrigger(gun, down) => self.set_trigger(gun, down),
            Call::CancelFire(gun) => self.cancel_fire(gun),
            Call::PointGun(gun, pointing) => self.point_gun(gun, pointing),
            Call::MoveGun(gun, position, direction) => self.move_gun(gun, position, direction),
            Call::SetWeapon(gun, weapon) => self.set_weapon(gun, weapon),
            Call::Reload(gun) => self.reload(gun),
            Call::SetReserve(gun, rounds) => self.set_reserve(gun, rounds),
            Call::HoldGun(gun, seconds) => self.hold_gun(gun, seconds),
            Call::SetRewind(gun, seconds) => self.set_rewind(gun, seconds),
            Call::RestoreGun(gun, firing) => self.restore_gun(gun, &GunSnapshot(firing.into())),
            Call::AddEmitter(emitter) => self.add_emitter(emitter).map(drop),
            Call::MoveEmitter(emitter, position, direction) => {
                self.move_emitter(emitter, position, direction)
            }
            Call::SetEmitterTarget(emitter, target) => self.set_emitter_target(emitter, target),
            Call::StopEmitter(emitter) => self.stop_emitter(emitter),
            Call::ClearEmitter(emitter) => self.clear_emitter(emitter),
            Call::SetVariable(emitter, name, value) => self.set_variable(emitter, name, value),
            Call::SetRank(rank) => self.set_rank(rank),
            Call::Define(revision) => self.define(revision.into()),
        }
    }
}
