//! Changes to bodies. The caller has checked each value, and these check the handle.

use std::sync::Arc;

use super::Bodies;
use crate::collision::{BodyMotion, BodyState, BodyType, Keyframes, Pose};
use crate::defs::Body;
use crate::error::Error;
use crate::event::EventKind;
use crate::handle::{BodyHandle, Handle};
use crate::limits;
use crate::math::{Flush, Rotation, Vector};
use crate::tag::Tag;

impl<const N: usize> Bodies<N> {
    pub fn add(&mut self, body: Body<N>) -> BodyHandle {
        let handle = self.insert(body);
        self.reindex(handle);
        handle
    }

    pub(super) fn insert(&mut self, body: Body<N>) -> BodyHandle {
        let mut motion = BodyMotion {
            from: body.position,
            to: body.position,
            destination: body.position,
            velocity: body.velocity,
            is_turning: body.spin != 0.0,
            is_alive: true,
            is_hittable: true,
            ..BodyMotion::default()
        };
        self.solid_count += u32::from(body.solid);
        let state = BodyState::new(body);
        motion.bounding_radius = state.bounding_radius();
        let handle = self.states.insert(state);
        self.motions.resize(self.states.slot_count(), motion);
        self.motions[handle.slot()] = motion;
        self.revisions.resize(self.states.slot_count(), 0);
        self.revise(handle);
        if let Some(body) = self.states.find(handle) {
            self.sets.insert(handle, body.sets());
        }
        handle
    }

    /// A stale handle is ignored.
    pub fn remove(&mut self, handle: BodyHandle) {
        if let Some(body) = self.states.remove(handle) {
            self.solid_count -= u32::from(body.body_type == BodyType::Solid);
            self.motions[handle.slot()] = BodyMotion::default();
            self.sets.remove(handle, body.sets());
        }
    }

    fn user_body_mut(&mut self, handle: BodyHandle) -> Result<&mut BodyState<N>, Error> {
        self.user_body(handle)?;
        let body = self.states.find_mut(handle);
        body.ok_or(Error::Stale(BodyHandle::NOUN))
    }

    /// If any handle is stale, nothing changes.
    pub fn set_destinations(
        &mut self,
        handles: &[BodyHandle],
        positions: &[Vector<N>],
    ) -> Result<(), Error> {
        // With no branch in the loop, as games move thousands of bodies a tick.
        let all_exist = handles
            .iter()
            .fold(true, |all, &handle| all & self.slots().is_current(handle));
        if !all_exist {
            return Err(Error::Stale(BodyHandle::NOUN));
        }
        let motions = &mut self.motions[..];
        for (handle, &position) in handles.iter().zip(positions) {
            let motion = &mut motions[handle.slot()];
            motion.destination = position.flushed();
            motion.has_destination = true;
        }
        Ok(())
    }

    pub fn set_next_rotation(
        &mut self,
        handle: BodyHandle,
        rotation: Rotation<N>,
    ) -> Result<(), Error> {
        let body = self.user_body_mut(handle)?;
        body.rotation.next = rotation;
        body.has_next_rotation = true;
        self.motions[handle.slot()].is_turning = true;
        Ok(())
    }

    /// Takes one pose for each of the body's zones.
    pub fn set_next_zone_poses(
        &mut self,
        handle: BodyHandle,
        poses: &mut impl Iterator<Item = Pose<N>>,
    ) -> Result<(), Error> {
        for (zone, pose) in self.user_body_mut(handle)?.zone_poses.iter_mut().zip(poses) {
            zone.next = pose;
        }
        self.motions[handle.slot()].is_turning = true;
        Ok(())
    }

    pub fn teleport(&mut self, handle: BodyHandle, pose: Pose<N>) -> Result<(), Error> {
        self.user_body_mut(handle)?.has_next_rotation = false;
        self.hold_still(handle, pose);
        self.motions[handle.slot()].has_destination = false;
        self.revise(handle);
        self.reindex(handle);
        Ok(())
    }

    fn hold_still(&mut self, handle: BodyHandle, pose: Pose<N>) {
        if let Some(body) = self.states.find_mut(handle) {
            body.rotation = Keyframes::constant(pose.rotation);
            let motion = &mut self.motions[handle.slot()];
            motion.from = pose.position;
            motion.to = pose.position;
        }
    }

    pub fn set_velocity(&mut self, handle: BodyHandle, velocity: Vector<N>) -> Result<(), Error> {
        self.user_body(handle)?;
        self.motions[handle.slot()].velocity = velocity;
        Ok(())
    }

    /// Says whether that brings it back into play.
    pub fn set_health(&mut self, handle: BodyHandle, health: f32) -> Result<bool, Error> {
        self.user_body_mut(handle)?.health = health;
        Ok(self.update_flags(handle))
    }

    /// Says whether that brings it back into play.
    pub fn set_enabled(&mut self, handle: BodyHandle, enabled: bool) -> Result<bool, Error> {
        self.user_body_mut(handle)?.enabled = enabled;
        Ok(self.update_flags(handle))
    }

    pub fn set_priority(&mut self, handle: BodyHandle, priority: f32) -> Result<(), Error> {
        self.user_body_mut(handle)?.priority = priority;
        Ok(())
    }

    /// For proxies too. A stale handle is ignored.
    pub fn set_team(&mut self, handle: BodyHandle, team: Option<Tag>) {
        if let Some(body) = self.states.find_mut(handle)
            && body.team != team
        {
            body.team = team;
            self.revise(handle);
        }
    }

    pub fn set_sets(&mut self, handle: BodyHandle, sets: &[Tag]) -> Result<(), Error> {
        let shared = &mut self.user_body_mut(handle)?.shared;
        let data = Arc::make_mut(shared.get_or_insert_default());
        let old_sets = std::mem::replace(&mut data.sets, sets.to_vec());
        shared.take_if(|shared| shared.is_empty());
        self.sets.remove(handle, &old_sets);
        self.sets.insert(handle, sets);
        self.revise(handle);
        Ok(())
    }

    /// Only a body with a mass is moved.
    pub fn apply_impulse(&mut self, handle: BodyHandle, impulse: Vector<N>) {
        const FASTEST: f32 = limits::MAGNITUDE as f32;
        let Some(mass) = self.states.find(handle).and_then(|body| body.mass) else {
            return;
        };
        let motion = &mut self.motions[handle.slot()];
        let velocity = motion.velocity + impulse / mass;
        motion.velocity = velocity.map(|speed| speed.clamp(-FASTEST, FASTEST));
    }

    /// Takes health from a body. If that destroys it, this gives the event to report, and the body
    /// is dying until the instant is over.
    pub fn take_damage(
        &mut self,
        handle: BodyHandle,
        damage: f32,
        by: Option<BodyHandle>,
    ) -> Option<EventKind<N>> {
        let body = self
            .states
            .find_mut(handle)
            .filter(|body| body.health > 0.0)?;
        body.health = if damage < body.health {
            body.health - damage
        } else {
            0.0
        };
        if body.health > 0.0 {
            return None;
        }
        self.dying.push(handle);
        Some(EventKind::Destroyed {
            target: body.as_target(handle),
            target_user: body.user,
            by,
        })
    }

    #[inline]
    pub fn has_dying(&self) -> bool {
        !self.dying.is_empty()
    }

    /// Takes one dying body out of play, and gives it. It stops where it is at this fraction of the
    /// tick.
    pub fn finish_dying(&mut self, fraction: f64) -> Option<BodyHandle> {
        let handle = self.dying.pop()?;
        self.hold_still(handle, self.pose(handle, fraction));
        self.update_flags(handle);
        Some(handle)
    }

    /// To be called when a body's health, or whether it is enabled, has changed. Says whether it
    /// has come back into play.
    fn update_flags(&mut self, handle: BodyHandle) -> bool {
        let Some(body) = self.states.find(handle) else {
            return false;
        };
        let motion = &mut self.motions[handle.slot()];
        let was_hittable = motion.is_hittable;
        motion.is_alive = body.health > 0.0;
        motion.is_hittable = motion.is_alive && body.enabled;
        let is_back = motion.is_hittable && !was_hittable;
        motion.has_reappeared |= is_back;
        if is_back {
            self.revise(handle);
            self.reindex(handle);
        }
        is_back
    }
}
