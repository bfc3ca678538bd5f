//! What a cast has touched, and which of several touches comes first.

use crate::event::Contact;
use crate::geometry::CastHit;
use crate::handle::{BodyHandle, WallHandle};
use crate::tag::Tag;

/// What [`World::shape_cast`](crate::World::shape_cast) found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit<const N: usize> {
    /// The fraction of its move, from 0 to 1, that the shape made before it touched. It is 0 for a
    /// shape that starts overlapping.
    pub fraction: f32,
    /// What the shape touched, and where.
    pub contact: Contact<N>,
}

/// Something that a cast can touch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Collider {
    /// The graze distance around a body.
    Graze(BodyHandle),
    Sensor(BodyHandle),
    /// One of a body's zones, by number, or else its main shape.
    Body {
        body: BodyHandle,
        zone: Option<u32>,
    },
    /// The distance from a body at which a proximity fuse goes off.
    FuseRange(BodyHandle),
    Wall {
        wall: WallHandle,
        facet: u32,
    },
    Host {
        id: u64,
        thickness: f32,
    },
    /// The host has used all its rounds without being asked about this cast, so the way is taken
    /// to be blocked.
    Unanswered,
    /// The far side of something that a projectile is passing through, by its place in the list of
    /// those.
    Exit(u32),
}

impl Collider {
    pub fn body(self) -> Option<BodyHandle> {
        match self {
            Self::Graze(body)
            | Self::Sensor(body)
            | Self::Body { body, .. }
            | Self::FuseRange(body) => Some(body),
            Self::Wall { .. } | Self::Host { .. } | Self::Unanswered | Self::Exit(_) => None,
        }
    }

    /// Of colliders that are touched at the same moment, the one with the least key comes first.
    /// Of one body's shapes, the zones come before the main one.
    pub fn tie_break(self) -> TieBreak {
        let key = |kind: u8, major: u64, minor: u32| TieBreak { kind, major, minor };
        // Handles are ordered by slot, and their bits by generation.
        let by_slot = |bits: u64| bits.rotate_left(32);
        match self {
            Self::Graze(body) => key(0, by_slot(body.to_bits()), 0),
            Self::Sensor(body) => key(1, by_slot(body.to_bits()), 0),
            Self::Body { body, zone } => key(2, by_slot(body.to_bits()), zone.unwrap_or(u32::MAX)),
            Self::FuseRange(body) => key(3, by_slot(body.to_bits()), 0),
            Self::Wall { wall, facet } => key(4, by_slot(wall.to_bits()), facet),
            Self::Host { id, .. } => key(5, id, 0),
            Self::Unanswered => key(6, 0, 0),
            Self::Exit(index) => key(7, 0, index),
        }
    }
}

/// See [`Collider::tie_break`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TieBreak {
    kind: u8,
    major: u64,
    minor: u32,
}

/// A cast's touch on a collider.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ColliderHit<const N: usize> {
    pub cast: CastHit<N>,
    pub collider: Collider,
    pub surface: Option<Tag>,
}

/// Keeps the earliest of the hits that it is offered, in whatever order they come.
#[derive(Default)]
pub(crate) struct FirstHit<const N: usize>(pub Option<ColliderHit<N>>);

impl<const N: usize> FirstHit<N> {
    #[inline]
    pub fn offer(&mut self, cast: Option<CastHit<N>>, collider: Collider, surface: Option<Tag>) {
        let Some(cast) = cast else {
            return;
        };
        let is_first = self.0.is_none_or(|first| {
            cast.fraction < first.cast.fraction
                || (cast.fraction == first.cast.fraction
                    && collider.tie_break() < first.collider.tie_break())
        });
        if is_first {
            self.0 = Some(ColliderHit {
                cast,
                collider,
                surface,
            });
        }
    }

    /// The fraction of the cast beyond which nothing matters any more.
    #[inline]
    pub fn max_fraction(&self) -> f64 {
        self.0.map_or(1.0, |first| first.cast.fraction)
    }
}
