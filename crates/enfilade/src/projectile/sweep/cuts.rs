//! Cuts a segment short where one straight line, or one steady force, would not do for all of it.

use super::Sweeper;
use crate::flight::{FlightMode, Steering};
use crate::projectile::segment::Segment;
use crate::tick::Context;
use crate::time::{Clock, Time};

/// The most degrees that a free projectile turns in one segment. The chord is then within 0.25% of
/// the turn's radius from the arc.
const MOST_TURN: f32 = 8.0;
/// The same for the frame of an attached projectile, whose circle is often wide. This gives 0.06%.
const MOST_SWING: f32 = 4.0;
/// No turn cuts a tick into more segments than this.
const MOST_CUTS: i64 = 32;

/// Whether a turn rate may cut a tick short, so that the kernel cannot be left to fly it.
#[inline]
pub(in crate::projectile) fn is_sharp_turn<const N: usize>(
    turn_rate: f32,
    clock: Clock,
    cx: Context<'_, N>,
) -> bool {
    f64::from(turn_rate.abs()) * cx.timing.clock(clock).scale
        > f64::from(MOST_TURN) * cx.settings.tick_rate
}

impl<const N: usize> Sweeper<'_, N> {
    /// When, on its clock, a segment must end, if that is before it would.
    #[inline]
    pub(super) fn cut(&self, segment: &Segment<N>, steering: &Steering<N>) -> Option<Time> {
        let span = segment.local_span;
        let seconds = || span.length().seconds() as f32;
        let mut longest = match segment.group.mode {
            FlightMode::Steered => {
                self.part_of_turn(segment, steering.turn_rate.abs() * seconds() / MOST_TURN)
            }
            FlightMode::Attached => {
                let own_turn = steering.turn_rate.abs() * seconds() / MOST_TURN;
                self.part_of_turn(segment, own_turn + self.swing(segment) / MOST_SWING)
            }
            _ => return None,
        };
        if !self.forces.is_empty()
            && segment.group.mode == FlightMode::Steered
            && let Some(physical) = self
                .queries
                .cx
                .catalog
                .kind(segment.group.kind)
                .def
                .physical
        {
            let steady = self.forces.steady_for(
                &segment.from,
                physical.mass,
                seconds(),
                self.queries.cx.options.uses_caches,
            );
            if steady < seconds() {
                longest = longest.min(Time::from_seconds(steady.into()).max(Time::INSTANT));
            }
        }
        (longest < span.length()).then(|| span.start + longest)
    }

    /// The length of the first of the equal parts of a segment, if it needs at least so many.
    #[inline]
    fn part_of_turn(&self, segment: &Segment<N>, parts: f32) -> Time {
        // The allowance keeps rounding from adding a part.
        let parts = i64::from((parts - 1e-3) as u32) + 1;
        if parts == 1 {
            return Time::NEVER;
        }
        let tick = self.queries.cx.timing.tick_on(segment.group.clock).length();
        Time((segment.local_span.length().0 / parts).max(tick.0 / MOST_CUTS + 1))
    }

    /// The degrees through which an attached projectile's frame turns in a segment.
    fn swing(&self, segment: &Segment<N>) -> f32 {
        let cold = self.slots.cold(segment.slot);
        let Some(attachment) = cold.attachment.filter(|_| cold.rests_on.is_none()) else {
            return 0.0;
        };
        let mut degrees = attachment.spin.abs() * segment.local_span.length().seconds() as f32;
        if attachment.turns
            && let Some(anchor) = attachment.anchor
            && let Some(body) = self.queries.bodies.find(anchor)
        {
            let tick = self.queries.cx.timing.tick;
            let part = tick.fraction(segment.span.end) - tick.fraction(segment.span.start);
            degrees += body.rotation.start.angle_between(body.rotation.end) * part as f32;
        }
        degrees
    }
}
