//! One wall: as users describe it, and made ready for sweeps.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::geometry::{BallCast, Convex, ConvexCore, Tree};
use crate::{Bounds, InstructionSet, Rotation, Shape, Tag, Vector, limits};

/// Level geometry, which stands still.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wall<const N: usize> {
    /// Its shape, about its position.
    pub shape: WallShape<N>,
    /// Where it is.
    #[serde(default)]
    pub position: Vector<N>,
    /// How it is turned.
    #[serde(default)]
    pub rotation: Rotation<N>,
    /// Reported by hits on it, and looked up in a projectile's `surfaces`.
    pub surface: Option<Tag>,
    /// Matched against a projectile's `mask`; 1 by default.
    #[serde(default = "first_layer")]
    pub layers: u32,
    /// Yours, reported in its events.
    #[serde(default)]
    pub user: u64,
}

fn first_layer() -> u32 {
    1
}

/// The shape of a wall. Polylines and meshes have no inside, and stop shots from either side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum WallShape<const N: usize> {
    /// A solid box of these full sizes.
    Box(Vector<N>),
    /// A solid circle of this radius, or in 3D a sphere.
    Circle(f32),
    /// A solid sphere of this radius, or in 2D a circle.
    Sphere(f32),
    /// Lines from each point to the next, in 2D. Repeat the first point to close it.
    Polyline(Vec<Vector<N>>),
    /// Triangles, in 3D.
    Mesh(Mesh<N>),
}

/// A triangle mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mesh<const N: usize> {
    /// Its corners.
    pub vertices: Vec<Vector<N>>,
    /// Three places in `vertices` each. Winding only matters for passing through, where it must be consistent.
    pub triangles: Vec<[u32; 3]>,
    /// A tag for each triangle, in place of the wall's; or empty.
    #[serde(default)]
    pub surfaces: Vec<Tag>,
}

impl Wall<2> {
    /// Lines from each point to the next.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vector<2>>>) -> Self {
        Self::new(WallShape::Polyline(
            points.into_iter().map(Into::into).collect(),
        ))
    }
}

impl Wall<3> {
    /// A triangle mesh.
    pub fn mesh(
        vertices: impl IntoIterator<Item = impl Into<Vector<3>>>,
        triangles: impl Into<Vec<[u32; 3]>>,
    ) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self::new(WallShape::Mesh(Mesh {
            vertices,
            triangles: triangles.into(),
            surfaces: Vec::new(),
        }))
    }
}

impl<const N: usize> Wall<N> {
    /// A wall at the origin.
    pub fn new(shape: WallShape<N>) -> Self {
        Self {
            shape,
            position: Vector::ZERO,
            rotation: Rotation::IDENTITY,
            surface: None,
            layers: 1,
            user: 0,
        }
    }

    /// A box of these full sizes, at the origin.
    pub fn cuboid(size: impl Into<Vector<N>>) -> Self {
        Self::new(WallShape::Box(size.into()))
    }

    /// Sets its position.
    pub fn at(self, position: impl Into<Vector<N>>) -> Self {
        Self {
            position: position.into(),
            ..self
        }
    }

    crate::setters! {
        rotation: plain Rotation<N>,
        surface: some impl Into<Tag>,
        layers: plain u32,
        user: plain u64,
    }

    fn solid(&self) -> Option<Shape> {
        match self.shape {
            WallShape::Box(size) => Some(Shape::Box(size.0.into())),
            WallShape::Circle(radius) => Some(Shape::Circle(radius)),
            WallShape::Sphere(radius) => Some(Shape::Sphere(radius)),
            WallShape::Polyline(_) | WallShape::Mesh(_) => None,
        }
    }

    /// What a world would refuse it for.
    pub fn faults(&self) -> Faults {
        let mut faults = Faults::default();
        let shape = match &self.shape {
            WallShape::Polyline(points) => check_polyline(points),
            WallShape::Mesh(mesh) => mesh.check().map_err(|error| error.within("shape.mesh")),
            _ => check::some(self.solid(), |shape| shape.check(Some(N))),
        };
        faults.note([
            shape,
            check::vector("position", self.position),
            check::rotation("rotation", self.rotation),
        ]);
        faults
    }
}

fn check_polyline<const N: usize>(points: &[Vector<N>]) -> Checked {
    check::that("shape.polyline", N == 2, "is only for 2D; use a `mesh`")?;
    check::that(
        "shape.polyline",
        (2..=limits::FACETS).contains(&points.len()),
        "needs from 2 to 16,777,216 points",
    )?;
    check_points("shape.polyline", points)
}

fn check_points<const N: usize>(field: &str, points: &[Vector<N>]) -> Checked {
    let check = |(index, &point)| {
        check::vector("", point).map_err(|error| error.within(format_args!("{field}.{index}")))
    };
    points.iter().enumerate().try_for_each(check)
}

impl<const N: usize> Mesh<N> {
    fn check(&self) -> Checked {
        let count = self.triangles.len();
        check::that("", N == 3, "is only for 3D; use a `polyline`")?;
        check::that(
            "triangles",
            (1..=limits::FACETS).contains(&count),
            "needs from 1 to 16,777,216 triangles",
        )?;
        check::that(
            "surfaces",
            [0, count].contains(&self.surfaces.len()),
            "needs one tag for each triangle",
        )?;
        check_points("vertices", &self.vertices)?;
        let corners = self.vertices.len();
        let stray = self
            .triangles
            .iter()
            .position(|triangle| triangle.iter().any(|&corner| corner as usize >= corners));
        check::some(stray, |index| {
            check::that(
                &format!("triangles.{index}"),
                false,
                &format!("names a vertex beyond the {corners} given"),
            )
        })
    }
}

#[derive(Debug)]
enum Geometry<const N: usize> {
    Solid(Convex<N>),
    Facets {
        corners: Vec<[Vector<N>; N]>,
        tree: Tree<N>,
    },
}

#[derive(Debug)]
pub(crate) struct WallState<const N: usize> {
    pub wall: Wall<N>,
    pub bounds: Bounds<N>,
    /// Stands for the wall in checksums.
    pub digest: u64,
    geometry: Geometry<N>,
}

impl<const N: usize> WallState<N> {
    /// From a wall that has been checked.
    pub fn new(wall: Wall<N>) -> Self {
        let place = |point: Vector<N>| {
            (wall.position.to_f64() + wall.rotation.apply_f64(point.to_f64())).to_f32()
        };
        let corners: Vec<[Vector<N>; N]> = match &wall.shape {
            WallShape::Polyline(points) => points
                .windows(2)
                .map(|ends| std::array::from_fn(|i| place(ends[i])))
                .collect(),
            WallShape::Mesh(Mesh {
                vertices,
                triangles,
                ..
            }) => triangles
                .iter()
                .map(|corners| std::array::from_fn(|i| place(vertices[corners[i] as usize])))
                .collect(),
            _ => Vec::new(),
        };
        let (bounds, geometry) = if let Some(shape) = wall.solid() {
            let solid = shape
                .rounded_box()
                .to_convex(wall.position.to_f64(), wall.rotation);
            let bounds = Bounds::from_points(solid.core.vertices().map(|corner| corner.to_f32()))
                .expanded(solid.radius as f32);
            (
                bounds.expanded(bounds.min.max_abs().max(bounds.max.max_abs()) * 1e-6),
                Geometry::Solid(solid),
            )
        } else {
            let tree = Tree::new(
                corners
                    .iter()
                    .map(|&facet| Bounds::from_points(facet))
                    .zip(0..)
                    .collect(),
                &corners,
            );
            (
                Bounds::from_points(corners.iter().flatten().copied()),
                Geometry::Facets { corners, tree },
            )
        };
        Self {
            digest: crate::digest::of(&wall),
            wall,
            bounds,
            geometry,
        }
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.geometry, Geometry::Solid(_))
    }

    /// A solid wall has the one facet 0.
    #[inline]
    pub fn facet(&self, facet: u32) -> Convex<N> {
        match &self.geometry {
            Geometry::Solid(solid) => *solid,
            Geometry::Facets { corners, .. } => Convex {
                core: ConvexCore::facet(&corners[facet as usize]),
                radius: 0.0,
            },
        }
    }

    pub fn surface(&self, facet: u32) -> Option<Tag> {
        let own = if let WallShape::Mesh(mesh) = &self.wall.shape {
            mesh.surfaces.get(facet as usize)
        } else {
            None
        };
        own.copied().or(self.wall.surface)
    }

    /// As [`Tree::cast`], over its facets.
    #[inline]
    pub fn cast(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        limit: f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        match &self.geometry {
            Geometry::Solid(_) => _ = visit(0, 0.0),
            Geometry::Facets { tree, .. } => tree.cast(set, cast, limit, &mut visit),
        }
    }
}
