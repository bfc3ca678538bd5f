//! Convex shapes in place, and their nearest points.

use crate::Vector;
use crate::math::{DVector, Real};

/// What a [`Convex`] is grown from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ConvexCore<const N: usize> {
    Point(DVector<N>),
    Segment(DVector<N>, DVector<N>),
    /// Only in 3D.
    Triangle([DVector<N>; 3]),
    Box {
        centre: DVector<N>,
        axes: [DVector<N>; N],
        half: DVector<N>,
    },
}

/// All the points within `radius` of a core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convex<const N: usize> {
    pub core: ConvexCore<N>,
    pub radius: f64,
}

/// The place on a shape's surface nearest to some point.
pub(crate) struct Nearest<const N: usize> {
    pub point: DVector<N>,
    pub normal: DVector<N>,
    /// Negative inside.
    pub distance: f64,
}

impl<const N: usize> ConvexCore<N> {
    /// A segment in 2D, and a triangle in 3D.
    #[inline]
    pub fn facet(corners: &[Vector<N>; N]) -> Self {
        let (a, b) = (corners[0].to_f64(), corners[1].to_f64());
        if N == 2 {
            Self::Segment(a, b)
        } else {
            Self::Triangle([a, b, corners[N - 1].to_f64()])
        }
    }

    /// A facet's normal by its winding, of any length.
    #[inline]
    pub fn winding_normal(&self) -> DVector<N> {
        match *self {
            Self::Segment(a, b) => (b - a).perp(),
            Self::Triangle([a, b, c]) => (b - a).cross(c - a).resize(),
            _ => DVector::default(),
        }
    }

    pub fn centre(&self) -> DVector<N> {
        match *self {
            Self::Point(centre) | Self::Box { centre, .. } => centre,
            Self::Segment(a, b) => a.lerp(b, 0.5),
            Self::Triangle([a, b, c]) => (a + b + c) / 3.0,
        }
    }

    fn vertex(&self, index: usize) -> DVector<N> {
        match *self {
            Self::Point(point) => point,
            Self::Segment(a, b) => [a, b][index],
            Self::Triangle(corners) => corners[index],
            Self::Box { centre, axes, half } => (0..N).fold(centre, |corner, axis| {
                corner
                    + axes[axis]
                        * if index >> axis & 1 == 1 {
                            half[axis]
                        } else {
                            -half[axis]
                        }
            }),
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
        #[rustfmt::skip]
        const BOX: [(usize, usize); 12] =
            [(0, 1), (2, 3), (0, 2), (1, 3), (4, 5), (6, 7), (4, 6), (5, 7), (0, 4), (1, 5), (2, 6), (3, 7)];
        let pairs: &[(usize, usize)] = match self {
            Self::Point(_) => &[],
            Self::Segment(..) => &[(0, 1)],
            Self::Triangle(_) => &[(0, 1), (1, 2), (2, 0)],
            Self::Box { .. } => &BOX[..N << (N - 1)],
        };
        pairs.iter().map(|&(a, b)| (self.vertex(a), self.vertex(b)))
    }

    /// The point of the core, inside included, that is nearest to `point`.
    #[inline]
    pub fn closest(&self, point: DVector<N>) -> DVector<N> {
        match *self {
            Self::Point(centre) => centre,
            Self::Segment(a, b) => closest_on_segment(a, b, point),
            Self::Triangle(corners) => {
                let normal = self.winding_normal();
                if normal.length_squared() > 0.0 && over_triangle(corners, normal, point) {
                    return point
                        - normal * ((point - corners[0]).dot(normal) / normal.length_squared());
                }
                let on_edges = self.edges().map(|(a, b)| closest_on_segment(a, b, point));
                on_edges.fold(corners[0], |best, other| {
                    if (other - point).length_squared() < (best - point).length_squared() {
                        other
                    } else {
                        best
                    }
                })
            }
            Self::Box { centre, axes, half } => (0..N).fold(point, |nearest, axis| {
                let along = (point - centre).dot(axes[axis]);
                nearest - axes[axis] * (along - along.exact_min(half[axis]).exact_max(-half[axis]))
            }),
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

    /// How far its furthest point is from `point`.
    pub fn bounding_radius_from(&self, point: DVector<N>) -> f64 {
        self.core
            .vertices()
            .map(|corner| (corner - point).length_squared())
            .fold(0.0, f64::max)
            .sqrt()
            + self.radius
    }

    /// `otherwise` is the normal for a point that lies on the core, where every way out is as short.
    pub fn nearest(&self, point: DVector<N>, otherwise: DVector<N>) -> Nearest<N> {
        let on_core = self.core.closest(point);
        let gap = (point - on_core).length();
        let (on_core, normal, gap) = match self.core {
            ConvexCore::Box { centre, axes, half } if gap == 0.0 => {
                let depth = |axis: usize| half[axis] - (point - centre).dot(axes[axis]).abs();
                let axis = (1..N).fold(0, |best, axis| {
                    if depth(axis) < depth(best) {
                        axis
                    } else {
                        best
                    }
                });
                let side = (point - centre).dot(axes[axis]);
                let normal = axes[axis]
                    * if side == 0.0 {
                        otherwise.dot(axes[axis])
                    } else {
                        side
                    }
                    .signum();
                (point + normal * depth(axis), normal, -depth(axis))
            }
            ConvexCore::Segment(a, b) if gap <= 1e-12 * (on_core.max_abs() + 1.0) => {
                let axis = (b - a).unit_or(Vector::Y.to_f64());
                let sideways = axis
                    .perp()
                    .reject_from_unit(axis)
                    .unit_or(Vector::X.to_f64());
                (
                    on_core,
                    otherwise.reject_from_unit(axis).unit_or(sideways),
                    gap,
                )
            }
            _ => (
                on_core,
                (point - on_core).unit_or(otherwise.unit_or(Vector::Y.to_f64())),
                gap,
            ),
        };
        Nearest {
            point: on_core + normal * self.radius,
            normal,
            distance: gap - self.radius,
        }
    }
}

#[inline]
fn closest_on_segment<const N: usize>(
    a: DVector<N>,
    b: DVector<N>,
    point: DVector<N>,
) -> DVector<N> {
    let squared = (b - a).length_squared();
    if squared == 0.0 {
        a
    } else {
        a.lerp(b, ((point - a).dot(b - a) / squared).clamp(0.0, 1.0))
    }
}

/// Facets overlap their neighbours by this share of their size, far more than doubles round by, so that no seam
/// leaks.
pub(super) const SEAM: f64 = 1e-9;

/// Whether `point` lies on the triangle, or straight above or below it.
#[inline]
pub(super) fn over_triangle<const N: usize>(
    [a, b, c]: [DVector<N>; 3],
    normal: DVector<N>,
    point: DVector<N>,
) -> bool {
    let (normal, slack) = (normal.resize::<3>(), -SEAM * normal.length_squared());
    [(a, b), (b, c), (c, a)]
        .iter()
        .all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= slack)
}
