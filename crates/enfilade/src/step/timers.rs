//! What happens to a projectile at set ages.

use super::leg::Cursor;
use crate::projectile::{Group, Kind, Mode, Motion};
use crate::time::{Span, Time};
use crate::world::Catalog;
use crate::{Cue, World};

/// The ages at which a kind does something besides expire, after the age `settled`.
fn timers<const N: usize>(kind: &Kind<N>, settled: Time) -> impl Iterator<Item = Time> {
    let def = &kind.def;
    let once = [
        def.fuse.and_then(|fuse| fuse.time),
        def.physical.and_then(|it| it.burn),
        def.attach.and_then(|it| it.release),
    ];
    let repeating = def.children.iter().filter_map(move |child| match child.on {
        Cue::Every(interval) => Some(settled.next_multiple(Time::from_seconds(interval))),
        _ => None,
    });
    once.into_iter()
        .flatten()
        .map(Time::from_seconds)
        .filter(move |&age| age > settled)
        .chain(repeating)
}

impl<const N: usize> World<N> {
    /// When a projectile next has something to do, on its clock, if that is within `span`; and when it next has
    /// something to do for which no alarm will wake it.
    #[inline(always)]
    pub(super) fn next_timer(&self, slot: u32, group: Group, span: Span) -> (Option<Time>, Time) {
        let (kind, born, extra) = (
            self.catalog.kind(group.kind),
            self.pool.slot(slot).born,
            self.pool.extra(slot),
        );
        let mut next = if group.mode == Mode::Waiting {
            born
        } else {
            born + kind.lifetime
        };
        if kind.timed {
            next = timers(kind, extra.settled)
                .map(|age| born + age)
                .fold(next, Time::min);
        }
        if let Some(passage) = &self.pool.story(slot).passage {
            next = next.min(passage.until);
        }
        // These begin something, so at the very end of a tick they belong to the next.
        let script = extra
            .script
            .map_or(Time::NEVER, |key| self.patterns.scripts[key].wake());
        let mut frame = Time::NEVER;
        if group.mode == Mode::Framed && !self.timing.on(group.clock).is_frame() {
            let steering = self.pool.steering(slot);
            if steering.turn_rate != 0.0 || steering.acceleration != 0.0 {
                frame = span.start.next_multiple(Time::FRAME);
            }
        }
        let is_due = next <= span.end || script.min(frame) < span.end;
        (is_due.then(|| next.min(script).min(frame)), next.min(frame))
    }

    /// Commits what a projectile has to do at the very start of the tick.
    #[inline]
    pub(crate) fn commit_opening_timers(&mut self, catalog: &Catalog<N>, slot: u32, group: Group) {
        self.commit_timers(
            catalog,
            slot,
            group,
            &self.pool.motion(slot),
            Cursor::at(self.timing.tick.start, self.timing.on(group.clock).start),
        );
    }

    #[inline(always)]
    pub(super) fn commit_timers(
        &mut self,
        catalog: &Catalog<N>,
        slot: u32,
        group: Group,
        motion: &Motion<N>,
        cursor: Cursor<N>,
    ) {
        let age = cursor.local - self.pool.slot(slot).born;
        if group.mode == Mode::Waiting && age >= Time::ZERO {
            self.resume_flight(slot);
            if age > Time::ZERO && self.settings.history > 0.0 {
                self.pool.age(slot, Time::ZERO - age);
                return self.fly_from_past(slot, cursor, age);
            }
        }
        if self
            .pool
            .story(slot)
            .passage
            .is_some_and(|passage| passage.until <= cursor.local)
            && let Some(passage) = self.leave_passage(slot)
            && group.mode == Mode::Passing
        {
            self.place(
                slot,
                &Motion {
                    position: passage.landing,
                    ..*motion
                },
                cursor.local,
            );
            self.resume_flight(slot);
        }

        let kind = catalog.kind(group.kind);
        if kind.timed && age > Time::ZERO {
            let settled = std::mem::replace(&mut self.pool.extra_mut(slot).settled, age);
            let has_come = |seconds: Option<f64>| {
                seconds
                    .map(Time::from_seconds)
                    .is_some_and(|at| settled < at && at <= age)
            };
            let is_cued = |cue: Cue| matches!(cue, Cue::Every(every) if settled.next_multiple(Time::from_seconds(every)) <= age);
            self.bear(
                kind,
                &self.blow(slot),
                is_cued,
                motion,
                cursor,
                (None, None),
            );
            if has_come(kind.def.fuse.and_then(|fuse| fuse.time)) {
                return self.detonate(slot, motion, cursor);
            }
            if has_come(kind.def.physical.and_then(|physical| physical.burn)) {
                self.steer(slot, None, Some(kind.def.acceleration));
            }
            if has_come(kind.def.attach.and_then(|attach| attach.release))
                && self.pool.story(slot).rests_on.is_none()
            {
                self.fling(slot);
            }
        }
        if age >= kind.lifetime {
            return self.run_out(slot, motion, cursor);
        }
        let latest = cursor
            .local
            .min(self.timing.on(group.clock).end - Time::INSTANT);
        let is_due = |&script: &_| self.patterns.scripts[script].wake() <= latest;
        if self
            .pool
            .extra(slot)
            .script
            .filter(is_due)
            .is_none_or(|script| self.run_timeline(catalog, slot, script, cursor.local))
        {
            self.fly_on(slot, cursor);
        }
    }
}
