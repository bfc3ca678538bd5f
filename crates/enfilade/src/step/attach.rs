//! Flight in a moving frame, and the changes from one way of moving to another.

use super::leg::Leg;
use crate::handle::Handle;
use crate::projectile::{Frame, Group, Mode, Motion, Wake};
use crate::{Rotation, Vector, World};

type Pose<const N: usize> = (Vector<N>, Rotation<N>);

/// Moves a projectile as its frame goes from one pose to another and spins by `spin` degrees.
fn carried<const N: usize>(
    motion: Motion<N>,
    frame: &Frame<N>,
    from: Pose<N>,
    to: Pose<N>,
    spin: f32,
) -> Motion<N> {
    let (first, last) = if frame.turns {
        (from.1, to.1)
    } else {
        Default::default()
    };
    let turn = if first == last && spin == 0.0 {
        Rotation::IDENTITY
    } else {
        last * Rotation::yaw(spin) * first.inverse()
    };
    let centre = |position: Vector<N>, rotation: Rotation<N>| {
        position.to_f64() + rotation.apply_f64(frame.centre.to_f64())
    };
    let position =
        centre(to.0, last) + turn.apply_f64(motion.position.to_f64() - centre(from.0, first));
    Motion {
        position: position.to_f32(),
        heading: turn.apply(motion.heading).unit_or(motion.heading),
        ..motion
    }
}

impl<const N: usize> World<N> {
    fn frame_pose(&self, frame: &Frame<N>, share: f64) -> Pose<N> {
        let anchor = frame
            .anchor
            .map(|anchor| (anchor, self.bodies.slots.is_current(anchor)));
        anchor.map_or_else(Pose::default, |(anchor, exists)| {
            if exists {
                self.bodies.pose(anchor, share)
            } else {
                frame.seen
            }
        })
    }

    /// Adds its frame's motion to a leg.
    pub(super) fn carry(&self, leg: &mut Leg<N>) {
        let story = self.pool.story(leg.slot);
        let Some(frame) = &story.frame else { return };
        if story.rests_on.is_some() || leg.group.mode == Mode::Waiting {
            leg.to = leg.from;
        } else if frame
            .anchor
            .is_some_and(|anchor| !self.bodies.is_alive(anchor))
        {
            return;
        }
        if frame
            .anchor
            .is_none_or(|anchor| self.bodies.is_alive(anchor))
        {
            let [from, to] = [leg.span.start, leg.span.end]
                .map(|time| self.frame_pose(frame, self.timing.tick.fraction(time)));
            leg.to = carried(
                leg.to,
                frame,
                from,
                to,
                frame.spin * leg.local.length().seconds() as f32,
            );
        }
    }

    /// Lets go of anchors that are gone, and catches up with those that have teleported.
    pub(super) fn follow_anchors(&mut self) {
        let is_held = |_: &_, group: Group| matches!(group.mode, Mode::Attached | Mode::Waiting);
        self.for_each_projectile(is_held, |world, slot| {
            let Some(
                frame @ Frame {
                    anchor: Some(anchor),
                    ..
                },
            ) = world.pool.story(slot).frame
            else {
                return;
            };
            if !world.bodies.is_alive(anchor) {
                return world.set_free(slot);
            }
            let (now, seen) = (world.frame_pose(&frame, 0.0), world.frame_pose(&frame, 1.0));
            // A projectile's stand-in does not have its move yet, and never teleports.
            let motion = if now == frame.seen || world.own_body(anchor).is_err() {
                world.pool.motion(slot)
            } else {
                carried(world.pool.motion(slot), &frame, frame.seen, now, 0.0)
            };
            world.place(
                slot,
                &motion,
                world.timing.on(world.pool.group(slot).clock).start,
            );
            world.pool.story_mut(slot).frame = Some(Frame { seen, ..frame });
        });
    }

    pub(crate) fn attach(&mut self, slot: u32, frame: Frame<N>) {
        self.pool.story_mut(slot).frame = Some(Frame {
            seen: self.frame_pose(&frame, 1.0),
            ..frame
        });
        if self.pool.group(slot).mode != Mode::Waiting {
            self.set_mode(slot, Mode::Attached);
        }
    }

    /// Lets go of its frame, and keeps the velocity that the frame gave it.
    pub(super) fn fling(&mut self, slot: u32) {
        if let Some(frame) = self.pool.story(slot).frame {
            let (mut motion, clock) = (self.pool.motion(slot), self.pool.group(slot).clock);
            let centre = self.frame_pose(&frame, self.timing.share()).0 + frame.centre;
            let swing = (Rotation::<N>::YAW_AXIS * frame.spin.to_radians())
                .cross((motion.position - centre).resize());
            let anchor = frame.anchor.filter(|&anchor| self.bodies.is_alive(anchor));
            let travel = anchor.map_or(Vector::ZERO, |anchor| self.bodies.travel(anchor));
            motion.set_velocity(
                motion.velocity() + swing.resize() + travel * self.settings.tick_rate as f32,
            );
            self.place(slot, &motion, self.timing.now_on(clock));
        }
        self.set_free(slot);
    }

    /// Frees a projectile from what it is attached to, rests on, or is stuck to.
    pub(crate) fn set_free(&mut self, slot: u32) {
        if self.pool.extra(slot).story.is_some() {
            let story = self.pool.story_mut(slot);
            (story.frame, story.rests_on) = (None, None);
            self.pool.extra_mut(slot).stuck = false;
        }
        if matches!(self.pool.group(slot).mode, Mode::Attached | Mode::Resting) {
            self.resume_flight(slot);
        }
    }

    /// Gives a projectile the way of moving that it has when it is not waiting, resting or inside a wall.
    pub(super) fn resume_flight(&mut self, slot: u32) {
        let free = self
            .catalog
            .kind(self.pool.group(slot).kind)
            .free_mode(&self.pool.steering(slot));
        self.set_mode(
            slot,
            if self.pool.story(slot).frame.is_some() {
                Mode::Attached
            } else {
                free
            },
        );
    }

    pub(crate) fn set_mode(&mut self, slot: u32, mode: Mode) {
        let group = Group {
            mode,
            ..self.pool.group(slot)
        };
        self.pool.regroup(slot, group);
        self.pool.set_motion(
            slot,
            &self.pool.motion(slot),
            Wake::now(self.timing.on(group.clock).start),
        );
    }

    /// Gives the bodies that stand in for projectiles the moves that those are about to make.
    pub(super) fn move_proxies(&mut self) {
        self.for_each_projectile(
            |kind, group| kind.def.health.is_some() && group.mode != Mode::Waiting,
            |world, slot| {
                let Some(proxy) = world.pool.extra(slot).proxy else {
                    return;
                };
                let (group, from) = (world.pool.group(slot), world.pool.motion(slot));
                let stride = crate::projectile::Stride::new(
                    world.dynamics(group),
                    world.timing.on(group.clock),
                );
                let mut leg = world.whole_leg(
                    slot,
                    group,
                    from,
                    stride.fly(from, &world.pool.steering(slot)),
                );
                world.carry(&mut leg);
                let hitbox = world.catalog.kind(group.kind).hitbox(
                    &from,
                    if leg.to.position.is_finite() {
                        &leg.to
                    } else {
                        &from
                    },
                );
                let track = &mut world.bodies.tracks[proxy.slot()];
                (track.from, track.to) = (
                    hitbox.centre_at(0.0).to_f32(),
                    hitbox.centre_at(1.0).to_f32(),
                );
                track.is_present = true;
                if let Some(body) = world.bodies.slots.find_mut(proxy) {
                    body.rotation = [hitbox.rotation[0], hitbox.rotation[1], hitbox.rotation[1]];
                }
            },
        );
    }
}
