//! Linear drag, integrated exactly.

use crate::math::Real;

/// The series is summed for a time that has been halved this often, and then doubled back.
const HALVINGS: u32 = 6;
/// After this many time constants, nothing is left of the starting velocity.
const SPENT: f32 = 32.0;

/// How a time under linear drag weighs a starting velocity `v` and a steady acceleration `a`.
///
/// The velocity becomes `kept * v + first * a`, and the distance flown is `first * v + second * a`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DragIntegral<T = f64> {
    pub kept: T,
    pub first: T,
    pub second: T,
}

impl<T: Real> DragIntegral<T> {
    /// With x for drag times time, these are e⁻ˣ, (1 - e⁻ˣ) / x and (x - 1 + e⁻ˣ) / x², times
    /// powers of the time. Those forms lose their digits for a small x, and the doubling does not.
    #[cfg_attr(optimised, inline(always))]
    pub fn new(drag: f32, seconds: T) -> Self {
        let constant = |value: f32| seconds.constant(value);
        let one = constant(1.0);
        if drag == 0.0 {
            return Self {
                kept: one,
                first: seconds,
                second: constant(0.5) * seconds * seconds,
            };
        }
        let x = (constant(drag) * seconds).flush_to_zero();
        let part = x.exact_min(constant(SPENT)) * constant(1.0 / (1 << HALVINGS) as f32);
        let mut second = one;
        for divisor in [10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0] {
            second = one - part * second * constant(1.0 / divisor);
        }
        second = second * constant(0.5);
        let mut first = one - part * second;
        let mut lost = part * first;
        let mut kept = one - lost;
        for _ in 0..HALVINGS {
            second = (first * first + second + second) * constant(0.25);
            first = first * (one - lost * constant(0.5));
            lost = lost * (constant(2.0) - lost);
            // Squaring doubles the error, so it waits until the difference would do worse.
            kept = T::select(lost.less_than(constant(0.5)), one - lost, kept * kept);
        }
        let is_spent = constant(SPENT).less_than(x);
        let inverse = one / x.exact_max(one);
        Self {
            kept: T::select(is_spent, constant(0.0), kept),
            first: T::select(is_spent, inverse, first) * seconds,
            second: T::select(is_spent, (one - inverse) * inverse, second) * seconds * seconds,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_exponential() {
        for step in -60..40 {
            let x = 1.2f32.powi(step);
            let DragIntegral {
                kept,
                first,
                second,
            } = DragIntegral::new(x, 1f32);
            let x = f64::from(x);
            let lost = -(-x).exp_m1();
            let error = |ours: f32, exact: f64| (f64::from(ours) / exact - 1.0).abs();
            assert!((f64::from(kept) - (-x).exp()).abs() < 2e-7, "{x}");
            assert!(x > 32.0 || error(kept, (-x).exp()) < 1e-5, "{x}");
            assert!(error(first, lost / x) < 5e-7, "{x}");
            assert!(error(second, (x - lost) / x / x) < 1e-6, "{x}");
        }
    }

    #[test]
    fn agrees_with_small_steps() {
        for drag in [0.0, 1e-6, 4e-5, 6e-5, 0.3, 5.0] {
            let integral = DragIntegral::new(drag, 2f64);
            let (mut velocity, mut distance, step) = (3.0, 0.0, 1e-4);
            for _ in 0..20_000 {
                let halfway = velocity + (7.0 - f64::from(drag) * velocity) * step / 2.0;
                distance += halfway * step;
                velocity += (7.0 - f64::from(drag) * halfway) * step;
            }
            assert!((integral.kept * 3.0 + integral.first * 7.0 - velocity).abs() < 1e-6);
            assert!((integral.first * 3.0 + integral.second * 7.0 - distance).abs() < 1e-6);
        }
    }
}
