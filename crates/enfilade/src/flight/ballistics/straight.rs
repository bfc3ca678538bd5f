//! Aiming a shot that flies straight at a steady speed, in closed form.

use crate::math::{DVector, Real, Vector};

/// The part of [`Ballistics`](super::Ballistics) that matters to a shot which flies straight at a
/// steady speed.
#[derive(Clone, Copy)]
pub(crate) struct StraightShot<const N: usize> {
    pub speed: f32,
    pub barrel: f32,
    pub inherited: Vector<N>,
    pub lifetime: f64,
}

impl<const N: usize> StraightShot<N> {
    /// The direction to fire in, and the time of flight, to meet a target that is at `offset` from
    /// the pivot. The time is NaN if no shot meets it within its lifetime.
    ///
    /// This is the first root of |offset + velocity · t| = barrel + speed · t. It has no branches,
    /// so that a loop over many guns compiles to SIMD.
    #[inline(always)]
    pub fn intercept(&self, offset: DVector<N>, target_velocity: DVector<N>) -> (DVector<N>, f64) {
        let velocity = target_velocity - self.inherited.to_f64();
        let speed = f64::from(self.speed);
        let barrel = f64::from(self.barrel);
        let a = velocity.length_squared() - speed * speed;
        let b = offset.dot(velocity) - speed * barrel;
        let c = offset.length_squared() - barrel * barrel;
        let denominator = (b * b - a * c).sqrt() - b;
        let root = f64::select(denominator > 0.0, c / denominator, f64::NAN);
        let time = f64::select(c <= 0.0, 0.0, root);
        let direction = (offset + velocity * time).unit_or(Vector::X.to_f64());
        let time = f64::select(time <= self.lifetime, time, f64::NAN);
        (direction, time)
    }
}
