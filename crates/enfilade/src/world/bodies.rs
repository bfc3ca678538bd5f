//! The API for bodies.

use super::World;
use crate::check::{self, Checked};
use crate::collision::{Bodies, BodyInfo, Pose};
use crate::defs::Body;
use crate::error::Error;
use crate::geometry::Shape;
use crate::handle::BodyHandle;
use crate::math::{Flush, Rotation, Vector};
use crate::persist::Call;
use crate::precompiled::precompiled;
use crate::tag::Tag;

/// # Bodies
///
/// Each call that takes a body's handle fails with [`Error::Stale`] if that body has been removed.
impl<const N: usize> World<N> {
    /// Adds a body: something that moves, can be aimed at, or can be hurt.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let enemy = world.add_body(Body::circle(0.5).at([4.0, 0.0]).health(100.0).team("red"))?;
    /// assert_eq!(world.body(enemy)?.health, Some(100.0));
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`], which names the first field that is out of range.
    pub fn add_body(&mut self, body: Body<N>) -> Result<BodyHandle, Error> {
        precompiled!(
            |world: &mut World<N>, body: Body<N>| -> Result<BodyHandle, Error> {
                world.record(|| Call::AddBody(body.clone()));
                body.faults().first()?;
                Ok(world.bodies_mut().add(body.flushed()))
            }
        )(self, body)
    }

    /// Removes a body. The shots that it has fired fly on.
    pub fn remove_body(&mut self, body: BodyHandle) -> Result<(), Error> {
        self.record(|| Call::RemoveBody(body));
        self.check_body(body)?;
        self.bodies_mut().remove(body);
        Ok(())
    }

    /// The state of a body.
    pub fn body(&self, body: BodyHandle) -> Result<BodyInfo<N>, Error> {
        self.simulation.collision.bodies.info(body)
    }

    /// The handle of every body, destroyed ones included.
    pub fn bodies(&self) -> impl Iterator<Item = BodyHandle> {
        let bodies = self.simulation.collision.bodies.slots().iter();
        bodies
            .filter(|(_, body)| body.proxy_of.is_none())
            .map(|(handle, _)| handle)
    }

    /// The bodies in a target set that are neither destroyed nor disabled.
    ///
    /// For the bodies in a region, see [`bodies_in_area`](Self::bodies_in_area).
    pub fn bodies_in(&self, set: impl Into<Tag>) -> impl Iterator<Item = BodyHandle> {
        let set = set.into();
        let bodies = &self.simulation.collision.bodies;
        bodies.sets().members(set).filter_map(|slot| {
            let (handle, body) = bodies.hittable_at(slot)?;
            body.proxy_of.is_none().then_some(handle)
        })
    }

    /// A body's shape and those of its zones, each with its centre and rotation in the world. This
    /// is for debug drawing.
    pub fn body_shapes(
        &self,
        body: BodyHandle,
    ) -> Result<impl Iterator<Item = (Shape, Vector<N>, Rotation<N>)>, Error> {
        let bodies = &self.simulation.collision.bodies;
        let shapes = bodies.shapes(body, bodies.user_body(body)?);
        Ok(shapes.map(|(_, it)| {
            (
                it.shape.to_shape(),
                it.centre_at(1.0).to_f32(),
                it.rotation[1],
            )
        }))
    }

    /// Says where a body will be after the next step. That step sweeps it there, so shots can hit
    /// it on the way. With [`advance`](Self::advance), this is where it is as the frame ends.
    ///
    /// ```
    /// use enfilade::{Arsenal, Body, Settings, World2};
    ///
    /// let mut world = World2::new(&Arsenal::default(), Settings::default())?;
    /// let player = world.add_body(Body::circle(0.5))?;
    /// world.move_body(player, [0.1, 0.0])?;
    /// assert_eq!(world.body(player)?.position, [0.0, 0.0].into());
    /// world.step();
    /// assert_eq!(world.body(player)?.position, [0.1, 0.0].into());
    /// # Ok::<(), enfilade::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Stale`], or [`Error::Invalid`] if the position is out of range.
    pub fn move_body(
        &mut self,
        body: BodyHandle,
        position: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let position = position.into();
        self.record(|| Call::MoveBodies(vec![body], vec![position]));
        check::vector("position", position)?;
        self.bodies_mut().set_destinations(&[body], &[position])
    }

    /// As [`move_body`](Self::move_body), for many bodies at once.
    ///
    /// # Errors
    ///
    /// If any move is refused, or the two lists differ in length, no body is moved.
    pub fn move_bodies(
        &mut self,
        bodies: &[BodyHandle],
        positions: &[Vector<N>],
    ) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>,
                      bodies: &[BodyHandle],
                      positions: &[Vector<N>]|
         -> Checked {
            world.record(|| Call::MoveBodies(bodies.to_vec(), positions.to_vec()));
            check_one_each("positions", positions.len(), bodies)?;
            check::vectors("position", positions)?;
            world.bodies_mut().set_destinations(bodies, positions)
        })(self, bodies, positions)
    }

    /// Says how a body will be turned after the next step. That step sweeps it the short way round.
    pub fn turn_body(&mut self, body: BodyHandle, rotation: Rotation<N>) -> Result<(), Error> {
        self.record(|| Call::TurnBody(body, rotation));
        check::rotation("rotation", rotation)?;
        self.bodies_mut()
            .set_next_rotation(body, rotation.flushed())
    }

    /// Puts a body somewhere at once, with no sweep. Projectiles that are attached to it go along.
    pub fn teleport_body(
        &mut self,
        body: BodyHandle,
        position: impl Into<Vector<N>>,
        rotation: Rotation<N>,
    ) -> Result<(), Error> {
        let position = position.into();
        self.record(|| Call::TeleportBody(body, position, rotation));
        check::vector("position", position)?;
        check::rotation("rotation", rotation)?;
        self.bodies_mut()
            .teleport(body, Pose { position, rotation }.flushed())
    }

    /// Says how the zones of some bodies will be posed after the next step, as from an animation.
    ///
    /// `poses` has each body's zones in order, each in its body's frame.
    ///
    /// # Errors
    ///
    /// If any pose is refused, or there is not one for each zone, no zone is posed.
    pub fn pose_zones(
        &mut self,
        bodies: &[BodyHandle],
        poses: &[(Vector<N>, Rotation<N>)],
    ) -> Result<(), Error> {
        precompiled!(|world: &mut World<N>,
                      bodies: &[BodyHandle],
                      poses: &[(Vector<N>, Rotation<N>)]|
         -> Checked {
            world.record(|| Call::PoseZones(bodies.to_vec(), poses.to_vec()));
            let mut zone_count = 0;
            for &body in bodies {
                zone_count += world
                    .simulation
                    .collision
                    .bodies
                    .user_body(body)?
                    .zones()
                    .len();
            }
            check::that(
                "poses",
                poses.len() == zone_count,
                "needs one for each zone of each body",
            )?;
            for &(position, rotation) in poses {
                check::vector("position", position)?;
                check::rotation("rotation", rotation)?;
            }
            let mut poses = poses
                .iter()
                .map(|&(position, rotation)| Pose { position, rotation }.flushed());
            for &body in bodies {
                world.bodies_mut().set_next_zone_poses(body, &mut poses)?;
            }
            Ok(())
        })(self, bodies, poses)
    }

    /// Sets the velocity that moves a body in each tick for which it has not been told where to go.
    pub fn set_velocity(
        &mut self,
        body: BodyHandle,
        velocity: impl Into<Vector<N>>,
    ) -> Result<(), Error> {
        let velocity = velocity.into();
        self.record(|| Call::SetVelocity(body, velocity));
        check::vector("velocity", velocity)?;
        self.bodies_mut().set_velocity(body, velocity.flushed())
    }

    /// Sets a body's health. At 0 it is destroyed, with no event. Above 0 it is back.
    pub fn set_health(&mut self, body: BodyHandle, health: f32) -> Result<(), Error> {
        self.set_healths(&[body], &[health])
    }

    /// As [`set_health`](Self::set_health), for many bodies at once.
    ///
    /// # Errors
    ///
    /// If any is refused, or the two lists differ in length, no health is set.
    pub fn set_healths(&mut self, bodies: &[BodyHandle], healths: &[f32]) -> Result<(), Error> {
        precompiled!(
            |world: &mut World<N>, bodies: &[BodyHandle], healths: &[f32]| -> Checked {
                world.record(|| Call::SetHealths(bodies.to_vec(), healths.to_vec()));
                check_one_each("healths", healths.len(), bodies)?;
                for (&body, &health) in bodies.iter().zip(healths) {
                    check::not_negative("health", health)?;
                    world.check_body(body)?;
                }
                for (&body, &health) in bodies.iter().zip(healths) {
                    if world.bodies_mut().set_health(body, health.flushed())? {
                        world.simulation.collision.history.forget(body);
                    }
                }
                Ok(())
            }
        )(self, bodies, healths)
    }

    /// Sets the priorities of bodies, for weapons whose strategy is `priority`.
    ///
    /// # Errors
    ///
    /// If any is refused, or the two lists differ in length, no priority is set.
    pub fn set_priorities(
        &mut self,
        bodies: &[BodyHandle],
        priorities: &[f32],
    ) -> Result<(), Error> {
        precompiled!(
            |world: &mut World<N>, bodies: &[BodyHandle], priorities: &[f32]| -> Checked {
                world.record(|| Call::SetPriorities(bodies.to_vec(), priorities.to_vec()));
                check_one_each("priorities", priorities.len(), bodies)?;
                for (&body, &priority) in bodies.iter().zip(priorities) {
                    check::number("priority", priority)?;
                    world.check_body(body)?;
                }
                for (&body, &priority) in bodies.iter().zip(priorities) {
                    world.bodies_mut().set_priority(body, priority.flushed())?;
                }
                Ok(())
            }
        )(self, bodies, priorities)
    }

    /// Enables or disables a body. A disabled body still moves, but nothing hits it and no gun
    /// targets it.
    pub fn set_enabled(&mut self, body: BodyHandle, enabled: bool) -> Result<(), Error> {
        self.record(|| Call::SetEnabled(body, enabled));
        if self.bodies_mut().set_enabled(body, enabled)? {
            self.simulation.collision.history.forget(body);
        }
        Ok(())
    }

    /// Changes a body's team. Its shots in flight keep the team that they have.
    pub fn set_team(&mut self, body: BodyHandle, team: Option<Tag>) -> Result<(), Error> {
        self.record(|| Call::SetTeam(body, team));
        self.check_body(body)?;
        self.bodies_mut().set_team(body, team);
        Ok(())
    }

    /// Puts a body in these target sets, and takes it out of all others.
    pub fn set_sets(&mut self, body: BodyHandle, sets: &[Tag]) -> Result<(), Error> {
        precompiled!(
            |world: &mut World<N>, body: BodyHandle, sets: &[Tag]| -> Checked {
                world.record(|| Call::SetSets(body, sets.to_vec()));
                world.bodies_mut().set_sets(body, sets)
            }
        )(self, body, sets)
    }

    #[inline]
    fn bodies_mut(&mut self) -> &mut Bodies<N> {
        &mut self.simulation.collision.bodies
    }

    #[inline]
    pub(super) fn check_body(&self, body: impl Into<Option<BodyHandle>>) -> Checked {
        self.simulation.collision.bodies.check_optional(body.into())
    }
}

fn check_one_each(field: &str, count: usize, bodies: &[BodyHandle]) -> Checked {
    check::that(field, count == bodies.len(), "needs one for each body")
}
