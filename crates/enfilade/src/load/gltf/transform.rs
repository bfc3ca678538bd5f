//! The affine transforms of glTF's nodes.

use super::json::Node;
use crate::Vector;

pub type Point = Vector<3, f64>;

pub const NO_TRANSLATION: [f64; 3] = [0.0; 3];
pub const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
pub const NO_SCALE: [f64; 3] = [1.0; 3];

#[derive(Clone, Copy)]
pub struct Transform {
    /// Where the x, y and z axes go.
    axes: [Point; 3],
    origin: Point,
}

impl Transform {
    pub const IDENTITY: Self = Self {
        axes: [
            Vector([1.0, 0.0, 0.0]),
            Vector([0.0, 1.0, 0.0]),
            Vector([0.0, 0.0, 1.0]),
        ],
        origin: Vector([0.0; 3]),
    };

    /// A node's transform, relative to its parent.
    pub fn of(node: &Node) -> Self {
        if let Some(matrix) = &node.matrix {
            return Self::from_matrix(**matrix);
        }
        Self::from_parts(
            *node.translation.as_deref().unwrap_or(&NO_TRANSLATION),
            *node.rotation.as_deref().unwrap_or(&NO_ROTATION),
            *node.scale.as_deref().unwrap_or(&NO_SCALE),
        )
    }

    /// From a matrix in column-major order.
    pub fn from_matrix(matrix: [f64; 16]) -> Self {
        let column = |at: usize| Vector(std::array::from_fn(|row| matrix[4 * at + row]));
        Self {
            axes: [0, 1, 2].map(column),
            origin: column(3),
        }
    }

    /// The transform that scales, then rotates by a quaternion, and then translates.
    pub fn from_parts(translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3]) -> Self {
        let axes = axes_of_quaternion(rotation);
        Self {
            axes: [0, 1, 2].map(|axis| axes[axis] * scale[axis]),
            origin: Vector(translation),
        }
    }

    fn transform_vector(&self, Vector([x, y, z]): Point) -> Point {
        self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    pub fn transform_point(&self, point: Point) -> Point {
        self.transform_vector(point) + self.origin
    }

    /// The transform that applies `child` and then this one.
    pub fn compose(&self, child: &Self) -> Self {
        Self {
            axes: child.axes.map(|axis| self.transform_vector(axis)),
            origin: self.transform_point(child.origin),
        }
    }

    /// Whether it reverses the winding of triangles.
    pub fn is_mirrored(&self) -> bool {
        let [x, y, z] = self.axes;
        x.cross(y).dot(z) < 0.0
    }
}

fn axes_of_quaternion([x, y, z, w]: [f64; 4]) -> [Point; 3] {
    [
        Vector([
            1.0 - 2.0 * (y * y + z * z),
            2.0 * (x * y + z * w),
            2.0 * (x * z - y * w),
        ]),
        Vector([
            2.0 * (x * y - z * w),
            1.0 - 2.0 * (x * x + z * z),
            2.0 * (y * z + x * w),
        ]),
        Vector([
            2.0 * (x * z + y * w),
            2.0 * (y * z - x * w),
            1.0 - 2.0 * (x * x + y * y),
        ]),
    ]
}
