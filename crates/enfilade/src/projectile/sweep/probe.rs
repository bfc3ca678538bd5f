//! What counts as touching a wall, or a body that acts as one.
//!
//! A hitbox often overlaps a surface that it has not hit: it is launched beside one, or swings into
//! one as it turns or bounces. It then touches that surface only while it heads further in. Its
//! [guard](crate::defs::Kind::guard_offset) is swept as well, and is what keeps it on the right
//! side.

use super::Obstacles;
use crate::geometry::{
    BallCast, CastHit, Convex, MovingShape, Nearest, RoundedBox, slop, stop_short,
};
use crate::math::{DVector, Vector};
use crate::projectile::Segment;
use crate::tag::Tag;
use crate::time::Span;

/// After this many bounces in a tick, a hitbox is wedged, and only its guard can touch what it
/// overlaps.
const WEDGED: u8 = 8;
/// A hitbox has sunk into a surface if it is in by this fraction of its size.
const SUNK: f32 = 1e-3;
/// A guard that is touching a surface looks at it from this many slops back along its path.
const VIEWING_DISTANCE: f64 = 64.0;

/// A projectile on its way along a segment, or the last part of one.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a, const N: usize> {
    pub obstacles: Obstacles<'a, N>,
    pub hitbox: MovingShape<N>,
    /// Whether the guard is the hitbox's centre. If not, it is the pivot.
    pub holds_guard: bool,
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

impl<'a, const N: usize> Probe<'a, N> {
    #[inline]
    pub fn new(obstacles: Obstacles<'a, N>, hitbox: MovingShape<N>, segment: &Segment<N>) -> Self {
        Self {
            obstacles,
            hitbox,
            holds_guard: hitbox.offset == obstacles.kind.guard_offset,
            span: segment.span,
            bounces: segment.bounces,
        }
    }

    /// A surface that it can pass needs no guarding against, so there the hitbox stands alone.
    #[inline]
    pub fn against(&self, surface: Option<Tag>) -> Self {
        Self {
            holds_guard: self.holds_guard || self.obstacles.kind.passes(surface),
            ..*self
        }
    }

    /// The first contact with a piece, given what a plain sweep of the hitbox found. It is an
    /// initial overlap only if the guard starts inside.
    pub fn contact(&self, hit: Option<CastHit<N>>, piece: Piece<'_, N>) -> Option<CastHit<N>> {
        if self.is_ray() {
            return hit.map(|hit| self.guard_contact(hit, piece));
        }
        let by_hitbox = hit.and_then(|hit| self.hitbox_contact(hit, piece));
        let is_plain = by_hitbox.is_some() && hit.is_some_and(|hit| !hit.initial_overlap);
        if self.holds_guard && (is_plain || hit.is_none()) {
            return by_hitbox;
        }
        let by_guard = self.sweep_guard(piece);
        match (by_hitbox, by_guard) {
            (Some(hit), Some(guard)) if hit.fraction < guard.fraction => Some(hit),
            (_, Some(guard)) => Some(self.guard_contact(guard, piece)),
            (hit, None) => hit,
        }
    }

    /// Whether a hit on a body is on this side of every wall that the hitbox overlaps.
    pub fn can_reach(&self, hit: &CastHit<N>, part: &MovingShape<N>) -> bool {
        let [from, to] = self.guard();
        let guard = from.lerp(to, hit.fraction);
        let centre = self.hitbox.centre_at(hit.fraction);
        let time = self.span.at(hit.fraction);
        let sees = |eye: DVector<N>, point: DVector<N>| {
            self.obstacles.is_clear(eye, stop_short(eye, point), time)
        };
        if !self.holds_guard && !sees(guard, centre) {
            return false;
        }
        if !hit.initial_overlap {
            return sees(centre, hit.point);
        }
        let nearest = part.convex_at(hit.fraction).nearest(centre, hit.normal);
        nearest.distance <= 0.0 || sees(centre, nearest.point)
    }

    /// Whether the hitbox is nothing but the guard.
    #[inline]
    pub fn is_ray(&self) -> bool {
        self.hitbox.shape.bounding_radius() == 0.0 && self.holds_guard
    }

    /// Whether a hitbox that overlaps a surface with this normal touches it.
    pub fn is_heading_in(&self, approach: DVector<N>, hit: &CastHit<N>) -> bool {
        // A path along a surface heads in or out by rounding. One that starts from rest must still
        // be held up.
        let mut least = slop(hit.point) / 4.0;
        if self.bounces == 0 {
            least = least.min(1e-3 * approach.length());
        }
        self.bounces < WEDGED && approach.dot(hit.normal) < -least
    }

    #[inline]
    pub fn guard(&self) -> [DVector<N>; 2] {
        if self.holds_guard {
            [0.0, 1.0].map(|fraction| self.hitbox.centre_at(fraction))
        } else {
            self.hitbox.pivot
        }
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
    fn hitbox_contact(&self, hit: CastHit<N>, piece: Piece<'_, N>) -> Option<CastHit<N>> {
        let [from, to] = self.guard();
        let guard = from.lerp(to, hit.fraction);
        let convex = piece.convex_at(hit.fraction);
        let nearest = convex.nearest(guard, hit.normal);
        let face = convex.is_face_normal(nearest.normal).then_some(nearest);
        let approach = self.approach(&hit, piece);
        let mut contact = CastHit {
            initial_overlap: false,
            ..hit
        };
        if hit.initial_overlap {
            contact.point = nearest.point;
            contact.normal = nearest.normal;
        } else if self.has_swung_through(guard, &hit) {
            return None;
        } else if face.is_some_and(|face| face.normal.dot(hit.normal) > 1.0 - 1e-9) {
            return Some(hit);
        } else if !self.is_sunk(&hit) {
            let hitbox = self.hitbox.convex_at(hit.fraction);
            let face = face.filter(|_| convex.radius == 0.0);
            let surface = self.cover(&hitbox, guard, nearest, &hit).or(face);
            return match open_normal(&hitbox, surface) {
                Some(normal) => (approach.dot(normal) < 0.0).then_some(CastHit { normal, ..hit }),
                None => Some(hit),
            };
        } else if let Some(face) = face.filter(|_| convex.radius == 0.0) {
            // A hitbox that has sunk into one face meets the next at its edge.
            contact.normal = face.normal;
        } else if (guard - hit.point).dot(hit.normal) < 0.0 {
            // It meets this from inside.
            return None;
        }

        let hitbox = self.hitbox.convex_at(hit.fraction);
        if let Some(cover) = self.cover(&hitbox, guard, nearest, &hit) {
            // Flush with its cover, the piece is more of the same surface. Behind it, it is hidden.
            if (nearest.point - cover.point).dot(cover.normal) < -slop(hit.point) {
                return None;
            }
            contact.normal = cover.normal;
        }
        let is_fresh = !hit.initial_overlap && contact.normal == hit.normal;
        (is_fresh || self.is_heading_in(approach, &contact)).then_some(contact)
    }

    /// Whether the hitbox overlaps something else as it makes a contact.
    fn is_sunk(&self, hit: &CastHit<N>) -> bool {
        let hitbox = self.hitbox.convex_at(hit.fraction);
        let centre = hitbox.core.centre();
        let ball = BallCast {
            from: centre,
            delta: DVector::default(),
            radius: hitbox.bounding_radius_from(centre),
        };
        // Drawn back and made smaller, it is clear of whatever it only touches.
        let mut inner = self.hitbox;
        inner.shape = inner.shape.scaled(Vector([1.0 - SUNK; N]));
        let inner = inner
            .convex_at(hit.fraction)
            .moved(hit.normal * slop(hit.point));
        let mut is_sunk = false;
        self.obstacles
            .visit(ball, self.span.at(hit.fraction), |other| {
                is_sunk = is_sunk || inner.overlaps(other);
            });
        is_sunk
    }

    /// Whether the hitbox has swung through something, and meets a surface on the far side.
    fn has_swung_through(&self, guard: DVector<N>, hit: &CastHit<N>) -> bool {
        let time = self.span.at(hit.fraction);
        let sees = |point: DVector<N>| {
            self.obstacles
                .is_clear(guard, stop_short(guard, point), time)
        };
        let is_hidden = || {
            (guard - hit.point).dot(hit.normal) < 0.0
                || !sees(hit.point + hit.normal * slop(hit.point))
        };
        !self.holds_guard && !sees(self.hitbox.centre_at(hit.fraction)) && is_hidden()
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
        let seen = convex.nearest(eye, hit.normal);
        if seen.normal.dot(hit.normal) > 1.0 - 1e-9 {
            return hit;
        }
        let guard = Convex::ball(hit.point, 0.0);
        match open_normal(&guard, self.cover(&guard, eye, seen, &hit)) {
            Some(normal) if approach.dot(normal) < 0.0 => CastHit { normal, ..hit },
            _ => hit,
        }
    }

    /// A surface that covers the nearest point of a piece, as the next tile of a floor covers this
    /// one's side. It is nearer to the eye, has that point in its plane or behind it, and touches
    /// that point or the hitbox.
    fn cover(
        &self,
        hitbox: &Convex<N>,
        eye: DVector<N>,
        seen: Nearest<N>,
        hit: &CastHit<N>,
    ) -> Option<Nearest<N>> {
        let gap = slop(hit.point);
        let touching = [*hitbox, Convex::ball(seen.point, 0.0)].map(|it| it.expanded(2.0 * gap));
        let ball = BallCast {
            from: eye,
            delta: DVector::default(),
            radius: seen.distance.max(0.0),
        };
        let mut cover: Option<Nearest<N>> = None;
        self.obstacles
            .visit(ball, self.span.at(hit.fraction), |other| {
                let nearest = other.nearest(eye, hit.normal);
                let to_seen = seen.point - nearest.point;
                // The piece is among the obstacles, and must not cover itself by rounding.
                if (0.0..cover.unwrap_or(seen).distance).contains(&nearest.distance)
                    && to_seen.length() > 2.0 * gap
                    && to_seen.dot(nearest.normal) <= gap
                    && touching.iter().any(|it| it.overlaps(other))
                {
                    cover = Some(nearest);
                }
            });
        cover
    }
}

/// A hit exactly on an edge or a joint could have the normal of either side. This gives that of the
/// surface which the projectile is over, if the hitbox only just reaches its plane.
fn open_normal<const N: usize>(
    hitbox: &Convex<N>,
    surface: Option<Nearest<N>>,
) -> Option<DVector<N>> {
    let Nearest { point, normal, .. } = surface?;
    let heights = hitbox
        .core
        .vertices()
        .map(|vertex| (vertex - point).dot(normal));
    let lowest = heights.fold(f64::INFINITY, f64::min) - hitbox.radius;
    let size = hitbox.bounding_radius_from(hitbox.core.centre());
    (lowest.abs() <= 2.0 * (slop(point) + f64::from(SUNK) * size)).then_some(normal)
}
