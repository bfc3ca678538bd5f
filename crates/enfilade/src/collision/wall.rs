//! One wall, made ready for sweeps.

use crate::defs::{Mesh, Wall, WallShape};
use crate::digest;
use crate::geometry::{BallCast, Bounds, Convex, ConvexCore, Tree};
use crate::math::{InstructionSet, Vector};
use crate::tag::Tag;

#[derive(Debug)]
enum Geometry<const N: usize> {
    /// A box, circle or sphere.
    Convex(Convex<N>),
    /// The segments of a polyline or the triangles of a mesh, in world space.
    Facets {
        corners: Vec<[Vector<N>; N]>,
        tree: Tree<N>,
    },
}

#[derive(Debug)]
pub(crate) struct WallState<const N: usize> {
    /// As it was given.
    pub wall: Wall<N>,
    pub bounds: Bounds<N>,
    /// Stands for the wall in checksums.
    pub digest: u64,
    geometry: Geometry<N>,
}

impl<const N: usize> WallState<N> {
    /// From a wall that has been checked.
    pub fn new(wall: Wall<N>) -> Self {
        let (bounds, geometry) = if let Some(shape) = wall.convex_shape() {
            let convex = shape
                .rounded_box()
                .to_convex(wall.position.to_f64(), wall.rotation);
            let vertices = convex.core.vertices().map(|vertex| vertex.to_f32());
            let bounds = Bounds::from_points(vertices).expanded(convex.radius as f32);
            let rounding = bounds.min.max_abs().max(bounds.max.max_abs()) * 1e-6;
            (bounds.expanded(rounding), Geometry::Convex(convex))
        } else {
            let corners = facet_corners(&wall);
            let boxes = corners.iter().map(|&facet| Bounds::from_points(facet));
            let tree = Tree::new(boxes.zip(0..).collect(), &corners);
            (
                Bounds::from_points(corners.iter().flatten().copied()),
                Geometry::Facets { corners, tree },
            )
        };
        Self {
            digest: digest::of(&wall),
            wall,
            bounds,
            geometry,
        }
    }

    /// Whether it has an inside, which polylines and meshes have not.
    pub fn is_convex(&self) -> bool {
        matches!(self.geometry, Geometry::Convex(_))
    }

    /// A convex wall is the one facet 0.
    #[inline]
    pub fn facet(&self, facet: u32) -> Convex<N> {
        match &self.geometry {
            Geometry::Convex(convex) => *convex,
            Geometry::Facets { corners, .. } => Convex {
                core: ConvexCore::facet(&corners[facet as usize]),
                radius: 0.0,
            },
        }
    }

    pub fn surface(&self, facet: u32) -> Option<Tag> {
        if let WallShape::Mesh(mesh) = &self.wall.shape
            && let Some(&own) = mesh.surfaces.get(facet as usize)
        {
            return Some(own);
        }
        self.wall.surface
    }

    /// As [`Tree::cast`], over its facets.
    #[inline]
    pub fn cast(
        &self,
        set: InstructionSet,
        cast: BallCast<N>,
        max_fraction: f64,
        mut visit: impl FnMut(u32, f64) -> f64,
    ) {
        match &self.geometry {
            Geometry::Convex(_) => {
                visit(0, 0.0);
            }
            Geometry::Facets { tree, .. } => tree.cast(set, cast, max_fraction, &mut visit),
        }
    }
}

fn facet_corners<const N: usize>(wall: &Wall<N>) -> Vec<[Vector<N>; N]> {
    let to_world = |point: Vector<N>| {
        (wall.position.to_f64() + wall.rotation.apply_f64(point.to_f64())).to_f32()
    };
    match &wall.shape {
        WallShape::Polyline(points) => points
            .windows(2)
            .map(|ends| std::array::from_fn(|end| to_world(ends[end])))
            .collect(),
        WallShape::Mesh(Mesh {
            vertices,
            triangles,
            ..
        }) => {
            let corner = |index: u32| to_world(vertices[index as usize]);
            triangles
                .iter()
                .map(|indices| std::array::from_fn(|i| corner(indices[i])))
                .collect()
        }
        WallShape::Box(_) | WallShape::Circle(_) | WallShape::Sphere(_) => Vec::new(),
    }
}
