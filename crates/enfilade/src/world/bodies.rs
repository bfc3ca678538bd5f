//! The API for bodies.

use std::sync::Arc;

use crate::check;
use crate::handle::Handle;
use crate::level::BodyState;
use crate::record::Call;
use crate::{Body, BodyHandle, Error, Rotation, Shape, Tag, Vector, World};

/// A body's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyInfo<const N: usize> {
    /// Where it is, or where it was destroyed.
    pub position: Vector<N>,
    /// How it is turned.
    pub rotation: Rotation<N>,
    /// What moves it when it has not been told where to go.
    pub velocity: Vector<N>,
    /// `None` if it is indestructible. At 0 it is destroyed: nothing hits it, but its handle is good until it is
    /// removed.
    pub health: Option<f32>,
    /// Its team.
    pub team: Option<Tag>,
    /// Whether it can be hit and aimed at.
    pub enabled: bool,
    /// Its user value.
    pub user: u64,
}

impl<const N: usize> World<N> {
    /// Adds a body.
    pub fn add_body(&mut self, body: Body<N>) -> Result<BodyHandle, Error> {
        self.record(|| Call::add_body(body.clone()));
        body.faults().first()?;
        self.bodies.is_indexed = false;
        Ok(self.bodies.add(body))
    }

    /// Removes a body. Its shots fly on.
    pub fn remove_body(&mut self, body: BodyHandle) -> Result<(), Error> {
        self.record(|| Call::remove_body(body));
        self.own_body(body)?;
        self.bodies.remove(body)
    }

    /// A body's state.
    pub fn body(&self, body: BodyHandle) -> Result<BodyInfo<N>, Error> {
        let state = self.own_body(body)?;
        let track = &self.bodies.tracks[body.slot()];
        Ok(BodyInfo {
            position: track.to,
            rotation: state.rotation[1],
            velocity: track.velocity,
            health: Some(state.health).filter(|health| health.is_finite()),
            team: state.team,
            enabled: state.enabled,
            user: state.user,
        })
    }

    /// Every body, destroyed ones too.
    pub fn bodies(&self) -> impl Iterator<Item = BodyHandle> {
        self.bodies
            .slots
            .iter()
            .filter(|(_, body)| body.proxy_of.is_none())
            .map(|(handle, _)| handle)
    }

    /// A body's shape and those of its zones, each with its place in the world, for debug drawing.
    pub fn body_shapes(
        &self,
        body: BodyHandle,
    ) -> Result<impl Iterator<Item = (Shape, Vector<N>, Rotation<N>)>, Error> {
        let parts = self.bodies.parts(body, self.own_body(body)?);
        Ok(parts.map(|(_, part)| {
            (
                part.shape.to_shape(),
                part.centre_at(1.0).to_f32(),
                part.rotation[1],
            )
        }))
    }

    /// Says where a body will be after the next step, which sweeps its way there.
    pub fn move_body(
        &mut self,
        body: BodyHandle,
        position: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        self.move_bodies(&[body], &[position.into()])
    }

    /// [`move_body`](Self::move_body) for many. If any is refused, none is moved.
    pub fn move_bodies(
        &mut self,
        bodies: &[BodyHandle],
        positions: &[Vector<N>],
    ) -> Result<(), Error> {
        self.record(|| Call::move_bodies(bodies.to_vec(), positions.to_vec()));
        check::that(
            "positions",
            positions.len() == bodies.len(),
            "needs one for each body",
        )?;
        check::vectors("position", positions)?;
        if !bodies.iter().fold(true, |are_current, &body| {
            are_current & self.bodies.slots.is_current(body)
        }) {
            return Err(Error::Stale(BodyHandle::NOUN));
        }
        let tracks = &mut self.bodies.tracks[..];
        for (body, &position) in bodies.iter().zip(positions) {
            let track = &mut tracks[body.slot()];
            (track.destination, track.is_sent) = (position, true);
        }
        Ok(())
    }

    /// Says how a body will be turned after the next step, which sweeps the short way round.
    pub fn turn_body(&mut self, body: BodyHandle, rotation: Rotation<N>) -> Result<(), Error> {
        self.record(|| Call::turn_body(body, rotation));
        check::rotation("rotation", rotation)?;
        let state = self.own_body_mut(body)?;
        (state.rotation[2], state.is_turned) = (rotation, true);
        self.bodies.tracks[body.slot()].is_turning = true;
        Ok(())
    }

    /// Puts a body somewhere at once, with no sweep. What is attached to it goes along.
    pub fn teleport_body(
        &mut self,
        body: BodyHandle,
        position: impl Into<Vector<N>>,
        rotation: Rotation<N>,
    ) -> Result<(), Error> {
        let position = position.into();
        self.record(|| Call::teleport_body(body, position, rotation));
        check::vector("position", position)?;
        check::rotation("rotation", rotation)?;
        let state = self.own_body_mut(body)?;
        (state.rotation, state.is_turned) = ([rotation; 3], false);
        let track = &mut self.bodies.tracks[body.slot()];
        (track.from, track.to, track.is_sent) = (position, position, false);
        self.bodies.is_indexed = false;
        Ok(())
    }

    /// Says how bodies' zones will be posed after the next step: each body's zones in order, in the body's frame.
    /// If any is refused, none is posed.
    pub fn pose_zones(
        &mut self,
        bodies: &[BodyHandle],
        poses: &[(Vector<N>, Rotation<N>)],
    ) -> Result<(), Error> {
        self.record(|| Call::pose_zones(bodies.to_vec(), poses.to_vec()));
        let zones = bodies
            .iter()
            .map(|&body| Ok(self.own_body(body)?.poses.len()))
            .sum::<Result<usize, Error>>()?;
        check::that(
            "poses",
            poses.len() == zones,
            "needs one for each zone of each body",
        )?;
        for &(position, rotation) in poses {
            check::vector("position", position)?;
            check::rotation("rotation", rotation)?;
        }
        let mut poses = poses.iter();
        for &body in bodies {
            self.own_body_mut(body)?
                .poses
                .iter_mut()
                .zip(&mut poses)
                .for_each(|(zone, &pose)| zone[2] = pose);
            self.bodies.tracks[body.slot()].is_turning = true;
        }
        Ok(())
    }

    /// Sets the velocity that moves a body when it has not been told where to go.
    pub fn set_velocity(
        &mut self,
        body: BodyHandle,
        velocity: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let velocity = velocity.into();
        self.record(|| Call::set_velocity(body, velocity));
        check::vector("velocity", velocity)?;
        self.own_body(body)?;
        self.bodies.tracks[body.slot()].velocity = velocity;
        Ok(())
    }

    /// Sets a body's health. At 0 it is gone, with no event; above 0 it is back.
    pub fn set_health(&mut self, body: BodyHandle, health: f32) -> Result<(), Error> {
        self.set_healths(&[body], &[health])
    }

    /// [`set_health`](Self::set_health) for many. If any is refused, none is set.
    pub fn set_healths(&mut self, bodies: &[BodyHandle], healths: &[f32]) -> Result<(), Error> {
        self.record(|| Call::set_healths(bodies.to_vec(), healths.to_vec()));
        check::that(
            "healths",
            healths.len() == bodies.len(),
            "needs one for each body",
        )?;
        for (&body, &health) in bodies.iter().zip(healths) {
            check::not_negative("health", health)?;
            self.own_body(body)?;
        }
        for (&body, &health) in bodies.iter().zip(healths) {
            self.own_body_mut(body)?.health = health;
            self.bodies.refresh(body);
        }
        Ok(())
    }

    /// Sets the priorities of bodies, for weapons that choose by them. If any is refused, none is set.
    pub fn set_priorities(
        &mut self,
        bodies: &[BodyHandle],
        priorities: &[f32],
    ) -> Result<(), Error> {
        self.record(|| Call::set_priorities(bodies.to_vec(), priorities.to_vec()));
        check::that(
            "priorities",
            priorities.len() == bodies.len(),
            "needs one for each body",
        )?;
        for (&body, &priority) in bodies.iter().zip(priorities) {
            check::number("priority", priority)?;
            self.own_body(body)?;
        }
        bodies
            .iter()
            .zip(priorities)
            .try_for_each(|(&body, &priority)| {
                self.own_body_mut(body).map(|body| body.priority = priority)
            })
    }

    /// Disables a body, so that it still moves but nothing hits it or aims at it; or enables it again.
    pub fn set_enabled(&mut self, body: BodyHandle, enabled: bool) -> Result<(), Error> {
        self.record(|| Call::set_enabled(body, enabled));
        self.own_body_mut(body)?.enabled = enabled;
        self.bodies.refresh(body);
        Ok(())
    }

    /// Changes a body's team. Its shots in flight keep theirs.
    pub fn set_team(&mut self, body: BodyHandle, team: Option<Tag>) -> Result<(), Error> {
        self.record(|| Call::set_team(body, team));
        self.own_body_mut(body)?.team = team;
        Ok(())
    }

    /// Puts a body in these target sets, and no others.
    pub fn set_sets(&mut self, body: BodyHandle, sets: &[Tag]) -> Result<(), Error> {
        self.record(|| Call::set_sets(body, sets.to_vec()));
        Arc::make_mut(self.own_body_mut(body)?.traits.get_or_insert_default()).sets = sets.to_vec();
        Ok(())
    }

    /// The bodies in a target set that are neither destroyed nor disabled.
    pub fn bodies_in(&self, set: impl Into<Tag>) -> impl Iterator<Item = BodyHandle> {
        let set = set.into();
        self.bodies().filter(move |&body| {
            self.bodies
                .present(body)
                .is_some_and(|body| body.sets().contains(&set))
        })
    }

    /// A body of the user's, rather than one that stands in for a projectile.
    pub(crate) fn own_body(&self, body: BodyHandle) -> Result<&BodyState<N>, Error> {
        self.bodies
            .slots
            .get(body)
            .ok()
            .filter(|body| body.proxy_of.is_none())
            .ok_or(Error::Stale(BodyHandle::NOUN))
    }

    fn own_body_mut(&mut self, body: BodyHandle) -> Result<&mut BodyState<N>, Error> {
        self.own_body(body)?;
        self.bodies.slots.get_mut(body)
    }
}
