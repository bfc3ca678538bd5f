//! Finds when a proximity fuse goes off: at the first moment that some part of a body is both in
//! its range and in the open.

use super::Sweeper;
use crate::collision::{Queries, Reach};
use crate::geometry::{CastHit, MovingShape, RoundedBox};
use crate::handle::BodyHandle;
use crate::time::Span;

/// A hidden body is looked for again each time that it or the fuse has moved by this fraction of
/// the range.
const STEP: f64 = 1.0 / 32.0;
/// However far they move in one segment, there are no more looks than this.
const MAX_LOOKS: f64 = 512.0;
const BISECTION_STEPS: u32 = 10;
/// With the host's world, each step is a round of questions.
const HOSTED_BISECTION_STEPS: u32 = 3;

/// A fuse, and one shape of a body, as both move through a span of time.
pub(super) struct Approach<'a, const N: usize> {
    pub range: f32,
    pub mask: u32,
    /// The fuse is at its pivot.
    pub hitbox: &'a MovingShape<N>,
    pub body: BodyHandle,
    pub part: &'a MovingShape<N>,
    pub span: Span,
}

impl<const N: usize> Sweeper<'_, N> {
    #[inline(never)]
    pub(super) fn sweep_fuse(&self, approach: &Approach<'_, N>) -> Option<CastHit<N>> {
        let [from, to] = approach.hitbox.pivot;
        let fuse = MovingShape::linear(RoundedBox::ball(approach.range), from, to);
        let entry = fuse.sweep(approach.part)?;
        let fraction = if approach.is_sensed(entry.fraction, &self.queries) {
            entry.fraction
        } else {
            let exit = fuse.last_contact(approach.part)?;
            approach.first_sensed([entry.fraction, exit.fraction], &self.queries)?
        };
        Some(CastHit { fraction, ..entry })
    }
}

impl<const N: usize> Approach<'_, N> {
    /// The first fraction of the span at which the fuse senses a body that is hidden as it comes
    /// into range.
    fn first_sensed(&self, [entry, exit]: [f64; 2], queries: &Queries<'_, N>) -> Option<f64> {
        let is_sensed = |fraction: f64| self.is_sensed(fraction, queries);
        let travel = self.travel();
        let step = (STEP * f64::from(self.range) / travel).max((exit - entry) / MAX_LOOKS);
        let mut before = entry;
        let mut after = loop {
            if before >= exit {
                return None;
            }
            let next = (before + step).min(exit);
            // It goes on past a guess, so that the host is asked about every look in one round.
            let unanswered_before = queries.unanswered_count();
            if is_sensed(next) && queries.unanswered_count() == unanswered_before {
                break next;
            }
            before = next;
        };

        let steps = match queries.host {
            Some(_) => HOSTED_BISECTION_STEPS,
            None => BISECTION_STEPS,
        };
        for _ in 0..steps {
            let middle = (before + after) / 2.0;
            if is_sensed(middle) {
                after = middle;
            } else {
                before = middle;
            }
        }
        Some(after)
    }

    /// The most that the fuse and any point of the shape move in the span, added together.
    fn travel(&self) -> f64 {
        let length = |shape: &MovingShape<N>| (shape.pivot[1] - shape.pivot[0]).length();
        let [from, to] = self.part.rotation;
        let turn = from.angle_between(to).to_radians() * self.part.bounding_radius();
        length(self.hitbox) + length(self.part) + f64::from(turn)
    }

    /// It is, if a splash as wide as the fuse's range would reach it.
    fn is_sensed(&self, fraction: f64, queries: &Queries<'_, N>) -> bool {
        let [from, to] = self.hitbox.pivot;
        // It is rounded as the place of the detonation will be.
        let centre = from.lerp(to, fraction).to_f32().to_f64();
        let reach = Reach {
            centre,
            eye: centre,
            radius: self.range,
            mask: self.mask,
        };
        queries.at(self.span.at(fraction), |queries| {
            reach.touches(self.body, queries)
        })
    }
}
