//! Segments: the straight pieces into which timers and bounces cut a projectile's tick.

use super::Group;
use crate::collision::ColliderHit;
use crate::defs::Kind;
use crate::flight::Motion;
use crate::geometry::{MovingShape, RoundedBox};
use crate::math::{DVector, Vector};
use crate::tick::Timing;
use crate::time::{Span, Time};

/// Why a segment ends where it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SegmentEnd {
    /// The tick is over.
    Tick,
    Timer,
    /// It went from a gun's pivot to the muzzle, in no time.
    Muzzle,
    /// As `Muzzle`, but it hits nothing. It is put short of the first wall or solid body.
    Placement,
    /// It covered the rest of a hitscan's range, in no time.
    Range,
}

/// While a segment's proposal waits in the queue, the projectile's path leads to the segment's end,
/// or starts there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment<const N: usize> {
    pub slot: u32,
    pub group: Group,
    /// In the world's time.
    pub span: Span,
    /// In its clock's time.
    pub local_span: Span,
    pub from: Motion<N>,
    pub to: Motion<N>,
    pub end: SegmentEnd,
    /// False if it is known to be clear of walls.
    pub(super) near_walls: bool,
    /// False if it is known to be clear of bodies.
    pub(super) near_bodies: bool,
    pub(super) crowd: CrowdSearch,
    /// The projectile's bounces and penetrations so far in this tick.
    pub bounces: u8,
    /// The range that a hitscan has left.
    pub range: Option<f32>,
}

/// How a segment finds the next of the bodies that it passes through.
#[derive(Clone, Copy, Debug)]
pub(super) enum CrowdSearch {
    /// By searching again, which it has done this many times.
    Repeated(u8),
    /// From the list of this number.
    Listed(u32),
}

/// How a projectile's next segment begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SegmentStart<const N: usize> {
    /// In the world's time.
    pub time: Time,
    /// In its clock's time.
    pub local_time: Time,
    pub bounces: u8,
    pub support: Option<Support<N>>,
    /// The way from a gun's pivot to its muzzle, to be covered before any flight.
    pub to_muzzle: Option<Vector<N>>,
    /// That way leads on to where a pattern has put it, so it passes bodies that are not solid.
    pub is_placed: bool,
    /// The range that a hitscan has left.
    pub range: Option<f32>,
}

impl<const N: usize> SegmentStart<N> {
    #[inline]
    pub fn at(time: Time, local_time: Time) -> Self {
        Self {
            time,
            local_time,
            bounces: 0,
            support: None,
            to_muzzle: None,
            is_placed: false,
            range: None,
        }
    }
}

/// A surface that a projectile slides along.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Support<const N: usize> {
    pub normal: Vector<N>,
    pub velocity: Vector<N>,
    pub friction: f32,
}

/// The first thing that happens along a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome<const N: usize> {
    Contact(ColliderHit<N>),
    /// It leaves the world's bounds, at this fraction of the segment.
    OutOfBounds(f64),
    /// It reaches the end of the segment.
    End,
}

/// What will happen to a projectile, unless something earlier in the queue prevents it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proposal<const N: usize> {
    pub(super) time: Time,
    /// The projectile's. If its slot has another by then, it has ended.
    pub(super) serial: u64,
    pub segment: Segment<N>,
    pub outcome: Outcome<N>,
}

impl<const N: usize> Segment<N> {
    /// The segment of a projectile that nothing interrupts, and that is clear of walls.
    #[inline]
    pub(super) fn whole_tick(
        timing: &Timing,
        slot: u32,
        group: Group,
        from: Motion<N>,
        to: Motion<N>,
    ) -> Self {
        Self {
            slot,
            group,
            span: timing.tick,
            local_span: timing.tick_on(group.clock),
            from,
            to,
            end: SegmentEnd::Tick,
            near_walls: false,
            near_bodies: true,
            crowd: CrowdSearch::Repeated(0),
            bounces: 0,
            range: None,
        }
    }

    /// The start of what is left of the tick, after a fraction of this segment.
    pub fn continuation(&self, fraction: f64) -> SegmentStart<N> {
        let mut start = SegmentStart::at(self.span.at(fraction), self.local_span.at(fraction));
        start.bounces = self.bounces;
        start.range = match self.end {
            SegmentEnd::Range => self.range.map(|range| range * (1.0 - fraction as f32)),
            _ => self.range,
        };
        start
    }

    #[inline]
    pub fn position_at(&self, fraction: f64) -> Vector<N> {
        if fraction == 0.0 {
            return self.from.position;
        }
        self.from
            .position
            .to_f64()
            .lerp(self.to.position.to_f64(), fraction)
            .to_f32()
    }

    pub fn is_hitscan(&self) -> bool {
        self.range.is_some()
    }

    /// Whether it covers its length in no time.
    #[inline]
    pub fn is_instant(&self) -> bool {
        !matches!(self.end, SegmentEnd::Tick | SegmentEnd::Timer)
    }

    /// Whether it leads from a gun's pivot. Only its guard is then swept, as the shot is not yet
    /// there.
    #[inline]
    pub fn is_in_barrel(&self) -> bool {
        matches!(self.end, SegmentEnd::Muzzle | SegmentEnd::Placement)
    }

    /// The shape that is swept along it.
    #[inline]
    pub fn hitbox(&self, kind: &Kind<N>) -> MovingShape<N> {
        let hitbox = kind.hitbox(&self.from, &self.to);
        if !self.is_in_barrel() {
            return hitbox;
        }
        MovingShape {
            shape: RoundedBox::ball(0.0),
            offset: kind.guard_offset,
            ..hitbox
        }
    }

    /// The path of its [guard](Kind::guard_offset), given that of its hitbox.
    #[inline]
    pub fn guard(kind: &Kind<N>, hitbox: &MovingShape<N>) -> [DVector<N>; 2] {
        if kind.guard_offset == Vector::ZERO {
            hitbox.pivot
        } else {
            [0.0, 1.0].map(|fraction| hitbox.centre_at(fraction))
        }
    }

    /// Whether the broad phase has left anything for an exact sweep to do.
    #[inline]
    pub(super) fn needs_sweep(&self) -> bool {
        self.near_bodies || self.near_walls
    }

    /// Holds the projectile still, or against the surface that it last touched.
    pub(super) fn wait(&mut self, support: Option<Support<N>>) {
        let velocity = support.map_or(Vector::ZERO, |support| support.velocity);
        let seconds = self.local_span.length().seconds() as f32;
        self.to = Motion {
            position: self.from.position + velocity * seconds,
            ..self.from
        };
        // It then stays in the queue, as such a path cannot be retraced from where it ends.
        self.end = SegmentEnd::Timer;
    }

    /// Keeps the segment out of the surface that it slides along, and applies friction.
    pub(super) fn slide(&mut self, support: Support<N>) {
        let before = self.from.velocity() - support.velocity;
        let after = self.to.velocity() - support.velocity;
        let into_surface = -after.dot(support.normal);
        if into_surface > 0.0 {
            let before = before.reject_from_unit(support.normal);
            let after = after.reject_from_unit(support.normal);
            let after = slowed(after, support.friction * into_surface);
            let mean_velocity = (before + after) * 0.5 + support.velocity;
            let seconds = self.local_span.length().seconds() as f32;
            self.to.position = self.from.position + mean_velocity * seconds;
            self.to.set_velocity(after + support.velocity);
        }
    }
}

/// What is left of a velocity after friction has taken `loss` from its speed.
pub(crate) fn slowed<const N: usize>(velocity: Vector<N>, loss: f32) -> Vector<N> {
    let speed = velocity.length();
    if loss < speed {
        velocity * (1.0 - loss / speed)
    } else {
        Vector::ZERO
    }
}
