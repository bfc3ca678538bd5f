//! Commits a contact: decides what the projectile does there, and does it.

use super::damage::Blow;
use super::leg::{Cursor, Leg};
use super::search::{Found, Struck};
use crate::geometry::{BallCast, Convex, slop};
use crate::level::Role;
use crate::math::DVector;
use crate::projectile::{Kind, Meeting, Mode, Motion, Passage};
use crate::time::Time;
use crate::{BodyHandle, Contact, EventKind, Response, Target, Vector, World};

/// A projectile at a contact.
pub(super) struct Arrival<'a, const N: usize> {
    pub leg: &'a Leg<N>,
    pub found: &'a Found<N>,
    pub kind: &'a Kind<N>,
    pub motion: Motion<N>,
    pub contact: Contact<N>,
    /// It has met a wall or a solid body.
    pub is_hard: bool,
    pub cursor: Cursor<N>,
}

impl<const N: usize> World<N> {
    pub(super) fn commit_contact(&mut self, kind: &Kind<N>, leg: &Leg<N>, found: &Found<N>) {
        let Some((contact, is_hard)) = self.describe_contact(found) else {
            // It has gone since the contact was proposed.
            return self.propose_again(kind, leg);
        };
        let share = found.touch.fraction;
        let motion = self.motion_at(leg, share);
        let arrival = Arrival {
            leg,
            found,
            kind,
            motion,
            contact,
            is_hard,
            cursor: leg.cursor(share),
        };
        match found.struck {
            Struck::Unanswered if leg.is_hitscan() => self.expire(leg.slot, motion.position),
            Struck::Unanswered => self.place(leg.slot, &motion, arrival.cursor.local),
            Struck::Near(_) => self.detonate(leg.slot, &motion, arrival.cursor),
            Struck::Sensor(body) => {
                self.emit(EventKind::Sensed {
                    projectile: self.identify(leg.slot),
                    contact,
                });
                self.spare(leg.slot, body, Time::NEVER);
                self.propose_again(kind, leg);
            }
            Struck::Graze(body) => {
                self.emit(EventKind::Grazed {
                    projectile: self.identify(leg.slot),
                    contact,
                });
                self.meet(leg.slot, body).grazed = true;
                self.propose_again(kind, leg);
            }
            _ => self.respond(&arrival),
        }
    }

    pub(super) fn describe_contact(&self, found: &Found<N>) -> Option<(Contact<N>, bool)> {
        let (target, target_user, zone, is_hard) = match found.struck {
            Struck::Wall(wall, _) => (
                Target::Wall(wall),
                self.walls.slots.find(wall)?.wall.user,
                None,
                true,
            ),
            Struck::Host { id, .. } => (Target::Host(id), id, None, true),
            Struck::Unanswered => (Target::Host(0), 0, None, true),
            struck => {
                let handle = struck.body()?;
                let body = self.bodies.present(handle)?;
                let zone = if let Struck::Body(_, Some(zone)) = struck {
                    body.zones().get(zone as usize)
                } else {
                    None
                };
                (
                    body.target(handle),
                    body.user,
                    zone.map(|zone| zone.name),
                    body.role == Role::Solid,
                )
            }
        };
        let (point, normal) = (found.touch.point.to_f32(), found.touch.normal.to_f32());
        Some((
            Contact {
                target,
                target_user,
                point,
                normal,
                zone,
                surface: found.surface,
            },
            is_hard,
        ))
    }

    fn respond(&mut self, arrival: &Arrival<N>) {
        let (def, slot) = (&arrival.kind.def, arrival.leg.slot);
        let goes_on = match arrival.found.surface.and_then(|tag| def.surfaces.get(&tag)) {
            Some(Response::Stop) => false,
            Some(Response::Bounce) => self.bounce(arrival, def.bounce.unwrap_or_default()),
            Some(&Response::Pass(cost)) => self.pass(arrival, cost),
            None => match def.bounce {
                Some(bounce) if arrival.is_hard || bounce.bodies => self.bounce(arrival, bounce),
                _ => {
                    !arrival.is_hard
                        && self.pool.extra(slot).pierced < def.pierce
                        && self.pierce(arrival)
                }
            },
        };
        if goes_on {
            return;
        }
        let blow = self.strike(arrival, arrival.motion.velocity());
        if def.sticky && !arrival.leg.is_hitscan() {
            self.aftermath(arrival, &blow, def.fuse.is_none());
            self.pool.extra_mut(slot).stuck = true;
            self.settle(arrival, self.clear_of(arrival));
        } else {
            self.end_at(slot, arrival.motion.position);
            self.aftermath(arrival, &blow, true);
        }
    }

    /// What follows a hit: its splash, and its children.
    fn aftermath(&mut self, arrival: &Arrival<N>, blow: &Blow<N>, splashes: bool) {
        let (def, touch) = (&arrival.kind.def, &arrival.found.touch);
        if splashes && def.splash.is_some() {
            // From just off a wall, so that the wall shields only what is behind it.
            let off_wall = arrival.is_hard.then(|| self.off_surface(arrival));
            self.splash(
                arrival.kind,
                blow,
                touch.point,
                off_wall.unwrap_or(touch.point),
                arrival.found.struck.body(),
            );
        }
        if !def.children.is_empty() {
            let position = if arrival.is_hard {
                self.clear_of(arrival)
            } else {
                arrival.motion.position
            };
            let parent = Motion {
                position,
                ..arrival.motion
            };
            let struck = (
                arrival.is_hard.then_some(arrival.contact.normal),
                arrival.found.struck.body(),
            );
            self.bear(
                arrival.kind,
                blow,
                |cue| cue == crate::Cue::Hit,
                &parent,
                arrival.cursor,
                struck,
            );
        }
    }

    /// The contact's point, moved just into the open on the side that the projectile came from.
    fn off_surface(&self, arrival: &Arrival<N>) -> DVector<N> {
        let touch = &arrival.found.touch;
        let gap = Self::gap(arrival);
        let inward = (arrival.leg.from.position.to_f64() - touch.point).unit_or(touch.normal);
        // Back along the way in as well, as in a corner the normal alone leads along the other wall.
        touch.point
            + touch.normal * gap
            + inward
                * if touch.initial_overlap {
                    0.0
                } else {
                    2.0 * gap
                }
    }

    /// Keeps a projectile from hitting a body again until a time on its clock.
    pub(crate) fn spare(&mut self, slot: u32, body: BodyHandle, until: Time) {
        self.meet(slot, body).until = until;
    }

    fn meet(&mut self, slot: u32, body: BodyHandle) -> &mut Meeting {
        // One that is catching up may still be as far back as the history goes.
        let oldest = self.timing.on(self.pool.group(slot).clock).start
            - Time::from_seconds(self.settings.history);
        let bodies = &self.bodies;
        let still_matters = |met: &Meeting| {
            (met.grazed || met.until >= oldest) && bodies.slots.is_current(met.body)
        };
        self.pool.story_mut(slot).meet(body, still_matters)
    }

    fn spare_after_hit(&mut self, arrival: &Arrival<N>, at_least: Time) {
        if let Some(body) = arrival.found.struck.body() {
            let rehit = arrival
                .kind
                .def
                .rehit
                .map(|rehit| arrival.cursor.local + Time::from_seconds(rehit));
            self.spare(
                arrival.leg.slot,
                body,
                rehit.unwrap_or(Time::NEVER).max(at_least),
            );
        }
    }

    fn pierce(&mut self, arrival: &Arrival<N>) -> bool {
        let slot = arrival.leg.slot;
        let blow = self.strike(arrival, arrival.motion.velocity());
        if arrival.kind.def.pierce != crate::UNLIMITED {
            self.pool.extra_mut(slot).pierced += 1;
        }
        self.spare_after_hit(arrival, Time::ZERO);
        self.aftermath(arrival, &blow, true);
        let Some(seek) = arrival.kind.def.seek.filter(|seek| seek.on_hit) else {
            self.propose_again(arrival.kind, arrival.leg);
            return true;
        };
        self.place(slot, &arrival.motion, arrival.cursor.local);
        let target = self.seek(slot, &seek, arrival.leg.is_hitscan());
        if target.is_none() && arrival.leg.is_hitscan() {
            self.end(slot);
        } else {
            // Each link of a chain has the whole of its range to itself.
            let link = target
                .map(|target| (self.centre_now(target) - arrival.motion.position).length() * 1.01);
            self.fly_on(
                slot,
                Cursor {
                    range: arrival.cursor.range.and(link),
                    ..arrival.cursor
                },
            );
        }
        true
    }

    /// Goes through a surface, if it has the speed.
    fn pass(&mut self, arrival: &Arrival<N>, cost: f32) -> bool {
        let (
            Arrival {
                leg,
                motion,
                contact,
                ..
            },
            slot,
        ) = (arrival, arrival.leg.slot);
        let direction = motion.velocity().unit_or(motion.heading).to_f64();
        let centre = arrival
            .kind
            .hitbox(&leg.from, &leg.to)
            .centre_at(arrival.found.touch.fraction);
        let (thickness, distance, normal) = self.way_through(arrival, centre, direction);
        let (speed, loss) = (motion.speed.abs(), cost * thickness as f32);
        if loss >= speed || leg.bounces >= crate::limits::BOUNCES_PER_TICK {
            return false;
        }
        let kept = 1.0 - loss / speed;
        let blow = self.strike(arrival, motion.velocity() * (1.0 - kept));
        let extra = self.pool.extra_mut(slot);
        (extra.power, extra.forgiven) =
            (crate::math::Real::flush_to_zero(extra.power * kept), true);
        self.aftermath(arrival, &blow, false);

        let exit = centre + direction * distance;
        let beyond = distance + 2.0 * Self::gap(arrival).max(slop(exit));
        let mut cursor = Cursor {
            bounces: leg.bounces + 1,
            ..arrival.cursor
        };
        let mut motion = Motion {
            speed: motion.speed * kept,
            ..*motion
        };
        let until = cursor.local
            + Time::from_seconds(beyond / f64::from(speed * kept)).min(Time::from_seconds(1e8));
        let landing = (motion.position.to_f64() + direction * beyond).to_f32();
        let (exit, normal) = (exit.to_f32(), normal.to_f32());
        let passage = Passage {
            through: contact.target,
            surface: contact.surface,
            exit,
            normal,
            landing,
            until,
        };
        self.spare_after_hit(arrival, until);

        self.leave_passage(slot);
        self.pool.story_mut(slot).passage = Some(passage);
        let is_wall = arrival.found.struck.body().is_none();
        if let Some(range) = cursor.range {
            self.leave_passage(slot);
            let skipped = if is_wall { beyond as f32 } else { 0.0 };
            motion.position = if is_wall { landing } else { motion.position };
            cursor.range = Some((range - skipped).max(0.0));
        } else if is_wall {
            self.set_mode(slot, Mode::Passing);
        }
        self.place(slot, &motion, cursor.local);
        self.redirected(slot);
        self.fly_on(slot, cursor);
        true
    }

    /// Reports a projectile's coming out of whatever it is passing through.
    pub(super) fn leave_passage(&mut self, slot: u32) -> Option<Passage<N>> {
        self.pool.story(slot).passage?;
        let passage = self.pool.story_mut(slot).passage.take()?;
        let target_user = match passage.through {
            Target::Body(body) => self.bodies.slots.find(body).map(|body| body.user),
            Target::Wall(wall) => self.walls.slots.find(wall).map(|wall| wall.wall.user),
            Target::Host(id) => Some(id),
            Target::Projectile(_) => None,
        };
        let Passage {
            through: target,
            surface,
            exit: point,
            normal,
            ..
        } = passage;
        let contact = Contact {
            target,
            target_user: target_user.unwrap_or(0),
            point,
            normal,
            zone: None,
            surface,
        };
        self.emit(EventKind::Exited {
            projectile: self.identify(slot),
            contact,
        });
        Some(passage)
    }

    /// Along a line from `centre`: the thickness of what was struck, the distance to its far side, and the normal there.
    fn way_through(
        &self,
        arrival: &Arrival<N>,
        centre: DVector<N>,
        direction: DVector<N>,
    ) -> (f64, f64, DVector<N>) {
        let touch = &arrival.found.touch;
        let point = Convex::ball(centre, 0.0);
        let across_solid = |solid: Convex<N>| {
            let range = 2.0 * (solid.bounding_radius_from(centre) + slop(centre));
            let far = solid.exit_hit(centre, direction, range)?;
            let near = point
                .sweep(direction * range, &solid)
                .map_or(0.0, |near| near.fraction * range);
            let distance = range * (1.0 - far.fraction);
            Some(((distance - near).max(0.0), distance, far.normal))
        };
        let to_plane = (touch.point - centre).dot(touch.normal) / direction.dot(touch.normal);
        let reach = f64::from(arrival.kind.reach);
        let to_plane = if to_plane.is_finite() {
            to_plane.clamp(0.0, 16.0 * reach)
        } else {
            0.0
        };
        let way = match arrival.found.struck {
            Struck::Host { thickness, .. } => Some((
                thickness.into(),
                to_plane + f64::from(thickness),
                -touch.normal,
            )),
            Struck::Body(..) => self
                .struck_part(arrival)
                .and_then(|(part, share)| across_solid(part.convex_at(share))),
            Struck::Wall(wall, facet) => self.walls.slots.find(wall).and_then(|wall| {
                if wall.is_solid() {
                    return across_solid(wall.facet(0));
                }
                // A mesh has a thickness if the next facet on the line faces the other way and has the same surface.
                let from = centre + direction * (to_plane + slop(centre));
                let delta = direction * f64::from(wall.bounds.size().length() * 1.01);
                let mut next: Option<(f64, u32, DVector<N>)> = None;
                wall.cast(
                    self.instruction_set(),
                    BallCast {
                        from,
                        delta,
                        radius: 0.0,
                    },
                    1.0,
                    |number, _| {
                        if let Some(touch) =
                            Convex::ball(from, 0.0).sweep(delta, &wall.facet(number))
                            && next.is_none_or(|(share, first, _)| {
                                (touch.fraction, number) < (share, first)
                            })
                        {
                            next = Some((touch.fraction, number, -touch.normal));
                        }
                        next.map_or(1.0, |next| next.0)
                    },
                );
                let faces =
                    |facet: u32| wall.facet(facet).core.winding_normal().dot(direction) > 0.0;
                let back = next.filter(|&(_, back, _)| {
                    faces(back) != faces(facet) && wall.surface(back) == wall.surface(facet)
                });
                let (thickness, normal) = back
                    .map_or((0.0, -touch.normal), |(share, _, normal)| {
                        (share * delta.length() + slop(centre), normal)
                    });
                Some((thickness, to_plane + thickness, normal))
            }),
            _ => None,
        };
        // A hitbox that only brushes it is past once it has gone its own length.
        way.unwrap_or((0.0, 2.0 * reach, touch.normal))
    }

    /// The shape of a body that was struck, and the share of the tick at which it was.
    pub(super) fn struck_part(
        &self,
        arrival: &Arrival<N>,
    ) -> Option<(crate::geometry::MovingShape<N>, f64)> {
        let Struck::Body(handle, zone) = arrival.found.struck else {
            return None;
        };
        let (tick, bodies) = self.stage(arrival.leg.span.start);
        let (_, part) = bodies
            .parts(handle, bodies.slots.find(handle)?)
            .find(|part| part.0 == zone)?;
        Some((part, tick.fraction(arrival.cursor.time)))
    }

    /// The velocity of the surface that was struck, in the time of the projectile's clock.
    pub(super) fn surface_velocity(&self, arrival: &Arrival<N>) -> Vector<N> {
        let seconds = self.timing.on(arrival.leg.group.clock).length().seconds();
        let part = self.struck_part(arrival).filter(|_| seconds > 0.0);
        part.map_or(Vector::ZERO, |(part, share)| {
            (part.point_velocity(arrival.found.touch.point, share) / seconds).to_f32()
        })
    }
}
