//! Evenly spaced directions, for pellets, children and patterns.

use crate::math::{Rotation, Vector};

/// Direction number `index` of `count` that are spaced evenly over `spread` degrees about `axis`.
///
/// That is a fan or a ring in 2D, and a sunflower spiral on a cap or a sphere in 3D.
pub(crate) fn even_direction<const N: usize>(
    axis: Vector<N>,
    spread: f32,
    index: u32,
    count: u32,
) -> Vector<N> {
    const GOLDEN_ANGLE: f64 = 137.507_764_050_037_85;
    let index = index as f32;
    let count = count as f32;
    if count <= 1.0 {
        axis
    } else if N == 3 {
        let around = libm::fmod(f64::from(index) * GOLDEN_ANGLE, 360.0) as f32;
        axis.cone_direction(spread / 2.0, (index + 0.5) / count, around)
    } else if spread >= 360.0 {
        Rotation::yaw(360.0 * index / count).apply(axis)
    } else {
        axis.cone_direction(spread / 2.0, index / (count - 1.0), 0.0)
    }
}
