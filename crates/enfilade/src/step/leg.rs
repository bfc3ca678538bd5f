//! Legs: the straight stretches into which a projectile's tick is cut by its timers and its bounces.

use super::crowd::Ahead;
use super::search::Found;
use crate::projectile::{Group, Mode, Motion, Steering, Stride, Wake};
use crate::time::{Span, Time};
use crate::world::Catalog;
use crate::{Bounds, Vector, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Tick,
    Timer,
    /// It took no time, from a pivot to a muzzle.
    Dash,
    /// It took no time, over the rest of a hitscan's range.
    Ray,
}

/// While a leg's proposal waits in the queue, the projectile's row holds the leg's end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg<const N: usize> {
    pub slot: u32,
    pub group: Group,
    /// In the world's time.
    pub span: Span,
    /// In its clock's time.
    pub local: Span,
    pub from: Motion<N>,
    pub to: Motion<N>,
    pub ending: Ending,
    /// False if it is known to be clear of walls.
    pub near_walls: bool,
    /// Likewise, of bodies.
    pub near_bodies: bool,
    pub ahead: Ahead,
    /// So far in this tick.
    pub bounces: u8,
    /// What a hitscan has left.
    pub range: Option<f32>,
}

/// How the next leg begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<const N: usize> {
    pub time: Time,
    pub local: Time,
    pub bounces: u8,
    /// The surface that it slides along: its normal, its velocity, and the friction.
    pub support: Option<(Vector<N>, Vector<N>, f32)>,
    /// A way to cover in no time, before any flight.
    pub dash: Option<Vector<N>>,
    /// What a hitscan has left.
    pub range: Option<f32>,
}

impl<const N: usize> Cursor<N> {
    #[inline]
    pub fn at(time: Time, local: Time) -> Self {
        Self {
            time,
            local,
            bounces: 0,
            support: None,
            dash: None,
            range: None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Happening<const N: usize> {
    Contact(Found<N>),
    /// It leaves the bounds at this share of the leg.
    Exit(f64),
    /// It reaches the leg's end.
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Proposal<const N: usize> {
    pub time: Time,
    pub serial: u64,
    pub leg: Leg<N>,
    pub happening: Happening<N>,
}

impl<const N: usize> Proposal<N> {
    #[inline]
    pub fn body(&self) -> Option<crate::BodyHandle> {
        if let Happening::Contact(found) = &self.happening {
            found.struck.body()
        } else {
            None
        }
    }
}

impl<const N: usize> Leg<N> {
    /// For what is left of the tick after `share` of this leg.
    pub fn cursor(&self, share: f64) -> Cursor<N> {
        let cursor = Cursor::at(self.span.at(share), self.local.at(share));
        let range = self.range.map(|range| {
            if self.ending == Ending::Ray {
                range * (1.0 - share as f32)
            } else {
                range
            }
        });
        Cursor {
            bounces: self.bounces,
            range,
            ..cursor
        }
    }

    #[inline]
    pub fn position_at(&self, share: f64) -> Vector<N> {
        if share == 0.0 {
            self.from.position
        } else {
            self.from
                .position
                .to_f64()
                .lerp(self.to.position.to_f64(), share)
                .to_f32()
        }
    }

    pub fn is_hitscan(&self) -> bool {
        self.range.is_some()
    }
}

impl<const N: usize> World<N> {
    /// The leg of a projectile that nothing interrupts, and that is known to be clear of walls.
    #[inline]
    pub(super) fn whole_leg(
        &self,
        slot: u32,
        group: Group,
        from: Motion<N>,
        to: Motion<N>,
    ) -> Leg<N> {
        let (span, local) = (self.timing.tick, self.timing.on(group.clock));
        Leg {
            slot,
            group,
            span,
            local,
            from,
            to,
            ending: Ending::Tick,
            near_walls: false,
            near_bodies: true,
            ahead: Ahead::Searched(0),
            bounces: 0,
            range: None,
        }
    }

    /// Makes a whole leg run from `cursor` to the next timer, and says when the projectile next needs a look.
    /// `is_flown` says that the kernel has already filled in its end for the whole tick.
    pub(super) fn plot(
        &self,
        leg: &mut Leg<N>,
        steering: &Steering<N>,
        cursor: &Cursor<N>,
        is_flown: bool,
        foresight: u8,
    ) -> Wake {
        (leg.span.start, leg.local.start) = (cursor.time, cursor.local);
        (leg.bounces, leg.range, leg.near_walls) = (cursor.bounces, cursor.range, true);
        if let Some(dash) = cursor
            .dash
            .or(cursor.range.map(|range| leg.from.heading * range))
        {
            let ending = if cursor.dash.is_some() {
                Ending::Dash
            } else {
                Ending::Ray
            };
            (leg.span.end, leg.local.end, leg.ending) = (cursor.time, cursor.local, ending);
            leg.to = Motion {
                position: leg.from.position + dash,
                ..leg.from
            };
            return Wake::now(cursor.local);
        }

        let is_past = cursor.time < self.timing.tick.start;
        if is_past {
            leg.span.end = self.stage(cursor.time).0.end;
            (leg.local.end, leg.ending) = (cursor.local + leg.span.length(), Ending::Timer);
        }
        let (due, timer) = self.next_timer(leg.slot, leg.group, leg.local);
        let is_due = due.is_some();
        if let Some(timer) = due {
            leg.local.end = timer.max(cursor.local);
            leg.span.end = if is_past {
                cursor.time + leg.local.length()
            } else {
                self.timing
                    .world_time(leg.group.clock, leg.local.end)
                    .max(cursor.time)
            };
            leg.ending = Ending::Timer;
        }
        if is_due && leg.local.start == leg.local.end {
            leg.to = leg.from;
            return Wake::now(cursor.local);
        } else if is_due || !is_flown {
            leg.to = Stride::new(self.dynamics(leg.group), leg.local).fly(leg.from, steering);
            leg.near_bodies = true;
        }
        if matches!(leg.group.mode, Mode::Attached | Mode::Waiting) {
            self.carry(leg);
        } else if let Some(support) = cursor.support {
            leg.slide(support);
            return Wake::now(cursor.local);
        }
        let (clear_until, foresight) = self.look_ahead(leg, steering, foresight);
        leg.near_walls = clear_until <= leg.local.end;
        Wake::at(timer.min(clear_until), cursor.local, foresight)
    }

    /// Sends a projectile through the rest of the tick from the state in its row.
    #[inline]
    pub(crate) fn fly_on(&mut self, slot: u32, cursor: Cursor<N>) {
        if self.pool.awaits_flight {
            self.leave_to_kernel(slot)
        } else {
            self.fly_alone(slot, cursor)
        }
    }

    /// Sets a projectile's wake, so that the kernel looks closer only if it must.
    #[inline]
    fn leave_to_kernel(&mut self, slot: u32) {
        let group = self.pool.group(slot);
        let tick = self.timing.on(group.clock);
        let (due, timer) = self.next_timer(slot, group, tick);
        let is_inside = self
            .settings
            .space()
            .contains_lanes(self.pool.motion(slot).position);
        let needs_look = due.is_some() || !self.ignores_walls(group) || !is_inside;
        self.pool.set_wake(
            slot,
            Wake::at(if needs_look { Time::ZERO } else { timer }, tick.start, 0),
        );
    }

    fn fly_alone(&mut self, slot: u32, cursor: Cursor<N>) {
        let (group, from) = (self.pool.group(slot), self.pool.motion(slot));
        if cursor.time >= self.timing.tick.end
            && cursor.local >= self.timing.on(group.clock).end
            && cursor.dash.is_none()
            && cursor.range.is_none()
        {
            return self.pool.set_motion(slot, &from, Wake::now(cursor.local));
        }
        let mut leg = self.whole_leg(slot, group, from, from);
        let wake = self.plot(&mut leg, &self.pool.steering(slot), &cursor, false, 0);
        self.pool.set_motion(slot, &leg.to, wake);
        self.propose(&leg);
    }

    pub(super) fn propose(&mut self, leg: &Leg<N>) {
        if let Some(proposal) = &self.first_happening(leg) {
            self.scratch.queue.propose(proposal);
        }
    }

    #[inline]
    pub(super) fn first_happening(&self, leg: &Leg<N>) -> Option<Proposal<N>> {
        self.happening(leg, || self.first_contact(leg))
    }

    #[inline(always)]
    pub(super) fn happening(
        &self,
        leg: &Leg<N>,
        first_contact: impl FnOnce() -> Option<Found<N>>,
    ) -> Option<Proposal<N>> {
        let space = self.settings.space();
        let is_inside =
            space.contains_lanes(leg.from.position) && space.contains_lanes(leg.to.position);
        // A curvy laser stays until its tail has left too.
        let lingers = || {
            self.pool
                .story(leg.slot)
                .trail
                .iter()
                .any(|&(point, _)| space.contains_lanes(point))
                && Bounds::ALL.contains_lanes(leg.to.position)
        };
        let exit = if is_inside || lingers() {
            None
        } else {
            space.exit_fraction(leg.from.position, leg.to.position)
        };
        // A timer that is due as its leg begins goes first, and the leg after it finds whatever is touching.
        let is_empty = leg.ending == Ending::Timer && leg.span.start == leg.span.end;
        let is_clear = !(leg.near_bodies || leg.near_walls);
        let contact = if exit == Some(0.0) || is_empty || is_clear {
            None
        } else {
            first_contact()
        };
        let (share, happening) = match (contact, exit) {
            (Some(found), _) if exit.is_none_or(|exit| found.touch.fraction <= exit) => {
                (found.touch.fraction, Happening::Contact(found))
            }
            (_, Some(exit)) => (exit, Happening::Exit(exit)),
            _ if leg.ending != Ending::Tick => (1.0, Happening::End),
            _ => return None,
        };
        Some(Proposal {
            time: leg.span.at(share),
            serial: self.pool.slot(leg.slot).serial,
            leg: *leg,
            happening,
        })
    }

    /// A projectile's state at `share` of a leg: on the chord, at the velocity of that moment.
    pub(super) fn motion_at(&self, leg: &Leg<N>, share: f64) -> Motion<N> {
        if share == 0.0 {
            return leg.from;
        }
        let position = leg.position_at(share);
        if leg.from.heading == leg.to.heading && leg.from.speed == leg.to.speed {
            return Motion {
                position,
                ..leg.from
            };
        }
        if leg.group.mode == Mode::Attached {
            let heading = leg
                .from
                .heading
                .lerp(leg.to.heading, share as f32)
                .unit_or(leg.from.heading);
            return Motion {
                position,
                heading,
                speed: leg.from.speed + (leg.to.speed - leg.from.speed) * share as f32,
            };
        }
        let stride = Stride::new(
            self.dynamics(leg.group),
            Span {
                end: leg.local.at(share),
                ..leg.local
            },
        );
        Motion {
            position,
            ..stride.fly(leg.from, &self.pool.steering(leg.slot))
        }
    }

    /// Puts a projectile's row at a state in the middle of the tick.
    pub(crate) fn place(&mut self, slot: u32, motion: &Motion<N>, local: Time) {
        self.pool.set_motion(slot, motion, Wake::now(local));
    }

    pub(super) fn commit_flight(
        &mut self,
        catalog: &Catalog<N>,
        &Proposal {
            serial,
            ref leg,
            ref happening,
            ..
        }: &Proposal<N>,
    ) {
        if self.pool.slot(leg.slot).serial != serial {
            return;
        }
        let kind = catalog.kind(leg.group.kind);
        if !self.may_work(kind.id.0, 1) {
            return self.expire(leg.slot, leg.from.position);
        }
        match happening {
            Happening::Contact(found) => self.commit_contact(kind, leg, found),
            &Happening::Exit(share) => self.expire(leg.slot, leg.position_at(share)),
            Happening::End if leg.ending == Ending::Ray => {
                self.run_out(leg.slot, &leg.to, leg.cursor(1.0))
            }
            Happening::End if leg.ending == Ending::Dash => {
                let place = self.pool.place(leg.slot);
                self.pool.chunks[place.chunk].set_previous(place.row, leg.to.position);
                self.fly_on(leg.slot, leg.cursor(1.0));
            }
            Happening::End => {
                self.commit_timers(catalog, leg.slot, leg.group, &leg.to, leg.cursor(1.0))
            }
        }
    }
}
