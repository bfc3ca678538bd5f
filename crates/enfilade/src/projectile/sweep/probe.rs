//! What counts as touching a wall, or a body that acts as one.
//!
//! A hitbox often overlaps a surface that it has not hit: it is launched beside one, or swings into
//! one as it turns or bounces. It then touches that surface only while it heads further in. Its
//! [guard](crate::defs::Kind::guard_offset) is swept as well, and is what keeps it on the right
//! side.

use super::Obstacles;
use crate::geometry::{BallCast, CastHit, Convex, MovingShape, RoundedBox, slop, stop_short};
use crate::math::DVector;
use crate::projectile::Segment;
use crate::time::Span;

/// After this many bounces in a tick, a hitbox is wedged, and only its guard can touch what it
/// overlaps.
const WEDGED: u8 = 8;
/// A guard that is touching a surface looks at it from this many slops back along its path.
const VIEWING_DISTANCE: f64 = 64.0;

/// A projectile on its way along a segment, or the last part of one.
pub(super) struct Probe<'a, const N: usize> {
    pub obstacles: Obstacles<'a, N>,
    pub hitbox: MovingShape<N>,
    /// In the world's time.
    pub span: Span,
    /// So far in this tick.
    pub bounces: u8,
}

/// One convex piece of a wall or a body.
#[derive(Clone, Copy)]
pub(super) enum Piece<'a, const N: usize> {
    Still(&'a Convex<N>),
    Moving(&'a MovingShape<N>),
}

impl<const N: usize> Piece<'_, N> {
    fn convex_at(self, fraction: f64) -> Convex<N> {
        match self {
            Self::Still(convex) => *convex,
            Self::Moving(shape) => shape.convex_at(fraction),
        }
    }
}

impl<const N: usize> Probe<'_, N> {
    /// The first contact with a piece, given what a plain sweep of the hitbox found. It is an
    /// initial overlap only if the guard starts inside.
    pub fn contact(&self, hit: Option<CastHit<N>>, piece: Piece<'_, N>) -> Option<CastHit<N>> {
        if self.is_ray() {
            return hit.map(|hit| self.guard_contact(hit, piece));
        }
        let by_hitbox = hit.and_then(|hit| self.hitbox_contact(hit, piece));
        let is_plain = by_hitbox.is_some() && hit.is_some_and(|hit| !hit.initial_overlap);
        if self.holds_guard() && (is_plain || hit.is_none()) {
            return by_hitbox;
        }
        let by_guard = self.sweep_guard(piece);
        match (by_hitbox, by_guard) {
            (Some(hit), Some(guard)) if hit.fraction < guard.fraction => Some(hit),
            (_, Some(guard)) => Some(self.guard_contact(guard, piece)),
            (hit, None) => hit,
        }
    }

    /// Whether the guard is in the hitbox, so that it can touch nothing that the hitbox misses.
    #[inline]
    pub fn holds_guard(&self) -> bool {
        self.hitbox.offset == self.obstacles.kind.guard_offset
    }

    /// Whether the hitbox is nothing but the guard.
    #[inline]
    pub fn is_ray(&self) -> bool {
        self.hitbox.shape.bounding_radius() == 0.0 && self.holds_guard()
    }

    /// Whether a hitbox that overlaps a surface with this normal touches it.
    pub fn is_heading_in(&self, approach: DVector<N>, hit: &CastHit<N>) -> bool {
        // Sliding along a surface heads in or out by rounding.
        let least = if self.bounces > 0 {
            slop(hit.point) / 4.0
        } else {
            0.0
        };
        self.bounces < WEDGED && approach.dot(hit.normal) < -least
    }

    #[inline]
    pub fn guard(&self) -> [DVector<N>; 2] {
        Segment::guard(self.obstacles.kind, &self.hitbox)
    }

    fn sweep_guard(&self, piece: Piece<'_, N>) -> Option<CastHit<N>> {
        let [from, to] = self.guard();
        match piece {
            Piece::Still(convex) => Convex::ball(from, 0.0).sweep(to - from, convex),
            Piece::Moving(shape) => {
                MovingShape::linear(RoundedBox::ball(0.0), from, to).sweep(shape)
            }
        }
    }

    /// The guard's move, relative to a piece's surface at a contact.
    fn approach(&self, hit: &CastHit<N>, piece: Piece<'_, N>) -> DVector<N> {
        let [from, to] = self.guard();
        match piece {
            Piece::Still(_) => to - from,
            Piece::Moving(shape) => to - from - shape.point_velocity(hit.point, hit.fraction),
        }
    }

    /// `None` if the hitbox's hit is not one after all.
    fn hitbox_contact(&self, mut hit: CastHit<N>, piece: Piece<'_, N>) -> Option<CastHit<N>> {
        let [from, to] = self.guard();
        let guard = from.lerp(to, hit.fraction);
        let convex = piece.convex_at(hit.fraction);
        let nearest = convex.nearest(guard, hit.normal);
        let is_on_face = convex.is_face_normal(nearest.normal);
        let is_plain = is_on_face && nearest.normal.dot(hit.normal) > 1.0 - 1e-9;
        if hit.initial_overlap {
            hit.point = nearest.point;
        } else if !self.holds_guard() && !self.can_see(guard, &hit) {
            return None;
        } else if is_plain {
            return Some(hit);
        }
        // A hitbox that has sunk into one face meets the next at its edge, so the face that the
        // guard is over decides.
        if hit.initial_overlap || (is_on_face && convex.radius == 0.0) {
            hit.normal = nearest.normal;
            hit.initial_overlap = false;
            if !self.is_heading_in(self.approach(&hit, piece), &hit) {
                return None;
            }
        }
        let hitbox = self.hitbox.convex_at(hit.fraction);
        let is_covered = self.cover(&hitbox, guard, &convex, &hit).is_some();
        (!is_covered).then_some(hit)
    }

    /// False where the hitbox has swung through to the far side of something.
    fn can_see(&self, guard: DVector<N>, hit: &CastHit<N>) -> bool {
        let point = hit.point + hit.normal * slop(hit.point);
        let time = self.span.at(hit.fraction);
        (guard - hit.point).dot(hit.normal) >= 0.0
            && self
                .obstacles
                .is_clear(guard, stop_short(guard, point), time)
    }

    /// A guard's hit always counts, but at a joint it has the normal of the surface that is open.
    #[inline]
    fn guard_contact(&self, hit: CastHit<N>, piece: Piece<'_, N>) -> CastHit<N> {
        if hit.initial_overlap {
            return hit;
        }
        let approach = self.approach(&hit, piece);
        let back = (VIEWING_DISTANCE * slop(hit.point) / approach.length()).min(hit.fraction);
        let eye = hit.point - approach * back;
        let convex = piece.convex_at(hit.fraction);
        if convex.nearest(eye, hit.normal).normal.dot(hit.normal) > 1.0 - 1e-9 {
            return hit;
        }
        match self.cover(&Convex::ball(hit.point, 0.0), eye, &convex, &hit) {
            Some(normal) if approach.dot(normal) < 0.0 => CastHit { normal, ..hit },
            _ => hit,
        }
    }

    /// The normal of a surface that covers a piece, as the next tile of a floor covers this one's
    /// side. Such a surface touches the hitbox, is nearer to the eye, and has the piece's nearest
    /// point in its plane or behind it.
    fn cover(
        &self,
        hitbox: &Convex<N>,
        eye: DVector<N>,
        piece: &Convex<N>,
        hit: &CastHit<N>,
    ) -> Option<DVector<N>> {
        let gap = slop(hit.point);
        let hitbox = hitbox.expanded(2.0 * gap);
        let centre = hitbox.core.centre();
        let ball = BallCast {
            from: centre,
            delta: DVector::default(),
            radius: hitbox.bounding_radius_from(centre),
        };
        let seen = piece.nearest(eye, hit.normal);
        let mut cover = None;
        // The piece is among the obstacles, and must not cover itself by rounding.
        let mut least_distance = seen.distance - gap / 16.0;
        let time = self.span.at(hit.fraction);
        self.obstacles.visit(ball, time, |other| {
            let nearest = other.nearest(eye, hit.normal);
            if (0.0..least_distance).contains(&nearest.distance)
                && (seen.point - nearest.point).dot(nearest.normal) <= gap
                && (seen.point - nearest.point).length() > 2.0 * gap
                && hitbox.overlaps(other)
            {
                least_distance = nearest.distance;
                cover = Some(nearest.normal);
            }
        });
        cover
    }
}
