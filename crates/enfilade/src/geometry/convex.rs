//! Convex shapes at a pose in the world, and their nearest points.

use crate::math::{DVector, Real, Vector};

/// Facets overlap their neighbours by this fraction of their size. That is far more than `f64`s
/// round by, so nothing slips through a seam.
const SEAM_OVERLAP: f64 = 1e-9;

/// All the points within `radius` of a core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<const N: usize> {
    pub core: ConvexCore<N>,
    pub radius: f64,
}

/// A [`Convex`] without its radius.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ConvexCore<const N: usize> {
    Point(DVector<N>),
    Segment(DVector<N>, DVector<N>),
    /// Only in 3D.
    Triangle([DVector<N>; 3]),
    Box {
        centre: DVector<N>,
        /// Of length 1.
        axes: [DVector<N>; N],
        /// Half the size along each of `axes`.
        half: DVector<N>,
    },
}

/// The point on a shape's surface that is nearest to some other point.
#[derive(Clone, Copy)]
pub(crate) struct Nearest<const N: usize> {
    pub point: DVector<N>,
    /// The surface's outward normal there.
    pub normal: DVector<N>,
    /// Negative if the other point is inside the shape.
    pub distance: f64,
}

/// The edges of a box, as pairs of [vertices](ConvexCore::vertex). The first four are a 2D box's.
#[rustfmt::skip]
const BOX_EDGES: [(usize, usize); 12] = [
    (0, 1), (2, 3), (0, 2), (1, 3),
    (4, 5), (6, 7), (4, 6), (5, 7),
    (0, 4), (1, 5), (2, 6), (3, 7),
];

impl<const N: usize> ConvexCore<N> {
    /// One piece of a mesh: a segment in 2D, and a triangle in 3D.
    #[inline]
    pub fn facet(corners: &[Vector<N>; N]) -> Self {
        let a = corners[0].to_f64();
        let b = corners[1].to_f64();
        if N == 2 {
            Self::Segment(a, b)
        } else {
            Self::Triangle([a, b, corners[N - 1].to_f64()])
        }
    }

    /// A facet's normal by the order of its corners, not normalised. It is zero for other cores.
    #[inline]
    pub fn winding_normal(&self) -> DVector<N> {
        match *self {
            Self::Segment(a, b) => (b - a).perp(),
            Self::Triangle([a, b, c]) => (b - a).cross(c - a).resize(),
            Self::Point(_) | Self::Box { .. } => DVector::default(),
        }
    }

    pub fn centre(&self) -> DVector<N> {
        match *self {
            Self::Point(centre) | Self::Box { centre, .. } => centre,
            Self::Segment(a, b) => a.lerp(b, 0.5),
            Self::Triangle([a, b, c]) => (a + b + c) / 3.0,
        }
    }

    /// For a box, bit n of `index` picks the side along axis n.
    fn vertex(&self, index: usize) -> DVector<N> {
        match *self {
            Self::Point(point) => point,
            Self::Segment(a, b) => [a, b][index],
            Self::Triangle(corners) => corners[index],
            Self::Box { centre, axes, half } => {
                let mut corner = centre;
                for axis in 0..N {
                    let is_high = index >> axis & 1 == 1;
                    let offset = if is_high { half[axis] } else { -half[axis] };
                    corner += axes[axis] * offset;
                }
                corner
            }
        }
    }

    pub fn vertices(&self) -> impl Iterator<Item = DVector<N>> {
        let count = match self {
            Self::Point(_) => 1,
            Self::Segment(..) => 2,
            Self::Triangle(_) => 3,
            Self::Box { .. } => 1 << N,
        };
        (0..count).map(|index| self.vertex(index))
    }

    pub fn edges(&self) -> impl Iterator<Item = (DVector<N>, DVector<N>)> {
        let pairs: &[(usize, usize)] = match self {
            Self::Point(_) => &[],
            Self::Segment(..) => &[(0, 1)],
            Self::Triangle(_) => &[(0, 1), (1, 2), (2, 0)],
            Self::Box { .. } if N == 2 => &BOX_EDGES[..4],
            Self::Box { .. } => &BOX_EDGES,
        };
        pairs.iter().map(|&(a, b)| (self.vertex(a), self.vertex(b)))
    }

    /// The point of the core, its inside included, that is closest to `point`.
    #[inline]
    pub fn closest(&self, point: DVector<N>) -> DVector<N> {
        match *self {
            Self::Point(centre) => centre,
            Self::Segment(a, b) => closest_on_segment(a, b, point),
            Self::Triangle(corners) => {
                let normal = self.winding_normal();
                if normal.length_squared() > 0.0 && is_over_triangle(corners, normal, point) {
                    let height = (point - corners[0]).dot(normal) / normal.length_squared();
                    return point - normal * height;
                }
                let mut closest = corners[0];
                for (a, b) in self.edges() {
                    let on_edge = closest_on_segment(a, b, point);
                    if (on_edge - point).length_squared() < (closest - point).length_squared() {
                        closest = on_edge;
                    }
                }
                closest
            }
            Self::Box { centre, axes, half } => {
                let mut closest = point;
                for axis in 0..N {
                    let along = (point - centre).dot(axes[axis]);
                    let clamped = along.exact_min(half[axis]).exact_max(-half[axis]);
                    closest -= axes[axis] * (along - clamped);
                }
                closest
            }
        }
    }

    /// As [`Convex::nearest`], for the core alone.
    #[inline]
    fn nearest(&self, point: DVector<N>, tie_break: DVector<N>) -> Nearest<N> {
        let closest = self.closest(point);
        let distance = (point - closest).length();
        let up = Vector::Y.to_f64();
        let normal = match *self {
            Self::Box { centre, axes, half } if distance == 0.0 => {
                return nearest_face(centre, axes, half, point, tie_break);
            }
            // On the segment, to within rounding.
            Self::Segment(a, b) if distance <= 1e-12 * (closest.max_abs() + 1.0) => {
                let axis = (b - a).unit_or(up);
                let sideways = axis.perp().reject_from_unit(axis);
                let sideways = sideways.unit_or(Vector::X.to_f64());
                tie_break.reject_from_unit(axis).unit_or(sideways)
            }
            _ => (point - closest).unit_or(tie_break.unit_or(up)),
        };
        Nearest {
            point: closest,
            normal,
            distance,
        }
    }
}

impl<const N: usize> Convex<N> {
    #[inline]
    pub fn ball(centre: DVector<N>, radius: f64) -> Self {
        Self {
            core: ConvexCore::Point(centre),
            radius,
        }
    }

    #[inline]
    pub fn expanded(&self, margin: f64) -> Self {
        Self {
            core: self.core,
            radius: self.radius + margin,
        }
    }

    pub fn moved(&self, delta: DVector<N>) -> Self {
        let core = match self.core {
            ConvexCore::Point(point) => ConvexCore::Point(point + delta),
            ConvexCore::Segment(a, b) => ConvexCore::Segment(a + delta, b + delta),
            ConvexCore::Triangle(corners) => ConvexCore::Triangle(corners.map(|it| it + delta)),
            ConvexCore::Box { centre, axes, half } => ConvexCore::Box {
                centre: centre + delta,
                axes,
                half,
            },
        };
        Self { core, ..*self }
    }

    /// Whether one of its normals belongs to a face, and not to a sharp edge or a corner.
    #[inline]
    pub fn is_face_normal(&self, normal: DVector<N>) -> bool {
        let is_along = |axis: DVector<N>| {
            let dot = axis.dot(normal);
            dot * dot >= (1.0 - 1e-9) * axis.length_squared()
        };
        match self.core {
            _ if self.radius > 0.0 => true,
            ConvexCore::Box { axes, .. } => axes.into_iter().any(is_along),
            core => is_along(core.winding_normal()),
        }
    }

    /// The distance from `point` to the shape's furthest point.
    pub fn bounding_radius_from(&self, point: DVector<N>) -> f64 {
        let mut furthest_squared = 0f64;
        for vertex in self.core.vertices() {
            furthest_squared = furthest_squared.max((vertex - point).length_squared());
        }
        furthest_squared.sqrt() + self.radius
    }

    /// The point of the surface that is nearest to `point`. Where several are equally near, as from
    /// the centre of a ball, the normal is the one most like `tie_break`.
    pub fn nearest(&self, point: DVector<N>, tie_break: DVector<N>) -> Nearest<N> {
        let on_core = self.core.nearest(point, tie_break);
        Nearest {
            point: on_core.point + on_core.normal * self.radius,
            normal: on_core.normal,
            distance: on_core.distance - self.radius,
        }
    }
}

/// The shortest way out of a box, for a point inside it.
#[inline]
fn nearest_face<const N: usize>(
    centre: DVector<N>,
    axes: [DVector<N>; N],
    half: DVector<N>,
    point: DVector<N>,
    tie_break: DVector<N>,
) -> Nearest<N> {
    let along = |axis: usize| (point - centre).dot(axes[axis]);
    let depth = |axis: usize| half[axis] - along(axis).abs();
    let mut face = 0;
    for axis in 1..N {
        if depth(axis) < depth(face) {
            face = axis;
        }
    }
    let side = if along(face) == 0.0 {
        tie_break.dot(axes[face])
    } else {
        along(face)
    };
    let normal = axes[face] * side.signum();
    Nearest {
        point: point + normal * depth(face),
        normal,
        distance: -depth(face),
    }
}

#[inline]
fn closest_on_segment<const N: usize>(
    a: DVector<N>,
    b: DVector<N>,
    point: DVector<N>,
) -> DVector<N> {
    let length_squared = (b - a).length_squared();
    if length_squared == 0.0 {
        return a;
    }
    let fraction = (point - a).dot(b - a) / length_squared;
    a.lerp(b, fraction.clamp(0.0, 1.0))
}

/// Whether a fraction of the way along an edge is on the edge, with the overlap at its seams.
#[inline]
pub(super) fn is_on_edge(fraction: f64) -> bool {
    (-SEAM_OVERLAP..=1.0 + SEAM_OVERLAP).contains(&fraction)
}

/// Whether `point` lies on the triangle, or straight above or below it.
#[inline]
pub(super) fn is_over_triangle<const N: usize>(
    [a, b, c]: [DVector<N>; 3],
    normal: DVector<N>,
    point: DVector<N>,
) -> bool {
    let tolerance = -SEAM_OVERLAP * normal.length_squared();
    let normal = normal.resize::<3>();
    let is_left_of =
        |from: DVector<N>, to: DVector<N>| (to - from).cross(point - from).dot(normal) >= tolerance;
    is_left_of(a, b) && is_left_of(b, c) && is_left_of(c, a)
}
