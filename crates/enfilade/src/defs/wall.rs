//! A wall, as users describe it.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::geometry::Shape;
use crate::limits;
use crate::math::{Rotation, Vector};
use crate::tag::Tag;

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

    /// `None` for a polyline or a mesh.
    pub(crate) fn convex_shape(&self) -> Option<Shape> {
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
            _ => check::some(self.convex_shape(), |shape| shape.check(Some(N))),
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
