//! When a projectile next has something to do.

use super::Sweeper;
use crate::defs::{Cue, Kind};
use crate::flight::{Dynamics, FlightMode, Path, Steering};
use crate::projectile::Group;
use crate::time::{Span, Time};

/// Both times are on the projectile's clock.
pub(in crate::projectile) struct NextTimer {
    /// Its first timer, if that is within the span that was asked about.
    pub due: Option<Time>,
    /// Its first timer other than its script, for which an alarm will wake it.
    pub wake: Time,
}

impl<const N: usize> Sweeper<'_, N> {
    #[inline(always)]
    pub fn next_timer(
        &self,
        slot: u32,
        group: Group,
        path: &Path<N>,
        dynamics: &Dynamics<N>,
        span: Span,
    ) -> NextTimer {
        let kind = self.queries.cx.catalog.kind(group.kind);
        let born = self.slots.born(slot);
        let data = self.slots.data(slot);
        let cold = self.slots.cold(slot);

        // These end something, so one at the very end of a tick belongs to that tick.
        let mut ending = if group.mode == FlightMode::Delayed {
            born
        } else {
            born + cold.lifetime(kind)
        };
        ending = ending.min(path.end(dynamics, span.start));
        if kind.has_timers {
            ending = ending.min(born + next_timer_age(kind, data.timers_done));
        }

        // These begin something, so one at the very end of a tick belongs to the next.
        let frame = self.next_frame_boundary(&path.steering, group, span.start);
        let beginning = data.script_due.min(frame);

        let is_due = ending <= span.end || beginning < span.end;
        NextTimer {
            due: is_due.then(|| ending.min(beginning)),
            wake: ending.min(frame),
        }
    }

    /// A BulletML bullet that is turning or accelerating changes at the end of each frame. If
    /// ticks are not frames, that needs a timer.
    #[inline(always)]
    fn next_frame_boundary(&self, steering: &Steering<N>, group: Group, now: Time) -> Time {
        if group.mode != FlightMode::WholeFrames
            || self.queries.cx.timing.tick_on(group.clock).is_frame()
        {
            return Time::NEVER;
        }
        if steering.turn_rate == 0.0 && steering.acceleration == 0.0 {
            return Time::NEVER;
        }
        now.next_multiple(Time::FRAME)
    }
}

/// The first age after `done` at which a kind does something besides expire.
fn next_timer_age<const N: usize>(kind: &Kind<N>, done: Time) -> Time {
    let def = &kind.def;
    let once = [
        def.fuse.and_then(|fuse| fuse.time),
        def.physical.and_then(|physical| physical.burn),
        def.attach.and_then(|attach| attach.release),
    ];
    let mut next = Time(i64::MAX);
    for age in once.into_iter().flatten().map(Time::from_seconds) {
        if age > done {
            next = next.min(age);
        }
    }
    for child in &def.children {
        if let Cue::Every(interval) = child.on {
            next = next.min(done.next_multiple(Time::from_seconds(interval)));
        }
    }
    next
}
