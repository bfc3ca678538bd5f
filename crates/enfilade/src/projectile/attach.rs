//! What a projectile carries or is carried by: its moving frame and its trail.

use super::pool::Group;
use super::segment::Segment;
use super::{Attachment, ColdData, Parent, ProjectileSystem, Projectiles};
use crate::collision::{Bodies, Pose, Queries};
use crate::event::Target;
use crate::flight::{FlightMode, Motion};
use crate::geometry::Bounds;
use crate::handle::{BodyHandle, ProjectileHandle, WallHandle};
use crate::math::{Rotation, Vector};
use crate::tick::Home;
use crate::time::Time;

impl<const N: usize> Attachment<N> {
    /// The anchor's pose at a fraction of the tick.
    fn pose(&self, bodies: &Bodies<N>, fraction: f64) -> Pose<N> {
        match self.anchor {
            Some(anchor) if bodies.exists(anchor) => bodies.pose(anchor, fraction),
            Some(_) => self.last_pose,
            None => match self.parent {
                Some(Parent {
                    path: [from, to], ..
                }) => Pose {
                    position: from.to_f64().lerp(to.to_f64(), fraction).to_f32(),
                    ..Pose::default()
                },
                None => Pose::default(),
            },
        }
    }

    /// Moves a projectile as the anchor goes from one pose to another, and the frame spins by
    /// `degrees`.
    fn transport(
        &self,
        motion: Motion<N>,
        mut from: Pose<N>,
        mut to: Pose<N>,
        degrees: f32,
    ) -> Motion<N> {
        if !self.turns {
            from.rotation = Rotation::IDENTITY;
            to.rotation = Rotation::IDENTITY;
        }
        let turn = if from.rotation == to.rotation && degrees == 0.0 {
            Rotation::IDENTITY
        } else {
            to.rotation * Rotation::yaw(degrees) * from.rotation.inverse()
        };
        let centre =
            |pose: Pose<N>| pose.position.to_f64() + pose.rotation.apply_f64(self.centre.to_f64());
        let position = centre(to) + turn.apply_f64(motion.position.to_f64() - centre(from));
        Motion {
            position: position.to_f32(),
            heading: turn.apply(motion.heading).unit_or(motion.heading),
            speed: motion.speed,
        }
    }
}

/// Adds the motion of a projectile's frame, if it has one, to a segment.
pub(super) fn carry<const N: usize>(
    segment: &mut Segment<N>,
    cold: &ColdData<N>,
    queries: &Queries<'_, N>,
) {
    let Some(attachment) = &cold.attachment else {
        return;
    };
    if cold.rests_on.is_some() || segment.group.mode == FlightMode::Delayed {
        segment.to = segment.from;
    }
    let is_destroyed = |anchor: BodyHandle| {
        let bodies = queries.bodies;
        !bodies.is_alive(anchor) || bodies.find(anchor).is_some_and(|body| body.health == 0.0)
    };
    if attachment.anchor.is_some_and(is_destroyed) {
        return;
    }
    // A rewound shot sticks to a body where that was, and catches up with it.
    let (tick, bodies) = match cold.rests_on {
        Some(_) => queries.bodies_at(segment.span.start),
        None => (queries.cx.timing.tick, queries.bodies),
    };
    let pose_at = |time: Time| attachment.pose(bodies, tick.fraction(time));
    let from = pose_at(segment.span.start);
    let to = pose_at(segment.span.end);
    let degrees = attachment.spin * segment.local_span.length().seconds() as f32;
    segment.to = attachment.transport(segment.to, from, to, degrees);
}

impl<const N: usize> ProjectileSystem<'_, N> {
    pub fn attach(&mut self, slot: u32, attachment: Attachment<N>) {
        let last_pose = attachment.pose(&self.collision.bodies, 1.0);
        self.projectiles.cold_mut(slot).attachment = Some(Attachment {
            last_pose,
            ..attachment
        });
        if self.projectiles.group(slot).mode != FlightMode::Delayed {
            self.set_mode(slot, FlightMode::Attached);
        }
    }

    /// Makes a projectile circle what fired it, at `spin` degrees a second.
    pub(super) fn orbit(&mut self, slot: u32, home: Home<N>, spin: f32) {
        let parent = home.parent.and_then(|parent| self.parent(parent));
        let attachment = Attachment {
            anchor: home.anchor,
            centre: if parent.is_some() {
                Vector::ZERO
            } else {
                home.position
            },
            spin,
            parent,
            ..Attachment::default()
        };
        self.attach(slot, attachment);
    }

    /// `None` if it has ended.
    fn parent(&mut self, handle: ProjectileHandle) -> Option<Parent<N>> {
        let segment = self.current_segment(self.projectiles.find(handle).ok()?);
        let path = self.path_of(&segment).pivot.map(|point| point.to_f32());
        let is_in_space = path.iter().all(|&point| Bounds::ALL.contains_lanes(point));
        is_in_space.then_some(Parent { handle, path })
    }

    /// Gives each projectile that circles another the move which that one is about to make.
    pub fn follow_parents(&mut self) {
        let Projectiles {
            pool, selection, ..
        } = &mut *self.projectiles;
        let has_parent = |&slot: &u32| {
            let attachment = pool.slots.cold(slot).attachment.as_ref();
            attachment.is_some_and(|attachment| attachment.parent.is_some())
        };
        for (header, chunk) in pool.rows.used() {
            if header.group.mode == FlightMode::Attached {
                let slots = chunk.slot[..header.len as usize].iter().copied();
                selection.extend(slots.filter(has_parent));
            }
        }
        // A parent is older than its children, and may itself circle another.
        selection.sort_unstable_by_key(|&slot| pool.slots.serial(slot));
        self.visit_selection(Self::follow_parent);
    }

    fn follow_parent(&mut self, slot: u32) {
        let Some(mut attachment) = self.projectiles.cold(slot).attachment else {
            return;
        };
        let Some(Parent {
            handle,
            path: [centre, _],
        }) = attachment.parent
        else {
            return;
        };
        // It goes on from where the parent was expected, so a parent's bounce makes it no jump.
        attachment.parent = self.parent(handle).map(|parent| Parent {
            handle,
            path: [centre, parent.path[1]],
        });
        if attachment.parent.is_none() {
            attachment.centre = centre;
        }
        self.projectiles.cold_mut(slot).attachment = Some(attachment);
        if self.projectiles.data(slot).proxy.is_some() {
            self.projectiles.note_proxy_stale(slot);
        }
    }

    /// Frees a projectile from what it is attached to, rests on, or is stuck to.
    pub fn release(&mut self, slot: u32) {
        if self.projectiles.data(slot).cold.is_some() {
            let cold = self.projectiles.cold_mut(slot);
            cold.attachment = None;
            cold.rests_on = None;
            self.projectiles.data_mut(slot).is_stuck = false;
        }
        if matches!(
            self.projectiles.group(slot).mode,
            FlightMode::Attached | FlightMode::Resting
        ) {
            self.resume_flight(slot);
        }
    }

    /// As [`release`](Self::release), but it keeps the velocity that its frame gave it. `now` is on
    /// its clock.
    pub fn release_with_velocity(&mut self, slot: u32, now: Time) {
        if let Some(attachment) = self.projectiles.cold(slot).attachment {
            let bodies = &self.collision.bodies;
            let mut motion = self.motion(slot, now);
            let centre =
                attachment.pose(bodies, self.cx.timing.fraction()).position + attachment.centre;
            let spin = Rotation::<N>::YAW_AXIS * attachment.spin.to_radians();
            let swing = spin.cross((motion.position - centre).resize()).resize();
            let anchor_velocity = match attachment.anchor {
                Some(anchor) if bodies.is_alive(anchor) => self.queries().velocity_of(anchor),
                _ => Vector::ZERO,
            };
            motion.set_velocity(motion.velocity() + swing + anchor_velocity);
            self.set_motion(slot, &motion, now);
        }
        self.release(slot);
    }

    /// Frees the projectiles that rest on a wall or are stuck to it.
    pub fn release_from_wall(&mut self, wall: WallHandle) {
        self.for_each_in_groups(
            |_, group| group.mode == FlightMode::Resting,
            |system, slot| {
                if system.projectiles.cold(slot).rests_on == Some(Target::Wall(wall)) {
                    system.restart_path(slot, system.now_for(slot));
                    system.release(slot);
                }
            },
        );
    }

    /// Gives a projectile the mode that it has when it is not delayed, resting or inside a wall.
    pub fn resume_flight(&mut self, slot: u32) {
        let mode = match self.projectiles.cold(slot).attachment {
            Some(_) => FlightMode::Attached,
            None => self
                .kind_of(slot)
                .free_mode(&self.projectiles.steering(slot)),
        };
        self.set_mode(slot, mode);
    }

    /// Lets go of anchors that are gone, and catches up with those that have teleported.
    pub(super) fn follow_anchors(&mut self) {
        let may_be_held =
            |_: &_, group: Group| matches!(group.mode, FlightMode::Attached | FlightMode::Delayed);
        self.for_each_in_groups(may_be_held, Self::follow_anchor);
    }

    fn follow_anchor(&mut self, slot: u32) {
        let Some(attachment) = self.projectiles.cold(slot).attachment else {
            return;
        };
        let Some(anchor) = attachment.anchor else {
            if attachment.parent.is_some()
                && let Some(attachment) = &mut self.projectiles.cold_mut(slot).attachment
                && let Some(parent) = &mut attachment.parent
            {
                parent.path[0] = parent.path[1];
            }
            return;
        };
        let bodies = &self.collision.bodies;
        if !bodies.is_alive(anchor) {
            return self.release(slot);
        }
        let pose = attachment.pose(bodies, 0.0);
        let last_pose = attachment.pose(bodies, 1.0);
        let mut motion = self.projectiles.origin(slot);
        // A proxy does not have its move yet, and never teleports.
        if pose != attachment.last_pose && bodies.user_body(anchor).is_ok() {
            motion = attachment.transport(motion, attachment.last_pose, pose, 0.0);
            self.note_jump(slot, motion.position);
        }
        let tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
        self.set_motion(slot, &motion, tick.start);
        self.projectiles.cold_mut(slot).attachment = Some(Attachment {
            last_pose,
            ..attachment
        });
    }
}
