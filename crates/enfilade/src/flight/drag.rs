//! Linear drag, integrated exactly.

/// How a time under linear drag weighs a starting velocity `v` and a steady acceleration `a`.
///
/// The velocity becomes `kept * v + first * a`, and the distance flown is `first * v + second * a`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DragIntegral {
    pub kept: f64,
    pub first: f64,
    pub second: f64,
}

impl DragIntegral {
    #[inline]
    pub fn new(drag: f32, seconds: f64) -> Self {
        if drag == 0.0 {
            return Self {
                kept: 1.0,
                first: seconds,
                second: 0.5 * seconds * seconds,
            };
        }
        let x = f64::from(drag) * seconds;
        // For a small x the closed form loses its digits to cancellation, and a series does not.
        let (kept, first, second) = if x.abs() < 1e-4 {
            (1.0 - x + x * x / 2.0, 1.0 - x / 2.0, 0.5 - x / 6.0)
        } else {
            let lost = -libm::expm1(-x);
            (1.0 - lost, lost / x, (1.0 - lost / x) / x)
        };
        Self {
            kept,
            first: first * seconds,
            second: second * seconds * seconds,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_small_steps() {
        for drag in [0.0, 1e-6, 4e-5, 6e-5, 0.3, 5.0] {
            let integral = DragIntegral::new(drag, 2.0);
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
