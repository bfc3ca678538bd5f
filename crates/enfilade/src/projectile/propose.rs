//! Sends one projectile through the rest of the tick, and proposes what it meets first.

use super::pool::Wake;
use super::segment::{CrowdSearch, Outcome, Segment, SegmentStart};
use super::sweep::{Known, Sweeper, is_sharp_turn};
use super::{Group, ProjectileSystem, Projectiles, attach};
use crate::defs::Kind;
use crate::event::{Contact, Target};
use crate::flight::{FlightMode, Integrator, Motion};
use crate::geometry::Bounds;
use crate::math::Vector;
use crate::time::{Span, Time};

/// A segment searches again after each of this many bodies, as that costs less than a list.
const SEARCHES_BEFORE_LISTING: u8 = 4;

impl<const N: usize> ProjectileSystem<'_, N> {
    /// Sends a projectile through the rest of the tick, from where its path has it at `start`.
    #[inline]
    pub fn fly_on(&mut self, slot: u32, start: SegmentStart<N>) {
        let kind = self.kind_of(slot);
        if kind.def.health.is_some() {
            self.projectiles.note_proxy_stale(slot);
        }
        if start.to_muzzle.is_none() {
            self.count_distance(slot, kind, start.local_time);
            if kind.is_guided() && start.range.is_none() {
                self.guide(slot, &start);
            }
        }
        if self.projectiles.pool.awaits_kernel {
            self.leave_to_kernel(slot, start.local_time);
        } else {
            self.fly_alone(slot, start);
        }
    }

    /// Gives one projectile what homing and force fields give them all at the start of a tick.
    fn guide(&mut self, slot: u32, start: &SegmentStart<N>) {
        let clock = self.projectiles.group(slot).clock;
        let end = self.sweeper().end_of_tick(clock, start);
        let seconds = (end.local_time - start.local_time).seconds() as f32;
        if seconds > 0.0 {
            self.steer_alone(slot, start.time, seconds);
            let span = Span {
                start: start.time,
                end: end.time,
            };
            self.push_by_fields(slot, span, start.local_time, seconds);
        }
    }

    /// Makes the kernel give a projectile a sweep in this tick.
    pub fn wake(&mut self, slot: u32) {
        let tick = self.cx.timing.tick_on(self.projectiles.group(slot).clock);
        self.projectiles.pool.set_wake(slot, Wake::now(tick.start));
    }

    /// Sets a projectile's wake, so that the kernel marks it only if it must.
    #[inline]
    fn leave_to_kernel(&mut self, slot: u32, time: Time) {
        let group = self.projectiles.group(slot);
        let kind = self.cx.catalog.kind(group.kind);
        let tick = self.cx.timing.tick_on(group.clock);
        if time != tick.start {
            // The kernel flies whole ticks.
            self.set_motion(slot, &self.motion(slot, time), tick.start);
        }
        let path = self.projectiles.pool.path(slot);
        let dynamics = group.dynamics(self.cx);
        let sweeper = self.sweeper();
        let timer = sweeper.next_timer(slot, group, &path, &dynamics, tick);
        // The kernel tests only where a row ends.
        let position = path.at(&dynamics, tick.start).position;
        let is_inside = self.cx.settings.space().contains_lanes(position);
        let needs_sweep = timer.due.is_some()
            || !sweeper.ignores_walls(group)
            || !is_inside
            || sweeper.is_passing(slot, kind)
            || self.may_be_cut(kind, group, path.steering.turn_rate);
        let wake = if needs_sweep { tick.start } else { timer.wake };
        self.projectiles
            .pool
            .set_wake(slot, Wake::at(wake, tick.start, 0));
    }

    /// Whether the coming tick may be too long for one segment of a projectile's flight.
    #[inline]
    fn may_be_cut(&self, kind: &Kind<N>, group: Group, turn_rate: f32) -> bool {
        if group.mode != FlightMode::Steered {
            return false;
        }
        let is_in_fields = !self.projectiles.forces.is_empty() && kind.def.physical.is_some();
        is_in_fields || is_sharp_turn(turn_rate, group.clock, self.cx)
    }

    fn fly_alone(&mut self, slot: u32, start: SegmentStart<N>) {
        let timing = self.cx.timing;
        let group = self.projectiles.group(slot);
        let tick = timing.tick_on(group.clock);
        let is_tick_over = start.time >= timing.tick.end && start.local_time >= tick.end;
        if is_tick_over && start.to_muzzle.is_none() && start.range.is_none() {
            return self
                .projectiles
                .pool
                .set_wake(slot, Wake::now(start.local_time));
        }
        let path = self.projectiles.pool.path(slot);
        let dynamics = group.dynamics(self.cx);
        let from = path.at(&dynamics, start.local_time);
        let mut segment = Segment::whole_tick(timing, slot, group, from, from);
        let plan = self
            .sweeper()
            .plan(&mut segment, &path, &dynamics, &start, Known::default());
        let pool = &mut self.projectiles.pool;
        pool.set_wake(slot, plan.wake);
        if plan.ends_path {
            let (mut chunk, row) = pool.row_mut(slot);
            chunk.start_path(row, &segment.to, segment.local_span.end, tick.start, || {
                dynamics
            });
        }
        self.propose(&segment);
    }

    fn propose(&mut self, segment: &Segment<N>) {
        self.output.counters.sweeps += u64::from(segment.needs_sweep());
        if let Some(proposal) = &self.sweeper().propose(segment) {
            self.projectiles
                .proposals
                .push(proposal, &mut self.output.queue);
        }
    }

    /// The segment that a projectile is on now, or at least the rest of that.
    pub(super) fn current_segment(&mut self, slot: u32) -> Segment<N> {
        let timing = self.cx.timing;
        let group = self.projectiles.group(slot);
        let tick = timing.tick_on(group.clock);
        let path = self.projectiles.pool.path(slot);
        let dynamics = group.dynamics(self.cx);
        if self.projectiles.pool.awaits_kernel {
            let from = path.at(&dynamics, tick.start);
            let whole = Segment::whole_tick(timing, slot, group, from, path.after(&dynamics, tick));
            return Segment {
                to: self.carried_end(whole),
                ..whole
            };
        }
        if let Some(proposal) = self.projectiles.pending_proposal(slot) {
            return proposal.segment;
        }

        // Nothing stops it before the tick ends.
        let now = timing.now_on(group.clock);
        let to = path.at(&dynamics, tick.end);
        let mut rest = Segment::whole_tick(timing, slot, group, path.at(&dynamics, now), to);
        rest.span.start = timing.now;
        rest.local_span.start = now;
        if path.start.steps_until(now) < 0 {
            // Its path starts later, so it is flown back.
            let local_span = rest.local_span.reversed();
            rest.from = self.carried_end(Segment {
                span: rest.span.reversed(),
                local_span,
                from: to,
                to: Integrator::new(dynamics, local_span).fly(to, &path.steering),
                ..rest
            });
        }
        rest
    }

    /// The end of a segment, with the motion of its frame.
    fn carried_end(&self, mut segment: Segment<N>) -> Motion<N> {
        let cold = self.projectiles.cold(segment.slot);
        attach::carry(&mut segment, cold, &self.queries());
        if Bounds::ALL.contains_lanes(segment.to.position) && segment.to.velocity().is_finite() {
            segment.to
        } else {
            segment.from
        }
    }

    /// Proposes afresh for a projectile, as the proxies near it have changed.
    pub(super) fn sweep_again(&mut self, slot: u32) {
        let segment = Segment {
            near_bodies: true,
            crowd: CrowdSearch::Repeated(0),
            ..self.current_segment(slot)
        };
        if self.projectiles.withdraw_proposal(slot) {
            return self.propose(&segment);
        }
        // It is known to meet nothing else, and a segment that was flown back is not exact.
        if let Some(proposal) = self.sweeper().propose(&segment)
            && let Outcome::Contact(hit) = proposal.outcome
            && let Some(Contact {
                target: Target::Projectile(_),
                ..
            }) = self.queries().describe(&hit)
        {
            let proposals = &mut self.projectiles.proposals;
            proposals.push(&proposal, &mut self.output.queue);
        }
    }

    /// Proposes what a segment meets next, after a contact that has not changed its flight.
    pub fn sweep_on(&mut self, segment: &Segment<N>) {
        if let CrowdSearch::Repeated(times @ ..SEARCHES_BEFORE_LISTING) = segment.crowd {
            return self.propose(&Segment {
                crowd: CrowdSearch::Repeated(times + 1),
                ..*segment
            });
        }
        let kind = self.cx.catalog.kind(segment.group.kind);
        let Projectiles {
            pool,
            forces,
            proposals,
            ..
        } = &mut *self.projectiles;
        let sweeper = Sweeper {
            queries: self.collision.queries(self.cx, self.host),
            slots: &pool.slots,
            forces,
        };
        let number = match segment.crowd {
            CrowdSearch::Listed(number) => number as usize,
            CrowdSearch::Repeated(_) => {
                let number = proposals.list_crowd(&sweeper, segment, kind);
                let work = proposals.crowd_size(number);
                self.output.may_work(self.cx.timing, kind.id.0, work);
                number
            }
        };
        self.output.counters.sweeps += 1;
        let body = proposals.first_in_crowd(number, &sweeper, segment, kind);
        let segment = &Segment {
            crowd: CrowdSearch::Listed(number as u32),
            ..*segment
        };
        let first_hit = || sweeper.first_of_all(segment, kind, body);
        if let Some(proposal) = &sweeper.propose_with(segment, first_hit) {
            proposals.push(proposal, &mut self.output.queue);
        }
    }

    /// A projectile's state at a fraction of a segment: on the chord, with the velocity of that
    /// moment.
    pub fn motion_at(&self, segment: &Segment<N>, fraction: f64) -> Motion<N> {
        let Segment { from, to, .. } = segment;
        if fraction == 0.0 {
            return *from;
        }
        let position = segment.position_at(fraction);
        if from.heading == to.heading && from.speed == to.speed {
            return Motion { position, ..*from };
        }
        if segment.group.mode == FlightMode::Attached {
            let heading = from
                .heading
                .lerp(to.heading, fraction as f32)
                .unit_or(from.heading);
            let speed = from.speed + (to.speed - from.speed) * fraction as f32;
            return Motion {
                position,
                heading,
                speed,
            };
        }
        let so_far = Span {
            end: segment.local_span.at(fraction),
            ..segment.local_span
        };
        let integrator = Integrator::new(segment.group.dynamics(self.cx), so_far);
        Motion {
            position,
            ..integrator.fly(*from, &self.projectiles.steering(segment.slot))
        }
    }

    /// Sends on a projectile that has got from a gun's pivot to where its flight begins.
    pub fn leave_muzzle(&mut self, segment: &Segment<N>, position: Vector<N>) {
        let motion = Motion {
            position,
            ..segment.to
        };
        self.set_motion(segment.slot, &motion, segment.local_span.end);
        self.fly_on(segment.slot, segment.continuation(1.0));
    }

    /// The work at the end of a tick, once the queue is empty.
    pub fn end_tick(&mut self) {
        self.projectiles.proposals.clear();
        self.projectiles.finder.forget();
        self.finish_effects();
    }
}
