//! Works out a projectile's next segment, and the first thing that happens along it.
//!
//! All of this only reads, so threads share it.

mod bodies;
mod cuts;
mod exits;
mod look_ahead;
mod obstacles;
mod probe;
mod proximity;
mod timers;
mod walls;

pub(super) use self::cuts::is_sharp_turn;
pub(crate) use self::exits::{host_margin, with_margin};
pub(super) use self::look_ahead::MAX_LOOK_AHEAD_TICKS;
pub(crate) use self::obstacles::Obstacles;
use super::pool::{SlotTable, Wake};
use super::segment::{Outcome, Proposal, Segment, SegmentEnd, SegmentStart};
use super::{ForceFields, Group, attach};
use crate::collision::{ColliderHit, Queries};
use crate::defs::Kind;
use crate::flight::{Dynamics, FlightMode, Motion, Path};
use crate::geometry::Bounds;
use crate::limits;
use crate::math::Vector;
use crate::time::Clock;

/// All that a sweep reads. That is not the rows, so the kernel can write to those meanwhile.
#[derive(Clone, Copy)]
pub(super) struct Sweeper<'a, const N: usize> {
    pub queries: Queries<'a, N>,
    pub slots: &'a SlotTable<N>,
    pub forces: &'a ForceFields<N>,
}

/// What is known of a segment before it is planned.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// The kernel has flown it for the whole tick, and filled in its end.
    pub is_flown: bool,
    /// From its last [`Wake`].
    pub look_ahead: u8,
}

/// What a planned segment means for its projectile's row.
pub(super) struct Plan {
    /// When it next needs a look.
    pub wake: Wake,
    /// Its path does not lead to the end of the segment, so another must start there.
    pub ends_path: bool,
}

impl<const N: usize> Sweeper<'_, N> {
    /// Makes a whole-tick segment run along a path, from `start` to the projectile's next timer.
    pub fn plan(
        &self,
        segment: &mut Segment<N>,
        path: &Path<N>,
        dynamics: &Dynamics<N>,
        start: &SegmentStart<N>,
        known: Known,
    ) -> Plan {
        let cx = self.queries.cx;
        let now = start.local_time;
        let steering = &path.steering;
        let off_path = Plan {
            wake: Wake::now(now),
            ends_path: true,
        };
        let mut plan = Plan {
            ends_path: !dynamics.has_closed_form(),
            ..off_path
        };
        segment.span.start = start.time;
        segment.local_span.start = now;
        segment.bounces = start.bounces;
        segment.range = start.range;
        segment.near_walls = true;
        if let Some(to_muzzle) = start.to_muzzle {
            let end = if start.is_placed || segment.group.mode == FlightMode::Delayed {
                SegmentEnd::Placement
            } else {
                SegmentEnd::Muzzle
            };
            make_instant(segment, to_muzzle, end);
            return off_path;
        }
        if let Some(range) = start.range {
            make_instant(segment, segment.from.heading * range, SegmentEnd::Range);
            return off_path;
        }

        let is_past = start.time < cx.timing.tick.start;
        if is_past {
            let end = self.end_of_tick(segment.group.clock, start);
            segment.span.end = end.time;
            segment.local_span.end = end.local_time;
            segment.end = SegmentEnd::Timer;
        }
        let mut timer = self.next_timer(
            segment.slot,
            segment.group,
            path,
            dynamics,
            segment.local_span,
        );
        if let Some(cut) = self.cut(segment, steering) {
            timer.due = Some(timer.due.map_or(cut, |due| due.min(cut)));
        }
        if is_sharp_turn(steering.turn_rate, segment.group.clock, cx) {
            timer.wake = now;
        }
        if let Some(due) = timer.due {
            segment.local_span.end = due.max(now);
            segment.span.end = if is_past {
                start.time + segment.local_span.length()
            } else {
                cx.timing
                    .world_time(segment.group.clock, segment.local_span.end)
                    .max(start.time)
            };
            segment.end = SegmentEnd::Timer;
            if segment.local_span.end == now {
                segment.to = segment.from;
                return plan;
            }
        }
        if timer.due.is_some() || !known.is_flown {
            segment.to = path.after(dynamics, segment.local_span);
            segment.near_bodies = true;
        }

        if start.bounces >= limits::BOUNCES_PER_TICK {
            segment.wait(start.support);
            return off_path;
        }
        if matches!(
            segment.group.mode,
            FlightMode::Attached | FlightMode::Delayed
        ) {
            attach::carry(segment, self.slots.cold(segment.slot), &self.queries);
            plan.ends_path |= segment.to != segment.from;
        } else if let Some(support) = start.support {
            segment.slide(support);
            return off_path;
        }
        if self.is_passing(segment.slot, cx.catalog.kind(segment.group.kind)) {
            return plan;
        }
        let clear = self.look_ahead(segment, path, known.look_ahead);
        segment.near_walls = clear.until <= segment.local_span.end || self.queries.host.is_some();
        plan.wake = Wake::at(timer.wake.min(clear.until), now, clear.next_look_ahead);
        plan
    }

    /// The end of the tick that a segment starts in. A rewound shot catches up one remembered tick
    /// at a time.
    #[inline]
    pub fn end_of_tick(&self, clock: Clock, start: &SegmentStart<N>) -> SegmentStart<N> {
        let timing = self.queries.cx.timing;
        if start.time >= timing.tick.start {
            return SegmentStart::at(timing.tick.end, timing.tick_on(clock).end);
        }
        let (past_tick, _) = self.queries.bodies_at(start.time);
        let left = past_tick.end - start.time;
        SegmentStart::at(past_tick.end, start.local_time + left)
    }

    /// What happens first along a segment. `None` if it just flies to the end of the tick.
    #[inline]
    pub fn propose(&self, segment: &Segment<N>) -> Option<Proposal<N>> {
        self.propose_with(segment, || self.first_hit(segment))
    }

    /// As [`propose`](Self::propose), with another way of finding the first hit.
    #[inline(always)]
    pub fn propose_with(
        &self,
        segment: &Segment<N>,
        first_hit: impl FnOnce() -> Option<ColliderHit<N>>,
    ) -> Option<Proposal<N>> {
        let exit = self.exit_fraction(segment);
        // A timer that is due as its segment begins goes first. The next segment then finds
        // whatever is touching.
        let is_empty = segment.end == SegmentEnd::Timer && segment.span.start == segment.span.end;
        let can_hit = segment.needs_sweep() && !is_empty && exit != Some(0.0);
        let hit = if can_hit { first_hit() } else { None };

        let (fraction, outcome) = match (hit, exit) {
            (Some(hit), _) if exit.is_none_or(|exit| hit.cast.fraction <= exit) => {
                (hit.cast.fraction, Outcome::Contact(hit))
            }
            (_, Some(exit)) => (exit, Outcome::OutOfBounds(exit)),
            _ if segment.end != SegmentEnd::Tick => (1.0, Outcome::End),
            _ => return None,
        };
        Some(Proposal {
            time: segment.span.at(fraction),
            serial: self.slots.serial(segment.slot),
            segment: *segment,
            outcome,
        })
    }

    /// The fraction of a segment at which it leaves the world's bounds.
    #[inline(always)]
    fn exit_fraction(&self, segment: &Segment<N>) -> Option<f64> {
        let space = self.queries.cx.settings.space();
        let from = segment.from.position;
        let to = segment.to.position;
        if space.contains_lanes(from) && space.contains_lanes(to) {
            return None;
        }
        // A curvy laser stays until its tail has left too.
        let mut trail = self.slots.cold(segment.slot).trail.positions();
        if trail.any(|point| space.contains_lanes(point)) && Bounds::ALL.contains_lanes(to) {
            return None;
        }
        space.exit_fraction(from, to)
    }

    #[inline]
    fn first_hit(&self, segment: &Segment<N>) -> Option<ColliderHit<N>> {
        if segment.group.mode == FlightMode::Delayed && !segment.is_in_barrel() {
            return None;
        }
        let kind = self.queries.cx.catalog.kind(segment.group.kind);
        let body = if segment.near_bodies {
            self.first_body(segment, kind)
        } else {
            None
        };
        self.first_of_all(segment, kind, body)
    }

    #[inline]
    fn obstacles<'a>(&'a self, slot: u32, kind: &'a Kind<N>) -> Obstacles<'a, N> {
        Obstacles {
            queries: self.queries,
            kind,
            data: self.slots.data(slot),
        }
    }

    /// Whether every row of a group needs a sweep in every tick. The kernel knows nothing of
    /// attachments, and asks the host only about balls.
    #[inline]
    pub fn needs_every_sweep(&self, group: Group) -> bool {
        let cx = self.queries.cx;
        let kind = cx.catalog.kind(group.kind);
        let def = &kind.def;
        group.mode == FlightMode::Attached
            || (group.mode == FlightMode::Delayed && def.attach.is_some())
            || (self.asks_host(group) && !kind.is_round())
            || !cx.options.uses_caches
    }

    /// Whether the kernel can tell for how long a group's rows need no look.
    #[inline]
    pub fn may_sleep(&self, group: Group) -> bool {
        let has_trail = self.queries.cx.catalog.kind(group.kind).def.trail.is_some();
        !has_trail && !self.needs_every_sweep(group)
    }

    /// Whether the host's world can matter to a group.
    #[inline]
    pub fn asks_host(&self, group: Group) -> bool {
        self.queries.host.is_some()
            && group.mode.is_in_flight()
            && !self.queries.cx.catalog.kind(group.kind).def.through_walls
    }
}

/// Makes a segment one that covers `delta` in no time.
fn make_instant<const N: usize>(segment: &mut Segment<N>, delta: Vector<N>, end: SegmentEnd) {
    segment.span.end = segment.span.start;
    segment.local_span.end = segment.local_span.start;
    segment.end = end;
    segment.to = Motion {
        position: segment.from.position + delta,
        ..segment.from
    };
}
