//! A wall, as users describe it.

use serde::{Deserialize, Serialize};

use crate::check::{self, Checked, Faults};
use crate::error::Error;
use crate::geometry::Shape;
use crate::limits;
use crate::math::{Rotation, Vector};
use crate::tag::Tag;

/// A static collider: a piece of the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Wall<const N: usize> {
    /// Its shape, relative to its position and rotation.
    pub shape: WallShape<N>,
    /// Its position in the world.
    #[serde(default)]
    pub position: Vector<N>,
    /// Its rotation in the world.
    #[serde(default)]
    pub rotation: Rotation<N>,
    /// The surface tag that hits on it report, and that is looked up in a projectile's `surfaces`.
    pub surface: Option<Tag>,
    /// Its collision layers, which are matched against a projectile's `mask`; 1 by default.
    #[serde(default = "first_layer")]
    pub layers: u32,
    /// A value of your own, which its events report.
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
    /// A mesh of triangles, in 3D.
    Mesh(Mesh<N>),
}

/// A triangle mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Mesh<const N: usize> {
    /// The positions of the triangles' corners.
    pub vertices: Vec<Vector<N>>,
    /// Three indices into `vertices` for each triangle. Winding matters only for penetration, where
    /// it must be consistent.
    pub triangles: Vec<[u32; 3]>,
    /// A surface tag for each triangle, instead of the wall's. It may be empty.
    #[serde(default)]
    pub surfaces: Vec<Tag>,
}

impl Wall<2> {
    /// Makes a wall of lines from each point to the next.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vector<2>>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self::new(WallShape::Polyline(points))
    }
}

impl Wall<3> {
    /// Makes a wall of triangles. Each triangle is three indices into `vertices`.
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
    /// Makes a wall of any shape at the origin.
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

    /// Makes a solid box of these full sizes at the origin.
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

    /// Lists everything for which a world would refuse it.
    pub fn faults(&self) -> Faults {
        let shape = match &self.shape {
            WallShape::Polyline(points) => check_polyline(points),
            WallShape::Mesh(mesh) => mesh.check().map_err(|error| error.within("shape.mesh")),
            _ => check::some(self.convex_shape(), |shape| shape.check(Some(N))),
        };
        Faults::of([
            shape,
            check::vector("position", self.position),
            check::rotation("rotation", self.rotation),
        ])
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
    for (index, &point) in points.iter().enumerate() {
        check::vector("", point).map_err(|error| error.within(format_args!("{field}.{index}")))?;
    }
    Ok(())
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
        let vertex_count = self.vertices.len();
        for (index, triangle) in self.triangles.iter().enumerate() {
            if triangle
                .iter()
                .any(|&vertex| vertex as usize >= vertex_count)
            {
                let problem = format!("names a vertex beyond the {vertex_count} given");
                return Err(Error::invalid(format!("triangles.{index}"), problem));
            }
        }
        Ok(())
    }
}
